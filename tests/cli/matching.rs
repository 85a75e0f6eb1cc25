//! Whose work is whose, where ids, names and groups nearly mislead.

use crate::support::*;

/// Every file holds a shortest route. The roster gets a column to write back to.
fn desk_with(files: &[&str], roster: &str) -> Desk {
    let desk = Desk::new();
    files.iter().for_each(|name| _ = desk.write(&format!("class/{name}"), SHORTEST));
    desk.write("rubric.toml", homework()).write("roster.csv", roster.replacen('\n', ",Homework 2\n", 1));
    desk
}

/// The exported cell of each student; `-` for one that is left empty.
#[track_caller]
fn exported(desk: &Desk, flags: &[&str]) -> String {
    desk.grade(&[&["--roster", "roster.csv"], flags].concat());
    let mut rows =
        csv::ReaderBuilder::new().flexible(true).from_path(desk.path("results/gradebook.csv")).unwrap();
    let last = rows.headers().unwrap().len() - 1;
    crate::reference::words(rows.records().map(|row| row.unwrap().get(last).unwrap_or("-").to_owned()), " ")
}

#[test]
fn no_mark_and_no_zero_rests_on_a_coincidence() {
    let moodle = |who: &str| format!("{who}_assignsubmission_file/route.txt");
    let cases: [(&[&str], &str, &str); 15] = [
        (&[&moodle("Ada_2")], "id\n1\n2", "- -"),
        (
            &[&moodle("Jo Li_2"), &moodle("Ben Ng_907")],
            "id,name\n1,Jo Li\n2,Jo Li\n3,Ben Ng\n4,Cy Wu",
            "- - 10 0",
        ),
        (
            &[&moodle("Ben Ng_1"), &moodle("Cy Wu_77"), &moodle("Di Oz_78")],
            "id,name\n1,Ben Ng\n2,Cy Wu\n3,Di Oz",
            "10 10 10",
        ),
        (&[&moodle("Lukasz Soren_7")], "id,name\n1,Łukasz Søren\n2,Ben Ng", "- -"),
        (
            &["ngben_1_5_route.txt", "ngben_1_6_a.py", "Cy Wu.txt"],
            "id,name\n1,Ben Ng\n2,Cy Wu\n3,Di Oz",
            "10 10 0",
        ),
        (&["ngben_1_5_route.txt", "ozdi_9_6_route.txt"], "id\n1\n2", "10 0"),
        (&["teamred_1_5_route.txt"], "id,name\n1,Ben Ng\n2,Cy Wu", "- -"),
        (&["ngandwu_1_5_route.txt"], "Student,ID,Section\nBen Ng,1,A\nCy Wu,2,A", "10 -"),
        (&["team_1_102_9001_route.txt"], "id,group\n1,Team 2\n102,Team 1\n103,Team 1", "0 10 10"),
        (&[&moodle("Ada Byron_7")], "id,name,group\n1,Ada Byron,Ada Byron\n2,Ben Ng,Ada Byron", "- -"),
        (
            &["H_guest_attempt_2026-01-01-10-00-00_route.txt", "H_x_attempt_2026-01-01-10-00-00_route.txt"],
            "id\nguest\nb",
            "10 0",
        ),
        (&["1.txt"], "id,name,group\n1,Ada,2\n2,Ben,1\n3,Cy,1", "- - -"),
        (&["Team 11.txt"], "id,group\na,Team 1.1\nb,Team 11\nc,Team 11", "0 10 10"),
        (&["a.txt"], "id,group\na,Red\nb,Red\nc,Blue", "10 - 0"),
        (&["1.txt"], "student,id,section\nAda,1,A", "10"),
    ];
    for (files, roster, cells) in cases {
        assert_eq!(exported(&desk_with(files, roster), &[]), cells, "{files:?}");
    }
}

#[test]
fn a_mistyped_id_does_not_take_a_classmates_place() {
    let desk = desk_with(&["submission_1/route.txt"], "id,name\n1,Ada Byron\n2,Ben Ng");
    desk.write(
        "class/submission_metadata.yml",
        "submission_1:\n  :submitters:\n  - :name: Addie King\n    :sid: '2'\n",
    );
    assert_eq!(exported(&desk, &[]), "- -");
    desk.write(
        "class/submission_metadata.yml",
        "submission_1:\n  :submitters:\n  - :name: Benny Ng\n    :sid: '20'\n    :email: b@example.org\n",
    );
    assert_eq!(exported(&desk, &[]), "- -");
}

