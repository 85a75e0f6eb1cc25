//! HTML, and the XML inside Word and OpenDocument files. Tags are streamed, so depth costs nothing.

use super::page::Page;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Html,
    Word,
    OpenDocument,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Its content is not part of what the reader sees.
    Hidden,
    /// In XML, only text inside one of these counts.
    Text,
    Paragraph,
    Block,
    Preformatted,
    Table,
    Row,
    Cell,
    Says(&'static str),
    Spaces,
    Strike,
    Picture,
    Nothing,
}

fn role(dialect: Dialect, tag: &[u8]) -> Role {
    match (dialect, std::str::from_utf8(tag).unwrap_or_default()) {
        (Dialect::Html, "script" | "style" | "title" | "template") => Role::Hidden,
        (
            Dialect::Html,
            "p" | "div" | "li" | "ul" | "ol" | "dt" | "dd" | "hr" | "blockquote" | "section" | "caption",
        ) => Role::Block,
        (
            Dialect::Html,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "footer" | "article" | "main" | "body",
        ) => Role::Block,
        (Dialect::Html, "pre" | "textarea") => Role::Preformatted,
        (Dialect::Html, "table") => Role::Table,
        (Dialect::Html, "tr") | (Dialect::Word, "w:tr") | (Dialect::OpenDocument, "table:table-row") => {
            Role::Row
        }
        (Dialect::Html, "td" | "th") | (Dialect::Word, "w:tc") => Role::Cell,
        (Dialect::OpenDocument, "table:table-cell" | "table:covered-table-cell") => Role::Cell,
        (Dialect::Html, "br")
        | (Dialect::Word, "w:br" | "w:cr")
        | (Dialect::OpenDocument, "text:line-break") => Role::Says("\n"),
        (Dialect::Html, "sup") => Role::Says("^"),
        (Dialect::Html, "s" | "del" | "strike") | (Dialect::Word, "w:strike" | "w:dstrike") => Role::Strike,
        (Dialect::Html, "img" | "svg" | "canvas") => Role::Picture,
        (Dialect::Word, "w:del" | "w:movefrom" | "mc:fallback" | "w:ppr" | "w:rprchange") => Role::Hidden,
        (Dialect::Word, "w:t" | "m:t") => Role::Text,
        (Dialect::Word, "w:p") | (Dialect::OpenDocument, "text:p" | "text:h") => Role::Paragraph,
        (Dialect::Word, "m:mr") => Role::Says("\n"),
        (Dialect::Word, "m:e") => Role::Says(" "),
        (Dialect::Word, "w:tab") | (Dialect::OpenDocument, "text:tab") => Role::Says("\t"),
        (Dialect::Word, "w:nobreakhyphen") => Role::Says("-"),
        // Word turns a typed arrow into a symbol of its own font.
        (Dialect::Word, "w:sym") => Role::Says("\u{fffd}"),
        (Dialect::OpenDocument, "text:tracked-changes" | "office:annotation") => Role::Hidden,
        (Dialect::OpenDocument, "text:s") => Role::Spaces,
        _ => Role::Nothing,
    }
}

pub fn is_html(name: &str, text: &str) -> bool {
    let start = text.trim_start();
    let start = start[..start.floor_char_boundary(20)].to_ascii_lowercase();
    let is_named = name
        .rsplit('.')
        .next()
        .is_some_and(|extension| ["html", "htm"].iter().any(|html| extension.eq_ignore_ascii_case(html)));
    (is_named && (text.contains("</") || text.contains("<br") || start.starts_with('<')))
        || ["<!doctype html", "<html", "<p>", "<div", "<pre>", "<body"]
            .iter()
            .any(|tag| start.starts_with(tag))
}

fn attribute<'a>(tag: &'a StartTag<()>, name: &str) -> Option<&'a str> {
    std::str::from_utf8(tag.attributes.get(name.as_bytes())?).ok()
}

