//! `grade handout`.

use super::args::HandoutArgs;
use super::folder::resolved;
use super::input::{RubricChoice, roster_for};
use super::progress::Progress;
use super::{CliError, CommandResult, Exit, print_stdout};
use super::{shown, store};
use crate::course::roster::Roster;
use crate::grading::rubric::{Purpose, Rubric};
use crate::intake::decode::plain_text;
use crate::output::handout::{Handout, Printouts, for_class, is_key};
use crate::search::{Budget, Solver};
use std::path::{Path, PathBuf};

pub fn run(args: &HandoutArgs) -> CommandResult {
    let solver = Solver::new(Budget::GRADING);
    let progress = Progress::start(&solver);
    let choice = RubricChoice::new(&args.rubric)?;
    let rubric = &choice.load_original(&solver, args.budget.limits())?;
    check_apart(&args.out, args.key)?;
    check_free(&args.out, &Printouts::FILES)?;
    let (printouts, notes) = match roster_for(rubric, args.roster.as_deref(), &args.roster_columns.pairs)? {
        Some(roster) => write_for_class(args, rubric, &roster, &progress)?,
        None => {
            let handout = Handout::new(rubric, None, args.key)?;
            check_free(&args.out, &Handout::FILES)?;
            write(&args.out, &Handout::FILES, &handout.files)?;
            (Printouts::new(rubric, args.key)?, handout.notes)
        }
    };
    write(&args.out, &Printouts::FILES, &printouts.0)?;
    drop(progress);

    let mut lines = vec![choice.announce(rubric)];
    lines.push(match rubric.purpose {
        Purpose::Practice => "For practice: the page answers at once, so it holds the right answers.".into(),
        Purpose::Assessment => {
            "For assessment: the page holds no answer. With rubric.toml, students can check theirs.".into()
        }
    });
    lines.extend(notes);
    lines.extend(
        args.key.then(|| "answers.txt is the key, and so is worksheet.html. Keep them to yourself.".into()),
    );
    let each = if args.roster.is_some() { "a folder for each student in " } else { "" };
    lines.push(format!(
        "Wrote workshop.html, answers.txt and rubric.toml in {each}{}",
        shown(&args.out.join(""))
    ));
    lines.push(format!("To print: {} and tiles.html", shown(&args.out.join(Printouts::FILES[0]))));
    print_stdout(&lines.join("\n"))?;
    Ok(Exit::Done)
}

/// Writes a handout for each student of the roster, and returns what to print and the notes for the instructor.
fn write_for_class(
    args: &HandoutArgs,
    rubric: &Rubric,
    roster: &Roster,
    progress: &Progress,
) -> Result<(Printouts, Vec<String>), CliError> {
    roster.folders().iter().try_for_each(|folder| check_free(&args.out.join(folder), &Handout::FILES))?;
    progress.expect(roster.members.len(), "students");
    for_class(rubric, roster, args.key, |own, owner| {
        let handout = Handout::new(own, Some(owner), args.key)?;
        progress.advance(1);
        write(&args.out.join(owner.file), &Handout::FILES, &handout.files)?;
        Ok(handout.notes)
    })
}

/// Returns whether the handout in `folder` is a key, or `None` if there is none.
fn holds_key(folder: &Path) -> Option<bool> {
    let read = |name| std::fs::read(folder.join(name)).ok().and_then(|bytes| plain_text(&bytes).ok());
    let (sheet, printed) =
        (read("answers.txt"), read("worksheet.html").and_then(|it| Printouts::is_key(&it)));
    let is_key = sheet.as_deref().is_some_and(is_key) || printed == Some(true);
    let is_blank = sheet.is_some_and(|text| Handout::may_replace("answers.txt", &text));
    (is_key || is_blank || printed.is_some() || folder.join("workshop.html").exists()).then_some(is_key)
}

/// Fails if `path` is in a folder that students get. The current folder is the instructor's own.
pub fn check_not_handed_out(path: &Path) -> Result<(), CliError> {
    let (path, here) = (resolved(path), resolved(Path::new(".")));
    let mut above = path.ancestors().skip(1).take_while(|folder| !here.starts_with(folder));
    match above.find(|folder| holds_key(folder) == Some(false)) {
        Some(folder) => Err(CliError::AmongHandouts(folder.strip_prefix(&here).unwrap_or(folder).into())),
        None => Ok(()),
    }
}

/// Fails if a key and the students' files would end up in one folder, which is then handed out whole.
fn check_apart(out: &Path, is_key: bool) -> Result<(), CliError> {
    let inside = std::fs::read_dir(out).into_iter().flatten().flatten().map(|entry| entry.path());
    let other =
        [PathBuf::from(out)].into_iter().chain(inside).filter(|it| holds_key(it) == Some(!is_key)).min();
    match (other, is_key) {
        (Some(folder), true) => Err(CliError::AmongHandouts(folder)),
        (Some(folder), false) => Err(CliError::AmongKeys(folder)),
        (None, true) => check_not_handed_out(out),
        (None, false) => Ok(()),
    }
}

/// Fails if a handout written to `folder` would replace someone's work.
fn check_free(folder: &Path, names: &[&str]) -> Result<(), CliError> {
    for name in names {
        let path = folder.join(name);
        let is_ours = |bytes: Vec<u8>| plain_text(&bytes).is_ok_and(|text| Handout::may_replace(name, &text));
        if path.is_file() && !std::fs::read(&path).is_ok_and(is_ours) {
            return Err(CliError::HoldsWork(path));
        }
    }
    Ok(())
}

fn write(folder: &Path, names: &[&str], files: &[impl AsRef<[u8]>]) -> Result<(), CliError> {
    store::create_folder(folder)?;
    for (name, bytes) in names.iter().zip(files) {
        store::replace(&folder.join(name), |out| out.write_all(bytes.as_ref()))?;
    }
    Ok(())
}
