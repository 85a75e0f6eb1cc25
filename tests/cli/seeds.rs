//! A puzzle for each student.

use crate::reference::{Model, cells, words};
use crate::support::*;
use serde_json::Value;
use std::collections::BTreeSet;

const EIGHT: &str = "4 1 3 / 7 2 6 / 5 8 _";
const HARDER: &str = "7 2 4 / 5 _ 6 / 8 3 1";
const ROSTER: &[&str] = &["--roster", "roster.csv"];

fn lesson_puzzle() -> Keys {
    start("5 _ 1 / 4 3 2").with("swap", [1, 2]).with("directions", "tile")
}

/// Hands out keys into `class/`, and grades them.
fn keyed(puzzle: Keys, students: usize) -> (Desk, Value) {
    let desk = Desk::new();
    desk.write("rubric.toml", rubric(puzzle.with("seed", "autumn"), ROUTE));
    desk.write(
        "roster.csv",
        format!("id,name\n{}", words((0..students).map(|n| format!("s{n},Sample {n}")), "\n")),
    );
    desk.run(&["handout", "--roster", "roster.csv", "--key", "--out", "class"]).exits(0);
    let results = desk.grade(ROSTER);
    assert!(items(&results["students"]).iter().all(|student| student["score"] == 10), "{results}");
    (desk, results)
}

fn starts(results: &Value) -> Vec<&str> {
    items(&results["students"]).iter().map(|student| text(&student["puzzles"]["main"])).collect()
}

#[test]
fn a_copied_key_works_only_where_the_puzzle_is_reported_as_shared() {
    let (desk, results) = keyed(start("8 1 3 / 4 _ 2 / 7 6 5"), 200);
    let optima: BTreeSet<_> = items(&results["students"])
        .iter()
        .map(|student| student["answers"][0]["route"]["optimum"].as_u64())
        .collect();
    assert_eq!(optima, [Some(14)].into());
    assert!(starts(&results).into_iter().collect::<BTreeSet<_>>().len() > 160);

    let sharers = &results["shared_puzzles"][0]["students"];
    let solved =
        desk.run(&["solve", text(&student(&results, text(&sharers[0]))["puzzles"]["main"]), "--json"]).json();
    for copy in [solved["route"].to_string(), text(&solved["directions"]).into()] {
        (0..200).for_each(|n| _ = desk.write(&format!("class/s{n}/answers.txt"), format!("q: {copy}")));
        let copied = desk.grade(ROSTER);
        let reaching =
            items(&copied["students"]).iter().filter(|student| student["score"].as_u64() > Some(2));
        assert_eq!(&Value::from_iter(reaching.map(|student| student["id"].clone())), sharers);
        assert_eq!(
            copied["warnings"].to_string().matches("solves a classmate's").count(),
            200 - items(sharers).len()
        );
        assert_has(
            &copied["warnings"].to_string(),
            &format!("solves a classmate's: that of `{}`", text(&sharers[0])),
        );
        assert_lacks(&desk.read("results/feedback/s0.txt"), "classmate");
    }
}

/// Students were handed these. If this test fails, the product is wrong, not the test.
#[test]
fn a_students_puzzle_never_changes() {
    let pinned = [
        (start(HARDER), ["2 5 4 / 1 8 7 / _ 6 3", "4 3 1 / 2 6 7 / 8 5 _"]),
        (lesson_puzzle(), ["5 4 1 / 3 _ 2", "5 _ 1 / 4 3 2"]),
        (start("2 1 3 / 4 5 6 / 7 8 _"), ["_ 3 4 / 8 5 2 / 6 1 7", "6 1 _ / 5 4 8 / 3 7 2"]),
        (start("1 _ 2 / _ 2 1").with("cost", "tile"), ["1 1 _ / _ 2 2", "2 1 2 / _ 1 _"]),
        (
            start("5 1 7 3 / 9 2 11 4 / 13 6 15 8 / _ 10 14 12"),
            ["1 2 3 4 / 10 5 7 8 / 9 6 13 12 / 14 11 _ 15", "6 1 3 4 / 2 9 7 8 / 10 _ 11 12 / 5 13 14 15"],
        ),
        (
            start("5 1 2 3 / 9 6 7 4 / _ 10 11 8 / 13 14 15 12").with("cost", "tile"),
            ["1 _ 3 4 / 5 2 7 8 / 9 6 10 12 / 13 14 11 15", "1 _ 3 4 / 5 2 7 8 / 9 6 10 12 / 13 14 11 15"],
        ),
        (
            start("2 1 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 _"),
            ["10 8 15 13 / 6 14 12 5 / 7 1 9 4 / _ 3 11 2", "_ 2 1 8 / 9 7 6 11 / 14 3 5 12 / 15 4 10 13"],
        ),
    ];
    let drawn = pinned.clone().map(|(puzzle, _)| words(starts(&keyed(puzzle, 2).1), " | "));
    assert_eq!(drawn, pinned.map(|(_, starts)| words(starts, " | ")));
}

