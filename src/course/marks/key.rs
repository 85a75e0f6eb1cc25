//! What ties a mark to the work that it was given for.

use crate::base::fingerprint::{Fingerprint, push_hex};
use crate::grading::marksheet::{Answer, Column};
use serde::{Deserialize, Serialize};
use std::fmt;

/// One piece of work, as an answer to one question. It does not depend on whose the work is, or on the prompt.
/// Keys are in users' files, so what goes into one must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Key {
    /// 48 bits for the work's id and the answer. The lowest is set if nothing was handed in.
    pub(super) work: u64,
    /// The question's id, points and puzzle. It is 0 in a key of a released version.
    pub(super) question: u32,
}

impl Key {
    /// Where nothing was handed in, a mark is for work on paper, and only the `sitting` tells whose class and
    /// homework that was.
    pub fn new(work_id: &str, column: &Column, answer: &Answer, sitting: Fingerprint) -> Key {
        Key::with_question(work_id, Key::question_of(column), answer, sitting)
    }

    /// Returns the part of a key that all answers to the question share.
    pub(super) fn question_of(column: &Column) -> u32 {
        (Fingerprint::of(&[column.id.as_bytes(), column.task.bytes()]).number() as u32).max(1)
    }

    pub(super) fn with_question(work_id: &str, question: u32, answer: &Answer, sitting: Fingerprint) -> Key {
        let content = answer.content();
        let work = Fingerprint::of(&[work_id.as_bytes(), content.unwrap_or(sitting).bytes()]);
        Key { work: (work.number() >> 17 << 1) | u64::from(content.is_none()), question }
    }

    pub(super) fn released(fingerprint: Fingerprint) -> Key {
        Key { work: fingerprint.number(), question: 0 }
    }

    pub(super) fn is_released(self) -> bool {
        self.question == 0
    }

    pub(super) fn is_on_paper(self) -> bool {
        self.work & 1 == 1
    }

    /// Adds the 20 digits of a key that is not a released version's.
    pub fn push_digits(self, text: &mut String) {
        push_hex(text, &self.work.to_be_bytes()[2..]);
        push_hex(text, &self.question.to_be_bytes());
    }

    /// Parses the form that `Display` writes.
    pub fn parse(text: &str) -> Option<Key> {
        let Some(hex) = text.strip_prefix(['k', 'K']) else {
            return Fingerprint::parse(text).map(Key::released);
        };
        let number = u128::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 20)?;
        Some(Key { work: (number >> 32) as u64, question: number as u32 })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from(*self))
    }
}

/// The leading letter keeps a spreadsheet from taking it for a number.
impl From<Key> for String {
    fn from(key: Key) -> String {
        if key.is_released() {
            return format!("h{:016x}", key.work);
        }
        let mut text = String::with_capacity(21) + "k";
        key.push_digits(&mut text);
        text
    }
}

impl TryFrom<String> for Key {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Key, Self::Error> {
        Key::parse(&text).ok_or("a key is damaged")
    }
}
