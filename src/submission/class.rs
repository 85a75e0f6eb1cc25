//! Who is in a submissions folder, and which files are whose.

use super::names::{self, name_text};
use super::{File, Submission};
use crate::gradebook::Unused;
use crate::text::natural_order;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// More files than homework has; the rest of such a folder is listed as unused.
const MOST_FILES: usize = 10_000;
const LITTER: &str = "is hidden, or was left by a system or a tool";

/// A student whose files have not been looked at yet.
pub struct Entrant {
    pub id: String,
    items: Vec<Item>,
}

struct Item {
    name: String,
    path: PathBuf,
    kind: fs::FileType,
}

pub struct Class {
    pub entrants: Vec<Entrant>,
    pub unused: Vec<Unused>,
}

/// The entry named `output` is left out without a word, so that a second run reports what the
/// first did. `not_a_student` gives the reason why another entry is left out, if it is.
pub fn find_class(
    folder: &Path,
    output: Option<&OsStr>,
    not_a_student: impl Fn(&Path, bool) -> Option<&'static str>,
) -> std::io::Result<Class> {
    let mut by_id: HashMap<String, Vec<Item>> = HashMap::new();
    let mut unused = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let item = Item { name: name_text(&entry.file_name()), path: entry.path(), kind: entry.file_type()? };
        let id = if item.kind.is_dir() { &item.name } else { names::stem(&item.name) };
        let is_papers =
            !item.kind.is_dir() && ["readme", "rubric", "roster"].contains(&id.to_ascii_lowercase().as_str());
        let reason = match not_a_student(&item.path, item.kind.is_dir()) {
            _ if item.path.file_name() == output => continue,
            Some(reason) => reason,
            None if names::is_litter(&item.name) => LITTER,
            None if is_papers => "is a README, a rubric or a roster, not a student",
            None => {
                by_id.entry(id.to_owned()).or_default().push(item);
                continue;
            }
        };
        unused.push(Unused { path: item.name, reason: reason.into() });
    }
    // `jane.doe` and `jane.roe` are two students, not two files of one.
    let odd = |item: &Item| {
        !item.kind.is_dir() && item.name.contains('.') && !names::has_usual_extension(&item.name)
    };
    let crowded = by_id.values_mut().filter(|items| items.iter().filter(|item| odd(item)).count() > 1);
    let apart: Vec<Item> =
        crowded.flat_map(|items| items.extract_if(.., |item| odd(item)).collect::<Vec<_>>()).collect();
    apart.into_iter().for_each(|item| by_id.entry(item.name.clone()).or_default().push(item));

    let mut entrants: Vec<Entrant> = by_id
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(id, items)| Entrant { id, items })
        .collect();
    entrants.sort_by(|a, b| natural_order(&a.id, &b.id));
    unused.sort_by(|a, b| natural_order(&a.path, &b.path));
    Ok(Class { entrants, unused })
}

impl Entrant {
    pub fn open(&self) -> Submission {
        let mut submission = Submission { id: self.id.clone(), files: Vec::new(), unused: Vec::new() };
        for item in &self.items {
            if item.kind.is_dir() {
                submission.add_folder(&item.path, &item.name);
            } else {
                let origin = match item.kind {
                    kind if kind.is_file() => Ok(item.path.clone()),
                    kind if kind.is_symlink() => Err("is a link, which is not followed".into()),
                    _ => Err("is not an ordinary file".into()),
                };
                submission.files.push(File {
                    path: item.name.clone(),
                    within: String::new(),
                    loose: true,
                    origin,
                });
            }
        }
        submission.sorted()
    }
}

impl Submission {
    /// The work at `path`, which its owner named on the command line.
    pub fn at(path: &Path) -> std::io::Result<Submission> {
        let kind = fs::metadata(path)?.file_type();
        let whole =
            if path.file_name().is_some() { std::path::absolute(path)? } else { fs::canonicalize(path)? };
        let name = whole.file_name().map_or("student".into(), name_text);
        let id = if kind.is_dir() { &name } else { names::stem(&name) };
        let mut submission = Submission { id: id.to_owned(), files: Vec::new(), unused: Vec::new() };
        if kind.is_dir() {
            submission.add_folder(path, &name);
        } else {
            let origin =
                if kind.is_file() { Ok(path.to_owned()) } else { Err("is not an ordinary file".into()) };
            submission.files.push(File { within: slashed(&whole), path: name, loose: true, origin });
        }
        Ok(submission.sorted())
    }

    fn sorted(mut self) -> Submission {
        self.files.sort_by(|a, b| natural_order(&a.path, &b.path));
        self
    }

    fn add_folder(&mut self, folder: &Path, name: &str) {
        let mut walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let within = |path: &Path| slashed(path.strip_prefix(folder).unwrap_or(path));
            let mut pass_over = |within: &str, reason: String| {
                self.unused.push(Unused { path: format!("{name}/{within}"), reason })
            };
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let cause = error.io_error().map_or(std::io::ErrorKind::Other, std::io::Error::kind);
                    pass_over(&within(error.path().unwrap_or(folder)), format!("cannot be opened ({cause})"));
                    continue;
                }
            };
            let (within, kind) = (within(entry.path()), entry.file_type());
            if self.files.len() == MOST_FILES {
                return pass_over(&within, format!("and all that follows it is beyond {MOST_FILES} files"));
            }
            if names::is_litter(&name_text(entry.file_name())) {
                pass_over(&within, LITTER.into());
                if kind.is_dir() {
                    walk.skip_current_dir();
                }
            } else if !kind.is_dir() {
                let origin = match kind {
                    _ if kind.is_file() => Ok(entry.into_path()),
                    _ if kind.is_symlink() => follow(entry.path(), folder),
                    _ => Err("is not an ordinary file".into()),
                };
                self.files.push(File { path: format!("{name}/{within}"), within, loose: false, origin });
            }
        }
    }
}

fn slashed(path: &Path) -> String {
    crate::text::join(path.iter().map(name_text), "/")
}

/// A link is read only if it leads to a file of the same student.
fn follow(link: &Path, folder: &Path) -> Result<PathBuf, String> {
    let own = |target: &PathBuf| {
        target.is_file() && fs::canonicalize(folder).is_ok_and(|folder| target.starts_with(folder))
    };
    fs::canonicalize(link)
        .ok()
        .filter(own)
        .ok_or_else(|| "is a link to no file in the student's folder".into())
}
