//! Gives each column of a class's spreadsheet to its question. Where that would be a guess, it fails.

mod heading;

pub use heading::HeadingIndex;

use crate::base::text::fold;
use crate::grading::rubric::Rubric;
use crate::intake::responses::{
    ColumnRole, DoubtfulColumn, MatchedBy, OpenColumn, ResponseTable, ResponsesError, TableColumn,
    column_letters, split_number,
};
use std::collections::BTreeMap;

/// What `--read-column` may call a column, besides a question.
const OTHER_USES: [(&str, ColumnRole); 4] = [
    ("student", ColumnRole::Id),
    ("name", ColumnRole::Name),
    ("timestamp", ColumnRole::Time),
    ("attempt", ColumnRole::Attempt),
];

/// Settles the role of every column. `given` holds the pairs from `--read-column`.
pub fn assign_columns(
    rubric: &Rubric,
    table: &mut ResponseTable,
    given: &[(String, String)],
) -> Result<(), ResponsesError> {
    follow_flags(rubric, &mut table.columns, given)?;
    let index = HeadingIndex::new(rubric);
    let mut assignment = Assignment { rubric, table, guesses: BTreeMap::new() };
    assignment.match_headings(&index);
    assignment.find_names();
    assignment.match_positions(&index);
    assignment.finish(&index)
}

fn follow_flags(
    rubric: &Rubric,
    columns: &mut [TableColumn],
    given: &[(String, String)],
) -> Result<(), ResponsesError> {
    let mut roles = BTreeMap::new();
    for (column, purpose) in given {
        let by_letters = (0..columns.len()).find(|&at| column_letters(at).eq_ignore_ascii_case(column));
        let by_heading =
            Vec::from_iter((0..columns.len()).filter(|&at| fold(&columns[at].heading) == fold(column)));
        let at = by_letters.or(by_heading.first().copied().filter(|_| by_heading.len() == 1));
        let last = column_letters(columns.len().saturating_sub(1));
        let at = at.ok_or_else(|| ResponsesError::NoSuchColumn { column: column.clone(), last })?;
        let other_use = OTHER_USES.iter().find(|(name, _)| name == purpose);
        let role = match (rubric.labels.find(purpose), other_use) {
            _ if purpose.is_empty() => ColumnRole::Other,
            (Some(question), _) => ColumnRole::Answer(question, MatchedBy::Flag),
            (None, Some((_, role))) => role.clone(),
            (None, None) => {
                let ids = rubric.questions.iter().map(|question| question.column.id.clone());
                let known = ids.chain(OTHER_USES.map(|(name, _)| name.to_owned())).collect();
                return Err(ResponsesError::NoSuchUse { given: purpose.clone(), known });
            }
        };
        roles.insert(at, role);
    }
    // A column that the instructor names replaces those that were recognised for the same use.
    for column in columns.iter_mut() {
        let is_name = matches!(column.role, ColumnRole::FirstName | ColumnRole::LastName);
        if roles.values().any(|role| *role == column.role || (is_name && *role == ColumnRole::Name)) {
            column.role = ColumnRole::Other;
        }
    }
    let names =
        Vec::from_iter(roles.iter().filter(|(_, role)| **role == ColumnRole::Name).map(|(at, _)| *at));
    if let [first, last] = names[..] {
        roles.extend([(first, ColumnRole::FirstName), (last, ColumnRole::LastName)]);
    }
    for (at, role) in roles {
        columns[at].role = role;
    }
    Ok(())
}

struct Assignment<'a> {
    rubric: &'a Rubric,
    table: &'a mut ResponseTable,
    /// The columns whose headings name a question, but not for certain, each with the likeliest question.
    guesses: BTreeMap<usize, Option<usize>>,
}

