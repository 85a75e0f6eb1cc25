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
        let digest = digest(parts.iter().copied());
        Fingerprint(std::array::from_fn(|i| digest[i]))
    }

    /// Hashes a text's words. Spacing and line ends are ignored, since saving a file again may change them.
    pub fn of_text(text: &str) -> Fingerprint {
        // Each word is followed by one space. The loop has no branch, since most words are one or two digits.
        let (mut words, mut length, mut was_space) = (vec![0; text.len() + 1], 0, true);
        for byte in text.bytes().chain([b' ']) {
            let is_space = byte.is_ascii_whitespace();
            words[length] = if is_space { b' ' } else { byte };
            length += usize::from(!(is_space & was_space));
            was_space = is_space;
        }
        Fingerprint::of(&[&words[..length]])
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

/// Adds the bytes as hexadecimal digits. A large class has millions, and `format!` is slow.
pub fn push_hex(text: &mut String, bytes: &[u8]) {
    let digit = |value: u8| char::from(b"0123456789abcdef"[usize::from(value)]);
    for byte in bytes {
        text.push(digit(byte >> 4));
        text.push(digit(byte & 15));
    }
}

fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> [u8; 32] {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize().into()
}

fn hex(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(64);
    push_hex(&mut text, bytes);
    text
}

pub fn sha256_hex(text: &str) -> String {
    hex(&Sha256::digest(text))
}

/// Returns the whole hash of `parts`, for a name that a student must not be able to match with other content.
pub fn sha256_hex_of<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    hex(&digest(parts))
}
