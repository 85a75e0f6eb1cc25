//! A cache of one question's correct answers. Most of a class writes the same few, so each is read once.

use super::{Judgement, QuestionKind};
use crate::base::source::{Excerpt, Span};
use crate::grading::marksheet::{Answer, Verdict};
use crate::reading::Reading;
use hashbrown::HashMap;
use std::sync::RwLock;

/// The most answers that are cached.
const MAX_ENTRIES: usize = 64;
/// The longest text that is cached, in bytes.
const MAX_KEY_BYTES: usize = 4096;

struct CachedAnswer {
    answer: Answer,
    /// Where the answer begins, as an offset into the key.
    start: usize,
    /// The part of the key that was read.
    read: Span,
}

/// Marks by the answer's text. The key begins at the start of the answer's first line, because a board's
/// columns are measured from there.
#[derive(Default)]
pub struct AnswerCache(RwLock<HashMap<String, CachedAnswer>>);

impl AnswerCache {
    /// Returns what `kind.judge` would. Only correct answers are cached, because feedback on any other
    /// names the student's file.
    pub fn judge(&self, kind: &dyn QuestionKind, answer: Excerpt) -> Judgement {
        let text = &answer.source.text[..answer.span.end()];
        let line = text[..answer.span.start()].rfind('\n').map_or(0, |at| at + 1);
        let (key, start) = (&text[line..], answer.span.start() - line);
        let Some(all) = self.0.read().ok().filter(|_| key.len() <= MAX_KEY_BYTES && !kind.reads_whole_file())
        else {
            return kind.judge(answer);
        };
        if let Some(CachedAnswer { answer, read, .. }) = all.get(key).filter(|cached| cached.start == start) {
            return Ok(Reading {
                value: answer.clone(),
                span: Span::new(line + read.start(), line + read.end()),
                aside: Vec::new(),
                doubt: None,
            });
        }
        let has_room = all.len() < MAX_ENTRIES;
        drop(all);
        let reading = kind.judge(answer)?;
        if has_room
            && reading.value.verdict == Verdict::Correct
            && reading.aside.is_empty()
            && reading.doubt.is_none()
            && reading.span.start() >= line
            && let Ok(mut all) = self.0.write()
        {
            let read = Span::new(reading.span.start() - line, reading.span.end() - line);
            all.insert(key.to_owned(), CachedAnswer { answer: reading.value.clone(), start, read });
        }
        Ok(reading)
    }
}
