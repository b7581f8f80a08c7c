//! Traces and solutions as text and pictures. A `label` may hold anything: it is shown as text.

mod animation;
mod boards;
mod captions;
mod colours;
mod dot;
mod steps;
mod tree;

pub use animation::solution_svg;
pub use boards::{board_text, solution_text};
pub use dot::trace_dot;
pub use steps::trace_text;
pub use tree::trace_svg;
