//! What the page shows of a rubric while it is edited.

use super::protocol::TextFile;
use crate::base::message::sentence;
use crate::base::points::Points;
use crate::base::source::{Diagnostic, Source};
use crate::grading::rubric::{Limits, NamedPuzzle, Purpose, Rubric};
use crate::puzzle::Tile;
use crate::search::{Distance, Solver};
use serde::Serialize;

const MISTAKES_SHOWN: usize = 50;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// If there are any, all else is empty.
    mistakes: Vec<RubricMistake>,
    title: String,
    is_practice: bool,
    warnings: Vec<String>,
    puzzles: Vec<PuzzlePreview>,
    questions: Vec<QuestionPreview>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RubricMistake {
    /// Offsets in UTF-16 units, as JavaScript counts them.
    from: usize,
    to: usize,
    line: usize,
    message: String,
    help: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzlePreview {
    name: String,
    columns: usize,
    start: Vec<Tile>,
    goal: Vec<Option<Tile>>,
    /// The optimum in words.
    optimum: String,
    /// Whether a longer search may find the optimum.
    is_undecided: bool,
    seed: Option<String>,
    is_hidden: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
struct QuestionPreview {
    id: String,
    prompt: String,
    points: Points,
    is_route: bool,
    /// The index of its puzzle.
    puzzle: Option<usize>,
}

pub fn preview(file: &TextFile, solver: &Solver, prove: bool) -> Preview {
    let rubric = match Rubric::load(&Source::new(&file.name, &file.text), solver, Limits::default()) {
        Ok(rubric) => rubric,
        Err(mistakes) => {
            let shown = mistakes.diagnostics().iter().take(MISTAKES_SHOWN);
            return Preview {
                mistakes: shown.map(|it| mistake(it, &file.text)).collect(),
                ..Preview::default()
            };
        }
    };
    let questions = rubric.questions.iter().map(|question| QuestionPreview {
        id: question.column.id.clone(),
        prompt: question.column.prompt.clone(),
        points: question.column.max,
        is_route: question.is_route(),
        puzzle: question
            .puzzle
            .as_ref()
            .and_then(|(name, _)| rubric.puzzles.iter().position(|it| it.name == *name)),
    });
    Preview {
        mistakes: Vec::new(),
        title: rubric.facts.title.clone(),
        is_practice: rubric.purpose == Purpose::Practice,
        warnings: rubric.warnings(),
        puzzles: rubric.puzzles.iter().map(|named| puzzle(named, prove)).collect(),
        questions: questions.collect(),
    }
}

fn mistake(diagnostic: &Diagnostic, text: &str) -> RubricMistake {
    let before = |offset: usize| &text[..text.floor_char_boundary(offset)];
    let (start, end) = (before(diagnostic.span.start()), before(diagnostic.span.end()));
    RubricMistake {
        from: start.encode_utf16().count(),
        to: end.encode_utf16().count(),
        line: start.matches('\n').count() + 1,
        message: sentence(&diagnostic.message),
        help: sentence(&diagnostic.help),
    }
}

fn puzzle(named: &NamedPuzzle, prove: bool) -> PuzzlePreview {
    let puzzle = &named.context.puzzle;
    let distance = match named.stated {
        Some(stated) => Distance::Exact(stated),
        None if prove => named.oracle.optimum(),
        None => named.oracle.quick_search().distance,
    };
    let best = puzzle.metric.best();
    let optimum = match distance {
        Distance::Exact(0) => "The start meets the goal already.".into(),
        Distance::Exact(cost) => format!("A {best} route has {}.", puzzle.metric.amount(cost)),
        Distance::Unreachable => "No route reaches the goal.".into(),
        Distance::AtLeast(least) => format!("A {best} route has at least {}.", puzzle.metric.amount(least)),
    };
    PuzzlePreview {
        name: named.name.clone(),
        columns: puzzle.start.shape().columns(),
        start: puzzle.start.cells().to_vec(),
        goal: puzzle.goal.cells().to_vec(),
        optimum,
        is_undecided: matches!(distance, Distance::AtLeast(_)),
        seed: named.seed.clone(),
        is_hidden: named.is_hidden,
    }
}
