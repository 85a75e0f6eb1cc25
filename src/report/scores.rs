//! `scores.csv`.

use crate::gradebook::{Gradebook, Verdict};
use crate::spreadsheet::Writer;
use crate::text::one_line;

pub fn render(book: &Gradebook) -> Vec<u8> {
    let mut csv = Writer::new();
    csv.row(
        ["student", "score", "max", "pending"]
            .into_iter()
            .chain(book.columns.iter().map(|column| column.id.as_str())),
    );
    let max = book.max().to_string();
    for student in &book.students {
        let totals = [
            one_line(&student.id).into_owned(),
            student.score().to_string(),
            max.clone(),
            student.pending().to_string(),
        ];
        // An answer that waits for a person has no mark yet, which is not a zero.
        let marks = student.answers.iter().map(|answer| {
            if answer.verdict == Verdict::Pending { String::new() } else { answer.score.to_string() }
        });
        csv.row(totals.into_iter().chain(marks));
    }
    csv.finish()
}
