//! The roster: reads the list of students, matches work to them, and fills in the platform's gradebook.

mod affix;
mod cell_warning;
mod error;
mod export;
mod given;
mod headings;
mod index;
mod inference;
mod join;
mod matching;
mod name_line;
mod not_due;

pub use error::RosterError;
pub use export::Export;
pub use given::MatchesFile;
pub use join::{MatchHints, UngradedStudent};

use crate::base::source::{Diagnostic, Mistakes, Source};
use crate::base::spreadsheet::{Record, Table, Writer};
use crate::base::text::{fold, join, loose_id, quote};
use crate::grading::gradebook::Receipt;
use crate::intake::decode::{FileEncoding, Refusal, may_be_workbook, table_text};
use crate::intake::platform::{Platform, RosterLayout};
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
    source: Source,
    encoding: FileEncoding,
    is_workbook: bool,
    table: Table,
    layout: RosterLayout,
    /// Its groups hand in together, because `--groups` was given.
    has_teams: bool,
    /// Some work has no owner yet, and may be any absent student's.
    has_unmatched_work: bool,
}

/// Decodes a roster. A workbook's sheet becomes CSV, with the byte-order mark that Excel needs to read it back.
fn decode(bytes: &[u8]) -> Result<(FileEncoding, String), Refusal> {
    Ok(match may_be_workbook(bytes) {
        true => FileEncoding::read(format!("\u{feff}{}", table_text(bytes)?).as_bytes())?,
        false => FileEncoding::read(bytes)?,
    })
}

impl Roster {
    /// Reads CSV or a workbook. `columns` holds the pairs from `--roster-column`: a role, and a heading.
    pub fn read(name: &str, bytes: &[u8], columns: &[(String, String)]) -> Result<Roster, RosterError> {
        let (encoding, text) =
            decode(bytes).map_err(|cause| RosterError::NotText { roster: name.into(), cause })?;
        let source = Source::new(name, text);
        let (table, layout, platform) = headings::read_table(&source, columns)?;
        let is_staff = |record: &Record| {
            layout.role.is_some_and(|at| !["", "student"].contains(&&*fold(record.cell(at))))
        };
        let staff = table.records.iter().filter(|record| is_staff(record));
        let staff = staff.flat_map(|record| layout.ids.iter().map(|&at| loose_id(record.cell(at))));
        let staff = staff.filter(|id| !id.is_empty()).collect();
        let is_student = |record: &Record| {
            source.at(record.span).contains(char::is_alphanumeric)
                && (layout.is_student)(record)
                && !is_staff(record)
        };
        let excuses = ["excused", "status"].map(|heading| table.headings.column(heading));
        let (mut members, mut mistakes, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        for (row, record) in table.records.iter().enumerate().filter(|(_, record)| is_student(record)) {
            match read_member(&table, &layout, excuses, row) {
                Ok(member) => {
                    if let Some(first) = seen.insert(member.id.clone(), record.span) {
                        let (what, help) = match layout.ids.is_empty() {
                            true => {
                                ("name", "tell namesakes apart with an `id` column, or with a middle name")
                            }
                            false => ("id", "keep one row for each student"),
                        };
                        let message =
                            format!("the {what} {} is on {} too", quote(&member.id), source.lines(first));
                        mistakes.push(Diagnostic::new(record.span, message).help(help));
                    }
                    members.push(member);
                }
                Err(mistake) => mistakes.push(mistake),
            }
        }
        if members.is_empty() && mistakes.is_empty() {
            mistakes.push(
                Diagnostic::new(table.headings.span, "the roster has no students").help("add a row for each"),
            );
        }
        let notes = Vec::from_iter(headings::first_student_note(&source, &table));
        match mistakes.is_empty() {
            true => Ok(Roster {
                members,
                platform,
                notes,
                staff,
                source,
                encoding,
                is_workbook: may_be_workbook(bytes),
                table,
                layout,
                has_teams: false,
                has_unmatched_work: false,
            }),
            false => Err(Mistakes::new(mistakes, &source).into()),
        }
    }

    pub fn name(&self) -> &str {
        &self.source.name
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
) -> Result<Member, Diagnostic> {
    let record = &table.records[row];
    let mistake = |message: &str, help: &str| Diagnostic::new(record.span, message).help(help);
    if record.is_wider_than(table.headings.cells.len()) {
        return Err(mistake(
            "this row has more cells than there are headings",
            "put a name that holds a comma in double quotes",
        ));
    }
    let cell = |at: usize| Some(record.cell(at)).filter(|cell| !["", "-"].contains(cell));
    let owned = |at: Option<usize>| at.and_then(cell).map(str::to_owned);
    let ids = layout.ids.iter().filter_map(|&at| cell(at)).map(layout.bare_id);
    let mut ids = ids.filter(|id| !id.is_empty()).map(str::to_owned);
    let name = join(layout.name.iter().filter_map(|&at| cell(at)), " ");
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
        row,
    })
}
