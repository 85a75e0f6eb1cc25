//! Changes several files of a folder together: all of them, or none.

use super::CliError;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const PREFIX: &str = ".grade-draft-";
const CHUNK: usize = 1 << 16;
const LOCK: &str = "lock";

/// A hidden folder in which new files are written before they take the place of the old ones.
pub struct Staging {
    /// Locked while the run lasts, so that another run can tell this folder from one that a killed run left.
    _lock: File,
    folder: TempDir,
    out: PathBuf,
}

/// One step in changing the folder. It names a path within it.
pub enum Step {
    /// Puts the staged file, or new folder, in its place.
    Put(String),
    Remove(String),
}

impl Staging {
    pub fn new(out: &Path) -> io::Result<Staging> {
        remove_abandoned(out);
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(out)?;
        let lock = File::create(folder.path().join(LOCK))?;
        // Some network drives have no locks. There, no draft is ever taken for abandoned.
        let _ = lock.try_lock();
        fs::create_dir(folder.path().join("new"))?;
        Ok(Staging { _lock: lock, folder, out: out.to_owned() })
    }

    /// Returns where the file or folder `name` is staged.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("new").join(name)
    }

    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), CliError> {
        let write = || {
            let mut out = BufWriter::with_capacity(CHUNK, File::create(self.path(name))?);
            fill(&mut out)?;
            out.flush()
        };
        write().map_err(|error| CliError::Write(self.out.join(name), error))
    }

    /// Whether the staged file is the same as the one that it would replace.
    pub fn is_unchanged(&self, name: &str) -> bool {
        let same = || -> io::Result<bool> {
            let (mut new, mut old) = (File::open(self.path(name))?, File::open(self.out.join(name))?);
            let mut left = new.metadata()?.len();
            let (mut a, mut b, mut is_same) = (vec![0; CHUNK], vec![0; CHUNK], old.metadata()?.len() == left);
            while is_same && left > 0 {
                let size = left.min(CHUNK as u64) as usize;
                new.read_exact(&mut a[..size])?;
                old.read_exact(&mut b[..size])?;
                (is_same, left) = (a[..size] == b[..size], left - size as u64);
            }
            Ok(is_same)
        };
        same().unwrap_or(false)
    }

    /// Takes the steps in order. If one fails, those before it are undone.
    pub fn commit(self, steps: &[Step]) -> Result<(), CliError> {
        let backup = |at: usize| self.folder.path().join(at.to_string());
        for (at, step) in steps.iter().enumerate() {
            if let Err(error) = self.take(step, &backup(at)) {
                for (at, done) in steps[..at].iter().enumerate().rev() {
                    let (target, backup) = (self.out.join(done.name()), backup(at));
                    let _ = match backup.exists() {
                        true => fs::rename(backup, target),
                        false => fs::rename(target, self.path(done.name())),
                    };
                }
                return Err(CliError::Replace(self.out.join(step.name()), error));
            }
        }
        Ok(())
    }

    /// Takes one step, and leaves the file that was there at `backup`.
    fn take(&self, step: &Step, backup: &Path) -> io::Result<()> {
        let target = self.out.join(step.name());
        match step {
            Step::Remove(_) if target.is_file() => fs::rename(target, backup),
            Step::Remove(_) => Ok(()),
            Step::Put(name) => {
                // The old file stays in place until the new one replaces it, in case the run is killed.
                // Windows cannot remove a link to a file that is held open, so there the backup is a copy.
                if target.is_file() && (cfg!(windows) || fs::hard_link(&target, backup).is_err()) {
                    fs::copy(&target, backup)?;
                }
                fs::rename(self.path(name), target)
            }
        }
    }
}

impl Step {
    fn name(&self) -> &str {
        let (Step::Put(name) | Step::Remove(name)) = self;
        name
    }
}

/// Removes the drafts that killed runs left in `out`.
fn remove_abandoned(out: &Path) {
    for entry in fs::read_dir(out).into_iter().flatten().flatten() {
        let is_abandoned = || match File::options().write(true).open(entry.path().join(LOCK)) {
            Ok(lock) => lock.try_lock().is_ok(),
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        };
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_abandoned() {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
