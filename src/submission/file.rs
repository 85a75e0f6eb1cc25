//! One file that a student handed in. It is opened only when it may hold an answer.

use super::names;
use crate::decode::{Refusal, answer_text};
use crate::fingerprint::Fingerprint;
use crate::source::Source;
use std::io::Read;
use std::path::PathBuf;

const LARGEST_FILE: u64 = 16 << 20;

pub struct File {
    /// As reports name it: `ada/route.txt`.
    pub path: String,
    /// The part of the path that the student chose, which may name a question.
    pub within: String,
    /// It is all that the student handed in, and lies in no folder of theirs.
    pub loose: bool,
    /// Where it is, or why it must not be opened.
    pub(super) origin: Result<PathBuf, String>,
}

impl File {
    pub fn is_code(&self) -> bool {
        names::is_code(&self.path)
    }

    /// The text; or why there is none, with a fingerprint of what is there instead.
    pub fn read(&self) -> Result<Source, (Refusal, Fingerprint)> {
        let bytes = self.bytes().map_err(|reason| (Refusal::Broken(reason), Fingerprint::default()))?;
        match answer_text(&bytes) {
            Ok(text) => Ok(Source::new(&self.path, text)),
            Err(refusal) => Err((refusal, Fingerprint::of(&[&bytes]))),
        }
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        let unopened = |error: std::io::Error| format!("cannot be read ({})", error.kind());
        let file = std::fs::File::open(self.origin.as_ref()?).map_err(unopened)?;
        let size = file.metadata().map_err(unopened)?.len();
        if size > LARGEST_FILE {
            return Err(format!("is larger than {} MiB", LARGEST_FILE >> 20));
        }
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(size).read_to_end(&mut bytes).map_err(unopened)?;
        Ok(bytes)
    }
}
