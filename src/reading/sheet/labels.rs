//! The ways in which a line says which question it answers.

use super::prompts::Prompts;
use super::{Label, Section};
use crate::base::source::{Excerpt, Source, Span};
use crate::base::text::{fold, is_near};
use crate::reading::vocabulary::{Sense, sense};
use hashbrown::HashMap;

/// The words by which a question is known.
pub struct Naming<'a> {
    pub id: &'a str,
    pub label: Option<&'a str>,
    pub prompt: &'a str,
}

/// Finds a rubric's questions by their ids, labels, numbers and prompts.
pub struct Labels {
    /// Each question's folded id.
    folded: Vec<String>,
    /// From a folded id or label to the question's index.
    places: HashMap<String, usize>,
    longest: usize,
    /// Whether `Q3` is the third question. It is not where ids have numbers of their own.
    counts: bool,
    pub(super) prompts: Prompts,
}

impl Labels {
    pub fn new(questions: &[Naming]) -> Labels {
        let folded: Vec<String> = questions.iter().map(|question| fold(question.id)).collect();
        let own = |at: usize| {
            questions[at]
                .label
                .filter(|label| questions.iter().filter(|other| other.label == Some(label)).count() == 1)
        };
        let mut places: HashMap<String, usize> =
            (0..questions.len()).filter_map(|at| Some((fold(own(at)?), at))).collect();
        places.extend(folded.iter().cloned().zip(0..));
        let longest = places.keys().map(String::len).max().unwrap_or(0);
        Labels {
            counts: questions.len() > 1
                && questions.iter().all(|question| leading_number(question.id).is_none()),
            prompts: Prompts::new(questions.iter().map(|question| question.prompt)),
            folded,
            places,
            longest,
        }
    }

    /// Returns the question that `text` names, whatever its case and spacing.
    pub fn find(&self, text: &str) -> Option<usize> {
        self.places.get(&fold(text)).copied()
    }

    fn numbered(&self, number: usize) -> Option<usize> {
        number.checked_sub(1).filter(|&at| self.counts && at < self.folded.len())
    }

    /// Returns the question whose id `text` seems to misspell.
    pub fn resembling(&self, text: &str) -> Option<usize> {
        let text = fold(text);
        self.folded.iter().position(|id| id.len() > 3 && is_near(&text, id))
    }

    /// Parses a label: an id, `name`, `Q3`, or `3. route`.
    pub(super) fn meaning(&self, written: &str) -> Option<Label> {
        let folded = fold(written);
        if let Some(&at) = self.places.get(&folded) {
            return Some(Label::Question(at));
        }
        // The brackets of `route (10 points)` are ignored, but those of `Q3 (route)` name the question.
        if let Some((before, note)) = written.split_once('(')
            && note.starts_with(|c: char| c.is_ascii_digit())
            && let Some(label) = self.meaning(before)
        {
            return Some(label);
        }
        match leading_number(written) {
            Some((number, true, rest)) if !rest.contains(char::is_alphanumeric) => {
                self.numbered(number).map(Label::Question)
            }
            Some((.., rest)) => self.find(rest).map(Label::Question),
            None => ["name", "studentname", "myname", "fullname"]
                .contains(&folded.as_str())
                .then_some(Label::Name),
        }
    }

    /// Like `meaning`, for a key that is surely a label, so that a bare number or a misspelling counts too.
    pub(super) fn key(&self, written: &str) -> Option<Label> {
        let by_number = || self.numbered(written.trim().parse().ok()?).map(Label::Question);
        self.meaning(written).or_else(by_number).or_else(|| self.resembling(written).map(Label::Misspelt))
    }
}

/// Parses `3. route` as `(3, false, ". route")` and `Q3` as `(3, true, "")`. The flag says that a word
/// calls the number a question.
fn leading_number(label: &str) -> Option<(usize, bool, &str)> {
    let plain = label.trim_start_matches(|c: char| !c.is_alphanumeric());
    let (word, rest) = plain.split_at(plain.find(|c: char| !c.is_ascii_alphabetic())?);
    let named = ["q", "a", "question", "answer", "problem", "task", "exercise"]
        .iter()
        .any(|name| word.eq_ignore_ascii_case(name));
    // `a. 3` is an item of a lettered list, and not the third answer.
    let named = named && !(word.eq_ignore_ascii_case("a") && rest.starts_with(". "));
    let digits = rest.trim_start_matches([' ', '#', '.']);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    (named || word.is_empty()).then_some((digits[..digits.len() - rest.len()].parse().ok()?, named, rest))
}

fn section(line: Excerpt, label: Label, rest: &str) -> Section {
    let body = Span::new(line.span.end() - rest.len(), line.span.end());
    Section { label, heading: Span::new(line.span.start(), body.start()), body, is_prompt: false }
}

