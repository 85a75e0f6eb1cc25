//! What a person types into `review.csv` is applied, or kept, or the run stops and names the row.

use crate::files::xlsx;
use crate::support::*;

const REVIEW: &str = "results/review.csv";

/// The cells of a CSV file, as a spreadsheet holds them. The first row has the headings.
#[derive(Clone)]
struct Sheet(Vec<Vec<String>>);

impl Sheet {
    fn open(desk: &Desk) -> Sheet {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(desk.path(REVIEW)).unwrap();
        Sheet(reader.deserialize().map(Result::unwrap).collect())
    }

    fn cell(&mut self, row: usize, column: &str) -> &mut String {
        let at = self.0[0].iter().position(|heading| heading == column).unwrap();
        &mut self.0[row][at]
    }

    fn with(mut self, student: &str, column: &str, typed: &str) -> Sheet {
        let row = (1..self.0.len()).rfind(|&row| self.cell(row, "student") == student).unwrap();
        *self.cell(row, column) = typed.into();
        self
    }

    fn csv(&self, delimiter: u8) -> String {
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(delimiter).flexible(true).terminator(csv::Terminator::CRLF);
        let mut writer = builder.from_writer(Vec::new());
        self.0.iter().for_each(|row| writer.write_record(row).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    }

    /// The file as Excel saves it where semicolons separate, after it has shown each line in the first column.
    fn in_one_column(&self) -> String {
        let text = self.csv(b',');
        let mut lines =
            Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split(';').map(String::from))));
        let width = lines.iter().map(Vec::len).max().unwrap();
        lines.iter_mut().for_each(|cells| cells.resize(width, String::new()));
        Sheet(lines).csv(b';')
    }

    fn workbook(&self) -> Vec<u8> {
        let mut cells = Vec::new();
        for (row, number) in self.0.iter().zip(1..) {
            cells.extend(row.iter().zip('A'..).map(|(cell, letter)| (format!("{letter}{number}"), cell)));
        }
        xlsx(&Vec::from_iter(cells.iter().map(|(place, cell)| (place.as_str(), cell.as_str()))))
    }
}

const STUDENTS: [&str; 6] = ["ada", "007", "山田", "佐藤", "Łukasz", "123456789012345"];

fn graded_class() -> Desk {
    let desk = Desk::new();
    let essays =
        ["Layers, \"all\" of them", "17", "はい", "one;=1+1\n\n  - two, three", "Zażółć 3 razy", "1/2"];
    desk.write("rubric.toml", homework_with_essay());
    for (id, essay) in STUDENTS.iter().zip(essays) {
        desk.write(&format!("class/{id}.txt"), format!("explain: {essay}"));
    }
    desk.grade(&[]);
    desk
}

fn essay_score(desk: &Desk, id: &str) -> Option<f64> {
    let results = desk.json("results/results.json");
    let essay = answer(&results, id, "explain");
    essay["score"].as_f64().filter(|_| essay["pending"] == 0)
}

/// The text in Windows-1252, with `?` or a similar letter for what that lacks.
fn in_old_code_page(text: &str) -> Vec<u8> {
    text.replace('Ł', "L").chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect()
}

#[test]
fn rows_saved_as_one_quoted_cell_each_are_read() {
    let desk = graded_class();
    let sheet = Sheet::open(&desk)
        .with("ada", "points", "1.5")
        .with("佐藤", "points", "2")
        .with("佐藤", "comment", "a, b");
    let quoted = |line: &str| format!("\"{}\"\r\n", line.replace('"', "\"\""));
    for saved in [sheet.in_one_column(), sheet.csv(b',').lines().map(quoted).collect()] {
        let results = desk.write(REVIEW, saved).grade(&[]);
        assert_eq!([essay_score(&desk, "ada"), essay_score(&desk, "佐藤")], [Some(1.5), Some(2.0)]);
        assert_eq!(answer(&results, "佐藤", "explain")["mark"]["comment"], "a, b");
    }
    // The points are typed into the second column, beside the line.
    let beside = |line: &str| format!("{line}{}\n", if line.contains("ada,explain") { "2" } else { "" });
    let saved: String = sheet.in_one_column().lines().map(beside).collect();
    desk.write(REVIEW, &saved).run(&["class"]).exits(2).says("row 4: ").says("`key`");
    assert_eq!(desk.read(REVIEW), saved);
}

