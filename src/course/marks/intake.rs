//! Takes what is new in a marks file into the record. What a file lacks is never news.

use super::file::{Row, WITHDRAW, astray, number};
use super::ledger::{Cell, Index, Ledger};
use super::mark::{conflict, in_force};
use super::{Given, Mark, MarksFile};
use crate::base::fingerprint::Fingerprint;
use crate::base::message::{Explain, Input, Message};
use crate::base::text::{count, join, one_line, quote};
use crate::grading::marksheet::Marksheet;
use crate::intake::table::{TableFault, TableFaults};
use std::collections::HashMap;

#[derive(Debug)]
pub enum MarksError {
    Mistakes(Vec<TableFaults>),
    OtherSubject { title: String, students: usize, from: String },
}

impl Explain for MarksError {
    fn explain(&self) -> Vec<Message> {
        match self {
            MarksError::Mistakes(files) => files.iter().flat_map(Explain::explain).collect(),
            MarksError::OtherSubject { title, students, from } => {
                let (title, students, from) = (quote(title), count(students, "student"), quote(from));
                vec![Message::new(format!("the results hold the marks of another homework or class: {title}, for {students} from {from}"))
                    .set(Input::Out, "give this class's results a place of their own")
                    .set(Input::Marks, "if they are the same after all, do that, make the same choices again, and bring in the old review.csv")]
            }
        }
    }
}

pub struct Intake<'a, 'b> {
    pub book: &'a Marksheet,
    pub ledger: &'a mut Ledger<'b>,
    /// The last run, whose results the markers had in front of them.
    pub last: Index<'a>,
    /// How many marks the record had then.
    pub known_then: usize,
    pub warnings: Vec<Message>,
    /// The questions that have a mark for an unknown student.
    pub unowned: Vec<usize>,
    /// The rows of `review.csv` that fit no answer. The next one keeps them.
    pub unplaced: Vec<Row>,
}

/// Whether a typed cell says nothing new. A spreadsheet may have saved each letter outside its code page as `?`.
fn adds_nothing(typed: &str, known: &str) -> bool {
    let is_alike = |(a, b): (char, char)| a == b || (a == '?' && !b.is_ascii());
    let (typed, known) = (typed.replace('\r', ""), known.replace('\r', ""));
    match &*typed {
        "" => true,
        _ if typed.eq_ignore_ascii_case(WITHDRAW) => known.is_empty(),
        _ => typed.chars().count() == known.chars().count() && typed.chars().zip(known.chars()).all(is_alike),
    }
}

impl Row {
    /// Returns `known` with what this row changes.
    fn over(&self, mut known: Given) -> Given {
        let set = |known: &mut String, typed: &String| {
            if !adds_nothing(typed, known) {
                *known = if typed.eq_ignore_ascii_case(WITHDRAW) { String::new() } else { typed.clone() };
            }
        };
        if self.withdraws {
            set(&mut known.reading, &self.given.reading);
            return Given { marker: self.given.marker.clone(), reading: known.reading, ..Given::default() };
        } else if self.id.is_some() {
            known = Given { own: known.own, ..self.given.clone() };
        }
        known.points = self.given.points.or(known.points);
        set(&mut known.comment, &self.given.comment);
        set(&mut known.reading, &self.given.reading);
        set(&mut known.marker, &self.given.marker);
        self.given
            .own
            .iter()
            .for_each(|(name, typed)| set(known.own.entry(name.clone()).or_default(), typed));
        known.own.retain(|_, cell| !cell.is_empty());
        known
    }

    /// Whether `mark` is this row, taken in before. A row with no key repeats a mark for earlier work too.
    fn repeats(&self, mark: &Mark) -> bool {
        let is_same_work = self.key.is_none_or(|key| key == mark.key)
            || (self.released_key.is_some() && self.released_key == mark.released_key);
        let is_same_edit = match (&self.id, &self.saw) {
            (Some(id), _) if !mark.is_typed => *id == mark.id,
            (_, Some(saw)) => saw.iter().all(|id| mark.replaces.contains(id)),
            _ => true,
        };
        let after = self.over(mark.given.clone());
        is_same_work
            && is_same_edit
            && (after.points, &after.reading, &after.own)
                == (mark.given.points, &mark.given.reading, &mark.given.own)
            && (after.comment == mark.given.comment
                || (!after.comment.is_empty() && adds_nothing(&after.comment, &mark.given.comment)))
    }
}

