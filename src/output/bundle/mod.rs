//! All that a hosted grader needs, as files to upload.

pub mod binary;
mod tools;

use crate::base::fingerprint::sha256_hex;
use crate::base::text::join;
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
    pub is_unconfined: bool,
}

impl Contents {
    /// Returns the script that starts the grader.
    fn entry(&self, script: &str) -> String {
        script.replace(" hosted ", if self.is_unconfined { " hosted --unconfined " } else { " hosted " })
    }
}

fn program(path: &'static str, bytes: impl Into<Vec<u8>>) -> BundleFile {
    BundleFile { path, bytes: bytes.into(), is_program: true }
}

fn file(path: &'static str, bytes: impl Into<Vec<u8>>) -> BundleFile {
    BundleFile { is_program: false, ..program(path, bytes) }
}

/// Returns the files of a Gradescope autograder.
pub fn gradescope(rubric: &Rubric, contents: Contents) -> Vec<BundleFile> {
    let mut setup = include_str!("gradescope/setup.sh").to_owned();
    let packages = join(tools::toolchains(rubric).iter().map(|it| it.packages), " ");
    if !packages.is_empty() {
        setup += &format!("# Students' programs do.\napt-get update && apt-get install -y {packages}\n");
    }
    let mut parts = vec![
        program("setup.sh", setup),
        program("run_autograder", contents.entry(include_str!("gradescope/run_autograder"))),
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
    let has_programs = rubric.programs().next().is_some();
    let image = tools::toolchains(rubric).first().map_or("ubuntu:22.04", |it| it.image);
    // The longer time is the most that PrairieLearn allows.
    let timeout = if has_programs { 600 } else { 120 };
    let info = json!({
        "uuid": uuid,
        "type": "v3",
        "title": rubric.facts.title,
        "topic": "Sliding-tile puzzles",
        "gradingMethod": "External",
        "singleVariant": true,
        "externalGradingOptions": { "image": image, "entrypoint": "/grade/tests/run.sh", "timeout": timeout },
    });
    // PrairieLearn reads the page as a Mustache template, in which `{{` is special.
    let sheet = escaped(&blank_sheet(rubric)).replace('{', "&#123;");
    let upload = if contents.script.is_some() || !rubric.questions.iter().all(|it| it.is_located()) {
        "\n  <pl-file-upload optional-file-patterns=\"*\"></pl-file-upload>"
    } else {
        ""
    };
    let page =
        include_str!("prairielearn/question.html").replace("@@upload@@", upload).replace("@@sheet@@", &sheet);
    let mut parts = vec![
        file("info.json", format!("{info:#}\n")),
        file("question.html", page),
        program("tests/run.sh", contents.entry(include_str!("prairielearn/run.sh"))),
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
