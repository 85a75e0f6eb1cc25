//! The instructor's inputs: which rubric is meant, and puzzles given as flags.

use super::args::{GoalArgs, RubricArg};
use super::{CliError, print_warning, shown};
use crate::api::{NamedFile, Rubric, parse_goal_of, parse_start, read_roster_for};
use crate::base::source::Source;
use crate::base::text::one_line;
use crate::course::SetupError;
use crate::course::roster::Roster;
use crate::grading::rubric::{BUILT_IN, Limits, Provenance, looks_like_rubric};
use crate::intake::decode::plain_text;
use crate::intake::submission::FolderItem;
use crate::puzzle::{Goal, Metric, Puzzle};
use crate::search::Solver;
use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

const LARGEST_INPUT: u64 = 1 << 30;
/// A larger file is not looked into to see whether it is a rubric.
const LARGEST_RUBRIC: usize = 1 << 20;

/// Reads one of the instructor's files.
pub fn read_file(path: &Path) -> Result<NamedFile, CliError> {
    let unread = |error| CliError::Read(path.to_owned(), error);
    let facts = fs::metadata(path).map_err(unread)?;
    if facts.is_dir() || facts.len() > LARGEST_INPUT {
        return Err(CliError::NotAnInputFile(path.to_owned()));
    }
    Ok(NamedFile::new(shown(path), fs::read(path).map_err(unread)?))
}

pub fn read_stdin() -> Result<Vec<u8>, CliError> {
    let mut bytes = Vec::new();
    std::io::stdin().take(LARGEST_INPUT).read_to_end(&mut bytes).map_err(CliError::Stdin)?;
    Ok(bytes)
}

pub fn print_warnings(rubric: &Rubric) {
    rubric.warnings().iter().for_each(|warning| print_warning(warning));
}

pub fn read_optional(path: Option<&Path>) -> Result<Option<NamedFile>, CliError> {
    path.map(read_file).transpose()
}

/// Reads the roster, if a path is given. A seeded rubric needs one.
pub fn roster_for(
    rubric: &Rubric,
    path: Option<&Path>,
    columns: &[(String, String)],
) -> Result<Option<Roster>, CliError> {
    Ok(read_roster_for(rubric, read_optional(path)?.as_ref(), columns)?)
}

/// The rubric that a command uses.
pub struct RubricChoice {
    place: RubricSource,
    pub provenance: Provenance,
}

enum RubricSource {
    /// The user gave its path.
    Given(PathBuf),
    /// It was found by its name, or by default.
    Found(PathBuf),
    /// The name and text of a built-in rubric.
    BuiltIn(&'static str, &'static str),
}

impl RubricChoice {
    pub fn new(arg: &RubricArg) -> Result<RubricChoice, CliError> {
        let (local, lesson) = (local_names(), BUILT_IN[0].0);
        let (place, provenance) = match (&arg.rubric, &local[..]) {
            (Some(path), _) if path.is_file() => (RubricSource::Given(path.clone()), Provenance::Named),
            (Some(name), _) => (RubricSource::of(&name.to_string_lossy(), local)?, Provenance::Named),
            (None, _) if Path::new("rubric.toml").exists() => {
                (RubricSource::Found("rubric.toml".into()), Provenance::Found)
            }
            (None, [only]) if only != lesson => (RubricSource::of(&only.clone(), local)?, Provenance::Found),
            (None, [_, _, ..]) if !local.iter().any(|name| name == lesson) => {
                return Err(CliError::SeveralRubrics(local));
            }
            (None, _) => (RubricSource::of(lesson, local)?, Provenance::Fallback),
        };
        let choice = RubricChoice { place, provenance };
        choice.check_none_in(Path::new("."))?;
        Ok(choice)
    }

    /// Fails if the lesson would be used for want of a rubric, though one lies in `folder`.
    pub fn check_none_in(&self, folder: &Path) -> Result<(), CliError> {
        match self.provenance {
            Provenance::Fallback => {
                self.check_none_among(folder, &FolderItem::in_folder(folder).unwrap_or_default())
            }
            _ => Ok(()),
        }
    }

