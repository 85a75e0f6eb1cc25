//! What the page shows of a rubric while it is edited.

use super::edit::PathStep;
use super::problem::Problem;
use super::protocol::TextFile;
use crate::base::message::sentence;
use crate::base::points::Points;
use crate::base::source::{Diagnostic, Source, Span};
use crate::base::text::count;
use crate::grading::rubric::{NamedPuzzle, Question, Rubric};
use crate::output::handout::{Handout, HandoutError, check_secrecy, how_to_answer};
use crate::puzzle::Tile;
use crate::search::{Distance, Solver};
use serde::Serialize;
use toml::de::{DeTable, DeValue};

const MISTAKES_SHOWN: usize = 50;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// If there are any, the puzzles and questions that have them may be missing.
    mistakes: Vec<RubricMistake>,
    title: String,
    /// In a test, the question whose moves solve a route question.
    gives_route_away: Option<String>,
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
    /// The key or the table that it is about.
    path: Vec<PathStep>,
    message: String,
    help: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzlePreview {
    name: String,
    columns: usize,
    /// Of a set, the first board, which only tells the pieces.
    start: Vec<Tile>,
    /// The boards, if it is a set.
    starts: Option<Vec<Vec<Tile>>>,
    goal: Vec<Option<Tile>>,
    /// The optimum in words.
    optimum: String,
    /// The optimum, if it is known.
    cost: Option<u64>,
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
    /// The index of its `[[questions]]` table.
    table: usize,
    /// The board that it begins on, and the moves that it gives as the cells of each slide.
    start: Option<Vec<Tile>>,
    moves: Vec<[usize; 2]>,
    answer: Option<String>,
    is_extra: bool,
    /// For a question on a set or about a program, a sentence on how it is answered.
    how: Option<String>,
    is_about_program: bool,
}

pub fn preview(file: &TextFile, solver: &Solver, prove: bool) -> Preview {
    let (rubric, mistakes) = Rubric::draft(&Source::new(&file.name, &file.text), solver);
    let top = DeValue::Table(DeTable::parse(&file.text).map(|top| top.into_inner()).unwrap_or_default());
    let shown = mistakes.diagnostics().iter().take(MISTAKES_SHOWN);
    let mistakes = shown.map(|it| mistake(it, &file.text, &top)).collect();
    let Some(rubric) = rubric else { return Preview { mistakes, ..Preview::default() } };
    Preview {
        mistakes,
        title: rubric.facts.title.clone(),
        gives_route_away: match check_secrecy(&rubric) {
            Err(HandoutError::GivesRouteAway { question, .. }) => Some(question),
            _ => None,
        },
        puzzles: (0..rubric.puzzles.len()).map(|at| puzzle(&rubric, at, prove)).collect(),
        questions: rubric.questions.iter().map(|it| question(it, &rubric)).collect(),
        warnings: rubric.warnings(),
    }
}

/// Returns the page that a student gets. On a seeded puzzle it has the start of a made-up student.
pub fn workshop(rubric: &Rubric) -> Result<String, Problem> {
    let own = rubric.is_seeded().then(|| rubric.of_student("preview")).transpose()?;
    let [page, ..] = Handout::new(own.as_ref().unwrap_or(rubric), None, false)?.files;
    Ok(String::from_utf8_lossy(&page).into_owned())
}

fn question(question: &Question, rubric: &Rubric) -> QuestionPreview {
    let named = |(name, _): &(String, _)| rubric.puzzles.iter().position(|it| it.name == *name);
    let is_on_set =
        question.puzzle.as_ref().and_then(named).is_some_and(|at| rubric.puzzles[at].starts.is_some());
    QuestionPreview {
        id: question.column.id.clone(),
        prompt: question.column.prompt.clone(),
        points: question.column.max,
        is_route: question.is_route(),
        puzzle: question.puzzle.as_ref().and_then(named),
        table: question.table,
        start: question
            .column
            .puzzle
            .as_ref()
            .filter(|_| !is_on_set)
            .map(|puzzle| puzzle.start.cells().to_vec()),
        moves: question.given.iter().flat_map(|walk| walk.slides()).map(|slide| slide.cells()).collect(),
        answer: question.kind.right_answer(),
        is_extra: question.column.extra,
        how: how_to_answer(question),
        is_about_program: question.column.is_about_program(),
    }
}

