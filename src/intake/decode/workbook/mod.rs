//! Workbooks, as Excel and LibreOffice save them. They are read cell by cell, since a sheet may span a million
//! empty rows. Hidden sheets are left out.

mod ods;
mod xlsx;

use super::text_builder::TextBuilder;
use super::{Allowance, Archive, FileError, LARGEST_FILE, LARGEST_XML, Refusal};
use crate::base::spreadsheet::{CellKind, Record};
use std::io::Cursor;
use std::sync::Arc;

/// The size limit, in bytes, on a table: on a CSV file, on an unpacked workbook, and on its cells' text.
pub const LARGEST_TABLE: usize = 256 << 20;
/// The most cells of a table, with the empty ones to the left of a filled one.
pub const MOST_CELLS: usize = 10_000_000;
/// The most rows of a table, without the empty ones.
pub const MOST_ROWS: usize = 200_000;
const MOST_SHEETS: usize = 64;

/// In a cell's text, it stands before and after what is struck out.
const STRUCK: char = '\u{fdd0}';
/// In a cell's text, it stands before what is raised or lowered.
const RAISED: char = '\u{fdd1}';

type Package<'a> = Archive<Cursor<&'a [u8]>>;

struct FoundCell<'a> {
    /// The sheet's index and name.
    sheet: (usize, &'a str),
    row: usize,
    column: usize,
    kind: CellKind,
    /// A number with all its digits, and a date as `2026-10-02 13:22:26`.
    value: &'a str,
    /// The text in the cell's format, where the file has it.
    shown: &'a str,
}

/// Takes the cells in order, and returns whether it wants the rest of that sheet.
type CellSink<'a> = &'a mut dyn FnMut(FoundCell) -> Result<bool, FileError>;

fn find_part(package: &Package, name: &str) -> Option<usize> {
    package.names().into_iter().find(|(_, other)| other == name).map(|(index, _)| index)
}

fn is_ods(package: &mut Package) -> bool {
    let mut begins_with = |part, sign: &[u8]| {
        let start = find_part(package, part).and_then(|index| package.first_bytes(index, 1024).ok());
        start.is_some_and(|start| memchr::memmem::find(&start, sign).is_some())
    };
    begins_with("mimetype", b"opendocument.spreadsheet") || begins_with("content.xml", b"<office:spreadsheet")
}

pub fn is_workbook(package: &mut Package) -> bool {
    find_part(package, "xl/workbook.xml").is_some() || is_ods(package)
}

/// Whether the bytes begin as those of a workbook do, which is a zip.
pub fn may_be_workbook(bytes: &[u8]) -> bool {
    infer::archive::is_zip(bytes)
}

/// Puts `^` between a number and its raised or lowered digits, so that 36 to the power 0 is not 360.
fn with_powers(text: &str) -> String {
    let mut plain = String::new();
    for part in text.split(RAISED) {
        let is_digit = |c: char| c.is_ascii_digit();
        plain.extend((plain.ends_with(is_digit) && part.starts_with(is_digit)).then_some('^'));
        plain += part;
    }
    plain
}

