//! Running students' programs. The solvers are shell scripts that look a 2x3 board up in a table.
#![cfg(target_os = "linux")]

use crate::reference::{Cells, Model, cells, words};
use crate::support::*;
use fastrand::Rng;
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::LazyLock;

const GOAL: &str = "1 2 3 / 4 5 _";
const DRAWN: &str = "starts = { count = 8, moves = [9, 16], seed = 'secret phrase' }";
const RUN: &str = "run = ['sh', 'solver.sh', '{start:commas}']";

/// A shortest route from each board that has one.
static ROUTES: LazyLock<BTreeMap<Cells, Vec<u16>>> = LazyLock::new(|| {
    let model = Model::parse(GOAL, GOAL);
    let route =
        |board: Cells| (board.clone(), model.solve(&board).unwrap().1.iter().map(|it| it.tile).collect());
    model.layers(30).into_iter().flatten().map(route).collect()
});

/// A solver that is right, except on the boards for which `fault` gives a command.
fn solver(fault: impl Fn(&Cells, &[u16]) -> Option<String>) -> String {
    let line = |(board, route): (&Cells, &Vec<u16>)| {
        let command = fault(board, route).unwrap_or_else(|| format!("echo {}", words(route, " ")));
        format!("{}) {command};;", words(board, ","))
    };
    format!("case $1 in\n{}\n*) echo no solution\nesac\n", words(ROUTES.iter().map(line), "\n"))
}

fn right() -> String {
    solver(|_, _| None)
}

fn detour(route: &[u16]) -> String {
    format!("echo {} {} {}", route[0], route[0], words(route, " "))
}

fn desk_with(puzzle: &str, program: &str) -> Desk {
    let desk = Desk::new();
    let question = "id = 'q'\nkind = 'route'\nprogram = 'mine'\npoints = { goal = 8, shortest = 8 }";
    desk.write("rubric.toml", format!("[puzzles.bank]\ngoal = '{GOAL}'\n{puzzle}\n[programs.mine]\n{program}\n[[questions]]\n{question}\n"));
    desk
}

fn edit(desk: &Desk, old: &str, new: &str) {
    assert_has(&desk.read("rubric.toml"), old);
    desk.write("rubric.toml", desk.read("rubric.toml").replace(old, new));
}

fn boards(desk: &Desk) -> Vec<Cells> {
    desk.run(&["solve", "--json"]).json_lines().iter().map(|line| cells(text(&line["start"]))).collect()
}

/// The board in the command that a feedback gives to repeat a failure.
fn repeated(feedback: &str) -> Option<Cells> {
    let (_, rest) = feedback.split_once("To repeat it: `sh solver.sh \"")?;
    Some(cells(&rest.split_once('"')?.0.replace(',', " ")))
}

#[track_caller]
fn assert_marked(answer: &Value, score: u64, pending: u64) {
    assert_eq!((&answer["score"], &answer["pending"]), (&score.into(), &pending.into()), "{answer}");
}

