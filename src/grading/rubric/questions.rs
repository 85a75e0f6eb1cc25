//! The `[[questions]]` tables. One of them may stand for a question on each of many puzzles.

use super::derived::{self, is_typed};
use super::fields;
use super::hidden::check_not_spelt_out;
use super::programs::{self, PRINTED, Programs};
use super::prompt::{check_prompt, fill_own_fields, fill_prompt};
use super::puzzles::NamedPuzzle;
use super::question::{PinnedFile, Question, Supply};
use super::searches::{self, Searches};
use super::task;
use crate::base::points::Points;
use crate::base::text::{fold, quote, suggest};
use crate::grading::marksheet::{Column, Visibility};
use crate::grading::question::setting::keys_of;
use crate::grading::question::toml_table::TomlTable;
use crate::grading::question::{
    AnswerCache, AnswerForm, Builder, KINDS, KindInput, KindSpec, Oracles, QuestionKind, ROUTE, Withheld,
};
use crate::puzzle::Puzzle;
use std::collections::HashMap;
use toml::de::DeValue;

const COMMON_KEYS: &[&str] = &[
    "id",
    "kind",
    "prompt",
    "points",
    "extra",
    "file",
    "label",
    "line",
    "puzzle",
    "puzzles",
    "program",
    "from",
    "withheld",
    "void",
    "visibility",
];
/// The fixed columns of `scores.csv`, and the label for a student's name.
const RESERVED_IDS: &[&str] = &["student", "score", "max", "pending", "name"];

type Puzzles<'a> = [(&'a str, Option<NamedPuzzle>)];

/// Reads `[[questions]]` tables, and checks that no two share an id, or a file and a label.
pub struct QuestionReader<'a> {
    puzzles: &'a Puzzles<'a>,
    searches: &'a Searches<'a>,
    programs: &'a Programs<'a>,
    oracles: &'a Oracles,
    visibility: Visibility,
    /// The ids so far: from the folded id to the id as written.
    ids: HashMap<String, String>,
    /// The pinned answers so far: from the file's key and the folded label to the question's id.
    places: HashMap<(String, String), String>,
}

