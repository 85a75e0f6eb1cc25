//! A made-up download and gradebook of each platform go in, and the filled gradebook comes out.

use crate::files::zip;
use crate::support::*;
use serde_json::Value;

const ILLEGAL: &str = "2 2";

fn desk_with(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("download.zip", zip(files));
    files.iter().for_each(|(name, text)| _ = desk.write(&format!("class/{name}"), text));
    desk
}

/// In `export`, `«before|after»` is a cell that the run fills in. The zip and the folder must agree.
#[track_caller]
fn round_trip(desk: &Desk, platform: &str, export: &str, save: fn(&str) -> Vec<u8>, flags: &[&str]) -> Value {
    let side = |side: usize| -> String {
        let cell = |(at, part): (usize, &str)| {
            if at % 2 == 1 { part.split('|').nth(side).unwrap().to_owned() } else { part.to_owned() }
        };
        export.split(['«', '»']).enumerate().map(cell).collect()
    };
    desk.write("export.csv", save(&side(0)));
    let results = ["download.zip", "class"].map(|work| {
        let run = desk.run(&[&[work, "--roster", "export.csv"], flags].concat()).exits(0);
        run.says(&format!("Download: {platform}")).says(&format!("exported from {platform}"));
        let written = std::fs::read(desk.path("results/gradebook.csv")).unwrap();
        assert!(written == save(&side(1)), "{}", String::from_utf8_lossy(&written));
        desk.json("results/results.json")
    });
    assert_eq!(results[0], results[1]);
    results[0].clone()
}

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn warnings(results: &Value) -> String {
    results["warnings"].to_string()
}

#[test]
fn canvas() {
    let typed = format!(
        "<html><head><title>Homework 2: Sam Lee</title></head><body><h1>Homework 2: Sam Lee</h1><div><p>{LONGER}</p></div></body></html>"
    );
    let desk = desk_with(&[
        ("obrienséan_LATE_101_9001_route.txt", SHORTEST),
        ("obrienséan_LATE_101_9002_solver.py", "print(1)"),
        ("de_la_cruzana_102_9003_route.txt", ILLEGAL),
        ("de_la_cruzana_102_9010_route-1.txt", SHORTEST),
        ("leesam_103_text.html", &typed),
        ("leesam_104_9005_route-0b1c2d3e-aaaa-bbbb-cccc-0123456789ab.txt", ILLEGAL),
        ("linklia_107_link.html", "<html><h1>Homework 2</h1><a href='x'>x</a></html>"),
        ("gonegus_999_9006_route.txt", SHORTEST),
    ]);
    let export = "\u{feff}Student;ID;SIS User ID;SIS Login ID;Section;Homework 20 (7);Homework 2 (8);Current Score\r\n\
        ;;;;;;Manual Posting;\r\n    Points Possible;;;;;5,00;10,00;(read only)\r\n\
        \"O'Brien, Séan\";101;007;sean;A;1,50;«|10»;30,00\r\n\
        De_la_Cruz, Ana;102;008;ana;\"A;B\";;«3,00|10»;\r\n\
        Lee, Sam;103;009;sam1;A;;«|5,5»;\r\nLee, Sam;104;010;sam2;A;;«|0»;\r\n\
        Gone, Gus;105;011;gus;A;;«|0»;\r\nIll, Ida;106;012;ida;A;;EX;\r\nLink, Lia;107;013;lia;A;;;\r\n\
        Student, Test;108;;x;A;;;\r\n";
    // The work with Gus's name and another id keeps him from a zero until a person has spoken.
    let results = round_trip(&desk, "Canvas", export, utf8, &["--match", "999="]);
    assert_eq!(
        standings(&results),
        [
            "101 submitted 10",
            "102 submitted 10",
            "103 submitted 5.5",
            "104 submitted 0",
            "105 absent 0",
            "106 excused null",
            "107 submitted 0",
            "999 unmatched 10"
        ]
    );
    assert_eq!([&student(&results, "101")["late"], &student(&results, "102")["late"]], [true, false]);
    assert_eq!(student(&results, "107")["pending"], 10);
    assert_has(&results["unused"].to_string(), "9003_route.txt\",\"reason\":\"is from an earlier attempt");
    std::fs::remove_dir_all(desk.path("results")).unwrap();
    assert_eq!(student(&desk.grade(&["--roster", "export.csv"]), "105")["status"], "waiting");
}

