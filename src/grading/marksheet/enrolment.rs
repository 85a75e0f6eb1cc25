//! A student's status in the class.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), schemars(inline))]
pub enum Status {
    Submitted,
    /// On the roster, with no work.
    Absent,
    /// Excused from the assignment. The student has no total, rather than a total of zero.
    Excused,
    /// Work that belongs to nobody on the roster.
    Unmatched,
    /// On the roster, but a person must first say which work is theirs, or their work is not due yet.
    Waiting,
}

impl Status {
    /// Whether the student's marks count towards the class's statistics.
    pub fn is_counted(self) -> bool {
        matches!(self, Status::Submitted | Status::Absent)
    }

    pub fn name(self) -> &'static str {
        ["submitted", "absent", "excused", "unmatched", "waiting"][self as usize]
    }
}
