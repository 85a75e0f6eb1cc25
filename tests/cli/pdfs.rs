//! Typed PDFs, which may earn full marks and never lose any.

use crate::notebooks::{code, notebook, printed};
use crate::support::*;
use serde_json::Value;
use std::io::Write;

fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    let mut deflated = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    deflated.write_all(data).unwrap();
    let data = deflated.finish().unwrap();
    let head = format!("<< /Filter /FlateDecode /Length {} {entries} >>\nstream\n", data.len());
    [head.as_bytes(), &data, b"\nendstream"].concat()
}

/// Objects are numbered from 1, and the first is the catalog.
fn file(objects: &[Vec<u8>]) -> Vec<u8> {
    let (mut bytes, mut table) = (b"%PDF-1.5\n".to_vec(), String::from("0000000000 65535 f \n"));
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", bytes.len());
        bytes.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (objects.len() + 1, bytes.len());
    let end = format!(
        "xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n"
    );
    [bytes, end.into()].concat()
}

const COURIER: &str = "<< /Type /Font /Subtype /Type1 /BaseFont /Courier >>";

/// The font `/F` is object 3, and `/X` is object 4, the first of `others`.
fn document(pages: &[String], page_entries: &str, font: &str, others: &[Vec<u8>]) -> Vec<u8> {
    let first = 4 + others.len();
    let kids = String::from_iter((0..pages.len()).map(|at| format!("{} 0 R ", first + 2 * at)));
    let resources = "/Resources << /Font << /F 3 0 R >> /XObject << /X 4 0 R >> >>";
    let tree = format!(
        "<< /Type /Pages /Kids [{kids}] /Count {} /MediaBox [0 0 612 792] {resources} >>",
        pages.len()
    );
    let mut objects = vec!["<< /Type /Catalog /Pages 2 0 R >>".into(), tree.into(), font.into()];
    objects.extend_from_slice(others);
    for content in pages {
        let page =
            format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R {page_entries} >>", objects.len() + 2);
        objects.extend([page.into(), stream("", content.as_bytes())]);
    }
    file(&objects)
}

fn pdf(pages: &[String]) -> Vec<u8> {
    document(pages, "", COURIER, &[])
}

/// The instructions that draw `text`, from the height `top` down.
fn typed(top: u32, text: &str) -> String {
    format!(
        "BT /F 10 Tf 12 TL 72 {top} Td {} ET\n",
        String::from_iter(text.lines().map(|line| format!("({line}) Tj T* ")))
    )
}

fn one_page(text: &str) -> Vec<u8> {
    pdf(&[typed(700, text)])
}

fn routes(files: &[Vec<u8>]) -> Vec<Value> {
    let desk = Desk::new();
    desk.write("rubric.toml", homework());
    for (at, bytes) in files.iter().enumerate() {
        desk.write(&format!("class/s{at}/report.pdf"), bytes);
    }
    items(&desk.grade(&[])["students"]).iter().map(|student| student["answers"][0].clone()).collect()
}

#[test]
fn a_right_route_earns_full_marks() {
    let column = SHORTEST.replace(' ', "\n");
    let (above, below) = column.split_at(16);
    let kerned = SHORTEST.replace(' ', ") -400 (");
    let coded = String::from_iter(SHORTEST.bytes().map(|byte| format!("01{byte:02x}")));
    let composite = "<< /Subtype /Type0 /Encoding /Identity-H /ToUnicode 4 0 R /DescendantFonts [<< /W [288 320 500] >>] >>";
    let map = b"1 beginbfchar <0120> <0020> endbfchar 1 beginbfrange <0130> <0139> <0030> endbfrange";
    let files = [
        one_page(SHORTEST),
        pdf(&[
            typed(200, above) + &typed(40, "1"),
            typed(760, "Page 2 of 2") + &typed(700, below) + &typed(40, "- 2 -"),
        ]),
        pdf(&[format!("BT /F 10 Tf 72 700 Td [({kerned})] TJ ET")]),
        pdf(&[format!("0 1 -1 0 612 0 cm {}", typed(500, SHORTEST))]),
        pdf(&[typed(700, SHORTEST) + "1 0 0 1 0.3 0 cm " + &typed(700, SHORTEST)]),
        pdf(&[typed(700, SHORTEST) + "72 698 200 0.5 re f"]),
        document(&[format!("BT /F 10 Tf 72 700 Td <{coded}> Tj ET")], "", composite, &[stream("", map)]),
        document(
            &["/X Do".into()],
            "",
            COURIER,
            &[stream("/Subtype /Form", typed(700, SHORTEST).as_bytes())],
        ),
        document(
            &[typed(700, SHORTEST)],
            "",
            "null",
            &[stream("/Type /ObjStm /N 1 /First 4", format!("3 0 {COURIER}").as_bytes())],
        ),
    ];
    for (at, answer) in routes(&files).iter().enumerate() {
        assert_eq!((&answer["score"], &answer["review"]), (&10.into(), &Value::Null), "{at}: {answer}");
    }
}