#[test]
fn marks_follow_the_boards_and_the_example_is_a_true_failure_that_is_not_hidden() {
    let (mut rng, desk) = (Rng::with_seed(4), desk_with(&format!("{DRAWN}\nhidden = true"), RUN));
    let faults = Vec::from_iter((0..8).map(|_| (rng.usize(2..12), rng.usize(..6), rng.bool())));
    let fails = |&(from, cell, is_always): &(usize, usize, bool), board: &Cells| {
        ROUTES[board].len() >= from && (is_always || board[cell] % 2 == 1)
    };
    for (at, fault) in faults.iter().enumerate() {
        desk.write(
            &format!("class/s{at}/solver.sh"),
            solver(|board, route| fails(fault, board).then(|| detour(route))),
        );
    }
    let (results, hidden) = (desk.grade(&[]), boards(&desk));
    for (at, fault) in faults.iter().enumerate() {
        let failed = hidden.iter().filter(|board| fails(fault, board)).count() as u64;
        assert_marked(answer(&results, &format!("s{at}"), "q"), 16 - failed, 0);
        let feedback = desk.read(&format!("results/feedback/s{at}.txt"));
        assert_eq!(repeated(&feedback).is_some(), failed > 0, "{feedback}");
        let Some(shown) = repeated(&feedback) else { continue };
        let moves = ROUTES[&shown].len();
        assert!(fails(fault, &shown) && !hidden.contains(&shown), "{feedback}");
        assert!(!fault.2 || moves == fault.0, "{fault:?}: {feedback}");
        assert_has(
            &feedback,
            &format!("From this board, {moves} moves from the goal, your program takes {}:", moves + 2),
        );
    }
    let row = &answer(&results, "s0", "q")["set"]["by_optimum"][7];
    let excess = if fails(&faults[0], &hidden[7]) { 2.0 } else { 0.0 };
    assert_eq!(
        (&row["optimum"], &row["solved"], row["excess"].as_f64()),
        (&16.into(), &1.into(), Some(excess))
    );
}

#[test]
fn a_program_cannot_tell_its_author_a_hidden_board() {
    let desk = desk_with(&format!("{DRAWN}\nhidden = true"), RUN);
    edit(&desk, "[puzzles.bank]", "disclosure = 'answers'\n[puzzles.bank]");
    let hidden = boards(&desk);
    let only_on_hidden = |command: &str| solver(|board, _| hidden.contains(board).then(|| command.into()));
    desk.write("class/ada/solver.sh", only_on_hidden("echo SEEN $1 not found >&2; exit 77"));
    desk.write("class/ben/solver.sh", only_on_hidden("echo SEEN $1; echo nodes expanded: 7777"));
    desk.write("class/cy/solver.sh", only_on_hidden("echo 1 2 3 maybe SEEN $1")).grade(&[]);
    assert_has(&desk.read("results/results.json"), "SEEN");
    let mut shown =
        Vec::from(["junit.xml", "feedback.html"].map(|name| desk.read(&format!("results/{name}"))));
    for id in ["ada", "ben", "cy"] {
        shown.push(desk.read(&format!("results/feedback/{id}.txt")));
        shown.push(desk.run(&["check", &format!("class/{id}"), "--json"]).exits(1).out);
    }
    for text in shown {
        assert!(text.contains("Right on 0 of 8 boards") || text.contains("will look"), "{text}");
        ["SEEN", "code 77", "7777", "secret phrase"]
            .into_iter()
            .for_each(|secret| assert_lacks(&text, secret));
        hidden.iter().for_each(|board| assert_lacks(&text, &words(board, ",")));
    }
}

#[test]
fn the_disclosure_marks_shows_no_board_and_costs_no_extra_run() {
    let desk = desk_with(DRAWN, RUN);
    edit(&desk, "[puzzles.bank]", "disclosure = 'marks'\n[puzzles.bank]");
    desk.write("class/ada/solver.sh", solver(|_, route| route.first().map(|_| detour(route))));
    desk.run(&["class"]).says("Programs: 8 new runs, confined");
    assert_lacks(&desk.read("results/feedback/ada.txt"), "this board");
}

