//! Archives: the same work gets the same marks packed and unpacked, and what cannot be opened waits.

use crate::files::{docx, zip};
use crate::support::*;
use fastrand::Rng;
use serde_json::Value;
use std::io::{Cursor, Write};
use zip::CompressionMethod;

const MIB: usize = 1 << 20;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", homework_with_essay());
    desk
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(repository(&format!("tests/archives/{name}.zip"))).unwrap()
}

fn zip_by<N: AsRef<str>>(method: CompressionMethod, files: &[(N, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::DEFAULT.compression_method(method))
            .unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar<N: AsRef<str>>(files: &[(N, Vec<u8>)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, name.as_ref(), &content[..]).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut packed = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

/// Gives entries the names that the zip library would not write. Each pair has one length.
fn renamed(mut zip: Vec<u8>, names: &[(&str, &[u8])]) -> Vec<u8> {
    for (from, to) in names {
        for at in memchr::memmem::find_iter(&zip.clone(), from) {
            zip[at..at + from.len()].copy_from_slice(to);
        }
    }
    zip
}

fn photo(size: usize) -> Vec<u8> {
    [b"\xff\xd8\xff\xe0".to_vec(), vec![0; size]].concat()
}

#[track_caller]
fn grade_zip(desk: &Desk, bytes: Vec<u8>) -> Value {
    desk.write("class.zip", bytes).run(&["class.zip"]).exits(0);
    desk.json("results/results.json")
}

/// Each student's id, score and pending points.
fn totals(results: &Value) -> Vec<String> {
    let total =
        |student: &Value| format!("{} {}+{}", text(&student["id"]), student["score"], student["pending"]);
    items(&results["students"]).iter().map(total).collect()
}

#[test]
fn large_scans_and_photos_get_the_same_marks_from_a_folder_and_a_zip() {
    let (desk, stored) = (desk(), CompressionMethod::Stored);
    let with_photo = [("IMG_1.jpg", photo(40 * MIB)), ("work.txt", format!("route: {SHORTEST}").into())];
    let files = [
        ("ada/scan.pdf", [b"%PDF-1.7".to_vec(), vec![0; 17 * MIB]].concat()),
        ("ben.zip", zip_by(stored, &with_photo)),
        ("cy/work.txt", vec![b'1'; 17 * MIB]),
    ];
    files.iter().for_each(|(name, bytes)| _ = desk.write(&format!("class/{name}"), bytes));
    let [from_folder, from_zip] = [desk.grade(&[]), grade_zip(&desk, zip_by(stored, &files))];
    assert_eq!(totals(&from_zip), ["ada 0+12", "ben 10+2", "cy 0+12"]);
    assert_eq!(totals(&from_folder), totals(&from_zip));
    assert_eq!(student(&from_folder, "ada"), student(&from_zip, "ada"));
}

#[test]
fn a_class_zip_is_read_or_waits_whatever_its_compression() {
    let desk = desk();
    for name in ["deflate64", "bzip2"] {
        assert_eq!(totals(&grade_zip(&desk, sample(name))), ["ada 10+0", "ben 5.5+0"], "{name}");
    }
    for (name, why) in [("password", "with a password"), ("aes", "with a password"), ("ppmd", "by a method")]
    {
        let results = grade_zip(&desk, sample(name));
        assert_eq!(totals(&results), ["ada 0+10", "ben 0+10"], "{name}");
        assert_has(text(&answer(&results, "ada", "route")["review"]), why);
        assert_has(&results["warnings"].to_string(), "Unpack the zip yourself");
    }
}

#[test]
fn a_students_archive_is_read_or_waits_and_no_zero_is_exported() {
    let desk = desk();
    let work = [("hw/answers.txt", format!("route: {SHORTEST}").into_bytes())];
    let whole = gzip(&tar(&work));
    let archives = [
        ("a.tar", tar(&work), "10"),
        ("b.tar.gz", whole.clone(), "10"),
        ("c/hw.tgz", whole.clone(), "10"),
        ("d.tar.bz2", bzip2(&tar(&work)), "10"),
        ("e.zip", zip_by(CompressionMethod::Bzip2, &work), "10"),
        ("f.tar.gz", whole[..whole.len() - 6].to_vec(), ""),
        ("g.zip", sample("password"), ""),
        ("h.zip", sample("ppmd"), ""),
        ("i/answers.txt.gz", gzip(&work[0].1), ""),
        ("j.tar.xz", [b"\xfd7zXZ\0".to_vec(), vec![1; 99]].concat(), ""),
        ("k.zip", b"Rar!\x1a\x07\x01\0".to_vec(), ""),
    ];
    archives.iter().for_each(|(name, bytes, _)| _ = desk.write(&format!("class/{name}"), bytes));
    let gradebook = |is_filled: bool| {
        let row = |(name, _, mark): &(&str, _, &str)| {
            format!("{},{}\n", &name[..1], if is_filled { mark } else { "" })
        };
        format!("id,Homework 2\n{}", String::from_iter(archives.iter().map(row)))
    };
    desk.write("roster.csv", gradebook(false)).grade(&["--roster", "roster.csv"]);
    assert_eq!(desk.read("results/gradebook.csv"), gradebook(true));
    desk.run(&["check", "class/b.tar.gz"]).says("Score: 10 of");
    desk.write("rubric.toml", homework())
        .run(&["check", "class/g.zip"])
        .exits(1)
        .says("locked with a password");
}

#[test]
fn answers_that_may_be_in_an_unopened_file_wait_beside_other_work() {
    let desk = desk();
    for (name, bytes) in [("a/rest.docx", &b"PK\x03\x04\0\0"[..]), ("b/a.out", &[1; 99])] {
        desk.write(&format!("class/{name}"), bytes).write(&format!("class/{}/route.txt", &name[..1]), LONGER);
    }
    for n in 0..10_001 {
        desk.write(&format!("class/c/env/{n}.py"), "");
    }
    desk.write("class/c/route.txt", SHORTEST);
    let results = desk.grade(&[]);
    assert_eq!(totals(&results), ["a 5.5+2", "b 5.5+2", "c 0+12"]);
    assert_has(text(&answer(&results, "c", "route")["review"]), "more than the 10000 files");
}

#[test]
fn names_in_a_legacy_code_page_stay_apart() {
    // In Shift JIS, 能登 and 能美 begin with 0x94 and the byte of `\`, and ナオミ ends in that of `~`.
    let names: [(&str, &[u8]); 4] = [
        ("AAAA", b"\x94\x5c\x93\x6f"),
        ("BBBB", b"\x94\x5c\x94\xfc"),
        ("CCCCCC", b"\x83\x69\x83\x49\x83\x7e"),
        ("DDDD", b"D\xa1az"),
    ];
    let files = [
        ("AAAA/route.txt", SHORTEST),
        ("BBBB.txt", LONGER),
        ("CCCCCC/route.txt", SHORTEST),
        ("DDDD.txt", LONGER),
    ];
    let results = grade_zip(&desk(), renamed(zip(&files), &names));
    assert_eq!(totals(&results), ["Díaz 5.5+0", "âiâIâ%7E 10+0", "ö%5Côo 10+0", "ö%5Cöⁿ 5.5+0"]);
    assert_has(
        &results["warnings"].to_string(),
        "does not say in which encoding it names `ö%5Côo/route.txt`",
    );

    let files = [("JosX\\route.txt", SHORTEST), ("ben\\route.txt", LONGER)];
    let results = grade_zip(&desk(), renamed(zip(&files), &[("JosX", b"Jos\x82")]));
    assert_eq!(totals(&results), ["ben 5.5+0", "José 10+0"]);
}

#[test]
fn a_repeated_entry_concerns_its_student_alone() {
    let files = [
        ("ada/route.txt", SHORTEST),
        ("ada/route.tx2", LONGER),
        ("ben/route.txt", SHORTEST),
        ("ben/route.tx2", SHORTEST),
        ("cy/route.txt", LONGER),
    ];
    let results = grade_zip(&desk(), renamed(zip(&files), &[("tx2", b"txt")]));
    assert_eq!(totals(&results), ["ada 0+10", "ben 10+0", "cy 5.5+0"]);
    assert_has(text(&answer(&results, "ada", "route")["review"]), "also answered, differently");
    assert_has(&results["warnings"].to_string(), "`ada/route.txt` and `ben/route.txt` more than once");
}

#[test]
fn a_folders_icon_is_no_student() {
    let files =
        [("hw/Icon\r", ""), ("hw/ada.txt", SHORTEST), ("hw/ben/Icon\r", ""), ("hw/ben/route.txt", LONGER)];
    assert_eq!(totals(&grade_zip(&desk(), zip(&files))), ["ada 10+0", "ben 5.5+0"]);
}

/// One student's files, of every sort and in a few folders.
fn random_work(rng: &mut Rng) -> Vec<(String, Vec<u8>)> {
    let mut files = std::collections::BTreeMap::new();
    for _ in 0..rng.usize(1..4) {
        let route = rng.choice([SHORTEST, OTHER_SHORTEST, LONGER, "2 2", "no idea", ""]).unwrap();
        let (name, content): (&str, Vec<u8>) = match rng.usize(..11) {
            0 | 1 => ("route.txt", route.into()),
            2 => ("Answers (1).txt", format!("route: {route}\nexplain: words").into()),
            3 => ("Übung.docx", docx(&format!("<w:p><w:r><w:t>route: {route}</w:t></w:r></w:p>"))),
            4 => ("IMG 1.jpg", photo(rng.choice([10, 200_000]).unwrap())),
            5 => ("cut.docx", b"PK\x03\x04\0\0".into()),
            6 => ("more.zip", zip(&[("route.txt", route)])),
            7 => ("locked.zip", sample("password")),
            8 => ("solve.py", "print(1)".into()),
            9 => (".DS_Store", vec![1; 30]),
            _ => ("README.md", route.into()),
        };
        files
            .insert(format!("{}{name}", rng.choice(["", "", "hw/", "hw/final/", ".git/"]).unwrap()), content);
    }
    files.into_iter().collect()
}

#[test]
fn a_class_gets_the_same_marks_as_a_folder_and_as_a_zip() {
    let marks = |results: &Value| {
        let of_answer = |answer: &Value| {
            format!(
                "{} {}+{} {}",
                answer["verdict"],
                answer["score"],
                answer["pending"],
                answer["review"].is_string()
            )
        };
        let of_student = |student: &Value| {
            format!(
                "{} {:?}",
                student["id"],
                Vec::from_iter(items(&student["answers"]).iter().map(of_answer))
            )
        };
        Vec::from_iter(items(&results["students"]).iter().map(of_student))
    };
    for seed in 0..6 {
        let (desk, mut rng) = (desk(), Rng::with_seed(seed));
        let methods = [CompressionMethod::Stored, CompressionMethod::Deflated, CompressionMethod::Bzip2];
        let (above, mut class) = (["", "Homework 2/"][seed as usize % 2], Vec::new());
        for id in (0..40).map(|n| format!("{} {n}", ["Zoë", "田中", "O'Brien"][n % 3])) {
            let work = random_work(&mut rng);
            for (name, content) in &work {
                desk.write(&format!("class/{id}/{name}"), content);
                class.push((format!("{above}{id}/{name}"), content.clone()));
            }
            match rng.bool() {
                true => desk.write(&format!("packed/{id}.zip"), zip_by(rng.choice(methods).unwrap(), &work)),
                false => desk.write(&format!("packed/{id}.tar.gz"), gzip(&tar(&work))),
            };
        }
        rng.shuffle(&mut class);
        let from_folder = desk.grade(&[]);
        assert_eq!(items(&from_folder["students"]).len(), 40);
        let from_zip = grade_zip(&desk, zip_by(methods[seed as usize % 3], &class));
        assert_eq!(from_zip["students"], from_folder["students"], "seed {seed}");
        desk.run(&["packed"]).exits(0);
        assert_eq!(marks(&desk.json("results/results.json")), marks(&from_folder), "seed {seed}");
    }
}
