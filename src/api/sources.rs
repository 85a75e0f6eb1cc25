//! Sorts what was handed in into its sources: tables of responses, downloads, and folders of students.

use super::responses::{ResponseReader, Responses};
use super::{Cause, ClassOptions, Error, NamedFile, Rubric, Submissions};
use crate::base::message::Message;
use crate::base::text::one_line;
use crate::course::roster::{Roster, WorkSource};
use crate::grading::{self, columns::HeadingIndex};
use crate::intake::decode::LARGEST_TABLE;
use crate::intake::platform::{self, DownloadError, DownloadHints};
use crate::intake::responses::{IsQuestion, holds_class_table, is_table_name};
use crate::intake::submission::{FolderItem, Unused, is_zip, not_work, stem, without_copy_number};
use std::collections::HashSet;

/// How many levels of enclosing folders are searched for a table.
const WRAPPERS: usize = 3;
/// The size limit, in bytes, on a table that lies among other work, and so may be a student's.
const LARGEST_AMONG_WORK: usize = 64 << 20;

/// A class's work, before it is matched to the roster.
#[derive(Default)]
pub struct Gathered {
    pub sources: Vec<WorkSource>,
    pub responses: Responses,
    /// The name of the first platform or tool that the work comes from.
    pub platform: Option<&'static str>,
    /// The lines of the summary that say how it was read.
    pub notes: Vec<String>,
    pub warnings: Vec<Message>,
    pub unused: Vec<Unused>,
}

pub fn gather(
    rubric: &Rubric,
    submissions: Submissions,
    options: &ClassOptions,
    roster: Option<&Roster>,
) -> Result<Gathered, Error> {
    let (index, knows) = (HeadingIndex::new(rubric), roster.map(Roster::knows));
    let is_question = &|heading: &str| index.names_question(heading);
    let hints = DownloadHints {
        name: "",
        is_zip: false,
        platform: options.platform,
        assignment: options.assignment.as_deref(),
        title: rubric.title(),
        is_expected: &|file| grading::is_expected(rubric, file),
        is_student: &|text| knows.as_ref().is_some_and(|knows| knows(text)),
    };
    let name = submissions.name.clone();
    let parts = Sorter { hints: DownloadHints { platform: None, ..hints }, is_question }.split(submissions);
    let table_count = parts.iter().filter(|part| part.table.is_some()).count();
    let mut reader = ResponseReader { rubric, options, roster, is_question, found: Responses::default() };
    let mut all = Gathered::default();
    // A platform or an assignment that was chosen must fit one of the downloads.
    let (mut misfit, mut has_fit) = (None, false);
    for Submissions { name, items, unused, warnings, is_zip, table, .. } in parts {
        all.unused.extend(unused);
        all.warnings.extend(warnings);
        if let Some(file) = table {
            all.sources.extend(reader.read(&file, table_count == 1)?);
            continue;
        }
        let hints = DownloadHints { name: &name, is_zip, ..hints };
        let read = match platform::read(items.clone(), &hints) {
            Err(cause @ (DownloadError::OtherPlatform(_) | DownloadError::NoAssignments)) => {
                misfit.get_or_insert(Cause::Download { name: name.clone(), cause });
                platform::read(items, &DownloadHints { platform: None, assignment: None, ..hints })
            }
            read => read.inspect(|_| has_fit = true),
        };
        let (class, platform) = read.map_err(|cause| Cause::Download { name: name.clone(), cause })?;
        all.platform = all.platform.or(platform.map(|platform| platform.name));
        all.notes.extend(platform.map(|platform| format!("Download: {}", platform.name)));
        all.notes.extend(class.assignment.map(|name| format!("Assignment: {}", one_line(&name))));
        all.unused.extend(class.unused);
        reader.found.unread_texts.extend(class.with_drafts);
        all.warnings.extend(class.warnings);
        all.sources.extend((!class.class_work.is_empty()).then_some(WorkSource {
            name,
            work: class.class_work,
            platform,
        }));
    }
    if let Some(cause) = misfit.filter(|_| !has_fit) {
        return Err(cause.into());
    }
    all.responses = reader.finish(&name)?;
    if all.sources.is_empty() && !(options.may_be_on_paper && options.roster.is_some()) {
        return Err(Cause::NoSubmissions { name }.into());
    }
    all.platform = all.platform.or(all.responses.tool);
    all.notes.append(&mut all.responses.notes);
    all.warnings.append(&mut all.responses.warnings);
    name_files_apart(&mut all.sources);
    Ok(all)
}

