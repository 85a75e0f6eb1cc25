//! The one error type of the public interface.

use crate::base::message::{Explain, Input, Message};
use crate::base::source::Mistakes;
use crate::base::text::{clip, join, quote, suggest};
use crate::course::SetupError;
use crate::course::marks::MarksError;
use crate::course::roster::RosterError;
use crate::grading::rubric::VariantError;
use crate::intake::decode::TextError;
use crate::intake::platform::DownloadError;
use crate::intake::responses::ResponsesError;
use crate::puzzle::BoardError;

/// Why the work could not be done. It prints as a message for the user, which names the file, the place
/// in it, and what to do.
///
/// A fault in a student's file is never an `Error`. It is part of that student's feedback.
#[derive(Debug)]
pub struct Error(Box<Cause>);

/// Which input an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rubric has a mistake, or is not for this work.
    Rubric,
    /// A board that was given without a rubric.
    Board,
    /// The students' work cannot be listed or sorted.
    Submissions,
    /// The roster, the groups or the matches, or the gradebook's column.
    Roster,
    /// A marks file, the record, or another file of an earlier run.
    Marks,
    /// An option is missing or does not fit, or a file is not text.
    Options,
}

impl Error {
    /// Returns which input must change.
    pub fn kind(&self) -> ErrorKind {
        use Cause::*;
        match *self.0 {
            NoSuchRubric { .. }
            | Mistakes(_)
            | Variant(_)
            | Setup(SetupError::StudentsCopy(_) | SetupError::OtherHomework { .. }) => ErrorKind::Rubric,
            Board { .. } => ErrorKind::Board,
            NotListed { .. } | Download { .. } | Responses { .. } | NoSubmissions { .. } | Setup(_) => {
                ErrorKind::Submissions
            }
            Roster(_) | SeedNeedsRoster { .. } | NeedsRoster => ErrorKind::Roster,
            Marks(_) | Table(_) | NotResults { .. } | NotARecord { .. } | TypedIntoGradebook { .. } => {
                ErrorKind::Marks
            }
            NotText { .. }
            | SeedNeedsStudent { .. }
            | NoSuchQuestion { .. }
            | WhichQuestion { .. }
            | NotASpreadsheet { .. } => ErrorKind::Options,
        }
    }

    pub(crate) fn cause(&self) -> &Cause {
        &self.0
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&join(self.explain(), "\n\n"))
    }
}

impl std::error::Error for Error {}

impl<T: Into<Cause>> From<T> for Error {
    fn from(cause: T) -> Error {
        Error(Box::new(cause.into()))
    }
}

#[derive(Debug)]
pub(crate) enum Cause {
    NotText { name: String, cause: TextError },
    Board { what: &'static str, text: String, cause: BoardError },
    NoSuchRubric { name: String, known: Vec<&'static str> },
    SeedNeedsRoster { rubric: String },
    SeedNeedsStudent { rubric: String },
    NoSuchQuestion { id: String, known: Vec<String> },
    WhichQuestion { work: String, known: Vec<String> },
    NotListed { name: String, cause: std::io::Error },
    Download { name: String, cause: DownloadError },
    Responses { name: String, cause: ResponsesError },
    NotASpreadsheet { name: String, input: Input },
    NoSubmissions { name: String },
    NotResults { name: String, cause: serde_json::Error },
    NotARecord { name: String, cause: serde_json::Error },
    TypedIntoGradebook { name: String },
    NeedsRoster,
    Mistakes(Mistakes),
    Table(crate::intake::table::TableFaults),
    Roster(RosterError),
    Marks(MarksError),
    Setup(SetupError),
    Variant(VariantError),
}

macro_rules! causes {
    ($($variant:ident($error:ty)),*) => {$(
        impl From<$error> for Cause {
            fn from(error: $error) -> Cause {
                Cause::$variant(error)
            }
        }
    )*};
}

causes!(
    Mistakes(Mistakes),
    Table(crate::intake::table::TableFaults),
    Roster(RosterError),
    Marks(MarksError),
    Setup(SetupError),
    Variant(VariantError)
);

impl Explain for Error {
    fn explain(&self) -> Vec<Message> {
        use Cause::*;
        let say = |text: String| Message::new(text);
        let briefly = |cause: &serde_json::Error| clip(&cause.to_string(), 120).into_owned();
        vec![match self.cause() {
            Mistakes(cause) => return cause.explain(),
            Table(cause) => return cause.explain(),
            Roster(cause) => return cause.explain(),
            Marks(cause) => return cause.explain(),
            Setup(cause) => return cause.explain(),
            Variant(cause) => return cause.explain(),
            Download { name, cause } => cause.message().in_file(name),
            Responses { name, cause } => cause.message().in_file(name),
            NotText { name, cause } => say(format!("cannot read {name}: it {cause}")).advise(
                "check that it is the right file; save a rubric as plain text, and marks or a roster as CSV",
            ),
            Board { what, text, cause } => {
                say(format!("{what} {}: {cause}", quote(text))).advise(cause.help())
            }
            NoSuchRubric { name, known } => say(format!("there is no built-in rubric named {}", quote(name)))
                .advise(suggest(name, known.iter().copied())),
            SeedNeedsRoster { rubric } => say(format!(
                "{rubric} has a seed, so each student's puzzle depends on their id in the roster"
            ))
            .set(Input::Roster, "give the same roster for the handouts and for grading"),
            SeedNeedsStudent { rubric } => {
                say(format!("{rubric} has a seed, so each student has a puzzle of their own"))
                    .advise("use the rubric.toml of the student's handout")
                    .set(Input::Student, "or give their id in the roster")
            }
            NoSuchQuestion { id, known } => say(format!("the rubric has no question {}", quote(id)))
                .advise(suggest(id, known.iter().map(String::as_str))),
            WhichQuestion { work, known } => say(format!("nothing says which question {work} answers"))
                .set(Input::Question, format!("choose one of {}", crate::base::text::list(known, 30))),
            NotListed { name, cause } => say(format!("cannot list {name}: {cause}")).advise(
                "if it is a zip, download it again or unpack it; if it is a folder, check its permissions",
            ),
            NotASpreadsheet { name, input } => {
                say(format!("{name} is not a spreadsheet of a class's responses"))
                    .set(*input, "leave out what is for a spreadsheet")
            }
            NoSubmissions { name } => say(format!("{name} holds no submissions"))
                .advise("put a folder or a file in it for each student, as in ada/route.txt or ben.txt"),
            NotResults { name, cause } => {
                say(format!("{name} is not the results.json of a class run ({})", briefly(cause)))
                    .advise("give a copy of results/results.json, or its folder")
            }
            NotARecord { name, cause } => say(format!(
                "{name} holds this class's marks, and cannot be read ({})",
                briefly(cause)
            ))
            .advise("put back a copy of it; or move it away, and the marks in review.csv are taken in again"),
            TypedIntoGradebook { name } => say(format!(
                "{name} was changed since it was written, and the changes would be lost"
            ))
            .advise(format!(
                "give marks in the report or in review.csv; then rename or delete {name}, and run again"
            )),
            NeedsRoster => {
                Message::new("groups, a column, a scale and matches are of no use without a roster")
                    .set(Input::Roster, "give the roster too")
            }
        }]
    }
}
