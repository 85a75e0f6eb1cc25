//! Microsoft Teams: `Submitted files/Ada Lovelace/Homework 2/Version 2/route.txt`, beside `Working files`.
//!
//! Teams translates the words in these names, so its folders are also recognised by their shape.

use super::attempts::latest_version;
use super::{Download, DownloadError, DownloadHints, IdScope, Platform};
use crate::base::text::{fold, list, natural_order, quote, title_words};
use crate::intake::submission::{FolderItem, StudentWork, WorkItem, not_work};
use std::collections::HashSet;

pub const PLATFORM: Platform =
    Platform { name: "Teams", ids: IdScope::Download, download, layout: |_, _| None };

/// How many students' folders are looked into to recognise the layout.
const SAMPLE: usize = 50;
/// How the word for a version begins in most European languages.
const VERSION: &str = "vers";

/// One student's folder.
struct StudentFolder {
    folder: FolderItem,
    assignments: Vec<AssignmentFolder>,
    /// Files that lie outside every assignment's folder.
    files: Vec<FolderItem>,
}

struct AssignmentFolder {
    name: String,
    entries: Vec<FolderItem>,
}

fn work_in(folder: &FolderItem) -> Vec<FolderItem> {
    folder.children().into_iter().flatten().filter(|item| !item.is_junk()).collect()
}

fn student_folders(items: &[FolderItem]) -> impl Iterator<Item = StudentFolder> {
    items.iter().filter(|item| item.is_folder() && !item.is_junk()).map(|folder| {
        let (folders, files): (Vec<_>, _) = work_in(folder).into_iter().partition(FolderItem::is_folder);
        let assignment = |item: FolderItem| AssignmentFolder { entries: work_in(&item), name: item.name };
        let assignments = folders.into_iter().map(assignment).collect();
        StudentFolder { folder: folder.clone(), assignments, files }
    })
}

/// The word and the number in a folder's name: `Part 2` gives `part` and 2. `Version 2` and `Versão 2` both give
/// [`VERSION`] and 2.
fn numbered(item: &FolderItem) -> Option<(String, u32)> {
    let [first, second] = item.name.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let read = |word: &str, number: &str| {
        let word =
            Some(fold(word)).filter(|word| !word.starts_with(VERSION)).unwrap_or_else(|| VERSION.into());
        Some((word, number.trim_end_matches('.').parse().ok()?))
    };
    read(first, second).or_else(|| read(second, first)).filter(|_| item.is_folder())
}

/// The word with which the students' versions are named, if they have any.
///
/// A word other than [`VERSION`] may as well number the parts of one piece of work, as in `Part 2`. So it counts
/// only if all use it, and most have just one such folder.
fn version_word(students: &[StudentFolder]) -> Option<String> {
    let assignments = || students.iter().flat_map(|student| &student.assignments);
    let mut words =
        assignments().flat_map(|folder| &folder.entries).filter_map(|item| Some(numbered(item)?.0));
    if let Some(word) = words.clone().find(|word| word == VERSION) {
        return Some(word);
    }
    let word = words.next().filter(|first| words.all(|word| word == *first))?;
    let versions = |folder: &AssignmentFolder| folder.entries.iter().filter_map(numbered).count();
    let counts: Vec<usize> = assignments().map(versions).filter(|&count| count > 0).collect();
    let single = counts.iter().filter(|&&count| count == 1).count();
    (students.len() > 2 && single < counts.len() && 2 * single > counts.len()).then_some(word)
}

/// Whether `items` are mostly students' folders that hold only assignments' folders, some with versions.
fn has_versions(items: &[FolderItem]) -> bool {
    let sample: Vec<FolderItem> =
        items.iter().filter(|item| not_work(item).is_none()).take(SAMPLE).cloned().collect();
    let students: Vec<_> = student_folders(&sample).filter(|student| student.files.is_empty()).collect();
    2 * students.len() > sample.len() && version_word(&students).is_some()
}

fn is_submitted_files(path: &str) -> bool {
    fold(path).ends_with("submittedfiles")
}

/// If `items` are `Submitted files` and perhaps `Working files`, returns them in that order.
fn top_folders<'a>(
    items: &'a [FolderItem],
    hints: &DownloadHints,
) -> Result<Option<(&'a FolderItem, Option<&'a FolderItem>)>, DownloadError> {
    let work: Vec<&FolderItem> = items.iter().filter(|item| not_work(item).is_none()).take(3).collect();
    let (first, second) = match work[..] {
        [only] if only.is_folder() && is_submitted_files(&only.name) => return Ok(Some((only, None))),
        [first, second] if first.is_folder() && second.is_folder() => (first, second),
        _ => return Ok(None),
    };
    let in_order = |is_submitted: &dyn Fn(&FolderItem) -> bool| match [first, second].map(is_submitted) {
        [true, false] => Some((first, Some(second))),
        [false, true] => Some((second, Some(first))),
        _ => None,
    };
    let is_student = |item: &FolderItem| (hints.is_student)(&item.name);
    let by_name = in_order(&|folder| is_submitted_files(&folder.name));
    if by_name.is_some() || is_student(first) || is_student(second) {
        return Ok(by_name);
    }
    // Only what was handed in has versions.
    let by_versions = in_order(&|folder| has_versions(&work_in(folder)));
    let in_second: HashSet<String> = work_in(second).into_iter().map(|item| item.name).collect();
    let is_in_both = |item: &FolderItem| {
        in_second.contains(&item.name) && is_student(item) && work_in(item).iter().any(FolderItem::is_folder)
    };
    if by_versions.is_none() && work_in(first).iter().any(is_in_both) {
        return Err(DownloadError::WhichFolder { folders: [first.name.clone(), second.name.clone()] });
    }
    Ok(by_versions)
}

