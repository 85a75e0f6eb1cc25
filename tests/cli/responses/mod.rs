//! A class in one spreadsheet.

pub mod samples;

use crate::files::zip;
use crate::support::*;
use samples::*;
use serde_json::Value;

/// Grades the table as `responses.csv`, or as `responses.xlsx` if it is a workbook.
fn run(desk: &Desk, table: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let name = if table.as_ref().starts_with(b"PK") { "responses.xlsx" } else { "responses.csv" };
    let _ = std::fs::remove_dir_all(desk.path("results"));
    desk.write(name, table).run(&[&[name], flags].concat())
}

fn results(desk: &Desk) -> Value {
    desk.json("results/results.json")
}

#[track_caller]
fn standings_of(table: impl AsRef<[u8]>, flags: &[&str]) -> Vec<String> {
    let desk = desk();
    run(&desk, table, flags).exits(0);
    standings(&results(&desk))
}

fn exports() -> Vec<(&'static str, Rows)> {
    let microsoft_english = "ID|Start time|Completion time|Email|Name|Total points|Quiz feedback";
    let microsoft_spanish =
        "ID|Hora de inicio|Hora de finalización|Correo|Nombre|Total de puntos|Comentarios";
    vec![
        ("Google Forms", google_sheet()),
        ("Google Forms", google_download(["Timestamp", "Username", "Total score", "Score", "Feedback"])),
        (
            "Google Forms",
            google_download(["Zeitstempel", "Nutzername", "Gesamtpunktzahl", "Punktzahl", "Rückmeldung"]),
        ),
        ("Microsoft Forms", microsoft(microsoft_english, ["Points", "Feedback"])),
        ("Microsoft Forms", microsoft(microsoft_spanish, ["Puntos", "Comentarios"])),
        ("Moodle quiz", moodle(MOODLE, "October", ["", "Response", ""])),
        ("Moodle quiz", moodle(MOODLE, "October", ["Question", "Response", "Right answer"])),
        ("Moodle quiz", moodle(MOODLE, "October", ["", "Response", "Right answer"])),
        ("Moodle quiz", moodle(MOODLE_GERMAN, "Oktober", ["Frage", "Antwort", ""])),
        ("Moodle quiz", moodle(MOODLE_GERMAN, "Oktober", ["", "Antwort", "Richtige Antwort"])),
        ("Canvas Classic Quizzes", canvas_classic()),
        ("Canvas New Quizzes", canvas_new()),
        ("spreadsheet", typed()),
    ]
}

#[test]
fn every_export_gets_the_marks_of_the_same_answers_in_folders() {
    let (desk, expected) = (desk(), marks_from_folders());
    for (tool, rows) in exports() {
        for table in [csv(&rows, b','), workbook(&[("Sheet1", &rows)])] {
            let said = run(&desk, &table, &["--roster", "roster.csv"]).exits(0).out;
            let results = results(&desk);
            assert_eq!(marks(&results), expected, "{said}");
            assert_eq!(results["platform"], tool, "{said}");
            assert_eq!(answer(&results, "101", "explain")["text"], ESSAY, "{said}");
        }
        let scores = standings_of(csv(&rows, b','), &[]);
        let mut scores = Vec::from_iter(scores.iter().filter_map(|standing| standing.rsplit(' ').next()));
        scores.sort_unstable();
        assert_eq!(scores, ["1", "13", "13", "7"], "{tool}, with no roster");
    }
}

#[test]
fn the_order_of_rows_and_columns_and_the_way_of_saving_change_no_mark() {
    let (desk, expected, mut rng) = (desk(), marks_from_folders(), fastrand::Rng::with_seed(12));
    for _ in 0..12 {
        let mut rows = google_sheet();
        // A day above 12 settles the order of day and month.
        rows[6][0] = "10/21/2026 8:00:00".into();
        rng.shuffle(&mut rows[1..]);
        let seed = rng.u64(..);
        rows.iter_mut().for_each(|row| fastrand::Rng::with_seed(seed).shuffle(&mut row[1..]));
        rows.insert(rng.usize(1..rows.len()), vec![String::new(); 8]);
        rows.splice(0..0, vec![vec!["Homework 2".to_owned()]; rng.usize(..3)]);
        let text = String::from_utf8(csv(&rows, b",;\t"[rng.usize(..3)])).unwrap();
        let text = text.replace('\n', ["\n", "\r\n", "\r"][rng.usize(..3)]);
        let table = match rng.bool() {
            true => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            false => text.clone().into_bytes(),
        };
        run(&desk, table, &["--roster", "roster.csv"]).exits(0);
        assert_eq!(marks(&results(&desk)), expected, "{text}");
    }
}

