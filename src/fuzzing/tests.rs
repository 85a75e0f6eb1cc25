//! Runs each target on its seeds, and on the same few damaged copies of them every time.

use std::fs;
use std::path::{Path, PathBuf};

const DAMAGED_COPIES: usize = 200;

/// Returns the files under a folder of the repository whose names end in `ending`, each after `prefix`.
fn seeds(folder: &str, ending: &str, prefix: &[u8]) -> Vec<Vec<u8>> {
    let walk = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).sort_by_file_name();
    let paths = walk.into_iter().map(|entry| entry.unwrap().into_path());
    let is_seed = |path: &PathBuf| path.is_file() && path.to_string_lossy().ends_with(ending);
    paths.filter(is_seed).map(|path| [prefix, &fs::read(path).unwrap()].concat()).collect()
}

fn written(target: &str) -> Vec<Vec<u8>> {
    seeds(&format!("tests/fuzz/{target}"), "", b"")
}

fn answers() -> Vec<Vec<u8>> {
    [seeds("tests/readings", ".txt", b"\0"), seeds("submissions", "answers.txt", b"\0")].concat()
}

fn run(target: impl Fn(&[u8]), seeds: &[Vec<u8>]) {
    seeds.iter().for_each(|seed| target(seed));
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..DAMAGED_COPIES {
        let mut input = rng.choice(seeds).unwrap().clone();
        let (at, other) = (rng.usize(..=input.len()), rng.choice(seeds).unwrap());
        let removed = at..input.len().min(at + rng.usize(..8));
        let mut added =
            Vec::from_iter(other.iter().copied().skip(rng.usize(..=other.len())).take(rng.usize(..8)));
        added.extend(rng.bool().then(|| rng.u8(..)));
        input.splice(removed, added);
        // The test's output is shown only if it fails.
        println!("{}", input.escape_ascii());
        target(&input);
    }
}

#[test]
fn route() {
    run(|data| super::answer(data, true), &answers());
}

#[test]
fn answer() {
    run(|data| super::answer(data, false), &answers());
}

#[test]
fn submission() {
    run(super::submission, &answers());
    run(super::submission, &written("submission"));
}

#[test]
fn rubric() {
    run(super::rubric, &seeds("rubrics", ".toml", b""));
}

#[test]
fn document() {
    run(super::document, &written("document"));
}

#[test]
fn notebook() {
    run(super::notebook, &written("notebook"));
}

#[test]
fn pdf() {
    run(super::pdf, &written("pdf"));
}

#[test]
fn marks() {
    run(super::marks, &written("marks"));
}

#[test]
fn roster() {
    run(super::roster, &written("roster"));
}

#[test]
fn responses() {
    run(super::responses, &written("responses"));
}
