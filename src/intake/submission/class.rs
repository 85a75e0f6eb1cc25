//! Who handed in work, and which files are whose.

use super::item::{FolderItem, ItemContent};
use super::names;
use super::printout::is_printout;
use super::{Receipt, Unused, UnusedReason};
use super::{Submission, SubmittedFile};
use crate::base::message::Message;
use crate::base::text::natural_order;
use crate::intake::decode::Allowance;
use rayon::prelude::*;
use std::collections::HashMap;

/// One student's or one group's work, whose files have not been opened yet.
#[derive(Clone, Default)]
pub struct StudentWork {
    pub id: String,
    /// The name that the platform gives.
    pub name: Option<String>,
    pub email: Option<String>,
    /// A username or a student number, where the platform gives one beside an id of its own.
    pub username: Option<String>,
    pub receipt: Receipt,
    pub work_items: Vec<WorkItem>,
    pub unused: Vec<Unused>,
    /// Earlier attempts, which do not count.
    pub earlier: Vec<WorkItem>,
    /// The id is a name or an address, as someone gave it to a folder or a file, and is no platform's own id.
    pub is_named_by_hand: bool,
}

/// A file or a folder that is part of a student's work.
#[derive(Clone)]
pub struct WorkItem {
    pub item: FolderItem,
    /// What the student called a file that a platform renamed.
    pub own_name: Option<String>,
}

/// Everything in a submissions folder, sorted by student.
#[derive(Default)]
pub struct Class {
    pub class_work: Vec<StudentWork>,
    pub unused: Vec<Unused>,
    pub warnings: Vec<Message>,
    /// The assignment that was chosen, in a download that may hold several.
    pub assignment: Option<String>,
    /// The names of the students who have work that they did not hand in.
    pub with_drafts: Vec<String>,
}

/// Why an entry of the submissions folder is nobody's work, if that is plain.
pub fn not_work(item: &FolderItem) -> Option<UnusedReason> {
    let is_named = |name: &&str| name.eq_ignore_ascii_case(names::stem(&item.name));
    if item.is_junk() {
        Some(UnusedReason::Junk)
    } else if !item.is_folder() && ["readme", "rubric", "roster"].iter().any(is_named) {
        Some("is a README, a rubric or a roster, not a student".into())
    } else if matches!(&item.content, ItemContent::File(origin) if is_printout(&item.name, origin)) {
        Some(UnusedReason::GradersOwn)
    } else {
        None
    }
}

impl Class {
    /// Adds a student for each name among `items`: the folder `ada` and the file `ada.txt` are both the work
    /// of `ada`.
    pub fn with_named(mut self, items: Vec<FolderItem>) -> Class {
        let mut by_id: HashMap<String, Vec<FolderItem>> = HashMap::new();
        for item in items {
            let id = if item.is_folder() { &item.name } else { names::stem(&item.name) };
            match not_work(&item) {
                Some(reason) => self.unused.push(item.unused(reason)),
                None => by_id.entry(id.to_owned()).or_default().push(item),
            }
        }
        // The files `jane.doe` and `jane.roe` share a stem, but may be two students' work. Where a stem is
        // shared, a file with an unknown extension becomes a student of its own, under its whole name.
        let has_unknown_extension = |item: &FolderItem| {
            !item.is_folder() && item.name.contains('.') && !names::has_usual_extension(&item.name)
        };
        let mut apart = Vec::new();
        for items in by_id.values_mut().filter(|items| items.len() > 1) {
            apart.extend(items.extract_if(.., |item| has_unknown_extension(item)));
        }
        for item in apart {
            by_id.entry(item.name.clone()).or_default().push(item);
        }

        // A file that someone added to a platform's download, named by a student's id, is that student's too.
        let loose = |items: Vec<FolderItem>| items.into_iter().map(|item| WorkItem { item, own_name: None });
        for student_work in &mut self.class_work {
            student_work.work_items.extend(by_id.remove(&student_work.id).into_iter().flat_map(loose));
        }
        let named = by_id.into_iter().filter(|(_, items)| !items.is_empty());
        self.class_work.extend(named.map(|(id, items)| StudentWork {
            id,
            work_items: loose(items).collect(),
            is_named_by_hand: true,
            ..StudentWork::default()
        }));
        self.class_work.par_sort_by(|a, b| natural_order(&a.id, &b.id));
        self.unused.sort_by(|a, b| natural_order(&a.path, &b.path));
        self
    }
}

impl StudentWork {
    /// Lists the work's files, and opens its archives within `allowance`.
    pub fn open(&self, allowance: Allowance) -> Submission {
        let mut submission = Submission::new(&self.id, allowance);
        submission.unused.clone_from(&self.unused);
        submission.unused.extend(
            self.earlier
                .iter()
                .map(|piece| piece.item.unused("is from an earlier attempt; the latest counts")),
        );
        for WorkItem { item, own_name } in &self.work_items {
            match &item.content {
                ItemContent::Folder(path) => submission.add_folder(path, &item.name),
                ItemContent::PackedFolder(items) => submission.add_packed(items, &item.name, ""),
                ItemContent::File(origin) => {
                    let file = SubmittedFile {
                        path: item.name.clone(),
                        within: own_name.clone().unwrap_or_default(),
                        loose: own_name.is_none(),
                        origin: origin.clone(),
                    };
                    submission.add_file(file, 0);
                }
            }
        }
        submission.sorted()
    }
}