#[test]
fn the_run_says_which_column_went_where_and_feedback_names_no_cell() {
    let desk = desk();
    let said = run(&desk, csv(&typed(), b';'), &[]).exits(0).out;
    let columns = "Responses: responses.csv (headings in row 3, 6 responses)
  B   Student ID          -> the student's id
  C   Name                -> the student's name
  D   Route               -> route (by id)
  E   First tiles         -> movable (by label)
  F   Q3                  -> after (by position)
  G   4. count (1 point)  -> count (by id)
  H   Explain             -> explain (by id)
  I   Attempt             -> the number of the attempt
  Not read: A `No.`.";
    assert_has(&said, columns);
    assert_has(&desk.read("results/feedback/102.txt"), "Read as `360`.");
    assert_has(&desk.read("results/feedback/102.txt"), "The answer was left empty.");
    assert_has(&desk.read("results/feedback/103.txt"), "responses.csv, row 4 is from an earlier attempt");
}

#[test]
fn a_doubtful_column_stops_the_run_until_a_flag_settles_it() {
    let (desk, table) = (desk(), "Name,Your moves,How many ways to fill the cells?\nAda,1 2 3,720\n");
    run(&desk, table, &[]).exits(2).says("B: `Your moves`").says("--read-column C=count");
    assert!(!desk.path("results").exists());
    run(&desk, table, &["--read-column", "b=route", "--read-column", "C=count"])
        .exits(0)
        .says("route (by your choice)")
        .says("No column answers movable, after and explain");
    run(&desk, table, &["--read-column", "Your moves=", "--read-column", "C=count"]).exits(0);
    assert_eq!(standings(&results(&desk)), ["Ada submitted 1"]);
    run(&desk, table, &["--read-column", "B=rout"]).exits(2).says("did you mean `route`?");
    run(&desk, table, &["--read-column", "Z=route"]).exits(2).says("from A to C");

    let twice = "Name,count,count\nAda,6,720\n";
    run(&desk, twice, &[]).exits(2).says("C: `count`");
    assert_eq!(standings_of(twice, &["--read-column", "C=count"]), ["Ada submitted 1"]);
    let other_question = "Name,In how many ways can the cells be filled if one is fixed?\nAda,120\n";
    run(&desk, other_question, &[]).exits(2).says("perhaps count");
    let shorter_quiz = "Surname,First name,Response 1,Response 2\nByron,Ada,720,1\n";
    run(&desk, shorter_quiz, &[]).exits(2).says("C: `Response 1`");
}

#[test]
fn marks_feedback_and_right_answers_are_never_answers() {
    let table =
        "Name,count,count (score),count - feedback,Right answer 1,Q2 mark,Total\nAda,6,720,720,720,720,720\n";
    assert_eq!(standings_of(table, &[]), ["Ada submitted 0"]);
    let desk = desk();
    run(&desk, csv(&moodle(MOODLE, "October", ["", "", "Right answer"]), b','), &[])
        .exits(2)
        .says("no column answers");
    run(&desk, csv(&moodle(MOODLE_GERMAN, "Oktober", ["", "", "Richtige Antwort"]), b','), &[]).exits(2);
    run(&desk, table, &[]).exits(0);
    desk.run(&["results/scores.csv", "--out", "again"]).exits(2).says("scores of an earlier run");
}

#[test]
fn a_moodle_quiz_in_another_order_goes_by_its_question_texts() {
    let table = format!(
        "Surname,First name,Question 1,Response 1,Question 2,Response 2\nByron,Ada,{},720,{},1 3 5\n",
        PROMPTS[3], PROMPTS[1]
    );
    assert_eq!(standings_of(table, &[]), ["Ada Byron submitted 2"]);

    let reworded = |texts: [&str; 5]| {
        let mut rows = moodle(MOODLE, "October", ["Question", "Response", ""]);
        for row in &mut rows[1..] {
            (8..).step_by(2).zip(texts).for_each(|(at, text)| row[at] = text.into());
        }
        csv(&rows, b',')
    };
    let desk = desk();
    run(
        &desk,
        reworded(["Solve it", "Who moves?", "Draw it", "How many?", "Why?"]),
        &["--roster", "roster.csv"],
    )
    .exits(0);
    assert_eq!(marks(&results(&desk)), marks_from_folders());
    let swapped = ["Which tiles can slide?", "Solve it", "Draw it", "How many?", "Why?"];
    run(&desk, reworded(swapped), &[]).exits(2).says("J: `Response 1`, perhaps movable");
}

