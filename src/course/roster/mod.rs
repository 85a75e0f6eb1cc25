//! The roster: reads the list of students, matches work to them, and fills in the platform's gradebook.

mod absence;
mod affix;
mod cell_warning;
mod class_list;
mod error;
mod export;
mod given;
mod headings;
mod index;
mod inference;
mod join;
mod matching;
mod name_line;
mod sources;

pub use error::RosterError;
pub use export::Export;
pub use given::MatchesFile;
pub use join::{MatchHints, UngradedStudent};
pub use sources::{WorkSource, join_sources};

use crate::base::spreadsheet::{Record, Writer};
use crate::base::text::{fold, join, loose_id, quote};
use crate::grading::marksheet::Receipt;
use crate::intake::decode::FileEncoding;
use crate::intake::platform::{Platform, RosterLayout};
use crate::intake::table::{Table, TableFault, TableFaults};
use std::collections::{HashMap, HashSet};

/// The words by which platforms and people excuse a student, in lower case.
const EXCUSED: &[&str] = &["ex", "excused", "exempt", "exempted"];

/// A student on the roster.
pub struct Member {
    pub id: String,
    /// Usernames and the like.
    pub other_ids: Vec<String>,
    pub name: String,
    pub email: Option<String>,
    group: Option<String>,
    receipt: Receipt,
    is_excused: bool,
    /// The instructor said which work is theirs.
    is_confirmed: bool,
    /// The index of the student's row among the table's records.
    row: usize,
}

pub struct Roster {
    pub members: Vec<Member>,
    /// The platform whose gradebook export it is, if any.
    pub platform: Option<&'static Platform>,
    /// Lines for the summary, about what was inferred of the list and of the matches.
    pub notes: Vec<String>,
    /// The loose ids of the staff whom the roster lists too.
    staff: HashSet<String>,
    name: String,
    /// The encoding and the text of a CSV file.
    csv: Option<(FileEncoding, String)>,
    /// The first member may be a heading, and is one if they have no work.
    is_first_doubtful: bool,
    table: Table,
    layout: RosterLayout,
    /// Its groups hand in together, because `--groups` was given.
    has_teams: bool,
    /// Some work has no owner yet, and may be any absent student's.
    has_unmatched_work: bool,
}

