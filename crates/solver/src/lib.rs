//! Optimal sliding-puzzle search.
