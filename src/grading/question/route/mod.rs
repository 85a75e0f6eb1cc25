//! The `route` question. A route earns points for being legal, reaching the goal, staying within a limit
//! and being shortest. The answer may also be the claim that there is no route.

mod build;
mod explain;
mod figures;
mod misreading;
mod optimality;
mod replay;
mod searched;
mod writing;

pub use build::ROUTE;
pub use replay::given_walk;
pub use writing::written;

use super::values::{Valuation, note_unmarked_figures};
use super::{AnswerForm, Judgement, PracticeKey, PromptFields, QuestionKind, RouteForm, Writing};
use crate::base::fingerprint::Fingerprint;
use crate::base::points::Points;
use crate::base::source::{Diagnostic, Excerpt, Source};
use crate::base::text::{clip, join};
use crate::grading::marksheet::Disclosure::{self, Answers, Faults};
use crate::grading::marksheet::{
    Answer, Feedback, PartResult, ReplayWindow, ReviewReason, RouteFacts, RouteOutcome, RoutePart, Verdict,
};
use crate::puzzle::{Board, Cost, Metric, Puzzle, Slide, Walk};
use crate::reading::route::{RouteAnswer, WrittenRoute, read_route, weigh_route};
use crate::reading::vocabulary::Quantity;
use crate::reading::{Evidence, ReadContext};
use crate::search::{Distance, Found, Oracle};
use figures::{FigureChecker, RouteFigures};
use replay::{Replay, replay};
use searched::SearchedRoute;
use std::sync::{Arc, OnceLock};
use writing::{MOVES_SHOWN, as_written, plainest};

/// The most different routes in one answer that are judged, since each may cost a search.
const MOST_ROUTES: usize = 16;
/// The longest route that the workshop replays. One move more tells a search's route from any such.
const MOST_CHECKED_MOVES: usize = 200_000;

struct Route {
    context: ReadContext,
    oracle: Arc<Oracle>,
    /// The oracle whose route is shown as the right answer. It counts moves, not cost, where `max_moves`
    /// rules out the cheapest route.
    key_oracle: Arc<Oracle>,
    parts: Vec<(RoutePart, Points)>,
    max_moves: Option<usize>,
    /// The optimum that the rubric states.
    stated: Option<Cost>,
    /// On a seeded puzzle, the starts that classmates were given.
    class_starts: Arc<[Board]>,
    /// The route that the part `search` asks for.
    searched: Option<SearchedRoute>,
    /// The question's search has a limit.
    is_limited: bool,
    /// It finds no route within that limit.
    is_cut_off: bool,
    /// The figures that the part `values` asks for.
    valuation: Valuation,
    /// The answer is one part of a program's output, whose other lines may state its cost and depth.
    is_in_output: bool,
    prompt_fields: PromptFields,
    right_answer: OnceLock<Option<String>>,
    /// Boards whose distance from the goal another question asks for.
    withheld: Vec<Board>,
}

impl Route {
    fn asks(&self, wanted: RoutePart) -> bool {
        self.parts.iter().any(|(part, _)| *part == wanted)
    }

    /// Returns the optimum if a quick search finds it or the rubric states it.
    fn optimum(&self) -> Option<Cost> {
        if let Distance::Exact(cost) = self.oracle.quick_search().distance { Some(cost) } else { self.stated }
    }

    /// Returns a right answer, if a quick search finds one.
    fn quick_answer(&self) -> Option<&String> {
        let key = || match self.searched.as_ref().and_then(SearchedRoute::slides) {
            Some(slides) => Some(self.written_in_full(slides)),
            None if self.is_cut_off => Some("cutoff".into()),
            None => match self.key_oracle.quick_search() {
                Found { route: Some(slides), .. } => Some(self.written_in_full(slides)),
                found => (found.distance == Distance::Unreachable).then(|| "no solution".into()),
            },
        };
        self.right_answer.get_or_init(key).as_ref()
    }

    /// Returns the route as a right answer, with the figures that are asked for.
    fn written_in_full(&self, slides: &[Slide]) -> String {
        let mut walk = Walk::new(&self.context.puzzle.start);
        slides.iter().for_each(|&slide| walk.push(slide));
        self.figure_checker(&walk).written(written(slides, &self.context))
    }

