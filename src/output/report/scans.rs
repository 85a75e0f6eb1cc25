//! The names of the copies of students' photos and PDFs, which the report shows.

use crate::grading::marksheet::Student;
use crate::intake::submission::Scan;

/// The start of the name of each copy.
pub const SCANS_FOLDER: &str = "report-files/";

/// Returns each of the student's scans, with the name of its copy if it has one, such as
/// `report-files/ada-2.jpg`. The name is made from that of the feedback file, which is safe and distinct.
pub fn named<'a>(
    student: &'a Student,
    feedback_file: &'a str,
) -> impl Iterator<Item = (&'a Scan, Option<String>)> {
    let stem = feedback_file.strip_suffix(".txt").unwrap_or(feedback_file);
    student.scans.iter().flat_map(|scans| &scans.list).zip(1..).map(move |(scan, number)| {
        (scan, scan.format.map(|format| format!("{SCANS_FOLDER}{stem}-{number}.{}", format.extension)))
    })
}
