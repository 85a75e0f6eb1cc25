//! One line's tokens to the pieces of a route: moves, step numbers, and the words around them.

use super::MOST_MOVES;
use crate::notation::token::{Kind, Token};
use crate::notation::vocabulary::Sense;
use crate::notation::{Frame, Mover};
use crate::puzzle::Direction;
use crate::source::{Diagnostic, Source, Span};

/// A tile, a direction and a step's number for each move.
const MOST_PIECES: usize = 3 * MOST_MOVES + 100;

/// Half or all of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atom {
    Tile(u32),
    /// With what it moves, where the student says so.
    Direction(Direction, Option<Mover>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Atom(Atom),
    StepNumber(u32),
    Word(Sense),
    Colon,
    Bracket,
    /// A word or a mark that has no place in a route.
    Unknown,
}

pub struct Splitter<'a> {
    pub source: &'a Source,
    pub frame: &'a Frame,
    pub tokens: &'a [Token],
    /// The line also holds a board, which its step number may introduce.
    pub has_board: bool,
}

impl Splitter<'_> {
    fn kind(&self, at: usize) -> Option<Kind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    fn number(&self, at: usize) -> Option<u32> {
        self.tokens.get(at)?.number()
    }

    fn is_mark(&self, at: usize, marks: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is_mark(marks))
    }

    /// Whether token `at` touches the one before it.
    fn glued(&self, at: usize) -> bool {
        at > 0 && at < self.tokens.len() && self.tokens[at - 1].touches(self.tokens[at])
    }

    fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| self.source.at(token.span))
    }

    pub fn pieces(&self) -> Result<Vec<(Piece, Span)>, Diagnostic> {
        let tokens = self.tokens;
        let arrows_part = self.arrows_part_moves();
        let mut pieces: Vec<(Piece, Span)> = Vec::with_capacity(tokens.len().min(64));
        let mut step = None;
        let mut mover = None;
        // In `7L5U` a number begins a move; in `L2U3` it repeats one.
        let mut number_first = false;
        let mut at = tokens.iter().take_while(|token| token.is_mark("-*+•·◦▪>|")).count();
        let first = at;
        while let Some(&token) = tokens.get(at) {
            if !self.glued(at)
                || !matches!(tokens[at - 1].kind, Kind::Number(_) | Kind::Word(_) | Kind::Arrow(_))
            {
                number_first = token.number().is_some();
            }
            if let Some((number, length)) = self.step_number(at, at == first, step) {
                step = Some(number);
                pieces.push((Piece::StepNumber(number), token.span.to(tokens[at + length - 1].span)));
                at += length;
                continue;
            }
            // What Python prints for a numpy number, and for the move that led to the start.
            if self.text(at) == "np" && self.text(at + 2) == "int"
                || (self.text(at) == "None" && at > 0 && self.is_mark(at - 1, "["))
            {
                at += if self.text(at) == "np" { 4 } else { 1 };
                continue;
            }
            if let Some(length) = self.statistic(at) {
                if token.number().is_some() {
                    pieces.push((Piece::Word(Sense::Unit), token.span));
                }
                at += length;
                continue;
            }
            if pieces.len() > MOST_PIECES {
                return Err(super::too_long(token.span));
            }
            at += 1;
            let piece = match token.kind {
                Kind::Arrow(_) if arrows_part => continue,
                Kind::Arrow(_) | Kind::Word(_) if self.directions(at - 1, &mut pieces, mover) => {
                    if !number_first {
                        at += self.repeat(at, &mut pieces)?;
                    }
                    continue;
                }
                // `h2` and `3rd` are names, not moves.
                Kind::Number(_)
                    if self.glued(at - 1) && matches!(pieces.last(), Some((Piece::Unknown, _))) =>
                {
                    continue;
                }
                Kind::Number(number) => Piece::Atom(Atom::Tile(number)),
                Kind::Word(Sense::Unknown | Sense::Number(_) | Sense::Times | Sense::Direction(_))
                | Kind::Fraction
                | Kind::Arrow(_) => Piece::Unknown,
                Kind::Word(sense) => {
                    // `move the blank left` says what moves; `left into the blank` does not.
                    if sense == Sense::Blank
                        && !pieces.iter().rev().take(4).any(|(p, _)| matches!(p, Piece::Atom(_)))
                    {
                        mover = Some(Mover::Blank);
                    }
                    Piece::Word(sense)
                }
                Kind::Mark(':' | '=') => Piece::Colon,
                Kind::Mark('[' | ']' | '(' | ')' | '{' | '}') => Piece::Bracket,
                Kind::Mark(
                    ',' | ';' | '|' | '/' | '\\' | '-' | '>' | '.' | '!' | '&' | '+' | '$' | '#' | '─' | '•'
                    | '·',
                ) => continue,
                Kind::Mark(_) => Piece::Unknown,
            };
            pieces.push((piece, token.span));
        }
        Ok(pieces)
    }

    /// In `1 → 2 → 3` the arrows are separators; in `7 →` the arrow is a direction.
    fn arrows_part_moves(&self) -> bool {
        let is_arrow = |token: &&Token| matches!(token.kind, Kind::Arrow(_));
        let mut arrows = self.tokens.iter().filter(is_arrow);
        let between = |three: &[Token]| {
            is_arrow(&&three[1])
                && matches!(
                    (three[0].kind, three[2].kind),
                    (Kind::Number(_), Kind::Number(_)) | (Kind::Word(_) | Kind::Number(_), Kind::Word(_))
                )
        };
        arrows.all(|arrow| arrow.kind == Kind::Arrow(Direction::Right))
            && (self.has_board || self.tokens.windows(3).any(between))
    }

    /// A step's number at `at`, and how many tokens it takes.
    fn step_number(&self, at: usize, begins_line: bool, previous: Option<u32>) -> Option<(u32, usize)> {
        let named = matches!(self.kind(at)?, Kind::Word(Sense::Step | Sense::Move));
        if named {
            let is_step = self.kind(at)? == Kind::Word(Sense::Step);
            let hash = self.is_mark(at + 1, "#") || (is_step && self.is_mark(at + 1, ":="));
            let place = at + 1 + usize::from(hash);
            let closed = self.is_mark(place + 1, ":)") && self.text(at).eq_ignore_ascii_case("move");
            // `Step 1/5` and `Step 1 of 5`.
            let total = if is_step
                && (self.is_mark(place + 1, "/") || self.text(place + 1) == "of")
                && self.is_mark(place + 3, ":")
            {
                2
            } else {
                0
            };
            let length = place + 1 - at + total + usize::from(self.is_mark(place + total + 1, ":)"));
            let tile_named = self.text(at).eq_ignore_ascii_case("tile");
            return (is_step || closed || (hash && !tile_named)).then_some((self.number(place)?, length));
        }
        let opened = begins_line && self.is_mark(at, "([#");
        let place = at + usize::from(opened);
        let number = self.number(place)?;
        let closes = if opened && !self.is_mark(at, "#") { ")]" } else { ".):" };
        let closed = self.is_mark(place + 1, closes) && self.glued(place + 1);
        let goes_on = self.has_board
            || (place + 2 < self.tokens.len() && !self.is_mark(place + 2, ",([")
                || self.is_mark(place + 2, "(") && !opened);
        // In `1:2:3` and `1. 2. 3.` the marks are separators.
        let is_separator = self.kind(place + 3) == self.kind(place + 1)
            && self.number(place + 2).is_some()
            && self.number(place + 4).is_some();
        let in_turn = begins_line || previous.is_some_and(|previous| previous.checked_add(1) == Some(number));
        if opened && self.is_mark(at, "#") {
            return Some((number, 2 + usize::from(closed)));
        }
        (closed && goes_on && in_turn && !(begins_line && is_separator)).then_some((number, place + 2 - at))
    }

    /// The tokens that a figure such as `17 moves`, `h=12` or `g(n) = 3` takes at `at`.
    fn statistic(&self, at: usize) -> Option<usize> {
        let is_figure = |at| matches!(self.kind(at), Some(Kind::Number(_) | Kind::Fraction));
        if is_figure(at) {
            let counts = ["moves", "steps", "slides", "nodes"]
                .iter()
                .any(|unit| self.text(at + 1).eq_ignore_ascii_case(unit));
            let then_direction = matches!(self.kind(at + 2), Some(Kind::Word(Sense::Direction(_))));
            return (counts && !then_direction && !self.is_mark(at + 2, "=")).then_some(2);
        }
        if !matches!(self.kind(at)?, Kind::Word(Sense::Statistic | Sense::Unit)) {
            return None;
        }
        let sign = at + if self.is_mark(at + 1, "(") && self.is_mark(at + 3, ")") { 4 } else { 1 };
        let lists_more = is_figure(sign + 2) || (self.is_mark(sign + 2, ",;->|/") && is_figure(sign + 3));
        let is_move = matches!(self.kind(sign + 2), Some(Kind::Word(Sense::Direction(_)) | Kind::Arrow(_)));
        (self.is_mark(sign, ":=") && is_figure(sign + 1) && !lists_more && !is_move).then(|| {
            let has_unit = ["s", "ms", "sec", "secs", "b", "kb", "mb"]
                .iter()
                .any(|unit| self.text(sign + 2).eq_ignore_ascii_case(unit));
            sign + 2 - at + usize::from(has_unit)
        })
    }

    /// Adds the directions that the token at `at` spells, if it spells any.
    fn directions(&self, at: usize, pieces: &mut Vec<(Piece, Span)>, mover: Option<Mover>) -> bool {
        let token = self.tokens[at];
        let piece = |direction| Piece::Atom(Atom::Direction(direction, mover));
        let (word, words) = (self.text(at), &self.frame.words);
        let whole = match token.kind {
            Kind::Word(_) if let Some(own) = words.direction(word) => Some(own),
            Kind::Word(Sense::Direction(_)) if word.len() == 1 => None,
            Kind::Arrow(direction) | Kind::Word(Sense::Direction(direction)) => Some(direction),
            Kind::Word(Sense::Unknown) => None,
            _ => return false,
        };
        if let Some(direction) = whole {
            pieces.push((piece(direction), token.span));
            return true;
        }
        let counted = self.glued(at + 1) && self.number(at + 1).is_some();
        let letters = word.strip_suffix('x').filter(|_| counted).unwrap_or(word);
        if letters.is_empty() || !letters.chars().all(|c| words.letter(c).is_some()) {
            return false;
        }
        let span = |i, c: char| Span::new(token.span.start() + i, token.span.start() + i + c.len_utf8());
        pieces.extend(
            letters
                .char_indices()
                .take(MOST_PIECES)
                .filter_map(|(i, c)| Some((piece(words.letter(c)?), span(i, c)))),
        );
        true
    }

    /// Repeats the last direction if `R2`, `R x 2` or `R 2 times` says so; gives the tokens used.
    fn repeat(&self, at: usize, pieces: &mut Vec<(Piece, Span)>) -> Result<usize, Diagnostic> {
        if let Some(&last) = pieces.last().filter(|_| self.text(at).eq_ignore_ascii_case("twice")) {
            pieces.push(last);
            return Ok(1);
        }
        let (place, length) = match self.kind(at) {
            Some(Kind::Number(_)) if self.glued(at) => (at, 1),
            Some(Kind::Number(_)) if self.kind(at + 1) == Some(Kind::Word(Sense::Times)) => (at, 2),
            Some(_) if ["x", "X", "*", "×"].contains(&self.text(at)) => (at + 1, 2),
            _ => return Ok(0),
        };
        let (Some(times), Some(&(piece, span))) = (self.number(place), pieces.last()) else { return Ok(0) };
        let span = span.to(self.tokens[at + length - 1].span);
        if self.frame.blanks() > 1 && length == 1 {
            let problem =
                Diagnostic::new(span, "This number may repeat the move, or name one of the blanks.");
            return Err(problem.help("write each move as a tile and the way that it goes, as in `5 left`"));
        }
        pieces.pop();
        if times == 0 {
            pieces.push((Piece::Unknown, span));
        } else if pieces.len() + times as usize > 2 * MOST_MOVES
            || !crate::bulk::allows(pieces.len() + times as usize)
        {
            return Err(super::too_long(span));
        }

        pieces.extend(std::iter::repeat_n((piece, span), times as usize));
        Ok(length)
    }
}

/// A line of nothing but `^`, `v`, `<` and `>`.
pub fn keyboard_arrows(text: &str, start: usize) -> Option<Vec<(Piece, Span)>> {
    let arrows = text.char_indices().filter(|(_, c)| !c.is_whitespace() && *c != ',').take(MOST_MOVES + 1);
    let piece = |(i, c): (usize, char)| {
        let direction = Direction::ALL["^v<>".find(c.to_ascii_lowercase())?];
        Some((Piece::Atom(Atom::Direction(direction, None)), Span::new(start + i, start + i + 1)))
    };
    arrows.map(piece).collect()
}
