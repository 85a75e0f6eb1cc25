//! The results folder: what a class run reads from it, and how the run's outputs replace the last one's.

use super::CliError;
use super::input::read_file;
use super::staging::{Staging, Step};
use super::store::create_folder;
use crate::api::{
    ClassResults, FEEDBACK_FOLDER, MANIFEST, NamedFile, Output, is_named_as_marks, is_read_again,
};
use crate::course::marks::{RECORD_FILE, USED_MARKS_FILE};
use crate::output::report::scans::SCANS_FOLDER;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

/// Whether a class run wrote here.
pub fn is_output_folder(path: &Path) -> bool {
    path.join(MANIFEST).exists()
}

/// Makes `out` a folder that a class run has written to.
pub fn claim_folder(out: &Path) -> std::io::Result<()> {
    fs::create_dir_all(out)?;
    if is_output_folder(out) { Ok(()) } else { fs::write(out.join(MANIFEST), "") }
}

/// Reads the files in `out` that the next run needs, apart from those that a flag names already.
pub fn read_results_files(out: &Path, is_given: impl Fn(&Path) -> bool) -> Result<Vec<NamedFile>, CliError> {
    let mut files = Vec::new();
    for entry in fs::read_dir(out).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        if is_read_again(&name) && path.is_file() && !is_given(&path) {
            match read_file(&path) {
                Ok(file) => files.push(file),
                Err(error) if is_named_as_marks(&name) || name == RECORD_FILE => return Err(error),
                Err(_) => {}
            }
        }
    }
    Ok(files)
}

/// Returns the `review.csv` in `out`, if there is one.
pub fn read_review(out: &Path) -> Result<Option<NamedFile>, CliError> {
    let path = out.join("review.csv");
    path.exists().then(|| read_file(&path)).transpose()
}

/// Writes every output of a class run into the folder `out`, or changes none of them. `review` is the content
/// of `review.csv` as the run read it.
pub fn write_results(out: &Path, results: &ClassResults, review: Option<&[u8]>) -> Result<(), CliError> {
    let failed = |error| CliError::Write(out.to_owned(), error);
    claim_folder(out).map_err(failed)?;
    let staging = Staging::new(out).map_err(failed)?;
    let mut folders: BTreeMap<String, Vec<Output>> = BTreeMap::new();
    for output in results.outputs() {
        let folder = output.name().rsplit_once('/').map_or("", |(folder, _)| folder);
        folders.entry(folder.to_owned()).or_default().push(output);
    }
    let reports = folders.remove("").unwrap_or_default();
    let stage_report = |output: &Output| staging.write(output.name(), |file| output.write_to(file));
    let (in_folders, staged): (Result<Vec<Vec<Step>>, _>, Vec<_>) = rayon::join(
        || folders.iter().map(|(folder, outputs)| stage_folder(&staging, out, folder, outputs)).collect(),
        || reports.par_iter().with_max_len(1).map(stage_report).collect(),
    );
    staged.into_iter().collect::<Result<(), _>>()?;
    let listed = Vec::from_iter(folders.values().flatten().map(Output::name));
    staging.write(MANIFEST, |file| results.write_manifest(file))?;

    // The record goes first, so that `review.csv` is replaced only once its marks are safe. `results.json` goes
    // last, so that the run after a killed one still lists the changes. Old files are removed before new ones
    // come, since on some systems `ada.txt` and `Ada.txt` are one file.
    let (put, first) = (|name: &str| Step::Put(name.into()), [RECORD_FILE, "review.csv"]);
    let others =
        reports.iter().map(Output::name).filter(|name| !first.contains(name) && *name != "results.json");
    let mut steps = Vec::from_iter(first.into_iter().chain(others).map(put));
    steps.push(Step::Remove(USED_MARKS_FILE.into()));
    steps.extend(stale_files(out, &listed).into_iter().map(Step::Remove));
    steps.push(put(MANIFEST));
    steps.extend(in_folders?.into_iter().flatten());
    steps.push(put("results.json"));
    // Replacing a file makes the system write it out at once.
    steps
        .retain(|step| !matches!(step, Step::Put(name) if !name.contains('/') && staging.is_unchanged(name)));
    if read_review(out)?.is_some_and(|now| Some(&now.bytes[..]) != review) {
        return Err(CliError::ReviewSavedMeanwhile(out.join("review.csv")));
    }
    staging.commit(&steps)
}

