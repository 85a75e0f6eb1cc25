//! Finds the route in a text, in whatever form it is written.
//!
//! 1. `symbol` and `line` take a line apart into labels and moves.
//! 2. `segment` groups the lines into blocks of moves, and `listing` groups the boards into listings.
//! 3. `forms` parses each block, whole or not at all.
//! 4. `candidate` weighs each block and listing, and `resolve` takes the weightiest for the answer.
//!    Every other one is set aside by a named rule.
//!
//! A *figure* is a number that is not a move, such as a count, a cost or a date.

mod candidate;
mod forms;
mod larger_board;
mod line;
mod listing;
mod remark;
mod resolve;
mod segment;
mod symbol;

pub use larger_board::needs_larger_board;

use super::claim::is_bare_claim;
use super::{Evidence, Grid, Mover, Notation, Read, ReadContext, Reading};
use crate::base::source::{Diagnostic, Excerpt, Span};
use crate::puzzle::{Direction, Slide};

pub const MOST_MOVES: usize = 1_000_000;
/// The most symbols in a route: a step number, a tile and a direction for each move.
const MOST_ITEMS: usize = 3 * MOST_MOVES + 100;
/// The fewest moves that make a list. Fewer numbers or directions can stand together in any sentence.
const SHORTEST_LIST: usize = 3;

/// A move as written, before it is played on a board.
#[derive(Clone, Debug)]
pub enum Move {
    Tile(u32),
    /// A direction, with what it moves if the student says so.
    Direction(Direction, Option<Mover>),
    /// A tile and its direction.
    Both(u32, Direction),
    /// The board after the move.
    Board(Box<Grid>),
}

impl Move {
    /// Whether it names this slide. A direction alone moves `mover`, and one beside a tile moves `beside_tile`,
    /// or is not checked if that is `None`. A board names no slide.
    pub fn fits(&self, slide: &Slide, mover: Mover, beside_tile: Option<Mover>) -> bool {
        let goes = |mover: Mover, way| slide.direction == mover.tile_way(way);
        match *self {
            Move::Tile(tile) => u32::from(slide.tile) == tile,
            Move::Direction(way, own) => goes(own.unwrap_or(mover), way),
            Move::Both(tile, way) => {
                u32::from(slide.tile) == tile && beside_tile.is_none_or(|it| goes(it, way))
            }
            Move::Board(_) => false,
        }
    }
}

/// A written move, with its place in the text.
#[derive(Clone, Debug)]
pub struct Step {
    pub written: Move,
    pub span: Span,
    pub begins_line: bool,
}

/// A route as the student wrote it, legal or not.
#[derive(Debug, Default)]
pub struct WrittenRoute {
    pub steps: Vec<Step>,
}

impl WrittenRoute {
    /// Returns where the moves are written, other than as boards.
    pub fn move_spans(&self) -> impl Iterator<Item = Span> {
        self.steps.iter().filter(|step| !matches!(step.written, Move::Board(_))).map(|step| step.span)
    }

    pub fn span(&self) -> Option<Span> {
        Some(self.steps.first()?.span.to(self.steps.last()?.span))
    }
}

pub enum RouteAnswer {
    /// The claim that there is no route.
    NoRoute,
    /// One route or more, in the order of the text. The reader does not choose between them.
    Routes(Vec<WrittenRoute>),
}

/// Returns an upper bound on the moves that repeats such as `R500` or `right x 500` stand for, without
/// reading the route. A few bytes of them can take as much memory as a large file.
pub fn most_repeated_moves(text: &str) -> usize {
    let (mut total, mut rest) = (0usize, text);
    // A repeat of one digit is too small to matter.
    while let Some(start) =
        rest.as_bytes().windows(2).position(|pair| pair[0].is_ascii_digit() & pair[1].is_ascii_digit())
    {
        let (before, from_number) = rest.split_at(start);
        rest = from_number.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &from_number[..from_number.len() - rest.len()];
        let may_repeat = || {
            before.ends_with(|c: char| c.is_alphabetic() || !c.is_ascii())
                || before.trim_end().ends_with(['x', 'X', '*', '×'])
                || rest.trim_start().starts_with(['t', 'T'])
        };
        // A larger repeat is refused before any of it is held.
        if may_repeat() {
            total =
                total.saturating_add(digits.parse().ok().filter(|&times| times <= MOST_ITEMS).unwrap_or(0));
        }
    }
    total
}

fn too_long(span: Span) -> Diagnostic {
    Diagnostic::new(span, "The route is longer than a million moves.").help("hand in a shorter route")
}

fn example(context: &ReadContext) -> String {
    let tiles = "the tiles that you slide, in order, as in `4 7 8`";
    let directions = format!("the ways that the {} goes, as in `up left down`", context.mover.name());
    match context.notation {
        None => format!("write {tiles}, or {directions}"),
        Some(Notation::Tiles) => format!("write {tiles}"),
        Some(Notation::Directions) => format!("write {directions}"),
        Some(Notation::Boards) => format!("write every board of the route, as in `{}`", context.puzzle.start),
    }
}

/// Reads a route in any form, such as `5 4 1`, `LUR` or a listing of boards, or the claim that there is none.
pub fn read_route(answer: Excerpt, context: &ReadContext) -> Read<RouteAnswer> {
    weigh_route(answer, context).1
}

/// Like [`read_route`], and also returns how clearly the text offers what was read.
pub fn weigh_route(answer: Excerpt, context: &ReadContext) -> (Evidence, Read<RouteAnswer>) {
    let read = read_in_notation(answer, context);
    read.1.is_err().then(|| read_in_full(answer, context)).flatten().unwrap_or(read)
}

/// Reads a route that says more than the question's notation, where that cannot tell two slides apart.
/// With two blanks or look-alike tiles, it gives each tile's direction. With both, it may give the boards.
fn read_in_full(answer: Excerpt, context: &ReadContext) -> Option<(Evidence, Read<RouteAnswer>)> {
    let (has_blanks, has_look_alikes) = (context.blanks() > 1, context.has_repeated_tiles());
    let mut unpinned = context.clone();
    unpinned
        .notation
        .take()
        .filter(|&pinned| pinned != Notation::Boards && (has_blanks || has_look_alikes))?;
    let is_needed = |step: &Step| match step.written {
        Move::Both(..) => true,
        Move::Board(_) => has_blanks && has_look_alikes,
        Move::Tile(_) | Move::Direction(..) => false,
    };
    Some(read_in_notation(answer, &unpinned)).filter(|(_, read)| {
        matches!(read, Ok(Reading { value: RouteAnswer::Routes(routes), .. })
            if routes.iter().flat_map(|route| &route.steps).all(is_needed))
    })
}

fn read_in_notation(answer: Excerpt, context: &ReadContext) -> (Evidence, Read<RouteAnswer>) {
    if is_bare_claim(answer.text()) {
        return (Evidence::Weak, Ok(Reading::whole(RouteAnswer::NoRoute, answer)));
    }
    let segments = match segment::segment(answer, context, true) {
        Ok(segments) if segments.listings.may_be_tiles() => segment::segment(answer, context, false),
        segments => segments,
    };
    segments.map_or_else(|problem| (Evidence::Weak, Err(problem)), |it| resolve::resolve(it, answer, context))
}
