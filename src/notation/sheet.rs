//! A sheet: each answer follows its question's id, and runs to the next label.

use crate::source::{Excerpt, Source, Span};
use crate::text::{fold, nearest};
use std::collections::HashMap;

/// Beyond this, a file is no sheet that a person wrote.
const MOST_SECTIONS: usize = 100_000;

/// The ids of a rubric's questions, as they may be written.
pub struct Labels {
    ids: Vec<String>,
    folded: HashMap<String, usize>,
    longest: usize,
}

impl Labels {
    pub fn new(ids: Vec<String>) -> Labels {
        let folded = ids.iter().map(|id| fold(id)).zip(0..).collect();
        Labels { longest: ids.iter().map(String::len).max().unwrap_or(0), ids, folded }
    }

    /// The question that `text` names, whatever its case and spacing.
    pub fn find(&self, text: &str) -> Option<usize> {
        self.folded.get(&fold(text)).copied()
    }

    /// The question whose id `text` seems to misspell.
    pub fn resembling(&self, text: &str) -> Option<usize> {
        nearest(text, self.ids.iter().map(String::as_str).filter(|id| id.len() > 3))
            .and_then(|id| self.find(id))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Question(usize),
    /// No question's id, but close to this one's.
    Misspelt(usize),
    Name,
}

#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub label: Label,
    /// The label as written, from the start of its line.
    pub heading: Span,
    pub body: Span,
}

/// The labelled parts of a text, in order. A name takes only the rest of its line.
pub fn sections(source: &Source, labels: &Labels) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for line in source.whole().lines() {
        let open = sections.last().map(|section| section.label);
        match (label_of(line, labels, open).filter(|_| sections.len() < MOST_SECTIONS), sections.last_mut()) {
            (Some(section), _) => sections.push(section),
            (None, Some(last)) if last.label != Label::Name => last.body = last.body.to(line.span),
            (None, _) => {}
        }
    }
    for section in &mut sections {
        section.body = source.excerpt(section.body).trimmed().span;
    }
    sections
}

fn label_of(line: Excerpt, labels: &Labels, open: Option<Label>) -> Option<Section> {
    let text = line.text();
    let head = &text[..text.floor_char_boundary(labels.longest + 40)];
    let colon = head.find([':', '=']);
    let written = colon.map_or(text, |at| &text[..at]).trim();
    if written.len() > head.len() || !written.contains(char::is_alphabetic) || written.starts_with("//") {
        return None;
    }
    let rest = colon.map_or("", |at| &text[at + 1..]);
    // Emphasis may close after the colon: `**route:** 1 2 3`.
    let rest = if written.contains("**") { rest.strip_prefix("**").unwrap_or(rest) } else { rest };
    if written.starts_with('#') && !written.starts_with("##") && !rest.trim().is_empty() {
        return None;
    }
    let name = without_number(written);
    let label = match labels.find(written).or_else(|| labels.find(name)) {
        // Alone on a line, a question's own id is its answer: `solvable`.
        Some(question) if colon.is_none() && open == Some(Label::Question(question)) => return None,
        Some(question) => Label::Question(question),
        None if colon.is_none() => return None,
        None if fold(name) == "name" => Label::Name,
        None => Label::Misspelt(labels.resembling(name)?),
    };
    let body = Span::new(line.span.end() - rest.len(), line.span.end());
    Some(Section { label, heading: Span::new(line.span.start(), body.start()), body })
}

/// `3. route` and `Q3 (route)` without their numbers.
fn without_number(label: &str) -> &str {
    let plain = label.trim_start_matches(|c: char| !c.is_alphanumeric());
    let digits = ["Question", "question", "Q", "q"]
        .iter()
        .find_map(|word| plain.strip_prefix(word))
        .unwrap_or(plain)
        .trim_start();
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < digits.len() { rest } else { label }
}