impl Intake<'_, '_> {
    pub fn take(&mut self, file: &MarksFile) -> Result<(), TableFaults> {
        let mut mistakes = Vec::from_iter(file.rows.iter().filter_map(|row| self.typed_astray(row)));
        let mut placed = Vec::new();
        let mut by_answer: HashMap<Option<Cell>, Vec<&Row>> = HashMap::new();
        for row in file.rows.iter().filter(|row| row.is_filled()) {
            match self.place(row, file) {
                Ok(Some(mark)) => {
                    let cell = self.ledger.index.owners(&mark).first().copied();
                    by_answer.entry(cell).or_default().push(row);
                    placed.push((row, mark, cell));
                }
                Ok(None) => {
                    let (who, what, place) = (
                        quote(&row.student),
                        quote(&row.question),
                        format!("{}, {}", one_line(&file.file), row.place),
                    );
                    let text = format!(
                        "The mark for {who} on {what} in {place} is not used: there is no such student or question."
                    );
                    self.warnings.push(Message::new(text).advise("write the ids as scores.csv has them"));
                    self.unowned.extend(self.ledger.index.question(&row.question));
                    self.unplaced.extend(file.is_review.then(|| row.clone()));
                }
                Err(mistake) => mistakes.push(mistake),
            }
        }
        for (row, mark, cell) in placed {
            let Some(mark) = self.news(row, mark, cell, file, &by_answer[&cell]) else { continue };
            match self.check(row, &mark) {
                Ok(()) => self.ledger.add(mark),
                Err(mistake) => mistakes.push(mistake),
            }
        }
        if mistakes.is_empty() { Ok(()) } else { Err(TableFaults::new(&file.file, mistakes)) }
    }

    /// Notices points that were typed over the maximum or the answer.
    fn typed_astray(&self, row: &Row) -> Option<TableFault> {
        let &(student, question) = self.ledger.index.holders(row.key?).first()?;
        let (column, text) =
            (&self.book.columns[question], &self.book.students[student].answers[question].text);
        if let Some(typed) = row.max.filter(|&max| max != column.max && !column.is_void) {
            return Some(astray(&row.place, &typed.to_string(), "max"));
        }
        let is_other = |typed| typed <= column.max && number(text) != Some(typed);
        number(&row.answer).is_some_and(is_other).then(|| astray(&row.place, &row.answer, "answer"))
    }

    /// Returns a mark, still empty, for the work that a row is about. Without a key, that is the work which the
    /// last run had, since nobody has been shown any newer.
    fn place(&self, row: &Row, file: &MarksFile) -> Result<Option<Mark>, TableFault> {
        let mut found = None;
        for index in [&self.last, &self.ledger.index] {
            let named = index.students(&row.student);
            let cell = match row.key {
                Some(key) => {
                    let holders = index.holders(key);
                    holders.iter().find(|(student, _)| named.contains(student)).or(holders.first()).copied()
                }
                None if named
                    .iter()
                    .any(|&at| index.subject.students[at].work != index.subject.students[named[0]].work) =>
                {
                    return Err(TableFault::at(
                        &row.place,
                        format!("{} may be the id of several students", quote(&row.student)),
                        "give this mark in the report, or in the student's own row of review.csv",
                    ));
                }
                None => named.first().copied().zip(index.question(&row.question)),
            };
            found = found.or(cell.map(|cell| (index, cell, named)));
        }
        let Some(key) =
            found.as_ref().map(|(index, (s, q), _)| index.subject.students[*s].keys[*q]).or(row.key)
        else {
            return Ok(None);
        };
        let mut mark = Mark {
            id: String::new(),
            replaces: Vec::new(),
            given: Given::default(),
            key,
            released_key: row.released_key,
            student: row.student.clone(),
            work: row.student.clone(),
            in_group: false,
            question: row.question.clone(),
            max: row.max,
            answer: row.answer.clone(),
            file: file.name().into(),
            is_typed: true,
        };
        if let Some((index, (student, question), named)) = found {
            let (person, (id, max)) = (&index.subject.students[student], &index.subject.questions[question]);
            (mark.work, mark.question, mark.max) = (person.work.clone(), id.clone(), Some(*max));
            // A row that names a group's work, and none of its members, is for them all.
            if named == [student] {
                let is_shared = index.holders(key).len() > 1;
                (mark.student, mark.in_group) = (person.id.clone(), is_shared);
            }
        } else if let [student] = self.last.students(&row.student)[..] {
            mark.work.clone_from(&self.last.subject.students[student].work);
        }
        if let Some(&(student, question)) = self.ledger.index.holders(key).first() {
            mark.answer.clone_from(&self.book.students[student].answers[question].text);
        }
        Ok(Some(mark))
    }

