//! Which file, and which part of it, answers a question.

use crate::notebooks::{code, notebook, printed};
use crate::support::*;
use serde_json::Value;

const PUZZLE: &str = "[puzzles.main]\nstart = '4 1 2 / 5 _ 3'\n";
const TWO_PUZZLES: &str = "[puzzles.a]\nstart = '4 1 2 / 5 _ 3'\n[puzzles.b]\nstart = '1 2 3 / _ 4 5'\n";
const CRASH: &str = "Traceback (most recent call last):\n  File \"a.py\", line 3, in <module>\n    print(path[1], 2, 3)\nIndexError: 4";

fn one_route() -> String {
    PUZZLE.to_owned() + &question_table("route", one_point("route"))
}

/// The answers of a student who hands in `files`.
fn answers(rubric: &str, files: &[(&str, &str)]) -> Vec<Value> {
    let desk = Desk::new();
    desk.write("rubric.toml", rubric);
    for (name, content) in files {
        desk.write(&format!("class/ada/{name}"), content);
    }
    items(&desk.grade(&[])["students"][0]["answers"]).to_vec()
}

/// Each answer's verdict, with a `?` where it is listed for review.
fn verdicts(rubric: &str, files: &[(&str, &str)]) -> String {
    let verdict = |answer: &Value| {
        text(&answer["verdict"]).to_owned() + if answer["review"].is_null() { "" } else { "?" }
    };
    Vec::from_iter(answers(rubric, files).iter().map(verdict)).join(" ")
}

#[test]
fn questions_share_a_file_by_their_labels() {
    let parts = [("path_to_goal", "route"), ("cost_of_path", "optimum"), ("search_depth", "optimum")];
    let by_id = parts.map(|(id, kind)| question_table(id, one_point(kind).with("file", "output.txt")));
    let by_label = parts.map(|(label, kind)| {
        question_table(&label[..4], one_point(kind).with("file", "output.txt").with("label", label))
    });
    let path = "path_to_goal: ['Left', 'Up', 'Right', 'Right', 'Down']\ncost_of_path: 5\nnodes_expanded: 31";
    for questions in [by_id, by_label] {
        for (rest, expected) in [
            ("search_depth: 5\nmax_search_depth: 6", "correct correct correct"),
            ("max_search_depth: 5\nsearch_depth: 6\nrunning_time: 0.01", "correct correct wrong"),
            ("max_search_depth: 5", "correct correct missing?"),
            ("search_depth:\nmax_search_depth: 5", "correct correct missing"),
        ] {
            let output = format!("{path}\n{rest}");
            assert_eq!(
                verdicts(&(PUZZLE.to_owned() + &questions.concat()), &[("output.txt", &output)]),
                expected,
                "{rest}"
            );
        }
    }
}

#[test]
fn each_puzzles_file_may_have_the_same_labels() {
    let keys = |kind, label| {
        one_point(kind).with("puzzles", "all").with("file", "{puzzle}.txt").with("label", label)
    };
    let rubric = [
        TWO_PUZZLES,
        &question_table("r", keys("route", "path")),
        &question_table("c", keys("optimum", "cost")),
    ]
    .concat();
    let files = [("a.txt", "path: LURRD\ncost: 5"), ("b.txt", "path: RR\ncost: 3")];
    assert_eq!(verdicts(&rubric, &files), "correct correct correct wrong");
}

#[test]
fn a_longer_label_is_not_the_questions_own() {
    let rubric = PUZZLE.to_owned()
        + &question_table(
            "depth",
            one_point("optimum").with("file", "out.txt").with("label", "search_depth"),
        );
    assert_eq!(verdicts(&rubric, &[("out.txt", "max_search_depth: 5")]), "missing?");
    assert_eq!(verdicts(&rubric, &[("out.txt", "5")]), "correct");
}

#[test]
fn one_file_and_label_cannot_serve_two_questions() {
    let keys = |kind| one_point(kind).with("file", "out.txt").with("label", "cost");
    let rubric =
        [PUZZLE, &question_table("a", keys("optimum")), &question_table("b", keys("manhattan"))].concat();
    Desk::new()
        .write("rubric.toml", rubric)
        .write("class/ada.txt", "5")
        .run(&["class"])
        .exits(2)
        .says("`a` has the same file and the same label");
}

