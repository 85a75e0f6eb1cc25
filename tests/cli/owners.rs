//! Whose work it is: class lists, forms, groups, and a class from several sources.

use crate::files::zip;
use crate::support::*;
use crate::tables::{assert_right, assert_waits, graded, statuses};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", homework()).write("roster.csv", "name\nAda Byron\nBen Ng\nCy Wu\n");
    desk
}

const WITH_ROSTER: &[&str] = &["class", "--roster", "roster.csv"];

#[test]
fn a_class_list_gives_the_same_students_however_it_is_typed() {
    let desk = desk();
    desk.write("class/Ben Ng.txt", SHORTEST);
    let forms = [
        "N. F L",
        "N) F L",
        "N F L",
        "N,F L",
        "N;F;L",
        "N\tF\tL",
        "- F L",
        "F L",
        "F,L",
        "F;L;",
        "F\tL",
        "F L,F@example.org",
    ];
    for title in [
        "",
        "Class 7b\n",
        "7b\n",
        "My class\n",
        "Maths Homework\n",
        "Sliding puzzles\n",
        "Class 7b, autumn\n",
        "Blue Whales\n\n",
    ] {
        for form in forms {
            let line = |(number, (first, last)): (usize, (&str, &str))| {
                form.replace('N', &number.to_string()).replace('F', first).replace('L', last) + "\n"
            };
            let names = (1..).zip([("Ada", "Byron"), ("Ben", "Ng"), ("Cy", "Wu")]);
            let list = title.to_owned() + &String::from_iter(names.map(line));
            let results = graded(desk.write("roster.csv", &list), WITH_ROSTER);
            assert_eq!(
                statuses(&results),
                ["Ada Byron absent", "Ben Ng submitted", "Cy Wu absent"],
                "{list}"
            );
        }
    }
}

#[test]
fn a_list_may_be_numbered_below_its_heading() {
    let desk = desk();
    desk.write("roster.csv", "Name\n1. Ada Byron\n2. Ben Ng\n").write("class/Ben Ng.txt", SHORTEST);
    assert_eq!(statuses(&graded(&desk, WITH_ROSTER)), ["Ada Byron absent", "Ben Ng submitted"]);
}

#[test]
fn a_students_folder_beside_a_form_is_not_a_class() {
    let desk = desk();
    desk.write("class/form.csv", form())
        .write("class/ben/route.txt", SHORTEST)
        .write("class/ben/My Notes.txt", "Fun.");
    desk.write("class/di/Sliding Puzzle.txt", format!("route: {SHORTEST}"));
    assert_eq!(
        statuses(&graded(&desk, &["class"])),
        ["Ada Byron", "ben", "Cy Wu", "di"].map(|id| format!("{id} submitted"))
    );
}

#[test]
fn one_word_above_full_names_is_a_student_if_they_have_work() {
    let desk = desk();
    desk.write("roster.csv", "Sukarno\nBen Ng\nCy Wu\n").write("class/Ben Ng.txt", SHORTEST);
    desk.run(WITH_ROSTER).exits(0).says("`Sukarno` is taken for a heading");
    assert_eq!(statuses(&desk.json("results/results.json")).len(), 2);
    assert_eq!(
        statuses(&graded(desk.write("class/Sukarno.txt", SHORTEST), WITH_ROSTER))[0],
        "Sukarno submitted"
    );
}

#[test]
fn part_of_a_name_makes_its_student_wait() {
    for (file, sheet) in
        [("answers (1)", "name: Ada\n"), ("hw", "name: byron\n"), ("Ada", ""), ("Byron_hw2", "")]
    {
        let desk = desk();
        desk.write(&format!("class/{file}.txt"), format!("{sheet}route: {SHORTEST}"))
            .write("class/Ben Ng.txt", SHORTEST);
        assert_eq!(
            statuses(&graded(&desk, WITH_ROSTER))[..3],
            ["Ada Byron waiting", "Ben Ng submitted", "Cy Wu absent"],
            "{file}"
        );
    }
    let desk = desk();
    desk.write("roster.csv", "id,name\n1,Ada Byron\n2,Ben Ng\n")
        .write("class/form.csv", "ID,Name,route\n9,Ada,1\n2,Ben Ng,1\n");
    assert_eq!(statuses(&graded(&desk, WITH_ROSTER))[0], "1 waiting");
}

