//! Moves and starts that follow from a puzzle, and the built-in rubrics on other starts.

use crate::reference::{Model, cells, words};
use crate::support::*;
use serde_json::Value;
use std::collections::BTreeSet;

const ROSTER: &[&str] = &["--roster", "roster.csv"];

fn built_in(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("rubrics/{name}.toml"))).unwrap()
}

/// Gives each student the key to their own handout, and asserts that only essays keep them from full marks.
#[track_caller]
fn grade_keys(rubric: &str, students: usize) -> Value {
    let desk = Desk::new();
    let ids = words((0..students).map(|n| format!("s{n}")), "\n");
    desk.write("rubric.toml", rubric).write("roster.csv", format!("id\n{ids}"));
    desk.run(&["handout", "--roster", "roster.csv", "--key", "--out", "class"]).exits(0);
    let results = desk.grade(ROSTER);
    for student in items(&results["students"]) {
        for (question, answer) in items(&results["questions"]).iter().zip(items(&student["answers"])) {
            assert!(question["kind"] == "text" || answer["verdict"] == "correct", "{answer}\n{rubric}");
        }
    }
    results
}

/// Makes some random slides on a line such as `start = "1 2 3 / 4 5 6 / 7 8 _"`.
fn slid_3x3(line: &str, rng: &mut fastrand::Rng) -> String {
    let Some(start) = line.strip_prefix("start = \"") else { return line.into() };
    let mut board = cells(start.trim_end_matches('"'));
    for _ in 0..40 {
        let (blank, cell) = (board.iter().position(|&tile| tile == 0).unwrap(), rng.usize(..9));
        if (blank / 3).abs_diff(cell / 3) + (blank % 3).abs_diff(cell % 3) == 1 {
            board.swap(blank, cell);
        }
    }
    format!("start = \"{}\"", words(board, " "))
}

#[test]
fn every_built_in_rubric_works_on_random_starts() {
    for name in ["tile-swap", "tile-swap-test", "fifteen-puzzle", "search-lab"] {
        let seeded = built_in(name).replace("\nstart = \"", "\nseed = \"autumn\"\nstart = \"");
        grade_keys(&seeded, if name == "fifteen-puzzle" { 1 } else { 3 });
    }
    // A seed lists every 3x3 board, which is slow in a test's build.
    let mut rng = fastrand::Rng::with_seed(1);
    for name in ["eight-puzzle", "one-route"] {
        grade_keys(&words(built_in(name).lines().map(|line| slid_3x3(line, &mut rng)), "\n"), 1);
    }
}

#[test]
fn the_lesson_works_from_any_start() {
    let mut rng = fastrand::Rng::with_seed(1);
    let shuffled = std::iter::repeat_with(|| {
        let mut tiles = ["_", "1", "2", "3", "4", "5"];
        rng.shuffle(&mut tiles);
        format!("{} / {}", tiles[..3].join(" "), tiles[3..].join(" "))
    });
    let unsolved = shuffled.filter(|start| cells(start)[2] != 2).take(6);
    for start in unsolved.chain(["5 3 2 / 4 1 _".into()]) {
        let results = grade_keys(&built_in("tile-swap").replace("5 _ 1 / 4 3 2", &start), 1);
        assert_has(&results["questions"].to_string(), &format!("The start is `{start}`"));
        assert_lacks(&results["questions"].to_string(), "5 _ 1 / 4 3 2");
    }
}

#[test]
fn derived_moves_are_a_shortest_route_or_avoid_the_goal() {
    for seed in 0..10 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut model = Model::random(&mut rng, &[(2, 3), (3, 2)]);
        model.tile_cost = rng.bool();
        let Some((optimum @ 1.., ..)) = model.solve(&model.start) else { continue };
        let asking = |id, kind, key, rule| question_table(id, one_point(kind)) + &format!("{key} = {rule}\n");
        let rubric = "purpose = \"practice\"\n".to_owned()
            + &puzzle_table("main", model.keys())
            + &asking("end", "board-after", "moves", "{ route = \"shortest\" }")
            + &asking("near", "optimum", "from", "{ route = \"other-shortest\", first = 1 }")
            + &asking("away", "board-after", "moves", "{ route = \"random\", first = 7 }");
        let results = grade_keys(&rubric, 1);
        let right = |at: usize| text(&results["questions"][at]["right_answer"]);
        assert!(model.meets(&cells(right(0))) && !model.meets(&cells(right(2))), "seed {seed}");
        let left: u64 = right(1).parse().unwrap();
        assert!(left < optimum && (model.tile_cost || left + 1 == optimum), "seed {seed}");
    }
}

