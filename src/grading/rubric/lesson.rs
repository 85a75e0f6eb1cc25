//! The `[[lesson]]` tables: the workshop page, section by section.

use super::hidden::check_not_spelt_out;
use super::searches::{Searches, named_in};
use super::{NamedPuzzle, Question};
use crate::base::text::{quote, suggest};
use crate::grading::question::CourseSearch;
use crate::grading::question::toml_table::TomlTable;
use crate::puzzle::Walk;
use crate::search::Solver;

/// What a section shows below its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WidgetKind {
    Puzzle,
    Board,
    Example,
    Search,
    Steps,
    Pairs,
}

impl WidgetKind {
    const NAMES: &[(&str, WidgetKind)] = &[
        ("puzzle", WidgetKind::Puzzle),
        ("board", WidgetKind::Board),
        ("example", WidgetKind::Example),
        ("search", WidgetKind::Search),
        ("steps", WidgetKind::Steps),
        ("pairs", WidgetKind::Pairs),
    ];
}

/// One section of the workshop page.
#[derive(Clone, Default)]
pub struct LessonSection {
    pub title: String,
    /// Markdown.
    pub text: String,
    pub show: Option<WidgetKind>,
    /// An index into the rubric's puzzles.
    pub puzzle: Option<usize>,
    /// Indexes into the rubric's questions.
    pub questions: Vec<usize>,
    /// The worked example, where the section gives one.
    pub example: Option<Walk>,
    /// The search that the section steps through.
    pub search: Option<CourseSearch>,
}

/// Reads the lesson. `check_references` is false if a puzzle or a question may have been dropped for a
/// mistake of its own, since a reference to it would then be reported as well.
pub fn read(
    top: TomlTable,
    puzzles: &[NamedPuzzle],
    searches: &Searches,
    solver: &Solver,
    questions: &[Question],
    check_references: bool,
) -> Vec<LessonSection> {
    let mut sections: Vec<LessonSection> = Vec::new();
    for table in top.tables("lesson") {
        table.allow_only(&["title", "text", "show", "puzzle", "moves", "search", "questions"]);
        let title = table.require("title", "\"The rules\"").and_then(|()| table.string("title"));
        let mut section = LessonSection {
            title: title.unwrap_or_default().into(),
            text: table.string("text").unwrap_or_default().into(),
            show: table.one_of("show", WidgetKind::NAMES),
            ..LessonSection::default()
        };
        if puzzles.iter().any(|puzzle| puzzle.is_spelt_in(&section.text)) {
            table.fail::<()>(
                "text",
                "the text spells out a seeded puzzle's start",
                "leave it to `show = \"puzzle\"`, which draws each student's own",
            );
        }
        check_not_spelt_out(table, &["text"], puzzles.iter());
        if check_references {
            read_widget(table, &mut section, puzzles, searches, solver, &sections);
            read_questions(table, &mut section, questions, &sections);
        }
        sections.push(section);
    }
    sections
}

/// Returns the index of `name` in `names`, or logs a mistake against `key`.
fn index_of<'a>(
    table: TomlTable,
    key: &str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    let message = || format!("there is no {} named {}", key.trim_end_matches('s'), quote(name));
    let place = names.clone().position(|other| other == name);
    place.or_else(|| table.fail(key, message(), suggest(name, names)))
}

/// Reads the keys `puzzle`, `moves` and `search` into `section`, and checks them against `show`.
fn read_widget(
    table: TomlTable,
    section: &mut LessonSection,
    puzzles: &[NamedPuzzle],
    searches: &Searches,
    solver: &Solver,
    above: &[LessonSection],
) -> Option<()> {
    if let Some(name) = table.string("puzzle") {
        let names = puzzles.iter().map(|puzzle| puzzle.name.as_str());
        section.puzzle = Some(index_of(table, "puzzle", name, names)?);
    }
    if table.has("moves") && table.string("show") != Some("example") {
        return table.fail("moves", "only a worked example has moves", "add `show = \"example\"`");
    }
    if table.has("search") && table.string("show") != Some("steps") {
        return table.fail(
            "search",
            "only a section that shows steps has a search",
            "add `show = \"steps\"`",
        );
    }
    let show = section.show?;
    let first_shown = || puzzles.iter().find(|puzzle| puzzle.is_playable());
    let Some(puzzle) = section.puzzle.map(|at| &puzzles[at]).or_else(first_shown) else {
        return table.fail("show", "the rubric has no puzzle to show", "add [puzzles.main] with a `start`");
    };
    if puzzle.is_hidden {
        return table.fail("puzzle", "the lesson shows a hidden puzzle", "show one that is not hidden");
    }
    if puzzle.starts.is_some() {
        return table.fail(
            "puzzle",
            "the lesson shows a set of boards",
            "show a puzzle that has one `start`",
        );
    }
    if show == WidgetKind::Board && above.iter().any(|other| other.show == Some(show)) {
        return table.fail("show", "the student's board is shown twice", "keep one: it serves every route");
    }
    if puzzle.is_own && table.has("moves") {
        return table.fail(
            "moves",
            "the example spells out moves, but the puzzle is seeded",
            "take out `moves`: the example is then a shortest route from each student's start",
        );
    }
    if show == WidgetKind::Steps {
        table.require("search", "\"mine\"")?;
        section.search = named_in(table, searches, &puzzle.context)?.on(&puzzle.context, solver);
    }
    section.example = table.walk(&puzzle.context);
    Some(())
}

/// Reads the key `questions` into `section`. A question may be in only one section.
fn read_questions(
    table: TomlTable,
    section: &mut LessonSection,
    questions: &[Question],
    above: &[LessonSection],
) {
    for id in table.strings("questions").unwrap_or_default() {
        let ids = questions.iter().map(|question| question.column.id.as_str());
        let Some(at) = index_of(table, "questions", id, ids) else { continue };
        if above.iter().chain([&*section]).any(|other| other.questions.contains(&at)) {
            table.fail::<()>("questions", format!("`{id}` is placed twice"), "keep it in one section");
        }
        if questions[at].column.is_hidden {
            table.fail::<()>(
                "questions",
                format!("`{id}` is about a hidden puzzle"),
                "leave it out of the lesson",
            );
        }
        section.questions.push(at);
    }
}
