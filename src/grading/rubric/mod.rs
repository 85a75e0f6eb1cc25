//! Reads a rubric from TOML and checks it. If a rubric loads, every question in it can be marked.

mod batch;
pub mod copy;
mod derived;
mod fields;
mod hidden;
mod lesson;
mod programs;
mod prompt;
mod puzzles;
mod question;
mod questions;
mod searches;
mod sets;
mod shared;
mod task;
mod variants;
mod warnings;
mod words;

pub use batch::{Batch, Case, Member};
pub use fields::fill as fill_fields;
pub use lesson::{LessonSection, WidgetKind};
pub use programs::{PRINTED, Program};
pub use puzzles::NamedPuzzle;
pub use question::{Question, Supply};
pub use searches::{NamedSearch, SETTINGS as SEARCH_SETTINGS};
pub use shared::SharedFile;
pub use variants::{RubricText, Starts};
pub use variants::{VariantError, Variants};

use crate::base::fingerprint::sha256_hex;
use crate::base::source::{Diagnostic, Mistakes, Source, Span};
use crate::base::text::one_line;
use crate::grading::marksheet::{Disclosure, RubricFacts, Visibility};
use crate::grading::question::Oracles;
use crate::grading::question::toml_table::{MistakeLog, TomlTable};
use crate::reading::sheet::Labels;
use crate::search::{Budget, Solver};
use puzzles::OwnStart;
use std::sync::Arc;
use toml::de::DeTable;

/// The newest rubric format that this version reads.
const FORMAT: usize = 1;
const KEYS: &[&str] = &[
    "format",
    "title",
    "purpose",
    "copy",
    "disclosure",
    "visibility",
    "budget",
    "words",
    "puzzles",
    "searches",
    "programs",
    "questions",
    "lesson",
];

/// The name and text of each built-in rubric. The first is the default.
pub const BUILT_IN: &[(&str, &str)] = &[
    ("tile-swap", include_str!("../../../rubrics/tile-swap.toml")),
    ("tile-swap-test", include_str!("../../../rubrics/tile-swap-test.toml")),
    ("eight-puzzle", include_str!("../../../rubrics/eight-puzzle.toml")),
    ("fifteen-puzzle", include_str!("../../../rubrics/fifteen-puzzle.toml")),
    ("search-lab", include_str!("../../../rubrics/search-lab.toml")),
    ("one-route", include_str!("../../../rubrics/one-route.toml")),
    ("solver", include_str!("../../../rubrics/solver.toml")),
];

/// The limits on the search that the flags or the rubric set. Either may be unset.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub nodes: Option<u64>,
    pub memory_mib: Option<u64>,
}

impl From<Budget> for Limits {
    fn from(budget: Budget) -> Limits {
        Limits { nodes: Some(budget.nodes), memory_mib: Some(budget.memory_mib) }
    }
}

impl Limits {
    /// Returns these limits, with `other`'s for those that are unset.
    pub fn or(self, other: Budget) -> Budget {
        Budget {
            nodes: self.nodes.unwrap_or(other.nodes),
            memory_mib: self.memory_mib.unwrap_or(other.memory_mib),
        }
    }
}

/// Whether the workshop may hold right answers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    Practice,
    #[default]
    Assessment,
}

/// How a run came by its rubric. The less was said, the sooner work that does not fit it stops the run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Provenance {
    Named,
    /// It lay in the usual place.
    Found,
    /// It is the lesson, because there was no other.
    Fallback,
}

/// A homework's puzzles, questions and points. A rubric that loads can judge every answer.
///
/// ```
/// let rubric = slidegrade::Rubric::built_in("eight-puzzle")?;
/// assert!(rubric.question_ids().count() > 1);
/// # Ok::<(), slidegrade::Error>(())
/// ```
pub struct Rubric {
    /// The TOML that it was read from.
    pub(crate) text: String,
    pub(crate) provenance: Provenance,
    pub(crate) purpose: Purpose,
    /// It was written by `handout`, for students to check their work with.
    pub(crate) is_copy: bool,
    pub(crate) lesson: Vec<LessonSection>,
    /// In one student's variant of a seeded rubric, that student's starts.
    pub(crate) own_starts: variants::Starts,
    /// A solver with the rubric's budget.
    pub(crate) solver: Solver,
    pub(crate) facts: RubricFacts,
    pub(crate) puzzles: Vec<NamedPuzzle>,
    pub(crate) searches: Vec<NamedSearch>,
    pub(crate) questions: Vec<Question>,
    pub(crate) batches: Vec<Arc<Batch>>,
    /// The labels that mark each question's answer on a sheet.
    pub(crate) labels: Labels,
    pub(crate) shared_files: Vec<SharedFile>,
}

