//! Questions about a course's search: its counts, its order of expansion and its open list.

mod conventions;
mod count;
mod expansion_order;
mod open_list;
mod order_graph;
mod replay;

pub use conventions::heuristic_phrase;
pub use count::SEARCH_COUNT;
pub use expansion_order::EXPANSION_ORDER;
pub use open_list::OPEN_LIST;

use super::spec::{KindInput, PromptFields};
use crate::base::text::quote;
use crate::grading::marksheet::{Disclosure, Feedback};
use crate::reading::ReadContext;
use crate::search::textbook::{SearchOutcome, SearchRun, SearchSettings, Ties, Variation};
use crate::search::{Solver, TooLarge};
use std::sync::Arc;

/// The most expansions that a question may follow one by one.
const MOST_STEPS: usize = 1000;
/// The most explanations that are offered for one wrong answer.
const MOST_MISCONCEPTIONS: usize = 3;

/// One of the rubric's searches, on one puzzle.
#[derive(Clone)]
pub struct CourseSearch {
    pub name: String,
    pub settings: SearchSettings,
    pub context: ReadContext,
    pub solver: Solver,
}

impl CourseSearch {
    /// Returns the search before its first step.
    pub fn begin(&self) -> SearchRun {
        self.begin_with(self.settings)
    }

    fn begin_with(&self, settings: SearchSettings) -> SearchRun {
        self.solver.begin_search(&self.context.puzzle, settings)
    }

    /// Returns what the whole search comes to. It is run only once.
    pub fn outcome(&self) -> Result<Arc<SearchOutcome>, TooLarge> {
        self.solver.run_search(&self.context.puzzle, self.settings)
    }

    /// Returns the outcome of each variation that takes not much longer than the search itself.
    pub(super) fn varied_outcomes(&self) -> Vec<(Variation, Arc<SearchOutcome>)> {
        let Ok(own) = self.outcome() else { return Vec::new() };
        let run = |(variation, settings)| {
            Some((variation, self.solver.run_variation(&self.context.puzzle, settings, &own)?))
        };
        self.settings.variations().into_iter().filter_map(run).collect()
    }

    /// Returns the prompt's fields `{search}` and `{conventions}`.
    pub(super) fn prompt_fields(&self) -> PromptFields {
        vec![("search", self.title().into()), ("conventions", self.conventions())]
    }
}

impl KindInput<'_> {
    /// Returns the search that the question names, which it must.
    pub(super) fn required_search(&self) -> Option<&CourseSearch> {
        self.table.require("search", "\"mine\"")?;
        self.search.as_ref()
    }

    /// Returns the result of running `search`, or reports that it does not finish.
    pub(super) fn finished<T>(&self, search: &CourseSearch, result: Result<T, TooLarge>) -> Option<T> {
        let message = format!("the search {} does not finish within the budget", quote(&search.name));
        let help = "choose an easier start, give the search a `limit` or stricter `repeats`, or raise `nodes` and `memory_mib` under [budget]";
        result.ok().or_else(|| self.table.fail("search", message, help))
    }

    /// Reports that `what` has no one answer if the search leaves its ties open.
    pub(super) fn require_fixed_ties(&self, search: &CourseSearch, what: &str, or_else: &str) -> Option<()> {
        if search.settings.ties != Ties::Any {
            return Some(());
        }
        let message =
            format!("{what} depends on the tie-break, which the search {} leaves open", quote(&search.name));
        self.table.fail("search", message, format!("state one, as in `ties = \"oldest\"`, or {or_else}"))
    }
}

/// Says which changed conventions would give the student's answer. Each of `causes` follows the word "if".
pub(super) fn note_misconceptions(feedback: &mut Feedback, causes: impl IntoIterator<Item = String>) {
    for (at, cause) in causes.into_iter().take(MOST_MISCONCEPTIONS).enumerate() {
        let also = if at == 0 { "Your answer is what you get" } else { "You also get it" };
        feedback.add(Disclosure::Faults, format!("{also} if {cause}."));
    }
}
