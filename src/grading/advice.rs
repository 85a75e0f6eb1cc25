//! Signs that the rubric or the whole run was set up wrongly.

use crate::gradebook::{Gradebook, Student, Verdict};
use crate::points::Points;
use crate::text::{fold, quote};

pub fn advice(book: &Gradebook) -> Vec<String> {
    (0..book.columns.len())
        .filter_map(|at| beaten_optimum(book, at))
        .chain(wrong_setup(book))
        .chain(classmates_routes(book))
        .collect()
}

fn beaten_optimum(book: &Gradebook, question: usize) -> Option<String> {
    let beats =
        |student: &&Student| student.answers[question].route.as_ref().is_some_and(|route| route.beats_stated);
    let students: Vec<String> =
        book.students.iter().filter(beats).map(|student| quote(&student.id)).collect();
    (!students.is_empty()).then(|| {
        let (id, students) = (&book.columns[question].id, crate::text::list(&students, 3));
        format!("THE STATED OPTIMUM FOR `{id}` IS TOO HIGH, as {students} showed. Others' marks rest on it: correct the rubric and run again.")
    })
}

/// Only the instructor is told, since it names a classmate.
fn classmates_routes(book: &Gradebook) -> Vec<String> {
    let mut warnings = Vec::new();
    for student in &book.students {
        for (at, (column, answer)) in book.answers(student).enumerate() {
            let Some(start) = answer.route.as_ref().and_then(|route| route.solves_instead.as_ref()) else {
                continue;
            };
            let was_given = |other: &&Student| {
                other
                    .variant
                    .as_ref()
                    .and_then(|own| own.columns[at].puzzle.as_ref())
                    .is_some_and(|puzzle| puzzle.start == *start)
            };
            let holders: Vec<String> =
                book.students.iter().filter(was_given).map(|other| quote(&other.id)).collect();
            let (id, holders) = (quote(&student.id), crate::text::list(&holders, 4));
            warnings.push(format!("The route of {id} for `{}` fails on their own puzzle, but solves a classmate's: that of {holders}.", column.id));
        }
    }
    warnings
}

fn wrong_setup(book: &Gradebook) -> Option<String> {
    let earns = |student: &Student| {
        student.score() + student.pending() > Points::ZERO
            || book
                .answers(student)
                .any(|(column, answer)| answer.verdict == Verdict::Correct && !column.is_void)
    };
    let is_file_name = |student: &&Student| {
        fold(&student.id) == "answers" || book.columns.iter().any(|column| column.id == student.id)
    };
    if let Some(student) = book.students.iter().take(1000).find(is_file_name) {
        return Some(format!(
            "One student is named {}, like an answer file. This may be the wrong level of folder: give the one that holds all the students, or use `grade check` for one.",
            quote(&student.id)
        ));
    }
    if let Some(student) = book.students.iter().find(|student| student.spans_folders) {
        return Some(format!(
            "{} answers one question in several folders. This may be the wrong level of folder: give the one whose entries are the students.",
            quote(&student.id)
        ));
    }
    (!book.students.iter().any(earns)).then(|| {
        "Nothing in the class earns a point under this rubric. It may be the wrong rubric (choose one with --rubric), or the wrong level of folder (give the one whose entries are the students).".into()
    })
}
