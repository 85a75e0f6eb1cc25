//! Source texts, spans within them, and error messages that point at a span.

use crate::base::message::{Explain, Message, Place, Quote, faults_of};
use crate::base::text::{one_line, printable};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Byte offsets into a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Span) -> Span {
        Span { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Span {
        Span::new(range.start, range.end)
    }
}

/// A text, with the name that messages call it by.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
}

/// The most bytes that are quoted on each side of a span, since a route may be one line of a million moves.
const CONTEXT: usize = 44;

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source { name: name.into(), text: text.into(), line_starts: OnceLock::new() }
    }

    pub fn whole(&self) -> Excerpt<'_> {
        self.excerpt(Span::new(0, self.text.len()))
    }

    pub fn excerpt(&self, span: Span) -> Excerpt<'_> {
        Excerpt { source: self, span }
    }

    pub fn at(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The text that separates two spans, in whichever order they come. It is empty if they overlap.
    pub fn between(&self, a: Span, b: Span) -> &str {
        self.text.get(a.end().min(b.end())..a.start().max(b.start())).unwrap_or_default()
    }

    /// Returns the number, from 1, of the line at `offset`, and the offset at which that line starts.
    fn line_of(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at as u32 + 1);
            std::iter::once(0).chain(breaks).collect()
        });
        let number = starts.partition_point(|&start| start as usize <= offset);
        (number, starts[number - 1] as usize)
    }

    /// Returns the span's lines as `line 3` or `lines 3-5`.
    pub fn lines(&self, span: Span) -> String {
        let first = self.line_of(span.start()).0;
        match self.line_of(span.end().saturating_sub(1).max(span.start())).0 {
            last if last > first => format!("lines {first}-{last}"),
            _ => format!("line {first}"),
        }
    }

    /// Returns the span's place as `route.txt, lines 3-5`.
    pub fn place(&self, span: Span) -> String {
        [&one_line(&self.name), ", ", &self.lines(span)].concat()
    }

    /// Returns the place of `span`, with its line quoted.
    pub fn quoted(&self, span: Span) -> Place {
        let text = &self.text;
        let start = text.floor_char_boundary(span.start());
        let (number, line_start) = self.line_of(start);
        let line_end = text[start..].find('\n').map_or(text.len(), |n| start + n);
        let end = text.floor_char_boundary(span.end().min(start + 2 * CONTEXT).clamp(start, line_end));
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT).max(line_start));
        let to = text.floor_char_boundary((end + CONTEXT).min(line_end));

        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        let parts = [
            format!("{}{}", ellipsis(from > line_start), printable(&text[from..start])),
            printable(&text[start..end]).into(),
            format!("{}{}", printable(&text[end..to]), ellipsis(to < line_end)),
        ];
        let quote = Quote { line: number, column: text[line_start..start].chars().count() + 1, parts };
        Place { file: one_line(&self.name).into(), part: None, quote: Some(quote) }
    }
}

/// A part of a source, such as one answer or one line of it.
#[derive(Clone, Copy, Debug)]
pub struct Excerpt<'a> {
    pub source: &'a Source,
    pub span: Span,
}

impl<'a> Excerpt<'a> {
    pub fn text(self) -> &'a str {
        self.source.at(self.span)
    }

    pub fn trimmed(self) -> Excerpt<'a> {
        let text = self.text();
        let start = self.span.end() - text.trim_start().len();
        self.source.excerpt(Span::new(start, start + text.trim().len()))
    }

    pub fn lines(self) -> impl Iterator<Item = Excerpt<'a>> + Clone {
        let breaks = memchr::memchr_iter(b'\n', self.text().as_bytes()).map(move |at| self.span.start() + at);
        breaks.chain([self.span.end()]).scan(self.span.start(), move |start, end| {
            let span = Span::new(*start, end);
            *start = end + 1;
            Some(self.source.excerpt(span))
        })
    }
}

/// An error in a text: what is wrong, where, and how to mend it.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub span: Span,
    pub message: String,
    pub help: String,
    /// Whether the text holds nothing like an answer, rather than a faulty one.
    pub found_nothing: bool,
}

impl Diagnostic {
    pub fn new(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { span, message: message.into(), help: String::new(), found_nothing: false }
    }

    /// Returns the error for a text that holds nothing like an answer.
    pub fn nothing_in(text: Excerpt, message: impl Into<String>) -> Diagnostic {
        Diagnostic { found_nothing: true, ..Diagnostic::new(text.trimmed().span, message) }
    }

    pub fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help = help.into();
        self
    }

    pub fn in_source(&self, source: &Source) -> Message {
        Message::new(self.message.clone()).at(source.quoted(self.span)).advise(&self.help)
    }
}

/// Every mistake that was found in one file. They are in the order of the file.
#[derive(Clone, Debug)]
pub struct Mistakes {
    source: Arc<Source>,
    diagnostics: Vec<Diagnostic>,
}

impl Mistakes {
    pub fn new(mut diagnostics: Vec<Diagnostic>, source: &Source) -> Mistakes {
        diagnostics.sort_by_key(|mistake| mistake.span.start());
        diagnostics.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        Mistakes { source: Arc::new(Source::new(&source.name, &source.text)), diagnostics }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl Explain for Mistakes {
    fn explain(&self) -> Vec<Message> {
        faults_of(&self.source.name, self.diagnostics.iter().map(|mistake| mistake.in_source(&self.source)))
    }
}
