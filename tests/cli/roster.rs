//! Rosters, and the gradebook that is written back.

use crate::reference::words;
use crate::support::*;
use fastrand::Rng;

const ROSTER: &[&str] = &["--roster", "roster.csv"];

#[test]
fn everyone_has_a_row_and_no_work_is_guessed_at() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write(
        "roster.csv",
        "ID,Name,E-mail,Excused\n007,Ada Byron,,\ns2,Ben Ng,ben@example.org,no\ns3,Zoë Day,,\ns4,Dan Ill,,yes\ns5,Eve Away,,\ns6,Robert Smith,,\n",
    );
    for name in ["7", "Ben@example.org", "day_zoe (1)", "Bob Smith", "s99"] {
        desk.write(&format!("class/{name}.txt"), SHORTEST);
    }
    let results = desk.grade(ROSTER);
    assert_eq!(
        standings(&results),
        [
            "007 submitted 10",
            "s2 submitted 10",
            "s3 submitted 10",
            "s4 excused null",
            "s5 absent 0",
            "s6 waiting 0",
            "Bob Smith unmatched 10",
            "s99 unmatched 10"
        ]
    );
    desk.run(&["class", "--roster", "roster.csv"]).says(r#"`--match "Bob Smith=ID"`"#);
    let scores = desk.csv("results/scores.csv");
    assert_eq!(
        [&scores[3]["score"], &scores[3]["route"], &scores[3]["status"], &scores[5]["pending"]],
        ["", "", "excused", "10"]
    );
    assert_has(&desk.read("results/feedback/s4.txt"), "Excused");
    assert_eq!(desk.read("results/junit.xml").matches("<failure").count(), 1);
    assert!(!desk.path("results/gradebook.csv").exists());
    desk.run(&["class", "--roster", "roster.csv", "--fail-under", "50"]).exits(1).says("pending points: s5.");
    assert_eq!(
        standings(&desk.grade(&["--roster", "roster.csv", "--match", "Bob Smith=s6"]))[5],
        "s6 submitted 10"
    );
    desk.run(&["class", "--roster", "roster.csv", "--match", "Bob=s6"])
        .exits(2)
        .says("no work has the id `Bob`");
}

#[test]
fn two_files_of_one_student_are_not_chosen_between() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("roster.csv", "id,name\ns1,Ada Byron\n");
    desk.write("class/s1.txt", SHORTEST).write("class/Ada Byron.txt", LONGER);
    assert_eq!(answer(&desk.grade(ROSTER), "s1", "route")["verdict"], "unreadable");
}

#[test]
fn pending_points_are_not_exported_until_they_are_marked() {
    let desk = Desk::new();
    let export =
        |mark: &str| format!("Student,ID,Section,HW (1)\n    Points Possible,,,100\nAda,1,A,{mark}\n");
    desk.write("rubric.toml", homework_with_essay()).write("roster.csv", export(""));
    desk.write("class/1.txt", format!("route: {LONGER}\nexplain: words"));
    desk.run(&["class", "--roster", "roster.csv"])
        .exits(2)
        .says("no column named `Homework 2`")
        .says("`--column HW`");
    let flags = ["class", "--roster", "roster.csv", "--column", "hw"];
    desk.run(&flags).exits(2).says("worth 100 in the gradebook, and the rubric 12");
    desk.run(&[&flags[..], &["--scale"]].concat()).exits(0);
    assert_eq!(desk.read("results/gradebook.csv"), export(""));
    desk.write("marks.csv", "student,question,points\n1,explain,1.5\n");
    desk.run(&[&flags[..], &["--marks", "marks.csv", "--scale"]].concat()).exits(0).says("scaled to 100");
    assert_eq!(desk.read("results/gradebook.csv"), export("58.33"));
    desk.run(&["class"]).exits(0).says("gradebook.csv is from an earlier run");
}

