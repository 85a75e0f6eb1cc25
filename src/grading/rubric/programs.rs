//! The `[programs.NAME]` tables: how students' programs are built and run.

use super::fields;
use crate::base::text::{quote, suggest};
use crate::grading::question::toml_table::TomlTable;
use crate::intake::submission::FileKind;
use rust_decimal::prelude::ToPrimitive;
use std::sync::Arc;

const KEYS: &[&str] = &["run", "build", "stdin", "files", "seconds", "memory"];

/// The file in which a question finds what the program printed.
pub const PRINTED: &str = "standard output";

/// One way to call a student's program. All but `build` may hold fields such as `{start}`.
pub struct Program {
    pub name: String,
    pub run: Vec<String>,
    /// It is empty if there is nothing to build.
    pub build: Vec<String>,
    pub stdin: String,
    /// The name and the text of each file that is written before a run.
    pub files: Vec<(String, String)>,
    /// The processor time for one board.
    pub seconds: f64,
    /// In MiB.
    pub memory: u64,
}

impl Program {
    /// Returns the student's source files, as far as the first command names them.
    pub fn sources(&self) -> Vec<&str> {
        let command = if self.build.is_empty() { &self.run } else { &self.build };
        let is_source = |&(at, word): &(usize, &String)| {
            let is_path = !word.starts_with(['/', '-']) && !word.contains([' ', '{', '*', ':', '=']);
            is_path && if at == 0 { word.contains('/') } else { FileKind::of(word) == FileKind::Code }
        };
        let named =
            command.iter().enumerate().filter(is_source).map(|(_, word)| word.trim_start_matches("./"));
        named.filter(|word| self.files.iter().all(|(name, _)| name != word)).collect()
    }

    /// Returns those of its `files` that are the same for every board.
    pub fn fixed_files(&self) -> impl Iterator<Item = &(String, String)> {
        self.files
            .iter()
            .filter(|(name, text)| fields::in_text(name).chain(fields::in_text(text)).next().is_none())
    }

    /// Whether it is told the `start` or the `goal`.
    pub fn is_given(&self, board: &str) -> bool {
        let mut texts = self.run.iter().chain([&self.stdin]).chain(self.files.iter().map(|(_, text)| text));
        texts.any(|text| fields::in_text(text).any(|field| field.starts_with(board)))
    }
}

/// Every program's name, with the program unless its table has a mistake.
pub type Programs<'a> = Vec<(&'a str, Option<Arc<Program>>)>;

pub fn read(top: TomlTable<'_>) -> Programs<'_> {
    let Some(all) = top.get("programs").and_then(|value| top.table(value, "[programs.mine]")) else {
        return Vec::new();
    };
    let program = |name: &str, value| {
        read_program(name, all.table(value, "[programs.mine], with `run` on the line below")?).map(Arc::new)
    };
    all.entries().map(|(name, _, value)| (name, program(name, value))).collect()
}

fn read_program(name: &str, table: TomlTable) -> Option<Program> {
    table.allow_only(KEYS);
    let run = table
        .require("run", r#"["python3", "solver.py", "{start:commas}"]"#)
        .and_then(|()| words(table, "run"));
    let build = if table.has("build") { words(table, "build") } else { Some(Vec::new()) };
    if build.iter().flatten().any(|word| fields::in_text(word).next().is_some()) {
        table.fail::<()>("build", "a program is built once, not for each board", "give the board in `run`");
    }
    let stdin = table.string("stdin").unwrap_or_default();
    fields::check(table, "stdin", stdin);
    let mut files = Vec::new();
    if let Some(all) =
        table.get("files").and_then(|value| table.table(value, r#"{ "board.txt" = "{start:grid}" }"#))
    {
        for (name, _, value) in all.entries() {
            // TOML takes `board.txt = …` for a table `board`.
            let text = match value.get_ref().is_table() {
                true => all.fail(name, "a file's name needs quotes", r#"write it as in `"board.txt" = "…"`"#),
                false => all.string(name),
            };
            text.inspect(|text| fields::check(all, name, text));
            files.extend(fields::path(all, name, name).zip(text.map(str::to_owned)));
        }
    }
    let seconds = table.decimal("seconds").and_then(|seconds| seconds.to_f64()).unwrap_or(10.0);
    if !(0.01..=3600.0).contains(&seconds) {
        table.fail::<()>("seconds", "the time is from 0.01 to 3600 seconds", "write it as in `seconds = 10`");
    }
    let memory = table.whole("memory").unwrap_or(512) as u64;
    if !(16..=1 << 20).contains(&memory) {
        table.fail::<()>("memory", "the memory is from 16 to 1048576 MiB", "write it as in `memory = 512`");
    }
    Some(Program { name: name.into(), run: run?, build: build?, stdin: stdin.into(), files, seconds, memory })
}

/// Reads a command.
fn words(table: TomlTable, key: &str) -> Option<Vec<String>> {
    const HELP: &str =
        r#"list its words, as in ["python3", "solver.py"]; for a shell, write ["sh", "-c", "…"]"#;
    let words = table.strings(key)?;
    let is_for_a_shell = |word: &&str| ["<", ">", "|", "&&", ";"].contains(word) || word.starts_with("*.");
    match words[..] {
        [] | ["", ..] => table.fail(key, "the command is empty", HELP),
        _ if words.iter().any(|word| word.contains('\0')) => {
            table.fail(key, "a word holds a NUL", "take it out")
        }
        [first, ..]
            if (first.contains(' ') && !first.starts_with('/')) || words.iter().any(is_for_a_shell) =>
        {
            table.fail(key, "no shell reads this command", HELP)
        }
        _ => {
            words.iter().for_each(|word| fields::check(table, key, word));
            Some(words.into_iter().map(str::to_owned).collect())
        }
    }
}

/// Returns the program that a question names under `program`, or logs why there is none.
pub fn named_in(table: TomlTable, programs: &Programs) -> Option<Arc<Program>> {
    let name = table.string("program")?;
    let Some((_, program)) = programs.iter().find(|(known, _)| *known == name) else {
        let help = match programs.is_empty() {
            true => format!(
                r#"add a table [programs.{name}] with a line such as `run = ["python3", "solver.py"]`"#
            ),
            false => suggest(name, programs.iter().map(|(known, _)| *known)),
        };
        return table.fail("program", format!("there is no program named {}", quote(name)), help);
    };
    program.clone()
}
