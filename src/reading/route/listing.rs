//! Groups a text's boards into listings, and tracks which puzzle the text is about at each point.

use super::{Move, SHORTEST_LIST, Step, WrittenRoute};
use crate::base::source::Span;
use crate::puzzle::{Board, Puzzle};
use crate::reading::Grid;
use crate::reading::vocabulary::names_search;
use hashbrown::HashSet;

/// What stands between one board and the next.
#[derive(Clone, Copy, Default)]
pub struct TextBetween {
    /// A hash of its words, or 0 if it has none.
    pub signature: u64,
    /// Its empty lines and rules.
    pub spacing: usize,
    /// It calls something a solution, or holds a list of moves or a claim.
    pub is_answer: bool,
    /// Its last words are a heading such as `Expanded`.
    pub names_search: bool,
    /// It has a line of `...`.
    pub elides: bool,
}

impl TextBetween {
    /// Adds a line whose words have this signature.
    pub fn note(&mut self, signature: u64, line: &str) {
        self.signature = self.signature.wrapping_add(signature);
        self.names_search = if signature == 0 { self.names_search } else { names_search(line) };
    }
}

/// Boards that the text shows as one sequence.
#[derive(Default)]
pub struct Listing {
    pub grids: Vec<Grid>,
    /// It begins at the start, or one slide from it.
    pub is_ours: bool,
    /// How many boards are not one slide from the one before.
    pub breaks: usize,
    /// Some board is not one slide from any earlier one, or is written twice. No search goes so.
    pub is_damaged: bool,
    pub names_search: bool,
    pub is_abridged: bool,
    /// It follows a route's last board, and nothing sets it apart.
    pub trails: bool,
    /// It was written from its last board back to the start.
    pub is_reversed: bool,
    /// The start, where it comes again under a heading in the middle of the listing.
    pub restart: Option<Span>,
}

impl Listing {
    pub fn span(&self) -> Span {
        self.grids[0].span.to(self.grids[self.grids.len() - 1].span)
    }

    fn last(&self) -> &Board {
        &self.grids[self.grids.len() - 1].board
    }

    /// Whether it is an unbroken walk that ends on the goal.
    pub fn is_complete(&self, puzzle: &Puzzle) -> bool {
        self.breaks == 0 && puzzle.goal.is_met(self.last())
    }

    /// Returns the listing as a route. Every board is a step, except the start if it comes first.
    pub fn route(self, start: &Board) -> WrittenRoute {
        let shows_start = self.grids[0].board == *start;
        let step =
            |grid: Grid| Step { span: grid.span, written: Move::Board(Box::new(grid)), begins_line: false };
        WrittenRoute { steps: self.grids.into_iter().skip(shows_start.into()).map(step).collect() }
    }
}

/// The listings of a text, built board by board.
pub struct Listings<'a> {
    puzzle: &'a Puzzle,
    pub all: Vec<Listing>,
    /// The board that the text last gave as a start, if it is another puzzle's.
    pub other_start: Option<Span>,
    /// The boards since the last start.
    seen: HashSet<Board>,
    last_gap: TextBetween,
}

impl<'a> Listings<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Listings<'a> {
        let last_gap = TextBetween::default();
        Listings { puzzle, all: Vec::new(), other_start: None, seen: HashSet::new(), last_gap }
    }

    /// Adds the next board, and returns whether it continues the last listing.
    pub fn push(&mut self, grid: Grid, between: TextBetween) -> bool {
        let (Puzzle { start, goal, .. }, board) = (self.puzzle, &grid.board);
        // Words that also stood before the last board are a step's label, whatever they are.
        let is_heading = between.signature != 0 && between.signature != self.last_gap.signature;
        let last = self.all.last();
        // Boards that stand side by side have a wider gap at the end of each row.
        let ends_row =
            matches!(last.map(|it| &it.grids[..]), Some([.., a, b]) if b.span.start() < a.span.end());
        let is_spaced = between.spacing > self.last_gap.spacing && !ends_row;
        self.last_gap = between;
        let follows = last.is_some_and(|last| last.last().slide_to(board).is_some());
        let after_goal = last.is_some_and(|last| goal.is_met(last.last()));
        let is_second = last.is_some_and(|last| last.grids.len() == 1);
        let (is_start, is_goal) = (board == start, goal.is_met(board));
        let is_near_start = start.slide_to(board).is_some();
        let leaves_start = self.other_start.is_none() && is_near_start;
        let is_seen = |board: &Board| self.seen.contains(board);
        let is_connected = follows
            || leaves_start
            || is_seen(board)
            || board.slides().any(|slide| is_seen(&board.after(slide)));
        let is_new = last.is_none_or(|last| match follows {
            // A lone goal may begin a chain back to the start.
            true if after_goal && is_second => is_heading && (is_start || leaves_start || between.is_answer),
            true if after_goal => is_heading || is_spaced,
            true => {
                is_start && (is_heading && between.is_answer || is_spaced && !is_second || last.breaks > 0)
            }
            false if is_start || after_goal => true,
            false => {
                !between.elides && (is_goal && is_second || between.is_answer || is_heading && !is_connected)
            }
        });
        let trails =
            after_goal && !(is_second || is_heading || is_spaced) && last.is_some_and(|it| it.is_ours);
        if is_new && (is_start || !(is_goal || is_connected)) {
            self.other_start = (!is_start).then_some(grid.span);
            self.seen.clear();
        }
        if !is_goal {
            self.seen.insert(board.clone());
        }
        match self.all.last_mut().filter(|_| !is_new) {
            Some(listing) => {
                // Another puzzle may begin one slide from this one's start, and pass through it. And a
                // route's first board may be mistyped.
                listing.is_ours &= !(is_second && is_start);
                listing.is_ours |= is_second && is_near_start && !follows;
                listing.breaks += usize::from(!follows);
                listing.is_damaged |= !is_connected || listing.last() == board;
                listing.names_search |= between.names_search;
                listing.is_abridged |= between.elides && !follows;
                listing.restart = listing.restart.or((is_start && is_heading).then_some(grid.span));
                listing.grids.push(grid);
            }
            None => self.all.push(Listing {
                is_ours: is_start || leaves_start,
                names_search: between.names_search,
                trails,
                grids: vec![grid],
                ..Listing::default()
            }),
        }
        !is_new
    }

    /// Returns the listings, with those that lead back to the start turned round.
    pub fn finish(mut self) -> Vec<Listing> {
        let start = &self.puzzle.start;
        for listing in self.all.iter_mut().filter(|it| !it.is_ours && it.grids.len() >= SHORTEST_LIST) {
            if listing.last() == start || start.slide_to(listing.last()).is_some() {
                listing.grids.reverse();
                (listing.is_ours, listing.is_reversed) = (true, true);
            }
        }
        self.all
    }

    /// Whether the boards may really be lists of tiles: a bullet and five tiles look like a 2x3 board.
    /// Such doubtful boards count only if they begin a route.
    pub fn may_be_tiles(&self) -> bool {
        let (Puzzle { start, goal, .. }, grids) =
            (self.puzzle, self.all.iter().flat_map(|listing| &listing.grids));
        let mut on_the_way = grids.clone().filter(|grid| grid.board != *start && !goal.is_met(&grid.board));
        on_the_way.clone().all(|grid| grid.doubtful)
            && on_the_way.next().is_some_and(|first| start.slide_to(&first.board).is_none())
            && !grids.clone().any(|grid| grid.doubtful && grid.board == *start)
    }
}
