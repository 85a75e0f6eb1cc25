//! `worksheet.html` and `tiles.html`, which are printed. `answer_space.rs` draws what follows each question.

use super::sets::{how_to_answer, is_told};
use super::{HandoutError, answer_space, check_secrecy, given};
use crate::base::points::Points;
use crate::base::text::{count, one_line};
use crate::grading::rubric::{NamedPuzzle, Question, Rubric};
use crate::intake::submission::{PRINTOUT_MARK, PRINTOUTS};
use crate::output::drawing;
use crate::output::page::escaped;
use crate::puzzle::{BLANK, Board, Metric};
use crate::reading::{Mover, ReadContext};
use indexmap::IndexSet;

const STYLES: &str = include_str!("../../../web/print/worksheet.css");
/// The most boards of a set that are drawn, or get a line each.
pub(super) const MOST_BOARDS: usize = 24;
const KEY_HEADING: &str = r#"<b class="name">THE KEY: this sheet holds the right answers.</b>"#;

/// The files to print. A class has one set of them.
pub struct Printouts(pub [String; 2]);

impl Printouts {
    pub const FILES: [&str; 2] = PRINTOUTS;

    /// For a class whose students write their own names.
    pub fn new(rubric: &Rubric, with_key: bool) -> Result<Printouts, HandoutError> {
        Ok(Printouts::of_sheets(rubric, &sheet(rubric, "", with_key)?))
    }

    pub(super) fn of_sheets(rubric: &Rubric, sheets: &str) -> Printouts {
        let page = |body: &str| drawing::document(&rubric.facts.title, STYLES, body);
        Printouts([page(sheets), page(&tiles(rubric))])
    }

    /// Returns whether the text is a key, or `None` if it is not one of these files.
    pub fn is_key(text: &str) -> Option<bool> {
        text.contains(PRINTOUT_MARK).then(|| text.contains(KEY_HEADING))
    }
}

/// Returns one student's sheet. Only the key has the hidden puzzles, and no sheet has a hidden set.
pub(super) fn sheet(rubric: &Rubric, name: &str, with_key: bool) -> Result<String, HandoutError> {
    check_secrecy(rubric)?;
    let drawn =
        Vec::from_iter(rubric.puzzles.iter().filter(|it| !it.is_hidden || (with_key && it.starts.is_none())));
    let name = format!("<bdi>{}</bdi>", escaped(&one_line(name)));
    let owner = match with_key {
        true => format!("{KEY_HEADING}{name}"),
        false => format!(r#"Name: <span class="name">{name}</span>"#),
    };
    let points = |of_all: bool| -> Points {
        let counted = rubric.questions.iter().filter(|it| !it.column.extra && (of_all || is_told(it)));
        counted.map(|it| it.column.max).sum()
    };
    let mut worth = count(points(with_key), "point");
    if points(true) > points(with_key) {
        worth += &format!(", of {} in all", points(true));
    }
    // A hidden question keeps its number, as it does on the slips of feedback.
    let numbered = (1..).zip(&rubric.questions).filter(|(_, it)| with_key || is_told(it));
    let questions =
        String::from_iter(numbered.map(|(number, it)| question(number, it, (rubric, &drawn), with_key)));
    Ok(format!(
        r#"<table class="sheet" role="presentation">
<thead><tr><td><div class="owner">{owner}<small>{worth}</small></div></td></tr></thead>
<tbody>
<tr><td><h1>{}</h1>{}</td></tr>
{questions}</tbody>
</table>
"#,
        escaped(&rubric.facts.title),
        puzzles(&drawn)
    ))
}

/// Returns the rules that differ from puzzle to puzzle.
fn rules(ReadContext { puzzle, mover, .. }: &ReadContext) -> impl Iterator<Item = &'static str> {
    let left = match mover {
        Mover::Tile => "“Left” means that a tile slides left.",
        Mover::Blank => "“Left” means that the blank goes left.",
    };
    let free = puzzle.goal.cells().contains(&None).then_some("In a goal, * may hold anything.");
    let cost = (puzzle.metric == Metric::Tile).then_some("A slide costs the number on its tile.");
    [Some(left), free, cost].into_iter().flatten()
}

