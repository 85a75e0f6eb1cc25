//! Reads the record and the marks files of a class run, and finds those that lie in the results folder.

use super::last_run::LastRun;
use super::{Cause, ClassOptions, Error, FEEDBACK_FOLDER, MANIFEST, NamedFile};
use crate::base::message::Message;
use crate::base::text::one_line;
use crate::course::marks::{Choices, ClassRecord, Homework, MarksFile, RECORD_FILE, USED_MARKS_FILE};
use crate::grading::RUNS_FOLDER;
use crate::intake::submission::{FolderItem, without_copy_number};
use crate::output::report::OUTPUTS;
use crate::output::report::scans::SCANS_FOLDER;

/// The endings of the files that are opened to see whether they hold marks.
const TABLE_ENDINGS: [&str; 5] = ["csv", "tsv", "txt", "xlsx", "ods"];
/// The endings of spreadsheets that cannot be read. They are passed on too, so that the run can say so.
const OTHER_SPREADSHEETS: [&str; 2] = ["xls", "numbers"];

/// What people have decided so far, and what the last run gave.
#[derive(Default)]
pub(crate) struct EarlierInputs {
    pub record: ClassRecord,
    pub(super) files: Vec<MarksFile>,
    /// Whether a file in the results folder has marks.
    pub(super) has_typed_marks: bool,
    /// A sentence for each file that seems meant to hold marks, and gives none.
    pub(super) warnings: Vec<Message>,
    pub(super) last_run: LastRun,
}

impl EarlierInputs {
    pub fn take(options: &mut ClassOptions) -> Result<EarlierInputs, Error> {
        let mut inputs = EarlierInputs::default();
        (inputs.last_run.results, inputs.last_run.against) =
            (options.last_results.take(), options.against.take());
        let (mut record, mut used_marks) = (None, None);
        options.results_files.sort_by(|a, b| a.name.cmp(&b.name));
        for file in options.results_files.drain(..) {
            match &*file.name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase() {
                RECORD_FILE => record = Some(file),
                USED_MARKS_FILE => used_marks = Some(file.bytes),
                "scores.csv" => inputs.last_run.scores = Some(file),
                name if name.starts_with("gradebook.") => inputs.last_run.gradebooks.push(file),
                name => inputs.add_if_marks(name, &file)?,
            }
        }
        let in_folder = inputs.files.len();
        for file in options.marks.drain(..) {
            inputs.add(&file, false)?;
        }
        let given = in_folder..inputs.files.len();
        if let Some(file) = options.last_review.take() {
            inputs.add(&file, true)?;
        }
        let mut files = inputs.files.iter().enumerate().filter(|(at, _)| !given.contains(at));
        inputs.has_typed_marks = files.any(|(_, file)| file.rows.iter().any(|row| row.is_filled()));
        inputs.record = match record {
            Some(file) => ClassRecord::read(&file.bytes)
                .map_err(|cause| Cause::NotARecord { name: file.name, cause })?,
            None => ClassRecord::upgraded(used_marks.as_deref(), inputs.last_run.title()),
        };
        Ok(inputs)
    }

    /// Returns the record's choices, unless they were plainly made for another homework. The gradebook's column
    /// goes with the title.
    pub(super) fn choices_for(&self, now: &Homework) -> Choices {
        let (was, choices) = (&self.record.subject.homework, self.record.choices.clone());
        match (was.title == now.title, was.boards == now.boards) {
            (true, _) => choices,
            (false, true) => Choices { column: None, scale: None, ..choices },
            (false, false) => Choices::default(),
        }
    }

    fn add(&mut self, file: &NamedFile, is_review: bool) -> Result<(), Error> {
        self.files.push(MarksFile::read(&file.name, &file.bytes, is_review)?);
        Ok(())
    }

    /// Takes a file of the results folder. A marks file is known by its headings, whatever it is called.
    fn add_if_marks(&mut self, name: &str, file: &NamedFile) -> Result<(), Error> {
        let why = match MarksFile::is_in(&file.bytes) {
            Some(true) => return self.add(file, false),
            Some(false) => "it lacks the headings student, question and points or reading",
            None => "it cannot be read. If it holds marks, save it as CSV, .xlsx or .ods",
        };
        if is_named_as_marks(name) {
            self.warnings.push(format!("{} is not used, since {why}.", one_line(&file.name)).into());
        }
        Ok(())
    }
}

/// Whether a file of the results folder, named in lower case, is to be given to the next run.
pub(crate) fn is_read_again(name: &str) -> bool {
    may_hold_marks(name) || name == "scores.csv" || name.starts_with("gradebook.")
}

/// Whether a file of the results folder may hold marks.
/// An editor's backup, such as `review.csv~`, is not.
pub(crate) fn may_hold_marks(name: &str) -> bool {
    let name = name.to_lowercase();
    // Some browsers call a second download `marks.csv (1)`, and `marks 12.05` ends in a date.
    let is_table = without_copy_number(&name).rsplit_once('.').is_none_or(|(_, ending)| {
        TABLE_ENDINGS.contains(&ending)
            || (name.starts_with("marks") && !ending.contains(char::is_alphabetic))
            || (OTHER_SPREADSHEETS.contains(&ending) && is_named_as_marks(&name))
    });
    // Excel notes that a file is open in one whose name begins with `~$`.
    let is_hidden = name.starts_with('.') || name.starts_with("~$");
    name == RECORD_FILE || name == USED_MARKS_FILE || (is_table && !is_hidden && !is_output(&name))
}

/// Whether these are the entries of a folder that holds an earlier run's outputs, and nothing that could be work.
pub(crate) fn holds_results(items: &[FolderItem]) -> bool {
    let is_result = |name: &str| {
        let folders = [FEEDBACK_FOLDER, SCANS_FOLDER, RUNS_FOLDER].map(|folder| folder.trim_end_matches('/'));
        // The last two come from `grade.html`.
        name.starts_with('.')
            || folders.contains(&name)
            || is_output(name)
            || is_named_as_marks(name)
            || name.ends_with(".toml")
            || ["matches.csv", "flags.txt"].contains(&name)
    };
    items.iter().any(|item| item.name == MANIFEST) && items.iter().all(|item| is_result(&item.name))
}

/// Whether a class run writes a file of this name into the results folder itself.
pub(crate) fn is_output(name: &str) -> bool {
    name.starts_with("gradebook.") || name == RECORD_FILE || OUTPUTS.iter().any(|(ours, _)| *ours == name)
}

/// Whether a file's name suggests that it holds marks, as `Kim's marks.csv` and `review.xlsx` do.
pub(crate) fn is_named_as_marks(name: &str) -> bool {
    let is_telling = |word: &str| word.starts_with("marks") || word.starts_with("review");
    name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_telling)
}
