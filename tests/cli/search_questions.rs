//! Questions about a course's search: how answers are read, and what the feedback says.

use crate::support::*;
use serde_json::Value;

const NILSSON: &str = "start = \"2 8 3 / 1 6 4 / 7 _ 5\"\ngoal = \"1 2 3 / 8 _ 4 / 7 6 5\"";
const BLANK_FIRST: &str = "_ 1 2 / 3 4 5 / 6 7 8";
/// What A* with misplaced tiles expands on `NILSSON`.
const ORDER: [&str; 6] =
    ["283/164/7_5", "283/1_4/765", "2_3/184/765", "283/_14/765", "_23/184/765", "123/_84/765"];

fn astar() -> Keys {
    algorithm("astar").with("heuristic", "misplaced")
}

fn asking(puzzle: impl std::fmt::Display, search: Keys, question: Keys) -> String {
    rubric(puzzle, question.with("search", "s")) + &search_table("s", search)
}

fn counting(count: &str) -> Keys {
    one_point("search-count").with("count", count)
}

fn judge(toml: &str, written: &str) -> Value {
    judge_all(toml, [written]).remove(0)
}

#[track_caller]
fn assert_says(answer: &Value, part: &str) {
    assert_has(text(&answer["feedback"]), part);
}

fn load(toml: &str) -> Run {
    Desk::new().write("rubric.toml", toml).run(&["solve"])
}

#[test]
fn an_order_is_read_as_students_write_it() {
    let numbered = |form: fn(usize, &str) -> String| {
        (1..).zip(ORDER).map(|(n, board)| form(n, board)).collect::<String>()
    };
    let answers = [
        ORDER.join(" -> "),
        ORDER.join("\n") + "\n123/8_4/765",
        numbered(|n, board| format!("{n}. {board}  f = 1 + 3 = 4\n")),
        numbered(|n, board| format!("Step {n}:\n{}\n\n", board.replace("", " ").replace('/', "\n"))),
        numbered(|n, board| {
            format!("{n})\n{}\n\n", board.replace("", " ").replacen('/', " g=1\n", 1).replace('/', "\n"))
        }),
        "| step | board | queue |\n|---|---|---|\n".to_owned()
            + &numbered(|n, board| format!("| {n} | {board} | 283/164/_75 (6), 283/164/75_ (6) |\n")),
        numbered(|_, board| format!("Expand {board}\nOpen:\n283/164/_75 f=6\n283/164/75_ f=6\n")),
    ];
    for answer in judge_all(&asking(NILSSON, astar(), one_point("expansion-order")), answers) {
        assert_eq!((&answer["verdict"], &answer["review"]), (&"correct".into(), &Value::Null), "{answer}");
    }
}

#[test]
fn an_order_is_told_where_and_why_it_leaves_the_search() {
    let toml = asking(NILSSON, astar(), kind("expansion-order").with("points", 6));
    let detour = judge(&toml, &[ORDER[0], "283/164/_75", &ORDER[1..].join("\n")].join("\n"));
    assert_says(&detour, "first mistake is at board 2 (line 2)");
    assert_says(&detour, "it has f = 1 + 5 = 6, and the open list holds a node with f = 4");
    assert_eq!((&detour["score"], &detour["review"]), (&5.into(), &Value::Null));
    assert_says(
        &judge(&toml, &[ORDER[0], ORDER[1], ORDER[3]].join("\n")),
        "a tie goes to the one that was queued first",
    );
    assert_says(&judge(&toml, &[ORDER[0], ORDER[4]].join("\n")), "not a child of any expanded board");
    let short = judge(&toml, &ORDER[..3].join("\n"));
    assert_says(&short, "the search expands more");
    assert_eq!(short["score"], 3);

    let first = asking(NILSSON, algorithm("bfs"), one_point("expansion-order").with("first", 4));
    let reversed = judge(&first, "283/164/7_5\n283/164/75_\n283/164/_75\n283/1_4/765");
    assert_says(
        &reversed,
        "if the moves are tried in reverse order; but here the order is up, down, left, right",
    );
}

