//! The lexer of routes: turns one line's tokens into symbols.
//!
//! `Step 2: R x2 (h=3)` is a step's number, two directions, and a figure between brackets.

use super::{MOST_ITEMS, SHORTEST_LIST, too_long};
use crate::base::source::{Diagnostic, Source, Span};
use crate::puzzle::Direction;
use crate::reading::english::is_english;
use crate::reading::token::{Token, TokenKind};
use crate::reading::vocabulary::{Caveat, Sense};
use crate::reading::{Mover, ReadContext};

/// How many symbols before `blank` are checked for a move. In `left into the empty space`, such a move
/// shows that the blank is not what moves.
const WORDS_BEFORE_BLANK: usize = 4;

/// What a token, or a few tokens together, mean in a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Number(u32),
    /// A direction, with what it moves if the student says so.
    Direction(Direction, Option<Mover>),
    StepNumber(u32),
    /// A number that says what it is: `h=3`, `17 moves`, a date.
    Figure,
    Word(Sense),
    Colon,
    Open,
    Close,
    /// The brackets of a list of moves. `forms::literal` tells them from other brackets.
    ListStart,
    ListEnd,
    /// A mark that has no place in a route.
    Sign,
}

impl Symbol {
    pub fn is_move(self) -> bool {
        matches!(self, Symbol::Number(_) | Symbol::Direction(..))
    }

    /// Whether it is foreign to a list of moves, and so ends one.
    pub fn is_foreign(self) -> bool {
        use Sense::*;
        match self {
            Symbol::Word(sense) => !matches!(sense, Filler | Verb | Move | Unit | Blank | Step),
            other => other == Symbol::Sign,
        }
    }
}

pub type Symbols = [(Symbol, Span)];

pub struct Lexer<'a> {
    pub source: &'a Source,
    pub context: &'a ReadContext,
    pub tokens: &'a [Token],
    /// The line also holds a board, which a step's number may introduce.
    pub has_board: bool,
}

