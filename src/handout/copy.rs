//! Copies of a rubric. They are written afresh, since a comment may hold an answer.

use crate::gradebook::Disclosure;
use crate::rubric::{Purpose, Rubric};
use toml::{Table, Value};

const HEADING: &str = "# The students' copy, for `grade check`. It holds no typed answer.\n";

fn parsed(rubric: &Rubric) -> Result<Table, String> {
    let mut top: Table =
        rubric.text.parse().map_err(|error| format!("cannot copy {}: {error}", rubric.facts.name))?;
    top.remove("lesson");
    Ok(top)
}

fn puzzle_table<'a>(top: &'a mut Table, name: &str) -> Option<&'a mut Table> {
    top.get_mut("puzzles")?.get_mut(name)?.as_table_mut()
}

pub fn for_students(rubric: &Rubric) -> Result<String, String> {
    let mut top = parsed(rubric)?;
    top.insert("copy".into(), true.into());
    if rubric.purpose == Purpose::Assessment && rubric.facts.disclosure == Disclosure::Answers {
        top.insert("disclosure".into(), "faults".into());
    }
    for puzzle in &rubric.puzzles {
        if let Some(table) = puzzle_table(&mut top, &puzzle.name) {
            table.remove("optimum");
        }
    }
    let stanzas = top.get_mut("questions").and_then(Value::as_array_mut).into_iter().flatten();
    for (at, stanza) in stanzas.filter_map(Value::as_table_mut).enumerate() {
        let mut own = rubric.questions.iter().filter(|question| question.stanza == at);
        let rests_on_word = own.any(|question| question.column.optimum_is_stated && !question.is_route());
        if stanza.remove("answer").is_some() || rests_on_word {
            stanza.insert("withheld".into(), true.into());
        }
    }
    Ok(format!("{HEADING}{top}"))
}

pub fn is_for_students(text: &str) -> bool {
    text.starts_with(HEADING)
}
