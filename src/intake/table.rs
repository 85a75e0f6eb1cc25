//! The one reader of tables: rosters, groups, matches, marks and responses, as CSV, xlsx or ods. It finds the
//! separator and the row of headings, on every sheet.

use super::decode::{FileError, LARGEST_TABLE, MOST_CELLS, MOST_ROWS, Refusal};
use super::decode::{may_be_workbook, plain_text, worksheets};
use crate::base::message::{Explain, Message, Place, faults_of};
use crate::base::spreadsheet::{Record, csv_rows, has_unclosed_quote, unguard};
use crate::base::text::{fold, list};
use std::cmp::Reverse;

/// How many rows are searched for the headings.
pub const TOP_ROWS: usize = 20;
const DELIMITERS: [u8; 4] = *b",;\t|";

/// How much a row looks like the headings. The fields are compared in order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    /// How many of the headings that are sought it has.
    pub known: usize,
    pub filled: usize,
}

impl Likeness {
    /// For a row that is the headings or is not. The first of the highest `rank` is taken or, if all have the rank
    /// 0, the widest.
    pub fn ranked(row: &Record, rank: usize) -> Likeness {
        Likeness { known: rank, filled: if rank == 0 { row.filled().count() } else { 0 } }
    }
}

/// Weighs a row as the headings, and is also given some of the rows below it.
pub type Weigh<'a> = &'a dyn Fn(&Record, &[Record]) -> Likeness;

/// A CSV file, or one sheet of a workbook. It has no empty rows.
pub struct Table {
    /// The rows above the headings, such as a title.
    pub above: Vec<Record>,
    pub headings: Record,
    pub likeness: Likeness,
    pub records: Vec<Record>,
    /// A workbook has none.
    pub delimiter: Option<u8>,
}

fn find_headings(rows: &[Record], weigh: Weigh) -> (usize, Likeness) {
    let top = &rows[..rows.len().min(TOP_ROWS)];
    let weighed = top.iter().enumerate().map(|(at, row)| (at, weigh(row, &top[at + 1..])));
    weighed.max_by_key(|&(at, likeness)| (likeness, Reverse(at))).unwrap_or_default()
}

fn find_delimiter(text: &str, weigh: Weigh) -> u8 {
    // A wrong delimiter ends a row within a quoted cell, whose lines must not pass for the headings.
    let is_whole = |row: &Record| {
        let written = &text.as_bytes()[row.span.range()];
        written.iter().filter(|&&byte| byte == b'"').count() % 2 == 0
            || !written.windows(2).any(|pair| DELIMITERS.contains(&pair[0]) && pair[1] == b'"')
    };
    let weigh = |&delimiter: &u8| {
        let top = csv_rows(text, delimiter).take_while(is_whole).take(TOP_ROWS).map(cleaned);
        let (at, Likeness { known, filled }) = find_headings(&Vec::from_iter(top), weigh);
        (known, filled > 1, Reverse(at), filled)
    };
    DELIMITERS.into_iter().rev().max_by_key(weigh).unwrap_or(b',')
}

/// Trims the cells, except those of several lines, whose spaces may align a board.
fn cleaned(mut row: Record) -> Record {
    for cell in &mut row.cells {
        if cell.trim().len() < cell.len() || cell.contains('\'') {
            *cell = unguard(if cell.contains(['\n', '\r']) { cell } else { cell.trim() });
        }
    }
    row
}

impl Table {
    /// Reads a file's tables: one for a CSV file, and one for each sheet of a workbook that is visible and not empty.
    pub fn read(bytes: &[u8], weigh: Weigh) -> Result<Vec<Table>, TableFault> {
        Table::read_top(bytes, LARGEST_TABLE, usize::MAX, weigh)
    }

