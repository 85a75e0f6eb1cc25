//! What a labelled number is about. `Max queue size: 5` is not the number of nodes that were expanded.

use super::token::{Token, TokenKind};
use crate::base::source::Source;

/// A quantity that a question may ask for, or that a program prints beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// A route's length, depth or cost.
    Length,
    /// The depth of a search's deepest node.
    Deepest,
    Expanded,
    Generated,
    Queue,
    /// Any heuristic's value.
    Estimate,
    Manhattan,
    Misplaced,
    Inversions,
    /// Time or memory.
    Effort,
}

pub(super) fn topic_of(word: &str) -> Option<Topic> {
    Some(match word {
        "depth" | "length" | "cost" => Topic::Length,
        "expanded" | "expansions" | "explored" | "visited" | "popped" | "closed" => Topic::Expanded,
        "generated" | "created" | "enqueued" | "queued" | "pushed" => Topic::Generated,
        "queue" | "frontier" | "fringe" | "stack" | "heap" | "open" => Topic::Queue,
        "heuristic" | "estimate" => Topic::Estimate,
        "manhattan" => Topic::Manhattan,
        "misplaced" | "hamming" => Topic::Misplaced,
        "inversion" | "inversions" => Topic::Inversions,
        "time" | "runtime" | "elapsed" | "seconds" | "ms" | "memory" | "ram" => Topic::Effort,
        _ => return None,
    })
}

/// Whether the words name some quantity, but none of those that are `asked` for.
pub(super) fn is_about_another(tokens: &[Token], asked: &[Topic], source: &Source) -> bool {
    let words = tokens.iter().filter(|token| matches!(token.kind, TokenKind::Word(_)));
    let words = Vec::from_iter(words.map(|word| source.at(word.span).to_lowercase()));
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let named = Vec::from_iter(words.iter().filter_map(|word| topic_of(word)));
    let is_another = |topic: &Topic| {
        Some(!asked.contains(match topic {
            // As in `queue length`, `search cost in nodes` and `depth-first`.
            Topic::Length if named.contains(&Topic::Queue) || has(&["nodes", "first"]) => return None,
            Topic::Length if has(&["max", "maximum"]) => &Topic::Deepest,
            // As in `Manhattan heuristic`.
            Topic::Estimate if named.iter().any(|it| matches!(it, Topic::Manhattan | Topic::Misplaced)) => {
                return None;
            }
            topic => topic,
        }))
    };
    named.iter().filter_map(is_another).reduce(|all, next| all && next).unwrap_or(false)
}
