//! The numbers of a list's items. A document does not store them, yet they may be a sheet's only labels.

use super::text_builder::TextBuilder;

/// How many levels a list has at most.
pub const LEVELS: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numerals {
    #[default]
    Decimal,
    LowerLetters,
    UpperLetters,
    LowerRoman,
    UpperRoman,
    /// A bullet, or no mark at all.
    Unnumbered,
}

impl Numerals {
    /// Parses the name that Word, OpenDocument, HTML or CSS gives to them. Other numerals are read as digits.
    pub fn named(name: &str) -> Numerals {
        match name {
            "a" | "lowerLetter" | "lower-alpha" | "lower-latin" => Numerals::LowerLetters,
            "A" | "upperLetter" | "upper-alpha" | "upper-latin" => Numerals::UpperLetters,
            "i" | "lowerRoman" | "lower-roman" => Numerals::LowerRoman,
            "I" | "upperRoman" | "upper-roman" => Numerals::UpperRoman,
            "" | "none" | "bullet" | "disc" | "circle" | "square" => Numerals::Unnumbered,
            _ => Numerals::Decimal,
        }
    }

    pub fn write(self, number: i32) -> String {
        match (self, number) {
            (Numerals::Unnumbered, _) => String::new(),
            (Numerals::LowerLetters, 1..=26) => char::from(b'a' + number as u8 - 1).to_string(),
            (Numerals::LowerLetters, 27..) => {
                self.write((number - 1) / 26) + &self.write((number - 1) % 26 + 1)
            }
            (Numerals::LowerRoman, 1..4000) => roman(number as usize),
            (Numerals::UpperLetters, _) => Numerals::LowerLetters.write(number).to_uppercase(),
            (Numerals::UpperRoman, _) => Numerals::LowerRoman.write(number).to_uppercase(),
            _ => number.to_string(),
        }
    }
}

fn roman(number: usize) -> String {
    // Each digit is spelt with its place's signs for one, five and ten.
    const DIGITS: [&[usize]; 10] =
        [&[], &[0], &[0, 0], &[0, 0, 0], &[0, 1], &[1], &[1, 0], &[1, 0, 0], &[1, 0, 0, 0], &[0, 2]];
    let signs = |place: usize| {
        DIGITS[number / 10_usize.pow(place as u32) % 10].iter().map(move |at| b"ivxlcdm"[2 * place + at])
    };
    (0..4).rev().flat_map(signs).map(char::from).collect()
}

/// How one level of a list is numbered.
#[derive(Clone, Debug)]
pub struct Level {
    pub numerals: Numerals,
    pub start: i32,
    /// The label, in which `%1` stands for the number of the first level: `%1.%2)`.
    pub template: String,
    /// The count begins again after an item of one of this many outermost levels.
    pub restarts_after: usize,
}

impl Level {
    /// Plain numbers for the level at `depth`, counted from 0.
    pub fn plain(depth: usize) -> Level {
        Level {
            numerals: Numerals::Decimal,
            start: 1,
            template: format!("%{}.", depth + 1),
            restarts_after: depth,
        }
    }
}

/// The last number at each level of a list.
#[derive(Clone, Copy, Default)]
pub struct Counters([Option<i32>; LEVELS]);

impl Counters {
    /// Counts an item at `depth`, which has the given `number` or else the next, and writes its label.
    pub fn item<'a>(
        &mut self,
        level_at: impl Fn(usize) -> Option<&'a Level>,
        depth: usize,
        number: Option<i32>,
        page: &mut TextBuilder,
    ) {
        let Some(level) = level_at(depth).filter(|_| depth < LEVELS) else { return };
        let is_numbered =
            |at: usize| level_at(at).is_some_and(|level| level.numerals != Numerals::Unnumbered);
        let is_nested = (0..depth).any(|at| self.0[at].is_some() && is_numbered(at));
        let next = self.0[depth].map_or(level.start, |last| last.saturating_add(1));
        self.0[depth] = Some(number.unwrap_or(next));
        for at in depth + 1..LEVELS {
            self.0[at].take_if(|_| level_at(at).is_none_or(|inner| depth < inner.restarts_after));
        }
        let mut label = crate::base::text::clip(&level.template, 100).into_owned();
        for at in (0..=depth).rev() {
            let place = format!("%{}", at + 1);
            if let Some(shown) = level_at(at).filter(|_| label.contains(&place)) {
                label = label.replace(&place, &shown.numerals.write(*self.0[at].get_or_insert(shown.start)));
            }
        }
        if is_numbered(depth) {
            page.item(&label, is_nested);
        }
    }
}
