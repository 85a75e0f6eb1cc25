//! Weighs each block of moves and each listing of boards on the scale of [`Evidence`].

use super::forms::{self, BlockItem};
use super::listing::Listing;
use super::segment::Block;
use super::symbol::Symbol;
use super::{Move, SHORTEST_LIST, Step, WrittenRoute};
use crate::base::source::{Diagnostic, Source, Span};
use crate::puzzle::{Direction, Puzzle, Walk};
use crate::reading::Evidence::{self, Faint, Stray, Strong, Weak};
use crate::reading::{Aside, Doubt, ReadContext};

/// The most that a search's g, h or f value changes in one move.
const LARGEST_CHANGE: u32 = 2;
/// So many legal moves in a row, or more directions than this in a sentence, are no accident.
const NO_ACCIDENT: usize = 4;

/// A block or a listing that may be the answer.
pub struct Candidate {
    pub span: Span,
    pub route: Result<WrittenRoute, Diagnostic>,
    pub evidence: Evidence,
    /// The rule by which it is set aside if something else weighs more.
    pub otherwise: Aside,
    /// A word or sign that makes it unreadable, if it is chosen.
    pub fault: Option<Span>,
    pub doubt: Option<(Span, Doubt)>,
}

impl Candidate {
    pub fn steps(&self) -> &[Step] {
        self.route.as_ref().map_or(&[], |route| &route.steps)
    }

    pub fn of_block(block: &Block, source: &Source, context: &ReadContext) -> Candidate {
        let moves = || block.items.iter().filter(|item| item.symbol.is_move());
        let route = forms::parse(&block.items, source, context);
        let steps = route.as_ref().map_or(&[][..], |route| &route.steps);
        let sets_out = steps.len() > 1 && sets_out(steps, NO_ACCIDENT, context);
        let (evidence, otherwise, is_odd) = match moves().map(BlockItem::number).collect::<Option<Vec<_>>>() {
            Some(numbers) => {
                let tiles = moves().filter(|item| forms::is_tile(item, source, context)).count();
                // Half of a table's numbers are step numbers, which its parser has checked.
                let is_table = route.is_ok() && 2 * steps.len() <= numbers.len();
                let has_figures =
                    tiles < numbers.len() && (2 * tiles <= numbers.len() || numbers.contains(&0));
                let is_odd = !is_table && (has_figures || is_odd_shape(block, source, context));
                let evidence = weigh_numbers(block, &numbers, tiles, sets_out, is_odd);
                (evidence, if evidence <= Faint { Aside::Figures } else { Aside::Unannounced }, is_odd)
            }
            None if names_directions(block) => {
                (if block.label.is_sentence { Stray } else { Faint }, Aside::FourDirections, false)
            }
            None => (weigh_directions(block, sets_out), Aside::Unannounced, false),
        };
        let other_start = block.other_start.map(|start| (start, Doubt::MayBeOtherPuzzle));
        Candidate {
            span: block.span,
            route,
            evidence,
            otherwise: if evidence == Stray && block.label.is_sentence { Aside::Text } else { otherwise },
            fault: block.fault,
            doubt: other_start.or(block.doubt).or(is_odd.then_some((block.span, Doubt::MayBeNoMove))),
        }
    }

    pub fn of_listing(listing: Listing, puzzle: &Puzzle) -> Candidate {
        let (span, (evidence, otherwise)) = (listing.span(), weigh_listing(&listing, puzzle));
        let doubt = match listing.restart {
            _ if !listing.is_ours => Some((span, Doubt::MayBeOtherPuzzle)),
            _ if listing.is_reversed => Some((span, Doubt::ReadBackwards)),
            Some(restart) => Some((restart, Doubt::MayBeSearch)),
            None => (listing.is_abridged || listing.breaks > 0 && (evidence < Strong || !listing.is_damaged))
                .then_some((span, Doubt::MayBeSearch)),
        };
        Candidate { span, route: Ok(listing.route(&puzzle.start)), evidence, otherwise, fault: None, doubt }
    }
}

/// Returns the steps played from the start, if all of them are legal.
fn played<'a>(steps: impl IntoIterator<Item = &'a Step>, context: &ReadContext) -> Option<Walk> {
    let mut walk = Walk::new(&context.puzzle.start);
    for step in steps {
        let slide = match &step.written {
            Move::Board(grid) => walk.end().slide_to(&grid.board),
            written => walk.choices().find(|slide| written.fits(slide, context.mover, None)),
        };
        walk.push(slide?);
    }
    Some(walk)
}

pub fn arrives<'a>(steps: impl IntoIterator<Item = &'a Step>, context: &ReadContext) -> bool {
    played(steps, context).is_some_and(|walk| context.puzzle.goal.is_met(walk.end()))
}

/// Whether the first `moves` steps are legal and none undoes the last, or all of them lead to the goal.
pub fn sets_out(steps: &[Step], moves: usize, context: &ReadContext) -> bool {
    let goes_on = |walk: Walk| walk.slides().windows(2).all(|pair| pair[1].from() != pair[0].to());
    steps.get(..moves).and_then(|first| played(first, context)).is_some_and(goes_on)
        || arrives(steps, context)
}

