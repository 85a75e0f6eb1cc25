//! Why a request failed, in words for the page. Where the command line asks for a flag, this has the choices.

use super::choice::Choice;
use crate::api::{Cause, Error};
use crate::base::message::{Explain, Message, sentence};
use crate::base::source::Mistakes;
use crate::base::text::{count, quote};
use crate::course::marks::MarksError;
use crate::course::roster::RosterError;
use crate::grading::rubric::VariantError;
use crate::intake::platform::DownloadError;
use crate::intake::responses::ResponsesError;
use crate::output::handout::HandoutError;
use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    messages: Vec<Message>,
    /// What the user must choose before the request is made again.
    choices: Vec<Choice>,
    /// Whether the record is that of another homework or class.
    #[serde(rename = "isOtherClass")]
    is_other_class: bool,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Problem {
        Problem::of(vec![message.into().into()])
    }

    fn choose(message: impl Into<String>, choice: Choice) -> Problem {
        Problem { choices: vec![choice], ..Problem::new(message) }
    }

    pub fn broken_rubric(mistakes: &Mistakes) -> Problem {
        let all = mistakes.diagnostics();
        let first = all.first().map_or("", |first| &first.message);
        Problem::new(format!(
            "The homework's file has {}, such as this: {first}. Mend it, or choose another homework.",
            count(all.len(), "mistake")
        ))
    }

    fn of(mut messages: Vec<Message>) -> Problem {
        for message in &mut messages {
            message.text = sentence(&message.text).into();
        }
        Problem { messages, choices: Vec::new(), is_other_class: false }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        match error.cause() {
            Cause::Roster(cause) => of_roster(cause),
            Cause::Responses { name, cause } => of_responses(name, cause),
            Cause::Download { name, cause: DownloadError::WhichAssignment { choices } | DownloadError::NoSuchAssignment { choices, .. } } => {
                Some(Problem::choose(format!("{name} holds several assignments."), Choice::among("assignment", "Assignment to grade", choices)))
            }
            Cause::Marks(MarksError::OtherSubject { title, students, .. }) => Some(Problem {
                is_other_class: true,
                ..Problem::new(format!(
                    "This class has the marks of {} for {}, and this is another homework or class. Begin a new class for it.",
                    quote(title),
                    count(students, "student")
                ))
            }),
            Cause::WhichQuestion { known, .. } => {
                Some(Problem::choose("Which question does this answer?", Choice::among("question", "Question", known)))
            }
            _ => None,
        }
        .unwrap_or_else(|| Problem::of(error.explain()))
    }
}

fn of_roster(error: &RosterError) -> Option<Problem> {
    Some(match error {
        RosterError::NoSuchColumn { roster, titles: columns, .. }
        | RosterError::SeveralColumns { roster, headings: columns, .. } => Problem::choose(
            format!("Which column of {roster} is for this homework?"),
            Choice::gradebook_column(columns),
        ),
        RosterError::OtherMaximum { column, worth, max } => Problem::choose(
            format!("{} is worth {worth} in the gradebook, and the homework {max}.", quote(column)),
            Choice::scale(*worth),
        ),
        RosterError::UnknownHeadings { roster, headings }
        | RosterError::NoSuchHeading { roster, headings, .. } => {
            let columns = [("name", "Column of names"), ("id", "Column of ids")];
            let choices = columns.map(|(role, label)| Choice::roster_column(role, label, headings)).into();
            Problem {
                choices,
                ..Problem::new(format!("Which columns of {roster} say who the students are?"))
            }
        }
        _ => return None,
    })
}

fn of_responses(name: &str, error: &ResponsesError) -> Option<Problem> {
    Some(match error {
        ResponsesError::WhichSheet { sheets } | ResponsesError::NoSuchSheet { sheets, .. } => {
            Problem::choose(
                format!("Which sheet of {name} holds the answers?"),
                Choice::among("sheet", "Sheet", sheets),
            )
        }
        ResponsesError::WhichDateOrder { date, .. } => {
            let message =
                format!("A student's latest response counts. In the date {}, what comes first?", quote(date));
            Problem::choose(message, Choice::date_order())
        }
        ResponsesError::DoubtfulColumns { columns, questions } => {
            let choices = columns
                .iter()
                .map(|it| Choice::column_use(&it.letters, &it.heading, questions, it.guess.as_deref()));
            Problem {
                choices: choices.collect(),
                ..Problem::new(format!("Which question does each of these columns of {name} answer?"))
            }
        }
        ResponsesError::WhoseResponses { columns } => {
            let choice =
                Choice::name_column(columns.iter().map(|column| (&*column.letters, &*column.heading)));
            Problem::choose(format!("Which column of {name} says whose response a row is?"), choice)
        }
        _ => return None,
    })
}

impl From<HandoutError> for Problem {
    fn from(error: HandoutError) -> Problem {
        match error {
            HandoutError::GivesRouteAway { question, route, .. } => Problem::new(format!(
                "The moves in the question `{question}` give away the answer to `{route}`. Remove one of the two, or tick “It is for practice”."
            )),
            other => Problem::of(other.explain()),
        }
    }
}

impl From<VariantError> for Problem {
    fn from(error: VariantError) -> Problem {
        Problem::of(error.explain())
    }
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Problem {
        Problem::new(format!("The file could not be made: {error}."))
    }
}