impl Roster {
    /// Reads CSV or a workbook. `columns` holds the pairs from `--roster-column`: a role, and a heading.
    pub fn read(name: &str, bytes: &[u8], columns: &[(String, String)]) -> Result<Roster, RosterError> {
        let headings::RosterTable { table, layout, platform, csv, notes, is_first_doubtful } =
            headings::read_table(name, bytes, columns)?;
        let is_staff = |record: &Record| {
            layout.role.is_some_and(|at| !["", "student"].contains(&&*fold(record.cell(at))))
        };
        let staff = table.records.iter().filter(|record| is_staff(record));
        let staff = staff.flat_map(|record| layout.ids.iter().map(|&at| loose_id(record.cell(at))));
        let staff = staff.filter(|id| !id.is_empty()).collect();
        let is_student = |record: &Record| {
            record.filled().any(|cell| cell.contains(char::is_alphanumeric))
                && (layout.is_student)(record)
                && !is_staff(record)
        };
        let excuses = ["excused", "status"].map(|heading| table.headings.column(heading));
        let (mut members, mut mistakes, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        for (row, record) in table.records.iter().enumerate().filter(|(_, record)| is_student(record)) {
            match read_member(&table, &layout, excuses, row) {
                Ok(member) => {
                    if let Some(first) = seen.insert(member.id.clone(), record) {
                        let (what, help) = match layout.ids.is_empty() {
                            true => {
                                ("name", "tell namesakes apart with an `id` column, or with a middle name")
                            }
                            false => ("id", "keep one row for each student"),
                        };
                        let message = format!("the {what} {} is in {} too", quote(&member.id), first.place());
                        mistakes.push(TableFault::in_row(record, message, help));
                    }
                    members.push(member);
                }
                Err(mistake) => mistakes.push(mistake),
            }
        }
        if members.is_empty() && mistakes.is_empty() {
            mistakes.push(TableFault::new("the roster has no students", "add a row for each"));
        }
        match mistakes.is_empty() {
            true => Ok(Roster {
                members,
                platform,
                notes,
                staff,
                name: name.into(),
                csv,
                is_first_doubtful,
                table,
                layout,
                has_teams: false,
                has_unmatched_work: false,
            }),
            false => Err(TableFaults::new(name, mistakes).into()),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns a test of whether a text is the id, the e-mail address or the name of a student or a group.
    pub fn knows(&self) -> impl Fn(&str) -> bool {
        let index = std::cell::LazyCell::new(|| index::RosterIndex::new(self));
        move |text| !index.by_anything(text).is_empty() || !index.by_group(text).is_empty()
    }

    /// The roster as a CSV file with only ids, names and e-mail addresses, and no marks.
    pub fn identities(&self) -> Vec<u8> {
        let mut csv = Writer::new();
        csv.row(["id", "name", "email", "student_id", "username"]);
        for Member { id, name, email, other_ids, .. } in &self.members {
            csv.row(
                [id, name, email.as_deref().unwrap_or_default()]
                    .into_iter()
                    .chain(other_ids.iter().take(2).map(String::as_str)),
            );
        }
        csv.finish()
    }

    /// A distinct, safe folder name for each member.
    pub fn folders(&self) -> Vec<String> {
        crate::base::file_name::distinct(self.members.iter().map(|member| member.id.as_str()))
    }

    /// Takes the groups from a second list. Returns a warning for each person in it who is not on the roster.
    pub fn take_groups(&mut self, groups: &Roster) -> Result<Vec<String>, RosterError> {
        if groups.layout.group.is_none() {
            return Err(RosterError::NoGroupColumn { roster: groups.name().into() });
        }
        let (index, mut warnings) = (index::RosterIndex::new(self), Vec::new());
        self.has_teams = true;
        for listed in groups.members.iter().filter(|listed| listed.group.is_some()) {
            match index.same_person(listed) {
                Some(at) => self.members[at].group.clone_from(&listed.group),
                None => warnings.push(format!(
                    "{} in {} matches no one student on the roster.",
                    quote(&listed.id),
                    groups.name()
                )),
            }
        }
        Ok(warnings)
    }
}

/// Whether an id looks like `1.23E+11`, which is how a spreadsheet saves a long number.
fn is_in_scientific_notation(id: &str) -> bool {
    let id = id.to_uppercase().replace(',', ".");
    id.split_once("E+").is_some_and(|(digits, _)| digits.parse::<f64>().is_ok())
}

/// Reads the student in `row`. `excused` and `status` are the columns that may excuse a student.
fn read_member(
    table: &Table,
    layout: &RosterLayout,
    [excused, status]: [Option<usize>; 2],
    row: usize,
) -> Result<Member, TableFault> {
    let record = &table.records[row];
    let mistake = |message: &str, help: &str| TableFault::in_row(record, message, help);
    let cell = |at: usize| Some(record.cell(at)).filter(|cell| !["", "-"].contains(cell));
    let owned = |at: Option<usize>| at.and_then(cell).map(str::to_owned);
    let ids = layout.ids.iter().filter_map(|&at| cell(at)).map(layout.bare_id);
    let mut ids = ids.filter(|id| !id.is_empty()).map(str::to_owned);
    let name = join(layout.name.iter().filter_map(|&at| cell(at)), " ");
    // A list may be numbered below its heading too.
    let name = match class_list::split_number(&name) {
        (Some(_), rest) if class_list::is_name(rest) => rest.to_owned(),
        _ => name,
    };
    let id = match layout.ids.is_empty() {
        true => Some(name.clone()).filter(|name| !name.is_empty()).ok_or("this student has no name"),
        false => ids.next().ok_or("this student has no id"),
    };
    let id = id.map_err(|message| mistake(message, "give one, or take the row out"))?;
    if is_in_scientific_notation(&id) {
        return Err(mistake(
            "a spreadsheet has rounded this id",
            "use the file as it was downloaded, or format the column as text",
        ));
    }
    let said = |at: Option<usize>| at.and_then(cell).map(fold);
    let is_excused = match said(excused).as_deref() {
        None | Some("no" | "n" | "false" | "0") => false,
        Some(word) if EXCUSED.iter().chain(&["yes", "y", "true", "1", "x"]).any(|known| *known == word) => {
            true
        }
        Some(_) => {
            return Err(mistake(
                "this does not say whether the student is excused",
                "write `yes` under `excused`, or leave the cell empty",
            ));
        }
    };
    Ok(Member {
        id,
        other_ids: ids.collect(),
        name,
        email: owned(layout.email),
        group: owned(layout.group),
        receipt: Receipt {
            submitted: owned(layout.submitted),
            late: layout.late.and_then(|(at, is_late)| is_late(record.cell(at))),
            ..Receipt::default()
        },
        is_excused: is_excused || said(status).is_some_and(|word| EXCUSED.contains(&&*word)),
        is_confirmed: false,
        row,
    })
}
