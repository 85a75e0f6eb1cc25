//! A route: legal, reaches the goal, within a limit, shortest; or the claim that there is none.

mod explain;
mod misreading;
mod replay;

use super::{Judgement, Kind};
use crate::gradebook::Disclosure::{self, Answers, Faults};
use crate::gradebook::{Answer, Feedback, Outcome, Part, PartResult, RouteFacts, Verdict};
use crate::notation::route::{RouteAnswer, WrittenRoute, read_route};
use crate::notation::{Frame, Reading};
use crate::points::Points;
use crate::puzzle::{Board, Cost, Metric, Puzzle, Slide, Walk};
use crate::search::{Distance, Guide};
use crate::source::{Diagnostic, Excerpt, Source};
use crate::text::{count, join, quote};
use replay::{Replay, replay};

pub struct Route {
    frame: Frame,
    guide: Guide,
    parts: Vec<(Part, Points)>,
    max_moves: Option<usize>,
    right_answer: String,
    /// Boards whose distance from the goal another question asks for.
    withheld: Vec<Board>,
}

/// The walk of moves that a rubric gives, or why there is none.
pub fn given_walk(moves: &str, frame: &Frame) -> Result<Walk, String> {
    let source = Source::new("", moves);
    let reading = read_route(source.whole(), frame).map_err(|problem| problem.message)?;
    match &reading.value {
        RouteAnswer::Routes { routes, .. }
            if routes.len() == 1 && reading.aside.is_empty() && !routes[0].steps.is_empty() =>
        {
            let Replay { walk, illegal } = replay(&routes[0], frame).map_err(|problem| problem.message)?;
            match illegal {
                Some(step) => {
                    let (number, written) = (walk.slides().len() + 1, quote(source.at(step.span)));
                    Err(format!("move {number}, {written}, is illegal on the board `{}`", walk.end()))
                }
                None => Ok(walk),
            }
        }
        _ => Err("this is not one list of moves".into()),
    }
}

/// Slides in the plainest form that leaves no doubt on this puzzle.
fn written(slides: &[Slide], frame: &Frame) -> String {
    match (frame.blanks() > 1, frame.has_look_alikes()) {
        _ if slides.is_empty() => "no moves".into(),
        (false, false) => join(slides.iter().map(|slide| slide.tile), " "),
        (true, true) => {
            let mut walk = Walk::new(&frame.puzzle.start);
            slides.iter().take(1000).for_each(|&slide| walk.push(slide));
            join(walk.boards(), "\n")
        }
        _ => join(slides.iter().map(|slide| format!("tile {} {}", slide.tile, slide.direction.word())), ", "),
    }
}

impl Route {
    pub fn new(
        frame: Frame,
        guide: Guide,
        parts: Vec<(Part, Points)>,
        max_moves: Option<usize>,
        best: Option<Vec<Slide>>,
    ) -> Route {
        let right_answer = best.map_or("no solution".into(), |slides| written(&slides, &frame));
        Route { frame, guide, parts, max_moves, right_answer, withheld: Vec::new() }
    }

    fn optimum(&self) -> Option<Cost> {
        if let Distance::Exact(cost) = self.guide.optimum() { Some(cost) } else { None }
    }

    fn level_of_distance(&self, board: &Board) -> Disclosure {
        if self.withheld.contains(board) { Answers } else { Faults }
    }

    /// Adds up the parts that `passes`. A part after a failed one is skipped, not failed again.
    fn mark(&self, outcome: Outcome, mut feedback: Feedback, passes: impl Fn(Part) -> bool) -> Answer {
        let mut parts = Vec::with_capacity(self.parts.len());
        for &(part, _) in &self.parts {
            parts.push(match passes(part) {
                true => PartResult::Passed,
                false if parts.contains(&PartResult::Failed) => PartResult::Skipped,
                false => PartResult::Failed,
            });
        }
        let score = self.parts.iter().filter(|(part, _)| passes(*part)).map(|(_, points)| *points).sum();
        let verdict = Verdict::of(!parts.contains(&PartResult::Failed), score);
        if verdict != Verdict::Correct {
            feedback.add(
                Answers,
                format!(
                    "A right answer is `{}`.",
                    crate::text::clip(&self.right_answer.replace('\n', ", "), 2000)
                ),
            );
        }
        let optimum_shown = if outcome == Outcome::Shortest {
            Disclosure::Marks
        } else {
            self.level_of_distance(&self.frame.puzzle.start)
        };
        let facts = RouteFacts {
            outcome,
            moves: None,
            cost: None,
            optimum: self.optimum(),
            optimum_shown,
            first_illegal: None,
            parts,
        };
        Answer { route: Some(Box::new(facts)), ..Answer::new(verdict, score, feedback) }
    }

