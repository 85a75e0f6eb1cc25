//! The `values` part of a route: the figures beside it must be true of the student's own moves.

use crate::base::source::{Diagnostic, Excerpt, Source, Span};
use crate::base::text::{count, join, list};
use crate::grading::marksheet::ReviewReason;
use crate::grading::question::values::{Valuation, open_figure_note};
use crate::puzzle::{Metric, Puzzle, Walk};
use crate::reading::figures::{Figure, Figures, read_figures};
use crate::reading::route::RouteAnswer;
use crate::reading::vocabulary::Quantity;
use crate::reading::{Aside, ReadContext, Reading};
use std::cell::RefCell;

/// The figures that a student gave with a route.
#[derive(Default)]
pub struct RouteFigures {
    beside: Figures,
    /// Those of the whole file, where the answer is one part of a program's output.
    in_file: Figures,
    /// The text also has other boards, to which some of the figures may belong.
    is_crowded: bool,
    /// Where the figures stand that have been marked.
    pub marked: RefCell<Vec<Span>>,
}

impl RouteFigures {
    /// Reads the figures between the other puzzles and searches that `text` may show.
    pub fn read(
        text: Excerpt,
        route: &Reading<RouteAnswer>,
        context: &ReadContext,
        with_whole_file: bool,
    ) -> Result<RouteFigures, Diagnostic> {
        let is_foreign =
            |rule| matches!(rule, Aside::OtherPuzzle | Aside::OtherBoards | Aside::SearchedBoards);
        let foreign = route.aside.iter().filter(|(_, rule)| is_foreign(*rule)).map(|(span, _)| *span);
        let before = foreign.clone().map(Span::end).filter(|&end| end <= route.span.start()).max();
        let after = foreign.clone().map(Span::start).filter(|&start| start >= route.span.end()).min();
        let own = Span::new(before.unwrap_or(text.span.start()), after.unwrap_or(text.span.end()));

        let mut moves = Vec::new();
        if let RouteAnswer::Routes(routes) = &route.value {
            moves.extend(routes.iter().flat_map(|route| route.move_spans()));
        }
        moves.sort_unstable_by_key(|span| span.start());
        let mut beside = read_figures(text.source.excerpt(own), context, &moves)?;
        if before.is_some() {
            // What follows the other puzzle's route is about that one.
            beside.drop_before(beside.first_board.unwrap_or(usize::MAX).min(route.span.start()));
        }
        let is_crowded = foreign.count() > 0;
        let in_file = match with_whole_file && !is_crowded {
            true => read_figures(text.source.whole(), context, &moves)?,
            false => Figures::default(),
        };
        Ok(RouteFigures { beside, in_file, is_crowded, marked: RefCell::default() })
    }
}

/// The judgement of a route's figures.
#[derive(Default)]
pub struct FigureCheck {
    /// A sentence for each quantity that is false or missing.
    pub faults: Vec<String>,
    /// A sentence with the true figure, for each false one.
    pub corrections: Vec<String>,
    pub review: Option<ReviewReason>,
    marked: Vec<Span>,
}

/// What the figures of one route are checked with.
pub struct FigureChecker<'a> {
    pub valuation: &'a Valuation,
    pub puzzle: &'a Puzzle,
    pub walk: &'a Walk,
}

