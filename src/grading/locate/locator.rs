//! Decides which file answers which question. It goes by names, labels and forms, never by scores.

use super::crash::crash_reports;
use super::found::{AnswerSource, FileText, Link, Located, Precedence, TextPart};
use super::output::take_output;
use super::response::{holds_class, take_response};
use super::role::{FileRole, role_of};
use super::sheet::{note_unlabelled, take_sheet};
use super::stray::note_stray_labels;
use super::unnamed::place_unnamed;
use crate::base::fingerprint::Fingerprint;
use crate::base::source::{Source, Span};
use crate::base::text::{clip, one_line, quote};
use crate::grading::question::AnswerForm;
use crate::grading::rubric::{Rubric, SharedFile};
use crate::intake::decode::{Document, FileError, FileFlaw, ManualReason, Refusal};
use crate::intake::submission::{
    FileKind, SubmittedFile, Unread, UnreadFile, UnusedReason, has_usual_extension,
};
use crate::puzzle::parse_board;
use crate::reading::Evidence;
use crate::reading::sheet::{
    PROMPT_MARK, Section, Sheet, before_statistics, has_only_longer_label, number_on_first_line, start_label,
};

/// The most unreadable files that are considered as places of an answer.
const MOST_UNREADABLE: usize = 100;
/// Files that the grader writes or the course hands out. They hold the questions' labels, but no answers.
const OUR_FILES: &[&str] =
    &["rubric.toml", "workshop.html", "report.html", "results.json", "junit.xml", "scores.csv", "review.csv"];

struct Locator<'a> {
    rubric: &'a Rubric,
    lone: Option<usize>,
    found: Located,
    /// The sources with no question's name or label. They are assigned after the others.
    unnamed: Vec<usize>,
    /// Files that could not be read, and may hold any answer.
    unreadable: Vec<(AnswerSource, FileRole)>,
}

/// Reads the files with `read`, and returns each question's candidates. `lone` is the question that an
/// unlabelled file answers.
pub fn locate(
    rubric: &Rubric,
    files: &[&SubmittedFile],
    lone: Option<usize>,
    mut read: impl FnMut(&SubmittedFile) -> Result<Document, Unread>,
) -> Located {
    let found = Located { candidates: vec![Vec::new(); rubric.questions.len()], ..Located::default() };
    let mut locator = Locator { rubric, lone, found, unnamed: Vec::new(), unreadable: Vec::new() };
    let described = |&file: &&'_ SubmittedFile| (file.kind(), role_of(rubric, &file.within));
    let mut order: Vec<((FileKind, FileRole), &SubmittedFile)> =
        files.iter().map(described).zip(files.iter().copied()).collect();
    order.sort_by_key(|&((kind, role), _)| (if kind.is_prose() { FileKind::Text } else { kind }, role));
    for ((kind, role), file) in order {
        if kind == FileKind::Code {
            locator.place_unnamed();
        }
        match locator.reason_to_skip(file, kind, role, files.len() == 1) {
            Some(reason) => locator.found.list_as_unused(&file.path, reason),
            None => match read(file) {
                Ok(_) if let Some(row) = file.response() => {
                    take_response(&mut locator.found, rubric, &file.path, row)
                }
                Ok(Document { text, .. }) if role >= FileRole::Sheet && holds_class(rubric, file, &text) => {
                    locator.take_refused(
                        file,
                        role,
                        ManualReason::ClassTable.into(),
                        Fingerprint::of_text(&text),
                    )
                }
                Ok(document) => locator.take_document(file, kind, role, document),
                Err((refusal, fingerprint)) => locator.take_refused(file, role, refusal, fingerprint),
            },
        }
    }
    locator.place_unnamed();
    locator.place_unreadable();
    locator.note_only_work(files);
    note_stray_labels(&mut locator.found, rubric);
    locator.list_unused();
    locator.found
}

/// Whether the text names a start that nobody in the class has. If so, it was handed out for another homework,
/// or with another seed or other ids.
fn names_foreign_start(rubric: &Rubric, text: &str) -> bool {
    if !rubric.is_seeded() {
        let is_ours = |start| rubric.puzzles.iter().any(|named| named.context.puzzle.start == start);
        let described =
            text.lines().filter_map(|line| line.strip_prefix(PROMPT_MARK)?.strip_prefix("Puzzle "));
        let mut starts =
            described.filter_map(|line| parse_board(line.split('`').nth(1)?, None).ok()).peekable();
        return starts.peek().is_some() && !starts.any(is_ours);
    }
    rubric.puzzles.iter().filter(|puzzle| !puzzle.class_starts.is_empty()).any(|puzzle| {
        let written = text.split_once(&start_label(&puzzle.name)).and_then(|(_, rest)| rest.split_once('`'));
        written
            .and_then(|(start, _)| parse_board(start, None).ok())
            .is_some_and(|start| puzzle.class_starts.binary_search(&start).is_err())
    })
}

