//! Why a student's cell in the gradebook does not hold their score.

use crate::base::message::Message;
use crate::base::text::list;

/// The warnings are printed in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellWarning {
    EarlierMarkStands,
    HasEntry,
    NotDownloaded,
    WorkWithoutOwner,
    NotHandedIn,
    UnknownStatus,
    Locked,
    Capped,
}

impl CellWarning {
    /// The warning about the students with these quoted ids.
    pub fn message(self, ids: &[String]) -> Message {
        use CellWarning::*;
        let what = match self {
            EarlierMarkStands => "an earlier mark still stands for those whose points are pending",
            HasEntry => "the cell is left as it was for those who handed in nothing but have an entry",
            NotDownloaded => {
                "no zero is given to those whom the platform shows as having handed in, but who are not in the download"
            }
            WorkWithoutOwner => "no zero is given to absent students until all work has an owner",
            NotHandedIn => "the cell is left as it was for those whose work is a draft or was reopened",
            UnknownStatus => {
                "no zero is given to absent students whose status is in words that are not known"
            }
            Locked => "the cell is left as it was for those whose grade the platform has locked",
            Capped => "the mark is cut to the maximum, since the import would skip it",
        };
        let help = match self {
            NotHandedIn | UnknownStatus => "to fill in such a cell, empty the student's status in the roster",
            _ => "",
        };
        Message::new(format!("In the gradebook, {what}: {}.", list(ids, 8))).advise(help)
    }
}