#[test]
fn each_ending_is_told_to_the_student() {
    let desk = desk_with(
        "starts = ['1 2 3 / 4 _ 5']",
        &format!("{RUN}\nbuild = ['sh', '-n', 'solver.sh']\nseconds = 0.5\nmemory = 32"),
    );
    let cases = [
        ("echo 5", "finished", "Correct."),
        ("if then", "did-not-build", "`sh -n solver.sh` failed: exit code 2."),
        ("echo it broke >&2; exit 3", "crashed", "exit code 3.\nIts error text ends:\n    it broke"),
        (
            "i=0; while [ $i -lt 50000000 ]; do i=$((i+1)); done",
            "out-of-time",
            "more than 0.5 seconds of processor time",
        ),
        ("sleep 30", "out-of-time", "It waits"),
        ("x=0123456789; for i in $(seq 24); do x=$x$x; done; sleep 1", "out-of-memory", "more than 32 MiB"),
        ("head -c 100000000 /dev/zero", "too-much-output", "too much output"),
    ];
    for (at, (script, ..)) in cases.iter().enumerate() {
        desk.write(&format!("class/s{at}/solver.sh"), script);
    }
    let results = desk.grade(&[]);
    for (at, (_, ending, told)) in cases.into_iter().enumerate() {
        let answer = answer(&results, &format!("s{at}"), "q");
        assert_eq!(answer["set"]["endings"], serde_json::json!({ ending: 1 }));
        assert_has(text(&answer["feedback"]), told);
        assert_marked(answer, if at == 0 { 16 } else { 0 }, 0);
    }
}

#[test]
fn what_may_not_be_the_students_fault_waits() {
    let desk = desk_with(DRAWN, RUN);
    let cases = [
        ("class/deep/hw/src/solver.sh", right(), None),
        ("class/loose.sh", right(), None),
        ("class/named/main.sh", right(), Some("solver.sh was not found, and may be in named/main.sh")),
        ("class/twice/v1/solver.sh", right(), Some("a program in each of v1 and v2")),
        (
            "class/library/solver.sh",
            "a-tool-that-is-not-installed $1".into(),
            Some("may be the machine's fault"),
        ),
        ("class/killed/solver.sh", "kill -9 $$".into(), Some("may be the machine's fault")),
        ("class/stub/solver.sh", "echo 1".into(), Some("may be in stub/solver (1).sh")),
        ("class/silent/solver.sh", "echo 5 > answer.txt".into(), Some("no answer was found in its output")),
        ("class/code/solver.sh", right() + "exit 1", Some("right if its crash is overlooked")),
    ];
    for (path, script, _) in &cases {
        desk.write(path, script);
    }
    desk.write("class/stub/solver (1).sh", right())
        .write("class/twice/v2/solver.sh", "")
        .write("class/deep/hw/src/old/solver.sh", "exit 1");
    desk.write("class/zipped.zip", crate::files::zip(&[("hw/solver.sh", &*right()), ("hw/../up.sh", "")]));
    let results = desk.grade(&[]);
    for (path, _, why) in cases {
        let answer = answer(&results, path.split(['/', '.']).nth(1).unwrap(), "q");
        assert_marked(answer, if why.is_some() { 0 } else { 16 }, if why.is_some() { 16 } else { 0 });
        assert_has(answer["review"].as_str().unwrap_or_default(), why.unwrap_or_default());
    }
    assert_marked(answer(&results, "zipped", "q"), 16, 0);
    assert_eq!(results["unused"], serde_json::json!([]));
    for id in ["named", "library"] {
        desk.run(&["check", &format!("class/{id}")]).exits(1).says("16 points still to be marked");
    }
    edit(&desk, "'sh', 'solver.sh'", "'./built'");
    edit(&desk, "run =", "build = ['cp', 'solver.sh', 'another-name']\nrun =");
    desk.run(&["check", "class/deep"]).exits(1).says("16 points still to be marked");
}

#[test]
fn a_fault_of_the_machine_or_the_rubric_is_never_a_zero() {
    let desk = desk_with(DRAWN, &RUN.replace("'sh'", "'no-such-interpreter'"));
    desk.write("class/ada/solver.sh", right()).write("class/ben/solver.sh", right() + "\n");
    for command in [&["class"][..], &["check", "class/ada"]] {
        desk.run(command).exits(2).says("`no-such-interpreter` is not installed");
    }
    assert!(!desk.path("results/scores.csv").exists());
    edit(&desk, "'no-such-interpreter', 'solver.sh'", "'sh', 'solver.sh', '--no-such-option'");
    let usage = "[ $# = 1 ] || exit 2";
    desk.write("class/ada/solver.sh", usage).write("class/ben/solver.sh", format!("{usage}\n"));
    desk.write("class/cy/solver.sh", "head -c 40000000 /dev/zero");
    let results = desk.grade(&[]);
    assert_marked(answer(&results, "ben", "q"), 0, 16);
    assert_has(&results["warnings"].to_string(), "No run of the program `mine` finishes");
}

