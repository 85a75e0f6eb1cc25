//! `scores.csv`: a row for each student, with a column for each question.

use crate::base::spreadsheet::Writer;
use crate::base::text::{fold, one_line};
use crate::grading::marksheet::{Marksheet, Status, Verdict};

/// Columns about the student. They follow the questions if the class has a roster or came from a platform.
const ABOUT: [&str; 4] = ["name", "status", "submitted", "late"];

pub fn render(book: &Marksheet) -> Vec<u8> {
    let ids = || book.columns.iter().map(|column| column.id.as_str());
    let about = if book.has_roster || book.platform.is_some() { ABOUT.len() } else { 0 };
    // A question may have one of these names as its id, and no two columns may share a heading.
    let unique = ABOUT
        .map(|name| if ids().any(|id| fold(id) == name) { format!("student {name}") } else { name.into() });
    let mut csv = Writer::new();
    csv.row(
        ["student", "score", "max", "pending"]
            .into_iter()
            .chain(ids())
            .chain(unique[..about].iter().map(String::as_str)),
    );
    let max = book.max().to_string();
    for student in &book.students {
        let score = student.total().map_or(String::new(), |total| total.to_string());
        let totals = [one_line(&student.id).into_owned(), score, max.clone(), student.pending().to_string()];
        // An answer that waits for a person has no mark yet, which is not a zero.
        let marks = student.answers.iter().map(|answer| match answer.verdict {
            Verdict::Pending => String::new(),
            _ if answer.review.is_some() => String::new(),
            Verdict::Missing if student.status == Status::Excused => String::new(),
            _ => answer.score.to_string(),
        });
        let facts = [
            student.name.as_deref().unwrap_or_default(),
            student.status.name(),
            student.receipt.submitted.as_deref().unwrap_or_default(),
            student.receipt.late.map_or("", |late| if late { "yes" } else { "no" }),
        ];
        csv.row(totals.into_iter().chain(marks).chain(facts[..about].iter().map(|fact| (*fact).to_owned())));
    }
    csv.finish()
}
