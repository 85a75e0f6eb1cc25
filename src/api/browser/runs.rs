//! The runs that the command line has kept. The page runs no program, and marks from these.

use super::files::ZipDownload;
use crate::grading::{RUNS_FOLDER, Runner};
use crate::intake::decode::ReadSeek;
use crate::intake::submission::FolderItem;
use std::collections::{BTreeMap, HashSet};
use std::io::{self, Cursor};

const LARGEST_FILE: usize = 1 << 30;

/// By each file's name, its versions from the oldest to the newest. They are read when they are needed.
#[derive(Default)]
pub struct KeptRuns(BTreeMap<String, Vec<FolderItem>>);

impl KeptRuns {
    /// Adds the runs among the entries of a results folder, or of its `runs/`. Returns whether there are any.
    pub fn add(&mut self, items: &[FolderItem]) -> bool {
        let folder = items.iter().find(|item| item.name == RUNS_FOLDER).and_then(FolderItem::children);
        let is_of_runs = |item: &&FolderItem| {
            let is_hash = |stem: &str| stem.len() == 64 && stem.bytes().all(|it| it.is_ascii_hexdigit());
            item.name.strip_suffix(".jsonl").is_some_and(is_hash)
        };
        let files = Vec::from_iter(folder.as_deref().unwrap_or(items).iter().filter(is_of_runs));
        files.iter().for_each(|&file| self.0.entry(file.name.clone()).or_default().push(file.clone()));
        !files.is_empty()
    }

    /// Returns the newest version of a file, after the lines that only older ones have. A later line prevails.
    fn joined(&self, name: &str) -> io::Result<Vec<u8>> {
        let unread = |why| io::Error::other(format!("{RUNS_FOLDER}/{name} {why}"));
        self.0.get(name).into_iter().flatten().try_fold(Vec::new(), |older, version| {
            let newer = version.bytes(LARGEST_FILE).map_err(unread)?;
            let known = HashSet::<_>::from_iter(newer.split(|&byte| byte == b'\n'));
            let others =
                older.split(|&byte| byte == b'\n').filter(|it| !it.is_empty() && !known.contains(it));
            Ok(others.flat_map(|line| [line, b"\n"]).chain([&newer[..]]).flatten().copied().collect())
        })
    }

    pub fn write(&self, zip: &mut ZipDownload) -> io::Result<()> {
        let add = |name: &String| {
            zip.add(&format!("{RUNS_FOLDER}/{name}"), false, |out| out.write_all(&self.joined(name)?))
        };
        self.0.keys().try_for_each(add)
    }
}

impl Runner for KeptRuns {
    fn kept(&self, name: &str) -> Option<Box<dyn ReadSeek>> {
        Some(Box::new(Cursor::new(self.joined(name).ok()?)))
    }
}
