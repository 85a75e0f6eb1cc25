//! Why a table of responses cannot be graded. Each message follows the file's name.

use crate::base::shell::argument;
use crate::base::text::{count, join, list, quote, suggest};
use crate::intake::table::TableFault;

/// The most columns that a message lists.
const COLUMNS_SHOWN: usize = 60;

#[derive(Debug, thiserror::Error)]
pub enum ResponsesError {
    #[error("{0}")]
    Table(TableFault),
    #[error(
        "it holds no responses\nhelp: it needs a row of headings, such as `name,route`, and below it a row for each student"
    )]
    NoResponses,
    #[error("it holds the scores of an earlier run, and no answers\nhelp: give the students' responses")]
    OwnScores,
    #[error(
        "its rows are questions, and not students\nhelp: for one student's work, run `grade check`; for a class, give each student a row and each question a column"
    )]
    QuestionsInRows,
    #[error(
        "it is not certain which sheet holds the responses that count: {}\nhelp: choose one, as in --sheet {}",
        list(&Vec::from_iter(sheets.iter().map(|sheet| quote(sheet))), 20),
        argument(&sheets[0])
    )]
    WhichSheet { sheets: Vec<String> },
    #[error("it has no visible sheet named {}\nhelp: {}", quote(name), suggest(name, sheets.iter().map(String::as_str)))]
    NoSuchSheet { name: String, sheets: Vec<String> },
    #[error(
        "--read-column: no single column is called {}\nhelp: give its letter, from A to {last}",
        quote(column)
    )]
    NoSuchColumn { column: String, last: String },
    #[error("--read-column: nothing is called {}\nhelp: {}", quote(given), suggest(given, known.iter().map(String::as_str)))]
    NoSuchUse { given: String, known: Vec<String> },
    #[error(
        "no column says whose response a row is\nhelp: name one, as in --read-column {example}=name, or --read-column {example}=student if it holds ids",
        example = columns.first().map_or("A", |column| &column.letters)
    )]
    WhoseResponses {
        /// Every column, the likeliest first.
        columns: Vec<DoubtfulColumn>,
    },
    #[error(
        "no column answers a question of the rubric\nhelp: head each column with a question's id: {}. For one student's work, run `grade check`",
        list(questions, 30)
    )]
    NoAnswers { questions: Vec<String> },
    #[error("{}", describe_doubts(columns, questions))]
    DoubtfulColumns {
        columns: Vec<DoubtfulColumn>,
        /// The ids of the questions that have no column yet.
        questions: Vec<String>,
    },
    #[error(
        "the date {} in row {row} may begin with the day or with the month, and that decides which response is the latest\nhelp: give --dates day-first or --dates month-first",
        quote(date)
    )]
    WhichDateOrder { row: usize, date: String },
    #[error("--dates cannot be {}\nhelp: give day-first or month-first", quote(.0))]
    NoSuchDateOrder(String),
}

/// A column that may hold answers, but to no question for certain.
#[derive(Debug)]
pub struct DoubtfulColumn {
    pub letters: String,
    pub heading: String,
    /// The id of the question that it most likely answers.
    pub guess: Option<String>,
}

fn describe_doubts(columns: &[DoubtfulColumn], questions: &[String]) -> String {
    let shown = &columns[..columns.len().min(COLUMNS_SHOWN)];
    let line = |column: &DoubtfulColumn| {
        let heading = if column.heading.is_empty() { "no heading".into() } else { quote(&column.heading) };
        let guess = column.guess.as_ref().map_or(String::new(), |id| format!(", perhaps {id}"));
        format!("  {}: {heading}{guess}\n", column.letters)
    };
    let flag = |column: &DoubtfulColumn| {
        let pair = format!("{}={}", column.letters, column.guess.as_deref().unwrap_or_default());
        format!("--read-column {}", argument(&pair))
    };
    let guesses = match shown.iter().any(|column| column.guess.is_some()) {
        true => format!("\nhelp: if the guesses above are right, add {}", join(shown.iter().map(flag), " ")),
        false => String::new(),
    };
    format!(
        "it is not certain what to do with {}\n{}The questions that have no column yet: {}.\n\
         help: say which question a column answers with --read-column {letters}=QUESTION, or leave it out with --read-column {letters}={guesses}",
        count(columns.len(), "column"),
        join(shown.iter().map(line), ""),
        list(questions, 30),
        letters = columns[0].letters,
    )
}
