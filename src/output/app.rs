//! `grade.html`: the whole grader in one page. `release/build-page` gives it its engine.

use super::page::{APP, HtmlPage, REPORT, SETS};
use crate::grading::question::setting::Setting;
use crate::grading::question::{Builder, KINDS, KindSpec};
use crate::grading::rubric::{BUILT_IN, SEARCH_SETTINGS};
use serde::Serialize;
use std::io::{self, Write};

const PAGE: HtmlPage = HtmlPage {
    // The worker, the engine and students' scans are all made in the page.
    script_sources: " 'wasm-unsafe-eval'",
    sources: "worker-src blob:; img-src data: blob:; frame-src blob:; object-src blob:; form-action 'none'; base-uri 'none'",
    folder: &APP,
    uses: &[&REPORT, &SETS],
};

/// The data that is written into the page.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AppData {
    /// The WebAssembly module, compressed with gzip and written in base64.
    engine: String,
    /// The script of the worker that runs it.
    worker: &'static str,
    built_in: Vec<BuiltInRubric>,
    /// What the editor draws its cards from.
    kinds: Vec<KindCard>,
    search_settings: &'static [Setting],
    /// The made-up sample class: each file's path, and its bytes in base64.
    samples: Vec<(String, String)>,
    /// In the students' copy of the page, the text of their rubric.
    students_rubric: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BuiltInRubric {
    name: &'static str,
    title: String,
    text: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
struct KindCard {
    name: &'static str,
    title: &'static str,
    needs_puzzle: bool,
    settings: &'static [Setting],
    parts: &'static [Setting],
}

fn kind_card(&KindSpec { name, title, settings, parts, builder, .. }: &KindSpec) -> KindCard {
    KindCard { name, title, needs_puzzle: matches!(builder, Builder::OnPuzzle(_)), settings, parts }
}

/// Writes the page. `engine` and `samples` are as in [`AppData`].
pub fn write(out: &mut dyn Write, engine: String, samples: Vec<(String, String)>) -> io::Result<()> {
    let built_in = |&(name, text): &(&'static str, &'static str)| {
        // The page cannot run programs.
        let top = text.parse::<toml::Table>().ok().filter(|top| !top.contains_key("programs"))?;
        let title = top.get("title").and_then(toml::Value::as_str).unwrap_or(name).to_owned();
        Some(BuiltInRubric { name, title, text })
    };
    let data = AppData {
        engine,
        worker: include_str!("../../web/app/worker.js"),
        built_in: BUILT_IN.iter().filter_map(built_in).collect(),
        kinds: KINDS.iter().map(kind_card).collect(),
        search_settings: SEARCH_SETTINGS,
        samples,
        students_rubric: None,
    };
    PAGE.write(out, "grade: sliding-tile homework", |out| Ok(serde_json::to_writer(out, &data)?))
}
