//! Hidden puzzles, and the script that runs students' programs on them.

use crate::support::*;

const SECRET: &str = "4 1 2 / 5 _ 3";

fn with_hidden_puzzle() -> String {
    let route =
        kind("route").with("puzzles", ["open", "secret"]).with("file", "{puzzle}.txt").with("points", 2);
    "disclosure = \"answers\"\npurpose = \"practice\"\n".to_owned()
        + &puzzle_table("secret", start(SECRET).with("hidden", true))
        + &puzzle_table("open", start("1 2 3 / 4 _ 5"))
        + &question_table("after", one_point("board-after").with("puzzle", "secret").with("moves", "5"))
        + &question_table("route", route)
}

#[track_caller]
fn assert_no_secret(text: &str) {
    for board in ["4 1 2", "4,1,2", "412", "5 4 1 2 3"] {
        assert_lacks(text, board);
    }
}

#[test]
fn handouts_hold_nothing_of_a_hidden_puzzle() {
    let desk = Desk::new();
    desk.write("rubric.toml", with_hidden_puzzle()).run(&["handout", "--out", "out"]).exits(0);
    assert_no_secret(&(desk.read("out/answers.txt") + &desk.read("out/rubric.toml")));
    assert_no_secret(&desk.page_data("out/workshop.html")["puzzles"].to_string());
    assert_lacks(&desk.page_data("out/workshop.html").to_string(), "secret");
    assert_has(&desk.read("out/answers.txt"), "hidden boards are worth 3 points more");
    desk.write("work/open.txt", "5")
        .run(&["check", "work", "--rubric", "out/rubric.toml"])
        .exits(0)
        .says("Score: 2 of 2");
}

#[test]
fn only_the_instructor_sees_a_hidden_board() {
    let desk = Desk::new();
    desk.write("rubric.toml", with_hidden_puzzle());
    for (id, output) in
        [("right", "5 4 1 2 3"), ("illegal", "5 4 3"), ("echo", SECRET), ("long", "5 5 5 4 1 2 3")]
    {
        desk.write(&format!("class/{id}/secret.txt"), output).write(&format!("class/{id}/after.txt"), SECRET);
        let mut checked = desk.run(&["check", &format!("class/{id}"), "--json"]).json();
        checked["rubric"].take();
        assert_no_secret(&checked.to_string());
    }
    let results = desk.grade(&[]);
    for file in
        ["junit.xml", "feedback/right.txt", "feedback/illegal.txt", "feedback/echo.txt", "feedback/long.txt"]
    {
        assert_no_secret(&desk.read(&format!("results/{file}")));
    }
    assert_has(
        &desk.read("results/feedback/illegal.txt"),
        "The route has an illegal move. The puzzle is hidden",
    );
    assert_has(text(&answer(&results, "illegal", "route-secret")["feedback"]), "Move 3 is illegal");
}

#[test]
fn a_rubric_cannot_give_a_hidden_board_away() {
    for (more, message) in [
        (
            question_table("why", one_point("text").with("prompt", format!("Look at {SECRET}."))),
            "spells out the start",
        ),
        (
            question_table("n", one_point("optimum").with("puzzle", "open").with("file", "secret.txt")),
            "only one of the two",
        ),
        (
            "[[lesson]]\ntitle = \"Play\"\nshow = \"board\"\npuzzle = \"secret\"".into(),
            "shows a hidden puzzle",
        ),
    ] {
        Desk::new().write("rubric.toml", with_hidden_puzzle() + &more).run(&["solve"]).exits(2).says(message);
    }
}

/// In a copy of Gradescope's folders.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_bundle_first_runs_the_instructors_script() {
    let desk = Desk::new();
    desk.write("rubric.toml", rubric("start = '4 1 2 / 5 _ 3'", ROUTE))
        .write("submission/q.rev", "3\n2\n1\n4\n5\n");
    desk.write(
        "run.py",
        "#!/bin/sh\r\ntest -x \"$GRADE\" && test -f \"$GRADE_RUBRIC\" && tac q.rev > q.txt && rm q.rev\r\n",
    );
    crate::bundles::bundle(&desk, &["gradescope", "--before", "run.py", "--out", "grader.zip"]);
    zip::ZipArchive::new(std::fs::File::open(desk.path("grader.zip")).unwrap())
        .unwrap()
        .extract(desk.path("source"))
        .unwrap();
    crate::bundles::use_real_binary(&desk, "source/grade");
    let grade = || {
        finish(std::process::Command::new(desk.path("source/run_autograder")), "").exits(0);
        desk.json("results/results.json")
    };
    assert_eq!(grade()["score"], 10);

    desk.write("source/before-grading", "#!/bin/sh\nexit 1");
    assert_has(text(&grade()["output"]), "this is not your mark");
    desk.write("run.py", "print(1)")
        .run(&["bundle", "gradescope", "--before", "run.py", "--out", "grader.zip"])
        .exits(2)
        .says("#!");
}
