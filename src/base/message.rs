//! What the grader tells a person, as data. The terminal, the text files and the pages each render it.

use crate::base::text::{indent, join, list, one_line};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;
use std::borrow::Cow;
use std::fmt;

/// A piece of feedback, a warning or an error. It names no flag and no button: its remedies say which input to change.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message {
    /// Names and boards are in backticks.
    pub text: Cow<'static, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub place: Option<Box<Place>>,
    /// A board to draw, as it is written in a rubric.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub board: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Remedy>>", optional))]
    pub remedies: Vec<Remedy>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MessagePlace"))]
pub struct Place {
    /// It is empty where the reader never saw the file.
    pub file: String,
    /// Such as `row 3`, where nothing is quoted.
    pub part: Option<String>,
    pub quote: Option<Quote>,
}

/// A line of a file, with its fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MessageQuote"))]
pub struct Quote {
    pub line: usize,
    pub column: usize,
    /// What is before the fault, the fault, and what is after it.
    pub parts: [String; 3],
}

/// A way out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remedy {
    /// A clause such as `say whose work it is`. It is serialised as a sentence.
    #[serde(serialize_with = "as_sentence")]
    pub words: String,
    /// The input that does it.
    pub input: Option<Input>,
    /// Values for that input, of which one is to be chosen.
    pub values: Vec<String>,
}

/// Something that a user gives to a run. `cli/remedy.rs` has its flag, and `web/app/remedies.js` its place in the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RemedyInput"))]
pub enum Input {
    Assignment,
    Budget,
    Column,
    Dates,
    Goal,
    Groups,
    Marks,
    Match,
    NoScale,
    /// Checking one student's work, in place of a class's.
    OneStudent,
    Out,
    Platform,
    Question,
    ReadColumn,
    /// All of the values are to be given.
    ReadColumns,
    Roster,
    RosterColumn,
    Rubric,
    Scale,
    Sheet,
    Student,
    Unconfined,
}

/// An error. Several faults may be reported together.
pub trait Explain {
    fn explain(&self) -> Vec<Message>;
}

impl Message {
    pub fn new(text: impl Into<Cow<'static, str>>) -> Message {
        Message { text: text.into(), ..Message::default() }
    }

    /// Adds a remedy that needs no other input.
    pub fn advise(mut self, words: impl Into<String>) -> Message {
        let remedy = Remedy { words: words.into(), input: None, values: Vec::new() };
        self.remedies.extend(Some(remedy).filter(|remedy| !remedy.words.is_empty()));
        self
    }

    /// Adds a remedy that is to give or change `input`.
    pub fn set(self, input: Input, words: impl Into<String>) -> Message {
        self.offer(input, words, [""; 0])
    }

    /// Adds a remedy that is to give `input` one of these values.
    pub fn offer(
        mut self,
        input: Input,
        words: impl Into<String>,
        values: impl IntoIterator<Item: ToString>,
    ) -> Message {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        self.remedies.push(Remedy { words: words.into(), input: Some(input), values });
        self
    }

    pub fn at(self, place: Place) -> Message {
        Message { place: Some(Box::new(place)), ..self }
    }

    pub fn in_file(mut self, file: &str) -> Message {
        self.place.get_or_insert_default().file = one_line(file).into();
        self
    }

    pub fn with_board(self, board: &impl ToString) -> Message {
        Message { board: Some(board.to_string()), ..self }
    }

    /// Returns all but the remedies as plain text, with a caret under the fault.
    pub fn body(&self) -> String {
        let Place { file, part, quote } = self
            .place
            .as_deref()
            .unwrap_or(const { &Place { file: String::new(), part: None, quote: None } });
        let prefix = [file].into_iter().chain(part).filter(|part| quote.is_none() && !part.is_empty());
        let mut text = String::from_iter(prefix.flat_map(|part| [part, ": "])) + &self.text;
        text.extend(quote.iter().map(|quote| format!("\n{}", quote.drawn(file))));
        text.extend(self.board.iter().map(|board| format!("\n{}", indent(&grid(board), "    "))));
        text
    }

    /// Returns it as plain text, for a reader who has no flags and no page.
    pub fn plain(&self) -> Cow<'_, str> {
        match self {
            Message { text, place: None, board: None, remedies } if remedies.is_empty() => {
                Cow::Borrowed(text)
            }
            _ => self.with_remedies(Remedy::plain).into(),
        }
    }

    /// Returns it as plain text, with each remedy as the sentence that `words` gives.
    pub fn with_remedies(&self, words: impl Fn(&Remedy) -> String) -> String {
        let mut text = self.body();
        let between = if text.ends_with('.') && !text.contains('\n') { " " } else { "\n" };
        text.extend(self.remedies.iter().map(|remedy| format!("{between}{}", sentence(&words(remedy)))));
        text
    }
}

impl Remedy {
    /// Returns its words, for a reader who has no flags and no page.
    pub fn plain(&self) -> String {
        let names = self.values.iter().filter(|value| !value.contains('='));
        match Vec::from_iter(names.map(|name| format!("`{}`", one_line(name)))) {
            names if names.is_empty() => self.words.clone(),
            names => format!("{}: {}", self.words, list(&names, 30)),
        }
    }
}

impl Quote {
    fn drawn(&self, file: &str) -> String {
        let (line, [before, fault, _]) = (self.parts.concat(), &self.parts);
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
        let snippet = Snippet::source(&line).line_start(self.line).fold(false).annotation(mark);
        let drawing =
            Renderer::plain().term_width(400).render(&[Group::with_level(Level::ERROR).element(snippet)]);
        // The heading is written here, because the renderer would count columns in the clipped line.
        let margin = " ".repeat(self.line.to_string().len());
        let heading =
            (!file.is_empty()).then(|| format!("{margin}--> {file}:{}:{}\n", self.line, self.column));
        heading.unwrap_or_default() + drawing.trim_end()
    }
}

/// Returns a board with a row on each line, and its columns aligned.
fn grid(board: &str) -> String {
    let width = board.split([' ', '/']).map(str::len).max().unwrap_or(1);
    let row = |row: &str| join(row.split_whitespace().map(|cell| format!("{cell:>width$}")), " ");
    join(board.split_terminator('/').map(row), "\n")
}

/// Returns the clause with a capital and a full stop. A file's name keeps its case.
pub fn sentence(clause: &str) -> String {
    let first_word = clause.split([' ', ',', ':']).next().unwrap_or_default();
    let mut text = clause.to_owned();
    if first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    if text.is_empty() || text.ends_with(['.', '?', ':']) { text } else { text + "." }
}

fn as_sentence<S: serde::Serializer>(clause: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&sentence(clause))
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.plain())
    }
}

impl From<String> for Message {
    fn from(text: String) -> Message {
        Message::new(text)
    }
}

impl From<&'static str> for Message {
    fn from(text: &'static str) -> Message {
        Message::new(text)
    }
}

/// Returns the first of a file's faults, and how many it has.
pub fn faults_of(file: &str, faults: impl ExactSizeIterator<Item = Message>) -> Vec<Message> {
    const SHOWN: usize = 50;
    let total =
        (faults.len() > 1).then(|| format!("{} has {} mistakes", one_line(file), faults.len()).into());
    faults.take(SHOWN).chain(total).collect()
}