    fn figure_checker<'a>(&'a self, walk: &'a Walk) -> FigureChecker<'a> {
        FigureChecker { valuation: &self.valuation, puzzle: &self.context.puzzle, walk }
    }

    /// Returns the lowest disclosure level at which feedback may give the board's distance from the goal.
    fn distance_disclosure(&self, board: &Board) -> Disclosure {
        if self.withheld.contains(board) { Answers } else { Faults }
    }

    /// Returns the answer with the points of the parts that pass. `passes` gives `None` for a part that
    /// cannot be decided. A part that needs a failed one is skipped, not failed again.
    fn mark(
        &self,
        facts: RouteFacts,
        mut feedback: Feedback,
        passes: impl Fn(RoutePart) -> Option<bool>,
    ) -> Answer {
        let mut parts = Vec::with_capacity(self.parts.len());
        for &(part, _) in &self.parts {
            let stands_alone = facts.outcome.reaches_goal() && part >= RoutePart::Search;
            parts.push(match passes(part) {
                Some(true) => PartResult::Passed,
                None => PartResult::Undecided,
                Some(false) if !stands_alone && parts.contains(&PartResult::Failed) => PartResult::Skipped,
                Some(false) => PartResult::Failed,
            });
        }
        let points = |wanted| {
            self.parts.iter().filter(|(part, _)| passes(*part) == wanted).map(|(_, points)| *points).sum()
        };
        let (score, pending) = (points(Some(true)), points(None));
        let undecided = parts.contains(&PartResult::Undecided);
        let verdict = if undecided {
            Verdict::Undecided
        } else {
            Verdict::of(!parts.contains(&PartResult::Failed), score)
        };
        if let Some(key) = self.quick_answer().filter(|_| verdict.loses_points()) {
            feedback.add(Answers, format!("A right answer is `{}`.", clip(&key.replace('\n', ", "), 2000)));
        }
        let first_failed = self.parts.iter().map(|(part, _)| *part).find(|&part| passes(part) == Some(false));
        let review = undecided.then_some(ReviewReason::OutOfBudget(self.context.puzzle.metric));
        Answer {
            route: Some(Box::new(RouteFacts { parts, first_failed, ..facts })),
            pending,
            review,
            ..Answer::new(verdict, score, feedback)
        }
    }

    /// Returns the facts that are known before any move is looked at.
    fn facts(&self, outcome: RouteOutcome) -> RouteFacts {
        let earned = outcome == RouteOutcome::Shortest;
        RouteFacts {
            outcome,
            metric: self.context.puzzle.metric,
            moves: None,
            cost: None,
            optimum: self.optimum(),
            optimum_is_stated: self.stated.is_some(),
            optimum_shown: if earned {
                Disclosure::Marks
            } else {
                self.distance_disclosure(&self.context.puzzle.start)
            },
            beats_stated: false,
            first_illegal: None,
            solves_instead: None,
            window: None,
            parts: Vec::new(),
            first_failed: None,
        }
    }

    /// Marks the claim that there is no route.
    fn judge_claim(&self) -> Answer {
        let right = self.is_cut_off || self.oracle.quick_search().distance == Distance::Unreachable;
        let note = if self.is_cut_off {
            "Correct: the search finds no route within its limit."
        } else if right {
            "Correct: no route reaches the goal."
        } else {
            "You say that there is no route, but the goal can be reached."
        };
        let answer =
            self.mark(self.facts(RouteOutcome::Unsolvable), Feedback::new(Faults, note), |_| Some(right));
        Answer { read: Some("no solution".into()), ..answer }
    }

