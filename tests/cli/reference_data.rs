//! Checks against published data, which is not part of this repository.
//! `GRADE_DATA=folder cargo test --release -- --ignored` runs them.

use crate::support::*;
use std::collections::BTreeMap;
use std::path::PathBuf;

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GRADE_DATA").expect("GRADE_DATA names the folder of data")).join(name)
}

fn rows(name: &str) -> Vec<BTreeMap<String, String>> {
    let reader = csv::ReaderBuilder::new().delimiter(b'\t').flexible(true).from_path(data(name));
    reader.unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
#[ignore = "needs GRADE_DATA"]
fn published_answers_get_their_outcomes() {
    let small: Vec<_> = rows("answers.tsv").into_iter().filter(|row| row["start"].len() < 25).collect();
    assert!(small.len() >= 3);
    for row in small {
        let puzzle: String = ["start", "goal", "directions", "order", "cost"]
            .map(|key| format!("{key} = \"{}\"\n", row[key]))
            .concat();
        let desk = Desk::new();
        desk.write("rubric.toml", rubric(&puzzle, ROUTE));
        desk.write("class/s.txt", std::fs::read(data("answers").join(&row["file"])).unwrap());
        let results = desk.grade(&[]);
        let answer = answer(&results, "s", "q");
        let outcome = answer["route"]["outcome"].as_str().unwrap_or("none");
        assert!(row["outcome"].split('|').any(|right| right == outcome), "{}: {answer}", row["file"]);
        assert_eq!(answer["verdict"] == "correct", ["shortest", "unsolvable"].contains(&outcome), "{answer}");
        for key in ["moves", "optimum", "first_illegal"]
            .into_iter()
            .filter(|key| outcome != "none" && !row[*key].is_empty())
        {
            assert_eq!(answer["route"][key].to_string(), row[key], "{}: {key}", row["file"]);
        }
    }
}
