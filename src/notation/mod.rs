//! A student's text to numbers, grids, tables and routes as written, with their places.
//!
//! Every reader keeps one rule: text is read, or set aside and reported, or the answer is
//! unreadable. No reader knows the right answer, so none can favour it.

pub mod boards;
pub mod choice;
mod claim;
mod frame;
mod grid;
pub mod route;
pub mod sheet;
pub mod table;
mod token;
pub mod value;
mod vocabulary;
mod words;

pub use frame::{Frame, Mover, Notation, Order};
pub use grid::Grid;
pub use words::Words;

use crate::source::{Diagnostic, Excerpt, Span};

/// What a reader made of an answer.
pub struct Reading<T> {
    pub value: T,
    /// The text that the value came from.
    pub span: Span,
    /// Lines that were not part of it.
    pub aside: Vec<Span>,
}

impl<T> Reading<T> {
    /// `used` are the stretches that were read, in order; every other line is set aside.
    fn new(value: T, answer: Excerpt, used: &[Span]) -> Reading<T> {
        let span = used.iter().copied().reduce(Span::to).unwrap_or(answer.span);
        let mut aside: Vec<Span> = Vec::new();
        let mut used = used.iter().peekable();
        let mut joins = false;
        for line in answer.lines() {
            while used.next_if(|span| span.end() <= line.span.start()).is_some() {}
            if used.peek().is_some_and(|span| span.start() < line.span.end()) {
                joins = false;
            } else if line.text().contains(char::is_alphanumeric) {
                match aside.last_mut() {
                    Some(last) if joins => *last = last.to(line.span),
                    _ => aside.push(line.span),
                }
                joins = true;
            }
        }
        Reading { value, span, aside }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reading<U> {
        Reading { value: change(self.value), span: self.span, aside: self.aside }
    }
}

pub type Read<T> = Result<Reading<T>, Diagnostic>;

/// Whether there is nothing but space and comments.
pub fn is_blank(answer: Excerpt) -> bool {
    answer.lines().all(|line| token::without_comment(line.text()).trim().is_empty())
}
