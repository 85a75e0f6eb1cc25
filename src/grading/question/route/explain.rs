//! The feedback that says where a route went wrong.

use super::Route;
use crate::base::message::Message;
use crate::base::source::Source;
use crate::base::text::{count, list};
use crate::grading::marksheet::Disclosure::{Answers, Faults};
use crate::grading::marksheet::{Feedback, RoutePart};
use crate::grading::question::grids::missing_pieces;
use crate::puzzle::{BLANK, Board, Cost, Metric, Tile, Walk};
use crate::reading::route::{Move, Step};
use crate::search::{Distance, Shortcut};

/// The most misplaced tiles that the feedback names.
const TILES_LISTED: usize = 6;

impl Route {
    /// Returns the feedback for the illegal `step`, which follows the legal moves in `walk`.
    pub(super) fn explain_illegal(&self, walk: &Walk, step: &Step, source: &Source) -> Feedback {
        let (board, number) = (walk.end(), walk.slides().len() + 1);
        let could = |slide: crate::puzzle::Slide| match step.written {
            Move::Direction(_, mover) => {
                let mover = mover.unwrap_or(self.context.mover);
                format!("{} ({} {})", slide.tile, mover.name(), mover.tile_way(slide.direction).word())
            }
            Move::Both(..) => format!("{} ({})", slide.tile, slide.direction.word()),
            _ => slide.tile.to_string(),
        };
        let mut slides: Vec<_> = walk.choices().collect();
        slides.sort();
        let mut choices: Vec<String> = slides.into_iter().map(could).collect();
        choices.dedup();
        let fault =
            Message::new(format!("Move {number} is illegal: {}.", self.broken_rule(board, step, source)));
        Feedback::new(Faults, fault.at(source.quoted(step.span)))
            .with(Faults, Message::new("The board at that moment:").with_board(board))
            .with(Faults, format!("The tiles that could have moved: {}.", list(&choices, 12)))
    }

    /// Returns why `step` cannot be played on `board`.
    fn broken_rule(&self, board: &Board, step: &Step, source: &Source) -> String {
        let is_movable = |tile: u32| board.slides().any(|slide| u32::from(slide.tile) == tile);
        match &step.written {
            Move::Tile(0) | Move::Both(0, _) => {
                "0 is the blank, and a move names the tile that slides into it".into()
            }
            Move::Tile(u32::MAX) | Move::Both(u32::MAX, _) => {
                format!("there is no tile {}", super::writing::long_number(step, source))
            }
            Move::Tile(tile) | Move::Both(tile, _) if !self.context.has_tile(*tile) => {
                format!("there is no tile {tile}")
            }
            Move::Both(tile, way) if is_movable(*tile) => {
                format!("tile {tile} can slide, but not {}", way.word())
            }
            Move::Tile(tile) | Move::Both(tile, _) => {
                format!("tile {tile} does not share a side with the blank")
            }
            Move::Direction(way, mover) => match mover.unwrap_or(self.context.mover) {
                crate::reading::Mover::Blank => format!("the blank cannot go {}", way.word()),
                crate::reading::Mover::Tile => format!("no tile can slide {} into the blank", way.word()),
            },
            Move::Board(grid) if grid.board == *board => "this board repeats the one before it".into(),
            Move::Board(grid) => match missing_pieces(&grid.board, &self.context) {
                Some(lacks) => format!("this board {lacks}"),
                None => format!("`{}` is not one slide from the board before it", grid.board),
            },
        }
    }

    /// Returns the feedback for a legal route that does not end on the goal.
    pub(super) fn explain_missed(&self, walk: &Walk) -> Feedback {
        let (puzzle, board) = (&self.context.puzzle, walk.end());
        let moves = walk.slides().len();
        let headline = match moves {
            0 => "The route has no moves, and the start is not the goal.".into(),
            _ => format!("Every move is legal, but after {} the goal is not met.", count(moves, "move")),
        };
        let name = |tile: Tile| if tile == BLANK { "the blank".into() } else { format!("tile {tile}") };
        let unmet: Vec<_> = puzzle.goal.unmet(board).collect();
        let mut places: Vec<String> = unmet
            .iter()
            .take(TILES_LISTED)
            .map(|&(cell, tile)| format!("{} belongs in {}", name(tile), board.shape().describe(cell)))
            .collect();
        places
            .extend((unmet.len() > TILES_LISTED).then(|| format!("and {} more", unmet.len() - TILES_LISTED)));
        let mut feedback = Feedback::new(Faults, headline)
            .with(Faults, Message::new("The final board:").with_board(board))
            .with(Faults, format!("Out of place: {}.", places.join("; ")));
        if let Some(met) = self.first_move_at_goal(walk) {
            feedback.add(Faults, format!("The goal was met after move {met}, but a route must end there."));
        }
        self.explain_remaining(&mut feedback, walk);
        feedback
    }

