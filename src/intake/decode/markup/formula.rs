//! A formula on one line, as it would be typed: `6!/2`, `2^(n+1)`. Word has tags of its own for formulas, and
//! OpenDocument and HTML use MathML. A matrix gives a line for each row, since it may be a board.

use super::{Event, Events, Tag};
use crate::intake::decode::look::{Look, Script};
use crate::intake::decode::text_builder::{TextBuilder, UNREAD};

/// The limits on one formula's nesting and on its elements.
const DEEPEST: usize = 40;
const MOST_ELEMENTS: usize = 100_000;

/// Writes the formula whose first tag was just read.
pub(super) fn read(tag: &Tag, events: &mut Events, look: Look, page: &mut TextBuilder) {
    let mut reader = FormulaReader { elements_left: MOST_ELEMENTS, is_struck: false };
    let text = reader.element(tag, events, 0).text;
    page.gap();
    page.show(&text, Look { struck: reader.is_struck.then_some(true), ..Look::default() }.over(look));
    page.gap();
}

/// An element of a formula, with its name as it is without a prefix.
struct Part {
    name: String,
    text: String,
}

struct FormulaReader {
    elements_left: usize,
    /// Some of it is struck out or hidden.
    is_struck: bool,
}

impl FormulaReader {
    fn element(&mut self, tag: &Tag, events: &mut Events, depth: usize) -> Part {
        let name = tag.name().rsplit(':').next().unwrap_or_default().to_owned();
        let value = tag.attribute("m:val").or(tag.attribute("w:val"));
        let is_on = !matches!(value, Some("0" | "false" | "off"));
        self.is_struck |= (is_on && (name.starts_with("strike") || matches!(&*name, "dstrike" | "vanish")))
            || tag.attribute("notation").is_some_and(|notation| notation.contains("strike"));
        let is_unseen =
            matches!(&*name, "annotation" | "annotation-xml" | "mphantom" | "phant" | "rprchange")
                || matches!(tag.name(), "w:del" | "w:movefrom");
        if is_unseen || depth == DEEPEST {
            events.skip_element();
            return Part { name, text: if is_unseen { "" } else { UNREAD }.into() };
        }
        let (mut parts, mut own) = (Vec::new(), String::new());
        loop {
            match events.next() {
                Some(Event::Open(_)) if self.elements_left == 0 => {
                    events.skip_element();
                    own = UNREAD.into();
                }
                Some(Event::Open(inner)) => {
                    self.elements_left -= 1;
                    parts.push(self.element(&inner, events, depth + 1));
                }
                Some(Event::Text(text)) if name == "t" || !text.trim().is_empty() => own += &text,
                Some(Event::Text(_)) => {}
                Some(Event::Close(_)) | None => break,
            }
        }
        let text = match &*name {
            "t" | "mtext" => own,
            "br" => "\n".into(),
            // Word's settings for a construct, as lines such as `begchr=[`.
            _ if name.ends_with("pr") => {
                parts.iter().map(|part| format!("\n{}={}", part.name, part.text)).collect()
            }
            _ if let Some(value) = value => value.into(),
            _ => own.trim().to_owned() + &linear(&name, tag, parts),
        };
        Part { name, text }
    }
}

/// The construct `name`, made of its `parts`.
fn linear(name: &str, tag: &Tag, mut parts: Vec<Part>) -> String {
    let settings =
        String::from_iter(parts.extract_if(.., |part| part.name.ends_with("pr")).map(|part| part.text));
    let setting = |key: &str| settings.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
    let part = |at: usize| parts.get(at).map_or("", |part| part.text.trim());
    let joined = |between: &str| crate::base::text::join(parts.iter().map(|part| part.text.trim()), between);
    let scripts = |base: &str, below: &str, above: &str| {
        let above = if above.is_empty() { String::new() } else { format!("^{}", grouped(above)) };
        format!("{base}{}{above} ", Script::Lowered.apply(base, below))
    };
    let root =
        |degree: &str, inner: &str| format!("{}√{} ", Script::Raised.apply("", degree), grouped(inner));
    match name {
        "f" | "mfrac" if setting("type") == Some("noBar") || tag.parsed("linethickness") == Some(0) => {
            format!(" {} choose {} ", grouped(part(0)), grouped(part(1)))
        }
        "f" | "mfrac" => format!(" {}/{} ", grouped(part(0)), grouped(part(1))),
        "ssup" | "msup" | "limupp" | "mover" => scripts(&grouped(part(0)), "", part(1)),
        "ssub" | "msub" | "limlow" | "munder" => scripts(&grouped(part(0)), part(1), ""),
        "ssubsup" | "msubsup" | "munderover" => scripts(&grouped(part(0)), part(1), part(2)),
        "nary" => scripts(setting("chr").unwrap_or("∫"), part(0), part(1)) + part(2),
        "spre" | "mmultiscripts" => format!("{UNREAD} {}", joined(" ")),
        "rad" => root(part(0), part(1)),
        "mroot" => root(part(1), part(0)),
        "msqrt" => root("", &joined("")),
        "d" | "mfenced" => {
            let sign = |word, mathml, default| setting(word).or(tag.attribute(mathml)).unwrap_or(default);
            let between = sign("sepchr", "separators", if name == "d" { "|" } else { "," });
            let inner = joined(crate::base::text::clip(between, 4).as_ref());
            let (open, close) = (sign("begchr", "open", "("), sign("endchr", "close", ")"));
            // Brackets around a matrix change nothing.
            match inner.contains('\n') {
                true => format!("\n{inner} "),
                false => format!("{open}{inner}{close}"),
            }
        }
        "m" | "eqarr" | "mtable" => format!("\n{}", joined("\n")),
        "mr" | "mtr" | "func" => joined(" "),
        "mspace" => " ".into(),
        _ => parts.iter().fold(String::new(), |mut text, part| {
            // MathML has an element for each number, so two in a row are two numbers.
            if part.name == "mn" && text.ends_with(|c: char| c.is_ascii_digit()) {
                text.push(' ');
            }
            text + &part.text
        }),
    }
}

/// `text` in brackets, unless it is one number, name or sign.
fn grouped(text: &str) -> String {
    let is_whole = text.chars().count() == 1
        || text.trim_end_matches('!').chars().all(char::is_alphanumeric)
        || text.strip_prefix('(').is_some_and(|rest| rest.find(')') == Some(rest.len().saturating_sub(1)));
    if is_whole { text.to_owned() } else { format!("({text})") }
}
