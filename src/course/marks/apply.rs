//! Puts the record's marks into the marksheet, and makes every answer that is in doubt wait.

use super::file::Row;
use super::intake::Intake;
use super::ledger::{Cell, Index, Ledger};
use super::mark::{conflict, in_force, standing};
use super::{ClassRecord, Given, Homework, Key, Mark, MarksError, MarksFile, groups, upgrade};
use crate::base::text::{count, list, one_line};
use crate::grading::marksheet::Disclosure::Marks;
use crate::grading::marksheet::{Answer, Column, Feedback, Marksheet, ReviewReason, Status};
use crate::grading::transcript::{Transcript, Transcripts};
use indexmap::IndexSet;
use std::collections::{BTreeMap, HashMap};

/// The record after a run, and what it has for each answer.
pub struct Marked {
    pub record: ClassRecord,
    /// By the indices of the student and the question.
    pub answers: BTreeMap<Cell, AnswerMarks>,
    /// The rows of `review.csv` that fit no answer.
    pub unplaced: Vec<Row>,
    /// How many marks this run took in.
    pub taken: usize,
}

impl Marked {
    /// Gives each new mark for earlier work the text that it was for, where its row lacked that.
    pub fn recall_answers(&mut self, text: impl Fn(&str, &str) -> Option<String>) {
        let new = self.record.marks.iter_mut().rev().take(self.taken);
        let mut new = HashMap::<_, _>::from_iter(new.map(|mark| (mark.id.clone(), mark)));
        for shown in self.answers.values_mut().flat_map(|marks| &mut marks.earlier) {
            if let Some(mark) =
                new.get_mut(&shown.id).filter(|mark| mark.answer.is_empty() && !mark.key.is_released())
            {
                mark.answer = text(&mark.student, &mark.question).unwrap_or_default();
                shown.answer.clone_from(&mark.answer);
            }
        }
    }
}

pub struct AnswerMarks {
    pub standing: Vec<Mark>,
    /// Those that stood for earlier work, or for an earlier form of the question.
    pub earlier: Vec<Mark>,
    /// The ids of all its marks.
    pub ids: Vec<String>,
}

/// Takes the news in `files` into the record, and applies it. A record that holds nothing of a person's gives way
/// to another homework or class. `is_in_use` says that its folder has typed marks, or that its choices were used.
pub fn mark_class(
    book: &mut Marksheet,
    (homework, transcripts): (&Homework, &Transcripts),
    (mut record, is_in_use): (ClassRecord, bool),
    files: &mut [MarksFile],
) -> Result<Marked, MarksError> {
    let Some(subject) = record.subject_of(homework, book) else {
        if is_in_use || !record.marks.is_empty() {
            let (Homework { title, source, .. }, students) =
                (record.subject.homework, record.subject.students.len());
            return Err(MarksError::OtherSubject { title, students, from: source });
        }
        return mark_class(book, (homework, transcripts), (ClassRecord::default(), false), files);
    };
    upgrade::rekey(&mut record, files, book, &subject);
    record.follow_renamed(book, &subject);
    let (known_then, marks) = (record.marks.len(), std::mem::take(&mut record.marks));
    // A row without a key may be about any answer of the student whom it names.
    let rows = || files.iter().flat_map(|file| &file.rows);
    let has_keyless = rows().any(|row| row.key.is_none() && row.is_filled());
    let people = subject.students.iter().chain(&record.subject.students).filter(|_| has_keyless);
    let mut wanted = Vec::from_iter(people.flat_map(|person| person.keys.iter().copied()));
    wanted.extend(marks.iter().map(|mark| mark.key).chain(rows().filter_map(|row| row.key)));
    let mut ledger = Ledger::new(Index::new(&subject, wanted.iter().copied()), marks);
    let last = Index::new(&record.subject, wanted.into_iter());
    let mut intake = Intake {
        book,
        ledger: &mut ledger,
        last,
        known_then,
        warnings: Vec::new(),
        unplaced: Vec::new(),
        unowned: Vec::new(),
    };
    let mistakes = Vec::from_iter(files.iter().filter_map(|file| intake.take(file).err()));
    if !mistakes.is_empty() {
        return Err(MarksError::Mistakes(mistakes));
    }
    let Intake { warnings, unplaced, unowned, .. } = intake;
    book.warnings.extend(warnings);
    let answers = apply(book, &ledger, transcripts);
    for student in book.students.iter_mut().filter(|student| student.status == Status::Absent) {
        let unmarked =
            student.answers.iter_mut().enumerate().filter(|(_, answer)| !answer.is_from_a_person());
        for (_, answer) in unmarked.filter(|(at, _)| unowned.contains(at) && !book.columns[*at].is_void) {
            answer.review.get_or_insert(ReviewReason::MarkWithoutOwner);
        }
    }
    record.marks = ledger.marks;
    record.move_on(subject);
    Ok(Marked { taken: record.marks.len() - known_then, record, answers, unplaced })
}

