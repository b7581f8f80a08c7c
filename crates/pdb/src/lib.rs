//! Pattern databases for sliding puzzles.
