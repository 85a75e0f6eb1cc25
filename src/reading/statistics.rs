//! The counts that a program prints among its prompts and its trace, each with the words that name it.
//!
//! `Goal! Depth: 4, expanded 5 nodes` has two: `Depth: 4` and `expanded 5 nodes`.

use super::claim::is_claim;
use super::topic::{Topic, topic_of};
use crate::base::source::{Excerpt, Source, Span};
use crate::base::text::fold;
use std::collections::{BTreeMap, HashMap};

/// A longer line holds a route or a list of boards.
const LONGEST_LINE: usize = 400;
/// What ends a sentence, a prompt or a field. A comma only parts two numbers' words.
const STOPS: [char; 7] = ['.', '!', '?', ':', ';', '|', '\t'];
/// Words that lead from one number's words to the next one's.
const JOINTS: [&str; 6] = [" with ", " and ", " in ", " at ", " after ", " using "];
/// Words that make a number a setting, a choice in a menu or a failure, and not what a search found.
const NO_RESULT: &[&str] =
    &["limit", "limited", "bound", "threshold", "average", "enter", "first", "no", "not"];

struct Statistic<'a> {
    /// The number with its words.
    clause: Excerpt<'a>,
    number: Span,
}

/// Returns the words in lower case. A name such as `max_search_depth` is one word.
fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic() && c != '_').map(fold).filter(|word| !word.is_empty())
}

/// Returns where each number stands in the line, with its sign, groups and decimals. `h2` and `8-puzzle` are names.
fn numbers(line: &str) -> Vec<std::ops::Range<usize>> {
    let (mut found, mut end, bytes) = (Vec::new(), 0, line.as_bytes());
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    while let Some(start) = (end..bytes.len()).find(|&at| is_digit(at)) {
        end = start;
        let digits_after = |at: usize| (at + 1..).take_while(|&at| is_digit(at)).count();
        while is_digit(end)
            || matches!((bytes.get(end), digits_after(end)), (Some(b'.'), 1..) | (Some(b','), 3))
        {
            end += 1;
        }
        let is_word = |text: &str| text.starts_with(char::is_alphabetic);
        if !line[..start].ends_with(char::is_alphabetic)
            && !line[end..].strip_prefix('-').is_some_and(is_word)
        {
            let unsigned = line[..start].strip_suffix('-').filter(|before| before.ends_with([' ', ':', '=']));
            found.push(unsigned.map_or(start, str::len)..end);
        }
    }
    found
}

/// Returns the numbers of a line that have words.
fn in_line(line: Excerpt<'_>) -> Vec<Statistic<'_>> {
    let (text, has_words) = (line.text(), |text: &str| text.contains(char::is_alphabetic));
    if text.len() > LONGEST_LINE || !has_words(text) {
        return Vec::new();
    }
    let span = |start, end| Span::new(line.span.start() + start, line.span.start() + end);
    let (numbers, mut found, mut end) = (numbers(text), Vec::new(), 0);
    for (at, number) in numbers.iter().enumerate() {
        let before = text[end..number.start].trim_end_matches(|c: char| c.is_whitespace() || c == ':');
        let start = end + before.rfind(STOPS).map_or(0, |stop| stop + 1);
        let after = &text[number.end..numbers.get(at + 1).map_or(text.len(), |next| next.start)];
        let stop = after.find(|c| STOPS.contains(&c) || ",)=".contains(c));
        let own = &after[..stop.unwrap_or(after.len())];
        let joint = JOINTS.iter().filter_map(|joint| own.find(joint)).min();
        let is_next_name = stop.is_none_or(|stop| after[stop..].starts_with([':', '=']));
        end = number.end
            + match joint {
                _ if at + 1 == numbers.len() => own.len(),
                Some(joint) => joint,
                None if is_next_name && has_words(&text[start..number.start]) => 0,
                None => own.len(),
            };
        let is_in_list = numbers.get(at + 2).is_some_and(|third| !has_words(&text[number.end..third.start]));
        if has_words(&text[start..end]) && !is_in_list {
            let clause = line.source.excerpt(span(start, end));
            found.push(Statistic { clause, number: span(number.start, number.end) });
        }
    }
    found
}

/// Returns the numbers whose clause has each word of `label`, in any order, and passes `is_wanted`. Wording that
/// repeats is a trace, and is left out if other wording follows it.
pub fn labelled(output: Excerpt, label: &str, is_wanted: impl Fn(Excerpt) -> bool) -> Vec<Span> {
    let (parts, whole) =
        (Vec::from_iter(label.split(|c: char| !c.is_alphabetic()).flat_map(words)), fold(label));
    let wording = |it: &Statistic| Vec::from_iter(words(it.clause.text()));
    let is_named = |it: &Statistic| {
        let own = wording(it);
        let is_no_result = |word: &String| NO_RESULT.contains(&word.as_str()) && !parts.contains(word);
        let has_parts = !parts.is_empty() && parts.iter().all(|word| own.contains(word));
        (has_parts || own.contains(&whole)) && !own.iter().any(is_no_result)
    };
    let mut found = Vec::from_iter(output.lines().flat_map(in_line).filter(is_named));
    let mut wordings: HashMap<Vec<String>, (bool, usize)> = HashMap::new();
    found.retain(|it| {
        let (is_kept, uses) = wordings.entry(wording(it)).or_insert_with(|| (is_wanted(it.clause), 0));
        *uses += 1;
        *is_kept
    });
    let last = found.last().map(wording);
    found.retain(|it| wordings[&wording(it)].1 == 1 || Some(wording(it)) == last);
    found.iter().map(|it| it.number).collect()
}

/// Returns the lines that say that there is no route.
pub fn claims(output: Excerpt<'_>) -> impl Iterator<Item = Span> {
    output.lines().filter(|line| is_claim(line.text())).map(|line| line.trimmed().span)
}

/// Returns the counts of a search that a program's output states last, such as `nodes_expanded: 10`.
pub fn stated_counts(output: &str) -> Vec<(&'static str, u64)> {
    let (source, mut counts) = (Source::new("", output), BTreeMap::new());
    for Statistic { clause, number } in source.whole().lines().flat_map(in_line) {
        let clause = clause.text().to_lowercase();
        let words = Vec::from_iter(clause.split(|c: char| !c.is_alphabetic()));
        let name = words.iter().find_map(|&word| match topic_of(word)? {
            Topic::Expanded if word == "popped" => Some("popped"),
            Topic::Expanded if word == "visited" => Some("visited"),
            Topic::Expanded => Some("expanded"),
            Topic::Generated => Some("generated"),
            Topic::Queue => Some("queue"),
            _ => None,
        });
        counts.extend(name.zip(source.at(number).replace(',', "").parse().ok()));
    }
    counts.into_iter().collect()
}
