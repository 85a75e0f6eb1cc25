//! The kept runs of one program.
//!
//! They are the lines of one file, `runs/HASH.jsonl`, named by a hash of the program's files and its build. Each
//! line begins with a hash of its command, input and limits. Lines are only added, so an interrupted run loses at
//! most its last, and the folders of several machines are joined by copying.

use super::runs::{Job, Run, Runner};
use crate::base::fingerprint::sha256_hex_of;
use crate::intake::decode::ReadSeek;
use serde::Serialize;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Seek, SeekFrom};

/// The most bytes that are kept, so that one student cannot fill the disk. Further runs are marked all the same.
const MOST_KEPT: u64 = 128 << 20;

#[derive(Serialize)]
struct Line<'a> {
    key: &'a str,
    command: &'a [String],
    stdin: &'a str,
    files: &'a [(String, String)],
    #[serde(flatten)]
    run: &'a Run,
}

pub struct Kept<'a> {
    runner: &'a dyn Runner,
    name: String,
    file: Option<BufReader<Box<dyn ReadSeek>>>,
    /// Where each key's lines begin.
    offsets: HashMap<String, Vec<u64>>,
    /// The length of the whole lines that were seen.
    length: u64,
    /// The last line has no end, as after an interruption.
    is_torn: bool,
}

pub fn key_of(job: &Job) -> String {
    sha256_hex_of([serde_json::to_string(job).unwrap_or_default().as_bytes()])
}

impl<'a> Kept<'a> {
    pub fn new(files: &[(String, Vec<u8>)], build: Option<&Job>, runner: &'a dyn Runner) -> Kept<'a> {
        let built = build.map(key_of).unwrap_or_default();
        let parts = files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
        let name = sha256_hex_of(parts.chain([built.as_bytes()])) + ".jsonl";
        Kept { runner, name, file: None, offsets: HashMap::new(), length: 0, is_torn: false }
    }

    /// Notes the lines that were added since the last call, by anyone.
    fn catch_up(&mut self) -> Option<()> {
        if self.file.is_none() {
            self.file = self.runner.kept(&self.name).map(BufReader::new);
        }
        let (file, mut line) = (self.file.as_mut()?, Vec::new());
        file.seek(SeekFrom::Start(self.length)).ok()?;
        while file.read_until(b'\n', &mut line).is_ok() && line.ends_with(b"\n") {
            if let Some(key) = line.strip_prefix(b"{\"key\":\"").and_then(|rest| rest.get(..64)) {
                self.offsets.entry(String::from_utf8_lossy(key).into()).or_default().push(self.length);
            }
            self.length += line.len() as u64;
            line.clear();
        }
        self.is_torn = !line.is_empty();
        Some(())
    }

    /// Returns the run that counts. Students with the same files may run at once, and all get the first. A later
    /// one counts if the machine's tools have changed, or lacked something.
    pub fn recall(&mut self, key: &str) -> Option<Run> {
        self.catch_up()?;
        let file = self.file.as_mut()?;
        let read = |&offset: &u64| {
            let mut line = Vec::new();
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_until(b'\n', &mut line)).ok()?;
            serde_json::from_slice::<Run>(&line).ok()
        };
        let runs = self.offsets.get(key)?.iter().filter_map(read);
        runs.reduce(|old, new| if old.tools != new.tools || old.lack().is_some() { new } else { old })
    }

    /// Keeps a run, and returns the one that counts.
    pub fn keep(&mut self, key: &str, Job { command, stdin, files, .. }: &Job, run: Run) -> Run {
        let mut line = Vec::from(if self.is_torn { "\n" } else { "" });
        let has_room = |bytes: usize| self.length + bytes as u64 <= MOST_KEPT;
        let is_written = has_room(run.outputs.iter().map(|(_, text)| text.len()).sum())
            && serde_json::to_writer(&mut line, &Line { key, command, stdin, files, run: &run }).is_ok();
        if !is_written || !has_room(line.len()) {
            return run;
        }
        line.push(b'\n');
        self.runner.keep(&self.name, &line);
        self.catch_up();
        let has_rival = self.offsets.get(key).is_some_and(|offsets| offsets.len() > 1);
        has_rival.then(|| self.recall(key)).flatten().unwrap_or(run)
    }
}