#[test]
fn a_teammate_gets_no_zero_while_the_groups_work_is_in_doubt() {
    let teams = ["--groups", "roster.csv"];
    assert_eq!(exported(&desk_with(&["a.txt", "b.txt"], "id,group\na,Red\nb,Red\nc,Red"), &teams), "10 10 -");
    assert_eq!(
        exported(
            &desk_with(
                &["Jo Li.txt", "d.txt"],
                "id,name,group\na,Jo Li,Red\nb,Ben,Red\nc,Jo Li,Blue\nd,Di,Green"
            ),
            &teams
        ),
        "- - - 10"
    );
    let desk = desk_with(&[], "id,group\na,Red\nb,Red\nc,Red");
    desk.write("class/Red.txt", "route: 1 ? 2")
        .write("marks.csv", "student,question,points\na,route,8\nb,route,6");
    assert_eq!(exported(&desk, &["--marks", "marks.csv"]), "8 6 -");
}

#[test]
fn numbered_files_are_not_one_canvas_user() {
    for files in [["2026_10_ada.txt", "2026_10_ben.txt"], ["hw_2_1001_route.txt", "hw_2_1002_route.txt"]] {
        assert_eq!(items(&desk_with(&files, "").grade(&[])["students"]).len(), 2);
    }
}

#[test]
fn a_groups_essay_is_marked_once() {
    let desk = desk_with(&[], "id,group\na,Red\nb,Red");
    desk.write("rubric.toml", homework_with_essay())
        .write("class/a.txt", format!("route: {LONGER}\nexplain: words"));
    let flags = ["--groups", "roster.csv", "--marks", "marks.csv"];
    desk.write("marks.csv", "student,question,points\nb,explain,2\n");
    assert_eq!(exported(&desk, &flags), "7.5 7.5");
    assert!(desk.csv("results/review.csv").iter().all(|row| row["status"] == "marked"));
    desk.write("marks.csv", "student,question,points\nb,explain,2\na,explain,1\na,route,10\n");
    assert_eq!(exported(&desk, &flags), "11 7.5");
    assert_has(&desk.read("results/results.json"), "overruled for a teammate but not for `b`");

    // Once the changed essay is marked for one member, it is back in review for none.
    std::fs::remove_dir_all(desk.path("results")).unwrap();
    desk.write(
        "marks.csv",
        "student,question,points,fingerprint\na,explain,1,h0123456789abcdef\nb,explain,2,\n",
    );
    assert_eq!(exported(&desk, &flags), "7.5 7.5");
    assert_lacks(&desk.read("results/results.json"), "changed since");
}

#[test]
fn an_answer_in_an_earlier_attempt_alone_goes_to_review() {
    let desk = desk_with(
        &["1-2 - Ada - Sep 2, 2026 1100 a. m./route.txt", "1-2 - Ada - Sep 2, 2026 1035 p. m./solver.py"],
        "",
    );
    let results = desk.grade(&[]);
    assert_eq!(answer(&results, "1", "route")["verdict"], "missing");
    assert_has(text(&answer(&results, "1", "route")["review"]), "would earn 10");
}

#[test]
fn work_that_the_download_lacks_is_no_zero() {
    let desk = desk_with(&["Ada_1_assignsubmission_file/route.txt"], "");
    let rows = "Participant 1,Ada,Submitted,,10.00\nParticipant 2,Ben,Submitted,,10.00\nParticipant 3,Cy,No submission,,10.00\n";
    desk.write("roster.csv", format!("Identifier,Full name,Status,Grade,Maximum Grade\n{rows}"))
        .grade(&["--roster", "roster.csv"]);
    assert_eq!(
        desk.csv("results/gradebook.csv").iter().map(|row| &*row["Grade"]).collect::<Vec<_>>(),
        ["10", "", "0"]
    );
}