#[test]
fn typing_into_a_column_that_the_run_writes_stops_it() {
    let desk = graded_class();
    let sheet = Sheet::open(&desk);
    for column in ["max", "automatic", "status", "place", "answer", "earlier", "key"] {
        let saved = sheet.clone().with("ada", column, "1.5").csv(b',');
        desk.write(REVIEW, &saved)
            .run(&["class"])
            .exits(2)
            .says(&format!("the column `{column}`"))
            .says("review.csv:");
        assert_eq!(desk.read(REVIEW), saved);
    }
    desk.write(REVIEW, sheet.with("ada", "automatic", "").csv(b',')).grade(&[]);
}

#[test]
fn rows_that_a_person_added_are_kept_or_named() {
    let desk = graded_class();
    let written = Sheet::open(&desk).csv(b',');
    desk.write(REVIEW, format!("{written}ada route 4\n"))
        .run(&["class"])
        .exits(2)
        .says("row 8: this row is not understood");
    desk.write(REVIEW, format!("{written}ada,route,,,,,4\n")).run(&["class"]).exits(2).says("`automatic`");
    desk.write(REVIEW, format!("Marked on Friday\n{written}ada,rout,4\n"));
    for _ in 0..2 {
        desk.run(&["class"]).exits(0).says("on `rout` in");
        assert_has(&desk.read(REVIEW), "ada,rout,4,");
    }
}

#[test]
fn names_that_became_question_marks_match_by_their_fingerprints() {
    let desk = graded_class();
    let sheet = Sheet::open(&desk)
        .with("山田", "points", "1")
        .with("佐藤", "points", "2")
        .with("Łukasz", "points", "0");
    let results = desk.write(REVIEW, in_old_code_page(&sheet.csv(b','))).grade(&[]);
    assert_eq!(
        ["山田", "佐藤", "Łukasz"].map(|id| essay_score(&desk, id)),
        [Some(1.0), Some(2.0), Some(0.0)]
    );
    assert_eq!(results["warnings"], serde_json::json!([]));
}

#[test]
fn a_number_as_a_comment_can_be_read_again() {
    let desk = graded_class();
    desk.write(REVIEW, Sheet::open(&desk).with("ada", "points", "1").with("ada", "comment", "5").csv(b';'));
    for _ in 0..2 {
        assert_eq!(answer(&desk.grade(&[]), "ada", "explain")["mark"]["comment"], "5");
    }
}

#[test]
fn a_workbook_beside_it_applies_and_can_be_edited_again() {
    let desk = graded_class();
    let sheet = Sheet::open(&desk);
    for points in ["1", "2", "2", "1"] {
        desk.write("results/review.xlsx", sheet.clone().with("ada", "points", points).workbook());
        desk.run(&["class"]).exits(0);
        assert_eq!(essay_score(&desk, "ada"), points.parse().ok());
    }
    desk.write(REVIEW, Sheet::open(&desk).with("ada", "points", "0.5").csv(b','));
    for _ in 0..2 {
        desk.grade(&[]);
        assert_eq!(essay_score(&desk, "ada"), Some(0.5));
    }
    desk.write("results/review.ods", [0, 1, 2, 0, 0, 255])
        .run(&["class"])
        .exits(0)
        .says("review.ods is not used");
}

/// Saves a marks file as the report does, with a mark that replaces all of the last run's.
fn overrule_in_report(desk: &Desk, points: u8) {
    let record = desk.json("results/record.json");
    let ids = Vec::from_iter(items(&record["marks"]).iter().map(|mark| text(&mark["id"]))).join(" ");
    let row = format!("ada,explain,{points},m1:{points} replaces {ids}");
    desk.write("results/marks.csv", format!("student,question,points,mark_history\n{row}")).grade(&[]);
}

