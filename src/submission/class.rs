//! Who is in a submissions folder, and which files are whose.

use super::file::Origin;
use super::names::{self, LITTER, name_text};
use super::{File, Submission};
use crate::gradebook::Unused;
use crate::text::natural_order;
use rayon::prelude::*;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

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
    not_a_student: impl Fn(&Path, bool) -> Option<&'static str> + Sync,
) -> std::io::Result<Class> {
    let mut by_id: HashMap<String, Vec<Item>> = HashMap::new();
    let mut unused = Vec::new();
    let item = |entry: fs::DirEntry| {
        Ok(Item { name: name_text(&entry.file_name()), path: entry.path(), kind: entry.file_type()? })
    };
    let items =
        fs::read_dir(folder)?.map(|entry| entry.and_then(item)).collect::<std::io::Result<Vec<Item>>>()?;
    let reasons: Vec<_> =
        items.par_iter().map(|item| not_a_student(&item.path, item.kind.is_dir())).collect();
    for (item, reason) in items.into_iter().zip(reasons) {
        let id = if item.kind.is_dir() { &item.name } else { names::stem(&item.name) };
        let is_papers =
            !item.kind.is_dir() && ["readme", "rubric", "roster"].contains(&id.to_ascii_lowercase().as_str());
        let reason = match reason {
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
    // `jane.doe` may be another student than `jane.roe` or `jane/`; two rows are safer than one.
    let odd = |item: &Item| {
        !item.kind.is_dir() && item.name.contains('.') && !names::has_usual_extension(&item.name)
    };
    let crowded = by_id.values_mut().filter(|items| items.len() > 1);
    let apart: Vec<Item> =
        crowded.flat_map(|items| items.extract_if(.., |item| odd(item)).collect::<Vec<_>>()).collect();
    apart.into_iter().for_each(|item| by_id.entry(item.name.clone()).or_default().push(item));

    let mut entrants: Vec<Entrant> = by_id
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(id, items)| Entrant { id, items })
        .collect();
    entrants.par_sort_by(|a, b| natural_order(&a.id, &b.id));
    unused.sort_by(|a, b| natural_order(&a.path, &b.path));
    Ok(Class { entrants, unused })
}

impl Entrant {
    pub fn open(&self) -> Submission {
        let mut submission = Submission::new(&self.id);
        for item in &self.items {
            if item.kind.is_dir() {
                submission.add_folder(&item.path, &item.name);
            } else {
                let origin = match item.kind {
                    kind if kind.is_file() => Origin::Disk(item.path.clone()),
                    kind if kind.is_symlink() => Origin::refused("is a link, which is not followed"),
                    _ => Origin::refused("is not an ordinary file"),
                };
                submission.add_file(
                    File { path: item.name.clone(), within: String::new(), loose: true, origin },
                    0,
                );
            }
        }
        submission.sorted()
    }
}