/// The text of a student's workbook, whose zip is `package` and `bytes`.
pub fn text(package: &mut Package, bytes: &[u8], allowance: &mut Allowance) -> Result<TextBuilder, Refusal> {
    /// The most empty cells that are written between two filled ones.
    const WIDEST_GAP: usize = 40;
    /// What each cell counts towards the limit besides its text, since a short file can repeat one without end.
    const CELL_BYTES: usize = 16;
    let (limit, mut length) = (allowance.text_limit(), 0);
    let mut page = TextBuilder::with_limit(limit);
    // The sheet and the row that are open, and the next column.
    let (mut open, mut next) = (None, 0);
    let mut write = |cell: FoundCell| {
        let place = (cell.sheet.0, cell.row);
        if open != Some(place) {
            page.end_row(1);
            if open.is_some_and(|(sheet, row)| sheet != place.0 || place.1.abs_diff(row) > 1) {
                page.push("\n");
            }
            page.begin_row();
            (open, next) = (Some(place), 0);
        }
        for _ in 0..=cell.column.saturating_sub(next).min(WIDEST_GAP) {
            page.begin_cell();
        }
        next = cell.column.saturating_add(1);
        // A spreadsheet turns `1-3` into a date, and what was typed is lost.
        let is_lost = matches!(cell.kind, CellKind::Date | CellKind::Error);
        let shown = if is_lost { "date-or-error?".into() } else { with_powers(cell.shown) };
        shown.split(STRUCK).enumerate().for_each(|(at, part)| page.write(part, at % 2 == 1));
        length += shown.len() + CELL_BYTES;
        if length > limit { Err(FileError::TooMuchText { limit }) } else { Ok(true) }
    };
    let read = match is_ods(package) {
        true => ods::read(package, LARGEST_XML, allowance, &mut write),
        false => xlsx::read(package, bytes, LARGEST_FILE, allowance, &mut write),
    };
    if length > limit {
        allowance.note_exceeded();
    }
    read.map(|()| page)
}

/// The rows of each sheet that is not empty. At most `limit` bytes are unpacked, and only the first `wanted`
/// rows of a sheet are read.
pub fn worksheets(bytes: &[u8], limit: usize, wanted: usize) -> Result<Vec<Vec<Record>>, Refusal> {
    let mut allowance = Allowance::of(limit);
    let mut package = Archive::open(bytes, &mut allowance)?;
    let mut sheets: Vec<(usize, Arc<str>, Vec<Record>)> = Vec::new();
    let (mut row_count, mut cell_count, mut length) = (0, 0usize, 0);
    let mut keep = |cell: FoundCell| {
        let has_marks = !cell.value.is_ascii();
        let text = if has_marks { with_powers(cell.value).replace(STRUCK, "") } else { cell.value.into() };
        if text.trim().is_empty() {
            return Ok(true);
        }
        if sheets.last().is_none_or(|(index, ..)| *index != cell.sheet.0) {
            sheets.push((cell.sheet.0, cell.sheet.1.into(), Vec::new()));
        }
        let (last, number) = (sheets.len() - 1, cell.row.saturating_add(1));
        let (_, name, rows) = &mut sheets[last];
        let mut row = match rows.pop_if(|row| row.number == number) {
            Some(row) => row,
            None if rows.len() == wanted => return Ok(false),
            None => {
                row_count += 1;
                Record { sheet: Some(name.clone()), number, ..Record::default() }
            }
        };
        let width = row.cells.len().max(cell.column.saturating_add(1));
        cell_count = cell_count.saturating_add(width - row.cells.len());
        length += text.len();
        let most = MOST_CELLS.min(limit / size_of::<String>());
        match () {
            _ if row_count > MOST_ROWS => return Err(FileError::TooManyRows { most: MOST_ROWS }),
            _ if cell_count > most => return Err(FileError::TooManyCells { most }),
            _ if length > limit => return Err(FileError::TooMuchText { limit }),
            _ => {}
        }
        row.cells.resize(width, String::new());
        row.kinds.resize(width, CellKind::Text);
        row.cells[cell.column] = text;
        row.kinds[cell.column] =
            if !cell.shown.is_ascii() && cell.shown.contains(STRUCK) { CellKind::Struck } else { cell.kind };
        rows.push(row);
        Ok(true)
    };
    let read = match is_ods(&mut package) {
        true => ods::read(&mut package, limit, &mut allowance, &mut keep),
        false => xlsx::read(&mut package, bytes, limit, &mut allowance, &mut keep),
    };
    if allowance.is_exceeded() {
        return Err(FileError::TooLargeUnpacked { limit }.into());
    }
    read?;
    Ok(sheets.into_iter().map(|(.., rows)| rows).collect())
}

fn damaged<E>(_: E) -> FileError {
    FileError::DamagedWorkbook
}

fn attribute(tag: &quick_xml::events::BytesStart, name: &str) -> Option<String> {
    let written = tag.try_get_attribute(name).ok()??;
    Some(quick_xml::escape::unescape(&written.value).ok()?.into_owned())
}