#[test]
fn a_program_that_keeps_timing_out_is_given_up_but_one_that_recovers_is_not() {
    let desk = desk_with("starts = { moves = [1, 9] }", &format!("{RUN}\nseconds = 0.05"));
    edit(&desk, "[puzzles.bank]", "disclosure = 'marks'\n[puzzles.bank]");
    let spin = || "i=0; while [ $i -lt 50000000 ]; do i=$((i+1)); done".to_owned();
    let all = boards(&desk).len();
    desk.write("class/ada/solver.sh", spin()).run(&["class"]).says("Programs: 12 new runs");
    assert_has(&desk.read("results/feedback/ada.txt"), &format!("not tried on {} boards", all - 12));
    desk.write("class/ben/solver.sh", solver(|_, route| (route.len() < 3).then(spin)));
    desk.write("class/cy/solver.sh", solver(|_, route| (route.len() > 4).then(spin)));
    let results = desk.grade(&[]);
    let near = |moves| ROUTES.values().filter(|route| (1..=moves).contains(&route.len())).count();
    for (id, right) in [("ada", 0), ("ben", all - near(2)), ("cy", near(4))] {
        let answer = answer(&results, id, "q");
        assert_eq!((&answer["set"]["right"], &answer["pending"]), (&right.into(), &0.into()), "{answer}");
    }
}

#[test]
fn only_what_changed_is_run_again() {
    let desk = desk_with(DRAWN, &format!("{RUN}\nbuild = ['sh', '-n', 'solver.sh']"));
    desk.write("class/ada/solver.sh", right()).write("class/ben/solver.sh", "if then");
    desk.run(&["class"]).says("Programs: 10 new runs");
    let first = desk.read("results/results.json");
    // With nothing to run, not even the interpreter is needed.
    let mut command = desk.command(&["class"]);
    command.env("PATH", "");
    finish(command, "").exits(0).says("Programs: nothing new to run");
    assert_eq!(desk.read("results/results.json"), first);

    // An interruption cuts the last line short.
    let kept = std::fs::read_dir(desk.path("results/runs")).unwrap().map(|entry| entry.unwrap().path());
    let kept = kept.max_by_key(|path| path.metadata().unwrap().len()).unwrap();
    let bytes = std::fs::read(&kept).unwrap();
    std::fs::write(&kept, &bytes[..bytes.len() - 20]).unwrap();
    desk.run(&["class"]).says("Programs: 2 new runs");
    desk.run(&["class"]).says("nothing new");

    edit(&desk, "goal = 8", "goal = 9");
    desk.write("class/ben/solver.sh", right() + "\n").run(&["class"]).says("Programs: 9 new runs");
    assert_eq!(standings(&desk.json("results/results.json")), ["ada submitted 17", "ben submitted 17"]);
}

#[test]
fn a_run_is_repeated_once_the_machine_has_changed() {
    let desk = desk_with("starts = ['1 2 3 / 4 _ 5']", "");
    let driver = desk.path("driver.sh").display().to_string();
    edit(
        &desk,
        "[programs.mine]",
        &format!("[programs.mine]\nrun = ['sh', '-c', '. {driver}', '{{start}}']"),
    );
    desk.write("class/ada/solver.sh", "echo 5");
    for (script, score, pending) in [("no-such-tool", 0, 16), ("echo 4", 0, 0), (". ./solver.sh", 16, 0)] {
        assert_marked(
            answer(&desk.write("driver.sh", script).grade(&["--unconfined"]), "ada", "q"),
            score,
            pending,
        );
    }
    desk.run(&["class", "--unconfined"]).says("nothing new to run");
}

