//! Questions' prompts, as students copy them into their work.

use crate::base::source::{Source, Span};
use crate::base::text::fold;

/// The most words that may stand before a prompt on its line, as in `Question 3 (10 points):`.
const MOST_WORDS_BEFORE: usize = 8;
/// A prompt with fewer letters and digits than this may also be an answer, so a copy of it must have its
/// final punctuation.
const SHORT: usize = 12;
/// Bytes of spacing and markup that a copy may add, besides one for each of the prompt's own.
const SLACK: usize = 200;

/// A prompt, with or without the choices below it.
struct Wording {
    first_word: String,
    folded: String,
    /// What follows the last letter or digit, without spaces and backticks: `_.` of ``to `1 _`.``
    ending: String,
    longest_copy: usize,
    /// `None` if several questions have this wording.
    question: Option<usize>,
    has_choices: bool,
}

/// A prompt in a student's text.
#[derive(Clone, Copy, Debug)]
pub struct CopiedPrompt {
    pub span: Span,
    pub question: Option<usize>,
    pub has_choices: bool,
}

/// The wordings of a rubric's prompts, the longest first.
pub(super) struct Prompts(Vec<Wording>);

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

impl Prompts {
    pub fn new<'a>(prompts: impl Iterator<Item = &'a str>) -> Prompts {
        let mut wordings: Vec<Wording> = Vec::new();
        for (at, prompt) in prompts.enumerate() {
            let without_choices = prompt.rsplit_once("\n(a) ").map(|(stem, _)| (stem, false));
            for (text, has_choices) in
                without_choices.into_iter().chain([(prompt, without_choices.is_some())])
            {
                let Some(first_word) = words(text).next().map(str::to_owned) else { continue };
                let ending = &text[text.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..];
                wordings.push(Wording {
                    first_word,
                    folded: fold(text),
                    ending: ending.replace([' ', '\n', '`'], ""),
                    longest_copy: 2 * text.len() + SLACK,
                    question: Some(at),
                    has_choices,
                });
            }
        }
        wordings.sort_by(|a, b| (b.folded.len(), &b.folded).cmp(&(a.folded.len(), &a.folded)));
        wordings.dedup_by(|next, kept| {
            let is_same = next.folded == kept.folded;
            kept.question = kept.question.filter(|_| !is_same);
            is_same
        });
        Prompts(wordings)
    }

    /// Returns the copied prompts in `source`, in order. Case, spacing, markup and line breaks may differ.
    pub fn find(&self, source: &Source) -> Vec<CopiedPrompt> {
        let (text, mut copies) = (&source.text, Vec::<CopiedPrompt>::new());
        let copy_at = |word: &str| {
            let start = word.as_ptr() as usize - text.as_ptr() as usize;
            self.0.iter().filter(|wording| wording.first_word.eq_ignore_ascii_case(word)).find_map(
                |wording| {
                    let span = Span::new(start, start + wording.length_in(&text[start..])?);
                    Some(CopiedPrompt { span, question: wording.question, has_choices: wording.has_choices })
                },
            )
        };
        // Most words of a sheet are numbers, and few prompts begin with one.
        let is_number = |word: &str| word.as_bytes()[0].is_ascii_digit();
        let tries_numbers = self.0.iter().any(|wording| is_number(&wording.first_word));
        for line in source.whole().lines() {
            let is_free = copies.last().is_none_or(|copy| copy.span.end() <= line.span.start());
            if is_free && copies.len() < super::MOST_SECTIONS && line.text().contains(char::is_alphabetic) {
                let words = words(line.text()).take(MOST_WORDS_BEFORE + 1);
                copies.extend(words.filter(|word| tries_numbers || !is_number(word)).find_map(copy_at));
            }
        }
        copies
    }
}

impl Wording {
    /// Returns the length of the copy of this prompt that `text` begins with, if it does.
    fn length_in(&self, text: &str) -> Option<usize> {
        let mut wanted = self.folded.chars();
        let mut written = text[..text.floor_char_boundary(self.longest_copy)].char_indices();
        let mut end = 0;
        while !wanted.as_str().is_empty() {
            let (at, letter) = written.find(|(_, c)| c.is_alphanumeric())?;
            letter.to_lowercase().all(|c| wanted.next() == Some(c)).then_some(())?;
            end = at + letter.len_utf8();
        }
        let mut rest = &text[end..];
        let mut is_closed = false;
        for mark in self.ending.chars() {
            let after = rest.trim_start_matches([' ', '`', '*']).strip_prefix(mark);
            (rest, is_closed) = (after.unwrap_or(rest), after.is_some());
        }
        let is_whole = is_closed || (self.folded.len() >= SHORT && !rest.starts_with(char::is_alphanumeric));
        is_whole.then(|| text.len() - rest.trim_start_matches(['*', '`', ':', '?']).len())
    }
}
