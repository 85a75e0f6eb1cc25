//! `grade handout`.

use super::args::HandoutArgs;
use super::input::RubricChoice;
use super::progress::Progress;
use super::{Exit, Outcome, say};
use crate::decode::plain_text;
use crate::handout::Handout;
use crate::rubric::Purpose;
use crate::search::{Budget, Solver};
use crate::store::{self, shown};
use std::path::Path;

pub fn run(args: &HandoutArgs) -> Outcome {
    let solver = Solver::new(Budget::GRADING);
    let progress = Progress::start(&solver);
    let choice = RubricChoice::new(&args.rubric)?;
    let rubric = choice.load_original(&solver, args.rubric.limits())?;
    let handout = Handout::new(&rubric, None, args.key)?;
    check_free(&args.out, &handout)?;
    write(&args.out, &handout)?;
    drop(progress);

    let mut lines = vec![choice.announce(&rubric)];
    lines.push(match rubric.purpose {
        Purpose::Practice => "For practice: the page answers at once, so it holds the right answers.".into(),
        Purpose::Assessment => {
            "For assessment: the page holds no answer. With rubric.toml, students can check theirs.".into()
        }
    });
    lines.extend(handout.notes);
    lines.extend(args.key.then(|| "answers.txt is the key. Keep it to yourself.".into()));
    lines.push(format!("Wrote workshop.html, answers.txt and rubric.toml in {}", shown(&args.out.join(""))));
    say(&lines.join("\n"))?;
    Ok(Exit::Done)
}

fn check_free(folder: &Path, handout: &Handout) -> Result<(), String> {
    for (name, _) in &handout.files {
        let path = folder.join(name);
        let is_ours = |bytes: Vec<u8>| plain_text(&bytes).is_ok_and(|text| Handout::may_replace(name, &text));
        if path.is_file() && !std::fs::read(&path).is_ok_and(is_ours) {
            return Err(format!(
                "{} holds someone's work, so nothing was written\nhelp: choose another folder with --out",
                shown(&path)
            ));
        }
    }
    Ok(())
}

fn write(folder: &Path, handout: &Handout) -> Result<(), String> {
    store::create_folder(folder)?;
    handout
        .files
        .iter()
        .try_for_each(|(name, bytes)| store::replace(&folder.join(name), |out| out.write_all(bytes)))
}
