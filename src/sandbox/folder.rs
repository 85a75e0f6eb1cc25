//! A student's files, and the temporary folder in which they run.

use super::{Fault, Job, MOST_OUTPUT};
use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

/// What an entry weighs beyond its bytes, so that one bound covers many files as well as large ones.
const ENTRY_WEIGHT: u64 = 64 << 10;
/// A deeper folder would take too long to weigh while a program runs.
const MOST_DEPTH: usize = 64;

enum Entry {
    Folder,
    File(Vec<u8>, SystemTime),
}

pub struct Files {
    /// A folder sorts before what it holds.
    entries: BTreeMap<PathBuf, Entry>,
    pub weight: u64,
}

impl Files {
    fn new(entries: BTreeMap<PathBuf, Entry>) -> Files {
        let size = |entry: &Entry| if let Entry::File(bytes, _) = entry { bytes.len() as u64 } else { 0 };
        Files { weight: entries.values().map(|entry| size(entry) + ENTRY_WEIGHT).sum(), entries }
    }

    /// Leaves out a file whose name no folder could hold.
    pub fn handed_in(files: &[(String, Vec<u8>)]) -> Files {
        let mut entries = BTreeMap::new();
        for (path, bytes) in files.iter().filter_map(|(name, bytes)| Some((relative(name)?, bytes))) {
            entries.extend(parents(&path).map(|parent| (parent.to_owned(), Entry::Folder)));
            // What was compiled elsewhere is dated before its sources, so that `make` builds it again.
            let age = Duration::from_secs(if bytes.contains(&0) { 1_000_000_000 } else { 1_100_000_000 });
            entries.entry(path).or_insert_with(|| Entry::File(bytes.clone(), SystemTime::UNIX_EPOCH + age));
        }
        Files::new(entries)
    }

    pub fn read(root: &Path) -> io::Result<Files> {
        let mut entries = BTreeMap::new();
        walk(root, |path, about| {
            if about.is_dir() {
                entries.insert(path.to_owned(), Entry::Folder);
            } else if about.is_file() {
                entries.insert(path.to_owned(), Entry::File(fs::read(root.join(path))?, about.modified()?));
            }
            Ok(())
        })?;
        Ok(Files::new(entries))
    }
}

/// Returns the name as a path, if it stays within a folder and a file system can store it.
fn relative(name: &str) -> Option<PathBuf> {
    let parts = Path::new(name).components().filter(|part| *part != Component::CurDir);
    let plain = |part| matches!(part, Component::Normal(part) if part.len() < 256).then_some(part);
    let path: PathBuf = parts.map(plain).collect::<Option<_>>()?;
    let is_short = (1..=MOST_DEPTH).contains(&path.iter().count()) && name.len() < 2048;
    (is_short && !name.contains('\0')).then_some(path)
}

fn parents(path: &Path) -> impl Iterator<Item = &Path> {
    path.ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty())
}

/// Visits all that is under `root`, by relative path, and follows no link. It gives each file and folder to its
/// owner in full, so that a program can hide nothing and can run what it compiled. What vanishes is passed over.
fn walk(root: &Path, mut visit: impl FnMut(&Path, &Metadata) -> io::Result<()>) -> io::Result<()> {
    let unless_gone = |result: io::Result<()>| match result {
        Err(error) if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) => Ok(()),
        other => other,
    };
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        let mut see = |entry: fs::DirEntry| {
            let (path, about) = (folder.join(entry.file_name()), entry.metadata()?);
            open_up(&entry.path(), &about)?;
            folders.extend(about.is_dir().then(|| path.clone()));
            visit(&path, &about)
        };
        let listing = fs::read_dir(root.join(&folder));
        unless_gone(listing.and_then(|mut all| all.try_for_each(|entry| unless_gone(see(entry?)))))?;
    }
    Ok(())
}

#[cfg(unix)]
fn open_up(path: &Path, about: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    if about.is_symlink() || about.permissions().mode() & 0o7777 == 0o700 {
        return Ok(());
    }
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
}

