//! Solving inputs and reporting the answers.
