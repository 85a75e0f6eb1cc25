//! A person types what the student wrote, and the grader marks it.

use crate::support::*;
use serde_json::{Value, json};

const REVIEW: &str = "results/review.csv";
const PHOTO: &[u8] = b"\xff\xd8\xff\xe0\0\x10JFIF\0 a made-up photo";
const ROSTER: [&str; 2] = ["--roster", "roster.csv"];

/// Ada sent a photo, Ben an unreadable answer, and Cy nothing.
fn class() -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("roster.csv", "id,name\nada,Ada\nben,Ben\ncy,Cy\n");
    desk.write("class/ada.jpg", PHOTO).write("class/ben.txt", "route: 1 2 rihgt");
    desk
}

fn readings(rows: &[(&str, &str)]) -> String {
    let rows = rows.iter().map(|(id, reading)| format!("{id},route,\"{reading}\"\n"));
    format!("student,question,reading\n{}", String::from_iter(rows))
}

/// Each student's points, or `null` while they wait.
fn points(results: &Value) -> Value {
    let of = |student: &Value| if student["pending"] == 0 { student["score"].clone() } else { Value::Null };
    items(&results["students"]).iter().map(of).collect()
}

/// Types into one cell of `review.csv`.
fn type_in(desk: &Desk, id: &str, column: &str, typed: &str) {
    let mut rows = desk.csv(REVIEW);
    rows.iter_mut().find(|row| row["student"] == id).unwrap().insert(column.into(), typed.into());
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(rows[0].keys()).unwrap();
    rows.iter().for_each(|row| csv.write_record(row.values()).unwrap());
    desk.write(REVIEW, csv.into_inner().unwrap());
}

#[test]
fn a_reading_is_marked_as_any_answer_is() {
    let desk = class();
    assert_eq!(points(&desk.grade(&ROSTER)), json!([null, null, 0]));
    desk.write("results/paper.csv", readings(&[("ada", SHORTEST), ("ben", LONGER), ("cy", "1 4")]));
    let results = desk.grade(&ROSTER);
    assert_eq!(standings(&results), ["ada submitted 10", "ben submitted 5.5", "cy submitted 0"]);
    assert_eq!(answer(&results, "cy", "route")["route"]["first_illegal"], 2);
    let ben = answer(&results, "ben", "route");
    assert_eq!([text(&ben["text"]), text(&ben["reading"])], ["1 2 rihgt", LONGER]);
    assert_has(text(&ben["feedback"]), &format!("read your answer as `{LONGER}`"));
    let record = desk.read("results/record.json");
    std::fs::remove_file(desk.path("results/paper.csv")).unwrap();
    assert_eq!(points(&desk.grade(&ROSTER)), json!([10, 5.5, 0]));
    assert_eq!(desk.read("results/record.json"), record);
}

#[test]
fn points_overrule_a_reading_and_each_is_withdrawn_by_itself() {
    let desk = class();
    desk.grade(&ROSTER);
    for (column, typed, expected) in [
        ("reading", LONGER, json!(5.5)),
        ("comment", "Neat", json!(5.5)),
        ("points", "7", json!(7)),
        ("reading", SHORTEST, json!(7)),
        ("points", "withdraw", json!(10)),
        ("reading", "", json!(10)),
        ("reading", "withdraw", Value::Null),
        ("points", "7", json!(7)),
        ("points", "withdraw", Value::Null),
        ("points", "7", json!(7)),
        ("points", "withdraw", Value::Null),
        ("reading", "-", json!(0)),
        ("reading", LONGER, json!(5.5)),
    ] {
        type_in(&desk, "ada", column, typed);
        assert_eq!(points(&desk.grade(&ROSTER))[0], expected, "{column}: {typed}");
    }
    desk.write("results/undo.csv", readings(&[("ada", "withdraw")]));
    assert_eq!(points(&desk.grade(&ROSTER))[0], Value::Null);
    type_in(&desk, "ada", "reading", SHORTEST);
    assert_eq!([0, 1].map(|_| points(&desk.grade(&ROSTER))[0].clone()), [10, 10]);
}