#[test]
fn anything_less_waits_for_a_person() {
    let right = typed(700, SHORTEST);
    let files = [
        one_page(LONGER),
        one_page("1 2 3"),
        one_page("My report"),
        pdf(&[right.clone() + "72 703 m 120 703 l S"]),
        pdf(&[format!("1 g {right}")]),
        pdf(&[format!("3 Tr {right}")]),
        pdf(&[typed(900, SHORTEST)]),
        document(std::slice::from_ref(&right), "/Annots [<< /Subtype /StrikeOut >>]", COURIER, &[]),
        one_page(SHORTEST).split_last_chunk::<8>().unwrap().0.to_vec(),
    ];
    for (at, answer) in routes(&files).iter().enumerate() {
        assert_eq!((text(&answer["verdict"]), &answer["pending"]), ("pending", &10.into()), "{at}: {answer}");
    }
}

#[test]
fn a_costly_file_waits_for_a_person() {
    let form = |content: String| {
        document(&["/X Do".into()], "", COURIER, &[stream("/Subtype /Form", content.as_bytes())])
    };
    let tree =
        |level: usize| format!("<< /Kids [{}] >>", format!("{} 0 R ", level + 1).repeat(50)).into_bytes();
    let mut wide = vec![b"<< /Pages 2 0 R >>".to_vec()];
    wide.extend((2..12).map(tree).chain([b"<< /Type /Page >>".to_vec()]));
    let map = b"1 beginbfrange <00000000> <ffffffff> <0030> endbfrange";
    let files = [
        form("/X Do /X Do".into()),
        form(" ".repeat(80 << 20)),
        form("[".repeat(1 << 20)),
        form("q ".repeat(1 << 20)),
        form(typed(700, &"1".repeat(1 << 19)).repeat(20)),
        file(&["<< /Pages 2 0 R >>".into(), "<< /Kids [2 0 R 2 0 R] >>".into()]),
        file(&wide),
        file(&["<</A ".repeat(100_000).into()]),
        document(&[typed(700, "1")], "", "<< /ToUnicode 4 0 R >>", &[stream("", map)]),
    ];
    assert!(routes(&files).iter().all(|answer| answer["verdict"] == "pending"));
}

#[test]
fn each_answer_of_a_sheet_stands_alone() {
    let sheet =
        one_page(&format!("route: {SHORTEST}\nafter-five:\n_ 5 2\n4 1 3\nundo: 99\nexplain: Because."));
    let desk = Desk::new();
    desk.write("class/alone/answers.pdf", &sheet);
    desk.write("class/beside/route.pdf", one_page(LONGER)).write("class/beside/route.txt", SHORTEST);
    desk.write("class/wrong/route.pdf", one_page(SHORTEST)).write("class/wrong/route.txt", "1 2");
    desk.write("class/rest/report.pdf", &sheet).write("class/rest/undo.txt", "5");
    let results = desk.grade(&[]);
    let verdict = |id, question| text(&answer(&results, id, question)["verdict"]);
    assert_eq!(
        ["route", "after-five", "undo", "explain"].map(|question| verdict("alone", question)),
        ["correct", "correct", "pending", "pending"]
    );
    assert_eq!(["beside", "wrong", "rest"].map(|id| verdict(id, "route")), ["correct", "wrong", "correct"]);
    assert_eq!(verdict("rest", "undo"), "correct");
}

