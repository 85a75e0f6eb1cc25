//! The ways in which five courses call a program. Each is a folder of `tests/courses/`, with a rubric and a made-up
//! solver that is right. One changed line makes it wrong.

#![cfg(target_os = "linux")]

use crate::support::*;
use serde_json::Value;

/// Grades the course's solver as it is, and with `right` replaced by `wrong`. Checks that the first gets full marks and
/// the second the `marks`, and returns the second's feedback.
#[track_caller]
fn feedback(course: &str, solver: &str, (right, wrong): (&str, &str), marks: &[(&str, f64)]) -> String {
    let read = |name| std::fs::read_to_string(repository(&format!("tests/courses/{course}/{name}"))).unwrap();
    let (desk, source) = (Desk::new(), read(solver));
    assert_eq!(source.matches(right).count(), 1);
    desk.write("rubric.toml", read("rubric.toml")).write(&format!("class/right/{solver}"), &source);
    desk.write(&format!("class/wrong/{solver}"), source.replace(right, wrong));
    let results = desk.grade(&[]);
    for answer in items(&student(&results, "right")["answers"]) {
        assert!(answer["score"] == answer["max"] && answer["review"].is_null(), "{answer:#}");
    }
    let answers = items(&student(&results, "wrong")["answers"]);
    answers.iter().for_each(|answer| assert!(answer["review"].is_null(), "{answer:#}"));
    let given = answers.iter().map(|it| (text(&it["question"]), it["score"].as_f64().unwrap()));
    assert_eq!(Vec::from_iter(given), marks);
    desk.read("results/feedback/wrong.txt")
}

/// Checks that the feedback has the text, however it is wrapped and indented.
#[track_caller]
fn assert_shows(feedback: &str, shown: &str) {
    assert_has(&Vec::from_iter(feedback.split_whitespace()).join(" "), shown);
}

