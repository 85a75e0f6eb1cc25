//! The kinds of question. Each computes its right answer once, and judges students' answers against it.
//!
//! To add a kind, write a file with a [`KindSpec`] and a type that implements [`QuestionKind`], and list
//! it in this file: a `mod` line and a row in [`KINDS`]. `solvable.rs` is a short example.

mod cache;
mod choice;
mod counts;
mod essay;
mod form;
mod grids;
mod heuristic;
mod number;
mod oracles;
mod practice;
mod route;
mod search;
pub mod setting;
mod solvable;
mod spec;
mod tiles;
pub mod toml_table;
mod trace;
mod typed_number;
mod values;
mod withheld;

pub use cache::AnswerCache;
pub use form::{AnswerForm, RouteForm, Writing};
pub use oracles::Oracles;
pub use practice::PracticeKey;
pub use route::{ROUTE, written as written_moves};
pub use search::CourseSearch;
pub use spec::{Builder, KindInput, KindSpec, PromptFields};
pub use values::check_fits;
pub use withheld::Withheld;

use crate::base::fingerprint::Fingerprint;
use crate::base::points::Points;
use crate::base::source::{Diagnostic, Excerpt};
use crate::base::text::{clip, count, join};
use crate::grading::marksheet::{Answer, Disclosure, Feedback, ReviewReason, RoutePart, Verdict};
use crate::puzzle::{Board, Puzzle};
use crate::reading::{Evidence, Reading};

/// Every kind that a rubric may name. The editor lists them in this order, so the common ones are first.
pub const KINDS: &[KindSpec] = &[
    route::ROUTE,
    counts::OPTIMUM,
    tiles::MOVABLE,
    grids::BOARD_AFTER,
    solvable::SOLVABLE,
    choice::CHOICE,
    essay::TEXT,
    typed_number::NUMBER,
    trace::TRACE,
    grids::SUCCESSORS,
    counts::LEGAL_MOVES,
    tiles::FIXED_TILES,
    counts::UNDO,
    grids::FIRST_GOALS,
    counts::SHORTEST_ROUTES,
    counts::ARRANGEMENTS,
    counts::REACHABLE,
    counts::LAYER_SIZE,
    counts::MISPLACED,
    counts::MANHATTAN,
    heuristic::HEURISTIC,
    heuristic::INVERSIONS,
    search::SEARCH_COUNT,
    search::EXPANSION_ORDER,
    search::OPEN_LIST,
];

/// An answer's mark, or the reason why its text could not be read.
pub type Judgement = Result<Reading<Answer>, Diagnostic>;

/// One question with its right answer. A new kind needs only the first three methods.
pub trait QuestionKind: Send + Sync {
    /// Returns the right answer as a student would write it, or `None` where a person marks.
    fn right_answer(&self) -> Option<String>;

    /// Returns what the answer sheet tells the student to write, such as `a list of tiles`.
    fn instruction(&self) -> &'static str;

    /// Reads a student's answer and marks it.
    fn judge(&self, answer: Excerpt) -> Judgement;

    /// Returns how clearly a text with no label offers an answer, be it right or not.
    fn weigh(&self, text: Excerpt) -> Evidence {
        if self.judge(text).is_err_and(|problem| problem.found_nothing) {
            Evidence::Stray
        } else {
            Evidence::Strong
        }
    }

    /// Returns the input that the workshop shows. The default is a box for plain text.
    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::Text
    }

    /// Returns what a practice page checks an answer with. The default is the text of the right answer.
    fn practice_key(&self) -> Option<PracticeKey<'_>> {
        self.right_answer().map(|text| PracticeKey::Text { text })
    }

    /// Returns advice on how to think about the question, which does not give the answer away.
    fn hint(&self) -> Option<&'static str> {
        None
    }

    /// Returns a default prompt that fits this question better than its kind's does.
    fn prompt(&self) -> Option<String> {
        None
    }

    /// Returns the text for each `{field}` of the prompt that only this question can fill in.
    fn prompt_fields(&self) -> PromptFields {
        Vec::new()
    }

    /// Whether the mark may depend on other parts of the answer's file.
    fn reads_whole_file(&self) -> bool {
        false
    }

    /// Like `right_answer`, but it may spend the whole search budget. It is for the instructor's key.
    fn key(&self) -> Option<String> {
        self.right_answer()
    }

    /// Whether only a person can mark it.
    fn is_essay(&self) -> bool {
        false
    }

    /// Returns the parts that a route question asks for, with their points. Any other question has none.
    fn parts(&self) -> Vec<(RoutePart, Points)> {
        Vec::new()
    }

    /// Returns the puzzle whose optimum is this question's right answer.
    fn asks_optimum_of(&self) -> Option<&Puzzle> {
        None
    }

    /// Tells the question that another one asks for this puzzle's optimum, so its feedback must not
    /// give that away.
    fn withhold_optimum_of(&mut self, _puzzle: &Puzzle) {}
}

