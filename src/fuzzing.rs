//! Entry points for the targets in `fuzz/`. They exist only in a build for fuzzing or for tests.

#[cfg(test)]
mod tests;

use crate::base::source::{Mistakes, Source};
use crate::course::marks::{ClassRecord, Homework, MarksFile, mark_class};
use crate::course::roster::{MatchHints, Roster};
use crate::grading::NoRunner;
use crate::grading::marksheet::{Disclosure, Verdict};
use crate::grading::rubric::{Limits, Rubric};
use crate::intake::decode::{self, Allowance};
use crate::intake::platform;
use crate::intake::submission::{FolderItem, Submission};
use crate::output::report::{feedback, json, junit};
use crate::search::{Budget, Solver};
use crate::{course, grading};
use std::sync::LazyLock;

fn load(text: &str) -> Result<Rubric, Mistakes> {
    let limits = Limits { nodes: Some(20_000), memory_mib: Some(4) };
    Rubric::read(&Source::new("rubric.toml", text), &Solver::new(Budget::GRADING), limits)
}

/// Every kind of question, on boards with each rule that changes how text is read.
static RUBRICS: LazyLock<Vec<Rubric>> = LazyLock::new(|| {
    let questions = include_str!("../tests/fuzz/questions.toml");
    let puzzles = [
        ("5 _ 1 / 4 3 2", "1 2 3"),
        ("1 2 / _ 3 / 4 5", "3 5"),
        ("1 2 3 4 / 5 6 7 8 / 9 10 _ 11", "10 6"),
        ("1 _ 2 / _ 2 1", "1 right"),
        ("1 _ 2", "2 2"),
    ];
    let rubric = |(start, moves)| {
        format!("[puzzles.main]\nstart = '{start}'\n{}", questions.replace("{moves}", moves))
    };
    let set = "puzzles.main.starts = ['1 2 3 / _ 4 5', '5 _ 1 / 4 3 2']
        questions = [{ id = 'route', kind = 'route', points = 1 }, { id = 'h', kind = 'manhattan', points = 1 }]";
    puzzles.map(rubric).into_iter().chain([set.into()]).map(|text| load(&text).unwrap()).collect()
});

/// The first byte chooses among `choices`.
fn choose<'a, T>(choices: &'a [T], data: &'a [u8]) -> (&'a T, &'a [u8]) {
    let (first, rest) = data.split_first().unwrap_or((&0, &[]));
    (&choices[usize::from(*first) % choices.len()], rest)
}

/// The readers of routes, or of all other answers.
pub fn answer(data: &[u8], routes: bool) {
    let (rubric, text) = choose(&RUBRICS, data);
    let source = Source::new("answer.txt", decode::tidy(String::from_utf8_lossy(text).into_owned()));
    for question in rubric.questions.iter().filter(|question| question.is_route() == routes) {
        let (answer, _) = grading::judge_text(question, source.whole());
        assert!(answer.score <= question.column.max);
        assert!(
            answer.verdict != Verdict::Unreadable || answer.feedback_at(Disclosure::Marks).len() < 10_000
        );
    }
}

/// A whole submission: encodings, archives, documents and sheets, through to the outputs.
pub fn submission(data: &[u8]) {
    let (name, bytes) = choose(
        &[
            "answers.txt",
            "route.txt",
            "a.csv",
            "a.json",
            "a.toml",
            "a.html",
            "a.zip",
            "a.ipynb",
            "a.pdf",
            "a.log",
        ],
        data,
    );
    let student = grading::grade(
        &RUBRICS[0],
        &mut Submission::in_memory("a", vec![(name.to_string(), bytes.into())]),
        &NoRunner,
    );
    let book = grading::marksheet(&RUBRICS[0], vec![student], Vec::new());
    assert!(!feedback::render(&book, &book.students[0]).contains('\x1b'));
    junit::write(&mut std::io::sink(), &book).unwrap();
    json::write(&mut std::io::sink(), &book, book.rubric.disclosure, &[]).unwrap();
}

/// Rich text and HTML, and the XML inside office files without the zip around it.
pub fn document(data: &[u8]) {
    let (part, bytes) =
        choose(&["rtf", "html", "word/document.xml", "content.xml", "xl/worksheets/sheet1.xml"], data);
    let bytes = match *part {
        "rtf" => [b"{\\rtf1", bytes].concat(),
        "html" => [b"<html>", bytes].concat(),
        _ => package(part, bytes),
    };
    let _ = decode::document("answers", &bytes, &mut Allowance::full());
}

/// A notebook.
pub fn notebook(data: &[u8]) {
    let _ = decode::document("a.ipynb", data, &mut Allowance::full());
}

