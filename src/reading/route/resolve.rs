//! Decides which blocks and listings are the answer: all those that weigh the most. Each of the others is
//! set aside by a named rule.

use super::candidate::{Candidate, arrives, sets_out, weigh_listing};
use super::listing::Listing;
use super::remark::{self, Remark, RemarkKind};
use super::segment::{Block, Claim, Segments};
use super::symbol::Symbol;
use super::{RouteAnswer, SHORTEST_LIST, Step, WrittenRoute, example, forms};
use crate::base::source::{Diagnostic, Excerpt, Source, Span};
use crate::base::text::quote;
use crate::reading::Evidence::{self, Faint, Stray, Strong, Weak};
use crate::reading::{Aside, Doubt, Mover, Notation, Read, ReadContext, Reading};

/// Arrows that are drawn from one board down to the next.
const DOWN_ARROWS: &[&str] = &["↓", "⬇", "⇓", "▼", "v", "V"];
/// The most lists that are tried as the missing part of a route. Each costs a replay.
const MOST_PARTS: usize = 16;

/// Returns the routes that the text gives as its answer, or its claim that there is none, with their weight.
pub fn resolve(segments: Segments, answer: Excerpt, context: &ReadContext) -> (Evidence, Read<RouteAnswer>) {
    let Segments { blocks, listings, mut claims, remarks, figures } = segments;
    let (source, puzzle, listings) = (answer.source, &context.puzzle, listings.finish());
    let start = listings.iter().find(|listing| listing.grids[0].board == puzzle.start).map(Listing::span);
    // Where the start is already the goal, the start alone is a route of no moves.
    let solved_start = start.filter(|_| puzzle.goal.is_met(&puzzle.start));
    // What stands above another puzzle's boards is not yet about this one.
    if let Some(other) = listings.first().filter(|first| !first.is_ours && start.is_some()) {
        claims.retain(|claim| claim.span.start() > other.span().start());
    }
    let weigh = |block| weigh_among(block, &listings, start.is_some(), source, context);
    let mut candidates = Vec::from_iter(blocks.iter().map(weigh));
    for mut candidate in listings.into_iter().map(|listing| Candidate::of_listing(listing, puzzle)) {
        if !context.allows(Notation::Boards) && candidate.evidence > Stray {
            (candidate.evidence, candidate.otherwise) = (Stray, Aside::OtherNotation);
        }
        candidates.push(candidate);
    }
    candidates.sort_by_key(|candidate| candidate.span.start());
    // A route of one move is weak, but still outweighs the log of the search that found it.
    if candidates
        .iter()
        .any(|it| it.evidence == Weak && it.steps().len() == 1 && arrives(it.steps(), context))
    {
        candidates
            .iter_mut()
            .filter(|it| it.otherwise == Aside::SearchedBoards)
            .for_each(|it| it.evidence = Faint);
    }

    let is_claimed = claims.iter().any(|claim| !claim.is_bare) || solved_start.is_some();
    let top = candidates.iter().map(|it| it.evidence).fold(if is_claimed { Strong } else { Faint }, Ord::max);
    let (chosen, others): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|it| it.evidence == top);
    let mut aside: Vec<(Span, Aside)> = others.iter().map(|other| (other.span, other.otherwise)).collect();
    aside.extend(figures.iter().map(|&line| (line, Aside::Figures)));
    aside.sort_by_key(|(span, _)| span.start());

    let (Some(first), Some(last)) = (chosen.first(), chosen.last()) else {
        let read = |value, used| Reading::new(value, answer, &[used], &aside);
        let mistyped = remarks.iter().find(|remark| remark.kind == RemarkKind::MistypedMove);
        let nothing = |message| Diagnostic::nothing_in(answer, message).help(example(context));
        return match (claims.first(), solved_start, mistyped) {
            (Some(claim), ..) => {
                let reading =
                    check_claim(claim, &remarks, source).map(|span| read(RouteAnswer::NoRoute, span));
                (top.max(Weak), reading)
            }
            (_, Some(board), _) => {
                (Weak, Ok(read(RouteAnswer::Routes(vec![WrittenRoute::default()]), board)))
            }
            (.., Some(remark)) => (Faint, Err(not_a_move(remark.word, source, context))),
            _ if start.is_some() => (Stray, Err(nothing("This shows the start, but no route from it."))),
            _ => (Stray, Err(nothing("No route was found in this text."))),
        };
    };
    let is_foreign = |it: &Candidate| {
        matches!(it.doubt, Some((_, Doubt::MayBeOtherPuzzle))) && !arrives(it.steps(), context)
    };
    let evidence = if chosen.iter().all(is_foreign) { Faint } else { top };
    if let Err(problem) = check_routes(&chosen, &claims, &remarks, source, context) {
        return (evidence, Err(problem));
    }
    // Weak text casts no doubt on a route that plainly sets out from this start.
    let is_sure = top == Strong && sets_out(first.steps(), SHORTEST_LIST, context);
    let doubts = [
        claims.first().map(|claim| (claim.span, Doubt::MayChangeAnswer)),
        remark::doubt_below(&remarks, &figures, last.span, source),
        missing_part(first.steps(), &others, context).map(|span| (span, Doubt::SetAside)),
        // One move among other lines may as well be a word or a figure, unless it reaches the goal.
        (first.steps().len() == 1 && !aside.is_empty() && !arrives(first.steps(), context))
            .then_some((first.span, Doubt::MayBeNoMove)),
        chosen.iter().find_map(|candidate| candidate.doubt),
    ];
    let mut used: Vec<Span> = chosen.iter().flat_map(spans_read).collect();
    used.sort_by_key(|span| span.start());
    let routes = chosen.into_iter().map(|candidate| candidate.route).collect::<Result<_, _>>();
    let reading = routes.map(|routes| {
        let mut reading = Reading::new(RouteAnswer::Routes(routes), answer, &used, &aside);
        reading.doubt.take_if(|_| is_sure);
        doubts.into_iter().fold(reading, Reading::doubting)
    });
    (evidence, reading)
}

