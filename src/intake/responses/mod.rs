//! A class in one spreadsheet: the export of a form or a quiz, or a table that a teacher typed. Each row is
//! one response.

mod cell;
mod error;
mod headings;
mod latest;
mod layout;
mod respondents;
mod students;
mod table;
mod timestamp;

pub use error::{DoubtfulColumn, ResponsesError};
pub use headings::{has_marks_word, split_number};
pub use latest::latest_time;
pub use layout::{ColumnRole, MatchedBy, OpenColumn, TableColumn, Tool};
pub use respondents::{RosterLookup, name_words};
pub use students::number_repeated_ids;
pub use table::{IsQuestion, ResponseFile, ResponseTable, holds_class_table, is_class_table};
pub use timestamp::DateOrder;

use crate::base::spreadsheet::Record;

/// Returns the trimmed text of a row's cell. A lone dash is how Moodle and people write that there is none.
fn cell_text(row: &Record, column: usize) -> &str {
    Some(row.cell(column)).filter(|text| *text != "-").unwrap_or_default()
}

/// Whether a file is named as a table of responses may be.
pub fn is_table_name(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["csv", "tsv", "xlsx", "ods"].iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// The letters by which a spreadsheet names a column: the index 0 gives `A`, and 26 gives `AA`.
pub fn column_letters(index: usize) -> String {
    let mut letters = if index < 26 { String::new() } else { column_letters(index / 26 - 1) };
    letters.push(char::from(b'A' + (index % 26) as u8));
    letters
}