#[test]
fn a_late_joiner_changes_nobody_elses() {
    let (desk, before) = keyed(start(EIGHT), 5);
    desk.write("roster.csv", "name,id\nNew,a\nRenamed,s4\nS,s3\nS,s2\nS,s1\nS,s0\n");
    let after = desk.grade(ROSTER);
    assert!(starts(&before).into_iter().eq(starts(&after).into_iter().rev().take(5)));
}

#[test]
fn every_rule_keeps_its_optimum() {
    for seed in 0..12 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut model = Model::random(&mut rng, &[(2, 3), (3, 2), (2, 2), (1, 5)]);
        model.tile_cost = rng.bool();
        let optimum = |start: &[u16]| model.solve(start).map(|(cost, ..)| cost);
        for start in starts(&keyed(model.keys(), 4).1) {
            assert_eq!(optimum(&cells(start)), optimum(&model.start), "seed {seed}");
        }
    }
}

#[test]
fn a_student_checks_their_own_puzzle_without_the_seed() {
    let (desk, _) = keyed(lesson_puzzle(), 2);
    for file in ["rubric.toml", "workshop.html", "answers.txt"] {
        assert_lacks(&desk.read(&format!("class/s1/{file}")), "autumn");
    }
    desk.run(&["check", "class/s1/answers.txt", "--rubric", "class/s1/rubric.toml"])
        .exits(0)
        .says("10 of 10");
    desk.run(&["check", "class/s1"]).exits(0).says("roster id `s1`");
    desk.run(&["check", "class/s1/answers.txt", "--student", "s1"]).exits(0);
    desk.run(&["check", "class/s1/answers.txt"]).exits(2).says("--student");
    desk.run(&["class"]).exits(2).says("--roster");
    desk.run(&["handout", "--out", "more"]).exits(2).says("--roster");
}

#[test]
fn work_without_a_roster_id_waits() {
    let (desk, _) = keyed(start(EIGHT), 1);
    let results = desk.write("class/x9.txt", "1 2 3").grade(ROSTER);
    assert_eq!(answer(&results, "x9", "q")["verdict"], "pending");
    assert_has(&desk.read("results/review.csv"), "tied to no roster id");
}

#[test]
fn a_question_that_spells_out_a_board_is_refused() {
    let seeded = || start(EIGHT).with("seed", "a");
    for (puzzle, question, complaint) in [
        (seeded(), one_point("board-after").with("moves", "8"), "spells out moves"),
        (start(EIGHT).with("spread", 1), one_point("optimum"), "needs a `seed`"),
        (seeded().with("renumber", true), one_point("optimum"), "no tiles can be renumbered"),
        (
            seeded(),
            one_point("optimum").with("prompt", "From 4 1 3 / 7 2 6 / 5 8 0?"),
            "spells out the start",
        ),
        (
            seeded(),
            one_point("choice")
                .with("puzzle", "main")
                .with("prompt", "{start}")
                .with("choices", ["x", "y"])
                .with("answer", "x"),
            "typed for one start",
        ),
        (seeded().with("optimum", 8), one_point("optimum"), "must be proved"),
    ] {
        let text = rubric(puzzle, question);
        Desk::new().write("rubric.toml", text).run(&["solve"]).exits(2).says(complaint);
    }
}

#[test]
fn sheets_made_for_other_ids_wait() {
    let (desk, _) = keyed(start(HARDER), 2);
    let results = desk.write("roster.csv", "id,name,username\n501,A,s0\n502,B,s1\n").grade(ROSTER);
    assert_eq!([&student(&results, "501")["pending"], &student(&results, "502")["pending"]], [10, 10]);
    assert_has(text(&results["warnings"][0]), "those that the handouts were made with");
    let start = |id: &str| {
        desk.write("roster.csv", format!("id\n{id}")).grade(ROSTER)["students"][0]["puzzles"].to_string()
    };
    assert_eq!(start("007"), start("7"));
}

#[test]
fn a_groups_work_has_no_one_puzzle() {
    let (desk, _) = keyed(start(HARDER), 1);
    let results = desk.write("roster.csv", "id,group\ns0,Red\ns1,Red\n").grade(&[
        "--roster",
        "roster.csv",
        "--groups",
        "roster.csv",
    ]);
    assert_eq!(student(&results, "s1")["pending"], 10);
}

#[test]
fn a_changed_seed_gives_no_zeros() {
    let (desk, _) = keyed(start("1 5 2 / 4 _ 3").with("goal", "_ 1 2 / 3 4 5"), 12);
    let results =
        desk.write("rubric.toml", desk.read("rubric.toml").replace("autumn", "spring")).grade(ROSTER);
    assert!(
        items(&results["students"]).iter().all(|student| student["score"] == 10 || student["pending"] == 10),
        "{results}"
    );
}