/// Weighs a block in the light of the boards around it.
fn weigh_among(
    block: &Block,
    listings: &[Listing],
    shows_start: bool,
    source: &Source,
    context: &ReadContext,
) -> Candidate {
    let mut candidate = Candidate::of_block(block, source, context);
    let next = listings.partition_point(|listing| listing.span().end() < block.span.start());
    let mut near = listings[next.saturating_sub(1)..].iter().take(2);
    let is_others =
        block.other_start.is_some() || near.any(|it| !it.is_ours && spells(candidate.steps(), it));
    // The listing whose boards it captions, a move to a line.
    let captioned = listings.get(next).filter(|listing| {
        listing.span().start() < block.span.end()
            && listing.grids.len() > 1
            && forms::lines(&block.items).all(|line| line.len() <= SHORTEST_LIST)
    });
    if let Some(route) = candidate.route.as_mut().ok().filter(|_| captioned.is_some_and(|it| it.is_reversed))
    {
        route.steps.reverse();
    }
    let has_directions = block.items.iter().any(|item| matches!(item.symbol, Symbol::Direction(..)));
    let notation = if has_directions { Notation::Directions } else { Notation::Tiles };
    let is_unread = candidate.route.is_err() || candidate.fault.is_some();
    let (most, rule) = match captioned {
        _ if !context.allows(notation) && !block.items.is_empty() => (Stray, Aside::OtherNotation),
        _ if shows_start && is_others => (Stray, Aside::OtherPuzzle),
        Some(_) if block.items.iter().all(|item| DOWN_ARROWS.contains(&source.at(item.span))) => {
            (Stray, Aside::Text)
        }
        Some(listing) if is_unread && listing.is_complete(&context.puzzle) => (Stray, Aside::Captions),
        // Captions weigh no more than their boards.
        Some(listing) if !arrives(candidate.steps(), context) => weigh_listing(listing, &context.puzzle),
        _ => return candidate,
    };
    if most < candidate.evidence {
        (candidate.evidence, candidate.otherwise) = (most, rule);
    }
    candidate
}

/// Returns the claim's span, unless a remark beside it takes it back.
fn check_claim(claim: &Claim, remarks: &[Remark], source: &Source) -> Result<Span, Diagnostic> {
    let open = |word| Diagnostic::new(word, "This leaves the answer open.").help("keep only what you mean");
    remark::beside(remarks, claim.span, &[], source).map_or(Ok(claim.span), |word| Err(open(word)))
}

/// Fails if a claim contradicts the chosen routes, or if something in or beside one could change it.
fn check_routes(
    chosen: &[Candidate],
    claims: &[Claim],
    remarks: &[Remark],
    source: &Source,
    context: &ReadContext,
) -> Result<(), Diagnostic> {
    if let Some(claim) = claims.iter().find(|claim| !claim.is_bare) {
        let message = "This says that there is no route, but the answer also gives one.";
        return Err(Diagnostic::new(claim.span, message).help("keep only the one that you mean"));
    }
    let fault = |it: &Candidate| it.fault.or_else(|| remark::beside(remarks, it.span, it.steps(), source));
    chosen.iter().find_map(fault).map_or(Ok(()), |span| Err(not_a_move(span, source, context)))
}

fn not_a_move(span: Span, source: &Source, context: &ReadContext) -> Diagnostic {
    Diagnostic::new(span, format!("{} is not a move.", quote(source.at(span)))).help(example(context))
}

fn spans_read(candidate: &Candidate) -> impl Iterator<Item = Span> {
    let steps = candidate.steps();
    steps.iter().map(|step| step.span).chain(steps.is_empty().then_some(candidate.span))
}

/// Returns a list that was set aside, but reaches the goal before, after or in place of `steps` that do not.
fn missing_part(steps: &[Step], others: &[Candidate], context: &ReadContext) -> Option<Span> {
    let is_moves = |it: &&Candidate| {
        let is_word =
            it.evidence == Stray && matches!(it.otherwise, Aside::Text | Aside::Figures | Aside::StartOrGoal);
        !is_word && !it.steps().is_empty()
    };
    let mut lists = others.iter().filter(is_moves).take(MOST_PARTS).peekable();
    lists.peek().filter(|_| !arrives(steps, context))?;
    let joins = |first: &[Step], then: &[Step]| arrives(first.iter().chain(then), context);
    lists
        .find(|it| joins(it.steps(), &[]) || joins(it.steps(), steps) || joins(steps, it.steps()))
        .map(|it| it.span)
}

/// Whether the steps are the moves between the listing's boards, whichever of blank and tile they move.
fn spells(steps: &[Step], listing: &Listing) -> bool {
    let slides = || listing.grids.windows(2).map(|pair| pair[0].board.slide_to(&pair[1].board));
    let spells_for = |mover| {
        slides().zip(steps).all(|(slide, step)| slide.is_some_and(|it| step.written.fits(&it, mover, None)))
    };
    !steps.is_empty()
        && steps.len() + 1 == listing.grids.len()
        && (spells_for(Mover::Blank) || spells_for(Mover::Tile))
}
