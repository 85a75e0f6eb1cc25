//! What is said about an answer, and who may see it.

use super::{Answer, RouteOutcome, RoutePart, Verdict};
use crate::base::message::Message;
use crate::base::text::{join, printable};
use crate::puzzle::Metric;
use serde::Serialize;
use std::borrow::Cow;

/// How much a student sees. Each level includes the ones before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), schemars(inline))]
pub enum Disclosure {
    /// The marks, and anything that kept an answer from being read.
    Marks,
    /// Where and why an answer is wrong.
    #[default]
    Faults,
    /// Right answers and shortest routes.
    Answers,
    /// Everything, on hidden puzzles too. No rubric can choose it.
    #[serde(skip)]
    Instructor,
}

impl Disclosure {
    pub const NAMES: &[(&str, Disclosure)] =
        &[("marks", Disclosure::Marks), ("faults", Disclosure::Faults), ("answers", Disclosure::Answers)];
}

/// The notes on one answer, for every disclosure level.
#[derive(Clone, Debug, Default)]
pub struct Feedback {
    /// Each note with the lowest level that shows it. The first is a one-line summary.
    notes: Vec<(Disclosure, Message)>,
    /// Notes that hold only while the answer is listed for review. Every level shows them.
    pub while_in_review: Vec<String>,
    /// The lines of the answer that were not marked, each with the reason.
    pub aside: Option<String>,
    /// The answer is to a hidden puzzle, whose boards the notes may show.
    pub is_hidden: bool,
    /// How many of the first notes show no board of a hidden puzzle.
    safe: usize,
    /// The answer is a cell of the class's spreadsheet.
    is_from_form: bool,
}

impl Feedback {
    pub fn new(level: Disclosure, note: impl Into<Message>) -> Feedback {
        Feedback { notes: vec![(level, note.into())], ..Feedback::default() }
    }

    pub fn add(&mut self, level: Disclosure, note: impl Into<Message>) {
        self.notes.push((level, note.into()));
    }

    /// Puts the notes of `first` before these.
    pub fn prepend(&mut self, first: Feedback) {
        self.notes.splice(..0, first.notes);
    }

    /// Puts the notes of `last` after these.
    pub fn append(&mut self, last: Feedback) {
        self.notes.extend(last.notes);
    }

    /// Declares that the notes so far may be shown even if the puzzle is hidden.
    pub fn end_safe_notes(&mut self) {
        self.safe = self.notes.len();
    }

    /// Adds to what was not marked.
    pub fn add_aside(&mut self, what: String) {
        self.aside = Some(self.aside.take().map_or(what.clone(), |earlier| format!("{what}, and {earlier}")));
    }

    /// Takes the file out of every note, for a student who never saw it.
    pub fn forget_file(&mut self) {
        self.is_from_form = true;
        self.notes
            .iter_mut()
            .filter_map(|(_, note)| note.place.as_mut())
            .for_each(|place| place.file.clear());
    }

    /// Whether nothing that the student wrote, and no board, may be shown at `level`.
    pub fn is_hidden_at(&self, level: Disclosure) -> bool {
        self.is_hidden && level < Disclosure::Instructor
    }

    pub fn with(mut self, level: Disclosure, note: impl Into<Message>) -> Feedback {
        self.add(level, note);
        self
    }
}

impl Answer {
    /// Returns the feedback as shown at `level`, as plain text. Its first line can stand alone.
    pub fn feedback_at(&self, level: Disclosure) -> String {
        let mut text = String::with_capacity(128);
        let mut line = |parts: &[&str]| {
            text.push_str(if text.is_empty() { "" } else { "\n" });
            text.extend(parts.iter().copied());
        };
        self.reasons_at(level).iter().for_each(|note| line(&[&note.plain()]));
        if !self.feedback.is_hidden_at(level) {
            if let Some(sentence) = self.as_a_person_read() {
                line(&[&sentence]);
            } else if let (Some(read), Some(place)) = (&self.read, &self.place) {
                let quote = if self.is_read_described { "" } else { "`" };
                let [from, place] = if self.feedback.is_from_form { ["", ""] } else { [" from ", place] };
                line(&["Read as ", quote, read, quote, from, place, "."]);
            }
            self.feedback.aside.iter().for_each(|aside| line(&["Not marked: ", aside, "."]));
        }
        text
    }

    /// Returns the grader's feedback for a page, where the student needs no file's name.
    pub fn for_student(&self, level: Disclosure) -> Vec<Message> {
        if self.verdict == Verdict::Missing && self.review.is_none() && self.place.is_none() {
            return vec!["No answer was found.".into()];
        }
        let mut notes = Vec::from_iter(self.findings_at(level).into_iter().map(Cow::into_owned));
        notes.iter_mut().filter_map(|note| note.place.as_mut()).for_each(|place| place.file.clear());
        if !self.feedback.is_hidden_at(level) {
            let by_grader = || self.quoted_reading().map(|read| format!("Read as {read}."));
            notes.extend(self.as_a_person_read().or_else(by_grader).map(Into::into));
        }
        notes
    }

