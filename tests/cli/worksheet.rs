//! What is printed for students. `tests/browser/paper.test.js` counts its pages.

use crate::support::*;

fn sheets(desk: &Desk, path: &str) -> Vec<String> {
    desk.read(path).split(r#"<table class="sheet""#).skip(1).map(String::from).collect()
}

/// Returns each drawn board as it is read aloud.
fn boards(html: &str) -> Vec<&str> {
    html.split(r#"aria-label=""#).skip(1).map(|rest| &rest[..rest.find('"').unwrap()]).collect()
}

#[test]
fn the_key_fills_in_the_room_that_the_worksheet_leaves() {
    let desk = Desk::new();
    desk.run(&["handout", "--rubric", "tile-swap", "--out", "out"]).exits(0).says("out/worksheet.html");
    desk.run(&["handout", "--rubric", "tile-swap", "--key", "--out", "key"]).exits(0);
    let [blank, key] =
        ["out", "key"].map(|folder| sheets(&desk, &format!("{folder}/worksheet.html")).concat());
    // The only boards on the worksheet are those that the rubric gives.
    let given = ["5 _ 1 / 4 3 2", "* * 2 / * * 1", "* * 3 / * 1 *", "5 1 2 / _ 4 3"];
    assert_eq!(Vec::from_iter(boards(&blank).into_iter().filter(|board| !given.contains(board))), [""; 0]);
    for answer in [">720<", ">360<", ">X<", "THE KEY"] {
        assert_lacks(&blank, answer);
        assert_has(&key, answer);
    }
    let sheet = desk.read("key/answers.txt");
    let after_five = sheet.lines().find_map(|line| line.strip_prefix("after-five: ")).unwrap();
    assert!(boards(&key).contains(&after_five));
    assert_eq!([&blank, &key].map(|html| html.matches(r#"<tr class="question">"#).count()), [15, 15]);
    assert_lacks(&desk.read("out/worksheet.html"), "<script");
    assert_eq!(boards(&desk.read("out/tiles.html")), ["1 2 3 / 4 5 _"]);
}

#[test]
fn a_class_has_one_file_with_each_students_own_sheet() {
    let desk = Desk::new();
    let rubric = r#"
        title = "<b>Mine</b>"
        puzzles.own = { start = "7 2 4 / 5 _ 6 / 8 3 1", seed = "a secret" }
        puzzles.unseen = { start = "4 1 2 / 5 _ 3", hidden = true }
        questions = [
            { id = "route", kind = "route", puzzle = "own", points = { goal = 3 } },
            { id = "exam", kind = "route", puzzle = "unseen", points = { goal = 2 } },
        ]"#;
    desk.write("rubric.toml", rubric).write("roster.csv", "id,name\ns1,<i>Ada\ns2,Kim Lee\ns3,Kim Lee\n");
    desk.run(&["handout", "--roster", "roster.csv", "--out", "out"]).exits(0);
    let printed = sheets(&desk, "out/worksheet.html");
    assert_eq!(printed.len(), 3);
    for ((sheet, id), name) in
        printed.iter().zip(["s1", "s2", "s3"]).zip(["&lt;i&gt;Ada", "Kim Lee (s2)", "Kim Lee (s3)"])
    {
        assert_has(sheet, &format!("<bdi>{name}</bdi>"));
        assert_has(&desk.read(&format!("out/{id}/answers.txt")), &format!("`{}` to", boards(sheet)[0]));
        assert_has(sheet, "3 points, of 5 in all");
    }
    let all = desk.read("out/worksheet.html") + &desk.read("out/tiles.html");
    for secret in
        ["a secret", "7 2 4 / 5 _ 6 / 8 3 1", "unseen", "exam", "4 1 2 / 5 _ 3", "4 5 _", "s1", "<b>Mine"]
    {
        assert_lacks(&all, secret);
    }
    desk.run(&["handout", "--roster", "roster.csv", "--key", "--out", "key"]).exits(0);
    assert!(sheets(&desk, "key/worksheet.html").iter().all(|key| boards(key).contains(&"4 1 2 / 5 _ 3")));
}

#[test]
fn a_worksheet_and_its_key_never_replace_each_other() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework());
    for (first, second) in [(&["--key"][..], &[][..]), (&[], &["--key"])] {
        desk.run(&[&["handout", "--out", "made"], first].concat()).exits(0);
        let printed = desk.read("made/worksheet.html");
        std::fs::remove_dir_all(desk.path("made")).unwrap();
        desk.write("kept/worksheet.html", &printed)
            .run(&[&["handout", "--out", "kept"], second].concat())
            .exits(2);
        assert_eq!(desk.read("kept/worksheet.html"), printed);
    }
    desk.write("own/worksheet.html", "<p>Mine</p>")
        .run(&["handout", "--out", "own"])
        .exits(2)
        .says("someone's work");
}

#[test]
fn a_worksheet_that_comes_back_with_the_handout_is_no_answer() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework_with_essay()).run(&["handout", "--out", "class/ada"]).exits(0);
    let results = desk.write("class/ada/answers.txt", "explain: I could not do it.").grade(&[]);
    let route = answer(&results, "ada", "route");
    assert_eq!((text(&route["verdict"]), &route["review"]), ("missing", &serde_json::Value::Null));
    let results = desk.write("class/ada/worksheet.html", format!("<p>route: {LONGER}</p>")).grade(&[]);
    assert_eq!(answer(&results, "ada", "route")["score"], 5.5);
}