#[test]
fn a_sheet_with_a_classmates_name_makes_both_wait() {
    let desk = desk();
    let results =
        graded(desk.write("class/Ben Ng.txt", format!("name: Ada Byron\nroute: {SHORTEST}")), WITH_ROSTER);
    assert_eq!(statuses(&results)[0], "Ada Byron waiting");
    assert_waits(answer(&results, "Ben Ng", "route"), "another student's name");
}

#[test]
fn two_addresses_are_two_people_whatever_id_they_typed() {
    let desk = desk();
    let (ada, ben) = (format!("ada@example.org,1001,{SHORTEST}"), "ben@example.org,1001,1 2 3");
    for [first, second] in [[&*ada, ben], [ben, &ada]] {
        let form = format!(
            "Timestamp,Email Address,Student ID,route\n2026/10/02 9:00,{first}\n2026/10/02 10:00,{second}\n"
        );
        let results = graded(desk.write("class/form.csv", form), &["class"]);
        assert_eq!(items(&results["students"]).iter().filter(|student| student["score"] == 10).count(), 1);
        assert_eq!(statuses(&results).len(), 2);
        desk.write(
            "roster.csv",
            "id,name,email\n1001,Ada Byron,ada@example.org\n1002,Ben Ng,ben@example.org\n",
        );
        assert_eq!(standings(&graded(&desk, WITH_ROSTER)), ["1001 submitted 10", "1002 submitted 0"]);
        desk.write("roster.csv", "id,name\n1001,Ada Byron\n1002,Ben Ng\n");
        assert_eq!(statuses(&graded(&desk, WITH_ROSTER))[..2], ["1001 waiting", "1002 waiting"]);
    }
}

#[test]
fn answers_wait_where_it_is_a_guess_which_row_counts() {
    let desk = desk();
    for table in [
        "ID,route\n7,FIRST\n7,SECOND\n",
        "Timestamp,Name,route\n2026-10-01 9:00,Al Bo,FIRST\n2026-10-02 9:00,Al Bo,SECOND\n",
    ] {
        let route = |first: &str| {
            desk.write("form.csv", table.replace("FIRST", first).replace("SECOND", SHORTEST));
            graded(&desk, &["form.csv"])["students"][0]["answers"][0].clone()
        };
        assert_waits(&route(LONGER), "another row");
        assert_right(&route(SHORTEST));
        assert_right(&route(""));
    }
}

#[test]
fn ticked_boxes_are_read_as_each_tool_lists_them() {
    let choices = ["Misplaced tiles", "Twice the Manhattan distance", "Zero, always", "Zero"];
    let question = one_point("choice").with("choices", choices).with("answer", ["a", "c"]);
    let cases = [
        ("Misplaced tiles;Zero, always;", "correct"),
        ("Misplaced tiles\n; Zero, always", "correct"),
        ("Zero, always, Misplaced tiles", "correct"),
        ("(a) Misplaced tiles;(c) Zero, always;", "correct"),
        ("Misplaced tiles;Zero;", "wrong"),
        ("Misplaced tiles;", "wrong"),
        ("Misplaced tiles\n; Twice the Manhattan distance\n; Zero, always", "wrong"),
        ("Misplaced tiles;Zero, always;none of these;", "unreadable"),
    ];
    assert_verdicts(LESSON_PUZZLE, question, &cases);
}

#[test]
fn a_group_is_found_without_its_leading_zero() {
    for (file, group) in [("01", "1"), ("1", "01"), ("team_01", "Team 1")] {
        let desk = desk();
        desk.write("groups.csv", format!("name,group\nAda Byron,{group}\nBen Ng,{group}\nCy Wu,10\n"));
        desk.write(&format!("class/{file}.txt"), SHORTEST);
        let results = graded(&desk, &[WITH_ROSTER, &["--groups", "groups.csv"]].concat());
        assert_eq!(standings(&results), ["Ada Byron submitted 10", "Ben Ng submitted 10", "Cy Wu absent 0"]);
    }
}

#[test]
fn autolabs_roster_has_no_headings() {
    let desk = desk();
    desk.write(
        "roster.csv",
        "f26,ada@example.org,Byron,Ada,SCS,CS,2,,15213,1,A\nf26,ben@example.org,Ng,Ben,,,,,,,\n",
    );
    let results = graded(desk.write("class/ben@example.org_1_handin.txt", SHORTEST), WITH_ROSTER);
    assert_eq!(standings(&results), ["ada@example.org absent 0", "ben@example.org submitted 10"]);
    assert_eq!(student(&results, "ada@example.org")["name"], "Ada Byron");
}

