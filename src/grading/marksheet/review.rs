//! Why a person should look at an answer.

use crate::base::points::Points;
use crate::base::text::list;
use crate::intake::decode::FileFlaw;
use crate::intake::submission::CellDoubt;
use crate::puzzle::{Cost, Metric};
use crate::reading::Doubt;
use serde::{Serialize, Serializer};
use std::fmt;

/// The reason why an answer is listed for review. Its paths, places and quotations have already been made
/// safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReviewReason {
    // Only a person can mark it.
    FreeText,
    AnswerWithheld,
    OutOfBudget(Metric),
    BeatsStatedOptimum(Cost),
    RestsOnBeatenOptimum,
    /// Holds the sentence that says which file the grader could not open, and why.
    NotOpened(String),

    // It could not be read, or may have been misread.
    /// Holds the message of the reader or of the file's decoder.
    Unreadable(String),
    Uncertain {
        doubt: Doubt,
        quoted: String,
    },
    /// Holds a clause that says how another reading would make it right.
    RightIf(String),
    RowsRenumbered,
    AmongOtherBoards,
    /// With the name of the figure.
    FiguresNotMatched(&'static str),
    DoubtfulCell {
        place: String,
        doubt: CellDoubt,
    },

    /// On so many boards of a set, of which the first has this number and this reason.
    OnBoards {
        boards: usize,
        number: usize,
        first: Box<ReviewReason>,
    },

    // A program may have failed through no fault of its own.
    NotRun,
    ProgramElsewhere {
        wanted: String,
        found: String,
    },
    /// Holds the folders.
    SeveralPrograms(String),
    /// Holds the file that is not in its copy, and why.
    ProgramLacks(String),
    /// Holds a line of its error text.
    MachineMayLack(String),
    NoOutput,
    /// Holds the number of boards.
    Untried(usize),
    NoProgramFinishes,

    // The answer may be somewhere else.
    /// Holds the place of another answer, which would earn other points.
    Differs(String),
    /// Holds the place.
    Elsewhere(String),
    FlawedFile {
        path: String,
        flaw: FileFlaw,
    },
    UnderMisspeltLabel {
        label: String,
        place: String,
        id: String,
    },
    MayBeExample {
        path: String,
    },
    NoColumn,
    InEarlierAttempt {
        place: String,
        score: Points,
    },

    // Whose work or which puzzle it is has not been settled.
    ForeignStart,
    SolvesAnotherStart,
    WorkNotMatched,
    NamesClassmate,
    PuzzleUnknown,
    GroupWithOwnPuzzles,
    NoPuzzle,
    OtherHandouts,
    OtherIds,
    OtherHomework,
    SeveralStudents,
    SavedTwice,

    // The work is still to come.
    NotDue,

    // People's marks.
    ChangedSinceMarked(Points),
    ChangedSinceRead,
    /// Holds each mark's points, marker and file.
    MarksConflict(Vec<String>),
    /// Holds each reading with its file.
    ReadingsConflict(Vec<String>),
    MarkTooHigh {
        points: Points,
        max: Points,
    },
    MarkWithoutOwner,
    TeammatesDiffer,
}

impl ReviewReason {
    /// Whether the grader never got to the answer: its file did not open, or its program did not run.
    pub fn is_unreached(&self) -> bool {
        use ReviewReason::*;
        match self {
            OnBoards { first, .. } => first.is_unreached(),
            _ => matches!(
                self,
                NotOpened(_) | NotRun | ProgramElsewhere { .. } | SeveralPrograms(_) | MachineMayLack(_)
            ),
        }
    }
}

