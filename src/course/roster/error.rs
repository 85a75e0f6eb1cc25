//! What can be wrong with a roster, or with the flags that go with it.

use crate::base::points::Points;
use crate::base::shell;
use crate::base::text::{list, nearest, one_line, quote, suggest};
use crate::intake::table::TableFaults;

const FILE_HELP: &str = "help: give a table with `id` and `name` columns, or the platform's gradebook export";
const MATCH_HELP: &str = "help: write the work's id as the warnings give it, `=`, and an id from the roster";

/// Why a roster cannot be used. In every variant, `roster` is the file's name.
#[derive(Debug, thiserror::Error)]
pub enum RosterError {
    #[error(
        "no heading of the roster {roster} is known as the id or the name; it has {}\nhelp: name them, as in --roster-column id=HEADING --roster-column name=HEADING; or, if it has no headings, begin the file with the line `id,name` or `name`",
        list(&Vec::from_iter(headings.iter().map(|heading| quote(heading))), 12)
    )]
    UnknownHeadings { roster: String, headings: Vec<String> },
    #[error(
        "--roster-column: {roster} has no heading {}\nhelp: {}",
        quote(wanted),
        one_line(&suggest(wanted, headings.iter().map(String::as_str)))
    )]
    NoSuchHeading { roster: String, wanted: String, headings: Vec<String> },
    #[error("--roster-column: a column cannot be given as {}\nhelp: {}", quote(role), suggest(role, roles.iter().copied()))]
    NoSuchRole { role: String, roles: &'static [&'static str] },
    #[error("the rows of the roster {roster} do not all fit its headings\n{FILE_HELP}")]
    RowsDoNotFit { roster: String },
    #[error(transparent)]
    Faults(#[from] TableFaults),
    #[error("{roster} has no `group` column\nhelp: give each student's id and group")]
    NoGroupColumn { roster: String },
    #[error(
        "{roster} has no column for marks\nhelp: create the assignment, with points, and export the gradebook again"
    )]
    NoMarkColumn { roster: String },
    #[error(
        "{roster} has no column named {}\nhelp: name the assignment's: {}",
        quote(wanted),
        suggest_column(wanted, titles)
    )]
    NoSuchColumn { roster: String, wanted: String, titles: Vec<String> },
    #[error(
        "{roster} has several columns named {}\nhelp: give one's whole heading: {}",
        quote(wanted),
        column_choices(headings)
    )]
    SeveralColumns { roster: String, wanted: String, headings: Vec<String> },
    #[error("{roster} does not say what {} is worth\nhelp: give --no-scale", quote(column))]
    NoMaximum { roster: String, column: String },
    #[error(
        "{} is worth 0 points in {roster}, so every mark would become 0\nhelp: give it points on the platform, and export the gradebook again",
        quote(column)
    )]
    ZeroMaximum { roster: String, column: String },
    #[error(
        "{} is worth {worth} in the gradebook, and the rubric {max}\nhelp: give --scale to write each score as the same share of {worth}, or --no-scale to write it as it is",
        quote(column)
    )]
    OtherMaximum { column: String, worth: Points, max: Points },
    #[error("--match {}: no work has the id {}\n{MATCH_HELP}", quote(&format!("{work}={id}")), quote(work))]
    NoSuchWork { work: String, id: String },
    #[error(
        "--match {}: no one student in {roster} has the id {}\n{MATCH_HELP}",
        quote(&format!("{work}={id}")),
        quote(id)
    )]
    NoSuchStudent { roster: String, work: String, id: String },
}

/// The flag `--column NAME` for a message, quoted so that it is safe to paste into a shell.
fn column_flag(name: &str) -> String {
    format!("`--column {}`", shell::argument(name))
}

fn column_choices(names: &[String]) -> String {
    format!("the choices are {}", list(&Vec::from_iter(names.iter().map(|name| column_flag(name))), 30))
}

fn suggest_column(wanted: &str, names: &[String]) -> String {
    match nearest(wanted, names.iter().map(String::as_str)) {
        Some(name) => format!("did you mean {}?", column_flag(name)),
        None => column_choices(names),
    }
}
