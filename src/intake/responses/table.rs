//! Finds the responses in a file: their sheets, and the headings of each.

use super::headings::{split_number, usual_role};
use super::layout::{is_email, is_time, recognise};
use super::{ColumnRole, ResponsesError, TableColumn, Tool, cell_text};
use crate::base::spreadsheet::Record;
use crate::base::text::fold;
use crate::intake::table::{Likeness, TOP_ROWS, Table};
use std::collections::HashSet;

/// How many cells of a row are compared with known headings.
const FIRST_CELLS: usize = 200;
/// The first headings of `scores.csv`, whose others are the questions' ids.
const SCORES: [&str; 4] = ["student", "score", "max", "pending"];

/// A test of whether a heading names one of the rubric's questions.
pub type IsQuestion<'a> = &'a dyn Fn(&str) -> bool;

/// A table with a row for each response.
pub struct ResponseTable {
    /// The file's name, by which places are named.
    pub file: String,
    /// The sheet's name, if the workbook has several.
    pub sheet: Option<String>,
    pub tool: Tool,
    pub columns: Vec<TableColumn>,
    /// What stands above it is not read.
    pub headings: Record,
    pub(super) rows: Vec<Record>,
}

/// What a file of responses holds.
#[derive(Default)]
pub struct ResponseFile {
    pub tables: Vec<ResponseTable>,
    /// The names of the sheets that are not read, and may yet hold responses.
    pub unread_sheets: Vec<String>,
    /// The texts in those sheets and above the headings, which may name students who did respond.
    pub unread_texts: Vec<String>,
}

fn is_numbered(heading: &str) -> bool {
    heading.starts_with(char::is_alphabetic) && split_number(heading).is_some()
}

/// Counts a row's cells that name a student, a time or a question.
fn weigh(row: &Record, is_question: IsQuestion) -> Likeness {
    let is_known = |text: &&str| {
        usual_role(text).is_some_and(|role| role != ColumnRole::Other)
            || is_numbered(text)
            || is_question(text)
    };
    let filled = row.filled().take(FIRST_CELLS).filter(|text| *text != "-");
    match filled.clone().count() {
        // A response may hold the prompts too, as in a Moodle quiz.
        _ if filled.clone().any(|text| is_email(text) || is_time(text)) => Likeness::default(),
        // One cell is a title, or a whole row that was split at the wrong delimiter.
        1 => Likeness { known: 0, filled: 1 },
        count => Likeness { known: filled.filter(is_known).count(), filled: count },
    }
}

impl ResponseFile {
    /// Reads the sheet that is `wanted`, or else every sheet that has responses.
    pub fn read(
        file: &str,
        bytes: &[u8],
        wanted: Option<&str>,
        is_question: IsQuestion,
    ) -> Result<ResponseFile, ResponsesError> {
        let tables = Table::read(bytes, &|row, _| weigh(row, is_question)).map_err(ResponsesError::Table)?;
        let sheets = Vec::from_iter(
            tables.iter().filter_map(|table| table.headings.sheet.as_deref().map(str::to_owned)),
        );
        let mut found = ResponseFile::default();
        let mut read = Vec::new();
        for table in tables {
            table.check_widths().map_err(ResponsesError::Table)?;
            table.above.iter().filter(|row| row.filled().count() > 1).for_each(|row| found.note_unread(row));
            read.push(ResponseTable::new(file, table, is_question));
        }
        let has_answers =
            |table: &ResponseTable| table.has_known_questions(is_question) && table.may_name_students();
        let is_chosen: Vec<bool> = match wanted {
            _ if sheets.is_empty() => vec![true],
            None => read.iter().map(|table| table.as_ref().is_ok_and(has_answers)).collect(),
            Some(name) => {
                let exact = sheets.iter().position(|sheet| sheet == name);
                let Some(found) = exact.or_else(|| sheets.iter().position(|sheet| fold(sheet) == fold(name)))
                else {
                    return Err(ResponsesError::NoSuchSheet { name: name.to_owned(), sheets });
                };
                (0..sheets.len()).map(|at| at == found).collect()
            }
        };
        for (table, is_chosen) in read.into_iter().zip(is_chosen) {
            match table {
                _ if is_chosen => found.tables.push(table?),
                Ok(table) if table.may_hold_answers() => {
                    table.rows.iter().chain([&table.headings]).for_each(|row| found.note_unread(row));
                    found.unread_sheets.extend(table.sheet);
                }
                _ => {}
            }
        }
        match &mut found.tables[..] {
            [] if sheets.is_empty() => return Err(ResponsesError::NoResponses),
            [] => return Err(ResponsesError::WhichSheet { sheets }),
            [only] => only.rows.iter_mut().for_each(|row| row.sheet = None),
            _ => {}
        }
        Ok(found)
    }

