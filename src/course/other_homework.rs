//! Tells work for another homework from work that is only wrong.

use crate::base::source::Source;
use crate::grading::has_foreign_start;
use crate::grading::marksheet::{Answer, Marksheet, RouteOutcome, Student, Verdict};
use crate::grading::rubric::{Provenance, Rubric};
use crate::puzzle::{Board, Goal, Puzzle};
use crate::reading::ReadContext;
use crate::reading::route::needs_larger_board;
use std::collections::BTreeSet;

/// Whether most of those who wrote something did another homework. One student's mistake says nothing against
/// a rubric that the instructor wrote.
pub fn did_other_homework(rubric: &Rubric, book: &Marksheet) -> bool {
    let wrote = |answer: &Answer| !answer.text.is_empty() || answer.doubtful.is_some();
    let writers = Vec::from_iter(book.students.iter().filter(|student| student.answers.iter().any(wrote)));
    let is_other = |student: &&&Student| {
        (has_foreign_start(student) && !rubric.is_seeded()) || is_for_another_puzzle(rubric, book, student)
    };
    let others = writers.iter().filter(is_other).count();
    2 * others > writers.len() && (others > 1 || rubric.provenance == Provenance::Fallback)
}

/// Whether nothing of the student's is right here, and some of it plainly belongs to another board.
pub fn is_for_another_puzzle(rubric: &Rubric, book: &Marksheet, student: &Student) -> bool {
    let answers = || book.answers(student).filter(|(column, _)| !column.is_void);
    !answers().any(|(_, answer)| succeeds(answer))
        && answers().any(|(column, answer)| {
            let question = rubric.questions.iter().find(|question| question.column.id == column.id);
            // A set's answer has the numbers of boards, and a program's has those of lines of code.
            let question = question.filter(|question| question.member.is_none());
            let Some((question, (_, context))) = question.and_then(|it| Some((it, it.puzzle.as_ref()?)))
            else {
                return false;
            };
            answer.doubtful.as_ref().is_some_and(|unmarked| outgrows(&unmarked.text, context))
                || (question.is_route() && is_route_elsewhere(answer, context))
        })
}

/// Whether the answer is right, or is a route to the goal. Chance seldom gives that, unlike a share of the points.
pub fn succeeds(answer: &Answer) -> bool {
    answer.verdict == Verdict::Correct
        || answer.set.as_ref().is_some_and(|set| set.right > 0)
        || answer.route.as_ref().is_some_and(|route| route.outcome.reaches_goal())
}

fn outgrows(text: &str, context: &ReadContext) -> bool {
    !text.is_empty() && needs_larger_board(Source::new("", text).whole(), context)
}

fn is_route_elsewhere(answer: &Answer, context: &ReadContext) -> bool {
    let (Some(route), Some(read)) = (&answer.route, &answer.read) else {
        return outgrows(&answer.text, context);
    };
    // A guess such as `up up up` leaves the board too, and a few tiles fit some other start by chance.
    let different = BTreeSet::from_iter(read.split(' ')).len();
    route.outcome == RouteOutcome::Illegal
        && ((different > 2 && outgrows(&answer.text, context))
            || (different > 3 && ends_in_order(read, &context.puzzle)))
}

/// Whether the puzzle has an unusual goal, and these tiles lead to the usual one from some start.
fn ends_in_order(tiles: &str, puzzle: &Puzzle) -> bool {
    let usual = Goal::in_order(&puzzle.start);
    let end = Board::new(puzzle.start.shape(), usual.cells().iter().flatten().copied());
    let undo = |board: Board, tile: &str| {
        let slide = board.slides().find(|slide| tile.parse() == Ok(slide.tile))?;
        Some(board.after(slide))
    };
    usual != puzzle.goal && tiles.rsplit(' ').try_fold(end, undo).is_some()
}
