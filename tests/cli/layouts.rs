//! One made-up class, laid out as each platform or habit names its files, gets the marks that it gets in
//! plain folders.

use crate::files::{docx, zip};
use crate::support::*;

const ILLEGAL: &str = "2 2";
const ROSTER: &str = "id,name,username,email\n\
    4101,Ana Díaz,adiaz,ana@example.org\n4102,Sam Lee,slee,sam@example.org\n\
    4103,Sam Lee,s-lee2,sam_lee@example.org\n4104,Zoë O'Brien-Ng,zoe,zoe@example.org\n\
    4105,Gus Gone,gus,gus@example.org\n";

struct Attempt {
    id: &'static str,
    name: &'static str,
    username: &'static str,
    email: &'static str,
    number: usize,
    is_latest: bool,
    route: &'static str,
}

/// Ana corrected her answer, and Zoë spoilt hers. Gus handed in nothing.
fn attempts() -> Vec<Attempt> {
    let routes: [&[(usize, &str)]; 4] =
        [&[(9, ILLEGAL), (10, SHORTEST)], &[(1, LONGER)], &[(1, ILLEGAL)], &[(1, SHORTEST), (2, LONGER)]];
    let mut attempts = Vec::new();
    for (row, routes) in ROSTER.lines().skip(1).zip(routes) {
        let [id, name, username, email] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        for &(number, route) in routes {
            let is_latest = number == routes[routes.len() - 1].0;
            attempts.push(Attempt { id, name, username, email, number, is_latest, route });
        }
    }
    attempts
}

impl Attempt {
    /// The sheet. Where files are named by names alone, only its `name:` line can tell namesakes apart.
    fn sheet(&self) -> String {
        let id = if self.name == "Sam Lee" { format!(" ({})", self.username) } else { String::new() };
        format!("name: {}{id}\nroute: {}\n", self.name, self.route)
    }

    /// The name, with the number that the second of two equal names gains.
    fn numbered(&self, name: &str) -> String {
        if self.id == "4103" { format!("{name} (1)") } else { name.into() }
    }
}

fn desk_with<C: AsRef<[u8]>>(files: &[(impl AsRef<str>, C)]) -> Desk {
    let desk = Desk::new();
    let files: Vec<(&str, &C)> = files.iter().map(|(name, content)| (name.as_ref(), content)).collect();
    desk.write("rubric.toml", homework()).write("roster.csv", ROSTER).write("class.zip", zip(&files));
    files.iter().for_each(|(name, content)| _ = desk.write(&format!("class/{name}"), content));
    desk
}

/// The standings, which the zip and the folder must agree on.
#[track_caller]
fn graded(desk: &Desk, flags: &[&str]) -> Vec<String> {
    let [zipped, unpacked] = ["class.zip", "class"].map(|class| {
        desk.run(&[&[class], flags].concat()).exits(0);
        standings(&desk.json("results/results.json"))
    });
    assert_eq!(zipped, unpacked);
    zipped
}

const WITH_ROSTER: &[&str] = &["--roster", "roster.csv"];

/// `path` names an attempt's file, or gives `None` where the layout keeps only the latest.
#[track_caller]
fn assert_marks(path: impl Fn(&Attempt) -> Option<String>, more: &[(&str, &str)]) -> Desk {
    let mut files: Vec<_> = attempts().iter().filter_map(|work| Some((path(work)?, work.sheet()))).collect();
    files.extend(more.iter().map(|(name, text)| (name.to_string(), text.to_string())));
    let desk = desk_with(&files);
    assert_eq!(
        graded(&desk, WITH_ROSTER),
        [
            "4101 submitted 10",
            "4102 submitted 5.5",
            "4103 submitted 0",
            "4104 submitted 5.5",
            "4105 absent 0"
        ]
    );
    assert_eq!(desk.csv("results/review.csv").len(), 0);
    desk
}

#[test]
fn plain_folders() {
    assert_marks(|work| work.is_latest.then(|| format!("{}/answers.txt", work.id)), &[]);
}

#[test]
fn names_and_ids_within_what_the_class_shares() {
    let paths: [fn(&Attempt) -> String; 5] = [
        |work| work.numbered(&format!("{} - Homework 2", work.name)) + ".txt",
        |work| format!("cs1-hw2-{}/answers.txt", work.username),
        |work| format!("HW2_{}_final.txt", work.id),
        |work| format!("hw 2 {}.txt", work.email),
        |work| {
            work.numbered(&format!("hw2_{}", work.name.replace('í', "i\u{301}").replace(' ', "_"))) + ".txt"
        },
    ];
    for path in paths {
        let desk = assert_marks(|work| work.is_latest.then(|| path(work)), &[]);
        desk.run(&["class", "--roster", "roster.csv"])
            .says("Matched by a name or an id inside the file's name");
        assert_eq!(desk.json("results/results.json")["warnings"].to_string(), "[]");
    }
}