impl Rubric {
    /// Reads a rubric. `flags` override its own budget. The error holds every mistake, each with its line.
    pub(crate) fn read(source: &Source, solver: &Solver, flags: Limits) -> Result<Rubric, Mistakes> {
        Rubric::read_with(source, solver, flags, Variation::default())
    }

    fn read_with(
        source: &Source,
        solver: &Solver,
        flags: Limits,
        variation: Variation,
    ) -> Result<Rubric, Mistakes> {
        let (rubric, mistakes) = parse(source, solver, flags, variation);
        rubric.filter(|_| mistakes.is_empty()).ok_or_else(|| Mistakes::new(mistakes, source))
    }

    /// Reads a rubric that is being edited. With mistakes it may lack puzzles and questions, and must not grade.
    pub(crate) fn draft(source: &Source, solver: &Solver) -> (Option<Rubric>, Mistakes) {
        let (rubric, mistakes) = parse(source, solver, Limits::default(), Variation::default());
        (rubric, Mistakes::new(mistakes, source))
    }

    /// Returns the program of each batch that has one.
    pub(crate) fn programs(&self) -> impl Iterator<Item = (&Program, &Batch)> {
        self.batches.iter().filter_map(|batch| Some((batch.supply.program()?, &**batch)))
    }
}

/// What a second reading of a rubric has that the first had not.
#[derive(Clone, Copy, Default)]
struct Variation<'a> {
    /// One student's starts on the seeded puzzles.
    own: &'a [OwnStart<'a>],
    /// The first reading's batches, so that no set is drawn or solved again.
    batches: &'a [Arc<Batch>],
}

fn parse(
    source: &Source,
    solver: &Solver,
    flags: Limits,
    variation: Variation,
) -> (Option<Rubric>, Vec<Diagnostic>) {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    if !errors.is_empty() {
        return (None, syntax_mistakes(&errors, source));
    }
    let mistakes = MistakeLog::default();
    let rubric =
        read(TomlTable::new(table.get_ref(), Span::default(), &mistakes), source, solver, flags, variation);
    (rubric, mistakes.take())
}

/// Whether the text is meant as a rubric, even one with mistakes. An answer sheet in TOML is not.
pub fn looks_like_rubric(text: &str) -> bool {
    let (table, _) = DeTable::parse_recoverable(text);
    let questions = table.get_ref().get("questions").and_then(|value| value.get_ref().as_array());
    questions.is_some_and(|tables| tables.iter().any(|table| table.get_ref().get("kind").is_some()))
}

/// Returns at most one mistake for each line, since one typo can cause several parser errors.
fn syntax_mistakes(errors: &[toml::de::Error], source: &Source) -> Vec<Diagnostic> {
    let mistake = |error: &toml::de::Error| {
        let span = Span::from(error.span().unwrap_or_default());
        let line = source
            .whole()
            .lines()
            .find(|line| line.span.end() >= span.start())
            .map_or("", |line| line.text());
        let help = match error.message() {
            _ if line.contains(['“', '”', '„', '‘', '’']) => {
                "replace the curly quotes by straight ones: \""
            }
            _ if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) => {
                "this line has a non-breaking or a wide space: type it again as a plain one"
            }
            message if message.contains("duplicate") => {
                "keep one of the two; each question begins with its own [[questions]]"
            }
            _ if line.contains('\\') => "write a path with `/`, or put it in single quotes",
            _ => "a line is `key = \"text\"`, `key = 1.5` or a heading such as [[questions]]",
        };
        Diagnostic::new(span, format!("this is not valid TOML: {}", one_line(error.message()))).help(help)
    };
    let mut mistakes: Vec<Diagnostic> = errors.iter().take(200).map(mistake).collect();
    mistakes.sort_by_key(|mistake| mistake.span.start());
    mistakes.dedup_by_key(|mistake| source.lines(Span::new(mistake.span.start(), mistake.span.start())));
    mistakes
}