#[test]
fn canvas_groups_and_anonymous_work() {
    let desk = desk_with(&[
        ("teamred_1_50_route.txt", SHORTEST),
        ("LATE_anon_x7Kp2_51_route.txt", LONGER),
        ("3_52_route.txt", LONGER),
    ]);
    assert_eq!(standings(&desk.grade(&[])), ["1 submitted 10", "3 submitted 5.5", "x7Kp2 submitted 5.5"]);
    desk.write("export.csv", "Student,ID,Section,Homework 2 (8)\nAda A,1,A,\nBen B,2,A,\nCy C,3,A,\n");
    desk.run(&["class", "--roster", "export.csv"]).exits(0).says("list the members (--groups)");
    desk.write(
        "groups.csv",
        "name,canvas_user_id,user_id,group_name\n\"A, Ada\",1,,Team Red\n\"B, Ben\",2,,Team Red\n",
    );
    let results = desk.grade(&["--roster", "export.csv", "--groups", "groups.csv"]);
    assert_eq!(standings(&results)[..3], ["1 submitted 10", "2 submitted 10", "3 submitted 5.5"]);
}

#[test]
fn moodle() {
    let typed = format!("<!DOCTYPE html><html><body><p>{LONGER}</p></body></html>");
    let desk = desk_with(&[
        ("Séan O'Brien_71_assignsubmission_file/route.txt", SHORTEST),
        (
            "Séan O'Brien_71_assignsubmission_onlinetext/onlinetext.html",
            "<html><body>See my file.</body></html>",
        ),
        ("Ana de_la_Cruz_72_assignsubmission_file_/sub/route.txt", SHORTEST),
        ("Sam Lee_73_assignsubmission_onlinetext_onlinetext.html", &typed),
        ("Sam Lee_74_assignsubmission_file_route.txt", ILLEGAL),
        // This is the group's number, not Gus's.
        ("Rot_75_assignsubmission_file/route.txt", LONGER),
    ]);
    let row = |n: u32, name: &str, status: &str, group: &str, mark: &str| {
        format!(
            "Teilnehmer/in{n},\"{name}\",s{n}@example.org,\"{status}\",{group},«|{mark}»,\"10,00\",Ja,\"Montag, 2. November 2026, 10:15\",-,\"two\nlines\"\n"
        )
    };
    let export = [
        "\u{feff}ID,\"Vollständiger Name\",E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,\"Bewertung kann geändert werden\",\"Zuletzt geändert (Abgabe)\",\"Zuletzt geändert (Bewertung)\",\"Feedback als Kommentar\"\n".into(),
        row(71, "Séan O'Brien", "Zur Bewertung abgegeben - 3 Minuten zu spät", "", "10"),
        row(72, "Ana de_la_Cruz", "Zur Bewertung abgegeben", "", "10"),
        row(73, "Sam Lee", "", "", "\"5,5\""),
        row(74, "Sam Lee", "", "", "0"),
        row(75, "Gus Gone", "Keine Abgabe", "", "0"),
        row(76, "Kim Red", "", "Rot", "\"5,5\""),
        row(77, "Jo Red", "", "Rot", "\"5,5\""),
    ];
    let results = round_trip(&desk, "Moodle", &export.concat(), utf8, &[]);
    assert_eq!([&student(&results, "71")["late"], &student(&results, "72")["late"]], [true, false]);
    assert_has(text(&student(&results, "71")["submitted"]), "2. November 2026");

    // The participants' numbers mean nothing in another list.
    desk.write("roster.csv", "id,name\n72,Sean OBrien\n71,\"de la Cruz, Ana\"\n3,Sam Lee\n4,Sam Lee\n");
    let results = desk.grade(&["--roster", "roster.csv"]);
    assert_eq!(
        standings(&results)[..4],
        ["72 submitted 10", "71 submitted 10", "3 waiting 0", "4 waiting 0"]
    );
    assert_eq!(student(&results, "72")["work"], "71");
}

#[test]
fn moodle_would_skip_a_mark_above_the_maximum() {
    let desk = desk_with(&[("Participant_5_assignsubmission_file/route.txt", SHORTEST)]);
    let export =
        "Identifier,Status,Grade,Maximum Grade,Last modified (grade)\nParticipant 5,Submitted,«|8»,8.00,-\n";
    assert_has(&warnings(&round_trip(&desk, "Moodle", export, utf8, &["--no-scale"])), "cut to the maximum");
}

