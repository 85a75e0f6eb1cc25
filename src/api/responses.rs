//! The part of a class run that reads tables of responses.

use super::{Cause, ClassOptions, Error, NamedFile};
use crate::base::message::{Input, Message};
use crate::base::text::{fold, list, one_line, quote};
use crate::course::roster::{Roster, WorkSource};
use crate::grading::columns::assign_columns;
use crate::grading::rubric::Rubric;
use crate::intake::platform;
use crate::intake::responses::{
    ColumnRole, IsQuestion, ResponseFile, ResponseTable, ResponsesError, RosterLookup, column_letters,
};
use crate::output::report::columns;
use std::collections::{BTreeSet, HashSet};

/// Reads the tables of one run, which share the instructor's choices.
pub struct ResponseReader<'a> {
    pub rubric: &'a Rubric,
    pub options: &'a ClassOptions,
    pub roster: Option<&'a Roster>,
    pub is_question: IsQuestion<'a>,
    pub found: Responses,
}

/// What was learnt from the tables, apart from the students' work.
#[derive(Default)]
pub struct Responses {
    /// The names of the files that were read.
    pub files: Vec<String>,
    /// The name of the tool that wrote the first.
    pub tool: Option<&'static str>,
    /// The lines that say which column went where.
    pub notes: Vec<String>,
    pub warnings: Vec<Message>,
    /// The letters and the heading of each column that is not empty.
    pub columns: Vec<(String, String)>,
    /// Texts that were not read, and may name students who responded.
    pub unread_texts: Vec<String>,
    /// The indexes of the questions that have a column.
    answered: BTreeSet<usize>,
    /// The headings of the first table, to which a bare letter refers.
    first_headings: Option<Vec<String>>,
    /// The columns of `read_columns` that some table has.
    named: HashSet<String>,
}

fn questions_of(table: &ResponseTable) -> BTreeSet<usize> {
    let question = |role: &ColumnRole| if let ColumnRole::Answer(at, _) = role { Some(*at) } else { None };
    table.columns.iter().filter_map(|column| question(&column.role)).collect()
}