fn read_limits(top: TomlTable) -> Option<Limits> {
    let table = top.table(top.get("budget")?, "[budget]")?;
    table.allow_only(&["nodes", "memory_mib"]);
    let limit = |key| table.whole(key).map(|limit| limit as u64);
    Some(Limits { nodes: limit("nodes"), memory_mib: limit("memory_mib") })
}

fn read(
    top: TomlTable,
    source: &Source,
    solver: &Solver,
    flags: Limits,
    variation: Variation,
) -> Option<Rubric> {
    match top.whole("format") {
        Some(format) if format > FORMAT => {
            let message = format!(
                "the rubric has format {format}, and this version of `grade` reads up to format {FORMAT}"
            );
            return top.fail("format", message, "install a newer `grade`");
        }
        Some(0) => {
            top.fail::<()>("format", "there is no format 0", format!("write `format = {FORMAT}`"));
        }
        _ => {}
    }
    top.allow_only(KEYS);
    let facts = RubricFacts {
        name: source.name.clone(),
        title: top.string("title").unwrap_or("Homework").to_owned(),
        sha256: sha256_hex(&source.text),
        disclosure: top.one_of("disclosure", Disclosure::NAMES).unwrap_or_default(),
        budget: flags.or(read_limits(top).unwrap_or_default().or(Budget::GRADING)),
    };
    let oracles = Oracles::new(solver.with_budget(facts.budget));
    let words = words::read(top).unwrap_or_default().into();
    let puzzles = puzzles::read(top, &oracles, &words, variation);
    let tables =
        top.get("questions").and_then(|value| value.get_ref().as_array()).filter(|tables| !tables.is_empty());
    if tables.is_none() {
        if top.flag("copy") {
            let message = "this copy has nothing to check: every question is about a hidden puzzle";
            return top.fail(
                "copy",
                message,
                "to check a route of your own, give its board in place of a rubric",
            );
        }
        top.fail::<()>(
            "questions",
            "the rubric has no list of questions",
            "begin each with [[questions]]; `grade init` writes a rubric to start from",
        );
    }
    let (searches, programs) = (searches::read(top), programs::read(top));
    let mut reader = questions::QuestionReader::new(
        &puzzles,
        &searches,
        &programs,
        &oracles,
        top.one_of("visibility", Visibility::NAMES).unwrap_or_default(),
    );
    let tables = tables.into_iter().flatten().filter_map(|value| top.table(value, "[[questions]]"));
    let mut questions: Vec<Question> = Vec::new();
    for (at, table) in tables.enumerate() {
        for question in reader.read(at, table) {
            hidden::check_own_file(table, &question, &questions);
            questions.push(question);
        }
    }

    let asked =
        Vec::from_iter(questions.iter().filter_map(|question| question.kind.asks_optimum_of().cloned()));
    questions::withhold_asked_optima(&mut questions, asked);
    let puzzles: Vec<NamedPuzzle> = puzzles.into_iter().filter_map(|(_, puzzle)| puzzle).collect();
    let lesson = lesson::read(top, &puzzles, &searches, &oracles.solver, &questions, top.is_faultless());
    let purposes = [("practice", Purpose::Practice), ("assessment", Purpose::Assessment)];
    let mut rubric = Rubric {
        text: source.text.clone(),
        provenance: Provenance::Named,
        purpose: top.one_of("purpose", &purposes).unwrap_or_default(),
        is_copy: top.flag("copy"),
        own_starts: Vec::new(),
        lesson,
        solver: oracles.solver,
        facts,
        puzzles,
        searches: searches.into_iter().filter_map(|(_, search)| search).collect(),
        questions,
        batches: Vec::new(),
        shared_files: Vec::new(),
        labels: Labels::new(&[]),
    };
    if top.is_faultless() {
        rubric.form_batches(variation.batches).unwrap_or_else(|mistakes| top.log(mistakes));
    }
    rubric.labels = Labels::new(&Vec::from_iter(rubric.questions.iter().map(Question::naming)));
    rubric.shared_files = shared::shared_files(&rubric.questions);
    Some(rubric)
}
