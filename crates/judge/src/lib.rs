//! Sliding-puzzle problems of online judges.
