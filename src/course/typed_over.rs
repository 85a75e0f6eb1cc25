//! Notices marks that were typed into `scores.csv`, which each run replaces.

use super::regrade::EarlierResults;
use crate::base::points::Points;
use crate::base::spreadsheet::Record;
use crate::base::text::{loose_id, quote};
use crate::grading::marksheet::{Marksheet, Student};
use crate::intake::table::{Likeness, Table, TableFault, TableFaults};
use std::collections::HashMap;

/// The columns that hold no mark.
const OTHERS: [&str; 7] = ["student", "max", "pending", "name", "status", "submitted", "late"];

/// Fails if a cell has neither what the `last` run wrote there nor what `book` now has.
pub fn check_scores(
    name: &str,
    scores: &[u8],
    last: &EarlierResults,
    book: &Marksheet,
) -> Result<(), TableFaults> {
    let weigh = |row: &Record, _: &[Record]| {
        Likeness::ranked(row, row.column("student").and(row.column("score")).is_some().into())
    };
    let Some(table) =
        Table::read(scores, &weigh).into_iter().flatten().find(|table| table.likeness.known > 0)
    else {
        return Ok(());
    };
    let now = |student: &Student| {
        let ids = book.columns.iter().map(|column| &*column.id);
        Vec::from_iter(
            ids.zip(student.answers.iter().map(|answer| answer.score)).chain([("score", student.score())]),
        )
    };
    let mut known: HashMap<String, Vec<(&str, Points)>> = HashMap::new();
    for (id, points) in last.points().chain(book.students.iter().map(|student| (&*student.id, now(student))))
    {
        known.entry(loose_id(id)).or_default().extend(points);
    }
    let (headings, id_at) = (&table.headings.cells, table.headings.column("student").unwrap_or_default());
    let mut mistakes = Vec::new();
    for row in &table.records {
        let Some(known) = known.get(&loose_id(row.cell(id_at))) else { continue };
        let is_typed = |&(at, cell): &(usize, &String)| {
            let heading = headings.get(at).map_or("", |heading| heading.trim_start_matches("student "));
            let is_known = |points| known.contains(&(heading, points));
            !cell.is_empty()
                && !OTHERS.contains(&heading)
                && !Points::parse(&cell.replace(',', ".")).is_ok_and(is_known)
        };
        if let Some((at, cell)) = row.cells.iter().enumerate().find(is_typed) {
            let message = format!(
                "{} was typed under {}, where it does not count, and would be lost",
                quote(cell),
                quote(table.headings.cell(at))
            );
            let help = "give the mark in the report, or in a row of review.csv; or rename or delete scores.csv to go on without it";
            mistakes.push(TableFault::in_row(row, message, help));
        }
    }
    if mistakes.is_empty() { Ok(()) } else { Err(TableFaults::new(name, mistakes)) }
}
