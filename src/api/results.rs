//! What a class run gives back.

use crate::base::message::Remedy;
use crate::base::points::Points;
use crate::base::text::join;
use crate::course::marks::{Marked, RECORD_FILE};
use crate::course::regrade::Changes;
use crate::course::roster::Export;
use crate::grading::marksheet::{Marksheet, Student};
use crate::intake::submission::{Scan, Scans};
use crate::output::report::{OUTPUTS, RenderFn, Results, feedback, scans, summary, write_report_data};
use std::io::{self, Write};
use std::sync::OnceLock;

/// The start of the name of each student's feedback.
pub(crate) const FEEDBACK_FOLDER: &str = "feedback/";

/// The file that lists what a run wrote into subfolders, so that the next run removes no other file. A name
/// without a folder is a feedback file's.
pub(crate) const MANIFEST: &str = ".grade-files";

/// The marks of a class, and the files that can be made from them.
pub struct ClassResults {
    pub(crate) book: Marksheet,
    pub(crate) marked: Marked,
    pub(super) changes: Changes,
    pub(crate) export: Option<Export>,
    pub(crate) feedback_files: Vec<String>,
    /// The lines of the summary that say how the files were understood.
    pub(crate) notes: Vec<String>,
    /// The summary's lines before and after the scores.
    pub(super) around_scores: [Vec<String>; 2],
    pub(super) summary: OnceLock<String>,
}

impl ClassResults {
    /// Returns the scores and what needs the instructor's attention, as the command prints them but with no flags.
    pub fn summary(&self) -> &str {
        self.summary.get_or_init(|| self.summary_with(Remedy::plain))
    }

    pub(crate) fn summary_with(&self, remedy: fn(&Remedy) -> String) -> String {
        let [before, after] = &self.around_scores;
        join(before.iter().chain([&summary::render(&self.book, remedy)]).chain(after), "\n")
    }

    /// Returns each student's total, in the order of `scores.csv`.
    pub fn scores(&self) -> impl Iterator<Item = Score<'_>> {
        self.book.students.iter().map(|student| Score::new(&self.book, student))
    }

    /// Returns every file of the results folder. Each is made only when it is written. The copies of photos
    /// and PDFs in `report-files/` are read from the submissions then, one at a time.
    pub fn outputs(&self) -> impl Iterator<Item = Output<'_>> {
        let reports = OUTPUTS.iter().map(|&(name, render)| (name.to_owned(), Content::Report(render)));
        let record: RenderFn = |out, results| Ok(serde_json::to_writer(out, &results.marked.record)?);
        let reports = reports.chain([(RECORD_FILE.to_owned(), Content::Report(record))]);
        let export = self.export.iter().map(|export| (export.name.clone(), Content::Bytes(&export.bytes)));
        let feedback = self.feedback_files.iter().zip(&self.book.students);
        let feedback =
            feedback.map(|(name, student)| (format!("{FEEDBACK_FOLDER}{name}"), Content::Feedback(student)));
        let scans = self.feedback_files.iter().zip(&self.book.students).flat_map(|(name, student)| {
            scans::named(student, name)
                .filter_map(|(scan, name)| Some((name?, Content::Scan(student.scans.as_ref()?, scan))))
        });
        reports.chain(export).chain(feedback).chain(scans).map(|(name, content)| Output {
            name,
            content,
            results: self,
        })
    }
}

impl ClassResults {
    pub(crate) fn write_manifest(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut in_folders = self.outputs().filter(|output| output.name.contains('/'));
        in_folders
            .try_for_each(|it| writeln!(out, "{}", it.name.strip_prefix(FEEDBACK_FOLDER).unwrap_or(&it.name)))
    }

    /// Writes the JSON from which the class report is drawn.
    pub(crate) fn write_report_data(&self, out: &mut dyn Write) -> io::Result<()> {
        write_report_data(out, &self.for_reports())
    }

    fn for_reports(&self) -> Results<'_> {
        let ClassResults { book, marked, changes, feedback_files, .. } = self;
        Results { book, marked, changes, feedback_files }
    }
}

/// One file of a class run's results.
pub struct Output<'a> {
    name: String,
    content: Content<'a>,
    results: &'a ClassResults,
}

enum Content<'a> {
    Report(RenderFn),
    Bytes(&'a [u8]),
    Feedback(&'a Student),
    Scan(&'a Scans, &'a Scan),
}

impl Output<'_> {
    /// Returns its path within the results folder, such as `scores.csv` or `feedback/ada.txt`. It is safe
    /// on every file system, whatever a student is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Makes the file's content, and streams it to `out`.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.content {
            Content::Report(render) => render(out, &self.results.for_reports()),
            Content::Bytes(bytes) => out.write_all(bytes),
            Content::Feedback(student) => {
                out.write_all(feedback::render(&self.results.book, student).as_bytes())
            }
            // A file that has gone must not stop the run. The report says that it cannot show the empty copy.
            Content::Scan(scans, scan) => out.write_all(&scans.read(scan).unwrap_or_default()),
        }
    }
}

/// One student's total.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score<'a> {
    /// The student's id.
    pub student: &'a str,
    /// The points earned so far, or `None` for an excused student.
    pub points: Option<f64>,
    /// The points that still wait for a person.
    pub pending: f64,
    /// The most that can be earned without extra credit.
    pub max: f64,
}

impl<'a> Score<'a> {
    pub(super) fn new(book: &Marksheet, student: &'a Student) -> Score<'a> {
        Score {
            student: &student.id,
            points: student.total().map(Points::to_f64),
            pending: student.pending().to_f64(),
            max: book.max().to_f64(),
        }
    }
}