#[test]
fn a_file_answers_the_puzzles_whose_starts_it_prints() {
    let of_all = one_point("route").with("puzzles", "all");
    for keys in [of_all.clone(), of_all.with("file", "out.txt")] {
        let rubric = TWO_PUZZLES.to_owned() + &question_table("route", keys);
        let second = answers(&rubric, &[("out.txt", "Start:\n1 2 3\n0 4 5\nSolution: R R")]);
        assert_eq!([&second[0]["verdict"], &second[1]["verdict"]], ["missing", "correct"]);
        let both = "Start:\n4 1 2\n5 0 3\nSolution: L U R R D\n\nStart:\n1 2 3\n0 4 5\nSolution: R R";
        for answer in answers(&rubric, &[("out.txt", both)]) {
            assert_has(text(&answer["place"]), "ada/out.txt");
        }
    }
}

#[test]
fn of_several_routes_the_likeliest_file_counts() {
    let (right, wrong) =
        ("Start:\n4 1 2\n5 0 3\nSolution: L U R R D", "Start:\n4 1 2\n5 0 3\nSolution: L U R");
    let in_notebook = |text| notebook(&[code(&[printed(text)])]);
    for (files, expected) in [
        ([("a.txt", "Solution: U L D"), ("b.txt", right)], "correct?"),
        ([("draft.txt", right), ("final.txt", "5 4 1 2")], "correct?"),
        ([("bfs.txt", right), ("astar.txt", "5 4 1 2 3")], "correct"),
        ([("route.txt", "LURRD"), ("route_final.txt", "L U R R")], "correct?"),
        ([("route.txt", "LUR"), ("copy.txt", wrong)], "wrong"),
        ([("route.txt", "LUR"), ("hw.ipynb", &in_notebook(right))], "wrong?"),
        ([("a.txt", "Solution: L U R R D"), ("b.txt", wrong)], "wrong?"),
        ([("README.md", wrong), ("out.txt", "LURRD")], "correct"),
        ([("README.md", "route: 1 2 3"), ("out.txt", "LURRD")], "correct"),
        ([("README.md", "route: 1 2 3"), ("run.log", right)], "correct"),
        ([("README.md", "Run it."), ("hw.ipynb", &in_notebook(right))], "correct"),
        ([("route.txt", "LURRD"), ("hw.ipynb", &in_notebook("route: 1 2 3"))], "correct"),
        ([("out.txt", right), ("hw.ipynb", &in_notebook(wrong))], "correct?"),
        ([("route.txt", "LUR"), ("run.log", wrong)], "wrong"),
    ] {
        assert_eq!(verdicts(&one_route(), &files), expected, "{files:?}");
    }
}

#[test]
fn a_programs_other_files_do_not_contradict_its_answer() {
    let path = "412503\n412053\n012453\n102453\n120453\n123450";
    let input = ("input.txt", "2 3\n4 1 2\n5 0 3");
    let visited = "412503\n402513\n412053\n412530\n012453\n042513\n420513\n102453";
    for (files, expected) in [
        ([input, ("result.txt", "5\nLURRD")], "correct"),
        ([input, ("result.txt", "4\nLURR")], "wrong"),
        ([input, ("README.md", "Solution: LURRD")], "correct"),
        ([("path.txt", path), ("visited.txt", visited)], "correct"),
        ([("path.txt", path), ("Nodes.txt", visited)], "correct"),
        ([("path.txt", &path[..34]), ("Nodes.txt", visited)], "wrong"),
        ([("path.txt", path), ("explored.txt", &path[..34])], "correct"),
        ([("path.txt", path), ("info.txt", "1 0 0\n2 1 0\n3 1 0\n4 1 0")], "correct"),
        ([("path.txt", path), ("test2.txt", "Start: 1 2 3 / _ 4 5\nPath: R R")], "correct"),
    ] {
        assert_eq!(verdicts(&one_route(), &files), expected, "{files:?}");
    }
}

#[test]
fn a_questions_own_file_may_hold_the_other_answers() {
    let rubric = one_route() + &question_table("manhattan", one_point("manhattan"));
    assert_eq!(verdicts(&rubric, &[("route.txt", "LURRD\nmanhattan: 5")]), "correct missing?");
}

#[test]
fn a_readmes_examples_cost_nothing() {
    let rubric = one_route()
        + &question_table("manhattan", one_point("manhattan"))
        + &question_table("movable", one_point("movable"));
    let readme = ("README.md", "Write, for example:\n\nroute: 1 2 3\nmanhattan: 12\nmovable: 1, 3, 5");
    let sheet = ("answers.txt", "route: LURRD\nmanhattan: 5\nmovable:");
    assert_eq!(verdicts(&rubric, &[readme, sheet]), "correct correct correct?");
    assert_eq!(
        verdicts(&rubric, &[readme, ("route.txt", "LURRD"), ("manhattan.txt", "4")]),
        "correct wrong correct?"
    );
}