#[test]
fn slips_in_a_row_cost_one_board_each() {
    let question = kind("expansion-order").with("points", 12).with("first", 12);
    let toml = asking(start("8 6 7 / 2 5 4 / 3 _ 1"), algorithm("bfs"), question);
    let order = [
        "867/254/3_1",
        "867/2_4/351",
        "867/254/_31",
        "867/254/31_",
        "8_7/264/351",
        "867/_24/351",
        "867/24_/351",
        "867/_54/231",
        "867/25_/314",
        "_87/264/351",
        "87_/264/351",
        "_67/824/351",
    ];
    let strays = ["123/456/_78", "123/456/7_8", "123/45_/786"];
    let changed = |left_out: usize, put_in: usize| {
        [&order[..2], &strays[..put_in], &order[2 + left_out..]].concat().join("\n")
    };
    let cases = [(0, 0), (2, 0), (5, 0), (0, 2), (0, 3), (2, 2), (3, 1), (1, 3)];
    let judged = judge_all(&toml, cases.map(|(left_out, put_in)| changed(left_out, put_in)));
    for ((left_out, put_in), answer) in cases.into_iter().zip(&judged) {
        assert_eq!(answer["score"], 12 - left_out.max(put_in), "{left_out} {put_in} {answer}");
    }
    assert_says(&judged[1], "Several boards are left out there.");
}

#[test]
fn a_typed_search_tree_is_read_by_its_numbers() {
    let tree = |[a, b, c, d, e]: [usize; 5]| {
        format!(
            "({a}) 283/164/7_5\n  ({b}) 283/1_4/765\n    ({c}) 2_3/184/765\n    283/_14/765\n  ({d}) 283/164/_75\n  ({e}) 283/164/75_"
        )
    };
    let toml = asking(NILSSON, algorithm("bfs"), kind("expansion-order").with("points", 5).with("first", 5));
    let judged = judge_all(&toml, [tree([1, 2, 5, 3, 4]), tree([1, 2, 5, 4, 3])]);
    assert_eq!((&judged[0]["score"], &judged[0]["review"]), (&5.into(), &Value::Null));
    assert_eq!((&judged[1]["proposal"], judged[1]["review"].is_string()), (&4.into(), true));
}

#[test]
fn a_missing_figure_or_a_false_sum_costs_one_board() {
    let question = kind("open-list").with("points", 3).with("after", 1).with("values", ["f"]);
    let with = |figure: &str| format!("283/164/_75 f=6\n283/1_4/765 {figure}\n283/164/75_ f=6");
    let cases = [
        (with("f = 1 (g) + 3 (h) = 4"), 3, false),
        (with(""), 2, false),
        ("283/164/_75, f=4 283/1_4/765, f=6 283/164/75_".into(), 0, true),
        (with("(4)"), 2, true),
        (with("f = 9 + 9 = 4"), 2, true),
        (with("f = 4 + h"), 2, true),
        ("283/164/_75 (6)\n283/1_4/765\n283/164/75_ (6)".into(), 2, true),
        ("f=6 283/164/_75\n283/1_4/765\nf=6 283/164/75_".into(), 2, true),
    ];
    let judged = judge_all(&asking(NILSSON, astar(), question), cases.iter().map(|case| &case.0));
    for ((written, score, is_reviewed), answer) in cases.iter().zip(judged) {
        let found = (answer.get("proposal").unwrap_or(&answer["score"]), answer["review"].is_string());
        assert_eq!(found, (&(*score).into(), *is_reviewed), "{written}\n{answer}");
    }
}

#[test]
fn what_stands_beside_an_order_or_in_place_of_a_count_is_named() {
    let order =
        judge(&asking(NILSSON, astar(), one_point("expansion-order")), &(ORDER.join("\n") + " cost=99"));
    assert_says(&order, "Not marked: the values of cost.");
    assert_eq!(
        judge(&asking(NILSSON, astar(), counting("expanded")), "no solution")["verdict"],
        "unreadable"
    );
    let cases = [("P + 3S = 5 + 3*9 = 32", "correct"), ("P + 32", "unreadable")];
    assert_verdicts(NILSSON, one_point("heuristic").with("heuristic", "nilsson"), &cases);
}

#[test]
fn a_prompt_states_what_f_is_and_where_the_search_stops() {
    let search = algorithm("bfs").with("heuristic", "manhattan").with("goal_test", "generation");
    let toml = asking(NILSSON, search, one_point("open-list").with("after", 1).with("values", ["f"]));
    let desk = Desk::new();
    desk.write("rubric.toml", toml).write("q.txt", ORDER[0]);
    desk.run(&["check", "q.txt"]).says("Here f = depth.").says("generated but not queued");
}

#[test]
fn a_handout_names_the_student_whose_start_does_not_fit_a_question() {
    let puzzle = start("_ 1 2 / 4 8 3 / 7 6 5").with("seed", "x");
    let desk = Desk::new();
    desk.write("rubric.toml", asking(puzzle, astar(), one_point("open-list").with("after", 10)));
    desk.write("roster.csv", "id,name\ns1,Ada\ns2,Ben\n");
    desk.run(&["handout", "--roster", "roster.csv", "--out", "out"]).exits(2).says("`s2`").says("ends after");
    assert!(!desk.path("out").exists());
}

