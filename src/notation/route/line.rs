//! Decides what one line is to a route.

use super::pieces::{Atom, Piece};
use crate::notation::Frame;
use crate::notation::vocabulary::{Sense, letter_direction, resembles_move};
use crate::source::{Source, Span};

pub enum Line {
    /// Punctuation, figures or filler: a route goes on across it.
    Neutral,
    /// Other text: a route ends at it.
    Prose,
    /// Other text that, beside a route, may have been meant as part of it.
    Stray {
        span: Span,
        like_a_move: bool,
    },
    /// Moves with something unknown among them.
    Damaged(Span),
    Moves(Moves),
}

pub struct Moves {
    pub atoms: Vec<(Atom, Span)>,
    pub step_numbers: Vec<(u32, Span)>,
    /// A label, a sentence or a bracket begins a route here.
    pub opens: bool,
    /// A word such as `move` says that a number is a tile.
    pub names_tiles: bool,
}

type Pieces = [(Piece, Span)];

fn is_atom(piece: &(Piece, Span)) -> bool {
    matches!(piece.0, Piece::Atom(_))
}

fn is_foreign(piece: &(Piece, Span)) -> bool {
    matches!(piece.0, Piece::Unknown | Piece::Word(Sense::Statistic | Sense::Hedge | Sense::Reason))
}

fn has(pieces: &Pieces, senses: &[Sense]) -> bool {
    pieces.iter().any(|(piece, _)| matches!(piece, Piece::Word(sense) if senses.contains(sense)))
}

/// How much the atoms look like a route: one for each written move, three for a long packed word.
fn weight(pieces: &Pieces, source: &Source, frame: &Frame) -> usize {
    let glued = |a: &(Piece, Span), b: &(Piece, Span)| is_atom(a) && is_atom(b) && b.1.start() <= a.1.end();
    let each = |word: &Pieces| match word[0].0 {
        Piece::Atom(Atom::Tile(tile)) if word.len() == 1 && !frame.has_tile(tile) => {
            let digits = source.at(word[0].1);
            3 * usize::from(digits.len() >= 5 && super::is_packed_tiles(digits, frame))
        }
        Piece::Atom(_) if word.len() >= 5 => 3,
        Piece::Atom(_) => 1,
        _ => 0,
    };
    pieces.chunk_by(glued).map(each).sum()
}

/// Splits off `Shortest path:` or `Attempt 2 =`.
fn split_label<'a>(pieces: &'a Pieces, source: &Source, frame: &Frame) -> (&'a Pieces, &'a Pieces) {
    let names = |p: &(Piece, Span)| {
        is_foreign(p) || matches!(p.0, Piece::Word(Sense::Route | Sense::Unit | Sense::Goal))
    };
    let colons =
        pieces.iter().enumerate().take(40).filter(|(_, piece)| piece.0 == Piece::Colon).map(|(at, _)| at);
    let is_label = |&at: &usize| {
        let (label, rest) = pieces.split_at(at);
        let moves = weight(label, source, frame);
        label.iter().any(names)
            && moves <= 2
            && (moves == 0 || label.iter().any(is_foreign) || rest.iter().any(is_atom))
    };
    colons.rev().find(is_label).map_or((&[], pieces), |at| (&pieces[..at], &pieces[at + 1..]))
}

pub fn classify(pieces: &Pieces, source: &Source, frame: &Frame) -> Line {
    let step_numbers: Vec<(u32, Span)> = pieces
        .iter()
        .filter_map(|&(piece, span)| if let Piece::StepNumber(n) = piece { Some((n, span)) } else { None })
        .collect();
    let (label, body) = split_label(pieces, source, frame);
    let body = body.iter().position(|p| p.0 == Piece::Word(Sense::Reason)).map_or(body, |at| &body[..at]);
    let calls_it_route = has(label, &[Sense::Route, Sense::Unit]);
    if !calls_it_route && has(label, &[Sense::Statistic, Sense::Goal]) {
        return Line::Prose;
    }
    let (Some(first), Some(last)) = (body.iter().position(is_atom), body.iter().rposition(is_atom)) else {
        return without_moves(label, body, !step_numbers.is_empty(), source);
    };
    let (before, core, after) = (&body[..first], &body[first..=last], &body[last + 1..]);
    let weight = weight(core, source, frame);
    let named = calls_it_route || has(before, &[Sense::Route, Sense::Unit, Sense::Move]);
    let mut atoms: Vec<(Atom, Span)> = core
        .iter()
        .filter_map(|&(piece, span)| if let Piece::Atom(atom) = piece { Some((atom, span)) } else { None })
        .collect();

    let is_year =
        |(atom, _): &(Atom, Span)| matches!(atom, Atom::Tile(year @ 1990..2100) if !frame.has_tile(*year));
    if atoms.len() == 3 && (is_year(&atoms[0]) || is_year(&atoms[2])) {
        return Line::Prose;
    }
    // In `[5, 4, 1] 3` and `5 4 1 (3)`, the brackets set the count apart.
    if let [moves @ .., (Piece::Bracket, _), (Piece::Atom(Atom::Tile(count)), _)] = core
        && moves.len() > 2
        && moves.len() == *count as usize
        && moves.iter().all(is_atom)
    {
        atoms.pop();
    }
    if !label.is_empty() && (weight < 3 || weight * 2 <= atoms.len()) {
        // `cost: 26` is a figure, and `route: 5` a move.
        let is_figure = matches!(atoms[..], [(Atom::Tile(_), _)]) && core.len() == body.len();
        let only_route =
            has(label, &[Sense::Route]) && !label.iter().any(is_foreign) && !has(label, &[Sense::Unit]);
        let is_numbers = atoms.iter().all(|(atom, _)| matches!(atom, Atom::Tile(_)));
        if (is_figure && !only_route)
            || (is_numbers && !calls_it_route && (weight < 2 || weight * 2 <= atoms.len()))
        {
            return Line::Prose;
        }
    }
    let place = Place { before, core, after, weight, is_step: !step_numbers.is_empty(), named };
    if let Some(line) = place.fault(source) {
        return line;
    }

    let is_list = before.last().is_some_and(|p| source.at(p.1) == "[") && atoms.len() >= 3;
    let introduced = !label.is_empty() || before.iter().any(is_foreign) || has(before, &[Sense::Route]);
    Line::Moves(Moves {
        atoms,
        opens: step_numbers.is_empty() && (introduced || is_list),
        names_tiles: has(before, &[Sense::Move]),
        step_numbers,
    })
}

