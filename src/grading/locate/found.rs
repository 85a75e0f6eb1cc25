//! What was found among one student's files.

use super::response::TakenCell;
use crate::base::fingerprint::Fingerprint;
use crate::base::source::{Excerpt, Source, Span};
use crate::grading::marksheet::{ReviewReason, Unused};
use crate::intake::decode::{FileFlaw, Refusal};
use crate::intake::submission::{FileKind, UnreadFile, UnusedReason};
use crate::reading::{Evidence, is_blank};
use hashbrown::HashSet;
use std::cmp::Reverse;

/// The text of one file.
pub struct FileText {
    /// As the student wrote it. Fingerprints and quotations come from here.
    pub written: Source,
    /// The same text with spaces in place of copied prompts and crash reports, if it has any.
    blanked: Option<Source>,
    pub kind: FileKind,
    pub flaw: Option<FileFlaw>,
}

impl FileText {
    /// `ignored` holds the spans of copied prompts and crash reports.
    pub fn new(written: Source, ignored: &[Span], kind: FileKind, flaw: Option<FileFlaw>) -> FileText {
        let blanked = (!ignored.is_empty()).then(|| {
            let mut bytes = written.text.clone().into_bytes();
            for span in ignored {
                bytes[span.range()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            }
            Source::new(&written.name, String::from_utf8_lossy(&bytes))
        });
        FileText { written, blanked, kind, flaw }
    }

    /// Returns the text at `span` as the readers see it, without prompts and crash reports.
    pub fn readable(&self, span: Span) -> Excerpt<'_> {
        match &self.blanked {
            Some(blanked) if blanked.at(span) != self.written.at(span) => blanked.excerpt(span).trimmed(),
            Some(blanked) => blanked.excerpt(span),
            None => self.written.excerpt(span),
        }
    }

    pub fn whole(&self) -> Span {
        self.written.whole().trimmed().span
    }
}

/// What ties a text to a question, from the closest tie to the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    /// The file's name, or a label.
    Named,
    /// A prompt, or a label in a notebook or a log. Such a file may also be the assignment itself.
    Mentioned,
    PrintsStart,
    Unnamed,
}

/// A possible answer to a question: a part of one of `Located::sources`, or a file that was not read.
#[derive(Clone)]
pub enum AnswerSource {
    Text { source: usize, span: Span, rank: Precedence },
    Refused { path: String, refusal: Refusal, fingerprint: Fingerprint },
}

impl AnswerSource {
    pub fn source(&self) -> Option<usize> {
        if let AnswerSource::Text { source, .. } = self { Some(*source) } else { None }
    }

    /// Whether it is a file that only a person can read, such as a photo.
    pub fn is_for_a_person(&self) -> bool {
        matches!(self, AnswerSource::Refused { refusal, .. } if refusal.is_for_a_person())
    }
}

/// The rank of a text among those that answer one question. Only those of the lowest rank are judged.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Precedence {
    /// Whatever is named or labelled is strong.
    pub evidence: Reverse<Evidence>,
    /// The file's kind, except that a notebook counts as a text file.
    pub tier: FileKind,
    pub link: Link,
    pub kind: FileKind,
}

impl Precedence {
    pub fn new(kind: FileKind, link: Link, evidence: Evidence) -> Precedence {
        let tier = if kind == FileKind::Notebook { FileKind::Text } else { kind };
        Precedence { evidence: Reverse(evidence), tier, link, kind }
    }

    /// Whether the text is surely meant as the answer, and not as an example.
    pub fn is_answer(self) -> bool {
        self.evidence.0 == Evidence::Strong && self.kind != FileKind::Readme
    }

    /// Whether the text is part of the answer's fingerprint even where another outranks it. The
    /// fingerprints in users' marks files were made this way.
    pub fn is_always_fingerprinted(self) -> bool {
        self.kind.is_prose() && self.link != Link::Mentioned
    }
}

/// A part of one of `Located::sources`.
#[derive(Clone, Copy)]
pub struct TextPart {
    pub source: usize,
    pub span: Span,
}

/// Something that was not taken as a question's answer, but may have been meant as one.
pub struct NearMiss {
    /// `None` for any question that has no answer.
    pub question: Option<usize>,
    /// What it adds to the answer's fingerprint.
    pub fingerprint: Option<Fingerprint>,
    pub reason: ReviewReason,
    /// The text to show the marker, unless it is in a file that was not read.
    pub text: Option<TextPart>,
    /// Whether it sends the answer to review only if that loses points.
    pub only_if_lost: bool,
    /// Its rank, if it was weighed as an answer.
    pub rank: Option<Precedence>,
}