#[test]
fn a_workbook_that_was_not_edited_never_overrules_a_later_mark() {
    let desk = graded_class();
    let workbook = Sheet::open(&desk).with("ada", "points", "1").workbook();
    desk.write("results/review.xlsx", &workbook).grade(&[]);
    overrule_in_report(&desk, 2);
    for flags in [&["--out", "./results"][..], &["--marks", "results/review.xlsx"], &[]] {
        desk.grade(flags);
        assert_eq!(essay_score(&desk, "ada"), Some(2.0), "{flags:?}");
    }
    std::fs::remove_file(desk.path("results/review.xlsx")).unwrap();
    desk.grade(&[]);
    desk.grade(&[]);
    desk.write("results/review.xlsx", &workbook).grade(&[]);
    assert_eq!(essay_score(&desk, "ada"), Some(2.0));
}

#[test]
fn points_typed_back_to_a_replaced_mark_are_not_ignored_in_silence() {
    let desk = graded_class();
    desk.write(REVIEW, Sheet::open(&desk).with("ada", "points", "1").csv(b',')).grade(&[]);
    let sheet = Sheet::open(&desk);
    desk.write("results/review.xlsx", sheet.clone().with("ada", "points", "0").workbook()).grade(&[]);
    overrule_in_report(&desk, 2);
    desk.write("results/review.xlsx", sheet.workbook()).run(&["class"]).says("points conflict");
}

#[test]
fn a_comment_that_is_reworded_in_one_review_file_takes_the_place_of_the_others() {
    let desk = graded_class();
    let comment = || answer(&desk.grade(&[]), "ada", "explain")["mark"]["comment"].clone();
    desk.write(REVIEW, Sheet::open(&desk).with("ada", "points", "1").with("ada", "comment", "Bad").csv(b','));
    assert_eq!(comment(), "Bad");
    desk.write("results/review.xlsx", Sheet::open(&desk).with("ada", "comment", "Too short").workbook());
    assert_eq!([comment(), comment()], ["Too short"; 2]);
    desk.write(REVIEW, Sheet::open(&desk).with("ada", "comment", "Say more").csv(b','));
    assert_eq!([comment(), comment()], ["Say more"; 2]);
}

#[test]
fn a_marks_file_may_be_a_workbook() {
    let desk = graded_class();
    let rows = [["Student", "Question", "Points", "Comment"], ["ada", "explain", "1", "5"]];
    desk.write("m.xlsx", Sheet(rows.map(|row| row.map(String::from).into()).into()).workbook());
    assert_eq!(answer(&desk.grade(&["--marks", "m.xlsx"]), "ada", "explain")["mark"]["comment"], "5");
    assert_eq!(essay_score(&desk, "ada"), Some(1.0));
}

#[test]
fn a_sheet_that_stayed_open_can_be_saved_over_the_new_file() {
    let desk = graded_class();
    let mut sheet = Sheet::open(&desk);
    // A changed mark in such a sheet may as well be another marker's, so it waits.
    for (id, points) in [("ada", "1"), ("007", "2"), ("ada", "0.5")] {
        sheet = sheet.with(id, "points", points);
        desk.write(REVIEW, sheet.csv(b',')).grade(&[]);
    }
    assert_eq!([essay_score(&desk, "ada"), essay_score(&desk, "007")], [None, Some(2.0)]);
}

#[test]
fn no_part_of_a_cell_becomes_a_formula_where_semicolons_separate() {
    let desk = graded_class();
    let comment = "fine;=1+1; \"@x\t+2\n-3;'=4";
    desk.write(REVIEW, Sheet::open(&desk).with("ada", "comment", &comment.replace('\'', "''")).csv(b','));
    for _ in 0..2 {
        let results = desk.grade(&[]);
        assert_has(text(&answer(&results, "ada", "explain")["feedback"]), comment);
        let written = desk.read(REVIEW);
        let mut cells = written.split([';', '\t', '\n']).map(|cell| cell.trim_start_matches([' ', '"']));
        assert_eq!(cells.find(|cell| cell.starts_with(['=', '+', '-', '@'])), None);
    }
}

