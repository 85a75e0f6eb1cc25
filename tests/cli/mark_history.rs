//! Which of several marks for one answer stands. The files here have the columns of released versions.

use crate::support::*;
use serde_json::{Value, json};

const HEAD: &str = "student,question,points,comment,marked_by,mark_history\n";

fn class() -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", homework_with_essay());
    desk.write("class/ada.txt", "explain: my reasons").write("class/ben.txt", "explain: other reasons");
    desk
}

/// The essay's score, or `null` if it waits.
fn essay(results: &Value, id: &str) -> Value {
    let essay = answer(results, id, "explain");
    if essay["pending"] == 0 { essay["score"].clone() } else { Value::Null }
}

fn add_to_review(desk: &Desk, row: &str) {
    desk.write("results/review.csv", desk.read("results/review.csv") + row);
}

fn marking(desk: &Desk, student: usize) -> Value {
    let data = desk.page_data("results/report.html");
    data["answers"][data["students"][student]["answers"][1].as_u64().unwrap() as usize]["marking"].clone()
}

#[test]
fn a_later_edit_wins_in_any_order_and_independent_ones_conflict() {
    let desk = class();
    desk.write("a.csv", format!("{HEAD}ada,explain,2,First,Jo,m1:2"))
        .write("b.csv", format!("{HEAD}ada,explain,1,Second,Kim,m2:1 replaces m1:2"))
        .write("c.csv", format!("{HEAD}ada,explain,0,Third,Lee,m3:0 replaces m1:2"));
    for [first, second] in [["a.csv", "b.csv"], ["b.csv", "a.csv"]] {
        let _ = std::fs::remove_dir_all(desk.path("results"));
        let results = desk.grade(&["--marks", first, "--marks", second]);
        let mark = &answer(&results, "ada", "explain")["mark"];
        assert_eq!(
            json!([essay(&results, "ada"), mark["comment"], mark["marked_by"]]),
            json!([1, "Second", ["Kim"]])
        );
    }
    let results = desk.grade(&["--marks", "c.csv"]);
    assert_eq!(essay(&results, "ada"), Value::Null);
    assert_has(text(&answer(&results, "ada", "explain")["review"]), "1 by Kim (b.csv) and 0 by Lee (c.csv)");
}

#[test]
fn points_typed_over_in_a_saved_file_are_a_new_mark() {
    let desk = class();
    desk.write("results/marks.csv", format!("{HEAD}ada,explain,2,,,m1:2"));
    desk.write("results/marks (1).csv", format!("{HEAD}ada,explain,1.5,,,m1:2"));
    assert_eq!(essay(&desk.grade(&[]), "ada"), 1.5);
    desk.write("results/marks (2).csv", format!("{HEAD}ada,explain,1,,,m2:1 replaces m1:2"));
    assert_eq!(essay(&desk.grade(&[]), "ada"), Value::Null);
}

#[test]
fn an_edit_in_a_markers_own_file_replaces_that_files_mark() {
    let desk = class();
    for (points, comment) in [(2, "Good"), (1, "Good"), (2, "Good"), (2, "Clear")] {
        desk.write("kim.csv", format!("{HEAD}ada,explain,{points},{comment}"));
        for _ in 0..2 {
            let results = desk.grade(&["--marks", "kim.csv"]);
            let mark = &answer(&results, "ada", "explain")["mark"];
            assert_eq!(json!([essay(&results, "ada"), mark["comment"]]), json!([points, comment]));
        }
    }
}

#[test]
fn review_overrules_the_marks_of_the_last_run_and_no_others() {
    let desk = class();
    desk.write("results/marks.csv", format!("{HEAD}ada,explain,2,,,m1:2\nben,explain,2,,,m2:2")).grade(&[]);
    add_to_review(&desk, "ada,explain,1\nben,explain,1\n");
    desk.write("results/marks (1).csv", format!("{HEAD}ben,explain,0,,,m3:0 replaces m2:2"));
    for _ in 0..2 {
        let results = desk.grade(&[]);
        assert_eq!([essay(&results, "ada"), essay(&results, "ben")], [json!(1), Value::Null]);
    }
    let review = desk.read("results/review.csv");
    desk.write(
        "results/review.csv",
        review.replace("ben,explain,,", "ben,explain,1,").replace("ada,explain,1,", "ada,explain,withdraw,"),
    );
    let results = desk.grade(&[]);
    assert_eq!([essay(&results, "ada"), essay(&results, "ben")], [Value::Null, json!(1)]);
}