/// Returns an answer with full marks. `read` is the answer as the grader understood it.
fn correct(points: Points, read: String) -> Answer {
    Answer { read: Some(read), ..Answer::new(Verdict::Correct, points, Feedback::default()) }
}

/// Returns an answer with less than full marks. Its feedback gives the right answer, where the rubric
/// discloses that.
fn faulty(score: Points, read: String, feedback: Feedback, right_answer: &str) -> Answer {
    let feedback = feedback.with(Disclosure::Answers, format!("The right answer is `{right_answer}`."));
    Answer { read: Some(read), ..Answer::new(Verdict::of(false, score), score, feedback) }
}

/// Returns an answer whose points are all pending until a person marks it.
fn for_a_person(answer: Excerpt, points: Points, note: &'static str, why: ReviewReason) -> Judgement {
    let mut value = Answer::new(Verdict::Pending, Points::ZERO, Feedback::new(Disclosure::Marks, note));
    value.hold(points, why);
    Ok(Reading::whole(value, answer))
}

/// Returns the points for a set that has `right` of the `all` right members, and `wrong` others. With one
/// wrong member it earns nothing, so listing everything never pays.
fn set_score(points: Points, partial: bool, right: usize, wrong: usize, all: usize) -> Points {
    if partial && wrong == 0 { points.share(right, all) } else { Points::ZERO }
}

/// The mark for a list of boards. `faults` is `None` for a list that is wholly right.
fn board_list_answer(boards: &[Board], score: Points, faults: Option<Feedback>, right: &[Board]) -> Answer {
    let read = format!("a list of {}", count(boards.len(), "board"));
    let answer = match faults {
        None => correct(score, read),
        Some(feedback) => faulty(score, read, feedback, &clip(&join(right, ", "), 2000)),
    };
    Answer { is_read_described: true, identity: Some(Fingerprint::of_text(&join(boards, ","))), ..answer }
}

#[cfg(test)]
mod tests {
    use super::setting::SettingValue;
    use crate::reading::Notation;
    use crate::search::textbook::{Algorithm, Count, GoalTest, Heuristic, Repeats, Ties};

    #[test]
    fn the_editor_offers_every_value_of_a_key() {
        fn names<T>(all: &[(&'static str, T)]) -> Vec<&'static str> {
            all.iter().map(|(name, _)| *name).collect()
        }
        let of_kinds = super::KINDS.iter().flat_map(|kind| kind.settings);
        for setting in of_kinds.chain(crate::grading::rubric::SEARCH_SETTINGS) {
            let SettingValue::OneOf(options) = setting.value else { continue };
            let allowed = match setting.key {
                "algorithm" => names(Algorithm::NAMES),
                "count" => names(Count::NAMES),
                "goal_test" => names(GoalTest::NAMES),
                "heuristic" => names(Heuristic::NAMES),
                "notation" => names(Notation::NAMES),
                "repeats" => names(Repeats::NAMES),
                "ties" => names(Ties::NAMES),
                _ => continue,
            };
            assert_eq!(names(options), allowed);
        }
    }

    #[test]
    fn the_manual_names_every_kind() {
        let manual = include_str!("../../../docs/rubric.md");
        let rows = Vec::from_iter(manual.lines().filter_map(|line| line.split('|').nth(1)));
        for kind in super::KINDS {
            assert!(rows.iter().any(|names| names.contains(&format!("`{}`", kind.name))), "{}", kind.name);
        }
    }
}
