//! `answers.txt`: blank, or filled in as a key.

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
    let mut head = vec![
        if with_key { KEY_HEADING.into() } else { String::new() },
        rubric.facts.title.clone(),
        format!("Write each answer after its label. Lines that begin with {PROMPT_MARK}are not read."),
        "In a board, / separates the rows and _ is the blank. In a goal, * may hold anything.".into(),
    ];
    head.extend(rubric.puzzles.iter().filter(|named| !named.is_hidden).map(describe));
    let (hidden, shown): (Vec<_>, Vec<_>) =
        rubric.questions.iter().partition(|question| question.column.is_hidden && !with_key);
    if !hidden.is_empty() {
        let points: Points = hidden.iter().map(|question| question.column.max).sum();
        head.push(format!("Questions on hidden boards are worth {} more.", count(points, "point")));
    }
    let name = format!("name: {}", one_line(owner.map_or("", |owner| owner.name)));
    let mut text = format!("{}\n{}\n", prompt_lines(&head.join("\n")), name.trim_end());
    for question in shown {
        let answer = if with_key { key(question, notes) } else { String::new() };
        let answer =
            if answer.contains('\n') { format!("\n{}", indent(&answer, "  ")) } else { format!(" {answer}") };
        let asked = prompt_lines(&ask(question, &rubric.puzzles));
        text += &format!("\n{asked}{}:{}\n", question.column.id, answer.trim_end());
    }
    text
}

/// Describes a puzzle in one line. The grader reads the start back from it, to tell whose sheet it is.
pub fn describe(NamedPuzzle { name, context, .. }: &NamedPuzzle) -> String {
    let puzzle = &context.puzzle;
    format!(
        "{}{}` to `{}`. \"Left\" moves the {}.{}",
        start_label(name),
        puzzle.start,
        puzzle.goal,
        context.mover.name(),
        if puzzle.metric == Metric::Tile { " A slide costs the tile's number." } else { "" }
    )
}

/// Returns a question's prompt, followed by how to answer it and what it is worth.
fn ask(question: &Question, puzzles: &[NamedPuzzle]) -> String {
    let column = &question.column;
    let mut facts = vec![question.kind.instruction().to_owned()];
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
    format!("{}\n({})", column.prompt, facts.join("; "))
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
