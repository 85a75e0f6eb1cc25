//! The key `values`: which figures a question asks for beside its boards, and what they truly are.

use super::search::heuristic_phrase;
use super::spec::KindInput;
use super::toml_table::TomlTable;
use crate::base::source::{Excerpt, Source};
use crate::base::text::{list, quote, suggest};
use crate::grading::marksheet::Answer;
use crate::puzzle::{Board, Cost, Puzzle};
use crate::reading::Reading;
use crate::reading::figures::{Figure, Figures, quantities_in};
use crate::reading::vocabulary::Quantity;
use crate::search::textbook::{Algorithm, Estimator, Heuristic};
use std::ops::RangeInclusive;

/// The figures that are asked for, and the means to compute them.
pub struct Valuation {
    /// In the order of the rubric. Empty if the question has no `values`.
    pub asked: Vec<Quantity>,
    heuristic: Option<(Heuristic, Estimator)>,
    /// It decides what f is.
    algorithm: Algorithm,
}

impl KindInput<'_> {
    /// Returns the heuristic that the question names, if it fits the puzzle.
    pub(super) fn heuristic(&self) -> Option<Heuristic> {
        self.table.require("heuristic", "\"manhattan\"")?;
        let heuristic = self.table.one_of("heuristic", Heuristic::NAMES)?;
        check_fits(self.table, "heuristic", heuristic, self.puzzle()).map(|()| heuristic)
    }
}

/// Logs a mistake against `key` if the heuristic is not defined for the puzzle.
pub fn check_fits(table: TomlTable, key: &str, heuristic: Heuristic, puzzle: &Puzzle) -> Option<()> {
    let message = "Nilsson's heuristic needs a 3x3 goal with eight different tiles around the blank";
    let help = "write `goal = \"1 2 3 / 8 _ 4 / 7 6 5\"`, or choose another heuristic";
    if heuristic.fits(puzzle) { Some(()) } else { table.fail(key, message, help) }
}

impl Valuation {
    /// Reads `values`. The heuristic is the question's own, or else that of its search.
    pub fn read(input: &KindInput) -> Option<Valuation> {
        let (table, settings) = (input.table, input.search.as_ref().map(|search| search.settings));
        let mut asked = Vec::new();
        for written in if table.has("values") { table.strings("values")? } else { Vec::new() } {
            let Some(&(_, quantity)) = Quantity::NAMES.iter().find(|(name, _)| *name == written) else {
                let help = suggest(written, Quantity::NAMES.iter().map(|(name, _)| *name));
                return table.fail("values", format!("there is no figure named {}", quote(written)), help);
            };
            asked.extend((!asked.contains(&quantity)).then_some(quantity));
        }
        let heuristic = match table.has("heuristic") {
            true => Some(input.heuristic()?),
            false => settings.and_then(|settings| settings.heuristic),
        };
        let algorithm = settings.map_or(Algorithm::AStar, |settings| settings.algorithm);
        let needs_h =
            asked.contains(&Quantity::H) || (asked.contains(&Quantity::F) && algorithm.is_informed());
        if needs_h && heuristic.is_none() {
            let place = if settings.is_some() { "its search" } else { "the question" };
            let help = format!("add a line such as `heuristic = \"manhattan\"` to {place}");
            return table.fail("values", "h and f need a heuristic", help);
        }
        let heuristic =
            heuristic.map(|heuristic| (heuristic, Estimator::new(heuristic, input.puzzle(), false)));
        Some(Valuation { asked, heuristic, algorithm })
    }

    /// Returns the quantity for a board that is reached by `depth` moves at the cost `g`.
    pub fn value(&self, quantity: Quantity, board: &Board, depth: usize, g: Cost) -> u64 {
        let h = || self.heuristic.as_ref().map_or(0, |(_, estimator)| estimator.estimate(board.cells()));
        match quantity {
            Quantity::Cost | Quantity::G => g,
            Quantity::Depth => depth as u64,
            Quantity::H => h(),
            Quantity::F => self.algorithm.f(depth as u32, g, h()),
        }
    }