#[test]
fn the_latest_response_counts_whichever_way_dates_are_written() {
    let table = |times: &[&str]| {
        let rows = [("a@x", 720), ("a@x", 6), ("b@x", 6)].into_iter().zip(times);
        let rows = String::from_iter(rows.map(|((who, count), time)| format!("{time}|{who}|{count}\n")));
        samples::rows(&format!("Timestamp|Email|count\n{rows}"))
    };
    let first = |times: &[&str], flags: &[&str]| standings_of(csv(&table(times), b','), flags).remove(0);
    let (upper, lower) = ("a@x submitted 1", "a@x submitted 0");
    assert_eq!(first(&["10/2/2026 9:00", "9/3/2026 9:00", "9/13/2026 9:00"], &[]), upper);
    assert_eq!(first(&["10/2/2026 9:00", "9/3/2026 9:00", "13/2/2026 9:00"], &[]), lower);
    assert_eq!(first(&["2026/10/02 1:05:00 PM GMT+2", "2026/10/02 12:30:00 PM GMT+2"], &[]), upper);
    assert_eq!(first(&["2026/10/25 2:10:00 AM GMT+1", "2026/10/25 2:50:00 AM GMT+2"], &[]), upper);
    assert_eq!(standings_of(workbook(&[("A", &table(&["d:46297.6", "d:46297.5"]))]), &[]), [upper]);

    let in_order = ["10/2/2026 9:00", "9/3/2026 9:00"];
    run(&desk(), csv(&table(&in_order), b','), &[]).exits(0).says("The dates were read day-first");
    assert_eq!(first(&in_order, &[]), lower);
    let shuffled = ["10/2/2026 9:00", "9/3/2026 9:00", "1/1/2026 9:00"];
    run(&desk(), csv(&table(&shuffled), b','), &[])
        .exits(2)
        .says("`10/2/2026 9:00` in row 2")
        .says("--dates");
    assert_eq!(first(&shuffled, &["--dates", "month-first"]), upper);
    assert_eq!(first(&shuffled, &["--dates", "day-first"]), lower);
}

#[test]
fn an_answer_that_only_an_earlier_response_has_goes_to_review() {
    let desk = desk();
    run(&desk, "Timestamp,Email,count,movable\n2026-10-01 9:00,a@x,720,\n2026-10-02 9:00,a@x,,1 3 5\n", &[])
        .exits(0);
    assert_has(
        text(&answer(&results(&desk), "a@x", "count")["review"]),
        "earlier attempt answers this, in responses.csv, row 2, column C",
    );
}

#[test]
fn an_unfinished_moodle_attempt_neither_replaces_a_finished_one_nor_gets_a_mark() {
    let table = format!(
        "Surname,First name,Email address,Completed,Question 1,Response 1\n\
         A,A,a@x,2 October 2026 1:22 PM,{0},720\nA,A,a@x,-,{0},6\nB,B,b@x,-,{0},6\n",
        PROMPTS[3]
    );
    let desk = desk();
    run(&desk, table, &[]).exits(0);
    assert_eq!(answer(&results(&desk), "a@x", "count")["verdict"], "correct");
    assert_eq!(answer(&results(&desk), "b@x", "count")["verdict"], "pending");
}

#[test]
fn nobody_is_merged_or_lost() {
    let typed = "Name,count\nAna Díaz,720\nAna Díaz,6\nName,count\n,720\nTotal,1446\n";
    assert_eq!(
        standings_of(typed, &[]),
        ["Ana Díaz submitted 1", "Ana Díaz (2) submitted 0", "row-5 submitted 1"]
    );
    let form = "Timestamp,Your name,count\n2026-10-01 9:00,Ana Díaz,720\n2026-10-02 9:00,ana diaz,6\n";
    run(&desk(), form, &[]).exits(0).says("row 3, column C differs from another row");
    // The roster has two students of this name.
    let flags = ["--roster", "roster.csv", "--match", "Ana Díaz=101", "--match", "ana diaz=102"];
    assert_eq!(standings_of(form, &flags)[..2], ["101 submitted 1", "102 submitted 0"]);

    let mistyped = "ID,Name,count\n7,Ada Byron,720\n7,Ben Byron,6\n1.2E+11,Cy,720\n1.2E+11,Di,6\n";
    assert_eq!(
        standings_of(mistyped, &[]),
        ["7 submitted 1", "7 (2) submitted 0", "Cy submitted 1", "Di submitted 0"]
    );
    let anonymous = "ID,Start time,Completion time,Email,Name,count\n1,,,anonymous,,720\n2,,,anonymous,,6\n";
    run(&desk(), anonymous, &[]).exits(2).says("--read-column A=student");
    assert_eq!(standings_of(anonymous, &["--read-column", "A=student"]), ["1 submitted 1", "2 submitted 0"]);
    assert_eq!(standings_of("Alumno;count\nAda;720\nBen;6\n", &[]), ["Ada submitted 1", "Ben submitted 0"]);
}

