//! Formats whose boards stand in the named fields of records.

mod columns;
mod header;
pub mod json;
pub mod table;
mod value;
