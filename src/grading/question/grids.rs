//! Answers that are boards: the board after some moves, and sets of boards.

use super::setting;
use super::spec::{Built, KindInput, KindSpec};
use super::{AnswerForm, Judgement, QuestionKind, correct, faulty, set_score};
use crate::base::points::Points;
use crate::base::source::Excerpt;
use crate::base::text::{count, join, list};
use crate::grading::marksheet::Disclosure::Faults;
use crate::grading::marksheet::{Answer, Feedback, ReviewReason};
use crate::puzzle::{BLANK, Board, Walk};
use crate::reading::boards::{read_board, read_boards};
use crate::reading::{Grid, ReadContext};
use std::collections::BTreeSet;

pub const BOARD_AFTER: KindSpec = KindSpec {
    settings: &[setting::MOVES],
    prompt_fields: &[("moves", "")],
    ..KindSpec::new(
        "board-after",
        "What is the board after some moves?",
        "Write the board after the moves {moves} from {start}.",
        board_after,
    )
};

pub const FIRST_GOALS: KindSpec = KindSpec {
    settings: &[setting::PARTIAL],
    ..KindSpec::new(
        "first-goals",
        "Which goal boards are nearest?",
        "Write the goal boards in the first layer that has any.",
        first_goals,
    )
};

pub const SUCCESSORS: KindSpec = KindSpec {
    settings: &[setting::PARTIAL],
    ..KindSpec::new(
        "successors",
        "Which boards are one move away?",
        "Write every board that is one slide from {start}.",
        successors,
    )
};

fn board_after(input: &KindInput) -> Built {
    Some(Box::new(BoardAfter { context: input.context.clone(), walk: input.walk()?, points: input.points }))
}

fn first_goals(input: &KindInput) -> Built {
    let ends = input.within_budget(input.oracles.solver.first_goals(input.puzzle()))?;
    if ends.is_empty() {
        return input.table.fail(
            "kind",
            "no layer has a goal board: the puzzle cannot be solved",
            "change the puzzle, or ask `solvable`",
        );
    }
    board_set(input, BoardSetKind::FirstGoals, ends)
}

fn successors(input: &KindInput) -> Built {
    let start = &input.puzzle().start;
    board_set(input, BoardSetKind::Successors, start.slides().map(|slide| start.after(slide)))
}

fn board_set(input: &KindInput, kind: BoardSetKind, right: impl IntoIterator<Item = Board>) -> Built {
    let (context, right) = (input.context.clone(), right.into_iter().collect());
    Some(Box::new(BoardSet {
        context,
        kind,
        right,
        points: input.points,
        partial: input.table.flag("partial"),
    }))
}

pub(super) const ONE_AT_A_TIME: &str =
    "Make the moves one at a time: each tile goes into the blank, and the blank takes its place.";

/// Returns a phrase such as `lacks tile 3` if the board does not hold all of the puzzle's pieces.
pub(super) fn missing_pieces(board: &Board, context: &ReadContext) -> Option<String> {
    let name = |&tile: &u16| if tile == BLANK { "a blank".into() } else { format!("tile {tile}") };
    let lacking: Vec<String> = context.lacking(board).iter().map(name).collect();
    (!lacking.is_empty()).then(|| format!("lacks {}", list(&lacking, 4)))
}

/// Tells the student, and the reviewer, that the answer is right if boards are read in the other order
/// (by columns in place of rows, or the reverse).
pub(super) fn note_other_order(answer: &mut Answer, context: &ReadContext) {
    let (ours, other) = (context.order.phrase(), context.order.other().phrase());
    answer
        .feedback
        .add(Faults, format!("A board on one line is read {ours} here. Read {other}, yours would be right."));
    answer.review = Some(ReviewReason::RightIf(format!("boards are read {other}")));
}

/// A question that asks for the board after the given moves.
struct BoardAfter {
    context: ReadContext,
    walk: Walk,
    points: Points,
}

impl BoardAfter {
    /// Returns the sentence that explains why `board` is wrong.
    fn fault(&self, board: &Board) -> String {
        if let Some(lacks) = missing_pieces(board, &self.context) {
            return format!("This board {lacks}. A slide moves one tile, and adds or removes none.");
        }
        let moves = self.walk.slides().len();
        match self.walk.boards().position(|passed| passed == *board) {
            Some(at) => {
                format!("This is the board after move {} of the {moves}, not after all of them.", at + 1)
            }
            None => format!(
                "This board is wrong in {}. {ONE_AT_A_TIME}",
                count(board.differences(self.walk.end()).count(), "cell")
            ),
        }
    }
}