/// Changes the sheet as a spreadsheet does by itself, or as a person tidies it, and returns the saved file.
fn save_at_random(mut sheet: Sheet, rng: &mut fastrand::Rng) -> Vec<u8> {
    let delimiter = *rng.choice(b",,;\t").unwrap();
    for cell in sheet.0.iter_mut().flatten() {
        match cell.parse::<f64>() {
            Ok(number) if number > 1e11 => *cell = format!("{number:.5E}").replace('E', "E+"),
            Ok(number) if delimiter == b';' => *cell = number.to_string().replace('.', ","),
            Ok(number) => *cell = number.to_string(),
            Err(_) if cell == "1/2" => *cell = "02-Jan".into(),
            Err(_) => {}
        }
    }
    if rng.bool() {
        rng.shuffle(&mut sheet.0[1..]);
    }
    if rng.u8(..4) == 0 {
        let (from, to) = (rng.usize(..sheet.0[0].len()), rng.usize(..sheet.0[0].len()));
        sheet.0.iter_mut().for_each(|row| row.swap(from, to));
    }
    if rng.bool() {
        sheet.0.insert(rng.usize(1..sheet.0.len()), vec![String::new(); sheet.0[0].len()]);
    }
    let text = if rng.u8(..4) == 0 { sheet.in_one_column() } else { sheet.csv(delimiter) };
    match rng.u8(..3) {
        0 => in_old_code_page(&text),
        1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => format!("\u{feff}{text}").into_bytes(),
    }
}

#[test]
fn after_any_edit_each_typed_mark_is_applied_or_still_in_the_file() {
    let (mut applied, mut stopped) = (0, 0);
    for seed in 0..30 {
        let (desk, mut rng) = (graded_class(), fastrand::Rng::with_seed(seed));
        let mut expected = std::collections::BTreeMap::new();
        for round in 0..4 {
            let (written, mut sheet) = (desk.read(REVIEW), Sheet::open(&desk));
            let (mut typed, mut astray) = (expected.clone(), None);
            for edit in 0..3 {
                let row = rng.usize(1..sheet.0.len());
                let (id, points) = (sheet.cell(row, "student").clone(), format!("1.{round}{edit}7"));
                *sheet.cell(row, "points") = points.clone();
                *sheet.cell(row, "comment") =
                    rng.choice(["", "Good, \"clear\"", "a;b", "two\nlines"]).unwrap().into();
                typed.insert(id, points.parse::<f64>().unwrap());
            }
            if rng.u8(..3) == 0 {
                let (row, column) = (
                    rng.usize(1..sheet.0.len()),
                    rng.choice(["max", "automatic", "status", "answer", "key"].map(String::from)).unwrap(),
                );
                *sheet.cell(row, &column) = format!("0.9{round}1");
                astray = Some(format!("0.9{round}1"));
            }
            let saved = save_at_random(sheet, &mut rng);
            let run = desk.write(REVIEW, &saved).run(&["class"]);
            let context =
                format!("seed {seed}, round {round}: {}\n{}", run.err, String::from_utf8_lossy(&saved));
            if run.code != 0 {
                assert!(astray.is_some() && run.err.contains("review.csv:"), "{context}");
                assert_eq!(std::fs::read(desk.path(REVIEW)).unwrap(), saved);
                desk.write(REVIEW, written);
                stopped += 1;
                continue;
            }
            for id in STUDENTS {
                assert_eq!(essay_score(&desk, id), typed.get(id).copied(), "{id}, {context}");
            }
            if let Some(typed) = astray {
                let is_kept = |cell: &String| cell.replace(',', ".") == typed;
                assert!(Sheet::open(&desk).0.iter().flatten().any(is_kept), "{context}");
            }
            expected = typed;
            applied += 1;
        }
    }
    assert!(applied > 60 && stopped > 10, "{applied} applied, {stopped} stopped");
}
