//! The results folder that the page carries on from.

use super::files::{self, Host};
use super::problem::Problem;
use super::protocol::DroppedFiles;
use super::runs::KeptRuns;
use crate::api::{ClassOptions, Error, NamedFile, may_hold_marks};
use crate::base::text::one_line;
use crate::course::marks::{Choices, ClassRecord, RECORD_FILE, REVIEW_FILE};
use crate::course::regrade::EarlierResults;
use crate::course::roster::MatchesFile;

const LARGEST_FILE: usize = 512 << 20;

/// What a results folder brings.
#[derive(Default)]
pub struct Brought {
    pub options: ClassOptions,
    /// Those that a released version kept beside its results.
    pub choices: Choices,
    /// Its record, if the class has one of its own.
    pub other_record: Option<ClassRecord>,
    pub has_runs: bool,
}

/// Reads a results folder, a zip of one, or a marks file, and adds to `runs`. The results must be of the homework
/// `title`.
pub fn read(
    host: &'static dyn Host,
    dropped: &DroppedFiles,
    title: &str,
    has_record: bool,
    runs: &mut KeptRuns,
) -> Result<Brought, Problem> {
    let (name, mut options, mut choices) = (&dropped.name, ClassOptions::default(), Choices::default());
    if let [only] = &dropped.files[..]
        && (may_hold_marks(&only.path) || only.path == REVIEW_FILE)
        && only.path != RECORD_FILE
    {
        options.marks.push(files::read_whole(host, only)?);
        return Ok(Brought { options, ..Brought::default() });
    }
    let (items, mut other_record) = (files::top_level(host, dropped)?, None);
    let has_runs = runs.add(&items);
    for item in items.iter().filter(|item| !item.is_folder()) {
        let damaged = |_| Problem::new(format!("{} in {name} is damaged. Remove that file.", item.name));
        let read = || -> Result<NamedFile, Problem> {
            let unread = |why| Problem::new(format!("{} in {name} {why}.", item.name));
            Ok(NamedFile::new(format!("results/{}", item.name), item.bytes(LARGEST_FILE).map_err(unread)?))
        };
        match item.name.as_str() {
            REVIEW_FILE => options.last_review = Some(read()?),
            "results.json" => options.last_results = Some(read()?),
            RECORD_FILE if has_record => {
                other_record = Some(ClassRecord::read(&read()?.bytes).map_err(damaged)?)
            }
            "matches.csv" => {
                for (work, id) in MatchesFile::read(&item.name, &read()?.bytes).map_err(Error::from)?.pairs()
                {
                    choices.matches.entry(work).or_default().push(id);
                }
            }
            ".grade-choices.json" => {
                choices = choices.or(serde_json::from_slice(&read()?.bytes).map_err(damaged)?);
            }
            other if may_hold_marks(other) => options.results_files.push(read()?),
            _ => {}
        }
    }
    let has_marks =
        options.last_review.is_some() || !options.results_files.is_empty() || other_record.is_some();
    if !has_marks && !has_runs && options.last_results.is_none() {
        return Err(Problem::new(format!(
            "{name} holds no results. Choose the zip of “Download results”, or a results folder."
        )));
    }
    let earlier = options.last_results.as_ref().and_then(|file| EarlierResults::read(&file.bytes).ok());
    match earlier.map(|earlier| earlier.rubric.title).filter(|earlier| earlier != title) {
        None => Ok(Brought { options, choices, other_record, has_runs }),
        Some(earlier) => Err(Problem::new(format!(
            "{name} has the results of “{}”, but the homework is “{}”. Under “1. Set the homework”, choose the one that they are of.",
            one_line(&earlier),
            one_line(title)
        ))),
    }
}
