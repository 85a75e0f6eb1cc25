//! `grade bundle`.

use super::args::{BundleArgs, Host};
use super::handout::check_not_handed_out;
use super::input::{RubricChoice, read_file, roster_for};
use super::progress::Progress;
use super::{CliError, CommandResult, Exit, print_stdout};
use super::{shown, store};
use crate::base::points::Points;
use crate::base::text::count;
use crate::grading::marksheet::Visibility;
use crate::grading::rubric::{Rubric, copy};
use crate::output::bundle::{self, BundleFile, Contents};
use crate::output::handout::check_secrecy;
use crate::search::{Budget, Solver};
use std::path::Path;

pub fn run(args: &BundleArgs) -> CommandResult {
    let solver = Solver::new(Budget::GRADING);
    let progress = Progress::start(&solver);
    let choice = RubricChoice::new(&args.rubric)?;
    let rubric = &choice.load_original(&solver, args.budget.limits())?;
    if rubric.is_seeded() && args.host == Host::Prairielearn {
        return Err(CliError::SeedOnPrairieLearn);
    }
    check_not_handed_out(&args.out.join("rubric.toml"))?;
    if args.host == Host::Prairielearn {
        // The question's page shows the sheet.
        check_secrecy(rubric)?;
    }
    let roster = roster_for(rubric, args.roster.as_deref(), &args.roster_columns.pairs)?
        .filter(|_| rubric.is_seeded());
    let script = args.before.as_deref().map(|path| read_script(path, rubric)).transpose()?;
    let binary = binary(args.binary.as_deref())?;
    // The optima are proved only once, so the search gets at least the budget of `grade solve`.
    let (own, most) = (rubric.facts.budget, Budget::SOLVING);
    let budget = args
        .budget
        .limits()
        .or(Budget { nodes: own.nodes.max(most.nodes), memory_mib: own.memory_mib.max(most.memory_mib) });
    let proved = copy::with_proofs(rubric, &solver.with_budget(budget))?;
    let contents = Contents {
        binary,
        script,
        rubric: proved,
        roster: roster.map(|roster| roster.identities()),
        is_unconfined: args.programs.unconfined,
    };
    let (parts, next) = match args.host {
        Host::Gradescope => (bundle::gradescope(rubric, contents), "Upload it under Configure Autograder."),
        Host::Prairielearn => (
            bundle::prairielearn(rubric, contents),
            "Its files go into a folder of their own under your course's questions/.",
        ),
    };
    let as_zip = args.host == Host::Gradescope || args.out.extension().is_some_and(|end| end == "zip");
    write(&args.out, &parts, as_zip)?;
    drop(progress);
    let mut lines = vec![choice.announce(rubric)];
    lines.extend(notes(rubric, args.host));
    lines.push(format!("Wrote {}. {next}", shown(&args.out)));
    print_stdout(&lines.join("\n")).map(|()| Exit::Done)
}

/// Reads the script of `--before`, with the line ends that Linux needs.
fn read_script(path: &Path, rubric: &Rubric) -> Result<String, CliError> {
    if rubric.puzzles.iter().any(|named| named.is_hidden && named.seed.is_some()) {
        return Err(CliError::ScriptOnSeededPuzzle);
    }
    let text = String::from_utf8(read_file(path)?.bytes).unwrap_or_default();
    let script = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if script.starts_with("#!") { Ok(script) } else { Err(CliError::NotAScript(path.to_owned())) }
}

/// Returns the executable to bundle: the given one, or else the running one.
fn binary(given: Option<&Path>) -> Result<Vec<u8>, CliError> {
    let path = given.map_or_else(std::env::current_exe, |path| Ok(path.to_owned()));
    let name = given.map_or("the running binary".into(), |path| format!("the binary {}", shown(path)));
    let binary =
        path.and_then(std::fs::read).map_err(|cause| CliError::ReadBinary { name: name.clone(), cause })?;
    bundle::binary::check(&binary).map_err(|cause| CliError::Binary { name, cause })?;
    Ok(binary)
}

/// Returns warnings about what the platform cannot do for this rubric.
fn notes(rubric: &Rubric, host: Host) -> Vec<String> {
    let columns = || rubric.questions.iter().map(|question| &question.column);
    let by_hand: Points = columns().filter(|column| column.is_essay).map(|column| column.max).sum();
    let mut notes = Vec::new();
    if by_hand > Points::ZERO {
        notes.push(format!(
            "Free text is worth {}, which the score leaves out: mark it on the platform.",
            count(by_hand, "point")
        ));
    }
    if host == Host::Prairielearn && by_hand > Points::ZERO {
        let automatic: Points =
            columns().filter(|column| !column.is_essay && !column.extra).map(|column| column.max).sum();
        notes.push(format!("In the assessment, give the question \"autoPoints\": {automatic} and \"manualPoints\": {by_hand}."));
    }
    if host == Host::Prairielearn && columns().any(|column| column.visibility != Visibility::Visible) {
        notes.push("PrairieLearn has no later time to show feedback, so it is shown only where `visibility` is \"visible\".".into());
    }
    notes
}

fn is_bundle(bytes: Vec<u8>) -> bool {
    let has_grader = |zip: zip::ZipArchive<_>| {
        let has = |name: &str| zip.index_for_name(name).is_some();
        ["", "tests/"]
            .iter()
            .any(|folder| has(&format!("{folder}grade")) && has(&format!("{folder}rubric.toml")))
    };
    zip::ZipArchive::new(std::io::Cursor::new(bytes)).is_ok_and(has_grader)
}

/// Writes the bundle as a zip or as a PrairieLearn question's folder. Other files are never replaced.
fn write(out: &Path, parts: &[BundleFile], as_zip: bool) -> Result<(), CliError> {
    if as_zip {
        if out.is_dir() || std::fs::read(out).is_ok_and(|bytes| !bytes.is_empty() && !is_bundle(bytes)) {
            return Err(CliError::NotABundle(out.to_owned()));
        }
        if let Some(parent) = out.parent() {
            store::create_folder(parent)?;
        }
        return store::replace(out, |file| file.write_all(&bundle::zipped(parts)?));
    }
    let is_ours = out.join("tests/grade").exists();
    if let Some(taken) = parts.iter().map(|part| out.join(part.path)).find(|path| path.exists() && !is_ours) {
        return Err(CliError::OtherQuestion(taken));
    }
    store::create_folder(&out.join("tests"))?;
    // An earlier bundle's script would go on running.
    let _ = std::fs::remove_file(out.join("tests/before-grading"));
    // An existing `info.json` is kept, since the instructor may have set the topic and the tags there.
    for BundleFile { path, bytes, is_program } in
        parts.iter().filter(|part| part.path != "info.json" || !out.join(part.path).exists())
    {
        store::replace(&out.join(path), |file| file.write_all(bytes))?;
        if *is_program {
            store::make_executable(&out.join(path))?;
        }
    }
    Ok(())
}
