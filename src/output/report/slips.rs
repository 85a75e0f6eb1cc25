//! `feedback.html`: a slip for each student, to print and cut apart. It shows what the rubric's `disclosure` allows.

use crate::base::message::{Message, sentence};
use crate::base::points::Points;
use crate::base::text::{count, list, natural_order, one_line, without_accents};
use crate::grading::marksheet::{Answer, Column, Disclosure, Marksheet, Status, Student, Verdict};
use crate::output::drawing::{self, with_boards};
use crate::output::page::escaped;
use crate::puzzle::Shape;
use std::fmt::Write as _;
use std::io::{self, Write};

const STYLES: &str = include_str!("../../../web/print/slips.css");
const SCRIPT: &str = include_str!("../../../web/print/slips.js");

fn name(student: &Student) -> &str {
    student.name.as_deref().unwrap_or(&student.id)
}

pub fn write(out: &mut dyn Write, book: &Marksheet) -> io::Result<()> {
    let students = book.students.iter().filter(|student| student.status != Status::Excused);
    let mut students = Vec::from_iter(students.map(|student| (without_accents(name(student)), student)));
    students.sort_by(|a, b| natural_order(&a.0, &b.0));
    let title = format!("{}: feedback", book.rubric.title);
    out.write_all(drawing::head(&title, STYLES, "; script-src 'unsafe-inline'").as_bytes())?;
    out.write_all(b"<p class=\"note\">This page has everyone's feedback. Print it and cut it apart, or save one slip to send.</p>\n<main>\n")?;
    let (mut html, prompts) = (String::new(), Vec::from_iter(book.columns.iter().map(prompt)));
    for (_, student) in students {
        html.clear();
        slip(&mut html, book, student, &prompts);
        out.write_all(html.as_bytes())?;
    }
    write!(out, "</main>\n<script type=\"module\">{SCRIPT}</script>\n</body>\n</html>\n")
}

fn shape(column: &Column) -> Option<Shape> {
    column.puzzle.as_ref().map(|puzzle| puzzle.start.shape())
}

fn prompt(column: &Column) -> String {
    with_boards(&column.prompt, shape(column))
}

/// `prompts` are those of the class, already drawn.
fn slip(html: &mut String, book: &Marksheet, student: &Student, prompts: &[String]) {
    let (who, title) = (escaped(&one_line(name(student))), escaped(&one_line(&book.rubric.title)));
    // Only its id tells a namesake's slip apart.
    let id = if name(student) == student.id {
        String::new()
    } else {
        format!(" ({})", escaped(&one_line(&student.id)))
    };
    let _ = write!(
        html,
        "<article><h2><bdi>{who}</bdi><small>{id}</small></h2><p class=\"score\">{title}: <b>{} of {}</b>",
        student.score(),
        book.max()
    );
    if student.pending() > Points::ZERO {
        let _ = write!(html, " so far, with {} still to be marked", count(student.pending(), "point"));
    }
    html.push_str("</p>");
    let (mut right, mut waiting, mut missing) = (Vec::new(), Vec::new(), Vec::new());
    for (at, (column, answer)) in book.answers(student).enumerate().filter(|(_, (column, _))| !column.is_void)
    {
        let comment = answer
            .mark
            .as_ref()
            .map(|mark| &mark.comment)
            .or(answer.remark.as_ref())
            .filter(|it| !it.is_empty());
        let is_lost = answer.review.is_none() && answer.pending == Points::ZERO && answer.score < column.max;
        if answer.verdict == Verdict::Missing && is_lost && comment.is_none() {
            missing.extend((!column.extra).then_some(at + 1));
        } else if is_lost || comment.is_some() {
            let prompt = if student.variant.is_some() { &prompt(column) } else { &prompts[at] };
            heading(html, at + 1, column, answer, prompt);
            if is_lost {
                reasons(html, answer, book.rubric.disclosure, shape(column));
            }
            html.extend(comment.map(|comment| {
                format!(
                    "<p class=\"comment\" dir=\"auto\"><b>Your teacher says:</b> {}</p>",
                    escaped(comment)
                )
            }));
            html.push_str("</section>");
        } else if answer.pending > Points::ZERO {
            waiting.push(at + 1);
        } else if answer.verdict == Verdict::Correct {
            right.push(at + 1);
        }
    }
    let questions = |numbers: &[usize]| {
        format!("question{} {}", if numbers.len() == 1 { "" } else { "s" }, list(numbers, numbers.len()))
    };
    html.extend((!right.is_empty()).then(|| format!("<p>Full marks for {}.</p>", questions(&right))));
    html.extend(
        (!waiting.is_empty()).then(|| format!("<p>Your teacher will look at {}.</p>", questions(&waiting))),
    );
    match student.answers.iter().all(|answer| answer.verdict == Verdict::Missing) {
        _ if missing.is_empty() => {}
        true => html.push_str("<p>No answers were found.</p>"),
        false => *html += &format!("<p>No answer was found for {}.</p>", questions(&missing)),
    }
    html.push_str("</article>\n");
}

/// Begins a question's section.
fn heading(html: &mut String, number: usize, column: &Column, answer: &Answer, prompt: &str) {
    let points = match answer.pending > Points::ZERO {
        true => "still to be marked".into(),
        false => format!("{} of {}", answer.score, count(column.max, "point")),
    };
    let _ = write!(html, "<section><h3>Question {number}: {points}</h3><p class=\"prompt\">{prompt}</p>");
}

/// Says why points were lost.
fn reasons(html: &mut String, answer: &Answer, level: Disclosure, shape: Option<Shape>) {
    // What the grader found explains a person's mark only if the two agree.
    let was_judged = |verdict| !matches!(verdict, Verdict::Pending | Verdict::Undecided | Verdict::Missing);
    match &answer.mark {
        Some(mark) if mark.automatic_score != answer.score || !was_judged(mark.automatic_verdict) => {
            html.push_str(if mark.comment.is_empty() { "<p>Your teacher marked this.</p>" } else { "" });
        }
        _ => answer.for_student(level).iter().for_each(|note| message(html, note, shape)),
    }
}

fn message(html: &mut String, Message { text, place, board, remedies }: &Message, shape: Option<Shape>) {
    let board = board.as_ref().map(|board| with_boards(&format!(" `{board}`"), shape)).unwrap_or_default();
    let _ = write!(html, "<p>{}{board}</p>", with_boards(text, shape));
    if let Some(quote) = place.as_ref().and_then(|place| place.quote.as_ref()) {
        let [before, fault, after] = quote.parts.each_ref().map(|part| escaped(part));
        let _ = write!(html, "<pre>{before}<mark>{fault}</mark>{after}</pre>");
    }
    html.extend(
        remedies.iter().map(|remedy| format!("<p>{}</p>", with_boards(&sentence(&remedy.words), None))),
    );
}