    fn judge_claim(&self) -> Answer {
        let right = self.guide.optimum() == Distance::Unreachable;
        let note = if right {
            "Correct: no route reaches the goal."
        } else {
            "You say that there is no route, but the goal can be reached."
        };
        Answer {
            read: Some("no solution".into()),
            ..self.mark(Outcome::Unsolvable, Feedback::new(Faults, note), |_| right)
        }
    }

    fn judge_solution(&self, walk: &Walk) -> Answer {
        let puzzle = &self.frame.puzzle;
        let (moves, cost) = (walk.slides().len(), puzzle.cost(walk.slides()));
        let better = self.optimum().filter(|&optimum| optimum < cost);
        let over_limit = self.max_moves.filter(|&limit| moves > limit);
        let (length, shorter) = match puzzle.metric {
            Metric::Moves => (count(moves, "move"), "shorter"),
            Metric::Tile => (format!("{} at a cost of {cost}", count(moves, "move")), "cheaper"),
        };
        let judged = match (over_limit, better) {
            (Some(limit), _) => format!("but at most {limit} are allowed"),
            (None, None) => format!("and no route is {shorter}"),
            (None, Some(_)) if self.parts().contains(&Part::Shortest) => {
                format!("but a {shorter} one exists")
            }
            (None, Some(_)) => format!("which is enough here, though a {shorter} one exists"),
        };
        let mut feedback =
            Feedback::new(Faults, format!("The route reaches the goal in {length}, {judged}."));
        if let Some(optimum) = better {
            self.explain_longer(&mut feedback, walk, optimum);
        }
        let outcome = if better.is_some() { Outcome::Longer } else { Outcome::Shortest };
        self.mark(outcome, feedback, |part| match part {
            Part::Legal | Part::Goal => true,
            Part::Within => over_limit.is_none(),
            Part::Shortest => better.is_none(),
        })
    }

    /// Several lists in one answer are one route only if they make the same slides.
    fn one_replay<'a>(&self, routes: &'a [WrittenRoute], source: &Source) -> Result<Replay<'a>, Diagnostic> {
        let first = replay(&routes[0], &self.frame)?;
        for route in &routes[1..] {
            let other = replay(route, &self.frame)?;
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

    fn judge_routes(&self, routes: &[WrittenRoute], source: &Source) -> Result<Answer, Diagnostic> {
        let Replay { walk, illegal } = self.one_replay(routes, source)?;
        let reaches = illegal.is_none() && self.frame.puzzle.goal.is_met(walk.end());
        let mut read = written(walk.slides(), &self.frame).replace('\n', ", ");
        let mut answer = match illegal {
            None if reaches => self.judge_solution(&walk),
            // Doing nothing is not a legal route.
            None => self.mark(Outcome::GoalMissed, self.explain_missed(&walk), |part| {
                part == Part::Legal && !walk.slides().is_empty()
            }),
            Some(step) => {
                read = if walk.slides().is_empty() {
                    "an illegal move".into()
                } else {
                    read + ", then an illegal move"
                };
                self.mark(Outcome::Illegal, self.explain_illegal(&walk, step, source), |_| false)
            }
        };
        if !reaches {
            misreading::check_not_joined(&routes[0], &self.frame)?;
            misreading::note_other_readings(&mut answer, &routes[0], &self.frame);
        }
        if let Some(facts) = &mut answer.route {
            facts.moves = Some(routes[0].steps.len());
            facts.cost = illegal.is_none().then(|| self.frame.puzzle.cost(walk.slides()));
            facts.first_illegal = illegal.map(|_| walk.slides().len() + 1);
        }
        Ok(Answer { read: Some(read), ..answer })
    }
}

impl Kind for Route {
    fn right_answer(&self) -> Option<String> {
        Some(self.right_answer.clone())
    }

    fn judge(&self, text: Excerpt) -> Judgement {
        let Reading { value, span, aside } = read_route(text, &self.frame)?;
        let value = match value {
            RouteAnswer::NoRoute => self.judge_claim(),
            RouteAnswer::Routes { routes, doubt } => {
                let mut answer = self.judge_routes(&routes, text.source)?;
                let failed = answer
                    .route
                    .as_ref()
                    .is_some_and(|route| matches!(route.outcome, Outcome::Illegal | Outcome::GoalMissed));
                if let Some(span) = doubt.filter(|_| failed && answer.review.is_none()) {
                    answer.review = Some(format!(
                        "{} beside the route was not read as a move",
                        quote(text.source.at(span))
                    ));
                }
                answer
            }
        };
        Ok(Reading { value, span, aside })
    }

    fn parts(&self) -> Vec<Part> {
        self.parts.iter().map(|(part, _)| *part).collect()
    }

    fn withhold_optimum_of(&mut self, puzzle: &Puzzle) {
        if puzzle.goal == self.frame.puzzle.goal {
            self.withheld.push(puzzle.start.clone());
        }
    }
}
