//! The mark for a route that reaches the goal: how it compares with the best.

use super::Route;
use super::figures::FigureCheck;
use crate::base::text::count;
use crate::grading::marksheet::Disclosure::{Answers, Faults};
use crate::grading::marksheet::{
    Answer, Feedback, ReplayWindow, ReviewReason, RouteFacts, RouteOutcome, RoutePart,
};
use crate::puzzle::{Cost, Metric, Walk};
use crate::search::Optimality;

impl Route {
    /// Returns how the route compares with the best, and whether it shows the stated optimum to be wrong.
    fn optimality(&self, walk: &Walk, cost: Cost) -> (Optimality, bool) {
        let prove = self.asks(RoutePart::Shortest);
        match self.stated {
            None => (self.oracle.optimality(walk, prove), false),
            Some(stated) if cost > stated => (Optimality::Above(stated), false),
            Some(stated) if cost < stated => (self.oracle.optimality(walk, prove), true),
            Some(_) => match self.oracle.optimality(walk, false) {
                shortened @ Optimality::Shortened(_) => (shortened, true),
                _ => (Optimality::Shortest, false),
            },
        }
    }

    /// Marks a legal route that ends on the goal.
    pub(super) fn judge_solution(&self, walk: &Walk, figures: FigureCheck) -> Answer {
        let puzzle = &self.context.puzzle;
        let (moves, cost) = (walk.slides().len(), puzzle.cost(walk.slides()));
        let (optimality, beats_stated) = self.optimality(walk, cost);
        let (outcome, optimum) = match optimality {
            Optimality::Shortest => (RouteOutcome::Shortest, Some(cost)),
            Optimality::Above(optimum) => (RouteOutcome::Longer, Some(optimum)),
            Optimality::Shortened(_) => (RouteOutcome::Longer, None),
            Optimality::Unproven(_) => (RouteOutcome::Unproven, None),
        };
        let optimum_is_stated = self.stated.is_some() && !beats_stated;
        let over_limit = self.max_moves.filter(|&limit| moves > limit);
        let (length, shorter) = match puzzle.metric {
            Metric::Moves => (count(moves, "move"), "shorter"),
            Metric::Tile => (format!("{} at a cost of {cost}", count(moves, "move")), "cheaper"),
        };
        let asks_shortest = self.asks(RoutePart::Shortest);
        let judged = match (over_limit, outcome, asks_shortest) {
            (Some(limit), ..) => format!("but at most {limit} are allowed"),
            (_, RouteOutcome::Shortest, _) if optimum_is_stated => {
                "which is the optimum that the rubric states".into()
            }
            (_, RouteOutcome::Shortest, _) => format!("and no route is {shorter}"),
            (_, RouteOutcome::Longer, true) => format!("but a {shorter} one exists"),
            (_, RouteOutcome::Longer, false) => {
                format!("which is enough here, though a {shorter} one exists")
            }
            (.., true) => format!("but the search could not tell whether a {shorter} one exists"),
            (.., false) => "which is enough here".into(),
        };
        let mut feedback =
            Feedback::new(Faults, format!("The route reaches the goal in {length}, {judged}."));
        let fault = match optimality {
            // A search's route is asked for whatever its length.
            _ if self.searched.is_some() && !asks_shortest && over_limit.is_none() => {
                feedback = Feedback::new(Faults, format!("The route reaches the goal in {length}."));
                None
            }
            Optimality::Shortest => None,
            Optimality::Above(optimum) => Some(self.explain_excess(&mut feedback, walk, optimum)),
            Optimality::Shortened(shortcut) => {
                self.explain_shortcut(&mut feedback, walk, shortcut);
                Some(shortcut.from + 1)
            }
            Optimality::Unproven(least) => {
                let note = format!(
                    "Within its budget, the search showed only that it takes at least {}.",
                    puzzle.metric.amount(least)
                );
                feedback.add(self.distance_disclosure(&puzzle.start), note);
                None
            }
        };
        let other_route = self.searched.as_ref().and_then(|searched| searched.fault(walk.slides()));
        let (is_searched, has_true_figures) = (other_route.is_none(), figures.faults.is_empty());
        let mut other_faults = other_route.unwrap_or_default();
        figures.faults.into_iter().for_each(|fault| other_faults.add(Faults, fault));
        figures.corrections.into_iter().for_each(|correction| other_faults.add(Answers, correction));
        feedback.prepend(other_faults);
        let window = Some(ReplayWindow::new(walk, fault));
        let facts = RouteFacts { window, optimum, optimum_is_stated, beats_stated, ..self.facts(outcome) };
        let mut answer = self.mark(facts, feedback, |part| match part {
            RoutePart::Legal | RoutePart::Goal => Some(true),
            RoutePart::Within => Some(over_limit.is_none()),
            RoutePart::Search => Some(is_searched),
            RoutePart::Values => Some(has_true_figures),
            RoutePart::Shortest => {
                (outcome != RouteOutcome::Unproven).then_some(outcome == RouteOutcome::Shortest)
            }
        });
        answer.review = answer.review.or(figures.review);
        if let Some(stated) = self.stated.filter(|_| beats_stated) {
            answer.feedback.add(
                Faults,
                "It shows that the optimum stated in the rubric is too high. Tell your instructor.",
            );
            answer.review = Some(ReviewReason::BeatsStatedOptimum(stated));
        }
        answer
    }
}