#[test]
fn a_faulty_roster_is_refused_with_its_line() {
    let desk = Desk::new();
    desk.write("class/a.txt", SHORTEST);
    for (roster, complaint) in [
        ("id,name\na,A\na,B\n", "is in row 2 too"),
        ("id,name\n,A\n", "has no id"),
        ("id,name\na,Byron, Ada\n", "more cells than"),
        ("id,name\n1.23E+11,A\n", "has rounded this id"),
        ("id,name\n", "has no students"),
        ("a,A\n", "begin the file with the line `id,name`"),
        ("id,name\na,\"A\nb,B\n", "never closed"),
        ("Student,ID,Section,T (1),T (2)\nA,1,,,\n", "several columns"),
    ] {
        desk.write("roster.csv", roster)
            .run(&["class", "--roster", "roster.csv", "--column", "T"])
            .exits(2)
            .says(complaint)
            .says("roster.csv");
    }
    assert!(!desk.path("results").exists());
}

#[test]
fn every_other_cell_survives_byte_for_byte() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("class/s0.txt", SHORTEST);
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let (between, end) =
            (rng.choice([",", ";", "\t"]).unwrap(), rng.choice(["\n", "\r\n", "\r", "\n\n"]).unwrap());
        let odd = ["", " ", "007", "=1+1", "\"a,;\t\"", "\"a\"\"b\"", "\"two\r\nlines\"", "5\"", "é", "\"\""];
        let at = rng.usize(..5);
        let mut files = [String::new(), String::new()];
        for row in 0..6 {
            let mut cells: Vec<String> = (0..4)
                .map(|n| if row == 0 { format!("c{n}") } else { rng.choice(odd).unwrap().into() })
                .collect();
            cells.insert(usize::from(at == 0), if row == 0 { "id".into() } else { format!("s{}", row - 1) });
            let (at, is_short) = (at + usize::from(at > 0), at == 4 && rng.bool());
            for (file, mark) in files.iter_mut().zip([["Homework 2", "", ""], ["Homework 2", "10", "0"]]) {
                let (mut cells, mark) = (cells.clone(), mark[row.min(2)]);
                if !(is_short && mark.is_empty()) {
                    cells.insert(at, mark.into());
                }
                *file += &(words(cells, between) + end);
            }
        }
        desk.write("roster.csv", &files[0]).grade(ROSTER);
        assert_eq!(desk.read("results/gradebook.csv"), files[1], "seed {seed}");
    }
}

fn two_sheets() -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", homework())
        .write("class/Ana Díaz.txt", SHORTEST)
        .write("class/ng_ben.txt", LONGER);
    desk
}

#[test]
fn a_roster_may_be_a_list_of_names() {
    let desk = two_sheets();
    for (roster, ana) in [
        ("Ana Díaz\nBen Ng\nSid\n", "Ana Díaz"),
        ("Ana Díaz,\nBen Ng,\nCy Wu,\n", "Ana Díaz"),
        ("Class 7B\n\nDíaz, Ana\r\n\"Ben Ng\"\r\nSid", "Díaz, Ana"),
        ("My class\n\nAna Díaz\nBen Ng\nSid\n", "Ana Díaz"),
        ("Maths,\r\nAutumn term,\r\n,\r\nAna Díaz,\r\nBen Ng,\r\nCy Wu,\r\n", "Ana Díaz"),
        ("Ana Díaz\n\nBen Ng\n\nCy Wu\n", "Ana Díaz"),
        ("Ana Díaz\nBen Ng\n\nCy Wu\n", "Ana Díaz"),
        ("Name\nDíaz, Ana\nBen Ng\nSid\n", "Díaz, Ana"),
        ("First name;Surname\nAna;Díaz\nBen;Ng\nCy;\n", "Ana Díaz"),
        ("Name,Surname\nAna,Díaz\nBen,Ng\nSid,Wu\n", "Ana Díaz"),
    ] {
        let standings = standings(&desk.write("roster.csv", roster).grade(ROSTER));
        assert_eq!(standings[..2], [&format!("{ana} submitted 10"), "Ben Ng submitted 5.5"], "{roster}");
        assert_eq!(standings.len(), 3, "{roster}");
    }
    desk.write("roster.csv", "Blue Whales\nAna Díaz\n")
        .run(&["class", "--roster", "roster.csv"])
        .says("its first student is `Blue Whales`. If that is a title, put an empty line below it.");
    desk.write("roster.csv", "My class\n\nAna Díaz\nBen Ng\n")
        .run(&["class", "--roster", "roster.csv"])
        .says("`My class` is taken for a title.");
    let results = desk.write("roster.csv", "Students\nid,name\n1,Ana Díaz\n").grade(ROSTER);
    assert_eq!(standings(&results)[0], "1 submitted 10");
    desk.write("roster.csv", "Sam Lee\nSam Lee\n")
        .run(&["class", "--roster", "roster.csv"])
        .exits(2)
        .says("namesakes");
    desk.write("roster.csv", "Nombre\nAna Díaz\n")
        .run(&["class", "--roster", "roster.csv"])
        .exits(0)
        .says("`Nombre` is taken for a title");
}

