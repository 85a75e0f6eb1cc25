//! What each column holds, as far as that can be told without the rubric's questions.

use super::cell_text;
use super::headings::{ends_in_maximum, is_marks_heading, usual_role};
use super::timestamp::Timestamp;
use super::{IsQuestion, cell};
use crate::base::spreadsheet::Record;
use crate::base::text::fold;
use std::collections::HashSet;

/// How many rows are looked at to tell what a column holds.
const SAMPLE: usize = 1000;

/// What made a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    GoogleForms,
    MicrosoftForms,
    MoodleQuiz,
    CanvasClassicQuiz,
    CanvasNewQuiz,
    /// A person, or a tool that is not known.
    Unknown,
}

impl Tool {
    pub fn name(self) -> &'static str {
        match self {
            Tool::GoogleForms => "Google Forms",
            Tool::MicrosoftForms => "Microsoft Forms",
            Tool::MoodleQuiz => "Moodle quiz",
            Tool::CanvasClassicQuiz => "Canvas Classic Quizzes",
            Tool::CanvasNewQuiz => "Canvas New Quizzes",
            Tool::Unknown => "spreadsheet",
        }
    }

    pub fn is_canvas(self) -> bool {
        matches!(self, Tool::CanvasClassicQuiz | Tool::CanvasNewQuiz)
    }
}

pub struct TableColumn {
    pub heading: String,
    pub role: ColumnRole,
    /// No response has anything in it.
    pub is_empty: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnRole {
    Id,
    Name,
    FirstName,
    LastName,
    Email,
    Time,
    Attempt,
    /// It links to the files that students uploaded, which may answer any question.
    Upload,
    /// It is not read. It holds marks, feedback, right answers or anything else.
    Other,
    /// It may hold answers, and has not been given to a question yet.
    Open(OpenColumn),
    /// It answers the question with this index.
    Answer(usize, MatchedBy),
}

impl ColumnRole {
    /// Whether it says whose response a row is.
    pub fn names_student(&self) -> bool {
        use ColumnRole::{Email, FirstName, Id, LastName, Name};
        matches!(self, Id | Name | FirstName | LastName | Email)
    }

    fn open(wording: &str) -> ColumnRole {
        ColumnRole::Open(OpenColumn { wording: wording.to_owned(), number: None, is_doubtful: false })
    }
}

/// What is known of the question that a column answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenColumn {
    /// The question in the table's words, without what the tool adds. It may be empty.
    pub wording: String,
    /// The question's place in a Moodle quiz, from 1.
    pub number: Option<usize>,
    /// It may hold something else than the students' answers to one question.
    pub is_doubtful: bool,
}

/// What tied a column to its question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchedBy {
    Flag,
    Id,
    Label,
    Prompt,
    Position,
}

/// Returns the tool that wrote the table, and its columns.
pub fn recognise(headings: &Record, rows: &[Record], is_question: IsQuestion) -> (Tool, Vec<TableColumn>) {
    let mut is_filled = vec![false; headings.cells.len()];
    for row in rows {
        is_filled.resize(is_filled.len().max(row.cells.len()), false);
        for (at, is_filled) in is_filled.iter_mut().enumerate().take(row.cells.len()) {
            *is_filled = *is_filled || !cell_text(row, at).is_empty();
        }
    }
    let headings =
        Vec::from_iter((0..is_filled.len()).map(|at| cell::one_line_text(cell_text(headings, at))));
    let sample = Sample { headings: &headings, rows: &rows[..rows.len().min(SAMPLE)] };
    let quiz = sample.canvas_new().or_else(|| sample.canvas_classic()).or_else(|| sample.moodle());
    let (tool, mut roles) = quiz.unwrap_or_else(|| sample.form(is_question));
    roles
        .iter_mut()
        .filter(|role| **role == ColumnRole::Time)
        .skip(1)
        .for_each(|role| *role = ColumnRole::Other);
    let column = |((heading, role), is_filled): ((String, ColumnRole), bool)| TableColumn {
        heading,
        role,
        is_empty: !is_filled,
    };
    (tool, headings.into_iter().zip(roles).zip(is_filled).map(column).collect())
}

/// A table's headings and its first rows.
struct Sample<'a> {
    headings: &'a [String],
    rows: &'a [Record],
}

