//! A sheet: each answer follows its question's label, and runs to the next.

mod indented;
mod labels;
mod prompts;
mod structured;

pub use labels::{Labels, Naming};
pub use prompts::CopiedPrompt;

use super::vocabulary::{Caveat, Sense, senses};
use crate::base::source::{Excerpt, Source, Span};

/// The start of a line of the handout's own text, which is not part of any answer.
pub const PROMPT_MARK: &str = "#? ";

/// The most sections that are read. No sheet that a person wrote has more.
const MOST_SECTIONS: usize = 10_000;

/// What a label names. A question is given by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Question(usize),
    /// Not a question's id, but close to this one's.
    Misspelt(usize),
    /// The student's name.
    Name,
}

/// A label on a sheet, and the text below it.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub label: Label,
    /// The label as written, from the start of its line.
    pub heading: Span,
    pub body: Span,
    /// Whether the label is a copy of the question's prompt.
    pub is_prompt: bool,
}

impl Section {
    pub fn question(&self) -> Option<usize> {
        if let Label::Question(at) = self.label { Some(at) } else { None }
    }
}

/// A text, split at its labels.
pub struct Sheet {
    /// The text. JSON, TOML and CSV are rewritten as labelled text, on the same lines where they fit.
    pub source: Source,
    pub sections: Vec<Section>,
    pub prompts: Vec<CopiedPrompt>,
}

impl Sheet {
    /// Splits a text at its labels. If it `may_be_worksheet`, copied prompts count as labels, and so may
    /// a list's `1.` and `2.`.
    pub fn read(source: Source, labels: &Labels, may_be_worksheet: bool) -> Sheet {
        let is_ours = source.text.starts_with(PROMPT_MARK);
        let source = without_prompts(source);
        if let Some(sheet) = structured::rewrite(&source, labels, may_be_worksheet) {
            return sheet;
        }
        let prompts = numbered_prompts(&source, labels);
        let as_labels = if may_be_worksheet { &prompts[..] } else { &[] };
        let read = |by_number: bool| {
            sections(&source, is_ours, |line, open| {
                let numbered = by_number.then(|| labels::numbered(line, labels)).flatten();
                prompted(line, as_labels, open, numbered.or_else(|| labels::labelled(line, labels, open)))
            })
        };
        let mut sections = read(false);
        let has_label = |section: &Section| section.question().is_some() && !section.is_prompt;
        if may_be_worksheet && !sections.iter().any(has_label) && labels::is_numbered_sheet(&source, labels) {
            sections = read(true);
        }
        Sheet { source, sections, prompts }
    }

    pub fn questions(&self) -> impl Iterator<Item = (usize, &Section)> + Clone {
        self.sections.iter().filter_map(|section| Some((section.question()?, section)))
    }

    pub fn name(&self) -> Option<&str> {
        let mut names = self.sections.iter().filter(|section| section.label == Label::Name);
        names.find_map(|section| Some(self.source.at(section.body)).filter(|name| !name.is_empty()))
    }