    /// The same, for the `items` of a folder or a zip.
    pub fn check_none_among(&self, folder: &Path, items: &[FolderItem]) -> Result<(), CliError> {
        let is_rubric = |item: &&FolderItem| {
            // Notepad and some browsers add `.txt`.
            let has_ending = item.name.to_lowercase().trim_end_matches(".txt").ends_with(".toml");
            let text = || plain_text(&item.bytes(LARGEST_RUBRIC).ok()?).ok();
            has_ending && !item.is_junk() && text().is_some_and(|text| looks_like_rubric(&text))
        };
        match items.iter().filter(|_| self.provenance == Provenance::Fallback).find(is_rubric) {
            Some(item) if folder == Path::new(".") => {
                Err(CliError::RubricNotChosen(item.name.clone().into()))
            }
            Some(item) => Err(CliError::RubricNotChosen(folder.join(&item.name))),
            None => Ok(()),
        }
    }

    /// Returns the rubric's file, if it was found and not given by its path.
    pub fn found_path(&self) -> Option<&Path> {
        self.path().filter(|_| matches!(self.place, RubricSource::Found(_)))
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            RubricSource::Given(path) | RubricSource::Found(path) => Some(path),
            RubricSource::BuiltIn(..) => None,
        }
    }

    pub fn load(&self, solver: &Solver, flags: Limits) -> Result<Rubric, CliError> {
        let source = match &self.place {
            RubricSource::Given(path) | RubricSource::Found(path) => read_file(path)?.source()?,
            RubricSource::BuiltIn(name, text) => Source::new(*name, *text),
        };
        Ok(Rubric { provenance: self.provenance, ..Rubric::read(&source, solver, flags)? })
    }

    /// Like `load`, but it refuses the students' copy, which lacks the answers.
    pub fn load_original(&self, solver: &Solver, flags: Limits) -> Result<Rubric, CliError> {
        let rubric = self.load(solver, flags)?;
        print_warnings(&rubric);
        if rubric.is_copy { Err(SetupError::StudentsCopy(rubric.facts.name).into()) } else { Ok(rubric) }
    }

    /// Returns the line that says which rubric a run used.
    pub fn announce(&self, rubric: &Rubric) -> String {
        let built_in = if self.path().is_none() { "built-in " } else { "" };
        format!("Rubric: {built_in}{} ({})", rubric.facts.name, one_line(rubric.title()))
    }
}

impl RubricSource {
    /// Finds the rubric with this name among the `local` ones, or else among the built-in ones.
    fn of(name: &str, local: Vec<String>) -> Result<RubricSource, CliError> {
        if local.iter().any(|local| local == name) {
            return Ok(RubricSource::Found(format!("rubrics/{name}.toml").into()));
        }
        if let Some((name, text)) = BUILT_IN.iter().find(|(built_in, _)| *built_in == name) {
            return Ok(RubricSource::BuiltIn(name, text));
        }
        let known =
            BTreeSet::from_iter(local.into_iter().chain(BUILT_IN.iter().map(|(name, _)| name.to_string())));
        Err(CliError::NoSuchRubric { name: name.into(), known: known.into_iter().collect() })
    }
}

/// Returns the names of the rubrics in `./rubrics`, sorted.
fn local_names() -> Vec<String> {
    let entries = fs::read_dir("rubrics").into_iter().flatten().flatten();
    let names =
        entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".toml")?.to_owned()));
    let mut names: Vec<String> = names.filter(|name| !name.starts_with('.')).collect();
    names.sort();
    names
}

impl GoalArgs {
    /// Returns the puzzle with this start. `own_goal`, from the same line of input, overrides the flags.
    pub fn puzzle(&self, start_text: &str, own_goal: Option<&str>) -> Result<Puzzle, CliError> {
        let start = parse_start(start_text)?;
        let goal = match (own_goal.or(self.goal.as_deref()), self.swap) {
            (Some(text), _) => parse_goal_of(text, &start)?,
            (None, Some((a, b))) => Goal::swap(&start, a, b).map_err(|why| CliError::Swap(a, b, why))?,
            (None, None) => Goal::in_order(&start),
        };
        let metric = if self.cost.as_deref() == Some("tile") { Metric::Tile } else { Metric::Moves };
        Ok(Puzzle { start, goal, metric })
    }
}
