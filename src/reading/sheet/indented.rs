//! An answer that is indented below its label, as the workshop saves it. It may be a program's output, whose
//! lines look like labels: `Solvable: True`. But a typed sheet may also indent a real label by accident.

use super::{Label, MOST_SECTIONS, Section};
use crate::base::source::{Excerpt, Source};

/// The lines below a question's label that has nothing after it, for as long as they are indented further.
struct Block {
    label: Label,
    depth: usize,
    is_empty: bool,
    /// Whether it is as the workshop saved it, which indents even an answer's empty lines.
    is_as_saved: bool,
}

/// Returns the section that each real label opens, as far as the end of its line. `is_ours` says that the sheet
/// began as a handout's. What looks like a label within a block is part of the answer:
/// - if the block is as the workshop saved it;
/// - if the sheet has that label outside the blocks too;
/// - if it is `name`, and the answer goes on below it.
pub fn labelled_lines(
    source: &Source,
    is_ours: bool,
    label_of: impl Fn(Excerpt, Option<Label>) -> Option<Section>,
) -> Vec<Section> {
    let (mut outer, mut inner) = (Vec::<Section>::new(), Vec::<Section>::new());
    let mut block: Option<Block> = None;
    for line in source.whole().lines() {
        let text = line.text();
        if text.trim_start().is_empty() {
            if let Some(block) = &mut block {
                block.is_as_saved &= !text.is_empty();
            }
            continue;
        }
        let depth = text.chars().take_while(|c| c.is_whitespace()).count();
        let open = outer.last().map(|section| section.label);
        let Some(within) = block.as_mut().filter(|block| depth > block.depth) else {
            let section = label_of(line, open).filter(|_| outer.len() < MOST_SECTIONS);
            block = section
                .filter(|section| section.question().is_some() && source.at(section.body).trim().is_empty())
                .map(|Section { label, .. }| Block { label, depth, is_empty: true, is_as_saved: is_ours });
            outer.extend(section);
            continue;
        };
        within.is_as_saved &= text.starts_with("  ");
        let is_in_block = |section: &&Section| {
            outer.last().is_some_and(|label| label.heading.start() < section.heading.start())
        };
        let above = inner.last().filter(is_in_block).map(|section| section.label);
        match label_of(line, above.or(open)) {
            // An answer may begin by repeating its own label. Stored marks are tied to the text after it.
            Some(section)
                if within.is_empty
                    && section.label == within.label
                    && !text.trim_start().starts_with('>')
                    && outer.len() < MOST_SECTIONS =>
            {
                outer.push(section)
            }
            Some(section) if !within.is_as_saved && inner.len() < MOST_SECTIONS => inner.push(section),
            None if above == Some(Label::Name) => inner.truncate(inner.len() - 1),
            _ => {}
        }
        within.is_empty = false;
    }
    if !inner.is_empty() {
        let given: hashbrown::HashSet<Label> = outer.iter().map(|section| section.label).collect();
        outer.extend(inner.into_iter().filter(|section| match section.label {
            Label::Misspelt(at) => !given.contains(&Label::Question(at)),
            label => !given.contains(&label),
        }));
        outer.sort_by_key(|section| section.heading.start());
    }
    outer
}
