//! Parallel loops on the search's own threads.
//!
//! Rayon's pool would deadlock here. While a Rayon thread waits for its subtasks it steals other work,
//! such as grading another student, and that work may wait for the table that this thread is building.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The stack size in bytes. A depth-first search of a large board goes thousands of moves deep.
const STACK: usize = 16 << 20;

/// Runs `work` once on each core, on at most `most` threads, and concatenates the results.
pub fn on_each_core<T: Send>(most: usize, work: impl Fn() -> Vec<T> + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, &work).ok();
        // Asking Rayon starts its pool, which takes longer than a small puzzle does.
        let count = if most > 1 { rayon::current_num_threads().min(most) } else { most };
        let threads: Vec<_> = (0..count).filter_map(spawn).collect();
        if threads.is_empty() {
            return work();
        }
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

/// Returns `items.iter().map(work)`, computed in parallel and in the order of `items`.
pub fn map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Relaxed)).filter(|&at| at < items.len());
    let mut done =
        on_each_core(items.len(), || std::iter::from_fn(take).map(|at| (at, work(&items[at]))).collect());
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, result)| result).collect()
}
