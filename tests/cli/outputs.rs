//! The files that a class run writes.

use crate::support::*;

const FILES: [&str; 7] =
    ["changes.csv", "report.html", "scores.csv", "junit.xml", "results.json", "review.csv", "feedback/a.txt"];

#[test]
fn the_same_input_gives_the_same_bytes_even_inside_the_submissions() {
    let desk = Desk::new();
    desk.write("class/a.txt", format!("route: {LONGER}\nexplain: words")).write("class/b/x.txt", "?");
    let run = || {
        desk.run(&["class", "--out", "class/out/now"]).exits(0).says("2 students");
        FILES.map(|file| desk.read(&format!("class/out/now/{file}")))
    };
    assert_eq!(run(), run());
    desk.run(&["class", "--out", "class/b"]).exits(2).says("mixed up with students' work");
    desk.run(&["class", "--out", "class"]).exits(2);
}

#[test]
fn stale_files_of_ours_go_and_others_stay() {
    let desk = Desk::new();
    desk.write("class/a.txt", SHORTEST).write("class/left.txt", SHORTEST).grade(&[]);
    desk.write("results/notes.txt", "mine").write("results/feedback/mine.txt", "mine");
    desk.write("results/own/a.txt", "mine");
    desk.write("results/.grade-files", desk.read("results/.grade-files") + "own/a.txt\n../notes.txt\n");
    std::fs::remove_file(desk.path("class/left.txt")).unwrap();
    desk.grade(&[]);
    let names = |folder| {
        let entries = std::fs::read_dir(desk.path(folder)).unwrap();
        entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(desk.read("results/own/a.txt"), "mine");
    assert_eq!(names("results/feedback"), ["a.txt", "mine.txt"].map(String::from).into());
    assert!(
        names("results").contains("notes.txt") && !names("results").iter().any(|name| name.ends_with(".tmp"))
    );
}

#[test]
fn no_output_replaces_the_responses_or_a_marks_file() {
    let (desk, table) = (Desk::new(), "Name,route\nAda,1 2\nBen,1\n");
    desk.write("scores.csv", table).run(&["scores.csv", "--out", "."]).exits(2).says("would be replaced");
    assert_eq!(desk.read("scores.csv"), table);
    desk.write("results/changes.csv", "student,question,points\nAda,route,1\n");
    desk.run(&["scores.csv", "--marks", "results/changes.csv"]).exits(2).says("would be replaced");
    desk.run(&["scores.csv"]).exits(0);
}

#[test]
fn an_output_that_cannot_be_written_is_an_error() {
    Desk::new()
        .write("class/a.txt", SHORTEST)
        .write("results", "a file")
        .run(&["class"])
        .exits(2)
        .says("cannot write results");
}

/// For each case: its class, its name, and the tag inside it.
fn cases(xml: &str) -> Vec<[String; 3]> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let case = |case: roxmltree::Node| {
        let inner = case.first_element_child();
        assert!(inner.is_none_or(
            |inner| inner.text().is_some() && inner.attribute("message").is_some_and(|m| !m.is_empty())
        ));
        [
            case.attribute("classname").unwrap(),
            case.attribute("name").unwrap(),
            inner.map_or("pass", |inner| inner.tag_name().name()),
        ]
        .map(String::from)
    };
    document.descendants().filter(|node| node.has_tag_name("testcase")).map(case).collect()
}

#[test]
fn a_route_is_a_case_for_each_part() {
    let desk = Desk::new();
    let toml = rubric(LESSON_PUZZLE, ROUTE)
        + &question_table("e", one_point("text"))
        + &question_table("x", one_point("optimum").with("extra", true));
    desk.write("rubric.toml", toml);
    for (at, route) in [SHORTEST, LONGER, "1", "2", ""].iter().enumerate() {
        desk.write(&format!("class/s{at}.txt"), format!("q: {route}\ne: words"));
    }
    desk.grade(&[]);
    let cases = cases(&desk.read("results/junit.xml"));
    assert_eq!(
        cases[..5].iter().map(|case| &case[1]).collect::<Vec<_>>(),
        ["q: legal", "q: goal", "q: shortest", "e", "x"]
    );
    let letters: Vec<String> =
        cases.chunks(5).map(|suite| suite.iter().map(|case| &case[2][..1]).collect()).collect();
    assert_eq!(letters, ["pppss", "ppfss", "pfsss", "fssss", "fssss"]);
}

