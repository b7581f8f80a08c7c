//! Formats whose boards stand in the named fields of records.

mod columns;
mod header;
pub mod json;
mod literal;
pub mod splitter;
pub mod table;
mod value;
