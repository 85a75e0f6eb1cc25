//! Sets of boards, with answers that students hand in.

use crate::reference::{Cells, Model, cells, words};
use crate::support::*;
use fastrand::Rng;
use std::collections::{BTreeSet, HashMap};

const SMALL: &str = "1 2 3 / 4 5 _";
const FOUR: &str = r#"starts = ["1 2 3 / 4 _ 5", "1 2 3 / _ 4 5", "4 1 2 / 5 _ 3", "2 1 3 / 4 5 _"]"#;
const RIGHT: [&str; 4] = ["5", "4 5", "5 4 1 2 3", "no solution"];

fn on_set(puzzle: &str, question: &str) -> String {
    format!("[puzzles.bank]\n{puzzle}\n[[questions]]\nid = 'q'\n{question}\n")
}

fn boards_of(goal: &str, starts: &str) -> Vec<(Cells, u64)> {
    let desk = Desk::new();
    desk.write("rubric.toml", on_set(&format!("goal = '{goal}'\nstarts = {starts}"), ROUTE));
    let solved = desk.run(&["solve", "--json"]).exits(0).json_lines();
    solved.iter().map(|line| (cells(text(&line["start"])), line["optimum"].as_u64().unwrap())).collect()
}

#[test]
fn a_range_is_every_board_of_those_layers() {
    let goal = "1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 _";
    let layers = (0..).zip(Model::parse(goal, goal).layers(7)).skip(1);
    let expected =
        Vec::from_iter(layers.flat_map(|(depth, layer)| layer.into_iter().map(move |it| (it, depth))));
    assert_eq!(expected.len(), 413);
    assert_eq!(boards_of(goal, "{ moves = [1, 7] }"), expected);
}

#[test]
fn a_draw_has_different_boards_all_over_its_range() {
    let mut rng = Rng::with_seed(22);
    for _ in 0..12 {
        let mut model = Model::random(&mut rng, &[(2, 3), (3, 2), (2, 4)]);
        let goal = model.line(&model.start);
        model = Model::parse(&goal, &goal);
        let layers = (0..).zip(model.layers(19));
        let depths: HashMap<Cells, u64> =
            layers.flat_map(|(depth, it)| it.into_iter().map(move |it| (it, depth))).collect();
        let (count, least) = (rng.usize(2..14), rng.u64(1..8));
        let most = rng.u64(least + 6..20);
        let drawn =
            boards_of(&goal, &format!("{{ count = {count}, moves = [{least}, {most}], seed = 's' }}"));
        assert_eq!(BTreeSet::from_iter(&drawn).len(), count);
        assert!(drawn.iter().all(|(board, optimum)| depths[board] == *optimum));
        assert_eq!((drawn[0].1, drawn[count - 1].1), (least, most), "{goal}: {drawn:?}");
    }
}

/// Answers and kept runs belong to these boards.
#[test]
fn a_seed_always_draws_the_same_boards() {
    let draw = |goal, seed| {
        let drawn = boards_of(goal, &format!("{{ count = 3, moves = [4, 20], seed = '{seed}' }}"));
        words(drawn.iter().map(|(board, optimum)| format!("{optimum}: {}", words(board, " "))), "\n")
    };
    let (eight, fifteen) = ("1 2 3 / 4 5 6 / 7 8 _", "1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 _");
    insta::assert_snapshot!(format!("{}\n{}", draw(eight, "a phrase"), draw(fifteen, "a phrase")));
    assert_ne!(draw(fifteen, "a phrase"), draw(fifteen, "another"));
}