#[test]
fn labelled_lines_below_a_pinned_label_may_continue_its_answer() {
    let rubric = PUZZLE.to_owned() + &question_table("route", one_point("route").with("label", "path"));
    let verdict = |text| verdicts(&rubric, &[("route.txt", text)]);
    assert_eq!(verdict("path:\nmove: L\nmove: U\nmove: R\nmove: R\nmove: D\ntime: 3"), "correct");
    assert_eq!(verdict("path: LURRD\nactually I meant: R U L"), "unreadable?");
}

#[test]
fn a_missing_answer_that_may_be_elsewhere_is_listed() {
    let rubric = one_route()
        + &question_table("manhattan", one_point("manhattan"))
        + &question_table("solvable", one_point("solvable"));
    let output = "Solvable: True\nManhattan distance: 5\nPath: L U R R D";
    assert_eq!(verdicts(&rubric, &[("output.txt", output)]), "missing? missing? correct");
    let (sheet, notes) = (("answers.txt", "route: LURRD\nsolvable: yes"), ("notes.txt", "The sum is 5."));
    assert_eq!(verdicts(&rubric, &[sheet, notes]), "correct missing? correct");
    assert_eq!(verdicts(&rubric, &[sheet]), "correct missing correct");
}

#[test]
fn a_routes_label_may_stand_under_each_of_several_starts() {
    let output = "Start: 1 2 3 / 4 _ 5\nroute: R\n\nStart: 4 1 2 / 5 _ 3\nroute: L U R R D";
    assert_eq!(verdicts(&one_route(), &[("output.txt", output)]), "correct");
}

