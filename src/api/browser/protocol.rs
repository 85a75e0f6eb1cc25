//! What the page asks of the engine.

use super::edit::RubricEdit;
use crate::course::marks::Choices;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "EngineRequest"))]
pub enum Request {
    /// Returns the rubric that was chosen. Of a zip or a folder, that is the only rubric at its top, if there is one.
    ReadRubric {
        files: DroppedFiles,
    },
    /// Lists a rubric's mistakes, puzzles and questions. With `prove`, it searches for every optimum.
    Preview {
        rubric: TextFile,
        prove: bool,
    },
    /// Returns a rubric's text and tables after some edits. It never searches.
    Edit {
        text: String,
        edits: Vec<RubricEdit>,
    },
    /// Returns a new start for one of a rubric's puzzles.
    DrawStart(DrawRequest),
    /// Counts the different starts that a class gets.
    CountStarts(StartsRequest),
    /// Returns the page that a student gets.
    Workshop {
        rubric: TextFile,
    },
    /// Writes a zip of the handout, and returns its notes.
    Handout(HandoutRequest),
    /// Returns the students' copy of a rubric.
    StudentsRubric {
        rubric: TextFile,
    },
    Check(CheckRequest),
    /// Gives a class its automatic marks, and applies the marks of the earlier results. If those have runs of
    /// programs, it writes a zip of all the class's runs.
    Grade(Box<GradeRequest>),
    /// Applies the page's marks to the class that was graded last.
    Mark(MarkRequest),
    /// Writes one of the results' files.
    Output {
        name: String,
    },
    /// Writes a zip of the results, with some more files.
    Zip {
        extra: Vec<TextFile>,
    },
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextFile {
    pub name: String,
    pub text: String,
}

/// A file that the user chose. The engine reads it through the host.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DroppedFile {
    pub id: u32,
    /// With its folders, but without the one that was chosen.
    pub path: String,
    pub size: u64,
}

/// Some files that were chosen together.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DroppedFiles {
    /// The name of the folder, or of the only file.
    pub name: String,
    pub is_folder: bool,
    pub files: Vec<DroppedFile>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrawRequest {
    /// The rubric, whose questions may have mistakes.
    pub text: String,
    pub puzzle: String,
    pub optimum: Option<u64>,
    pub seed: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StartsRequest {
    pub rubric: TextFile,
    pub roster: Option<DroppedFile>,
    pub choices: Choices,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HandoutRequest {
    pub rubric: TextFile,
    /// With a roster, each student gets a folder.
    pub roster: Option<DroppedFile>,
    pub choices: Choices,
    pub key: bool,
    /// One of the files to print, in place of the zip.
    pub only: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GradeRequest {
    pub rubric: TextFile,
    pub submissions: DroppedFiles,
    pub roster: Option<DroppedFile>,
    pub groups: Option<DroppedFile>,
    /// The class's `record.json`, unless the class is new.
    pub record: Option<String>,
    /// The zip of runs that the last grading wrote.
    pub runs: Option<DroppedFiles>,
    /// A results folder, or a zip of one, to carry on from.
    pub earlier: Option<DroppedFiles>,
    pub choices: Choices,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkRequest {
    /// The text of a marks file to take into the record.
    pub marks: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckRequest {
    /// Without a rubric, a route is checked on the board `start`.
    pub rubric: Option<TextFile>,
    pub start: String,
    /// If it is empty, the tiles must end in order.
    pub goal: String,
    /// What a direction moves on that board: `blank` or `tile`.
    pub directions: String,
    /// What was typed. It is used if there are no `files`.
    pub text: String,
    pub files: Vec<DroppedFile>,
    pub question: Option<String>,
}
