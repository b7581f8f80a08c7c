//! The search strategies of the textbook, on sliding puzzles.
