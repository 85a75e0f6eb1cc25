//! The optional inputs of a class run.

use super::NamedFile;
use crate::course::marks::Choices;
use crate::grading::Runner;
use crate::intake::platform::PlatformChoice;
use crate::intake::responses::DateOrder;
use std::sync::Arc;

/// The optional inputs of a class run. Most have the meaning of the command's flag of the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ClassOptions {
    /// The list of students, or a platform's gradebook export.
    pub roster: Option<NamedFile>,
    /// Pairs of a role (`id`, `name`, `email` or `group`) and the heading of the roster's column that holds it.
    pub roster_columns: Vec<(String, String)>,
    /// A list of students and their groups. It needs a roster, as the column, the scale and matches do.
    pub groups: Option<NamedFile>,
    /// The gradebook's column to fill in.
    pub column: Option<String>,
    /// Whether each score becomes the same share of that column's maximum.
    pub scale: bool,
    /// Whether each score is written as it is. A column that is worth other points than the rubric needs one of the two.
    pub no_scale: bool,
    /// Whether the grader's proposal counts for each answer that waits in review.
    pub accept_unreviewed: bool,
    /// Pairs of a work's id and its owner's roster id. An empty roster id gives the work to nobody.
    pub matches: Vec<(String, String)>,
    /// A table of such pairs, with the columns `work` and `student`. It is the command's `--matches`.
    pub matches_file: Option<NamedFile>,
    /// The assignment to grade, in a download from Teams that holds several.
    pub assignment: Option<String>,
    /// The platform that the submissions come from. By default it is recognised.
    pub platform: Option<PlatformChoice>,
    /// Pairs of a spreadsheet's column, by its letter or heading, and what it holds: a question's id, `name`,
    /// `student`, `timestamp`, `attempt`, or nothing. They are the command's `--read-column`.
    pub read_columns: Vec<(String, String)>,
    /// The sheet of a workbook that holds the responses.
    pub sheet: Option<String>,
    /// How a spreadsheet's dates are read. By default it is worked out.
    pub dates: Option<DateOrder>,
    /// Files of marks that people gave, as CSV or `.xlsx`.
    pub marks: Vec<NamedFile>,
    /// The `review.csv` of the last run. What was typed into it is taken into the record.
    pub last_review: Option<NamedFile>,
    /// Other files of the last run's results folder: `record.json`, which has the marks and the choices so far, and
    /// any marks files. With `scores.csv` and the gradebook, the run fails if it would lose what was typed there.
    pub results_files: Vec<NamedFile>,
    /// The `results.json` of the last run, to list changed marks. If it cannot be read, the summary says so.
    pub last_results: Option<NamedFile>,
    /// A `results.json` to compare with in place of the last run's. If it cannot be read, the run fails.
    pub against: Option<NamedFile>,
    /// What runs students' programs. Without one, their marks wait.
    pub(crate) runner: Option<Arc<dyn Runner>>,
    /// The whole class may have answered on paper, so it is no mistake if there are no files.
    pub(crate) may_be_on_paper: bool,
    /// The choices for a spreadsheet are all from earlier, so it is no mistake if there is none now.
    pub(crate) has_kept_table_choices: bool,
}

impl ClassOptions {
    /// Returns what the record keeps of these options.
    pub(super) fn choices(&self) -> Choices {
        let mut choices = Choices {
            column: self.column.clone(),
            scale: (self.scale || self.no_scale).then_some(self.scale),
            assignment: self.assignment.clone(),
            sheet: self.sheet.clone(),
            dates: self.dates,
            roster_columns: self.roster_columns.iter().cloned().collect(),
            read_columns: self.read_columns.iter().cloned().collect(),
            ..Choices::default()
        };
        // The record has room for one column of each role.
        if choices.roster_columns.len() < self.roster_columns.len() {
            choices.roster_columns.clear();
        }
        for (work, id) in &self.matches {
            choices.matches.entry(work.clone()).or_default().push(id.clone());
        }
        choices
    }
}