#[test]
fn a_flag_names_the_columns() {
    let desk = two_sheets();
    desk.write("roster.csv", "Clase 7\nNúmero;Apellido;Nombre;Homework 2\n1;Díaz;Ana;\n2;Ng;Ben;\n");
    let with = |columns: &[&str]| {
        let flags = columns.iter().flat_map(|column| ["--roster-column", column]);
        desk.run(&Vec::from_iter(["class", "--roster", "roster.csv"].into_iter().chain(flags)))
    };
    with(&[]).exits(2).says("`Número`, `Apellido`, `Nombre`").says("--roster-column id=HEADING");
    with(&["name=Nombr"]).exits(2).says("did you mean `Nombre`?");
    with(&["nmae=Nombre"]).exits(2).says("did you mean `name`?");
    with(&["id=número", "name=Nombre", "name=Apellido"]).exits(0);
    assert_has(&desk.read("results/gradebook.csv"), "1;Díaz;Ana;10\n2;Ng;Ben;5,5\n");
    desk.run(&["handout", "--out", "out", "--roster", "roster.csv", "--roster-column", "id=Número"]).exits(0);
    assert!(desk.path("out/2").is_dir());
}

#[test]
fn a_roster_may_be_a_workbook() {
    let desk = two_sheets();
    let cells = [("A1", "ID"), ("B1", "Name"), ("C1", "Homework 2"), ("A2", "20231234"), ("B2", "Díaz, Ana")];
    desk.write("roster.xlsx", crate::files::xlsx(&cells)).grade(&["--roster", "roster.xlsx"]);
    assert_eq!(desk.read("results/gradebook.csv"), "\u{feff}ID,Name,Homework 2\n20231234,\"Díaz, Ana\",10\n");
    desk.write("roster.xlsx", &crate::files::xlsx(&cells)[..200]);
    desk.run(&["class", "--roster", "roster.xlsx"]).exits(2).says("roster.xlsx: it cannot be unpacked");
}

#[test]
fn the_rosters_of_repositories_are_known() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework());
    for (username, route) in [("ADiaz", SHORTEST), ("ben-ng", LONGER), ("prof", SHORTEST)] {
        desk.write(&format!("class/cs1-hw2-{username}/route.txt"), route);
    }
    let github = "identifier,github_username,github_id,name\ns1,adiaz,71,Ana Díaz\ns2,ben-ng,72,\ns3,,,\n";
    let results = desk.write("roster.csv", github).grade(ROSTER);
    assert_eq!(standings(&results)[..3], ["s1 submitted 10", "s2 submitted 5.5", "s3 absent 0"]);
    let classroom_50 = "username,first_name,last_name,email,section,github_id,role\n\
        adiaz,Ana,Díaz,,A,71,student\nben-ng,Ben,Ng,,A,72,\nprof,Pat,Prof,,,1,teacher\ntutor,T,A,,,2,ta\n";
    let results = desk.write("roster.csv", classroom_50).grade(ROSTER);
    assert_eq!(
        standings(&results),
        ["adiaz submitted 10", "ben-ng submitted 5.5", "cs1-hw2-prof unmatched 10"]
    );
    assert_eq!(results["warnings"].to_string(), "[]");
}

#[test]
fn the_columns_that_an_error_offers_can_be_pasted() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("class/1.txt", SHORTEST);
    desk.write(
        "roster.csv",
        "Student,ID,Section,Q & A (8),Q & A (9)\n    Points Possible,,,10,10\nAda,1,A,,\n",
    );
    let run = |flags: &[&str]| desk.run(&[&["class", "--roster", "roster.csv"], flags].concat());
    for flags in [&[][..], &["--column", "Q & A"]] {
        run(flags).exits(2).says(r#"`--column "Q & A (8)"` or `--column "Q & A (9)"`"#);
    }
    run(&["--column", "Q & A (9)"]).exits(0);
}
