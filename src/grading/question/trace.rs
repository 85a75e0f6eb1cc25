//! The `trace` question: a table of step, moved tile and board, marked row by row.

use super::grids::{ONE_AT_A_TIME, missing_pieces, note_other_order};
use super::setting;
use super::spec::{Built, KindInput, KindSpec};
use super::{AnswerForm, Judgement, QuestionKind, correct};
use crate::base::fingerprint::Fingerprint;
use crate::base::points::Points;
use crate::base::source::{Excerpt, Source};
use crate::base::text::{clip, count, join, list};
use crate::grading::marksheet::Disclosure::{Answers, Faults};
use crate::grading::marksheet::{Answer, Feedback, ReviewReason, Verdict};
use crate::puzzle::{BLANK, Board, Slide, Tile, Walk};
use crate::reading::ReadContext;
use crate::reading::table::{Row, read_table};

/// The most wrong rows that the feedback explains.
const FAULTS_SHOWN: usize = 5;
/// A board with at most this many wrong cells is a copying slip, and later rows may follow from it.
const CELLS_IN_A_SLIP: usize = 3;
/// The most left-out rows that are allowed for when rows are matched with steps.
const MOST_DROPPED: usize = 3;

pub const TRACE: KindSpec = KindSpec {
    settings: &[setting::MOVES],
    prompt_fields: &[("moves", "")],
    ..KindSpec::new(
        "trace",
        "Fill in a table of moves and boards",
        "Write the table of step, moved tile and board for the moves {moves} from {start}.",
        trace,
    )
};

fn trace(input: &KindInput) -> Built {
    Some(Box::new(Trace::new(input.context.clone(), &input.walk()?, input.points)))
}

struct Trace {
    context: ReadContext,
    /// Each given move and the board after it.
    steps: Vec<(Slide, Board)>,
    points: Points,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowMark {
    Right,
    /// Wrong only because an earlier row was.
    Follows,
    /// The move is the given one, but the board is not its result.
    WrongBoard,
    /// The board is right, but the tile beside it is not.
    WrongTile,
    /// It slides a tile that was not given.
    OtherMove,
    /// The row is there, but holds no whole board.
    NoBoard,
    /// The table has no row for this step.
    Absent,
}

impl RowMark {
    fn earns_points(self) -> bool {
        matches!(self, RowMark::Right | RowMark::Follows)
    }
}

/// What the row above tells about the row that is being marked.
#[derive(Clone, Copy)]
struct RowAbove<'a> {
    /// The board as the student wrote it. For the first row, it is the start.
    board: Option<&'a Board>,
    is_right: bool,
    /// Whether it is wrong through a copying slip, and not through another move.
    has_slip: bool,
}

/// A student's table, matched with the given steps and marked.
struct MarkedTable<'a> {
    /// The row for each step, if there is one.
    rows: Vec<Option<&'a Row>>,
    /// The mark for each step.
    marks: Vec<RowMark>,
    /// The rows that are numbered beyond the last step.
    beyond: &'a [Row],
    /// Whether some rows were matched with later steps than their numbers say.
    is_renumbered: bool,
    /// Whether so many rows slide other tiles that it is the table of another route.
    is_other_route: bool,
}

impl MarkedTable<'_> {
    /// Returns the numbers of the steps that have this mark.
    fn steps_with(&self, mark: RowMark) -> Vec<usize> {
        (1..=self.marks.len()).filter(|step| self.marks[step - 1] == mark).collect()
    }

    /// Returns the rows that are there but earn nothing.
    fn faults(&self) -> Vec<(RowMark, &Row)> {
        let lost = self.marks.iter().zip(&self.rows).filter(|(mark, _)| !mark.earns_points());
        lost.filter_map(|(&mark, &row)| Some((mark, row?))).collect()
    }

    /// Returns how many rows earn their points. Rows beyond the last step cost one row in all.
    fn earned(&self) -> usize {
        let earning = self.marks.iter().filter(|mark| mark.earns_points()).count();
        earning.saturating_sub(usize::from(!self.beyond.is_empty()))
    }
}