/// The assignment that was asked for, or else the only one, or else the one named like the rubric.
fn choose_assignment(students: &[StudentFolder], hints: &DownloadHints) -> Result<String, DownloadError> {
    let folders = students.iter().flat_map(|student| &student.assignments);
    let mut choices: Vec<String> = folders.map(|folder| folder.name.clone()).collect();
    choices.sort_by(|a, b| natural_order(a, b));
    choices.dedup();
    let wanted = hints.assignment.unwrap_or(hints.title);
    let exact = choices.iter().find(|name| *name == wanted);
    let alike: Vec<&String> =
        choices.iter().filter(|name| title_words(name) == title_words(wanted)).collect();
    match (exact, &alike[..], &choices[..], hints.assignment) {
        (Some(name), ..) | (_, &[name], ..) | (.., [name], None) => Ok(name.clone()),
        (.., Some(wanted)) => Err(DownloadError::NoSuchAssignment { wanted: wanted.to_owned(), choices }),
        _ => Err(DownloadError::WhichAssignment { choices }),
    }
}

impl StudentFolder {
    /// The student's work for one assignment, if there is any. `word` names the folders of versions.
    fn work(&self, assignment: &str, word: Option<&str>) -> Option<StudentWork> {
        let name = &self.folder.name;
        let piece = |above: &str, item: &FolderItem| {
            let mut placed = item.clone();
            placed.name = format!("{above}/{}", item.name);
            WorkItem { item: placed, own_name: Some(item.name.clone()) }
        };
        let version =
            |item: &FolderItem| numbered(item).filter(|(own, _)| Some(&**own) == word).map(|(_, n)| n);
        let mut pieces: Vec<_> = self.files.iter().map(|file| (None, piece(name, file))).collect();
        let mut folders = work_in(&self.folder).into_iter();
        let folder = folders.find(|item| item.is_folder() && item.name == assignment);
        // A zip does not list an empty folder, so one on disk does not count either.
        let is_filled = |item: &FolderItem| !item.is_folder() || !work_in(item).is_empty();
        if let Some(folder) = folder.filter(is_filled) {
            let (entries, above) = (work_in(&folder), format!("{name}/{assignment}"));
            if entries.iter().any(|item| version(item).is_some()) {
                let filled = entries.iter().filter(|item| is_filled(item));
                pieces.extend(filled.map(|item| (version(item), piece(&above, item))));
            } else {
                pieces.push((None, piece(name, &folder)));
            }
        }
        let who = StudentWork { id: name.clone(), is_named_by_hand: true, ..StudentWork::default() };
        (!pieces.is_empty()).then(|| latest_version(who, pieces))
    }
}

fn download(items: &[FolderItem], hints: &DownloadHints) -> Result<Download, DownloadError> {
    let mut download = Download { is_certain: true, ..Download::default() };
    let is_asked_for = hints.assignment.is_some() || hints.platform.is_some();
    let (entries, working) = match top_folders(items, hints)? {
        Some((submitted, working)) => {
            download.others.extend(items.iter().filter(|item| not_work(item).is_some()).cloned());
            (work_in(submitted), working)
        }
        None if is_submitted_files(hints.name) || has_versions(items) => (items.to_vec(), None),
        // A lone folder may only enclose the download.
        None if is_asked_for && student_folders(items).nth(1).is_some() => (items.to_vec(), None),
        None => return Ok(download),
    };
    let students: Vec<StudentFolder> = student_folders(&entries).collect();
    if students.iter().all(|student| student.assignments.is_empty()) {
        return Ok(download);
    }
    download.others.extend(entries.iter().filter(|item| !item.is_folder() || item.is_junk()).cloned());
    let (assignment, word) = (choose_assignment(&students, hints)?, version_word(&students));
    let (class, title) = (&mut download.class, quote(&assignment));
    for student in &students {
        match student.work(&assignment, word.as_deref()) {
            Some(work) => class.class_work.push(work),
            None => class.unused.push(student.folder.unused(format!("holds nothing for {title}"))),
        }
    }
    if let Some(working) = working {
        class.unused.push(working.unused("holds work that was not handed in"));
        let handed_in: HashSet<&str> = class.class_work.iter().map(|work| &*work.id).collect();
        let has_draft = |student: &StudentFolder| {
            !handed_in.contains(&*student.folder.name)
                && student
                    .assignments
                    .iter()
                    .any(|folder| folder.name == assignment && !folder.entries.is_empty())
        };
        class.with_drafts = student_folders(&work_in(working))
            .filter(has_draft)
            .map(|student| student.folder.name.clone())
            .collect();
        let names = Vec::from_iter(class.with_drafts.iter().map(|name| quote(name)));
        class.warnings.extend((!names.is_empty()).then(|| {
            format!(
                "{} did not hand in {title}. What they have in {} is not graded.",
                list(&names, 8),
                quote(&working.name)
            )
            .into()
        }));
    }
    download.class.assignment = Some(assignment);
    Ok(download)
}
