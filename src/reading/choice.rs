//! Answers that are a yes or a no, or letters of a multiple choice.

use super::claim::is_claim;
use super::statement::{agreed, left_open};
use super::token::{Token, TokenKind, tokens, without_comment};
use super::vocabulary::{Caveat, Sense, sense};
use super::{Doubt, Read, Reading};
use crate::base::source::{Diagnostic, Excerpt, Span};
use std::collections::BTreeSet;

/// The most commas and semicolons in a list of choices.
const MOST_PARTS: usize = 200;

/// Reads whether the puzzle can be solved: `Yes, it is solvable` gives `true`, and `no solution` `false`.
pub fn read_solvable(answer: Excerpt) -> Read<bool> {
    agreed(answer, "a yes or a no", "write `yes` or `no`", |line| {
        let Some(said) = solvable_on(line)? else { return Ok(None) };
        // `Yes, but it cannot reach the goal.`
        let tokens = tokens(line)?;
        let mut stated = tokens.iter().take_while(|token| said && !token.is(Sense::Reason));
        let is_denied = stated.any(|token| token.caveat() == Some(Caveat::Denial));
        Ok(Some((said, is_denied.then_some((line.span, Doubt::MayChangeAnswer)))))
    })
}

/// Returns the yes or no on one line, if it has one.
fn solvable_on(line: Excerpt) -> Result<Option<bool>, Diagnostic> {
    let lower = without_comment(line.text()).to_lowercase();
    let is_filler = |words: &str| words.split_whitespace().all(|word| sense(word) == Sense::Filler);
    let text = match lower.split_once("answer") {
        Some((before, after)) if is_filler(before) => after.trim_start_matches([':', '=', ' ']),
        // What stands before a colon is a label if a word alone follows: `Solvable (y/n): n`.
        _ => match lower.rsplit_once(':').map(|(_, word)| word.trim()) {
            Some(word @ ("y" | "n")) => word,
            _ => &lower,
        },
    };
    // `No. of inversions = 4`
    if text.starts_with("no. of ") {
        return Ok(None);
    }
    let said = text.split([',', '.', ';', ':', '(', '!']).next().unwrap_or_default();
    let said = said.split(" because").next().and_then(|said| said.split(" - ").next()).unwrap_or_default();
    let words = said
        .split_whitespace()
        .filter(|word| !["it", "it's", "is", "the", "this", "puzzle", "board"].contains(word));
    let concludes = text.trim_end_matches(['.', '!', ' ']).ends_with(" is solvable")
        && text.contains("so ")
        && !text.contains("if ");
    let plain = match crate::base::text::join(words, " ").trim_matches(['"', '\'', '*']) {
        "yes" | "y" | "true" | "solvable" | "possible" | "can be solved" => Some(true),
        "no" | "n" | "false" => Some(false),
        _ => concludes.then_some(true),
    };
    let rest: Vec<&str> =
        text[said.len()..].split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let has = |words: &[&str]| rest.iter().any(|word| words.contains(word));
    let both = || Err(Diagnostic::new(line.span, "This says both yes and no."));
    let said = match (plain, is_claim(line.text())) {
        (Some(true), true) if !said.contains("solvable") => return both(),
        (_, true) => false,
        (Some(false), _) if has(&["yes", "solvable"]) && !has(&["not", "only", "if"]) => return both(),
        (Some(true), _) if matches!(rest[..], ["no" | "not", ..]) => return both(),
        (Some(said), _) => said,
        (None, _) => return Ok(None),
    };
    let tokens = tokens(line)?;
    let reason = tokens.iter().position(|token| token.is(Sense::Reason)).unwrap_or(tokens.len());
    let opens = |&(at, token): &(usize, &Token)| match token.caveat() {
        Some(Caveat::Correction) => !line.source.at(token.span).eq_ignore_ascii_case("sorry") || at > 0,
        Some(Caveat::Hedge) => at < reason,
        _ => token.is_mark("?") && at + 1 == tokens.len(),
    };
    tokens.iter().enumerate().find(opens).map_or(Ok(Some(said)), |(_, token)| Err(left_open(token.span)))
}

/// Returns the letter of the choice at `index`: `a` for 0.
pub fn choice_letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}

/// Reads the indexes of the chosen choices, each given by its letter, its text or both: `a and c` gives 0
/// and 2.
pub fn read_choices(answer: Excerpt, choices: &[String]) -> Read<BTreeSet<usize>> {
    let last = choice_letter(choices.len() - 1);
    let help = format!("write the letter of each choice that you make, from a to {last}");
    // Moodle begins a line with `;` for each further ticked box.
    if answer.text().contains("\n;")
        && let Some(chosen) = ticked(answer.text(), choices)
    {
        let lines = Vec::from_iter(answer.lines().map(|line| line.trimmed().span));
        return Ok(Reading::new(chosen, answer, &lines, &[]));
    }
    agreed(answer, "one of the choices", &help, |line| {
        let Some(chosen) = choices_on(line, choices)? else { return Ok(None) };
        let beside = check_reason(line, &chosen, choices)?;
        Ok(Some((chosen, beside.map(|reason| (reason, Doubt::SetAside)))))
    })
}

