//! From all that may answer a question to its one mark. Two different answers are never chosen between.

use super::locate::{Candidate, Located};
use crate::decode::Refusal;
use crate::fingerprint::Fingerprint;
use crate::gradebook::Disclosure::Marks;
use crate::gradebook::{Answer, Feedback, Verdict};
use crate::notation::{Reading, is_blank};
use crate::points::Points;
use crate::rubric::Question;
use crate::source::{Diagnostic, Excerpt};
use crate::text::{clip, join, list, one_line, printable};

/// Characters of an answer that the outputs quote.
const QUOTED: usize = 2000;
const QUOTED_ESSAY: usize = 20_000;
const QUOTED_READING: usize = 160;

pub fn settle(question: &Question, located: &Located, at: usize) -> Answer {
    let (mut texts, mut refused, mut prints) = (Vec::new(), Vec::new(), Vec::new());
    for candidate in &located.candidates[at] {
        match candidate {
            Candidate::Text { source, span } => {
                let text = located.sources[*source].excerpt(*span);
                let blank = if question.is_essay() { text.text().trim().is_empty() } else { is_blank(text) };
                let print = Fingerprint::of_text(text.text());
                if !blank && !prints[prints.len().saturating_sub(8)..].contains(&print) {
                    texts.push(text);
                    prints.push(print);
                }
            }
            Candidate::Refused { path, refusal, fingerprint } => {
                refused.push((one_line(path), refusal));
                prints.push(*fingerprint);
            }
        }
    }
    let broken = refused.iter().find(|(_, refusal)| **refusal != Refusal::Empty);
    let mut answer = match (texts.is_empty(), broken.or(refused.first())) {
        (false, _) => judge_texts(question, &texts),
        (true, Some((path, Refusal::Empty))) => missing(format!("The file {path} is empty.")),
        (true, Some((path, refusal))) => {
            let reason = format!("The file {path} {}.", refusal.reason());
            Answer {
                place: Some(path.to_string()),
                ..unreadable(format!("{reason}\nhelp: hand in the answer as a plain text file"), &reason)
            }
        }
        (true, None) if located.candidates[at].is_empty() => missing(where_to_answer(question)),
        (true, None) => missing("The answer was left empty.".into()),
    };
    if answer.verdict.loses_points() && answer.review.is_none() {
        for (_, print, reason) in located.near_misses.iter().filter(|(question, ..)| *question == at).take(1)
        {
            answer.feedback.add(Marks, format!("It was not read, but {reason}."));
            answer.review = Some(reason.clone());
            prints.push(*print);
        }
        if let Some((path, refusal)) = broken {
            answer.review = Some(format!("{path} may hold another answer, but {}", refusal.reason()));
        }
    }
    answer.fingerprint = match prints[..] {
        [only] => only,
        _ => Fingerprint::of(&prints.iter().map(Fingerprint::bytes).collect::<Vec<_>>()),
    };
    answer
}

fn where_to_answer(question: &Question) -> String {
    let id = &question.column.id;
    let file = question.file.clone().unwrap_or_else(|| format!("{id}.txt"));
    format!("No answer was found. Put it in {file}, or after `{id}:` in answers.txt.")
}

fn missing(why: String) -> Answer {
    Answer::new(Verdict::Missing, Points::ZERO, Feedback::new(Marks, why))
}

fn unreadable(explanation: String, review: &str) -> Answer {
    Answer {
        review: Some(review.to_owned()),
        ..Answer::new(Verdict::Unreadable, Points::ZERO, Feedback::new(Marks, explanation))
    }
}

fn refuse(problem: Diagnostic, text: Excerpt) -> Answer {
    unreadable(problem.render(text.source), &problem.message)
}

fn judge_texts(question: &Question, texts: &[Excerpt]) -> Answer {
    let first = texts[0];
    let (mut answer, read_from) = match question.kind.judge(first) {
        Ok(Reading { mut value, span, aside }) => {
            if !aside.is_empty() {
                let lines: Vec<String> =
                    aside.iter().take(1000).map(|&span| first.source.lines(span)).collect();
                value.feedback.aside = Some(list(&lines, 6));
            }
            (value, span)
        }
        Err(problem) => (refuse(problem, first), first.span),
    };
    let is_same = |other: &Answer| {
        other.identity == answer.identity && (answer.identity.is_some() || other.read == answer.read)
    };
    let differs = |other: &&Excerpt| !question.kind.judge(**other).is_ok_and(|other| is_same(&other.value));
    if let Some(&other) = texts[1..].iter().find(differs) {
        let message =
            format!("This question is also answered, differently, in {}.", first.source.place(first.span));
        answer =
            refuse(Diagnostic::new(other.span, message).help("keep only the answer that you mean"), other);
    }
    if let Some(read) = answer.read.as_mut().filter(|read| read.len() > QUOTED_READING) {
        *read = clip(read, QUOTED_READING).into_owned();
    }
    let most = if question.is_essay() { QUOTED_ESSAY } else { QUOTED };
    let quoted = |text: &Excerpt| printable(&clip(text.trimmed().text(), most)).into_owned();
    (answer.place, answer.text) = match texts {
        [only] => (Some(only.source.place(read_from)), quoted(only)),
        _ => {
            let places: Vec<String> = texts.iter().take(4).map(|text| text.source.place(text.span)).collect();
            let parts = places.iter().zip(texts).map(|(place, text)| format!("[{place}]\n{}", quoted(text)));
            (Some(places.join("; ")), join(parts, "\n\n"))
        }
    };
    answer
}
