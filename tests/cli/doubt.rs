//! In a class run, an answer in review waits for a person.

use crate::support::*;
use serde_json::json;

const GRADEBOOK: &str =
    "Student,ID,Section,Homework 2 (1)\n    Points Possible,,,10\nAda,1,,\nBen,2,,7\nCy,3,,\n";

/// Ada's route is right, Ben's cannot be read, and Cy's is right but may be the assignment's example.
fn class() -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("export.csv", GRADEBOOK);
    desk.write("class/Ada.txt", SHORTEST).write("class/Ben.txt", "route: 1 2 rihgt 3");
    desk.write(
        "class/Cy/route.ipynb",
        json!({"cells": [{"cell_type": "markdown", "source": SHORTEST}, {"cell_type": "code", "source": "solve()", "outputs": []}]}).to_string(),
    );
    desk
}

#[test]
fn no_output_counts_a_proposal_as_final() {
    let desk = class();
    desk.run(&["class", "--roster", "export.csv"])
        .exits(0)
        .says("mean score 10 of 10 for the 1 with nothing pending");
    let results = desk.json("results/results.json");
    let state = |id| {
        ["verdict", "score", "pending", "proposal"].map(|key| answer(&results, id, "route")[key].clone())
    };
    assert_eq!(json!([state("2"), state("3")]), json!([["unreadable", 0, 10, 0], ["correct", 0, 10, 10]]));
    assert_eq!(desk.read("results/gradebook.csv"), GRADEBOOK.replace("Ada,1,,", "Ada,1,,10"));
    let scores = desk.csv("results/scores.csv");
    assert_eq!(
        Vec::from_iter(scores.iter().map(|row| [&row["route"], &row["pending"]])),
        [["10", "0"], ["", "10"], ["", "10"]]
    );
    assert_has(&desk.read("results/feedback/2.txt"), "route: pending, worth 10");
    assert_has(&desk.read("results/junit.xml"), r#"<failure type="unreadable""#);
    assert_eq!(desk.csv("results/review.csv")[1]["automatic"], "correct (10)");
    desk.run(&["class", "--fail-under", "100", "--out", "other"]).exits(0);
}

#[test]
fn accepting_takes_each_proposal_and_leaves_essays_and_photos() {
    let desk = class();
    desk.grade(&["--roster", "export.csv", "--accept-unreviewed"]);
    assert_has(&desk.read("results/gradebook.csv"), "Ada,1,,10\nBen,2,,0\nCy,3,,10\n");
    desk.write("rubric.toml", homework_with_essay())
        .write("class/Dee/route.jpg", [0xff, 0xd8, 0xff, 0xe0, 0, 0]);
    let results = desk.write("class/Ada.txt", "explain: why").grade(&["--accept-unreviewed"]);
    assert_eq!(
        [&answer(&results, "Ada", "explain")["pending"], &answer(&results, "Dee", "route")["pending"]],
        [2, 10]
    );
}

#[test]
fn an_essay_that_may_stand_under_another_answer_waits() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework_with_essay()).write("class/bare.txt", format!("Route: {SHORTEST}"));
    desk.write("class/label.txt", format!("Route: {SHORTEST}\nEssay: Every tile has to move."));
    desk.write("class/plain.txt", format!("Route: {SHORTEST}\n\nEvery tile has to move."));
    let results = desk.grade(&[]);
    assert_eq!(["bare", "label", "plain"].map(|id| &answer(&results, id, "explain")["pending"]), [0, 2, 2]);
}

#[test]
fn a_students_own_check_still_fails_an_unreadable_answer() {
    class().run(&["check", "class/Ben.txt"]).exits(1).says("route: unreadable, 0 of 10");
}

#[test]
fn a_column_that_is_worth_other_points_needs_a_choice_once() {
    let desk = class();
    desk.write("export.csv", GRADEBOOK.replace(",,,10", ",,,100"));
    desk.run(&["class", "--roster", "export.csv"])
        .exits(2)
        .says("worth 100 in the gradebook, and the rubric 10")
        .says("--scale");
    assert!(!desk.path("results").exists());
    for (flag, cell) in [(Some("--scale"), "100"), (None, "100"), (Some("--no-scale"), "10"), (None, "10")] {
        desk.grade(&Vec::from_iter(["--roster", "export.csv"].into_iter().chain(flag)));
        assert_has(&desk.read("results/gradebook.csv"), &format!("Ada,1,,{cell}\n"));
    }
}

#[test]
fn typing_into_the_scores_or_the_gradebook_stops_the_run() {
    let (desk, flags) = (class(), ["class", "--roster", "export.csv"]);
    desk.run(&flags).exits(0);
    let (scores, gradebook) = (desk.read("results/scores.csv"), desk.read("results/gradebook.csv"));
    desk.write("results/scores.csv", scores.replace(',', ";").replace('\n', "\r\n")).run(&flags).exits(0);
    let typed = scores.replace("2,0,10,10,,", "2,0,10,10,8,");
    desk.write("results/scores.csv", &typed)
        .run(&flags)
        .exits(2)
        .says("`8` was typed under `route`")
        .says("scores.csv: row 3:");
    assert_eq!(desk.read("results/scores.csv"), typed);
    desk.write("results/marks.csv", "student,question,points\n2,route,8").run(&flags).exits(0);
    desk.write("results/gradebook.csv", gradebook.replace("Cy,3,,", "Cy,3,,9"))
        .run(&flags)
        .exits(2)
        .says("gradebook.csv was changed");
}