impl Assignment<'_> {
    /// The columns that have no question yet, with their indexes.
    fn open_columns(&self) -> Vec<(usize, OpenColumn)> {
        let open = |(at, column): (usize, &TableColumn)| match &column.role {
            ColumnRole::Open(open) => Some((at, open.clone())),
            _ => None,
        };
        self.table.columns.iter().enumerate().filter_map(open).collect()
    }

    /// The indexes of the questions that have no column yet.
    fn open_questions(&self) -> Vec<usize> {
        let mut is_open = vec![true; self.rubric.questions.len()];
        for column in &self.table.columns {
            if let ColumnRole::Answer(question, _) = column.role {
                is_open[question] = false;
            }
        }
        (0..is_open.len()).filter(|&at| is_open[at]).collect()
    }

    fn match_headings(&mut self, index: &HeadingIndex) {
        let mut claims: BTreeMap<Vec<usize>, Vec<(usize, MatchedBy)>> = BTreeMap::new();
        for (at, open) in self.open_columns().into_iter().filter(|(_, open)| !open.is_doubtful) {
            if let Some((questions, by)) = index.find(&open.wording) {
                claims.entry(questions).or_default().push((at, by));
            }
        }
        let mut claims = Vec::from_iter(claims);
        claims.sort_by_key(|(questions, _)| questions.len());
        let is_flagged = |question: &usize, table: &ResponseTable| {
            table.columns.iter().any(|column| column.role == ColumnRole::Answer(*question, MatchedBy::Flag))
        };
        for (mut questions, mut columns) in claims {
            if questions.iter().all(|question| is_flagged(question, self.table)) {
                columns.iter().for_each(|&(at, _)| self.table.columns[at].role = ColumnRole::Other);
                continue;
            }
            let open = self.open_questions();
            questions.retain(|question| open.contains(question));
            // A form keeps the empty column of a question that was deleted and written again.
            if columns.len() > questions.len() {
                columns.retain(|&(at, _)| !self.table.columns[at].is_empty);
            }
            // Questions that share a prompt take its columns in order.
            for (nth, &(at, by)) in columns.iter().enumerate() {
                if columns.len() == questions.len() {
                    let by = if columns.len() > 1 { MatchedBy::Position } else { by };
                    self.table.columns[at].role = ColumnRole::Answer(questions[nth], by);
                } else {
                    self.guesses.insert(at, questions.get(nth).copied());
                }
            }
        }
    }

    /// Where no heading says whose response a row is, takes the only unknown column before the answers for
    /// the names, if its cells mostly differ.
    fn find_names(&mut self) {
        let columns = &self.table.columns;
        if columns.iter().any(|column| column.role.names_student() && !column.is_empty) {
            return;
        }
        let is_answer = |at: &usize| match &columns[*at].role {
            ColumnRole::Open(open) => position(open).is_some() || self.guesses.contains_key(at),
            role => matches!(role, ColumnRole::Answer(..)),
        };
        let Some(first_answer) = (0..columns.len()).find(is_answer) else { return };
        let mut before = self.open_columns();
        before.retain(|(at, _)| *at < first_answer && !columns[*at].is_empty);
        // In a form, such a column may as well be a question in other words.
        if let [(at, _)] = before[..]
            && (at == 0 || self.open_questions().is_empty())
            && 2 * self.table.distinct_cells(at) > self.table.response_count()
        {
            self.table.columns[at].role = ColumnRole::Name;
        }
    }

    /// Gives `Q3` or `Response 3` to the third question, and the only column to the only question.
    fn match_positions(&mut self, index: &HeadingIndex) {
        let (questions, open) = (&self.rubric.questions, self.open_questions());
        let mut columns = self.open_columns();
        columns.retain(|(at, open)| !self.guesses.contains_key(at) && !open.is_doubtful);
        let numbered = Vec::from_iter(columns.iter().filter_map(|(at, open)| Some((*at, position(open)?))));
        // Where ids have numbers of their own, `Question 3` may mean `q3` and not the third.
        let ids = Vec::from_iter(questions.iter().map(|question| split_number(&question.column.id)));
        let are_ids_in_order =
            ids.iter().zip(1..).all(|(id, nth)| id.is_none_or(|(number, _)| number == nth));
        // Moodle numbers the questions of the quiz, which need not be those of the rubric.
        let is_quiz = columns.iter().any(|(_, open)| open.number.is_some());
        let numbers = Vec::from_iter(numbered.iter().map(|(_, number)| number.wrapping_sub(1)));
        let mut distinct = numbers.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let is_like_another = |(_, column): &(usize, OpenColumn)| {
            let similar = index.most_similar(&column.wording, &open).zip(column.number);
            similar.is_some_and(|(question, number)| question + 1 != number)
        };
        let is_certain = match is_quiz {
            true => numbers == open && !columns.iter().any(is_like_another),
            false => {
                are_ids_in_order
                    && distinct.len() == numbers.len()
                    && numbers.iter().all(|at| open.contains(at))
            }
        };
        for (&(at, _), question) in numbered.iter().zip(numbers) {
            if is_certain {
                self.table.columns[at].role = ColumnRole::Answer(question, MatchedBy::Position);
            } else if !open.is_empty() && !is_quiz {
                self.guesses.insert(at, Some(question).filter(|question| open.contains(question)));
            }
        }
        columns.retain(|(at, _)| !self.table.columns[*at].is_empty);
        if let ([(at, _)], [_], [question]) = (&columns[..], &questions[..], &open[..])
            && self.guesses.is_empty()
        {
            self.table.columns[*at].role = ColumnRole::Answer(*question, MatchedBy::Position);
        }
    }

    /// Fails if a column that is left over may answer a question. Otherwise such columns are not read.
    fn finish(self, index: &HeadingIndex) -> Result<(), ResponsesError> {
        let (open, mut left) = (self.open_questions(), self.open_columns());
        let id = |at: usize| self.rubric.questions[at].column.id.clone();
        let questions = Vec::from_iter(open.iter().copied().map(id));
        left.retain(|(at, _)| {
            !self.table.columns[*at].is_empty && (!open.is_empty() || self.guesses.contains_key(at))
        });
        if !left.is_empty() {
            let mut free = open.clone();
            let doubtful = |(nth, (at, column)): (usize, &(usize, OpenColumn))| {
                let likeliest = || {
                    let in_order =
                        open.get(nth).filter(|question| open.len() == left.len() && free.contains(question));
                    index.most_similar(&column.wording, &free).or(in_order.copied())
                };
                let guess = self
                    .guesses
                    .get(at)
                    .copied()
                    .unwrap_or_else(likeliest)
                    .filter(|guess| free.contains(guess));
                free.retain(|question| Some(*question) != guess);
                let heading = self.table.columns[*at].heading.clone();
                DoubtfulColumn { letters: column_letters(*at), heading, guess: guess.map(id) }
            };
            let columns = left.iter().enumerate().map(doubtful).collect();
            return Err(ResponsesError::DoubtfulColumns { columns, questions });
        }
        let has_uploads = self.table.columns.iter().any(|column| column.role == ColumnRole::Upload);
        if open.len() == self.rubric.questions.len() && !has_uploads {
            return Err(ResponsesError::NoAnswers { questions });
        }
        for (at, _) in self.open_columns() {
            self.table.columns[at].role = ColumnRole::Other;
        }
        Ok(())
    }
}

/// Returns the question's number, from 1, if that is all that is known of the column. `Q3 (2 points)` gives 3.
fn position(column: &OpenColumn) -> Option<usize> {
    let is_bare = |rest: &str| {
        rest.is_empty()
            || rest.strip_prefix('(').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    match split_number(&column.wording) {
        _ if column.number.is_some() => column.number,
        Some((number, rest)) if is_bare(rest) => Some(number),
        _ => None,
    }
}
