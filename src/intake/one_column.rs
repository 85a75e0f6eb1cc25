//! Restores a CSV file that a spreadsheet opened with another separator, and so saved with each row in one cell.

use super::decode::{may_be_workbook, plain_text};
use super::table::{Likeness, TOP_ROWS, Table, TableFault};
use crate::base::text::fold;

const SEPARATORS: [char; 3] = [';', '\t', ','];

/// Returns a file's lines, and in a workbook each row's cells with `;` between them.
pub fn lines(bytes: &[u8]) -> Option<String> {
    if !may_be_workbook(bytes) {
        return plain_text(bytes).ok();
    }
    let tables = Table::read(bytes, &|_, _| Likeness::default()).ok()?;
    Some(tables.iter().flat_map(Table::rows).map(|row| row.cells.join(";") + "\n").collect())
}

/// Returns the line among the text's first that has one of these sets of headings, however it is separated.
pub fn headings<'a>(text: &'a str, sets: &[&[&str]]) -> Option<&'a str> {
    text.lines().filter(|line| line.contains(char::is_alphanumeric)).take(TOP_ROWS).find(|line| {
        let has = |name: &&str| line.split([',', ';', '\t', '|']).any(|cell| fold(cell) == *name);
        sets.iter().any(|names| names.iter().all(has))
    })
}

/// Reads the tables that have one of these sets of headings, also if they were saved in that way.
pub fn read(bytes: &[u8], sets: &[&[&str]]) -> Result<Vec<Table>, TableFault> {
    let read = |bytes: &[u8]| Table::with_headings(bytes, sets);
    if may_be_workbook(bytes) {
        let in_cells = || lines(bytes).filter(|text| headings(text, sets).is_some());
        return read(bytes).or_else(|fault| match Table::read(bytes, &|_, _| Likeness::default()) {
            Ok(tables)
                if tables.len() == 1
                    && let Some(text) = in_cells() =>
            {
                read(text.as_bytes())
            }
            _ => Err(fault),
        });
    }
    let restored = lines(bytes).and_then(|text| restore(&text, sets));
    read(restored.as_ref().map_or(bytes, String::as_bytes))
}

/// Returns the text as it was in the spreadsheet's rows, or `None` if it was saved in the ordinary way. The
/// line `"ada,essay,4,""Good, clear""";;` gives `ada,essay,4,"Good, clear"`.
fn restore(text: &str, sets: &[&[&str]]) -> Option<String> {
    let headings = headings(text, sets)?;
    let holds_row = |line: &str, separator| {
        quoted_cell(line, separator).is_some_and(|(cell, _)| cell.matches(SEPARATORS).count() >= 2)
    };
    // Rows are padded to the widest, so a separator that ends the headings is the one in use.
    let padding = SEPARATORS.into_iter().filter(|&separator| headings.ends_with(separator));
    let separator = padding.chain(SEPARATORS).find(|&separator| {
        cells(headings, separator).len() == 1
            && (headings.ends_with(separator) || text.lines().any(|line| holds_row(line, separator)))
    })?;
    Some(text.lines().map(|line| cells(line, separator).join(&separator.to_string()) + "\n").collect())
}

/// Splits a line into cells, without the empty ones at its end.
fn cells(mut line: &str, separator: char) -> Vec<String> {
    let mut cells = Vec::new();
    while !line.trim_start_matches(separator).is_empty() {
        let (cell, rest) = quoted_cell(line, separator).unwrap_or_else(|| {
            let (cell, rest) = line.split_once(separator).unwrap_or((line, ""));
            (cell.to_owned(), rest)
        });
        cells.push(cell);
        line = rest;
    }
    cells
}

/// Takes a cell in quotes from the start of a line: `"a ""b""";c` gives `a "b"` and `c`.
fn quoted_cell(line: &str, separator: char) -> Option<(String, &str)> {
    let (mut cell, mut rest) = (String::new(), line.strip_prefix('"')?);
    loop {
        let (part, after) = rest.split_once('"')?;
        cell += part;
        match after.strip_prefix('"') {
            Some(after) => rest = after,
            None if after.is_empty() => return Some((cell, after)),
            None => return Some((cell, after.strip_prefix(separator)?)),
        }
        cell.push('"');
    }
}
