//! Mistakes in setting up a run. With no flag, each gives the right marks, makes them wait, or stops.

use crate::files::zip;
use crate::support::*;
use serde_json::{Value, json};

const FLAT: &str = "4 1 3 7 2 6 5 8 0";
const SQUARE: &str = "4 1 3 / 7 2 6 / 5 8 _";
const ROSTER: &[&str] = &["--roster", "roster.csv"];

fn route_from(board: &str) -> String {
    Desk::new().run(&["solve", board, "--json"]).exits(0).json()["route"].to_string()
}

fn class_of(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    files.iter().for_each(|(path, text)| _ = desk.write(&format!("class/{path}"), text));
    desk
}

#[track_caller]
fn assert_stops(desk: &Desk, args: &[&str], way_out: &str) {
    desk.run(args).exits(2).says(way_out);
    assert!(!desk.path("results").exists());
}

fn waits(results: &Value, id: &str, question: &str) -> bool {
    answer(results, id, question)["review"].is_string()
}

#[test]
fn a_board_on_one_line_is_a_square_if_it_can_be() {
    let desk = Desk::new();
    let solved = |args: &[&str]| {
        let run = desk.run(&[&["solve", "--json"], args].concat()).exits(0);
        assert_eq!(run.err, "");
        json!([run.json()["start"], run.json()["optimum"]])
    };
    assert_eq!(solved(&["8 6 7 2 5 4 3 0 1"]), json!(["8 6 7 / 2 5 4 / 3 _ 1", 31]));
    assert_eq!(solved(&["1,2,0,3"]), json!(["1 2 / _ 3", 1]));
    assert_eq!(solved(&["1 _ / 2 3", "--goal", "0 1 * *"]), json!(["1 _ / 2 3", 1]));
    assert_eq!(solved(&["1 _ 2 3 /"]), json!(["1 _ 2 3 /", 2]));
    assert_eq!(solved(&["1 _ 2 3/", "--goal", "_ 1 2 3"]), json!(["1 _ 2 3 /", 1]));
    assert_eq!(solved(&["1 _ 2 3 4"]), json!(["1 _ 2 3 4 /", 3]));

    desk.write("class/ada.txt", route_from(SQUARE))
        .run(&["check", "class/ada.txt", "--start", FLAT])
        .exits(0);
    desk.feed(&["check", "-", "--start", "1 _ 2 3 /"], "2 3").exits(0);
    let results =
        desk.write("rubric.toml", rubric(start(FLAT).with("goal", "1 2 3 4 5 6 7 8 0"), ROUTE)).grade(&[]);
    assert_eq!(json!([standings(&results), results["warnings"]]), json!([["ada submitted 10"], []]));
    assert_eq!(slidegrade::solve("1 2 0 3", None).unwrap(), slidegrade::Solution::Route(vec![3]));
}

#[test]
fn a_hidden_start_is_not_spelt_out_on_one_line_either() {
    let question = one_point("optimum").with("prompt", format!("From {FLAT}?"));
    let desk = Desk::new();
    desk.write("rubric.toml", rubric(start(SQUARE).with("hidden", true), question));
    desk.run(&["solve"]).exits(2).says("spells out the start");
}

/// The last release gave these. If this test fails, the product is wrong, not the test.
#[test]
fn a_board_of_one_row_keeps_its_seeded_starts_its_marks_and_its_proof() {
    let desk = class_of(&[("s1.txt", "why: words")]);
    let toml = rubric(start("1 _ 2 _ 3 _").with("seed", "autumn"), ROUTE)
        + &question_table("why", kind("text").with("puzzle", "main").with("points", 2));
    desk.write("rubric.toml", toml).write("roster.csv", "id\ns1\ns2\ns3\n");
    desk.write("marks.csv", "student,question,points,fingerprint\ns1,why,1.5,h4f27702ebf9a55c7\n");
    let results = desk.grade(&["--roster", "roster.csv", "--marks", "marks.csv"]);
    let starts = items(&results["students"]).iter().map(|student| student["puzzles"]["main"].clone());
    assert_eq!(Value::from_iter(starts), json!(["1 2 _ _ _ 3 /", "1 2 _ _ _ 3 /", "_ 1 2 3 _ _ /"]));
    assert_eq!(answer(&results, "s1", "why")["score"], 1.5);
    let proved = start("1 _ 2").with("proved", toml::toml! { optimum = 1 seal = "h15062a10895de049" });
    desk.write("rubric.toml", rubric(proved, ROUTE)).run(&["solve"]).exits(0);
}

