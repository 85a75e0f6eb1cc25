//! Text from markup: HTML, and the XML inside Word and OpenDocument files.
//!
//! Each format has a file that says what its tags mean. This file reads the tags, one at a time. No tree is
//! built, so deep nesting cannot overflow the stack. All names of tags and attributes are in lower case.

mod css;
mod formula;
pub mod html;
pub mod open_document;
pub mod word;
mod word_styles;

use html5gum::{DefaultEmitter, StartTag, StringReader, Token, Tokenizer};
use std::str::FromStr;

/// The most styles, lists or levels of lists that are kept of one document.
const MOST_DEFINITIONS: usize = 20_000;
/// The most bytes of an attribute that are read. A name is looked up and copied each time that it is used.
const LONGEST_VALUE: usize = 4096;

/// A start tag, such as `<td style="color: red">`.
struct Tag(StartTag<()>);

impl Tag {
    fn name(&self) -> &str {
        str::from_utf8(&self.0.name).unwrap_or_default()
    }

    fn attribute(&self, name: &str) -> Option<&str> {
        let value = self.0.attributes.get(name.as_bytes())?;
        Some(value[..value.len().min(LONGEST_VALUE)].utf8_chunks().next().map_or("", |chunk| chunk.valid()))
    }

    fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.attribute(name)?.trim().parse().ok()
    }
}

enum Event {
    Open(Tag),
    Close(String),
    Text(String),
}

/// The tags and texts of some markup. `<a/>` counts as `<a></a>`.
struct Events<'a> {
    tokens: Tokenizer<StringReader<'a>>,
    closing: Option<String>,
    /// How many elements are open, if all tags come in pairs.
    depth: usize,
}

impl<'a> Events<'a> {
    fn of_xml(xml: &'a str) -> Events<'a> {
        Events { tokens: Tokenizer::new(xml), closing: None, depth: 0 }
    }

    /// In HTML, the content of `<script>`, `<textarea>` and the like is plain text.
    fn of_html(html: &'a str) -> Events<'a> {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        Events { tokens: Tokenizer::new_with_emitter(html, emitter), closing: None, depth: 0 }
    }

    /// Visits each tag inside the element that was just opened, and reads on to that element's end.
    fn each_inside(&mut self, mut visit: impl FnMut(&Tag, &mut Self)) {
        let depth = self.depth;
        while self.depth >= depth
            && let Some(event) = self.next()
        {
            if let Event::Open(tag) = event {
                visit(&tag, self);
            }
        }
    }

    fn skip_element(&mut self) {
        self.each_inside(|_, _| {});
    }
}

impl Iterator for Events<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        while self.closing.is_none() {
            let Ok(token) = self.tokens.next()?;
            match token {
                Token::StartTag(tag) => {
                    self.depth += 1;
                    self.closing = tag.self_closing.then(|| text(&tag.name));
                    return Some(Event::Open(Tag(tag)));
                }
                Token::EndTag(tag) => self.closing = Some(text(&tag.name)),
                Token::String(string) => return Some(Event::Text(text(&string))),
                _ => {}
            }
        }
        self.depth = self.depth.saturating_sub(1);
        self.closing.take().map(Event::Close)
    }
}