#[test]
fn one_text_answers_by_number_by_line_by_paragraph_or_by_its_starts() {
    let numbered =
        |form: &str| words((1..).zip(RIGHT).map(|(at, it)| form.replace('N', &at.to_string()) + it), "\n");
    let by_starts = "1 2 3\n0 4 5\n\n1 2 3\n4 0 5\n\n1 2 3\n4 5 0\n".to_owned();
    let cases = [
        (numbered("Board N: "), 10.0),
        (numbered("N. "), 10.0),
        (numbered("puzzle N\n"), 10.0),
        (RIGHT.join("\r\n"), 10.0),
        ("5\n\n4\n5\n\n5 4 1\n2 3\n\nno solution".into(), 10.0),
        ("Board 3\n1. 5\n2. 4\n3. 1\n4. 2\n5. 3\nBoard 1: 5".into(), 5.0),
        ("4: no solution\n2: 4 4 4 5".into(), 4.0),
    ];
    let judged = judge_all(
        &on_set(FOUR, ROUTE),
        cases.iter().map(|it| &it.0).chain([
            &by_starts,
            &"5\n4 5".into(),
            &"Board 1: 5, Board 2: 4 5".into(),
        ]),
    );
    for ((written, score), answer) in cases.iter().zip(&judged) {
        assert_eq!(
            (answer["score"].as_f64(), answer["pending"].as_f64()),
            (Some(*score), Some(0.0)),
            "{written}"
        );
    }
    assert_has(text(&judged[6]["feedback"]), "Right on 1 of 4 boards (legal: 2, goal: 2, shortest: 1).");
    assert_has(text(&judged[6]["feedback"]), "On 2 boards, no answer was found.");
    assert!(judged[7]["set"]["right"].as_u64() >= Some(1), "{}", judged[7]);
    assert_eq!((&judged[8]["verdict"], &judged[8]["pending"]), (&"unreadable".into(), &10.into()));
    judged[8..].iter().for_each(|it| assert_has(text(&it["feedback"]), "as in `Board 3:`"));
}

#[test]
fn each_part_earns_its_share_of_the_boards() {
    let (mut rng, model) = (Rng::with_seed(7), Model::parse(SMALL, SMALL));
    let boards = boards_of(SMALL, "{ count = 7, moves = [3, 15], seed = 's' }");
    let desk = Desk::new();
    let question =
        "kind = 'route'\nfile = 'out/{start:commas}.txt'\npoints = { legal = 7, goal = 14, shortest = 28 }";
    desk.write(
        "rubric.toml",
        on_set(&format!("goal = '{SMALL}'\nstarts = {{ count = 7, moves = [3, 15], seed = 's' }}"), question),
    );
    let mut expected = Vec::new();
    for student in 0..12 {
        let mut score = 0;
        for (at, (board, _)) in boards.iter().enumerate() {
            let route = Vec::from_iter(model.solve(board).unwrap().1.iter().map(|step| step.tile));
            let (written, points) = match rng.usize(usize::from(at == 0)..4) {
                0 => continue,
                1 => (route, 7),
                2 => ([&route[..1], &route[..1], &route[..]].concat(), 3),
                _ => (route[..2].to_vec(), 1),
            };
            desk.write(&format!("class/s{student}/out/{}.txt", words(board, ",")), words(written, " "));
            score += points;
        }
        expected.push(format!("s{student} submitted {score}"));
    }
    assert_eq!(standings(&desk.grade(&["--accept-unreviewed"])), expected);
    assert_eq!(desk.read("results/junit.xml").matches("<testcase ").count(), 12 * 3);
    assert_eq!(desk.csv("results/scores.csv")[0].len(), 5);
    assert!(desk.read("results/feedback/s0.txt").lines().count() < 25);
}

#[test]
fn a_file_under_another_name_makes_the_missing_boards_wait() {
    let desk = Desk::new();
    desk.write("rubric.toml", on_set(FOUR, "kind = 'optimum'\nfile = '{number}.txt'\npoints = 4"));
    for (name, written) in [("1", "1"), ("2 (1)", "2"), ("3", "7")] {
        desk.write(&format!("class/ada/{name}.txt"), written)
            .write(&format!("class/ben/hw/{name}.TXT"), written);
    }
    desk.write("class/cy/answers.txt", "q:\n1\n2\n5\nno solution");
    let results = desk.write("class/ben/hw/four.txt", "no solution").grade(&[]);
    assert_eq!(
        (&answer(&results, "ada", "q")["score"], &answer(&results, "ada", "q")["pending"]),
        (&2.into(), &0.into())
    );
    assert_eq!(answer(&results, "ben", "q")["proposal"], 2);
    assert_eq!(answer(&results, "cy", "q")["pending"], 4);
    assert_has(text(&answer(&results, "ben", "q")["review"]), "four.txt");
    // The feedback must not give away the optimum that is asked for.
    assert_lacks(&desk.read("results/feedback/ada.txt"), "5 moves");
}