impl Lexer<'_> {
    fn number(&self, at: usize) -> Option<u32> {
        self.tokens.get(at)?.number()
    }

    fn is_mark(&self, at: usize, marks: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is_mark(marks))
    }

    fn sense(&self, at: usize) -> Option<Sense> {
        if let TokenKind::Word(sense) = self.tokens.get(at)?.kind { Some(sense) } else { None }
    }

    /// Whether token `at` touches the one before it.
    fn glued(&self, at: usize) -> bool {
        at > 0 && at < self.tokens.len() && self.tokens[at - 1].touches(self.tokens[at])
    }

    fn is(&self, at: usize, words: &[&str]) -> bool {
        let text = self.tokens.get(at).map_or("", |token| self.source.at(token.span));
        words.iter().any(|word| text.eq_ignore_ascii_case(word))
    }

    /// Returns the line's symbols, without bullets and separators.
    pub fn symbols(&self) -> Result<Vec<(Symbol, Span)>, Diagnostic> {
        let tokens = self.tokens;
        let arrows_separate = self.arrows_separate();
        let mut symbols: Vec<(Symbol, Span)> = Vec::with_capacity(tokens.len().min(64));
        let (mut step, mut mover, mut tiles) = (None, None, 0);
        // In `7L5U` a number begins a move; in `L2U3` it repeats one.
        let mut number_first = false;
        let first = tokens.iter().take_while(|token| token.is_mark("-*+•·◦▪>|")).count();
        let mut at = first;
        while let Some(&token) = tokens.get(at) {
            if symbols.len() > MOST_ITEMS {
                return Err(too_long(token.span));
            }
            if !self.glued(at) || matches!(tokens[at - 1].kind, TokenKind::Mark(_)) {
                number_first = token.number().is_some();
            }
            let before = symbols.last().map(|(symbol, _)| *symbol);
            let listed = if matches!(before, Some(Symbol::Number(_))) { tiles } else { 0 };
            let may_begin_list = at == first || (before == Some(Symbol::Colon) && token.number() == Some(1));
            let several = (self.figure(at, listed).map(|length| (Symbol::Figure, length)))
                .or_else(|| self.step_number(at, may_begin_list, step));
            if let Some((symbol, length)) = several {
                step = if let Symbol::StepNumber(number) = symbol { Some(number) } else { step };
                symbols.push((symbol, token.span.to(tokens[at + length - 1].span)));
                at += length;
                continue;
            }
            at += 1;
            let symbol = match token.kind {
                TokenKind::Arrow(_) if arrows_separate => continue,
                // In `l = list(l)` and `d[0]`, the letter is a variable.
                TokenKind::Word(Sense::Direction(_))
                    if token.span.range().len() == 1
                        && (self.is_mark(at, "=") && self.sense(at + 1).is_some()
                            || self.is_mark(at, "[") && self.glued(at)) =>
                {
                    Symbol::Word(Sense::Unknown)
                }
                TokenKind::Word(Sense::Direction(_)) if is_english(tokens, at - 1, self.source) => {
                    Symbol::Word(Sense::Filler)
                }
                // `solve()` and `int[]` are code.
                TokenKind::Word(_)
                    if self.glued(at) && self.is_mark(at, "([") && self.is_mark(at + 1, ")]") =>
                {
                    at += 2;
                    Symbol::Word(Sense::Unknown)
                }
                TokenKind::Arrow(_) | TokenKind::Word(_) if self.directions(at - 1, &mut symbols, mover) => {
                    at += if number_first { 0 } else { self.repeat(at, &mut symbols)? };
                    continue;
                }
                TokenKind::Word(_) if self.wraps_value(at - 1) => {
                    at += usize::from(self.number(at).is_some());
                    continue;
                }
                TokenKind::Word(_) if before == Some(Symbol::Close) && self.is(at - 1, &["x"]) => {
                    Symbol::Word(Sense::Caveat(Caveat::Repeat))
                }
                // `h2` and `A*` are names.
                TokenKind::Number(_) | TokenKind::Mark('*')
                    if self.glued(at - 1)
                        && matches!(before, Some(Symbol::Word(sense)) if sense != Sense::Move) =>
                {
                    continue;
                }
                // `swap 0 and 5` names the blank, and so does `move the blank left`.
                TokenKind::Number(0) | TokenKind::Word(Sense::Blank)
                    if token.number().is_none() || before == Some(Symbol::Word(Sense::Move)) =>
                {
                    let mut clause = symbols.iter().rev().take(WORDS_BEFORE_BLANK);
                    mover = mover.or((!clause.any(|(symbol, _)| symbol.is_move())).then_some(Mover::Blank));
                    Symbol::Word(Sense::Blank)
                }
                TokenKind::Number(number) => Symbol::Number(number),
                // What Python prints for the move that led to the start.
                TokenKind::Word(_) if self.is(at - 1, &["none"]) && before == Some(Symbol::Open) => continue,
                TokenKind::Word(Sense::Number(_) | Sense::Direction(_)) | TokenKind::Fraction => {
                    Symbol::Word(Sense::Unknown)
                }
                TokenKind::Word(sense) => Symbol::Word(sense),
                TokenKind::Mark(':' | '=') => Symbol::Colon,
                TokenKind::Mark('[' | '(' | '{') => Symbol::Open,
                TokenKind::Mark(']' | ')' | '}') => Symbol::Close,
                TokenKind::Mark('-') if self.is_minus(at - 1) => Symbol::Sign,
                TokenKind::Mark('#') if self.glued(at) => continue,
                TokenKind::Mark(mark) if ",;|/\\->.!&+$─•·".contains(mark) => continue,
                TokenKind::Mark(_) | TokenKind::Arrow(_) => Symbol::Sign,
            };
            tiles += usize::from(matches!(symbol, Symbol::Number(_)));
            symbols.push((symbol, token.span));
        }
        Ok(symbols)
    }

    fn is_minus(&self, at: usize) -> bool {
        self.number(at + 1).is_some()
            && self.glued(at + 1)
            && (!self.glued(at) || self.is_mark(at - 1, "[(,"))
    }

    /// Whether the word at `at` is code around a value: `np` and `uint8` in `np.uint8(5)`, or `Action` in
    /// `Action.UP`.
    fn wraps_value(&self, at: usize) -> bool {
        let next = at + 1 + usize::from(self.glued(at + 1) && self.number(at + 1).is_some());
        let is_path = self.is_mark(next, ".") && self.glued(next + 1) && self.sense(next + 1).is_some();
        self.sense(at) == Some(Sense::Unknown) && self.glued(next) && (self.is_mark(next, "(") || is_path)
    }

    /// Whether the line's arrows are separators, as in `1 → 2 → 3`, and not directions, as in `7 →`.
    fn arrows_separate(&self) -> bool {
        let between = |three: &[Token]| match (three[0].kind, three[1].kind, three[2].kind) {
            (TokenKind::Number(_), TokenKind::Arrow(_), TokenKind::Number(_)) => true,
            (before, TokenKind::Arrow(_), TokenKind::Word(_)) => {
                matches!(before, TokenKind::Word(_) | TokenKind::Number(_))
            }
            _ => false,
        };
        self.tokens
            .iter()
            .all(|token| !matches!(token.kind, TokenKind::Arrow(way) if way != Direction::Right))
            && (self.has_board || self.tokens.windows(3).any(between))
    }

    /// Parses a step number at `at`: `Step 2`, `Move 2:`, `2nd move`, `2.` or `(2)`. Returns it and how many
    /// tokens it takes.
    fn step_number(&self, at: usize, may_begin: bool, previous: Option<u32>) -> Option<(Symbol, usize)> {
        let found = |place: usize, end: usize| Some((Symbol::StepNumber(self.number(place)?), end - at));
        if let Some(sense) = self.sense(at) {
            let is_step = sense == Sense::Step;
            let has_hash = self.is_mark(at + 1, "#");
            let place = at + 1 + usize::from(has_hash || (is_step && self.is_mark(at + 1, ":=")));
            let of_total =
                (self.is_mark(place + 1, "/") || self.is(place + 1, &["of"])) && self.is_mark(place + 3, ":");
            let end = place + if of_total { 3 } else { 1 };
            let is_closed = self.is_mark(end, ":)");
            let counts_moves =
                sense == Sense::Move && !self.is(at, &["tile", "piece"]) && (has_hash || is_closed);
            return found(place, end + usize::from(is_closed)).filter(|_| is_step || counts_moves);
        }
        if self.is(at + 1, &["st", "nd", "rd", "th"])
            && matches!(self.sense(at + 2), Some(Sense::Move | Sense::Step))
        {
            return found(at, at + 3);
        }
        let opened = may_begin && self.is_mark(at, "([#");
        let place = at + usize::from(opened);
        let number = self.number(place)?;
        if opened && self.is_mark(at, "#") {
            return found(place, place + 1 + usize::from(self.is_mark(place + 1, ".):")));
        }
        // A dictionary's keys may be in quotes.
        let is_key = self.is_mark(place + 1, ":") && at > 0 && self.is_mark(at - 1, "{,");
        let is_closed =
            self.is_mark(place + 1, if opened { ")]" } else { ".):" }) && (self.glued(place + 1) || is_key);
        let goes_on =
            place + 2 < self.tokens.len() && !self.is_mark(place + 2, if opened { ",([" } else { "," });
        // In `1:2:3` and `1. 2. 3.` the marks are separators.
        let kind = |at: usize| self.tokens.get(at).map(|token| token.kind);
        let separates = kind(place + 3) == kind(place + 1)
            && self.number(place + 2).and(self.number(place + 4)).is_some();
        let is_due = match previous {
            Some(previous) => previous.checked_add(1) == Some(number),
            None => (may_begin && !separates) || (is_key && self.is_mark(at - 1, "{")),
        };
        found(place, place + 2).filter(|_| is_closed && is_due && (goes_on || self.has_board))
    }

    /// Returns how many tokens a figure such as `h=3` takes at `at`, if there is one. `listed` is the length
    /// of the list of numbers that ends directly before it.
    fn figure(&self, at: usize, listed: usize) -> Option<usize> {
        let is_value = |at: usize| {
            self.tokens.get(at).is_some_and(|t| matches!(t.kind, TokenKind::Number(_) | TokenKind::Fraction))
        };
        let is_tile = |at| self.number(at).is_some_and(|number| self.context.has_tile(number));
        let is_name = |at| matches!(self.sense(at), Some(Sense::Statistic | Sense::Unit));
        let is_direction = |at| matches!(self.sense(at), Some(Sense::Direction(_)));
        if is_value(at) {
            // A date: `12/3/26`.
            let part =
                |at| self.is_mark(at, "/-.:") && self.glued(at) && self.glued(at + 1) && is_value(at + 1);
            if listed == 0
                && part(at + 1)
                && part(at + 3)
                && !part(at + 5)
                && !(is_tile(at) && is_tile(at + 4))
            {
                return Some(5);
            }
            // `17 moves`, but not the end of `5 4 1 moves`, nor `5 moves left`.
            let ends_list = listed > 0 && is_tile(at) && self.number(at) != Some(listed as u32);
            let names_next = is_direction(at + 2) || self.is_mark(at + 2, "=");
            return (is_name(at + 1) && !ends_list && !names_next).then_some(2);
        }
        // `Step 1 2 3 4` heads a table that has a column for each step.
        if self.sense(at) == Some(Sense::Step) {
            let numbers = self.tokens[at + 1..].iter().take_while(|t| !matches!(t.kind, TokenKind::Word(_)));
            let counts = numbers.clone().filter_map(|token| token.number()).zip(1..).all(|(a, b)| a == b);
            return (counts && numbers.clone().filter_map(|t| t.number()).count() >= SHORTEST_LIST)
                .then(|| 1 + numbers.count());
        }
        // `g(n) = 3`, `f = 1 + 3 = 4` or `depth 3`, with a unit or without.
        let sign = at + if self.is_mark(at + 1, "(") && self.is_mark(at + 3, ")") { 4 } else { 1 };
        let has_sign = self.is_mark(sign, ":=");
        let mut last = sign + usize::from(has_sign);
        if !is_name(at)
            || !is_value(last)
            || self.glued(at + 1) && is_value(at + 1)
            || !has_sign && self.sense(at) == Some(Sense::Unit)
        {
            return None;
        }
        while self.is_mark(last + 1, "+=") && is_value(last + 2) {
            last += 2;
        }
        let next = last + 1 + usize::from(self.is_mark(last + 1, ",;->|/"));
        let is_packed = self.context.has_one_digit_tiles()
            && self.sense(at) == Some(Sense::Unit)
            && super::forms::is_packed(self.source.at(self.tokens[last].span), self.context, SHORTEST_LIST);
        let begins_list =
            is_value(next) || is_packed || (self.sense(at) == Some(Sense::Unit) && is_direction(last + 1));
        let has_unit = self.is(last + 1, &["s", "ms", "sec", "secs", "seconds", "b", "kb", "mb"]);
        (!begins_list).then_some(last + 1 - at + usize::from(has_unit))
    }

    /// Adds the directions that the token at `at` spells, and returns whether it spells any.
    fn directions(&self, at: usize, symbols: &mut Vec<(Symbol, Span)>, mover: Option<Mover>) -> bool {
        let Token { kind, span } = self.tokens[at];
        let (word, words) = (self.source.at(span), &self.context.words);
        let whole = match kind {
            TokenKind::Word(_) if let Some(own) = words.direction(word) => Some(own),
            TokenKind::Word(Sense::Direction(_)) if word.len() == 1 => None,
            TokenKind::Arrow(direction) | TokenKind::Word(Sense::Direction(direction)) => Some(direction),
            TokenKind::Word(Sense::Unknown) => None,
            _ => return false,
        };
        let is_counted = self.glued(at + 1) && self.number(at + 1).is_some();
        let letters = word.strip_suffix('x').filter(|_| is_counted).unwrap_or(word);
        if let Some(direction) = whole {
            symbols.push((Symbol::Direction(direction, mover), span));
        } else if !letters.is_empty() && letters.chars().all(|c| words.letter(c).is_some()) {
            let letter = |(i, c): (usize, char)| {
                let start = span.start() + i;
                Some((Symbol::Direction(words.letter(c)?, mover), Span::new(start, start + c.len_utf8())))
            };
            symbols.extend(letters.char_indices().take(MOST_ITEMS).filter_map(letter));
        } else {
            return false;
        }
        true
    }

    /// Repeats the last direction as `R2`, `R x 2` or `R twice` says. Returns how many tokens that takes.
    fn repeat(&self, at: usize, symbols: &mut Vec<(Symbol, Span)>) -> Result<usize, Diagnostic> {
        let (times, length) = match self.number(at) {
            _ if self.is(at, &["twice"]) => (Some(2), 1),
            Some(times) if self.glued(at) => (Some(times), 1),
            Some(times) if self.is(at + 1, &["times"]) => (Some(times), 2),
            _ => (self.number(at + 1).filter(|_| self.is(at, &["x", "*", "×"])), 2),
        };
        let (Some(times @ 1..), Some(&(symbol, span))) = (times, symbols.last()) else { return Ok(0) };
        let (span, total) = (span.to(self.tokens[at + length - 1].span), symbols.len() + times as usize);
        if self.context.blanks() > 1 && self.glued(at) {
            let problem =
                Diagnostic::new(span, "This number may repeat the move, or name one of the blanks.");
            return Err(problem.help("write each move as a tile and the way that it goes, as in `5 left`"));
        }
        if total > MOST_ITEMS {
            return Err(too_long(span));
        }
        symbols.pop();
        symbols.extend(std::iter::repeat_n((symbol, span), times as usize));
        Ok(length)
    }
}

/// Parses a line of nothing but `^`, `v`, `<` and `>` as directions. `start` is its offset in the source.
pub fn keyboard_arrows(text: &str, start: usize) -> Option<Vec<(Symbol, Span)>> {
    let arrows = text.char_indices().filter(|(_, c)| !c.is_whitespace() && *c != ',').take(MOST_ITEMS);
    let symbol = |(i, c): (usize, char)| {
        let direction = Direction::ALL["^v<>".find(c.to_ascii_lowercase())?];
        Some((Symbol::Direction(direction, None), Span::new(start + i, start + i + 1)))
    };
    arrows.map(symbol).collect()
}
