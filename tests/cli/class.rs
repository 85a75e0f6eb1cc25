//! Who is in the class, and bad input.

use crate::support::*;
use std::collections::BTreeSet;

#[test]
fn the_made_up_class_shows_every_outcome() {
    let desk = Desk::new();
    desk.run(&[&repository("submissions")]).exits(0).says("12 students");
    let results: serde_json::Value = serde_json::from_str(&desk.read("results/results.json")).unwrap();
    let answers: Vec<_> =
        items(&results["students"]).iter().flat_map(|student| items(&student["answers"])).collect();
    let verdicts: BTreeSet<&str> = answers.iter().map(|answer| text(&answer["verdict"])).collect();
    let outcomes: BTreeSet<&str> =
        answers.iter().filter_map(|answer| answer["route"]["outcome"].as_str()).collect();
    assert_eq!(verdicts, ["correct", "missing", "partial", "pending", "unreadable", "wrong"].into());
    assert_eq!(outcomes, ["goal-missed", "illegal", "longer", "shortest", "unsolvable"].into());
    let scores: Vec<String> = desk.csv("results/scores.csv").iter().map(|row| row["score"].clone()).collect();
    assert_eq!(scores, ["35", "5", "20.75", "15", "25", "32", "3", "0", "23", "23", "30.75", "0"]);
}

#[test]
fn a_bad_file_costs_that_answer_alone() {
    let desk = Desk::new();
    desk.write("class/binary/route.txt", (0..=255).cycle().take(4000).collect::<Vec<u8>>())
        .write("class/binary/undo.txt", "5");
    desk.write("class/empty.txt", "")
        .write("class/good.txt", SHORTEST)
        .write("class/good/photo.jpg", [0xff, 0xd8, 0xff, 0, 0, 0, 1]);
    desk.write("class/README.md", "route: 1")
        .write("class/.DS_Store", "x")
        .write("class/roster.csv", "id,name");
    std::fs::create_dir(desk.path("class/nothing")).unwrap();
    let results = desk.grade(&[]);
    let ids: Vec<&str> = items(&results["students"]).iter().map(|student| text(&student["id"])).collect();
    assert_eq!(ids, ["binary", "empty", "good", "nothing"]);
    assert_eq!(
        ids.iter().map(|id| answer(&results, id, "route")["verdict"].clone()).collect::<Vec<_>>(),
        ["pending", "missing", "correct", "missing"]
    );
    assert_has(text(&answer(&results, "binary", "route")["feedback"]), "binary/route.txt is binary");
    assert_eq!(answer(&results, "binary", "undo")["verdict"], "correct");
    let unused: Vec<&str> = items(&results["unused"]).iter().map(|file| text(&file["path"])).collect();
    assert_eq!(
        unused,
        [".DS_Store", "README.md", "roster.csv", "binary/route.txt", "empty.txt", "good/photo.jpg"]
    );
}

#[test]
fn alike_names_stay_apart() {
    let desk = Desk::new();
    let names = ["jane.doe", "jane.txt", "p10.txt", "p2.txt", "con.txt"];
    // They are in a zip, because Windows takes `con.txt` for a device.
    desk.write("class.zip", crate::files::zip(&names.map(|name| (name, SHORTEST))));
    desk.run(&["class.zip"]).exits(0);
    let results = desk.json("results/results.json");
    let files: Vec<&str> =
        items(&results["students"]).iter().map(|student| text(&student["feedback_file"])).collect();
    assert_eq!(files, ["_con", "jane", "jane.doe", "p2", "p10"].map(|name| format!("feedback/{name}.txt")));
}

#[test]
fn a_folder_without_submissions_is_an_error() {
    let desk = Desk::new();
    desk.write("class/README.md", "").run(&["class"]).exits(2).says("class holds no submissions");
    desk.run(&["absent"]).exits(2).says("cannot open the submissions folder absent");
    desk.run(&["class/README.md"]).exits(2).says("grade check class/README.md");
    assert!(!desk.path("results").exists());
}

#[test]
fn the_wrong_rubric_or_level_is_suggested() {
    let desk = Desk::new();
    desk.write("top/class/a/route.txt", SHORTEST).write("top/class/b/route.txt", LONGER);
    desk.run(&["top/class", "--rubric", "eight-puzzle"]).exits(0).says("may be the wrong rubric");
    desk.run(&["top"]).exits(0).says("wrong level of folder");
    desk.run(&["top/class/a"]).exits(2).says("wrong level of folder");
    assert_lacks(&desk.run(&["top/class"]).out, "wrong");
}

#[test]
fn fail_under_counts_pending_points_for_the_student() {
    let desk = Desk::new();
    desk.write("class/a.txt", format!("route: {SHORTEST}\nexplain: words"));
    desk.run(&["class", "--fail-under", "37.5"]).exits(0);
    desk.run(&["class", "--fail-under", "37.6"]).exits(1).says("Under 37.6%");
    desk.run(&["class", "--fail-under", "101"]).exits(2);
}

#[test]
fn a_student_gets_the_same_alone_as_among_classmates_with_the_same_answers() {
    let (desk, sheet) =
        (Desk::new(), std::fs::read_to_string(repository("submissions/ada/answers.txt")).unwrap());
    let ids = ["a", "b", "c", "d"];
    ids.iter()
        .enumerate()
        .for_each(|(at, id)| _ = desk.write(&format!("class/{id}.txt"), "\n".repeat(at) + &sheet));
    let together = desk.grade(&[]);
    for id in ids {
        let alone = desk.run(&["check", &format!("class/{id}.txt"), "--json"]).json();
        for (ours, theirs) in
            items(&alone["students"][0]["answers"]).iter().zip(items(&student(&together, id)["answers"]))
        {
            assert_eq!([&ours["score"], &ours["place"]], [&theirs["score"], &theirs["place"]]);
        }
    }
}
