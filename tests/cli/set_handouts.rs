//! Handouts for sets of boards and for programs.

use crate::support::*;

const HIDDEN: [&str; 2] = ["4 1 2 / 5 _ 3", "4 1 2 / _ 5 3"];
const RUBRIC: &str = r#"
purpose = "practice"
puzzles.shown = { starts = ["1 2 3 / 4 _ 5", "1 _ 2 / 4 5 3", "2 1 3 / 4 5 _"] }
puzzles.secret = { starts = ["4 1 2 / 5 _ 3", "4 1 2 / _ 5 3"], hidden = true }
puzzles.drawn = { goal = "1 2 3 / 4 5 _", starts = { count = 3, moves = [9, 12], seed = "walrus" }, hidden = true }
puzzles.one = { start = "_ 1 3 / 4 2 5" }
programs.mine = { run = ["sh", "solver.sh", "{start:commas}"], stdin = "{start:grid}" }
programs.probe = { run = ["sh", "solver.sh", "{start:commas}"], files = { "driver.sh" = "narwhal" } }
lesson = [{ title = "Play", show = "board", questions = ["run", "typed", "single"] }]
questions = [
  { id = "run", kind = "route", puzzle = "shown", program = "mine", points = 3 },
  { id = "typed", kind = "route", puzzle = "shown", points = 3 },
  { id = "boards", kind = "route", puzzle = "shown", notation = "boards", points = 3 },
  { id = "filed", kind = "route", puzzle = "shown", file = "out/{number}.txt", points = 3 },
  { id = "why", kind = "text", puzzle = "shown", prompt = "Which is hardest?", points = 1 },
  { id = "single", kind = "route", puzzle = "one", points = 1 },
  { id = "unseen", kind = "route", puzzle = "secret", program = "probe", file = "{start:commas}.txt", points = 2 },
  { id = "more", kind = "route", puzzle = "drawn", program = "mine", points = 2 },
]
"#;

fn handed_out(flags: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", RUBRIC).run(&[&["handout", "--out", "out"], flags].concat()).exits(0);
    desk
}

#[test]
fn no_handout_has_a_hidden_sets_boards_or_seed() {
    for desk in [handed_out(&[]), handed_out(&["--key"])] {
        let files = ["answers.txt", "rubric.toml", "worksheet.html", "tiles.html"];
        let all = files.map(|name| desk.read(&format!("out/{name}"))).concat()
            + &desk.page_data("out/workshop.html").to_string();
        for board in HIDDEN {
            assert_lacks(&all, board);
            assert_lacks(&all, &board.replace(" / ", " ").replace('_', "0").replace(' ', ","));
        }
        assert_lacks(&all, "walrus");
        assert_lacks(&all, "narwhal");
    }
}

#[test]
fn the_sheet_lists_a_sets_boards_and_says_how_to_answer() {
    let sheet = handed_out(&[]).read("out/answers.txt");
    assert_has(&sheet, "#? Board 2: `1 _ 2 / 4 5 3`\n#? Board 3: `2 1 3 / 4 5 _`\n");
    assert_has(&sheet, "`out/{number}.txt` for each board: for board 1, that is `out/1.txt`");
    assert_has(&sheet, "1,2,3,4,0,5");
    assert_has(&sheet, "standard input is:\n#?     1 2 3\n#?     4 0 5\n");
    assert_has(&sheet, "In the file `1,2,3,4,5,0.txt` it writes");
    assert_lacks(&sheet, "Puzzle shown");
    let labels = Vec::from_iter(sheet.lines().filter(|line| !line.is_empty() && !line.starts_with("#?")));
    assert_eq!(labels, ["name:", "typed:", "boards:", "why:", "single:"]);
}

#[test]
fn the_key_to_a_set_earns_full_marks() {
    let desk = handed_out(&["--key"]);
    let results = desk.write("class/ada.txt", desk.read("out/answers.txt")).grade(&[]);
    for question in ["typed", "boards", "single"] {
        assert_eq!(answer(&results, "ada", question)["verdict"], "correct", "{question}");
    }
}

#[test]
fn the_workshop_plays_no_set_and_names_what_it_cannot_take() {
    let page = handed_out(&[]).page_data("out/workshop.html");
    assert_eq!(Vec::from_iter(items(&page["puzzles"]).iter().map(|it| text(&it["name"]))), ["one"]);
    let elsewhere = Vec::from_iter(items(&page["elsewhere"]).iter().map(|it| text(&it[0])));
    assert_eq!(elsewhere, ["run", "filed", "unseen", "more"]);
    let placed = items(&page["sections"][0]["questions"]).iter();
    let placed = placed.map(|at| text(&page["questions"][at.as_u64().unwrap() as usize]["id"]));
    assert_eq!(Vec::from_iter(placed), ["typed", "single"]);
    for question in &items(&page["questions"])[..3] {
        assert_has(text(&question["prompt"]), "Board 3: `2 1 3 / 4 5 _`");
    }

    let desk = Desk::new();
    desk.write("rubric.toml", RUBRIC.replace("show = \"board\"", "show = \"board\", puzzle = \"shown\""));
    desk.run(&["handout", "--out", "out"]).exits(2).says("the lesson shows a set of boards");
}

#[test]
#[cfg(target_os = "linux")]
fn the_students_copy_checks_a_program_on_the_shown_boards() {
    let solver = "case $1 in 1,2,3,4,0,5) echo 5;; 1,0,2,4,5,3) echo 2 3;; *) echo no solution;; esac";
    let check = ["check", "work", "--rubric", "out/rubric.toml", "--question", "run"];
    handed_out(&[]).write("work/solver.sh", solver).run(&check).exits(0).says("Score: 3 of 3");
}