    /// Replays an answer's lists of moves, such as its tiles and its boards. Fails unless they all make the
    /// same slides.
    fn one_replay<'a>(&self, routes: &'a [WrittenRoute], source: &Source) -> Result<Replay<'a>, Diagnostic> {
        let first = replay(&routes[0], &self.context)?;
        for route in &routes[1..] {
            let other = replay(route, &self.context)?;
            let (ours, theirs) = (first.walk.slides(), other.walk.slides());
            if ours != theirs || first.illegal.is_some() != other.illegal.is_some() {
                let same = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
                let span =
                    route.steps.get(same).or(route.steps.last()).map(|step| step.span).unwrap_or_default();
                let lines = source.lines(routes[0].span().unwrap_or_default());
                let message = format!("From move {} on, this differs from the route on {lines}.", same + 1);
                return Err(Diagnostic::new(span, message)
                    .help("give one route; its moves and its boards must agree"));
            }
        }
        Ok(first)
    }

    /// Marks an answer with several different routes, such as those of two searches, if each earns full
    /// marks. Then it does not matter which was meant, and no review is needed.
    fn judge_if_all_right(
        &self,
        routes: &[WrittenRoute],
        figures: &RouteFigures,
        source: &Source,
    ) -> Option<Answer> {
        let right = |route: &[WrittenRoute]| {
            self.judge_routes(route, figures, source).ok().filter(|answer| answer.verdict == Verdict::Correct)
        };
        let mut answers = routes.chunks(1).map(right);
        let first = answers.next().flatten().filter(|_| routes.len() <= MOST_ROUTES)?;
        answers.all(|answer| answer.is_some()).then(|| Answer {
            feedback: first
                .feedback
                .clone()
                .with(Faults, "The answer gives several routes, and each of them earns full marks."),
            ..first
        })
    }

    fn judge_routes(
        &self,
        routes: &[WrittenRoute],
        figures: &RouteFigures,
        source: &Source,
    ) -> Result<Answer, Diagnostic> {
        let Replay { walk, illegal } = self.one_replay(routes, source)?;
        let reaches = illegal.is_none() && self.context.puzzle.goal.is_met(walk.end());
        let mut answer = match illegal {
            None if reaches => self.judge_solution(&walk, self.figure_checker(&walk).check(figures, source)),
            // Doing nothing is not a legal route.
            None => self.mark(self.facts(RouteOutcome::GoalMissed), self.explain_missed(&walk), |part| {
                Some(part == RoutePart::Legal && !walk.slides().is_empty())
            }),
            Some(step) => self.mark(
                self.facts(RouteOutcome::Illegal),
                self.explain_illegal(&walk, step, source),
                |_| Some(false),
            ),
        };
        if !reaches {
            misreading::check_not_joined(&routes[0], &self.context)?;
            misreading::note_other_readings(&mut answer, &routes[0], &self.context);
        }
        if let Some(facts) = &mut answer.route {
            facts.moves = Some(routes[0].steps.len());
            facts.cost = illegal.is_none().then(|| self.context.puzzle.cost(walk.slides()));
            facts.first_illegal = illegal.map(|_| walk.slides().len() + 1);
            if !reaches {
                facts.solves_instead =
                    misreading::start_solved(&routes[0], &self.context, &self.class_starts);
                let written = illegal
                    .map(|step| clip(&join(source.at(step.span).split_whitespace(), " "), 40).into_owned());
                let fault = facts.first_illegal.unwrap_or(walk.slides().len());
                facts.window =
                    Some(ReplayWindow { illegal: written, ..ReplayWindow::new(&walk, Some(fault)) });
            }
        }
        let shown = &walk.slides()[..walk.slides().len().min(MOVES_SHOWN)];
        let read = if illegal.is_some() {
            as_written(&routes[0], source)
        } else {
            written(shown, &self.context).replace('\n', ", ")
        };
        Ok(Answer { read: Some(read), identity: Some(identity(&walk, illegal.is_some())), ..answer })
    }
}

/// Returns a hash of the slides, which is the same in whatever notation they were written.
fn identity(walk: &Walk, ends_illegally: bool) -> Fingerprint {
    let codes = walk.slides().iter().map(|slide| slide.from() as u16 * 4 + slide.direction as u16);
    let bytes: Vec<u8> = codes.flat_map(u16::to_le_bytes).collect();
    Fingerprint::of(&[&bytes, &[ends_illegally.into()]])
}

