//! Reads a student's text as numbers, boards, tables and routes, each with its span.
//!
//! Every reader keeps one rule: each piece of text is either read, or set aside (not marked) and reported,
//! or else the answer is unreadable. No reader knows the right answer, so none can favour it.

pub mod boards;
pub mod choice;
mod claim;
mod context;
pub mod decimal;
mod english;
pub mod figures;
mod grid;
pub mod nodes;
pub mod number;
pub mod per_board;
mod result;
pub mod route;
pub mod sheet;
pub mod statement;
pub mod statistics;
mod sum;
pub mod table;
pub mod tiles;
pub mod token;
pub mod topic;
pub mod vocabulary;
mod words;

pub use context::{Mover, Notation, Order, ReadContext};
pub use grid::Grid;
pub use result::{Aside, Doubt, Evidence, Read, Reading};
pub use words::Words;

use crate::base::source::Excerpt;

/// Whether there is nothing but space and comments.
pub fn is_blank(answer: Excerpt) -> bool {
    let may_be_blank = answer.text().trim_start().bytes().next().is_none_or(|first| b"#/".contains(&first));
    may_be_blank && answer.lines().all(|line| token::without_comment(line.text()).trim().is_empty())
}