    /// Adds how far the route's last board is from the goal.
    fn explain_remaining(&self, feedback: &mut Feedback, walk: &Walk) {
        let puzzle = &self.context.puzzle;
        let (left, least) = match self.oracle.distance(walk.end()) {
            Distance::Exact(left) => (left, ""),
            Distance::AtLeast(left) => (left.max(1), "at least "),
            Distance::Unreachable => return feedback.add(Answers, "No moves lead from there to the goal."),
        };
        let mut level = self.distance_disclosure(walk.end());
        // On a shortest route, the moves made and the moves left add up to the optimum. So where the
        // optimum is withheld, the moves left are withheld too.
        if let Some(optimum) = self.optimum().filter(|_| self.distance_disclosure(&puzzle.start) == Answers) {
            let on_the_way = puzzle.cost(walk.slides()) + left == optimum;
            if on_the_way && least.is_empty() && !walk.slides().is_empty() {
                feedback.add(Faults, "No move so far is wasted: go on from there.");
            }
            level = if on_the_way || left == optimum { Answers } else { level };
        }
        feedback.add(
            level,
            match puzzle.metric {
                Metric::Moves if left == 1 => format!("From there, {least}1 move remains."),
                Metric::Moves => format!("From there, {least}{left} moves remain."),
                Metric::Tile => format!("From there, the cheapest way to the goal costs {least}{left}."),
            },
        );
    }

    /// Returns the number of the first move after which the goal is met.
    fn first_move_at_goal(&self, walk: &Walk) -> Option<usize> {
        let goal = &self.context.puzzle.goal;
        let mut board = walk.start().clone();
        let mut unmet = goal.unmet(&board).count();
        let at = walk.slides().iter().position(|&slide| {
            unmet = goal.unmet_after(&mut board, slide, unmet);
            unmet == 0
        });
        at.map(|at| at + 1)
    }

    /// Adds how far the route is above the optimum. Returns the number of the move by which it has left
    /// every shortest route.
    pub(super) fn explain_excess(&self, feedback: &mut Feedback, walk: &Walk, optimum: Cost) -> usize {
        let puzzle = &self.context.puzzle;
        let over = puzzle.cost(walk.slides()) - optimum;
        let stated = if self.stated.is_some() { ", as the rubric states" } else { "" };
        feedback.add(
            self.distance_disclosure(&puzzle.start),
            match puzzle.metric {
                Metric::Moves => format!(
                    "It is {} longer than a shortest route, which has {optimum}{stated}.",
                    count(over, "move")
                ),
                Metric::Tile => {
                    format!("It costs {over} more than a cheapest route, which costs {optimum}{stated}.")
                }
            },
        );
        self.explain_detours(feedback, walk);
        let (number, sure) = self.oracle.first_suboptimal_move(walk, optimum);
        let (tile, best) = (walk.slides()[number - 1].tile, puzzle.metric.best());
        feedback.add(
            Faults,
            match sure {
                true => {
                    format!("Move {number} (tile {tile}) is the first that is not part of any {best} route.")
                }
                false => format!("No {best} route begins with these first {number} moves."),
            },
        );
        number
    }

    /// Adds which moves could be done in fewer, for a route whose optimum is not known.
    pub(super) fn explain_shortcut(&self, feedback: &mut Feedback, walk: &Walk, shortcut: Shortcut) {
        let (Shortcut { to, saving, .. }, first) = (shortcut, shortcut.from + 1);
        let loses_points = self.parts.iter().any(|(part, _)| *part == RoutePart::Shortest);
        let note = match (self.context.puzzle.metric, loses_points) {
            (Metric::Moves, true) => format!(
                "It is at least {} too long: moves {first} to {to} can be done in fewer.",
                count(saving, "move")
            ),
            (Metric::Tile, true) => {
                format!("It costs at least {saving} too much: moves {first} to {to} can be done for less.")
            }
            (Metric::Moves, false) => format!("Moves {first} to {to} could be done in fewer."),
            (Metric::Tile, false) => format!("Moves {first} to {to} could be done for less."),
        };
        feedback.add(Faults, note);
        self.explain_detours(feedback, walk);
    }

    /// Adds the route's loops, and whether it passed the goal on the way.
    fn explain_detours(&self, feedback: &mut Feedback, walk: &Walk) {
        let loops = walk.loops();
        for &(from, to) in loops.iter().take(3) {
            feedback.add(Faults, match (from, to - from) {
                (_, 2) => format!("Move {to} only takes back move {}: both can be cut out.", to - 1),
                (0, _) => format!("Moves 1 to {to} are a loop: they come back to the start, and can be cut out."),
                _ => format!("Moves {} to {to} are a loop: they come back to the board after move {from}, and can be cut out.", from + 1),
            });
        }
        if loops.len() > 3 {
            feedback.add(Faults, format!("The route has {}.", count(loops.len() - 3, "more loop")));
        }
        if let Some(met) = self.first_move_at_goal(walk).filter(|&met| met < walk.slides().len()) {
            feedback.add(Faults, format!("The goal was already met after move {met}."));
        }
    }
}
