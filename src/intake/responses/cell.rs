//! The answer in a cell: its text, and any sign that it is not what the student typed.

use super::timestamp::month_number;
use crate::base::spreadsheet::CellKind;
use crate::intake::decode::{Allowance, Refusal, document, tidy, with_unix_line_ends};
use crate::intake::submission::CellDoubt;

/// How many digits of a number a spreadsheet keeps.
const KEPT_DIGITS: usize = 15;

/// Returns a cell's answer as plain text: `<p>5 4</p>` gives `5 4`.
pub fn answer(cell: &str, kind: CellKind) -> (String, Option<CellDoubt>) {
    let text = cell.trim();
    if text == "-" {
        return (String::new(), None);
    }
    if is_html(text) {
        match document("cell.html", text.as_bytes(), &mut Allowance::full()) {
            Ok(page) => return (page.text, page.has_pictures.then_some(CellDoubt::Picture)),
            Err(Refusal::Empty) => return (String::new(), None),
            Err(Refusal::ForAPerson(_)) => return (text.to_owned(), Some(CellDoubt::Picture)),
            Err(_) => {}
        }
    }
    let doubt = match kind {
        CellKind::Struck => Some(CellDoubt::Struck),
        CellKind::Date => Some(CellDoubt::Date),
        CellKind::Error => Some(CellDoubt::Formula),
        CellKind::Number => {
            (text.bytes().filter(u8::is_ascii_digit).count() > KEPT_DIGITS).then_some(CellDoubt::Rounded)
        }
        CellKind::Text => doubt_about(text),
    };
    (tidy(with_unix_line_ends(cell.into())), doubt)
}

/// Returns a heading or a prompt as plain text on one line.
pub fn one_line_text(text: &str) -> String {
    let (text, _) = answer(text, CellKind::Text);
    crate::base::text::join(text.split_whitespace(), " ")
}

/// Whether an editor of rich text wrote it. A route of arrows, such as `<v>^`, has no closing tag.
fn is_html(text: &str) -> bool {
    let begins_with_tag =
        text.strip_prefix('<').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()));
    (begins_with_tag && (text.contains("</") || text.contains("<img ")))
        || (text.contains('<') && ["<br>", "<br/>", "<br />"].iter().any(|tag| text.contains(tag)))
}

/// Recognises what a spreadsheet writes into a CSV file for a cell that it has changed.
fn doubt_about(text: &str) -> Option<CellDoubt> {
    if is_links(text) {
        Some(CellDoubt::Link)
    } else if text.contains('\n') {
        None
    } else if is_rounded(text) {
        Some(CellDoubt::Rounded)
    } else if is_formula_error(text) {
        Some(CellDoubt::Formula)
    } else {
        date_doubt(text)
    }
}

/// Whether it is nothing but links, which is how a form lists the files that were uploaded.
pub fn is_links(text: &str) -> bool {
    !text.is_empty() && text.split_whitespace().all(|link| link.starts_with("https://"))
}

/// Whether it is a number like `1.23154E+16`, or one like `12315413253143500` that has only zeros after the
/// digits that are kept.
pub fn is_rounded(text: &str) -> bool {
    let is_number = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_digit())
            && text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
    };
    if let Some((digits, exponent)) = text.split_once(['E', 'e']) {
        return is_number(digits) && is_number(exponent.strip_prefix('+').unwrap_or(exponent));
    }
    let mut lost = text.bytes().filter(u8::is_ascii_digit).skip(KEPT_DIGITS).peekable();
    // In `1,2,3`, the commas separate tiles and not thousands.
    let is_grouped = || text.split([',', '.']).skip(1).all(|group| group.len() >= 2);
    is_number(text) && lost.peek().is_some() && lost.all(|digit| digit == b'0') && is_grouped()
}

/// Whether it is like `#NAME?`, `#N/A`, `#####` or LibreOffice's `Err:509`.
fn is_formula_error(text: &str) -> bool {
    let is_shouted = || text.len() > 2 && !text.contains(|c: char| c.is_lowercase() || c == ' ');
    (text.starts_with('#') && is_shouted() && !text.ends_with(|c: char| c.is_ascii_digit()))
        || text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok())
}

/// Recognises `2-Jan`, which is surely a date, and `01/03/2005`, `02. Okt` or `01:03:00`, which may be.
fn date_doubt(text: &str) -> Option<CellDoubt> {
    const LONGEST: usize = 24;
    if text.len() > LONGEST || !text.contains(['/', '-', '.', ':', ' ']) {
        return None;
    }
    let is_small = |part: &str| part.len() <= 2 && part.parse::<u8>().is_ok();
    let is_year =
        |part: &str| part.len() == 4 && part.parse().is_ok_and(|year: u16| (1899..2100).contains(&year));
    let parts = Vec::from_iter(text.split(['/', '-', '.', ' ']).filter(|part| !part.is_empty()));
    let is_number = |part: &&str| is_small(part) || is_year(part);
    let is_clock = |part: &&str| {
        part.split(':').all(is_small) && part.split(':').nth(1).is_some_and(|minutes| minutes.len() == 2)
    };
    let words = Vec::from_iter(parts.iter().filter(|part| !is_number(part)));
    let has_spaces = text.replace(". ", ".").contains(' ');
    let may_be_date = match (&parts[..], &words[..]) {
        ([_, _] | [_, _, _], [word]) if month_number(word).is_some() => return Some(CellDoubt::Date),
        ([_, _] | [_, _, _], [word]) if !has_spaces && word.chars().all(char::is_alphabetic) => {
            word.chars().count() == 3
        }
        // A spreadsheet writes a year with two digits or four, so `1-3-5` is as it was typed.
        ([first, _, last], []) => !has_spaces && (is_year(first) || last.len() > 1),
        _ => parts.iter().any(is_clock),
    };
    may_be_date.then_some(CellDoubt::MayBeDate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_spreadsheet_writes_is_doubted() {
        let cases = [
            (
                CellDoubt::Rounded,
                &["12315413253143500", "1.23154E+16", "1,23154132531435E+016", "12,315,413,253,143,500"][..],
            ),
            (CellDoubt::Date, &["2-Jan", "Jan-02", "3 Jan 2005"]),
            (
                CellDoubt::MayBeDate,
                &["01/03/05", "1/3/2005", "2005-01-03", "02. Okt", "01:03:00 AM", "2005-01-03 00:00:00"],
            ),
            (CellDoubt::Formula, &["#NAME?", "#N/A", "#DIV/0!", "#####", "Err:509"]),
        ];
        for (doubt, texts) in cases {
            texts.iter().for_each(|text| assert_eq!(doubt_about(text), Some(doubt), "{text}"));
        }
    }

    #[test]
    fn what_a_student_types_is_not() {
        let long = "1,2,3,4,5,6,7,8,9,10,11,12,13,0";
        for text in [
            "12315413253143521",
            "20922789888000",
            "1-3-5",
            "1 3 15",
            "1, 2",
            "5-left",
            "#3",
            "3 and 5",
            long,
        ] {
            assert_eq!(doubt_about(text), None, "{text}");
        }
    }
}
