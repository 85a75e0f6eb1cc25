//! The answers in a row of a spreadsheet. Each cell is the whole answer to its column's question.

use super::found::{FileText, Located, TextPart};
use crate::base::points::Points;
use crate::base::source::{Source, Span};
use crate::base::text::{clip, one_line, printable};
use crate::grading::columns::HeadingIndex;
use crate::grading::marksheet::{Answer, Disclosure, Feedback, ReviewReason, Verdict};
use crate::grading::rubric::{Question, Rubric};
use crate::intake::responses::{column_letters, is_class_table, is_table_name};
use crate::intake::submission::{AnswerCell, CellDoubt, FileKind, Response, SubmittedFile};

/// The most characters of a doubtful cell that the outputs quote.
const QUOTED: usize = 20_000;

/// A cell that was taken for an answer.
pub struct TakenCell {
    question: usize,
    /// Its index among `Located::sources`.
    source: usize,
    doubt: Option<CellDoubt>,
}

/// Whether a file among a student's, which has this `text`, is really the responses of a class.
pub fn holds_class(rubric: &Rubric, file: &SubmittedFile, text: &str) -> bool {
    is_table_name(&file.path) && {
        let index = HeadingIndex::new(rubric);
        is_class_table(text, &|heading| index.names_question(heading))
    }
}

/// Makes each cell a candidate. `row` names the row, as in `responses.csv, row 7`.
pub fn take_response(found: &mut Located, rubric: &Rubric, row: &str, response: &Response) {
    found.sources.reserve(response.cells.len());
    for &AnswerCell { question, column, span, doubt } in &response.cells {
        let (text, source) = (&response.text[span.range()], found.sources.len());
        let written = Source::new([row, ", column ", &column_letters(column)].concat(), text);
        // A student may repeat the question's label, as on a sheet.
        let is_own = |label: &str| label.len() < 80 && rubric.labels.find(label) == Some(question);
        let start =
            text.find(':').filter(|&at| is_own(&text[..at]) && !rubric.questions[question].is_essay());
        let span = written.excerpt(Span::new(start.map_or(0, |at| at + 1), text.len())).trimmed().span;
        found.sources.push(FileText::new(written, &[], FileKind::Text, None));
        found.take_named(question, TextPart { source, span });
        found.cells.push(TakenCell { question, source, doubt });
    }
    found.row = Some(row.to_owned());
    found.upload = response
        .upload
        .map(|column| [row, ", column ", &column_letters(column)].concat())
        .or(found.upload.take());
}

/// Leaves the answer to a person if its cell may not hold what the student gave, and says of a missing answer
/// where it was looked for.
pub fn account_for_cell(answer: &mut Answer, question: &Question, found: &Located, at: usize) {
    let Some(row) = &found.row else { return };
    let cell = found.cells.iter().filter(|cell| cell.question == at).max_by_key(|cell| cell.doubt.is_some());
    let written = cell.map(|cell| &found.sources[cell.source].written);
    if written.is_some_and(|cell| {
        answer.place.as_ref().is_some_and(|place| place.starts_with(&*one_line(&cell.name)))
    }) {
        answer.feedback.forget_file();
    }
    let is_settled = |doubt: &CellDoubt| doubt.is_settled_if_right() && answer.verdict == Verdict::Correct;
    if let Some((doubt, written)) =
        cell.and_then(|cell| cell.doubt).filter(|doubt| !is_settled(doubt)).zip(written)
    {
        let place = one_line(&written.name).into_owned();
        let reason = ReviewReason::DoubtfulCell { place: place.clone(), doubt };
        // The row that probably counts has its mark, as a proposal.
        if doubt == CellDoubt::OtherRow {
            answer.review.get_or_insert(reason);
            return;
        }
        let feedback = Feedback::new(
            Disclosure::Marks,
            format!("A person will mark this, since the answer {}.", doubt.phrase()),
        );
        let text = printable(&clip(written.text.trim(), QUOTED)).into_owned();
        let blank = Answer::new(Verdict::Pending, Points::ZERO, feedback);
        *answer = Answer { place: Some(place), text, fingerprint: answer.fingerprint, ..blank };
        answer.hold(question.column.max, reason);
    } else if answer.verdict == Verdict::Missing && answer.place.is_none() && answer.review.is_none() {
        let place = one_line(written.map_or(row, |written| &written.name)).into_owned();
        let message = match written {
            Some(_) => "The answer was left empty.",
            None => "No answer was found.",
        };
        (answer.feedback, answer.place) = (Feedback::new(Disclosure::Marks, message), Some(place));
        match &found.upload {
            Some(place) => answer.hold(
                question.column.max,
                ReviewReason::DoubtfulCell { place: one_line(place).into(), doubt: CellDoubt::Link },
            ),
            None => answer.review = written.is_none().then_some(ReviewReason::NoColumn),
        }
    }
}