#[test]
fn a_translated_worksheet_gets_the_mark_under_its_grade_and_never_in_its_feedback() {
    let desk = desk();
    desk.write("class/Ada Byron_7_assignsubmission_file/route.txt", SHORTEST);
    for (feedback, earlier) in [("Note", ""), ("Nota", "5"), ("Commenti", "7.5")] {
        let worksheet = |mark: &str| {
            format!(
                "Identificativo,Nome,Indirizzo email,Stato,Valutazione,Valutazione massima,Modificabile,Ultima modifica (consegna),\
                 Ultima modifica (valutazione),{feedback}\nPartecipante 7,Ada Byron,a@example.org,Consegnato,{mark},\"10,00\",Sì,-,-,{earlier}\n"
            )
        };
        graded(desk.write("roster.csv", worksheet("")), WITH_ROSTER);
        assert_eq!(desk.read("results/gradebook.csv"), worksheet("10"));
    }
}

#[test]
fn anonymous_is_nobody_in_any_language() {
    let desk = desk();
    for (word, name) in [("anonyme", ""), ("anónimo", ""), ("匿名", "匿名")] {
        let row = |id: usize, who: &str, route: &str| {
            format!("{id},2026-10-02 9:0{id},2026-10-02 9:1{id},{word},{name},{who},{route}\n")
        };
        let headings = "ID,Heure de début,Heure de fin,Adresse de messagerie,Nom,Your name,Vos coups\n";
        desk.write(
            "form.csv",
            [headings, &row(1, "Ada Byron", SHORTEST), &row(2, "Ben Ng", LONGER)].concat(),
        );
        assert_eq!(
            standings(&graded(&desk, &["form.csv"])),
            ["Ada Byron submitted 10", "Ben Ng submitted 5.5"]
        );
    }
}

#[test]
fn an_answer_that_may_be_in_an_uploaded_file_or_that_has_no_column_waits() {
    let desk = desk();
    let links = "\"https://example.org/open?id=1, https://example.org/open?id=2\"";
    desk.write("form.csv", format!("Name,route,Your working\nAda,,{links}\nBen,{SHORTEST},{links}\nCy,,\n"));
    let results = graded(&desk, &["form.csv"]);
    assert_waits(answer(&results, "Ada", "route"), "column C");
    assert_right(answer(&results, "Ben", "route"));
    assert!(answer(&results, "Cy", "route")["review"].is_null());
    desk.write("rubric.toml", homework_with_essay());
    assert_waits(answer(&graded(&desk, &["form.csv"]), "Cy", "explain"), "no column");
}

/// Ada answers in the form, Ben in a file, and Cy in both, differently.
fn form() -> String {
    format!("Timestamp,Name,route\n2026/10/02 9:00,Ada Byron,{SHORTEST}\n2026/10/02 9:05,Cy Wu,{SHORTEST}\n")
}

#[test]
fn a_students_work_is_gathered_from_every_source() {
    let desk = desk();
    let files = [("Ben Ng.txt", SHORTEST), ("wu_cy.txt", LONGER)];
    desk.write("form.csv", form())
        .write("files.zip", zip(&files))
        .write("Form.csv.zip", zip(&[("Form.csv", form())]));
    for (name, route) in files {
        for folder in ["files", "mixed", "nested/files", "packed"] {
            desk.write(&format!("{folder}/{name}"), route);
        }
    }
    desk.write("mixed/form.csv", form())
        .write("nested/form.csv", form())
        .write("one/Ben Ng/route.txt", SHORTEST);
    desk.write("packed/Form.csv.zip", zip(&[("Form.csv", form())]));
    desk.write("canvas.zip", zip(&[("ngben_11_501_route.txt", SHORTEST), ("wucy_12_502_route.txt", LONGER)]));
    let runs: [&[&str]; 8] = [
        &["form.csv", "files"],
        &["files.zip", "Form.csv.zip"],
        &["mixed"],
        &["packed"],
        &["nested"],
        &["mixed", "mixed/form.csv"],
        &["form.csv", "one/Ben Ng", "files/wu_cy.txt"],
        &["canvas.zip", "form.csv"],
    ];
    for sources in runs {
        for flags in [&[][..], &["--roster", "roster.csv"]] {
            let results = graded(&desk, &[sources, flags].concat());
            let answers =
                Vec::from_iter(items(&results["students"]).iter().map(|student| &student["answers"][0]));
            let (right, waiting): (Vec<_>, Vec<_>) =
                answers.into_iter().partition(|answer| answer["verdict"] == "correct");
            assert_eq!(
                (right.len(), waiting.len()),
                (2, 1),
                "{sources:?} {flags:?}: {:?}",
                standings(&results)
            );
            assert_waits(waiting[0], "also answered, differently");
        }
    }
}

