//! Signs that the whole run was set up wrongly.

use crate::gradebook::{Gradebook, Student, Verdict};
use crate::points::Points;
use crate::text::{fold, quote};

pub fn advice(book: &Gradebook) -> Option<String> {
    let earns = |student: &Student| {
        student.score() + student.pending() > Points::ZERO
            || student.answers.iter().any(|a| a.verdict == Verdict::Correct)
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
    if let Some(student) = book.students.iter().find(|student| holds_a_class(student)) {
        return Some(format!(
            "{} answers one question in several folders. This may be the wrong level of folder: give the one whose entries are the students.",
            quote(&student.id)
        ));
    }
    (!book.students.iter().any(earns)).then(|| {
        "Nothing in the class earns a point under this rubric. It may be the wrong rubric (choose one with --rubric), or the wrong level of folder (give the one whose entries are the students).".into()
    })
}

fn holds_a_class(student: &Student) -> bool {
    let mut places = student
        .answers
        .iter()
        .filter_map(|answer| answer.place.as_ref())
        .filter(|place| place.contains("; "));
    places.any(|place| {
        let mut folders: Vec<&str> =
            place.split("; ").filter_map(|place| Some(place.rsplit_once('/')?.0)).collect();
        folders.dedup();
        folders.iter().filter(|folder| folder.contains('/')).count() > 1
    })
}
