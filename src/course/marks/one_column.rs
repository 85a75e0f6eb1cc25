//! Restores a CSV file that a spreadsheet opened with another separator, and so saved with each row in one cell.

use super::file::has_marks_headings;

const SEPARATORS: [char; 3] = [';', '\t', ','];

/// Returns the text as it was in the spreadsheet's rows, or `None` if it was saved in the ordinary way. The
/// line `"ada,essay,4,""Good, clear""";;` gives `ada,essay,4,"Good, clear"`.
pub fn restore(text: &str) -> Option<String> {
    let headings = text.lines().find(|line| has_marks_headings(line))?;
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