#[test]
fn a_rubric_under_another_name_is_not_passed_over_for_the_lesson() {
    let (homework, route) = (rubric(start(SQUARE), ROUTE), route_from(SQUARE));
    for path in ["hw1.toml", "HW1.TOML.txt", "class/hw1.toml", "class/rubric.toml"] {
        let desk = class_of(&[("ada.txt", &route)]);
        desk.write(path, &homework);
        for args in [&["class"][..], &["check", "class/ada.txt"], &["check", "class"]] {
            let run = desk.run(args).exits(2);
            assert_has(&with_slashes(&run.err), &format!("{path} is a rubric"));
        }
        assert!(!desk.path("results").exists());
        assert_eq!(standings(&desk.grade(&["--rubric", path])), ["ada submitted 10"]);
    }
    let desk = Desk::new();
    desk.write("class.zip", zip(&[("hw1.toml", &homework), ("ada.txt", &route)]));
    assert_stops(&desk, &["class.zip"], "hw1.toml is a rubric");
    desk.write("hw1.toml", homework.clone() + "a mistake");
    assert_stops(&desk, &["handout", "--out", "results"], "--rubric hw1.toml");
}

#[test]
fn other_toml_files_are_no_rubrics() {
    let desk = class_of(&[("ada.toml", "arrangements = 720")]);
    desk.write("pyproject.toml", "[project]\nname = 'questions'");
    assert_eq!(answer(&desk.grade(&[]), "ada", "arrangements")["verdict"], "correct");
}

#[test]
fn a_class_that_did_another_homework_stops_the_run() {
    let (eight, six) = (route_from(SQUARE), route_from("4 1 2 / 5 _ 3"));
    let ways = "Up Left Left Up Right Down Right Down";
    assert_stops(&class_of(&[("ada.txt", &eight)]), &["class"], "another homework");
    let mut classes = Vec::from([
        class_of(&[("ada/route.txt", &eight), ("ben/route.txt", &eight), ("cy/route.txt", "1 2")]),
        class_of(&[("ada.txt", ways), ("ben.txt", ways)]),
        class_of(&[("ada/bfs.txt", &eight), ("ada/astar.txt", &eight), ("ben/bfs.txt", &eight)]),
        class_of(&[("ada.txt", &six), ("ben.txt", &six)]),
    ]);
    for name in ["tile-swap-test", "eight-puzzle", "one-route", "search-lab"] {
        let desk = Desk::new();
        desk.run(&["handout", "--rubric", name, "--key", "--out", "key"]).exits(0);
        let key = desk.read("key/answers.txt");
        desk.write("class/ada.txt", &key).write("class/ben.txt", &key);
        assert_stops(&desk, &["check", "class/ada.txt"], "--rubric FILE");
        classes.push(desk);
    }
    for desk in &classes {
        assert_stops(desk, &["class"], "another homework");
        // Once the rubric is named, no point is lost before a person has looked.
        let results = desk.grade(&["--rubric", "tile-swap"]);
        let is_final_loss = |answer: &&Value| answer["verdict"] != "correct" && answer["review"].is_null();
        assert_eq!(items(&student(&results, "ada")["answers"]).iter().find(is_final_loss), None);
    }
    let desk = class_of(&[("ada.txt", &eight), ("ben.txt", &eight)]);
    assert_stops(desk.write("rubric.toml", homework()), &["class"], "--rubric rubric.toml");
}

