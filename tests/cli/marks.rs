//! Marks by a person.

use crate::support::*;
use serde_json::{Value, json};

const HEAD: &str = "student,question,points,comment\n";

fn class() -> Desk {
    let desk = Desk::new();
    desk.write("class/ada.txt", format!("route: {LONGER}\nexplain: my reasons"))
        .write("class/007.txt", "explain: other reasons");
    desk
}

fn type_into_review(desk: &Desk, from: &str, to: &str) {
    let review = desk.read("results/review.csv");
    assert_has(&review, from);
    desk.write("results/review.csv", review.replace(from, to));
}

fn essay(results: &Value, id: &str) -> Value {
    let essay = answer(results, id, "explain");
    json!([essay["verdict"], essay["score"], essay["pending"]])
}

#[test]
fn a_marks_file_supplies_and_overrides() {
    let desk = class();
    let results = desk
        .write("m.csv", format!("{HEAD}ada,explain,3.5,Good start\nada,route,10,Agreed in class"))
        .grade(&["--marks", "m.csv"]);
    assert_eq!(
        json!([student(&results, "ada")["score"], student(&results, "ada")["pending"]]),
        json!([13.5, 0])
    );
    let mark = json!({"comment": "Agreed in class", "files": ["m.csv"], "automatic_verdict": "partial", "automatic_score": 5});
    assert_eq!(answer(&results, "ada", "route")["mark"], mark);
    assert_has(
        &desk.read("results/feedback/ada.txt"),
        "A person gave this 10, in place of the automatic 5: Agreed in class",
    );
    assert_eq!(desk.csv("results/review.csv").iter().filter(|row| row["status"] == "marked").count(), 2);
}

#[test]
fn markers_who_disagree_are_reported_until_review_settles_it() {
    let desk = class();
    desk.write("a.csv", format!("{HEAD}ada,explain,3,\n007,explain,1,"))
        .write("b.csv", format!("{HEAD}ada,explain,4,\n007,explain,1,"));
    let flags = ["--marks", "a.csv", "--marks", "b.csv"];
    let results = desk.grade(&flags);
    assert_eq!(
        [essay(&results, "ada"), essay(&results, "007")],
        [json!(["pending", 0, 5]), json!(["partial", 1, 0])]
    );
    assert_has(text(&answer(&results, "ada", "explain")["review"]), "3 (a.csv) and 4 (b.csv)");
    type_into_review(&desk, "ada,explain,,", "ada,explain,3.5,");
    assert_eq!(essay(&desk.grade(&flags), "ada"), json!(["partial", 3.5, 0]));
    assert_eq!(essay(&desk.grade(&flags[..2]), "ada"), json!(["partial", 3.5, 0]));
}

#[test]
fn marks_typed_into_review_survive_reruns_and_changes() {
    let desk = class();
    desk.grade(&[]);
    type_into_review(&desk, "ada,explain,,", "ada,explain,5,-well put");
    desk.grade(&[]);
    let settled = desk.read("results/review.csv");
    assert_eq!(essay(&desk.grade(&[]), "ada"), json!(["correct", 5, 0]));
    assert_eq!(desk.read("results/review.csv"), settled);

    desk.write("class/ada.txt", "explain:\r\n  my   reasons\r\n");
    assert_eq!(essay(&desk.grade(&[]), "ada"), json!(["correct", 5, 0]));
    desk.write("class/ada.txt", "explain: new reasons");
    for _ in 0..2 {
        assert_eq!(essay(&desk.grade(&[]), "ada"), json!(["pending", 0, 5]));
        let row = &desk.csv("results/review.csv")[1];
        assert_eq!(row["points"], "");
        assert_eq!(row["earlier"], "5 (review.csv), out of 5\nComment: -well put\nAnswer: my reasons");
    }
    std::fs::remove_file(desk.path("class/ada.txt")).unwrap();
    assert_has(
        text(&desk.grade(&[])["warnings"][0]),
        "keeps 1 mark for students or questions that are not in this run",
    );
    desk.run(&["class", "--rubric", "eight-puzzle"]).exits(2).says("another homework or class");
    let results = desk.write("class/ada.txt", "explain: my reasons").grade(&[]);
    assert_eq!(answer(&results, "ada", "explain")["mark"]["comment"], "-well put");
}

