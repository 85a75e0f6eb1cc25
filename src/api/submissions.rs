//! What a class handed in.

use super::{Cause, Error, NamedFile};
use crate::base::message::Message;
use crate::intake::decode::{ClassZip, LARGEST_TABLE, Refusal};
use crate::intake::responses::{ResponsesError, is_table_name};
use crate::intake::submission::{FolderItem, Unused, has_usual_extension, is_zip, zip_warnings};
use rayon::iter::Either;
use rayon::prelude::*;
use std::io::{self, Cursor};
use std::path::Path;

/// A class's work: a folder or a file for each student, a course platform's download, a spreadsheet, or several
/// of these.
pub struct Submissions {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) items: Vec<FolderItem>,
    /// Entries that are known to be no student's work.
    pub(crate) unused: Vec<Unused>,
    pub(crate) warnings: Vec<Message>,
    pub(crate) is_zip: bool,
    /// The spreadsheet that holds the whole class, in place of any items.
    pub(crate) table: Option<NamedFile>,
    /// Further sources of the same class.
    pub(crate) others: Vec<Submissions>,
    /// The folder or the file itself, which beside other sources may be one student's.
    pub(crate) whole: Option<FolderItem>,
    /// The items were chosen one by one, so a folder or a zip among them may hold a class.
    pub(crate) is_selection: bool,
}

impl Submissions {
    /// Takes files that are named by their paths, such as `ada/route.txt` and `ben.txt`.
    pub fn from_files(files: Vec<NamedFile>) -> Submissions {
        Submissions::of_items("the class".into(), FolderItem::in_memory(NamedFile::into_pairs(files)))
    }

    /// Takes a zip of the whole class. Each entry is unpacked only when it is needed.
    pub fn from_zip(zip: NamedFile) -> Result<Submissions, Error> {
        Submissions::of_zip(zip.name, ClassZip::of_class(Cursor::new(zip.bytes)))
    }

    /// Takes a CSV file, or an `.xlsx` or `.ods` workbook, with a row for each response, such as a form's export.
    pub fn from_spreadsheet(file: NamedFile) -> Submissions {
        let name = crate::base::text::one_line(&file.name).into_owned();
        Submissions { table: Some(file), ..Submissions::of_items(name, Vec::new()) }
    }

    /// Lists a folder or a zip on disk, or reads a spreadsheet. A student's files are read only when that
    /// student is graded, so memory does not grow with the size of the files.
    pub fn open(path: &Path) -> Result<Submissions, Error> {
        let name = crate::base::text::one_line(&path.display().to_string()).into_owned();
        let not_listed = |cause| Cause::NotListed { name: name.clone(), cause };
        let whole = FolderItem::at(path).map_err(not_listed)?;
        let opened = if whole.is_folder() {
            let items = FolderItem::in_folder(path).map_err(not_listed)?;
            Submissions::of_items(name, items)
        } else if is_table_name(&name) {
            let refuse = |cause: Refusal| Cause::Responses {
                name: name.clone(),
                cause: ResponsesError::Table(cause.into()),
            };
            return Ok(Submissions::from_spreadsheet(NamedFile::new(
                &name,
                whole.bytes(LARGEST_TABLE).map_err(refuse)?,
            )));
        } else if has_usual_extension(&name) && !is_zip(&name) {
            Submissions::of_items(name, vec![whole.clone()])
        } else {
            Submissions::of_zip(name, whole.class_zip())?
        };
        Ok(Submissions { whole: Some(whole), ..opened })
    }

    /// Adds another source of the same class, such as a folder of photos beside a form's export. Each student's work
    /// is gathered from all sources, and answers that differ wait for a person.
    pub fn and(mut self, mut other: Submissions) -> Submissions {
        let further = std::mem::take(&mut other.others);
        self.others.extend(std::iter::once(other).chain(further));
        self
    }

    /// Lists an entry that is a folder or a zip.
    pub(crate) fn of_entry(item: &FolderItem) -> Option<Submissions> {
        let name = crate::base::text::one_line(&item.name).into_owned();
        match item.children() {
            Some(items) => Some(Submissions::of_items(name, items)),
            None => is_zip(&name).then(|| Submissions::of_zip(name, item.class_zip()).ok())?,
        }
    }

    /// The reasons why an entry of a folder is no student's work.
    pub(crate) const EARLIER_RESULTS: &str = "holds the results of an earlier run";
    pub(crate) const OWN_INPUT: &str = "is one of this run's own inputs, not a student";

    /// Lists as unused each entry for which `why` gives a reason.
    pub(crate) fn leave_out(&mut self, why: impl Fn(&FolderItem) -> Option<&'static str> + Sync) {
        let sort = |item: FolderItem| {
            why(&item).map(|reason| item.unused(reason)).map_or(Either::Right(item), Either::Left)
        };
        (self.unused, self.items) = std::mem::take(&mut self.items).into_par_iter().partition_map(sort);
    }

    pub(crate) fn of_items(name: String, items: Vec<FolderItem>) -> Submissions {
        Submissions {
            name,
            items,
            unused: Vec::new(),
            warnings: Vec::new(),
            is_zip: false,
            table: None,
            others: Vec::new(),
            whole: None,
            is_selection: false,
        }
    }

    pub(crate) fn of_zip(name: String, zip: Result<ClassZip, Refusal>) -> Result<Submissions, Error> {
        let not_listed =
            |why| Cause::NotListed { name: name.clone(), cause: io::Error::other(format!("it {why}")) };
        let zip = zip.map_err(not_listed)?;
        let warnings = zip_warnings(&zip);
        Ok(Submissions { warnings, is_zip: true, ..Submissions::of_items(name, FolderItem::in_zip(zip)) })
    }
}