/// Whether the text is the grader's feedback, which the student saved beside their work.
fn is_our_feedback(text: &str) -> bool {
    let mut lines = text.lines().take(6).skip_while(|line| !line.starts_with("Student: "));
    lines.nth(1).is_some_and(|line| line.starts_with("Score: ") && line.contains(" of "))
}

/// Whether the text is one word, as in `Solvable.`, which is then an answer and not a label.
fn is_one_word(text: &str) -> bool {
    text.trim().trim_end_matches(['.', '!']).chars().all(char::is_alphabetic)
}

/// Whether a file that gave no text could not be opened, and may hold answers. Beside other work, a file of
/// an unusual kind or with binary content is taken for a program's data, unless it `is_meant` as the work.
fn may_hide_answers(path: &str, refusal: &Refusal, is_meant: bool) -> bool {
    match refusal {
        Refusal::Broken(FileError::NotListed(_) | FileError::TooManyFiles { .. }) => true,
        Refusal::Broken(FileError::NotText(_)) => is_meant,
        Refusal::Broken(_) => is_meant || has_usual_extension(path),
        Refusal::Empty | Refusal::ForAPerson(_) | Refusal::Pdf => false,
    }
}

impl Locator<'_> {
    fn reason_to_skip(
        &self,
        file: &SubmittedFile,
        kind: FileKind,
        role: FileRole,
        is_only: bool,
    ) -> Option<UnusedReason> {
        // A program counts only where it is named after a question that nothing else answers.
        let is_needed = matches!(role, FileRole::Answer(at) if self.found.candidates[at].is_empty());
        let is_all_answered = || (0..self.rubric.questions.len()).all(|at| self.found.has_answer(at));
        match kind {
            FileKind::Code if !(is_needed || file.loose && is_only) => Some("is source code".into()),
            FileKind::Log if is_all_answered() => Some(UnusedReason::Outranked),
            _ if role == FileRole::Other && !file.loose && OUR_FILES.contains(&file.name()) && !is_only => {
                Some(UnusedReason::GradersOwn)
            }
            _ => None,
        }
    }

    fn take_refused(
        &mut self,
        file: &SubmittedFile,
        role: FileRole,
        refusal: Refusal,
        fingerprint: Fingerprint,
    ) {
        let is_table = refusal == ManualReason::ClassTable.into();
        let reason = if is_table { UnusedReason::ClassTable } else { refusal.to_string().into() };
        self.found.list_as_unused(&file.path, reason);
        self.found.has_sheet |= role == FileRole::Sheet;
        self.found.pdfs.extend((refusal == Refusal::Pdf).then(|| file.path.clone()));
        if refusal != Refusal::Empty {
            let is_for_a_person = refusal.is_for_a_person();
            self.found.unread.push(UnreadFile { path: file.path.clone(), is_for_a_person });
        }
        let candidate = AnswerSource::Refused { path: file.path.clone(), refusal, fingerprint };
        match role {
            FileRole::Answer(at) => self.found.candidates[at].push(candidate.clone()),
            FileRole::Shared(shared) => {
                for &at in &self.rubric.shared_files[shared].questions {
                    self.found.candidates[at].push(candidate.clone());
                }
            }
            _ => {}
        }
        // Whatever a scan is called, it may show the whole sheet.
        if role >= FileRole::Sheet || candidate.is_for_a_person() {
            self.unreadable.push((candidate, role));
        }
    }

    fn take_document(&mut self, file: &SubmittedFile, kind: FileKind, role: FileRole, document: Document) {
        if role == FileRole::Other && !file.loose && is_our_feedback(&document.text) {
            return self.found.list_as_unused(&file.path, "is the grader's own feedback");
        }
        self.found.has_foreign_start |= names_foreign_start(self.rubric, &document.text);
        if document.has_pictures {
            let fingerprint = kind.is_prose().then(|| Fingerprint::of_text(&document.text));
            self.found.near_miss(None, fingerprint, format!("a picture in {}", one_line(&file.path)));
            self.found.unread.push(UnreadFile { path: file.path.clone(), is_for_a_person: false });
        }
        let (rubric, index) = (self.rubric, self.found.sources.len());
        let labels =
            if let FileRole::Shared(at) = role { &rubric.shared_files[at].labels } else { &rubric.labels };
        let may_be_worksheet = match role {
            FileRole::Answer(_) => false,
            FileRole::Shared(at) => !rubric.shared_files[at].is_output,
            _ => true,
        };
        let sheet = Sheet::read(Source::new(&file.path, document.text), labels, may_be_worksheet);
        if let Some(name) = sheet.name().filter(|_| self.found.name.is_none() && kind != FileKind::Log) {
            self.found.name = Some(one_line(&clip(name, 80)).into_owned());
        }
        let is_sheet = self.is_sheet(&sheet, role);
        let unlabelled = if is_sheet { sheet.unlabelled().collect() } else { Vec::new() };
        // A README that the rubric asks for ranks like any other text file.
        let kind = if kind == FileKind::Readme && role != FileRole::Other { FileKind::Text } else { kind };
        let sections = self.add_source(sheet, kind, document.flaw);
        match (role, self.lone) {
            (FileRole::Shared(at), _) => self.take_shared(index, sections, &rubric.shared_files[at]),
            _ if is_sheet => {
                let mut questions = sections.iter().filter_map(Section::question);
                self.found.has_sheet |= role == FileRole::Sheet
                    || (role == FileRole::Other && questions.any(|at| Some(at) != self.lone));
                let called_sheet = role != FileRole::Other || (file.loose && kind != FileKind::Notebook);
                take_sheet(&mut self.found, index, &sections, &rubric.questions, called_sheet);
                // In a program's output, the route may stand anywhere, outside every label.
                if kind.is_prose() || called_sheet {
                    note_unlabelled(&mut self.found, index, &unlabelled);
                    self.note_unlabelled_routes(index, &unlabelled);
                } else {
                    self.unnamed.push(index);
                }
            }
            (FileRole::Answer(at), _) if self.has_only_longer_label(at, index) => self.lacks_label(at, index),
            (FileRole::Answer(at), _) => self.found.take_named(at, self.found.whole(index)),
            (_, Some(at)) if file.loose => {
                self.found.unnamed_route = Some(self.found.whole(index));
                self.found.take_named(at, self.found.whole(index));
            }
            _ => self.unnamed.push(index),
        }
    }

    /// Whether the text should be split at its labels. In a question's own file, a line that looks like a
    /// label is part of the answer, unless the question's own label is there too.
    fn is_sheet(&self, sheet: &Sheet, role: FileRole) -> bool {
        // A program may print the route's label for each of several puzzles, which their starts tell apart.
        let is_repeated = |first: usize| {
            sheet.questions().nth(1).is_some()
                && sheet.questions().all(|(question, _)| question == first)
                && self.rubric.questions[first].is_started_in(sheet.source.whole())
        };
        sheet.questions().next().is_some_and(|(first, section)| match role {
            _ if is_repeated(first) => false,
            FileRole::Answer(at) if self.rubric.questions[at].is_essay() => {
                first == at && sheet.unlabelled().all(|span| span.start() > section.heading.start())
            }
            FileRole::Answer(at) if is_one_word(&sheet.source.text) => {
                first == at && self.rubric.questions[at].kind.judge(sheet.source.whole()).is_err()
            }
            FileRole::Answer(at) => sheet.questions().any(|(question, _)| question == at),
            _ => true,
        })
    }

    /// Stores the sheet's text, with its prompts and crash reports blanked, and returns its sections.
    fn add_source(&mut self, sheet: Sheet, kind: FileKind, flaw: Option<FileFlaw>) -> Vec<Section> {
        let mut ignored = crash_reports(&sheet.source);
        let flaw = match kind {
            FileKind::Code => Some(FileFlaw::SourceCode),
            _ if !ignored.is_empty() => Some(FileFlaw::Crash),
            FileKind::Log => Some(FileFlaw::Log),
            _ => flaw,
        };
        if let Some(
            flaw @ (FileFlaw::Crash | FileFlaw::CrashBeforeOutput | FileFlaw::NoOutput | FileFlaw::Notes),
        ) = flaw
        {
            self.found.flawed.get_or_insert_with(|| (sheet.source.name.clone(), flaw));
        }
        for prompt in &sheet.prompts {
            ignored.push(prompt.span);
            self.found.copied_choices.extend(prompt.question.filter(|_| prompt.has_choices));
        }
        self.found.sources.push(FileText::new(sheet.source, &ignored, kind, flaw));
        sheet.sections
    }

    /// Assigns the parts of a file that answers several questions. Each takes what follows its label, and
    /// a route with no label is recognised by its printed start.
    fn take_shared(&mut self, index: usize, mut sections: Vec<Section>, shared: &SharedFile) {
        let questions = &self.rubric.questions;
        self.found.has_sheet |= shared.questions.iter().any(|&at| !questions[at].is_route());
        for section in &mut sections {
            let question = section.question().map(|at| &questions[at]);
            if let Some(question) = question.filter(|question| !question.is_route() && !question.is_essay()) {
                let body = self.found.sources[index].written.excerpt(section.body);
                let is_number = matches!(question.kind.form(), AnswerForm::Number { .. });
                let number = number_on_first_line(body).filter(|_| is_number);
                section.body = number.unwrap_or_else(|| before_statistics(body));
            }
        }
        if shared.is_output {
            take_output(&mut self.found, index, &mut sections, &shared.questions, questions);
        }
        take_sheet(&mut self.found, index, &sections, questions, true);
        for &at in &shared.questions {
            let (question, text) = (&questions[at], &self.found.sources[index]);
            let is_taken = shared.is_output && !self.found.candidates[at].is_empty();
            if is_taken || sections.iter().any(|section| section.question() == Some(at)) {
                continue;
            }
            let mut routes = shared.questions.iter().filter(|&&other| questions[other].is_route());
            let is_only_route =
                routes.next() == Some(&at) && routes.next().is_none() && question.label.is_none();
            if let Some(number) = question.line {
                let line = text.written.whole().lines().nth(number - 1).map(|line| line.trimmed().span);
                line.into_iter().for_each(|span| self.found.take_named(at, TextPart { source: index, span }));
            } else if is_only_route || question.is_started_in(text.readable(text.whole())) {
                self.found.take(at, self.found.whole(index), Link::PrintsStart, Evidence::Strong);
            } else {
                self.lacks_label(at, index);
            }
        }
    }

    /// Whether the file has the question's label only inside a longer one, such as `max_search_depth`.
    /// This does not matter for a route, which is recognised by its form.
    fn has_only_longer_label(&self, at: usize, index: usize) -> bool {
        let (question, text) = (&self.rubric.questions[at], &self.found.sources[index].written.text);
        let label = question.label.as_ref().filter(|_| !question.is_route() && !question.is_essay());
        label.is_some_and(|label| has_only_longer_label(text, label))
    }

    /// Records that the file at `index` should answer the question, but lacks its label.
    fn lacks_label(&mut self, at: usize, index: usize) {
        let (question, source) = (&self.rubric.questions[at], &self.found.sources[index].written);
        let label = quote(question.label.as_ref().unwrap_or(&question.column.id));
        let place = format!("{}, which lacks the label {label}", one_line(&source.name));
        let (fingerprint, text) = (Fingerprint::of_text(&source.text), self.found.whole(index));
        self.found.near_miss(Some(at), Some(fingerprint), place).text = Some(text);
    }

    /// Records a near miss for each unlabelled part of a sheet that plainly holds a route.
    fn note_unlabelled_routes(&mut self, source: usize, unlabelled: &[Span]) {
        let Some(at) = self.lone.filter(|&at| self.rubric.questions[at].is_route()) else { return };
        for &span in unlabelled {
            let text = &self.found.sources[source];
            if self.rubric.questions[at].kind.weigh(text.readable(span)) == Evidence::Strong {
                let fingerprint = Fingerprint::of_text(text.written.at(span));
                self.found.near_miss_in(Some(at), Some(fingerprint), TextPart { source, span });
            }
        }
    }

    fn place_unnamed(&mut self) {
        let (unnamed, sources) = (std::mem::take(&mut self.unnamed), &self.found.sources);
        if unnamed.is_empty() {
            return;
        }
        // Beside a text, a notebook or a log does not count as other work.
        let prose = sources.iter().filter(|text| text.kind.is_prose()).count();
        let is_only = |&source: &usize| sources.len() == 1 || (prose == 1 && sources[source].kind.is_prose());
        let is_unclaimed =
            self.unreadable.iter().all(|it| it.1 < FileRole::Sheet) && !self.found.used().contains(&true);
        let only = unnamed.iter().copied().find(is_only).filter(|_| is_unclaimed);
        place_unnamed(&mut self.found, self.rubric, self.lone, &unnamed, only);
    }

    /// If no answer was found at all, sends whatever was handed in to review.
    fn note_only_work(&mut self, files: &[&SubmittedFile]) {
        let found = &mut self.found;
        let holds_something = |at| found.texts(at).any(|(_, rank)| rank.evidence.0 > Evidence::Stray);
        if (0..found.candidates.len()).any(holds_something) {
            return;
        }
        let first = |kind| files.iter().find(|file| file.kind() == kind).map(|file| file.path.clone());
        let log = first(FileKind::Log).map(|path| (path, FileFlaw::Log));
        let program = log.or_else(|| first(FileKind::Code).map(|path| (path, FileFlaw::SourceCode)));
        found.flawed = found.flawed.take().or(program);
        if let Some(source) = found.used().iter().rposition(|is_used| !is_used) {
            found.near_miss_in(None, None, found.whole(source));
        }
    }

    /// Lists as not used each text of which no part is judged. Its words may hold any missing answer.
    fn list_unused(&mut self) {
        let found = &mut self.found;
        let mut reasons = vec![Some(UnusedReason::Unclaimed); found.sources.len()];
        let weighed = found.near_misses.iter().filter_map(|miss| miss.rank.and(miss.text));
        weighed.for_each(|text| reasons[text.source] = Some(UnusedReason::Outranked));
        found.used().into_iter().zip(&mut reasons).filter(|it| it.0).for_each(|it| *it.1 = None);
        if found.sources.len() > 1 {
            let ranked = (0..found.candidates.len()).flat_map(|at| {
                let first = found.first_rank(at);
                found.texts(at).map(move |(text, rank)| (Some(rank) == first, text.source))
            });
            // One answer that counts keeps a file in use.
            for (counts, source) in std::collections::BTreeSet::from_iter(ranked) {
                reasons[source] = (!counts).then_some(UnusedReason::Outranked);
            }
        }
        for (source, reason) in reasons.into_iter().enumerate().filter_map(|(at, it)| Some((at, it?))) {
            let FileText { written, kind, .. } = &found.sources[source];
            let has_words = *kind == FileKind::Text && written.text.contains(char::is_alphabetic);
            found.list_as_unused(&written.name.clone(), reason.clone());
            if reason == UnusedReason::Unclaimed && has_words {
                found.near_miss_in(None, None, found.whole(source));
            }
        }
    }

    /// Assigns the unreadable files to the questions whose answers were found nowhere else.
    fn place_unreadable(&mut self) {
        let (found, questions) = (&mut self.found, 0..self.rubric.questions.len());
        if self.unreadable.is_empty() {
            return;
        }
        let open = Vec::from_iter(questions.clone().filter(|&at| found.is_open(at)));
        let (is_all, is_only_work) = (open.len() == questions.len(), found.answered().is_empty());
        let is_only_scans = found.candidates.iter().flatten().all(AnswerSource::is_for_a_person);
        // What a README, a notebook or a log says may be only an example or a trial.
        let is_unsure = |rank: Precedence| !(rank.is_answer() && rank.kind.is_prose());
        let unsure = Vec::from_iter(questions.filter(|&at| found.first_rank(at).is_some_and(is_unsure)));
        for (candidate, role) in self.unreadable.iter().take(MOST_UNREADABLE) {
            let AnswerSource::Refused { path, refusal, fingerprint } = candidate else { continue };
            let (for_a_person, is_sheet) = (refusal.is_for_a_person(), *role == FileRole::Sheet);
            if may_hide_answers(path, refusal, is_sheet || is_only_work) {
                found.unopened.get_or_insert_with(|| (path.clone(), refusal.clone()));
            }
            match self.lone {
                Some(at) if is_all && !is_sheet && !for_a_person => {
                    found.candidates[at].push(candidate.clone())
                }
                _ if is_all || is_sheet || (is_only_scans && *role < FileRole::Sheet) => {
                    open.iter().for_each(|&at| found.candidates[at].push(candidate.clone()))
                }
                _ if for_a_person || (*refusal != Refusal::Empty && has_usual_extension(path)) => {
                    found.near_miss(
                        None,
                        (*role == FileRole::Other).then_some(*fingerprint),
                        one_line(path).into(),
                    );
                }
                _ => {}
            }
            for &at in unsure.iter().filter(|_| for_a_person) {
                found.near_miss(Some(at), None, one_line(path).into());
            }
        }
    }
}
