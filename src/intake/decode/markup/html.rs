//! The text of an HTML page: `<ol><li>5 <b>4</b></ol>` gives the line `1. 5 4`.

use super::css::{Css, Rules, StyleSheet};
use super::{Event, Events, MOST_DEFINITIONS, Tag, formula};
use crate::intake::decode::look::{Look, Script};
use crate::intake::decode::numbering::Numerals;
use crate::intake::decode::text_builder::TextBuilder;
use std::collections::HashSet;

/// How many elements may be open. The look of text in more is not known, so it counts as hidden.
const DEEPEST: usize = 200;
/// The elements that have no end tag.
const VOID: &[&str] =
    &["br", "hr", "img", "input", "meta", "link", "col", "area", "base", "source", "wbr", "embed"];
const INLINE: &[&str] = &["s", "strike", "b", "strong", "i", "em", "u", "font", "a", "code", "span"];
const STRIKING: &[&str] = &["s", "strike", "del"];

/// The elements that begin and end a line.
const BLOCKS: &[&str] = &[
    "p",
    "div",
    "li",
    "ul",
    "ol",
    "dt",
    "dd",
    "hr",
    "blockquote",
    "section",
    "caption",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "footer",
    "article",
    "main",
    "body",
];

/// Whether a file is HTML: it begins like a page, or it is named like one and holds tags.
pub fn is_html(name: &str, text: &str) -> bool {
    let start = text.trim_start();
    let start = start[..start.floor_char_boundary(20)].to_ascii_lowercase();
    let first_tags = ["<!doctype html", "<html", "<p>", "<div", "<pre>", "<body"];
    if first_tags.iter().any(|tag| start.starts_with(tag)) {
        return true;
    }
    let extension = name.rsplit('.').next().unwrap_or_default();
    let is_named = extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm");
    is_named && (text.contains("</") || text.contains("<br") || start.starts_with('<'))
}

pub fn read(html: &str, limit: usize) -> TextBuilder {
    let rules = Rules::of_page(html);
    let sheet = StyleSheet::new(&rules);
    let first = HtmlReader::read(html, &sheet, Vec::new(), limit);
    // A list that counts down begins at its length, which is known only at its end.
    match first.counts_down {
        true => HtmlReader::read(html, &sheet, first.lengths, limit).page,
        false => first.page,
    }
}

/// What an open element hands down to those in it.
#[derive(Clone, Copy, Default)]
struct Inherited {
    look: Look,
    /// Its text is not shown here: it is a script or a footnote.
    is_left_out: bool,
    /// White space is kept.
    is_preformatted: bool,
    is_in_sup: bool,
}

/// A list that has begun and not yet ended.
struct OpenList {
    /// Its place among the page's lists.
    index: usize,
    numerals: Numerals,
    next: i32,
    step: i32,
}

#[derive(Default)]
struct HtmlReader {
    page: TextBuilder,
    /// The open elements, and what each hands down.
    tags: Vec<Tag>,
    inherited: Vec<Inherited>,
    is_too_deep: bool,
    lists: Vec<OpenList>,
    /// How many items each list has, as far as it was read, and as an earlier reading found.
    lengths: Vec<i32>,
    known_lengths: Vec<i32>,
    counts_down: bool,
    /// A `<sup>` has begun, and its `^` is not yet written.
    owes_caret: bool,
    /// The ids that footnotes' marks link to.
    notes: HashSet<String>,
}

impl HtmlReader {
    fn read(html: &str, sheet: &StyleSheet, known_lengths: Vec<i32>, limit: usize) -> HtmlReader {
        let mut reader =
            HtmlReader { page: TextBuilder::with_limit(limit), known_lengths, ..Default::default() };
        let mut events = Events::of_html(html);
        while let Some(event) = events.next() {
            match event {
                Event::Open(tag) if tag.name() == "math" && !reader.current().is_left_out => {
                    formula::read(&tag, &mut events, reader.current().look, &mut reader.page)
                }
                Event::Open(tag) => reader.open(tag, sheet),
                Event::Close(name) => reader.close(&name, sheet),
                Event::Text(text) => reader.text(&text),
            }
        }
        reader
    }

