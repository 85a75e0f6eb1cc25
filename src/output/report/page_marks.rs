//! People's marks, as `report.html` is given them.

use super::page_data::{Marking, ReportMark};
use crate::base::fingerprint::push_hex;
use crate::course::marks::{AnswerMarks, Given, Mark, released_fingerprint};
use crate::grading::marksheet::{Answer, Column, Marksheet, Student};

pub fn marking<'a>(
    marks: Option<&'a AnswerMarks>,
    student: &Student,
    column: &Column,
    answer: &'a Answer,
) -> Option<Marking<'a>> {
    let earlier = |mark: &'a Mark| ReportMark { answer: Some(&mark.answer), ..report_mark(mark) };
    (answer.review.is_some() || marks.is_some()).then(|| Marking {
        why: answer.review.as_ref(),
        marks: marks.iter().flat_map(|marks| &marks.standing).map(report_mark).collect(),
        earlier: marks.iter().flat_map(|marks| &marks.earlier).map(earlier).collect(),
        taken: marks.map_or(&[], |marks| &marks.ids),
        formerly: student
            .receipt
            .work
            .as_ref()
            .map(|work| released_fingerprint(work, column, answer).to_string()),
    })
}

pub fn fingerprints(book: &Marksheet, student: &Student) -> String {
    let mut digits = String::with_capacity(16 * student.answers.len());
    for (column, answer) in book.answers(student) {
        push_hex(&mut digits, released_fingerprint(&student.id, column, answer).bytes());
    }
    digits
}

fn report_mark(Mark { id, given, file, max, .. }: &Mark) -> ReportMark<'_> {
    let Given { comment, reading, marker, .. } = given;
    ReportMark { points: given.points, comment, reading, marker, id, place: file, answer: None, max: *max }
}
