//! Which homework and which class a record is for.

use super::Key;
use crate::base::fingerprint::Fingerprint;
use crate::base::points::Points;
use crate::base::text::{fold, join};
use crate::grading::marksheet::{Marksheet, Student};
use crate::grading::rubric::Rubric;
use crate::intake::submission::{stem, without_copy_number};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};

/// What is known of a run before its class is read.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Homework {
    pub title: String,
    /// A hash of its puzzles.
    pub boards: Fingerprint,
    /// The name of the folder, zip or spreadsheet that the work came in.
    pub source: String,
}

impl Homework {
    pub fn new(rubric: &Rubric, source: &str) -> Homework {
        let puzzles = rubric.puzzles.iter().map(|named| {
            let puzzle = &named.context.puzzle;
            format!("{:?} {:?} {:?}", puzzle.start.cells(), puzzle.goal.cells(), named.seed)
        });
        let source = source.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default();
        Homework {
            title: rubric.facts.title.clone(),
            boards: Fingerprint::of_text(&join(puzzles, " ")),
            source: without_copy_number(stem(source)).to_owned(),
        }
    }
}

/// A student as one run had them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Person {
    pub id: String,
    /// From the roster or the platform, folded.
    pub name: Option<String>,
    pub work: String,
    /// One for each question.
    pub keys: Vec<Key>,
}

/// The homework and the class as one run had them. A row that has no key is about these answers.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Subject {
    pub homework: Homework,
    /// Changes whenever the homework or the class may be another. Marks for work on paper are tied to it.
    pub sitting: Fingerprint,
    /// Each question's id and points.
    pub questions: Vec<(String, Points)>,
    pub students: Vec<Person>,
    /// The ids of students and of work that earlier runs had matched, since a marker's copy may be that old.
    pub former_matches: BTreeSet<(String, String)>,
}

/// How a run compares with the last.
#[derive(PartialEq, Eq)]
pub enum Sameness {
    Same,
    Unsure,
    Other,
}

impl Subject {
    /// Without a `sitting` to go on with, it begins one that depends on all the work.
    pub fn new(homework: &Homework, book: &Marksheet, sitting: Option<Fingerprint>) -> Subject {
        let is_listed = book.has_roster || book.platform.is_some();
        let name = |student: &Student| student.name.as_deref().filter(|_| is_listed).map(fold);
        let sitting = sitting.unwrap_or_else(|| {
            let work = |student: &Student| {
                let (id, name) = (student.work_id(), name(student).unwrap_or_default());
                let answers = student.answers.iter().map(|answer| answer.fingerprint.bytes());
                Fingerprint::of(&Vec::from_iter([id.as_bytes(), name.as_bytes()].into_iter().chain(answers)))
            };
            let (Homework { title, boards, .. }, work) =
                (homework, Vec::from_par_iter(book.students.par_iter().map(work)));
            let parts = [title.as_bytes(), boards.bytes()].into_iter();
            Fingerprint::of(&Vec::from_iter(parts.chain(work.iter().map(Fingerprint::bytes))))
        });
        let questions = Vec::from_iter(book.columns.iter().map(Key::question_of));
        let key = |student: &Student, at: usize| {
            let question =
                student.variant.as_ref().map_or(questions[at], |own| Key::question_of(&own.columns[at]));
            Key::with_question(student.work_id(), question, &student.answers[at], sitting)
        };
        let person = |student: &Student| Person {
            id: student.id.clone(),
            name: name(student),
            work: student.work_id().to_owned(),
            keys: (0..questions.len()).map(|at| key(student, at)).collect(),
        };
        Subject {
            homework: homework.clone(),
            sitting,
            former_matches: BTreeSet::new(),
            questions: book.columns.iter().map(|column| (column.id.clone(), column.max)).collect(),
            students: book.students.par_iter().map(person).collect(),
        }
    }

    /// A title is mended, a start is corrected and students hand in again, but seldom two of these at once. So one
    /// such change leaves doubt, and two make it another homework or class.
    pub fn sameness(&self, last: &Subject) -> Sameness {
        let by_work: HashMap<&str, &Person> = self.students.iter().map(|it| (&*it.work, it)).collect();
        let by_id: HashMap<&str, &Person> = self.students.iter().map(|it| (&*it.id, it)).collect();
        let (mut known, mut named, mut with_work, mut unchanged) = (0, 0, 0, 0);
        for was in &last.students {
            let Some(now) = by_work.get(&*was.work).or(by_id.get(&*was.id)) else { continue };
            let names = was.name.as_ref().zip(now.name.as_ref());
            if now.id == was.id && names.is_some_and(|(was, now)| was != now) {
                continue;
            }
            known += 1;
            // Every class has a pupil 3, so only a name tells who someone is.
            named += usize::from(names.is_some() || !was.id.contains(char::is_numeric));
            let mut handed_in = was.keys.iter().filter(|key| !key.is_on_paper()).peekable();
            if handed_in.peek().is_some() {
                with_work += 1;
                unchanged += usize::from(handed_in.all(|key| now.keys.iter().any(|it| it.work == key.work)));
            }
        }
        let (was, now) = (&last.homework, &self.homework);
        let (has_new_title, has_new_boards) = (was.title != now.title, was.boards != now.boards);
        let (are_named, has_new_work) = (2 * named > known, 2 * unchanged < with_work);
        let changes = [has_new_title, has_new_boards, has_new_work, !are_named && was.source != now.source];
        let smaller = last.students.len().min(self.students.len());
        match changes.iter().filter(|&&is_changed| is_changed).count() {
            _ if 2 * known < smaller => Sameness::Other,
            // Two classes may have namesakes, but they do not hand in the same work.
            _ if 2 * known == smaller && has_new_work => Sameness::Other,
            // Where only numbers tell who is who, so much new work is another class's.
            _ if has_new_work && !are_named && with_work > 1 => Sameness::Other,
            0 => Sameness::Same,
            // One named student has handed in again.
            1 if has_new_work && are_named && with_work == 1 && was.source == now.source => Sameness::Same,
            1 => Sameness::Unsure,
            _ => Sameness::Other,
        }
    }
}
