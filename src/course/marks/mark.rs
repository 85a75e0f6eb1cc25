//! A person's mark, and the rule for which mark stands.

use super::Key;
use crate::base::points::Points;
use crate::base::text::{join, one_line};
use crate::grading::transcript::agreed;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What a person gave an answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Given {
    pub points: Option<Points>,
    pub comment: String,
    /// What the student wrote, as the person reads it. The grader marks that, unless there are points.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reading: String,
    pub marker: String,
    /// The cells of the columns that people added to `review.csv`, by heading.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub own: BTreeMap<String, String>,
}

impl Given {
    /// An empty mark only takes back those that it replaces.
    pub fn is_empty(&self) -> bool {
        self.points.is_none() && self.comment.is_empty() && self.reading.is_empty() && self.own.is_empty()
    }

    /// Returns what several marks say together. It has no points, or no reading, if those conflict.
    pub fn together(marks: &[Mark]) -> Given {
        let each = |part: fn(&Given) -> &str| -> IndexSet<&str> {
            marks.iter().map(|mark| part(&mark.given)).filter(|text| !text.is_empty()).collect()
        };
        Given {
            points: marks.iter().find_map(|mark| mark.given.points).filter(|_| !conflict(marks)),
            comment: join(each(|given| &given.comment), "\n"),
            reading: agreed(each(|given| &given.reading)).unwrap_or_default().into(),
            marker: join(each(|given| &given.marker), ", "),
            own: marks.iter().flat_map(|mark| mark.given.own.clone()).collect(),
        }
    }
}

/// An entry of the record. None is ever changed or removed: a later one replaces it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mark {
    pub id: String,
    /// The ids of the marks that its marker had in front of them.
    pub replaces: Vec<String>,
    pub given: Given,
    pub key: Key,
    /// Its key in the files of a released version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub released_key: Option<Key>,
    pub student: String,
    /// The id under which the work was handed in.
    pub work: String,
    /// Whether the work was shared when the mark was given, which makes it a mark for `student` alone.
    pub in_group: bool,
    pub question: String,
    /// What the question was worth, if that is known.
    pub max: Option<Points>,
    /// The text that was marked.
    pub answer: String,
    /// The file that it was taken from.
    pub file: String,
    /// Whether it was typed into that file. If not, a page saved it there.
    pub is_typed: bool,
}

impl Mark {
    pub(super) fn bears_on(&self, key: Key) -> bool {
        self.key == key || (self.key.work == key.work && !self.given.reading.is_empty())
    }

    /// Returns its points, its marker and its file, as in `4 by Kim (kim.csv)`.
    pub fn described(&self) -> String {
        let Given { points, marker, reading, .. } = &self.given;
        let by = if marker.is_empty() { "" } else { " by " };
        let what = points
            .map_or(if reading.is_empty() { "a comment" } else { "a reading" }.into(), |points| {
                points.to_string()
            });
        format!("{what}{by}{} ({})", one_line(marker), one_line(&self.file))
    }
}

/// Returns those of one student's marks for one question that stand.
///
/// A mark stands until a mark for the same work replaces it. So a later edit wins, two that were made
/// independently both stand, and no clock is needed. Two that claim to replace each other both stand.
pub fn standing<'a>(marks: &[&'a Mark]) -> Vec<&'a Mark> {
    let lists = |mark: &Mark, other: &Mark| mark.key == other.key && mark.replaces.contains(&other.id);
    let stands = |mark: &&Mark| !marks.iter().any(|other| lists(other, mark) && !lists(mark, other));
    marks.iter().copied().filter(|mark| !mark.given.is_empty()).filter(stands).collect()
}

/// Returns what stands for the answer with this key. A reading is about the work alone, so it stands, without
/// its mark's points, whatever becomes of the question.
pub fn in_force(marks: &[&Mark], key: Key) -> Vec<Mark> {
    let for_work = Vec::from_iter(marks.iter().copied().filter(|mark| mark.key.work == key.work));
    let as_now = |mut mark: Mark| {
        if for_work.iter().any(|other| other.key != mark.key && other.replaces.contains(&mark.id)) {
            mark.given.reading.clear();
        }
        if mark.key != key && mark.given.points.take().is_some() {
            mark.given.comment.clear();
        }
        (mark.bears_on(key) && !mark.given.is_empty()).then_some(mark)
    };
    standing(&for_work).into_iter().cloned().filter_map(as_now).collect()
}

/// Whether the marks differ in their points.
pub fn conflict(marks: &[Mark]) -> bool {
    let mut points = marks.iter().filter_map(|mark| mark.given.points);
    points.next().is_some_and(|first| points.any(|other| other != first))
}
