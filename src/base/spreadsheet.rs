//! CSV as spreadsheets read and save it.

use crate::base::source::{Source, Span};
use crate::base::text::{fold, printable, quote};
use std::borrow::Cow;
use std::sync::Arc;

const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\t'];

fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches(['\'', ' ', '\n']).starts_with(FORMULA_STARTS)
}

/// What ends a cell or a row in a spreadsheet that does not take commas for separators. It then takes no notice
/// of the quotes around our cell either.
const OTHER_SEPARATORS: [char; 3] = [';', '\t', '\n'];

/// Whether the text after one of `OTHER_SEPARATORS` would be run.
fn part_needs_guard(part: &str) -> bool {
    part.trim_start_matches(['\'', ' ', '"']).starts_with(['=', '+', '-', '@'])
}

/// Returns the cell so that a spreadsheet shows it as text and does not run it: `=1+1` gives `'=1+1`, and
/// `fine;=1+1` gives `fine;'=1+1`.
fn guard(cell: &str) -> Cow<'_, str> {
    let cell = printable(cell);
    if !cell.bytes().any(|byte| FORMULA_STARTS.contains(&byte.into())) {
        return cell;
    }
    let guarded = cell.split_inclusive(OTHER_SEPARATORS).enumerate().flat_map(|(at, part)| {
        let is_guarded = if at == 0 { needs_guard(&cell) } else { part_needs_guard(part) };
        [if is_guarded { "'" } else { "" }, part]
    });
    guarded.collect()
}

/// Undoes [`guard`].
pub fn unguard(cell: &str) -> String {
    let cell = cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell);
    if !cell.contains('\'') {
        return cell.to_owned();
    }
    let parts = cell.split_inclusive(OTHER_SEPARATORS).enumerate();
    parts
        .map(|(at, part)| {
            part.strip_prefix('\'').filter(|rest| at > 0 && part_needs_guard(rest)).unwrap_or(part)
        })
        .collect()
}

/// A CSV writer whose cells are never run as formulas.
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

    /// Returns the file. Unless it is plain ASCII it gets a byte-order mark, which Excel needs for UTF-8.
    pub fn finish(self) -> Vec<u8> {
        let bytes = self.0.into_inner().unwrap_or_default();
        if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() }
    }
}

/// What a workbook's cell holds. Only text is sure to be what someone typed and meant.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CellKind {
    #[default]
    Text,
    Number,
    Date,
    /// A formula's error, such as `#NAME?`.
    Error,
    /// Some or all of it is struck out.
    Struck,
}

/// One row of a table.
#[derive(Clone, Default)]
pub struct Record {
    /// The name of its sheet, in a workbook that has several.
    pub sheet: Option<Arc<str>>,
    /// The number that a spreadsheet shows beside it.
    pub number: usize,
    pub cells: Vec<String>,
    /// It is empty in a CSV file, whose cells are all text.
    pub kinds: Vec<CellKind>,
    /// Where it is in a CSV file, without its line end.
    pub span: Span,
}

impl Record {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn kind(&self, column: usize) -> CellKind {
        self.kinds.get(column).copied().unwrap_or_default()
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    /// Returns `row 3`, or ``sheet `7b`, row 3``.
    pub fn place(&self) -> String {
        let sheet = self.sheet.as_ref().map_or(String::new(), |name| format!("sheet {}, ", quote(name)));
        format!("{sheet}row {}", self.number)
    }

    /// Returns the index of the cell that folds to `name`, in a row of headings.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.cells.iter().position(|cell| fold(cell) == name)
    }

    pub fn is_wider_than(&self, width: usize) -> bool {
        self.cells.iter().skip(width).any(|cell| !cell.trim().is_empty())
    }

    /// Returns the span to replace, and its replacement, that set one cell to `value`. The rest of the
    /// row stays as it was written.
    pub fn edit(&self, text: &str, delimiter: u8, column: usize, value: &str) -> (Span, String) {
        let (offset, line) = (self.span.start(), &text.as_bytes()[self.span.range()]);
        let (mut start, mut end, mut passed, mut quoted) = (0, 0, 0, false);
        while let Some(&byte) = line.get(end) {
            match byte {
                b'"' if quoted && line.get(end + 1) == Some(&b'"') => end += 1,
                b'"' => quoted = end == start,
                _ if byte != delimiter || quoted => {}
                _ if passed == column => break,
                _ => (start, passed) = (end + 1, passed + 1),
            }
            end += 1;
        }
        let padding = char::from(delimiter).to_string().repeat(column - passed);
        let start = if padding.is_empty() { start } else { end };
        let quote =
            if line.get(start) == Some(&b'"') || value.contains(char::from(delimiter)) { "\"" } else { "" };
        (Span::new(offset + start, offset + end), format!("{padding}{quote}{value}{quote}"))
    }
}

/// Returns the rows that are not empty, with their cells as they were written.
pub fn csv_rows(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut record, mut number, mut end) = (csv::StringRecord::new(), 1, 0);
    let next = move || {
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let written = text.get(end..reader.position().byte() as usize)?;
        let line = written.trim_start_matches(['\r', '\n']);
        // The reader skips empty lines, which a spreadsheet counts.
        let gap = &written[..written.len() - line.len()];
        number += if gap.contains('\n') { gap.matches('\n').count() } else { gap.len() };
        let line = line.trim_end_matches(['\r', '\n']);
        let span = Span::new(end + gap.len(), end + gap.len() + line.len());
        end = span.end();
        // Excel takes a first line such as `sep=;` for a setting, and does not show it.
        if span.start() == 0 && line.len() == 5 && line.starts_with("sep=") {
            number = 0;
            return Some(Record::default());
        }
        Some(Record { number, cells: record.iter().map(str::to_owned).collect(), span, ..Record::default() })
    };
    std::iter::from_fn(next).filter(|row| row.filled().next().is_some())
}

/// Returns the rows that are not empty, with their cells trimmed.
pub fn records(source: &Source, delimiter: u8) -> impl Iterator<Item = Record> {
    let trimmed =
        |row: Record| Record { cells: row.cells.iter().map(|cell| unguard(cell.trim())).collect(), ..row };
    csv_rows(&source.text, delimiter).map(trimmed)
}

/// Whether a row's text has a quote that is never closed, and so has swallowed the rows below it.
pub fn has_unclosed_quote(row: &str, delimiter: u8) -> bool {
    let (text, first_break) = (row.as_bytes(), row.find(['\n', '\r']).unwrap_or(row.len()));
    let (mut quoted, mut quotes) = (false, memchr::memchr_iter(b'"', text));
    while let Some(at) = quotes.next() {
        match text.get(at + 1) {
            _ if !quoted => quoted = at == 0 || text[at - 1] == delimiter,
            Some(b'"') => _ = quotes.next(),
            Some(&next) if at > first_break && next != delimiter && next != b' ' => return true,
            _ => quoted = false,
        }
    }
    quoted
}