    /// Fills in `mark` if the row is news. `beside` has all of the file's rows about this answer.
    fn news(
        &mut self,
        row: &Row,
        mut mark: Mark,
        cell: Option<Cell>,
        file: &MarksFile,
        beside: &[&Row],
    ) -> Option<Mark> {
        let is_related =
            |other: &&Mark| cell.is_some() || (&other.question, &other.work) == (&mark.question, &mark.work);
        let known = Vec::from_iter(self.ledger.of(cell).into_iter().filter(is_related));
        // A row with no key that keeps its points is still about the work that it gave them to.
        let given_last = known.iter().rfind(|other| other.file == mark.file);
        let is_reworded = |last: &&&Mark| {
            row.key.is_none() && row.given.points.is_some() && last.given.points == row.given.points
        };
        if let Some(last) = given_last.filter(is_reworded).filter(|last| last.key != mark.key) {
            mark = Mark { given: Given::default(), is_typed: true, ..(*last).clone() };
        }
        let for_work = Vec::from_iter(known.iter().copied().filter(|other| other.key == mark.key));
        // The mark that the file gave last, if the row was typed over it. Anyone's copy may be saved as
        // `review.csv`, so there the key alone tells.
        let is_same_row = |last: &&Mark| match &row.id {
            Some(id) => last.id == *id || (last.is_typed && last.replaces.contains(id)),
            None => {
                !(file.is_review && row.saw.is_some())
                    && last.given.marker == row.over(last.given.clone()).marker
            }
        };
        let typed_over = known.iter().copied().rfind(|other| other.file == mark.file).filter(is_same_row);
        let typed_over =
            typed_over.filter(|last| last.bears_on(mark.key) && !beside.iter().any(|row| row.repeats(last)));
        let moved = Vec::from_iter(
            self.ledger.given_to(&mark.student).filter(|other| other.question == mark.question),
        );
        // Taking back one part of a mark may leave what a mark of another file has always said.
        let is_plain = |other: &Mark| {
            row.saw.is_some() || !row.takes_back() || (row.withdraws && other.given.is_empty())
        };
        let is_old = |other: &Mark| row.repeats(other) && (is_plain(other) || other.file == mark.file);
        if typed_over.is_none() && known.iter().copied().chain(moved).any(is_old) {
            let now = Given::together(&in_force(&known, mark.key));
            // A marker's own file keeps its old rows. Elsewhere such a row may be meant anew.
            let is_from_here = |other: &Mark| other.file == mark.file;
            let is_own = !file.is_review
                && known.iter().copied().chain(self.ledger.given_to(&mark.student)).any(is_from_here);
            if row.key.is_none() && !is_own && row.over(now.clone()) != now {
                let (who, what, name) = (quote(&row.student), quote(&row.question), one_line(&file.file));
                let text = format!(
                    "The mark for {who} on {what} in {name}, {} was given before, and is not taken again.",
                    row.place
                );
                self.warnings.push(
                    Message::new(text).advise(
                        "to give it anew, use the report, or that answer's row in a fresh review.csv",
                    ),
                );
            }
            return None;
        }
        let mut saw = match &row.saw {
            Some(ids) => known.iter().copied().filter(|other| ids.contains(&other.id)).cloned().collect(),
            // Whoever types into `review.csv`, or takes a mark back, has seen the last run's results.
            None if file.is_review || row.takes_back() => match in_force(&known, mark.key) {
                now if self.last.subject.students.is_empty() && conflict(&now) => now,
                _ => in_force(&self.ledger.among_first(self.known_then, cell), mark.key),
            },
            None => Vec::new(),
        };
        saw.extend(typed_over.cloned());
        saw.retain(|other| other.bears_on(mark.key));
        let mut replaces =
            Vec::from_iter(row.saw.iter().flatten().chain(saw.iter().map(|other| &other.id)).cloned());
        let shown = Given::together(&in_force(&Vec::from_iter(&saw), mark.key));
        mark.given = row.over(shown.clone());
        if row.id.is_none() && mark.given == shown && !row.takes_back() {
            let now = Given::together(&in_force(&self.ledger.among_first(self.known_then, cell), mark.key));
            if file.is_review && shown.points.is_some() && now.points != shown.points {
                let (who, what, old) = (quote(&row.student), quote(&row.question), join(shown.points, ""));
                let text = format!(
                    "The review.csv that was saved is an old copy. Its {old} for {who} on {what} has been changed since, and is not taken again."
                );
                self.warnings.push(Message::new(text).advise("open review.csv afresh to change that mark"));
            }
            return None;
        } else if row.id.is_none() && mark.given.points.is_none() {
            // Only points settle a conflict of points, and a comment settles none.
            let is_spared = |other: &&Mark| match other.given.points.filter(|_| other.key == mark.key) {
                Some(_) => !row.withdraws,
                None => !other.given.reading.is_empty() && mark.given.reading.is_empty() && !row.takes_back(),
            };
            replaces.retain(|id| saw.iter().filter(is_spared).all(|other| other.id != *id));
        }
        replaces.sort();
        replaces.dedup();
        let own_id = row.id.clone().filter(|id| for_work.iter().all(|other| other.id != *id));
        mark.is_typed = own_id.is_none();
        let content =
            format!("{} {} {:?} {replaces:?} {}", mark.key, mark.student, mark.given, for_work.len());
        mark.id =
            own_id.unwrap_or_else(|| format!("m{:012x}", Fingerprint::of_text(&content).number() >> 16));
        mark.replaces = replaces;
        Some(mark)
    }

