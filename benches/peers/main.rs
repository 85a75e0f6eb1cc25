//! Times `grade` beside a peer or a floor, in the same run, and prints the ratios.

mod programs;
mod samples;
mod timing;

use clap::Parser;
use fastrand::Rng;
use samples::{Board, written};
use std::path::{Path, PathBuf};
use timing::{Job, Times, side_by_side};

const GRADE: &str = env!("CARGO_BIN_EXE_grade");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Parser)]
struct Options {
    /// The rows to run [default: all]
    #[arg(value_parser = ["lesson", "layers", "dfs", "check", "boards", "class", "regrade", "responses", "confined", "before"])]
    rows: Vec<String>,
    /// 4x4 boards, one a line, whose goal has the blank last [default: five draws of 300]
    #[arg(long)]
    boards: Option<PathBuf>,
    /// The seed of the first draw of boards. The other four have the next seeds
    #[arg(long, default_value_t = 1, conflicts_with = "boards")]
    seed: u32,
    /// An earlier build of `grade`, for the rows `before`
    #[arg(long)]
    before: Option<PathBuf>,
    /// What the rows `confined` compare with
    #[arg(long, hide = true)]
    bare: Option<usize>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    if let Some(runs) = options.bare {
        return programs::run_bare(runs);
    }
    let temporary = tempfile::tempdir().expect("a temporary folder");
    let folder = temporary.path();
    let wanted = |row: &str| options.rows.is_empty() || options.rows.iter().any(|other| other == row);
    // The interpreter itself, since a launcher such as pyenv's would flatter us.
    let python = Job::new(&["python3", "-c", "import sys; print(sys.executable)"]).output(folder);
    let slidy = Job::new(&["slidy", "--version"]).output(folder);
    println!("| work | grade | memory | beside | its time | grade's speed |\n|---|---|---|---|---|---|");

    if let Some(python) = python.as_deref().map(str::trim) {
        if wanted("lesson") {
            let check = Job::new(&[GRADE, "check", &format!("{ROOT}/submissions/ada")]);
            compare(
                "`check`, the whole lesson",
                &check,
                "`python3 -c pass`",
                &Job::new(&[python, "-c", "pass"]),
                51,
                folder,
            );
        }
        if wanted("layers") {
            let (ours, theirs) = (
                Job::new(&[GRADE, "solve", "1 2 3/4 5 6/7 8 0", "--layers"]),
                Job::new(&[python, &format!("{ROOT}/benches/plain_layers.py")]),
            );
            compare("all layers of the 3x3", &ours, "plain Python", &theirs, 11, folder);
        }
        if wanted("dfs") {
            let (start, goal) = ("1 2 5/3 4 0/6 7 8", "0 1 2/3 4 5/6 7 8");
            let ours = Job::new(&[GRADE, "solve", start, "--goal", goal, "--search", "dfs", "--steps", "0"]);
            let theirs = Job::new(&[python, &format!("{ROOT}/benches/plain_dfs.py")]);
            compare("depth-first search, 181,437 expansions", &ours, "plain Python", &theirs, 21, folder);
        }
    }
    if slidy.is_some() && wanted("check") {
        [34, 50, 70]
            .into_iter()
            .for_each(|slides| check_board(&samples::scrambled(slides, &mut Rng::with_seed(1)), folder));
    }
    if slidy.is_some() && wanted("boards") {
        match &options.boards {
            Some(path) => {
                let text = std::fs::read_to_string(path).expect("the file of boards");
                let corners = [
                    (0, "blank bottom right"),
                    (3, "blank bottom left"),
                    (12, "blank top right"),
                    (15, "blank top left"),
                ];
                solve_boards(&samples::read_boards(&text), &corners, folder);
            }
            None => {
                for seed in (options.seed.into()..).take(5) {
                    let mut rng = Rng::with_seed(seed);
                    let boards = (0..300).map(|_| samples::scrambled(5000 + rng.usize(..2), &mut rng));
                    solve_boards(&Vec::from_iter(boards), &[(0, &format!("seed {seed}"))], folder);
                }
            }
        }
    }
    if wanted("class") {
        grade_classes(folder);
    }
    if wanted("regrade") {
        regrade_classes(folder);
    }
    if let Some(before) = options.before.as_ref().filter(|_| wanted("before")) {
        compare_builds(&before.canonicalize().expect("the earlier build"), folder);
    }
    if wanted("responses") {
        grade_spreadsheets(folder);
    }
    if wanted("confined") {
        programs::run_confined(folder);
    }
    for (peer, name) in [(python, "python3"), (slidy, "slidy")] {
        if peer.is_none() {
            println!("\n{name} is not on the PATH, so its rows were left out.");
        }
    }
}

fn print_row(work: &str, ours: &Times, memory: &str, peer: &str, theirs: &Times) {
    let speed = theirs.median().div_duration_f64(ours.median());
    println!("| {work} | {ours} | {memory} | {peer} | {theirs} | {speed:.2}x |");
}

fn compare(work: &str, ours: &Job, peer: &str, theirs: &Job, rounds: usize, folder: &Path) {
    let times = side_by_side(rounds, &[ours, theirs], folder);
    print_row(work, &times[0], &ours.peak_memory(folder), peer, &times[1]);
}