#[test]
fn doubtful_sheets_and_columns_are_named() {
    let desk = desk_with(&["Ann.txt", "Ann (1).txt"], "id,name\nAnn,Ann Wu\nb,Ben Ng");
    desk.run(&["class"]).says("`Ann` and `Ann (1)` may be one student");
    desk.write("class/b.txt", "name: Ann Wu\nroute: 1")
        .run(&["class", "--roster", "roster.csv"])
        .says("bears the name of `Ann`");
    desk.write("roster.csv", "id,HW 1.2\nb,3")
        .run(&["class", "--roster", "roster.csv", "--column", "HW 12"])
        .exits(2);
}

#[test]
fn a_shared_prefix_gives_no_work_to_the_wrong_student() {
    let names = "id,name\ns1,Ada Byron\ns2,Ben Ng\ns3,Cy Wu";
    let cases: [(&[&str], &str, &str); 8] = [
        (&["scan_1.txt", "scan_2.txt"], "id\n1\n2\n3", "- - -"),
        (&["answers (1).txt", "answers (2).txt"], "id\n1\n2\n3", "- - -"),
        (&["Homework A.txt", "Homework B.txt"], "id,group\nx,A\ny,A\nz,B", "- - -"),
        // The longer usernames are not on the roster.
        (
            &["h-al.txt", "h-bo.txt", "h-cy.txt", "h-jo-li.txt", "h-jo-wu.txt"],
            "id\nal\nbo\ncy\nli\nwu",
            "10 10 10 - -",
        ),
        (&["h-jo-li.txt", "h-jo-wu.txt"], "id\njo-li\njo-wu\nli\nwu", "- - - -"),
        (&["Jo Li - HW.txt", "Ben Ng - HW.txt"], "id,name\n1,Jo Li\n2,Jo Li\n3,Ben Ng\n4,Cy Wu", "- - 10 0"),
        // Ada's second file may be the one that counts.
        (&["Ada Byron - HW.txt", "Ben Ng - HW.txt", "Ada Byron - HW final.txt"], names, "- 10 -"),
        (&["Ada Byron - HW.txt", "s2.txt", "s3.txt"], names, "- 10 10"),
    ];
    for (files, roster, cells) in cases {
        assert_eq!(exported(&desk_with(files, roster), &[]), cells, "{files:?}");
    }
}

#[test]
fn a_name_line_counts_only_where_nothing_speaks_against_it() {
    let cases: [(&[(&str, &str)], &str); 9] = [
        (&[("answers.txt", "byron, ada")], "10 0 0 0"),
        (&[("answers.txt", "Ada")], "- - - -"),
        (&[("answers.txt", "Jo Li"), ("s1.txt", "")], "10 0 - -"),
        (&[("answers.txt", "Jo Li s4")], "0 0 0 10"),
        (&[("answers.txt", "Ada Byron"), ("answers (1).txt", "Ada Byron")], "- - - -"),
        (&[("answers.txt", "Ada Byron"), ("answers.md", "Ben Ng")], "10 10 0 0"),
        (&[("answers.txt", "Ada Byron"), ("s1.txt", "Ada Byron")], "10 - - -"),
        (&[("Benny Ng.txt", "Ada Byron")], "- - - -"),
        (&[("x/a.txt", "Ada Byron"), ("x/b.txt", "Ben Ng"), ("s3.txt", "")], "- - 10 0"),
    ];
    for (files, cells) in cases {
        let desk = desk_with(&[], "id,name\ns1,Ada Byron\ns2,Ben Ng\ns3,Jo Li\ns4,Jo Li");
        for (path, name) in files {
            desk.write(&format!("class/{path}"), format!("name: {name}\nroute: {SHORTEST}"));
        }
        assert_eq!(exported(&desk, &[]), cells, "{files:?}");
    }
}

#[test]
fn matches_are_kept_in_a_file() {
    let desk = desk_with(&["Bobby.txt", "007.txt", "test.txt"], "id,name\na,Robert Smith\nb,Ben Ng\nc,Cy Wu");
    desk.run(&["class", "--roster", "roster.csv"]).says("`--match Bobby=ID`");
    let flags = ["--matches", "class/matches.csv"];
    desk.write("class/matches.csv", "Work;Student\r\nBobby;a\r\n7;Ben Ng\r\ntest;\r\n");
    assert_eq!(exported(&desk, &flags), "10 10 -");
    desk.write("class/matches.csv", "work,student\nBobby,a\n7,b\ntest,nobody\ngone,c\n");
    assert_eq!(exported(&desk, &flags), "10 10 0");
    assert_has(&desk.read("results/results.json"), "1 row for work that is not here: `gone`");
    assert_eq!(exported(&desk, &[&flags[..], &["--match", "Bobby=c"]].concat()), "0 10 10");
    desk.write("class/matches.csv", "work,student\nBobby,z\n")
        .run(&[&["class", "--roster", "roster.csv"], &flags[..]].concat())
        .exits(2)
        .says("matches.csv")
        .says("no one student in roster.csv is `z`");
}