fn apply(book: &mut Marksheet, ledger: &Ledger, transcripts: &Transcripts) -> BTreeMap<Cell, AnswerMarks> {
    let key_of = |(student, question): Cell| ledger.index.subject.students[student].keys[question];
    let sorted = |cell: Cell| {
        let (key, all) = (key_of(cell), ledger.of(Some(cell)));
        // A reading of this work that came without points is in force, or was replaced.
        let is_earlier =
            |mark: &&Mark| mark.key != key && (mark.given.points.is_some() || !mark.bears_on(key));
        let earlier = standing(&all).into_iter().filter(is_earlier).cloned().collect();
        let ids = all.iter().map(|mark| mark.id.clone()).collect();
        (cell, AnswerMarks { standing: in_force(&all, key), earlier, ids })
    };
    let answers = BTreeMap::from_iter(ledger.marked_cells().map(sorted));
    let read = answers.iter().flat_map(|(&cell, marks)| marks.standing.iter().map(move |mark| (cell, mark)));
    let read = read.filter(|(_, mark)| !mark.given.reading.is_empty());
    transcripts.mark(
        book,
        read.map(|(cell, mark)| Transcript { cell, text: &mark.given.reading, file: &mark.file }),
    );
    for (&cell @ (student, question), marks) in &answers {
        let (column, student) = (&book.columns[question], &mut book.students[student]);
        if !column.is_void {
            let earlier = if student.status == Status::Excused { &[] } else { &marks.earlier[..] };
            decide(&mut student.answers[question], column, key_of(cell), &marks.standing, earlier);
        }
    }
    groups::share(book);
    // A student with a person's mark may have handed in on paper, so void questions count for them too.
    for student in &mut book.students {
        if student.answers.iter().any(Answer::is_from_a_person) {
            student.apply_void(book.columns.iter());
            student.forget_asides();
        }
    }
    let kept = standing(&ledger.of(None));
    let each = Vec::from_iter(
        kept.iter().map(|mark| one_line(&format!("{} ({})", mark.student, mark.question)).into_owned()),
    );
    book.warnings.extend((!each.is_empty()).then(|| {
        format!(
            "The record keeps {} for students or questions that are not in this run: {}.",
            count(each.len(), "mark"),
            list(&each, 8)
        )
        .into()
    }));
    answers
}

/// Gives an answer its standing marks. Without points, it may wait beside an `earlier` one.
fn decide(answer: &mut Answer, column: &Column, key: Key, marks: &[Mark], earlier: &[Mark]) {
    let Given { points, comment, .. } = Given::together(marks);
    let scored = || marks.iter().filter(|mark| mark.given.points.is_some());
    if let Some(points) = points.filter(|&points| points > column.max) {
        answer.hold(column.max, ReviewReason::MarkTooHigh { points, max: column.max });
    } else if let Some(points) = points {
        let distinct =
            |names: IndexSet<&String>| names.into_iter().filter(|name| !name.is_empty()).cloned().collect();
        let files = distinct(scored().map(|mark| &mark.file).collect());
        answer.overrule(
            points,
            column.max,
            comment,
            files,
            distinct(scored().map(|mark| &mark.given.marker).collect()),
        );
    } else if conflict(marks) {
        answer.hold(column.max, ReviewReason::MarksConflict(scored().map(Mark::described).collect()));
        answer.feedback = Feedback::new(Marks, "The markers have yet to agree on this answer.");
    } else {
        answer.remark = Some(comment).filter(|comment| !comment.is_empty());
        let is_unanswered = |mark: &&Mark| match mark.key.work == key.work {
            true => mark.given.points.is_some(),
            false => {
                answer.reading.is_none() && (mark.given.points.is_some() || !mark.given.reading.is_empty())
            }
        };
        let Some(before) = earlier.iter().rfind(is_unanswered) else { return };
        let why =
            before.given.points.map_or(ReviewReason::ChangedSinceRead, ReviewReason::ChangedSinceMarked);
        // The grader may propose a mark for new work. For the same work, that would drop a person's.
        match before.key.work == key.work || key.is_on_paper() {
            true => answer.hold(column.max, why),
            false => answer.review = Some(why),
        }
    }
}