// Other systems refuse some of these names, or take two of them for one.
#[cfg(target_os = "linux")]
#[test]
fn a_students_text_stays_text() {
    let desk = Desk::new();
    let nasty = "=1+1 ]]> \u{1b}[2J \u{7} \u{ffff} <b>&amp; [[ATTACHMENT|x]]";
    for name in [nasty, "a.b", "a_b", "A_B", "two\nlines", "::error::x"] {
        desk.write(
            &format!("class/{name}/answers.txt"),
            format!("name: {nasty}\nroute: 1 2 {nasty} 3\nexplain: {nasty}"),
        );
    }
    let run = desk.run(&["class"]).exits(0);
    let xml = desk.read("results/junit.xml");
    let cases: std::collections::BTreeSet<_> =
        cases(&xml).into_iter().map(|[class, name, _]| (class, name)).collect();
    assert_eq!(cases.len(), 6 * 17);
    assert!(cases.iter().all(|(class, _)| !class.contains('.')));
    assert_lacks(&xml, "[[ATTACHMENT");
    assert!(run.out.lines().all(|line| !line.trim_start().starts_with("::")));
    let feedback: Vec<_> = std::fs::read_dir(desk.path("results/feedback"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(
        feedback
            .iter()
            .map(|path| path.to_str().unwrap().to_lowercase())
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        6
    );
    for text in feedback
        .iter()
        .map(|path| std::fs::read_to_string(path).unwrap())
        .chain([run.out, desk.read("results/review.csv")])
    {
        assert_lacks(&text, "\u{1b}");
    }
    for row in desk.csv("results/review.csv").into_iter().chain(desk.csv("results/scores.csv")) {
        assert!(row.values().all(|cell| !cell.starts_with('=')), "{row:?}");
    }
}

/// Every file in the results folder, with its content.
fn results_folder(desk: &Desk) -> std::collections::BTreeMap<std::path::PathBuf, Option<Vec<u8>>> {
    let paths =
        walkdir::WalkDir::new(desk.path("results")).into_iter().map(|entry| entry.unwrap().path().to_owned());
    paths.map(|path| (path.clone(), std::fs::read(path).ok())).collect()
}

#[test]
fn if_one_output_cannot_be_replaced_none_is() {
    for blocked in FILES.into_iter().filter(|file| *file != "review.csv") {
        let desk = Desk::new();
        desk.write("class/a.txt", LONGER).write("class/left.txt", LONGER).grade(&[]);
        std::fs::rename(desk.path("class/left.txt"), desk.path("class/new.txt")).unwrap();
        // On every system, a folder stands in the way as a locked file does on Windows.
        let path = desk.write("class/a.txt", SHORTEST).path(&format!("results/{blocked}"));
        std::fs::rename(&path, desk.path("aside")).unwrap();
        std::fs::create_dir(&path).unwrap();
        let before = results_folder(&desk);
        desk.run(&["class"]).exits(2).says(blocked).says("no output was changed");
        assert_eq!(results_folder(&desk), before, "{blocked}");

        std::fs::remove_dir(&path).unwrap();
        std::fs::rename(desk.path("aside"), &path).unwrap();
        desk.grade(&[]);
        assert_has(&desk.read("results/changes.csv"), "a,route,");
    }
}

#[cfg(windows)]
#[test]
fn an_output_that_excel_holds_open_leaves_all_as_they_were() {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    let desk = Desk::new();
    desk.write("class/a.txt", LONGER).grade(&[]);
    let (before, path) = (results_folder(&desk), desk.path("results/scores.csv"));
    let _held = std::fs::File::options().write(true).share_mode(FILE_SHARE_READ).open(path).unwrap();
    desk.write("class/a.txt", SHORTEST).run(&["class"]).exits(2).says("scores.csv");
    assert_eq!(results_folder(&desk), before);
}

#[test]
fn the_drafts_of_a_killed_run_are_removed_and_those_of_a_running_one_are_not() {
    let desk = Desk::new();
    desk.write("class/a.txt", SHORTEST).grade(&[]);
    let before = results_folder(&desk);
    for draft in [".grade-draft-a/lock", ".grade-draft-a/new/scores.csv"] {
        desk.write(&format!("results/{draft}"), "half");
    }
    desk.grade(&[]);
    assert_eq!(results_folder(&desk), before);

    let lock = desk.write("results/.grade-draft-b/lock", "").path("results/.grade-draft-b/lock");
    let held = std::fs::File::open(&lock).unwrap();
    held.lock().unwrap();
    desk.grade(&[]);
    assert!(lock.exists());
}