#[test]
fn addresses_find_a_roster_of_usernames_and_canvas_ids_fill_its_gradebook() {
    let desk = desk();
    desk.write("users.csv", "id,name\nana1,Ana Díaz\nana2,Ana Díaz\nzoe,Zoë Müller\nli,李 明\n");
    run(&desk, csv(&google_sheet(), b','), &["--roster", "users.csv"]).exits(0);
    assert_eq!(
        standings(&results(&desk)),
        ["ana1 submitted 13", "ana2 submitted 1", "zoe submitted 7", "li submitted 13"]
    );

    desk.write(
        "canvas.csv",
        "Student,ID,Section,HW (1)\n Points Possible,,,14\n\"Díaz, Ana\",9101,A,\n\"Díaz, Ana\",9102,A,\n",
    );
    run(&desk, csv(&canvas_classic(), b','), &["--roster", "canvas.csv", "--column", "HW"]).exits(0);
    assert_has(&desk.read("results/gradebook.csv"), "9102,A,1\n");
}

#[test]
fn a_cell_that_the_spreadsheet_changed_waits_for_a_person() {
    let typed = [
        ("route", "12315413253143500", "rounded"),
        ("route", "1.23154E+16", "rounded"),
        ("route", "#NAME?", "error"),
        ("route", "<p><img src=\"a.png\"></p>", "picture"),
        ("count", "20-Jul", "date"),
        ("movable", "01/03/2005", "date"),
    ];
    let stored = [
        ("route", "n:1.2315413253143522E+16", "rounded"),
        ("count", "d:720", "date"),
        ("movable", "d:38355", "date"),
    ];
    let desk = desk();
    for (nth, (question, cell, cause)) in typed.iter().chain(&stored).enumerate() {
        let rows = rows(&format!("Name|{question}\nAda|{cell}"));
        run(&desk, if nth < typed.len() { csv(&rows, b',') } else { workbook(&[("A", &rows)]) }, &[])
            .exits(0);
        let results = results(&desk);
        let answer = answer(&results, "Ada", question);
        assert_eq!(answer["verdict"], "pending", "{cell}");
        assert_has(text(&answer["review"]), cause);
        assert_has(&desk.read("results/review.csv"), "row 2, column B");
    }
    assert_eq!(standings_of(workbook(&[("A", &rows("Name|count\nAda|n:720"))]), &[]), ["Ada submitted 1"]);
}

#[test]
fn an_answer_that_runs_on_into_cells_without_a_heading_waits() {
    let desk = desk();
    desk.write("rubric.toml", homework());
    run(&desk, format!("Name,route,,\nAda,1,2,3\nBen,1 2 3,,\nCy,{SHORTEST},neat,\n"), &[]).exits(0);
    let verdicts = ["Ada", "Ben", "Cy"].map(|id| answer(&results(&desk), id, "route")["verdict"].clone());
    assert!(verdicts[0] == "pending" && verdicts[1] != "pending" && verdicts[2] == "correct", "{verdicts:?}");
}

#[test]
fn a_mark_stays_with_its_student_when_rows_are_added() {
    let desk = desk();
    run(&desk, "Name,explain\nBen,Layers.\n", &[]).exits(0);
    let mut rows = desk.csv("results/review.csv");
    let key = rows.iter_mut().find(|row| row["question"] == "explain").unwrap().remove("key").unwrap();
    desk.write("marks.csv", format!("student,question,points,key\nBen,explain,1,{key}\n"));
    run(&desk, "Name,count,explain\nAda,,No.\nBen,,Layers.\n", &["--marks", "marks.csv"]).exits(0);
    assert_eq!(standings(&results(&desk)), ["Ada submitted 0", "Ben submitted 1"]);
}

