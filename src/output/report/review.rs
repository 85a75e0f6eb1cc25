//! `review.csv`: the answers that wait for a person, and the marks that people have given.

use crate::base::spreadsheet::Writer;
use crate::base::text::{join, one_line};
use crate::course::marks::{COLUMNS, Given, Mark, Marked};
use crate::grading::marksheet::{Answer, Marksheet, Verdict};
use std::collections::BTreeSet;

/// Returns the points. Before the comment `5`, the points 4 are written `4.0`, since `4,5` may be one number.
fn points(given: &Given) -> String {
    let text = join(given.points, "");
    let are_digits = |cell: &String| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
    if are_digits(&text) && are_digits(&given.comment) { text + ".0" } else { text }
}

/// Returns the grader's verdict, with its points if it gave any.
fn automatic(answer: &Answer) -> String {
    let own = (answer.verdict, answer.proposal.unwrap_or(answer.score));
    match answer.mark.as_ref().map_or(own, |mark| (mark.automatic_verdict, mark.automatic_score)) {
        (verdict @ (Verdict::Pending | Verdict::Undecided), _) => verdict.name().into(),
        (verdict, score) => format!("{} ({score})", verdict.name()),
    }
}

fn earlier(mark: &Mark) -> String {
    let mut lines = vec![mark.described() + &mark.max.map_or(String::new(), |max| format!(", out of {max}"))];
    let parts =
        [("Comment", &mark.given.comment), ("Reading", &mark.given.reading), ("Answer", &mark.answer)]
            .into_iter();
    lines.extend(parts.filter(|(_, text)| !text.is_empty()).map(|(what, text)| format!("{what}: {text}")));
    lines.join("\n")
}

pub fn render(book: &Marksheet, marked: &Marked) -> Vec<u8> {
    let given = marked.answers.values().flat_map(|marks| &marks.standing).map(|mark| &mark.given);
    let given = given.chain(marked.unplaced.iter().map(|row| &row.given));
    let own = BTreeSet::from_iter(given.flat_map(|given| given.own.keys()).map(String::as_str));
    let mut csv = Writer::new();
    csv.row(COLUMNS.into_iter().chain(own.iter().copied()));
    let mut write = |about: [&str; 2], given: &Given, shown: [&str; 6], key: &str| {
        let points = points(given);
        let cells = about
            .into_iter()
            .chain([&*points, &given.comment, &given.reading])
            .chain(shown)
            .chain([&*given.marker, key]);
        csv.row(cells.chain(own.iter().map(|name| given.own.get(*name).map_or("", String::as_str))));
    };
    for (at, (student, person)) in book.students.iter().zip(&marked.record.subject.students).enumerate() {
        for (question, (column, answer)) in book.answers(student).enumerate() {
            let marks = marked.answers.get(&(at, question));
            let standing = marks.map_or(&[][..], |marks| &marks.standing);
            let status = match &answer.review {
                Some(why) => why.to_string(),
                None if standing.is_empty() => continue,
                None if column.is_void => "the question is void".into(),
                None if answer.mark.is_some() => "marked".into(),
                None if answer.reading.is_some() => "read".into(),
                None => "no points given".into(),
            };
            let mut key = person.keys[question].to_string();
            if !standing.is_empty() {
                key += &format!(" replaces {}", join(standing.iter().map(|mark| &mark.id), " "));
            } else if let Some(last) = marks.and_then(|marks| marks.ids.last()) {
                // This tells a mark that is given again after its withdrawal from an old copy of the row.
                key += &format!(" replaces {last}");
            }
            let before = join(marks.iter().flat_map(|marks| &marks.earlier).map(earlier), "\n\n");
            let (max, place) = (
                join((!column.is_void).then_some(column.max), ""),
                answer.place.as_deref().unwrap_or_default(),
            );
            let shown = [&*max, &automatic(answer), &status, place, &answer.text, &before];
            write([&one_line(&student.id), &column.id], &Given::together(standing), shown, &key);
        }
    }
    for row in &marked.unplaced {
        write(
            [&row.student, &row.question],
            &row.given,
            ["", "", "not used: no such student or question", "", "", ""],
            "",
        );
    }
    csv.finish()
}
