//! `answers.txt`: blank, or filled in as a key.

use super::sets::{how_to_answer, is_told};
use super::{Owner, given};
use crate::base::points::Points;
use crate::base::text::{count, indent, one_line, printable};
use crate::grading::rubric::{NamedPuzzle, Question, Rubric};
use crate::puzzle::Metric;
use crate::reading::sheet::{PROMPT_MARK, start_label};

const KEY_HEADING: &str = "THE KEY: this sheet holds the right answers.";

/// Puts `PROMPT_MARK` before each line, so that the grader does not read it as an answer.
fn prompt_lines(text: &str) -> String {
    let text = printable(text);
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| format!("{PROMPT_MARK}{line}\n")).collect()
}

/// Returns the sheet. `with_key` fills in the right answers, and adds to `notes` any that are unknown.
pub fn render(rubric: &Rubric, owner: Option<Owner>, with_key: bool, notes: &mut Vec<String>) -> String {
    let (shown, hidden): (Vec<_>, Vec<_>) = rubric.questions.iter().partition(|it| is_told(it) || with_key);
    let how = match shown.is_empty() || shown.iter().any(|question| question.is_located()) {
        true => "Write each answer after its label.",
        false => "No answer goes on this sheet.",
    };
    let mut head = vec![
        if with_key { KEY_HEADING.into() } else { String::new() },
        rubric.facts.title.clone(),
        format!("{how} Lines that begin with {PROMPT_MARK}are not read."),
        "In a board, / separates the rows and _ is the blank. In a goal, * may hold anything.".into(),
    ];
    head.extend(rubric.puzzles.iter().filter(|named| !named.is_hidden).map(describe));
    if !hidden.is_empty() {
        let points: Points = hidden.iter().map(|question| question.column.max).sum();
        head.push(format!("Questions on hidden boards are worth {} more.", count(points, "point")));
    }
    let name = format!("name: {}", one_line(owner.map_or("", |owner| owner.name)));
    let mut text = format!("{}\n{}\n", prompt_lines(&head.join("\n")), name.trim_end());
    for question in shown {
        let (id, asked) = (&question.column.id, ask(question, &rubric.puzzles));
        let has_key = with_key && !question.column.is_about_program();
        let answer = if has_key { key(question, notes) } else { String::new() };
        if !question.is_located() {
            text += &format!("\n{}", prompt_lines(&format!("Question {id}. {asked}\n{answer}")));
            continue;
        }
        let answer =
            if answer.contains('\n') { format!("\n{}", indent(&answer, "  ")) } else { format!(" {answer}") };
        text += &format!("\n{}{id}:{}\n", prompt_lines(&asked), answer.trim_end());
    }
    text
}

/// Describes a puzzle in one line, from which the grader reads the start back, to tell whose sheet it is. A set has
/// one more line for each board.
pub fn describe(NamedPuzzle { name, context, starts, .. }: &NamedPuzzle) -> String {
    let puzzle = &context.puzzle;
    let from = match starts {
        Some(_) => format!("Set {name}: from each board below"),
        None => format!("{}{}`", start_label(name), puzzle.start),
    };
    let boards = (1..).zip(starts.as_deref().unwrap_or_default());
    format!(
        "{from} to `{}`. \"Left\" moves the {}.{}{}",
        puzzle.goal,
        context.mover.name(),
        if puzzle.metric == Metric::Tile { " A slide costs the tile's number." } else { "" },
        String::from_iter(boards.map(|(number, board)| format!("\nBoard {number}: `{board}`")))
    )
}

/// Returns a question's prompt, followed by how to answer it and what it is worth.
fn ask(question: &Question, puzzles: &[NamedPuzzle]) -> String {
    let column = &question.column;
    let how = how_to_answer(question);
    let mut facts = Vec::from_iter(how.is_none().then(|| question.kind.instruction().to_owned()));
    let start = given::unstated_start(question, &column.prompt, puzzles);
    facts.extend(start.map(|start| format!("the board is `{start}`")));
    facts.extend(given::unstated_moves(question).map(|moves| format!("the moves are {moves}")));
    if puzzles.len() > 1
        && let Some((name, _)) = &question.puzzle
    {
        facts.push(format!("puzzle {name}"));
    }
    if column.max > Points::ZERO {
        facts.push(count(column.max, if column.extra { "extra point" } else { "point" }));
    }
    let facts = if facts.is_empty() { String::new() } else { format!("({})", facts.join("; ")) };
    format!("{}\n{}\n{facts}", column.prompt, how.unwrap_or_default())
}

/// Returns what the key gives as the question's answer.
fn key(question: &Question, notes: &mut Vec<String>) -> String {
    match question.kind.key() {
        Some(key) => key,
        None if question.is_essay() => "A person marks this answer.".into(),
        None => {
            let id = &question.column.id;
            notes.push(format!("The key leaves `{id}` empty: no answer was found within the budget."));
            String::new()
        }
    }
}

/// Returns whether the text is a key, or a sheet in which no answer has been written.
pub fn is_blank_or_key(text: &str) -> bool {
    let is_ours = |line: &str| {
        let is_bare_label = line.strip_suffix(':').is_some_and(|label| !label.contains(' '));
        line.is_empty() || line.starts_with(PROMPT_MARK) || line.starts_with("name:") || is_bare_label
    };
    is_key(text) || text.lines().all(is_ours)
}

pub fn is_key(text: &str) -> bool {
    text.starts_with(&format!("{PROMPT_MARK}{KEY_HEADING}"))
}
