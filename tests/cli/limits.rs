//! A class of broken and oversized files.
#![cfg(target_os = "linux")]

use crate::files::{docx, ods, xlsx, zip};
use crate::support::*;
use std::process::Command;

const MIB: usize = 1 << 20;

fn nearly_too_large(unit: &str) -> Vec<u8> {
    unit.repeat((16 * MIB - 100) / unit.len()).into()
}

/// Each student's file, and words that the reason must hold.
fn broken_files() -> Vec<(&'static str, Vec<u8>, &'static str)> {
    let mut rng = fastrand::Rng::with_seed(1);
    let names: Vec<String> = (0..10_001).map(|n| format!("{n}.txt")).collect();
    let nested = (0..4).fold(zip(&[("route.txt", SHORTEST)]), |inner, _| zip(&[("inner.zip", inner)]));
    let cell =
        "<table:table-cell table:number-columns-repeated='99999999'><text:p>1</text:p></table:table-cell>";
    vec![
        ("empty.txt", Vec::new(), "is empty"),
        ("noise.txt", (0..MIB).map(|_| rng.u8(..)).collect(), "is binary"),
        ("zeros.txt", vec![0; MIB], "is binary"),
        ("huge.txt", vec![b'1'; 16 * MIB + 1], "larger than 16 MiB"),
        ("digits.txt", nearly_too_large("1"), "million moves"),
        ("letters.txt", nearly_too_large("LR"), "million moves"),
        ("tiles.txt", nearly_too_large("1 "), "too long"),
        ("column.txt", nearly_too_large("1\n"), "million moves"),
        ("boards.txt", nearly_too_large("501432\n510432\n"), "million moves"),
        ("repeats.txt", "L999999 R999999 L4000000000".into(), "million moves"),
        ("breaks.txt", [nearly_too_large("\n"), b"?".into()].concat(), "not a move"),
        ("brackets.json", nearly_too_large("["), "too long"),
        ("labels.txt", nearly_too_large("route: 1\n"), "differently"),
        ("prose.txt", nearly_too_large("expanded a node at depth 12\n"), "No route"),
        ("deep.json", format!("{}1{}", "{\"a\":".repeat(100_000), "}".repeat(100_000)).into(), "No route"),
        ("deep-toml.toml", format!("route = {}", "[".repeat(500_000)).into(), "No route"),
        ("tags.html", nearly_too_large("<table><tr><td>"), "is empty"),
        ("groups.rtf", [b"{\\rtf1".into(), nearly_too_large("{")].concat(), "is empty"),
        ("cut.zip", zip(&[("route.txt", SHORTEST)])[..60].into(), "cannot be unpacked"),
        ("bomb.zip", zip(&[("route.txt", vec![b' '; 80 * MIB])]), "larger than 16 MiB"),
        (
            "many.zip",
            zip(&names.iter().map(|name| (name.as_str(), "")).collect::<Vec<_>>()),
            "10000 archive entries",
        ),
        ("nested.zip", nested, "archive within"),
        ("climbs.zip", zip(&[("../../escaped.txt", "?")]), "not a move"),
        ("long.docx", docx(&"<w:p><w:r><w:t>1</w:t></w:r></w:p>".repeat(MIB)), "unpacks to more than 32 MiB"),
        (
            "repeated.ods",
            ods(&format!("<table:table-row table:number-rows-repeated='99999999'>{cell}</table:table-row>")),
            "more than 16 MiB of text",
        ),
        ("corners.xlsx", xlsx(&[("A1", "?"), ("XFD1048576", "?")]), "not a move"),
        (
            "hidden.xlsx",
            zip(&[("xl/workbook.xml", Vec::new()), ("xl/media/s.xml", vec![b' '; 17 * MIB])]),
            "unpacks to more",
        ),
        (
            "rows.ods",
            ods(&[
                "<table:table-row><table:table-cell>".repeat(9),
                format!("<text:p>?{}</text:p>", " ".repeat(MIB)),
                cell.replace(">1<", "><").repeat(50_000),
            ]
            .concat()),
            "damaged workbook",
        ),
        ("hollow.xlsx", zip(&[("xl/workbook.xml", "<")]), "damaged workbook"),
        ("scan.pdf", [b"%PDF-1.7".into(), vec![0; 17 * MIB]].concat(), "is a PDF"),
    ]
}

