//! The kinds of question whose answer is a set of tiles.

use super::setting;
use super::spec::{Built, KindInput, KindSpec};
use super::{AnswerForm, Judgement, QuestionKind, correct, faulty, set_score};
use crate::base::points::Points;
use crate::base::source::Excerpt;
use crate::base::text::join;
use crate::grading::marksheet::{Disclosure, Feedback};
use crate::puzzle::Tile;
use crate::reading::ReadContext;
use crate::reading::tiles::read_tiles;
use std::collections::BTreeSet;

pub const FIXED_TILES: KindSpec = KindSpec {
    settings: &[setting::PARTIAL],
    ..KindSpec::new(
        "fixed-tiles",
        "Which tiles have a fixed target?",
        "Which tiles have a fixed target?",
        fixed_tiles,
    )
};

pub const MOVABLE: KindSpec = KindSpec {
    settings: &[setting::PARTIAL],
    ..KindSpec::new("movable", "Which tiles can move first?", "Which tiles can slide on {start}?", movable)
};

fn fixed_tiles(input: &KindInput) -> Built {
    tiles(
        input,
        input.puzzle().goal.fixed_tiles(),
        "A tile has a fixed target if the goal shows its number; a `*` may hold anything.",
    )
}

fn movable(input: &KindInput) -> Built {
    tiles(input, input.puzzle().start.movable(), "A tile can slide only if it shares a side with the blank.")
}

fn tiles(input: &KindInput, right: Vec<Tile>, hint: &'static str) -> Built {
    let (context, right) = (input.context.clone(), right.into_iter().map(u32::from).collect());
    Some(Box::new(Tiles { context, right, points: input.points, partial: input.table.flag("partial"), hint }))
}

struct Tiles {
    context: ReadContext,
    right: BTreeSet<u32>,
    points: Points,
    partial: bool,
    hint: &'static str,
}

fn written(tiles: &BTreeSet<u32>) -> String {
    if tiles.is_empty() { "none".into() } else { join(tiles, ", ") }
}

impl QuestionKind for Tiles {
    fn instruction(&self) -> &'static str {
        "a list of tiles"
    }

    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::Tiles
    }

    fn hint(&self) -> Option<&'static str> {
        Some(self.hint)
    }

    fn right_answer(&self) -> Option<String> {
        Some(written(&self.right))
    }

    fn judge(&self, answer: Excerpt) -> Judgement {
        Ok(read_tiles(answer, &self.context)?.map(|tiles| {
            if tiles == self.right {
                return correct(self.points, written(&tiles));
            }
            // Naming the wrong tiles would name the right ones.
            let wrong = tiles.difference(&self.right).count();
            let fault = match (wrong, tiles.is_superset(&self.right)) {
                (0, _) => "The list leaves something out.",
                (_, true) => "The list has too many tiles.",
                (_, false) => "The list has a tile that does not belong, and leaves something out.",
            };
            let feedback = Feedback::new(Disclosure::Faults, format!("{fault} {}", self.hint));
            let score = set_score(self.points, self.partial, tiles.len() - wrong, wrong, self.right.len());
            faulty(score, written(&tiles), feedback, &written(&self.right))
        }))
    }
}