struct Reader {
    dialect: Dialect,
    page: Page,
    /// How many tags of each of these roles are open.
    hidden: usize,
    text: usize,
    preformatted: usize,
    /// For each open HTML table, whether a row is open: `</tr>` may be left out.
    tables: Vec<bool>,
    /// How often the open row and the open cell stand.
    times: (usize, usize),
}

pub fn read(markup: &str, dialect: Dialect) -> Page {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(dialect == Dialect::Html);
    let mut reader = Reader {
        dialect,
        page: Page::default(),
        hidden: 0,
        text: 0,
        preformatted: 0,
        tables: Vec::new(),
        times: (1, 1),
    };
    for Ok(token) in Tokenizer::new_with_emitter(markup, emitter) {
        match token {
            Token::StartTag(tag) => {
                let role = role(dialect, &tag.name);
                reader.open(role, &tag);
                if tag.self_closing {
                    reader.close(role);
                }
            }
            Token::EndTag(tag) => reader.close(role(dialect, &tag.name)),
            Token::String(text) => reader.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    reader.page
}

impl Reader {
    fn open(&mut self, role: Role, tag: &StartTag<()>) {
        let number = |name| attribute(tag, name).and_then(|value| value.parse().ok()).unwrap_or(1);
        match role {
            Role::Hidden => self.hidden += 1,
            _ if self.hidden > 0 => {}
            Role::Text => self.text += 1,
            Role::Paragraph => self.text += usize::from(self.dialect == Dialect::OpenDocument),
            Role::Block => self.page.end_line(),
            Role::Preformatted => {
                self.preformatted += 1;
                self.page.end_line();
            }
            Role::Table => self.tables.push(false),
            Role::Row => {
                if self.tables.last_mut().is_some_and(|open| std::mem::replace(open, true)) {
                    self.page.end_row(1);
                }
                self.times.0 = number("table:number-rows-repeated");
                self.page.begin_row();
            }
            Role::Cell => {
                self.times.1 = number("table:number-columns-repeated");
                self.page.begin_cell();
            }
            Role::Says(_) if let Some(symbol) = attribute(tag, "w:char") => self.page.push(wingding(symbol)),
            Role::Says(text) => self.page.push(text),
            Role::Spaces => self.page.push(&" ".repeat(number("text:c").min(200))),
            Role::Strike if matches!(attribute(tag, "w:val"), Some("0" | "false")) => {}
            Role::Strike => self.page.strike(),
            Role::Picture => self.page.has_pictures = true,
            Role::Nothing => {}
        }
    }

    fn close(&mut self, role: Role) {
        match role {
            Role::Hidden => self.hidden = self.hidden.saturating_sub(1),
            _ if self.hidden > 0 => {}
            Role::Text => self.text = self.text.saturating_sub(1),
            Role::Paragraph => {
                self.text = self.text.saturating_sub(usize::from(self.dialect == Dialect::OpenDocument));
                self.page.push("\n");
            }
            Role::Block => self.page.end_line(),
            Role::Preformatted => {
                self.preformatted = self.preformatted.saturating_sub(1);
                self.page.end_line();
            }
            Role::Table if self.tables.pop() == Some(true) => self.page.end_row(1),
            Role::Row if self.tables.last_mut().is_none_or(std::mem::take) => {
                self.page.end_row(std::mem::replace(&mut self.times.0, 1))
            }
            Role::Cell if self.times.1 > 1 => {
                self.page.repeat_cell(std::mem::replace(&mut self.times.1, 1) - 1)
            }
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        match self.dialect {
            _ if self.hidden > 0 => {}
            Dialect::Html if self.preformatted == 0 => {
                for (at, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
                    if at > 0 {
                        self.page.space();
                    }
                    self.page.push(word);
                }
            }
            _ if self.dialect == Dialect::Html || self.text > 0 => self.page.push(text),
            _ => {}
        }
    }
}

fn wingding(code: &str) -> &'static str {
    match code.to_ascii_uppercase().as_str() {
        "F0DF" | "F0E7" => "←",
        "F0E0" | "F0E8" => "→",
        "F0E1" | "F0E9" => "↑",
        "F0E2" | "F0EA" => "↓",
        _ => "\u{fffd}",
    }
}