    /// Returns a sentence with the text that a person read, so that the student can object to it.
    fn as_a_person_read(&self) -> Option<String> {
        let reading = self.reading.as_ref().filter(|_| self.verdict != Verdict::Missing)?;
        let lines = reading.lines().map(str::trim).filter(|line| !line.is_empty());
        Some(format!("A person read your answer as {}.", join(lines.map(|line| format!("`{line}`")), ", ")))
    }

    /// Returns what the answer was read as, in backticks unless it is a description.
    pub fn quoted_reading(&self) -> Option<String> {
        self.read.as_ref().map(|read| if self.is_read_described { read.clone() } else { format!("`{read}`") })
    }

    /// Returns the feedback at `level`, without what was read and what was not marked.
    pub fn reasons_at(&self, level: Disclosure) -> Vec<Cow<'_, Message>> {
        let said = |text: String| Cow::Owned(Message::new(text));
        let mut notes = Vec::new();
        let automatic = self.mark.as_ref().map_or(self.verdict, |mark| mark.automatic_verdict);
        if let Some(mark) = &self.mark {
            let instead = match automatic {
                Verdict::Pending | Verdict::Undecided | Verdict::Missing => String::new(),
                _ if mark.automatic_score == self.score => String::new(),
                _ => format!(", in place of the automatic {}", mark.automatic_score),
            };
            let colon = if mark.comment.is_empty() { "." } else { ": " };
            notes.push(said(format!(
                "A person gave this {}{instead}{colon}{}",
                self.score,
                printable(&mark.comment)
            )));
        }
        notes.extend(self.findings_at(level));
        notes.extend(self.remark.iter().map(|remark| said(format!("Comment: {}", printable(remark)))));
        notes
    }

    /// Returns what the grader itself has to say at `level`.
    pub fn findings_at(&self, level: Disclosure) -> Vec<Cow<'_, Message>> {
        let said = |text: String| Cow::Owned(Message::new(text));
        let automatic = self.mark.as_ref().map_or(self.verdict, |mark| mark.automatic_verdict);
        // The note on an answer that is simply missing says only where to put it.
        let is_plainly_missing =
            automatic == Verdict::Missing && self.review.is_none() && self.mark.is_none();
        // A person who gives points for a missing answer has found it.
        let was_found = automatic == Verdict::Missing && self.verdict != Verdict::Wrong;
        let (is_hidden, safe) = (self.feedback.is_hidden_at(level), self.feedback.safe);
        if is_hidden && safe == 0 && !is_plainly_missing {
            let why =
                if automatic.loses_points() { " The puzzle is hidden, so no more is shown." } else { "" };
            return Vec::from_iter(
                self.mark.is_none().then(|| said(format!("{}{why}", self.verdict_sentence(automatic)))),
            );
        } else if self.mark.is_some() && (automatic == Verdict::Pending || was_found) {
            return Vec::new();
        }
        let lasting = self.feedback.notes
            [..if is_hidden && safe > 0 { safe } else { self.feedback.notes.len() }]
            .iter()
            .filter(|(least, _)| *least <= level)
            .map(|(_, note)| Cow::Borrowed(note));
        let passing = self.feedback.while_in_review.iter().filter(|_| self.review.is_some() && !is_hidden);
        let mut notes = Vec::from_iter(lasting.chain(passing.cloned().map(said)));
        if self.set.is_some()
            && self.review.is_some()
            && (is_hidden || self.feedback.while_in_review.is_empty())
        {
            notes.push(said("A person will look at this answer.".into()));
        }
        if notes.is_empty() && (automatic != Verdict::Correct || self.read.is_none()) {
            notes.push(said(self.verdict_sentence(automatic).into()));
        }
        notes
    }

    /// Returns the one sentence that is shown when the level hides every note.
    pub fn verdict_sentence(&self, verdict: Verdict) -> &'static str {
        let reaches_goal = self.route.as_ref().filter(|route| route.outcome.reaches_goal());
        let first_failed = reaches_goal.and_then(|route| route.first_failed);
        match (verdict, self.route.as_ref().map(|route| route.outcome)) {
            (Verdict::Correct, _) => "Correct.",
            (Verdict::Undecided, _) if self.mark.is_some() => "The grader could not decide.",
            (Verdict::Pending | Verdict::Undecided, _) => "This waits for a person.",
            (Verdict::Missing, _) => "No answer was found.",
            (Verdict::Unreadable, _) => "The answer could not be read.",
            _ if first_failed == Some(RoutePart::Search) => "The route is not the one that the search finds.",
            _ if first_failed == Some(RoutePart::Values) => "A figure beside the route is wrong or missing.",
            (_, Some(RouteOutcome::Illegal)) => "The route has an illegal move.",
            (_, Some(RouteOutcome::GoalMissed)) => "The route does not end on the goal.",
            (_, Some(RouteOutcome::Longer))
                if self.route.as_ref().is_some_and(|route| route.metric == Metric::Tile) =>
            {
                "The route reaches the goal, but a cheaper one exists."
            }
            (_, Some(RouteOutcome::Longer | RouteOutcome::Shortest)) => {
                "The route reaches the goal, but is too long."
            }
            (Verdict::Partial, _) => "Part of the answer is wrong or missing.",
            _ => "The answer is wrong.",
        }
    }
}
