//! What can be wrong with a roster, or with the choices that go with it.

use crate::base::message::{Explain, Input, Message};
use crate::base::points::Points;
use crate::base::text::{list, nearest, one_line, quote, suggest};
use crate::intake::table::TableFaults;

/// Why a roster cannot be used. In every variant, `roster` is the file's name.
#[derive(Debug)]
pub enum RosterError {
    UnknownHeadings { roster: String, headings: Vec<String> },
    NoSuchHeading { roster: String, wanted: String, headings: Vec<String> },
    NoSuchRole { role: String, roles: &'static [&'static str] },
    RowsDoNotFit { roster: String },
    Faults(TableFaults),
    NoGroupColumn { roster: String },
    NoMarkColumn { roster: String },
    NoSuchColumn { roster: String, wanted: String, titles: Vec<String> },
    SeveralColumns { roster: String, wanted: String, headings: Vec<String> },
    NoMaximum { roster: String, column: String },
    ZeroMaximum { roster: String, column: String },
    OtherMaximum { column: String, worth: Points, max: Points },
    NoSuchWork { work: String },
    NoSuchStudent { roster: String, work: String, id: String },
}

impl Explain for RosterError {
    fn explain(&self) -> Vec<Message> {
        use RosterError::*;
        let say = |text: String| Message::new(text);
        let suggest = |word: &str, known: &[String]| {
            one_line(&suggest(word, known.iter().map(String::as_str))).into_owned()
        };
        let to_match = "give the work's id as the warnings have it, and an id from the roster";
        vec![match self {
            Faults(faults) => return faults.explain(),
            UnknownHeadings { roster, headings } => {
                let headings = list(&Vec::from_iter(headings.iter().map(|heading| quote(heading))), 12);
                say(format!(
                    "no heading of the roster {roster} is known as the id or the name; it has {headings}"
                ))
                .offer(Input::RosterColumn, "name its columns", ["id=HEADING", "name=HEADING"])
                .advise("if it has no headings, begin the file with the line `id,name` or `name`")
            }
            NoSuchHeading { roster, wanted, headings } => {
                say(format!("{roster} has no heading {}", quote(wanted))).advise(suggest(wanted, headings))
            }
            NoSuchRole { role, roles } => {
                say(format!("a roster's column cannot be given as {}", quote(role)))
                    .advise(suggest(role, &Vec::from_iter(roles.iter().map(|role| role.to_string()))))
            }
            RowsDoNotFit { roster } => {
                say(format!("the rows of the roster {roster} do not all fit its headings"))
                    .advise("give a table with `id` and `name` columns, or the platform's gradebook export")
            }
            NoGroupColumn { roster } => {
                say(format!("{roster} has no `group` column")).advise("give each student's id and group")
            }
            NoMarkColumn { roster } => say(format!("{roster} has no column for marks"))
                .advise("create the assignment, with points, and export the gradebook again"),
            NoSuchColumn { roster, wanted, titles } => {
                let near = nearest(wanted, titles.iter().map(String::as_str));
                let titles = titles.iter().filter(|title| near.is_none_or(|near| near == *title));
                say(format!("{roster} has no column named {}", quote(wanted))).offer(
                    Input::Column,
                    "choose this homework's column",
                    titles,
                )
            }
            SeveralColumns { roster, wanted, headings } => say(format!(
                "{roster} has several columns named {}",
                quote(wanted)
            ))
            .offer(Input::Column, "choose one by its whole heading", headings),
            NoMaximum { roster, column } => {
                say(format!("{roster} does not say what {} is worth", quote(column)))
                    .set(Input::NoScale, "write each score as it is")
            }
            ZeroMaximum { roster, column } => {
                say(format!("{} is worth 0 points in {roster}, so every mark would become 0", quote(column)))
                    .advise("give it points on the platform, and export the gradebook again")
            }
            OtherMaximum { column, worth, max } => {
                say(format!("{} is worth {worth} in the gradebook, and the rubric {max}", quote(column)))
                    .set(Input::Scale, format!("write each score as the same share of {worth}"))
                    .set(Input::NoScale, "or write it as it is")
            }
            NoSuchWork { work } => {
                say(format!("no work has the id {}", quote(work))).set(Input::Match, to_match)
            }
            NoSuchStudent { roster, work, id } => say(format!(
                "no one student in {roster} has the id {}, which {} was matched to",
                quote(id),
                quote(work)
            ))
            .set(Input::Match, to_match),
        }]
    }
}

impl From<TableFaults> for RosterError {
    fn from(cause: TableFaults) -> RosterError {
        RosterError::Faults(cause)
    }
}
