//! The files that students are given: the workshop page, an answer sheet, their copy of the rubric and a
//! worksheet to print.

mod answer_space;
mod class;
pub(super) mod data;
mod given;
mod plan;
mod sets;
mod sheet;
mod steps;
mod widgets;
mod worksheet;
mod workshop;

pub use class::for_class;
pub use sets::how_to_answer;
pub use sheet::is_key;
pub use worksheet::Printouts;

use crate::base::message::{Explain, Message};
use crate::grading::rubric::{Purpose, Rubric, copy};

/// The student that a handout is for, when each student gets their own.
#[derive(Clone, Copy, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Owner<'a> {
    pub id: &'a str,
    pub name: &'a str,
    /// The id, made safe for use as a file name.
    pub file: &'a str,
}

#[derive(Debug)]
pub enum HandoutError {
    GivesRouteAway { rubric: String, question: String, route: String },
    Copy(copy::CopyError),
    Rubric(crate::base::source::Mistakes),
    Page(std::io::Error),
}

impl Explain for HandoutError {
    fn explain(&self) -> Vec<Message> {
        match self {
            HandoutError::GivesRouteAway { rubric, question, route } => vec![
                Message::new(format!(
                    "{rubric} is an assessment, but the moves of `{question}` are a solution to `{route}`"
                ))
                .advise("give other moves, or write `purpose = \"practice\"` at the top of the rubric"),
            ],
            HandoutError::Copy(cause) => cause.explain(),
            HandoutError::Rubric(mistakes) => mistakes.explain(),
            HandoutError::Page(cause) => vec![cause.to_string().into()],
        }
    }
}

impl From<copy::CopyError> for HandoutError {
    fn from(cause: copy::CopyError) -> HandoutError {
        HandoutError::Copy(cause)
    }
}

impl From<crate::base::source::Mistakes> for HandoutError {
    fn from(cause: crate::base::source::Mistakes) -> HandoutError {
        HandoutError::Rubric(cause)
    }
}

impl From<std::io::Error> for HandoutError {
    fn from(cause: std::io::Error) -> HandoutError {
        HandoutError::Page(cause)
    }
}

/// The files of one handout.
pub struct Handout {
    /// The contents of each of `FILES`.
    pub files: [Vec<u8>; 3],
    /// Notes for the instructor, such as what the page had to leave out.
    pub notes: Vec<String>,
}

impl Handout {
    pub const FILES: [&str; 3] = ["workshop.html", "answers.txt", "rubric.toml"];

    pub fn new(rubric: &Rubric, owner: Option<Owner>, with_key: bool) -> Result<Handout, HandoutError> {
        check_secrecy(rubric)?;
        let mut notes = Vec::new();
        let files = [
            workshop::render(rubric, owner, &mut notes)?,
            sheet::render(rubric, owner, with_key, &mut notes).into_bytes(),
            copy::for_students(rubric)?.into_bytes(),
        ];
        Ok(Handout { files, notes })
    }

    /// Returns whether an existing file may be overwritten, because it holds nobody's work.
    pub fn may_replace(name: &str, text: &str) -> bool {
        match name {
            "answers.txt" => sheet::is_blank_or_key(text),
            "rubric.toml" => copy::is_for_students(text),
            "workshop.html" => text.contains(r#"id="data">"#),
            _ if Printouts::FILES.contains(&name) => Printouts::is_key(text).is_some(),
            _ => true,
        }
    }
}

/// Returns `answers.txt` with no name and no answers.
pub fn blank_sheet(rubric: &Rubric) -> String {
    sheet::render(rubric, None, false, &mut Vec::new())
}

/// Refuses an assessment in which the moves printed in one question are a solution to a route question.
pub fn check_secrecy(rubric: &Rubric) -> Result<(), HandoutError> {
    if rubric.purpose != Purpose::Assessment {
        return Ok(());
    }
    let shown = || rubric.questions.iter().filter(|question| !question.column.is_hidden);
    let given = shown().filter_map(|question| Some((question, question.given.as_ref()?)));
    for (question, walk) in given {
        let routes = shown().filter(|route| route.is_route());
        for (route, puzzle) in routes.filter_map(|route| Some((route, route.column.puzzle.as_ref()?))) {
            if puzzle.start == *walk.start() && walk.boards().any(|board| puzzle.goal.is_met(&board)) {
                return Err(HandoutError::GivesRouteAway {
                    rubric: rubric.facts.name.clone(),
                    question: question.column.id.clone(),
                    route: route.column.id.clone(),
                });
            }
        }
    }
    Ok(())
}