/// A whole PDF, or the instructions of its one page and of its font's character map.
pub fn pdf(data: &[u8]) {
    let head = b"%PDF-1.4 1 0 obj <</Pages 2 0 R>> 2 0 obj <</Type/Page/MediaBox[0 0 612 792]/Contents 3 0 R\
        /Resources<</Font<</F<<>>/G<</ToUnicode 3 0 R>>>>/XObject<</X 3 0 R>>>>>> 3 0 obj <</Subtype/Form>> stream\n";
    let bytes = match choose(&[true, false], data) {
        (true, whole) => whole.to_vec(),
        (false, page) => [head, page, b"\nendstream /Root 1 0 R %%EOF"].concat(),
    };
    let _ = decode::pdf_document(&bytes, &mut Allowance::of(1 << 20));
}

fn package(part: &str, bytes: &[u8]) -> Vec<u8> {
    use std::io::Write;
    let relation = |kind, target| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(
            "<Relationships><Relationship Id='r' Type='{kinds}/{kind}' Target='{target}'/></Relationships>"
        )
    };
    let (root, sheets) =
        (relation("officeDocument", "xl/workbook.xml"), relation("worksheet", "worksheets/sheet1.xml"));
    let workbook = b"<workbook xmlns:r='r'><sheets><sheet name='A' r:id='r'/></sheets></workbook>";
    let parts = [
        (part, bytes),
        ("_rels/.rels", root.as_bytes()),
        ("xl/_rels/workbook.xml.rels", sheets.as_bytes()),
        ("xl/workbook.xml", workbook),
    ];
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(
            name,
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn rubric(data: &[u8]) {
    if let Ok(Ok(rubric)) = decode::plain_text(data).map(|text| load(&text)) {
        assert!(rubric.questions.iter().all(|question| !question.solved_column().id.is_empty()));
    }
}

pub fn marks(data: &[u8]) {
    if let Ok(file) = MarksFile::read("marks.csv", data, true) {
        let student = grading::grade(
            &RUBRICS[0],
            &mut Submission::in_memory("a", vec![("a.txt".into(), "explain: words".into())]),
            &NoRunner,
        );
        let mut book = grading::marksheet(&RUBRICS[0], vec![student], Vec::new());
        let transcripts = grading::transcript::Transcripts::new(&RUBRICS[0]);
        let _ = mark_class(
            &mut book,
            (&Homework::default(), &transcripts),
            (ClassRecord::default(), false),
            &mut [file],
        );
    }
}

/// Before a zero byte, a download's names, which are also each file's text; after it, a roster.
pub fn roster(data: &[u8]) {
    let (names, table) = data.split_at(data.iter().position(|&byte| byte == 0).unwrap_or(0));
    let names = String::from_utf8_lossy(names);
    let items = FolderItem::in_memory(
        names.lines().take(8).map(|name| (name.into(), names.replace("\\n", "\n").into())).collect(),
    );
    let hints = platform::DownloadHints {
        name: "class",
        is_zip: true,
        platform: None,
        assignment: None,
        title: "HW",
        is_expected: &|name| name == "route.txt",
        is_student: &|name| name == "ada",
    };
    let Ok((class, platform)) = platform::read(items, &hints) else { return };
    let Ok(mut roster) = Roster::read("roster.csv", table.strip_prefix(&[0]).unwrap_or(table), &[]) else {
        return;
    };
    let column = roster.choose_column(None, "HW");
    let ungraded = roster
        .assign_work(
            vec![course::roster::WorkSource { name: "class".into(), work: class.class_work, platform }],
            &MatchHints { labels: Some(&RUBRICS[0].labels), ..MatchHints::default() },
            &mut Vec::new(),
        )
        .unwrap();
    let mut book = grading::marksheet(
        &RUBRICS[0],
        course::grade_students(&RUBRICS[0], &ungraded, &NoRunner, || {}).unwrap(),
        Vec::new(),
    );
    if let Ok(Some(column)) = column {
        let mut export = |scale| roster.export(&mut book, &column, Some(scale));
        let _ = export(true).or_else(|_| export(false));
    }
}

/// A class's spreadsheet, through to the summary: a CSV file, or the XML of a workbook's sheet.
pub fn responses(data: &[u8]) {
    let (&(is_workbook, has_roster), bytes) = choose(&[(false, false), (false, true), (true, false)], data);
    let bytes = if is_workbook { package("xl/worksheets/sheet1.xml", bytes) } else { bytes.to_vec() };
    let roster = crate::NamedFile::new("roster.csv", "id,name,email\n1,A,a@b\n2,A,\n3,B,\n");
    let options = crate::ClassOptions { roster: has_roster.then_some(roster), ..Default::default() };
    let class = crate::Submissions::from_spreadsheet(crate::NamedFile::new("responses.csv", bytes));
    let said = match crate::grade_class(&RUBRICS[0], class, options, |_, _| {}) {
        Ok(results) => results.summary().to_owned(),
        Err(error) => error.to_string(),
    };
    assert!(!said.contains('\x1b'));
}
