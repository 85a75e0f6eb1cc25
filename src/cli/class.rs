//! `grade SUBMISSIONS`: reads the inputs from disk, calls [`grade_class`], and writes the outputs.

use super::args::ClassArgs;
use super::folder::{open_submissions, real_sources, resolved};
use super::input::{RubricChoice, read_file, read_optional};
use super::progress::Progress;
use super::results_folder::{read_results_files, read_review, write_results};
use super::runner::SandboxRunner;
use super::{CliError, CommandResult, Exit, fail_under, print_stdout, shown};
use crate::api::{ClassOptions, ClassResults, NamedFile, grade_class, is_output};
use crate::base::text::join;
use crate::grading::{RUNS_FOLDER, Runner};
use crate::output::report::OUTPUTS;
use crate::search::{Budget, Solver};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub fn run(args: &ClassArgs) -> CommandResult {
    let solver = Solver::new(Budget::GRADING);
    let progress = Arc::new(Progress::start(&solver));
    let choice = rubric_choice(args)?;
    let rubric = choice.load(&solver, args.budget.limits())?;
    let files = args
        .marks
        .iter()
        .chain(&args.roster)
        .chain(&args.groups)
        .chain(&args.matches_file)
        .chain(&args.against);
    let inputs: Vec<PathBuf> = files.map(PathBuf::as_path).chain(choice.path()).map(resolved).collect();
    let mut options = read_options(args, &inputs)?;
    let review = options.last_review.as_ref().map(|file| file.bytes.clone());
    let submissions = open_submissions(&args.submissions, &args.out, &inputs)?;
    for source in std::iter::once(&submissions).chain(&submissions.others) {
        choice.check_none_among(Path::new(&source.name), &source.items)?;
    }

    let boards: usize = rubric.programs().map(|(_, batch)| batch.cases.len()).sum();
    if args.shard.is_some() && boards == 0 {
        return Err(CliError::NothingToShard);
    }
    let runner = Arc::new(SandboxRunner {
        secrets: args
            .submissions
            .iter()
            .chain([&args.out])
            .map(|path| resolved(path))
            .chain(inputs)
            .collect(),
        is_unconfined: args.programs.unconfined,
        out: Some(args.out.clone()),
        shard: args.shard,
        progress: Some(progress.clone()),
        ..SandboxRunner::default()
    });
    options.runner = Some(runner.clone());
    let results = grade_class(&rubric, submissions, options, |done, total| match (done, boards) {
        (0, 0) => progress.expect(total, "students"),
        (0, _) => progress.expect((0..total).filter(|&at| runner.includes(at)).count() * boards, "runs"),
        (_, 0) => progress.advance(1),
        _ => {}
    });
    runner.check()?;
    let (results, mut lines) = (results?, vec![choice.announce(&rubric)]);
    lines.extend((boards > 0).then(|| runner.describe()));
    if let Some((part, parts)) = args.shard {
        drop((runner, progress));
        let runs = shown(&args.out.join(RUNS_FOLDER).join(""));
        lines.push(format!(
            "Part {part} of {parts} is in {runs}. With all parts there, run again without --shard."
        ));
        return print_stdout(&lines.join("\n")).map(|()| Exit::Done);
    }
    let (written, summary) = rayon::join(
        || write_results(&args.out, &results, review.as_deref()),
        || results.summary_with(super::remedy::with_flag),
    );
    written?;
    drop((runner, progress));

    lines.push(summary);
    lines.extend(describe_outputs(&args.out, &results));
    print_stdout(&lines.join("\n"))?;
    let exit = args.fail_under.map_or(Ok(Exit::Done), |percent| fail_under(&results.book, percent));
    // Freeing a large marksheet takes a tenth of the run, so it is left to a background thread.
    rayon::spawn(move || drop(results));
    exit
}

/// Returns the rubric to use. One that lies among the submissions is refused unless `--rubric` gives its
/// path, since a student may have written it.
fn rubric_choice(args: &ClassArgs) -> Result<RubricChoice, CliError> {
    let folders = real_sources(&args.submissions)?;
    let choice = RubricChoice::new(&args.rubric)?;
    match choice.found_path().filter(|path| folders.iter().any(|folder| resolved(path).starts_with(folder))) {
        Some(path) => Err(CliError::RubricAmongSubmissions(path.into())),
        None => Ok(choice),
    }
}

/// Reads the files that the flags name, whose real paths are `inputs`, and those of the results folder.
fn read_options(args: &ClassArgs, inputs: &[PathBuf]) -> Result<ClassOptions, CliError> {
    let results = args.out.join("results.json");
    // The review files are read anyway, and keep their meaning if a flag names them too.
    let reviews = ["review.csv", "review.xlsx"].map(|name| resolved(&args.out.join(name)));
    let is_review = |path: &Path| path.exists() && reviews.contains(&resolved(path));
    let marks = args.marks.iter().filter(|path| !is_review(path));
    if let Some(path) = marks.clone().chain(&args.submissions).find(|path| would_replace(&args.out, path)) {
        return Err(CliError::InputAmongOutputs(path.clone()));
    }
    let against = args
        .against
        .as_ref()
        .map(|path| if path.is_dir() { path.join("results.json") } else { path.clone() });
    // The last results serve only to list changes, so a fault in them does not stop the run.
    let last_results = || read_file(&results).unwrap_or_else(|_| NamedFile::new(shown(&results), ""));
    Ok(ClassOptions {
        last_review: read_review(&args.out)?,
        results_files: read_results_files(&args.out, |path| {
            inputs.contains(&resolved(path)) && !is_review(path)
        })?,
        marks: marks.map(|path| read_file(path)).collect::<Result<_, _>>()?,
        last_results: results.exists().then(last_results),
        against: read_optional(against.as_deref())?,
        roster: read_optional(args.roster.as_deref())?,
        groups: read_optional(args.groups.as_deref())?,
        column: args.column.clone(),
        scale: args.scale,
        no_scale: args.no_scale,
        accept_unreviewed: args.accept_unreviewed,
        matches: args.matches.clone(),
        matches_file: read_optional(args.matches_file.as_deref())?,
        roster_columns: args.roster_columns.pairs.clone(),
        assignment: args.assignment.clone(),
        platform: args.platform,
        read_columns: args.read_column.clone(),
        sheet: args.sheet.clone(),
        dates: args.dates,
        ..ClassOptions::default()
    })
}

/// Whether the file at `path` has the name and the place of one of the outputs in `out`.
fn would_replace(out: &Path, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    path.is_file() && is_output(&name) && resolved(path).parent() == Some(&resolved(out))
}

/// Returns lines that say what was written, and that warn of an older gradebook that might be uploaded by
/// mistake.
fn describe_outputs(out: &Path, results: &ClassResults) -> Vec<String> {
    let reports = join(OUTPUTS.iter().map(|(name, _)| name), ", ");
    let mut lines = vec![format!("Wrote {reports} and feedback/ in {}", shown(&out.join("")))];
    let export = results.export.as_ref();
    lines.extend(
        export.map(|export| format!("Wrote {}: {}.", shown(&out.join(&export.name)), export.summary)),
    );
    let entries = std::fs::read_dir(out).into_iter().flatten().flatten();
    for name in entries.filter_map(|entry| entry.file_name().into_string().ok()) {
        if name.starts_with("gradebook.") && export.is_none_or(|export| export.name != name) {
            lines.push(format!("{} is from an earlier run, and may be out of date.", shown(&out.join(name))));
        }
    }
    lines
}
