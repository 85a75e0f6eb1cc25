//! Finds each question's answer among a student's files.

mod crash;
mod found;
mod locator;
mod output;
mod response;
mod role;
mod sheet;
mod stray;
mod unnamed;

pub use found::{AnswerSource, FileText, Link, Located, NearMiss, Precedence, TextPart};
pub use locator::locate;
pub use response::account_for_cell;
pub use role::{is_another_answer, is_expected, lone_question};