fn mistake(diagnostic: &Diagnostic, text: &str, top: &DeValue) -> RubricMistake {
    let before = |offset: usize| &text[..text.floor_char_boundary(offset)];
    let (start, end) = (before(diagnostic.span.start()), before(diagnostic.span.end()));
    RubricMistake {
        from: start.encode_utf16().count(),
        to: end.encode_utf16().count(),
        line: start.matches('\n').count() + 1,
        path: path_to(diagnostic.span, top).unwrap_or_default(),
        message: sentence(&diagnostic.message),
        help: sentence(&diagnostic.help),
    }
}

/// Returns the way from `value` to the innermost key or value that has this span.
fn path_to(span: Span, value: &DeValue) -> Option<Vec<PathStep>> {
    let keys = value.as_table().into_iter().flatten();
    let keys = keys.map(|(key, inner)| (PathStep::Key(key.get_ref().to_string()), key.span(), inner));
    let items = value.as_array().into_iter().flatten().enumerate();
    let items = items.map(|(at, inner)| (PathStep::Index(at), inner.span(), inner));
    keys.chain(items).find_map(|(step, key_span, inner)| {
        let is_here = [key_span, inner.span()].contains(&span.range());
        let rest = path_to(span, inner.get_ref()).or(is_here.then(Vec::new))?;
        Some([vec![step], rest].concat())
    })
}

/// Returns the puzzle's optimum, and a sentence on it.
fn optimum(named: &NamedPuzzle, prove: bool) -> (Option<Distance>, String) {
    let puzzle = &named.context.puzzle;
    let distance = match named.stated {
        Some(stated) => Distance::Exact(stated),
        None if prove => named.oracle.optimum(),
        None => named.oracle.quick_search().distance,
    };
    let best = puzzle.metric.best();
    let words = match distance {
        Distance::Exact(0) => "The start meets the goal already.".into(),
        Distance::Exact(cost) => format!("A {best} route has {}.", puzzle.metric.amount(cost)),
        Distance::Unreachable => "No route reaches the goal.".into(),
        Distance::AtLeast(least) => format!("A {best} route has at least {}.", puzzle.metric.amount(least)),
    };
    (Some(distance), words)
}

/// Returns a sentence on a set. Its optima are known once a question is asked of it.
fn describe_set(rubric: &Rubric, at: usize) -> String {
    let cases = rubric.batches.iter().find(|batch| batch.puzzle == at).map_or(&[][..], |batch| &batch.cases);
    let moves = Vec::from_iter(cases.iter().filter_map(|case| case.moves));
    let range = match moves.iter().min().zip(moves.iter().max()) {
        Some((least, most)) if least < most => format!(", {least} to {most} moves from the goal"),
        Some((_, most)) => format!(", {} from the goal", count(most, "move")),
        None => String::new(),
    };
    let others = match cases.len() - moves.len() {
        0 => String::new(),
        others => format!(" No route was found for {others} of them."),
    };
    format!("A set of {}{range}.{others}", count(rubric.puzzles[at].boards().len(), "board"))
}

fn puzzle(rubric: &Rubric, at: usize, prove: bool) -> PuzzlePreview {
    let named = &rubric.puzzles[at];
    let puzzle = &named.context.puzzle;
    let (distance, optimum) =
        if named.starts.is_some() { (None, describe_set(rubric, at)) } else { optimum(named, prove) };
    PuzzlePreview {
        name: named.name.clone(),
        columns: puzzle.start.shape().columns(),
        start: puzzle.start.cells().to_vec(),
        starts: named.starts.as_ref().map(|all| all.iter().map(|board| board.cells().to_vec()).collect()),
        goal: puzzle.goal.cells().to_vec(),
        optimum,
        cost: if let Some(Distance::Exact(cost)) = distance { Some(cost) } else { None },
        is_undecided: matches!(distance, Some(Distance::AtLeast(_))),
        seed: named.seed.clone(),
        is_hidden: named.is_hidden,
    }
}
