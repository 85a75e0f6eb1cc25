//! Bundles, unpacked into a copy of the platform's folders and started by their own scripts.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use crate::support::*;
use serde_json::Value;
use std::fs;

const BINARY: &str = env!("CARGO_BIN_EXE_grade");

/// Bundles the binary under test. If that needs a newer Linux than the platforms have, it bundles a copy
/// that claims not to, and `run_script` puts the real one in its place.
pub fn bundle(desk: &Desk, args: &[&str]) {
    let mut run = desk.run(&[&["bundle"], args].concat());
    while let Some((said, _)) = run.err.split_once(", which is newer than Ubuntu 22.04's") {
        let version = said.rsplit(' ').next().unwrap().as_bytes();
        let mut bytes = fs::read(desk.path("stand-in")).or_else(|_| fs::read(BINARY)).unwrap();
        let at = memchr::memmem::find(&bytes, version).unwrap();
        bytes[at + "GLIBC_".len()] = b'1';
        run = desk.write("stand-in", bytes).run(&[&["bundle"], args, &["--binary", "stand-in"]].concat());
    }
    run.exits(0);
}

fn unzip(desk: &Desk, into: &str) {
    zip::ZipArchive::new(fs::File::open(desk.path("bundle.zip")).unwrap())
        .unwrap()
        .extract(desk.path(into))
        .unwrap();
}

pub fn use_real_binary(desk: &Desk, bundled: &str) {
    if desk.path("stand-in").exists() {
        fs::remove_file(desk.path(bundled)).unwrap();
        std::os::unix::fs::symlink(BINARY, desk.path(bundled)).unwrap();
    }
}

/// Puts `work` where the platform would, and runs the script from another folder.
pub fn run_script(desk: &Desk, script: &str, work: &str, place: &str) -> Value {
    let (place, root) = (desk.path(place), script.split('/').next().unwrap());
    use_real_binary(desk, if root == "grade" { "grade/tests/grade" } else { "autograder/source/grade" });
    let _ = fs::remove_dir_all(&place);
    let copy = std::process::Command::new("cp").arg("-r").args([desk.path(work), place]).status();
    assert!(copy.unwrap().success());
    assert!(
        std::process::Command::new(desk.path(script)).current_dir("/").output().unwrap().status.success()
    );
    desk.json(&format!("{root}/results/results.json"))
}

fn set_up_gradescope(desk: &Desk) {
    unzip(desk, "autograder/source");
    assert!(std::process::Command::new(desk.path("autograder/source/setup.sh")).status().unwrap().success());
    fs::copy(desk.path("autograder/source/run_autograder"), desk.path("autograder/run_autograder")).unwrap();
}

fn on_gradescope(desk: &Desk, work: &str) -> Value {
    run_script(desk, "autograder/run_autograder", work, "autograder/submission")
}

#[test]
fn both_give_the_marks_of_a_class_run() {
    let desk = Desk::new();
    bundle(&desk, &["gradescope", "--out", "bundle.zip"]);
    bundle(&desk, &["prairielearn", "--out", "grade"]);
    set_up_gradescope(&desk);
    assert_eq!(desk.json("grade/info.json")["externalGradingOptions"]["entrypoint"], "/grade/tests/run.sh");
    desk.run(&[&repository("submissions")]).exits(0);
    let (results, mut gradable) = (desk.json("results/results.json"), Vec::new());
    for student in items(&results["students"]) {
        let work = repository(&format!("submissions/{}", text(&student["id"])));
        if !std::path::Path::new(&work).is_dir() {
            continue;
        }
        let scores =
            |list: &Value, key: &str| Value::from_iter(items(list).iter().map(|item| item[key].clone()));
        let hosted = on_gradescope(&desk, &work);
        assert_eq!(
            (&hosted["score"], scores(&hosted["tests"], "score")),
            (&student["score"], scores(&student["answers"], "score"))
        );
        let hosted = run_script(&desk, "grade/tests/run.sh", &work, "grade/student");
        gradable.push(hosted["gradable"] == true);
        if hosted["gradable"] == true {
            assert_eq!(scores(&hosted["tests"], "points"), scores(&student["answers"], "score"));
            // The essay is worth 5 of the 40 points, which PrairieLearn adds itself.
            let points = hosted["score"].as_f64().unwrap() * 35.0;
            assert!((points - student["score"].as_f64().unwrap()).abs() < 1e-9, "{hosted}");
        } else {
            assert!(!items(&hosted["format_errors"]).is_empty());
            assert!(
                student["score"] == 0
                    || items(&scores(&student["answers"], "verdict")).contains(&"unreadable".into())
            );
        }
    }
    assert!(gradable.contains(&true) && gradable.contains(&false));

    desk.write("binary/route.txt", [0, 1, 2, 0, 3].repeat(99));
    assert_has(text(&on_gradescope(&desk, "binary")["output"]), "Could not be read: route");
    desk.write("autograder/source/rubric.toml", "?").write("grade/tests/rubric.toml", "?");
    assert_has(text(&on_gradescope(&desk, "binary")["output"]), "did not finish");
    assert_eq!(run_script(&desk, "grade/tests/run.sh", "binary", "grade/student")["gradable"], false);
}