#[test]
fn a_class_that_did_badly_is_graded() {
    for work in ["1 2 4", "1 2 3", "4 3 2 5 1", "1 2 7", "up up up up", "no solution", "arrangements: 7"] {
        let results = class_of(&[("ada.txt", work), ("ben.txt", work), ("cy.txt", work)]).grade(&[]);
        assert_eq!(student(&results, "ada")["score"], 0, "{work}");
        assert!(!waits(&results, "ada", "reachable"), "{work}");
    }
    class_of(&[("ada/answers.txt", "I do not know."), ("ben.txt", "")]).grade(&[]);
    let stray = class_of(&[("ada.txt", &route_from(SQUARE)), ("ben.txt", "1 2 4")]).grade(&[]);
    assert!(!waits(&stray, "ben", "route"));
}

#[test]
fn last_weeks_sheet_waits_in_this_weeks_class() {
    let desk = class_of(&[("ben.txt", SHORTEST)]);
    desk.run(&["handout", "--rubric", "one-route", "--key", "--out", "key"]).exits(0);
    let results =
        desk.write("class/ada.txt", desk.read("key/answers.txt")).write("rubric.toml", homework()).grade(&[]);
    assert_eq!([waits(&results, "ada", "route"), waits(&results, "ben", "route")], [true, false]);
}

#[test]
fn the_students_copy_does_not_grade_a_class() {
    let desk = class_of(&[("ada.txt", SHORTEST)]);
    desk.write("rubric.toml", homework()).run(&["handout", "--out", "out"]).exits(0);
    assert_stops(&desk, &["class", "--rubric", "out/rubric.toml"], "students' copy");
}

#[test]
fn the_wrong_level_of_folder_gives_no_final_marks() {
    let desk =
        class_of(&[("ada/route.txt", SHORTEST), ("ada/solver.py", "print()"), ("ben/route.txt", SHORTEST)]);
    assert_stops(&desk, &["class/ada"], "grade check");
    let sections = class_of(&[("monday/ada/route.txt", SHORTEST), ("monday/ben/route.txt", SHORTEST)]);
    assert!(waits(&sections.grade(&[]), "monday", "route"));
    assert!(!waits(&class_of(&[("route.txt", SHORTEST), ("ben.txt", SHORTEST)]).grade(&[]), "ben", "route"));
}

#[test]
fn work_that_was_saved_twice_waits_where_it_differs() {
    let sheet = |name: &str, route: &str| format!("name: {name}\nreachable: 360\nroute: {route}");
    let desk = class_of(&[("Ada.txt", &sheet("Ada", LONGER)), ("Ada (1).txt", &sheet("Ada", SHORTEST))]);
    let results = desk.grade(&[]);
    for id in ["Ada", "Ada (1)"] {
        assert_eq!([waits(&results, id, "route"), waits(&results, id, "reachable")], [true, false]);
    }
    let results = desk.write("class/Ada (1).txt", sheet("Ada Wu", SHORTEST)).grade(&[]);
    assert!(!waits(&results, "Ada", "route"));
}

#[test]
fn marks_that_rest_on_a_beaten_optimum_wait() {
    let board = "7 2 12 4 / 9 1 15 3 / 14 _ 5 8 / 6 13 11 10";
    let route = route_from(board);
    let optimum = route.split(',').count();
    let desk =
        class_of(&[("ada/q.txt", &route), ("ben/q.txt", "1 1 1"), ("ben/least.txt", &optimum.to_string())]);
    let toml = rubric(start(board).with("optimum", optimum + 2), ROUTE)
        + &question_table("least", one_point("optimum"))
        + &budget_table(0);
    let results = desk.write("rubric.toml", toml).grade(&[]);
    assert_eq!([waits(&results, "ben", "least"), waits(&results, "ben", "q")], [true, false]);
}

/// Gives each student a right route, in a plain file, for the start that `handout_roster` gives them.
fn seeded_class(puzzle: &Keys, handout_roster: &str, students: usize) -> Desk {
    let desk = Desk::new();
    let rows = (1..=students).map(|n| format!("Sample {n},10{n},s{n},login{n},A,\n")).collect::<String>();
    desk.write("rubric.toml", rubric(puzzle, ROUTE));
    desk.write("roster.csv", format!("Student,ID,SIS User ID,SIS Login ID,Section,Homework (7)\n{rows}"));
    for n in 1..=students {
        let solved = desk.run(&["solve", "--json", "--student", &format!("{handout_roster}{n}")]).json();
        desk.write(&format!("class/sample_10{n}_900{n}_q.txt"), solved["route"].to_string());
    }
    desk
}