#[test]
fn blackboard() {
    let receipt = |who: &str, typed: &str| {
        format!(
            "Name: {who}\nAssignment: HW_2\n\nSubmission Field:\n{typed}\n\nComments:\nroute: 1 1\n\nFiles:\n"
        )
    };
    let nothing = "There is no student submission text data for this assignment.";
    let desk = desk_with(&[
        ("HW_2_s_obrien_attempt_2026-11-01-09-00-00.txt", &receipt("Séan O'Brien (s_obrien)", nothing)),
        ("HW_2_s_obrien_attempt_2026-11-01-09-00-00_route.txt", ILLEGAL),
        ("HW_2_s_obrien_attempt_2026-11-02-08-00-00.txt", &receipt("Séan O'Brien (s_obrien)", nothing)),
        ("HW_2_s_obrien_attempt_2026-11-02-08-00-00_my_route.txt", SHORTEST),
        (
            "HW_2_s_lee_attempt_2026-11-01-10-00-00.txt",
            &receipt("Sam Lee (s_lee)", &format!("<p>{LONGER}</p>")),
        ),
        ("HW_2_s_lee2_attempt_2026-11-01-11-00-00_route.txt", ILLEGAL),
    ]);
    let export = "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Homework 2 [Total Pts: 10 Score] |2730988\"\t\"Quiz [Total Pts: 5 Score] |1\"\r\n\
        \"O'Brien\"\t\"Séan\"\t\"s_obrien\"\t\"007\"\t\"«Needs Grading|10»\"\t\"2.00\"\r\n\
        \"Lee\"\t\"Sam\"\t\"s_lee\"\t\"008\"\t\"«Needs Grading|5.5»\"\t\"\"\r\n\
        \"Lee\"\t\"Sam\"\t\"s_lee2\"\t\"009\"\t\"«|0»\"\t\"\"\r\n\
        \"Paper\"\t\"Pia\"\t\"pia\"\t\"010\"\t\"7.00\"\t\"\"\r\n";
    let results = round_trip(&desk, "Blackboard", export, utf16, &[]);
    assert_eq!(student(&results, "s_obrien")["submitted"], "2026-11-02T08:00:00");
    assert_has(&warnings(&results), "left as it was");
}

#[test]
fn brightspace() {
    let desk = desk_with(&[
        ("index.html", "<html>1 2 3</html>"),
        ("11-500 - Séan O'Brien - Sep 30, 2026 1235 AM/route.txt", ILLEGAL),
        ("11-500 - Séan O'Brien - Sep 30, 2026 935 AM/route.txt", LONGER),
        ("11-500 - Séan O'Brien - Oct 1, 2026 105 PM/route.txt", SHORTEST),
        ("12-500 - Ana de_la_Cruz - Sep 20, 2026 1035 PM - my - route.txt", LONGER),
        ("13-500 - Sam Lee - Sep 20, 2026 1035 PM/route.txt", SHORTEST),
        ("14-500 - Sam Lee - Sep 20, 2026 1036 PM/route.txt", ILLEGAL),
    ]);
    let export = |sams: [&str; 2]| {
        format!(
            "OrgDefinedId,Username,Last Name,First Name,Homework 2 Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\n\
            #12,#sean,O'Brien,Séan,«|10»,#\n#011,#ana,de_la_Cruz,Ana,«|5.5»,#\n#003,#sam1,Lee,Sam,«|{}»,#\n#004,#sam2,Lee,Sam,«|{}»,#",
            sams[0], sams[1]
        )
    };
    let latin1 = |text: &str| text.chars().map(|c| c as u8).collect();
    let results = round_trip(&desk, "Brightspace", &export(["", ""]), latin1, &[]);
    assert_eq!(
        standings(&results),
        [
            "12 submitted 10",
            "011 submitted 5.5",
            "003 waiting 0",
            "004 waiting 0",
            "13 unmatched 10",
            "14 unmatched 0"
        ]
    );
    assert_eq!(student(&results, "12")["submitted"], "2026-10-01T13:05");
    assert_has(&warnings(&results), "`003` (Sam Lee) or `004` (Sam Lee)");
    let results = round_trip(
        &desk,
        "Brightspace",
        &export(["0", "10"]),
        latin1,
        &["--match", "13=004", "--match", "14=sam1"],
    );
    assert_eq!(warnings(&results), "[]");
}

