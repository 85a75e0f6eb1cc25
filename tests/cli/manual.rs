//! Runs the examples in the manual's page on answers.

use crate::support::*;

const PUZZLE: &str = "start = \"4 1 2 / 5 _ 3\"";

/// The examples in the table whose first heading is `heading`, each with its row's name.
fn examples(heading: &str) -> Vec<(String, String)> {
    let page = std::fs::read_to_string(repository("docs/answers.md")).unwrap();
    let rows = page.lines().skip_while(|line| *line != format!("| {heading} | examples |")).skip(2);
    let of_row = |row: &str| {
        let (name, examples) = row[2..].split_once(" | ").unwrap();
        let example = |written: &str| (name.to_owned(), written.replace('⏎', "\n").replace("\\|", "|"));
        examples.split('`').skip(1).step_by(2).map(example).collect::<Vec<_>>()
    };
    let examples: Vec<_> = rows.take_while(|row| !row.is_empty()).flat_map(of_row).collect();
    assert!(!examples.is_empty(), "{heading}");
    examples
}

#[test]
fn every_example_gets_its_verdict() {
    let tables = [
        ("route", PUZZLE, "route'", "correct"),
        ("no route", "start = \"1 4 2 / 5 _ 3\"", "route'", "correct"),
        ("unreadable route", PUZZLE, "route'", "unreadable"),
        ("board", PUZZLE, "board-after'\nmoves = '5 5'", "correct"),
        ("the number 720", PUZZLE, "arrangements'", "correct"),
        ("unreadable number", PUZZLE, "arrangements'", "unreadable"),
        ("the tiles 1, 3 and 5", PUZZLE, "movable'", "correct"),
        ("unreadable tiles", PUZZLE, "movable'", "unreadable"),
    ];
    let page = std::fs::read_to_string(repository("docs/answers.md")).unwrap();
    assert_eq!(page.matches("| examples |").count(), tables.len() + 1);
    for (heading, puzzle, kind, verdict) in tables {
        let examples = examples(heading);
        let cases: Vec<(&str, &str)> =
            examples.iter().map(|(_, written)| (written.as_str(), verdict)).collect();
        assert_verdicts(puzzle, &format!("points = 1\nkind = '{kind}"), &cases);
    }
}

#[test]
fn every_example_sheet_gets_full_marks() {
    let desk = Desk::new();
    let second = "[[questions]]\nid = 'first-moves'\nkind = 'legal-moves'\npoints = 1";
    desk.write("rubric.toml", rubric(PUZZLE, &format!("{ROUTE}\n{second}")).replace("\"q\"", "'route'"));
    for (at, (name, sheet)) in examples("sheet").iter().enumerate() {
        desk.write(&format!("class/s{at}.{}", if name.contains("CSV") { "csv" } else { "txt" }), sheet);
    }
    for student in items(&desk.grade(&[])["students"]) {
        assert_eq!(student["score"], 11, "{student}");
    }
}

#[test]
fn the_manual_page_and_the_completions_know_every_command() {
    for command in [&["man"][..], &["completions", "bash"], &["completions", "fish"], &["completions", "zsh"]]
    {
        Desk::new().run(command).exits(0).says("bundle").says("roster").says("binary").says("layers");
    }
}