#[test]
fn routes_for_handouts_with_other_ids_get_no_zero() {
    // The lesson's board has so few starts that some routes are right under either id.
    for (puzzle, id, students) in
        [(start("4 1 2 / 5 _ 3"), "s", 2), (start("5 _ 1 / 4 3 2").with("swap", [1, 2]), "login", 8)]
    {
        let desk = seeded_class(&puzzle.with("seed", "autumn"), id, students);
        let results = desk.grade(ROSTER);
        assert!(
            items(&results["students"]).iter().all(|it| it["score"] == 10 || it["pending"] == 10),
            "{results}"
        );
        assert_has(&results["warnings"].to_string(), &format!("`{id}1` for `101`"));
        let results = desk.grade(&["--roster", "roster.csv", "--accept-unreviewed"]);
        assert!(items(&results["students"]).iter().all(|it| it["score"] == 10), "{results}");
    }
}

#[test]
fn routes_for_unknown_handouts_wait_but_bad_routes_do_not() {
    let desk = seeded_class(
        &start("1 5 2 / 4 _ 3").with("goal", "_ 1 2 / 3 4 5").with("seed", "autumn"),
        "elsewhere",
        3,
    );
    let all_wait = |results: Value| ["101", "102", "103"].map(|id| waits(&results, id, "q"));
    // The third student has the same start under both ids.
    assert_eq!(all_wait(desk.grade(ROSTER)), [true, true, false]);
    (1..=3).for_each(|n| _ = desk.write(&format!("class/sample_10{n}_900{n}_q.txt"), "1 1 1"));
    assert_eq!(all_wait(desk.grade(ROSTER)), [false; 3]);
}

#[test]
fn keys_and_handouts_stay_apart() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("roster.csv", "id\nada\n");
    let handout = |flags: &str| desk.run(&Vec::from_iter(["handout"].into_iter().chain(flags.split(' '))));
    let made = [
        "--out one",
        "--out each --roster roster.csv",
        "--key --out key",
        "--key --out keys --roster roster.csv",
    ];
    for flags in [made, made].concat() {
        handout(flags).exits(0);
    }
    let before =
        ["one/answers.txt", "each/ada/answers.txt", "key/answers.txt"].map(|path| (path, desk.read(path)));
    for out in ["one", "each", "one/key", "each/ada", "one --roster roster.csv", "each --roster roster.csv"] {
        handout(&format!("--key --out {out}")).exits(2).says("students would get the answers");
    }
    for out in ["key", "keys", "key --roster roster.csv", "keys --roster roster.csv"] {
        handout(&format!("--out {out}")).exits(2).says("is a key");
    }
    desk.run(&["bundle", "gradescope", "--out", "one/grader.zip"])
        .exits(2)
        .says("students would get the answers");
    assert!(before.iter().all(|(path, text)| desk.read(path) == *text));
    assert!(!desk.path("one/key").exists() && !desk.path("one/ada").exists());

    desk.write("site/workshop.html", "<p>My own page");
    handout("--out site").exits(2).says("holds someone's work");
}

#[test]
fn a_question_page_gives_no_route_away() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework() + &question_table("t", one_point("trace").with("moves", SHORTEST)));
    assert_stops(&desk, &["bundle", "prairielearn", "--out", "results"], "are a solution");
}

#[test]
fn a_checkout_of_the_grader_is_not_the_students_work() {
    let desk = Desk::new();
    for path in ["Cargo.toml", "rubrics/tile-swap.toml", "submissions/ada/answers.txt"] {
        desk.write(&format!("grader/{path}"), std::fs::read(repository(path)).unwrap());
    }
    let run = desk.write("route.txt", LONGER).run(&["check", ".", "--json"]).exits(1);
    assert_lacks(&run.out, "grader/");
    let answers = run.json()["students"][0]["answers"].clone();
    assert_eq!(items(&answers).iter().filter(|answer| answer["verdict"] != "missing").count(), 1);
}