impl<'a> QuestionReader<'a> {
    pub fn new(
        puzzles: &'a Puzzles<'a>,
        searches: &'a Searches<'a>,
        programs: &'a Programs<'a>,
        oracles: &'a Oracles,
        visibility: Visibility,
    ) -> QuestionReader<'a> {
        QuestionReader {
            puzzles,
            searches,
            programs,
            oracles,
            visibility,
            ids: HashMap::new(),
            places: HashMap::new(),
        }
    }

    /// Returns a question for each puzzle that the table names. `at` is the table's index.
    pub fn read(&mut self, at: usize, table: TomlTable) -> Vec<Question> {
        self.read_on(at, table, None)
    }

    /// Like `read`, but on the `only` puzzle, if there is one.
    pub fn read_on(&mut self, at: usize, table: TomlTable, only: Option<&'a NamedPuzzle>) -> Vec<Question> {
        let specs: Vec<(&str, KindSpec)> = KINDS.iter().map(|spec| (spec.name, *spec)).collect();
        let spec = table.require("kind", "\"route\"").and_then(|()| table.one_of("kind", &specs));
        // Without a kind, any kind's keys may be meant.
        let own_keys = KINDS
            .iter()
            .filter(|other| spec.is_none_or(|spec| spec.name == other.name))
            .flat_map(|spec| keys_of(spec.settings));
        table.allow_only(&COMMON_KEYS.iter().copied().chain(own_keys).collect::<Vec<_>>());
        let id = table.require("id", "\"route\"").and_then(|()| table.string("id"));
        // Without a kind, read the points as a route's, which accepts every form.
        let points = table.require("points", "2").and_then(|()| (spec.unwrap_or(ROUTE).read_points)(table));
        check_prompt(table);
        check_not_spelt_out(
            table,
            &["prompt", "choices"],
            self.puzzles.iter().filter_map(|(_, named)| named.as_ref()),
        );
        let needs_puzzle =
            matches!(spec, Some(KindSpec { builder: Builder::OnPuzzle(_), .. })) || table.has("program");
        let mut questions = Vec::new();
        let puzzles = only.map_or_else(|| self.puzzles_of(table, needs_puzzle), |it| vec![(&*it.name, only)]);
        for (name, context) in puzzles {
            let id = id.and_then(|id| self.claim_id(table, id, name));
            let file = table.string("file").or(table.has("program").then_some(PRINTED));
            let file = file.and_then(|file| self.claim_file(table, file, name, id.as_deref()?));
            let built =
                spec.and_then(|spec| self.build(table, spec, name, context, points.unwrap_or_default()));
            if let (Some(id), Some(_), Some(question)) = (id, points, built) {
                questions.push(Question {
                    column: Column {
                        id,
                        file: file.as_ref().map(|file| file.path.clone()).filter(|_| !table.has("program")),
                        ..question.column
                    },
                    file,
                    table: at,
                    ..question
                });
            }
        }
        questions
    }

    /// Returns the puzzles that the table names. If it names none, the result is one entry with no puzzle.
    fn puzzles_of(&self, table: TomlTable, needed: bool) -> Vec<(&'a str, Option<&'a NamedPuzzle>)> {
        let names = || self.puzzles.iter().map(|(name, _)| *name);
        let key = if table.has("puzzles") { "puzzles" } else { "puzzle" };
        let wanted = match (table.has("puzzle"), table.has("puzzles")) {
            (true, true) => {
                table.fail(key, "the question has both `puzzle` and `puzzles`", "keep one of them")
            }
            (true, false) => table.string(key).map(|name| vec![name]),
            (false, true) if table.get(key).and_then(|value| value.get_ref().as_str()) == Some("all") => {
                Some(names().collect())
            }
            (false, true) => table.strings(key),
            (false, false) if !needed => None,
            (false, false) => match self.puzzles {
                [] => table.fail(
                    key,
                    "the question needs a puzzle, and the rubric has none",
                    "add [puzzles.main] with a `start`",
                ),
                [(only, _)] => Some(vec![*only]),
                [(first, _), ..] => table.require(key, &format!("\"{first}\"")).and(None),
            },
        };
        if wanted.as_ref().is_some_and(Vec::is_empty) {
            table.fail::<()>(
                key,
                "no puzzle is named",
                "list the puzzles' names, or write `puzzles = \"all\"`",
            );
        }
        let find = |wanted: &str| match self.puzzles.iter().find(|(name, _)| *name == wanted) {
            Some((name, context)) => Some((*name, context.as_ref())),
            None => table.fail(
                key,
                format!("there is no puzzle named {}", quote(wanted)),
                suggest(wanted, names()),
            ),
        };
        let found: Vec<_> = wanted.unwrap_or_default().into_iter().filter_map(find).collect();
        if found.is_empty() { vec![("", None)] } else { found }
    }

    /// Returns the question's id on `puzzle`, if it is valid and not yet taken, and records it.
    fn claim_id(&mut self, table: TomlTable, written: &str, puzzle: &str) -> Option<String> {
        let id = match written.contains("{puzzle}") {
            false if table.has("puzzles") => format!("{written}-{puzzle}"),
            _ => written.replace("{puzzle}", puzzle),
        };
        let plain = id.starts_with(char::is_alphanumeric)
            && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        if !plain || id.len() > 64 || !id.contains(char::is_alphabetic) {
            let help = "use at most 64 letters, digits, `-` and `_`, with a letter among them, as in `q1`";
            return table.fail("id", format!("{} cannot be a label and a file's name", quote(&id)), help);
        }
        if RESERVED_IDS.contains(&fold(&id).as_str()) {
            return table.fail(
                "id",
                format!("`{id}` is taken by the score table or the sheet"),
                format!("choose another id, such as `{id}-1`"),
            );
        }
        match self.ids.insert(fold(&id), id.clone()) {
            Some(earlier) if earlier == id => {
                table.fail("id", format!("the id `{id}` is used twice"), "give each question its own id")
            }
            Some(earlier) => table.fail(
                "id",
                format!("`{id}` and `{earlier}` are the same label to a sheet"),
                "make them differ in more than case and hyphens",
            ),
            None => Some(id),
        }
    }

    /// Returns the question's file on `puzzle`, if no other has the same file and label, and records it.
    fn claim_file(&mut self, table: TomlTable, written: &str, puzzle: &str, id: &str) -> Option<PinnedFile> {
        let file = PinnedFile::new(fields::path(table, "file", &written.replace("{puzzle}", puzzle))?);
        // Each run of a program writes files of its own.
        let run = table.string("program").map(|program| format!("{program}\0{puzzle}\0")).unwrap_or_default();
        let label = table.string("label").map_or(id.to_owned(), |label| label.replace("{puzzle}", puzzle));
        match self.places.insert((run + &file.key, fold(&label)), id.to_owned()) {
            Some(other) => table.fail(
                "file",
                format!("`{other}` has the same file and the same label"),
                "give each question its own `label`, or its own file, as in `bfs/{puzzle}.txt`",
            ),
            None => Some(file),
        }
    }

    /// Builds the question on the puzzle called `name`. The caller fills in its id, file and table.
    fn build(
        &self,
        table: TomlTable,
        spec: KindSpec,
        name: &str,
        puzzle: Option<&NamedPuzzle>,
        points: Points,
    ) -> Option<Question> {
        let (prompt, extra) = (table.string("prompt"), table.flag("extra"));
        let label = table.string("label").map(|label| label.replace("{puzzle}", name));
        if label.as_ref().is_some_and(|label| fold(label).is_empty()) {
            return table.fail(
                "label",
                "the label has no letter",
                "write it as students' programs print it, without the colon",
            );
        }
        let is_seeded = puzzle.is_some_and(|puzzle| puzzle.is_own);
        if let Some(puzzle) = puzzle.filter(|_| is_seeded) {
            check_fits_every_start(table, puzzle)?;
        }
        let (void, supply) = (read_void(table), self.supply(table, spec, puzzle));
        let mut context = puzzle.map(|puzzle| puzzle.context.clone());
        let stated = puzzle.and_then(|puzzle| puzzle.stated).filter(|_| !table.has("from"));
        let (given, moves) = match &mut context {
            Some(context) => derived::from_and_moves(table, context, self.oracles)?,
            None => (None, None),
        };
        // Derived moves stand in the prompt and in the hashes as if they had been typed.
        let derived = moves.as_deref().map(|moves| ("moves", moves));
        let named_search = match context.as_ref().filter(|_| table.has("search")) {
            Some(context) => Some(searches::named_in(table, self.searches, context)?),
            None => None,
        };
        let search = named_search.and_then(|named| named.on(context.as_ref()?, &self.oracles.solver));
        let is_hidden = puzzle.is_some_and(|puzzle| puzzle.is_hidden);
        let kind: Box<dyn QuestionKind> = match spec.builder {
            _ if table.flag("withheld") => Box::new(Withheld { points }),
            Builder::WithoutPuzzle(build) => build(table, points)?,
            Builder::OnPuzzle(build) => build(&KindInput {
                table,
                context: context.clone()?,
                points,
                given: given.clone(),
                stated,
                oracles: self.oracles,
                search: search.clone(),
                class_starts: if table.has("from") {
                    Default::default()
                } else {
                    puzzle?.class_starts.clone()
                },
            })?,
        };
        let hash = |keys: &[&'static str]| {
            task::on_set(
                task::fingerprint(table, keys, spec, context.as_ref(), named_search, derived),
                puzzle,
            )
        };
        let template = prompt.map(str::to_owned).or(kind.prompt()).unwrap_or(spec.prompt.into());
        let template = fill_own_fields(&template, table, &kind.prompt_fields(), puzzle);
        let column = Column {
            id: String::new(),
            file: None,
            kind: spec.name,
            prompt: fill_prompt(&template, table, name, context.as_ref(), derived),
            max: if void == Some(Void::Dropped) { Points::ZERO } else { points },
            extra,
            is_seeded,
            is_hidden,
            is_void: void.is_some(),
            task: hash(&["kind", "points", "program"]),
            released_task: hash(&["kind", "prompt", "points"]),
            visibility: table.one_of("visibility", Visibility::NAMES).unwrap_or(self.visibility),
            right_answer: None,
            is_essay: kind.is_essay(),
            optimum_is_stated: stated.is_some()
                && (!kind.parts().is_empty() || kind.asks_optimum_of().is_some()),
            parts: kind.parts().into_iter().map(|(part, _)| part).collect(),
            writing: if let AnswerForm::Route(form) = kind.form() { Some(form.writing) } else { None },
            puzzle: context.as_ref().map(|context| context.puzzle.clone()),
            set: None,
        };
        Some(Question {
            column,
            kind,
            table: 0,
            cache: AnswerCache::default(),
            file: None,
            label,
            line: read_line(table),
            search,
            given,
            supply,
            member: None,
            puzzle: context.map(|context| (name.to_owned(), context)),
        })
    }

    /// Returns where the answers come from, if the question is about a program or is asked of each board of a set.
    fn supply(&self, table: TomlTable, spec: KindSpec, puzzle: Option<&NamedPuzzle>) -> Option<Supply> {
        let is_set = puzzle.is_some_and(|it| it.starts.is_some());
        let has_files = table.string("file").is_some_and(|file| fields::in_text(file).next().is_some());
        let supply = match puzzle {
            _ if table.has("program") => Supply::Program(programs::named_in(table, self.programs)?),
            None if has_files => {
                return table.fail(
                    "file",
                    "the file's name has a field, but the question has no puzzle",
                    "name a `puzzle`",
                );
            }
            _ if has_files => Supply::Files,
            _ if is_set && matches!(spec.builder, Builder::OnPuzzle(_)) => Supply::Text,
            _ => return None,
        };
        if let Some(key) = ["from", "moves"].into_iter().find(|key| table.has(key)) {
            return table.fail(
                key,
                format!("`{key}` does not go with a set or a program"),
                "ask it of one `start`",
            );
        }
        if spec.name == "text" {
            return table.fail(
                "kind",
                "a person marks free text, so it is not asked of each board",
                "choose another kind",
            );
        }
        let needs_board = is_set || puzzle?.is_hidden || puzzle?.is_own;
        if needs_board && supply.program().is_some_and(|program| !program.is_given("start")) {
            let help = "put a field such as `{start:commas}` into its `run`, `stdin` or `files`";
            return table.fail("program", "the program is never given the board", help);
        }
        Some(supply)
    }
}

