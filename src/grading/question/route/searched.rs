//! The `search` part of a route: it must be the very route that the course's search finds.

use crate::grading::marksheet::Disclosure::{Answers, Faults};
use crate::grading::marksheet::Feedback;
use crate::grading::question::search::{CourseSearch, note_misconceptions};
use crate::grading::question::spec::KindInput;
use crate::puzzle::Slide;
use crate::search::textbook::SearchOutcome;
use std::sync::Arc;

pub struct SearchedRoute {
    pub search: CourseSearch,
    outcome: Arc<SearchOutcome>,
}

impl SearchedRoute {
    pub fn new(input: &KindInput) -> Option<SearchedRoute> {
        let search = input.required_search()?;
        input.require_fixed_ties(
            search,
            "the route that is found",
            "give the points for `shortest` or `goal`",
        )?;
        let outcome = input.finished(search, search.outcome())?;
        Some(SearchedRoute { search: search.clone(), outcome })
    }

    /// Returns the route, or `None` if the search finds none.
    pub fn slides(&self) -> Option<&[Slide]> {
        self.outcome.route.as_deref()
    }

    /// Returns why `slides`, which reach the goal, are not the search's route, or `None` if they are.
    pub fn fault(&self, slides: &[Slide]) -> Option<Feedback> {
        let Some(right) = self.slides() else {
            let headline = format!("This is not what {} finds within its limit.", self.search.title());
            return Some(Feedback::new(Faults, headline));
        };
        if right == slides {
            return None;
        }
        let same = right.iter().zip(slides).take_while(|(a, b)| a == b).count();
        let headline = format!(
            "This is not the route that {} finds. The first difference is at move {}.",
            self.search.title(),
            same + 1
        );
        let mut feedback = Feedback::new(Faults, headline);
        if let Some(slide) = right.get(same) {
            feedback.add(Answers, format!("There, the search's route slides tile {}.", slide.tile));
        }
        let varied = self.search.varied_outcomes().into_iter();
        let matching = varied.filter(|(_, outcome)| outcome.route.as_deref() == Some(slides));
        note_misconceptions(
            &mut feedback,
            matching.map(|(variation, _)| self.search.variation_phrase(variation)),
        );
        Some(feedback)
    }
}
