//! The command line's messages, in words for someone who has no command line.

use crate::base::text::join;

/// Where the page offers what a flag does.
const PLACES_OF_FLAGS: [(&str, &str); 10] = [
    ("--matches ", ""),
    ("--marks", "To use it again, choose it under “Carry on from earlier marks”."),
    ("give that file too", "To grade it, choose that file too, beside the folder."),
    (
        "`grade check`",
        "If these are one student's files, put them into a zip or a folder with the student's name.",
    ),
    ("--match", "Say whose work it is under “2. Grade”."),
    ("--groups", "For work in groups, choose a list of the groups under “2. Grade”."),
    ("--read-column", "To change that, open “Change how the files are read” under “2. Grade”."),
    ("--dates", "To change that, open “Change how the files are read” under “2. Grade”."),
    ("--scale", "You can scale the scores under “4. Hand back”."),
    ("--rubric", "Check that the right homework and the right folder are chosen."),
];

/// Returns the clause with a capital and a full stop. A file's name keeps its case.
pub fn sentence(clause: &str) -> String {
    let first_word = clause.split(' ').next().unwrap_or_default();
    let mut text = clause.to_owned();
    if first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    if text.is_empty() || text.ends_with(['.', '?', ':']) { text } else { text + "." }
}

/// Replaces each sentence that names a flag with where the page offers the same. A flag in brackets goes with them.
pub fn without_flags(message: &str) -> String {
    let plain = |sentence: &str| {
        let in_brackets =
            sentence.split_once(" (--").and_then(|(before, rest)| Some((before, rest.split_once(')')?.1)));
        match (in_brackets, PLACES_OF_FLAGS.iter().find(|(flag, _)| sentence.contains(flag))) {
            (Some((before, after)), _) => format!("{before}{after}"),
            (None, Some((_, place))) => format!("{place} "),
            (None, None) => sentence.to_owned(),
        }
    };
    let message = message.replace("(by --read-column)", "(your choice)");
    let lines = message.lines().map(|line| line.split_inclusive(". ").map(plain).collect::<String>());
    join(lines.map(|line| line.trim_end().to_owned()), "\n")
}

/// Returns an error's message in sentences. If all its advice is for a terminal, `otherwise` takes its place.
pub fn plain_error(message: &str, otherwise: &str) -> String {
    let is_for_a_terminal = |help: &str| ["--", "`grade ", "the path"].iter().any(|sign| help.contains(sign));
    let (mut lines, mut has_advice) = (Vec::new(), false);
    for line in message.lines() {
        match line.strip_prefix("help: ") {
            Some(help) if is_for_a_terminal(help) => {}
            Some(help) => {
                lines.push(sentence(help));
                has_advice = true;
            }
            // A quoted line of a file.
            None if line.starts_with([' ', '|']) || line.contains(" | ") => lines.push(line.into()),
            None => {
                let after_flag = line.split_once(": ").filter(|_| line.starts_with("--"));
                lines.push(sentence(after_flag.map_or(line, |(_, rest)| rest)));
            }
        }
    }
    lines.extend((!has_advice).then(|| otherwise.to_owned()));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::{plain_error, without_flags};

    #[test]
    fn a_flag_gives_way_to_the_place_in_the_page() {
        assert_eq!(
            without_flags("It is worth 5, and the rubric 10. Change one, or give --scale."),
            "It is worth 5, and the rubric 10. You can scale the scores under “4. Hand back”."
        );
        assert_eq!(without_flags("1 cell rests on answers (--scale leaves it)"), "1 cell rests on answers");
        assert_eq!(without_flags("Keep them in a file, and add `--matches FILE`."), "");
        assert_eq!(plain_error("a.csv is empty\nhelp: leave out --sheet", "Look."), "a.csv is empty.\nLook.");
    }
}