/// The possible answers among one student's files, and what was left over.
#[derive(Default)]
pub struct Located {
    pub sources: Vec<FileText>,
    /// For each question, everything that may be its answer.
    pub candidates: Vec<Vec<AnswerSource>>,
    pub near_misses: Vec<NearMiss>,
    /// The name of the student's row, if the class is in a spreadsheet.
    pub row: Option<String>,
    /// The place of its links to uploaded files.
    pub upload: Option<String>,
    /// The sources that are cells of that row.
    pub cells: Vec<TakenCell>,
    /// The first file whose flaw may be why an answer was not found.
    pub flawed: Option<(String, FileFlaw)>,
    /// The first file that could not be opened, and may hold any answer that is missing.
    pub unopened: Option<(String, Refusal)>,
    /// The paths of the PDFs, which were not read.
    pub pdfs: HashSet<String>,
    /// The questions whose choices were copied out with their prompt.
    pub copied_choices: Vec<usize>,
    pub has_sheet: bool,
    /// A file that was taken for the route, though neither its name nor a label says so.
    pub unnamed_route: Option<TextPart>,
    /// The student's name, as written on a sheet.
    pub name: Option<String>,
    /// A sheet names a start that no seed gave to anyone in this run.
    pub has_foreign_start: bool,
    pub notes: Vec<String>,
    pub unused: Vec<Unused>,
    pub unread: Vec<UnreadFile>,
}

impl Located {
    /// Returns the indexes of the questions that have a candidate.
    pub fn answered(&self) -> Vec<usize> {
        (0..self.candidates.len()).filter(|&at| !self.candidates[at].is_empty()).collect()
    }

    /// Returns each of the question's texts that is not blank, with its rank.
    pub fn texts(&self, question: usize) -> impl Iterator<Item = (TextPart, Precedence)> {
        self.candidates[question].iter().filter_map(|candidate| match *candidate {
            AnswerSource::Text { source, span, rank } if !is_blank(self.sources[source].readable(span)) => {
                Some((TextPart { source, span }, rank))
            }
            _ => None,
        })
    }

    pub fn first_rank(&self, question: usize) -> Option<Precedence> {
        self.texts(question).map(|(_, rank)| rank).min()
    }

    /// Whether some text is surely meant as the question's answer.
    pub fn has_answer(&self, question: usize) -> bool {
        self.texts(question).any(|(_, rank)| rank.is_answer())
    }

    /// Whether the question's only candidates, if any, are in programs, notebooks and logs.
    pub fn is_open(&self, question: usize) -> bool {
        self.candidates[question].iter().all(|candidate| match *candidate {
            AnswerSource::Text { source, .. } => !self.sources[source].kind.is_prose(),
            AnswerSource::Refused { .. } => false,
        })
    }

    /// Whether the question already has a candidate that outranks `rank`. An empty answer counts, and so
    /// does a file that was not read.
    pub fn is_claimed(&self, question: usize, rank: Precedence) -> bool {
        self.candidates[question].iter().any(|candidate| match *candidate {
            AnswerSource::Text { rank: other, .. } => other < rank,
            AnswerSource::Refused { .. } => true,
        })
    }

    /// Returns, for each source, whether it is a candidate for some question.
    pub fn used(&self) -> Vec<bool> {
        let mut used = vec![false; self.sources.len()];
        for source in self.candidates.iter().flatten().filter_map(AnswerSource::source) {
            used[source] = true;
        }
        used
    }

    /// Whether one question is answered in several subfolders.
    pub fn spans_folders(&self) -> bool {
        let folder = |source: usize| Some(self.sources[source].written.name.rsplit_once('/')?.0);
        self.candidates.iter().any(|candidates| {
            let sources = candidates.iter().filter_map(AnswerSource::source);
            let mut folders = sources.filter_map(folder).filter(|folder| folder.contains('/'));
            folders.next().is_some_and(|first| folders.any(|other| other != first))
        })
    }

    /// Lists a file as not used.
    pub fn list_as_unused(&mut self, path: &str, reason: impl Into<UnusedReason>) {
        self.unused.push(Unused { path: path.to_owned(), reason: reason.into() });
    }

    /// Records that the answer may be in `place`, which matters only if it loses points.
    pub fn near_miss(
        &mut self,
        question: Option<usize>,
        fingerprint: Option<Fingerprint>,
        place: String,
    ) -> &mut NearMiss {
        let (reason, at) = (ReviewReason::Elsewhere(place), self.near_misses.len());
        self.near_misses.push(NearMiss {
            question,
            fingerprint,
            reason,
            text: None,
            only_if_lost: true,
            rank: None,
        });
        &mut self.near_misses[at]
    }

    /// Like `near_miss`, for a text that can be shown.
    pub fn near_miss_in(
        &mut self,
        question: Option<usize>,
        fingerprint: Option<Fingerprint>,
        text: TextPart,
    ) -> &mut NearMiss {
        let miss = self.near_miss(question, fingerprint, self.place(text));
        miss.text = Some(text);
        miss
    }

    pub fn place(&self, text: TextPart) -> String {
        self.sources[text.source].written.place(text.span)
    }

    pub fn whole(&self, source: usize) -> TextPart {
        TextPart { source, span: self.sources[source].whole() }
    }

    /// Makes a text a candidate for the question.
    pub fn take(
        &mut self,
        question: usize,
        TextPart { source, span }: TextPart,
        link: Link,
        evidence: Evidence,
    ) {
        let rank = Precedence::new(self.sources[source].kind, link, evidence);
        self.candidates[question].push(AnswerSource::Text { source, span, rank });
    }

    pub fn take_named(&mut self, question: usize, text: TextPart) {
        self.take(question, text, Link::Named, Evidence::Strong);
    }
}
