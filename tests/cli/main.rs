//! Tests through the real binary.

mod bundles;
mod check;
mod class;
mod feedback;
mod files;
mod forms;
mod handout;
mod lesson;
mod limits;
mod manual;
mod marks;
mod matching;
mod outputs;
mod platforms;
mod properties;
mod questions;
mod reading;
mod reference;
mod reference_data;
mod regrade;
mod roster;
mod rubrics;
mod search;
mod seeds;
mod support;
mod writers;