fn json(job: Job, folder: &Path) -> serde_json::Value {
    serde_json::from_str(&job.output(folder).expect("grade runs")).expect("JSON")
}

fn check_board(board: &Board, folder: &Path) {
    let start = written(board, 0);
    let solved = json(Job::new(&[GRADE, "solve", &start, "--json"]), folder);
    std::fs::write(folder.join("route.txt"), solved["route"].to_string()).expect("room for the route");
    let check = Job::new(&[GRADE, "check", "route.txt", "--start", &start]);
    compare(
        &format!("`check`, a 4x4 of {} moves", solved["optimum"]),
        &check,
        "slidy-cli",
        &Job::new(&["slidy", "solve"]).fed(start),
        11,
        folder,
    );
}

/// Prints a row for each of `rows`, which gives how the boards are mirrored and the row's name.
fn solve_boards(boards: &[Board], rows: &[(usize, &str)], folder: &Path) {
    let ours = Vec::from_iter(rows.iter().map(|&(mirror, _)| {
        let line = |board| format!("{}\t{}\n", written(board, mirror), written(&samples::goal(), mirror));
        Job::new(&[GRADE, "solve", "-", "--json"]).fed(boards.iter().map(line).collect())
    }));
    let theirs =
        Job::new(&["slidy", "solve"]).fed(boards.iter().map(|board| written(board, 0) + "\n").collect());
    let times = side_by_side(3, &Vec::from_iter(ours.iter().chain([&theirs])), folder);
    for (at, (_, name)) in rows.iter().enumerate() {
        print_row(
            &format!("{} 4x4 boards, {name}", boards.len()),
            &times[at],
            &ours[at].peak_memory(folder),
            "slidy-cli",
            &times[rows.len()],
        );
    }
}

/// The id and the right answer of each of the lesson's questions.
fn answer_key(folder: &Path) -> Vec<(String, String)> {
    Job::new(&[GRADE, &format!("{ROOT}/submissions")]).output(folder).expect("grade runs");
    let results: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.join("results/results.json")).expect("results"))
            .expect("JSON");
    let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned();
    results["questions"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|question| (text(&question["id"]), text(&question["right_answer"])))
        .collect()
}

fn grade_classes(folder: &Path) {
    let key = answer_key(folder);
    samples::write_class(&folder.join("class"), 10_000, &key);
    let class = Job::new(&[GRADE, "class", "--out", "{out}"]);
    compare("10,000 students", &class, "`cp -r`", &Job::new(&["cp", "-r", "class", "{out}"]), 5, folder);
    samples::write_class(&folder.join("school"), 100_000, &key);
    compare(
        "100,000 students",
        &Job::new(&[GRADE, "school", "--out", "{out}"]),
        "10,000 students",
        &class,
        3,
        folder,
    );
}

/// Grades a class again in the folder that has its results, with nothing changed.
fn regrade_classes(folder: &Path) {
    let key = answer_key(folder);
    for (size, students) in [(10_000, "10,000"), (30_000, "30,000")] {
        let (class, results) = (format!("class-{size}"), format!("results-{size}"));
        samples::write_class(&folder.join(&class), size, &key);
        let [again, first] = [&*results, "{out}"].map(|out| Job::new(&[GRADE, &class, "--out", out]));
        again.output(folder).expect("grade runs");
        compare(&format!("a regrade of {students} students"), &again, "the first run", &first, 5, folder);
    }
}

fn compare_builds(before: &Path, folder: &Path) {
    let (key, mut rng) = (answer_key(folder), Rng::with_seed(1));
    samples::write_class(&folder.join("class"), 10_000, &key);
    samples::write_spreadsheets(&folder.join("class"), 10_000, &key);
    let boards = (0..30).map(|_| written(&samples::scrambled(5000, &mut rng), 0) + "\n");
    let class = |name: &str| Job::new(&[GRADE, name, "--out", "{out}"]);
    for (work, job, rounds) in [
        ("`check`, the whole lesson", Job::new(&[GRADE, "check", &format!("{ROOT}/submissions/ada")]), 51),
        ("all layers of the 3x3", Job::new(&[GRADE, "solve", "1 2 3/4 5 6/7 8 0", "--layers"]), 21),
        ("30 4x4 boards", Job::new(&[GRADE, "solve", "-", "--json"]).fed(boards.collect()), 5),
        ("10,000 students", class("class"), 5),
        ("10,000 rows, csv", class("class.csv"), 5),
        ("10,000 rows, xlsx", class("class.xlsx"), 5),
    ] {
        compare(work, &job, "the earlier build", &job.run_by(before), rounds, folder);
    }
}

fn grade_spreadsheets(folder: &Path) {
    let key = answer_key(folder);
    let grade = |class: &str| Job::new(&[GRADE, class, "--out", "{out}"]);
    samples::write_class(&folder.join("class"), 10_000, &key);
    samples::write_spreadsheets(&folder.join("class"), 10_000, &key);
    samples::write_spreadsheets(&folder.join("school"), 100_000, &key);
    for kind in ["csv", "xlsx"] {
        let (class, school) = (grade(&format!("class.{kind}")), grade(&format!("school.{kind}")));
        compare(&format!("10,000 rows, {kind}"), &class, "10,000 folders", &grade("class"), 5, folder);
        compare(&format!("100,000 rows, {kind}"), &school, "10,000 rows", &class, 3, folder);
    }
}