impl Trace {
    fn new(context: ReadContext, walk: &Walk, points: Points) -> Trace {
        Trace { context, steps: walk.slides().iter().copied().zip(walk.boards()).collect(), points }
    }

    /// Returns the mark for each step, given the row that was matched with it.
    fn mark_rows(&self, rows: &[Option<&Row>]) -> Vec<RowMark> {
        let mut above = RowAbove { board: Some(&self.context.puzzle.start), is_right: true, has_slip: false };
        let mut marks = Vec::with_capacity(rows.len());
        for (row, (slide, right)) in rows.iter().zip(&self.steps) {
            let mark = row.map_or(RowMark::Absent, |row| mark_row(row, *slide, right, above));
            above = RowAbove {
                board: row.and_then(|row| Some(&row.grid.as_ref()?.board)),
                is_right: mark == RowMark::Right,
                has_slip: mark == RowMark::WrongBoard || (above.has_slip && mark == RowMark::Follows),
            };
            marks.push(mark);
        }
        marks
    }

    /// Returns the sentence that explains why a row is wrong.
    fn explain(&self, mark: RowMark, row: &Row, source: &Source) -> String {
        let tile = self.steps[row.step - 1].0.tile;
        let fault = match (mark, &row.grid) {
            (RowMark::WrongTile, _) => format!("the moved tile is {tile}"),
            (RowMark::OtherMove, _) => format!("it does not slide tile {tile}, which is the given move"),
            (_, None) => format!("it holds no whole {} board", self.context.shape()),
            (_, Some(grid)) => match missing_pieces(&grid.board, &self.context) {
                Some(lacks) => format!("`{}` {lacks}", grid.board),
                None => format!("sliding tile {tile} on the board before it does not give `{}`", grid.board),
            },
        };
        format!("Step {} ({}): {fault}.", row.step, source.lines(row.span))
    }

    /// Returns, for each row, how many rows seem to be left out above it. A student who drops a row may
    /// number the rest too low, so the rows are aligned with the steps as two texts are in a diff.
    fn shifts(&self, rows: &[Row]) -> Vec<usize> {
        let room = (self.steps.len() - rows.last().map_or(0, |row| row.step)).min(MOST_DROPPED);
        let has_board = |row: &Row, shift: usize| {
            row.grid.as_ref().is_some_and(|grid| grid.board == self.steps[row.step - 1 + shift].1)
        };
        let agreement = |row: &Row, shift: usize| {
            let has_tile = row.tile == Some(self.steps[row.step - 1 + shift].0.tile.into());
            2 * usize::from(has_board(row, shift)) + usize::from(has_tile)
        };
        // `best[at][shift]` is the highest total agreement of the rows from `at` on, if each is shifted by
        // at least `shift`.
        let mut best = vec![[0; MOST_DROPPED + 2]; rows.len() + 1];
        for (at, row) in rows.iter().enumerate().rev() {
            for shift in (0..=room).rev() {
                best[at][shift] = best[at][shift + 1].max(agreement(row, shift) + best[at + 1][shift]);
            }
        }
        let mut shift = 0;
        let place = |(at, row): (usize, &Row)| {
            while agreement(row, shift) + best[at + 1][shift] < best[at][shift] {
                shift += 1;
            }
            shift
        };
        let shifts: Vec<usize> = rows.iter().enumerate().map(place).collect();
        // Tiles agree by chance. Only a board shows that a row was dropped.
        let is_shown = rows.iter().zip(&shifts).any(|(row, &shift)| shift > 0 && has_board(row, shift));
        if is_shown { shifts } else { vec![0; rows.len()] }
    }