/// Boards are strong if they walk from this start with at most a slip or two. A search's log branches.
pub fn weigh_listing(listing: &Listing, puzzle: &Puzzle) -> (Evidence, Aside) {
    let is_complete = listing.is_complete(puzzle);
    let steps = listing.grids.len() - usize::from(listing.grids[0].board == puzzle.start);
    let is_log = match listing.is_damaged {
        true => listing.breaks > (steps / 4).max(2),
        false => listing.breaks > 1 || (listing.names_search && !is_complete),
    };
    match steps {
        0 => (Stray, Aside::StartOrGoal),
        1 if is_complete && !listing.is_ours => (Stray, Aside::StartOrGoal),
        _ if listing.trails && !is_complete => (Strong, Aside::OtherBoards),
        _ if !listing.is_ours => {
            (Faint, if listing.breaks == 0 { Aside::OtherPuzzle } else { Aside::OtherBoards })
        }
        _ if listing.is_abridged => (Weak, Aside::Abridged),
        // One board beside a list of moves shows where they end.
        1 if is_complete || listing.grids.len() == 1 || listing.breaks > 0 => (Weak, Aside::OtherBoards),
        _ if is_log => (Weak, Aside::SearchedBoards),
        _ => (Strong, Aside::OtherBoards),
    }
}

/// Weighs a block that holds only `numbers`, of which `tiles` are tiles of this puzzle.
fn weigh_numbers(block: &Block, numbers: &[u32], tiles: usize, sets_out: bool, is_odd: bool) -> Evidence {
    let (label, count) = (block.label, numbers.len());
    let is_stated = label.announces && !label.names_figure && !label.is_sentence;
    let are_moves = label.names_move || block.items.len() > count;
    let is_bare = label.signature == 0 && !is_stated && !are_moves;
    let is_column = forms::lines(&block.items).count() == count;
    let is_packed = count == tiles && block.items.iter().any(|item| item.span.range().len() > SHORTEST_LIST);
    let is_few = count <= SHORTEST_LIST && !is_packed && !(count > 1 && are_moves);
    let is_count = numbers.first() <= Some(&1) && numbers.windows(2).all(|it| it[1].wrapping_sub(it[0]) == 1);
    let is_constant = count >= SHORTEST_LIST && numbers.windows(2).all(|pair| pair[0] == pair[1]);
    let are_figures = is_constant || 2 * tiles <= count;
    let changes_little = count > 1 && numbers.windows(2).all(|it| it[0].abs_diff(it[1]) <= LARGEST_CHANGE);
    // A sentence may speak of a solution, and then of other numbers.
    let is_named = label.names_route && !label.names_figure && (block.doubt.is_none() || count > NO_ACCIDENT);
    // In `1 2 3 x 5 4`, the word is a slip and makes no sentence.
    let has_slip =
        block.fault.is_some() && block.items.first().is_some_and(|it| it.span.start() == block.span.start());
    match () {
        () if count == 0 && is_stated && is_named => Strong,
        () if is_column && (is_few || is_count || are_figures || label.names_figure) => {
            if label.signature == 0 || is_stated { Faint } else { Stray }
        }
        () if are_figures && !is_stated => Faint,
        () if is_named || (sets_out && !numbers.contains(&0)) => Strong,
        () if numbers.contains(&0) || (label.is_sentence && !label.names_move && !has_slip) => Weak,
        () if changes_little && (label.names_figure || is_bare && (is_count || count > SHORTEST_LIST)) => {
            Weak
        }
        () if is_bare && !is_packed && (is_odd || count < SHORTEST_LIST || is_few && tiles < count) => Weak,
        () if is_column && !is_stated && !are_moves && !is_packed => Weak,
        () => Strong,
    }
}

/// Weighs a block that holds directions.
fn weigh_directions(block: &Block, sets_out: bool) -> Evidence {
    let (label, lines, count) = (block.label, forms::lines(&block.items).count(), block.items.len());
    let is_constant = block.items.windows(2).all(|pair| pair[0].symbol == pair[1].symbol);
    // The same words around a move on line after line are its label.
    let is_repeated = lines >= SHORTEST_LIST && !is_constant || (lines > 1 && label.names_move);
    let is_strong = match label.is_sentence {
        true if is_repeated => true,
        true if count < SHORTEST_LIST.max(lines + 1) && !label.announces || count == 1 => return Stray,
        true => label.names_route || count > NO_ACCIDENT,
        false if count == 1 && label.signature != 0 && !label.announces => return Faint,
        false => label.signature != 0 || label.announces || (count >= SHORTEST_LIST && !is_constant),
    };
    if is_strong || sets_out { Strong } else { Weak }
}

/// Whether the block only lists the possible moves: `up, down, left, right`.
fn names_directions(block: &Block) -> bool {
    let way = |item: &BlockItem| if let Symbol::Direction(way, _) = item.symbol { Some(way) } else { None };
    let ways: Vec<Direction> = block.items.iter().filter_map(way).take(Direction::ALL.len() + 1).collect();
    let are_distinct =
        ways.len() >= SHORTEST_LIST && (1..ways.len()).all(|at| !ways[..at].contains(&ways[at]));
    let turns_back = ways.windows(2).any(|pair| pair[0] == pair[1].opposite());
    are_distinct
        && (turns_back && !block.label.names_route || block.label.is_sentence && !block.label.announces)
}

/// Whether lines of numbers may be boards that were not recognised, or have a statistic at one end.
fn is_odd_shape(block: &Block, source: &Source, context: &ReadContext) -> bool {
    let mut lines = forms::lines(&block.items);
    let (Some(first), Some(last)) = (lines.next(), lines.clone().last()) else { return false };
    let is_figure = |line: &[BlockItem]| matches!(line, [item] if !forms::is_tile(item, source, context));
    let is_like_row = first.len() <= context.shape().columns() && lines.any(|line| line.len() > 1);
    let is_like_board =
        first.len() == last.len() && first.len().abs_diff(context.shape().cells()) <= context.blanks();
    first[0].number().is_some() && (is_figure(first) || is_figure(last) || is_like_row || is_like_board)
}