fn without_moves(label: &Pieces, body: &Pieces, is_step: bool, source: &Source) -> Line {
    let foreign: Vec<Span> = body.iter().filter(|piece| is_foreign(piece)).map(|piece| piece.1).collect();
    let spoilt_letters = |span: &&Span| span.range().len() >= 6 && resembles_move(source.at(**span));
    if let Some(&span) = foreign.iter().find(spoilt_letters) {
        let word = source.at(span);
        if word.chars().filter_map(letter_direction).count() >= 5
            && let Some((at, odd)) = word.char_indices().find(|(_, c)| letter_direction(*c).is_none())
        {
            return Line::Damaged(Span::new(span.start() + at, span.start() + at + odd.len_utf8()));
        }
    }
    match foreign[..] {
        [] if label.is_empty() && !has(body, &[Sense::Route]) => Line::Neutral,
        [span] if label.is_empty() => {
            let announced = is_step || has(body, &[Sense::Move, Sense::Hedge]);
            Line::Stray { span, like_a_move: announced || resembles_move(source.at(span)) }
        }
        [span, ..] if is_step && label.is_empty() => Line::Stray { span, like_a_move: false },
        _ => Line::Prose,
    }
}

/// A line's moves, and what stands on each side of them.
struct Place<'a> {
    before: &'a Pieces,
    core: &'a Pieces,
    after: &'a Pieces,
    weight: usize,
    is_step: bool,
    named: bool,
}

impl Place<'_> {
    /// What the line is, if unknown text keeps it from being plain moves.
    fn fault(&self, source: &Source) -> Option<Line> {
        let mut outside = self.before.iter().chain(self.after).filter(|piece| is_foreign(piece));
        let inside: Vec<Span> =
            self.core.iter().filter(|piece| is_foreign(piece)).map(|piece| piece.1).collect();
        let stray = |span, like_a_move| Some(Line::Stray { span, like_a_move });
        if let Some(&span) = inside.first() {
            let mostly_moves = if outside.next().is_some() {
                self.weight > 2 * inside.len() + 1
            } else {
                self.weight > inside.len()
            };
            return if mostly_moves { Some(Line::Damaged(span)) } else { stray(span, self.is_step) };
        }
        let &(_, span) = outside.clone().next()?;
        let hedge = outside.find(|piece| piece.0 == Piece::Word(Sense::Hedge)).map(|piece| piece.1);
        let suspect = hedge.or(edge(self.before.iter().rev(), source)).or(edge(self.after.iter(), source));
        let bracketed =
            [self.before.last(), self.after.first()].iter().all(|p| p.is_some_and(|p| p.0 == Piece::Bracket));
        match suspect {
            Some(span) if self.weight >= 3 => Some(Line::Damaged(span)),
            Some(span) => stray(
                span,
                self.is_step
                    || self.named
                    || self.weight > 1
                    || (hedge.is_some() && self.before.is_empty())
                    || resembles_move(source.at(span)),
            ),
            None if self.weight >= 3 || (self.weight > 0 && self.named && (bracketed || self.is_step)) => {
                None
            }
            None if self.before.is_empty() || self.is_step || self.named => stray(span, false),
            None => Some(Line::Prose),
        }
    }
}

/// An unknown word beside the moves that is not part of a sentence, and so may be a spoilt move.
fn edge<'a>(outward: impl Iterator<Item = &'a (Piece, Span)> + Clone, source: &Source) -> Option<Span> {
    let &(piece, span) = outward.clone().next()?;
    let words = outward.filter(|p| matches!(p.0, Piece::Unknown | Piece::Word(_))).count();
    (piece == Piece::Unknown && (words == 1 || resembles_move(source.at(span)))).then_some(span)
}