#[test]
fn the_same_files_get_the_same_mark_even_if_they_toss_a_coin() {
    let desk = desk_with(DRAWN, RUN);
    let tossed =
        format!("[ $(od -An -N1 -tu1 /dev/urandom) -lt 128 ] && echo no solution && exit\n{}", right());
    for at in 0..4 {
        desk.write(&format!("class/s{at}/solver.sh"), &tossed);
    }
    let (first, again) = (desk.grade(&[]), desk.grade(&[]));
    assert!(
        items(&first["students"])
            .iter()
            .all(|it| it["answers"][0]["feedback"] == answer(&first, "s0", "q")["feedback"])
    );
    assert_eq!(first, again);
}

#[test]
fn a_compilers_first_error_counts_however_many_follow() {
    let build = "build = ['sh', '-c', 'echo package edu.course does not exist >&2; seq 9000 >&2; exit 1']";
    let desk = desk_with(DRAWN, &format!("{RUN}\n{build}"));
    let checked = desk.write("work/solver.sh", "").run(&["check", "work"]).exits(1);
    checked
        .says("16 points still to be marked")
        .says("      package edu.course does not exist\n      1\n")
        .says("9000");
}

#[test]
fn shards_are_joined_by_a_last_run() {
    let desk = desk_with(DRAWN, RUN);
    for at in 0..5 {
        desk.write(
            &format!("class/s{at}/solver.sh"),
            solver(|_, route| (route.len() > 12 + at).then(|| detour(route))),
        );
    }
    desk.run(&["class", "--out", "whole"]).exits(0);
    desk.run(&["class", "--shard", "1/2"]).exits(0).says("Part 1 of 2");
    desk.run(&["class", "--shard", "2/2", "--out", "elsewhere"]).exits(0);
    let kept = |folder| std::fs::read_dir(desk.path(folder)).unwrap().map(|entry| entry.unwrap());
    assert_eq!((kept("results/runs").count(), kept("elsewhere/runs").count()), (3, 2));
    assert!(!desk.path("results/scores.csv").exists());
    kept("elsewhere/runs")
        .for_each(|it| std::fs::rename(it.path(), desk.path("results/runs").join(it.file_name())).unwrap());
    desk.run(&["class"]).says("nothing new to run");
    for name in ["scores.csv", "junit.xml", "feedback/s0.txt"] {
        assert_eq!(desk.read(&format!("results/{name}")), desk.read(&format!("whole/{name}")));
    }
    desk.run(&["class", "--shard", "0/2"]).exits(2).says("counted from 1");
    desk.run(&["class", "--shard", "1/2", "--rubric", "one-route"]).exits(2).says("runs none");
}

