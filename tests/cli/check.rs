//! `grade check`, `grade solve` and `grade init`.

use crate::support::*;
use serde_json::json;

#[test]
fn a_lone_route_is_judged_alone() {
    let desk = Desk::new();
    desk.write("route.txt", SHORTEST).write("mine.txt", LONGER).write("empty.txt", "");
    desk.run(&["check", "route.txt"])
        .exits(0)
        .says("Rubric: built-in tile-swap")
        .says("Score: 10 of 10")
        .says("Not checked: fixed-tiles, movable");
    let results = desk.run(&["check", "mine.txt", "--json", "--junit", "out/junit.xml"]).exits(1).json();
    assert_eq!(items(&results["students"][0]["answers"]).len(), 1);
    assert_eq!(items(&results["not_checked"]).len(), 14);
    assert_has(&desk.read("out/junit.xml"), "tests=\"3\" errors=\"0\" failures=\"1\"");
    desk.run(&["check", "mine.txt", "--fail-under", "50"]).exits(0);
    desk.run(&["check", "mine.txt", "--fail-under", "50.1"]).exits(1);
    desk.run(&["check", "empty.txt"]).exits(1).says("empty.txt is empty");
    desk.run(&["check", "absent.txt"]).exits(2).says("cannot open absent.txt");
    assert!(!desk.path("results").exists());
}

/// These students have nothing in review, which a class run would leave pending.
#[test]
fn check_prints_the_feedback_of_the_class_run() {
    let desk = Desk::new();
    desk.run(&[&repository("submissions")]).exits(0);
    for (id, work) in [("chidi", "chidi"), ("ada", "ada/"), ("dana", "dana")] {
        let run =
            desk.run(&["check", &repository(&format!("submissions/{work}"))]).exits((id != "ada").into());
        assert_eq!(run.out.split_once("\n\n").unwrap().1, desk.read(&format!("results/feedback/{id}.txt")));
    }
}

#[test]
fn one_question_can_be_asked_for() {
    let desk = Desk::new();
    desk.write("x.txt", "17").write("sheet.txt", "undo: 4\nshortest: 17");
    desk.run(&["check", "x.txt", "--question", "shortest"]).exits(0);
    desk.run(&["check", "sheet.txt", "--question", "shortest"]).exits(0);
    desk.run(&["check", "x.txt", "--question", "shortst"]).exits(2).says("did you mean `shortest`?");
    desk.run(&["check", "x.txt", "--rubric", "eight-puzzle"]).exits(2).says("choose one of bfs-easy");
}

#[test]
fn solve_reads_a_puzzle_a_line() {
    let desk = Desk::new();
    let lines = desk
        .feed(&["solve", "-", "--json"], "1 2 / _ 3\n\n2 1 / 3 _\n1 2 / 3 0\t* * / * 2\n")
        .exits(0)
        .json_lines();
    assert_eq!(
        lines[0],
        json!({"start": "1 2 / _ 3", "goal": "1 2 / 3 _", "outcome": "solved", "optimum": 1, "route": [3], "directions": "R"})
    );
    assert_eq!(
        json!([lines[1]["outcome"], lines[1]["optimum"], lines[2]["route"]]),
        json!(["unsolvable", null, [2]])
    );
    assert!(
        desk.feed(&["solve", "-"], "1 2 / _ 3\n1 2 / 3\n")
            .exits(2)
            .says("line 2: the start `1 2 / 3`: row 2 has 1 cell")
            .out
            .is_empty()
    );
    assert_eq!(
        desk.run(&["solve", "5 _ 1 / 4 3 2", "--layers", "2", "--json"]).json()["layers"],
        json!([1, 3, 4])
    );
}

#[test]
fn init_writes_a_rubric_and_never_over_one() {
    let desk = Desk::new();
    desk.run(&["init", "eight-puzzle"]).exits(0);
    desk.run(&["init"]).exits(2).says("here already");
    assert_eq!(
        desk.read("rubric.toml"),
        std::fs::read_to_string(repository("rubrics/eight-puzzle.toml")).unwrap()
    );
    desk.run(&["solve"]).exits(0).says("Rubric: rubric.toml (The 8-puzzle)");
}

#[test]
fn work_for_another_puzzle_is_told_how_to_name_it() {
    for work in ["8 5 6 7 8", "up up left down", "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0"] {
        let run = Desk::new().write("route.txt", work).run(&["check", "route.txt"]).exits(1);
        run.says("seems to be for another puzzle").says("--start").says("--rubric");
    }
    assert_eq!(Desk::new().write("route.txt", "1 2 4 7").run(&["check", "route.txt"]).exits(1).err, "");
    let desk = Desk::new();
    desk.write("rubric.toml.txt", rubric(start("1 2 / _ 3"), ROUTE)).write("route.txt", "3");
    desk.run(&["check", "route.txt"]).exits(2).says("--rubric rubric.toml.txt");
    desk.run(&["check", "route.txt", "--start", "2 1 / _ 3"]).says("give it (--goal)");
}

#[test]
fn check_reads_standard_input() {
    Desk::new().feed(&["check", "-"], SHORTEST).exits(0).says("from standard input, line 1");
    Desk::new().feed(&["check", "-", "--start", "1 2 / _ 3"], "1").exits(1).says("the goal is not met");
}
