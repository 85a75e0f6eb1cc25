//! `grade SUBMISSIONS`.

use super::args::ClassArgs;
use super::input::{RubricChoice, read_text};
use super::{Exit, Outcome, say};
use crate::gradebook::{Disclosure, Gradebook};
use crate::marks::{self, MarksFile, Review};
use crate::points::Points;
use crate::search::Solver;
use crate::store::{OutputFolder, is_output_folder, shown};
use crate::submission::{Class, find_class};
use crate::text::{list, one_line};
use crate::{grading, report};
use rayon::prelude::*;
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

pub fn run(args: &ClassArgs) -> Outcome {
    let given = args.submissions.as_deref().unwrap_or(Path::new("."));
    let folder = submissions_folder(given)?;
    let choice = RubricChoice::new(&args.rubric)?;
    if let RubricChoice::Found(path) = &choice
        && resolved(path).starts_with(&folder)
    {
        let path = shown(path);
        return Err(format!(
            "the rubric {path} lies among the submissions, so a student may have written it\nhelp: if it is yours, say so with --rubric {path}"
        ));
    }
    let rubric = choice.load(&Solver::default())?;
    let review_path = args.out.join("review.csv");
    let typed = review_path.exists().then(|| read_text(&review_path)).transpose()?;
    let typed = typed.filter(|source| !source.text.trim().is_empty()).map(MarksFile::read).transpose()?;
    let others = args.marks.iter().filter(|path| typed.is_none() || resolved(path) != resolved(&review_path));
    let marks_files = others.map(|path| MarksFile::read(read_text(path)?)).collect::<Result<Vec<_>, _>>()?;

    let inputs: Vec<PathBuf> =
        args.marks.iter().map(PathBuf::as_path).chain(choice.path()).map(resolved).collect();
    let class = class_in(&folder, given, &args.out, &inputs)?;
    let students = class.entrants.par_iter().map(|entrant| grading::grade(&rubric, entrant.open())).collect();
    let mut book = grading::gradebook(&rubric, students, class.unused);
    book.warnings.extend(grading::advice(&book));
    let review = marks::apply(&mut book, typed.as_ref(), &marks_files)?;
    write_results(&args.out, &book, &review)?;

    let place = shown(&args.out.join(""));
    say(&format!(
        "{}\n{}\nWrote scores.csv, junit.xml, results.json, review.csv and feedback/ in {place}",
        choice.announce(&rubric),
        report::summary::render(&book)
    ))?;
    args.fail_under.map_or(Ok(Exit::Done), |percent| gate(&book, percent))
}

pub fn gate(book: &Gradebook, percent: Points) -> Outcome {
    let under: Vec<_> = book.under(percent).iter().map(|student| one_line(&student.id)).collect();
    if under.is_empty() {
        return Ok(Exit::Done);
    }
    super::tell(&format!("Under {percent}%, even with all pending points: {}.", list(&under, 20)));
    Ok(Exit::Below)
}

fn submissions_folder(given: &Path) -> Result<PathBuf, String> {
    let name = shown(given);
    match fs::canonicalize(given) {
        Ok(folder) if folder.is_dir() => Ok(folder),
        Ok(_) => Err(format!(
            "{name} is a file, not a folder of submissions\nhelp: to check one student's work, run `grade check {name}`"
        )),
        Err(error) => {
            let help = match crate::text::nearest(&name, ["check", "solve", "init"]) {
                Some(command) => format!("did you mean `grade {command}`?"),
                None => "give the folder that holds a folder or a file for each student".into(),
            };
            Err(format!("cannot open the submissions folder {name}: {error}\nhelp: {help}"))
        }
    }
}

/// The real place of a path whose last parts may not exist yet.
fn resolved(path: &Path) -> PathBuf {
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

/// The entry of the submissions folder that the output is in, if it is in one.
fn output_entry(folder: &Path, out: &Path) -> Result<Option<OsString>, String> {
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
        _ => Err(format!(
            "the output folder {} would be mixed up with students' work\nhelp: choose a new or an empty folder with --out",
            shown(out)
        )),
    }
}

fn class_in(folder: &Path, given: &Path, out: &Path, inputs: &[PathBuf]) -> Result<Class, String> {
    let not_a_student = |path: &Path, is_folder: bool| match is_folder {
        true if is_output_folder(path)
            && fs::read_dir(path)
                .is_ok_and(|mut entries| entries.all(|e| e.is_ok_and(|e| is_result(&e.file_name())))) =>
        {
            Some("holds the results of an earlier run")
        }
        false if inputs.iter().any(|input| input == path) => {
            Some("is the rubric or a marks file, not a student")
        }
        _ => None,
    };
    let name = shown(given);
    let class = find_class(folder, output_entry(folder, out)?.as_deref(), not_a_student);
    let class = class
        .map_err(|error| format!("cannot list {name}: {error}\nhelp: check the folder's permissions"))?;
    if class.entrants.is_empty() {
        return Err(format!(
            "{name} holds no submissions\nhelp: put a folder or a file in it for each student, as in ada/route.txt or ben.txt"
        ));
    }
    Ok(class)
}

fn is_result(name: &std::ffi::OsStr) -> bool {
    let ours = ["scores.csv", "junit.xml", "results.json", "review.csv", "feedback"];
    name.to_str().is_some_and(|name| name.starts_with('.') || ours.contains(&name))
}

fn write_results(path: &Path, book: &Gradebook, review: &Review) -> Result<(), String> {
    let out = OutputFolder::create(path)?;
    let names = report::feedback::file_names(book);
    out.write("review.csv", |file| file.write_all(&report::review::render(review)))?;
    out.write_feedback(&names, |at| report::feedback::render(book, &book.students[at]))?;
    out.write("scores.csv", |file| file.write_all(&report::scores::render(book)))?;
    out.write("junit.xml", |file| report::junit::write(file, book))?;
    out.write("results.json", |file| report::json::write(file, book, Disclosure::Answers, &names))
}
