//! Writes files so that a reader sees the old one or the new one, never half of either.

use crate::text::one_line;
use std::collections::HashSet;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Lists the feedback files that are ours, so that no other file is ever removed.
const MANIFEST: &str = ".grade-files";
const FEEDBACK: &str = "feedback";

pub fn shown(path: &Path) -> String {
    one_line(&path.display().to_string()).into_owned()
}

fn failed(path: &Path, error: io::Error) -> String {
    let help =
        "see that the folder can be written to and that no program holds the file open, or write elsewhere";
    format!("cannot write {}: {error}\nhelp: {help}", shown(path))
}

pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), String> {
    let mut name = std::ffi::OsString::from(".");
    name.extend([path.file_name().unwrap_or_default(), format!(".{}.tmp", std::process::id()).as_ref()]);
    let draft = path.with_file_name(name);
    let write = || {
        let mut out = BufWriter::with_capacity(1 << 16, fs::File::create(&draft)?);
        fill(&mut out)?;
        drop(out.into_inner()?);
        fs::rename(&draft, path)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&draft);
        failed(path, error)
    })
}

pub fn create_folder(path: &Path) -> Result<(), String> {
    fs::create_dir_all(path).map_err(|error| failed(path, error))
}

/// Whether a class run wrote here.
pub fn is_output_folder(path: &Path) -> bool {
    path.join(MANIFEST).exists()
}

pub struct OutputFolder(PathBuf);

impl OutputFolder {
    pub fn create(path: &Path) -> Result<OutputFolder, String> {
        create_folder(path)?;
        Ok(OutputFolder(path.to_owned()))
    }

    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), String> {
        replace(&self.0.join(name), fill)
    }

    /// Writes `text(i)` to the `i`th name, and removes our files for students who have left.
    pub fn write_feedback(
        &self,
        names: &[String],
        text: impl Fn(usize) -> String + Sync,
    ) -> Result<(), String> {
        let folder = self.0.join(FEEDBACK);
        create_folder(&folder)?;
        let manifest = fs::read_to_string(self.0.join(MANIFEST)).unwrap_or_default();
        let current: HashSet<&str> = names.iter().map(String::as_str).collect();
        let is_plain = |name: &&str| name.ends_with(".txt") && !name.contains(['/', '\\', ':']);
        // Before the new files, since on some systems `ada.txt` and `Ada.txt` are one file.
        for stale in manifest.lines().filter(is_plain).filter(|name| !current.contains(name)) {
            match fs::remove_file(folder.join(stale)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(failed(&folder.join(stale), error));
                }
                _ => {}
            }
        }
        self.write(MANIFEST, |out| names.iter().try_for_each(|name| writeln!(out, "{name}")))?;
        names
            .iter()
            .enumerate()
            .try_for_each(|(at, name)| replace(&folder.join(name), |out| out.write_all(text(at).as_bytes())))
    }
}
