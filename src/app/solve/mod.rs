//! Solving inputs and reporting the answers.

#[cfg(feature = "desktop")]
mod batch;
mod case;
#[cfg(feature = "desktop")]
mod destination;
#[cfg(feature = "desktop")]
mod every;
#[cfg(feature = "desktop")]
mod inputs;
mod report;

#[cfg(feature = "desktop")]
pub use batch::{Batch, Event};
pub use case::{Case, Solved, Style};
#[cfg(feature = "desktop")]
pub use destination::Destination;
#[cfg(feature = "desktop")]
pub use inputs::Inputs;
pub use report::{Facts, Report, Status, Timings};
