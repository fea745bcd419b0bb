//! Solving inputs and reporting the answers.

mod batch;
mod case;
mod destination;
mod inputs;
mod report;

pub use batch::{Batch, Event};
pub use case::{Case, Solved, Style};
pub use destination::Destination;
pub use inputs::Inputs;
pub use report::{Report, Status, Timings};
