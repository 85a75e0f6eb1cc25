//! What a student is told, and what is kept from them.

use crate::support::*;

fn check(route: &str, flags: &[&str]) -> Run {
    Desk::new().write("route.txt", route).run(&[&["check", "route.txt"], flags].concat())
}

const ALONE: &[&str] = &["--start", "5 _ 1 / 4 3 2", "--swap", "1,2", "--directions", "tile"];

#[test]
fn a_missed_goal_shows_the_board_and_what_remains() {
    let expected = "  The final board:
      5 1 2
      _ 4 3
  Out of place: tile 1 belongs in row 2, column 3.
  From there, 13 moves remain.
";
    check("1 2 3 4", ALONE).exits(1).says(expected);
    check(&format!("{SHORTEST} 1"), ALONE).says("The goal was met after move 17");
}

#[test]
fn a_long_route_shows_its_loops_and_where_it_strayed() {
    let lap = "1 2 3 ".repeat(4);
    let run = check(&format!("{lap}{LONGER}"), ALONE)
        .exits(1)
        .says("14 moves longer than a shortest route, which has 17");
    run.says("Moves 1 to 12 are a loop")
        .says("Move 19 only takes back move 18")
        .says("Move 5 (tile 2) is the first that is not part of any");
}

#[test]
fn the_other_meaning_of_left_is_named_but_not_credited() {
    let desk = Desk::new();
    let results = desk.write("class/a.txt", "RDLULDRRULDLURRDL").grade(&[]);
    assert_eq!(answer(&results, "a", "route")["score"], 0);
    assert_has(
        &desk.read("results/feedback/a.txt"),
        "If yours say where the blank goes, they reach the goal",
    );
    assert_has(&desk.csv("results/review.csv")[0]["status"], "if directions move the blank");
}

fn all_that_a_student_sees(disclosure: &str, sheet: &str) -> String {
    let toml = std::fs::read_to_string(repository("rubrics/tile-swap.toml")).unwrap();
    let desk = Desk::new();
    desk.write("rubric.toml", toml.replace("= \"faults\"", &format!("= \"{disclosure}\"")))
        .write("class/a.txt", sheet);
    let results = desk.grade(&[]);
    assert_eq!(answer(&results, "a", "route")["route"]["optimum"], 17);
    assert_has(text(&answer(&results, "a", "route")["feedback"]), SHORTEST);
    let mut json = desk.run(&["check", "class/a.txt", "--json"]).json();
    json["rubric"]["sha256"].take();
    [
        json.to_string(),
        desk.run(&["check", "class/a.txt"]).out,
        desk.read("results/feedback/a.txt"),
        desk.read("results/junit.xml").replace("tests=\"17", ""),
    ]
    .concat()
}

#[test]
fn disclosure_governs_every_output_for_students() {
    let sheet = |route: &str| {
        format!("route: {route}\nreachable: 1\nafter-five: 1 2 3 / 4 5 _\nfirst-goals: 1 2 3 / 4 5 _")
    };
    let secrets = ["17", "13", "360", "720", "_ 5 2", "3 5 2 / 4", "longer than", SHORTEST];
    assert_lacks(&all_that_a_student_sees("faults", "route: 1"), "16 moves");
    assert_has(&all_that_a_student_sees("marks", "route: 1 2 4 5"), "illegal move.\n  Read as `1 2 4 5`");
    for route in [LONGER, "1 1", "1 2 3 4", "3"] {
        let seen = all_that_a_student_sees("faults", &sheet(route)).replace("\"17\"", "");
        secrets.iter().for_each(|secret| assert_lacks(&seen, secret));
    }
    let open = all_that_a_student_sees("answers", &sheet(LONGER));
    secrets.iter().for_each(|secret| assert_has(&open, secret));
    let closed = all_that_a_student_sees("marks", &sheet(LONGER));
    assert_has(&closed, "The route reaches the goal, but is too long.");
    ["takes back", "not part of any", "is not right"].iter().for_each(|fault| assert_lacks(&closed, fault));
}
