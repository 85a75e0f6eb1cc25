//! The fields such as `{start:commas}` that put a board into a program's input, or into a file's name.

use crate::base::text::{is_near, join, quote, suggest};
use crate::grading::question::toml_table::TomlTable;
use crate::reading::{Order, ReadContext};

const FIELDS: &[&str] = &[
    "start",
    "start:commas",
    "start:spaces",
    "start:grid",
    "goal",
    "goal:commas",
    "goal:spaces",
    "goal:grid",
    "rows",
    "columns",
    "number",
];

fn braced(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// Returns the fields in `text`. Other braces are left as they are.
pub fn in_text(text: &str) -> impl Iterator<Item = &str> {
    braced(text).filter(|field| FIELDS.contains(field))
}

/// Reports a field in `text`, which is under `key`, that seems to be misspelt.
pub fn check(table: TomlTable, key: &str, text: &str) {
    for field in braced(text).filter(|field| !FIELDS.contains(field)) {
        let name = field.split(':').next().unwrap_or_default().trim();
        if FIELDS.iter().any(|known| *known == name || is_near(name, known)) {
            let message = format!("nothing fills in {}", quote(&format!("{{{field}}}")));
            table.fail::<()>(key, message, suggest(field, FIELDS.iter().copied()));
        }
    }
}

/// Returns `written`, which is under `key`, as a path within a student's folder.
pub fn path(table: TomlTable, key: &str, written: &str) -> Option<String> {
    let path = written.replace('\\', "/");
    if path.split('/').any(|part| ["", ".", ".."].contains(&part)) || path.contains('\0') {
        let message = format!("{} is not a file within a student's folder", quote(&path));
        return table.fail(key, message, "write a path such as `bfs/easy.txt`");
    }
    check(table, key, &path);
    if in_text(&path).any(|field| ["start", "goal"].contains(&field) || field.ends_with(":grid")) {
        return table.fail(
            key,
            "a file's name cannot hold a board's rows",
            "write `{start:commas}` or `{number}`",
        );
    }
    Some(path)
}

/// Returns `text` with its fields filled in for the board that has this `number` in its set.
pub fn fill(text: &str, context: &ReadContext, number: usize) -> String {
    in_text(text).fold(text.to_owned(), |text, field| {
        text.replace(&format!("{{{field}}}"), &value(field, context, number))
    })
}

fn value(field: &str, context: &ReadContext, number: usize) -> String {
    let (puzzle, rows, columns) = (&context.puzzle, context.shape().rows(), context.shape().columns());
    let cell = |at: usize| match field.starts_with("start") {
        true => puzzle.start.cells()[at].to_string(),
        false => puzzle.goal.cells()[at].map_or("*".into(), |tile| tile.to_string()),
    };
    let in_order = |at| cell(if context.order == Order::Rows { at } else { at % rows * columns + at / rows });
    match field.rsplit(':').next().unwrap_or_default() {
        "start" => puzzle.start.to_string(),
        "goal" => puzzle.goal.to_string(),
        "commas" => join((0..rows * columns).map(in_order), ","),
        "spaces" => join((0..rows * columns).map(in_order), " "),
        "grid" => join((0..rows).map(|row| join((row * columns..(row + 1) * columns).map(cell), " ")), "\n"),
        "rows" => rows.to_string(),
        "columns" => columns.to_string(),
        _ => number.to_string(),
    }
}
