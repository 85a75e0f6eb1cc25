//! The matches that the instructor gives, with `--match` or in a file.

use super::index::RosterIndex;
use super::matching::OwnerMatch;
use super::{Roster, RosterError};
use crate::base::message::Message;
use crate::base::spreadsheet::{Record, Writer};
use crate::base::text::{count, join, list, loose_id, quote};
use crate::intake::decode::tidy;
use crate::intake::one_column;
use crate::intake::submission::{StudentWork, stem};
use crate::intake::table::{TableFault, TableFaults};
use std::collections::HashMap;

/// What a file of matches says in place of a student's id.
const NOBODY: &str = "nobody";

/// A table with the columns `work` and `student`.
pub struct MatchesFile {
    name: String,
    rows: Vec<MatchRow>,
}

struct MatchRow {
    work: String,
    student: String,
    row: Record,
}

impl MatchesFile {
    /// Reads CSV or a workbook. A row with no student is not decided yet, and is left out.
    pub fn read(name: &str, bytes: &[u8]) -> Result<MatchesFile, RosterError> {
        let mut rows = Vec::new();
        for table in one_column::read(bytes, &[&["work", "student"]]).map_err(|fault| fault.of_file(name))? {
            let [work, student] =
                ["work", "student"].map(|name| table.headings.column(name).unwrap_or_default());
            let decided = table.records.into_iter().filter(|row| !row.cell(student).is_empty());
            rows.extend(decided.map(|row| MatchRow {
                work: row.cell(work).into(),
                student: row.cell(student).into(),
                row,
            }));
        }
        Ok(MatchesFile { name: name.into(), rows })
    }

    /// Returns a file of these matches. An empty student is nobody.
    pub fn write(matches: &[(String, String)]) -> Vec<u8> {
        let mut writer = Writer::new();
        writer.row(["work", "student"]);
        for (work, student) in matches {
            writer.row([work.as_str(), if student.is_empty() { NOBODY } else { student }]);
        }
        writer.finish()
    }

    /// Returns the matches in the form that `write` takes.
    pub fn pairs(self) -> impl Iterator<Item = (String, String)> {
        self.rows
            .into_iter()
            .map(|row| (row.work, if row.student == NOBODY { String::new() } else { row.student }))
    }

    pub fn works(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| &*row.work)
    }
}

/// An id without what a spreadsheet or a word processor may change, such as the kind of a space or a dash.
fn work_key(id: &str) -> String {
    loose_id(&join(tidy(id.to_owned()).split_whitespace(), " "))
}

/// Looks up pieces of work by their ids.
struct WorkIndex<'a> {
    class_work: &'a [StudentWork],
    exact: HashMap<&'a str, usize>,
    /// By `work_key`. `None` where that fits several.
    loose: HashMap<String, Option<usize>>,
}

impl<'a> WorkIndex<'a> {
    fn new(class_work: &'a [StudentWork]) -> WorkIndex<'a> {
        let mut index = WorkIndex { class_work, exact: HashMap::new(), loose: HashMap::new() };
        for (at, work) in class_work.iter().enumerate() {
            index.exact.entry(&work.id).or_insert(at);
            index.loose.entry(work_key(&work.id)).and_modify(|known| *known = None).or_insert(Some(at));
        }
        index
    }

    fn by_id(&self, id: &str) -> Option<usize> {
        self.exact.get(id).copied().or_else(|| *self.loose.get(&work_key(id))?)
    }

    /// Finds work by the name of one of its files without the extension, which is its id under
    /// `--platform none`. Also returns whether that file is from an earlier attempt.
    fn by_file(&self, name: &str) -> Option<(usize, bool)> {
        self.class_work.iter().enumerate().find_map(|(at, work)| {
            let mut pieces = work.work_items.iter().chain(&work.earlier);
            let place =
                pieces.position(|piece| !piece.item.name.contains('/') && stem(&piece.item.name) == name)?;
            Some((at, place >= work.work_items.len()))
        })
    }
}

/// Adds an owner, or with `None` only settles that the work has no others.
fn give(owners: &mut Option<Vec<usize>>, member: Option<usize>) {
    let owners = owners.get_or_insert_default();
    let new = member.filter(|member| !owners.contains(member));
    owners.extend(new);
}

impl Roster {
    /// For each piece of work, the owners that the instructor gives it, if any. A flag overrules the file.
    pub(super) fn given_owners(
        &self,
        index: &RosterIndex,
        class_work: &[StudentWork],
        (flags, file): (&[(String, String)], Option<&MatchesFile>),
        warnings: &mut Vec<Message>,
    ) -> Result<Vec<Option<OwnerMatch>>, RosterError> {
        if flags.is_empty() && file.is_none() {
            return Ok(vec![None; class_work.len()]);
        }
        let works = WorkIndex::new(class_work);
        let mut by_flag = vec![None; class_work.len()];
        for (work, id) in flags {
            let found = works.by_id(work).map(|at| (at, false)).or_else(|| works.by_file(work));
            let (at, is_earlier) = found.ok_or_else(|| RosterError::NoSuchWork { work: work.clone() })?;
            match index.by_anything(id) {
                _ if id.is_empty() && is_earlier => {}
                _ if id.is_empty() => give(&mut by_flag[at], None),
                &[member] => give(&mut by_flag[at], Some(member)),
                _ => {
                    let (roster, work, id) = (self.name().into(), work.clone(), id.clone());
                    return Err(RosterError::NoSuchStudent { roster, work, id });
                }
            }
        }
        let mut by_file = vec![None; class_work.len()];
        if let Some(MatchesFile { name, rows }) = file {
            let (mut mistakes, mut spare) = (Vec::new(), Vec::new());
            for MatchRow { work, student, row } in rows {
                match (works.by_id(work), index.by_anything(student)) {
                    (None, _) => spare.push(quote(work)),
                    (Some(at), &[member]) => give(&mut by_file[at], Some(member)),
                    (Some(at), []) if student.eq_ignore_ascii_case(NOBODY) => give(&mut by_file[at], None),
                    _ => mistakes.push(TableFault::in_row(
                        row,
                        format!("no one student in {} is {}", self.name(), quote(student)),
                        format!("write an id from the roster, or `{NOBODY}`"),
                    )),
                }
            }
            if !mistakes.is_empty() {
                return Err(TableFaults::new(name, mistakes).into());
            }
            warnings.extend((!spare.is_empty()).then(|| {
                format!(
                    "{name} has {} for work that is not here: {}.",
                    count(spare.len(), "row"),
                    list(&spare, 4)
                )
                .into()
            }));
        }
        // Several sources may have work under one id.
        let owners = |work: &StudentWork| {
            let at = works.by_id(&work.id)?;
            by_flag[at].clone().or_else(|| by_file[at].clone()).map(OwnerMatch::Sure)
        };
        Ok(class_work.iter().map(owners).collect())
    }
}