#[test]
fn an_open_list_is_read_with_its_figures() {
    let question = || kind("open-list").with("points", 3).with("after", 1);
    let (plain, with_f) =
        (asking(NILSSON, astar(), question()), asking(NILSSON, astar(), question().with("values", ["f"])));
    for written in [
        "283/164/_75 f=6\n283/1_4/765 f=4\n283/164/75_ f=6",
        "283/1_4/765 (f = 1 + 3 = 4), 283/164/_75 (f = 1 + 5 = 6), 283/164/75_ (f = 1 + 5 = 6)",
        "2 8 3    2 8 3    2 8 3\n1 _ 4    1 6 4    1 6 4\n7 6 5    _ 7 5    7 5 _\nf=4      f=6      f=6",
        "2 8 3    2 8 3    2 8 3\n1 _ 4    1 6 4    1 6 4\n7 6 5    _ 7 5    7 5 _\n  4        6        6",
        "board | g | h | f\n283/1_4/765 | 1 | 3 | 4\n283/164/_75 | 1 | 5 | 6\n283/164/75_ | 1 | 5 | 6",
    ] {
        for toml in [&plain, &with_f] {
            assert_eq!(judge(toml, written)["verdict"], "correct", "{written}");
        }
    }
    let false_f = "283/164/_75 f=9\n283/1_4/765 f=4\n283/164/75_ f=6";
    assert_says(&judge(&plain, false_f), "Not marked: the values of f.");
    let answer = judge(&with_f, false_f);
    assert_says(&answer, "f = 9 is wrong for `2 8 3 / 1 6 4 / _ 7 5`");
    assert_eq!((&answer["score"], &answer["review"]), (&2.into(), &Value::Null));
    assert_says(&judge(&plain, &format!("{false_f}\n{}", ORDER[0])), "was expanded");
}

#[test]
fn figures_in_columns_are_no_cells_of_a_board() {
    let question = kind("open-list").with("points", 3).with("after", 1).with("values", ["f"]);
    let toml = asking(NILSSON, astar(), question);
    let rows =
        "2 8 3 / 1 _ 4 / 7 6 5\t1\t3\t4\n2 8 3 / 1 6 4 / _ 7 5\t1\t5\t6\n2 8 3 / 1 6 4 / 7 5 _\t1\t5\t6";
    let table = format!("board\tg\th\tf\n{rows}");
    let answers = [
        table.replace('\t', "   "),
        table.replace(" / ", " "),
        table,
        "2 8 3 1 0 4 7 6 5  4\n2 8 3 1 6 4 0 7 5  6\n2 8 3 1 6 4 7 5 0  6".into(),
        "| # | board | f |\n| 1 | 283/1_4/765 | 4 |\n| 2 | 283/164/_75 | 6 |\n| 3 | 283/164/75_ | 6 |".into(),
    ];
    for answer in judge_all(&toml, answers) {
        assert_eq!((&answer["score"], &answer["review"]), (&3.into(), &Value::Null), "{answer}");
    }
}

#[test]
fn a_list_that_may_be_misread_goes_to_review() {
    let question = || kind("open-list").with("points", 3).with("after", 1);
    let lists = [
        "Open: 283/1_4/765, 283/164/_75, 283/164/75_\nClosed: 283/164/7_5",
        "After 1:\n283/1_4/765\n283/164/_75\n283/164/75_\nAfter 2:\n2_3/184/765\n283/164/_75",
        "2 8 3 1 0 4 7 6 5 4\n2 8 3 1 6 4 0 7 5 6\n2 8 3 1 6 4 7 5 0 6",
        "2 8 3 1 0 4 7 6 5 1 3 4\n2 8 3 1 6 4 0 7 5 1 5 6\n2 8 3 1 6 4 7 5 0 1 5 6",
    ];
    let figures = [
        "283/1_4/765 g=1 h=3\n283/164/_75 g=1 h=5\n283/164/75_ g=1 h=5",
        "283/1_4/765 # f=4\n283/164/_75 # f=6\n283/164/75_ # f=6",
        "(4, 283/1_4/765)\n(5, 283/164/_75)\n(6, 283/164/75_)",
        "283/1_4/765 f=4 or 5\n283/164/_75 f=6\n283/164/75_ f=6",
    ];
    let steps =
        |form: fn(usize, &str) -> String| (1..).zip(ORDER).map(|(n, it)| form(n, it)).collect::<String>();
    let orders = [
        format!("Start: {}\nGoal: 123/8_4/765\n{}", ORDER[0], ORDER.join("\n")),
        "Step | Open list | Expanded\n".to_owned()
            + &steps(|n, board| format!("{n} | 283/164/_75, {board} | {board}\n")),
        format!("{}\n-> 283/164/_75\n-> {}", ORDER[0], ORDER[1..].join("\n")),
        steps(|n, board| format!("Paso {n}: {board}\nAbiertos: 283/164/_75, 283/164/75_\n")),
        steps(|n, board| format!("{n}. {board}\nOuverts :\n283/164/_75\n283/164/75_\n")),
        steps(|_, board| format!("{board}: 283/164/_75, 283/164/75_\n")),
        steps(|n, board| format!("{}. {board}\n", [1, 3, 2, 4, 5, 6][n - 1])),
    ];
    let judged = [
        judge_all(&asking(NILSSON, astar(), question()), lists),
        judge_all(&asking(NILSSON, astar(), question().with("values", ["f"])), figures),
        judge_all(&asking(NILSSON, astar(), one_point("expansion-order")), orders),
    ];
    for answer in judged.concat() {
        assert!(answer["review"].is_string(), "{answer}");
    }
}

