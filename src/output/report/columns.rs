//! The lines of the summary that say which column of a class's spreadsheet went where.

use crate::base::text::{clip, count, list, one_line, quote};
use crate::grading::rubric::Rubric;
use crate::intake::responses::{ColumnRole, MatchedBy, ResponseTable, Tool, column_letters};

/// The most characters of a heading that are shown.
const HEADING_WIDTH: usize = 44;
const UNREAD_SHOWN: usize = 12;

pub fn describe(table: &ResponseTable, rubric: &Rubric) -> String {
    let mut facts = Vec::from_iter((table.tool != Tool::Unknown).then(|| table.tool.name().to_owned()));
    facts.extend(table.sheet.as_ref().map(|sheet| format!("sheet {}", quote(sheet))));
    facts.extend((table.headings.number > 1).then(|| format!("headings in row {}", table.headings.number)));
    facts.push(count(table.response_count(), "response"));
    let mut lines = vec![format!("Responses: {} ({})", one_line(&table.file), facts.join(", "))];

    let (mut read, mut unread) = (Vec::new(), Vec::new());
    for (at, column) in table.columns.iter().enumerate() {
        let letters = column_letters(at);
        match purpose(&column.role, rubric) {
            Some(purpose) => {
                read.push((letters, one_line(&clip(&column.heading, HEADING_WIDTH)).into_owned(), purpose))
            }
            None if column.is_empty => {}
            None if column.heading.is_empty() => unread.push(letters),
            None => unread.push(format!("{letters} {}", quote(&clip(&column.heading, 24)))),
        }
    }
    let width = read.iter().map(|(_, heading, _)| heading.chars().count()).max().unwrap_or(0);
    lines.extend(
        read.iter()
            .map(|(letters, heading, purpose)| format!("  {letters:2}  {heading:width$}  -> {purpose}")),
    );
    lines.extend((!unread.is_empty()).then(|| format!("  Not read: {}.", list(&unread, UNREAD_SHOWN))));
    lines.join("\n")
}

/// What a column is read as, if it is read.
fn purpose(role: &ColumnRole, rubric: &Rubric) -> Option<String> {
    let purpose = match role {
        ColumnRole::Id => "the student's id",
        ColumnRole::Name | ColumnRole::FirstName | ColumnRole::LastName => "the student's name",
        ColumnRole::Email => "the student's e-mail address",
        ColumnRole::Time => "the time of the response",
        ColumnRole::Attempt => "the number of the attempt",
        ColumnRole::Upload => "files that were uploaded",
        ColumnRole::Other | ColumnRole::Open(_) => return None,
        ColumnRole::Answer(question, by) => {
            let by = match by {
                MatchedBy::Flag => "your choice",
                MatchedBy::Id => "id",
                MatchedBy::Label => "label",
                MatchedBy::Prompt => "prompt",
                MatchedBy::Position => "position",
            };
            &format!("{} (by {by})", rubric.questions[*question].column.id)
        }
    };
    Some(purpose.to_owned())
}