#[test]
fn a_workbook_is_read_from_its_one_visible_sheet_of_responses() {
    let (right, wrong, notes) =
        (rows("Name|count\nAda|720"), rows("Name|count\nAda|6"), rows("Due on Friday"));
    assert_eq!(
        standings_of(workbook(&[(".old", &wrong), ("Notes", &notes), ("7b", &right)]), &[]),
        ["Ada submitted 1"]
    );
    let two = workbook(&[("Class 7a", &wrong), ("Class 7b", &right)]);
    run(&desk(), &two, &[]).exits(2).says("--sheet \"Class 7a\"");
    assert_eq!(standings_of(&two, &["--sheet", "Class 7b"]), ["Ada submitted 1"]);

    let desk = desk();
    desk.write("class/ada/answers.xlsx", workbook(&[(".old", &rows("count|6")), ("A", &rows("count|720"))]));
    assert_eq!(standings(&desk.grade(&[])), ["ada submitted 1"]);
    desk.run(&["class", "--sheet", "A"]).exits(2).says("for a spreadsheet (--sheet)");
}

#[test]
fn a_table_in_a_folder_or_a_zip_is_never_one_student() {
    let (table, expected) = (csv(&google_sheet(), b','), marks_from_folders());
    let desk = desk();
    desk.write("class/responses.csv", &table).write("Homework.csv.zip", zip(&[("Homework.csv", &table)]));
    for alone in ["class", "Homework.csv.zip"] {
        desk.run(&[alone, "--roster", "roster.csv"]).exits(0);
        assert_eq!(marks(&results(&desk)), expected);
    }

    desk.write("class/ada.csv", "name,count\nAda,720\n").write("class/ben/count.txt", "720");
    desk.write("class/ben/all.csv", &table);
    let said = desk.run(&["class", "--out", "mixed"]).exits(0).out;
    let students = standings(&desk.json("mixed/results.json"));
    let ids = Vec::from_iter(students.iter().map(|standing| &standing[..4]));
    assert_eq!(ids, ["ada ", "ana1", "ana2", "ben ", "li@e", "zoe@"], "{said}");
    assert_has(&said, "ben/all.csv seems to hold the responses of a class");
}

#[test]
fn a_damaged_or_oversized_table_is_refused_with_its_cause() {
    let desk = desk();
    run(&desk, "Name,movable,count\n\nAda,1, 3, 5,720\n", &[])
        .exits(2)
        .says("row 3: this row has more cells");
    run(&desk, "Name,count\nAda,\"720\nBen,6\n", &[]).exits(2).says("row 2: a quote");
    run(&desk, "name,Ada\ncount,720\nroute,1 2 3\n", &[]).exits(2).says("by itself (`grade check`)");
    for empty in ["", "Name,count\n"] {
        run(&desk, empty, &[]).exits(2).says("holds no responses");
    }
    run(&desk, b"PK\x03\x04 cut short", &[]).exits(2).says("save it again");
    run(&desk, format!("Name,count\n{}", "a,1\n".repeat(200_000)), &[])
        .exits(2)
        .says("more than 200000 rows");
    std::fs::File::create(desk.path("huge.csv")).unwrap().set_len(257 << 20).unwrap();
    desk.run(&["huge.csv"]).exits(2).says("larger than 256 MiB");
}

#[test]
fn the_library_gives_the_commands_outputs_from_memory() {
    use slidegrade::{ClassOptions, NamedFile, Rubric, Submissions, grade_class};
    let (desk, table) = (desk(), workbook(&[("A", &canvas_new())]));
    run(&desk, &table, &[]).exits(0);
    let rubric = Rubric::load(&NamedFile::new("rubric.toml", desk.read("rubric.toml"))).unwrap();
    let file = NamedFile::new("responses.xlsx", table);
    let outputs = |class| grade_class(&rubric, class, ClassOptions::default(), |_, _| {}).unwrap();
    let alone = outputs(Submissions::from_spreadsheet(file.clone()));
    // The report and the record say what the submissions were called.
    let among_files = outputs(Submissions::from_files(vec![file]));
    for output in
        alone.outputs().chain(among_files.outputs().filter(|output| output.name() == "results.json"))
    {
        let mut bytes = Vec::new();
        output.write_to(&mut bytes).unwrap();
        assert_eq!(String::from_utf8(bytes).unwrap(), desk.read(&format!("results/{}", output.name())));
    }
}

#[test]
fn a_row_of_averages_is_no_student_wherever_the_names_stand() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework());
    run(&desk, format!("route,Name\n{SHORTEST},Ana Díaz\n17,Average\n"), &[]).exits(0);
    assert_eq!(standings(&results(&desk)), ["Ana Díaz submitted 10"]);
}