impl ResponseReader<'_> {
    /// Returns the students of each sheet of the file. `is_alone` says that the run has no other.
    pub fn read(&mut self, file: &NamedFile, is_alone: bool) -> Result<Vec<WorkSource>, Error> {
        Ok(self
            .read_sheets(file, is_alone)
            .map_err(|cause| Cause::Responses { name: one_line(&file.name).into(), cause })?)
    }

    fn read_sheets(&mut self, file: &NamedFile, is_alone: bool) -> Result<Vec<WorkSource>, ResponsesError> {
        let order = self.options.dates;
        // Students see this name, and need not see the instructor's folders.
        let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let read = |sheet| ResponseFile::read(name, &file.bytes, sheet, self.is_question);
        let ResponseFile { tables, unread_sheets, unread_texts } = match read(self.options.sheet.as_deref()) {
            Err(ResponsesError::NoSuchSheet { .. }) if !is_alone => read(None),
            found => found,
        }?;
        self.found.files.push(name.to_owned());
        self.found.unread_texts.extend(unread_texts);
        let unread = Vec::from_iter(unread_sheets.iter().map(|sheet| quote(sheet)));
        self.found.notes.extend(
            (!unread.is_empty())
                .then(|| format!("Sheets of {} that are not read: {}", one_line(name), list(&unread, 8))),
        );

        let sheets = Vec::from_iter(tables.iter().filter_map(|table| table.sheet.clone()));
        let (is_alone, lookup) = (is_alone && tables.len() == 1, self.roster.map(Roster::lookup));
        let (mut sources, mut earlier) = (Vec::new(), Vec::<(BTreeSet<usize>, HashSet<String>)>::new());
        for mut table in tables {
            let (prefix, given) = self.choices_for(&table, is_alone);
            let with_prefix = |mut error: ResponsesError| {
                if let ResponsesError::DoubtfulColumns { columns, .. }
                | ResponsesError::WhoseResponses { columns } = &mut error
                {
                    columns.iter_mut().for_each(|column| column.letters.insert_str(0, &prefix));
                }
                error
            };
            assign_columns(self.rubric, &mut table, &given).map_err(with_prefix)?;
            let (tool, questions, found) = (table.tool, questions_of(&table), &mut self.found);
            found.tool.get_or_insert(tool.name());
            found.answered.extend(&questions);
            found.notes.push(columns::describe(&table, self.rubric));
            let filled = table.columns.iter().enumerate().filter(|(_, column)| !column.is_empty);
            found.columns.extend(
                filled.map(|(at, column)| (prefix.clone() + &column_letters(at), column.heading.clone())),
            );
            let class = table
                .into_class(order, lookup.as_ref().map(|it| it as &dyn RosterLookup))
                .map_err(with_prefix)?;
            found.warnings.extend(class.warnings);

            // Two sheets with the same students and questions are versions, or one of them holds marks.
            let ids: HashSet<String> =
                class.class_work.iter().map(|work| format!("{} {:?}", work.id, work.name)).collect();
            let is_version = |(other_questions, other_ids): &(BTreeSet<usize>, HashSet<String>)| {
                !questions.is_disjoint(other_questions)
                    && 2 * ids.intersection(other_ids).count() > ids.len().max(other_ids.len())
            };
            if earlier.iter().any(is_version) {
                return Err(ResponsesError::WhichSheet { sheets });
            }
            earlier.push((questions, ids));
            let platform = if tool.is_canvas() { platform::CANVAS } else { &platform::SPREADSHEET };
            sources.push(WorkSource {
                name: name.to_owned(),
                work: class.class_work,
                platform: Some(platform),
            });
        }
        Ok(sources)
    }

    /// Returns what stands before the letters of the table's columns, and the pairs of `read_columns` that concern it.
    /// A table with other headings than the first has its name there, as in `7b!D`.
    fn choices_for(&mut self, table: &ResponseTable, is_alone: bool) -> (String, Vec<(String, String)>) {
        let headings = Vec::from_iter(table.columns.iter().map(|column| fold(&column.heading)));
        let is_like_first = *self.found.first_headings.get_or_insert_with(|| headings.clone()) == headings;
        let own = format!("{}!", table.sheet.as_ref().unwrap_or(&table.file));
        let mut given = Vec::new();
        for (written, purpose) in &self.options.read_columns {
            let is_letter = || (0..headings.len()).any(|at| column_letters(at).eq_ignore_ascii_case(written));
            let column = match written.strip_prefix(&own) {
                Some(column) => column,
                None if is_alone
                    || (if is_letter() { is_like_first } else { headings.contains(&fold(written)) }) =>
                {
                    written
                }
                None => continue,
            };
            self.found.named.insert(written.clone());
            given.push((column.to_owned(), purpose.clone()));
        }
        (if is_like_first { String::new() } else { own }, given)
    }

    /// Fails if a choice was for no table. `name` is that of the submissions.
    pub fn finish(self, name: &str) -> Result<Responses, Error> {
        let (ResponseReader { rubric, options, mut found, .. }, name) = (self, name.to_owned());
        let Some(headings) = &found.first_headings else {
            let inputs = [
                (Input::ReadColumn, !options.read_columns.is_empty()),
                (Input::Sheet, options.sheet.is_some()),
                (Input::Dates, options.dates.is_some()),
            ];
            let given = inputs.into_iter().find(|(_, is_given)| *is_given && !options.has_kept_table_choices);
            return given.map_or(Ok(found), |(input, _)| Err(Cause::NotASpreadsheet { name, input }.into()));
        };
        if let Some((column, _)) =
            options.read_columns.iter().find(|(column, _)| !found.named.contains(column))
        {
            let last = column_letters(headings.len().saturating_sub(1));
            return Err(Cause::Responses {
                name,
                cause: ResponsesError::NoSuchColumn { column: column.clone(), last },
            }
            .into());
        }
        let unanswered = rubric.questions.iter().enumerate().filter(|(at, _)| !found.answered.contains(at));
        let unanswered = Vec::from_iter(unanswered.map(|(_, question)| &question.column.id));
        found.warnings.extend((!unanswered.is_empty()).then(|| {
            Message::new(format!(
                "No column answers {}, so those answers wait unless a file has them.",
                list(&unanswered, 30)
            ))
            .set(Input::ReadColumn, "if a column does, name it")
        }));
        Ok(found)
    }
}
