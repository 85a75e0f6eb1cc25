//! Files as they are saved, and the file among other files.

use crate::support::*;
use std::io::{Cursor, Write};

pub fn zip<C: AsRef<[u8]>>(entries: &[(&str, C)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(2))).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn docx(body: &str) -> Vec<u8> {
    zip(&[(
        "word/document.xml",
        format!("<?xml version='1.0'?><w:document xmlns:w='w'><w:body>{body}</w:body></w:document>"),
    )])
}

pub fn ods(rows: &str) -> Vec<u8> {
    zip(&[(
        "content.xml",
        format!("<office:spreadsheet><table:table>{rows}</table:table></office:spreadsheet>"),
    )])
}

/// Each cell is a reference such as `B2` and a text.
pub fn xlsx(cells: &[(&str, &str)]) -> Vec<u8> {
    let cell = |(at, value): &(&str, &str)| match value.parse::<u32>() {
        Ok(_) => format!("<row><c r='{at}'><v>{value}</v></c></row>"),
        Err(_) => format!("<row><c r='{at}' t='inlineStr'><is><t>{value}</t></is></c></row>"),
    };
    let relation = |kind, target| {
        format!(
            "<Relationships><Relationship Id='r1' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}' Target='{target}'/></Relationships>"
        )
    };
    zip(&[
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            "<workbook xmlns:r='r'><sheets><sheet name='A' sheetId='1' r:id='r1'/></sheets></workbook>"
                .into(),
        ),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/worksheets/sheet1.xml",
            format!(
                "<worksheet><sheetData>{}</sheetData></worksheet>",
                String::from_iter(cells.iter().map(cell))
            ),
        ),
    ])
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// A name, a route of 10 points, and a board of 2 with a gap where the format has tables.
fn sheets() -> Vec<(&'static str, Vec<u8>)> {
    let plain = format!("name: Zoë Müller\nroute: {SHORTEST}\nafter-five:\n_ 5 2\n4 1 3\n");
    let paragraph = |text: &str| {
        format!("<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>")
    };
    let table = |row: &str, cell: &dyn Fn(&str) -> String| {
        String::from_iter(
            [["", "5", "2"], ["4", "1", "3"]]
                .map(|cells| format!("<{row}>{}</{row}>", cells.map(cell).concat())),
        )
    };
    let word = [
        paragraph("name: Zo&#235; Müller"),
        paragraph(&format!(
            "ro</w:t></w:r><w:del><w:r><w:delText>9 </w:delText></w:r></w:del><w:r><w:t>ute: {SHORTEST}"
        )),
        paragraph("after-five:"),
        format!("<w:tbl>{}</w:tbl>", table("w:tr", &|cell| format!("<w:tc>{}</w:tc>", paragraph(cell)))),
    ];
    let html = format!(
        "<!DOCTYPE html><title>route: 1</title><style>p{{}}</style><p>name: Zo&euml; Müller<p><b>route:</b>\n {}<h2>After five</h2><table>{}</table>",
        SHORTEST.replace(' ', "&nbsp;"),
        table("tr", &|cell| format!("\n<td>{cell}"))
    );
    let rtf = format!(
        "{{\\rtf1\\ansi\\ansicpg1252{{\\fonttbl\\f0 Helvetica 12;}}{{\\*\\generator 1 2 3}}name: Zo\\'eb M\\u252?ller\\\n{{\\b route:}} {SHORTEST}\\par after-five:\\par\\trowd\\intbl\\cell 5\\cell 2\\cell\\row\\trowd 4\\cell 1\\cell 3\\cell\\row}}"
    );
    let cell = |text: &str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |cells: &[&str]| {
        format!(
            "<table:table-row>{}<table:table-cell table:number-columns-repeated='16000'/></table:table-row>",
            String::from_iter(cells.iter().map(|text| cell(text)))
        )
    };
    let rows = [
        row(&["name", "Zoë Müller"]),
        row(&["route", SHORTEST]),
        row(&["after-five", "", "5", "2"]),
        row(&["", "4", "1", "3"]),
    ]
    .concat();
    let book = [
        ("A1", "name"),
        ("B1", "Zoë Müller"),
        ("A2", "route"),
        ("B2", SHORTEST),
        ("A3", "after-five"),
        ("C3", "5"),
        ("D3", "2"),
        ("B4", "4"),
        ("C4", "1"),
        ("D4", "3"),
    ];
    vec![
        ("txt", format!("\u{feff}{}", plain.replace('\n', "\r\n")).into()),
        ("txt", plain.replace('\n', "\r").into()),
("txt", plain.replace("route:", "\x1b[1;32mroute:\x1b[0m").into()),
        ("txt", plain.replace(": ", "：\u{3000}").replace('5', "５").replace("1 2", "1\u{a0}2\u{200b}").into()),
        ("txt", utf16(&format!("\u{feff}{plain}"), u16::to_le_bytes)),
        ("txt", utf16(&format!("\u{feff}{plain}"), u16::to_be_bytes)),
        ("txt", utf16(&plain, u16::to_le_bytes)),
        ("txt", utf16(&plain, u16::to_be_bytes)),
        ("txt", plain.chars().map(|c| c as u8).collect()),
        ("docx", docx(&word.concat())),
        ("txt", docx(&word.concat())),
        ("html", html.into()),
        ("rtf", rtf.into()),
        ("ods", ods(&(rows + "<table:table-row table:number-rows-repeated='1048000'><table:table-cell/></table:table-row>"))),
        ("xlsx", xlsx(&book)),
        ("csv", format!("sep=;\r\nname;Zoë Müller\r\nroute;{SHORTEST}\r\nafter-five;\"_ 5 2\n4 1 3\"").into()),
        ("csv", format!("name,Zoë Müller,,\nroute,{SHORTEST},,\nafter-five,,5,2\n,4,1,3").into()),
        ("toml", format!("name = 'Zoë Müller'\n[answers]\nroute = '{SHORTEST}'\nafter-five = [\n [0, 5, 2],\n [4, 1, 3],\n]").into()),
        ("json", serde_json::to_vec_pretty(&serde_json::json!({"name": "Zoë Müller", "route": SHORTEST, "after-five": [[null, 5, 2], [4, 1, 3]]})).unwrap()),
    ]
}

