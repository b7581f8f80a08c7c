//! One module for each command.

pub mod hint;
pub mod judge;
pub mod korf100;
pub mod pdb;
pub mod scramble;
pub mod solve;
pub mod verify;