impl fmt::Display for ReviewReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use ReviewReason::*;
        let sentence = match self {
            FreeText => "free text",
            AnswerWithheld => "the rubric withholds the right answer",
            OutOfBudget(metric) => &format!(
                "the search ran out of budget before it could tell whether the route is {}",
                metric.best()
            ),
            BeatsStatedOptimum(stated) => &format!("BEATS the stated optimum of {stated}"),
            RestsOnBeatenOptimum => "the mark rests on a stated optimum that is too high",
            Unreadable(message) | NotOpened(message) => message,
            Uncertain { doubt, quoted } => &format!("{quoted} {}", doubt.phrase()),
            RightIf(clause) => &format!("right if {clause}"),
            RowsRenumbered => "rows seem to be left out, so the later ones were matched with later steps",
            AmongOtherBoards => "some of these boards may not be meant as part of the answer",
            FiguresNotMatched(name) => &format!("it is not certain which numbers are meant as the {name}"),
            DoubtfulCell { place, doubt } => &format!("{place} {}", doubt.phrase()),
            OnBoards { boards: 1, number, first } => &format!("on board {number}: {first}"),
            OnBoards { boards, number, first } => {
                &format!("on {boards} boards, such as board {number}: {first}")
            }
            NotRun => "the program has not been run",
            ProgramElsewhere { wanted, found } => &format!("{wanted} was not found, and may be in {found}"),
            SeveralPrograms(folders) => &format!("there is a program in each of {folders}"),
            ProgramLacks(file) => &format!("the program may need {file}"),
            MachineMayLack(line) => {
                &format!("the program failed in a way that may be the machine's fault: {line}")
            }
            NoOutput => "the program finished, but no answer was found in its output",
            Untried(boards) => {
                &format!("the program's times vary, and it was not tried on {boards} of the boards")
            }
            NoProgramFinishes => {
                "no program of the class finishes, so the rubric or the machine may be at fault"
            }
            Differs(place) => &format!("{place} gives a different answer"),
            Elsewhere(place) => &format!("the answer may be in {place}"),
            FlawedFile { path, flaw } => &format!("{path} {}", flaw.phrase()),
            UnderMisspeltLabel { label, place, id } => {
                &format!("the label {label} in {place} may have been meant as `{id}`")
            }
            MayBeExample { path } => &format!("the answer in {path} may be an example from the assignment"),
            InEarlierAttempt { place, score } => {
                &format!("only an earlier attempt answers this, in {place}, where it would earn {score}")
            }
            ForeignStart => "the sheet was handed out for a start that nobody in this run has",
            SolvesAnotherStart => "the route solves another start, which may be the one that was handed out",
            NoColumn => "the spreadsheet has no column for this question",
            NamesClassmate => "the work bears another student's name",
            WorkNotMatched => "work that may be this student's is not tied to them",
            PuzzleUnknown => "the work is tied to no roster id, so its puzzle is not known",
            GroupWithOwnPuzzles => "the work is a group's, and each member has another puzzle",
            NoPuzzle => "no puzzle could be set for this student",
            OtherHandouts => "the handouts seem to have been made with other starts than this run's",
            OtherIds => "the handouts seem to have been made with other ids than this run's",
            OtherHomework => "the class seems to have done another homework",
            SeveralStudents => "the folder may hold the work of several students",
            SavedTwice => "the work may have been saved twice, and the other copy earns other points",
            NotDue => "the student has an extension or another attempt, and may still hand in",
            ChangedSinceMarked(points) => {
                &format!("the answer, its name or the question changed since it was given {points}")
            }
            ChangedSinceRead => "the work or the homework changed since a person read it",
            MarksConflict(marks) => &format!("the markers' points conflict: {}", list(marks, 6)),
            ReadingsConflict(each) => &format!("the markers' readings differ: {}", list(each, 6)),
            MarkTooHigh { points, max } => {
                &format!("it was given {points}, which is more than the {max} that it is worth")
            }
            MarkWithoutOwner => "a mark for an unknown student may be theirs",
            TeammatesDiffer => "teammates were given different marks for this",
        };
        f.write_str(sentence)
    }
}

impl Serialize for ReviewReason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
