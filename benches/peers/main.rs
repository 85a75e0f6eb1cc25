//! Times `grade` beside a peer or a floor, in the same run, and prints the ratios.

mod timing;

use std::process::Command;
use timing::side_by_side;

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut check = Command::new(env!("CARGO_BIN_EXE_grade"));
    check
        .arg("check")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/submissions/ada"))
        .current_dir(folder.path());
    // The interpreter itself, since a launcher such as pyenv's would flatter us.
    let found =
        Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output().expect("python3");
    let mut python = Command::new(String::from_utf8_lossy(&found.stdout).trim());
    python.args(["-c", "pass"]);
    let (ours, theirs) = side_by_side(101, &mut check, &mut python);
    println!(
        "check the lesson: {ours:.1?}; python3 -c pass: {theirs:.1?}; {:.1} times as fast",
        theirs.div_duration_f64(ours)
    );
}