#[test]
fn a_wrong_count_is_named_and_earns_nothing() {
    let puzzle = start("1 2 5 / 3 4 _ / 6 7 8").with("goal", BLANK_FIRST);
    let manhattan = || algorithm("astar").with("heuristic", "manhattan");
    for (toml, written, cause) in [
        (asking(&puzzle, algorithm("bfs"), counting("expanded")), "5", "if the goal is tested at generation"),
        (asking(&puzzle, algorithm("bfs"), counting("expanded")), "11", "if the goal is counted"),
        (asking(&puzzle, algorithm("bfs"), counting("generated")), "31", "if the root is counted"),
        (
            asking(&puzzle, manhattan().with("count_root", true), counting("removed")),
            "3",
            "if the root is not counted",
        ),
        (
            rubric(&puzzle, one_point("heuristic").with("heuristic", "misplaced")),
            "4",
            "if the blank is counted",
        ),
        (rubric(&puzzle, one_point("inversions")), "7", "if the blank is counted as 0"),
    ] {
        let answer = judge(&toml, written);
        assert_says(&answer, cause);
        assert_eq!(answer["score"], 0);
        let desk = Desk::new();
        desk.write("rubric.toml", toml.replace("format = 1", "disclosure = \"marks\""))
            .write("q.txt", written);
        assert_lacks(&desk.run(&["check", "q.txt"]).exits(1).out, cause);
    }
}

#[test]
fn open_ties_accept_the_proved_range() {
    let puzzle = start("2 3 6 / 1 _ 7 / 4 8 5").with("cost", "tile").with("directions", "tile");
    let search =
        algorithm("astar").with("heuristic", "manhattan").with("repeats", "late").with("ties", "any");
    let judged = judge_all(&asking(puzzle, search, counting("expanded")), ["46", "47", "59", "64", "65"]);
    assert_eq!(Vec::from_iter(judged.iter().map(|answer| &answer["score"])), [0, 1, 1, 1, 0]);
}

#[test]
fn a_question_without_a_provable_answer_is_refused() {
    let any = || astar().with("ties", "any");
    for (toml, message) in [
        (asking(NILSSON, any(), counting("generated")), "ask for `count = \"expanded\"`"),
        (asking(NILSSON, any().with("repeats", "seen"), counting("expanded")), "cannot be proved"),
        (asking(NILSSON, algorithm("dfs").with("ties", "any"), counting("expanded")), "cannot be proved"),
        (asking(NILSSON, any(), one_point("open-list").with("after", 2)), "ties = \"oldest\""),
        (asking(NILSSON, any(), one_point("route")), "depends on the tie-break"),
        (
            asking(NILSSON, algorithm("dfs").with("repeats", "none"), counting("expanded"))
                + &budget_table(100_000),
            "does not finish",
        ),
        (asking(NILSSON, astar(), one_point("open-list").with("after", 7)), "ends after 6 expansions"),
        (asking(NILSSON, algorithm("astar"), counting("expanded")), "`heuristic` is missing"),
        (
            asking(NILSSON, algorithm("bfs").with("order", "UDLL"), counting("expanded")),
            "each of the four directions once",
        ),
        (rubric(NILSSON, counting("expanded").with("search", "s")), "add a table [searches.s]"),
        (rubric(LESSON_PUZZLE, one_point("heuristic").with("heuristic", "nilsson")), "around the blank"),
        (
            rubric(NILSSON, kind("route").with("points", toml::toml! { values = 1 }).with("values", ["h"])),
            "need a heuristic",
        ),
        (rubric(NILSSON, one_point("route").with("values", ["cost"])), "no points depend on these figures"),
        (rubric(NILSSON, one_point("number").with("range", [2, 1])), "not a range"),
    ] {
        load(&toml).exits(2).says(message).says("--> rubric.toml:").says("help: ");
    }
}

