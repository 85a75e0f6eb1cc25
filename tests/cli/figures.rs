//! The figures beside a route, in the forms that courses ask for. The outputs are made up.

use crate::support::*;
use serde_json::Value;

const PUZZLE: &str = "start = \"4 1 2 / 5 _ 3\"";
const BOARDS: [&str; 6] =
    ["4 1 2 5 0 3", "4 1 2 0 5 3", "0 1 2 4 5 3", "1 0 2 4 5 3", "1 2 0 4 5 3", "1 2 3 4 5 0"];

fn valued(values: &[&str]) -> Keys {
    let points = toml::toml! { shortest = 1 values = 2 };
    kind("route").with("points", points).with("values", values).with("heuristic", "manhattan")
}

/// The route's boards, each written by `form` from its g, its h and its cells.
fn listing(form: fn(usize, usize, &str) -> String) -> String {
    BOARDS.iter().enumerate().map(|(g, board)| form(g, 5 - g, board)).collect()
}

fn grid(board: &str) -> String {
    format!("{}\n{}", &board[..5], &board[6..])
}

/// Each case is a right answer, and a change to it that makes one figure false.
#[test]
fn true_figures_earn_their_points_and_false_ones_do_not() {
    let cases: [(&[&str], String, [&str; 2]); 11] = [
        (
            &["h", "g", "depth"],
            listing(|g, h, board| format!("[{}] h={h} moves: {g}\n", board.replace(' ', ", "))),
            ["h=3", "h=99"],
        ),
        (
            &["g", "h", "f"],
            listing(|g, h, board| format!("{}\nf = {g} + {h} = 5\n\n", grid(board))),
            ["2 + 3", "3 + 2"],
        ),
        (
            &["g", "h"],
            listing(|g, h, board| {
                format!("{}   h={h}\n\n", grid(board).replace('\n', &format!("   g={g}\n")))
            }),
            ["g=2", "g=1"],
        ),
        (
            &["f", "h"],
            listing(|g, h, board| format!("priority = 5\nmoves = {g}\nmanhattan = {h}\n{}\n\n", grid(board))),
            ["n = 4", "n = 6"],
        ),
        (
            &["h"],
            "step | board | h(n)\n".to_owned() + &listing(|g, h, board| format!("{g} | {board} | {h}\n")),
            ["| 3\n", "| 7\n"],
        ),
        (
            &["depth", "f"],
            "4 1 2\n5 0 3\n\n1 2 3\n4 5 0\n\n5\n14\nL U R R D\n5 5 5 5 5 5".into(),
            ["5 5 5 5 5 5", "5 5 7 5 5 5"],
        ),
        (
            &["depth", "f"],
            "4 1 2\n5 0 3\n\n1 2 3\n4 5 0\n\n5\n14\nL U R R D\n5 5 5 5 5 5".into(),
            ["\n5\n14", "\n99\n14"],
        ),
        (
            &["cost"],
            "Minimum number of moves = 5\n\n".to_owned() + &listing(|_, _, board| grid(board) + "\n\n"),
            ["= 5", "= 4"],
        ),
        (
            &["depth", "cost"],
            "path: LURRD\ncost_of_path: 5\nsearch_depth: 5\nmax_search_depth: 6".into(),
            ["path: 5", "path: 6"],
        ),
        (&["depth"], "Solved in 5 moves:\nleft up right right down".into(), ["in 5", "in 7"]),
        (&["h"], "L U R R D\nh values: 5, 4, 3, 2, 1, 0".into(), ["3, 2", "2, 2"]),
    ];
    for (values, right, [old, new]) in cases {
        let spoilt = right.replacen(old, new, 1);
        let judged = judge_all(&rubric(PUZZLE, valued(values)), [&right, &spoilt]);
        assert_eq!((&judged[0]["score"], &judged[0]["review"]), (&3.into(), &Value::Null), "{}", judged[0]);
        assert_eq!((&judged[1]["score"], &judged[1]["review"]), (&1.into(), &Value::Null), "{}", judged[1]);
        assert_eq!(judged[1]["route"]["parts"]["values"], "failed");
    }
}

#[test]
fn figures_are_those_of_the_students_own_route() {
    let judged = judge_all(&rubric(PUZZLE, valued(&["cost"])), ["5 5 5 4 1 2 3\ncost: 7", "5 4 1\ncost: 3"]);
    assert_eq!(judged[0]["route"]["parts"], serde_json::json!({"shortest": "failed", "values": "passed"}));
    assert_eq!(judged[1]["route"]["parts"], serde_json::json!({"shortest": "failed", "values": "skipped"}));
}

