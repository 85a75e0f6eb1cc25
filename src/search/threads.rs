//! The search's own threads.
//!
//! Rayon's would deadlock here: a thread that waits for its helpers takes up another student,
//! who may need the very table that it is building.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A depth-first search of a large board goes thousands of moves deep.
const STACK: usize = 16 << 20;

/// Runs `work` on every core, and gathers what it returns.
pub fn on_each_core<T: Send>(most: usize, work: impl Fn() -> Vec<T> + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, &work).ok();
        let threads: Vec<_> = (0..rayon::current_num_threads().min(most)).filter_map(spawn).collect();
        if threads.is_empty() {
            return work();
        }
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

/// `items.iter().map(work)`, on every core.
pub fn map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Relaxed)).filter(|&at| at < items.len());
    let mut done =
        on_each_core(items.len(), || std::iter::from_fn(take).map(|at| (at, work(&items[at]))).collect());
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, result)| result).collect()
}