#[test]
fn name_lines() {
    let desk = assert_marks(|work| work.is_latest.then(|| format!("answers ({}).txt", &work.id[3..])), &[]);
    desk.run(&["class", "--roster", "roster.csv"]).says("Matched by the `name:` line: 4 submissions");
}

#[test]
fn teams() {
    for (submitted, working, version) in [
        ("Submitted files", "Working files", "Version"),
        ("Archivos enviados", "Archivos de trabajo", "Versión"),
        ("提出済みファイル", "作業ファイル", "バージョン"),
    ] {
        let path = |work: &Attempt| {
            let name = work.numbered(work.name);
            Some(format!("Student Work/{submitted}/{name}/Homework 2/{version} {}/answers.txt", work.number))
        };
        let more = [
            format!("Student Work/{working}/Sam Lee/Homework 2/route.txt"),
            format!("Student Work/{submitted}/Gus Gone/Homework 20/{version} 1/route.txt"),
            format!("Student Work/{submitted}/Sam Lee/Homework 1/route.txt"),
        ];
        let desk = assert_marks(path, &Vec::from_iter(more.iter().map(|path| (&**path, SHORTEST))));
        desk.write(&format!("class/Student Work/{working}/Gus Gone/Homework 2/route.txt"), SHORTEST);
        assert_eq!(standings(&desk.grade(WITH_ROSTER))[4], "4105 waiting 0");
        desk.run(&["class"])
            .says("Download: Teams\nAssignment: Homework 2")
            .says("`Gus Gone` did not hand in");
        desk.run(&[&format!("class/Student Work/{submitted}")]).exits(0).says("Download: Teams");
    }
}

#[test]
fn teams_asks_which_assignment() {
    let desk = desk_with(&[
        ("Submitted files/Ana Díaz/Sliding/route.txt", LONGER),
        ("Submitted files/Ana Díaz/Sorting/route.txt", SHORTEST),
        ("Submitted files/Gus Gone/Sliding/Version 1/route.txt", SHORTEST),
    ]);
    desk.run(&["class"]).exits(2).says("`--assignment Sliding` or `--assignment Sorting`");
    desk.run(&["class", "--assignment", "Slidng"]).exits(2).says("did you mean `Sliding`?");
    assert_eq!(
        graded(&desk, &["--assignment", "sliding"]),
        ["Ana Díaz submitted 5.5", "Gus Gone submitted 10"]
    );
    desk_with(&[("a.txt", "")])
        .run(&["class", "--assignment", "Sliding"])
        .exits(2)
        .says("name no assignment (--assignment)");

    let desk = desk_with(&[
        ("Abgegeben/Ana Díaz/HA/route.txt", LONGER),
        ("Abgegeben/Gus Gone/HA/route.txt", LONGER),
        ("Arbeit/Ana Díaz/HA/route.txt", SHORTEST),
    ]);
    desk.run(&["class", "--roster", "roster.csv"]).exits(2).says("give the one whose work was handed in");
    desk.run(&["class/Abgegeben", "--platform", "teams"]).exits(0).says("Assignment: HA");
}

#[test]
fn numbered_parts_are_not_versions() {
    let paths = ["a", "b", "c"].map(|id| [1, 2].map(|part| format!("{id}/hw/Part {part}/notes{part}.txt")));
    let desk = desk_with(&Vec::from_iter(paths.iter().flatten().map(|path| (path, SHORTEST))));
    assert_lacks(&desk.run(&["class"]).exits(0).out, "Teams");
}

#[test]
fn canvas_quiz_uploads() {
    let path = |work: &Attempt| {
        let (first, last) = work.name.split_once(' ')?;
        let name = format!("{last}_{first}").to_lowercase().replace('\'', "");
        Some(format!("{name}{}_question_55_{}{:02}_try{}.txt", work.id, work.id, work.number, work.number))
    };
    assert_marks(path, &[("lee_sam4102_question_56_999999_try1.txt", "Thank you.")]);
}

#[test]
fn autolab() {
    let desk = assert_marks(|work| Some(format!("{}_{}_handin.txt", work.email, work.number)), &[]);
    assert_eq!(graded(&desk, &[])[0], "ana@example.org submitted 10");
    // These are the ids that the files have with no platform.
    let flags = ["--match", "zoe@example.org_2_handin=gus", "--match", "ana@example.org_9_handin="];
    let standings = graded(&desk, &[WITH_ROSTER, &flags].concat());
    assert_eq!([&standings[0], &standings[4]], ["4101 submitted 10", "4105 submitted 5.5"]);
    desk.write("roster.csv", "id\nana\nzoe\nsam\nsam_lee\n");
    assert_eq!(graded(&desk, WITH_ROSTER)[2..], ["sam submitted 5.5", "sam_lee submitted 0"]);
}

