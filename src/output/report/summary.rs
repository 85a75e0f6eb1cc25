//! What the instructor sees in the terminal after a class run.

use crate::base::message::Remedy;
use crate::base::points::Points;
use crate::base::text::{clip, count, join, list, one_line};
use crate::grading::marksheet::{
    Answer, Column, Ending, Marksheet, ReviewReason, RoutePart, SharedPuzzle, Status, Student, Verdict,
};
use crate::intake::submission::without_copy_number;
use std::fmt::Write;

/// The largest class whose students are listed one by one. A larger class gets only its totals.
const ROWS_SHOWN: usize = 40;
const ITEMS_SHOWN: usize = 8;

fn name(student: &Student) -> String {
    clip(&one_line(&student.id), 32).into_owned()
}

/// Returns the student's id. If it came from a roster or a platform, where it is often just a number,
/// their name follows it.
fn label(book: &Marksheet, student: &Student) -> String {
    match student.name.as_ref().filter(|own| {
        (book.has_roster || book.platform.is_some()) && *own != without_copy_number(&student.id)
    }) {
        Some(own) => format!("{} {}", name(student), clip(own, 28)),
        None => name(student),
    }
}

/// Lists the starts that several students were given. `rest_in` names the file that has the whole list.
pub fn sharing(shared: &[SharedPuzzle], rest_in: &str) -> String {
    let mut text = String::new();
    let line = |shared: &SharedPuzzle| {
        format!("{} `{}`: {}", one_line(shared.puzzle), shared.start, one_line(&list(&shared.students, 12)))
    };
    section(
        &mut text,
        format!("{} shared by several students:", count(shared.len(), "start")),
        shared.len(),
        shared.iter().map(line),
        rest_in,
    );
    text
}

/// `remedy` gives the words for each warning's way out.
pub fn render(book: &Marksheet, remedy: fn(&Remedy) -> String) -> String {
    let mut text = String::new();
    if book.students.len() <= ROWS_SHOWN {
        let width = book
            .students
            .iter()
            .map(|student| label(book, student).chars().count())
            .max()
            .unwrap_or(0)
            .max(7);
        let _ = writeln!(text, "\n  {:width$}  {:>6}  {:>7}  lost points on", "student", "score", "pending");
        for student in &book.students {
            let pending =
                if student.pending() > Points::ZERO { student.pending().to_string() } else { String::new() };
            let row = format!(
                "  {:width$}  {:>6}  {pending:>7}  {}",
                label(book, student),
                student.total().map_or(String::new(), |total| total.to_string()),
                losses(book, student)
            );
            let _ = writeln!(text, "{}", row.trim_end());
        }
    }
    let students =
        count(book.students.iter().filter(|student| student.status != Status::Unmatched).count(), "student");
    let has_pending = book.students.iter().any(|it| it.status.is_counted() && it.pending() > Points::ZERO);
    let _ = match (book.mean(), has_pending) {
        (None, _) => {
            writeln!(text, "\n{students}. There is no mean score until the pending answers are marked.")
        }
        (Some((mean, _)), false) => writeln!(text, "\n{students}, mean score {mean} of {}.", book.max()),
        (Some((mean, of)), true) => {
            writeln!(
                text,
                "\n{students}, mean score {mean} of {} for the {of} with nothing pending.",
                book.max()
            )
        }
    };
    let marked = book
        .students
        .iter()
        .flat_map(|student| &student.answers)
        .filter(|answer| answer.mark.is_some())
        .count();
    if marked > 0 {
        let _ = writeln!(text, "{} marked by a person.", count(marked, "answer"));
    }
    let attention = attention(book, remedy);
    if !attention.is_empty() {
        let _ = writeln!(text, "\nNeeds your attention:\n{}", attention.trim_end());
    }
    text
}

/// Returns the cell for the column "lost points on", such as `route (longer), 2 missing`.
fn losses(book: &Marksheet, student: &Student) -> String {
    if matches!(student.status, Status::Absent | Status::Excused | Status::Waiting) {
        return format!("({})", student.status.name());
    }
    let lost = book
        .answers(student)
        .filter(|(column, answer)| answer.verdict.loses_points() && answer.review.is_none() && !column.extra);
    let (missing, faulty): (Vec<_>, Vec<_>) =
        lost.partition(|(_, answer)| answer.verdict == Verdict::Missing);
    let what = |(column, answer): &(&Column, &Answer)| match &answer.route {
        None if let Some(set) = answer.set.as_ref().filter(|_| answer.mark.is_none()) => {
            let endings =
                set.endings.keys().filter(|ending| **ending != Ending::Finished).map(|it| it.name());
            let right = (set.right > 0 || endings.clone().count() == 0)
                .then(|| format!("{} of {}", set.right, set.boards));
            format!("{} ({})", column.id, join(right.as_deref().into_iter().chain(endings), ", "))
        }
        Some(route) if answer.mark.is_none() => {
            let part =
                route.first_failed.filter(|&part| route.outcome.reaches_goal() && part >= RoutePart::Search);
            format!("{} ({})", column.id, part.map_or(route.outcome.name(), RoutePart::name))
        }
        _ => column.id.clone(),
    };
    let mut parts: Vec<String> = faulty.iter().take(3).map(what).collect();
    if faulty.len() > 3 {
        parts.push(format!("{} more", faulty.len() - 3));
    }
    if !missing.is_empty() {
        parts.push(format!("{} missing", missing.len()));
    }
    if student.status == Status::Unmatched {
        parts.push("(unmatched)".into());
    }
    if student.receipt.late == Some(true) {
        parts.push("(late)".into());
    }
    parts.join(", ")
}