/// Puts its source's name before a file whose name an earlier source has too, since a file is known by its path.
fn name_files_apart(sources: &mut [WorkSource]) {
    let mut taken = HashSet::new();
    let last = sources.len().saturating_sub(1);
    for (at, source) in sources.iter_mut().enumerate().filter(|_| last > 0) {
        let folder = source.name.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default();
        let pieces = source.work.iter_mut().flat_map(|work| &mut work.work_items);
        let mut names = Vec::new();
        for item in pieces.map(|piece| &mut piece.item) {
            if taken.contains(&item.name) {
                item.name = format!("{folder}/{}", item.name);
            }
            names.extend((at < last).then(|| item.name.clone()));
        }
        taken.extend(names);
    }
}

struct Sorter<'a> {
    hints: DownloadHints<'a>,
    is_question: IsQuestion<'a>,
}

fn own_name(item: &FolderItem) -> &str {
    if item.is_folder() { &item.name } else { stem(&item.name) }
}

fn work(items: &[FolderItem]) -> Vec<&FolderItem> {
    items.iter().filter(|item| not_work(item).is_none()).collect()
}

/// The entries of the innermost folder that lies alone in `items`, or else `items`.
fn unwrapped(items: &[FolderItem]) -> Vec<FolderItem> {
    let inner = |items: &Vec<FolderItem>| if let [only] = work(items)[..] { only.children() } else { None };
    std::iter::successors(Some(items.to_vec()), inner).take(WRAPPERS + 1).last().unwrap_or_default()
}

