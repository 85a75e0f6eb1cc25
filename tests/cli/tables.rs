//! Tables of every kind, as CSV, xlsx and ods. LibreOffice saved the made-up samples in `tests/workbooks/`.

use crate::files::{ods, zip};
use crate::responses::samples::{desk, rows, workbook};
use crate::support::*;
use serde_json::Value;

const FORMATS: [&str; 2] = ["xlsx", "ods"];

fn saved(name: &str, format: &str) -> String {
    repository(&format!("tests/workbooks/{name}.{format}"))
}

#[track_caller]
pub fn graded(desk: &Desk, args: &[&str]) -> Value {
    let _ = std::fs::remove_dir_all(desk.path("results"));
    desk.run(args).exits(0);
    desk.json("results/results.json")
}

/// Each student's id and status.
pub fn statuses(results: &Value) -> Vec<String> {
    let status = |student: &Value| format!("{} {}", text(&student["id"]), text(&student["status"]));
    items(&results["students"]).iter().map(status).collect()
}

#[track_caller]
pub fn assert_right(answer: &Value) {
    assert!(answer["verdict"] == "correct" && answer["review"].is_null(), "{answer}");
}

#[track_caller]
pub fn assert_waits(answer: &Value, reason: &str) {
    assert_has(answer["review"].as_str().unwrap_or_else(|| panic!("{answer}")), reason);
    assert_eq!(answer["score"].as_f64(), Some(0.0), "{answer}");
}

#[test]
fn responses_rosters_and_marks_are_read_from_every_visible_sheet() {
    for format in FORMATS {
        let [class, roster, marks] = ["class", "roster", "marks"].map(|name| saved(name, format));
        let results = graded(&desk(), &[&class, "--roster", &roster, "--marks", &marks]);
        let handed_in = |name: &str| format!("{name} submitted");
        let [ada, ben, cy, di] = ["Ada Byron", "Ben Ng", "Cy Wu", "Di Fox"].map(handed_in);
        assert_eq!(statuses(&results), [&*ada, &ben, "Ed Ray absent", &cy, &di, "Flo Gil excused"]);
        for (id, question) in [("Ada Byron", "count"), ("Ada Byron", "after"), ("Cy Wu", "count")] {
            assert_right(answer(&results, id, question));
        }
        assert_has(text(&answer(&results, "Cy Wu", "count")["place"]), "sheet `Tuesday`, row 2, column C");
        assert_waits(answer(&results, "Ben Ng", "count"), "struck out");
        assert_waits(answer(&results, "Di Fox", "count"), "struck out");
        assert_eq!(answer(&results, "Ada Byron", "explain")["text"], "Layers & more.");
        let scores = ["Ada Byron", "Cy Wu"].map(|id| answer(&results, id, "explain")["score"].as_f64());
        assert_eq!(scores, [Some(0.5), Some(1.0)], "{format}");
    }
}

#[test]
fn a_sheet_of_marks_that_lacks_a_heading_is_not_passed_over() {
    let (first, second) =
        (rows("student|question|points\nada|route|1"), rows("student|question|mark\nben|route|1"));
    let desk = desk();
    desk.write("class/ada.txt", SHORTEST).write("m.xlsx", workbook(&[("Kim", &first), ("Lee", &second)]));
    desk.run(&["class", "--marks", "m.xlsx"]).exits(2).says("sheet `Lee`, row 1: a heading is missing");
}

#[test]
fn a_review_saved_as_ods_applies_and_a_class_in_ods_is_not_one_student() {
    let desk = desk();
    desk.write("class/answers.ods", std::fs::read(saved("class", "ods")).unwrap());
    assert_eq!(statuses(&desk.grade(&[])).len(), 4);
    desk.write("results/review.ods", std::fs::read(saved("marks", "ods")).unwrap());
    assert_eq!(answer(&desk.grade(&[]), "Cy Wu", "explain")["score"].as_f64(), Some(1.0));
}

#[test]
fn whoever_is_only_in_a_part_that_was_not_read_waits() {
    let desk = desk();
    desk.write("names.txt", "Ada Byron\nBen Ng\nCy Wu\n");
    let (first, listed) = (rows("Name|count\nAda Byron|720"), rows("Name\nAda Byron\nCy Wu"));
    for (other, flags) in
        [("Name|count\nBen Ng|720", &["--sheet", "A"][..]), ("Nom|Combien\nBen Ng|720", &[])]
    {
        desk.write("class.xlsx", workbook(&[("A", &first), ("B", &rows(other)), ("All", &listed)]));
        let results = graded(&desk, &[&["class.xlsx", "--roster", "names.txt"], flags].concat());
        assert_eq!(statuses(&results), ["Ada Byron submitted", "Ben Ng waiting", "Cy Wu absent"]);
    }
    desk.write("class.csv", "Ben Ng,720\nName,count\nAda Byron,720\n");
    assert_eq!(statuses(&graded(&desk, &["class.csv", "--roster", "names.txt"]))[1], "Ben Ng waiting");
}

#[test]
fn what_is_struck_out_or_raised_in_a_students_workbook_is_no_plain_answer() {
    for format in FORMATS {
        let desk = desk();
        let results = desk
            .write(&format!("class/ada.{format}"), std::fs::read(saved("struck", format)).unwrap())
            .grade(&[]);
        for question in ["route", "movable", "after"] {
            assert_waits(answer(&results, "ada", question), "struck out");
        }
        let count = answer(&results, "ada", "count");
        assert!(count["verdict"] != "correct" && text(&count["text"]).contains("72^0"), "{count}");
    }
}

#[test]
fn a_workbook_that_is_cut_short_waits() {
    let (desk, whole) = (desk(), std::fs::read(repository("tests/documents/answers.ods")).unwrap());
    for length in [4, 30, 100, whole.len() / 2, whole.len() - 30] {
        desk.write(&format!("class/cut{length}.ods"), &whole[..length]);
    }
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    let begun = "<office:spreadsheet><table:table><table:table-row><table:table-cell><text:p>count: 7";
    desk.write("class/inside.ods", zip(&[("mimetype", kind), ("content.xml", begun)]));
    desk.write("class/unclosed.ods", ods("<table:table-row>"));
    for student in items(&desk.grade(&[])["students"]) {
        assert!(items(&student["answers"]).iter().all(|answer| answer["verdict"] == "pending"), "{student}");
    }
    desk.run(&["class/inside.ods"]).exits(2).says("damaged workbook");
}

#[test]
fn a_fault_is_named_by_its_sheet_and_by_the_row_that_a_spreadsheet_shows() {
    let desk = desk();
    desk.write("class/101.txt", "count: 720");
    desk.write("list.csv", "id,name,notes\r\n101,Ana,\"two\r\nlines\"\r\n\r\n,Ben,\r\n");
    desk.run(&["class", "--roster", "list.csv"]).exits(2).says("list.csv: row 4: this student has no id");
    let (good, bad) = (rows("work|student\n101|101"), rows("Late work\nstudent|work\n999|101"));
    desk.write("matches.xlsx", workbook(&[("A", &good), ("B", &bad)]));
    desk.run(&["class", "--roster", "roster.csv", "--matches", "matches.xlsx"])
        .exits(2)
        .says("sheet `B`, row 3: no one");
    desk.write("marks.csv", "student,question,points,comment\n101,count,1,\"a\nb\"\n101,route,many,\n");
    desk.run(&["class", "--marks", "marks.csv"]).exits(2).says("marks.csv: row 3: the mark `many`");
}
