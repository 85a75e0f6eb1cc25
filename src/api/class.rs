//! One class run: from the submissions and the instructor's files to the results.

use super::marks::EarlierInputs;
use super::sources::{Gathered, gather};
use super::{Cause, ClassOptions, ClassResults, Error, NamedFile, Rubric, Submissions};
use crate::base::fingerprint::Fingerprint;
use crate::base::text::{count, list, one_line};
use crate::course::marks::{Choices, Homework, RECORD_FILE, mark_class};
use crate::course::roster::{MatchHints, MatchesFile, Roster, UngradedStudent, join_sources};
use crate::grading::marksheet::{Marksheet, Status};
use crate::grading::transcript::Transcripts;
use crate::intake::platform::MarkColumn;
use crate::output::report::feedback;
use crate::{course, grading};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Grades a class. It writes nothing: the results hand out each output by name.
///
/// `progress` is called with the number of students graded and the size of the class, perhaps from
/// several threads.
///
/// ```
/// use slidegrade::{ClassOptions, NamedFile, Rubric, Submissions, grade_class};
///
/// let rubric = Rubric::built_in("tile-swap")?;
/// let work = vec![NamedFile::new("ada/answers.txt", "arrangements: 720")];
/// let mut options = ClassOptions::default();
/// options.roster = Some(NamedFile::new("roster.csv", "id,name\nada,Ada\nben,Ben\n"));
///
/// let results = grade_class(&rubric, Submissions::from_files(work), options, |_, _| {})?;
/// let has_points: Vec<_> = results.scores().map(|score| (score.student, score.points > Some(0.0))).collect();
/// assert_eq!(has_points, [("ada", true), ("ben", false)]);
///
/// let mut csv = Vec::new();
/// results.outputs().find(|output| output.name() == "scores.csv").unwrap().write_to(&mut csv)?;
/// assert!(csv.starts_with(b"student,score,max,pending"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn grade_class(
    rubric: &Rubric,
    submissions: Submissions,
    mut options: ClassOptions,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<ClassResults, Error> {
    // These files are read first, so that a fault in one is reported at once.
    let earlier = EarlierInputs::take(&mut options)?;
    let homework = Homework::new(rubric, &submissions.name);
    let kept = earlier.choices_for(&homework);
    options.may_be_on_paper =
        !earlier.record.marks.is_empty() || !earlier.files.iter().all(|file| file.is_review);
    let AutomaticMarks { book, setting, .. } =
        AutomaticMarks::new(rubric, submissions, options, (homework, kept), progress)?;
    setting.finish(book, earlier)
}

/// A class that is graded, before any mark of a person is applied.
pub(crate) struct AutomaticMarks {
    book: Marksheet,
    setting: ClassSetting,
    /// If the class is a spreadsheet, the letters and the heading of each of its columns.
    pub table_columns: Vec<(String, String)>,
}

/// How the class's files were understood.
struct ClassSetting {
    homework: Homework,
    transcripts: Transcripts,
    choices: Choices,
    /// Whether some of the choices were made in an earlier run.
    has_kept_choices: bool,
    accepts_proposals: bool,
    roster: Option<Roster>,
    /// The gradebook's column to fill in.
    column: Option<MarkColumn>,
    /// The lines of the summary that say so.
    notes: Vec<String>,
}