#[test]
fn optima_come_proved_and_the_rubric_says_what_shows_when() {
    let (desk, board) = (Desk::new(), "5 1 7 3 / 9 2 11 4 / 13 6 15 8 / 10 14 12 _");
    let toml = Keys::default().with("visibility", "after_published").to_string()
        + &budget_table(1)
        + &puzzle_table("main", start(board))
        + &question_table("o", kind("route").with("points", 2))
        + &question_table("m", one_point("misplaced").with("visibility", "visible"));
    desk.write("rubric.toml", toml);
    bundle(&desk, &["gradescope", "--out", "bundle.zip"]);
    set_up_gradescope(&desk);
    desk.write("work/o.txt", desk.run(&["solve", board, "--json"]).json()["route"].to_string());
    let hosted = on_gradescope(&desk, "work");
    assert_eq!(hosted["score"], 2);
    assert_eq!(
        [&hosted["tests"][0]["visibility"], &hosted["tests"][1]["visibility"]],
        ["after_published", "visible"]
    );
    desk.write("edited.toml", desk.read("autograder/source/rubric.toml").replace("5 1 7", "7 5 1"));
    desk.run(&["solve", "--rubric", "edited.toml"]).exits(2).says("this proof is not of this puzzle");
}

#[test]
fn gradescope_grades_each_students_own_puzzle() {
    let desk = Desk::new();
    desk.write("rubric.toml", rubric(start("7 2 4 / 5 _ 6 / 8 3 1").with("seed", "s"), ROUTE));
    desk.write("roster.csv", "id,name,email\n01,Sam Lee,a@example.org\n02,Sam Lee,b@example.org\n");
    desk.run(&["bundle", "prairielearn", "--out", "q"]).exits(2).says("cannot use a seed");
    bundle(&desk, &["gradescope", "--roster", "roster.csv", "--out", "bundle.zip"]);
    set_up_gradescope(&desk);
    desk.run(&["handout", "--roster", "roster.csv", "--key", "--out", "keys"]).exits(0);
    let as_user = |user: &str| {
        desk.write(
            "autograder/submission_metadata.json",
            format!("{{\"users\": [{{\"name\": \"Sam Lee\", {user}}}]}}"),
        );
        let hosted = on_gradescope(&desk, "keys/02");
        (hosted["score"] == 10, hosted["extra_data"]["pending"] == 10)
    };
    assert_eq!(as_user("\"sid\": \"02\""), (true, false));
    assert_eq!(as_user("\"sid\": null, \"email\": \"b@example.org\""), (true, false));
    assert_eq!(as_user("\"sid\": \"01\""), (false, false));
    assert_eq!(as_user("\"sid\": \"77\""), (false, true));
}

#[test]
fn a_binary_that_would_not_run_there_is_refused() {
    let (desk, ours) = (Desk::new(), fs::read(BINARY).unwrap());
    let changed = |from: &[u8], to: &[u8]| {
        let (mut bytes, at) =
            (ours.clone(), ours.windows(from.len()).position(|window| window == from).unwrap());
        bytes[at..at + to.len()].copy_from_slice(to);
        bytes
    };
    let mut cases = vec![
        (b"MZ".to_vec(), "not a 64-bit Linux program"),
        (changed(b"\x3e\0\x01\0", b"\xb7"), "another processor"),
    ];
    if cfg!(all(target_env = "gnu", not(target_feature = "crt-static"))) {
        cases.push((changed(b"GLIBC_2.14", b"GLIBC_2.99"), "newer than Ubuntu"));
    }
    for (binary, complaint) in cases {
        desk.write("other", binary)
            .run(&["bundle", "gradescope", "--out", "b.zip", "--binary", "other"])
            .exits(2)
            .says(complaint)
            .says("--binary FILE");
    }
    assert!(!desk.path("b.zip").exists());
    desk.write("notes", "mine").run(&["bundle", "gradescope", "--out", "notes"]).exits(2);
    assert_eq!(desk.read("notes"), "mine");
}

#[test]
fn only_an_earlier_bundle_is_replaced() {
    let (desk, work) = (Desk::new(), crate::files::zip(&[("ada/route.txt", SHORTEST)]));
    desk.write("earlier.zip", crate::files::zip(&[("grade", ""), ("rubric.toml", "")]));
    bundle(&desk, &["gradescope", "--out", "earlier.zip"]);
    desk.write("class.zip", &work).run(&["bundle", "gradescope", "--out", "class.zip"]).exits(2);
    assert_eq!(fs::read(desk.path("class.zip")).unwrap(), work);
}
