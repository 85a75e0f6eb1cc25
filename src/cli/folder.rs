//! The submissions folder, and what in it is not a student's.

use crate::report;
use crate::store::{is_output_folder, shown};
use crate::submission::{Class, find_class};
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

pub fn submissions_folder(given: &Path) -> Result<PathBuf, String> {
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

pub fn class_in(folder: &Path, given: &Path, out: &Path, inputs: &[PathBuf]) -> Result<Class, String> {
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
    name.to_str().is_some_and(|name| {
        name.starts_with('.') || name == "feedback" || report::OUTPUTS.iter().any(|(ours, _)| *ours == name)
    })
}
