//! Autolab: `ada@example.org_2_handin.txt`, once for every version.

use super::attempts::latest_version;
use super::{Download, DownloadError, DownloadHints, IdScope, Platform, parse_names};
use crate::base::spreadsheet::Record;
use crate::intake::submission::{FolderItem, StudentWork, WorkItem};
use std::collections::{BTreeMap, HashSet};

pub const PLATFORM: Platform =
    Platform { name: "Autolab", ids: IdScope::Public, download, layout: |_, _| None };

/// Returns headings for Autolab's roster, which has none, if these are its rows. The course's lecture and
/// section follow the columns that are read.
pub fn roster_headings<'a>(mut rows: impl Iterator<Item = &'a Record> + Clone) -> Option<Vec<&'static str>> {
    let width = rows.clone().map(|row| row.cells.len()).max()?;
    let headings = ["semester", "email", "last name", "first name"].into_iter().chain(std::iter::repeat(""));
    (width > 4 && rows.all(|row| row.cell(1).contains('@'))).then(|| headings.take(width).collect())
}

/// Parses a file's name: `ada@example.org_2_handin.txt` gives the address, the version 2 and `handin.txt`.
fn parse(entry: &str) -> Option<(&str, u32, &str)> {
    // The part of an address before `@` may hold underscores, but its domain may not.
    let (_, after_at) = entry.split_once('@')?;
    let (domain, rest) = after_at.split_once('_').filter(|(domain, _)| domain.contains('.'))?;
    let (version, file) = rest.split_once('_').filter(|(_, file)| !file.is_empty())?;
    let email = &entry[..entry.len() - after_at.len() + domain.len()];
    // A larger number is a year or a student's number.
    Some((email, version.parse().ok().filter(|&version| version < 1000)?, file))
}

fn download(items: &[FolderItem], _: &DownloadHints) -> Result<Download, DownloadError> {
    let (files, mut download) = parse_names(items, parse);
    // Autolab gives every file one name. In `ada@example.org_1_route.txt` and `ada@example.org_2_essay.txt`,
    // the numbers count something else.
    let names: HashSet<_> = files.iter().map(|((.., file), _)| file.split('.').next()).collect();
    download.is_doubtful = names.len() > 1 && !names.contains(&Some("handin"));
    let mut by_email: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for ((email, version, file), item) in files {
        let piece = WorkItem { item: item.clone(), own_name: Some(file.to_owned()) };
        by_email.entry(email).or_default().push((Some(version), piece));
    }
    let student_work = |(email, versions): (&str, _)| {
        let who = StudentWork {
            id: email.to_owned(),
            email: Some(email.to_owned()),
            is_named_by_hand: true,
            ..StudentWork::default()
        };
        latest_version(who, versions)
    };
    download.class.class_work = by_email.into_iter().map(student_work).collect();
    Ok(download)
}
