//! Splits one text that answers a question for each board of a set.

use super::is_blank;
use crate::base::source::{Excerpt, Span};
use std::collections::BTreeSet;

/// The words that may stand before a board's number.
const NAMES: &[&str] = &["board", "puzzle", "case", "test", "#"];

/// Returns the part for each of so many `boards`. The parts are numbered, or else there is a line or a paragraph
/// for each board, in order.
pub fn split(text: Excerpt<'_>, boards: usize) -> Option<Vec<Option<Excerpt<'_>>>> {
    if boards == 1 {
        return Some(vec![Some(text)]);
    }
    let lines = Vec::from_iter(text.lines());
    let joined = |lines: &[Excerpt]| Some(text.source.excerpt(lines.first()?.span.to(lines.last()?.span)));
    let written = lines.iter().filter(|line| !is_blank(**line)).map(|line| Some(*line));
    let paragraphs = lines.split(|line| is_blank(*line)).filter_map(joined).map(Some);
    numbered(text, &lines, boards)
        .or_else(|| [Vec::from_iter(written), paragraphs.collect()].into_iter().find(|it| it.len() == boards))
}

/// A line's `3:` or `Board 3`.
struct Heading {
    number: usize,
    is_named: bool,
    span: Span,
}

fn heading(line: &Excerpt) -> Option<Heading> {
    let text = line.text().trim_start();
    let begins = |name: &&&str| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    let name = NAMES.iter().find(begins);
    let from_number = text[name.map_or(0, |name| name.len())..].trim_start();
    let rest = from_number.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = from_number[..from_number.len() - rest.len()].parse().ok()?;
    let rest =
        rest.strip_prefix([':', '.', ')']).or((name.is_some() && rest.trim().is_empty()).then_some(rest))?;
    let span = Span::new(line.span.start(), line.span.end() - rest.len());
    (!rest.starts_with(|c: char| c.is_ascii_digit())).then_some(Heading {
        number,
        is_named: name.is_some(),
        span,
    })
}

fn numbered<'a>(text: Excerpt<'a>, lines: &[Excerpt], boards: usize) -> Option<Vec<Option<Excerpt<'a>>>> {
    let is_named = heading(lines.iter().find(|line| !is_blank(**line))?)?.is_named;
    // Below `Board 3`, bare numbers are a route's steps.
    let headings = Vec::from_iter(lines.iter().filter_map(heading).filter(|it| it.is_named == is_named));
    if BTreeSet::from_iter(headings.iter().map(|it| it.number)).len() < headings.len() {
        return None;
    }
    let mut parts = vec![None; boards];
    let ends = headings.iter().skip(1).map(|next| next.span.start()).chain([text.span.end()]);
    for (heading, end) in headings.iter().zip(ends) {
        let part = text.source.excerpt(Span::new(heading.span.end(), end));
        // Several answers on one line.
        let (rest, next) =
            (part.text().lines().next().unwrap_or_default().to_lowercase(), heading.number.saturating_add(1));
        let forms = NAMES
            .iter()
            .map(|name| format!("{name} {next}"))
            .chain([':', ')'].map(|mark| format!(" {next}{mark} ")));
        if forms.chain([format!(" {next}. ")]).any(|form| rest.contains(&form)) {
            return None;
        }
        *parts.get_mut(heading.number.checked_sub(1)?)? = (!is_blank(part)).then(|| part.trimmed());
    }
    Some(parts)
}
