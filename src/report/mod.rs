//! One file for each output: a gradebook in, bytes out.

pub mod feedback;
pub mod json;
pub mod junit;
pub mod review;
pub mod scores;
pub mod solution;
pub mod summary;
