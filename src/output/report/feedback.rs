//! The text that a student gets back, and the name of its file.

use crate::base::points::Points;
use crate::base::text::{count, indent, list, one_line, printable};
use crate::grading::marksheet::{Answer, Column, Marksheet, Status, Student, Verdict};
use std::fmt::Write;

const UNUSED_SHOWN: usize = 20;

/// Returns a student's feedback: the score, a paragraph for each answer, and then any notes.
pub fn render(book: &Marksheet, student: &Student) -> String {
    let mut text = String::with_capacity(4096);
    let name = student
        .name
        .as_ref()
        .filter(|name| **name != student.id)
        .map_or(String::new(), |name| format!(" ({name})"));
    let _ = writeln!(text, "{}\nStudent: {}{name}", one_line(&book.rubric.title), one_line(&student.id));
    let total = student.total();
    let _ = match total {
        Some(score) => write!(text, "Score: {score} of {}", book.max()),
        None => write!(text, "Excused: this work does not count"),
    };
    if student.pending() > Points::ZERO {
        let _ = write!(text, ", and {} still to be marked", count(student.pending(), "point"));
    }
    text.push('\n');
    for (puzzle, start) in student.variant.iter().flat_map(|own| own.starts_at(book.rubric.disclosure)) {
        let _ = writeln!(text, "Your start for {}: {start}", one_line(puzzle));
    }
    // An excused student has no total, and is not told of missing answers.
    let is_shown = |(_, answer): &(_, &Answer)| total.is_some() || answer.verdict != Verdict::Missing;
    let shown = book.answers(student).filter(is_shown);
    let unanswered = Vec::from_iter(shown.clone().filter(is_unanswered).map(|(column, _)| column));
    let are_together = unanswered.len() > 1;
    for (column, answer) in shown.filter(|answer| !(are_together && is_unanswered(answer))) {
        let extra = if column.extra { " (extra credit)" } else { "" };
        let state = match answer.verdict {
            _ if column.is_void => "void",
            _ if answer.proposal.is_some() => "pending",
            verdict if verdict != Verdict::Pending && answer.mark.is_some() => "marked",
            verdict => verdict.name(),
        };
        text.extend(["\n", &column.id, ": ", state, ", "]);
        let _ = match state {
            "pending" => write!(text, "worth {}", column.max),
            _ => write!(text, "{} of {}", answer.score, column.max),
        };
        text.extend([extra, "\n"]);
        if answer.verdict.loses_points() {
            text.extend([&indent(&printable(&column.prompt), "  > "), "\n"]);
        }
        text.extend([&indent(&answer.feedback_at(book.rubric.disclosure), "  "), "\n"]);
    }
    if are_together {
        text += &unanswered_paragraph(&unanswered, student.status == Status::Submitted);
    }
    let mut notes = student.notes.clone();
    let mut unused = student.unused_files();
    notes.extend(unused.by_ref().take(UNUSED_SHOWN).map(|file| format!("Not used: {file}.")));
    if let more @ 1.. = unused.count() {
        notes.push(format!("Not used: {}.", count(more, "more file")));
    }
    if !book.not_checked.is_empty() {
        notes.push(format!(
            "Not checked: {}. To check all of the work, give a sheet or a folder.",
            list(&book.not_checked, 30)
        ));
    }
    if !notes.is_empty() {
        let _ = writeln!(text, "\n{}", notes.join("\n"));
    }
    text
}

/// Returns whether the answer is missing and there is nothing more to say about it.
fn is_unanswered(&(column, answer): &(&Column, &Answer)) -> bool {
    let has_note =
        answer.place.is_some() || answer.review.is_some() || answer.mark.is_some() || answer.remark.is_some();
    answer.verdict == Verdict::Missing && !has_note && !column.is_void
}

/// Returns one paragraph for several questions that have no answer. Only someone who `has_files` is told where
/// in them an answer goes.
fn unanswered_paragraph(columns: &[&Column], has_files: bool) -> String {
    let max: Points = columns.iter().filter(|column| !column.extra).map(|column| column.max).sum();
    let name = |column: &&Column| match &column.file {
        Some(file) => format!("{} (in {})", column.id, one_line(file)),
        None => column.id.clone(),
    };
    let names = list(&Vec::from_iter(columns.iter().map(name)), columns.len());
    let id = &columns[0].id;
    let file = columns[0].file.clone().unwrap_or_else(|| format!("{id}.txt"));
    let advice = format!(
        "  Put each in its own file, such as {}, or after its label in answers.txt, such as `{id}:`.\n",
        one_line(&file)
    );
    let (questions, advice) = (count(columns.len(), "question"), if has_files { &*advice } else { "" });
    format!("\n{questions}: missing, 0 of {max}\n  No answer was found for {names}.\n{advice}")
}

/// Returns a safe and distinct file name for each student's feedback.
pub fn file_names(book: &Marksheet) -> Vec<String> {
    let stems = crate::base::file_name::distinct(book.students.iter().map(|student| student.id.as_str()));
    stems.into_iter().map(|stem| stem + ".txt").collect()
}
