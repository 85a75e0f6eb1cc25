//! CSV as spreadsheets read and save it.

use crate::source::{Diagnostic, Source, Span};
use crate::text::{fold, printable};
use std::borrow::Cow;

const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\t'];

fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches(['\'', ' ', '\n']).starts_with(FORMULA_STARTS)
}

/// A cell that a spreadsheet will show as text, and not run as a formula.
pub fn guard(cell: &str) -> Cow<'_, str> {
    let cell = printable(cell);
    if needs_guard(&cell) { format!("'{cell}").into() } else { cell }
}

fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

pub struct Writer(csv::Writer<Vec<u8>>);

impl Writer {
    pub fn new() -> Writer {
        Writer(csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()))
    }

    pub fn row<T: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = T>) {
        // Writing to memory cannot fail.
        for cell in cells {
            let _ = self.0.write_field(guard(cell.as_ref()).as_bytes());
        }
        let _ = self.0.write_record(None::<&[u8]>);
    }

    /// Excel takes a file for UTF-8 only if it has a byte-order mark. Plain ASCII needs none.
    pub fn finish(self) -> Vec<u8> {
        let bytes = self.0.into_inner().unwrap_or_default();
        if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() }
    }
}

pub struct Record {
    pub cells: Vec<String>,
    pub span: Span,
}

pub struct Table {
    pub headings: Record,
    pub records: Vec<Record>,
    pub delimiter: u8,
}

impl Table {
    /// Finds the delimiter and the row of headings by the columns that must be there.
    pub fn read(source: &Source, required: &[&str]) -> Result<Table, Diagnostic> {
        let has_all =
            |record: &Record| required.iter().all(|name| record.cells.iter().any(|cell| fold(cell) == *name));
        for delimiter in *b",;\t|" {
            let mut records = records(source, delimiter);
            let mut above: Vec<Record> = records.by_ref().take(20).collect();
            if let Some(at) = above.iter().position(has_all) {
                let records = above.split_off(at + 1).into_iter().chain(records);
                let headings = above.swap_remove(at);
                // A title may stand above the headings. A row of data there would be lost.
                if let Some(row) = above
                    .iter()
                    .find(|row| row.cells.iter().filter(|cell| !cell.is_empty()).count() >= required.len())
                {
                    return Err(Diagnostic::new(row.span, "this row stands above the headings")
                        .help("move it below them"));
                }
                let records: Vec<Record> = records.collect();
                check_quotes(source, &records, delimiter)?;
                return Ok(Table { headings, records, delimiter });
            }
        }
        let first_line = source.whole().trimmed().lines().next().map_or(Span::default(), |line| line.span);
        let message = format!("no row has the headings {}", crate::text::list(required, 9));
        Err(Diagnostic::new(first_line, message)
            .help(format!("begin the file with the line `{}`", required.join(","))))
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.headings.cells.iter().position(|cell| fold(cell) == name)
    }
}

pub fn records(source: &Source, delimiter: u8) -> impl Iterator<Item = Record> {
    let text = source.text.as_bytes();
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text);
    let mut record = csv::StringRecord::new();
    let next = move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let span = source.excerpt(Span::new(start, reader.position().byte() as usize)).trimmed().span;
        Some(Record { cells: record.iter().map(|cell| unguard(cell.trim()).to_owned()).collect(), span })
    };
    std::iter::from_fn(next).filter(|record| record.cells.iter().any(|cell| !cell.is_empty()))
}

/// A quote that is never closed would swallow the rows below it without a word.
fn check_quotes(source: &Source, records: &[Record], delimiter: u8) -> Result<(), Diagnostic> {
    let swallows = |record: &&Record| {
        let text = source.at(record.span).as_bytes();
        let (mut quoted, mut at) = (false, 0);
        while at < text.len() {
            match (text[at], quoted) {
                (b'"', false) if at == 0 || text[at - 1] == delimiter => quoted = true,
                (b'"', true) if text.get(at + 1) == Some(&b'"') => at += 1,
                (b'"', true)
                    if text[..at].contains(&b'\n')
                        && text.get(at + 1).is_some_and(|next| *next != delimiter && *next != b' ') =>
                {
                    return true;
                }
                (b'"', true) => quoted = false,
                _ => {}
            }
            at += 1;
        }
        quoted
    };
    match records.iter().find(swallows) {
        Some(record) => Err(Diagnostic::new(record.span, "a quote in this row is never closed")
            .help("end the cell with `\"`, and write a quote inside it as `\"\"`")),
        None => Ok(()),
    }
}
