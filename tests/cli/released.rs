//! What users stored with a released version still opens whole. The files are in `tests/released/`.
//!
//! Those versions wrote them. If a test here fails, the product is wrong, not the files.

use crate::support::*;
use serde_json::Value;

const FLAGS: &[&str] = &["--roster", "roster.csv", "--marks", "marks.csv"];

/// A copy of an instructor's folder, as the release left it.
fn stored() -> Desk {
    let desk = Desk::new();
    desk.copy_from(&repository("tests/released"));
    desk
}

/// Asserts that `now` has every field of `then`, with the same value. Messages may be reworded.
#[track_caller]
fn assert_kept(then: &Value, now: &Value, path: &str) {
    match then {
        Value::Object(fields) => {
            for (key, value) in fields {
                let path = format!("{path}.{key}");
                let kept = now.get(key).unwrap_or_else(|| panic!("{path} is gone"));
                if ["feedback", "review", "version"].contains(&key.as_str()) {
                    assert_eq!(value.is_string(), kept.is_string(), "{path}");
                } else {
                    assert_kept(value, kept, &path);
                }
            }
        }
        Value::Array(list) => {
            assert_eq!(list.len(), items(now).len(), "{path}");
            for (at, value) in list.iter().enumerate() {
                assert_kept(value, &now[at], &format!("{path}[{at}]"));
            }
        }
        _ => assert_eq!(then, now, "{path}"),
    }
}

#[test]
fn a_run_gives_the_same_marks_and_starts() {
    let desk = stored();
    let (results, scores) = (desk.json("results/results.json"), desk.read("results/scores.csv"));
    desk.run(&[&["class"], FLAGS].concat()).exits(0).says("No mark differs from the last run.");
    assert_kept(&results, &desk.json("results/results.json"), "results");
    assert_eq!(desk.read("results/scores.csv"), scores);
}

/// Each row's student and question, and the cells that people type into.
fn typed(desk: &Desk, columns: &[&str]) -> Vec<Vec<String>> {
    let rows = desk.csv("results/review.csv").into_iter();
    rows.map(|row| ["student", "question"].iter().chain(columns).map(|name| row[*name].clone()).collect())
        .collect()
}

#[test]
fn review_keeps_its_rows_and_all_that_was_typed() {
    let desk = stored();
    let before = typed(&desk, &["points", "comment"]);
    assert!(before.iter().any(|row| !row[2].is_empty()));
    desk.grade(FLAGS);
    let after = typed(&desk, &["points", "comment"]);
    assert!(before.iter().all(|row| after.contains(row)), "{after:?}");
}

#[test]
fn marks_with_a_history_come_into_the_record_whole() {
    let desk = Desk::new();
    desk.copy_from(&repository("tests/released/ceed1f6/folder"));
    let (scores, flags) = (desk.read("results/scores.csv"), ["--roster", "roster.csv", "--marks", "kim.csv"]);
    let comments = |results: &Value| {
        let answers = items(&results["students"]).iter().flat_map(|student| items(&student["answers"]));
        Vec::from_iter(
            answers
                .map(|answer| [&answer["mark"]["comment"], &answer["mark"]["marked_by"]].map(Value::clone)),
        )
    };
    let before = comments(&desk.json("results/results.json"));
    // The last run leaves out a marks file, whose marks are in the record by then.
    for flags in [&flags[..], &flags, &flags[..2]] {
        assert_eq!(comments(&desk.grade(flags)), before);
        assert_eq!(desk.read("results/scores.csv"), scores);
    }
    let review = desk.read("results/review.csv");
    for kept in ["points conflict: 2 by Kim", "Comment: First try", "see me on Friday"] {
        assert_has(&review, kept);
    }
    // An old file is still taken only once, and an old mark comes back with its work.
    desk.write("rubric.toml", desk.read("rubric.toml").replace("Wy", "Why"));
    assert_eq!(comments(&desk.grade(&flags)), before);
    desk.write("rubric.toml", desk.read("rubric.toml").replace("Why", "Wy"));
    let results = desk
        .write("class/dan.txt", "explain: dan's first reasons")
        .write("class/eve.txt", "explain: new")
        .grade(&flags);
    assert_eq!(answer(&results, "s4", "explain")["mark"]["comment"], "First try");
    assert_eq!(answer(&results, "s5", "explain")["pending"], 5);
}

#[test]
fn a_changed_mark_is_found_against_the_stored_results() {
    let desk = stored();
    desk.write("class/s1/answers.txt", desk.read("class/s1/answers.txt").replace("search: b", "search: a"));
    desk.grade(FLAGS);
    let changes = desk.csv("results/changes.csv");
    let changes = changes.iter().map(|row| ["student", "question", "before", "after"].map(|key| &row[key]));
    assert_eq!(Vec::from_iter(changes), [["s1", "search", "1", "0"]]);
}

#[test]
fn a_handout_is_still_blank_and_has_the_same_start() {
    let desk = stored();
    desk.run(&["handout", "--roster", "roster.csv", "--out", "again"]).exits(0);
    let results = desk.json("results/results.json");
    for id in ["s1", "s2", "s3"] {
        let puzzles = |folder: &str| {
            desk.read(&format!("{folder}/{id}/rubric.toml")).parse::<toml::Table>().unwrap()["puzzles"]
                .clone()
        };
        assert_eq!(puzzles("again"), puzzles("handout"));

        let copy = format!("handout/{id}/rubric.toml");
        let checked = desk.run(&["check", &format!("class/{id}"), "--rubric", &copy, "--json"]).json();
        assert_eq!(
            answer(&checked, id, "route")["route"]["outcome"],
            answer(&results, id, "route")["route"]["outcome"]
        );
    }
    // A sheet that held an answer would not be written over.
    desk.run(&["handout", "--roster", "roster.csv", "--out", "handout"]).exits(0);
}
