//! Hashes that are stored in users' files, and so must never change.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fmt;

/// The first 8 bytes of a SHA-256 hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Fingerprint([u8; 8]);

impl Fingerprint {
    pub fn of(parts: &[&[u8]]) -> Fingerprint {
        let mut hash = Sha256::new();
        for part in parts {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        let digest = hash.finalize();
        Fingerprint(std::array::from_fn(|i| digest[i]))
    }

    /// Hashes a text's words. Spacing and line ends are ignored, since saving a file again may change them.
    pub fn of_text(text: &str) -> Fingerprint {
        let mut words = Vec::with_capacity(text.len() + 1);
        for word in text.split_ascii_whitespace() {
            words.extend_from_slice(word.as_bytes());
            words.push(b' ');
        }
        Fingerprint::of(&[&words])
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn number(&self) -> u64 {
        u64::from_be_bytes(self.0)
    }

    /// Parses the form that `Display` writes, such as `h00ff00ff00ff00ff`.
    pub fn parse(text: &str) -> Option<Fingerprint> {
        let hex = text.trim().strip_prefix(['h', 'H']).filter(|hex| hex.len() == 16)?;
        Some(Fingerprint(u64::from_str_radix(hex, 16).ok()?.to_be_bytes()))
    }
}

/// The leading letter keeps a spreadsheet from taking it for a number.
impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "h{:016x}", self.number())
    }
}

impl From<Fingerprint> for String {
    fn from(fingerprint: Fingerprint) -> String {
        fingerprint.to_string()
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Fingerprint, Self::Error> {
        Fingerprint::parse(&text).ok_or("a hash is damaged")
    }
}

pub fn sha256_hex(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