    /// A name may fill two cells.
    fn note_unread(&mut self, row: &Record) {
        let cells = Vec::from_iter(row.filled().take(FIRST_CELLS));
        self.unread_texts.extend(
            cells.iter().map(|cell| cell.to_string()).chain(cells.windows(2).map(|pair| pair.join(" "))),
        );
    }
}

/// Whether a cell is the label of a row of totals or of right answers.
fn is_summary(label: &str) -> bool {
    ["total", "totals", "average", "overallaverage", "answerkey"].contains(&&*fold(label))
}

/// Whether a row below the headings is a response. A table of several pages may repeat its headings, and may
/// have rules and totals.
fn is_response(row: &Record, headings: &Record) -> bool {
    let first = row.cells.iter().find(|cell| cell.contains(char::is_alphanumeric));
    first.is_some_and(|cell| !is_summary(cell))
        && (0..headings.cells.len()).any(|at| cell_text(row, at) != cell_text(headings, at))
}

impl ResponseTable {
    fn new(file: &str, table: Table, is_question: IsQuestion) -> Result<ResponseTable, ResponsesError> {
        let labels = table.rows().take(TOP_ROWS).map(|row| cell_text(row, 0)).filter(|text| !text.is_empty());
        let (questions, count) = (labels.clone().filter(|text| is_question(text)).count(), labels.count());
        if questions > table.likeness.known.max(1) && 2 * questions > count {
            return Err(ResponsesError::QuestionsInRows);
        }
        let Table { headings, records: mut rows, .. } = table;
        if SCORES.iter().enumerate().all(|(at, heading)| cell_text(&headings, at) == *heading) {
            return Err(ResponsesError::OwnScores);
        }
        rows.retain(|row| is_response(row, &headings));
        if rows.is_empty() {
            return Err(ResponsesError::NoResponses);
        }
        let (tool, columns) = recognise(&headings, &rows, is_question);
        // A student who types such a word into a form is still a student.
        let names = columns.iter().position(|column| column.role == ColumnRole::Name);
        if let Some(at) = names.filter(|_| tool == Tool::Unknown) {
            rows.retain(|row| !is_summary(cell_text(row, at)));
        }
        let sheet = headings.sheet.as_deref().map(str::to_owned);
        Ok(ResponseTable { file: file.to_owned(), sheet, tool, columns, headings, rows })
    }

    pub fn response_count(&self) -> usize {
        self.rows.len()
    }

    /// Whether a tool wrote it, or some heading names a question or gives its number.
    fn has_known_questions(&self, is_question: IsQuestion) -> bool {
        self.columns.iter().any(|column| match &column.role {
            ColumnRole::Open(open) => {
                self.tool != Tool::Unknown || is_numbered(&open.wording) || is_question(&open.wording)
            }
            _ => false,
        })
    }

    /// Whether it is more than a list of students, or a note.
    fn may_hold_answers(&self) -> bool {
        let filled = self.columns.iter().filter(|column| !column.is_empty);
        filled.clone().count() > 1
            && filled.into_iter().any(|column| matches!(column.role, ColumnRole::Open(_)))
    }

    /// Whether a column names students, or has several rows and an unknown heading. A key has neither.
    fn may_name_students(&self) -> bool {
        self.columns.iter().any(|column| column.role.names_student()) || self.rows.len() > 1
    }

    /// How many different texts the column holds.
    pub fn distinct_cells(&self, column: usize) -> usize {
        let cells = self.rows.iter().map(|row| cell_text(row, column));
        cells.filter(|text| !text.is_empty()).collect::<HashSet<_>>().len()
    }
}

/// Whether a text begins as a class's responses do.
pub fn is_class_table(text: &str, is_question: IsQuestion) -> bool {
    Table::of_csv(text, 2 * TOP_ROWS, &|row, _| weigh(row, is_question))
        .is_ok_and(|table| is_of_class(table, is_question))
}

/// Whether a file that unpacks to at most `limit` bytes has a table that begins as a class's responses do.
pub fn holds_class_table(bytes: &[u8], limit: usize, is_question: IsQuestion) -> bool {
    let tables = Table::read_top(bytes, limit, 2 * TOP_ROWS, &|row, _| weigh(row, is_question));
    tables.into_iter().flatten().any(|table| is_of_class(table, is_question))
}

/// Whether a table is a class's, and not one student's: it has columns for questions, and either names several
/// students or is a tool's export that names one.
fn is_of_class(table: Table, is_question: IsQuestion) -> bool {
    let Ok(table) = ResponseTable::new("", table, is_question) else { return false };
    // A program's table of results may well have a column `id`.
    let names_several = |(at, column): (usize, &TableColumn)| {
        column.role.names_student() && column.heading != "id" && table.distinct_cells(at) > 1
    };
    let is_export = table.tool != Tool::Unknown
        && (table.columns.iter().any(|column| column.role.names_student())
            || table.columns[0].heading == "Timestamp");
    table.has_known_questions(is_question)
        && (is_export || table.columns.iter().enumerate().any(names_several))
}
