//! The readers' cases, which are files: `tests/readings/TOPIC/EXPECTED/NAME.txt`.
//!
//! Each is graded as a student's only file under its topic's `rubric.toml`. Its folder says what must
//! come of it, and `NAME.snap` beside it records what was read, what was set aside and why.
//! `INSTA_UPDATE=always cargo test readings` writes the snapshots again.

#![allow(non_snake_case, reason = "the tests are named after their files")]

use crate::support::*;
use dir_test::{Fixture, dir_test};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

/// The mark of each case, by its path.
type Marks = BTreeMap<PathBuf, Value>;

/// Each topic's folder. Its cases are graded as one class, when the first of them is tested.
static TOPICS: LazyLock<BTreeMap<PathBuf, OnceLock<Marks>>> = LazyLock::new(|| {
    let topics = entries(Path::new(&repository("tests/readings")), Path::is_dir);
    topics.into_iter().map(|topic| (topic, OnceLock::new())).collect()
});

fn entries(folder: &Path, keep: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| keep(path));
    paths.sort();
    paths
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

fn meets(expected: &str, answer: &Value) -> bool {
    let (is_right, is_listed) = (answer["verdict"] == "correct", answer["review"].is_string());
    match expected {
        "right" => is_right && !is_listed,
        "wrong" => !is_right && !is_listed,
        "unreadable" => answer["verdict"] == "unreadable" && is_listed,
        "at-least" => is_right || is_listed,
        "not-right" => !is_right || is_listed,
        other => panic!("`{other}` is no expected result"),
    }
}

fn snapshot(answer: &Value) -> String {
    let review = answer["review"].as_str().map_or(String::new(), |why| format!("review: {why}\n"));
    let (verdict, feedback) = (text(&answer["verdict"]), text(&answer["feedback"]));
    format!(
        "{verdict}, {} of {}\n{review}\n{feedback}",
        answer.get("proposal").unwrap_or(&answer["score"]),
        answer["max"]
    )
}

fn cases(topic: &Path) -> Vec<PathBuf> {
    let is_case = |path: &Path| path.extension().is_some_and(|extension| extension == "txt");
    entries(topic, Path::is_dir).iter().flat_map(|expected| entries(expected, is_case)).collect()
}

fn graded(topic: &Path) -> Marks {
    let rubric = std::fs::read_to_string(topic.join("rubric.toml")).unwrap();
    let id = rubric.lines().find_map(|line| line.strip_prefix("id = ")).unwrap().trim_matches('"');
    let cases = cases(topic);
    let desk = Desk::new();
    desk.write("rubric.toml", &rubric);
    for (at, case) in cases.iter().enumerate() {
        desk.write(&format!("class/s{at}/{id}.txt"), std::fs::read(case).unwrap());
    }
    let results = desk.grade(&[]);
    // Without the student's folder, a new case does not change the others' snapshots.
    let mark =
        |at: usize| answer(&results, &format!("s{at}"), id).to_string().replace(&format!("s{at}/"), "");
    cases.into_iter().enumerate().map(|(at, case)| (case, serde_json::from_str(&mark(at)).unwrap())).collect()
}

fn check(case: &Path) {
    let folder = case.parent().unwrap();
    let topic = folder.parent().unwrap();
    let answer = &TOPICS[topic].get_or_init(|| graded(topic))[case];
    assert!(meets(stem(folder), answer), "{}\n{}", case.display(), snapshot(answer));
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(stem(case), snapshot(answer));
    });
}

/// Makes a test for each case. It includes the text, so Cargo builds again when a case is moved.
#[dir_test(dir: "$CARGO_MANIFEST_DIR/tests/readings", glob: "*/*/*.txt")]
fn case(fixture: Fixture<&str>) {
    check(Path::new(fixture.path()));
}

/// Cargo does not notice a new file, so a new case has no test of its own until the next build.
#[test]
fn no_case_is_left_out() {
    let mut list = std::process::Command::new(std::env::current_exe().unwrap());
    list.args(["--list", "readings::case__"]);
    let tests = finish(list, "").exits(0).out.matches("readings::case__").count();
    let cases = Vec::from_iter(TOPICS.keys().flat_map(|topic| cases(topic)));
    assert!(tests > 0);
    if tests != cases.len() {
        cases.iter().for_each(|case| check(case));
    }
}