impl FigureChecker<'_> {
    /// Returns the quantity for each board of the walk, the start first.
    fn truth(&self, quantity: Quantity) -> Vec<u64> {
        let mut values = vec![self.valuation.value(quantity, self.walk.start(), 0, 0)];
        let mut g = 0;
        for (slide, board) in self.walk.slides().iter().zip(self.walk.boards()) {
            g += self.puzzle.metric.of(slide.tile);
            values.push(self.valuation.value(quantity, &board, values.len(), g));
        }
        values
    }

    /// Returns the walk with its true figures, as a right answer. `plain` is the route without them.
    pub fn written(&self, plain: String) -> String {
        let (of_boards, totals): (Vec<Quantity>, Vec<Quantity>) =
            self.valuation.asked.iter().partition(|quantity| quantity.is_of_a_board());
        let series =
            Vec::from_iter(of_boards.iter().map(|&quantity| (quantity.name(), self.truth(quantity))));
        let line = |(at, board)| {
            format!(
                "{board}{}",
                join(
                    series.iter().map(|(name, values): &(_, Vec<u64>)| format!(" {name}={}", values[at])),
                    ""
                )
            )
        };
        let boards = std::iter::once(self.walk.start().clone()).chain(self.walk.boards());
        let mut text = if series.is_empty() { plain } else { join(boards.enumerate().map(line), "\n") };
        let total = |&quantity: &Quantity| {
            format!("{} {}", quantity.name(), self.truth(quantity)[self.walk.slides().len()])
        };
        if !totals.is_empty() {
            text += &format!("\nFound with {}", list(&Vec::from_iter(totals.iter().map(total)), 2));
        }
        text
    }

    pub fn check(&self, figures: &RouteFigures, source: &Source) -> FigureCheck {
        let mut check = FigureCheck::default();
        for &quantity in &self.valuation.asked {
            let faults = check.faults.len();
            let is_certain = match quantity.is_of_a_board() {
                true => self.check_series(quantity, &figures.beside, source, &mut check),
                false => self.check_total(quantity, figures, source, &mut check),
            };
            if check.faults.len() > faults && (!is_certain || figures.is_crowded) {
                check.review.get_or_insert(ReviewReason::FiguresNotMatched(quantity.name()));
            }
        }
        figures.marked.borrow_mut().append(&mut check.marked);
        check
    }

    /// Returns the figures that are called a cost or a depth. Where each slide costs 1, either is the other.
    fn costs_or_depths(&self, quantity: Quantity, figures: &Figures) -> Vec<Figure> {
        let (named, other) = (
            figures.named(quantity),
            if quantity == Quantity::Cost { Quantity::Depth } else { Quantity::Cost },
        );
        if named.is_empty() && self.puzzle.metric == Metric::Moves { figures.named(other) } else { named }
    }

    /// Checks the values of g, h or f. The start's may be left out. Returns whether the reading is certain.
    fn check_series(
        &self,
        quantity: Quantity,
        figures: &Figures,
        source: &Source,
        check: &mut FigureCheck,
    ) -> bool {
        let (name, truth) = (quantity.name(), self.truth(quantity));
        let (boards, moves) = (truth.len(), truth.len() - 1);
        let mut written = self.valuation.series(figures, quantity, moves.max(2)..=boards);
        if quantity == Quantity::G && figures.named(quantity).is_empty() {
            // `cost: 3` beside each board is its g. The route's own cost may stand before or after them.
            let mut costs = self.costs_or_depths(Quantity::Cost, figures);
            match costs[..] {
                [first, ..] if moves > 1 && first.value == truth[moves] => drop(costs.remove(0)),
                [.., before, last] if before.value == last.value => drop(costs.pop()),
                _ => {}
            }
            written = if costs.len() >= moves.max(1) { costs } else { written };
        }
        check.marked.extend(written.iter().map(|figure| figure.span));
        if let Some(note) = open_figure_note(&written, quantity, source) {
            check.faults.push(note);
            return false;
        }
        // A route that is shown several times may have its figures each time.
        let first_board = match written.len() {
            0 => {
                check.faults.push(format!(
                    "The values of {name} are missing: write one beside each board, as in `{name}=3`."
                ));
                return !figures.may_state(&truth[1..]) && !figures.has_terms_of(quantity);
            }
            length if length % boards == 0 => 0,
            length if length == moves => 1,
            length => {
                let (given, boards) = (count(length, "value"), count(boards, "board"));
                check.faults.push(format!("The answer has {given} of {name}, but the route has {boards}."));
                return false;
            }
        };
        let mut wrong =
            (first_board..boards).cycle().zip(&written).filter(|(at, figure)| figure.value != truth[*at]);
        if let Some((at, figure)) = wrong.next() {
            let board = if at == 0 { "the start".into() } else { format!("the board after move {at}") };
            let more = match wrong.count() {
                0 => String::new(),
                more => format!(" It is also wrong for {}.", count(more, "later board")),
            };
            let place = source.lines(figure.span);
            check.faults.push(format!("{name} = {} is wrong for {board} ({place}).{more}", figure.value));
            let valuation = &self.valuation.counting_the_blank(self.puzzle);
            let with_blank = FigureChecker { valuation, ..*self }.truth(quantity);
            if written.iter().map(|figure| figure.value).eq(with_blank[first_board..].iter().copied()) {
                check.faults.push(format!("You would get these values of {name} if the heuristic counted the blank. Here it does not."));
            }
            check.corrections.push(format!("For {board}, {name} is {}.", truth[at]));
        }
        // One value short, it may as well be the goal's that is left out.
        first_board == 0 || !written.iter().map(|figure| figure.value).eq(truth[..moves].iter().copied())
    }

    /// Checks the route's cost or depth. Returns whether the reading is certain.
    fn check_total(
        &self,
        quantity: Quantity,
        figures: &RouteFigures,
        source: &Source,
        check: &mut FigureCheck,
    ) -> bool {
        let (name, mut on_the_way) = (quantity.name(), self.truth(quantity));
        let total = on_the_way.pop().unwrap_or_default();
        let mut alone = figures.beside.rows.iter().filter(|row| row.len() == 1).map(|row| row[0]);
        let mut written = self.costs_or_depths(quantity, &figures.beside);
        if written.is_empty() {
            written = self.costs_or_depths(quantity, &figures.in_file);
        }
        if written.is_empty() {
            // Numbers on lines of their own are the totals, in the order in which the rubric lists them.
            let totals = self.valuation.asked.iter().filter(|other| !other.is_of_a_board());
            let earlier =
                totals.take_while(|&&other| other != quantity && self.puzzle.metric != Metric::Moves);
            written.extend(alone.nth(earlier.count()));
        }
        check.marked.extend(written.iter().map(|figure| figure.span));
        if let Some(note) = open_figure_note(&written, quantity, source) {
            check.faults.push(note);
            return false;
        }
        // The figure may also be given for each board on the way.
        let others = Vec::from_iter(written.iter().filter(|figure| figure.value != total));
        let is_series =
            |from: usize| others.iter().map(|figure| figure.value).eq(on_the_way.iter().copied().skip(from));
        let is_stated = others.len() < written.len();
        match others.last() {
            _ if is_stated && (others.is_empty() || is_series(0) || is_series(1)) => {}
            None => {
                check.faults.push(format!("The route's {name} is missing: write it as in `{name} = 12`."))
            }
            Some(figure) => {
                let place = source.lines(figure.span);
                check.faults.push(format!(
                    "You give the {name} as {} ({place}), but your route has a different {name}.",
                    figure.value
                ));
                check.corrections.push(format!("This route's {name} is {total}."));
            }
        }
        !is_stated && !figures.beside.may_state_total(total) && !figures.in_file.may_state_total(total)
    }
}
