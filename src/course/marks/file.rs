//! Reads a marks file: a table such as `review.csv`, with rows like `ada,essay,2,Well argued`.

use super::{Given, Key, upgrade};
use crate::base::points::Points;
use crate::base::spreadsheet::{CellKind, Record};
use crate::base::text::{fold, quote};
use crate::intake::one_column::{self, headings, lines};
use crate::intake::table::{TableFault, TableFaults};

pub const REVIEW_FILE: &str = "review.csv";
/// The columns of `review.csv`. People fill in the third to the fifth, and may sign in `marked_by`.
pub const COLUMNS: [&str; 13] = [
    "student",
    "question",
    "points",
    "comment",
    "reading",
    "max",
    "automatic",
    "status",
    "place",
    "answer",
    "earlier",
    "marked_by",
    "key",
];
/// Every marks file has one of these sets of headings.
const REQUIRED: [&[&str]; 2] = [&["student", "question", "points"], &["student", "question", "reading"]];
/// Typed as the points, it takes them and the comment back. In another cell, it empties that cell.
pub(super) const WITHDRAW: &str = "withdraw";

pub struct MarksFile {
    pub file: String,
    /// Whether it is the last run's `review.csv`, which this run replaces.
    pub is_review: bool,
    pub rows: Vec<Row>,
}

#[derive(Clone, Default)]
pub struct Row {
    pub student: String,
    pub question: String,
    pub given: Given,
    pub withdraws: bool,
    pub key: Option<Key>,
    /// Its key, if a released version wrote the file.
    pub released_key: Option<Key>,
    /// A page gives its marks ids. Such a row is whole, where a typed one has only what was changed.
    pub id: Option<String>,
    /// The ids of the marks that the row showed, if it tells.
    pub saw: Option<Vec<String>>,
    pub max: Option<Points>,
    pub answer: String,
    /// Such as `row 3`.
    pub place: String,
}

impl Row {
    pub fn is_filled(&self) -> bool {
        !self.given.is_empty() || self.withdraws || self.id.is_some()
    }

    /// Whether it takes back the points or the reading.
    pub(super) fn takes_back(&self) -> bool {
        self.withdraws || (self.id.is_none() && self.given.reading.eq_ignore_ascii_case(WITHDRAW))
    }

    /// Reads a cell such as `k3f… m9c replaces m7a m01`. Returns `None` if it is something else.
    pub(super) fn set_key(&mut self, cell: &str) -> Option<()> {
        let (own, replaced) = cell.split_once("replaces").unwrap_or((cell, ""));
        let mut words = own.split_whitespace();
        self.key = Some(Key::parse(words.next()?)?);
        self.id = words.next().map(String::from);
        self.saw = Some(replaced.split_whitespace().map(String::from).collect());
        let mut ids = self.id.iter().chain(self.saw.iter().flatten());
        (words.next().is_none() && ids.all(|id| id.starts_with('m'))).then_some(())
    }
}

pub(super) fn number(cell: &str) -> Option<Points> {
    Points::parse(&cell.replace(',', ".")).ok()
}

pub(super) fn astray(place: &str, typed: &str, column: &str) -> TableFault {
    TableFault::at(
        place,
        format!("{} was typed into the column `{column}`, where it would not count", quote(typed)),
        "put the mark under `points` and any words under `comment`, and then empty this cell",
    )
}

impl MarksFile {
    /// Whether a file has the headings of marks, or `None` if it cannot be read.
    pub fn is_in(bytes: &[u8]) -> Option<bool> {
        Some(headings(&lines(bytes)?, &REQUIRED).is_some() || one_column::read(bytes, &REQUIRED).is_ok())
    }

    /// Reads every sheet that has the headings. A `review.csv` that was emptied holds no marks.
    pub fn read(file: &str, bytes: &[u8], is_review: bool) -> Result<MarksFile, TableFaults> {
        let is_emptied = is_review && lines(bytes).is_some_and(|text| text.trim().is_empty());
        let tables = if is_emptied { Ok(Vec::new()) } else { one_column::read(bytes, &REQUIRED) };
        let (mut rows, mut mistakes) = (Vec::new(), Vec::new());
        for table in tables.map_err(|fault| fault.of_file(file))? {
            let names = Vec::from_iter(table.headings.cells.iter().map(|heading| {
                let is_heading = |name: &&&str| fold(name) == fold(heading);
                COLUMNS.iter().chain(upgrade::COLUMNS).find(is_heading).copied().ok_or(&**heading)
            }));
            for record in &table.records {
                let reader =
                    RowReader { record, names: &names, may_split_decimals: table.delimiter == Some(b',') };
                match reader.read(is_review).and_then(|row| upgrade::rows(row, &reader)) {
                    Ok(read) => rows.extend(read),
                    Err(mistake) => mistakes.push(mistake),
                }
            }
        }
        if !mistakes.is_empty() {
            return Err(TableFaults::new(file, mistakes));
        }
        Ok(MarksFile { file: file.to_owned(), is_review, rows })
    }

