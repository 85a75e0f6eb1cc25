//! Finds the answers that the record's marks belong to in one run.

use super::{Key, Mark, Subject};
use crate::base::text::{fold, loose_id};
use std::collections::HashMap;

/// A student and a question, as indices.
pub type Cell = (usize, usize);

/// Looks up the students and the answers of a run.
pub struct Index<'a> {
    pub subject: &'a Subject,
    by_key: HashMap<Key, Vec<Cell>>,
    by_id: HashMap<String, Vec<usize>>,
    by_work: HashMap<String, Vec<usize>>,
    by_name: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Index<'a> {
    /// Only the `wanted` keys can be looked up, since a large class has many.
    pub fn new(subject: &'a Subject, wanted: impl Iterator<Item = Key>) -> Index<'a> {
        let by_key = wanted.map(|key| (key, Vec::new())).collect();
        let mut index = Index {
            subject,
            by_key,
            by_id: HashMap::new(),
            by_work: HashMap::new(),
            by_name: HashMap::new(),
        };
        for (student, person) in subject.students.iter().enumerate() {
            index.by_id.entry(loose_id(&person.id)).or_default().push(student);
            index.by_work.entry(loose_id(&person.work)).or_default().push(student);
            person.name.iter().for_each(|name| index.by_name.entry(name).or_default().push(student));
            for (question, key) in person.keys.iter().enumerate() {
                index.by_key.get_mut(key).into_iter().for_each(|cells| cells.push((student, question)));
            }
        }
        index
    }

    /// Returns the answers that have this key. A group's work has several.
    pub fn holders(&self, key: Key) -> &[Cell] {
        self.by_key.get(&key).map_or(&[], Vec::as_slice)
    }

    pub fn question(&self, id: &str) -> Option<usize> {
        let id = fold(id);
        self.subject.questions.iter().position(|(own, _)| fold(own) == id)
    }

    /// Returns the students whom a typed id or name may mean. A spreadsheet makes `7` of `007`, but never the reverse.
    pub fn students(&self, typed: &str) -> Vec<usize> {
        let id = loose_id(typed);
        let alike = self.by_id.get(&id).or(self.by_work.get(&id)).or_else(|| self.by_name.get(&*fold(typed)));
        let alike = alike.cloned().unwrap_or_default();
        let may_lack_zeros = typed.bytes().all(|byte| byte.is_ascii_digit()) && !typed.starts_with('0');
        let exact = alike.iter().find(|&&at| self.subject.students[at].id == typed && !may_lack_zeros);
        exact.map(|&at| vec![at]).unwrap_or(alike)
    }

    /// Returns the answers that a mark belongs to: those with its key, or else those that took their place.
    pub fn owners(&self, mark: &Mark) -> Vec<Cell> {
        let people = &self.subject.students;
        let mut cells = self.holders(mark.key).to_vec();
        if let (true, Some(question)) = (cells.is_empty(), self.question(&mark.question)) {
            let among = |by: &HashMap<String, Vec<usize>>, id: &str| {
                by.get(&loose_id(id)).cloned().unwrap_or_default()
            };
            let mut students = among(&self.by_work, &mark.work);
            students.retain(|&at| people[at].work == mark.work);
            if students.is_empty() {
                students = among(&self.by_id, &mark.student);
            }
            cells.extend(students.into_iter().map(|student| (student, question)));
        }
        let is_named = |&(student, _): &Cell| people[student].id == mark.student;
        if mark.in_group || cells.iter().any(is_named) {
            cells.retain(is_named);
        }
        cells
    }
}

/// The record's marks, sorted by answer.
pub struct Ledger<'a> {
    pub index: Index<'a>,
    pub marks: Vec<Mark>,
    /// Indices into `marks`. `None` has those that belong to no answer of this run.
    by_answer: HashMap<Option<Cell>, Vec<usize>>,
    /// By the student whom they were given to, whose work may be another's by now.
    by_student: HashMap<String, Vec<usize>>,
}

impl<'a> Ledger<'a> {
    pub fn new(index: Index<'a>, marks: Vec<Mark>) -> Ledger<'a> {
        let mut ledger =
            Ledger { index, marks: Vec::new(), by_answer: HashMap::new(), by_student: HashMap::new() };
        marks.into_iter().for_each(|mark| ledger.add(mark));
        ledger
    }

    pub fn add(&mut self, mark: Mark) {
        let owners = self.index.owners(&mark);
        for cell in owners.iter().copied().map(Some).chain(owners.is_empty().then_some(None)) {
            self.by_answer.entry(cell).or_default().push(self.marks.len());
        }
        self.by_student.entry(mark.student.clone()).or_default().push(self.marks.len());
        self.marks.push(mark);
    }

    /// Returns an answer's marks among the record's first `count`, also those for earlier work, oldest first.
    pub fn among_first(&self, count: usize, cell: Option<Cell>) -> Vec<&Mark> {
        let all = self.by_answer.get(&cell).into_iter().flatten();
        all.filter(|&&at| at < count).map(|&at| &self.marks[at]).collect()
    }

    pub fn of(&self, cell: Option<Cell>) -> Vec<&Mark> {
        self.among_first(self.marks.len(), cell)
    }

    pub fn given_to(&self, student: &str) -> impl Iterator<Item = &Mark> {
        self.by_student.get(student).into_iter().flatten().map(|&at| &self.marks[at])
    }

    pub fn marked_cells(&self) -> impl Iterator<Item = Cell> {
        self.by_answer.keys().flatten().copied()
    }
}
