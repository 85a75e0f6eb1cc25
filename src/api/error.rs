//! The one error type of the public interface.

use crate::base::source::Mistakes;
use crate::base::text::{clip, list, quote, suggest};
use crate::course::SetupError;
use crate::course::marks::MarksError;
use crate::course::roster::RosterError;
use crate::grading::rubric::VariantError;
use crate::intake::decode::TextError;
use crate::intake::platform::{DownloadError, UnknownPlatform};
use crate::intake::responses::ResponsesError;
use crate::puzzle::BoardError;

/// Why the work could not be done. It prints as a message for the user, which names the file, the place
/// in it, and what to do.
///
/// A fault in a student's file is never an `Error`. It is part of that student's feedback.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Cause>);

impl Error {
    pub(crate) fn cause(&self) -> &Cause {
        &self.0
    }
}

impl<T: Into<Cause>> From<T> for Error {
    fn from(cause: T) -> Error {
        Error(Box::new(cause.into()))
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(
        "cannot read {name}: it {cause}\nhelp: check the path; save a rubric as plain text, and marks or a roster as CSV"
    )]
    NotText { name: String, cause: TextError },
    #[error("{what} {}: {cause}\nhelp: {}", quote(text), cause.help())]
    Board { what: &'static str, text: String, cause: BoardError },
    #[error("there is no built-in rubric named {}\nhelp: {}", quote(name), suggest(name, known.iter().copied()))]
    NoSuchRubric { name: String, known: Vec<&'static str> },
    #[error(
        "{rubric} has a seed, so each student's puzzle depends on their id in the roster\nhelp: give it with --roster, the same for the handouts and for grading"
    )]
    SeedNeedsRoster { rubric: String },
    #[error(
        "{rubric} has a seed, so each student has a puzzle of their own\nhelp: give the roster's id with --student, or use the rubric.toml of the student's handout"
    )]
    SeedNeedsStudent { rubric: String },
    #[error("the rubric has no question {}\nhelp: {}", quote(id), suggest(id, known.iter().map(String::as_str)))]
    NoSuchQuestion { id: String, known: Vec<String> },
    #[error(
        "nothing says which question {work} answers\nhelp: choose one with --question: {}",
        list(known, 30)
    )]
    WhichQuestion { work: String, known: Vec<String> },
    #[error(
        "cannot list {name}: {cause}\nhelp: check its permissions; if it is a zip, download it again or unpack it"
    )]
    NotListed { name: String, cause: std::io::Error },
    #[error("{name}: {cause}")]
    Download { name: String, cause: DownloadError },
    #[error("{name}: {cause}")]
    Responses { name: String, cause: ResponsesError },
    #[error("{name} is not a spreadsheet of a class's responses\nhelp: leave out {flag}")]
    NotASpreadsheet { name: String, flag: &'static str },
    #[error(
        "{name} holds no submissions\nhelp: put a folder or a file in it for each student, as in ada/route.txt or ben.txt"
    )]
    NoSubmissions { name: String },
    #[error(
        "{name} is not the results.json of a class run ({})\nhelp: give a copy of results/results.json, or its folder",
        clip(&cause.to_string(), 120)
    )]
    NotResults { name: String, cause: serde_json::Error },
    #[error(
        "{name} holds this class's marks, and cannot be read ({})\nhelp: put back a copy of it; or move it away, and the marks in review.csv are taken in again",
        clip(&cause.to_string(), 120)
    )]
    NotARecord { name: String, cause: serde_json::Error },
    #[error(
        "{name} was changed since it was written, and the changes would be lost\nhelp: give marks in the report or in review.csv; then rename or delete {name}, and run again"
    )]
    TypedIntoGradebook { name: String },
    #[error(
        "groups, a column, a scale and matches are of no use without a roster\nhelp: give the roster too"
    )]
    NeedsRoster,
    #[error("the platform is not known\nhelp: {0}")]
    Platform(#[from] UnknownPlatform),
    #[error(transparent)]
    Mistakes(#[from] Mistakes),
    #[error(transparent)]
    Table(#[from] crate::intake::table::TableFaults),
    #[error(transparent)]
    Roster(#[from] RosterError),
    #[error(transparent)]
    Marks(#[from] MarksError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Variant(#[from] VariantError),
}
