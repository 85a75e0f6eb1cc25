//! The outputs of the last run: what has changed since, and whether somebody typed into them.

use super::{Cause, Error, NamedFile};
use crate::base::fingerprint::Fingerprint;
use crate::course::marks::Marked;
use crate::course::regrade::{Changes, EarlierResults};
use crate::course::roster::Export;
use crate::course::typed_over::check_scores;
use crate::grading::marksheet::Marksheet;
use crate::output::report::changes;

#[derive(Default)]
pub struct LastRun {
    pub results: Option<NamedFile>,
    /// Results to list the changes against, in place of the last run's.
    pub against: Option<NamedFile>,
    pub scores: Option<NamedFile>,
    pub gradebooks: Vec<NamedFile>,
}

#[derive(Default)]
pub struct Compared {
    pub changes: Changes,
    pub summary: Option<String>,
}

impl LastRun {
    pub fn title(&self) -> Option<String> {
        Some(EarlierResults::read(&self.results.as_ref()?.bytes).ok()?.rubric.title)
    }

    /// Fails if the file that `export` replaces is no longer what was `written`.
    pub fn check_gradebook(&self, export: &Export, written: Option<Fingerprint>) -> Result<(), Error> {
        let is_changed = |file: &&NamedFile| {
            file.name.ends_with(&export.name)
                && file.bytes != export.bytes
                && written.is_some_and(|written| written != Fingerprint::of(&[&file.bytes]))
        };
        let changed = self.gradebooks.iter().find(is_changed);
        changed.map_or(Ok(()), |file| Err(Cause::TypedIntoGradebook { name: file.name.clone() }.into()))
    }

    /// Lists the changed marks. A new mark for work that is gone is given that work's text.
    pub fn compare(&self, book: &Marksheet, marked: &mut Marked) -> Result<Compared, Error> {
        let last =
            self.results.as_ref().map(|file| EarlierResults::read(&file.bytes).map_err(|_| &file.name));
        if let Some(Ok(last)) = &last {
            marked.recall_answers(|student, question| last.text(student, question));
            if let Some(scores) = &self.scores {
                check_scores(&scores.name, &scores.bytes, last, book)?;
            }
        }
        let against = |earlier: &EarlierResults, since: &str| {
            let changes = earlier.changes(book);
            Compared { summary: Some(changes::summary(&changes, since)), changes }
        };
        Ok(match (&self.against, last) {
            (Some(file), _) => {
                let not_results = |cause| Cause::NotResults { name: file.name.clone(), cause };
                against(&EarlierResults::read(&file.bytes).map_err(not_results)?, &file.name)
            }
            (None, Some(Ok(last))) => against(&last, "the last run"),
            (None, Some(Err(name))) => {
                let summary =
                    Some(format!("The last run's {name} cannot be read, so no changes are listed."));
                Compared { summary, ..Compared::default() }
            }
            (None, None) => Compared::default(),
        })
    }
}
