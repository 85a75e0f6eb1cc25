//! The hash of what a question asks, which ties people's marks to it.

use super::{NamedPuzzle, NamedSearch};
use crate::base::fingerprint::Fingerprint;
use crate::base::text::join;
use crate::grading::question::KindSpec;
use crate::grading::question::setting::keys_of;
use crate::grading::question::toml_table::TomlTable;
use crate::reading::ReadContext;

/// Returns a hash of a question's `common` keys, own keys, search and puzzle. Stored marks depend
/// on this exact form.
pub fn fingerprint(
    table: TomlTable,
    common: &[&'static str],
    spec: KindSpec,
    context: Option<&ReadContext>,
    search: Option<&NamedSearch>,
    derived: Option<(&str, &str)>,
) -> Fingerprint {
    let keys: Vec<&str> = common.iter().copied().chain(keys_of(spec.settings)).collect();
    let puzzle = context.map_or(String::new(), |ReadContext { puzzle, mover, order, .. }| {
        format!(
            "{:#} > {:#} {} {} {}",
            puzzle.start, puzzle.goal, puzzle.metric as u8, *mover as u8, *order as u8
        )
    });
    let asked = table.canonical_text(&keys, derived) + search.map_or("", |search| &search.canonical_text);
    Fingerprint::of(&[asked.as_bytes(), puzzle.as_bytes()])
}

/// Adds all the boards to the hash of a question on a set.
pub fn on_set(task: Fingerprint, puzzle: Option<&NamedPuzzle>) -> Fingerprint {
    let Some(boards) = puzzle.and_then(|puzzle| puzzle.starts.as_ref()) else { return task };
    Fingerprint::of(&[task.bytes(), join(boards.iter().map(|board| format!("{board:#}")), ",").as_bytes()])
}