/// Keeps each question's feedback from giving away the optima of the puzzles that are `asked` about.
pub fn withhold_asked_optima(questions: &mut [Question], asked: impl IntoIterator<Item = Puzzle>) {
    for puzzle in asked {
        questions.iter_mut().for_each(|question| question.kind.withhold_optimum_of(&puzzle));
    }
}

fn read_line(table: TomlTable) -> Option<usize> {
    match table.whole("line")? {
        0 => table.fail("line", "lines are counted from 1", "write `line = 1` for the first"),
        _ if !table.has("file") && !table.has("program") => {
            table.fail("line", "`line` needs a file", "add a line such as `file = \"output.txt\"`")
        }
        _ if table.has("label") => {
            table.fail("line", "the question has both `line` and `label`", "keep one of them")
        }
        line => Some(line),
    }
}

/// How a question is cancelled.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Void {
    /// `void = true`: its points are taken out of the maximum.
    Dropped,
    /// `void = "credit"`: everyone who handed in work gets its points.
    Credited,
}

fn read_void(table: TomlTable) -> Option<Void> {
    match table.get("void")?.get_ref() {
        DeValue::Boolean(is_void) => is_void.then_some(Void::Dropped),
        DeValue::String(word) if word == "credit" => Some(Void::Credited),
        _ => table.fail(
            "void",
            "`void` is `true` or `\"credit\"`",
            "`true` takes the question's points out of the maximum; `\"credit\"` gives them to everyone",
        ),
    }
}

