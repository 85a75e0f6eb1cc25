//! The marksheet's columns: the questions as set to the class, and to each student of a seeded rubric.

use super::{Disclosure, RoutePart, SetColumn, SetSource};
use crate::base::fingerprint::Fingerprint;
use crate::base::points::Points;
use crate::grading::question::Writing;
use crate::puzzle::{Board, Goal, Puzzle};
use serde::Serialize;
use std::collections::BTreeMap;

/// When a hosted grader shows a question's result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    #[default]
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

impl Visibility {
    pub const NAMES: &[(&str, Visibility)] = &[
        ("visible", Visibility::Visible),
        ("after_due_date", Visibility::AfterDueDate),
        ("after_published", Visibility::AfterPublished),
        ("hidden", Visibility::Hidden),
    ];
}

/// A question, as the outputs need it.
#[derive(Clone, Debug)]
pub struct Column {
    pub id: String,
    pub kind: &'static str,
    pub prompt: String,
    /// The path at which the rubric expects the answer, if it names one.
    pub file: Option<String>,
    pub max: Points,
    /// Its points add to the score, but not to the maximum.
    pub extra: bool,
    /// `None` for an essay, and for a route that is too hard to find.
    pub right_answer: Option<String>,
    /// Only a person marks it.
    pub is_essay: bool,
    /// It is marked against an optimum that the rubric states.
    pub optimum_is_stated: bool,
    /// For a route question, the parts that earn points.
    pub parts: Vec<RoutePart>,
    /// For a route question, how to write a route that is played.
    pub writing: Option<Writing>,
    pub puzzle: Option<Puzzle>,
    /// For a question on a set of boards, or about a program.
    pub set: Option<SetColumn>,
    pub visibility: Visibility,
    /// Each student has a puzzle of their own for it.
    pub is_seeded: bool,
    /// Its puzzle's boards are kept from students.
    pub is_hidden: bool,
    /// It was cancelled with `void`: it counts for nothing, or in full for everyone.
    pub is_void: bool,
    /// A hash of what is asked, without the prompt's words. When it changes, people's marks wait.
    pub task: Fingerprint,
    /// The same with the prompt, as the marks files of released versions have it.
    pub released_task: Fingerprint,
}

impl Column {
    /// Returns the width and the goal of its boards.
    pub fn layout(&self) -> Option<(usize, &Goal)> {
        let own = self.puzzle.as_ref().map(|puzzle| (puzzle.start.shape().columns(), &puzzle.goal));
        own.or(self.set.as_ref().map(|set| (set.columns, &set.goal)))
    }

    pub fn is_about_program(&self) -> bool {
        self.set.as_ref().is_some_and(|set| set.source == SetSource::Program)
    }
}

/// The puzzles that a seed gave one student.
#[derive(Clone, Debug)]
pub struct Variant {
    /// The name of each seeded puzzle, and the student's start on it.
    pub starts: Vec<(String, Board)>,
    /// The questions as they were put to this student.
    pub columns: Vec<Column>,
    /// The names of the puzzles that are hidden.
    pub hidden: Vec<String>,
}

impl Variant {
    /// Returns the starts that may be shown at `level`.
    pub fn starts_at(&self, level: Disclosure) -> impl Iterator<Item = &(String, Board)> {
        self.starts
            .iter()
            .filter(move |(name, _)| level == Disclosure::Instructor || !self.hidden.contains(name))
    }
}

/// Students who were given the same start.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), schemars(inline))]
pub struct SharedPuzzle<'a> {
    pub puzzle: &'a str,
    pub start: String,
    pub students: Vec<&'a str>,
}

/// Returns the starts that several students were given. Each item is a student's id and their starts.
pub fn shared_puzzles<'a>(
    students: impl Iterator<Item = (&'a str, &'a [(String, Board)])>,
) -> Vec<SharedPuzzle<'a>> {
    let mut holders: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for (id, starts) in students {
        starts.iter().for_each(|start| holders.entry(start).or_default().push(id));
    }
    let shared = holders.into_iter().filter(|(_, students)| students.len() > 1);
    shared
        .map(|((puzzle, start), students)| SharedPuzzle { puzzle, start: start.to_string(), students })
        .collect()
}
