//! The text that a student gets back, and the name of its file.

use crate::gradebook::{Gradebook, Student, Verdict};
use crate::points::Points;
use crate::text::{count, indent, list, one_line, printable};
use std::collections::HashSet;
use std::fmt::Write;
use unicode_normalization::UnicodeNormalization;

const UNUSED_SHOWN: usize = 20;

pub fn render(book: &Gradebook, student: &Student) -> String {
    let mut text = String::with_capacity(4096);
    let name = student.name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
    let _ = write!(
        text,
        "{}\nStudent: {}{name}\nScore: {} of {}",
        one_line(&book.rubric.title),
        one_line(&student.id),
        student.score(),
        book.max()
    );
    if student.pending() > Points::ZERO {
        let _ = write!(text, ", and {} still to be marked", count(student.pending(), "point"));
    }
    text.push('\n');
    for (column, answer) in book.answers(student) {
        let extra = if column.extra { " (extra credit)" } else { "" };
        let _ = match answer.verdict {
            Verdict::Pending => writeln!(text, "\n{}: pending, worth {}{extra}", column.id, column.max),
            verdict => writeln!(
                text,
                "\n{}: {}, {} of {}{extra}",
                column.id,
                verdict.name(),
                answer.score,
                column.max
            ),
        };
        if answer.verdict.loses_points() {
            let _ = writeln!(text, "{}", indent(&printable(&column.prompt), "  > "));
        }
        let _ = writeln!(text, "{}", indent(&answer.feedback_at(book.rubric.disclosure), "  "));
    }
    let mut notes = student.notes.clone();
    notes.extend(
        student
            .unused
            .iter()
            .take(UNUSED_SHOWN)
            .map(|file| format!("Not used: {} {}.", one_line(&file.path), file.reason)),
    );
    if student.unused.len() > UNUSED_SHOWN {
        notes.push(format!("Not used: {}.", count(student.unused.len() - UNUSED_SHOWN, "more file")));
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

/// A name for each student's file that every file system can hold and tell from the others.
pub fn file_names(book: &Gradebook) -> Vec<String> {
    let key = |name: &str| {
        if name.is_ascii() {
            name.to_ascii_lowercase()
        } else {
            name.nfd().flat_map(char::to_lowercase).collect()
        }
    };
    let stems: Vec<String> = book.students.iter().map(|student| portable(&student.id)).collect();
    let mut seen = HashSet::new();
    let shared: HashSet<String> =
        stems.iter().map(|stem| key(stem)).filter(|key| !seen.insert(key.clone())).collect();
    // The suffix comes from the id, so a file never passes from one student to another.
    let name = |(stem, student): (&String, &Student)| match shared.contains(&key(stem)) {
        true => format!("{stem}~{}.txt", &crate::fingerprint::sha256_hex(&student.id)[..8]),
        false => format!("{stem}.txt"),
    };
    stems.iter().zip(&book.students).map(name).collect()
}

fn portable(id: &str) -> String {
    let allowed = |c: char| {
        if c.is_control()
            || "<>:\"/\\|?*~".contains(c)
            || one_line(c.encode_utf8(&mut [0; 4])) != c.to_string()
        {
            '_'
        } else {
            c
        }
    };
    let id = &id[..id.floor_char_boundary(120)];
    let name: String = if id.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b)) {
        id.into()
    } else {
        id.chars().map(allowed).collect()
    };
    let base = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let is_device = ["con", "prn", "aux", "nul"].contains(&base.as_str())
        || (base.len() == 4
            && (base.starts_with("com") || base.starts_with("lpt"))
            && base.ends_with(|c: char| c.is_ascii_digit()));
    if is_device || name.starts_with(['.', '-']) || name.is_empty() { format!("_{name}") } else { name }
}
