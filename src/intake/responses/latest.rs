//! Finds each student's latest response: by the attempt's number, by the time, or else by the row.

use super::cell_text;
use super::respondents::Respondent;
use super::timestamp::Timestamp;
use super::{ColumnRole, DateOrder, ResponseTable, ResponsesError, Tool};
use crate::base::message::{Input, Message};
use crate::base::spreadsheet::{CellKind, Record};

/// The row that counts among one student's.
#[derive(Clone, Copy)]
pub struct LatestRow {
    pub index: usize,
    /// Nothing but its place says that it is the latest.
    pub is_guess: bool,
}

/// Returns the row with the greatest key, if every row has a key and no other has that one.
fn greatest<K: Ord>(rows: &[usize], key: impl Fn(usize) -> Option<K>) -> Option<usize> {
    let keys: Vec<(K, usize)> = rows.iter().map(|&row| Some((key(row)?, row))).collect::<Option<_>>()?;
    let (greatest, row) = keys.iter().max()?;
    (keys.iter().filter(|(key, _)| key == greatest).count() == 1).then_some(*row)
}

/// Returns the index of the latest of some times, if it is the same however their dates are read.
pub fn latest_time<'a>(times: impl Iterator<Item = Option<&'a str>>) -> Option<usize> {
    let times: Vec<Timestamp> = times.map(|time| Timestamp::parse(time?)).collect::<Option<_>>()?;
    // A spreadsheet that left some dates as text may have misread the others.
    let is_alike = |time: &Timestamp| {
        time.unknown_words == times[0].unknown_words && time.depends_on_order() == times[0].depends_on_order()
    };
    let places = Vec::from_iter(0..times.len());
    let fits = |order: &DateOrder| times.iter().all(|time| is_alike(time) && time.read(*order).is_some());
    let orders = DateOrder::BOTH.into_iter().filter(fits);
    let mut latest = orders.map(|order| greatest(&places, |at| times[at].read(order)));
    latest.next()?.filter(|&first| latest.all(|other| other == Some(first)))
}

/// What tells the order of a table's responses.
struct Chronology<'a> {
    table: &'a ResponseTable,
    time_column: Option<usize>,
    attempt_column: Option<usize>,
    times: Vec<Option<Timestamp>>,
}

impl Chronology<'_> {
    fn of(table: &ResponseTable) -> Chronology<'_> {
        let time_column = table.time_column();
        let mut times = Vec::from_iter(table.rows.iter().map(|row| Timestamp::parse(row.cell(time_column?))));
        // A spreadsheet that expects the other order leaves some dates as text, and misreads the rest.
        if times.iter().flatten().any(Timestamp::depends_on_order) {
            for (time, row) in times.iter_mut().zip(&table.rows) {
                time.take_if(|_| time_column.is_some_and(|at| row.kind(at) == CellKind::Date));
            }
        }
        let attempt_column = table.columns_of(&ColumnRole::Attempt).first().copied();
        Chronology { table, time_column, attempt_column, times }
    }

    fn latest(&self, rows: &[usize], order: DateOrder) -> LatestRow {
        let is_finished = |row: &usize| !self.table.is_unfinished(&self.table.rows[*row], self.time_column);
        let finished = Vec::from_iter(rows.iter().copied().filter(is_finished));
        let rows = if finished.is_empty() { rows } else { &finished };
        let attempt = |row: usize| cell_text(&self.table.rows[row], self.attempt_column?).parse::<u32>().ok();
        let time = |row: usize| {
            let (time, first) = (self.times[row].as_ref()?, self.times[rows[0]].as_ref()?);
            time.read(order).filter(|_| time.unknown_words == first.unknown_words)
        };
        // Among rows of the same time, the lowest counts.
        let has_times = rows.iter().all(|&row| time(row).is_some());
        let by_place = || rows.iter().copied().max_by_key(|&row| time(row).filter(|_| has_times));
        match greatest(rows, attempt).or_else(|| greatest(rows, time)) {
            Some(index) => LatestRow { index, is_guess: false },
            None => LatestRow { index: by_place().unwrap_or(rows[0]), is_guess: rows.len() > 1 },
        }
    }

    /// Works out whether the day or the month comes first, where that decides anything.
    fn date_order(
        &self,
        class: &[Respondent],
        warnings: &mut Vec<Message>,
    ) -> Result<DateOrder, ResponsesError> {
        let only = |fits: &dyn Fn(DateOrder) -> bool| match DateOrder::BOTH.map(fits) {
            [true, false] => Some(DateOrder::DayFirst),
            [false, true] => Some(DateOrder::MonthFirst),
            _ => None,
        };
        let read_all = |order| self.times.iter().flatten().map(move |time| time.read(order));
        if let Some(order) = only(&|order| read_all(order).all(|time| time.is_some())) {
            return Ok(order);
        }
        let is_disputed = |respondent: &&Respondent| {
            let [one, other] = DateOrder::BOTH.map(|order| self.latest(&respondent.rows, order).index);
            one != other
        };
        let Some(disputed) = class.iter().filter(|respondent| respondent.rows.len() > 1).find(is_disputed)
        else {
            return Ok(DateOrder::MonthFirst);
        };
        // A form adds each response below the last.
        if let Some(order) = only(&|order| read_all(order).is_sorted()) {
            let text =
                format!("The dates were read {}, which puts the rows in the order of time.", order.name());
            warnings.push(Message::new(text).set(Input::Dates, "if that is wrong, give their order"));
            return Ok(order);
        }
        let row = &self.table.rows[disputed.rows[0]];
        let date = self.time_column.map_or("", |at| cell_text(row, at)).to_owned();
        Err(ResponsesError::WhichDateOrder { row: row.number, date })
    }
}

impl ResponseTable {
    pub(super) fn time_column(&self) -> Option<usize> {
        self.columns.iter().position(|column| column.role == ColumnRole::Time)
    }

    /// Whether the row is an attempt at a Moodle quiz that was never completed.
    pub(super) fn is_unfinished(&self, row: &Record, time_column: Option<usize>) -> bool {
        self.tool == Tool::MoodleQuiz && time_column.is_some_and(|at| cell_text(row, at).is_empty())
    }

    /// Returns the row that counts for each student of the `class`.
    pub(super) fn latest_rows(
        &self,
        class: &[Respondent],
        order: Option<DateOrder>,
        warnings: &mut Vec<Message>,
    ) -> Result<Vec<LatestRow>, ResponsesError> {
        if class.len() == self.rows.len() {
            return Ok(class
                .iter()
                .map(|respondent| LatestRow { index: respondent.rows[0], is_guess: false })
                .collect());
        }
        let chronology = Chronology::of(self);
        let order = order.map_or_else(|| chronology.date_order(class, warnings), Ok)?;
        Ok(class.iter().map(|respondent| chronology.latest(&respondent.rows, order)).collect())
    }
}
