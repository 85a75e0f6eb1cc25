//! Fills in one column of the instructor's gradebook export, and keeps every other byte as it was.

use super::cell_warning::CellWarning;
use super::{EXCUSED, Member, Roster, RosterError};
use crate::base::message::Message;
use crate::base::points::Points;
use crate::grading::marksheet::{Marksheet, Status, Student};
use crate::intake::platform::{MarkColumn, Stage, is_decimal, number};

use crate::base::text::{count, fold, quote, title_words};
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsStr;
use std::path::Path;

/// The gradebook file that goes back to the platform.
pub struct Export {
    /// `gradebook`, with the roster's own extension.
    pub name: String,
    pub bytes: Vec<u8>,
    /// What was filled in, and what was not.
    pub summary: String,
}

impl Roster {
    /// Finds the column for the marks: the one named `asked`, or else the one named like the rubric's
    /// `title`. Students with `EX` or the like in that column become excused. Returns `None` for a roster
    /// that is not meant to be written back.
    pub fn choose_column(
        &mut self,
        asked: Option<&str>,
        title: &str,
    ) -> Result<Option<MarkColumn>, RosterError> {
        let (marks, wanted) = (&self.layout.marks, asked.unwrap_or(title));
        let heading = |column: &MarkColumn| self.table.headings.cell(column.at);
        // From the strictest to the loosest. The first test that any column passes decides.
        let tests: [&dyn Fn(&MarkColumn) -> bool; 4] = [
            &|column| heading(column) == wanted,
            &|column| column.title == wanted,
            &|column| {
                [heading(column), &column.title].iter().any(|name| title_words(name) == title_words(wanted))
            },
            &|column| asked.is_none() && Some(column.at) == self.layout.own_column,
        ];
        let found = tests
            .iter()
            .map(|test| marks.iter().filter(|column| test(column)).collect::<Vec<_>>())
            .find(|found| !found.is_empty());
        let (roster, wanted) = (self.name().to_owned(), wanted.to_owned());
        let column = match found.as_deref().unwrap_or_default() {
            [column] => (*column).clone(),
            [] if asked.is_none() && !self.layout.is_for_import => return Ok(None),
            [] if marks.is_empty() => return Err(RosterError::NoMarkColumn { roster }),
            [] => {
                return Err(RosterError::NoSuchColumn { roster, wanted, titles: self.mark_columns() });
            }
            several => {
                let headings = several.iter().map(|column| heading(column).to_owned()).collect();
                return Err(RosterError::SeveralColumns { roster, wanted, headings });
            }
        };
        for member in &mut self.members {
            let cell = self.table.records[member.row].cell(column.at);
            member.is_excused |= EXCUSED.contains(&&*fold(cell)) || self.layout.not_assigned == Some(cell);
        }
        Ok(Some(column))
    }

    /// Returns the titles of the columns that can take marks. Those that share one are given by their whole headings.
    pub fn mark_columns(&self) -> Vec<String> {
        let marks = &self.layout.marks;
        let is_shared = |title: &str| marks.iter().filter(|other| other.title == title).nth(1).is_some();
        let name = |column: &MarkColumn| match is_shared(&column.title) {
            true => self.table.headings.cell(column.at).to_owned(),
            false => column.title.clone(),
        };
        marks.iter().map(name).collect()
    }

    /// Whether the file writes `7,5`. If it holds no decimals, `;` as its separator says so.
    fn has_decimal_comma(&self) -> bool {
        let columns = self.layout.marks.iter().flat_map(|column| [column.at, column.at + 1]);
        let cells = columns.flat_map(|at| self.table.records.iter().map(move |record| record.cell(at)));
        let mut decimals = cells.filter(|cell| is_decimal(cell));
        decimals.next().map_or(self.table.delimiter == Some(b';'), |cell| cell.contains(','))
    }

    /// The maximum that scores are scaled to, if they are. Only a person knows whether a column that is worth other
    /// points than the rubric is for this homework alone.
    fn scale_to(
        &self,
        column: &MarkColumn,
        max: Points,
        scale: Option<bool>,
    ) -> Result<Option<Points>, RosterError> {
        let (roster, title) = (self.name().to_owned(), column.title.clone());
        match (column.max, scale) {
            (None, Some(true)) => Err(RosterError::NoMaximum { roster, column: title }),
            (Some(worth), _) if worth == max => Ok(None),
            (Some(worth), _) if worth == Points::ZERO && (scale == Some(true) || self.layout.caps) => {
                Err(RosterError::ZeroMaximum { roster, column: title })
            }
            (Some(worth), None) if worth > Points::ZERO => {
                Err(RosterError::OtherMaximum { column: title, worth, max })
            }
            (worth, _) => Ok(worth.filter(|_| scale == Some(true))),
        }
    }