    /// Refuses more points than the question is worth, and a row that was copied with another answer's key.
    fn check(&self, row: &Row, mark: &Mark) -> Result<(), TableFault> {
        let index = &self.ledger.index;
        let Some(&(_, question)) = index.holders(mark.key).first() else { return Ok(()) };
        let column = &self.book.columns[question];
        if let Some(points) = mark.given.points.filter(|&points| points > column.max && !column.is_void) {
            let message = format!("{points} is more than the {} that `{}` is worth", column.max, column.id);
            return Err(TableFault::at(&row.place, message, format!("give from 0 to {}", column.max)));
        }
        let names_holder = |index: &Index| {
            index.holders(mark.key).iter().any(|(student, _)| index.students(&row.student).contains(student))
        };
        let names_other = !index.students(&row.student).is_empty()
            && !names_holder(index)
            && !names_holder(&self.last)
            && !self.last.subject.former_matches.contains(&(row.student.clone(), mark.work.clone()));
        if row.id.is_none() && (names_other || index.question(&row.question).is_some_and(|at| at != question))
        {
            let message =
                format!("this row's key is that of another answer: {}, `{}`", quote(&mark.work), column.id);
            return Err(TableFault::at(
                &row.place,
                message,
                "if the row was copied, empty its key; if that work is this student's, match it to them",
            ));
        }
        Ok(())
    }
}
