//! One student's results, in the forms that Gradescope and PrairieLearn read.

use crate::base::points::Points;
use crate::base::text::{clip, count, list, printable};
use crate::grading::marksheet::{Answer, Column, Marksheet, Student, Verdict, Visibility};
use serde_json::{Value, json};

/// The most characters of feedback for all questions together. PrairieLearn drops a result of over 1 MiB.
const MOST_FEEDBACK_CHARS: usize = 120_000;
const UNUSED_SHOWN: usize = 10;

fn feedback(book: &Marksheet, answer: &Answer) -> String {
    printable(&clip(&answer.feedback_at(book.rubric.disclosure), MOST_FEEDBACK_CHARS / book.columns.len()))
        .into_owned()
}

/// Whether the student should hand the answer in again, in a form that can be read.
fn is_unread(answer: &Answer) -> bool {
    answer.verdict == Verdict::Unreadable || answer.is_unopened()
}

/// Returns what a student should see at once, even if the marks are hidden until later.
fn notices(book: &Marksheet, student: &Student) -> String {
    let ids_with = |is_listed: fn(&Answer) -> bool| {
        let ids: Vec<&str> = book
            .answers(student)
            .filter(|(_, answer)| is_listed(answer))
            .map(|(column, _)| &*column.id)
            .collect();
        (!ids.is_empty()).then(|| list(&ids, 20))
    };
    let mut lines = Vec::new();
    lines.extend(ids_with(is_unread).map(|ids| format!("Could not be read: {ids}.")));
    lines.extend(
        ids_with(|answer| answer.verdict == Verdict::Missing)
            .map(|ids| format!("No answer was found: {ids}.")),
    );
    if student.pending() > Points::ZERO {
        lines.push(format!(
            "The score is not final: a person has yet to mark {}.",
            count(student.pending(), "point")
        ));
    }
    lines.extend(student.notes.iter().cloned());
    lines.extend(student.unused_files().take(UNUSED_SHOWN).map(|file| format!("Not used: {file}.")));
    printable(&clip(&lines.join("\n"), MOST_FEEDBACK_CHARS / 10)).into_owned()
}

/// Returns the maximum to show for an answer. It leaves out pending points and extra credit, so that
/// they do not look like lost points.
fn judged_max(column: &Column, answer: &Answer) -> Points {
    if column.extra { Points::ZERO } else { column.max - answer.pending }
}

/// Returns the name of the test that stands for a question.
fn name(column: &Column, answer: &Answer) -> String {
    if answer.pending > Points::ZERO {
        format!("{} ({} pending)", column.id, count(answer.pending, "point"))
    } else if column.extra {
        format!("{} (extra credit)", column.id)
    } else {
        column.id.clone()
    }
}

/// Returns Gradescope's `results.json`.
pub fn gradescope(book: &Marksheet, student: &Student) -> Value {
    let test = |(at, (column, answer)): (usize, (&Column, &Answer))| {
        let mut test = json!({
            "name": name(column, answer),
            "number": (at + 1).to_string(),
            "score": answer.score,
            "max_score": judged_max(column, answer),
            "output": feedback(book, answer),
            "output_format": "text",
            "visibility": column.visibility,
        });
        match answer.verdict {
            Verdict::Correct => test["status"] = "passed".into(),
            verdict if verdict.loses_points() && !column.extra => test["status"] = "failed".into(),
            _ => {}
        }
        test
    };
    json!({
        "score": student.score(),
        "output": notices(book, student),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": book.answers(student).enumerate().map(test).collect::<Vec<_>>(),
        "extra_data": { "max": book.max(), "pending": student.pending(), "rubric": book.rubric.sha256 },
    })
}

/// Returns PrairieLearn's `results.json`. Work with an unreadable answer, or with nothing to judge, is
/// reported as not gradable, which costs the student no attempt.
pub fn prairielearn(book: &Marksheet, student: &Student) -> Value {
    let explained = |(column, answer): (&Column, &Answer)| match answer.set {
        // With the count of right boards, a student could probe a hidden set at no cost.
        Some(_) if column.is_hidden && answer.review.is_some() => {
            format!("{}: A person must look at this program. Tell your instructor.", column.id)
        }
        _ => format!("{}: {}", column.id, feedback(book, answer)),
    };
    let mut errors: Vec<String> =
        book.answers(student).filter(|(_, answer)| is_unread(answer)).map(explained).collect();
    let is_unjudged = |(column, answer): (&Column, &Answer)| {
        answer.verdict == Verdict::Missing || (answer.verdict == Verdict::Pending && !column.is_essay)
    };
    if book.answers(student).all(is_unjudged) {
        errors.extend(book.answers(student).take(1).map(explained));
    }
    if !errors.is_empty() {
        return json!({ "gradable": false, "format_errors": errors, "output": notices(book, student) });
    }
    let shown = book.answers(student).filter(|(column, _)| column.visibility == Visibility::Visible);
    let test = |(column, answer)| {
        json!({
            "name": name(column, answer),
            "points": answer.score,
            "max_points": judged_max(column, answer),
            "output": feedback(book, answer),
        })
    };
    // PrairieLearn multiplies the score by `autoPoints`, and adds the `manualPoints` of essays itself.
    let is_automatic = |column: &&Column| !column.is_essay && !column.extra;
    let automatic_max = book.columns.iter().filter(is_automatic).map(|column| column.max).sum();
    let automatic = book.answers(student).filter(|(column, _)| !column.is_essay);
    let score: Points = automatic.map(|(_, answer)| answer.score).sum();
    json!({
        "gradable": true,
        "score": score.fraction_of(automatic_max).min(1.0),
        "output": notices(book, student),
        "tests": shown.map(test).collect::<Vec<_>>(),
    })
}
