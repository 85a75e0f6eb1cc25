//! Lets only one oversized submission be in memory at a time, however many threads grade.

use std::cell::RefCell;
use std::sync::{Mutex, MutexGuard};

/// Bytes of text or moves of a route, far above honest homework.
const ORDINARY: usize = 1 << 17;

static TURN: Mutex<()> = Mutex::new(());

thread_local! {
    static HELD: RefCell<Option<MutexGuard<'static, ()>>> = const { RefCell::new(None) };
}

/// Says that work of this size is about to be held. If it is large, waits for the turn.
pub fn announce(size: usize) {
    if size > ORDINARY {
        HELD.with_borrow_mut(|held| {
            held.get_or_insert_with(|| TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner()));
        });
    }
}

/// Runs one student's grading, and then gives up the turn if it was taken.
pub fn scope<T>(work: impl FnOnce() -> T) -> T {
    let result = work();
    HELD.take();
    result
}
