//! Turns a table, whose columns have their questions, into each student's work.

use super::DoubtfulColumn;
use super::cell_text;
use super::latest::LatestRow;
use super::respondents::{Identity, Respondent};
use super::{
    ColumnRole, DateOrder, ResponseTable, ResponsesError, RosterLookup, TableColumn, cell, column_letters,
};
use crate::base::spreadsheet::Record;
use crate::base::text::{clip, natural_order, one_line};
use crate::intake::submission::{
    AnswerCell, CellDoubt, Class, FolderItem, Receipt, Response, StudentWork, WorkItem,
};
use hashbrown::{HashMap, HashSet};
use rayon::prelude::*;

impl ResponseTable {
    /// Returns the class. `order` says how dates are read, and by default is worked out.
    pub fn into_class(
        self,
        order: Option<DateOrder>,
        roster: Option<&dyn RosterLookup>,
    ) -> Result<Class, ResponsesError> {
        let mut warnings = Vec::new();
        let identities = self.identities(roster);
        if identities
            .iter()
            .all(|Identity { id, email, name }| id.is_none() && email.is_none() && name.is_none())
        {
            let is_free =
                |at: &usize| self.columns[*at].role == ColumnRole::Other && !self.columns[*at].is_empty;
            let mut places = Vec::from_iter(0..self.columns.len());
            places.sort_by_key(|at| !is_free(at));
            let column = |at: usize| DoubtfulColumn {
                letters: column_letters(at),
                heading: self.columns[at].heading.clone(),
                guess: None,
            };
            return Err(ResponsesError::WhoseResponses { columns: places.into_iter().map(column).collect() });
        }
        let respondents = self.respondents(identities, roster, &mut warnings);
        let latest = self.latest_rows(&respondents, order, &mut warnings)?;

        let respondents = respondents.into_par_iter().zip(latest);
        let mut class_work: Vec<_> =
            respondents.map(|(respondent, latest)| self.student_work(respondent, latest)).collect();
        number_repeated_ids(&mut class_work);
        class_work.par_sort_by(|a, b| natural_order(&a.id, &b.id));
        Ok(Class { class_work, warnings, ..Class::default() })
    }

    /// Returns a row as a file. `rivals` are the other rows that may be the one that counts.
    fn read_row(&self, row: &Record, rivals: &[usize]) -> FolderItem {
        let is_unfinished = self.is_unfinished(row, self.time_column());
        let upload =
            self.columns_of(&ColumnRole::Upload).into_iter().find(|&at| !cell_text(row, at).is_empty());
        let mut response = Response {
            text: String::with_capacity(row.cells.iter().map(|cell| cell.len() + 1).sum()),
            cells: Vec::with_capacity(row.cells.len()),
            upload,
        };
        for (column, TableColumn { role, .. }) in self.columns.iter().enumerate() {
            let &ColumnRole::Answer(question, _) = role else { continue };
            let (text, doubt) =
                cell::answer(row.cells.get(column).map_or("", String::as_str), row.kind(column));
            let is_spare = |next: &TableColumn| next.heading.is_empty() && next.role == ColumnRole::Other;
            let runs_on =
                self.columns.get(column + 1).is_some_and(is_spare) && !cell_text(row, column + 1).is_empty();
            let differs = |&rival: &usize| {
                !["", cell_text(row, column)].contains(&cell_text(&self.rows[rival], column))
            };
            let doubt = doubt
                .or((is_unfinished && !text.trim().is_empty()).then_some(CellDoubt::Unfinished))
                .or(runs_on.then_some(CellDoubt::RunsOn))
                .or(rivals.iter().any(differs).then_some(CellDoubt::OtherRow));
            let start = response.text.len();
            response.text.extend([&text, "\n"]);
            response.cells.push(AnswerCell {
                question,
                column,
                span: (start..start + text.len()).into(),
                doubt,
            });
        }
        FolderItem::of_response(format!("{}, {}", self.file, row.place()), response)
    }

    fn student_work(&self, respondent: Respondent, latest: LatestRow) -> StudentWork {
        let (Identity { id, email, name }, time_column) = (respondent.identity, self.time_column());
        let work_item = |row: usize, rivals: &[usize]| WorkItem {
            item: self.read_row(&self.rows[row], rivals),
            own_name: Some(String::new()),
        };
        let others = respondent.rows.into_iter().filter(|&row| row != latest.index);
        let (unfinished, earlier): (Vec<usize>, Vec<usize>) =
            others.partition(|&row| self.is_unfinished(&self.rows[row], time_column));
        let rivals = if latest.is_guess || respondent.is_guess { &earlier[..] } else { &[] };
        let (row, known_by) = (&self.rows[latest.index], id.as_ref().or(email.as_ref()).or(name.as_ref()));
        let submitted = time_column.map(|at| cell_text(row, at)).filter(|time| !time.is_empty());
        StudentWork {
            id: known_by.cloned().unwrap_or_else(|| format!("row-{}", row.number)),
            // A lone id, address or name is matched to the roster as a folder's name is.
            is_named_by_hand: [&id, &email, &name].into_iter().flatten().count() <= 1,
            name,
            email,
            receipt: Receipt {
                submitted: submitted.map(|time| one_line(&clip(time, 80)).into()),
                ..Receipt::default()
            },
            work_items: vec![work_item(latest.index, rivals)],
            earlier: earlier.iter().map(|&row| work_item(row, &[])).collect(),
            unused: unfinished
                .iter()
                .map(|&row| work_item(row, &[]).item.unused("is an attempt that was not finished"))
                .collect(),
            ..StudentWork::default()
        }
    }
}

/// Makes the ids distinct: a second `Ana Díaz` becomes `Ana Díaz (2)`.
pub fn number_repeated_ids(class_work: &mut [StudentWork]) {
    let mut taken = HashSet::with_capacity(class_work.len());
    let mut copies: HashMap<String, usize> = HashMap::new();
    for work in class_work {
        let plain = work.id.clone();
        while !taken.insert(work.id.clone()) {
            let count = copies.entry_ref(&plain).or_insert(1);
            *count += 1;
            work.id = format!("{plain} ({count})");
        }
    }
}
