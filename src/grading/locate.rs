//! Decides which text answers which question. It goes by names and labels, never by scores.

use crate::decode::Refusal;
use crate::fingerprint::Fingerprint;
use crate::gradebook::Unused;
use crate::notation::is_blank;
use crate::notation::sheet::{Label, Section, sections};
use crate::rubric::Rubric;
use crate::source::{Source, Span};
use crate::submission::{File, Submission, path_key};
use crate::text::{clip, one_line, quote};

/// The text that one student's files may hold between them.
const MOST_TEXT: usize = 64 << 20;
const SHEET_NAMES: &[&str] = &["answers", "sheet"];

/// What a student's only file answers, if it has no label.
#[derive(Clone, Copy)]
pub enum Lone {
    Answers(usize),
    Unknown,
}

impl Lone {
    pub fn for_rubric(rubric: &Rubric) -> Lone {
        match rubric.routes()[..] {
            [route] => Lone::Answers(route),
            [] if rubric.questions.len() == 1 => Lone::Answers(0),
            _ => Lone::Unknown,
        }
    }
}

#[derive(Clone)]
pub enum Candidate {
    Text { source: usize, span: Span },
    Refused { path: String, refusal: Refusal, fingerprint: Fingerprint },
}

#[derive(Default)]
pub struct Located {
    pub sources: Vec<Source>,
    /// For each question, all that may be its answer.
    pub candidates: Vec<Vec<Candidate>>,
    /// Text that nothing ties to a question, but that may have been meant for this one.
    pub near_misses: Vec<(usize, Fingerprint, String)>,
    pub has_sheet: bool,
    pub name: Option<String>,
    pub notes: Vec<String>,
    pub unused: Vec<Unused>,
}

struct Locator<'a> {
    rubric: &'a Rubric,
    lone: Lone,
    found: Located,
    text_read: usize,
    /// Sheets that could not be opened. Any answer that is found nowhere else may be in them.
    closed_sheets: Vec<Candidate>,
}

impl Located {
    pub fn new(rubric: &Rubric, submission: &Submission, lone: Lone) -> Located {
        let found = Located { candidates: vec![Vec::new(); rubric.questions.len()], ..Located::default() };
        let mut locator = Locator { rubric, lone, found, text_read: 0, closed_sheets: Vec::new() };
        // A program named after a question counts only where nothing else answers it.
        let mut files: Vec<(&File, Option<usize>)> =
            submission.files.iter().map(|file| (file, named_question(rubric, file))).collect();
        files.sort_by_key(|(file, named)| (file.is_code(), named.is_none()));
        for (file, named) in files {
            locator.take(file, named, submission.files.len() == 1);
        }
        for candidates in locator.found.candidates.iter_mut().filter(|candidates| candidates.is_empty()) {
            candidates.clone_from(&locator.closed_sheets);
        }
        locator.found
    }

    pub fn spans_folders(&self) -> bool {
        let subfolder = |candidate: &Candidate| match candidate {
            Candidate::Text { source, .. } => self.sources[*source]
                .name
                .rsplit_once('/')
                .map(|(folder, _)| folder)
                .filter(|folder| folder.contains('/')),
            Candidate::Refused { .. } => None,
        };
        self.candidates.iter().any(|candidates| {
            let mut folders = candidates.iter().filter_map(subfolder);
            folders.next().is_some_and(|first| folders.any(|other| other != first))
        })
    }

    pub fn answered(&self) -> Vec<usize> {
        (0..self.candidates.len()).filter(|&at| !self.candidates[at].is_empty()).collect()
    }
}

/// The question whose file this is: by the rubric's `file`, the longest first, or by its id.
fn named_question(rubric: &Rubric, file: &File) -> Option<usize> {
    let key = path_key(&file.within);
    let fits =
        |pinned: &str| key.strip_suffix(pinned).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
    let pins = rubric
        .questions
        .iter()
        .enumerate()
        .filter_map(|(at, question)| Some((path_key(question.file.as_ref()?), at)));
    let pinned = pins.filter(|(pinned, _)| fits(pinned)).max_by_key(|(pinned, _)| pinned.len());
    pinned.map(|(_, at)| at).or_else(|| rubric.labels.find(key.rsplit('/').next()?))
}

