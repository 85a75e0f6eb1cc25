//! Finds a roster's row of headings, and what each column holds.

use super::RosterError;
use super::class_list::{self, is_name};
use crate::base::spreadsheet::Record;
use crate::base::text::{fold, quote};
use crate::intake::decode::{FileEncoding, Refusal, may_be_workbook};
use crate::intake::platform::{
    NamedColumns, PLATFORMS, Platform, RosterLayout, autolab, names_layout, plain_layout,
};
use crate::intake::table::{Likeness, Table, TableFault};
use std::collections::HashSet;

/// A roster's rows, and the meaning of its columns.
pub struct RosterTable {
    pub table: Table,
    pub layout: RosterLayout,
    /// The platform whose gradebook export it is, if any.
    pub platform: Option<&'static Platform>,
    /// The encoding and the text of a CSV file.
    pub csv: Option<(FileEncoding, String)>,
    /// Lines for the summary, about what was inferred.
    pub notes: Vec<String>,
    /// The first student may be a heading.
    pub is_first_doubtful: bool,
}

const ROLES: [&str; 4] = ["id", "name", "email", "group"];

/// The places of the headings that `--roster-column` names, if this row has them all.
fn named_columns(headings: &Record, named: &[(String, String)]) -> Option<NamedColumns> {
    let mut columns = NamedColumns::default();
    for (role, heading) in named {
        let exact = headings.cells.iter().position(|cell| cell == heading.trim());
        let at = exact.or_else(|| headings.column(&fold(heading)).filter(|_| !fold(heading).is_empty()))?;
        match &*fold(role) {
            "id" => columns.ids.push(at),
            "name" => columns.name.push(at),
            "email" => columns.email = Some(at),
            _ => columns.group = Some(at),
        }
    }
    Some(columns)
}

fn layout_of(
    headings: &Record,
    rows: &[Record],
    named: &[(String, String)],
) -> Option<(RosterLayout, Option<&'static Platform>)> {
    let columns = named_columns(headings, named)?;
    let export =
        PLATFORMS.into_iter().find_map(|platform| Some(((platform.layout)(headings, rows)?, Some(platform))));
    let own = || plain_layout(headings).unwrap_or_else(|| names_layout(headings));
    let (layout, platform) = export.unwrap_or_else(|| (own(), None));
    Some((layout.with_columns(columns), platform))
}

/// Ranks a row as the headings. A title such as `Students` may stand above them, so a row with an id ranks higher.
fn rank(headings: &Record, rows: &[Record], named: &[(String, String)]) -> usize {
    let Some((layout, _)) = layout_of(headings, rows, named) else { return 0 };
    let is_split = |row: &Record| row.is_wider_than(1) || class_list::cells(row.cell(0)).len() > 1;
    match layout.ids[..] {
        // `Sid` is a heading, and a first name too.
        [at] if headings.cell(at) == "Sid"
            && layout.name.is_empty()
            && rows.iter().all(|row| is_name(row.cell(at))) =>
        {
            0
        }
        [_, ..] => 2,
        [] => {
            usize::from(!layout.name.is_empty() && (headings.cells.len() > 1 || !rows.iter().any(is_split)))
        }
    }
}

/// Gives headings to a table that has none, if it is Autolab's roster or a class list. Returns a note that says
/// how it was read, and whether its first student may be a heading.
fn add_headings(table: &mut Table, text: &str) -> Option<(String, bool)> {
    let (headings, records, about, is_doubtful) = match autolab::roster_headings(table.rows()) {
        Some(headings) => {
            (headings, table.rows().cloned().collect(), "It is read as Autolab's roster.".into(), false)
        }
        None => {
            let list = class_list::read(table, text)?;
            let first =
                format!("It has no headings, so its first student is {}.", quote(list.rows[0].cell(0)));
            let about = match &list.title {
                Some(title) => format!("{first} {} is taken for a title.", quote(title)),
                None => format!("{first} If that is a title, put an empty line below it."),
            };
            let width = 1 + usize::from(list.rows.iter().any(|row| row.is_wider_than(1)));
            (["name", "contact"][..width].to_vec(), list.rows, about, list.is_first_doubtful)
        }
    };
    let headings = Record { cells: headings.into_iter().map(str::to_owned).collect(), ..Record::default() };
    *table = Table { above: Vec::new(), headings, records, ..*table };
    Some((about, is_doubtful))
}