impl Sample<'_> {
    fn heading(&self, column: usize) -> &str {
        self.headings.get(column).map_or("", String::as_str)
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| cell_text(row, column)).filter(|text| !text.is_empty())
    }

    fn holds_only(&self, column: usize, fits: impl Fn(&str) -> bool) -> bool {
        self.cells(column).next().is_some() && self.cells(column).all(fits)
    }

    fn holds_times(&self, column: usize) -> bool {
        self.holds_only(column, is_time)
    }

    fn holds_emails(&self, column: usize) -> bool {
        self.holds_only(column, is_email)
    }

    fn varies(&self, column: usize) -> bool {
        let mut cells = self.cells(column);
        cells.next().is_some_and(|first| cells.any(|other| other != first))
    }

    /// The roles in a quiz's export whose first question begins at the column `first`. Only the columns
    /// before it are read so far.
    fn quiz_roles(&self, first: usize) -> Vec<ColumnRole> {
        let role = |at: usize| match usual_role(self.heading(at)) {
            _ if at >= first => ColumnRole::Other,
            Some(role) => role,
            None if self.holds_emails(at) => ColumnRole::Email,
            None => ColumnRole::Other,
        };
        (0..self.headings.len()).map(role).collect()
    }

    /// `Name,ID,...,Attempt`, and then `ItemID,ItemType,<prompt>,EarnedPoints,Status` for each question.
    fn canvas_new(&self) -> Option<(Tool, Vec<ColumnRole>)> {
        let is_answer = |at: &usize| fold(self.heading(at - 1)) == "itemtype";
        let answers = Vec::from_iter((1..self.headings.len()).filter(is_answer));
        let mut roles = self.quiz_roles(*answers.first()?);
        for at in answers {
            roles[at] = ColumnRole::open(self.heading(at));
        }
        Some((Tool::CanvasNewQuiz, roles))
    }

    /// `name,id,...,submitted,attempt`, and then `55: <prompt>,10.0` for each question.
    fn canvas_classic(&self) -> Option<(Tool, Vec<ColumnRole>)> {
        let prompt = |at: usize| {
            let (id, prompt) = self.heading(at).split_once(':')?;
            // A spreadsheet or a program may have renamed a repeated `10.0` to `10.0.1`.
            let points = self.heading(at + 1);
            let has_points =
                !points.is_empty() && points.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
            (id.parse::<u64>().is_ok() && has_points).then_some((at, prompt.trim()))
        };
        let answers = Vec::from_iter((0..self.headings.len()).filter_map(prompt));
        let first = answers.first()?.0;
        let mut roles = self.quiz_roles(first);
        // Translated headings keep their places.
        if first >= 4 && !roles.contains(&ColumnRole::Attempt) && self.holds_times(first - 2) {
            (roles[first - 2], roles[first - 1]) = (ColumnRole::Time, ColumnRole::Attempt);
            if roles[1] == ColumnRole::Id {
                roles[0] = ColumnRole::Name;
            }
        }
        for (at, prompt) in answers {
            roles[at] = ColumnRole::open(prompt);
        }
        Some((Tool::CanvasClassicQuiz, roles))
    }

    /// `Surname,First name,...,Completed,Time taken,Grade/10.00`, and then up to three columns for each
    /// question: `Question 1,Response 1,Right answer 1`. The headings may be translated.
    fn moodle(&self) -> Option<(Tool, Vec<ColumnRole>)> {
        let number = |at: usize| {
            let words = self.heading(at).trim_end_matches(|c: char| c.is_ascii_digit());
            self.heading(at)[words.len()..].parse::<usize>().ok().filter(|_| !words.is_empty())
        };
        let first = (0..self.headings.len()).find(|&at| number(at) == Some(1))?;
        let width = (first..).take_while(|&at| number(at) == Some(1)).count();
        let english = |name: &str| (0..width).find(|offset| fold(self.heading(first + offset)) == name);
        let has_grade = first > 0 && ends_in_maximum(self.heading(first - 1));
        if !has_grade && english("response1").is_none() {
            return None;
        }
        let mut roles = self.quiz_roles(first);
        if has_grade && first >= 7 && !roles.contains(&ColumnRole::Time) {
            roles[first - 3] = ColumnRole::Time;
            if roles[..2] == [ColumnRole::Other, ColumnRole::Other] {
                (roles[0], roles[1]) = (ColumnRole::LastName, ColumnRole::FirstName);
            }
        }

        let starts = (1..).zip((first..self.headings.len()).step_by(width));
        let starts =
            Vec::from_iter(starts.take_while(|&(nth, start)| number(start + width - 1) == Some(nth)));
        // Everyone has the same question and the same right answer, so only the responses vary.
        let varies = |offset: &usize| starts.iter().any(|(_, start)| self.varies(start + offset));
        let response = match Vec::from_iter((0..width).filter(varies))[..] {
            _ if let Some(offset) = english("response1") => Some(offset),
            _ if english("rightanswer1").or(english("question1")).is_some() => {
                return Some((Tool::MoodleQuiz, roles));
            }
            _ if width == 3 => Some(1),
            [] if width == 1 && self.rows.len() == 1 => Some(0),
            [only] => Some(only),
            _ => None,
        };
        // Questions that were added by hand, with headings of their own, may follow.
        for (role, heading) in roles.iter_mut().zip(self.headings).skip(first + starts.len() * width) {
            *role = ColumnRole::open(heading);
        }
        for (nth, start) in starts {
            let prompts = (response == Some(1)).then_some(start);
            let wording = prompts.and_then(|at| self.cells(at).next()).map(cell::one_line_text);
            // A quiz may draw another question for each student.
            let is_doubtful = response.is_none() || prompts.is_some_and(|at| self.varies(at));
            let open = OpenColumn { wording: wording.unwrap_or_default(), number: Some(nth), is_doubtful };
            for offset in (0..width).filter(|&offset| response.is_none_or(|response| response == offset)) {
                roles[start + offset] = ColumnRole::Open(open.clone());
            }
        }
        Some((Tool::MoodleQuiz, roles))
    }

    /// Google Forms, Microsoft Forms and typed tables, in which any column may be a question's.
    fn form(&self, is_question: IsQuestion) -> (Tool, Vec<ColumnRole>) {
        use ColumnRole::{Email, Id, Name, Other, Time};
        let is_numbered =
            fold(self.heading(0)) == "id" || self.holds_only(0, |cell| cell.parse::<u32>().is_ok());
        let is_microsoft = is_numbered
            && (fold(self.heading(2)) == "completiontime" || (self.holds_times(1) && self.holds_times(2)));
        // Whoever did not sign in has `anonymous` for an address, in the form's language.
        let anonymous = self.cells(3).find(|cell| !is_email(cell) && cell.chars().all(char::is_alphabetic));
        let has_addresses = fold(self.heading(3)) == "email"
            || self.holds_emails(3)
            || (self.holds_only(3, |cell| is_email(cell) || Some(cell) == anonymous)
                && !is_question(self.heading(3))
                && self
                    .rows
                    .iter()
                    .all(|row| is_email(row.cell(3)) || ["", row.cell(3)].contains(&row.cell(4))));
        let (tool, fixed): (Tool, &[ColumnRole]) = match fold(self.heading(0)).as_str() {
            // Its `ID` numbers the responses.
            _ if is_microsoft && has_addresses => (Tool::MicrosoftForms, &[Other, Other, Time, Email]),
            _ if is_microsoft => (Tool::MicrosoftForms, &[Other, Other, Time]),
            first if first == "timestamp" || self.holds_times(0) => (Tool::GoogleForms, &[Time]),
            _ => (Tool::Unknown, &[]),
        };
        let mut earlier = HashSet::new();
        let role = |(at, heading): (usize, &String)| {
            // `Points - <prompt>` and `<prompt> [Score]` follow the column `<prompt>`, in any language.
            let about = [heading.split_once(" - ").map(|(_, rest)| rest), without_brackets(heading)];
            let is_about_earlier = about.into_iter().flatten().any(|prompt| earlier.contains(prompt.trim()));
            earlier.insert(self.heading(at));
            match usual_role(heading) {
                _ if at < fixed.len() => fixed[at].clone(),
                _ if is_about_earlier && tool != Tool::Unknown => Other,
                _ if is_question(heading) => ColumnRole::open(heading),
                _ if self.holds_only(at, cell::is_links) => ColumnRole::Upload,
                Some(Id | Name) | None if self.holds_emails(at) => Email,
                // A column headed `Student` may hold ids.
                Some(Name) if self.holds_only(at, is_id) => Id,
                Some(role) => role,
                None if at == 4 && fixed.len() == 4 && !self.headings.iter().any(|other| other == "Name") => {
                    Name
                }
                None if is_marks_heading(heading) || (is_about_earlier && super::has_marks_word(heading)) => {
                    Other
                }
                // Google Forms writes a score as `7 / 10`.
                None if tool == Tool::GoogleForms && at <= 2 && self.holds_only(at, is_score) => Other,
                None if self.holds_times(at) => Time,
                None => ColumnRole::open(heading),
            }
        };
        (tool, self.headings.iter().enumerate().map(role).collect())
    }
}

/// `Why? [Score]` gives `Why? `.
fn without_brackets(heading: &str) -> Option<&str> {
    Some(heading.strip_suffix(']')?.rsplit_once('[')?.0)
}

pub fn is_time(text: &str) -> bool {
    text.contains(':') && Timestamp::parse(text).is_some()
}

pub fn is_email(text: &str) -> bool {
    text.contains('@') && !text.contains(char::is_whitespace)
}

fn is_id(text: &str) -> bool {
    !text.contains(' ') && text.contains(|c: char| c.is_ascii_digit())
}

fn is_score(text: &str) -> bool {
    let is_number = |text: &str| text.replace(',', ".").parse::<f64>().is_ok();
    text.split_once(" / ").is_some_and(|(score, max)| is_number(score) && is_number(max))
}
