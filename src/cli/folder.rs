//! The submissions folder or zip, and what in it is not a student's.

use super::CliError;
use super::results_folder::is_output_folder;
use crate::api::{Submissions, holds_results};
use crate::intake::responses::is_table_name;
use crate::intake::submission::{self, FolderItem};
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// Returns the real path of each source. One that is alone must be a folder, a zip or a spreadsheet, and beside others
/// it may be one student's file.
pub fn real_sources(sources: &[PathBuf]) -> Result<Vec<PathBuf>, CliError> {
    let real = |given: &PathBuf| match fs::canonicalize(given) {
        Ok(folder) if folder.is_dir() || is_zip(&folder) => Ok(folder),
        Ok(file) if file.is_file() && (sources.len() > 1 || is_table_name(&given.to_string_lossy())) => {
            Ok(file)
        }
        Ok(_) => Err(CliError::NotAClass(given.to_owned())),
        Err(error) => Err(CliError::OpenClass(given.to_owned(), error)),
    };
    sources.iter().map(real).collect()
}

fn is_zip(path: &Path) -> bool {
    path.is_file() && submission::is_zip(&path.to_string_lossy())
}

/// Returns the canonical form of a path whose last parts may not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut real = std::env::current_dir().unwrap_or_default();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            _ => real.push(part),
        }
        real = fs::canonicalize(&real).unwrap_or(real);
    }
    real
}

/// Returns the name of the entry of `folder` that holds the output folder `out`, or `None` if `out` is
/// elsewhere. Fails if the output would be mixed with students' work.
fn output_entry(folder: &Path, out: &Path) -> Result<Option<OsString>, CliError> {
    let out_real = resolved(out);
    let Ok(inside) = out_real.strip_prefix(folder) else { return Ok(None) };
    let entries = |path: &Path| fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut on_the_way =
        out_real.ancestors().skip(1).take_while(|path| path.starts_with(folder) && *path != folder);
    let holds_work = on_the_way
        .any(|path| entries(path).any(|entry| !out_real.starts_with(&entry) && !is_output_folder(&entry)));
    let is_taken = !is_output_folder(&out_real) && entries(&out_real).next().is_some();
    match inside.iter().next() {
        Some(entry) if !holds_work && !is_taken => Ok(Some(entry.to_owned())),
        _ => Err(CliError::OutputAmongWork(out.to_owned())),
    }
}

/// Lists the submissions, without the output folder `out` and without `inputs`, which are the real paths
/// of the files that the instructor gave to this run.
pub fn open_submissions(
    sources: &[PathBuf],
    out: &Path,
    inputs: &[PathBuf],
) -> Result<Submissions, CliError> {
    // `grade *` names the last run's results and the roster too.
    let is_work =
        |(_, real): &(_, PathBuf)| sources.len() == 1 || !(inputs.contains(real) || *real == resolved(out));
    let opened = sources
        .iter()
        .zip(real_sources(sources)?)
        .filter(is_work)
        .map(|(given, real)| open_source(given, &real, out, inputs));
    let all = opened.collect::<Result<Vec<_>, _>>()?.into_iter().reduce(Submissions::and);
    Ok(all.unwrap_or_else(|| Submissions::from_files(Vec::new())))
}

fn open_source(given: &Path, folder: &Path, out: &Path, inputs: &[PathBuf]) -> Result<Submissions, CliError> {
    let mut submissions = Submissions::open(given)?;
    // It is not listed as unused, so that a second run reports what the first did.
    if let Some(output) = output_entry(folder, out)? {
        submissions.items.retain(|item| item.path().and_then(Path::file_name) != Some(&output));
    }
    let not_a_student = |item: &FolderItem| match folder.join(item.path()?.file_name()?) {
        path if is_output_folder(&path) && item.children().is_some_and(|items| holds_results(&items)) => {
            Some(Submissions::EARLIER_RESULTS)
        }
        path => inputs.contains(&path).then_some(Submissions::OWN_INPUT),
    };
    submissions.leave_out(not_a_student);
    Ok(submissions)
}