#[cfg(not(unix))]
fn open_up(_: &Path, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// Says whether the folder weighs at most `most`, and is not too deep.
pub fn fits(root: &Path, most: u64) -> bool {
    let mut left = most;
    let weigh = |path: &Path, about: &Metadata| {
        let weight = ENTRY_WEIGHT + if about.is_file() { about.len() } else { 0 };
        left = left
            .checked_sub(weight)
            .filter(|_| path.iter().count() <= MOST_DEPTH)
            .ok_or(ErrorKind::StorageFull)?;
        Ok(())
    };
    walk(root, weigh).is_ok()
}

/// It is removed when it is dropped.
pub struct Folder(PathBuf);

impl Folder {
    pub fn new() -> io::Result<Folder> {
        let path = tempfile::Builder::new().prefix("grade-run-").tempdir()?.keep();
        open_up(&path, &path.metadata()?)?;
        Ok(Folder(if cfg!(unix) { path.canonicalize()? } else { path }))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Makes the folder hold the student's files and the job's, and nothing else.
    pub fn prepare(&self, files: &Files, job: &Job) -> Result<(), Fault> {
        let names = job.files.iter().map(|(name, _)| name).chain(&job.outputs);
        let paths = names.map(|name| relative(name).ok_or_else(|| Fault::BadName(name.clone())));
        let ours: Vec<PathBuf> = paths.collect::<Result<_, _>>()?;
        let in_the_way = |path: &Path, entry: &Entry| {
            let is_file = matches!(entry, Entry::File(..));
            ours.iter().any(|our| path.starts_with(our) || is_file && our.starts_with(path))
        };
        let wanted = files.entries.iter().filter(|(path, entry)| !in_the_way(path, entry));
        self.restore(&wanted.map(|(path, entry)| (&**path, entry)).collect()).map_err(Fault::no_space)?;
        for (path, (_, text)) in ours.iter().zip(&job.files) {
            let parent =
                parents(path).next().map_or(Ok(()), |parent| fs::create_dir_all(self.0.join(parent)));
            parent.and_then(|()| self.create(path)?.write_all(text.as_bytes())).map_err(Fault::no_space)?;
        }
        Ok(())
    }

    /// Reading a file is far quicker than making it, so one that the last run left as it was stays.
    /// Its time alone would not tell, since a write through a memory map may leave that as it is.
    fn restore(&self, wanted: &BTreeMap<&Path, &Entry>) -> io::Result<()> {
        let mut intact = HashSet::new();
        walk(&self.0, |path, about| {
            let full = self.0.join(path);
            let is_intact = match wanted.get(path) {
                Some(Entry::Folder) => about.is_dir(),
                Some(Entry::File(bytes, time)) => {
                    about.is_file() && about.modified()? == *time && fs::read(&full)? == *bytes
                }
                None => false,
            };
            if is_intact {
                intact.insert(path.to_owned());
                return Ok(());
            }
            if about.is_dir() { fs::remove_dir_all(full) } else { fs::remove_file(full) }
        })?;
        for (path, entry) in wanted.iter().filter(|(path, _)| !intact.contains(**path)) {
            match entry {
                Entry::Folder => fs::create_dir_all(self.0.join(path))?,
                Entry::File(bytes, time) => {
                    let mut file = self.create(path)?;
                    file.write_all(bytes)?;
                    file.set_modified(*time)?;
                }
            }
        }
        Ok(())
    }

    /// A zip may keep no modes, so any file can be run.
    fn create(&self, path: &Path) -> io::Result<File> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
        options.write(true).create(true).truncate(true).open(self.0.join(path))
    }

    /// Reads a plain file that no link leads to, if there is one. Returns `None` if it is too large.
    pub fn read(&self, name: &str) -> Option<Option<Vec<u8>>> {
        let about = |path: &Path| self.0.join(path).symlink_metadata().ok();
        let is_folder = |path| about(path).is_some_and(|about| about.is_dir());
        let path = Path::new(name);
        match about(path).filter(|about| about.is_file() && parents(path).all(is_folder)) {
            Some(about) if about.len() > MOST_OUTPUT => None,
            about => Some(about.and_then(|_| fs::read(self.0.join(path)).ok())),
        }
    }
}

pub fn remove(root: &Path) {
    if fs::remove_dir_all(root).is_err() {
        let _ = walk(root, |_, _| Ok(())).and_then(|()| fs::remove_dir_all(root));
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        remove(&self.0);
    }
}
