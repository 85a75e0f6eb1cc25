//! Tests through the real binary.

mod check;
mod class;
mod feedback;
mod lesson;
mod marks;
mod outputs;
mod properties;
mod questions;
mod reading;
mod reference;
mod reference_data;
mod rubrics;
mod support;
