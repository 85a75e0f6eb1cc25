//! A mark is taken into the record once, and stays with the work that it was given for.

use crate::support::*;
use serde_json::{Value, json};

const REVIEW: &str = "results/review.csv";
const HEAD: &str = "student,question,points,comment\n";

fn class() -> Desk {
    let desk = Desk::new();
    desk.write(
        "rubric.toml",
        homework() + &question_table("explain", kind("text").with("points", 2).with("prompt", "Wy?")),
    );
    desk.write("class/ada.txt", "explain: my reasons").write("class/ben.txt", "explain: other reasons");
    desk
}

fn edit(desk: &Desk, path: &str, from: &str, to: &str) {
    let text = desk.read(path);
    assert_has(&text, from);
    desk.write(path, text.replace(from, to));
}

/// The points and the comment, or `null` while it waits.
fn mark(results: &Value, id: &str, question: &str) -> Value {
    let answer = answer(results, id, question);
    if answer["pending"] == 0 { json!([answer["score"], answer["mark"]["comment"]]) } else { Value::Null }
}

fn essays(results: &Value, ids: [&str; 2]) -> Value {
    json!(ids.map(|id| mark(results, id, "explain")))
}

fn marked_class() -> Desk {
    let desk = class();
    desk.grade(&[]);
    edit(&desk, REVIEW, "ada,explain,,", "ada,explain,2,Good");
    edit(&desk, REVIEW, "ben,explain,,", "ben,explain,1,Thin");
    desk.grade(&[]);
    desk
}

#[test]
fn what_a_saved_review_lacks_is_not_lost() {
    let (desk, both) = (marked_class(), json!([[2, "Good"], [1, "Thin"]]));
    let written = desk.read(REVIEW);
    let filtered = String::from_iter(written.split_inclusive('\n').take(2));
    let emptied = written.replace(",2,Good,", ",,,");
    for saved in [&*filtered, &emptied, "student,question,points\nada,explain,2\nben,explain,1", HEAD, ""] {
        assert_eq!(essays(&desk.write(REVIEW, saved).grade(&[]), ["ada", "ben"]), both);
        assert_eq!(desk.read(REVIEW), written);
    }
    let results = desk.write(REVIEW, "student,question,points\nada,explain,1.5").grade(&[]);
    assert_eq!(mark(&results, "ada", "explain"), json!([1.5, "Good"]));
}

#[test]
fn one_markers_copy_is_saved_over_anothers() {
    let desk = class();
    desk.grade(&[]);
    let blank = desk.read(REVIEW);
    desk.write(REVIEW, blank.replace("ada,explain,,", "ada,explain,2,Good")).grade(&[]);
    let second = blank.replace("ben,explain,,", "ben,explain,1,Thin");
    assert_eq!(
        essays(&desk.write(REVIEW, &second).grade(&[]), ["ada", "ben"]),
        json!([[2, "Good"], [1, "Thin"]])
    );
    let results = desk.write(REVIEW, second.replace("ada,explain,,", "ada,explain,0,Poor")).grade(&[]);
    assert_eq!(mark(&results, "ada", "explain"), Value::Null);
    edit(&desk, REVIEW, "ada,explain,,", "ada,explain,1,");
    assert_eq!(mark(&desk.grade(&[]), "ada", "explain"), json!([1, "Good\nPoor"]));
}

#[test]
fn a_mark_or_a_comment_is_taken_back_only_in_so_many_words() {
    let desk = marked_class();
    edit(&desk, REVIEW, "ada,explain,2,", "ada,explain,Withdraw,");
    edit(&desk, REVIEW, "1,Thin", "1,withdraw");
    for _ in 0..2 {
        assert_eq!(essays(&desk.grade(&[]), ["ada", "ben"]), json!([null, [1, ""]]));
    }
    assert_eq!(items(&desk.json("results/record.json")["marks"]).len(), 4);
}

#[test]
fn an_old_mark_never_lands_on_new_work() {
    for file in [REVIEW, "results/marks.csv", "kim.csv"] {
        for is_taken_first in [true, false] {
            let desk = class();
            desk.write("kim.csv", HEAD).grade(&[]);
            let run = || desk.write(file, format!("{HEAD}ada,explain,2,Good")).grade(&["--marks", "kim.csv"]);
            if is_taken_first {
                assert_eq!(mark(&run(), "ada", "explain"), json!([2, "Good"]));
            }
            desk.write("class/ada.txt", "explain: new reasons");
            for _ in 0..3 {
                assert_eq!(mark(&run(), "ada", "explain"), Value::Null, "{file}");
                assert_has(&desk.csv(REVIEW)[0]["earlier"], "Comment: Good\nAnswer: my reasons");
            }
        }
    }
}