    /// Why the cell of a student with no pending points, which holds `before`, is left as it was.
    fn reason_to_leave(&self, member: &Member, student: &Student, before: &str) -> Option<CellWarning> {
        let is_absent = student.status == Status::Absent && student.score() == Points::ZERO;
        match self.stage(member) {
            Stage::Locked => Some(CellWarning::Locked),
            Stage::Draft => Some(CellWarning::NotHandedIn),
            Stage::Reopened if student.status == Status::Submitted => Some(CellWarning::NotHandedIn),
            _ if !is_absent => None,
            // They may have handed in on paper, or not have been set this work.
            _ if !["", "-"].contains(&before) && number(before) != Some(Points::ZERO) => {
                Some(CellWarning::HasEntry)
            }
            _ if member.receipt.late.is_some() => Some(CellWarning::NotDownloaded),
            Stage::Unknown => Some(CellWarning::UnknownStatus),
            _ => self.has_unmatched_work.then_some(CellWarning::WorkWithoutOwner),
        }
    }

    /// Writes the scores into `column`, and adds warnings to `book`. Returns `None` if the platform would take
    /// no score at all.
    pub fn export(
        &self,
        book: &mut Marksheet,
        column: &MarkColumn,
        scale: Option<bool>,
    ) -> Result<Option<Export>, RosterError> {
        let (max, title) = (book.max(), quote(&column.title));
        if self.layout.has_scale {
            let why = "the assignment is graded on a scale, so the import would skip every number";
            let warning = Message::new(format!("No gradebook is written: in {} {why}.", self.name()));
            book.warnings
                .push(warning.advise("set its grade type to points, and download the worksheet again"));
            return Ok(None);
        }
        let scale_to = self.scale_to(column, max, scale)?;
        let students: HashMap<&str, _> =
            book.students.iter().map(|student| (student.id.as_str(), student)).collect();
        let comma = self.has_decimal_comma();
        let mut values = Vec::new();
        // Counts for the summary, and the ids that each warning names.
        let (mut filled, mut replaced, mut pending) = (0, 0, 0);
        let mut warned: BTreeMap<CellWarning, Vec<String>> = BTreeMap::new();
        for member in &self.members {
            let student =
                students.get(member.id.as_str()).filter(|student| student.status != Status::Excused);
            let Some(student) = student else { continue };
            let record = &self.table.records[member.row];
            let before = record.cell(column.at);
            let mut warn = |warning| warned.entry(warning).or_default().push(quote(&member.id));
            if student.pending() > Points::ZERO {
                pending += 1;
                if number(before).is_some() {
                    warn(CellWarning::EarlierMarkStands);
                }
                continue;
            }
            if let Some(reason) = self.reason_to_leave(member, student, before) {
                warn(reason);
                continue;
            }
            let mut score = scale_to.map_or(student.score(), |worth| student.score().scaled(max, worth));
            if let Some(most) = column.max.filter(|&most| self.layout.caps && score > most) {
                score = most;
                warn(CellWarning::Capped);
            }
            filled += 1;
            if number(before) != Some(score) {
                replaced += usize::from(number(before).is_some());
                let value = score.to_string().replace('.', if comma { "," } else { "." });
                values.push((member.row, value));
            }
        }

        book.warnings.extend(warned.iter().map(|(warning, ids)| warning.message(ids)));
        if column.max == Some(Points::ZERO) && max > Points::ZERO {
            let warning = Message::new(format!("{title} is worth 0 in the gradebook, and the rubric {max}."));
            book.warnings.push(warning.advise("give it points on the platform"));
        }
        let mut summary =
            format!("{title} is filled in for {filled} of {}", count(self.members.len(), "student"));
        summary.extend(scale_to.map(|worth| format!(", scaled to {worth}")));
        summary.extend((replaced > 0).then(|| format!(", in place of {}", count(replaced, "other mark"))));
        summary.extend(
            (pending > 0).then(|| format!("; {pending} left out until their pending points are marked")),
        );
        let extension = Path::new(self.name()).extension().and_then(OsStr::to_str);
        // A workbook's sheet is written back as CSV.
        let extension = extension.filter(|_| self.csv.is_some()).unwrap_or("csv");
        let bytes = match &self.csv {
            Some((encoding, text)) => encoding.write(&self.table.with_values(text, column.at, &values)),
            None => self.table.with_values("", column.at, &values).into_bytes(),
        };
        Ok(Some(Export { name: format!("gradebook.{extension}"), bytes, summary }))
    }
}
