//! The search core by itself, against a breadth-first search that shares nothing with it.

mod beams;
mod catalogues;
mod fixtures;
mod heuristics;
mod jobs;
mod portfolios;
mod proofs;
mod searches;
mod shared_batches;
