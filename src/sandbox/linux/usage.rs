//! What a program's processes use, as `/proc` tells it. One that ends while we look counts for nothing.

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};
use std::path::{Path, PathBuf};

const MOST_PROCESSES: usize = 64;
const MOST_THREADS: usize = 512;

pub struct Process {
    pub id: Pid,
    threads: Vec<PathBuf>,
}

/// Returns the warden's descendants, and whether they are too many. Then it stops short, to be ahead of them.
pub fn processes(first: Pid) -> (Vec<Process>, bool) {
    let (mut ids, mut found, mut threads_seen) = (vec![getpid(), first], Vec::new(), 0);
    while let Some(&id) = ids.get(found.len()).filter(|_| ids.len() <= MOST_PROCESSES + 1) {
        let listing = std::fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
        let threads = Vec::from_iter(listing.map(|entry| entry.path()).take(MOST_THREADS + 1));
        threads_seen += if found.is_empty() { 0 } else { threads.len() };
        if threads_seen > MOST_THREADS {
            break;
        }
        for thread in &threads {
            let children = read(thread, "children");
            for child in
                children.split(' ').take(MOST_PROCESSES + 2).filter_map(|id| Pid::from_raw(id.parse().ok()?))
            {
                ids.extend((!ids.contains(&child)).then_some(child));
            }
        }
        found.push(Process { id, threads });
    }
    let too_many = found.len() < ids.len();
    (found.into_iter().skip(1).collect(), too_many)
}

#[derive(Default)]
pub struct Usage {
    pub seconds: f64,
    /// Resident memory.
    pub bytes: u64,
    pub written: u64,
    /// A thread is running, or waits for a processor or the disk.
    pub is_busy: bool,
}

impl Usage {
    pub fn of(processes: &[Process], most_bytes: u64) -> Usage {
        let (mut used, mut living) = (Usage::default(), Vec::new());
        for process in processes {
            let whole = status(Path::new(&format!("/proc/{}", process.id)));
            used.seconds += (14..=17).map(|field| number(&whole, field)).sum::<u64>() as f64
                / clock_ticks_per_second() as f64;
            // Once the first thread has ended, only the others tell of the memory.
            let threads = Vec::from_iter(process.threads.iter().map(|thread| (thread, status(thread))));
            used.is_busy |= threads.iter().any(|(_, status)| status.starts_with(['R', 'D']));
            if let Some((thread, status)) = threads.iter().max_by_key(|(_, status)| number(status, 24)) {
                used.bytes += number(status, 24) * page_size() as u64;
                living.push(*thread);
            }
            let io = read(Path::new(&format!("/proc/{}", process.id)), "io");
            used.written += value(&io, "wchar:").max(value(&io, "write_bytes:")).unwrap_or(0);
        }
        // Forked processes share pages. To count each once is slow, so it is left until it matters.
        if used.bytes > most_bytes && living.len() > 1 {
            let share = |thread: &&PathBuf| {
                let kib = value(&read(thread, "smaps_rollup"), "Pss:");
                kib.map_or_else(|| number(&status(thread), 24) * page_size() as u64, |kib| kib * 1024)
            };
            used.bytes = living.iter().map(share).sum();
        }
        used
    }
}

fn read(folder: &Path, name: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(folder.join(name)).unwrap_or_default()).into()
}

/// Returns `stat` from its third field. The second is a name, which the program chooses.
fn status(folder: &Path) -> String {
    read(folder, "stat").rsplit_once(") ").unwrap_or_default().1.to_owned()
}

/// Fields have their numbers in proc_pid_stat(5): 14 to 17 are times, and 24 is the resident pages.
fn number(status: &str, field: usize) -> u64 {
    status.split(' ').nth(field - 3).and_then(|number| number.parse().ok()).unwrap_or(0)
}

fn value(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok())
}
