//! One student's row of a spreadsheet, whose cells each answer a known question.

use crate::base::source::Span;

pub struct Response {
    /// The answers, one after another.
    pub text: String,
    pub cells: Vec<AnswerCell>,
    /// The index of a column in which the row links to uploaded files.
    pub upload: Option<usize>,
}

pub struct AnswerCell {
    /// The index of the question in the rubric.
    pub question: usize,
    /// The index of the column in the spreadsheet.
    pub column: usize,
    /// Where the answer is in the response's text.
    pub span: Span,
    pub doubt: Option<CellDoubt>,
}

/// A reason why a cell's text may not be the answer that the student gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellDoubt {
    Rounded,
    Date,
    MayBeDate,
    Formula,
    Picture,
    Link,
    Unfinished,
    RunsOn,
    Struck,
    OtherRow,
}

impl CellDoubt {
    /// The words that complete "the cell …".
    pub fn phrase(self) -> &'static str {
        match self {
            CellDoubt::Rounded => "holds a long number that the spreadsheet seems to have rounded",
            CellDoubt::Date => "was turned into a date by the spreadsheet",
            CellDoubt::MayBeDate => "may have been turned into a date or a time by the spreadsheet",
            CellDoubt::Formula => "holds the spreadsheet's error in place of what was typed",
            CellDoubt::Picture => "holds a picture, which only a person can mark",
            CellDoubt::Link => "holds a link, which only a person can follow",
            CellDoubt::Unfinished => "is from an attempt that was not finished",
            CellDoubt::Struck => "holds text that is struck out",
            CellDoubt::OtherRow => "differs from another row, which may be the one that counts",
            CellDoubt::RunsOn => "may go on in the next column, which has no heading",
        }
    }

    /// Whether a right answer shows that nothing was lost.
    pub fn is_settled_if_right(self) -> bool {
        matches!(self, CellDoubt::Rounded | CellDoubt::MayBeDate | CellDoubt::Picture | CellDoubt::RunsOn)
    }
}