#[test]
fn a_changed_question_sends_its_marks_back() {
    let desk = class();
    desk.run(&["init"]);
    desk.grade(&[]);
    type_into_review(&desk, "ada,explain,,", "ada,explain,5,");
    desk.write(
        "rubric.toml",
        desk.read("rubric.toml").replace("points = 0.75", "points = 1 # another question"),
    );
    assert_eq!(essay(&desk.grade(&[]), "ada"), json!(["correct", 5, 0]));
    desk.write("rubric.toml", desk.read("rubric.toml").replace("points = 5\n", "points = 4\n"));
    assert_eq!(essay(&desk.grade(&[]), "ada"), json!(["pending", 0, 4]));
}

#[test]
fn review_as_a_spreadsheet_saves_it() {
    let desk = class();
    desk.write("class/7.txt", "explain: a third text").grade(&[]);
    let print = &desk.csv("results/review.csv")[0]["key"];
    desk.write("results/review.csv", format!("\u{feff}Student;Question;Points;Comment;Key;Marker\r\n7;explain;2,5;bien;{print};Zoé\r\n;;;;;\r\n"));
    let results = desk.grade(&[]);
    assert_eq!(
        [essay(&results, "007"), essay(&results, "7")],
        [json!(["partial", 2.5, 0]), json!(["pending", 0, 5])]
    );
    assert_eq!(desk.csv("results/review.csv")[0]["Marker"], "Zoé");
}

#[test]
fn a_faulty_marks_file_stops_the_run_and_is_left_as_it_is() {
    for (row, message) in [
        ("ada,explain,good,", "`good` is not a plain number"),
        ("ada,explain,6,", "6 is more than the 5"),
        ("ada,explain,-1,", "is negative"),
        ("ada,explain,1,5", "may be one mark"),
        ("ada,explain,2,5,well", "more cells"),
        ("ada,explain,2,\"open\n007,explain,3,", "never closed"),
    ] {
        let desk = class();
        desk.write("results/review.csv", format!("{HEAD}{row}"))
            .run(&["class"])
            .exits(2)
            .says(message)
            .says("review.csv: row 2:");
        assert_eq!(desk.read("results/review.csv"), format!("{HEAD}{row}"));
    }
}

/// Stored in instructors' files: a change would send all their marks back to review.
#[test]
fn keys_and_fingerprints_do_not_change() {
    let desk = Desk::new();
    let toml =
        rubric(LESSON_PUZZLE, ROUTE) + &question_table("e", "kind = 'text'\nprompt = 'Why?'\npoints = 1.50");
    desk.write("rubric.toml", toml)
        .write("class/ada.txt", "q: 1 ? 3\ne: my reasons")
        .write("class/ben.txt", "e: why")
        .grade(&[]);
    let students = &desk.page_data("results/report.html")["students"];
    assert_eq!(students[0]["fingerprints"], "34e3f24130e64a1b512c2a8f4c0a4c09");
    assert_eq!(
        [&students[0]["keys"], &students[1]["keys"]],
        ["e100942a88043880b27f942ec7ac8fe689caab05", "49a2b8e513f93880b27f54015c1023f289caab05"]
    );
}

#[test]
fn a_second_change_loses_no_earlier_mark() {
    let desk = class();
    desk.grade(&[]);
    for (points, next) in [("4,first", "second text"), ("2,second", "third text")] {
        type_into_review(&desk, "ada,explain,,", &format!("ada,explain,{points}"));
        desk.write("class/ada.txt", format!("explain: {next}")).grade(&[]);
    }
    let results = desk.write("class/ada.txt", "explain: my reasons").grade(&[]);
    assert_eq!(essay(&results, "ada"), json!(["partial", 4, 0]));
    assert_has(&desk.read("results/review.csv"), "2 (review.csv), out of 5\nComment: second");
}

#[test]
fn a_comment_without_points_reaches_the_student() {
    let desk = class();
    desk.write("m.csv", format!("{HEAD}ada,route,,see me")).grade(&["--marks", "m.csv"]);
    assert_has(&desk.read("results/feedback/ada.txt"), "Comment: see me");
}

#[test]
fn an_id_that_may_have_lost_its_zeros_is_not_guessed() {
    let desk = class();
    desk.write("class/7.txt", "explain: x").write("m.csv", format!("{HEAD}7,explain,5,"));
    desk.run(&["class", "--marks", "m.csv"]).exits(2).says("`7` may be the id of several students");
    let results = desk.write("m.csv", format!("{HEAD}007,explain,5,")).grade(&["--marks", "m.csv"]);
    assert_eq!(
        [essay(&results, "007"), essay(&results, "7")],
        [json!(["correct", 5, 0]), json!(["pending", 0, 5])]
    );
}
