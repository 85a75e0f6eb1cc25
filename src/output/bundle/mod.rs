//! All that a hosted grader needs, as files to upload.

pub mod binary;

use crate::base::fingerprint::sha256_hex;
use crate::grading::rubric::Rubric;
use crate::output::handout::blank_sheet;
use crate::output::page::escaped;
use serde_json::json;
use std::io::{self, Cursor, Write};
use zip::write::SimpleFileOptions;

/// One file of a bundle.
pub struct BundleFile {
    pub path: &'static str,
    pub bytes: Vec<u8>,
    /// Whether the file is executable.
    pub is_program: bool,
}

/// What every bundle holds.
pub struct Contents {
    pub binary: Vec<u8>,
    /// The rubric's text, with its proved optima written in.
    pub rubric: String,
    /// The roster, which a seeded rubric needs to find each student's puzzle.
    pub roster: Option<Vec<u8>>,
    /// The instructor's script, which runs before the grader does.
    pub script: Option<String>,
}

fn program(path: &'static str, bytes: impl Into<Vec<u8>>) -> BundleFile {
    BundleFile { path, bytes: bytes.into(), is_program: true }
}

fn file(path: &'static str, bytes: impl Into<Vec<u8>>) -> BundleFile {
    BundleFile { is_program: false, ..program(path, bytes) }
}

/// Returns the files of a Gradescope autograder.
pub fn gradescope(contents: Contents) -> Vec<BundleFile> {
    let mut parts = vec![
        program("setup.sh", include_str!("gradescope/setup.sh")),
        program("run_autograder", include_str!("gradescope/run_autograder")),
        program("grade", contents.binary),
        file("rubric.toml", contents.rubric),
    ];
    parts.extend(contents.roster.map(|roster| file("roster.csv", roster)));
    parts.extend(contents.script.map(|script| program("before-grading", script)));
    parts
}

/// Returns the files of a PrairieLearn question's folder.
pub fn prairielearn(rubric: &Rubric, contents: Contents) -> Vec<BundleFile> {
    // The UUID is made from the title, so that PrairieLearn takes a new bundle for the same question.
    let hex = sha256_hex(&format!("slidegrade {}", rubric.facts.title));
    let uuid = format!("{}-{}-4{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..32]);
    let info = json!({
        "uuid": uuid,
        "type": "v3",
        "title": rubric.facts.title,
        "topic": "Sliding-tile puzzles",
        "gradingMethod": "External",
        "singleVariant": true,
        "externalGradingOptions": { "image": "ubuntu:22.04", "entrypoint": "/grade/tests/run.sh", "timeout": 120 },
    });
    // PrairieLearn reads the page as a Mustache template, in which `{{` is special.
    let sheet = escaped(&blank_sheet(rubric)).replace('{', "&#123;");
    let upload = if contents.script.is_some() {
        "\n  <pl-file-upload optional-file-patterns=\"*\"></pl-file-upload>"
    } else {
        ""
    };
    let page =
        include_str!("prairielearn/question.html").replace("@@upload@@", upload).replace("@@sheet@@", &sheet);
    let mut parts = vec![
        file("info.json", format!("{info:#}\n")),
        file("question.html", page),
        program("tests/run.sh", include_str!("prairielearn/run.sh")),
        program("tests/grade", contents.binary),
        file("tests/rubric.toml", contents.rubric),
    ];
    parts.extend(contents.script.map(|script| program("tests/before-grading", script)));
    parts
}

pub fn zipped(parts: &[BundleFile]) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for BundleFile { path, bytes, is_program } in parts {
        let options = SimpleFileOptions::DEFAULT
            .compression_method(zip::CompressionMethod::Deflated)
            .compression_level(Some(2));
        zip.start_file(
            *path,
            options.system(zip::System::Unix).unix_permissions(if *is_program { 0o755 } else { 0o644 }),
        )?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