#[test]
fn a_hidden_set_shows_no_board_of_what_was_handed_in() {
    let desk = Desk::new();
    desk.write(
        "rubric.toml",
        format!("disclosure = 'answers'\n{}", on_set(&format!("{FOUR}\nhidden = true"), ROUTE)),
    );
    desk.write("class/ada/q.txt", "5\n4 5\n5 4 1 1 or maybe 4 1 2 / 5 _ 3\nno solution")
        .grade(&["--accept-unreviewed"]);
    let checked = desk.run(&["check", "class/ada", "--json"]).out;
    for shown in ["feedback/ada.txt", "feedback.html", "junit.xml"]
        .map(|name| desk.read(&format!("results/{name}")))
        .iter()
        .chain([&checked])
    {
        assert_has(shown, "Right on 3 of 4 boards");
        ["4 1 2", "5 4 1"].into_iter().for_each(|secret| assert_lacks(shown, secret));
    }
}

#[test]
fn a_search_that_is_cut_off_has_no_route_as_its_answer() {
    let limited = |limit| {
        format!(
            "[searches.mine]\nalgorithm = 'dfs'\nlimit = {limit}\n[puzzles.main]\nstart = '4 1 2 / 5 _ 3'\n[[questions]]\nid = 'q'\nsearch = 'mine'\n"
        )
    };
    let said = ["failure", "cutoff", "-1", "no solution"];
    for question in [
        "kind = 'route'\npoints = 1",
        "kind = 'route'\npoints = { goal = 1 }",
        "kind = 'search-count'\ncount = 'depth'\npoints = 1",
    ] {
        assert!(
            judge_all(&(limited(4) + question), said).iter().all(|answer| answer["score"] == 1),
            "{question}"
        );
        assert!(
            judge_all(&(limited(5) + question), said).iter().all(|answer| answer["score"] == 0),
            "{question}"
        );
    }
    let found = &judge_all(&(limited(4) + "kind = 'route'\npoints = 1"), ["5 4 1 2 3"])[0];
    assert_has(text(&found["feedback"]), "within its limit");
}

#[test]
fn mistakes_in_a_set_or_a_program_say_what_to_do() {
    let goal = format!("goal = '{SMALL}'\nstarts = ");
    let program = |keys: &str| format!("{FOUR}\n[programs.mine]\n{keys}");
    let run = "kind = 'route'\npoints = 1\nprogram = 'mine'";
    for (puzzle, question, message) in [
        ("starts = []".into(), ROUTE, "the set has no board"),
        ("starts = ['1 2 / 3 _', '1 2 3 / 4 5 _']".into(), ROUTE, "board 2, `1 2 3 / 4 5 _`"),
        ("starts = ['1 2 / 3 _', '1 2 / 3 0']".into(), ROUTE, "is listed twice"),
        ("starts = { moves = [1, 3] }".into(), ROUTE, "`goal` is missing"),
        (format!("{FOUR}\nseed = 'x'"), ROUTE, "`seed` does not go with `starts`"),
        (format!("{goal}{{ moves = [3, 1] }}"), ROUTE, "not a range"),
        (format!("{goal}{{ moves = [30, 40] }}"), ROUTE, "the set has no board"),
        (format!("{goal}{{ moves = [1, 2], count = 9, seed = 'x' }}"), ROUTE, "has only 5 boards"),
        (format!("{goal}{{ moves = [1, 2], count = 2 }}"), ROUTE, "`seed` is missing"),
        ("goal = '1 2 3 / 4 5 6 / 7 8 _'\nstarts = { moves = [1, 20] }".into(), ROUTE, "at most 5000 boards"),
        (FOUR.into(), "kind = 'route'\nmax_moves = 3\npoints = 1", "on board 3, `4 1 2 / 5 _ 3`, no route"),
        (FOUR.into(), "kind = 'board-after'\nmoves = '5'\npoints = 1", "does not go with a set"),
        (FOUR.into(), "kind = 'route'\nfile = '{start}.txt'\npoints = 1", "cannot hold a board's rows"),
        (FOUR.into(), run, "there is no program named `mine`"),
        (program("run = 'python3 solver.py {start}'"), run, "no shell reads this command"),
        (program("run = ['./a', '{start:comma}']"), run, "`start:commas`"),
        (program("run = ['./a']"), run, "never given the board"),
        (program("run = ['./a', '{start}']\nbuild = ['cc', '{start}']"), run, "built once"),
        (program("run = ['./a']\nfiles = { board.txt = '{start}' }"), run, "needs quotes"),
        (program("run = ['./a']\nfiles = { '../b' = '{start}' }"), run, "not a file within"),
        (program("run = ['./a', '{start}']\nseconds = 0"), run, "from 0.01"),
    ] {
        Desk::new()
            .write("rubric.toml", on_set(&puzzle, question))
            .run(&["solve"])
            .exits(2)
            .says(message)
            .says("rubric.toml:");
    }
}