#[test]
fn renumbering_and_a_spread_give_a_class_enough_starts() {
    let starts = |keys: &str| {
        let rubric =
            built_in("tile-swap").replace("[puzzles.main]", &format!("[puzzles.main]\nseed = \"a\"\n{keys}"));
        let results = grade_keys(&rubric, 28);
        BTreeSet::from_iter(
            items(&results["students"]).iter().map(|it| text(&it["puzzles"]["main"]).to_owned()),
        )
    };
    let model = Model::parse("5 _ 1 / 4 3 2", "* * 2 / * * 1");
    let optima = |starts: &BTreeSet<String>| {
        BTreeSet::from_iter(starts.iter().map(|it| model.solve(&cells(it)).unwrap().0))
    };
    let (renumbered, spread) = (starts("renumber = true"), starts("renumber = true\nspread = 3"));
    assert!(renumbered.len() > 8 && spread.len() > 20, "{renumbered:?} {spread:?}");
    assert_eq!(optima(&renumbered), [17].into());
    assert!(optima(&spread).iter().all(|optimum| optimum.abs_diff(17) <= 3));
}

#[test]
fn a_rule_with_a_mistake_is_refused() {
    for (keys, complaint) in [
        ("moves = { route = \"shortes\" }", "did you mean `shortest`?"),
        ("moves = { route = \"random\" }", "`first` is missing"),
        ("moves = { route = \"random\", first = 0 }", "from 1 to 1000"),
        ("moves = { route = \"shortest\" }", "there are no such moves"),
        ("[puzzles.b]\nstart = { of = \"c\" }", "no puzzle named `c`"),
        ("[puzzles.b]\nstart = { of = \"main\" }\nhidden = true", "hide both"),
    ] {
        let text = rubric(start("1 2 / 3 _"), one_point("board-after").with("puzzle", "main")) + keys;
        Desk::new().write("rubric.toml", text).run(&["solve"]).exits(2).says(complaint);
    }
}

/// The release ceed1f6 wrote these fingerprints, when the rubrics still had their moves and starts typed.
#[test]
fn marks_for_the_released_rubrics_still_stand() {
    let lesson = [
        ("after-five", "hbdf7ac878930b718"),
        ("trace", "h654aeb894701d992"),
        ("undo", "h0e5851b578e20c7f"),
        ("remaining", "he6ce181c95cdf799"),
        ("other-pair", "h5c51ff7904af63ab"),
    ];
    let test = [
        ("trace", "h697d792fa1c8a6cb"),
        ("remaining", "h62cdbbe3b25bcc9c"),
        ("other-pair", "h18251152f813e02c"),
    ];
    let typed = [
        ("{ route = \"shortest\", first = 5 }", "1 2 3 1 5"),
        ("{ route = \"shortest\", first = 6 }", "1 2 3 1 5 4"),
        ("{ route = \"shortest\" }", SHORTEST),
        ("{ route = \"other-shortest\", first = 4 }", "5 1 2 / _ 4 3"),
    ];
    for (name, start, marks) in
        [("tile-swap", "5 _ 1 / 4 3 2", &lesson[..]), ("tile-swap-test", "2 4 _ / 1 5 3", &test)]
    {
        let typed = typed.into_iter().chain([("{ of = \"main\" }", start)]);
        let released =
            typed.fold(built_in(name), |text, (rule, was)| text.replace(rule, &format!("\"{was}\"")));
        let rows = words(marks.iter().map(|(question, key)| format!("s,{question},0.5,{key}")), "\n");
        // The record that is made under the typed rubric is then used under the built-in one.
        for first in [name, "released.toml"] {
            let desk = Desk::new();
            desk.write(
                "class/s.txt",
                "after-five: ?!\ntrace: ?!\nundo: 5 or 6\nremaining: 5 or 6\nother-pair: 5 or 6\n",
            )
            .write("marks.csv", format!("student,question,points,fingerprint\n{rows}\n"))
            .write("released.toml", &released);
            desk.grade(&["--rubric", first, "--marks", "marks.csv"]);
            let results = desk.grade(&["--rubric", name]);
            for (question, _) in marks {
                assert_eq!(answer(&results, "s", question)["score"], 0.5, "{name} {first} {question}");
            }
        }
    }
}