impl Locator<'_> {
    fn pass_over(&mut self, file: &File, reason: impl Into<String>) {
        self.found.unused.push(Unused { path: file.path.clone(), reason: reason.into() });
    }

    fn take(&mut self, file: &File, named: Option<usize>, is_only_file: bool) {
        let unanswered = named.is_some_and(|at| self.found.candidates[at].is_empty());
        if file.is_code() && !unanswered && !(file.loose && is_only_file) {
            return self.pass_over(file, "is source code or a log");
        }
        let key = path_key(&file.within);
        let called_sheet =
            named.is_none() && SHEET_NAMES.contains(&key.rsplit('/').next().unwrap_or_default());
        let lone = if let (true, Lone::Answers(at)) = (file.loose, self.lone) { Some(at) } else { None };
        let read = match self.text_read > MOST_TEXT {
            true => Err((
                Refusal::Broken(format!("is beyond {} MiB of text from one student", MOST_TEXT >> 20)),
                Fingerprint::default(),
            )),
            false => file.read(),
        };
        match read {
            Ok(source) => {
                self.text_read += source.text.len();
                self.take_text(file, source, named, named.or(lone), called_sheet);
            }
            Err((refusal, fingerprint)) => {
                self.pass_over(file, refusal.reason());
                let candidate = Candidate::Refused { path: file.path.clone(), refusal, fingerprint };
                self.found.has_sheet |= called_sheet;
                match named.or(lone) {
                    Some(at) if !called_sheet => self.found.candidates[at].push(candidate),
                    _ if called_sheet || file.loose => self.closed_sheets.push(candidate),
                    _ => {}
                }
            }
        }
    }

    /// `whole` is the question that the text answers if it is no sheet.
    fn take_text(
        &mut self,
        file: &File,
        source: Source,
        named: Option<usize>,
        whole: Option<usize>,
        called_sheet: bool,
    ) {
        let labels = &self.rubric.labels;
        let sections = sections(&source, labels);
        let mut labelled = sections.iter().filter(|section| matches!(section.label, Label::Question(_)));
        // In a question's own file, a line that looks like a label is part of the answer, unless
        // the file begins with a label.
        let is_sheet = labelled.clone().next().is_some_and(|first| {
            named.is_none_or(|at| {
                let own = labelled.clone().any(|section| section.label == Label::Question(at));
                let opens =
                    unlabelled(&source, &sections).is_none_or(|span| span.start() > first.heading.start());
                if self.rubric.questions[at].is_essay() {
                    opens && first.label == Label::Question(at)
                } else {
                    own
                }
            })
        });
        if let Some(name) =
            sections.iter().find(|section| section.label == Label::Name && !section.body.range().is_empty())
        {
            self.found.name.get_or_insert_with(|| one_line(&clip(source.at(name.body), 80)).into_owned());
        }
        let index = self.found.sources.len();
        if is_sheet {
            self.found.has_sheet |= called_sheet
                || (named.is_none()
                    && labelled.any(|section| Some(section.label) != whole.map(Label::Question)));
            self.take_sheet(&source, index, &sections);
        } else if let Some(at) = whole {
            self.found.candidates[at]
                .push(Candidate::Text { source: index, span: source.whole().trimmed().span });
        } else {
            let span = source.whole().span;
            if let Some(at) = labels.resembling(crate::submission::stem(&file.within)) {
                let reason = format!("the file {} may have been meant for this question", quote(&file.path));
                self.found.near_misses.push((at, Fingerprint::of_text(&source.text), reason));
            }
            self.note_stray_route(&source, span);
            return self.pass_over(file, "is not named after a question, and has no question's label");
        }
        self.found.sources.push(source);
    }

    fn note_stray_route(&mut self, source: &Source, span: Span) {
        if let Lone::Answers(at) = Lone::for_rubric(self.rubric)
            && self.found.candidates[at].is_empty()
            && self.rubric.questions[at].kind.judge(source.excerpt(span)).is_ok()
        {
            let reason = format!(
                "the unlabelled text in {} may have been meant for this question",
                source.place(span)
            );
            self.found.near_misses.push((at, Fingerprint::of_text(source.at(span)), reason));
        }
    }

    fn take_sheet(&mut self, source: &Source, index: usize, sections: &[Section]) {
        let questions = &self.rubric.questions;
        let indent = |section: &Section| {
            source.at(section.heading).bytes().take_while(u8::is_ascii_whitespace).count()
        };
        let mut uses = vec![0; questions.len()];
        for section in sections {
            if let Label::Question(at) = section.label {
                uses[at] += 1;
            }
        }
        // The essay that is still open: its question, and the depth of its label.
        let mut essay: Option<(usize, usize)> = None;
        for section in sections {
            let body = source.excerpt(section.body);
            // A line of an essay may look like a label. It stays in the essay unless it is the
            // first and only label of its question, and has an answer after it.
            let (in_essay, is_answer) = match (essay, section.label) {
                (None, _) => (false, true),
                (Some(_), Label::Name | Label::Misspelt(_)) => (true, true),
                (Some((own, _)), Label::Question(at)) if at == own => (true, false),
                (Some((_, depth)), Label::Question(at)) => {
                    let reads = is_blank(body) || questions[at].kind.judge(body).is_ok();
                    (uses[at] > 1 || !reads || indent(section) > depth, reads || uses[at] == 1)
                }
            };
            match essay.and_then(|(own, _)| self.found.candidates[own].last_mut()) {
                Some(Candidate::Text { span, .. }) if in_essay => *span = span.to(section.body),
                _ => essay = None,
            }
            match section.label {
                Label::Question(at) if is_answer => {
                    self.found.candidates[at].push(Candidate::Text { source: index, span: section.body });
                    if questions[at].is_essay() && !in_essay {
                        essay = Some((at, indent(section)));
                    }
                }
                Label::Misspelt(at) if self.found.near_misses.len() < 100 => {
                    let label = quote(source.at(section.heading).trim_end_matches([':', '=']));
                    let (place, id) =
                        (source.place(section.heading.to(section.body)), &questions[at].column.id);
                    let reason = format!("the label {label} in {place} may have been meant as `{id}`");
                    self.found.near_misses.push((at, Fingerprint::of_text(body.text()), reason));
                    self.found.notes.extend(
                        (!in_essay)
                            .then(|| format!("Not read: {place}, since {label} is no question's label.")),
                    );
                }
                _ => {}
            }
        }
        if let Some(span) = unlabelled(source, sections) {
            self.found.notes.push(format!("Not read: {}, under no question's label.", source.place(span)));
            self.note_stray_route(source, span);
        }
    }
}

/// The first stretch of text that is under no label.
fn unlabelled(source: &Source, sections: &[Section]) -> Option<Span> {
    let ends = std::iter::once(0).chain(sections.iter().map(|section| section.body.end()));
    let starts = sections.iter().map(|section| section.heading.start()).chain([source.text.len()]);
    let gaps = ends
        .zip(starts)
        .filter(|(end, start)| end < start)
        .map(|(end, start)| source.excerpt(Span::new(end, start)).trimmed());
    gaps.into_iter()
        .find(|gap| gap.text().contains(char::is_alphanumeric) && !is_blank(*gap))
        .map(|gap| gap.span)
}
