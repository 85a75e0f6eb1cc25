//! Changing a rubric for a teacher who writes no TOML. Its comments and its layout stay.

use super::problem::Problem;
use serde::{Deserialize, Serialize};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value};

/// One step on the way from the top of a rubric to a value.
#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum PathStep {
    /// A place in a list of tables, such as the questions.
    Index(usize),
    Key(String),
}

#[derive(Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum RubricEdit {
    /// Moves a table within its list.
    Move { path: Vec<PathStep>, to: usize },
    /// Puts a copy of a table after it.
    Copy { copy: Vec<PathStep> },
    /// Sets a key, or puts a new table into a list. `null` removes either.
    Set {
        path: Vec<PathStep>,
        #[cfg_attr(test, ts(type = "unknown"))]
        value: Option<toml::Value>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditedRubric {
    text: String,
    /// Its keys and values, unless the text is not TOML.
    #[cfg_attr(test, ts(type = "RubricTables | null"))]
    tables: Option<toml::Table>,
}

/// Makes all the edits, or none.
pub fn edit(mut text: String, edits: &[RubricEdit]) -> Result<EditedRubric, Problem> {
    if !edits.is_empty() {
        let broken = || Problem::new("The homework's text has a mistake. Mend that first.");
        let mut document: DocumentMut = text.parse().map_err(|_| broken())?;
        edits.iter().try_for_each(|edit| apply(document.as_item_mut(), edit)).ok_or_else(broken)?;
        text = document.to_string();
    }
    Ok(EditedRubric { tables: text.parse().ok(), text })
}

fn apply(top: &mut Item, edit: &RubricEdit) -> Option<()> {
    let (RubricEdit::Move { path, .. } | RubricEdit::Copy { copy: path } | RubricEdit::Set { path, .. }) =
        edit;
    let (last, way) = path.split_last()?;
    let parent = way.iter().try_fold(top, child)?;
    match (edit, last) {
        (RubricEdit::Set { value, .. }, PathStep::Key(key)) => {
            // Puzzles and searches get headings, and anything deeper stays on its line.
            set(parent, key, editable(value.as_ref()), way.len() <= 1)
        }
        (_, PathStep::Index(at)) => rearrange(parent, *at, edit),
        (_, PathStep::Key(_)) => None,
    }
}

/// Goes down one step. A table that is not there is made, and has no heading while it has no value.
fn child<'a>(item: &'a mut Item, step: &PathStep) -> Option<&'a mut Item> {
    match step {
        PathStep::Index(at) => item.get_mut(*at),
        PathStep::Key(key) => {
            let mut new = Table::new();
            new.set_implicit(true);
            let table = item.as_table_like_mut()?;
            if !table.contains_key(key) {
                table.insert(key, Item::Table(new));
            }
            table.get_mut(key)
        }
    }
}

/// Sets a key, and keeps the comments above and beside it.
fn set(parent: &mut Item, key: &str, value: Option<Value>, has_heading: bool) -> Option<()> {
    let has_heading = has_heading && parent.is_table();
    let table = parent.as_table_like_mut()?;
    match (value, table.get_mut(key).and_then(Item::as_value_mut)) {
        (None, _) => drop(table.remove(key)),
        (Some(mut value), Some(old)) => {
            value.decor_mut().clone_from(old.decor());
            *old = value;
        }
        (Some(Value::InlineTable(new)), None) if has_heading => {
            table.insert(key, Item::Table(new.into_table()));
        }
        (Some(value), None) => drop(table.insert(key, Item::Value(value))),
    }
    if let Some(inline) = parent.as_inline_table_mut() {
        inline.fmt();
    }
    Some(())
}

/// Changes a list of tables. It keeps its places in the file, and each table keeps its comments.
fn rearrange(list: &mut Item, at: usize, edit: &RubricEdit) -> Option<()> {
    let is_empty =
        list.as_array().is_some_and(|it| it.is_empty()) || list.as_table().is_some_and(Table::is_empty);
    let old = if is_empty { ArrayOfTables::new() } else { list.clone().into_array_of_tables().ok()? };
    let mut tables = Vec::from_iter(old);
    match edit {
        RubricEdit::Move { to, .. } => {
            let places = Vec::from_iter(tables.iter().map(Table::position));
            let moved = (at.max(*to) < tables.len()).then(|| tables.remove(at))?;
            tables.insert(*to, moved);
            tables.iter_mut().zip(places).for_each(|(table, place)| put_at(table, place));
        }
        RubricEdit::Copy { .. } => {
            let original = tables.get_mut(at)?;
            put_at(original, original.position());
            let mut copy = original.clone();
            copy.decor_mut().clear();
            tables.insert(at + 1, copy);
        }
        RubricEdit::Set { value, .. } => match editable(value.as_ref()) {
            None => drop((at < tables.len()).then(|| tables.remove(at))?),
            Some(Value::InlineTable(new)) if at == tables.len() => tables.push(new.into_table()),
            Some(_) => return None,
        },
    }
    *list = Item::ArrayOfTables(ArrayOfTables::from_iter(tables));
    Some(())
}

/// Gives a table its place in the file. A heading such as `[questions.points]` must stay right below it.
fn put_at(table: &mut Table, place: Option<isize>) {
    table.set_position(place);
    table.iter_mut().filter_map(|(_, item)| item.as_table_mut()).for_each(|inner| put_at(inner, place));
}

fn editable(value: Option<&toml::Value>) -> Option<Value> {
    value?.to_string().parse().ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    fn edited(text: &str, edits: serde_json::Value) -> Option<String> {
        let edits: Vec<_> = serde_json::from_value(edits).unwrap();
        super::edit(text.into(), &edits).ok().map(|edited| edited.text)
    }

    const A: &str = "\n# About a.\n[[questions]]\nid = \"a\" # short\n\n[questions.points]\ngoal = 1\n";
    const B: &str = "\n[[questions]]\nid = \"b\"\n";

    #[test]
    fn a_table_takes_its_comments_and_its_inner_tables_along() {
        let (text, first) = (format!("{A}{B}"), json!(["questions", 0]));
        assert_eq!(edited(&text, json!([{ "path": first, "to": 1 }])), Some(format!("{B}{A}")));
        assert_eq!(edited(&text, json!([{ "path": first, "value": null }])), Some(B.into()));
        let copy = A.replace("# About a.\n", "");
        assert_eq!(edited(&text, json!([{ "copy": first }])), Some(format!("{A}{copy}{B}")));
        let renamed = edited(&text, json!([{ "path": ["questions", 0, "id"], "value": "c" }]));
        assert_eq!(renamed, Some(text.replace("\"a\"", "\"c\"")));
    }

    #[test]
    fn what_is_missing_is_made_and_what_cannot_be_done_is_refused() {
        let edits = json!([
            { "path": ["puzzles", "main"], "value": { "start": "1 _ /" } },
            { "path": ["questions", 0], "value": { "id": "b" } },
        ]);
        assert_eq!(edited("", edits), Some(format!("[puzzles.main]\nstart = \"1 _ /\"\n{B}")));
        assert_eq!(edited(B, json!([{ "path": ["questions", 0], "to": 1 }])), None);
        assert_eq!(edited("title = ", json!([{ "path": ["title"], "value": "A" }])), None);
    }
}