/// Draws the start, or each board of a set.
fn starts(named: &NamedPuzzle) -> String {
    let drawn = |(number, board)| {
        let caption = if named.starts.is_some() { format!("Board {number}") } else { "Start".into() };
        answer_space::captioned(&caption, &drawing::position(board, &[]))
    };
    match named.boards().len() {
        ..=MOST_BOARDS => (1..).zip(named.boards()).map(drawn).collect(),
        boards => format!("Each of the {boards} boards that answers.txt lists"),
    }
}

/// Draws each start and goal, and gives the rules.
fn puzzles(all: &[&NamedPuzzle]) -> String {
    let Some(first) = all.first() else { return String::new() };
    let is_common = |rule: &&str| all.iter().all(|named| rules(&named.context).any(|own| own == *rule));
    let drawn = all.iter().map(|named @ NamedPuzzle { name, context, .. }| {
        let (start, goal) = (&context.puzzle.start, &context.puzzle.goal);
        let name = if all.len() > 1 { format!("<b>{}</b>", escaped(name)) } else { String::new() };
        let own = rules(context).filter(|rule| !is_common(rule)).map(|rule| format!("<p><small>{rule}</small></p>"));
        format!(
            r#"<div>{name}<div class="row">{}→<figure><figcaption>Goal</figcaption>{}</figure></div>{}</div>"#,
            starts(named),
            drawing::board(goal.cells(), start.shape().columns(), &[]),
            String::from_iter(own)
        )
    });
    format!(
        r#"<div class="row puzzles">{}</div><p>A tile slides into a blank that shares a side with it. {}</p>"#,
        String::from_iter(drawn),
        Vec::from_iter(rules(&first.context).filter(is_common)).join(" ")
    )
}

fn question(
    number: usize,
    question: &Question,
    (rubric, drawn): (&Rubric, &[&NamedPuzzle]),
    with_key: bool,
) -> String {
    let (column, prompt) = (&question.column, given::prompt_without_choices(question));
    let puzzle = question
        .puzzle
        .as_ref()
        .filter(|_| drawn.len() > 1 || (column.set.is_some() && rubric.puzzles.len() > 1));
    let mut facts = Vec::from_iter(puzzle.map(|(name, _)| format!("Puzzle: {name}.")));
    let start = given::unstated_start(question, prompt, &rubric.puzzles);
    facts.extend(start.map(|start| format!("The board is `{start}`.")));
    facts.extend(given::unstated_moves(question).map(|moves| format!("The moves are {moves}.")));
    facts.extend(how_to_answer(question).or_else(|| answer_space::instruction(question)));
    facts.extend(question.file.as_ref().map(|file| format!("As a file, it is `{}`.", file.path)));
    let any_puzzle = drawn.first().map(|named| &named.context);
    let shape = question.puzzle.as_ref().map(|(_, own)| own).or(any_puzzle).map(|it| it.puzzle.start.shape());
    format!(
        r#"<tr class="question"><td><div class="asked"><b>{number}.</b><div><p class="prompt">{}</p><p class="prompt"><small>{}</small></p></div><small>{}<br>{}</small></div>
<div class="answer">{}</div></td></tr>
"#,
        drawing::with_boards(prompt.trim(), shape),
        drawing::with_boards(&facts.join(" "), shape),
        count(column.max, if column.extra { "extra point" } else { "point" }),
        escaped(&column.id),
        answer_space::render(question, with_key)
    )
}

/// Returns the tiles of each size of puzzle, in order, beside a tray to slide them on.
fn tiles(rubric: &Rubric) -> String {
    let starts = rubric.puzzles.iter().filter(|it| !it.is_hidden).map(|it| &it.context.puzzle.start);
    let sets = IndexSet::<_>::from_iter(starts.map(|start| {
        let mut pieces = start.pieces();
        pieces.sort_by_key(|&tile| tile == BLANK);
        Board::new(start.shape(), pieces)
    }));
    let drawn = sets.iter().map(|set| {
        let (rows, tiles, tray) =
            (set.shape().rows(), drawing::position(set, &[]), drawing::empty(set.shape()));
        format!(r#"<div class="row set" style="--rows:{rows}"><div class="cut">{tiles}</div>{tray}</div>"#)
    });
    format!(
        "<h1>Tiles to cut out</h1>\n<p>Cut along the dashed lines. Lay the tiles on the empty grid as the start shows them, and slide them there.</p>\n{}\n",
        String::from_iter(drawn)
    )
}
