//! Lists the students whose marks differ from those in an earlier `results.json`.

use crate::base::points::Points;
use crate::grading::marksheet::{Marksheet, Student};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

/// A score from either run: the points given, and those that are still pending.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ComparedScore {
    /// `None` for an excused student's total.
    score: Option<Points>,
    pending: Points,
}

impl fmt::Display for ComparedScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.score, self.pending) {
            (None, _) => write!(f, "excused"),
            (Some(score), pending) if pending == Points::ZERO => write!(f, "{score}"),
            (Some(score), _) if score == Points::ZERO => write!(f, "pending"),
            (Some(score), pending) => write!(f, "{score} and {pending} pending"),
        }
    }
}

#[derive(Deserialize)]
struct EarlierAnswer<'a> {
    #[serde(borrow)]
    question: Cow<'a, str>,
    #[serde(borrow)]
    text: Option<&'a serde_json::value::RawValue>,
    score: Points,
    #[serde(default)]
    pending: Points,
}

#[derive(Deserialize)]
struct EarlierStudent<'a> {
    id: String,
    score: Option<Points>,
    max: Points,
    pending: Points,
    #[serde(borrow)]
    answers: Vec<EarlierAnswer<'a>>,
}

/// The parts of an earlier `results.json` that are compared.
#[derive(Deserialize)]
pub struct EarlierResults<'a> {
    #[serde(default)]
    pub rubric: EarlierRubric,
    #[serde(borrow)]
    students: Vec<EarlierStudent<'a>>,
}

#[derive(Default, Deserialize)]
pub struct EarlierRubric {
    pub title: String,
}

/// How one student's marks changed. A mark is empty where that run lacks the student or the question.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Change {
    pub student: String,
    pub before: String,
    pub after: String,
    /// Each question's id, with its mark before and after.
    pub questions: Vec<[String; 3]>,
}

#[derive(Default)]
pub struct Changes {
    pub students: Vec<Change>,
    /// The earlier run's maximum, if it differs from this run's.
    pub earlier_max: Option<Points>,
}

fn shown(score: Option<ComparedScore>) -> String {
    score.map_or(String::new(), |score| score.to_string())
}

impl EarlierStudent<'_> {
    fn total(&self) -> ComparedScore {
        ComparedScore { score: self.score, pending: self.pending }
    }

    fn changed_questions(&self, book: &Marksheet, student: &Student) -> Vec<[String; 3]> {
        let score =
            |answer: &EarlierAnswer| ComparedScore { score: Some(answer.score), pending: answer.pending };
        let asked = book.answers(student).map(|(column, answer)| {
            let before = self.answers.iter().find(|earlier| earlier.question == column.id);
            (
                &*column.id,
                before.map(score),
                Some(ComparedScore { score: Some(answer.score), pending: answer.pending }),
            )
        });
        let dropped = self
            .answers
            .iter()
            .filter(|earlier| book.columns.iter().all(|column| column.id != earlier.question));
        let all = asked.chain(dropped.map(|earlier| (&*earlier.question, Some(score(earlier)), None)));
        all.filter(|(_, before, after)| before != after)
            .map(|(id, before, after)| [id.to_owned(), shown(before), shown(after)])
            .collect()
    }
}

impl EarlierResults<'_> {
    pub fn read(results_json: &[u8]) -> serde_json::Result<EarlierResults<'_>> {
        serde_json::from_slice(results_json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(results_json))
    }

    /// Returns what a student had written for a question.
    pub fn text(&self, student: &str, question: &str) -> Option<String> {
        let answers = &self.students.iter().find(|own| own.id == student)?.answers;
        serde_json::from_str(answers.iter().find(|answer| answer.question == question)?.text?.get()).ok()
    }

    /// Returns each student's id, and their points in `scores.csv` by heading.
    pub fn points(&self) -> impl Iterator<Item = (&str, Vec<(&str, Points)>)> {
        self.students.iter().map(|student| {
            let answers = student.answers.iter().map(|answer| (&*answer.question, answer.score));
            (&*student.id, answers.chain(student.score.map(|score| ("score", score))).collect())
        })
    }

    pub fn changes(&self, book: &Marksheet) -> Changes {
        let mut earlier: HashMap<&str, &EarlierStudent> =
            self.students.iter().map(|student| (&*student.id, student)).collect();
        let mut students = Vec::new();
        for student in &book.students {
            let was = earlier.remove(&*student.id);
            let before = was.map(EarlierStudent::total);
            let after = ComparedScore { score: student.total(), pending: student.pending() };
            let questions = was.map_or(Vec::new(), |was| was.changed_questions(book, student));
            if before != Some(after) || !questions.is_empty() {
                students.push(Change {
                    student: student.id.clone(),
                    before: shown(before),
                    after: after.to_string(),
                    questions,
                });
            }
        }
        let left = self.students.iter().filter(|student| earlier.contains_key(&*student.id));
        students.extend(left.map(|student| Change {
            student: student.id.clone(),
            before: student.total().to_string(),
            after: String::new(),
            questions: Vec::new(),
        }));
        Changes {
            students,
            earlier_max: self.students.first().map(|student| student.max).filter(|&max| max != book.max()),
        }
    }
}
