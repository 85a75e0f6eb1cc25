//! A progress bar for long work, on a terminal only.

use crate::search::Solver;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::IsTerminal;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

/// How long to wait before the bar appears, so that quick work shows nothing.
const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

/// A progress bar on standard error. Dropping it clears the bar.
pub struct Progress {
    bar: ProgressBar,
    /// The thread that draws, and the channel whose closing stops it.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn start(solver: &Solver) -> Progress {
        let bar = ProgressBar::hidden();
        let ticker = std::io::stderr().is_terminal().then(|| {
            let (sender, stop) = mpsc::channel();
            let (bar, solver) = (bar.clone(), solver.clone());
            (sender, std::thread::spawn(move || draw_until_stopped(&bar, &solver, &stop)))
        });
        let progress = Progress { bar, ticker };
        progress.style("{spinner} {elapsed}{msg}");
        progress
    }

    fn style(&self, template: &str) {
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style);
        }
    }

    /// Turns the spinner into a bar of `total` steps. `what` names them, such as `students`.
    pub fn expect(&self, total: usize, what: &str) {
        self.bar.set_length(total as u64);
        self.style(&format!("{{spinner}} {{bar:24}} {{pos}}/{{len}} {what}, {{elapsed}}{{msg}}"));
    }

    pub fn advance(&self, steps: usize) {
        if self.ticker.is_some() {
            self.bar.inc(steps as u64);
        }
    }

    /// Hides the bar while `print` writes.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

/// Shows the bar after [`DELAY`], and redraws it until the sender of `stop` is dropped.
fn draw_until_stopped(bar: &ProgressBar, solver: &Solver, stop: &Receiver<()>) {
    let still_runs_after = |wait| stop.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if still_runs_after(DELAY) {
        bar.set_draw_target(ProgressDrawTarget::stderr());
        loop {
            if let millions @ 1.. = solver.nodes_searched() / 1_000_000 {
                bar.set_message(format!(", {millions} million nodes searched"));
            }
            bar.tick();
            if !still_runs_after(TICK) {
                break;
            }
        }
    }
    bar.finish_and_clear();
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.ticker.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