#[test]
fn marks_stay_with_the_work_through_a_typo_a_roster_and_a_corrected_match() {
    let (desk, both) = (marked_class(), json!([[2, "Good"], [1, "Thin"]]));
    edit(&desk, "rubric.toml", "Wy?", "Why?");
    assert_eq!(essays(&desk.grade(&[]), ["ada", "ben"]), both);
    desk.write("roster.csv", "id,name\n1,Augusta King\n2,Reuben Ode\n");
    let results = desk.grade(&["--roster", "roster.csv", "--match", "ada=2", "--match", "ben=1"]);
    assert_eq!(essays(&results, ["2", "1"]), both);
    desk.write("results/marks.csv", format!("{HEAD}2,route,3,On paper")).grade(&["--roster", "roster.csv"]);
    // The second run has the matches from the record.
    for flags in
        [&["--roster", "roster.csv", "--match", "ada=1", "--match", "ben=2"][..], &["--roster", "roster.csv"]]
    {
        let results = desk.grade(flags);
        assert_eq!(essays(&results, ["1", "2"]), both);
        assert_eq!(
            [mark(&results, "1", "route"), mark(&results, "2", "route")],
            [json!([3, "On paper"]), json!([0, null])]
        );
    }
}

#[test]
fn marks_wait_when_their_questions_points_change() {
    let desk = marked_class();
    edit(&desk, "rubric.toml", "points = 2", "points = 4");
    assert_eq!(essays(&desk.grade(&["--accept-unreviewed"]), ["ada", "ben"]), json!([null, null]));
    assert_has(&desk.csv(REVIEW)[0]["earlier"], "2 (review.csv), out of 2\nComment: Good");
}

#[test]
fn a_row_that_was_copied_with_its_key_is_refused() {
    let desk = class();
    desk.grade(&[]);
    let key = &desk.csv(REVIEW)[0]["key"];
    for row in ["ben,explain", "ada,route"] {
        desk.write(REVIEW, format!("student,question,points,key\n{row},1,{key}"));
        desk.run(&["class"]).exits(2).says("that of another answer");
    }
}

/// Pupil 3 answered on paper.
fn with_a_mark_on_paper(roster: &str) -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("roster.csv", roster);
    desk.write("class/1.txt", SHORTEST)
        .write("class/2.txt", LONGER)
        .write("results/marks.csv", format!("{HEAD}3,route,9,On paper"));
    assert_eq!(mark(&desk.grade(&["--roster", "roster.csv"]), "3", "route"), json!([9, "On paper"]));
    desk
}

#[test]
fn no_mark_crosses_to_the_next_homework_or_another_class() {
    let (named, numbered) = ("id,name\n1,Ada\n2,Ben\n3,Cy\n", "id\n1\n2\n3\n");
    let retitle = |desk: &Desk| edit(desk, "rubric.toml", "Homework 2", "Homework 3");
    let restart = |desk: &Desk| edit(desk, "rubric.toml", "swap = [1, 2]", "swap = [1, 3]");
    let rework = |desk: &Desk| _ = desk.write("class/1.txt", "1 2").write("class/2.txt", "3 2");
    let rename = |desk: &Desk| _ = desk.write("roster.csv", "id,name\n1,Dee\n2,Eli\n3,Cy\n");
    type Change<'a> = &'a dyn Fn(&Desk);
    let cases: [(&str, &[Change], i32); 8] = [
        (named, &[&retitle, &restart], 2),
        (named, &[&retitle, &rework], 2),
        (named, &[&restart, &rework], 2),
        (named, &[&rename], 2),
        (named, &[&retitle], 0),
        (named, &[&restart], 0),
        (named, &[&rework], 0),
        (numbered, &[&rework], 2),
    ];
    for (roster, changes, code) in cases {
        let desk = with_a_mark_on_paper(roster);
        let record = desk.read("results/record.json");
        changes.iter().for_each(|change| change(&desk));
        for _ in 0..2 {
            let run = desk.run(&["class", "--roster", "roster.csv"]).exits(code);
            if code == 2 {
                run.says("another homework or class").says("--out");
                assert_eq!(desk.read("results/record.json"), record);
            } else {
                assert_eq!(mark(&desk.json("results/results.json"), "3", "route"), Value::Null);
                assert_lacks(&desk.read("results/feedback/3.txt"), "On paper");
            }
        }
    }
    // It stays the same class when some hand in again.
    let desk = with_a_mark_on_paper(named);
    desk.write("class/1.txt", LONGER);
    assert_eq!(mark(&desk.grade(&["--roster", "roster.csv"]), "3", "route"), json!([9, "On paper"]));
}

#[test]
fn marks_can_be_brought_to_a_new_folder_and_outlast_a_damaged_record() {
    let (desk, both) = (marked_class(), json!([[2, "Good"], [1, "Thin"]]));
    desk.run(&["class", "--out", "new", "--marks", REVIEW]).exits(0);
    assert_eq!(essays(&desk.json("new/results.json"), ["ada", "ben"]), both);
    desk.write("results/record.json", "{")
        .run(&["class"])
        .exits(2)
        .says("record.json holds this class's marks");
    std::fs::remove_file(desk.path("results/record.json")).unwrap();
    assert_eq!(essays(&desk.grade(&[]), ["ada", "ben"]), both);
}

