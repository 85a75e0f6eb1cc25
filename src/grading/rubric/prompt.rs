//! A question's prompt, and the `{fields}` in it.

use super::NamedPuzzle;
use crate::base::text::{join, quote};
use crate::grading::question::toml_table::TomlTable;
use crate::grading::question::{KINDS, PromptFields};
use crate::puzzle::Metric;
use crate::reading::ReadContext;

/// The fields that are filled in from the question's puzzle.
const PUZZLE_FIELDS: [&str; 5] = ["puzzle", "start", "goal", "measure", "shortest"];

/// Returns the fields that are filled in from the question's own keys, each with its default.
fn key_fields() -> impl Iterator<Item = (&'static str, &'static str)> {
    KINDS.iter().flat_map(|kind| kind.prompt_fields).copied()
}

/// Reports a `{field}` that seems to be misspelt.
pub fn check_prompt(table: TomlTable) {
    let known = Vec::from_iter(PUZZLE_FIELDS.into_iter().chain(key_fields().map(|(key, _)| key)));
    report_misspelt(table, &known);
}

fn report_misspelt(table: TomlTable, known: &[&str]) {
    let fields = table
        .string("prompt")
        .unwrap_or_default()
        .split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0));
    for field in fields.filter(|field| !known.contains(field)) {
        if let Some(meant) = crate::base::text::nearest(field, known.iter().copied()) {
            table.fail::<()>(
                "prompt",
                format!("nothing fills in {}", quote(&format!("{{{field}}}"))),
                format!("did you mean `{{{meant}}}`?"),
            );
        }
    }
}

/// Returns the prompt with the fields that the question computes filled in. On a hidden puzzle or a set,
/// those that would show a board are filled in too, with words in its place.
pub fn fill_own_fields(
    prompt: &str,
    table: TomlTable,
    fields: &PromptFields,
    puzzle: Option<&NamedPuzzle>,
) -> String {
    if !fields.is_empty() {
        let others = PUZZLE_FIELDS.into_iter().chain(key_fields().map(|(key, _)| key));
        report_misspelt(table, &Vec::from_iter(others.chain(fields.iter().map(|(name, _)| *name))));
    }
    let in_words: &[_] = match puzzle.map(|it| (it.is_hidden, it.starts.is_some())) {
        Some((true, false)) => {
            &[("start", "a hidden board"), ("goal", "its goal"), ("moves", "that are given")]
        }
        Some((true, true)) => &[("start", "each hidden board")],
        Some((false, true)) => &[("start", "each board")],
        _ => &[],
    };
    let fields = fields.iter().map(|(name, text)| (*name, text.as_str())).chain(in_words.iter().copied());
    fields.fold(prompt.to_owned(), |prompt, (name, text)| prompt.replace(&format!("{{{name}}}"), text))
}

/// Returns the prompt with its fields filled in and its choices listed: `Solve {start}` gives
/// ``Solve `1 _ / 3 2` ``. `derived` has the text for a key that holds a rule.
pub fn fill_prompt(
    prompt: &str,
    table: TomlTable,
    puzzle: &str,
    context: Option<&ReadContext>,
    derived: Option<(&str, &str)>,
) -> String {
    let mut prompt = prompt.trim().replace("{puzzle}", puzzle);
    if let Some(ReadContext { puzzle, .. }) = context.filter(|_| prompt.contains('{')) {
        prompt = prompt
            .replace("{start}", &format!("`{}`", puzzle.start))
            .replace("{goal}", &format!("`{}`", puzzle.goal));
        prompt = prompt.replace("{shortest}", puzzle.metric.best());
        let by_tile = puzzle.metric == Metric::Tile;
        prompt = prompt.replace(
            "{measure}",
            if by_tile { "cost (the sum of the moved tiles)" } else { "number of moves" },
        );
    }
    for (key, default) in key_fields() {
        if !prompt.contains('{') {
            break;
        }
        let value = match derived.filter(|(other, _)| *other == key) {
            Some((_, text)) => text.to_owned(),
            None => table.strings(key).map_or(default.into(), |parts| join(parts, " ")),
        };
        prompt = prompt.replace(&format!("{{{key}}}"), &value);
    }
    let choices = table.strings("choices").unwrap_or_default();
    prompt.extend(
        choices
            .iter()
            .enumerate()
            .map(|(i, choice)| format!("\n({}) {choice}", crate::reading::choice::choice_letter(i))),
    );
    prompt
}
