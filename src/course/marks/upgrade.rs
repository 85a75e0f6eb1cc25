//! Opens the marks of the versions that had no record. Their fingerprints hashed the student's id and the prompt.

use super::file::{Row, RowReader, astray};
use super::{ClassRecord, Given, Key, Mark, MarksFile, Subject};
use crate::base::fingerprint::Fingerprint;
use crate::base::points::Points;
use crate::base::text::fold;
use crate::grading::marksheet::{Answer, Column, Marksheet};
use crate::intake::table::TableFault;
use serde::Deserialize;
use std::collections::HashMap;

/// The file in which such a version listed the marks that a run used.
pub const USED_MARKS_FILE: &str = ".grade-marks.json";

/// The columns that their marks files had, and today's lack.
pub(super) const COLUMNS: &[&str] = &[
    "fingerprint",
    "mark_history",
    "earlier_points",
    "earlier_comment",
    "earlier_fingerprint",
    "earlier_marked_by",
    "earlier_mark_history",
    "row_check",
];

/// Returns the fingerprint that an answer had as the work of the student with this id.
pub fn released_fingerprint(id: &str, column: &Column, answer: &Answer) -> Fingerprint {
    Fingerprint::of(&[id.as_bytes(), column.released_task.bytes(), answer.fingerprint.bytes()])
}

/// Returns a row with the key that its old columns give, and a second row for its earlier mark if it has one.
pub(super) fn rows(row: Row, reader: &RowReader) -> Result<Vec<Row>, TableFault> {
    let keyed = |mut row: Row, prefix: &str| {
        let [fingerprint, history] = ["fingerprint", "mark_history"].map(|name| format!("{prefix}{name}"));
        let (print, ids) = (reader.cell(&fingerprint), reader.cell(&history));
        if print.is_empty() && ids.is_empty() {
            return Ok(row);
        } else if !print.is_empty() && Fingerprint::parse(print).is_none() {
            return Err(astray(&row.place, print, &fingerprint));
        }
        row.set_key(&format!("{} {ids}", Fingerprint::default()))
            .ok_or_else(|| astray(&row.place, ids, &history))?;
        row.key = Key::parse(print);
        row.released_key = row.key;
        // An id ends in its mark's points. If they were typed over, the row is a new mark that replaces it.
        let points = |id: &str| id.split_once(':').map(|(_, points)| Points::parse(points).ok());
        let typed_over = row.id.take_if(|id| points(id).is_some_and(|points| points != row.given.points));
        row.withdraws |= typed_over.is_some() && row.given.is_empty();
        row.saw = row.saw.filter(|_| !ids.is_empty()).map(|saw| saw.into_iter().chain(typed_over).collect());
        Ok(row)
    };
    let given = Given {
        points: reader.points("earlier_points")?,
        comment: reader.cell("earlier_comment").into(),
        marker: reader.cell("earlier_marked_by").into(),
        ..Given::default()
    };
    if given.is_empty() {
        return Ok(vec![keyed(row, "")?]);
    } else if reader.cell("earlier_fingerprint").is_empty() {
        return Err(astray(&row.place, reader.cell("earlier_points"), "earlier_points"));
    }
    let (student, question) = (row.student.clone(), row.question.clone());
    let earlier = Row { student, question, given, place: row.place.clone(), ..Row::default() };
    Ok(vec![keyed(earlier, "earlier_")?, keyed(row, "")?])
}

#[derive(Deserialize)]
struct UsedMarks {
    marks: Vec<UsedMark>,
}

#[derive(Deserialize)]
struct UsedMark {
    file: String,
    student: String,
    question: String,
    fingerprint: Key,
    points: Option<Points>,
    comment: String,
    marker: String,
    id: String,
    replaces: Vec<String>,
    stood: bool,
}

impl ClassRecord {
    /// Begins a record with the marks that a released version's last run used. `title` is that run's homework.
    pub fn upgraded(used_marks: Option<&[u8]>, title: Option<String>) -> ClassRecord {
        let used = used_marks.and_then(|bytes| serde_json::from_slice::<UsedMarks>(bytes).ok());
        let mut used = used.map(|used| used.marks).unwrap_or_default();
        // A mark that did not count and that nothing replaces was in a file that had been taken away.
        let replaced = Vec::from_iter(
            used.iter().flat_map(|it| it.replaces.iter().map(|id| (it.fingerprint, id.clone()))),
        );
        used.retain(|it| it.stood || replaced.contains(&(it.fingerprint, it.id.clone())));
        let mark = |used: UsedMark| Mark {
            id: used.id,
            replaces: used.replaces,
            given: Given {
                points: used.points,
                comment: used.comment,
                marker: used.marker,
                ..Given::default()
            },
            key: used.fingerprint,
            released_key: Some(used.fingerprint),
            work: used.student.clone(),
            student: used.student,
            in_group: false,
            question: used.question,
            max: None,
            answer: String::new(),
            file: used.file,
            is_typed: false,
        };
        let mut record = ClassRecord::default();
        record.marks = used.into_iter().map(mark).collect();
        record.subject.homework.title = title.unwrap_or_default();
        record
    }
}

/// Gives today's keys to the marks and rows whose fingerprints are those of answers in `book`.
pub(super) fn rekey(record: &mut ClassRecord, files: &mut [MarksFile], book: &Marksheet, subject: &Subject) {
    let rows = files.iter_mut().flat_map(|file| &mut file.rows);
    let mut rows = Vec::from_iter(rows.filter(|row| row.released_key.is_some()));
    if rows.is_empty() && !record.marks.iter().any(|mark| mark.key.is_released()) {
        return;
    }
    // An old fingerprint does not say which homework or class a mark for work on paper was given in.
    let title = &record.subject.homework.title;
    let is_first_sitting = match record.is_new() {
        true => title.is_empty() || *title == subject.homework.title,
        false => record.id == subject.sitting,
    };
    let mut now = HashMap::new();
    for (student, person) in book.students.iter().zip(&subject.students) {
        for id in [person.id.clone(), person.work.clone(), format!("unmatched-{}", person.work)] {
            for ((column, answer), &key) in book.answers(student).zip(&person.keys) {
                let old = Key::released(released_fingerprint(&id, column, answer));
                if is_first_sitting || !key.is_on_paper() {
                    now.insert((old, fold(&column.id)), (key, person, column, answer));
                }
            }
        }
    }
    for row in &mut rows {
        let found = row.released_key.and_then(|old| now.get(&(old, fold(&row.question))));
        row.key = found.map(|found| found.0).or(row.key);
    }
    for mark in &mut record.marks {
        if let Some(&(key, person, column, answer)) = now.get(&(mark.key, fold(&mark.question))) {
            (mark.key, mark.work, mark.max, mark.answer) =
                (key, person.work.clone(), Some(column.max), answer.text.clone());
        }
    }
}