#[test]
fn matches_outlast_a_mended_title_and_another_folder() {
    let desk = class();
    desk.write("class/ada.txt", SHORTEST).write("roster.csv", "id,name\nada,Ada\nben,Ben\n");
    desk.grade(&["--roster", "roster.csv", "--match", "ada=ben", "--match", "ben=ada"]);
    edit(&desk, "rubric.toml", "Homework 2", "Homework two");
    assert_eq!(student(&desk.grade(&["--roster", "roster.csv"]), "ben")["score"], 10);
    std::fs::rename(desk.path("class"), desk.path("late")).unwrap();
    desk.run(&["late", "--roster", "roster.csv"]).exits(0);
    assert_eq!(student(&desk.json("results/results.json"), "ben")["score"], 10);
}

#[test]
fn a_reworded_comment_does_not_bring_an_old_mark_to_new_work() {
    let desk = class();
    desk.write("results/kim.csv", format!("{HEAD}ada,explain,2,Godo")).grade(&[]);
    desk.write("class/ada.txt", "explain: rubbish").grade(&[]);
    edit(&desk, "results/kim.csv", "Godo", "Good");
    for _ in 0..2 {
        assert_eq!(mark(&desk.grade(&[]), "ada", "explain"), Value::Null);
    }
    assert_eq!(
        mark(&desk.write("class/ada.txt", "explain: my reasons").grade(&[]), "ada", "explain"),
        json!([2, "Good"])
    );
    // The same mark from another file may be a copy, so the run says that it is left out.
    desk.write("class/ada.txt", "explain: rubbish").grade(&[]);
    desk.write("results/lee.csv", format!("{HEAD}ada,explain,2,Good"))
        .run(&["class"])
        .exits(0)
        .says("lee.csv, row 2 was given before");
}

#[test]
fn too_many_points_wait_if_they_were_given_while_the_question_was_void() {
    let desk = class();
    let rubric = desk.read("rubric.toml");
    desk.write("rubric.toml", format!("{rubric}void = true"))
        .write("results/marks.csv", format!("{HEAD}ada,explain,40,"))
        .grade(&[]);
    assert_has(
        text(&answer(&desk.write("rubric.toml", rubric).grade(&[]), "ada", "explain")["review"]),
        "more than the 2",
    );
}

#[test]
fn marked_work_waits_when_it_comes_under_another_name() {
    let desk = class();
    desk.write("class/ada.txt", SHORTEST)
        .write("results/marks.csv", format!("{HEAD}ada,route,0,Copied"))
        .grade(&[]);
    std::fs::rename(desk.path("class/ada.txt"), desk.path("class/Ada Byron.txt")).unwrap();
    for _ in 0..2 {
        assert_eq!(mark(&desk.grade(&[]), "Ada Byron", "route"), Value::Null);
        assert_has(&desk.read(REVIEW), "Comment: Copied");
    }
}

#[test]
fn a_class_may_be_all_on_paper_and_a_mended_name_loses_no_mark() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("class")).unwrap();
    desk.write("rubric.toml", homework()).write("names.csv", "name\nEve O'Neil\nIan Fox\nAl Day\n");
    desk.run(&["class", "--roster", "names.csv"]).exits(2).says("holds no submissions");
    desk.write("results/marks.csv", format!("{HEAD}Eve O'Neil,route,9,Neat"));
    assert_eq!(mark(&desk.grade(&["--roster", "names.csv"]), "Eve O'Neil", "route"), json!([9, "Neat"]));
    edit(&desk, "names.csv", "Neil", "Neill");
    assert_eq!(mark(&desk.grade(&["--roster", "names.csv"]), "Eve O'Neill", "route"), Value::Null);
    assert_has(&desk.read(REVIEW), "Comment: Neat");
}

#[test]
fn a_mark_may_name_its_student_and_an_unknown_name_holds_back_the_zeros() {
    let desk = class();
    desk.write("roster.csv", "id,name\nada,Ada\nben,Ben\n3,Fay Gray\n4,Eli Roy\n");
    let results = desk.write("m.csv", format!("{HEAD}Fay Gray,route,9,\nElly,route,8,")).grade(&[
        "--roster",
        "roster.csv",
        "--marks",
        "m.csv",
    ]);
    assert_eq!([mark(&results, "3", "route"), mark(&results, "4", "route")], [json!([9, ""]), Value::Null]);
}

#[test]
fn marks_that_would_be_passed_over_stop_the_run() {
    let desk = class();
    desk.write(REVIEW, "student,question,points,Points\nada,explain,,2")
        .run(&["class"])
        .exits(2)
        .says("two columns");
    desk.write(REVIEW, HEAD).grade(&[]);
    let mut record = desk.json("results/record.json");
    record["subject"]["students"][0]["keys"] = json!([]);
    desk.write("results/record.json", record.to_string()).run(&["class"]).exits(2).says("cannot be read");
}

#[test]
fn a_folder_with_no_marks_can_be_used_again() {
    let desk = class();
    desk.grade(&[]);
    assert_eq!(desk.grade(&["--rubric", "tile-swap"])["rubric"]["name"], "tile-swap");
}
