//! Flattens one student's folders and archives into a list of files.

use super::item::{FolderItem, ItemContent};
use super::names::{self, name_text};
use super::origin::Origin;
use super::printout::is_printout;
use super::{Submission, SubmittedFile, Unused, UnusedReason};
use crate::base::text::natural_order;
use crate::intake::decode::{Allowance, FileError, ManualReason, Refusal};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The most files that are listed for one student. Answers that are not among them are pending.
const MOST_FILES: usize = 10_000;
const TOO_MANY_FILES: FileError = FileError::TooManyFiles { most: MOST_FILES };
/// How deeply archives may be nested.
const DEEPEST_ARCHIVE: usize = 3;

impl Submission {
    pub(super) fn new(id: &str, allowance: Allowance) -> Submission {
        Submission { id: id.to_owned(), files: Vec::new(), unused: Vec::new(), allowance }
    }

    /// One student's files, each with its path. A single file counts as handed in outside any folder.
    pub fn in_memory(id: &str, files: Vec<(String, Vec<u8>)>) -> Submission {
        let (mut submission, loose) = (Submission::new(id, Allowance::full()), files.len() == 1);
        for (path, bytes) in files {
            if path.split('/').any(names::is_junk) {
                submission.unused.push(Unused { path, reason: UnusedReason::Junk });
            } else {
                submission.add_file(
                    SubmittedFile { within: path.clone(), path, loose, origin: Origin::Memory(bytes.into()) },
                    0,
                );
            }
        }
        submission.sorted()
    }

    /// Removes the file at `path` on disk, such as the rubric, because it is not part of the work.
    pub fn leave_out(&mut self, path: &Path) {
        let Ok(path) = fs::canonicalize(path) else { return };
        let is_it = |other: &PathBuf| fs::canonicalize(other).is_ok_and(|other| other == path);
        self.files.retain(|file| file.loose || !matches!(&file.origin, Origin::Disk(other) if is_it(other)));
    }

    /// Adds a file or, if it is an archive, the files in it. `depth` is the number of archives around it.
    pub(super) fn add_file(&mut self, file: SubmittedFile, depth: usize) {
        if let Some(path) = names::in_the_cloud(&file.path) {
            let within = names::in_the_cloud(&file.within).unwrap_or(file.within);
            let origin = Origin::Refused(Refusal::ForAPerson(ManualReason::InTheCloud));
            return self.files.push(SubmittedFile { path, within, origin, loose: file.loose });
        }
        if is_printout(&file.path, &file.origin) {
            return self.unused.push(Unused { path: file.path, reason: UnusedReason::GradersOwn });
        }
        if !names::is_archive(&file.path) {
            return self.files.push(file);
        }
        let unpacked = if depth < DEEPEST_ARCHIVE {
            file.unpack(&mut self.allowance)
        } else {
            Err(FileError::NestedTooDeeply { depth: DEEPEST_ARCHIVE }.into())
        };
        match unpacked {
            Err(refusal) => self.files.push(SubmittedFile { origin: Origin::Refused(refusal), ..file }),
            Ok(entries) => {
                for entry in entries {
                    let mut parts = entry.path[file.path.len()..].split('/');
                    if parts.any(|part| names::is_junk(part) && part != "." && part != "..") {
                        self.unused.push(Unused { path: entry.path, reason: UnusedReason::Junk });
                    } else {
                        self.add_file(entry, depth + 1);
                    }
                }
            }
        }
    }

    /// One student's work in the file or folder at `path`, as given to `grade check`.
    pub fn at(path: &Path) -> std::io::Result<Submission> {
        let kind = fs::metadata(path)?.file_type();
        let whole =
            if path.file_name().is_some() { std::path::absolute(path)? } else { fs::canonicalize(path)? };
        let name = whole.file_name().map_or("student".into(), name_text);
        let id = if kind.is_dir() { &name } else { names::stem(&name) };
        let mut submission = Submission::new(id, Allowance::full());
        if kind.is_dir() {
            submission.add_folder(path, &name);
        } else {
            let origin = if kind.is_file() {
                Origin::Disk(path.to_owned())
            } else {
                Origin::refused(FileError::SpecialFile)
            };
            submission
                .add_file(SubmittedFile { within: slashed(&whole), path: name, loose: true, origin }, 0);
        }
        Ok(submission.sorted())
    }

