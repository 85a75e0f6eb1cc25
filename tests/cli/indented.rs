//! On a sheet, an indented answer keeps the lines that look like labels, and stray indentation does no harm.

use crate::support::*;
use serde_json::Value;

const RUBRIC: &str = r#"format = 1
puzzles.main.start = "4 1 2 / 5 _ 3"
questions = [
  { id = "route", kind = "route", points = 1 },
  { id = "solvable", kind = "solvable", points = 1 },
  { id = "first-moves", kind = "legal-moves", label = "branching factor", points = 1 },
]"#;
const MOVES: &str = "['Left', 'Up', 'Right', 'Right', 'Down']";
const HEAD: &str = "#? Trial\nname: Ada\n\n";

/// Grades each sheet as one student's, and returns the students in that order.
fn graded(sheets: &[String]) -> Vec<Value> {
    let desk = Desk::new();
    desk.write("rubric.toml", RUBRIC);
    for (at, sheet) in sheets.iter().enumerate() {
        desk.write(&format!("class/s{at}.txt"), sheet);
    }
    let results = desk.grade(&[]);
    (0..sheets.len()).map(|at| student(&results, &format!("s{at}")).clone()).collect()
}

#[track_caller]
fn assert_all_right(sheets: &[String]) {
    for (sheet, student) in sheets.iter().zip(graded(sheets)) {
        for answer in items(&student["answers"]) {
            assert!(answer["verdict"] == "correct" && answer["review"].is_null(), "{sheet}\n{answer:#}");
        }
    }
}

#[test]
fn pasted_output_stays_in_its_answer() {
    let lines = [
        "Solvable: True",
        "Solvable",
        "solvable = True",
        "Solveable: True",
        "Name: BFS",
        "Branching factor: 2",
        "Problem 2:",
    ];
    let others = "solvable: yes\nfirst-moves: 3\n";
    let mut sheets = Vec::new();
    for (head, line) in ["", HEAD].into_iter().flat_map(|head| lines.map(|line| (head, line))) {
        sheets.push(format!("{head}route:\n  {line}\n  {MOVES}\n{others}"));
        sheets.push(format!("{head}{others}\nroute:\n  {line}\n  \n  {MOVES}\n"));
        sheets.push(format!("{head}route:\r\n\t{line}\r\n\r\n\t{MOVES}\r\n{others}"));
        sheets.push(format!("{head}route:\n  {MOVES}\n  {line}\n\n{others}"));
    }
    assert_all_right(&sheets);
}

#[test]
fn a_long_paste_does_not_hide_the_labels_after_it() {
    let log = "  Solvable: True\n".repeat(12_000);
    assert_all_right(
        &["", HEAD].map(|head| format!("{head}route:\n{log}  {MOVES}\nsolvable: yes\nfirst-moves: 3\n")),
    );
}

#[test]
fn a_label_that_is_indented_by_accident_still_counts() {
    assert_all_right(&[
        format!("route:\n  {MOVES}\n  solvable: yes\nfirst-moves: 3\n"),
        format!("route:\n  {MOVES}\n  solvable:\n    yes\n  first-moves: 3\n"),
        format!("route: {MOVES}\n solvable: yes\n\tfirst-moves: 3\n"),
        format!("    route:\n      {MOVES}\n    solvable: yes\n first-moves: 3\n"),
        format!("{HEAD}route:\n  {MOVES}\n\n#? Can it be solved?\n  solvable: yes\n\nfirst-moves: 3\n"),
        format!("{HEAD}route:\n  {MOVES}\n solvable: yes\nfirst-moves: 3\n"),
    ]);
    let named = graded(&[format!("route:\n  {MOVES}\n  name: Ada\nsolvable: yes\n")]);
    assert_eq!(named[0]["name"], "Ada");
}

#[test]
fn an_empty_answer_that_another_seems_to_hold_goes_to_a_person() {
    let students =
        graded(&[format!("{HEAD}route:\n  {MOVES}\n  Branching factor: 3\n\nsolvable:\n\nfirst-moves:\n")]);
    let [route, solvable, count] = items(&students[0]["answers"]) else { panic!("three answers") };
    assert_eq!(route["verdict"], "correct");
    assert!(solvable["verdict"] == "missing" && solvable["review"].is_null());
    assert_has(text(&count["review"]), "the answer may be in ");
}

#[test]
fn an_answer_that_repeats_its_label_keeps_its_fingerprint() {
    let desk = Desk::new();
    desk.write("rubric.toml", RUBRIC);
    let fingerprint = |sheet: &str| {
        desk.write("class/ada.txt", format!("{HEAD}{sheet}")).grade(&[]);
        text(&desk.page_data("results/report.html")["students"][0]["fingerprints"]).to_owned()
    };
    assert_eq!(fingerprint("route:\n  Route: 5 ? 4\n"), fingerprint("route: 5 ? 4\n"));
}
