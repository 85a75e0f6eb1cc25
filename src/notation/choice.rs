//! Answers that pick: yes or no, and multiple choice.

use super::Read;
use super::claim::is_claim;
use super::token::without_comment;
use super::value::agreed;
use crate::source::{Diagnostic, Excerpt};
use std::collections::BTreeSet;

/// Whether the student says that the puzzle can be solved.
pub fn read_solvable(answer: Excerpt) -> Read<bool> {
    agreed(answer, "a yes or a no", "write `yes` or `no`", |line| {
        let text = without_comment(line.text()).to_lowercase();
        let said = text.split([',', '.', ';', ':', '(', '!']).next().unwrap_or_default();
        let said =
            said.split(" because").next().and_then(|said| said.split(" - ").next()).unwrap_or_default();
        let words = said
            .split_whitespace()
            .filter(|word| !["it", "it's", "is", "the", "this", "puzzle", "board"].contains(word));
        let plain = match crate::text::join(words, " ").trim_matches(['"', '\'', '*']) {
            "yes" | "y" | "true" | "solvable" | "possible" | "can be solved" => Some(true),
            "no" | "n" | "false" => Some(false),
            _ if text.trim_end_matches(['.', '!', ' ']).ends_with(" is solvable")
                && text.contains("so ")
                && !text.contains("if ") =>
            {
                return Ok(Some(true));
            }
            _ => None,
        };
        let rest: Vec<&str> =
            text[said.len()..].split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let has = |words: &[&str]| rest.iter().any(|word| words.contains(word));
        let turns = matches!(rest.first(), Some(&("or" | "no" | "yes")))
            || has(&["maybe", "actually", "mean", "wait"]);
        match (plain, is_claim(line.text())) {
            (Some(true), true) if !said.contains("solvable") => {
                Err(Diagnostic::new(line.span, "This says both yes and no."))
            }
            (_, true) => Ok(Some(false)),
            (Some(false), _) if has(&["yes", "solvable"]) && !has(&["not", "only", "if"]) => {
                Err(Diagnostic::new(line.span, "This says both yes and no."))
            }
            (Some(_), _) if turns => Err(Diagnostic::new(line.span, "This leaves the answer open.")),
            _ => Ok(plain),
        }
    })
}

/// The letter of the choice at `index`.
pub fn choice_letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}

/// The places of the chosen choices, each given by its letter, its text or both.
pub fn read_choices(answer: Excerpt, choices: &[String]) -> Read<BTreeSet<usize>> {
    let last = choice_letter(choices.len() - 1);
    let help = format!("write the letter of each choice that you make, from a to {last}");
    agreed(answer, "one of the choices", &help, |line| {
        let text = without_comment(line.text()).trim();
        let unbolded = text
            .strip_prefix("**")
            .and_then(|text| text.strip_suffix("**"))
            .unwrap_or(text)
            .trim_matches(['"', '`']);
        let whole = choice_by_text(text, choices)
            .or_else(|| choice_by_text(unbolded, choices))
            .or_else(|| choice_by_text(unbolded.split_once(" because")?.0.trim_end_matches(','), choices));
        let listed = || unbolded.split([',', ';']).map(|part| choice_by_text(part, choices)).collect();
        if let Some(chosen) = whole.map(|index| BTreeSet::from([index])).or_else(listed) {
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
    })
}

/// Case, spacing and a full stop do not matter; signs do, since `-1` is not `1`.
pub fn choice_by_text(text: &str, choices: &[String]) -> Option<usize> {
    let plain =
        |text: &str| text.to_lowercase().replace(char::is_whitespace, "").trim_end_matches('.').to_owned();
    choices.iter().position(|choice| plain(choice) == plain(text))
}
