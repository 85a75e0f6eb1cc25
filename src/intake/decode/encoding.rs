//! Plain text in any encoding, with any line end.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;

/// How many bytes are looked at to tell text from binary.
const SAMPLE: usize = 1 << 16;

/// Why bytes are not text. The message follows the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("is binary, or text in an encoding that was not recognised (UTF-8 always is)")]
    Binary,
    #[error("is not sound {} text", .0.name())]
    Unsound(&'static Encoding),
    #[error("is in an encoding that cannot be told for sure (UTF-8 always can)")]
    Ambiguous,
}

/// Decodes text, gives it Unix line ends, and drops the NULs and the Ctrl-Z that no editor shows.
pub fn plain_text(bytes: &[u8]) -> Result<String, TextError> {
    let (text, _) = decode(bytes)?;
    Ok(with_unix_line_ends(text.trim_end_matches(['\0', '\x1a']).replace('\0', "")))
}

/// The text and its encoding: that of a byte-order mark, UTF-8, or else the one that a browser would choose.
fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, &'static Encoding), TextError> {
    let detect = |_| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    };
    let (text, encoding, _) = str::from_utf8(bytes).map_or_else(detect, |_| UTF_8).decode(bytes);
    let digits = |bytes: &[u8]| bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
    if is_binary(&text) {
        Err(TextError::Binary)
    } else if encoding == GBK && digits(bytes) != digits(text.as_bytes()) {
        // Only this encoding has characters that contain digits. It takes a Western `5–6–7` for `5` and one such.
        Err(TextError::Ambiguous)
    } else {
        Ok((text, encoding))
    }
}

/// Whether `text` may not be what the author of `bytes` saw.
pub fn may_be_garbled(bytes: &[u8], text: &str) -> bool {
    let is_guessed =
        Encoding::for_bom(bytes).is_none() && (bytes.contains(&0) || str::from_utf8(bytes).is_err());
    is_guessed || text.contains(char::REPLACEMENT_CHARACTER)
}

pub fn with_unix_line_ends(text: String) -> String {
    match text.contains('\r') {
        true => text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"),
        false => text,
    }
}

/// The encoding and the byte-order mark of a file, kept so that it can be written back the same way.
pub struct FileEncoding {
    encoding: &'static Encoding,
    bom: Vec<u8>,
}

impl FileEncoding {
    /// Decodes a file and keeps its line ends. Fails unless `write` would give the same bytes back.
    pub fn read(bytes: &[u8]) -> Result<(FileEncoding, String), TextError> {
        let (text, encoding) = decode(bytes)?;
        let bom_length = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let found = FileEncoding { encoding, bom: bytes[..bom_length].to_vec() };
        if text.contains('\0') {
            return Err(TextError::Binary);
        }
        if found.write(&text) != bytes {
            return Err(TextError::Unsound(encoding));
        }
        Ok((found, text.into_owned()))
    }

    pub fn write(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.bom.clone();
        match self.encoding {
            // encoding_rs writes no UTF-16.
            encoding if encoding == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            encoding if encoding == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            encoding => bytes.extend_from_slice(&encoding.encode(text).0),
        }
        bytes
    }
}

/// Whether there are only NULs, or more control characters than a stray few.
fn is_binary(text: &str) -> bool {
    const STRAY: usize = 8;
    const ONE_IN: usize = 20;
    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    // Without branches, this compiles to vector instructions.
    let is_control = |byte: u8| (1..32).contains(&byte) & !(9..=13).contains(&byte) & (byte != 27);
    let controls = sample.iter().map(|&byte| u32::from(is_control(byte))).sum::<u32>() as usize;
    (controls > STRAY && controls * ONE_IN > sample.len())
        || (!text.is_empty() && text.bytes().all(|byte| byte == 0))
}

/// Replaces the special characters that word processors and input methods type by plain ones: `“５–４”` gives
/// `"5-4"`. Invisible characters and colour codes are removed.
pub fn tidy(text: String) -> String {
    let text = without_colours(text);
    if text.is_ascii() {
        return text;
    }
    let plain = |c: char| match c {
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\u{fe0f}' => None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0),
        '\u{660}'..='\u{669}' | '\u{6f0}'..='\u{6f9}' => char::from_digit(c as u32 & 15, 10),
        '‘' | '’' | '‚' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        '、' | '،' => Some(','),
        '。' => Some('.'),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// Removes the escape codes from a program's output that was saved from a terminal.
fn without_colours(text: String) -> String {
    if !text.contains('\x1b') {
        return text;
    }
    // Line by line, so that a code that never ends cannot swallow the rest of the file.
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.contains("\x1b[") {
            let content = line.trim_end_matches('\n');
            plain.extend(anstream::adapter::strip_str(content));
            plain += &line[content.len()..];
        } else {
            plain += line;
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::tidy;

    #[test]
    fn colour_codes_go_and_tabs_stay() {
        assert_eq!(tidy("\x1b[1;32mé\x1b[0m\t5\x1b[K\n4\t1".into()), "é\t5\n4\t1");
    }

    #[test]
    fn a_code_that_never_ends_costs_only_its_line() {
        assert_eq!(tidy("\x1b[0m\x1b]0;title\n5 4 1".into()), "\n5 4 1");
    }
}