#[test]
fn missing_figures_are_final_and_doubtful_ones_go_to_review() {
    let some =
        listing(|_, h, board| if h % 2 == 0 { format!("{board} h={h}\n") } else { format!("{board}\n") });
    let judged = judge_all(&rubric(PUZZLE, valued(&["h"])), ["L U R R D", &some]);
    assert_has(text(&judged[0]["feedback"]), "The values of h are missing");
    assert_eq!((&judged[0]["review"], &judged[1]["proposal"]), (&Value::Null, &1.into()));
    assert_has(text(&judged[1]["review"]), "which numbers are meant as the h");
    for (values, written) in [
        ("depth", "L U R R D\nprofondeur : 5".into()),
        ("h", listing(|_, h, board| format!("{board}\nSchätzung: {h}\n"))),
    ] {
        let answer = judge_all(&rubric(PUZZLE, valued(&[values])), [written]).remove(0);
        assert!(answer["review"].is_string(), "{answer}");
    }
}

#[test]
fn a_figure_that_is_left_open_earns_nothing_and_goes_to_review() {
    let open = [
        "= -5",
        "= 5 or 6",
        "!= 5",
        "= 5?",
        ": 5-7",
        ": 5 (actually 6)",
        "< 5",
        "= 5e3",
        "is not 5",
        "= 5 x 2",
    ];
    let unread = ["cost: five", "g = 5", "# cost: 5"].map(String::from);
    let lines = open.map(|rest| format!("cost {rest}")).into_iter().chain(unread);
    let answers = Vec::from_iter(lines.map(|line| format!("Path: L U R R D\n{line}")));
    for answer in judge_all(&rubric(PUZZLE, valued(&["cost"])), answers) {
        assert_eq!((&answer["proposal"], answer["review"].is_string()), (&1.into(), true), "{answer}");
    }
}

#[test]
fn a_long_line_of_figures_is_read_in_one_pass() {
    let line = format!("f=5{}{}", ", ".repeat(100_000), "a 1 ".repeat(50_000));
    let question = one_point("open-list").with("search", "s").with("after", 1);
    let toml = rubric(PUZZLE, question) + &search_table("s", algorithm("bfs"));
    assert_eq!(judge_all(&toml, [format!("412/_53 {line}")])[0]["verdict"], "partial");
}

#[test]
fn a_total_is_told_from_the_counts_of_the_search() {
    let cases = [
        ("Search cost: 12\nSolution depth: 5", 3),
        ("Memory cost: 12\ncost - 5", 3),
        ("Nodes:\n12\nCost:\n5", 3),
        ("Nodes expanded:\n5", 1),
        ("cost = 5,000", 1),
    ];
    let answers = cases.map(|(lines, _)| format!("Path: L U R R D\n{lines}"));
    for (answer, (_, score)) in judge_all(&rubric(PUZZLE, valued(&["cost"])), answers).iter().zip(cases) {
        assert_eq!(answer.get("proposal").unwrap_or(&answer["score"]), score, "{answer}");
    }
    let long = format!("Path: {}LURRD\nFound at depth 1,005", "LR".repeat(500));
    assert_eq!(judge_all(&rubric(PUZZLE, valued(&["cost"])), [long])[0]["score"], 2);
}

#[test]
fn false_figures_are_named_in_the_summary_and_explained() {
    let desk = Desk::new();
    desk.write("rubric.toml", rubric(PUZZLE, valued(&["h"])));
    desk.write("class/ada.txt", "L U R R D\nh values: 6, 6, 6, 4, 2, 0");
    desk.run(&["class"]).says("q (values)");
    assert_has(&desk.read("results/feedback/ada.txt"), "if the heuristic counted the blank");
}

#[test]
fn figures_that_are_not_asked_for_are_said_not_to_be_marked() {
    let answer =
        judge_all(&rubric(PUZZLE, ROUTE), [listing(|_, _, board| format!("{board} h=99\n"))]).remove(0);
    assert_eq!(answer["verdict"], "correct");
    assert_has(text(&answer["feedback"]), "the values of h");
    assert_has(
        text(&judge_all(&rubric(PUZZLE, ROUTE), ["LURRD cost=99"])[0]["feedback"]),
        "the values of cost",
    );
}

#[test]
fn a_programs_whole_output_is_marked() {
    let count = |name: &str| {
        one_point("search-count").with("search", "s").with("count", name).with("file", "out.txt")
    };
    let toml = puzzle_table("main", start("4 1 2 / 5 _ 3").with("cost", "tile").with("directions", "tile"))
        + &search_table("s", algorithm("astar").with("heuristic", "manhattan"))
        + &question_table("first", count("expanded").with("line", 1))
        + &question_table("fringe", count("max-open").with("label", "Max Fringe Size"))
        + &question_table("route", valued(&["depth", "cost"]).with("file", "out.txt"));
    let output = "5\nMax Fringe Size: 4\nSolution Found at depth 5 with cost of 15.\nSteps:\n\
        \tMove 5 Right\n\tMove 4 Down\n\tMove 1 Left\n\tMove 2 Left\n\tMove 3 Up\n";
    for toml in [toml.clone(), toml + "label = \"Steps\"\n"] {
        let desk = Desk::new();
        desk.write("rubric.toml", toml).write("class/ada/out.txt", output);
        desk.write("class/ben/out.txt", output.replace("of 15", "of 12").replace("Size: 4", "Size: 9"));
        assert_eq!(standings(&desk.grade(&[])), ["ada submitted 5", "ben submitted 2"]);
    }
}
