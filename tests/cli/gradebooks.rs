//! What is written into a platform's gradebook, and what is not.

use crate::files::zip;
use crate::support::*;

/// A desk with the rubric `homework`, these files in `class/`, and `export` as `export.csv`.
fn desk_with(files: &[(&str, &str)], export: &str) -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("export.csv", export);
    files.iter().for_each(|(name, text)| _ = desk.write(&format!("class/{name}"), text));
    desk
}

fn run(desk: &Desk, flags: &[&str]) -> Run {
    desk.run(&[&["class", "--roster", "export.csv"], flags].concat())
}

fn cells(desk: &Desk, heading: &str) -> Vec<String> {
    desk.csv("results/gradebook.csv").iter().map(|row| row[heading].clone()).collect()
}

#[test]
fn nothing_is_scaled_or_cut_to_a_maximum_of_zero() {
    let heading = "Homework 2 [Total Pts: 0 Score] |7";
    let desk = desk_with(&[("ada.txt", SHORTEST)], &format!("Username,{heading}\nada,\n"));
    run(&desk, &["--scale"]).exits(2).says("is worth 0 points in export.csv");
    assert_lacks(&run(&desk, &[]).exits(0).says("Give it points on the platform").out, "--scale");
    assert_eq!(cells(&desk, heading), ["10"]);

    let worksheet = "Identifier,Status,Grade,Maximum grade\nParticipant 1,,,0.00\n";
    run(&desk_with(&[("A_1_assignsubmission_file/route.txt", SHORTEST)], worksheet), &[])
        .exits(2)
        .says("worth 0 points");
}

#[test]
fn moodle_gets_no_mark_for_work_that_is_not_final() {
    // Each student's status, whether they are in the download, and their cell afterwards.
    let students = [
        ("Submitted for grading", true, "10"),
        ("Submitted for grading - Extension granted until: Friday, 7 May 2027, 12:00 AM", true, "10"),
        ("No submission - Assignment is overdue by: 2 days 3 hours", false, "0"),
        ("No submission - Extension granted until: Friday, 7 May 2027, 12:00 AM", false, ""),
        ("Keine Abgabe - Verlängertes Abgabeende bis: Freitag, 7. Mai 2027, 00:00", false, ""),
        ("Reopened", false, ""),
        ("Reopened", true, ""),
        ("Draft (not submitted) - 2 hours late", true, ""),
        ("Utkast (ej inlämnad)", true, ""),
        ("Återöppnad", false, ""),
    ];
    let desk = desk_with(&[], "");
    let mut export = String::from("Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed\n");
    for (n, (status, has_work, _)) in (1..).zip(students) {
        export += &format!("Participant {n},Name {n},\"{status}\",,10.00,Yes\n");
        if has_work {
            desk.write(&format!("class/Name {n}_{n}_assignsubmission_file/route.txt"), SHORTEST);
        }
    }
    run(desk.write("export.csv", &export), &[])
        .exits(0)
        .says("wait, and get no zero: `4`, `5` and `6`")
        .says("is a draft or was reopened: `7`, `8` and `9`")
        .says("filled in for 3 of 10");
    assert_eq!(cells(&desk, "Grade"), students.map(|(.., cell)| cell));
    assert_eq!(student(&desk.json("results/results.json"), "4")["pending"], 10);

    let export = export.replace("Draft (not submitted) - 2 hours late", "").replacen("Yes", "No", 1);
    run(desk.write("export.csv", export), &[]).exits(0).says("has locked: `1`");
    let cells = cells(&desk, "Grade");
    assert_eq!([&cells[0], &cells[7]], ["", "10"]);
}

#[test]
fn what_moodle_would_skip_is_not_reported_as_filled_in() {
    let work = [("Ada_1_assignsubmission_file/route.txt", SHORTEST)];
    let unknown =
        "Tunniste,Koko nimi,Tila,Arvosana,Enintään,Muokattu (palautus),Muokattu (arvosana)\nOsallistuja 1";
    for export in [
        "Identifier,Full name,Status,Grade,Scale\nParticipant 1,Ada,,,\"Fail\nPass\"\n".into(),
        format!("{unknown},Ada,,,\"Hylätty\nHyväksytty\",-,-\n"),
    ] {
        let desk = desk_with(&work, &export);
        assert_lacks(&run(&desk, &[]).exits(0).says("graded on a scale").out, "filled in");
        assert!(!desk.path("results/gradebook.csv").exists());
    }
    for (heading, export) in [
        ("Bewertung", "ID,Vollständiger Name,Status,Bewertung,Bestwertung\nTeilnehmer/in1,Ada,,,8\n".into()),
        ("Arvosana", format!("{unknown},Ada,,,8,-,-\n")),
    ] {
        let desk = desk_with(&work, &export);
        run(&desk, &["--no-scale"]).exits(0).says("cut to the maximum");
        assert_eq!(cells(&desk, heading), ["8"]);
    }
}

