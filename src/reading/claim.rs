//! The claim that there is no route.

use super::token::without_comment;

/// The claims, as [`key_words`] leaves them.
const CLAIMS: &[&str] = &[
    "no solution",
    "no solutions",
    "no route",
    "no path",
    "no sequence moves",
    "no way",
    "unsolvable",
    "unsolveable",
    "insolvable",
    "insoluble",
    "unsoluble",
    "nosolution",
    "non solvable",
    "not solvable",
    "not solveable",
    "isnt solvable",
    "impossible",
    "not possible",
    "unreachable",
    "not reachable",
    "cannot solved",
    "cant solved",
    "not solved",
    "cannot reached",
    "cannot done",
    "cant done",
    "solution not",
    "route not",
    "path not",
    "solution doesnt",
    "route doesnt",
    "path doesnt",
    "not have solution",
    "doesnt have solution",
];

/// Words that do not change a claim's meaning.
const PADDING: &[&str] = &[
    "a",
    "an",
    "the",
    "this",
    "that",
    "it",
    "its",
    "there",
    "theres",
    "is",
    "was",
    "has",
    "be",
    "can",
    "does",
    "to",
    "for",
    "of",
    "from",
    "so",
    "therefore",
    "sorry",
    "given",
    "puzzle",
    "board",
    "state",
    "start",
    "initial",
    "instance",
    "configuration",
    "problem",
    "input",
    "goal",
    "exists",
    "exist",
    "found",
    "solve",
    "reach",
    "valid",
    "legal",
    "such",
    "i",
    "think",
];

/// Whether the whole answer is a word such as `None` or `-1`. Beside other text such a word is not trusted,
/// since a program prints it for many reasons.
pub fn is_bare_claim(answer: &str) -> bool {
    let answer = answer.trim().trim_end_matches(['.', '!']);
    ["none", "null", "-1", "false", "failure", "cutoff"].iter().any(|word| answer.eq_ignore_ascii_case(word))
}

/// Whether the line says that there is no route: `The puzzle cannot be solved`, `solvable: false`.
pub fn is_claim(line: &str) -> bool {
    if line.len() > 300 || line.bytes().filter(u8::is_ascii_alphabetic).count() < 6 {
        return false;
    }
    let line =
        without_comment(line).to_lowercase().replace('\'', "").replace("because", ",").replace("since", ",");
    // A search that gave up has not shown that there is no route.
    if ["gave up", "give up", "time", "limit", "memory", "within", "yet"]
        .iter()
        .any(|word| line.contains(word))
    {
        return false;
    }
    let line = line.replace(" - ", ",").replace(" due ", ",").replace(" as ", ",").replace('?', "?:");
    let clauses: Vec<String> =
        line.split([':', '=', ',', '.', ';', '(']).map(key_words).filter(|c| !c.is_empty()).collect();
    clauses.iter().enumerate().any(|(i, clause)| {
        let denied = clauses.get(i + 1).is_some_and(|next| ["no", "false", "0"].contains(&next.as_str()));
        match clause.as_str() {
            "solvable" | "solvable?" => denied,
            clause => {
                !denied
                    && CLAIMS
                        .contains(&clause.strip_suffix(" possible").filter(|c| *c != "not").unwrap_or(clause))
            }
        }
    })
}

/// Returns the clause without its padding: `there is no valid route` gives `no route`.
fn key_words(clause: &str) -> String {
    let words = clause.split(|c: char| !c.is_alphanumeric() && c != '?');
    crate::base::text::join(words.filter(|word| !word.is_empty() && !PADDING.contains(word)), " ")
}

/// Whether the line gives the route of no moves in words: `no moves`, `Route: already solved`.
pub fn says_no_moves(line: &str) -> bool {
    let said = line.rsplit(':').next().unwrap_or(line).trim().trim_end_matches(['.', '!']);
    ["[ ]", "no moves", "0 moves", "already solved"].iter().any(|words| said.eq_ignore_ascii_case(words))
}