#[test]
fn a_given_match_survives_other_spaces_and_punctuation() {
    let desk = desk_with(&["Jo's work - final.txt"], "id,name\n1,Ada Byron\n2,Ben Ng");
    desk.write("matches.csv", "work,student\nJo’s\u{a0}work  – final,2\n");
    assert_eq!(exported(&desk, &["--matches", "matches.csv"]), "0 10");
}

#[test]
fn work_may_be_named_by_the_first_part_of_an_address() {
    let roster =
        "id,name,email\n1,Ada Byron,ab12@x.org\n2,Sam Lee,sam@x.org\n3,Sam Roe,sr@x.org\n4,Cy Wu,sr@y.org";
    for (files, cells) in [
        (&["hw2-ab12/route.txt", "hw2-sr/route.txt"][..], "10 0 - -"),
        (&["AB12.txt"], "10 0 0 0"),
        (&["sam.txt"], "- - - -"),
    ] {
        assert_eq!(exported(&desk_with(files, roster), &[]), cells, "{files:?}");
    }
}

/// A desk with a form's responses in `class/`. Each is a time, an address, a name and a route.
fn desk_with_form(responses: &[[&str; 4]]) -> Desk {
    let desk = desk_with(&[], "id,name,email\n1,Ana Díaz,ana@x.org\n2,Ben Ng,ben@x.org");
    let rows = String::from_iter(responses.iter().map(|row| row.join(",") + "\n"));
    desk.write("class/form.csv", format!("Timestamp,Email Address,Name,route\n{rows}"));
    desk
}

#[test]
fn the_latest_response_counts_under_any_name_or_address() {
    let second = ["10/2/2026 13:10:00", "ana@x.org", "Ana Díaz", SHORTEST];
    let nickname = ["10/2/2026 13:00:00", "ana@x.org", "Annie", LONGER];
    assert_eq!(exported(&desk_with_form(&[nickname, second]), &[]), "10 0");
    let from_home = |time| desk_with_form(&[[time, "a@home.org", "A", LONGER], second]);
    let given = ["--match", "a@home.org=1"];
    assert_eq!(exported(&from_home("10/1/2026 9:00:00"), &given), "10 0");
    assert_eq!(exported(&from_home("10/3/2026 9:00:00"), &given), "5.5 0");
    // This is before the other response if the month comes first, and after it if the day does.
    let desk = from_home("9/3/2026 9:00:00");
    desk.run(&[&["class", "--roster", "roster.csv"][..], &given].concat()).says("which is read together");
}

#[test]
fn a_response_from_a_classmates_address_waits() {
    let borrowed = ["10/2/2026 13:10:00", "ana@x.org", "Ben Ng", LONGER];
    assert_eq!(exported(&desk_with_form(&[borrowed]), &[]), "- -");
    let desk = desk_with_form(&[["10/2/2026 13:00:00", "ana@x.org", "Ana Díaz", SHORTEST], borrowed]);
    assert_eq!(exported(&desk, &[]), "10 -");
    assert_eq!(exported(&desk, &["--match", "ana@x.org (2)=2"]), "10 5.5");
}

#[test]
fn siblings_with_one_address_and_like_names_stay_apart() {
    let desk = desk_with_form(&[
        ["10/2/2026 13:00:00", "lee@home.org", "Jan Lee", SHORTEST],
        ["10/2/2026 13:10:00", "lee@home.org", "Jana Lee", LONGER],
    ]);
    desk.run(&["class"]).says("row 3, column D differs from another row");
    desk.write("roster.csv", "id,name,Homework 2\n1,Jan Lee,\n2,Jana Lee,\n");
    assert_eq!(exported(&desk, &[]), "10 5.5");
}
