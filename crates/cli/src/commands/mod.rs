//! One module for each command.

pub mod audit;
pub mod compare;
pub mod estimate;
pub mod hint;
pub mod judge;
pub mod pdb;
pub mod published;
pub mod scramble;
pub mod shorten;
pub mod solve;
pub mod trace;
pub mod verify;