impl QuestionKind for BoardAfter {
    fn instruction(&self) -> &'static str {
        "a board"
    }

    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::Board
    }

    fn hint(&self) -> Option<&'static str> {
        Some(ONE_AT_A_TIME)
    }

    fn right_answer(&self) -> Option<String> {
        Some(self.walk.end().to_string())
    }

    fn judge(&self, answer: Excerpt) -> Judgement {
        let right = self.walk.end();
        Ok(read_board(answer, &self.context)?.map(|grid| {
            if grid.board == *right {
                return correct(self.points, grid.board.to_string());
            }
            let feedback = Feedback::new(Faults, self.fault(&grid.board));
            let mut answer = faulty(Points::ZERO, grid.board.to_string(), feedback, &right.to_string());
            if grid.in_other_order(&self.context).as_ref() == Some(right) {
                note_other_order(&mut answer, &self.context);
            }
            answer
        }))
    }
}

/// Which boards a [`BoardSet`] asks for.
#[derive(Clone, Copy)]
enum BoardSetKind {
    FirstGoals,
    Successors,
}

impl BoardSetKind {
    fn hint(self) -> &'static str {
        match self {
            BoardSetKind::Successors => "Each tile beside a blank gives one board.",
            BoardSetKind::FirstGoals => "One layer can hold several goal boards.",
        }
    }
}

/// A question that asks for a set of boards, in any order.
struct BoardSet {
    context: ReadContext,
    kind: BoardSetKind,
    right: BTreeSet<Board>,
    points: Points,
    partial: bool,
}

impl BoardSet {
    /// Returns the sentence that explains why `board` does not belong in the set.
    fn why_not(&self, board: &Board) -> String {
        let reason = missing_pieces(board, &self.context).unwrap_or_else(|| {
            String::from(match self.kind {
                BoardSetKind::Successors => "is not one slide from the given board",
                BoardSetKind::FirstGoals if !self.context.puzzle.goal.is_met(board) => {
                    "does not meet the goal"
                }
                BoardSetKind::FirstGoals => {
                    "meets the goal, but is not in the first layer that has a goal board"
                }
            })
        });
        format!("`{board}` {reason}.")
    }

    fn mark(&self, grids: &[Grid]) -> Answer {
        let mut boards: BTreeSet<Board> = grids.iter().map(|grid| grid.board.clone()).collect();
        // Students often copy the start beside their answer. It does not count as a wrong board.
        let puzzle = &self.context.puzzle;
        if boards.len() > 1
            && (matches!(self.kind, BoardSetKind::Successors) || !puzzle.goal.is_met(&puzzle.start))
        {
            boards.remove(&puzzle.start);
        }
        let read = join(&boards, ", ");
        if boards == self.right {
            return correct(self.points, read);
        }
        let wrong: Vec<&Board> = boards.difference(&self.right).collect();
        let mut feedback = Feedback::default();
        wrong.iter().take(3).for_each(|board| feedback.add(Faults, self.why_not(board)));
        if wrong.len() > 3 {
            feedback.add(Faults, format!("The same goes for {}.", count(wrong.len() - 3, "more board")));
        }
        if !boards.is_superset(&self.right) {
            feedback.add(Faults, format!("The list leaves something out. {}", self.kind.hint()));
        }
        let score =
            set_score(self.points, self.partial, boards.len() - wrong.len(), wrong.len(), self.right.len());
        let mut answer =
            faulty(score, read, feedback, &crate::base::text::clip(&join(&self.right, ", "), 2000));
        let other: Option<BTreeSet<Board>> =
            grids.iter().map(|grid| grid.in_other_order(&self.context)).collect();
        if other.as_ref() == Some(&self.right) {
            note_other_order(&mut answer, &self.context);
        }
        answer
    }
}

impl QuestionKind for BoardSet {
    fn instruction(&self) -> &'static str {
        "a board on each line"
    }

    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::Boards
    }

    fn hint(&self) -> Option<&'static str> {
        Some(self.kind.hint())
    }

    fn right_answer(&self) -> Option<String> {
        Some(join(&self.right, "\n"))
    }

    fn judge(&self, answer: Excerpt) -> Judgement {
        Ok(read_boards(answer, &self.context)?.map(|grids| self.mark(&grids)))
    }
}