/// Checks what follows `because`. Fails if it takes the answer back or adds a letter to it, and returns its
/// span if it names another choice in words.
fn check_reason(
    line: Excerpt,
    chosen: &BTreeSet<usize>,
    choices: &[String],
) -> Result<Option<Span>, Diagnostic> {
    let tokens = tokens(line)?;
    let Some(start) = tokens.iter().position(|token| token.is(Sense::Reason)) else { return Ok(None) };
    if choice_by_text(line.text(), choices).is_some() {
        return Ok(None);
    }
    let others = || (0..choices.len()).filter(|index| !chosen.contains(index));
    for (at, token) in tokens.iter().enumerate().skip(start) {
        let letter = line.source.at(token.span).to_lowercase();
        // `a` before a word is the article, and `A*` a name.
        let next = tokens.get(at + 1);
        let is_word = next.is_some_and(|next| {
            next.is_mark("*(")
                || letter == "a"
                    && matches!(next.kind, TokenKind::Word(_) | TokenKind::Number(_))
                    && !next.is(Sense::Reason)
                    && !next.is(Sense::Verb)
        });
        let adds = !is_word && others().any(|index| letter == choice_letter(index).to_string());
        if adds || token.caveat() == Some(Caveat::Correction) {
            return Err(left_open(token.span));
        }
    }
    let reason = Span::new(tokens[start].span.start(), line.span.end());
    let text = line.source.at(reason).to_lowercase();
    Ok(others().any(|index| text.contains(&choices[index].to_lowercase())).then_some(reason))
}

/// Returns the choices on one line, if it has any.
fn choices_on(line: Excerpt, choices: &[String]) -> Result<Option<BTreeSet<usize>>, Diagnostic> {
    let text = without_comment(line.text()).trim();
    let unbolded = text
        .strip_prefix("**")
        .and_then(|text| text.strip_suffix("**"))
        .unwrap_or(text)
        .trim_matches(['"', '`']);
    let whole = choice_by_text(text, choices)
        .or_else(|| choice_by_text(unbolded, choices))
        .or_else(|| choice_by_text(unbolded.split_once(" because")?.0.trim_end_matches(','), choices));
    if let Some(chosen) = whole.map(|index| BTreeSet::from([index])).or_else(|| ticked(unbolded, choices)) {
        return Ok(Some(chosen));
    }
    let text = unbolded.trim_start_matches("- ");
    let by_letter = |word: &str| {
        (0..choices.len())
            .find(|&i| word.len() == 1 && word.to_ascii_lowercase().starts_with(choice_letter(i)))
    };
    let lower = text.to_lowercase();
    let stated = lower.split("because").next().unwrap_or_default();
    let words: Vec<&str> = stated
        .split(|c: char| c.is_whitespace() || ",;:.()[]&|'\"".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    let padding = ["and", "the", "my", "answer", "is", "option", "choice", "i", "choose"];
    let letters = words.iter().filter(|word| by_letter(word).is_some() || !padding.contains(word));
    if let Some(chosen) = letters.map(|word| by_letter(word)).collect::<Option<BTreeSet<usize>>>() {
        return Ok(Some(chosen).filter(|chosen| !chosen.is_empty()));
    }
    let rest = text
        .trim_start_matches(['(', '['])
        .get(1..)
        .unwrap_or_default()
        .trim_start_matches([')', ']', '.', ':', '-', ' ']);
    match words.first().and_then(|word| by_letter(word)) {
        Some(index) if choice_by_text(rest, choices) == Some(index) => Ok(Some(BTreeSet::from([index]))),
        _ => Err(Diagnostic::new(line.span, "This is not one of the choices.")),
    }
}

/// Reads the texts of several choices as a form lists the ticked boxes, with commas or semicolons between them. A
/// choice may hold a comma itself, so the longest that fits is taken. Each may have its letter before it.
fn ticked(text: &str, choices: &[String]) -> Option<BTreeSet<usize>> {
    let parts = Vec::from_iter(text.split_inclusive([',', ';']).take(MOST_PARTS + 1));
    let (mut rest, mut chosen) = (&parts[..], BTreeSet::new());
    let choice = |parts: &[&str]| {
        let text = parts.concat();
        let text = text.trim_end_matches([',', ';']).trim();
        let lettered = || {
            let (letter, text) = text.trim_start_matches('(').split_once([')', '.'])?;
            choice_by_text(text, choices)
                .filter(|&index| letter.to_lowercase() == choice_letter(index).to_string())
        };
        choice_by_text(text, choices).or_else(lettered)
    };
    let longest = choices.iter().map(|choice| choice.matches([',', ';']).count() + 1).max()?;
    while !rest.iter().all(|part| part.trim().is_empty()) {
        let (length, index) = (1..=longest.min(rest.len()))
            .rev()
            .find_map(|length| Some((length, choice(&rest[..length])?)))?;
        chosen.insert(index);
        rest = &rest[length..];
    }
    Some(chosen).filter(|chosen| !chosen.is_empty() && parts.len() <= MOST_PARTS)
}

/// Returns the index of the choice with this text. Case, spacing and a final full stop do not matter, but
/// signs do, since `-1` is not `1`.
pub fn choice_by_text(text: &str, choices: &[String]) -> Option<usize> {
    let plain =
        |text: &str| text.to_lowercase().replace(char::is_whitespace, "").trim_end_matches('.').to_owned();
    choices.iter().position(|choice| plain(choice) == plain(text))
}