#[test]
fn an_a_star_that_misses_the_optimum_gets_a_warning() {
    let puzzle = start("7 2 _ / 3 1 8 / 5 4 6").with("goal", BLANK_FIRST);
    let search = || algorithm("astar").with("heuristic", "manhattan");
    let (desk, toml) = (Desk::new(), asking(&puzzle, search().with("repeats", "seen"), counting("expanded")));
    desk.write("rubric.toml", toml).write("class/ada.txt", "1");
    desk.run(&["solve"]).exits(0).says("it finds 20 moves, and the optimum is 18");
    assert_has(&desk.grade(&[])["warnings"].to_string(), "misses the optimum");
    assert_eq!(load(&asking(&puzzle, search(), counting("expanded"))).err, "");
}

#[test]
fn a_route_must_be_the_one_that_the_search_finds() {
    let question = kind("route").with("points", toml::toml! { goal = 1 search = 2 });
    let toml = asking(start("4 1 2 / 5 _ 3"), algorithm("dfs"), question);
    let found = Desk::new().write("rubric.toml", &toml).run(&["solve", "--search", "s", "--json"]).json();
    let judged = judge_all(&toml, [found["route"].to_string(), "5 4 1 2 3".into()]);
    assert_eq!((&judged[0]["score"], &judged[1]["score"]), (&3.into(), &1.into()));
    assert_says(
        &judged[1],
        "This is not the route that depth-first search finds. The first difference is at move 1.",
    );
    assert_lacks(text(&judged[0]["feedback"]), "longer");
}

#[test]
fn each_student_traces_a_puzzle_of_their_own() {
    let desk = Desk::new();
    let lab = std::fs::read_to_string(repository("rubrics/search-lab.toml")).unwrap();
    desk.write("rubric.toml", lab.replace("[puzzles.paper]", "[puzzles.paper]\nseed = \"made up\""));
    desk.write("roster.csv", "id,name\nada,Ada\nben,Ben\ncy,Cy\n");
    desk.run(&["handout", "--roster", "roster.csv", "--key", "--out", "keys"]).exits(0);
    for (id, key) in [("ada", "ada"), ("ben", "ben"), ("cy", "ada")] {
        desk.write(&format!("class/{id}/answers.txt"), desk.read(&format!("keys/{key}/answers.txt")));
    }
    let results = desk.grade(&["--roster", "roster.csv"]);
    assert_eq!(standings(&results)[..2], ["ada submitted 40", "ben submitted 40"]);
    assert_ne!(answer(&results, "cy", "astar-order")["verdict"], "correct");
    let own = desk.run(&["solve", "--search", "astar", "--student", "ben", "--json"]).json();
    assert_eq!(own["start"], student(&results, "ben")["puzzles"]["paper"]);
}

#[test]
fn a_typed_number_is_read_with_its_decimals_and_withheld_from_students() {
    let question = || one_point("number").with("range", [1.4, 1.45]);
    let cases = [
        ("1.42", "correct"),
        ("b* = 1,42", "correct"),
        ("10 / 7 = 1.43", "correct"),
        ("0.142e1", "correct"),
        ("1.42e3", "wrong"),
        ("1.5", "wrong"),
        ("-1.42", "wrong"),
        ("1.4 or 1.5", "unreadable"),
        ("1.4-1.5", "unreadable"),
    ];
    assert_verdicts(NILSSON, question(), &cases);
    assert!(judge(&rubric(NILSSON, question()), "1,420")["review"].is_string());
    let whole = rubric(NILSSON, one_point("number").with("answer", 181_440));
    let judged = judge_all(&whole, ["181,440", "181.440"]);
    assert_eq!((&judged[0]["score"], judged[1]["review"].is_string()), (&1.into(), true));

    let desk = Desk::new();
    desk.write("rubric.toml", rubric(NILSSON, question())).run(&["handout", "--out", "out"]).exits(0);
    for file in ["rubric.toml", "workshop.html", "answers.txt"] {
        assert_lacks(&desk.read(&format!("out/{file}")), "1.45]");
    }
    desk.write("q.txt", "1.42")
        .run(&["check", "q.txt", "--rubric", "out/rubric.toml"])
        .says("does not hold the answer");
}