#[test]
fn a_reading_is_judged_again_when_the_question_changes() {
    let desk = class();
    desk.grade(&ROSTER);
    desk.write("results/paper.csv", readings(&[("ada", SHORTEST), ("ben", LONGER), ("cy", LONGER)]));
    desk.grade(&ROSTER);
    type_in(&desk, "ben", "points", "6");
    desk.grade(&ROSTER);
    let dearer = homework().replace("5.5", "8");
    // A person's points were given out of another maximum.
    assert_eq!(points(&desk.write("rubric.toml", &dearer).grade(&ROSTER)), json!([12.5, null, 8]));
    desk.write("results/paper.csv", readings(&[("ada", LONGER)]));
    assert_eq!(points(&desk.grade(&ROSTER)), json!([8, null, 8]));
    assert_eq!(points(&desk.write("rubric.toml", homework()).grade(&ROSTER)), json!([5.5, 6, 5.5]));
    // With another puzzle this may be the next homework, and nothing ties Cy's paper to it.
    let results =
        desk.write("rubric.toml", homework().replace("5 _ 1 / 4 3 2", "_ 5 1 / 4 3 2")).grade(&ROSTER);
    assert_eq!(points(&results), json!([0, null, null]));
    assert_has(&desk.csv(REVIEW)[2]["earlier"], LONGER);
}

#[test]
fn a_reading_in_doubt_waits_whatever_is_accepted() {
    let (desk, accepting) = (class(), [&ROSTER[..], &["--accept-unreviewed"]].concat());
    desk.grade(&ROSTER);
    let spaced = SHORTEST.replace(' ', "  ");
    desk.write("results/kim.csv", readings(&[("ada", SHORTEST), ("ben", SHORTEST), ("cy", "1 2 rihgt")]));
    desk.write("results/lee.csv", readings(&[("ada", LONGER), ("ben", &spaced)]));
    assert_eq!(points(&desk.grade(&accepting)), json!([null, 10, null]));
    type_in(&desk, "ada", "comment", "Hard to read");
    assert_has(text(&answer(&desk.grade(&ROSTER), "ada", "route")["review"]), "readings differ");
    type_in(&desk, "ada", "reading", LONGER);
    assert_eq!(points(&desk.grade(&ROSTER)), json!([5.5, 10, null]));
    // New work is not marked by what was read in the old.
    let results = desk.write("class/ada.jpg", [PHOTO, b"2"].concat()).grade(&accepting);
    assert_eq!(points(&results), json!([null, 10, null]));
}

#[test]
fn a_group_shares_a_reading_and_the_points_that_overrule_it() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("class/red.jpg", PHOTO);
    desk.write("roster.csv", "id,name,group\nada,Ada,red\nben,Ben,red\n").grade(&ROSTER);
    type_in(&desk, "ada", "reading", LONGER);
    assert_eq!(points(&desk.grade(&ROSTER)), json!([5.5, 5.5]));
    type_in(&desk, "ada", "points", "7");
    assert_eq!(points(&desk.grade(&ROSTER)), json!([7, 7]));
}

#[test]
fn a_reading_is_judged_on_the_students_own_puzzle() {
    let desk = class();
    desk.write("rubric.toml", homework().replace("start =", "seed = \"a phrase\"\nstart ="));
    let before = desk.grade(&ROSTER);
    let [ada, cy] = ["ada", "cy"].map(|id| text(&answer(&before, id, "route")["right_answer"]));
    assert_ne!(student(&before, "ada")["puzzles"], student(&before, "ben")["puzzles"]);
    desk.write("results/paper.csv", readings(&[("ada", ada), ("ben", ada), ("cy", cy)]));
    assert_eq!(points(&desk.grade(&ROSTER)), json!([10, 0, 10]));
}
