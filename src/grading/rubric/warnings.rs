//! What is allowed in a rubric, but is probably not what its author meant.

use super::Rubric;
use crate::base::text::quote;
use crate::grading::question::CourseSearch;
use crate::search::Distance;
use crate::search::textbook::Algorithm;

impl Rubric {
    /// Returns a sentence for each likely mistake. The students' copy has none, since they cannot mend it.
    pub(crate) fn warnings(&self) -> Vec<String> {
        if self.is_copy {
            return Vec::new();
        }
        let mut warnings = Vec::new();
        for question in &self.questions {
            let searched = question.search.as_ref().zip(question.puzzle.as_ref());
            let warning = searched.and_then(|(search, (puzzle, _))| self.missed_optimum(search, puzzle));
            warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
        }
        warnings
    }

    /// Returns a warning if the search is an A* that finds a dearer route than the best.
    fn missed_optimum(&self, search: &CourseSearch, name: &str) -> Option<String> {
        let (puzzle, settings) = (&search.context.puzzle, search.settings);
        if !matches!(settings.algorithm, Algorithm::AStar | Algorithm::IdaStar) {
            return None;
        }
        let found = puzzle.cost(search.solver.known_outcome(puzzle, settings)?.route.as_ref()?);
        let named = self.puzzles.iter().find(|named| named.context.puzzle == *puzzle);
        let oracle = named.map_or_else(|| self.solver.oracle(puzzle).into(), |named| named.oracle.clone());
        let Distance::Exact(optimum) = oracle.optimum() else { return None };
        (optimum < found).then(|| {
            format!(
                "The search {} misses the optimum on the puzzle {}: it finds {}, and the optimum is {optimum}. A* needs a heuristic that never overestimates, the goal tested at removal, and `repeats` other than \"seen\".",
                quote(&search.name),
                quote(name),
                puzzle.metric.amount(found)
            )
        })
    }
}
