//! Wall time of whole processes.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The median time of each. They take turns, so that a busy spell slows both.
pub fn side_by_side(rounds: usize, ours: &mut Command, theirs: &mut Command) -> (Duration, Duration) {
    let time = |command: &mut Command| {
        let start = Instant::now();
        assert!(command.stdout(Stdio::null()).status().expect("the program starts").success());
        start.elapsed()
    };
    let (mut ours, mut theirs): (Vec<_>, Vec<_>) = (0..rounds).map(|_| (time(ours), time(theirs))).unzip();
    ours.sort();
    theirs.sort();
    (ours[rounds / 2], theirs[rounds / 2])
}