#[test]
fn several_questions_read_one_run_and_every_field_is_filled() {
    let desk = Desk::new();
    desk.write(
        "rubric.toml",
        r#"
        [puzzles.main]
        start = "4 1 2 / 5 _ 3"
        [programs.mine]
        run = ["sh", "solver.sh", "{start}", "{goal:commas}", "{rows}x{columns}", "{kept}"]
        stdin = "{start:spaces}\n"
        files = { "in/board.txt" = "{start:grid}\n{goal:grid}\n" }
        [[questions]]
        id = "route"
        kind = "route"
        program = "mine"
        file = "output.txt"
        label = "path"
        points = 4
        [[questions]]
        id = "length"
        kind = "optimum"
        program = "mine"
        line = 2
        points = 2
        [[questions]]
        id = "why"
        kind = "legal-moves"
        points = 1"#,
    );
    let script = r#"
        [ "$*|$(cat)|$(tr '\n' '|' < in/board.txt)" = "4 1 2 / 5 _ 3 1,2,3,4,5,0 2x3 {kept}|4 1 2 5 0 3|4 1 2|5 0 3|1 2 3|4 5 0|" ] || exit 1
        printf 'path: 5 4 1 2 3\nnodes_expanded: 12\n' > output.txt; echo Solving; echo 5"#;
    desk.write("class/ada/solver.sh", script).write("class/ada/why.txt", "3");
    // What a student hands in is never taken for what the program wrote.
    desk.write("class/ben/solver.sh", "echo; echo 7").write("class/ben/output.txt", "path: 5 4 1 2 3");
    desk.run(&["class", "--accept-unreviewed"]).exits(0);
    let results = desk.json("results/results.json");
    assert_eq!(standings(&results), ["ada submitted 7", "ben submitted 0"]);
    assert_eq!(answer(&results, "ada", "route")["set"]["by_optimum"][0]["counts"]["expanded"], 12.0);
    assert_has(text(&answer(&results, "ben", "route")["feedback"]), "It did not write output.txt.");
    desk.run(&["check", "class/ada"]).exits(0).says("Score: 7 of 7");
    desk.run(&["check", "class/ada/solver.sh"]).exits(0).says("Score: 6 of 6");
}

#[test]
fn nothing_is_the_route_from_the_goal() {
    let desk = desk_with("starts = { moves = [0, 1] }", RUN);
    desk.write("solver.sh", right()).run(&["check", "solver.sh"]).exits(0).says("Right on 3 of 3 boards");
    assert_marked(answer(&desk.write("class/ada/solver.sh", "").grade(&[]), "ada", "q"), 0, 16);
}

#[test]
fn an_id_does_not_stand_in_for_a_label() {
    let desk = desk_with("start = '1 2 3 / 4 _ 5'", RUN);
    edit(&desk, "id = 'q'\nkind = 'route'", "id = 'nodes'\nkind = 'optimum'\nlabel = 'depth'");
    edit(&desk, "{ goal = 8, shortest = 8 }", "16");
    assert_marked(
        answer(&desk.write("class/ada/solver.sh", "echo Nodes: 3").grade(&[]), "ada", "nodes"),
        0,
        16,
    );
}

#[test]
fn the_command_in_the_feedback_repeats_the_failure() {
    let desk = desk_with(
        DRAWN,
        "run = ['sh', 'solver.sh']\nstdin = \"100% it's\\n{start:grid}\\n\"\nfiles = { 'a b.txt' = '{start:commas}' }",
    );
    let script = format!(
        "read -r greeting; [ \"$greeting\" = \"100% it's\" ] || exit; set -- $(cat 'a b.txt')\n{}",
        solver(|_, route| (route.len() > 2).then(|| "exit 9".into()))
    );
    let feedback = desk
        .write("solver.sh", script)
        .run(&["check", "solver.sh"])
        .exits(1)
        .says("3 moves from the goal")
        .out;
    let command = feedback.split_once("To repeat it: `").unwrap().1.split_once('`').unwrap().0;
    let status = std::process::Command::new("sh").args(["-c", command]).current_dir(desk.path("")).status();
    assert_eq!(status.unwrap().code(), Some(9), "{command}");
}

#[test]
fn a_persons_mark_stays_until_the_program_changes() {
    let desk = desk_with(DRAWN, RUN);
    edit(&desk, "[[questions]]", "[[questions]]\nid = 'why'\nkind = 'text'\npoints = 1\n[[questions]]");
    desk.write("class/ada/why.txt", "First thoughts");
    desk.write("class/ada/main.sh", right()).write("class/ben/solver.sh", right()).grade(&[]);
    desk.write("marks.csv", "student,question,points\nada,q,12\n");
    assert_marked(answer(&desk.grade(&["--marks", "marks.csv"]), "ada", "q"), 12, 0);
    assert_marked(answer(&desk.write("class/ada/why.txt", "Second thoughts").grade(&[]), "ada", "q"), 12, 0);
    assert_marked(answer(&desk.write("class/ada/main.sh", "").grade(&[]), "ada", "q"), 0, 16);
}

