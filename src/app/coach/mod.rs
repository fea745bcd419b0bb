//! Hints, explanations and fresh puzzles.