#[test]
fn every_kind_of_file_gives_the_same_marks_loose_or_zipped() {
    let desk = Desk::new();
    for (at, (extension, bytes)) in sheets().into_iter().enumerate() {
        let zipped = zip(&[
            (&*format!("hw/Answers (1).{extension}"), &bytes[..]),
            ("__MACOSX/hw/._answers", b"\0"),
            ("hw/solve.py", b"route = [1]"),
        ]);
        desk.write(&format!("class/nested{at}/hw.zip"), zip(&[("inner.zip", &zipped)]));
        desk.write(&format!("class/zipped{at}.zip"), zipped)
            .write(&format!("class/loose{at}.{extension}"), bytes);
    }
    for student in items(&desk.grade(&[])["students"]) {
        assert_eq!((&student["score"], &student["name"]), (&12.into(), &"Zoë Müller".into()), "{student}");
    }
}

#[test]
fn struck_out_moves_and_repeated_keys_are_not_guessed_at() {
    let desk = Desk::new();
    desk.write("class/a.html", format!("<p>{SHORTEST} <s>1 1</s></p>"))
        .write("class/b.json", format!("{{\"route\": [1], \"route\": \"{SHORTEST}\"}}"));
    desk.write("class/d.html", format!("<s>old<br>route: {SHORTEST}</s>"))
        .write("class/e.rtf", format!("{{\\rtf1{{\\strike old\\par {SHORTEST}}}}}"));
    desk.write(
        "class/f.html",
        format!("<p>{SHORTEST}<span style='text-decoration:line-through'> 1 1</span>"),
    );
    let mut twice = zip(&[("route.txt", "1"), ("route.tx2", SHORTEST)]);
    for at in memchr::memmem::find_iter(&twice.clone(), b"tx2") {
        twice[at + 2] = b't';
    }
    desk.write("class/g.zip", twice);
    desk.write(
        "class/c.docx",
        docx("<w:p><w:r><w:t>1 2 3</w:t></w:r><w:r><w:rPr><w:strike/></w:rPr><w:t> 1 5</w:t></w:r></w:p>"),
    );
    let results = desk.grade(&[]);
    for student in items(&results["students"]) {
        assert_eq!(answer(&results, text(&student["id"]), "route")["verdict"], "unreadable", "{student}");
    }
}

#[test]
fn the_route_is_found_among_other_files() {
    let desk = Desk::new();
    for (at, name) in ["Route.TXT", "route (1).txt", "route.txt.txt", "route", "hw/route.out", "nodePath.txt"]
        .iter()
        .enumerate()
    {
        desk.write(&format!("class/s{at}/{name}"), SHORTEST)
            .write(&format!("class/s{at}/input.txt"), "5 0 1\n4 3 2");
        desk.write(&format!("class/s{at}/route.py"), "print([1, 2, 3])")
            .write(&format!("class/s{at}/debug.log"), "1 2 3");
        desk.write(&format!("class/s{at}/README.md"), "Run solve.py with Python 3.");
    }
    desk.write("class/two/a.txt", SHORTEST).write("class/two/b.txt", "1 2 3 1 5 x 4 1 3 2");
    let results = desk.grade(&[]);
    assert_eq!(
        items(&results["students"]).iter().map(|student| student["score"].clone()).collect::<Vec<_>>(),
        [10, 10, 10, 10, 10, 10, 0]
    );
    assert_eq!(answer(&results, "two", "route")["verdict"], "unreadable");
    assert_eq!(items(&results["unused"]).len(), 6 * 4);
}