#[test]
fn each_student_is_run_on_their_own_seeded_start() {
    let desk = desk_with("start = '4 1 2 / 5 _ 3'\nseed = 'x'\nspread = 4\nhidden = true", RUN);
    desk.write("roster.csv", "id\nada\nben\ncy\n")
        .write("class/ada/solver.sh", right())
        .write("class/ben/solver.sh", right());
    let results = desk.grade(&["--roster", "roster.csv"]);
    assert_eq!(standings(&results), ["ada submitted 16", "ben submitted 16", "cy absent 0"]);
    assert_has(text(&answer(&results, "cy", "q")["feedback"]), "No program was found.");
    assert_ne!(student(&results, "ada")["puzzles"], student(&results, "ben")["puzzles"]);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_bundle_runs_the_program() {
    use crate::bundles::{bundle, run_script};
    let desk = desk_with(&format!("{DRAWN}\nhidden = true"), RUN);
    desk.write("work/solver.sh", solver(|_, route| (route.len() > 12).then(|| detour(route))));
    bundle(&desk, &["prairielearn", "--out", "grade"]);
    assert_has(&desk.read("grade/question.html"), "pl-file-upload");
    let graded = run_script(&desk, "grade/tests/run.sh", "work", "grade/student");
    assert_eq!(graded["score"], 0.75);
    assert_has(text(&graded["tests"][0]["output"]), "13 moves from the goal");
    desk.write("doubtful/solver.sh", right() + "exit 1");
    let graded = run_script(&desk, "grade/tests/run.sh", "doubtful", "grade/student");
    assert_has(text(&graded["output"]), "a person has yet to mark 16 points");
    assert_lacks(&graded.to_string(), "boards");

    desk.write(
        "grade/tests/rubric.toml",
        desk.read("grade/tests/rubric.toml").replace("\"sh\"", "\"no-such-interpreter\""),
    );
    let graded = run_script(&desk, "grade/tests/run.sh", "work", "grade/student");
    assert_eq!(graded["gradable"], false);
    assert_has(text(&graded["output"]), "`no-such-interpreter` is not installed");

    edit(&desk, "'sh'", "'python3'");
    bundle(&desk, &["gradescope", "--out", "bundle.zip", "--unconfined"]);
    zip::ZipArchive::new(std::fs::File::open(desk.path("bundle.zip")).unwrap())
        .unwrap()
        .extract(desk.path("source"))
        .unwrap();
    assert_has(&desk.read("source/setup.sh"), "apt-get install -y python3");
    assert_has(&desk.read("source/run_autograder"), "--unconfined");
    assert_lacks(&desk.read("grade/tests/run.sh"), "--unconfined");
}

#[test]
fn init_gives_the_hidden_set_a_seed_of_its_own() {
    let seeds = [(); 2].map(|()| {
        let desk = Desk::new();
        desk.run(&["init", "solver"]).exits(0);
        desk.read("rubric.toml").lines().find(|line| line.contains("seed =")).unwrap().to_owned()
    });
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
#[ignore = "needs python3"]
fn the_sample_solvers_show_each_kind_of_result() {
    let desk = Desk::new();
    desk.run(&[&repository("solvers"), "--rubric", "solver"]).exits(0);
    let results = desk.json("results/results.json");
    assert_eq!(
        standings(&results),
        ["ada submitted 13", "ben submitted 10.3", "cleo submitted 12", "dev submitted 5", "eli submitted 0"]
    );
    let manual = std::fs::read_to_string(repository("docs/programs.md")).unwrap();
    let shown = manual.split_once("```text\n").unwrap().1.split_once("```").unwrap().0;
    assert_has(&desk.read("results/feedback/ben.txt"), shown);
}