impl QuestionKind for Route {
    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::Route(RouteForm {
            writing: plainest(&self.context),
            notation: self.context.notation,
            direction_words: writing::direction_words(&self.context),
            max_moves: self.max_moves,
            pays_shortest: self.asks(RoutePart::Shortest),
            is_searched: self.searched.is_some(),
            is_limited: self.is_limited,
            board_figures: self.valuation.names(true),
            totals: self.valuation.names(false),
        })
    }

    fn practice_key(&self) -> Option<PracticeKey<'_>> {
        let searched = self.searched.as_ref().and_then(SearchedRoute::slides);
        Some(PracticeKey::Route {
            searched: searched.map(|slides| {
                slides.iter().take(MOST_CHECKED_MOVES + 1).map(|slide| slide.cells()).collect()
            }),
            is_cut_off: self.is_cut_off,
            f_terms: self.valuation.f_terms(),
            estimator: self.valuation.asked_estimator(),
        })
    }

    fn instruction(&self) -> &'static str {
        match plainest(&self.context) {
            Writing::Tiles => "the tiles that slide, in order, or `no solution`",
            Writing::Moves => "each tile and the way that it goes, or `no solution`",
            Writing::Boards => "the board after each move, or `no solution`",
        }
    }

    fn prompt(&self) -> Option<String> {
        let asks = |part| self.asks(part);
        let task = match (asks(RoutePart::Shortest), asks(RoutePart::Within), self.context.puzzle.metric) {
            _ if asks(RoutePart::Search) => "Give the route that {search} finds from {start} to {goal}.",
            (true, true, _) => {
                "Give a route of at most {max_moves} moves from {start} to {goal}, with the least {measure}."
            }
            (true, false, Metric::Moves) => "Give a shortest route from {start} to {goal}.",
            (true, false, Metric::Tile) => "Give a route from {start} to {goal} with the least {measure}.",
            (false, true, _) => "Give a route of at most {max_moves} moves from {start} to {goal}.",
            (false, false, _) => ROUTE.prompt,
        };
        let values = if asks(RoutePart::Values) { " {values}" } else { "" };
        let conventions = if asks(RoutePart::Search) { "\n{conventions}" } else { "" };
        Some(format!("{task}{values}{conventions}"))
    }

    fn prompt_fields(&self) -> PromptFields {
        self.prompt_fields.clone()
    }

    fn reads_whole_file(&self) -> bool {
        self.is_in_output && !self.valuation.asked.is_empty()
    }

    fn right_answer(&self) -> Option<String> {
        self.quick_answer().cloned()
    }

    fn key(&self) -> Option<String> {
        self.right_answer().or_else(|| Some(self.written_in_full(&self.key_oracle.shortest_route()?)))
    }

    fn weigh(&self, text: Excerpt) -> Evidence {
        weigh_route(text, &self.context).0
    }

    fn judge(&self, text: Excerpt) -> Judgement {
        let reading = read_route(text, &self.context)?;
        let figures = match self.valuation.asked.is_empty() {
            true => RouteFigures::default(),
            false => RouteFigures::read(text, &reading, &self.context, self.is_in_output)?,
        };
        let answer = match &reading.value {
            RouteAnswer::NoRoute => self.judge_claim(),
            RouteAnswer::Routes(routes) => self
                .judge_routes(routes, &figures, text.source)
                .or_else(|problem| self.judge_if_all_right(routes, &figures, text.source).ok_or(problem))?,
        };
        let mut reading = reading.map(|_| answer);
        reading.use_figures(&figures.marked.take(), text.source);
        let is_asked = |it| self.valuation.asked.contains(&it);
        let is_unmarked = |quantity| match quantity {
            // `moves:` may as well introduce the route.
            Quantity::Depth => false,
            // A cost may stand for g or for the depth.
            Quantity::Cost => ![Quantity::Cost, Quantity::Depth, Quantity::G].into_iter().any(is_asked),
            _ => !is_asked(quantity),
        };
        note_unmarked_figures(&mut reading, text, is_unmarked);
        Ok(reading)
    }

    fn parts(&self) -> Vec<(RoutePart, Points)> {
        self.parts.clone()
    }

    fn withhold_optimum_of(&mut self, puzzle: &Puzzle) {
        if puzzle.goal == self.context.puzzle.goal {
            self.withheld.push(puzzle.start.clone());
        }
    }
}