#[test]
fn the_graders_own_files_are_no_answers() {
    let desk = Desk::new();
    desk.write("answers.txt", format!("route: {SHORTEST}\nundo: 5"))
        .write("README.md", "route: give your route here")
        .run(&["init"]);
    desk.write("saved.txt", desk.run(&["check", "."]).says("Score: 10.75 of").out)
        .run(&["check", "."])
        .says("Score: 10.75 of");
}

#[test]
fn a_pdf_or_a_photo_waits_for_a_person() {
    let desk = Desk::new();
    desk.write("class/pdf/homework.pdf", format!("%PDF-1.4\n{SHORTEST}"))
        .write("class/named/route.png", b"\x89PNG\r\n")
        .write("class/named/undo.txt", "5");
    desk.write("class/pasted.docx", zip(&[("word/document.xml", "<w:p/>"), ("word/media/image1.png", "")]));
    desk.write("class/beside/route.txt", SHORTEST).write("class/beside/IMG_1.jpg", b"\xff\xd8\xff\xe0");
    let results = desk.grade(&[]);
    assert_eq!(
        ["pdf", "pasted", "named", "beside"].map(|id| student(&results, id)["pending"].as_f64().unwrap()),
        [40.0, 40.0, 39.25, 30.0]
    );
    assert_eq!(answer(&results, "beside", "trace")["review"], "the answer may be in beside/IMG_1.jpg");
}

#[test]
fn rubrics_and_marks_as_notepad_and_excel_save_them() {
    let desk = Desk::new();
    let toml = format!("\u{feff}title = 'Übung'\n{}", rubric(LESSON_PUZZLE, "kind = 'text'\npoints = 5"));
    desk.write("rubric.toml", utf16(&toml.replace('\n', "\r\n"), u16::to_le_bytes))
        .write("class/zoë.txt", "words");
    let latin = "sep=;\r\nstudent;question;points;comment\r\nzoë;q;2,5;très bien écrit\r\n"
        .chars()
        .map(|c| c as u8)
        .collect::<Vec<u8>>();
    for marks in [
        latin,
        utf16(
            "\u{feff}student\tquestion\tpoints\tcomment\r\nzoë\tq\t2,5\ttrès bien écrit\r\n",
            u16::to_le_bytes,
        ),
    ] {
        let results = desk.write("marks.csv", marks).grade(&["--marks", "marks.csv"]);
        let answer = answer(&results, "zoë", "q");
        assert_eq!((&answer["score"], text(&answer["mark"]["comment"])), (&2.5.into(), "très bien écrit"));
    }
}

#[test]
fn a_documents_own_numbering_labels_the_answers() {
    let item = |text| {
        format!(
            "<w:p><w:pPr><w:numPr><w:numId w:val='3'/></w:numPr></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"
        )
    };
    let desk = Desk::new();
    desk.write("class/a.docx", docx(&["1, 2", "1, 3, 5", "3"].map(item).concat()))
        .write("class/b.html", "<ol><li>1, 2<li><p>1, 3, 5</p><li>3</ol>");
    desk.write(
        "class/c.xlsx",
        xlsx(&[
            ("A1", "undo"),
            ("B1", "5"),
            ("A2", "after-five"),
            ("B3", "5"),
            ("C3", "2"),
            ("A4", "4"),
            ("B4", "1"),
            ("C4", "3"),
        ]),
    );
    let results = desk.grade(&[]);
    assert_eq!(["a", "b", "c"].map(|id| student(&results, id)["score"].as_f64().unwrap()), [3.0, 3.0, 2.75]);
}

#[test]
fn a_zero_that_other_text_might_have_prevented_goes_to_review() {
    let desk = Desk::new();
    desk.write("class/damaged/undo.txt", "5").write("class/damaged/homework.docx", b"PK\x03\x04\0\0");
    desk.write("class/second/route.txt", "1 2").write("class/second/route_final.txt", SHORTEST);
    desk.write("class/total.txt", format!("{SHORTEST} 17"))
        .write("class/pairs.txt", "(0, 1) -> (0, 2) -> (1, 2)");
    desk.write("class/lettered.txt", format!("part a: {SHORTEST}\npart b: it is 17"));
    let results = desk.grade(&[]);
    for id in ["damaged", "second", "total", "pairs"] {
        assert!(answer(&results, id, "route")["review"].is_string(), "{id}");
    }
    assert!(answer(&results, "lettered", "fixed-tiles")["review"].is_string());
}