#[test]
fn numbered_keys_in_a_routes_own_file_are_steps() {
    let rubric = one_route() + &question_table("manhattan", one_point("manhattan"));
    let route = ("route.txt", r#"{"1": 5, "2": 4, "3": 1, "4": 2, "5": 3}"#);
    assert_eq!(verdicts(&rubric, &[route]), "correct missing");
}

#[test]
fn the_only_work_is_listed_with_what_it_is() {
    for (files, cause) in [
        (&[("solve.py", "print([5, 4, 1, 2, 3])")][..], "ada/solve.py is source code"),
        (&[("solve.py", "pass"), ("README.md", "Run it.")], "ada/solve.py is source code"),
        (&[("run.log", "started")], "ada/run.log is a program's log"),
        (&[("run.log", "Solution: L U")], "ada/run.log is a program's log"),
        (&[("out.txt", CRASH)], "ada/out.txt shows a program's crash"),
        (&[("route.txt", &format!("L U\n{CRASH}"))], "ada/route.txt shows a program's crash"),
        (&[("out.txt", CRASH), ("README.md", "route: 1 2")], "ada/out.txt shows a program's crash"),
        (&[("a.txt", "Hello"), ("b.txt", "Goodbye")], "the answer may be in ada/b.txt"),
    ] {
        let answer = &answers(&one_route(), files)[0];
        assert_eq!(answer["score"], 0);
        assert_has(text(&answer["review"]), cause);
    }
    let java = "Exception in thread \"main\" java.lang.Error: 3\n\tat Solver.main(Solver.java:12)";
    for crash in [CRASH, java] {
        assert_eq!(verdicts(&one_route(), &[("out.txt", &format!("5 4 1 2 3\n{crash}"))]), "correct");
    }
}

#[test]
fn a_prompt_is_a_label_and_no_part_of_the_answer() {
    let rubric = [
        PUZZLE,
        &question_table(
            "route",
            one_point("route").with("prompt", "Solve {start} in at most 9 moves, to {goal}."),
        ),
        &question_table(
            "count",
            one_point("legal-moves").with("prompt", "How many of the 5 tiles can move?"),
        ),
        &question_table(
            "best",
            one_point("choice")
                .with("prompt", "Which search is optimal?")
                .with("choices", ["DFS", "BFS"])
                .with("answer", "b"),
        ),
    ]
    .concat();
    let (route, count, best) = (
        "Solve 4 1 2 / 5 _ 3 in at most 9 moves, to 1 2 3 / 4 5 _.",
        "How many of the 5 tiles can move?",
        "Which search is optimal?",
    );
    for sheet in [
        format!("{route}\nLURRD\n{count}\n3\n{best}\nBFS"),
        format!("1. {route} 5 4 1 2 3\n2. {count} 3\n3. {best}\n(a) DFS\n(b) BFS\nb"),
        format!("1) {count} 3\n2) {best} b\n3) {route}\n\n5 4 1 2 3"),
        format!("**Q1 (1 point): {route}**\nLURRD\n## {}\n3\nQ3: b", count.replace("5 ", "5\n")),
        format!("route: {route}\nLURRD\n## count\n{count}\n3\nbest: b"),
        format!("1. {route}\nLURRD\n2. 3\n3. b"),
    ] {
        assert_eq!(verdicts(&rubric, &[("hw.txt", &sheet)]), "correct correct correct", "{sheet}");
    }
    let own = [
        ("route.txt", &*format!("1. {route}\n5 4 1 2 3")),
        ("count.txt", count),
        ("best.txt", &format!("{best}\n(a) DFS\n**(b) BFS**")),
    ];
    assert_eq!(verdicts(&rubric, &own), "correct missing missing?");
    let assignment = format!("{route}\nFor example: L U\n{count}\nGive 1 number.");
    let files = [("assignment.txt", &*assignment), ("answers.txt", "route: LURRD\ncount: 3\nbest: b")];
    assert_eq!(verdicts(&rubric, &files), "correct correct correct");
}

#[test]
fn a_questions_id_may_be_its_answer() {
    let rubric = PUZZLE.to_owned() + &question_table("solvable", one_point("solvable"));
    for (written, expected) in [("Solvable", "correct"), ("Solvable.\n", "correct"), ("solvable:", "missing")]
    {
        assert_eq!(verdicts(&rubric, &[("solvable.txt", written)]), expected);
    }
}

#[test]
fn garbled_text_is_blamed_on_its_encoding() {
    let unmarked = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let judged = judge_all(
        &(PUZZLE.to_owned() + &question_table("q", one_point("route"))),
        [
            unmarked("5 4 1 2 3\r\n"),
            b"5 4 1\0 2 3\0\0".to_vec(),
            unmarked("5 → 4 → 1 → 2 → 3"),
            unmarked("влево вверх вправо"),
        ],
    );
    assert_eq!([&judged[0]["verdict"], &judged[1]["verdict"]], ["correct"; 2]);
    for answer in judged[2..].iter().filter(|answer| answer["verdict"] != "correct") {
        assert_has(text(&answer["feedback"]), "encoding");
    }
}

#[test]
fn a_gradebook_is_written_back_in_its_encoding_or_refused() {
    fn utf16(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    }
    let export =
        "Student,ID,SIS User ID,Section,Homework 2 (7)\r\nPoints Possible,,,,10\r\nИван Петров,1,ada,A,";
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("class/ada.txt", SHORTEST);
    let encodings: [fn(&str) -> Vec<u8>; 2] =
        [|text| utf16(&format!("\u{feff}{text}")), |text| encoding_rs::WINDOWS_1251.encode(text).0.into()];
    for encode in encodings {
        desk.write("export.csv", encode(&format!("{export}\r\n"))).grade(&["--roster", "export.csv"]);
        assert_eq!(
            std::fs::read(desk.path("results/gradebook.csv")).unwrap(),
            encode(&format!("{export}10\r\n"))
        );
    }
    desk.write("export.csv", utf16(export)).run(&["class", "--roster", "export.csv"]).exits(2).says("UTF-8");
}

#[test]
fn an_older_encoding_gives_the_same_mark_or_waits() {
    let mut rng = fastrand::Rng::with_seed(3);
    let signs = ["–", " – ", "—", "·", "×", "\u{a0}", "…", "»", ", ", "½ "];
    let answers = ["5 4 1 2 3", "L U R R D", "5 4 1", "5 6 7", "5"];
    let typed = Vec::from_iter((0..200).map(|_| {
        let answer = rng.choice(answers).unwrap().replace(' ', rng.choice(signs).unwrap());
        format!("{}{answer}{}", rng.choice(["", "Lösung: "]).unwrap(), rng.choice(["", "\n", "°"]).unwrap())
    }));
    for kind in ["route", "optimum"] {
        let rubric = PUZZLE.to_owned() + &question_table("q", one_point(kind));
        let older = judge_all(&rubric, typed.iter().map(|text| encoding_rs::WINDOWS_1252.encode(text).0));
        for ((older, clean), text) in older.iter().zip(judge_all(&rubric, &typed)).zip(&typed) {
            assert!(older["score"] == clean["score"] || older["review"].is_string(), "{text:?}: {older}");
        }
    }
}
