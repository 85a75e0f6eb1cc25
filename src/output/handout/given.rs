//! The prompt, the board and the moves that a question gives, as the page and the sheets show them.

use crate::grading::question::AnswerForm;
use crate::grading::rubric::{NamedPuzzle, Question};
use crate::puzzle::{Board, Slide};
use crate::reading::ReadContext;

/// Returns the prompt without the list of choices that ends it, for where each choice gets a box.
pub fn prompt_without_choices(question: &Question) -> &str {
    let prompt = &question.column.prompt;
    match question.kind.form() {
        AnswerForm::Choice { .. } => prompt.rsplit_once("\n(a) ").map_or("", |(asked, _)| asked),
        _ => prompt,
    }
}

/// Returns the question's start, unless the `prompt` or one of the `puzzles` shows it already.
pub fn unstated_start<'a>(
    question: &'a Question,
    prompt: &str,
    puzzles: &[NamedPuzzle],
) -> Option<&'a Board> {
    let (name, context) = question.puzzle.as_ref()?;
    let start = &context.puzzle.start;
    let shows_it = |named: &NamedPuzzle| named.name == *name && named.context.puzzle.start == *start;
    (!puzzles.iter().any(shows_it) && !prompt.contains(&format!("`{start}`"))).then_some(start)
}

/// Whether a tile's number is enough to tell its slide from any other.
fn tiles_name_slides(context: &ReadContext) -> bool {
    context.blanks() == 1 && !context.has_repeated_tiles()
}

/// Returns `tile 3 left`, with the tile's cell if a look-alike can go the same way.
fn in_full(slide: Slide, before: &Board) -> String {
    let is_alike = |other: &Slide| (other.tile, other.direction) == (slide.tile, slide.direction);
    let named = format!("tile {} {}", slide.tile, slide.direction.word());
    match before.slides().filter(is_alike).count() {
        1 => named,
        _ => format!("{named} (from {})", before.shape().describe(slide.from())),
    }
}

/// Returns each given move, in the fewest words that leave no doubt on its puzzle.
pub fn moves(question: &Question) -> Option<Vec<String>> {
    let (walk, (_, context)) = question.given.as_ref().zip(question.puzzle.as_ref())?;
    let boards_before = std::iter::once(walk.start().clone()).chain(walk.boards());
    let written = |(&slide, before): (&Slide, Board)| match tiles_name_slides(context) {
        true => slide.tile.to_string(),
        false => in_full(slide, &before),
    };
    Some(walk.slides().iter().zip(boards_before).map(written).collect())
}

/// Returns the given moves as one list, unless the prompt has that list already.
pub fn unstated_moves(question: &Question) -> Option<String> {
    let (_, context) = question.puzzle.as_ref()?;
    let list = moves(question)?.join(if tiles_name_slides(context) { " " } else { ", " });
    // The same numbers may happen to stand side by side in a board.
    let mut outside_boards = question.column.prompt.split('`').filter(|part| !part.contains(['/', '_']));
    (!outside_boards.any(|part| part.contains(&list))).then_some(list)
}