    /// Reads only the first `wanted` rows of each table, from a file that unpacks to at most `limit` bytes.
    pub fn read_top(
        bytes: &[u8],
        limit: usize,
        wanted: usize,
        weigh: Weigh,
    ) -> Result<Vec<Table>, TableFault> {
        if bytes.len() > limit {
            return Err(Refusal::from(FileError::TooLarge { limit }).into());
        }
        if !may_be_workbook(bytes) {
            return Ok(vec![Table::of_csv(&plain_text(bytes).map_err(Refusal::from)?, wanted, weigh)?]);
        }
        let mut sheets = worksheets(bytes, limit, wanted)?;
        // A lone sheet needs no name.
        if let [only] = &mut sheets[..] {
            only.iter_mut().for_each(|row| row.sheet = None);
        }
        Ok(sheets.into_iter().map(|rows| Table::of_rows(rows, None, weigh)).collect())
    }

    /// Reads the tables that have one of these sets of headings. It fails if there is none, naming the first set, or
    /// if a row would be lost.
    pub fn with_headings(bytes: &[u8], sets: &[&[&str]]) -> Result<Vec<Table>, TableFault> {
        let required = sets.first().copied().unwrap_or_default();
        let has_all = |row: &Record| sets.iter().any(|set| set.iter().all(|name| row.column(name).is_some()));
        let mut tables = Table::read(bytes, &|row, _| Likeness::ranked(row, has_all(row).into()))?;
        // A sheet that lacks only one of the headings is meant to be read too.
        let lacks_one = |row: &&Record| {
            required.len() > 2 && required.iter().filter(|name| row.column(name).is_none()).count() == 1
        };
        let mut others = tables.iter().filter(|table| table.likeness.known == 0 && tables.len() > 1);
        if let Some(row) = others.find_map(|table| table.rows().take(TOP_ROWS).find(lacks_one)) {
            let help = format!("head the columns {}, or hide that sheet", list(required, 9));
            return Err(TableFault::in_row(row, "a heading is missing from this row", help));
        }
        tables.retain(|table| table.likeness.known > 0);
        if tables.is_empty() {
            let message = format!("no row has the headings {}", list(required, 9));
            return Err(TableFault::new(
                message,
                format!("begin the file with the line `{}`", required.join(",")),
            ));
        }
        for table in &tables {
            table.check_titles(|row| row.filled().count() >= required.len())?;
            table.check_widths()?;
            let has_two =
                |name: &&&str| table.headings.cells.iter().filter(|cell| fold(cell) == ***name).count() > 1;
            if let Some(name) = sets.iter().copied().flatten().find(has_two) {
                return Err(TableFault::in_row(
                    &table.headings,
                    format!("two columns are headed `{name}`"),
                    "keep one of them",
                ));
            }
        }
        Ok(tables)
    }

    /// Reads the first `wanted` rows of a CSV file's text.
    pub fn of_csv(text: &str, wanted: usize, weigh: Weigh) -> Result<Table, TableFault> {
        let (delimiter, mut rows, mut cell_count) = (find_delimiter(text, weigh), Vec::new(), 0);
        for row in csv_rows(text, delimiter).take(wanted) {
            cell_count += row.cells.len();
            if rows.len() == MOST_ROWS {
                return Err(Refusal::from(FileError::TooManyRows { most: MOST_ROWS }).into());
            }
            if cell_count > MOST_CELLS {
                return Err(Refusal::from(FileError::TooManyCells { most: MOST_CELLS }).into());
            }
            let written = &text[row.span.range()];
            if written.contains(['\n', '\r']) && has_unclosed_quote(written, delimiter) {
                let help = "end the cell with `\"`, and write a quote inside it as `\"\"`";
                return Err(TableFault::in_row(&row, "a quote in this row is never closed", help));
            }
            rows.push(row);
        }
        Ok(Table::of_rows(rows, Some(delimiter), weigh))
    }

    fn of_rows(rows: Vec<Record>, delimiter: Option<u8>, weigh: Weigh) -> Table {
        let mut records = Vec::from_iter(rows.into_iter().map(cleaned));
        let (at, likeness) = find_headings(&records, weigh);
        let mut above = Vec::from_iter(records.drain(..records.len().min(at + 1)));
        Table { headings: above.pop().unwrap_or_default(), above, likeness, records, delimiter }
    }

