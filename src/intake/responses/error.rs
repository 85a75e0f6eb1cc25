//! Why a table of responses cannot be graded.

use crate::base::message::{Input, Message};
use crate::base::text::{count, join, list, quote, suggest};
use crate::intake::table::TableFault;

/// The most columns that a message lists.
const COLUMNS_SHOWN: usize = 60;

#[derive(Debug)]
pub enum ResponsesError {
    Table(TableFault),
    NoResponses,
    OwnScores,
    QuestionsInRows,
    WhichSheet {
        sheets: Vec<String>,
    },
    NoSuchSheet {
        name: String,
        sheets: Vec<String>,
    },
    NoSuchColumn {
        column: String,
        last: String,
    },
    NoSuchUse {
        given: String,
        known: Vec<String>,
    },
    WhoseResponses {
        /// Every column, the likeliest first.
        columns: Vec<DoubtfulColumn>,
    },
    NoAnswers {
        questions: Vec<String>,
    },
    DoubtfulColumns {
        columns: Vec<DoubtfulColumn>,
        /// The ids of the questions that have no column yet.
        questions: Vec<String>,
    },
    WhichDateOrder {
        row: usize,
        date: String,
    },
}

/// A column that may hold answers, but to no question for certain.
#[derive(Debug)]
pub struct DoubtfulColumn {
    pub letters: String,
    pub heading: String,
    /// The id of the question that it most likely answers.
    pub guess: Option<String>,
}

impl ResponsesError {
    /// The caller adds the file's name.
    pub fn message(&self) -> Message {
        use ResponsesError::*;
        let say = |text: String| Message::new(text);
        let suggest = |word: &str, known: &[String]| suggest(word, known.iter().map(String::as_str));
        let (orders, check_one) =
            (["day-first", "month-first"], "if it is one student's work, check it by itself");
        match self {
            Table(fault) => fault.0.clone(),
            NoResponses => Message::new("it holds no responses")
                .advise("it needs a row of headings, such as `name,route`, and below it a row for each student"),
            OwnScores => Message::new("it holds the scores of an earlier run, and no answers").advise("give the students' responses"),
            QuestionsInRows => Message::new("its rows are questions, and not students")
                .advise("for a class, give each student a row and each question a column")
                .set(Input::OneStudent, check_one),
            WhichSheet { sheets } => Message::new("it is not certain which sheet holds the responses that count")
                .offer(Input::Sheet, "choose one", sheets),
            NoSuchSheet { name, sheets } => {
                say(format!("it has no visible sheet named {}", quote(name))).advise(suggest(name, sheets))
            }
            NoSuchColumn { column, last } => say(format!("no single column is called {}", quote(column)))
                .set(Input::ReadColumn, format!("give its letter, from A to {last}")),
            NoSuchUse { given, known } => {
                say(format!("a column cannot be read as {}", quote(given))).advise(suggest(given, known))
            }
            WhoseResponses { columns } => {
                let example = columns.first().map_or("A", |column| &column.letters);
                let uses = ["name", "student"].map(|what| format!("{example}={what}"));
                Message::new("no column says whose response a row is").offer(Input::ReadColumn, "say which has the names or the ids", uses)
            }
            NoAnswers { questions } => Message::new("no column answers a question of the rubric")
                .advise(format!("head each column with a question's id: {}", list(questions, 30)))
                .set(Input::OneStudent, check_one),
            DoubtfulColumns { columns, questions } => describe_doubts(columns, questions),
            WhichDateOrder { row, date } => say(format!(
                "the date {} in row {row} may begin with the day or with the month, and that decides which response is the latest",
                quote(date)
            ))
            .offer(Input::Dates, "say which", orders),
        }
    }
}

fn describe_doubts(columns: &[DoubtfulColumn], questions: &[String]) -> Message {
    let shown = &columns[..columns.len().min(COLUMNS_SHOWN)];
    let line = |column: &DoubtfulColumn| {
        let heading = if column.heading.is_empty() { "no heading".into() } else { quote(&column.heading) };
        let guess = column.guess.as_ref().map_or(String::new(), |id| format!(", perhaps {id}"));
        format!("  {}: {heading}{guess}\n", column.letters)
    };
    let (lines, questions) = (join(shown.iter().map(line), ""), list(questions, 30));
    let text = format!(
        "it is not certain what to do with {}\n{lines}The questions that have no column yet: {questions}.",
        count(columns.len(), "column")
    );
    let uses = ["QUESTION", ""].map(|what| format!("{}={what}", columns[0].letters));
    let message = Message::new(text).offer(
        Input::ReadColumn,
        "say which question a column answers, or leave it out",
        uses,
    );
    let guess = |column: &DoubtfulColumn| {
        format!("{}={}", column.letters, column.guess.as_deref().unwrap_or_default())
    };
    match shown.iter().any(|column| column.guess.is_some()) {
        true => message.offer(
            Input::ReadColumns,
            "if the guesses above are right, take them",
            shown.iter().map(guess),
        ),
        false => message,
    }
}
