//! One module for each command.

pub mod audit;
pub mod compare;
pub mod estimate;
pub mod hint;
pub mod judge;
pub mod korf100;
pub mod pdb;
pub mod scramble;
pub mod solve;
pub mod trace;
pub mod verify;
