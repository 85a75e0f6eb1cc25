//! What the page offers to choose, where the command line takes a flag.

use crate::base::points::Points;
use crate::base::text::{clip, one_line};
use serde::Serialize;

const HEADING_SHOWN: usize = 80;

/// One thing to choose. The answer goes into `ClassChoices`, or is the `question` of a check.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "ProblemChoice"))]
pub struct Choice {
    /// The field that takes the answer.
    field: &'static str,
    /// If that field is a map, the key.
    key: Option<String>,
    label: String,
    /// Each value with its text. Where there is a `key`, the first is the likeliest.
    options: Vec<(String, String)>,
}

fn as_options(names: &[String]) -> Vec<(String, String)> {
    names.iter().map(|name| (name.clone(), name.clone())).collect()
}

fn option((value, text): (&str, &str)) -> (String, String) {
    (value.into(), text.into())
}

fn column_title(letters: &str, heading: &str) -> String {
    match heading {
        "" => format!("Column {letters}"),
        _ => format!("Column {letters}, “{}”", one_line(&clip(heading, HEADING_SHOWN))),
    }
}

impl Choice {
    pub fn among(field: &'static str, label: &str, names: &[String]) -> Choice {
        Choice { field, key: None, label: label.into(), options: as_options(names) }
    }

    pub fn gradebook_column(titles: &[String]) -> Choice {
        Choice::among("column", "Column of the gradebook", titles)
    }

    /// The values are `true` and `false`.
    pub fn scale(worth: Points) -> Choice {
        let options = vec![
            option(("true", &format!("Scale each score to {worth}"))),
            option(("false", "Write each score as it is")),
        ];
        Choice { field: "scale", key: None, label: "Scores in the gradebook".into(), options }
    }

    pub fn date_order() -> Choice {
        let options = [("day-first", "The day"), ("month-first", "The month")].map(option).into();
        Choice { field: "dates", key: None, label: "First in a date".into(), options }
    }

    /// Which of a roster's columns has this `role`.
    pub fn roster_column(role: &str, label: &str, headings: &[String]) -> Choice {
        let options = [vec![option(("", "There is none"))], as_options(headings)].concat();
        Choice { field: "rosterColumns", key: Some(role.into()), label: label.into(), options }
    }

    /// What a spreadsheet's column holds.
    pub fn column_use(letters: &str, heading: &str, questions: &[String], guess: Option<&str>) -> Choice {
        let others =
            [("name", "The student's name"), ("student", "The student's id"), ("", "Nothing: leave it out")];
        let mut options = [as_options(questions), others.map(option).into()].concat();
        options.sort_by_key(|(value, _)| value != guess.unwrap_or_default());
        Choice {
            field: "readColumns",
            key: Some(letters.into()),
            label: column_title(letters, heading),
            options,
        }
    }

    /// Which of a spreadsheet's columns, given by letters and heading, holds the students' names.
    pub fn name_column<'a>(columns: impl Iterator<Item = (&'a str, &'a str)>) -> Choice {
        let options =
            columns.map(|(letters, heading)| (letters.into(), column_title(letters, heading))).collect();
        Choice { field: "nameColumn", key: None, label: "Column of names".into(), options }
    }
}