/// Reads the roster's table. `named` holds the pairs from `--roster-column`: a role, and a heading.
///
/// A workbook's further sheets are added to the first that lists students, if they have its headings and none of
/// its students.
pub fn read_table(
    roster: &str,
    bytes: &[u8],
    named: &[(String, String)],
) -> Result<RosterTable, RosterError> {
    if let Some((role, _)) = named.iter().find(|(role, _)| !ROLES.contains(&&*fold(role))) {
        return Err(RosterError::NoSuchRole { role: role.clone(), roles: &ROLES });
    }
    let refuse = |fault: TableFault| fault.of_file(roster);
    let weigh = |row: &Record, below: &[Record]| Likeness::ranked(row, rank(row, below, named));
    let csv = (!may_be_workbook(bytes)).then(|| FileEncoding::read(bytes)).transpose();
    let csv = csv.map_err(|cause| refuse(Refusal::from(cause).into()))?;
    let mut tables = match &csv {
        Some((_, text)) => vec![Table::of_csv(text, usize::MAX, &weigh).map_err(refuse)?],
        None => Table::read(bytes, &weigh).map_err(refuse)?,
    };
    let mut inferred = None;
    if tables.iter().all(|table| table.likeness.known == 0) {
        let headings = Vec::from_iter(
            tables.iter().take(1).flat_map(|table| table.headings.filled().map(str::to_owned)),
        );
        let text = csv.as_ref().map_or("", |(_, text)| text);
        tables.retain_mut(|table| {
            let found = add_headings(table, text).filter(|_| named.is_empty());
            found.map(|found| inferred.get_or_insert(found)).is_some()
        });
        if tables.is_empty() {
            let is_missing = |wanted: &&String| !headings.iter().any(|heading| fold(heading) == fold(wanted));
            return Err(match named.iter().map(|(_, heading)| heading).find(is_missing) {
                Some(wanted) => {
                    RosterError::NoSuchHeading { roster: roster.into(), wanted: wanted.clone(), headings }
                }
                None => RosterError::UnknownHeadings { roster: roster.into(), headings },
            });
        }
    } else {
        tables.retain(|table| table.likeness.known > 0);
    }
    let mut table = tables.remove(0);
    let (mut layout, platform) = layout_of(&table.headings, &table.records, named)
        .filter(|(layout, _)| !layout.ids.is_empty() || !layout.name.is_empty())
        .ok_or(RosterError::RowsDoNotFit { roster: roster.into() })?;
    // An id has no spaces, and a name has no digits, so such a row is a title.
    let is_student = |row: &Record| match layout.ids.first() {
        Some(&at) => !row.cell(at).contains([' ', ':']),
        None => layout.name.iter().all(|&at| is_name(row.cell(at))),
    };
    table.check_titles(|row| row.filled().count() > 1 && is_student(row)).map_err(refuse)?;
    table.check_widths().map_err(refuse)?;
    if inferred.is_some() {
        // With no headings it has no column for marks, and a class list's addresses are not its ids.
        layout.marks.clear();
        layout.email = layout.email.or(table.headings.column("contact"));
    }
    let (note, is_first_doubtful) = inferred.unzip();
    let mut notes = Vec::from_iter(note);
    let who = |row: &Record| {
        let columns = layout.ids.get(..1).unwrap_or(&layout.name);
        Vec::from_iter(columns.iter().map(|&at| row.cell(at).to_owned()))
    };
    for other in tables {
        let listed: HashSet<_> = table.records.iter().map(who).collect();
        let has_same_headings =
            other.headings.cells.iter().map(|it| fold(it)).eq(table.headings.cells.iter().map(|it| fold(it)));
        if has_same_headings && !other.records.iter().any(|row| listed.contains(&who(row))) {
            table.records.extend(other.records);
        } else if let Some(sheet) = other.records.first().and_then(|row| row.sheet.as_ref()) {
            notes.push(format!(
                "Its sheet {} is not read, since it has other headings or repeats a student.",
                quote(sheet)
            ));
        }
    }
    Ok(RosterTable {
        table,
        layout,
        platform,
        csv,
        notes,
        is_first_doubtful: is_first_doubtful == Some(true),
    })
}