    /// Matches the written rows with the steps, and marks each.
    fn align<'a>(&self, written: &'a [Row]) -> MarkedTable<'a> {
        let steps = self.steps.len();
        let (inside, beyond) = written.split_at(written.partition_point(|row| row.step <= steps));
        let shifts = self.shifts(inside);
        let mut rows = vec![None; steps];
        for (row, shift) in inside.iter().zip(&shifts) {
            rows[row.step - 1 + shift] = Some(row);
        }
        let marks = self.mark_rows(&rows);
        // A fifth of the rows may slide another tile. One may, unless the table has hardly any rows.
        let allowed = (inside.len() / 5).max(usize::from(inside.len() >= steps.min(3)));
        let other_moves = marks.iter().filter(|&&mark| mark == RowMark::OtherMove).count();
        let is_renumbered = shifts.last().is_some_and(|&shift| shift > 0);
        MarkedTable { rows, marks, beyond, is_renumbered, is_other_route: other_moves > allowed }
    }

    fn mark(&self, written: &[Row], source: &Source) -> Answer {
        let steps = self.steps.len();
        let table = self.align(written);
        let read = format!("a table of {}", count(written.len(), "row"));
        if table.marks.iter().all(|&mark| mark == RowMark::Right) && table.beyond.is_empty() {
            return Answer { is_read_described: true, ..correct(self.points, read) };
        }
        let (score, feedback) = if table.is_other_route {
            (Points::ZERO, self.explain_other_route(&table, source))
        } else {
            (self.points.share(table.earned().min(steps - 1), steps), self.explain_table(&table, source))
        };
        let mut answer = Answer {
            read: Some(read),
            is_read_described: true,
            identity: Some(identity(written)),
            ..Answer::new(Verdict::of(false, score), score, feedback)
        };
        // If some rows are wrong as well, it is only a guess which row was dropped.
        if table.is_renumbered && !table.faults().is_empty() && !table.is_other_route {
            answer.review = Some(ReviewReason::RowsRenumbered);
        }
        if self.is_right_in_other_order(&table) {
            note_other_order(&mut answer, &self.context);
        }
        answer
    }

    fn is_right_in_other_order(&self, table: &MarkedTable) -> bool {
        table.rows.iter().zip(&self.steps).all(|(row, (_, right))| {
            let board = row.and_then(|row| row.grid.as_ref()?.in_other_order(&self.context));
            board.as_ref() == Some(right)
        })
    }

    /// Returns the feedback for the table of another route, which explains only its first wrong row.
    fn explain_other_route(&self, table: &MarkedTable, source: &Source) -> Feedback {
        let given = join(self.steps.iter().map(|(slide, _)| slide.tile), " ");
        let headline =
            format!("This is the table of other moves than the given ones, `{}`.", clip(&given, 200));
        let mut feedback = Feedback::new(Faults, headline);
        if let Some(&(mark, row)) = table.faults().first() {
            self.add_fault(&mut feedback, mark, row, source);
        }
        feedback
    }

    /// Returns the feedback that explains the first wrong rows, and lists the steps of the others.
    fn explain_table(&self, table: &MarkedTable, source: &Source) -> Feedback {
        let headline =
            format!("{} of the {} earn their points.", table.earned(), count(self.steps.len(), "row"));
        let mut feedback = Feedback::new(Faults, headline);
        let faults = table.faults();
        let (shown, more) = faults.split_at(faults.len().min(FAULTS_SHOWN));
        for &(mark, row) in shown {
            self.add_fault(&mut feedback, mark, row, source);
        }
        let mut list_steps = |what: &str, steps: Vec<usize>| {
            if !steps.is_empty() {
                let noun = if steps.len() > 1 { "steps" } else { "step" };
                feedback.add(Faults, format!("{what}: {noun} {}.", list(&steps, 20)));
            }
        };
        list_steps("Also wrong", more.iter().map(|(_, row)| row.step).collect());
        list_steps("Missing", table.steps_with(RowMark::Absent));
        list_steps(
            "Wrong only because of an earlier row, at no further cost",
            table.steps_with(RowMark::Follows),
        );
        list_steps(
            "Beyond the given moves, at the cost of one row",
            table.beyond.iter().map(|row| row.step).collect(),
        );
        feedback
    }

    fn add_fault(&self, feedback: &mut Feedback, mark: RowMark, row: &Row, source: &Source) {
        let (_, right) = &self.steps[row.step - 1];
        feedback.add(Faults, self.explain(mark, row, source));
        feedback.add(Answers, format!("The board after step {} is `{right}`.", row.step));
    }
}