#[test]
fn a_notebook_beside_a_report_costs_nothing() {
    let desk = Desk::new();
    for (id, in_report, in_notebook) in [("a", SHORTEST, "1 2"), ("b", "1 2", SHORTEST), ("c", "1 2", "1 2")]
    {
        desk.write(&format!("class/{id}/report.pdf"), one_page(in_report));
        desk.write(&format!("class/{id}/hw.ipynb"), notebook(&[code(&[printed(in_notebook)])]));
    }
    let results = desk.grade(&[]);
    let totals = ["a", "b", "c"].map(|id| ["score", "pending"].map(|key| student(&results, id)[key].clone()));
    assert_eq!(totals, [[10, 30], [10, 30], [0, 40]]);
}

#[test]
fn a_report_that_differs_from_the_other_work_goes_to_a_person() {
    let (right, wrong) = (format!("Solution: {SHORTEST}"), format!("Solution: {}", &SHORTEST[..9]));
    let cases = [
        ("hw.ipynb", &wrong, &right, true),
        ("hw.ipynb", &right, &wrong, true),
        ("hw.ipynb", &right, &right, false),
        ("out.txt", &right, &wrong, true),
        ("route.txt", &wrong, &right, true),
        ("route.txt", &wrong, &wrong, false),
    ];
    let desk = Desk::new();
    desk.write("rubric.toml", homework());
    for (at, (name, typed, in_report, _)) in cases.into_iter().enumerate() {
        let content = if name == "hw.ipynb" { notebook(&[code(&[printed(typed)])]) } else { typed.clone() };
        desk.write(&format!("class/s{at}/{name}"), content);
        desk.write(&format!("class/s{at}/report.pdf"), one_page(in_report));
    }
    for (student, case) in items(&desk.grade(&[])["students"]).iter().zip(cases) {
        assert_eq!(student["answers"][0]["review"].is_string(), case.3, "{case:?}");
    }
}

#[test]
fn an_only_scan_may_hold_the_whole_sheet_whatever_its_name() {
    let desk = Desk::new();
    desk.write("class/typed/route.pdf", one_page(&format!("route: {SHORTEST}\nshortest: 17\nundo: 99")));
    desk.write("class/photo/route.jpg", b"\xff\xd8\xff\xe0");
    let results = desk.grade(&["--accept-unreviewed"]);
    let verdicts = ["route", "shortest", "undo"].map(|id| text(&answer(&results, "typed", id)["verdict"]));
    assert_eq!(verdicts, ["correct", "correct", "pending"]);
    assert_eq!(student(&results, "photo")["pending"], 40);
}

#[test]
fn an_essay_that_may_be_in_a_photo_has_no_proposal() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework_with_essay());
    for (id, photo) in [("ada", "IMG_1.jpg"), ("ben", "route.jpg")] {
        desk.write(&format!("class/{id}/route.txt"), SHORTEST);
        desk.write(&format!("class/{id}/{photo}"), b"\xff\xd8\xff\xe0");
    }
    for student in items(&desk.grade(&["--accept-unreviewed"])["students"]) {
        assert_eq!([&student["score"], &student["pending"]], [10, 2]);
    }
}

/// The fingerprint is the one that version 0.1.0, which read no PDF, gave this file.
#[test]
fn a_typed_mark_for_a_pdf_still_holds() {
    let page = typed(700, SHORTEST);
    let objects = [
        "<< /Pages 2 0 R >>",
        "<< /Type /Page /MediaBox [0 0 612 792] /Contents 3 0 R /Resources << /Font << /F 4 0 R >> >> >>",
        &format!("<< >>\nstream\n{page}endstream"),
        COURIER,
    ];
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("class/ada.pdf", file(&objects.map(Vec::from)));
    desk.write("marks.csv", "student,question,points,fingerprint\nada,route,7,h8ced78fe7d3b5a57\n");
    assert_eq!(student(&desk.grade(&[]), "ada")["score"], 10);
    assert_eq!(student(&desk.grade(&["--marks", "marks.csv"]), "ada")["score"], 7);
}