impl Sorter<'_> {
    /// Returns parts that are each a table, or else work and no table.
    fn split(&self, mut first: Submissions) -> Vec<Submissions> {
        let others = std::mem::take(&mut first.others);
        let is_several = !others.is_empty();
        let (mut parts, mut loose) = (Vec::new(), Submissions::of_items(first.name.clone(), Vec::new()));
        for mut given in std::iter::once(first).chain(others) {
            match given.whole.take() {
                Some(whole) if is_several && self.is_one_students(&whole, &given.items) => {
                    loose.items.push(whole)
                }
                _ => self.add(given, &mut parts),
            }
        }
        parts.extend((!loose.items.is_empty()).then_some(loose));
        parts
    }

    /// Adds a source, and after it the tables and the classes that lie in it.
    fn add(&self, mut source: Submissions, parts: &mut Vec<Submissions>) {
        let is_read = |file: &NamedFile| {
            parts.iter().any(|part| part.table.as_ref().is_some_and(|other| other.bytes == file.bytes))
        };
        if let Some(file) = &source.table {
            return parts.extend((!is_read(file)).then_some(source));
        }
        let (tables, rest) = self.take_tables(&source.items);
        let has_tables = !tables.is_empty();
        let mut inner = Vec::new();
        if has_tables {
            source.items = rest;
            source.is_zip = false;
        }
        if (has_tables || source.is_selection) && !platform::is_download(&source.items, &self.hints) {
            let is_alone = has_tables && work(&source.items).len() == 1;
            source.items.retain(|item| {
                let class =
                    Submissions::of_entry(item).filter(|class| self.is_class(item, &class.items, is_alone));
                class.map(|class| inner.push(class)).is_none()
            });
        }
        parts.push(source);
        for part in inner.into_iter().chain(tables.into_iter().map(Submissions::from_spreadsheet)) {
            self.add(part, parts);
        }
    }

    /// Returns the tables of a class's responses among the entries, and the other entries. A file that a student
    /// handed in is never taken, since it could answer for their classmates.
    fn take_tables(&self, items: &[FolderItem]) -> (Vec<NamedFile>, Vec<FolderItem>) {
        if let [only] = work(items)[..]
            && only.is_folder()
            && ((self.hints.is_student)(&only.name) || platform::is_download(items, &self.hints))
        {
            return (Vec::new(), Vec::new());
        }
        let mut rest = unwrapped(items);
        let limit = if work(&rest).len() == 1 { LARGEST_TABLE } else { LARGEST_AMONG_WORK };
        let table = |item: &FolderItem| {
            // Google Forms hands out `Homework.csv.zip`.
            let is_packed = is_zip(&item.name) && is_table_name(stem(&item.name));
            let file = match is_packed {
                true => Submissions::of_entry(item)?.items.into_iter().find(|file| !file.is_junk())?,
                false => Some(item).filter(|item| is_table_name(&item.name))?.clone(),
            };
            if not_work(item).is_some()
                || (self.hints.is_student)(stem(&item.name))
                || platform::is_handed_in(item, &self.hints)
            {
                return None;
            }
            let bytes = file.bytes(limit).ok()?;
            holds_class_table(&bytes, limit, self.is_question).then(|| NamedFile::new(file.name, bytes))
        };
        let mut tables = Vec::new();
        rest.retain(|item| table(item).map(|table| tables.push(table)).is_none());
        (tables, rest)
    }

    /// Whether a file, a folder or a zip with these `entries` is plainly one student's work.
    fn is_one_students(&self, whole: &FolderItem, entries: &[FolderItem]) -> bool {
        let (is_file, name) = (!whole.is_folder() && !is_zip(&whole.name), own_name(whole));
        // `late/ada/route.txt` is the work of `ada`.
        let wraps_student = matches!(work(entries)[..], [only] if only.is_folder() && only.name != name && (whole.is_folder() || self.names_person(only)));
        let entries = unwrapped(entries);
        let count =
            |test: &dyn Fn(&FolderItem) -> bool| work(&entries).into_iter().filter(|item| test(item)).count();
        // `answers.txt` beside `answers (1).txt` are two students'.
        let is_classmates = |item: &FolderItem| {
            without_copy_number(own_name(item)) != own_name(item) || (self.hints.is_student)(own_name(item))
        };
        let answers = count(&|item| !item.is_folder() && (self.hints.is_expected)(&item.name));
        let has_own_answers =
            answers > 0 && answers >= count(&|item| self.names_person(item)) && count(&is_classmates) == 0;
        is_file
            || (self.hints.is_student)(name)
            || platform::is_handed_in(whole, &self.hints)
            || (has_own_answers && !wraps_student)
    }

    /// Whether an entry is named for a student on the roster, or as `Ada Byron.txt` is.
    fn names_person(&self, item: &FolderItem) -> bool {
        let name = own_name(item).split(" - ").next().unwrap_or_default();
        let is_capitalised =
            |word: &str| word.starts_with(char::is_uppercase) && word.chars().all(char::is_alphabetic);
        (self.hints.is_student)(name)
            || (name.contains(' ')
                && name.split(' ').all(is_capitalised)
                && !(self.hints.is_expected)(&item.name))
    }

    /// Whether a folder or a zip that lies among other things holds several students' work. `is_alone` says
    /// that those things are only tables.
    fn is_class(&self, whole: &FolderItem, entries: &[FolderItem], is_alone: bool) -> bool {
        if self.is_one_students(whole, entries) || self.names_person(whole) {
            return false;
        }
        let inner = unwrapped(entries);
        let has_answers = |item: &&&FolderItem| {
            item.children().is_some_and(|files| files.iter().any(|file| (self.hints.is_expected)(&file.name)))
        };
        let people = work(&inner).into_iter().filter(|item| self.names_person(item)).count();
        platform::is_download(&inner, &self.hints)
            || work(entries)
                .into_iter()
                .chain(work(&inner))
                .any(|item| (self.hints.is_student)(stem(&item.name)))
            || people > usize::from(!is_alone)
            || work(&inner).iter().filter(has_answers).count() > 1
            || !self.take_tables(entries).0.is_empty()
    }
}
