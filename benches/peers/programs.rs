//! What it costs to run students' programs confined.

use crate::timing::Job;
use crate::{GRADE, compare};
use std::path::Path;
use std::process::Command;

/// The boards from 1 to 7 moves from the goal of the 4x4.
const BOARDS: usize = 413;

const RUBRIC: &str = r#"
[puzzles.bank]
goal = "1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 _"
starts = { moves = [1, 7] }

[programs.mine]
run = ["./solver", "{start:commas}"]

[[questions]]
id = "route"
kind = "route"
program = "mine"
points = { goal = 4, shortest = 6 }
"#;

pub fn run_confined(folder: &Path) {
    let folder = &folder.join("programs");
    std::fs::create_dir(folder).expect("room for the class");
    std::fs::write(folder.join("rubric.toml"), RUBRIC).expect("room for the rubric");
    std::fs::write(folder.join("solver.c"), "#include <stdio.h>\nint main() { puts(\"15\"); }")
        .expect("room");
    if Job::new(&["cc", "-O2", "solver.c", "-o", "solver"]).output(folder).is_none() {
        return println!("\ncc is not on the PATH, so its rows were left out.");
    }
    let [class, school] = [30, 300].map(|size| {
        for student in 0..size {
            let own = folder.join(format!("class-{size}/s{student}"));
            std::fs::create_dir_all(&own).expect("room for the class");
            // Students with the same files would share their runs.
            let mut program = std::fs::read(folder.join("solver")).expect("the program");
            program.extend(student.to_string().bytes());
            std::fs::write(own.join("solver"), program).expect("room for the class");
        }
        Job::new(&[GRADE, &format!("class-{size}"), "--out", "{out}"])
    });
    let this = std::env::current_exe().expect("the benchmark's own path");
    let bare = Job::new(&[&this.to_string_lossy(), "--bare", &(30 * BOARDS).to_string()]);
    compare("30 programs on 413 boards, confined and marked", &class, "only starting them", &bare, 5, folder);
    compare("300 programs on 413 boards", &school, "30 programs", &class, 1, folder);
}

/// Starts `./solver` this often, on all cores, and takes its output.
pub fn run_bare(runs: usize) {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let run = |_| {
        let output = Command::new("./solver").arg("1,2,3").env_clear().output();
        assert!(output.is_ok_and(|output| output.status.success()));
    };
    std::thread::scope(|scope| {
        for first in 0..threads {
            scope.spawn(move || (first..runs).step_by(threads).for_each(run));
        }
    });
}