    fn current(&self) -> Inherited {
        let mut current = self.inherited.last().copied().unwrap_or_default();
        current.look.hidden = current.look.hidden.max(self.is_too_deep.then_some(true));
        current
    }

    /// The place of the innermost open element with one of these `names`, unless one of `fences` lies in it.
    fn innermost(&self, names: &[&str], fences: &[&str]) -> Option<usize> {
        let at =
            self.tags.iter().rposition(|tag| names.contains(&tag.name()) || fences.contains(&tag.name()))?;
        names.contains(&self.tags[at].name()).then_some(at)
    }

    fn open(&mut self, tag: Tag, sheet: &StyleSheet) {
        let name = tag.name();
        let is_block = BLOCKS.contains(&name);
        // Some end tags may be left out.
        let ended = match name {
            _ if self.is_too_deep => None,
            "li" => self.innermost(&["li"], &["ol", "ul", "table"]),
            "dt" | "dd" => self.innermost(&["dt", "dd"], &["dl", "table"]),
            "td" | "th" => self.innermost(&["td", "th"], &["table"]),
            "tr" => self.innermost(&["tr"], &["table"]),
            _ if is_block || matches!(name, "table" | "pre") => self.innermost(&["p"], &["table"]),
            _ => None,
        };
        if let Some(at) = ended {
            self.end_from(at, sheet);
        }
        match name {
            _ if self.current().is_left_out => {}
            "pre" | "textarea" => self.page.end_line(),
            "tr" => self.page.begin_row(),
            "td" | "th" => self.page.begin_cell(),
            "br" => self.page.push("\n"),
            "sup" => self.owes_caret = true,
            "img" | "svg" | "canvas" => self.page.has_pictures = true,
            // In `<li><p>`, the paragraph stays on the line of the item's number.
            _ if is_block && !self.page.has_only_label() => self.page.end_line(),
            _ => {}
        }
        self.is_too_deep |= self.tags.len() == DEEPEST;
        if !VOID.contains(&name) && !self.is_too_deep {
            self.push(tag, sheet);
        }
    }

    fn push(&mut self, tag: Tag, sheet: &StyleSheet) {
        let is_note =
            ["id", "name"].iter().any(|key| tag.attribute(key).is_some_and(|id| self.notes.contains(id)));
        // A footnote's anchor stands at the start of its paragraph.
        if is_note
            && tag.name() == "a"
            && let Some(at) = self.innermost(&["p", "li", "div"], &[])
        {
            self.inherited[at..].iter_mut().for_each(|outer| outer.is_left_out = true);
        }
        let mut new = self.current();
        self.tags.push(tag);
        let Css { mut look, numerals } = sheet.css(&self.tags);
        let tag = &self.tags[self.tags.len() - 1];
        let name = tag.name();
        look.struck = look.struck.or(STRIKING.contains(&name).then_some(true));
        look.hidden = look.hidden.or(tag.attribute("hidden").map(|_| true));
        look.script =
            if name == "sup" { None } else { look.script.or((name == "sub").then_some(Script::Lowered)) };
        // No element can undo what one around it does.
        new.look = Look {
            struck: new.look.struck.max(look.struck),
            hidden: new.look.hidden.max(look.hidden),
            script: look.script.or(new.look.script),
        };
        new.is_left_out |= is_note || matches!(name, "script" | "style" | "title" | "template");
        new.is_preformatted |= matches!(name, "pre" | "textarea");
        new.is_in_sup |= name == "sup";
        let numerals = numerals.or_else(|| tag.attribute("type").map(Numerals::named));
        if matches!(name, "ol" | "ul") {
            let (index, is_reversed) = (self.lengths.len(), tag.attribute("reversed").is_some());
            let first = if is_reversed { self.known_lengths.get(index).copied() } else { None };
            let numerals =
                numerals.unwrap_or(if name == "ol" { Numerals::Decimal } else { Numerals::Unnumbered });
            let next = tag.parsed("start").or(first).unwrap_or(1);
            self.lists.push(OpenList { index, numerals, next, step: if is_reversed { -1 } else { 1 } });
            self.lengths.push(0);
            self.counts_down |= is_reversed;
        } else if name == "li"
            && !new.is_left_out
            && new.look.hidden != Some(true)
            && let Some((list, outer)) = self.lists.split_last_mut()
        {
            let number = tag.parsed("value").unwrap_or(list.next);
            list.next = number.saturating_add(list.step);
            self.lengths[list.index] += 1;
            let label = numerals.unwrap_or(list.numerals).write(number);
            if !label.is_empty() {
                self.page.item(&label, outer.iter().any(|list| list.numerals != Numerals::Unnumbered));
            }
        }
        self.inherited.push(new);
    }

