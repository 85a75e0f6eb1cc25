//! Tests through the real binary.

mod check;
mod class;
mod feedback;
mod files;
mod forms;
mod lesson;
mod limits;
mod manual;
mod marks;
mod outputs;
mod properties;
mod questions;
mod reading;
mod reference;
mod reference_data;
mod rubrics;
mod search;
mod support;
mod writers;