#[test]
fn a_mark_stays_when_a_source_is_added() {
    for flags in [&[][..], &["--roster", "roster.csv"]] {
        let desk = desk();
        desk.write("rubric.toml", homework_with_essay())
            .write("class/byron_ada.txt", "explain: Layers.")
            .write("form.csv", form());
        let id = if flags.is_empty() { "byron_ada" } else { "Ada Byron" };
        desk.write("marks.csv", format!("student,question,points\n{id},explain,2\n"));
        desk.grade(&[flags, &["--marks", "marks.csv"]].concat());
        assert_eq!(student(&desk.grade(&[&["form.csv"], flags].concat()), id)["score"], 12);
    }
}

#[test]
fn equal_names_of_files_or_rows_do_not_make_two_students_one() {
    let desk = desk();
    desk.write("7a.csv", "ID,Name,route\n3,Ada Byron,1\n").write("7b.csv", "ID,Name,route\n3,Ben Ng,1\n");
    assert_eq!(statuses(&graded(&desk, &["7a.csv", "7b.csv"])), ["3 submitted", "3 (2) submitted"]);
    desk.write("a/hw.txt", format!("name: Ada Byron\nroute: {SHORTEST}"))
        .write("b/hw.txt", format!("name: Ben Ng\nroute: {LONGER}"));
    assert_eq!(standings(&graded(&desk, &["a", "b"])), ["hw submitted 10", "hw (2) submitted 5.5"]);
    assert_eq!(
        standings(&graded(&desk, &["a", "b", "--roster", "roster.csv"]))[..2],
        ["Ada Byron submitted 10", "Ben Ng submitted 5.5"]
    );
}

#[test]
fn a_table_that_a_student_handed_in_answers_for_nobody() {
    for path in ["class/Ben Ng.csv", "class/Ben Ng/all.csv", "class/ngben_11_501_all.csv"] {
        let desk = desk();
        let results =
            graded(desk.write(path, form()).write("class/wucy_12_502_route.txt", LONGER), WITH_ROSTER);
        assert_eq!(statuses(&results)[0], "Ada Byron waiting", "{path}");
    }
}

#[test]
fn a_column_of_a_second_table_is_named_with_that_table() {
    let desk = desk();
    desk.write("form.csv", form()).write("paper.csv", format!("Name,Seat,Moves\nBen Ng,4,{SHORTEST}\n"));
    desk.run(&["form.csv", "paper.csv"]).exits(2).says("paper.csv!C: `Moves`");
    for column in ["paper.csv!C=route", "Moves=route"] {
        let results = graded(&desk, &["form.csv", "paper.csv", "--read-column", column]);
        assert_eq!(
            standings(&results),
            ["Ada Byron submitted 10", "Ben Ng submitted 10", "Cy Wu submitted 10"]
        );
    }
    desk.run(&["form.csv", "paper.csv", "--read-column", "Moves=route", "--read-column", "Z="])
        .exits(2)
        .says("`Z`");
}

#[test]
fn the_library_takes_several_sources() {
    use slidegrade::{ClassOptions, NamedFile, Rubric, Submissions, grade_class};
    let rubric = Rubric::load(&NamedFile::new("rubric.toml", homework())).unwrap();
    let files = Submissions::from_files(vec![NamedFile::new("Ben Ng.txt", SHORTEST)]);
    let class = files.and(Submissions::from_spreadsheet(NamedFile::new("form.csv", form())));
    let results = grade_class(&rubric, class, ClassOptions::default(), |_, _| {}).unwrap();
    assert_eq!(Vec::from_iter(results.scores().map(|score| score.points)), [Some(10.0); 3]);
}