impl AutomaticMarks {
    /// The choices that are `kept` from earlier apply where `options` has none, as far as they fit the roster.
    pub fn new(
        rubric: &Rubric,
        submissions: Submissions,
        mut options: ClassOptions,
        (homework, kept): (Homework, Choices),
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<AutomaticMarks, Error> {
        let given = options.choices();
        let uses_roster = given.column.is_some() || given.scale.is_some() || !given.matches.is_empty();
        if (uses_roster || options.groups.is_some() || options.matches_file.is_some())
            && options.roster.is_none()
        {
            return Err(Cause::NeedsRoster.into());
        }
        let choices = given.clone().or(kept);
        let read_roster = |columns: &[_]| read_roster_for(rubric, options.roster.as_ref(), columns);
        let kept_columns =
            options.roster_columns.is_empty().then(|| read_roster(&choices.named_roster_columns()));
        let mut roster =
            kept_columns.and_then(Result::ok).map_or_else(|| read_roster(&options.roster_columns), Ok)?;
        let mut column = None;
        if let Some(roster) = &mut roster {
            let mut choose =
                |choices: &Choices| roster.choose_column(choices.column.as_deref(), rubric.title());
            column = choose(&choices).or_else(|_| choose(&given))?;
            // Unlike a flag, a row of a file of matches may be for work that is not here.
            let (knows, mut matches) = (roster.knows(), Vec::new());
            for (work, owners) in
                choices.matches.iter().filter(|(work, _)| !given.matches.contains_key(*work))
            {
                matches.extend(
                    owners
                        .iter()
                        .filter(|id| id.is_empty() || knows(id))
                        .map(|id| (work.clone(), id.clone())),
                );
            }
            if options.matches_file.is_none() && !matches.is_empty() {
                options.matches_file = Some(NamedFile::new(RECORD_FILE, MatchesFile::write(&matches)));
            }
        }
        options.read_columns.splice(
            ..0,
            choices.read_columns.clone().into_iter().filter(|(at, _)| !given.read_columns.contains_key(at)),
        );
        let Choices { assignment, sheet, dates, .. } = choices.clone();
        let has_kept_table_choices =
            given.read_columns.is_empty() && given.sheet.is_none() && given.dates.is_none();
        let options = &ClassOptions { assignment, sheet, dates, has_kept_table_choices, ..options };
        let mut gathered = gather(rubric, submissions, options, roster.as_ref())?;
        let (mut notes, table_columns) =
            (std::mem::take(&mut gathered.notes), std::mem::take(&mut gathered.responses.columns));
        let book = grade_submissions(rubric, gathered, options, roster.as_mut(), progress)?;
        notes.extend(roster.as_ref().map(describe_roster));
        notes.extend(roster.iter().flat_map(|roster| roster.notes.iter().cloned()));
        let (has_kept_choices, accepts_proposals) = (choices != given, options.accept_unreviewed);
        let setting = ClassSetting {
            homework,
            transcripts: Transcripts::new(rubric),
            choices,
            has_kept_choices,
            accepts_proposals,
            roster,
            column,
            notes,
        };
        Ok(AutomaticMarks { book, setting, table_columns })
    }

    /// Returns the titles of the roster's columns that can take the scores.
    pub fn gradebook_columns(&self) -> Vec<String> {
        self.setting.roster.as_ref().map(Roster::mark_columns).unwrap_or_default()
    }

    /// Returns the results with people's marks. No student is graded again.
    pub fn with_peoples_marks(&self, earlier: EarlierInputs) -> Result<ClassResults, Error> {
        self.setting.finish(self.book.clone(), earlier)
    }
}

impl ClassSetting {
    /// Applies people's marks, fills in the gradebook and lists the changes.
    fn finish(&self, mut book: Marksheet, earlier: EarlierInputs) -> Result<ClassResults, Error> {
        let (is_in_use, notes) = (self.has_kept_choices || earlier.has_typed_marks, self.notes.clone());
        let EarlierInputs { record, mut files, warnings, last_run, .. } = earlier;
        book.warnings.splice(..0, warnings);
        let last_gradebook = record.gradebook;
        let mut marked =
            mark_class(&mut book, (&self.homework, &self.transcripts), (record, is_in_use), &mut files)?;
        let proposals = book.settle_doubt(self.accepts_proposals);
        let export = match (&self.roster, &self.column) {
            (Some(roster), Some(column)) => roster.export(&mut book, column, self.choices.scale)?,
            _ => None,
        };
        if let Some(export) = &export {
            last_run.check_gradebook(export, last_gradebook)?;
            marked.record.gradebook = Some(Fingerprint::of(&[&export.bytes]));
        }
        marked.record.choices = self.choices.clone();
        let compared = last_run.compare(&book, &mut marked)?;

        let mut lines = notes.clone();
        if self.has_kept_choices {
            lines.push(format!("Chosen so far: {}", one_line(&list(&self.choices.described(), 8))));
        }
        let new = &marked.record.marks[marked.record.marks.len() - marked.taken..];
        let from =
            Vec::from_iter(indexmap::IndexSet::<_>::from_iter(new.iter().map(|mark| one_line(&mark.file))));
        lines
            .extend((!new.is_empty()).then(|| format!("Marks: {} taken from {}", new.len(), list(&from, 8))));
        lines.extend(
            (self.accepts_proposals && proposals > 0)
                .then(|| format!("Accepted: {} of the grader", count(proposals, "proposal"))),
        );
        let around_scores = [lines, Vec::from_iter(compared.summary.map(|text| text + "\n"))];
        let (feedback_files, changes) = (feedback::file_names(&book), compared.changes);
        Ok(ClassResults {
            book,
            marked,
            changes,
            export,
            feedback_files,
            notes,
            around_scores,
            summary: Default::default(),
        })
    }
}

/// Reads the roster, which a seeded rubric cannot do without.
pub(crate) fn read_roster_for(
    rubric: &Rubric,
    file: Option<&NamedFile>,
    columns: &[(String, String)],
) -> Result<Option<Roster>, Error> {
    if file.is_none() && rubric.is_seeded() {
        return Err(Cause::SeedNeedsRoster { rubric: rubric.facts.name.clone() }.into());
    }
    Ok(file.map(|file| Roster::read(&file.name, &file.bytes, columns)).transpose()?)
}

fn describe_roster(roster: &Roster) -> String {
    let origin =
        roster.platform.map_or(String::new(), |platform| format!(", exported from {}", platform.name));
    format!("Roster: {} ({}{origin})", roster.name(), count(roster.members.len(), "student"))
}

/// Matches the work to the roster, and gives every answer its automatic mark.
fn grade_submissions(
    rubric: &Rubric,
    Gathered { sources, responses, platform, mut warnings, unused, .. }: Gathered,
    options: &ClassOptions,
    mut roster: Option<&mut Roster>,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Marksheet, Error> {
    let ungraded = match &mut roster {
        Some(roster) => {
            if let Some(groups) = &options.groups {
                let columns = if groups.name == roster.name() { &options.roster_columns[..] } else { &[] };
                let unmatched = roster.take_groups(&Roster::read(&groups.name, &groups.bytes, columns)?)?;
                warnings.extend(unmatched.into_iter().map(Into::into));
            }
            let file = options
                .matches_file
                .as_ref()
                .map(|file| MatchesFile::read(&file.name, &file.bytes))
                .transpose()?;
            roster.assign_work(
                sources,
                &MatchHints {
                    unread_texts: &responses.unread_texts,
                    given: &options.matches,
                    file: file.as_ref(),
                    labels: Some(&rubric.labels),
                },
                &mut warnings,
            )?
        }
        None => join_sources(sources, &rubric.labels)
            .into_iter()
            .map(|work| UngradedStudent { status: Status::Submitted, work })
            .collect(),
    };

    let (done, runner) = (AtomicUsize::new(0), options.runner.as_deref().unwrap_or(&grading::NoRunner));
    progress(0, ungraded.len());
    let students = course::grade_students(rubric, &ungraded, runner, || {
        progress(done.fetch_add(1, Relaxed) + 1, ungraded.len())
    })?;
    let has_roster = roster.is_some();
    let mut book =
        Marksheet { platform, has_roster, warnings, ..grading::marksheet(rubric, students, unused) };
    if let Some(roster) = &roster {
        roster.hold_not_due(&mut book);
        roster.hold_misnamed(&mut book);
    }
    course::set_aside_tables(&mut book, &ungraded, &responses.files);
    course::check_setup(rubric, roster.as_deref(), &ungraded, runner, &mut book)?;
    book.warnings.extend(rubric.warnings().into_iter().map(Into::into));
    Ok(book)
}