    /// Every row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &Record> + Clone {
        self.above.iter().chain([&self.headings]).chain(&self.records)
    }

    /// Fails if a row above the headings `is_data`, which would be lost.
    pub fn check_titles(&self, is_data: impl Fn(&Record) -> bool) -> Result<(), TableFault> {
        let lost = self.above.iter().find(|row| is_data(row));
        lost.map_or(Ok(()), |row| {
            Err(TableFault::in_row(row, "this row stands above the headings", "move it below them"))
        })
    }

    /// Fails if a cell was split at a bare delimiter, which moves the cells after it to other columns.
    pub fn check_widths(&self) -> Result<(), TableFault> {
        let wide = self.records.iter().find(|row| row.is_wider_than(self.headings.cells.len()));
        let Some((row, delimiter)) = wide.zip(self.delimiter) else { return Ok(()) };
        let help = format!(
            "put a cell that holds `{}` in double quotes, and give each column a heading",
            char::from(delimiter).escape_default()
        );
        Err(TableFault::in_row(row, "this row has more cells than there are headings", help))
    }

    /// Returns the table as CSV, with new values in one column. Each is paired with the index of its record. `text`
    /// is what a CSV file was read from, and all else in it stays as it was written.
    pub fn with_values(&self, text: &str, column: usize, values: &[(usize, String)]) -> String {
        let Some(delimiter) = self.delimiter else {
            let mut rows = Vec::from_iter(self.rows().map(|row| row.cells.clone()));
            rows.iter_mut()
                .for_each(|cells| cells.resize(cells.len().max(self.headings.cells.len()), String::new()));
            for (record, value) in values {
                rows[self.above.len() + 1 + record][column].clone_from(value);
            }
            // Excel needs the byte-order mark. Writing to memory cannot fail.
            let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(Vec::from("\u{feff}"));
            rows.iter().for_each(|cells| drop(csv.write_record(cells)));
            return String::from_utf8(csv.into_inner().unwrap_or_default()).unwrap_or_default();
        };
        let (mut edited, mut copied) = (String::new(), 0);
        for (record, value) in values {
            let (span, cell) = self.records[*record].edit(text, delimiter, column, value);
            edited.extend([&text[copied..span.start()], &cell]);
            copied = span.end();
        }
        edited + &text[copied..]
    }
}

/// What is wrong with a table, and how to mend it. It does not know the file's name yet.
#[derive(Debug)]
pub struct TableFault(pub Message);

impl TableFault {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> TableFault {
        TableFault(Message::new(message.into()).advise(help))
    }

    pub fn in_row(row: &Record, message: impl Into<String>, help: impl Into<String>) -> TableFault {
        TableFault::at(&row.place(), message, help)
    }

    pub fn at(place: &str, message: impl Into<String>, help: impl Into<String>) -> TableFault {
        TableFault(
            TableFault::new(message, help).0.at(Place { part: Some(place.into()), ..Place::default() }),
        )
    }

    pub fn of_file(self, file: &str) -> TableFaults {
        TableFaults::new(file, vec![self])
    }
}

impl From<Refusal> for TableFault {
    fn from(refusal: Refusal) -> TableFault {
        use FileError::{TooLarge, TooLargeUnpacked, TooManyCells, TooManyRows, TooMuchText};
        let help = match refusal {
            Refusal::Broken(
                TooLarge { .. }
                | TooLargeUnpacked { .. }
                | TooMuchText { .. }
                | TooManyCells { .. }
                | TooManyRows { .. },
            ) => "split it into smaller files",
            _ => "save it again, as CSV, .xlsx or .ods, without a password",
        };
        TableFault::new(format!("it {refusal}"), help)
    }
}

/// Every fault that was found in one file.
#[derive(Debug)]
pub struct TableFaults {
    file: String,
    faults: Vec<TableFault>,
}

impl TableFaults {
    pub fn new(file: &str, faults: Vec<TableFault>) -> TableFaults {
        TableFaults { file: file.into(), faults }
    }
}

impl Explain for TableFaults {
    fn explain(&self) -> Vec<Message> {
        faults_of(&self.file, self.faults.iter().map(|fault| fault.0.clone().in_file(&self.file)))
    }
}