    fn close(&mut self, name: &str, sheet: &StyleSheet) {
        let fences: &[&str] = if name == "table" { &[] } else { &["table"] };
        match self.innermost(&[name], fences).filter(|_| !self.is_too_deep) {
            // In `<s><p>1</s> 2`, the paragraph goes on.
            Some(at)
                if INLINE.contains(&name)
                    && self.tags[at..].iter().any(|tag| BLOCKS.contains(&tag.name())) =>
            {
                self.tags.remove(at);
                let ended = self.inherited.remove(at).look;
                let outer = self.inherited[..at].last().copied().unwrap_or_default().look;
                for inner in self.inherited[at..].iter_mut().filter(|inner| inner.look == ended) {
                    inner.look = outer;
                }
            }
            Some(at) => self.end_from(at, sheet),
            None if BLOCKS.contains(&name) => self.page.end_line(),
            None => {}
        }
    }

    /// Ends the open element at this place, and those in it.
    fn end_from(&mut self, at: usize, sheet: &StyleSheet) {
        let mut unclosed = None;
        while self.tags.len() > at
            && let (Some(tag), Some(ended)) = (self.tags.pop(), self.inherited.pop())
        {
            let name = tag.name();
            if matches!(name, "ol" | "ul") {
                self.lists.pop();
            }
            match name {
                _ if ended.is_left_out => {}
                "tr" => self.page.end_row(1),
                "td" | "th" => unclosed = None,
                "sup" => {
                    self.owes_caret = false;
                    self.page.gap();
                }
                "s" | "strike" if self.tags.len() > at => unclosed = Some(tag),
                _ if BLOCKS.contains(&name) || matches!(name, "pre" | "textarea") => self.page.end_line(),
                _ => {}
            }
        }
        // A browser goes on striking text out until the tag is closed or its cell ends.
        if let Some(tag) = unclosed {
            self.push(tag, sheet);
        }
    }

    fn text(&mut self, text: &str) {
        let Inherited { look, is_left_out, is_preformatted, is_in_sup } = self.current();
        if is_left_out {
            return;
        }
        // A raised link to a place in the page is a footnote's mark.
        if (is_in_sup || look.script == Some(Script::Raised))
            && let Some(id) = self.tags.iter().rev().find_map(|tag| tag.attribute("href")?.strip_prefix('#'))
        {
            self.notes.extend((self.notes.len() < MOST_DEFINITIONS).then(|| id.to_owned()));
            return self.page.note();
        }
        if std::mem::take(&mut self.owes_caret) {
            self.page.push("^");
        }
        if is_preformatted {
            return self.page.show(text, look);
        }
        // Any run of white space shows as one space.
        for (at, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            if at > 0 {
                self.page.space();
            }
            self.page.show(word, look);
        }
    }
}
