//! A sheet: each answer follows its question's label, and runs to the next.

mod labels;
mod structured;

pub use labels::Labels;

use crate::source::{Excerpt, Source, Span};

/// Begins a line of the handout's own words, which is no part of any answer.
pub const PROMPT_MARK: &str = "#? ";

/// Beyond this, a file is no sheet that a person wrote.
const MOST_SECTIONS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Question(usize),
    /// No question's id, but close to this one's.
    Misspelt(usize),
    Name,
}

#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub label: Label,
    /// The label as written, from the start of its line.
    pub heading: Span,
    pub body: Span,
}

pub struct Sheet {
    /// JSON, TOML and CSV are rewritten as labelled text, on the same lines where they fit.
    pub source: Source,
    pub sections: Vec<Section>,
}

impl Sheet {
    /// With `by_number`, a list numbered `1.`, `2.` may be the rubric's questions.
    pub fn read(source: Source, labels: &Labels, by_number: bool) -> Sheet {
        let source = without_prompts(source);
        structured::rewrite(&source, labels).unwrap_or_else(|| {
            let mut sheet = Sheet {
                sections: sections(&source, |line, open| labels::labelled(line, labels, open)),
                source,
            };
            if by_number
                && sheet.questions().next().is_none()
                && labels::is_numbered_sheet(&sheet.source, labels)
            {
                let label = |line: Excerpt, open| {
                    labels::numbered(line, labels).or_else(|| labels::labelled(line, labels, open))
                };
                sheet.sections = sections(&sheet.source, label);
            }
            sheet
        })
    }

    pub fn questions(&self) -> impl Iterator<Item = (usize, &Section)> + Clone {
        self.sections.iter().filter_map(|section| {
            if let Label::Question(at) = section.label { Some((at, section)) } else { None }
        })
    }

    pub fn name(&self) -> Option<&str> {
        let mut names = self.sections.iter().filter(|section| section.label == Label::Name);
        names.find_map(|section| Some(self.source.at(section.body)).filter(|name| !name.is_empty()))
    }

    /// The stretches of text that are under no label.
    pub fn unlabelled(&self) -> impl Iterator<Item = Span> {
        let ends = std::iter::once(0).chain(self.sections.iter().map(|section| section.body.end()));
        let starts =
            self.sections.iter().map(|section| section.heading.start()).chain([self.source.text.len()]);
        let gaps = ends
            .zip(starts)
            .filter(|(end, start)| end + 1 < *start)
            .map(|(end, start)| self.source.excerpt(Span::new(end, start)).trimmed());
        gaps.filter(|gap| gap.text().contains(char::is_alphanumeric) && !super::is_blank(*gap))
            .map(|gap| gap.span)
    }
}

/// The lines stay, empty, so that the others keep their numbers.
fn without_prompts(source: Source) -> Source {
    if !source.text.contains(PROMPT_MARK) {
        return source;
    }
    let lines = source.text.split('\n').map(|line| if line.starts_with(PROMPT_MARK) { "" } else { line });
    Source::new(&source.name, crate::text::join(lines, "\n"))
}

/// A name takes only the rest of its line.
fn sections(source: &Source, label_of: impl Fn(Excerpt, Option<Label>) -> Option<Section>) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for line in source.whole().lines() {
        let open = sections.last().map(|section| section.label);
        match (label_of(line, open).filter(|_| sections.len() < MOST_SECTIONS), sections.last_mut()) {
            (Some(section), _) => sections.push(section),
            (None, Some(last)) if last.label != Label::Name => last.body = last.body.to(line.span),
            (None, _) => {}
        }
    }
    for section in &mut sections {
        let mut body = source.excerpt(section.body).trimmed();
        let text = body.text();
        // A heading's underline, or the closing bar of a table's row.
        let rule = text
            .split('\n')
            .next()
            .filter(|line| line.len() > 2 && line.bytes().all(|b| b == b'-' || b == b'='))
            .map_or(0, str::len);
        let bar = usize::from(source.at(section.heading).ends_with('|') && text.ends_with('|'));
        body.span =
            Span::new(body.span.start() + rule, (body.span.end() - bar).max(body.span.start() + rule));
        section.body = body.trimmed().span;
    }
    sections
}

/// The stretches that follow a label which the rubric pins: each runs to the next label.
pub fn after_label<'a>(text: Excerpt<'a>, label: &str) -> Vec<Excerpt<'a>> {
    let (wanted, mut found, mut open) = (crate::text::fold(label), Vec::<Span>::new(), false);
    // On a sheet, the label stands before the text.
    let line_start = text.source.text[..text.span.start()].trim_end().rfind('\n').map_or(0, |at| at + 1);
    for line in text.source.excerpt(Span::new(line_start, text.span.end())).lines() {
        let (head, rest) = line.text().split_once([':', '=']).unwrap_or(("", line.text()));
        let is_label = head.contains(char::is_alphabetic) && !head.contains(|c: char| c.is_ascii_digit());
        if head.len() <= label.len() + 20 && crate::text::fold(head) == wanted && found.len() < MOST_SECTIONS
        {
            found.push(Span::new(line.span.end() - rest.len(), line.span.end()));
            open = true;
        } else if let Some(last) = found.last_mut().filter(|_| open) {
            open = !is_label;
            *last = if open { last.to(line.span) } else { *last };
        }
    }
    found.into_iter().map(|span| text.source.excerpt(span).trimmed()).collect()
}

/// What stands before a puzzle's start in a handout's sheet, and in one saved from its page.
pub fn start_label(puzzle: &str) -> String {
    format!("Puzzle {puzzle}: from `")
}