#[test]
fn everyone_gets_a_row_and_a_reason_within_512_mb() {
    let desk = Desk::new();
    let mut reasons = vec![
        ("link", "is a link"),
        ("pipe", "not an ordinary file"),
        ("device", "is a link"),
        ("loop", "is a link"),
    ];
    for (name, bytes, reason) in broken_files() {
        desk.write(&format!("class/{name}"), bytes);
        reasons.push((name.split('.').next().unwrap(), reason));
    }
    desk.write("class/good/route.txt", SHORTEST)
        .write("class/million.txt", format!("{}{SHORTEST}", "1 1 ".repeat(499_990)));
    for (id, target) in [("link", "../good/route.txt"), ("device", "/dev/null"), ("loop", "route.txt")] {
        std::fs::create_dir(desk.path(&format!("class/{id}"))).unwrap();
        std::os::unix::fs::symlink(target, desk.path(&format!("class/{id}/route.txt"))).unwrap();
    }
    assert!(Command::new("mkfifo").arg(desk.path("class/pipe.txt")).status().unwrap().success());

    let mut capped = Command::new("sh");
    capped
        .args(["-c", "ulimit -d 500000 && exec \"$0\" class", env!("CARGO_BIN_EXE_grade")])
        .current_dir(desk.path(""));
    // Many threads, as on a large machine, must not multiply the memory.
    capped.env("RAYON_NUM_THREADS", "8");
    finish(capped, "").exits(0);

    let results: serde_json::Value = serde_json::from_str(&desk.read("results/results.json")).unwrap();
    assert_eq!(items(&results["students"]).len(), reasons.len() + 2);
    let unexplained = reasons
        .iter()
        .map(|(id, reason)| (id, reason, answer(&results, id, "route")))
        .filter(|(_, reason, answer)| answer["score"] != 0 || !text(&answer["feedback"]).contains(**reason));
    assert_eq!(
        unexplained.map(|(id, _, answer)| format!("{id}: {}", answer["feedback"])).collect::<Vec<_>>(),
        [""; 0]
    );
    assert_eq!([&student(&results, "good")["score"], &student(&results, "million")["score"]], [10, 5]);
    assert!(
        ["results.json", "junit.xml", "review.csv"]
            .iter()
            .all(|file| desk.read(&format!("results/{file}")).len() < MIB)
    );
    assert!(!desk.path("escaped.txt").exists() && !desk.path("../escaped.txt").exists());
}

/// Makes a file of 600 MB that begins with `start`. The rest is a hole, which takes no time and no space.
fn huge(desk: &Desk, path: &str, start: &[u8]) {
    desk.write(path, start);
    std::fs::File::options().write(true).open(desk.path(path)).unwrap().set_len(600 * MIB as u64).unwrap();
}

/// A zip whose first file claims to unpack to 600 MB.
fn claiming_600_mb(mut zip: Vec<u8>) -> Vec<u8> {
    let directory = memchr::memmem::find(&zip, b"PK\x01\x02").unwrap();
    for at in [22, directory + 24] {
        zip[at..at + 4].copy_from_slice(&(600 * MIB as u32).to_le_bytes());
    }
    zip
}

/// A gzipped tar file that begins with this `kind` of entry, of `mebibytes` of zeros.
fn zeros_in_tar(kind: tar::EntryType, mebibytes: usize) -> Vec<u8> {
    let gzip = |bytes: &[u8]| {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        std::io::Write::write_all(&mut gzip, bytes).unwrap();
        gzip.finish().unwrap()
    };
    let mut header = tar::Header::new_gnu();
    header.set_path("route.txt").unwrap();
    header.set_entry_type(kind);
    header.set_size((mebibytes * MIB) as u64);
    header.set_cksum();
    [gzip(header.as_bytes()), gzip(&vec![0; MIB]).repeat(mebibytes)].concat()
}

#[test]
fn a_file_that_was_refused_as_too_large_is_not_read_for_another_reason() {
    let desk = Desk::new();
    let part = vec![b' '; 10_000];
    desk.write("class/zipped.zip", claiming_600_mb(zip(&[("route.txt", &part)])))
        .write("class/nested.zip", claiming_600_mb(zip(&[("inner.zip", &part)])))
        .write(
            "class/picture.docx",
            claiming_600_mb(zip(&[("word/media/1.png", &part[..]), ("word/document.xml", b"")])),
        )
        .write(
            "class/styles.docx",
            claiming_600_mb(zip(&[("word/styles.xml", &part[..]), ("word/document.xml", b"")])),
        )
        .write("class/disguised/route.txt", zeros_in_tar(tar::EntryType::Regular, 600))
        .write("class/tarred.tgz", zeros_in_tar(tar::EntryType::Regular, 600))
        .write("class/named.tgz", zeros_in_tar(tar::EntryType::GNULongName, 600));
    huge(&desk, "class/plain/route.txt", b"1 2 3");
    huge(&desk, "class/document.docx", &docx(""));
    huge(&desk, "class/photo.jpg", b"\xff\xd8\xff\xe0");
    desk.write("canvas/ben_12_22_route.txt", SHORTEST).write("roster.csv", "id,name\ns1,Sam Lee\n");
    huge(&desk, "canvas/ada_11_text.html", b"<html>");

    let graded = |flags: &str| {
        let mut capped = Command::new("sh");
        let script = format!("ulimit -d 500000 && exec \"$0\" {flags}");
        capped.args(["-c", &script, env!("CARGO_BIN_EXE_grade")]).current_dir(desk.path(""));
        finish(capped, "").exits(0);
        std::fs::rename(desk.path("results/results.json"), desk.path("last.json")).unwrap();
        std::fs::remove_dir_all(desk.path("results")).unwrap();
        desk.json("last.json")
    };
    let results = graded("class");
    let waiting =
        items(&results["students"]).iter().map(|it| &answer(&results, text(&it["id"]), "route")["verdict"]);
    assert_eq!(Vec::from_iter(waiting), ["pending"; 10]);
    // With a roster, work that fits nobody is searched for a `name:` line.
    assert_has(&graded("class --roster roster.csv").to_string(), "zipped");
    assert_has(&graded("canvas").to_string(), "is larger than 16 MiB");
}
