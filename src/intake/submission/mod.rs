//! Finds the students in a folder or a zip, and lists each student's files.

mod class;
mod file;
mod gather;
mod item;
mod names;
mod origin;
mod printout;
mod receipt;
mod response;
mod scans;
mod unused;
mod zip_warnings;

pub use class::{Class, StudentWork, WorkItem, not_work};
pub use file::{SubmittedFile, Unread};
pub use item::FolderItem;
pub use names::{FileKind, has_usual_extension, is_zip, path_key, stem, without_copy_number};
pub use origin::LazyFile;
pub use printout::{PRINTOUT_MARK, PRINTOUTS};
pub use receipt::Receipt;
pub use response::{AnswerCell, CellDoubt, Response};
pub use scans::{Scan, Scans, UnreadFile};
pub use unused::{Unused, UnusedReason};
pub use zip_warnings::zip_warnings;

use crate::intake::decode::Allowance;

/// All that one student handed in.
pub struct Submission {
    pub id: String,
    pub files: Vec<SubmittedFile>,
    /// The files that were skipped without being opened.
    pub unused: Vec<Unused>,
    /// What may still be read, now that the archives are open.
    pub allowance: Allowance,
}