#[test]
#[ignore = "needs python3"]
fn columbia_takes_an_argument_and_writes_labelled_lines() {
    // The route's length is the greatest depth only if the goal comes first in its layer: on the second board.
    let fault = (r#""max_search_depth:", deepest"#, r#""max_search_depth:", len(path)"#);
    let marks = [("bfs", 4.0), ("bfs-nodes", 4.0), ("bfs-deepest", 1.0), ("dfs", 4.0), ("ast", 4.0)];
    let feedback = feedback("columbia", "driver.py", fault, &marks);
    assert_shows(&feedback, "1 move from the goal, your program fails: 1 _ 2 3 4 5 6 7 8 `1` is not right.");
}

#[test]
#[ignore = "needs javac"]
fn princeton_reads_a_file_and_prints_every_board() {
    // Counting the blank among the inversions changes their parity if it is in an odd cell: on the second board.
    let fault = ("later != start.blank && ", "");
    let feedback = feedback("princeton", "Solver.java", fault, &[("boards", 6.0), ("moves", 1.5)]);
    assert_shows(&feedback, "your program fails: 1 2 3 4 5 _ 7 8 6 You say that there is no route");
}

#[test]
#[ignore = "needs python3"]
fn arlington_reads_two_files_and_prints_counts_and_steps() {
    // It counts 1 for each slide. The five routes are still the cheapest, but every stated cost is false.
    let fault = ("child, cost + tile, [", "child, cost + 1, [");
    let marks = [("bfs", 4.0), ("bfs-nodes", 5.0), ("astar", 9.0)];
    let feedback = feedback("arlington", "expense_8_puzzle.py", fault, &marks);
    assert_shows(&feedback, "1 move from the goal, your program fails: 1 2 3 4 5 _ 7 8 6");
    assert_shows(&feedback, "You give the cost as 1");
}

#[test]
fn lodz_runs_every_near_board_and_may_rightly_find_nothing() {
    // 2, 4, 10 and 24 boards are 1 to 4 moves away. A limit of 2 misses the 10, and -1 is right for the 24.
    let fault = ("node->depth == DEPTH_LIMIT", "node->depth + 1 == DEPTH_LIMIT");
    let feedback =
        feedback("lodz", "fifteen.c", fault, &[("bfs", 5.0), ("bfs-processed", 2.0), ("dfs", 3.0)]);
    assert_shows(&feedback, "Right on 30 of 40 boards.");
    assert_shows(&feedback, "3 moves from the goal, your program fails:");
}

#[test]
fn riverside_answers_a_menu_and_states_its_counts_in_sentences() {
    // With the blank in its heuristic, it expands 16 and 42 nodes on the last two boards. Ties allow 12 and 36.
    let fault = ("node->cells[at] - 1) : 0;", "node->cells[at] - 1) : distance(at, 8);");
    let feedback = feedback("riverside", "puzzle.c", fault, &[("depth", 5.0), ("nodes", 3.0)]);
    assert_shows(&feedback, "5 moves from the goal, your program fails: 1 2 3 7 4 5 8 _ 6 `6` is not right");
    assert_shows(&feedback, "if the heuristic counts the blank");
}

/// Returns the marks of programs that print these texts, on a board that is one move from the goal.
fn printed(questions: &str, outputs: &[&str]) -> Vec<Value> {
    let desk = Desk::new();
    let head = r#"puzzles.main.start = "1 2 _ / 4 5 3"
        searches.bfs = { algorithm = "bfs", order = "LDUR" }
        programs.p.run = ["sh", "print.sh", "{start:commas}"]"#;
    let questions = questions.replace('}', r#", program = "p", points = 1 }"#);
    desk.write("rubric.toml", format!("{head}\nquestions = [{questions}]"));
    for (at, output) in outputs.iter().enumerate() {
        desk.write(&format!("class/s{at:02}/print.sh"), format!("cat <<'END'\n{output}\nEND\n"));
    }
    items(&desk.grade(&[])["students"]).iter().map(|student| student["answers"].clone()).collect()
}

/// Each case is an output, and for each question whether it is `right`, `wrong` or `open` for a person.
#[track_caller]
fn assert_printed(questions: &str, cases: &[(&str, &str)]) {
    let outcome = |answer: &Value| match answer["verdict"] == "correct" {
        _ if answer["review"].is_string() => "open",
        true => "right",
        false => "wrong",
    };
    let outputs = Vec::from_iter(cases.iter().map(|(output, _)| *output));
    for ((output, expected), answers) in cases.iter().zip(printed(questions, &outputs)) {
        let given = Vec::from_iter(items(&answers).iter().map(outcome)).join(" ");
        assert_eq!(given, *expected, "{output}\n{answers:#}");
    }
}

const DEPTH_AND_NODES: &str = r#"{ id = "depth", kind = "optimum" },
    { id = "nodes", kind = "search-count", search = "bfs", count = "expanded", label = "nodes_expanded" }"#;

#[test]
fn a_label_finds_its_number_within_a_sentence() {
    let cases = [
        ("It expanded a total of 2 nodes.\nThe depth of the goal node was 1.", "right right"),
        ("It expanded a total of 1,002 nodes.\nThe depth of the goal node was 2.", "wrong wrong"),
        ("Goal! Depth: 1, Nodes expanded: 2", "right right"),
        ("Depth: 1 Nodes expanded: 2 Time: 0.5", "right right"),
        ("2 nodes were expanded in 0.3 s\nFound at depth 1 with cost of 3.", "right right"),
        ("Your 5-puzzle took A* with h2 to depth 1 after 2 expanded nodes", "right right"),
        (
            "1. Depth-first search\n2. Breadth-first search\nSolution depth 1\nNodes expanded: 2",
            "right right",
        ),
        ("Enter a depth limit: nodes expanded: 2\nDepth limit 9\nMax depth 2\nGoal depth 1", "right right"),
        (
            "Depth: 0\nNode: 1\nDepth: 1\nNode: 2\nDepth: 2\nSolution depth was 1\nExpanded 2 nodes",
            "right right",
        ),
        ("Depth:\n1\nNodes expanded: 2", "right right"),
        ("No solution found\nNumber of nodes expanded: 2", "wrong right"),
        ("Depth: 0\nDepth: 1\nNodes generated: 2", "open open"),
        ("max_search_depth: 1\nIt expanded 2 nodes\nNodes expanded in all: 3", "open open"),
        ("Nothing, not even at depth 1\nNodes expanded: 1 2 3 4 5 0", "open open"),
    ];
    assert_printed(DEPTH_AND_NODES, &cases);
    let alone = [("1", "right"), ("1. BFS\n2. A*\nSolved in 1 moves", "right"), ("moves = -1", "wrong")];
    assert_printed(r#"{ id = "moves", kind = "optimum" }"#, &alone);
}

#[test]
fn a_route_is_found_below_a_menu_a_heading_and_a_trace() {
    let (start, left, goal) = ("1 2 0\n4 5 3\n", "1 0 2\n4 5 3\n", "1 2 3\n4 5 0\n");
    let trace = |heading: &str| [start, left, goal].map(|board| format!("{heading}\n{board}\n")).concat();
    let with_path = |heading| format!("{}Depth: 1\nPath:\n{start}\n{goal}", trace(heading));
    let cases = [
        ("1. BFS\n2. A*\nBFS\nDepth: 1\nMove 3 Up", "right right"),
        (&with_path("Expanding..."), "right right"),
        (&with_path("The best state to expand with g(n) = 1 is:"), "right right"),
        (&format!("{}Depth: 1", trace("Expanding...")), "open right"),
    ];
    assert_printed(r#"{ id = "bfs", kind = "route" }, { id = "depth", kind = "optimum" }"#, &cases);
}

#[test]
fn counts_are_plotted_wherever_they_are_stated() {
    let output = format!(
        "{}Goal! Depth: 1, nodes expanded: 1,200\nThe queue held 7 nodes at most.\nVisited 1 2 0 4 5 3\n{}",
        "Thinking\n".repeat(50),
        "Done\n".repeat(50)
    );
    let counts = &printed(DEPTH_AND_NODES, &[&output])[0][0]["set"]["by_optimum"][0]["counts"];
    assert_eq!(*counts, serde_json::json!({ "expanded": 1200.0, "queue": 7.0 }));
}
