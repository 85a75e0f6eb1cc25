//! Why a person should look at an answer.

use crate::base::points::Points;
use crate::intake::decode::FileFlaw;
use crate::intake::submission::CellDoubt;
use crate::puzzle::{Cost, Metric};
use crate::reading::{Doubt, Mover, Order};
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
    RightInOrder(Order),
    RightIfMoving(Mover),
    RightWithoutTotal(u32),
    RightIfNumbersCount,
    NotFromStart,
    RowsRenumbered,
    AmongOtherBoards,
    /// With the name of the figure.
    FiguresNotMatched(&'static str),
    RightWithOtherSeparator,
    DoubtfulCell {
        place: String,
        doubt: CellDoubt,
    },

    // The answer may be somewhere else.
    InPicture {
        path: String,
    },
    FlawedFile {
        path: String,
        flaw: FileFlaw,
    },
    InUnreadFile {
        path: String,
    },
    AnotherInUnreadFile {
        path: String,
        why: String,
    },
    InUnlabelledText {
        place: String,
    },
    InUnnamedFile {
        name: String,
    },
    UnderMisspeltLabel {
        label: String,
        place: String,
        id: String,
    },
    LabelNotInFile {
        label: String,
        path: String,
    },
    MayBeExample {
        path: String,
    },
    AmongCopiedChoices,
    InUnmarkedText,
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
    /// Holds the message that lists the marks and their files.
    MarksConflict(String),
    TeammatesDiffer,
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
            RightInOrder(order) => &format!("right if boards are read {}", order.phrase()),
            RightIfMoving(mover) => &format!(
                "reaches the goal if directions move the {}, not the {}",
                mover.name(),
                mover.other().name()
            ),
            RightWithoutTotal(total) => {
                &format!("reaches the goal if the number {total} at its edge is a total and not a move")
            }
            RightIfNumbersCount => "reaches the goal if the numbers are steps or repeats, and not tiles",
            NotFromStart => {
                "the boards do not begin at the start: they may be backwards, or of another puzzle"
            }
            RowsRenumbered => "rows seem to be left out, so the later ones were matched with later steps",
            AmongOtherBoards => "some of these boards may not be meant as part of the answer",
            FiguresNotMatched(name) => &format!("it is not certain which numbers are meant as the {name}"),
            RightWithOtherSeparator => {
                "right if its dot or comma is read the other way, for thousands or for decimals"
            }
            DoubtfulCell { place, doubt } => &format!("{place} {}", doubt.phrase()),
            InPicture { path } => &format!("the answer may be in a picture in {path}"),
            FlawedFile { path, flaw } => &format!("{path} {}", flaw.phrase()),
            InUnreadFile { path } => &format!("the answer may be in {path}"),
            AnotherInUnreadFile { path, why } => &format!("{path} may hold another answer, but {why}"),
            InUnlabelledText { place } => {
                &format!("the unlabelled text in {place} may have been meant for this question")
            }
            InUnnamedFile { name } => &format!("the file {name} may have been meant for this question"),
            UnderMisspeltLabel { label, place, id } => {
                &format!("the label {label} in {place} may have been meant as `{id}`")
            }
            LabelNotInFile { label, path } => {
                &format!("{path} lacks the label {label}, and may give the answer in other words")
            }
            MayBeExample { path } => &format!("the answer in {path} may be an example from the assignment"),
            AmongCopiedChoices => "one of the copied choices may be marked in a way that was not read",
            InUnmarkedText => "the answer may be in text that was not marked",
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
            ChangedSinceMarked(points) => &format!("changed since it was given {points}"),
            MarksConflict(marks) => marks,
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
