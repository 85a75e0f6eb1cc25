//! The command-line arguments. The doc comments on commands and fields are the help text.

use crate::base::points::Points;
use crate::grading::rubric::Limits;
use crate::intake::platform::PlatformChoice;
use crate::intake::responses::DateOrder;
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;

const AFTER_HELP: &str = "\
Examples:
  grade submissions/               grade a class into results/
  grade download.zip --roster export.csv
                                   grade a platform's download, and fill in its gradebook
  grade responses.xlsx             grade the export of a form or a quiz, or a typed table
  grade check route.txt            check one route before handing it in
  grade solve \"4 1 2 / 5 _ 3\"      print a shortest route

Exit codes: 0 the work was done; 1 someone is under --fail-under, or a check failed; 2 it could not run.";

// The headings that several commands have.
const BOARD: &str = "A board with no rubric";
const BUDGET: &str = "Search budget";
const PROGRAMS: &str = "Students' programs";
const WHOSE: &str = "Whose work it is";

/// Grades sliding-tile puzzle homework
#[derive(Parser)]
#[command(name = "grade", version, after_help = AFTER_HELP)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true
)]
pub struct Cli {
    #[command(flatten)]
    pub class: ClassArgs,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Check one student's route, sheet or folder, and print the feedback
    Check(CheckArgs),
    /// Print a shortest route for a board, or for each of the rubric's puzzles
    Solve(SolveArgs),
    /// Write a built-in rubric to ./rubric.toml, to edit
    Init(InitArgs),
    /// Write the students' workshop page, a blank answer sheet and their copy of the rubric
    Handout(HandoutArgs),
    /// Write a grader to upload to Gradescope or PrairieLearn
    Bundle(BundleArgs),
    /// What a bundle's entry script runs
    #[command(hide = true)]
    Hosted {
        host: Host,
        root: PathBuf,
        #[command(flatten)]
        programs: ProgramArgs,
    },
    /// What release/build-page runs
    #[command(hide = true)]
    Page {
        #[arg(long)]
        engine: PathBuf,
        #[arg(long)]
        samples: PathBuf,
        #[arg(long)]
        out: PathBuf,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
    /// Print the JSON Schema of results.json
    Schema,
}

#[derive(Args)]
pub struct RubricArg {
    /// A file, or the name of a rubric in rubrics/ or built in
    /// [default: ./rubric.toml, else the only one in rubrics/, else tile-swap]
    #[arg(long, value_name = "R")]
    pub rubric: Option<PathBuf>,
}

#[derive(Args)]
pub struct BudgetArgs {
    /// The most nodes to search for one puzzle, such as 500M or 20G [default: the rubric's, else 500M; 20G for solve]
    #[arg(long, value_name = "N", value_parser = nodes, help_heading = BUDGET)]
    pub max_nodes: Option<u64>,
    /// The most memory for one search, in MiB [default: the rubric's, else 400; 1536 for solve]
    #[arg(long, value_name = "MIB", help_heading = BUDGET)]
    pub max_memory: Option<u64>,
}

impl BudgetArgs {
    pub fn limits(&self) -> Limits {
        Limits { nodes: self.max_nodes, memory_mib: self.max_memory }
    }
}

#[derive(Args)]
pub struct ProgramArgs {
    /// Run students' programs without confining them. Only for a machine that is thrown away afterwards
    #[arg(long, help_heading = PROGRAMS)]
    pub unconfined: bool,
}

#[derive(Args)]
pub struct RosterColumnsArg {
    /// Say which column of the roster holds the id, name, email or group, as in name=Nombre. Can be repeated
    #[arg(long = "roster-column", value_name = "ROLE=HEADING", requires = "roster", value_parser = role_and_heading, help_heading = WHOSE)]
    pub pairs: Vec<(String, String)>,
}

#[derive(Args)]
pub struct ClassArgs {
    /// A folder or a zip that holds each student's work, such as a course platform's download, or a
    /// spreadsheet (.csv, .xlsx or .ods) with a row for each response. Several are graded as one class
    #[arg(required = true)]
    pub submissions: Vec<PathBuf>,
    #[command(flatten)]
    pub rubric: RubricArg,
    /// Where the results go
    #[arg(long, value_name = "DIR", default_value = "results")]
    pub out: PathBuf,
    /// A table of a person's marks, with the columns student, question, points and comment. Can be repeated
    #[arg(long, value_name = "FILE", help_heading = "Marking")]
    pub marks: Vec<PathBuf>,
    /// The students' ids or names, or the platform's gradebook export, which is written back
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    #[command(flatten)]
    pub roster_columns: RosterColumnsArg,
    /// The gradebook's column to fill in [default: the one named like the rubric's title]
    #[arg(long, value_name = "NAME", requires = "roster", help_heading = "Gradebook")]
    pub column: Option<String>,
    /// Write each score to the gradebook as the same share of the column's maximum
    #[arg(long, requires = "roster", help_heading = "Gradebook")]
    pub scale: bool,
    /// Write each score as it is, although the column is worth other points than the rubric
    #[arg(long, requires = "roster", conflicts_with = "scale", help_heading = "Gradebook")]
    pub no_scale: bool,
    /// Take the grader's proposal for every answer that waits in review. Essays and photos still wait
    #[arg(long, help_heading = "Marking")]
    pub accept_unreviewed: bool,
    /// A table of students and their `group`, where the roster has no such column
    #[arg(long, value_name = "FILE", requires = "roster", help_heading = WHOSE)]
    pub groups: Option<PathBuf>,
    /// Give the work with this id to this student of the roster, or with `WORK=` to nobody. Can be repeated
    #[arg(long = "match", value_name = "WORK=ID", requires = "roster", value_parser = work_and_id, help_heading = WHOSE)]
    pub matches: Vec<(String, String)>,
    /// A table of such matches, with the columns `work` and `student`
    #[arg(long = "matches", value_name = "FILE", requires = "roster", help_heading = WHOSE)]
    pub matches_file: Option<PathBuf>,
    /// The assignment to grade in Teams' folders [default: the only one, or the one named like the rubric's title]
    #[arg(long, value_name = "NAME", help_heading = "Downloads and spreadsheets")]
    pub assignment: Option<String>,
    /// Whose download it is [default: recognised]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Downloads and spreadsheets")]
    pub platform: Option<PlatformChoice>,
    /// Read a spreadsheet's column, given by its letter or heading, as a question's id, name, student (an id),
    /// timestamp or attempt, or with `COLUMN=` not at all. Can be repeated
    #[arg(long, value_name = "COLUMN=WHAT", value_parser = column_and_use, help_heading = "Downloads and spreadsheets")]
    pub read_column: Vec<(String, String)>,
    /// The workbook's sheet that holds the responses [default: every sheet that does]
    #[arg(long, value_name = "NAME", help_heading = "Downloads and spreadsheets")]
    pub sheet: Option<String>,
    /// How a spreadsheet's dates, such as 10/2/2026, are read [default: worked out]
    #[arg(long, value_name = "ORDER", help_heading = "Downloads and spreadsheets")]
    pub dates: Option<DateOrder>,
    /// A kept results.json, or its folder, to list changed marks against [default: the one that is replaced]
    #[arg(long, value_name = "RESULTS", help_heading = "Marking")]
    pub against: Option<PathBuf>,
    /// Exit with 1 if a student is under this percentage, even with all pending points
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    pub fail_under: Option<Points>,
    /// Only run the programs of the Kth of N parts of the class, and keep their outputs for a last run without this flag
    #[arg(long, value_name = "K/N", value_parser = shard, conflicts_with = "fail_under", help_heading = PROGRAMS)]
    pub shard: Option<(usize, usize)>,
    #[command(flatten)]
    pub programs: ProgramArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[derive(Args)]
pub struct GoalArgs {
    /// The goal; `*` is a cell that may hold anything [default: the tiles in order, blanks last]
    #[arg(long, value_name = "BOARD", requires = "start", help_heading = BOARD)]
    pub goal: Option<String>,
    /// The goal is to exchange these two tiles
    #[arg(long, value_name = "A,B", requires = "start", conflicts_with = "goal", value_parser = pair, help_heading = BOARD)]
    pub swap: Option<(u16, u16)>,
    /// What a slide costs: one move, or the tile's number [default: moves]
    #[arg(long, requires = "start", value_parser = ["moves", "tile"], help_heading = BOARD)]
    pub cost: Option<String>,
}

#[derive(Args)]
pub struct CheckArgs {
    /// A route, an answer sheet, a folder of them, or `-` for standard input
    #[arg(value_name = "FILE_OR_FOLDER")]
    pub work: PathBuf,
    #[command(flatten)]
    pub rubric: RubricArg,
    /// Check a route from this board, with no rubric: "5 _ 1 / 4 3 2"
    #[arg(long, value_name = "BOARD", conflicts_with = "rubric", help_heading = BOARD)]
    pub start: Option<String>,
    #[command(flatten)]
    pub goal: GoalArgs,
    /// With --start: what "left" moves [default: blank]
    #[arg(long, requires = "start", value_parser = ["blank", "tile"], help_heading = BOARD)]
    pub directions: Option<String>,
    /// With --start: how a board on one line is read [default: rows]
    #[arg(long, requires = "start", value_parser = ["rows", "columns"], help_heading = BOARD)]
    pub order: Option<String>,
    /// For a seeded rubric: the roster id whose puzzle it is [default: the folder's name]
    #[arg(long, value_name = "ID", conflicts_with = "start")]
    pub student: Option<String>,
    /// Check this question alone
    #[arg(long, value_name = "ID")]
    pub question: Option<String>,
    /// Exit with 1 only under this percentage, even with all pending points
    #[arg(long, value_name = "PERCENT", value_parser = percent, help_heading = "For scripts")]
    pub fail_under: Option<Points>,
    /// Print the results as JSON
    #[arg(long, help_heading = "For scripts")]
    pub json: bool,
    /// Also write JUnit XML to this file
    #[arg(long, value_name = "FILE", help_heading = "For scripts")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    pub programs: ProgramArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[derive(Args)]
pub struct SolveArgs {
    /// A board such as "5 _ 1 / 4 3 2", or `-` to read one a line: a start, then optionally a tab and a goal
    #[arg(conflicts_with = "rubric")]
    pub start: Option<String>,
    #[command(flatten)]
    pub goal: GoalArgs,
    #[command(flatten)]
    pub rubric: RubricArg,
    /// Also count the boards in each layer, up to DEPTH or to the last
    #[arg(long, value_name = "DEPTH", help_heading = "Layers and searches")]
    pub layers: Option<Option<usize>>,
    /// Print one of the rubric's searches step by step; for a board, give an algorithm such as bfs or astar
    #[arg(long, value_name = "NAME", conflicts_with = "layers", help_heading = "Layers and searches")]
    pub search: Option<String>,
    /// With --search: how many expansions to print, up to 1000
    #[arg(long, value_name = "N", default_value_t = 20, requires = "search", value_parser = clap::value_parser!(u16).range(..=1000), help_heading = "Layers and searches")]
    pub steps: u16,
    /// For a seeded rubric: solve the puzzles of this roster id
    #[arg(long, value_name = "ID", conflicts_with = "start")]
    pub student: Option<String>,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[derive(Args)]
pub struct InitArgs {
    /// The built-in rubric to start from
    #[arg(default_value = crate::grading::rubric::BUILT_IN[0].0, value_parser = clap::builder::PossibleValuesParser::new(crate::grading::rubric::BUILT_IN.iter().map(|(name, _)| name)))]
    pub rubric_name: String,
}

#[derive(Args)]
pub struct HandoutArgs {
    #[command(flatten)]
    pub rubric: RubricArg,
    /// Write a folder for each student of this roster; a seeded rubric needs it
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    #[command(flatten)]
    pub roster_columns: RosterColumnsArg,
    /// Fill in the sheet with the right answers
    #[arg(long)]
    pub key: bool,
    /// Where the files go
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Host {
    Gradescope,
    Prairielearn,
}

#[derive(Args)]
pub struct BundleArgs {
    /// The platform that will run the grader
    #[arg(value_name = "PLATFORM")]
    pub host: Host,
    #[command(flatten)]
    pub rubric: RubricArg,
    /// The zip to write; for PrairieLearn, the question's folder or a .zip of it
    #[arg(long, value_name = "PATH")]
    pub out: PathBuf,
    /// A `grade` of this version for x86-64 Linux [default: the running one]
    #[arg(long, value_name = "FILE")]
    pub binary: Option<PathBuf>,
    /// A script of yours that the platform runs in the student's folder before it grades
    #[arg(long, value_name = "SCRIPT")]
    pub before: Option<PathBuf>,
    #[command(flatten)]
    pub programs: ProgramArgs,
    /// For a seeded rubric: the roster that the handouts were made from
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    #[command(flatten)]
    pub roster_columns: RosterColumnsArg,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

/// Why the value of a flag is refused.
#[derive(Debug, thiserror::Error)]
enum FlagError {
    #[error("give the work's id and the roster's, as in 77=s1042")]
    WorkAndId,
    #[error("give id, name, email or group, then `=` and the heading, as in name=Nombre")]
    RoleAndHeading,
    #[error("give a number from 0 to 100")]
    Percent,
    #[error("give two tiles, as in 1,2")]
    TilePair,
    #[error("give a whole number, such as 1000000 or 20G")]
    Nodes,
    #[error("give a part and the number of parts, as in 1/4; parts are counted from 1")]
    Shard,
}

/// Parses `1/4` as the first of four parts.
fn shard(text: &str) -> Result<(usize, usize), FlagError> {
    let numbers = text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
    numbers.filter(|(part, parts)| (1..=*parts).contains(part)).ok_or(FlagError::Shard)
}

/// Parses `D=route` as the column `D` and the use `route`.
fn column_and_use(text: &str) -> Result<(String, String), &'static str> {
    let (column, purpose) = text.rsplit_once('=').ok_or("give a column and what it holds, as in D=route")?;
    Ok((column.trim().to_owned(), purpose.trim().to_owned()))
}

/// Parses `77=s1042` as the work `77` and the roster id `s1042`.
fn work_and_id(text: &str) -> Result<(String, String), FlagError> {
    let (work, id) = text.rsplit_once('=').ok_or(FlagError::WorkAndId)?;
    Ok((work.to_owned(), id.trim().to_owned()))
}

/// Parses `name=Nombre` as the role `name` and the heading `Nombre`.
fn role_and_heading(text: &str) -> Result<(String, String), FlagError> {
    let (role, heading) = text.split_once('=').ok_or(FlagError::RoleAndHeading)?;
    Ok((role.to_owned(), heading.to_owned()))
}

/// Parses `60` or `60%` as 60.
fn percent(text: &str) -> Result<Points, FlagError> {
    let number = Points::parse(text.trim_end_matches('%')).ok();
    number.filter(|percent| *percent <= 100.into()).ok_or(FlagError::Percent)
}

/// Parses `1,2` as the tiles 1 and 2.
fn pair(text: &str) -> Result<(u16, u16), FlagError> {
    let (first, second) = text.split_once(',').ok_or(FlagError::TilePair)?;
    let tile = |text: &str| text.trim().parse().map_err(|_| FlagError::TilePair);
    Ok((tile(first)?, tile(second)?))
}

/// Parses `500M` or `500,000,000` as 500 million.
fn nodes(text: &str) -> Result<u64, FlagError> {
    let units = [(['k', 'K'], 1_000), (['m', 'M'], 1_000_000), (['g', 'G'], 1_000_000_000)];
    let with_unit = units.iter().find_map(|(letters, unit)| Some((text.strip_suffix(letters)?, *unit)));
    let (digits, unit) = with_unit.unwrap_or((text, 1));
    let number: u64 = digits.replace(['_', ','], "").parse().map_err(|_| FlagError::Nodes)?;
    number.checked_mul(unit).ok_or(FlagError::Nodes)
}
