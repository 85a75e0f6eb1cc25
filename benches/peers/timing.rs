//! Wall time and peak memory of whole processes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A command line. `{out}` in it stands for a new folder in each run.
pub struct Job {
    words: Vec<String>,
    input: String,
}

impl Job {
    pub fn new(words: &[&str]) -> Job {
        Job { words: words.iter().map(|word| word.to_string()).collect(), input: String::new() }
    }

    pub fn fed(self, input: String) -> Job {
        Job { input, ..self }
    }

    /// Returns the same job with another program.
    pub fn run_by(&self, program: &Path) -> Job {
        let words =
            [program.to_string_lossy().into_owned()].into_iter().chain(self.words[1..].iter().cloned());
        Job { words: words.collect(), input: self.input.clone() }
    }

    fn command(&self, before: &[&str], folder: &Path) -> Command {
        // Kept outputs would fill the disk, and the page cache with it.
        let out = folder.join("out");
        let _ = std::fs::remove_dir_all(&out);
        let words = self.words.iter().map(|word| word.replace("{out}", &out.to_string_lossy()));
        let words: Vec<String> = before.iter().map(|word| word.to_string()).chain(words).collect();
        std::fs::write(folder.join("input"), &self.input).expect("room for the input");
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .current_dir(folder)
            .stdin(std::fs::File::open(folder.join("input")).expect("the input"));
        command
    }

    pub fn output(&self, folder: &Path) -> Option<String> {
        let output = self.command(&[], folder).output().ok().filter(|output| output.status.success())?;
        String::from_utf8(output.stdout).ok()
    }

    fn time(&self, folder: &Path) -> Duration {
        let mut command = self.command(&[], folder);
        // Or one run would pay for writing out the files of the one before.
        let _ = Command::new("sync").status();
        let start = Instant::now();
        assert!(
            command.stdout(Stdio::null()).status().is_ok_and(|status| status.success()),
            "{:?}",
            self.words
        );
        start.elapsed()
    }

    /// Needs GNU time.
    pub fn peak_memory(&self, folder: &Path) -> String {
        let output = self.command(&["time", "-f", "%M"], folder).output().ok();
        let kilobytes =
            output.and_then(|output| String::from_utf8_lossy(&output.stderr).trim().parse::<u64>().ok());
        kilobytes.map_or("?".into(), |kilobytes| format!("{} MB", kilobytes.div_ceil(1000)))
    }
}

/// The times of one job, in order.
pub struct Times(Vec<Duration>);

impl Times {
    pub fn median(&self) -> Duration {
        self.0[self.0.len() / 2]
    }
}

/// The median, and the range of the middle half if that is wider than a fifth of it.
impl std::fmt::Display for Times {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (quarter, median) = (self.0.len() / 4, self.median());
        let (low, high) = (self.0[quarter], self.0[self.0.len() - 1 - quarter]);
        let (scale, unit, places) = if median.as_millis() < 1000 { (1e3, "ms", 1) } else { (1.0, "s", 2) };
        let [low_at, at, high_at] = [low, median, high].map(|time| time.as_secs_f64() * scale);
        write!(f, "{at:.places$} {unit}")?;
        if (high - low) * 5 > median {
            write!(f, " ({low_at:.places$} to {high_at:.places$})")
        } else {
            Ok(())
        }
    }
}

/// Times the jobs. They take turns, so that a busy spell slows all.
pub fn side_by_side(rounds: usize, jobs: &[&Job], folder: &Path) -> Vec<Times> {
    let times: Vec<Vec<Duration>> =
        (0..rounds).map(|_| jobs.iter().map(|job| job.time(folder)).collect()).collect();
    let of_job = |job: usize| {
        let mut own: Vec<Duration> = times.iter().map(|round| round[job]).collect();
        own.sort();
        Times(own)
    };
    (0..jobs.len()).map(of_job).collect()
}