    /// The name by which the record knows it. That of `review.csv` does not depend on how its folder is spelt.
    pub fn name(&self) -> &str {
        match &*self.file {
            _ if self.is_review => REVIEW_FILE,
            REVIEW_FILE => "./review.csv",
            name => name,
        }
    }
}

pub(super) struct RowReader<'a> {
    record: &'a Record,
    /// For each column, our name for it, or else the heading that a person gave it.
    names: &'a [Result<&'static str, &'a str>],
    /// Whether `1,5` without quotes arrives as the mark 1 and the comment 5.
    may_split_decimals: bool,
}

impl RowReader<'_> {
    pub fn cell(&self, name: &str) -> &str {
        self.names.iter().position(|own| *own == Ok(name)).map_or("", |at| self.record.cell(at))
    }

    fn mistake(&self, message: impl Into<String>, help: &str) -> TableFault {
        TableFault::in_row(self.record, message, help)
    }

    pub fn points(&self, column: &str) -> Result<Option<Points>, TableFault> {
        let written = crate::intake::decode::tidy(self.cell(column).to_owned()).replace(',', ".");
        let points = (!written.trim().is_empty()).then(|| Points::parse(&written)).transpose();
        points.map_err(|why| {
            let help = format!("write the points, or `{WITHDRAW}` to take the mark back");
            self.mistake(format!("the mark {} {why}", quote(&written)), &help)
        })
    }

    fn read(&self, is_review: bool) -> Result<Row, TableFault> {
        let (place, cell) = (self.record.place(), |name| self.cell(name).to_owned());
        if self.record.is_wider_than(self.names.len()) {
            return Err(
                self.mistake("this row has a cell with no heading", "give a column of your own a heading")
            );
        }
        let is_struck = |(at, name): (usize, &Result<_, _>)| {
            matches!(name, Ok("points" | "reading")) && self.record.kind(at) == CellKind::Struck
        };
        if self.names.iter().enumerate().any(is_struck) {
            return Err(self.mistake("the mark is struck out", "leave only what you mean"));
        }
        let withdraws = self.cell("points").eq_ignore_ascii_case(WITHDRAW);
        let own = self.names.iter().zip(&self.record.cells).filter(|(_, cell)| is_review && !cell.is_empty());
        let given = Given {
            points: if withdraws { None } else { self.points("points")? },
            comment: cell("comment"),
            reading: cell("reading"),
            marker: cell("marked_by"),
            own: own.filter_map(|(name, cell)| Some((name.err()?.to_owned(), cell.clone()))).collect(),
        };
        let (student, question, answer) = (cell("student"), cell("question"), cell("answer"));
        let max = number(self.cell("max"));
        let mut row = Row { student, question, given, withdraws, max, answer, place, ..Row::default() };
        if !self.cell("key").is_empty() && row.set_key(self.cell("key")).is_none() {
            return Err(astray(&row.place, self.cell("key"), "key"));
        }
        // No run writes a bare number into these.
        let mut written = ["automatic", "status", "place", "earlier"].into_iter();
        if let Some(column) =
            written.find(|column| (is_review || row.key.is_some()) && number(self.cell(column)).is_some())
        {
            return Err(astray(&row.place, self.cell(column), column));
        }
        let (points, comment) = (self.cell("points"), self.cell("comment"));
        let are_digits =
            |cell: &str| (1..=4).contains(&cell.len()) && cell.bytes().all(|byte| byte.is_ascii_digit());
        if self.may_split_decimals && are_digits(points) && are_digits(comment) && row.id.is_none() {
            let message = format!("`{points},{comment}` may be one mark, or a mark and a comment");
            return Err(self.mistake(message, "write the points with a dot, or put a word in the comment"));
        }
        let is_ours =
            ["key", "fingerprint", "earlier_fingerprint"].iter().any(|name| !self.cell(name).is_empty());
        if is_review && !is_ours && (row.student.is_empty() || row.question.is_empty()) {
            let help = "give it a student, a question and points, each in a cell of its own, or delete it";
            return Err(self.mistake("this row is not understood, and would be lost", help));
        }
        Ok(row)
    }
}
