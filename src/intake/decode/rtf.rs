//! The text of an RTF file, as TextEdit and WordPad save it: `{\rtf1 {\b route:} 5 4\par}` gives the line
//! `route: 5 4`.

use super::look::{Look, Script};
use super::text_builder::{TextBuilder, UNREAD};
use encoding_rs::{Encoding, WINDOWS_1252};

/// Groups whose content is not the document's text.
const HIDDEN: &[&str] = &[
    "fonttbl",
    "colortbl",
    "stylesheet",
    "info",
    "header",
    "headerl",
    "headerr",
    "headerf",
    "footer",
    "footerl",
    "footerr",
    "footerf",
    "footnote",
    "pict",
    "object",
    "fldinst",
    "listtable",
    "listoverridetable",
    "deleted",
];

struct RtfReader<'a> {
    rest: &'a [u8],
    page: TextBuilder,
    look: Look,
    /// The look outside each open group, `{…}`.
    groups: Vec<Look>,
    /// The depth of the outermost hidden group.
    hidden_from: Option<usize>,
    /// The depth of the group that holds a list item's label, while it is open.
    label_from: Option<usize>,
    /// That label. It is written with the item's text, since the item's level may come after it.
    label: String,
    is_inner_item: bool,
    /// Whether the last item of a list's first level had a number.
    is_outer_numbered: bool,
    encoding: &'static Encoding,
    /// Bytes of text, kept until a character of several bytes is whole.
    bytes: Vec<u8>,
    /// How many fallback characters follow each `\u`, for programs that do not know Unicode.
    fallback_length: usize,
    /// How many of them are still to be skipped.
    to_skip: usize,
    in_table: bool,
}

pub fn read(bytes: &[u8]) -> TextBuilder {
    let mut reader = RtfReader {
        rest: bytes,
        page: TextBuilder::default(),
        look: Look::default(),
        groups: Vec::new(),
        hidden_from: None,
        label_from: None,
        label: String::new(),
        is_inner_item: false,
        is_outer_numbered: false,
        encoding: WINDOWS_1252,
        bytes: Vec::new(),
        fallback_length: 1,
        to_skip: 0,
        in_table: false,
    };
    while let Some(&byte) = reader.rest.split_off_first() {
        match byte {
            b'{' => reader.groups.push(reader.look),
            b'}' => {
                reader.flush();
                reader.label_from.take_if(|from| *from >= reader.groups.len());
                reader.hidden_from.take_if(|from| *from >= reader.groups.len());
                reader.look = reader.groups.pop().unwrap_or_default();
            }
            b'\\' => reader.escape(),
            b'\r' | b'\n' | 0 => {}
            _ => reader.byte(byte),
        }
    }
    reader.flush();
    reader.page
}

impl<'a> RtfReader<'a> {
    fn byte(&mut self, byte: u8) {
        if self.to_skip > 0 {
            self.to_skip -= 1;
        } else if self.hidden_from.is_none() {
            self.bytes.push(byte);
        }
    }

    /// Decodes the bytes that were collected, and writes them to the page.
    fn flush(&mut self) {
        if !self.bytes.is_empty() {
            let bytes = std::mem::take(&mut self.bytes);
            self.write(&self.encoding.decode_without_bom_handling(&bytes).0);
        }
    }

    fn write(&mut self, text: &str) {
        if self.label_from.is_some() {
            return self.label.push_str(text);
        }
        self.enter_row();
        self.write_label();
        self.page.show(text, self.look);
    }

    fn write_label(&mut self) {
        let label = std::mem::take(&mut self.label);
        let is_number = label.contains(|c: char| c.is_ascii_digit() || ".)".contains(c));
        if !label.is_empty() && !self.is_inner_item {
            self.is_outer_numbered = is_number;
        }
        match is_number {
            true => self.page.item(&label, self.is_inner_item && self.is_outer_numbered),
            false => self.page.push(&label),
        }
    }

    fn enter_row(&mut self) {
        if self.in_table && !self.page.in_row() {
            self.page.begin_row();
            self.page.begin_cell();
        }
    }