#[test]
fn canvas_rows_that_are_no_students_get_no_zero_and_do_not_lower_the_mean() {
    let work = [
        ("byronada_101_9001_route.txt", SHORTEST),
        ("ngben_102_9002_route.txt", SHORTEST),
        ("studenttest_109_9003_route.txt", "2 2"),
    ];
    let hash = "0123456789abcdef0123456789abcdef01234567";
    for export in [
        "LastName,FirstName,ID,Section,Homework 2 (8)\n    Points Possible,,,,10\n\
         Byron,Ada,101,A,\nNg,Ben,102,A,\nDay,Cy,103,B,N/A\nStudent,Test,109,A,\n"
            .into(),
        format!(
            "Student,ID,SIS Login ID,Section,Homework 2 (8)\n    Points Possible,,,,10\n\
             Ada Byron,101,ada,A,\nBen Ng,102,ben,A,\nCy Day,103,cy,B,N/A\nEstudiante de prueba,109,{hash},A,\n"
        ),
        // The columns are in another order.
        "Homework 2 (8),Section,ID,Student\nManual Posting,,,\n10,,,    Points Possible\n\
         ,A,101,Ada Byron\n,A,102,Ben Ng\nN/A,B,103,Cy Day\n,A,109,\"Student, Test\"\n"
            .into(),
    ] {
        let desk = desk_with(&work, &export);
        run(&desk, &["--fail-under", "100"])
            .exits(0)
            .says("exported from Canvas")
            .says("Canvas's Test Student");
        let results = desk.json("results/results.json");
        assert_eq!(standings(&results), ["101 submitted 10", "102 submitted 10", "103 excused null"]);
        assert!(
            cells(&desk, "Homework 2 (8)").ends_with(&["10", "10", "N/A", ""].map(String::from)),
            "{export}"
        );
    }
    assert_eq!(standings(&desk_with(&work, "").grade(&[])), ["101 submitted 10", "102 submitted 10"]);
}

#[test]
fn prairielearn_is_told_the_share_of_the_automatic_points() {
    let desk = Desk::new();
    desk.write("grade/tests/rubric.toml", homework_with_essay());
    for (route, share) in [(SHORTEST, 1.0), (LONGER, 0.55)] {
        desk.write("grade/student/answers.txt", format!("route: {route}\nexplain: words"));
        desk.run(&["hosted", "prairielearn", "grade"]).exits(0);
        assert_eq!(desk.json("grade/results/results.json")["score"], share);
    }
}

#[test]
fn a_hidden_sheet_in_a_students_workbook_is_left_out() {
    let relation = |id: &str, kind: &str, target: &str| {
        format!(
            "<Relationship Id='{id}' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}' Target='{target}'/>"
        )
    };
    let sheet = |route: &str| {
        format!(
            "<worksheet><sheetData><row><c r='A1' t='inlineStr'><is><t>route: {route}</t></is></c></row></sheetData></worksheet>"
        )
    };
    let sheets =
        "<sheet name='Old' sheetId='1' state='hidden' r:id='a'/><sheet name='New' sheetId='2' r:id='b'/>";
    let parts =
        relation("a", "worksheet", "worksheets/a.xml") + &relation("b", "worksheet", "worksheets/b.xml");
    let workbook = zip(&[
        (
            "_rels/.rels",
            format!("<Relationships>{}</Relationships>", relation("r", "officeDocument", "xl/workbook.xml")),
        ),
        ("xl/workbook.xml", format!("<workbook xmlns:r='r'><sheets>{sheets}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{parts}</Relationships>")),
        ("xl/worksheets/a.xml", sheet(LONGER)),
        ("xl/worksheets/b.xml", sheet(SHORTEST)),
    ]);
    assert_eq!(
        standings(&desk_with(&[], "").write("class/ada.xlsx", workbook).grade(&[])),
        ["ada submitted 10"]
    );
}

#[test]
fn a_moodle_worksheet_may_have_its_columns_in_any_order() {
    let work = [
        ("Ada Byron_7_assignsubmission_file/route.txt", SHORTEST),
        ("Ben Ng_8_assignsubmission_file/route.txt", SHORTEST),
    ];
    let export = "Maximum Grade,Grade,Status,Email address,Full name,Identifier\n\
        20.00,,Submitted for grading,ada@x.org,Ada Byron,Participant 7\n\
        20.00,,Draft (not submitted),ben@x.org,Ben Ng,Participant 8\n";
    let desk = desk_with(&work, export);
    run(&desk, &["--scale"]).exits(0).says("exported from Moodle");
    assert_eq!(cells(&desk, "Grade"), ["20", ""]);
}

#[test]
fn a_shortcut_to_a_document_is_pending_and_no_zero() {
    let work = [
        ("Ada Byron - HW.gdoc", r#"{"doc_id":"1a2b"}"#),
        ("Ben Ng - HW.url", "[InternetShortcut]\nURL=https://example.org/1a2b\n"),
        ("Cy Wu - HW.txt", SHORTEST),
    ];
    let desk = desk_with(&work, "id,name,Homework 2\n1,Ada Byron,\n2,Ben Ng,\n3,Cy Wu,\n");
    run(&desk, &[]).exits(0).says("is a link");
    assert_eq!(cells(&desk, "Homework 2"), ["", "", "10"]);
}

#[test]
fn a_file_that_icloud_has_not_downloaded_is_pending_and_no_zero() {
    let work = [(".1.txt.icloud", "bplist00"), ("2/.route.txt.icloud", "bplist00"), ("3.txt", SHORTEST)];
    let desk = desk_with(&work, "id,name,Homework 2\n1,Ada Byron,\n2,Ben Ng,\n3,Cy Wu,\n");
    run(&desk, &[]).exits(0).says("is only in iCloud");
    assert_eq!(cells(&desk, "Homework 2"), ["", "", "10"]);
}