    /// Returns the valuation of a student whose heuristic counts the blank.
    pub fn counting_the_blank(&self, puzzle: &Puzzle) -> Valuation {
        let heuristic = self.heuristic.as_ref().map(|&(it, _)| (it, Estimator::new(it, puzzle, true)));
        Valuation { asked: self.asked.clone(), heuristic, algorithm: self.algorithm }
    }

    /// Returns the names of the asked figures that are `of_a_board`, or else of those of the whole route.
    pub fn names(&self, of_a_board: bool) -> Vec<&'static str> {
        let asked = self.asked.iter().filter(|quantity| quantity.is_of_a_board() == of_a_board);
        asked.map(|quantity| quantity.name()).collect()
    }

    /// Returns the names of the figures that add up to f.
    pub fn f_terms(&self) -> Vec<&'static str> {
        let f = |depth, g, h| self.algorithm.f(depth, g, h);
        let weights = [(Quantity::Depth, f(1, 0, 0)), (Quantity::G, f(0, 1, 0)), (Quantity::H, f(0, 0, 1))];
        weights.into_iter().filter(|(_, weight)| *weight > 0).map(|(quantity, _)| quantity.name()).collect()
    }

    /// Returns a sentence that defines f, if f is asked for.
    pub fn f_sentence(&self) -> Option<String> {
        self.asked.contains(&Quantity::F).then(|| format!("Here f = {}.", self.f_terms().join(" + ")))
    }

    /// Returns the heuristic, if h or f is asked for.
    pub fn asked_estimator(&self) -> Option<&Estimator> {
        let is_asked = self.asked.iter().any(|quantity| matches!(quantity, Quantity::H | Quantity::F));
        self.heuristic.as_ref().filter(|_| is_asked).map(|(_, estimator)| estimator)
    }

    /// Returns a sentence that defines h, if the question has a heuristic.
    pub fn heuristic_sentence(&self, puzzle: &Puzzle) -> Option<String> {
        let (heuristic, _) = self.heuristic.as_ref()?;
        Some(format!("The heuristic h is {}.", heuristic_phrase(*heuristic, puzzle.metric)))
    }

    /// Returns the written values of a quantity that each board has. Numbers without a name stand for it only
    /// if there are as many as `lengths` allows, and every other such quantity that is asked for has its name.
    pub fn series(
        &self,
        figures: &Figures,
        quantity: Quantity,
        lengths: RangeInclusive<usize>,
    ) -> Vec<Figure> {
        let named = figures.named(quantity);
        let is_unnamed = |other: &&Quantity| other.is_of_a_board() && figures.named(**other).is_empty();
        if !named.is_empty() || self.asked.iter().filter(is_unnamed).count() > 1 {
            return named;
        }
        let mut unnamed = [&figures.after_boards].into_iter().chain(figures.rows.iter().rev());
        unnamed.find(|numbers| lengths.contains(&numbers.len())).cloned().unwrap_or_default()
    }
}

/// Returns a sentence about the first figure that a word or a sign beside it could change.
pub fn open_figure_note(figures: &[Figure], quantity: Quantity, source: &Source) -> Option<String> {
    let place = source.lines(figures.iter().find(|figure| figure.is_open)?.span);
    Some(format!("The value of {} is not one plain number ({place}).", quantity.name()))
}

/// Tells the student of the figures that stand beside the answer and are not marked.
pub fn note_unmarked_figures(
    reading: &mut Reading<Answer>,
    text: Excerpt,
    is_unmarked: impl Fn(Quantity) -> bool,
) {
    // Lines that were set aside are reported as a whole.
    let is_read =
        |line: &Excerpt| !reading.aside.iter().any(|(span, _)| span.range().contains(&line.span.start()));
    let written = quantities_in(text, is_read).into_iter().filter(|&quantity| is_unmarked(quantity));
    let names = Vec::from_iter(written.map(Quantity::name));
    if !names.is_empty() {
        reading.value.feedback.add_aside(format!("the values of {}", list(&names, 3)));
    }
}
