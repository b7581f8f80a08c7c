//! Traces and solutions as text and pictures. A `label` may hold anything: it is shown as text.

mod animation;
mod boards;
mod captions;
mod colours;
mod counter;
mod dot;
mod instructions;
mod steps;
mod tree;

pub use animation::solution_svg;
pub use boards::{board_rows, solution_text};
pub use dot::trace_dot;
pub use instructions::instructions_text;
pub use steps::trace_text;
pub use tree::trace_svg;