#[test]
fn an_old_sheet_saved_again_does_not_undo_a_later_mark() {
    let desk = class();
    desk.grade(&[]);
    let sheet = desk.read("results/review.csv").replace("ada,explain,,", "ada,explain,1,");
    desk.write("results/review.csv", &sheet).grade(&[]);
    let id = text(&marking(&desk, 0)["marks"][0]["id"]).to_owned();
    desk.write("results/marks.csv", format!("{HEAD}ada,explain,2,,,m1:2 replaces {id}"));
    assert_eq!(essay(&desk.grade(&[]), "ada"), 2);
    assert_eq!(essay(&desk.write("results/review.csv", &sheet).grade(&[]), "ada"), 2);
}

#[test]
fn a_conflict_that_the_first_release_settled_stays_settled() {
    let desk = class();
    for (file, points) in [("a.csv", 0), ("b.csv", 2), ("results/review.csv", 1)] {
        desk.write(file, format!("student,question,points\nada,explain,{points}"));
    }
    for _ in 0..2 {
        assert_eq!(essay(&desk.grade(&["--marks", "a.csv", "--marks", "b.csv"]), "ada"), 1);
    }
}

#[test]
fn a_marks_file_in_the_results_folder_applies_under_any_name() {
    for name in
        ["marks (3).csv", "marks-2.csv.txt", "marks.csv (1)", "marks 12.05", "Unknown", "From Kim.CSV"]
    {
        let desk = class();
        desk.write(&format!("results/{name}"), format!("{HEAD}ada,explain,2"));
        desk.write("results/notes.csv", "student,note\nada,ill").write("results/~$marks.xlsx", "lock");
        desk.write("results/review.csv~", format!("{HEAD}ada,explain,1"));
        let run = desk.run(&["class"]).exits(0).says(name);
        assert_lacks(&run.out, "Warning");
        assert_eq!(essay(&desk.json("results/results.json"), "ada"), 2);
    }
    class()
        .write("results/marks.csv", "name,mark\nada,2")
        .run(&["class"])
        .exits(0)
        .says("marks.csv is not used");
    class().write("results/Kim's marks.ods", [0, 1, 0, 255]).run(&["class"]).says("marks.ods is not used");
}

#[test]
fn a_mark_follows_its_work_when_that_is_matched() {
    let desk = class();
    desk.write("roster.csv", "id,name\n1,Augusta King\n2,Reuben Ode\n").grade(&["--roster", "roster.csv"]);
    let review = desk.read("results/review.csv");
    desk.write("results/review.csv", review.replace("ada,explain,,", "ada,explain,2,Good"));
    desk.write("results/marks.csv", review.replace("ben,explain,,", "ben,explain,1,"))
        .grade(&["--roster", "roster.csv"]);
    let flags = ["--roster", "roster.csv", "--match", "ada=1", "--match", "ben=2"];
    for _ in 0..2 {
        let results = desk.grade(&flags);
        assert_eq!([essay(&results, "1"), essay(&results, "2")], [2, 1]);
        assert_eq!(results["warnings"], json!([]));
    }
    let results = desk.write("class/ben.txt", "explain: new reasons").grade(&flags);
    assert_has(text(&answer(&results, "2", "explain")["review"]), "changed since it was given 1");
}

#[test]
fn the_page_is_told_why_an_answer_is_back_and_what_it_was_given() {
    let desk = class();
    desk.grade(&[]);
    desk.write(
        "results/review.csv",
        desk.read("results/review.csv").replace("ada,explain,,", "ada,explain,2,Good"),
    )
    .grade(&[]);
    desk.write("class/ada.txt", "explain: new reasons").grade(&[]);
    let back = marking(&desk, 0);
    assert_eq!(
        json!([back["why"], back["marks"], back["earlier"][0]["points"], back["earlier"][0]["comment"]]),
        json!(["the answer, its name or the question changed since it was given 2", [], 2, "Good"])
    );
}