    /// Returns the spans of text that are under no label.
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

/// Empties the lines that begin with [`PROMPT_MARK`]. The other lines keep their numbers.
fn without_prompts(source: Source) -> Source {
    if !source.text.contains(PROMPT_MARK) {
        return source;
    }
    let lines = source.text.split('\n').map(|line| if line.starts_with(PROMPT_MARK) { "" } else { line });
    Source::new(&source.name, crate::base::text::join(lines, "\n"))
}

/// Returns the copied prompts in `source`, each with any question number before it.
fn numbered_prompts(source: &Source, labels: &Labels) -> Vec<CopiedPrompt> {
    let mut prompts = labels.prompts.find(source);
    for CopiedPrompt { span, .. } in &mut prompts {
        let line_start = source.text[..span.start()].rfind('\n').map_or(0, |at| at + 1);
        if labels::is_numbering(&source.text[line_start..span.start()]) {
            *span = Span::new(line_start, span.end());
        }
    }
    prompts
}

/// Returns the section that a prompt at the start of `line` opens, or `otherwise` if the line is not part
/// of a prompt.
fn prompted(
    line: Excerpt,
    prompts: &[CopiedPrompt],
    open: Option<Label>,
    otherwise: Option<Section>,
) -> Option<Section> {
    let next = prompts.get(prompts.partition_point(|prompt| prompt.span.end() <= line.span.start()));
    let Some(prompt) = next.filter(|prompt| prompt.span.start() <= line.span.start()) else {
        return otherwise;
    };
    let label = prompt.question.map(Label::Question);
    // A student's numbers need not be the rubric's, so the prompt decides.
    match otherwise.filter(|section| label.is_none_or(|label| label == section.label)) {
        _ if prompt.span.start() < line.span.start() => None,
        Some(section) => Some(section),
        None => {
            let body = Span::new(prompt.span.end(), prompt.span.end().max(line.span.end()));
            Some(Section {
                label: label.filter(|_| label != open)?,
                heading: prompt.span,
                body,
                is_prompt: true,
            })
        }
    }
}

/// Splits the source at each line for which `label_of` opens a section, other than the lines that belong to an
/// indented answer. A name takes only its own line.
fn sections(
    source: &Source,
    is_ours: bool,
    label_of: impl Fn(Excerpt, Option<Label>) -> Option<Section>,
) -> Vec<Section> {
    let (mut sections, end) = (indented::labelled_lines(source, is_ours, label_of), source.text.len());
    for at in 0..sections.len() {
        let next = sections.get(at + 1).map_or(end, |next| next.heading.start().saturating_sub(1));
        let Section { label, body, .. } = &mut sections[at];
        if *label != Label::Name {
            *body = Span::new(body.start(), body.end().max(next));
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

/// Returns the text after each occurrence of `label`, up to the next label. For `depth`, the lines
/// `depth: 3` and `nodes: 9` give `3`.
pub fn after_label<'a>(text: Excerpt<'a>, label: &str) -> Vec<Excerpt<'a>> {
    let (wanted, mut found, mut open) = (crate::base::text::fold(label), Vec::<Span>::new(), false);
    // On a sheet, the label stands before the text.
    let line_start = text.source.text[..text.span.start()].trim_end().rfind('\n').map_or(0, |at| at + 1);
    for line in text.source.excerpt(Span::new(line_start, text.span.end())).lines() {
        let (head, rest) = line.text().split_once([':', '=']).unwrap_or(("", line.text()));
        let is_label = head.contains(char::is_alphabetic)
            && !head.contains(|c: char| c.is_ascii_digit())
            && !continues_answer(head);
        if head.len() <= label.len() + 20
            && crate::base::text::fold(head) == wanted
            && found.len() < MOST_SECTIONS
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

/// Whether a label calls what follows it a route: `Path`, `best solution`.
pub fn names_route(label: &str) -> bool {
    senses(label).last() == Some(Sense::Route)
}

/// Whether a line with this label belongs to the answer above it: `move: L`, `actually I meant: R`.
fn continues_answer(label: &str) -> bool {
    senses(label).eq([Sense::Move])
        || (senses(label).any(|sense| sense == Sense::Caveat(Caveat::Correction))
            && senses(label).all(|sense| sense != Sense::Statistic))
}

/// Whether `label` is in `text` only as the end of another, as `search_depth` is in `max_search_depth`.
pub fn has_only_longer_label(text: &str, label: &str) -> bool {
    let wanted = crate::base::text::fold(label);
    let heads = text.lines().filter_map(|line| line.split_once([':', '='])).map(|(head, _)| head.trim());
    let mut alike = heads.filter(|head| crate::base::text::fold(head).ends_with(&wanted)).peekable();
    alike.peek().is_some() && alike.all(|head| crate::base::text::fold(head) != wanted && !head.contains(' '))
}

/// Returns the span of a number that is alone on the first line of `text`, unless the next line corrects it.
/// In a program's output, whatever else follows is about something else.
pub fn number_on_first_line(text: Excerpt) -> Option<Span> {
    let mut lines = text.lines().filter(|line| !line.text().trim().is_empty());
    let number =
        lines.next().filter(|line| line.text().trim().trim_end_matches('.').parse::<f64>().is_ok())?;
    let corrects =
        |line: Excerpt| senses(line.text()).any(|sense| sense == Sense::Caveat(Caveat::Correction));
    (!lines.next().is_some_and(corrects)).then(|| number.trimmed().span)
}

/// Returns the span of `text` up to its first line like `running_time: 0.01`, other than the label's line.
pub fn before_statistics(text: Excerpt) -> Span {
    let is_statistic = |line: &Excerpt| {
        let begins_line = text.source.text[..line.span.start()].trim_end_matches([' ', '\t']).ends_with('\n');
        let (name, value) = line.text().split_once([':', '=']).unwrap_or_default();
        begins_line
            && name.contains(char::is_alphabetic)
            && !continues_answer(name)
            && value.split_whitespace().count() == 1
    };
    let end = text.lines().find(is_statistic).map_or(text.span.end(), |line| line.span.start());
    text.source.excerpt(Span::new(text.span.start(), end)).trimmed().span
}

/// Returns the text that comes before a puzzle's start in a handout's sheet, or in one saved from its page.
pub fn start_label(puzzle: &str) -> String {
    format!("Puzzle {puzzle}: from `")
}
