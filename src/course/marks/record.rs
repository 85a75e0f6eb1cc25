//! `record.json`: all that people have decided about one class's homework.

use super::subject::Sameness;
use super::{Choices, Homework, Key, Mark, Subject};
use crate::base::fingerprint::Fingerprint;
use crate::base::text::{fold, is_near};
use crate::grading::marksheet::Marksheet;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

pub const RECORD_FILE: &str = "record.json";
const FORMAT: u32 = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ClassRecord {
    format: u32,
    /// It never changes. A browser keeps the marks that were typed in the report under it.
    pub id: Fingerprint,
    pub choices: Choices,
    /// It only grows.
    pub marks: Vec<Mark>,
    /// A hash of the gradebook that the last run wrote, to notice typing in it.
    pub gradebook: Option<Fingerprint>,
    /// Of the last run. It has no students if there was none.
    pub subject: Subject,
}

impl ClassRecord {
    pub fn read(bytes: &[u8]) -> serde_json::Result<ClassRecord> {
        let record: ClassRecord = serde_json::from_slice(bytes)?;
        let Subject { students, questions, .. } = &record.subject;
        match record.format {
            _ if students.iter().any(|it| it.keys.len() != questions.len()) => {
                Err(serde::de::Error::custom("it is damaged"))
            }
            FORMAT => Ok(record),
            _ => Err(serde::de::Error::custom("a later version wrote it")),
        }
    }

    /// Takes in the marks of another record that this one lacks, unless they are plainly of another homework or
    /// class. Returns whether it now has them all.
    pub fn adopt(&mut self, mut other: ClassRecord) -> bool {
        let known = HashSet::<_>::from_iter(self.marks.iter().map(|mark| (&mark.id, mark.key)));
        other.marks.retain(|mark| !known.contains(&(&mark.id, mark.key)));
        let fits = other.marks.is_empty() || other.subject.sameness(&self.subject) != Sameness::Other;
        self.marks.extend(other.marks.into_iter().filter(|_| fits));
        fits
    }

    pub(super) fn is_new(&self) -> bool {
        self.subject.students.is_empty()
    }

    /// Returns the homework and class of `book` as this record's, or `None` if they are plainly others.
    pub(super) fn subject_of(&self, homework: &Homework, book: &Marksheet) -> Option<Subject> {
        if self.is_new() {
            return Some(Subject::new(homework, book, None));
        }
        let subject = Subject::new(homework, book, Some(self.subject.sitting));
        match subject.sameness(&self.subject) {
            Sameness::Same => Some(subject),
            Sameness::Unsure => {
                // The same work from another folder begins another sitting too.
                let again = Fingerprint::of(&[subject.sitting.bytes(), homework.source.as_bytes()]);
                let fresh =
                    Some(Subject::new(homework, book, None)).filter(|it| it.sitting != subject.sitting);
                fresh.or_else(|| Some(Subject::new(homework, book, Some(again))))
            }
            Sameness::Other => None,
        }
    }

    /// Where marked work has gone and the same has come under another name, shows the marks beside that too.
    pub(super) fn follow_renamed(&mut self, book: &Marksheet, now: &Subject) {
        let works =
            |subject: &Subject| HashSet::<_>::from_iter(subject.students.iter().map(|it| it.work.clone()));
        if self.marks.is_empty() || self.is_new() {
            return;
        }
        let (before, after) = (works(&self.subject), works(now));
        let newcomers = Vec::from_iter(book.students.iter().filter(|it| !before.contains(it.work_id())));
        let is_gone = |mark: &&Mark| before.contains(&mark.work) && !after.contains(&mark.work);
        let mut copies = Vec::new();
        let is_only_change = newcomers.len() == 1 && before.difference(&after).count() == 1;
        for mark in self.marks.iter().filter(is_gone) {
            let is_same =
                |(column, answer)| Key::new(&mark.work, column, answer, self.subject.sitting) == mark.key;
            // All work on paper looks alike, so there only the names tell.
            let fits = |id: &str| {
                !mark.key.is_on_paper() || is_only_change || is_near(&fold(id), &fold(&mark.student))
            };
            for student in newcomers
                .iter()
                .filter(|it| it.id != mark.student && fits(&it.id) && book.answers(it).any(is_same))
            {
                copies.push(Mark {
                    student: student.id.clone(),
                    work: student.work_id().into(),
                    ..mark.clone()
                });
            }
        }
        self.marks.extend(copies);
    }

    /// Makes `subject` the last run's.
    pub(super) fn move_on(&mut self, subject: Subject) {
        if self.is_new() {
            (self.format, self.id) = (FORMAT, subject.sitting);
        }
        let last = std::mem::replace(&mut self.subject, subject);
        let Subject { students, former_matches, .. } = &mut self.subject;
        let now = HashSet::<_>::from_iter(students.iter().map(|person| (&person.id, &person.work)));
        let undone = last.students.into_iter().filter(|person| !now.contains(&(&person.id, &person.work)));
        former_matches.extend(undone.map(|person| (person.id, person.work)).chain(last.former_matches));
    }
}
