//! What the page shows of a graded class.

use super::choice::Choice;
use super::class::ClassSession;
use super::problem::Problem;
use crate::api::ClassResults;
use crate::course::marks::Choices;
use crate::grading::marksheet::{Status, Student};
use serde::Serialize;
use serde_json::value::RawValue;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassView {
    #[cfg_attr(test, ts(type = "ReportData"))]
    report: Box<RawValue>,
    /// The text of `record.json`, for the page to keep.
    record: String,
    choices: Choices,
    /// How the files were understood, such as which column answers which question.
    notes: Vec<String>,
    gradebook: Option<GradebookView>,
    /// The answers that wait for a person: the student, the question and the reason.
    unreviewed: Vec<(String, String, String)>,
    /// The work that belongs to nobody on the roster, each as its id and a name to show.
    unmatched: Vec<(String, String)>,
    /// The students of the roster in the same form, those without work first.
    owners: Vec<(String, String)>,
    /// What the grader settled by itself, and the teacher may change.
    adjustments: Vec<Choice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GradebookView {
    name: String,
    summary: String,
}

impl ClassSession {
    pub fn view(&self) -> Result<ClassView, Problem> {
        let ClassResults { book, export, notes, marked, .. } = &self.results;
        let mut report = Vec::new();
        self.results.write_report_data(&mut report)?;
        let named = |student: &Student| match student.name.as_ref().filter(|name| **name != student.id) {
            Some(name) => (student.id.clone(), format!("{name} ({})", student.id)),
            None => (student.id.clone(), student.id.clone()),
        };
        let unreviewed = book.students.iter().flat_map(|student| {
            let waiting =
                book.answers(student).filter_map(|(column, answer)| Some((column, answer.review.as_ref()?)));
            waiting.map(move |(column, why)| (named(student).1, column.id.clone(), why.to_string()))
        });
        let (unmatched, mut owners): (Vec<_>, Vec<_>) =
            book.students.iter().partition(|it| it.status == Status::Unmatched);
        owners.sort_by_key(|student| student.status == Status::Submitted);
        Ok(ClassView {
            report: serde_json::from_slice(&report).map_err(std::io::Error::from)?,
            record: serde_json::to_string(&marked.record).map_err(std::io::Error::from)?,
            choices: marked.record.choices.clone(),
            notes: notes.clone(),
            gradebook: export
                .as_ref()
                .map(|it| GradebookView { name: it.name.clone(), summary: it.summary.clone() }),
            unreviewed: unreviewed.collect(),
            owners: owners.into_iter().filter(|_| book.has_roster).map(named).collect(),
            adjustments: self.adjustments(),
            unmatched: unmatched
                .into_iter()
                .map(|it| (it.receipt.work.as_ref().unwrap_or(&it.id).clone(), named(it).1))
                .collect(),
        })
    }

    fn adjustments(&self) -> Vec<Choice> {
        let questions = Vec::from_iter(self.results.book.columns.iter().map(|column| column.id.clone()));
        let (columns, titles) = (&self.automatic.table_columns, self.automatic.gradebook_columns());
        let mut choices = Vec::from_iter((!titles.is_empty()).then(|| Choice::gradebook_column(&titles)));
        choices.extend(
            columns.iter().map(|(letters, heading)| Choice::column_use(letters, heading, &questions, None)),
        );
        choices.extend((!columns.is_empty()).then(Choice::date_order));
        choices
    }
}