/// Logs a mistake if a question on a seeded puzzle makes sense for only one start.
fn check_fits_every_start(table: TomlTable, puzzle: &NamedPuzzle) -> Option<()> {
    let why =
        format!("but each student has a start of their own on the seeded puzzle {}", quote(&puzzle.name));
    // A typed board takes the place of each student's start, so all that follows from it is the same for all.
    let has_one_start = is_typed(table, "from");
    if is_typed(table, "moves") && !has_one_start {
        let help = "let them follow the start, as in `moves = { route = \"random\", first = 5 }`";
        return table.fail("moves", format!("the question spells out moves, {why}"), help);
    }
    let help = "take the start out of the question, or give it a board of its own";
    if !has_one_start
        && (table.has("answer") || table.has("range"))
        && table.string("prompt").is_some_and(|prompt| prompt.contains("{start}"))
    {
        return table.fail("answer", format!("the answer is typed for one start, {why}"), help);
    }
    let spells_start =
        |key: &&str| table.strings(key).unwrap_or_default().iter().any(|text| puzzle.is_spelt_in(text));
    match ["prompt", "choices"].into_iter().find(spells_start) {
        Some(key) => table.fail(
            key,
            format!("the question spells out the start, {why}"),
            "write `{start}` in the prompt",
        ),
        None => Some(()),
    }
}