    fn take_while(&mut self, most: usize, wanted: impl Fn(&u8) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.iter().take(most).take_while(|byte| wanted(byte)).count());
        self.rest = rest;
        std::str::from_utf8(taken).unwrap_or_default()
    }

    /// Reads what follows a backslash: a control word such as `\par` or `\u252`, or a symbol such as `\'eb`.
    fn escape(&mut self) {
        let word = self.take_while(32, u8::is_ascii_alphabetic);
        if !word.is_empty() {
            let number = self.take_while(11, |byte| byte.is_ascii_digit() || *byte == b'-').parse().ok();
            self.take_while(1, |byte| *byte == b' ');
            return self.control(word, number);
        }
        match self.rest.split_off_first().copied().unwrap_or(b'-') {
            b'\'' => {
                let byte = u8::from_str_radix(self.take_while(2, u8::is_ascii_hexdigit), 16);
                self.byte(byte.unwrap_or(b'?'));
            }
            b'*' => self.hidden_from = self.hidden_from.or(Some(self.groups.len())),
            b'\n' | b'\r' => self.control("par", None),
            b'~' => self.byte(b' '),
            b'_' => self.byte(b'-'),
            b'-' => {}
            byte => self.byte(byte),
        }
    }

    /// Carries out a control word. In `\u252`, the word is `u` and the number 252.
    fn control(&mut self, word: &str, number: Option<i64>) {
        self.flush();
        self.page.has_pictures |= matches!(word, "pict" | "NeXTGraphic");
        self.page.has_notes |= matches!(word, "footnote" | "annotation");
        let is_on = number != Some(0);
        // A shift is given in half points.
        let shift = number.unwrap_or(6) as f64 / 2.0;
        match word {
            "bin" => self.rest = self.rest.get(number.unwrap_or(0).max(0) as usize..).unwrap_or_default(),
            _ if self.hidden_from.is_some() => {}
            _ if HIDDEN.contains(&word) && is_on => self.hidden_from = Some(self.groups.len()),
            "ansicpg" => self.encoding = code_page(number.unwrap_or(0)),
            "uc" => self.fallback_length = number.unwrap_or(1).clamp(0, 8) as usize,
            "u" => {
                // The number is a signed 16-bit code unit.
                let unit = number.unwrap_or(0) as u16;
                let character = char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER);
                self.write(character.encode_utf8(&mut [0; 4]));
                self.to_skip = self.fallback_length;
            }
            "par" | "line" | "page" | "sect" => {
                self.write_label();
                self.page.push("\n");
            }
            "listtext" | "pntext" => self.label_from = Some(self.groups.len()),
            "ilvl" => self.is_inner_item = is_on,
            "pard" if self.label_from.is_none() => self.is_inner_item = false,
            "chftn" => self.page.note(),
            "mmath" => {
                self.write(UNREAD);
                self.hidden_from = Some(self.groups.len());
            }
            "tab" => self.bytes.push(b'\t'),
            "endash" | "emdash" | "bullet" => self.bytes.push(b'-'),
            "lquote" | "rquote" | "ldblquote" | "rdblquote" => self.bytes.push(b'\''),
            "strike" => self.look.struck = Some(is_on),
            "striked" if is_on => self.look.struck = Some(true),
            "v" => self.look.hidden = Some(is_on),
            "super" if is_on => self.look.script = Some(Script::Raised),
            "sub" if is_on => self.look.script = Some(Script::Lowered),
            "nosupersub" | "super" | "sub" => self.look.script = None,
            "up" | "dn" => {
                self.look.script = Some(Script::shifted(if word == "up" { shift } else { -shift }))
            }
            "plain" => self.look = Look::default(),
            "trowd" | "intbl" => self.in_table = true,
            "cell" => {
                self.in_table = true;
                self.write("");
                self.page.begin_cell();
            }
            "row" => {
                self.in_table = false;
                self.page.end_row(1);
            }
            _ => {}
        }
    }
}

/// The encoding of a Windows code page, such as 1251. RTF itself is ASCII, so UTF-16 cannot be meant.
fn code_page(number: i64) -> &'static Encoding {
    let encoding = u16::try_from(number).ok().and_then(codepage::to_encoding);
    encoding.filter(|encoding| encoding.is_ascii_compatible()).unwrap_or(WINDOWS_1252)
}
