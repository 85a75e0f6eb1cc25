//! What a marker is shown: copies of photos and PDFs, and text that may have been meant as an answer.

use crate::files::zip;
use crate::support::{Desk, answer, assert_has, assert_lacks, items, text};
use std::collections::BTreeMap;

fn png(tag: &str) -> Vec<u8> {
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", tag.as_bytes()].concat()
}

fn copies(desk: &Desk) -> BTreeMap<String, Vec<u8>> {
    let entries = std::fs::read_dir(desk.path("results/report-files")).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap()))
        .collect()
}

#[test]
fn every_page_is_copied_under_a_safe_name_from_a_folder_or_a_zip() {
    let (pdf, jpeg) = (b"%PDF-1.4 scanned".to_vec(), b"\xff\xd8\xff\xe0\0<script>".to_vec());
    let document =
        zip(&[("word/document.xml", b"<w:document/>".to_vec()), ("word/media/image1.png", png("in"))]);
    let files = [
        ("ada/page 10.png", png("ten")),
        ("ada/page 2.png", png("two")),
        ("ben.zip", zip(&[("../../a.pdf", pdf.clone()), ("more.zip", zip(&[("b.png", png("deep"))]))])),
        ("cy/photo.html", jpeg.clone()),
        ("cy/drawing.svg", b"<svg><script>alert(1)</script></svg>".to_vec()),
        ("cy/page.png", b"<html><script>alert(1)</script></html>".to_vec()),
        ("di.docx", document),
    ];
    let expected = [
        ("ada-1.png", png("two")),
        ("ada-2.png", png("ten")),
        ("ben-1.pdf", pdf),
        ("ben-2.png", png("deep")),
        ("cy-1.jpg", jpeg),
        ("di-1.png", png("in")),
    ];
    let expected = BTreeMap::from(expected.map(|(name, bytes)| (name.to_owned(), bytes)));
    let (loose, zipped) = (Desk::new(), Desk::new());
    for (path, bytes) in &files {
        loose.write(&format!("class/{path}"), bytes);
    }
    loose.grade(&[]);
    zipped.write("class.zip", zip(&files)).run(&["class.zip"]).exits(0);
    assert_eq!(copies(&loose), expected);
    assert_eq!(copies(&zipped), expected);
}

#[test]
fn a_rerun_replaces_and_removes_only_its_own_copies() {
    let desk = Desk::new();
    desk.write("class/ada.png", png("old")).write("class/ben.png", png("ben")).grade(&[]);
    desk.write("results/report-files/mine.png", "mine").write("class/ada.png", png("new"));
    desk.write(
        "results/.grade-files",
        desk.read("results/.grade-files") + "report-files/../keep.txt\nreport-files/..\n",
    );
    desk.write("results/keep.txt", "kept");
    std::fs::remove_file(desk.path("class/ben.png")).unwrap();
    desk.grade(&[]);
    let expected = [("ada-1.png".to_owned(), png("new")), ("mine.png".to_owned(), b"mine".to_vec())];
    assert_eq!(copies(&desk), BTreeMap::from(expected));
    assert_eq!(desk.read("results/keep.txt"), "kept");
}

#[test]
fn the_report_names_the_pages_that_it_cannot_show() {
    let desk = Desk::new();
    desk.write("class/ada/0.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1");
    for page in 1..=120 {
        desk.write(&format!("class/ada/{page}.png"), png(""));
    }
    desk.grade(&[]);
    let data = desk.page_data("results/report.html");
    let without_copy = items(&data["students"][0]["scans"]).iter().filter(|scan| scan["file"].is_null());
    let paths = Vec::from_iter(without_copy.map(|scan| text(&scan["path"])));
    assert_eq!(paths, ["ada/0.doc", "ada/100.png and all that follows it"]);
    assert_eq!(copies(&desk).len(), 99);
}

#[test]
fn text_that_may_be_the_answer_is_quoted_for_the_marker() {
    let desk = Desk::new();
    desk.write("class/a.txt", "undo: 5\nother-pear: 6");
    desk.write("class/b.txt", "undo: 5\n\nThe reachable boards: 360");
    desk.write("class/c/answers.txt", "undo: 5").write("class/c/reachabel.txt", "360 of them");
    desk.write("class/d/answers.txt", "undo: 5").write("class/d/notes.txt", "I think half.");
    desk.grade(&[]);
    let data = desk.page_data("results/report.html");
    let quoted = items(&data["answers"]).iter().filter_map(|answer| answer["doubtful"]["text"].as_str());
    let mut quoted = Vec::from_iter(quoted);
    quoted.dedup();
    assert_eq!(quoted, ["other-pear: 6", "The reachable boards: 360", "360 of them", "I think half."]);
}

#[test]
fn feedback_stops_promising_a_person_once_one_has_marked() {
    let desk = Desk::new();
    desk.write("class/ada.png", png("")).write("class/jun.txt", "undo: 5\nother-pear: 6").grade(&[]);
    assert_has(&desk.read("results/feedback/ada.txt"), "Not used: ada.png");
    assert_has(&desk.read("results/feedback/jun.txt"), "A person will look");

    desk.write("marks.csv", "student,question,points\nada,route,3\njun,other-pair,0\n");
    let results = desk.grade(&["--marks", "marks.csv"]);
    assert_lacks(&desk.read("results/feedback/ada.txt"), "Not used");
    assert!(items(&results["unused"]).is_empty());
    let feedback = text(&answer(&results, "jun", "other-pair")["feedback"]);
    assert_has(feedback, "A person gave this 0.");
    assert_lacks(feedback, "A person will look");
    assert_has(feedback, "No answer was found");

    desk.write("marks.csv", "student,question,points\njun,other-pair,1\n");
    let results = desk.grade(&["--marks", "marks.csv"]);
    assert_lacks(text(&answer(&results, "jun", "other-pair")["feedback"]), "No answer was found");
}
