//! Tells `up`, `down`, `left` and `right` as ordinary English from the same words as moves.

use super::token::{Token, TokenKind};
use super::vocabulary::{Sense, letter_direction};
use crate::base::source::Source;

/// How many tokens after a word are looked at to tell what kind of list follows.
const LOOKAHEAD: usize = 12;

/// Whether the direction word at `at` belongs to the sentence around it. It does in `the right route` and in
/// `came up with`, and after a verb if the list that follows is written in another way: `wrote down L U R`.
pub fn is_english(tokens: &[Token], at: usize, source: &Source) -> bool {
    let text = |token: &Token| source.at(token.span);
    let is = |token: &Token, words: &[&str]| words.iter().any(|word| text(token).eq_ignore_ascii_case(word));
    let ([earlier @ .., before], [word, after @ ..]) = tokens.split_at(at) else { return false };
    let Some(next) = after.first().filter(|_| text(word).len() > 1) else { return false };
    if is(before, &["the", "a", "my"]) {
        let is_noun =
            [Sense::Route, Sense::Unit, Sense::Statistic, Sense::Unknown].map(|sense| next.is(sense));
        return is_noun.contains(&true) && !earlier.last().is_some_and(|it| is(it, &["to", "towards", "on"]));
    }
    let after = &after[..after.len().min(LOOKAHEAD)];
    let is_spelt =
        |token: &Token| matches!(token.kind, TokenKind::Word(Sense::Direction(_))) && text(token).len() > 1;
    let moves = |token: &Token| match token.kind {
        TokenKind::Number(_) => text(token).len(),
        _ if text(token).chars().all(|c| letter_direction(c).is_some()) => text(token).len(),
        _ => 0,
    };
    let begins_other_list = after.iter().map(moves).sum::<usize>() > 3 && !after.iter().any(is_spelt);
    // A sentence has a subject before its verb, which a label such as `BFS` lacks.
    before.is(Sense::Unknown)
        && (is(next, &["with"])
            || (begins_other_list && earlier.last().is_some_and(|it| it.is(Sense::Filler))))
}