/// Stages the outputs of one subfolder, on one thread, since threads that create files in one folder block
/// each other.
fn stage_folder(
    staging: &Staging,
    out: &Path,
    folder: &str,
    outputs: &[Output],
) -> Result<Vec<Step>, CliError> {
    create_folder(&staging.path(folder))?;
    // A new folder appears whole, with one rename for all its files.
    if !out.join(folder).exists() {
        outputs.iter().try_for_each(|output| staging.write(output.name(), |file| output.write_to(file)))?;
        return Ok(vec![Step::Put(folder.into())]);
    }
    let listed = fs::read_dir(out.join(folder)).into_iter().flatten().flatten();
    let present: HashSet<_> = listed.map(|entry| entry.file_name()).collect();
    let mut steps = Vec::new();
    for output in outputs {
        let (path, mut content) = (out.join(output.name()), Vec::new());
        output.write_to(&mut content).map_err(|error| CliError::Write(path.clone(), error))?;
        // Replacing a file costs far more than reading it, and a second run changes few.
        let is_present = path.file_name().is_some_and(|name| present.contains(name));
        if !(is_present && fs::read(&path).is_ok_and(|old| old == content)) {
            staging.write(output.name(), |file| file.write_all(&content))?;
            steps.push(Step::Put(output.name().into()));
        }
    }
    Ok(steps)
}

/// Returns the files that the last run wrote into subfolders and that are not among `current`, such as the
/// feedback of students who have left.
fn stale_files(out: &Path, current: &[&str]) -> Vec<String> {
    let manifest = fs::read_to_string(out.join(MANIFEST)).unwrap_or_default();
    let current: HashSet<&str> = current.iter().copied().collect();
    manifest.lines().filter_map(listed_path).filter(|name| !current.contains(&**name)).collect()
}

/// Returns the path that a line of the manifest stands for: `feedback/ada.txt` for `ada.txt`, and
/// `report-files/ada-1.jpg` for itself. A line that leads anywhere else gives `None`.
fn listed_path(line: &str) -> Option<String> {
    let (folder, name) = match line.strip_prefix(SCANS_FOLDER) {
        Some(name) => (SCANS_FOLDER, name),
        None => (FEEDBACK_FOLDER, line.ends_with(".txt").then_some(line)?),
    };
    (!name.contains(['/', '\\', ':'])).then(|| format!("{folder}{name}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{ClassOptions, Rubric, Submissions, grade_class};

    #[test]
    fn a_review_that_is_saved_during_the_run_is_not_replaced() {
        let work = Submissions::from_files(vec![NamedFile::new("ada.txt", "explain: my reasons")]);
        let rubric = Rubric::built_in("tile-swap").unwrap();
        let results = grade_class(&rubric, work, ClassOptions::default(), |_, _| {}).unwrap();
        let (out, saved) = (tempfile::tempdir().unwrap(), "student,question,points\nada,explain,4\n");
        fs::write(out.path().join("review.csv"), saved).unwrap();
        for as_read in [None, Some(&b"student,question,points\nada,explain,\n"[..])] {
            let error = write_results(out.path(), &results, as_read).unwrap_err();
            assert!(error.to_string().contains("was saved during the run"), "{error}");
            assert_eq!(fs::read_to_string(out.path().join("review.csv")).unwrap(), saved);
            assert!(!out.path().join("scores.csv").exists());
        }
    }
}
