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

fn topic_of(word: &str) -> Option<Topic> {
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

/// Returns the counts of a search that a program's output states last, such as `nodes_expanded: 10`.
pub fn stated_counts(output: &str) -> Vec<(&'static str, u64)> {
    // They stand above or below a route or a trace, which may be very long.
    const LINES: usize = 40;
    let mut counts = std::collections::BTreeMap::new();
    let last = Vec::from_iter(output.lines().rev().take(LINES));
    for line in output.lines().take(LINES).chain(last.into_iter().rev()).filter(|line| line.len() < 200) {
        let line = line.to_lowercase().replace(',', "");
        let mut numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let (Some(number), None) = (numbers.next().and_then(|it| it.parse().ok()), numbers.next()) else {
            continue;
        };
        let mut words = line.split(|c: char| !c.is_alphabetic());
        let name = words.find_map(|word| match topic_of(word)? {
            Topic::Expanded if word == "popped" => Some("popped"),
            Topic::Expanded if word == "visited" => Some("visited"),
            Topic::Expanded => Some("expanded"),
            Topic::Generated => Some("generated"),
            Topic::Queue => Some("queue"),
            _ => None,
        });
        counts.extend(name.map(|name| (name, number)));
    }
    counts.into_iter().collect()
}
