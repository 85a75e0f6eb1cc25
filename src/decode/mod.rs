//! Bytes, as people save them, to text.

mod encoding;

pub use encoding::{plain_text, tidy};

/// Why a file gave no text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It holds nothing.
    Empty,
    /// It cannot be read; the reason completes "the file …".
    Broken(String),
}

impl Refusal {
    pub fn reason(&self) -> &str {
        match self {
            Refusal::Empty => "is empty",
            Refusal::Broken(reason) => reason,
        }
    }
}

/// The text of a file that a student handed in.
pub fn answer_text(bytes: &[u8]) -> Result<String, Refusal> {
    let text = tidy(plain_text(bytes).map_err(Refusal::Broken)?);
    if text.trim().is_empty() { Err(Refusal::Empty) } else { Ok(text) }
}