#[test]
fn brightspace_with_usernames() {
    let start = |work: &Attempt| format!("9{}-55555 - {}", work.id, work.username);
    let date = |work: &Attempt| format!("Sep {}, 2026 1035 PM", work.number);
    assert_marks(
        |work| Some(format!("{} - {}- {} - my - sheet.txt", start(work), work.name, date(work))),
        &[],
    );
    let name = |work: &Attempt| work.name.replace(' ', "_");
    let desk =
        assert_marks(|work| Some(format!("{}_{}_{}_my_sheet.txt", start(work), name(work), date(work))), &[]);
    // Another Zoë, whose username is not the roster's.
    desk.write("roster.csv", ROSTER.replace(",zoe,", ",zobrien,"));
    assert_eq!(graded(&desk, WITH_ROSTER)[3], "4104 waiting 0");
}

#[test]
fn a_number_that_begins_a_files_own_name_is_no_canvas_id() {
    let own = ("byronada_42_901_20231234_answers.txt", SHORTEST);
    assert_eq!(graded(&desk_with(&[own]), &[]), ["42 submitted 10"]);
    let year = ("byronada_42_901_2026_answers.txt", SHORTEST);
    assert_eq!(graded(&desk_with(&[year, ("ngben_43_905_route.txt", LONGER)]), &[])[0], "42 submitted 10");
    let desk = desk_with(&[year]);
    assert_eq!(graded(&desk, &[]), ["42 submitted 10"]);
    desk.write("roster.csv", "id,name\n42,Ada Byron\n901,Ben Ng\n");
    assert_eq!(graded(&desk, WITH_ROSTER), ["42 submitted 10", "901 absent 0"]);
    assert_eq!(graded(&desk_with(&[("team_1_102_9001_route.txt", SHORTEST)]), &[]), ["102 submitted 10"]);
}

#[test]
fn padded_numbers_are_no_canvas_ids() {
    let desk = desk_with(&[("4x4_01_00001_dfs_sol.txt", SHORTEST)]);
    assert_eq!(graded(&desk, &[]), ["4x4_01_00001_dfs_sol submitted 10"]);
}

#[test]
fn a_route_in_blackboards_comments_waits_for_a_person() {
    let receipt = |who: &str, comments: &str| {
        format!(
            "Name: A B ({who})\r\n\r\nSubmission Field:\r\nThere is no student submission text data for this assignment.\r\n\r\nComments:\r\n{comments}\r\n\r\nFiles:\r\n"
        )
    };
    let name = |who: &str, end: &str| format!("HW_{who}_attempt_2026-11-01-09-00-00{end}.txt");
    let desk = desk_with(&[
        (name("a", ""), receipt("a", SHORTEST)),
        (name("b", ""), receipt("b", SHORTEST)),
        (name("b", "_explain"), "Words.".into()),
        (name("c", ""), receipt("c", "There are no student comments for this assignment.")),
        (name("d", ""), receipt("d", "Sorry, 2 days late.")),
        (name("d", "_route"), LONGER.into()),
        (name("d", "_explain"), "Words.".into()),
    ]);
    let results = desk.write("rubric.toml", homework_with_essay()).grade(&[]);
    assert_eq!(["a", "b", "c", "d"].map(|id| &student(&results, id)["pending"]), [12, 12, 0, 2]);
    assert_eq!(student(&results, "d")["score"], 5.5);
}

#[test]
fn a_first_name_of_a_full_stop_hides_nobody() {
    let desk = desk_with(&[
        (". Sukarno_7_assignsubmission_file/route.txt", SHORTEST),
        (". Dewi_8_assignsubmission_file_route.txt", LONGER),
        ("._. Dewi_8_assignsubmission_file_route.txt", "\0"),
    ]);
    desk.write("roster.csv", "id,first name,last name\ns,.,Sukarno\nd,.,Dewi\n");
    assert_eq!(graded(&desk, WITH_ROSTER), ["s submitted 10", "d submitted 5.5"]);
}

#[test]
fn an_answer_file_does_not_make_the_class_one_student() {
    let copy = docx(&format!("<w:p><w:r><w:t>route: {SHORTEST}</w:t></w:r></w:p>"));
    let upload = format!("name: Gus Gone\nroute: {LONGER}").into_bytes();
    let desk = desk_with(&[("HW/answers.txt", &upload), ("HW/Ana Díaz - HW.docx", &copy)]);
    assert_eq!(graded(&desk, &[]), ["Ana Díaz - HW submitted 10", "answers submitted 5.5"]);
    let standings = graded(&desk, WITH_ROSTER);
    assert_eq!([&standings[0], &standings[4]], ["4101 submitted 10", "4105 submitted 5.5"]);

    let desk = desk_with(&[("all/route.txt", SHORTEST), ("all/gus.txt", SHORTEST)]);
    desk.run(&["class.zip"]).says("`all` is taken for one student");
    desk.run(&["class.zip", "--roster", "roster.csv"]).exits(0);
    assert_eq!(student(&desk.json("results/results.json"), "4105")["score"], 10);
    let desk = desk_with(&[("gus/route.txt", SHORTEST), ("gus/My notes - gus.txt", "None.")]);
    assert_eq!(graded(&desk, WITH_ROSTER)[4], "4105 submitted 10");
}