#[test]
fn gradescope() {
    let person = |name: &str, sid: &str, user: &str| {
        format!("  - :name: {name}\n    :sid: {sid}\n    :email: {user}@example.org\n")
    };
    let entry = |n: u32, people: String| {
        format!(
            "submission_{n}:\n  :submitters:\n{people}  :created_at: 2026-11-0{n} 02:52:07.938335000 Z\n  :results:\n    output: |+\n      a: [\n\n...\n  :history:\n  - :submitters: []\n    :created_at: 2027-01-01 00:00:00 Z\n"
        )
    };
    let list = [
        "---\n".into(),
        entry(1, person("\"S\\xE9an O'Brien\"", "007", "sean") + &person("Ana de_la_Cruz", "'008'", "ana")),
        entry(2, person("Sam Lee", "", "sam1")),
        // He typed his namesake's id.
        entry(3, person("Sam Lee", "'009'", "sam2")),
    ];
    let desk = desk_with(&[
        ("assignment_9_export/submission_metadata.yml", &list.concat()),
        ("assignment_9_export/submission_1/route.txt", SHORTEST),
        ("assignment_9_export/submission_2/route.txt", LONGER),
        ("assignment_9_export/submission_3/route.txt", ILLEGAL),
        ("assignment_9_export/submission_4/route.txt", SHORTEST),
    ]);
    assert_eq!(
        standings(&desk.grade(&[])),
        [
            "007 submitted 10",
            "008 submitted 10",
            "009 submitted 0",
            "sam1@example.org submitted 5.5",
            "submission_4 submitted 10"
        ]
    );
    let export = "First Name,Last Name,SID,Email,Total Score,Max Points,Lateness (H:M:S)\n\
        Séan,O'Brien,007,sean@example.org,«|10»,10.0,00:00:00\nAna,de_la_Cruz,008,ana@example.org,«0.0|10»,10.0,01:00:00\n\
        Sam,Lee,009,sam1@example.org,«|5.5»,10.0,00:00:00\nSam,Lee,010,sam2@example.org,«|0»,10.0,00:00:00\n";
    let results = round_trip(&desk, "Gradescope", export, utf8, &[]);
    let ana = student(&results, "008");
    assert_eq!([&ana["group"], &ana["submitted"]], ["Séan O'Brien, Ana de_la_Cruz", "2026-11-01T02:52:07Z"]);
    assert_eq!(ana["late"], true);
    assert_has(&warnings(&results), "does not say who handed in `submission_4`");
}

#[test]
fn a_plain_class_is_not_taken_for_a_download() {
    let desk = desk_with(&[("lee_2026_10_route.txt", SHORTEST), ("kim_2026_10_route.txt", LONGER)]);
    assert_eq!(items(&desk.grade(&[])["students"]).len(), 2);
    let desk = desk_with(&[
        ("all/ada/route.txt", SHORTEST),
        ("all/ben.txt", LONGER),
        ("all/cy_1_2_x.txt", LONGER),
        ("__MACOSX/._x", ""),
    ]);
    assert_lacks(&desk.run(&["download.zip"]).exits(0).out, "Download");
    assert_eq!(
        standings(&desk.json("results/results.json")),
        ["ada submitted 10", "ben submitted 5.5", "cy_1_2_x submitted 5.5"]
    );
    desk.run(&["download.zip", "--platform", "canvas"]).exits(0).says("Download: Canvas");
    desk.run(&["download.zip", "--platform", "moodle"]).exits(2).says("name no platform (--platform)");
}

#[test]
fn a_damaged_entry_costs_that_student_alone() {
    let mut bytes = zip(&[("a_1_1_route.txt", SHORTEST), ("b_2_2_route.txt", LONGER)]);
    bytes[48] ^= 0xff;
    let desk = desk_with(&[]);
    desk.write("download.zip", &bytes).run(&["download.zip"]).exits(0).says("cannot be unpacked");
    assert_eq!(standings(&desk.json("results/results.json")), ["1 submitted 0", "2 submitted 5.5"]);
    assert_eq!(student(&desk.json("results/results.json"), "1")["pending"], 10);
    desk.write("download.zip", &bytes[..100]).run(&["download.zip"]).exits(2).says("download it again");
}
