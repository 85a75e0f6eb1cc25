//! Small helpers for sentences, and for keeping a student's text harmless in them.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{Display, Write};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Returns `1 move` or `2 moves`.
pub fn count(n: impl Display, noun: &str) -> String {
    let mut text = n.to_string();
    let ending = if text == "1" { "" } else { "s" };
    text.extend([" ", noun, ending]);
    text
}

pub fn join<T: Display>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    let mut text = String::with_capacity(32);
    for (i, item) in items.into_iter().enumerate() {
        text.push_str(if i == 0 { "" } else { between });
        let _ = write!(text, "{item}");
    }
    text
}

/// Returns the items as `1, 3 and 5`. A list longer than `most` ends like `and 7 more`.
pub fn list<T: Display>(items: &[T], most: usize) -> String {
    match items {
        [] => "none".into(),
        [one] => one.to_string(),
        _ if items.len() > most => {
            format!("{} and {} more", join(&items[..most], ", "), items.len() - most)
        }
        [first @ .., last] => format!("{} and {last}", join(first, ", ")),
    }
}

/// Returns at most `most` characters, with an ellipsis if the text was longer.
pub fn clip(text: &str, most: usize) -> Cow<'_, str> {
    if text.len() <= most {
        return text.into();
    }
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

pub fn indent(text: &str, by: &str) -> String {
    let mut out = String::with_capacity(text.len() + 32);
    for (i, line) in text.lines().enumerate() {
        out.extend([if i == 0 { "" } else { "\n" }, if line.is_empty() { "" } else { by }, line]);
    }
    out
}

/// Returns a visible stand-in for a character that a terminal would obey, that XML forbids, or that
/// reorders the text around it.
fn stand_in(c: char) -> Option<char> {
    match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some('\u{fffd}'),
        '\u{fffe}' | '\u{ffff}' => Some('\u{fffd}'),
        _ => None,
    }
}

fn replace_controls<'a>(text: &'a str, keep: &[u8]) -> Cow<'a, str> {
    let replacement = |c: char| stand_in(c).filter(|_| !(c.is_ascii() && keep.contains(&(c as u8))));
    // Without an early exit, this compiles to vector instructions.
    let (lines, tabs) = (keep.contains(&b'\n'), keep.contains(&b'\t'));
    let plain = text.bytes().fold(true, |plain, b| {
        plain & ((b' '..=b'~').contains(&b) | (lines & (b == b'\n')) | (tabs & (b == b'\t')))
    });
    if plain || !text.chars().any(|c| replacement(c).is_some()) {
        return text.into();
    }
    text.chars().map(|c| replacement(c).unwrap_or(c)).collect()
}

/// Returns the text with symbols in place of control characters, other than line breaks and tabs.
pub fn printable(text: &str) -> Cow<'_, str> {
    replace_controls(text, b"\n\t")
}

/// Like [`printable`], but line breaks and tabs are replaced too, so a name cannot start a line of its own.
pub fn one_line(text: &str) -> Cow<'_, str> {
    replace_controls(text, b"")
}

/// Returns someone's text in backticks, clipped and safe to put in a sentence.
pub fn quote(text: &str) -> String {
    format!("`{}`", one_line(&clip(text.trim(), 40)))
}

/// Returns only the letters and digits, in lower case: `First Moves` and `first-moves` give `firstmoves`.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if c.is_ascii_alphanumeric() => folded.push(c.to_ascii_lowercase()),
            _ if !c.is_ascii() && c.is_alphanumeric() => folded.extend(c.to_lowercase()),
            _ => {}
        }
    }
    folded
}

/// Returns `Emile` for `Émile`.
pub fn without_accents(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfd().filter(|&c| !is_combining_mark(c)).collect() }
}

/// Returns a title in a form for comparing: `HW2` equals `hw 2`, but `Homework 1.2` differs from `Homework 12`.
pub fn title_words(title: &str) -> (String, Vec<&str>) {
    (fold(title), title.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).collect())
}

/// Returns an id without what a spreadsheet or a typist may change: `007` and `7.0` give `7`, and `Ada`
/// gives `ada`.
pub fn loose_id(id: &str) -> String {
    let id = one_line(id).trim().to_lowercase();
    let id = if id.is_ascii() { id } else { id.nfc().collect() };
    let digits = id.strip_suffix(".0").unwrap_or(&id);
    if digits.bytes().all(|b| b.is_ascii_digit()) { digits.trim_start_matches('0').to_owned() } else { id }
}

/// Whether one folded word seems to misspell another.
pub fn is_near(word: &str, name: &str) -> bool {
    let slips = (name.len() / 4).clamp(1, 2);
    word.len().abs_diff(name.len()) <= slips && strsim::osa_distance(word, name) <= slips
}

/// Returns the known name that `word` most likely misspells.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = fold(word);
    known
        .into_iter()
        .filter(|name| is_near(&word, &fold(name)))
        .min_by_key(|name| strsim::osa_distance(&word, &fold(name)))
}

/// Returns ``did you mean `x`?`` if `word` is close to a known name, or else a list of the names.
pub fn suggest<'k>(word: &str, known: impl IntoIterator<Item = &'k str> + Clone) -> String {
    match nearest(word, known.clone()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!(
            "the choices are {}",
            list(&known.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>(), 30)
        ),
    }
}

/// Compares names as in a class list: case is ignored, and `p2` precedes `p10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(text: &[u8]) -> impl Iterator<Item = (u8, u128)> {
        let runs = text.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| match run[0] {
            b'0'..=b'9' => {
                let digit = |n: u128, d: &u8| n.saturating_mul(10).saturating_add((d - b'0').into());
                (b'0', run.iter().fold(0, digit))
            }
            other => (other.to_ascii_lowercase(), 0),
        })
    }
    // What they begin with alike decides nothing, unless it ends within a number.
    let same = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let from = a.as_bytes()[..same].iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |at| at + 1);
    pieces(&a.as_bytes()[from..]).cmp(pieces(&b.as_bytes()[from..])).then_with(|| a.cmp(b))
}