/// Marks a row that should make `slide` and show the board `right`.
fn mark_row(row: &Row, slide: Slide, right: &Board, above: RowAbove) -> RowMark {
    let Some(board) = row.grid.as_ref().map(|grid| &grid.board) else { return RowMark::NoBoard };
    // A row that names no tile agrees with any.
    let names = |tile: Tile| row.tile.is_none_or(|named| named == u32::from(tile));
    let names_given_tile = names(slide.tile);
    if board == right && names_given_tile {
        return RowMark::Right;
    }
    if board == right && !above.has_slip {
        return RowMark::WrongTile;
    }
    let plain_fault = if names_given_tile { RowMark::WrongBoard } else { RowMark::OtherMove };
    let Some(before) = above.board else { return plain_fault };

    let moved = exchanged_with_blank(before, board);
    let moves_other_tile = moved.is_some_and(|tile| tile != slide.tile);
    // A board that is wrong all over is not a slip, and does not follow from one.
    let is_far_off = board.differences(right).count() > CELLS_IN_A_SLIP;
    if is_far_off && names_given_tile && !moves_other_tile {
        return RowMark::WrongBoard;
    }
    // After a slip, students go on with the given cells or with the given tile.
    let follows_cells = above.has_slip
        && before.after(slide) == *board
        && (names_given_tile || names(before.cells()[slide.from()]));
    let follows_tile = !above.is_right && moved == Some(slide.tile) && names_given_tile;
    if follows_cells || follows_tile {
        RowMark::Follows
    } else if moves_other_tile && before.slide_to(board).is_some() {
        RowMark::OtherMove
    } else {
        plain_fault
    }
}

/// Returns a hash of the rows, so that two wrong tables of one length are not taken for the same answer.
fn identity(rows: &[Row]) -> Fingerprint {
    let describe = |row: &Row| {
        let board = row.grid.as_ref().map_or(String::new(), |grid| grid.board.to_string());
        format!("{} {:?} {board}", row.step, row.tile)
    };
    Fingerprint::of_text(&join(rows.iter().map(describe), " "))
}

/// Returns the tile that changed places with a blank, adjacent or not, if nothing else changed.
fn exchanged_with_blank(before: &Board, after: &Board) -> Option<u16> {
    let [a, b] = before.differences(after).take(3).collect::<Vec<_>>()[..] else { return None };
    let (first, second) = (before.cells()[a], before.cells()[b]);
    (after.cells()[a] == second && after.cells()[b] == first && first.min(second) == BLANK)
        .then_some(first.max(second))
}

impl QuestionKind for Trace {
    fn instruction(&self) -> &'static str {
        "a line for each step: its number | the moved tile | the board"
    }

    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::Table
    }

    fn hint(&self) -> Option<&'static str> {
        Some(ONE_AT_A_TIME)
    }

    fn right_answer(&self) -> Option<String> {
        let row = |(i, (slide, board)): (usize, &(Slide, Board))| {
            format!("| {} | {} | {board} |", i + 1, slide.tile)
        };
        Some(format!(
            "| Step | Moved tile | Board |\n|---|---|---|\n{}",
            join(self.steps.iter().enumerate().map(row), "\n")
        ))
    }

    fn judge(&self, answer: Excerpt) -> Judgement {
        Ok(read_table(answer, &self.context)?.map(|rows| self.mark(&rows, answer.source)))
    }
}