/// Whether `text` is at most a bullet and a question's number: `**Q3 (2 points):**`.
pub fn is_numbering(text: &str) -> bool {
    let rest = leading_number(text).map_or(text, |(.., rest)| rest);
    let rest = if rest.len() < text.len() { rest.split(['(', '[']).next().unwrap_or(rest) } else { rest };
    !rest.contains(char::is_alphanumeric) || ["q", "question"].contains(&fold(text).as_str())
}

/// Returns the section that the line's label opens, if it has one. `open` is the label above this line.
pub fn labelled(line: Excerpt, labels: &Labels, open: Option<Label>) -> Option<Section> {
    let text = line.text();
    let start = text.bytes().take_while(|byte| b" \t|".contains(byte)).count();
    let head = &text[start..text.floor_char_boundary(start + 2 * labels.longest + 30)];
    if !head.bytes().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) || head.starts_with("//") {
        return None;
    }
    // A comment, unless it is a heading.
    if head.starts_with('#')
        && !head.starts_with("##")
        && head.split_once(':').is_some_and(|(_, rest)| !rest.trim().is_empty())
    {
        return None;
    }
    let split = |at: usize, length: usize| (&head[..at], &text[start + at + length..]);
    if let Some((written, rest)) = head.find([':', '=']).map(|at| split(at, 1)) {
        // Emphasis may close after the colon: `**route:** 1 2 3`.
        let rest = rest.strip_prefix("**").filter(|_| written.contains("**")).unwrap_or(rest);
        let misspelt = || {
            labels.resembling(leading_number(written).map_or(written, |(.., rest)| rest)).map(Label::Misspelt)
        };
        if let Some(label) = labels.meaning(written).or_else(misspelt) {
            return Some(section(line, label, rest));
        }
    }
    // Alone on a line, a question's own id is its answer: `solvable`.
    if let Some(label @ Label::Question(_)) =
        labels.meaning(head).filter(|label| start + head.len() == text.len() && Some(*label) != open)
    {
        return Some(section(line, label, ""));
    }
    // A table's first cell, a dash, `Q3.`, or a space before something that is no word.
    let before_value = head
        .match_indices(' ')
        .map(|(at, _)| at)
        .find(|&at| head[at + 1..].starts_with(|c: char| c.is_ascii_digit() || "[_".contains(c)));
    let cuts = [
        head.find(['|', '\t']).map(|at| (at, 1)),
        head.find(" - ").map(|at| (at, 3)),
        head.find(['.', ')']).map(|at| (at, 1)),
        before_value.map(|at| (at, 1)),
    ];
    cuts.into_iter().enumerate().find_map(|(kind, cut)| {
        let (written, rest) = cut.map(|(at, length)| split(at, length))?;
        let label = labels
            .meaning(written)
            .filter(|label| Some(*label) != open && (kind != 2 || leading_number(written).is_some()))?;
        Some(section(line, label, rest))
    })
}

/// Parses a line that begins `3.`, `3)` or `3:` at the margin as its number and the rest.
fn list_item(line: &str) -> Option<(usize, &str)> {
    let plain = line.trim_start_matches(['#', '(']);
    let plain = if line.starts_with('#') { plain.trim_start() } else { plain };
    let rest = plain.trim_start_matches(|c: char| c.is_ascii_digit());
    let body =
        rest.strip_prefix(['.', ')', ':']).filter(|body| body.is_empty() || body.starts_with([' ', '\t']))?;
    Some((plain[..plain.len() - rest.len()].parse().ok()?, body))
}

/// Returns the section that a line such as `3. yes` opens for the third question.
pub fn numbered(line: Excerpt, labels: &Labels) -> Option<Section> {
    let (number, rest) = list_item(line.text())?;
    Some(section(line, Label::Question(labels.numbered(number)?), rest))
}

/// Whether the numbered lines can only be the questions, and not the steps of a route or a table.
pub fn is_numbered_sheet(source: &Source, labels: &Labels) -> bool {
    let items: Vec<(usize, &str)> =
        source.text.lines().filter_map(list_item).take(labels.folded.len() + 1).collect();
    let could_be_step = |body: &str| {
        let words = body.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let (numbers, words): (Vec<&str>, Vec<&str>) =
            words.partition(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        let is_move_word = |word: &&str| {
            matches!(
                sense(word),
                Sense::Direction(_) | Sense::Move | Sense::Filler | Sense::Verb | Sense::Blank
            )
        };
        (numbers.len() <= 1
            && numbers.iter().all(|number| number.len() <= 2)
            && words.iter().all(is_move_word))
            || body.contains('/')
    };
    let counts_steps = items.first().is_some_and(|(first, _)| *first <= 1)
        && items.iter().all(|(_, body)| could_be_step(body));
    items.len() > 1
        && !counts_steps
        && items.is_sorted_by(|a, b| a.0 < b.0)
        && items.iter().all(|(number, _)| labels.numbered(*number).is_some())
}