/// Adds a heading and the first few of `total` items to `text`, unless there are none. `rest_in` names the
/// file that has the whole list.
fn section(
    text: &mut String,
    heading: String,
    total: usize,
    items: impl Iterator<Item = String>,
    rest_in: &str,
) {
    if total > 0 {
        let _ = writeln!(text, "  {heading}");
        text.extend(items.take(ITEMS_SHOWN).map(|item| format!("    {}\n", clip(&item, 500))));
        if total > ITEMS_SHOWN {
            let _ = writeln!(text, "    and {} more in {rest_in}", total - ITEMS_SHOWN);
        }
    }
}

/// Returns the text under "Needs your attention", which may be empty.
fn attention(book: &Marksheet, remedy: fn(&Remedy) -> String) -> String {
    let mut text = String::new();
    // All answers of such a student wait for one reason, which a warning gives, so they are not listed.
    let is_explained = |student: &Student| {
        student.status == Status::Waiting
            || (student.status == Status::Unmatched && book.columns.iter().any(|column| column.is_seeded))
    };
    let answers = book
        .students
        .iter()
        .flat_map(|student| book.answers(student).map(move |(column, answer)| (student, column, answer)));
    let in_review = answers.filter(|(student, _, answer)| answer.review.is_some() && !is_explained(student));
    let is_essay = |(_, column, answer): &(&Student, &Column, &Answer)| {
        let was_marked = matches!(
            answer.review,
            Some(
                ReviewReason::MarksConflict(_)
                    | ReviewReason::MarkTooHigh { .. }
                    | ReviewReason::ChangedSinceMarked(_)
            )
        );
        column.is_essay && answer.verdict == Verdict::Pending && !was_marked
    };
    let essays = in_review.clone().filter(is_essay).count();
    if essays > 0 {
        let _ = writeln!(
            text,
            "  {} to mark: do it in report.html, or type the points into review.csv, and run again.",
            count(essays, "written answer")
        );
    }
    let doubts = Vec::from_iter(in_review.filter(|answer| !is_essay(answer)));
    // One cause may hold many of a student's answers.
    let causes = Vec::from_iter(doubts.chunk_by(|a, b| a.0.id == b.0.id && a.2.review == b.2.review));
    let doubt = |same: &&[(&Student, &Column, &Answer)]| {
        let (student, column, answer) = same[0];
        let proposal = answer.proposal.map_or(String::new(), |points| format!(", {points} proposed"));
        let which = match same.len() {
            1 => format!("{} ({}{proposal})", column.id, answer.verdict.name()),
            several => count(several, "answer"),
        };
        format!("{}, {which}: {}", name(student), join(&answer.review, ""))
    };
    let heading = format!("{} to settle in report.html or review.csv:", count(doubts.len(), "answer"));
    section(&mut text, heading, causes.len(), causes.iter().map(doubt), "review.csv");

    let is_absent = |student: &&Student| {
        student.total().is_some()
            && student
                .answers
                .iter()
                .all(|answer| answer.verdict == Verdict::Missing && answer.review.is_none())
    };
    let absent: Vec<String> =
        book.students.iter().filter(is_absent).map(|student| label(book, student)).collect();
    if !absent.is_empty() {
        let _ = writeln!(text, "  No answer was found for {}.", list(&absent, ITEMS_SHOWN));
    }
    let total = book.all_unused().count();
    let unused = book.all_unused().map(ToString::to_string);
    section(&mut text, format!("{} not used:", count(total, "file")), total, unused, "report.html");
    text += &sharing(&book.shared_puzzles(), "report.html");
    let total = book.warnings.len();
    section(
        &mut text,
        format!("{}:", count(total, "warning")),
        total,
        book.warnings.iter().map(|warning| warning.with_remedies(remedy)),
        "report.html",
    );
    text
}
