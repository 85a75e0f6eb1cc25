//! Finds a student's program among their files, and reads it.

use crate::base::fingerprint::Fingerprint;
use crate::base::text::{list, one_line};
use crate::grading::locate::is_another_answer;
use crate::grading::marksheet::ReviewReason;
use crate::grading::rubric::{Program, Rubric};
use crate::intake::decode::Allowance;
use crate::intake::submission::{FileKind, SubmittedFile, path_key};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Where a program is.
#[derive(Clone, PartialEq)]
pub struct Root {
    /// The folder within the student's work, with its final `/`.
    folder: String,
    /// The name that the rubric expects, for a lone file that bears the student's name.
    rename: Option<String>,
    /// The source files that the rubric names.
    sources: Vec<String>,
}

/// Returns the path of the file within the student's work.
fn path_of(file: &SubmittedFile) -> &str {
    if file.within.is_empty() { file.name() } else { &file.within }
}

fn extension(path: &str) -> Option<String> {
    path.rsplit_once('.').map(|(_, extension)| extension.to_lowercase())
}

fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// Returns the folder to run `program` in. Otherwise it returns why a person must look, or `None` if there is
/// nothing that could be a program.
pub fn find(
    rubric: &Rubric,
    program: &Program,
    files: &[SubmittedFile],
) -> Result<Root, Option<ReviewReason>> {
    let (sources, is_code) = (program.sources(), |file: &&SubmittedFile| file.kind() == FileKind::Code);
    let mut candidates = Vec::from_iter(files.iter().filter(is_code));
    if candidates.is_empty() {
        let is_other = |file: &&SubmittedFile| {
            file.response().is_none() && !is_another_answer(rubric, &file.within, usize::MAX)
        };
        candidates.extend(files.iter().filter(is_other));
    }
    let first = *candidates.first().ok_or(None)?;
    let root = |folder: &str| Root {
        folder: folder.into(),
        rename: None,
        sources: sources.iter().map(|it| it.to_string()).collect(),
    };
    let in_folder = |folder: &str| Ok(root(folder));
    if sources.is_empty() && is_code(&first) {
        let mut folder = folder_of(path_of(first));
        while candidates.iter().any(|file| !path_of(file).starts_with(folder)) {
            folder = folder_of(&folder[..folder.len() - 1]);
        }
        return in_folder(folder);
    }
    let mut holders: BTreeMap<&str, usize> = BTreeMap::new();
    for (file, source) in files.iter().flat_map(|file| sources.iter().map(move |source| (file, source))) {
        let folder = path_of(file).strip_suffix(source).filter(|rest| rest.is_empty() || rest.ends_with('/'));
        folder.into_iter().for_each(|folder| *holders.entry(folder).or_default() += 1);
    }
    let rank = |(folder, held): (&&str, &usize)| {
        (*held, Reverse(folder.split('/').filter(|it| !it.is_empty()).count()))
    };
    let best = holders.iter().map(rank).max();
    match (
        &Vec::from_iter(holders.iter().filter(|it| Some(rank(*it)) == best).map(|it| *it.0))[..],
        &sources[..],
    ) {
        ([folder], _) => in_folder(folder),
        ([], [source])
            if candidates.len() == 1
                && first.within.is_empty()
                && extension(first.name()) == extension(source) =>
        {
            Ok(Root { rename: Some(source.to_string()), ..root("") })
        }
        ([], _) => Err(Some(ReviewReason::ProgramElsewhere {
            wanted: sources.first().map_or("a program".into(), |source| source.to_string()),
            found: list(&Vec::from_iter(candidates.iter().map(|file| one_line(&file.path))), 4),
        })),
        (folders, _) => {
            let folders = Vec::from_iter(folders.iter().map(|folder| one_line(folder.trim_matches('/'))));
            Err(Some(ReviewReason::SeveralPrograms(list(&folders, 4))))
        }
    }
}

/// The files of a program.
pub struct Sources {
    /// Each with its path from the program's folder.
    pub files: Vec<(String, Vec<u8>)>,
    /// The path that reports show.
    pub place: String,
    /// It leaves out the answers to other questions, so that a person's mark outlasts a change to those.
    pub fingerprint: Fingerprint,
    /// Why these may not be the files that were meant.
    pub lack: Option<ReviewReason>,
}

impl Sources {
    /// Reads the files in the folder, or all of them if there is none.
    pub fn read(rubric: &Rubric, root: Option<&Root>, files: &[SubmittedFile]) -> Sources {
        let folder = root.map_or("", |root| &root.folder);
        let mut inside =
            Vec::from_iter(files.iter().filter_map(|it| Some((it, path_of(it).strip_prefix(folder)?))));
        // The allowance goes to code first.
        inside.sort_by_key(|&(file, path)| (file.kind() != FileKind::Code, path));
        let place = inside.first().map_or("", |(file, path)| match inside.get(1) {
            Some(_) => file.path.strip_suffix(path).filter(|it| !it.is_empty()).unwrap_or(&file.path),
            None => &file.path,
        });
        let (mut read, mut allowance) = (
            Sources {
                files: Vec::new(),
                place: one_line(place).into(),
                fingerprint: Fingerprint::default(),
                lack: None,
            },
            Allowance::full(),
        );
        for (file, path) in inside {
            let rename =
                root.and_then(|root| root.rename.as_deref()).filter(|_| file.kind() == FileKind::Code);
            let path = rename.unwrap_or(path.trim_start_matches('/'));
            // A name in an archive may lead anywhere, or be there twice.
            let is_safe = !path.split('/').any(|part| ["", ".", ".."].contains(&part) || part.len() > 255)
                && !path.contains(['\0', '\\']);
            let is_within = |a: &str, b: &str| {
                a.strip_prefix(b).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            };
            let is_new =
                read.files.iter().all(|(other, _)| !is_within(other, path) && !is_within(path, other));
            let why = match file.bytes(&mut allowance) {
                Ok(bytes) if is_safe && is_new => {
                    read.files.push((path.to_owned(), bytes));
                    continue;
                }
                Ok(_) => "has a name that cannot be used".to_owned(),
                Err((refusal, _)) => refusal.to_string(),
            };
            read.lack
                .get_or_insert(ReviewReason::ProgramLacks(format!("{}, which {why}", one_line(&file.path))));
        }
        read.lack = read.lack.take().or_else(|| read.other_version(&root?.sources, files));
        let is_part = |(path, _): &&(String, _)| {
            FileKind::of(path) == FileKind::Code || !is_another_answer(rubric, path, usize::MAX)
        };
        let parts = read.files.iter().filter(is_part).flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
        Sources { fingerprint: Fingerprint::of(&Vec::from_iter(parts)), ..read }
    }

    /// Looks for another version of a source file, such as `final/solver.py` or `solver (1).py`.
    fn other_version(&self, sources: &[String], files: &[SubmittedFile]) -> Option<ReviewReason> {
        let name = |path: &str| (path_key(&path[folder_of(path).len()..]), extension(path));
        let mut used = self.files.iter().filter(|(path, _)| sources.contains(path));
        used.find_map(|(path, bytes)| {
            let mut namesakes = files.iter().filter(|file| name(path_of(file)) == name(path));
            let other =
                namesakes.find(|it| it.bytes(&mut Allowance::full()).is_ok_and(|other| other != *bytes))?;
            Some(ReviewReason::Elsewhere(one_line(&other.path).into()))
        })
    }
}
