//! The marks that people give. Each is taken into the record once, and applied from there.

mod apply;
mod choices;
mod file;
mod groups;
mod intake;
mod key;
mod ledger;
mod mark;
mod record;
mod subject;
mod upgrade;

pub use apply::{AnswerMarks, Marked, mark_class};
pub use choices::Choices;
pub use file::{COLUMNS, MarksFile, REVIEW_FILE};
pub use intake::MarksError;
pub use key::Key;
pub use mark::{Given, Mark};
pub use record::{ClassRecord, RECORD_FILE};
pub use subject::{Homework, Subject};
pub use upgrade::{USED_MARKS_FILE, released_fingerprint};