    pub(super) fn sorted(mut self) -> Submission {
        self.files.sort_by(|a, b| natural_order(&a.path, &b.path));
        self
    }

    /// Adds the `items` of a folder in the class's zip. `name` is the student's folder, and `above` is the
    /// path from there to the items, such as `bfs/`.
    pub(super) fn add_packed(&mut self, items: &[FolderItem], name: &str, above: &str) {
        for item in items {
            let within = format!("{above}{}", item.name);
            let path = format!("{name}/{within}");
            match &item.content {
                _ if self.files.len() + self.unused.len() >= MOST_FILES => {
                    return self.add_unlisted(name, "", TOO_MANY_FILES);
                }
                ItemContent::PackedFolder(items) if !item.is_junk() => {
                    self.add_packed(items, name, &(within + "/"))
                }
                ItemContent::File(origin) if !item.is_junk() => {
                    self.add_file(SubmittedFile { path, within, loose: false, origin: origin.clone() }, 0);
                }
                _ => self.unused.push(Unused { path, reason: UnusedReason::Junk }),
            }
        }
    }

    /// Adds all files under a `folder` on disk, which reports call `name`.
    pub(super) fn add_folder(&mut self, folder: &Path, name: &str) {
        let mut walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let is_full = self.files.len() + self.unused.len() >= MOST_FILES;
            let within = |path: &Path| slashed(path.strip_prefix(folder).unwrap_or(path));
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let cause = error.io_error().map_or(std::io::ErrorKind::Other, std::io::Error::kind);
                    self.add_unlisted(
                        name,
                        &within(error.path().unwrap_or(folder)),
                        FileError::NotListed(cause),
                    );
                    continue;
                }
            };
            let (within, kind) = (within(entry.path()), entry.file_type());
            if is_full {
                return self.add_unlisted(name, "", TOO_MANY_FILES);
            }
            if names::is_junk(&name_text(entry.file_name())) {
                self.unused.push(Unused { path: format!("{name}/{within}"), reason: UnusedReason::Junk });
                if kind.is_dir() {
                    walk.skip_current_dir();
                }
            } else if kind.is_dir() && is_this_project(entry.path()) {
                self.unused
                    .push(Unused { path: format!("{name}/{within}"), reason: UnusedReason::GradersOwn });
                walk.skip_current_dir();
            } else if !kind.is_dir() {
                let origin = match kind {
                    _ if kind.is_file() => Origin::Disk(entry.into_path()),
                    _ if kind.is_symlink() => follow(entry.path(), folder),
                    _ => Origin::refused(FileError::SpecialFile),
                };
                self.add_file(
                    SubmittedFile { path: format!("{name}/{within}"), within, loose: false, origin },
                    0,
                );
            }
        }
    }

    /// Adds a stand-in for the files that were not listed in the subfolder `within` of the folder `name`.
    fn add_unlisted(&mut self, name: &str, within: &str, why: FileError) {
        let path = format!("{}/", format!("{name}/{within}").trim_end_matches('/'));
        if self.files.last().is_none_or(|last| last.path != path) {
            self.files.push(SubmittedFile {
                path,
                within: String::new(),
                loose: false,
                origin: Origin::refused(why),
            });
        }
    }
}

/// Whether the folder is a checkout of the grader, whose samples would be taken for answers.
fn is_this_project(folder: &Path) -> bool {
    ["Cargo.toml", "rubrics/tile-swap.toml", "submissions"].iter().all(|part| folder.join(part).exists())
}

/// A path as text, with `/` as its separator on every system.
fn slashed(path: &Path) -> String {
    crate::base::text::join(path.iter().map(name_text), "/")
}

/// The target of a symbolic link. It is refused unless it is a file in the same student's `folder`.
fn follow(link: &Path, folder: &Path) -> Origin {
    let own = |target: &PathBuf| {
        target.is_file() && fs::canonicalize(folder).is_ok_and(|folder| target.starts_with(folder))
    };
    fs::canonicalize(link)
        .ok()
        .filter(own)
        .map_or_else(|| Origin::refused(FileError::LinkToElsewhere), Origin::Disk)
}
