//! Rules for all short answers: a line states a value and may explain it, but must not take it back.

use super::token::{Token, TokenKind, tokens};
use super::vocabulary::{Caveat, LONGEST_REMARK, Sense, senses};
use super::{Aside, Doubt, Read, Reading};
use crate::base::source::{Diagnostic, Excerpt, Span};

/// The longest short answer, in bytes. It is far more than any real one with its explanation.
pub const LONGEST: usize = 1 << 16;

/// Punctuation that leaves a value as it is, or that the reader of numbers deals with.
const PLAIN_MARKS: &str = ".,:;=()[]{}|*-_#!&$/\\+^×÷⋅∗−–>─•·";

/// A line's value, and the text beside it that may have been meant as the answer.
pub type Stated<T> = Option<(T, Option<(Span, Doubt)>)>;

/// Reads each line with `read_line`. The lines that hold a value must agree, and the rest are set aside.
/// `what` names the kind of answer in messages, such as `a number`. Only the other lines are searched for
/// caveats: `read_line` must itself refuse a line such as `not 5` or `5 or 6`, as [`Statement::new`] does.
pub fn agreed<T: PartialEq>(
    answer: Excerpt,
    what: &str,
    help: &str,
    read_line: impl Fn(Excerpt) -> Result<Stated<T>, Diagnostic>,
) -> Read<T> {
    let answer_end = statistics_start(answer).unwrap_or(answer.span.end());
    let (own, figures) =
        (Span::new(answer.span.start(), answer_end), Span::new(answer_end, answer.span.end()));
    if own.range().len() > LONGEST {
        return Err(Diagnostic::new(answer.span, format!("This is far too long for {what}.")).help(help));
    }
    let (mut value, mut doubt, mut remark, mut used) = (None, None, None, Vec::new());
    for line in answer.source.excerpt(own).lines().map(Excerpt::trimmed) {
        let Some((found, beside)) = read_line(line).map_err(|problem| problem.help(help))? else {
            remark = remark.or(takes_back(line)?);
            if value.is_some() && tokens(line)?.iter().any(|token| token.caveat() == Some(Caveat::Correction))
            {
                doubt = Some((line.span, Doubt::MayChangeAnswer));
            }
            continue;
        };
        if value.as_ref().is_some_and(|first| *first != found) {
            let problem = Diagnostic::new(line.span, "This is a second, different answer.");
            return Err(problem.help("keep only the one that you mean"));
        }
        value = Some(found);
        doubt = doubt.or(beside);
        used.push(line.span);
    }
    let value =
        value.ok_or_else(|| Diagnostic::nothing_in(answer, format!("This is not {what}.")).help(help))?;
    match remark {
        Some(word) => Err(left_open(word).help(help)),
        None => Ok(Reading::new(value, answer, &used, &[(figures, Aside::Figures)]).doubting(doubt)),
    }
}

/// Returns the offset at which a program's statistics begin, below an answer that follows its own label.
/// For `cost_of_path: 3` above `nodes_expanded: 12`, that is the start of the second line.
fn statistics_start(answer: Excerpt) -> Option<usize> {
    let before = answer.source.text[..answer.span.start()].trim_end_matches([' ', '\t']);
    let (first, rest) = answer.text().split_once('\n').filter(|_| before.ends_with([':', '=']))?;
    let is_statistic = |line: &str| {
        let Some((name, _)) = line.split_once([':', '=']) else { return line.trim().is_empty() };
        let senses = Vec::from_iter(senses(name));
        // `total: 9` and `final_answer: 9` may be the answer; `total time: 9` is about something else.
        let is_variable = name.contains('_') && senses.last() != Some(&Sense::Route);
        let is_figure = senses.len() > 1 && (is_variable || senses.contains(&Sense::Statistic));
        (is_figure && !senses.contains(&Sense::Caveat(Caveat::Correction)))
            || ["time", "nodes", "memory"].iter().any(|word| name.trim().eq_ignore_ascii_case(word))
    };
    let is_figure = first.trim().parse::<f64>().is_ok();
    (is_figure && rest.lines().all(is_statistic)).then(|| answer.span.end() - rest.len())
}

/// Returns the word by which a short line, such as `no, wait`, takes back an answer on another line.
fn takes_back(line: Excerpt) -> Result<Option<Span>, Diagnostic> {
    let tokens = tokens(line)?;
    let stated = tokens.iter().take_while(|token| !token.is(Sense::Reason));
    let mut caveats = stated.filter(|token| token.caveat().is_some_and(|caveat| caveat != Caveat::Qualifier));
    Ok(caveats.next().filter(|_| tokens.len() <= LONGEST_REMARK).map(|token| token.span))
}

pub fn left_open(span: Span) -> Diagnostic {
    Diagnostic::new(span, "This leaves the answer open.")
}

/// Returns a token's value, whether it is `7` or `seven`.
pub fn value_of(token: &Token) -> Option<u32> {
    if let TokenKind::Word(Sense::Number(n)) = token.kind { Some(n.into()) } else { token.number() }
}

pub fn is_value(token: &Token) -> bool {
    value_of(token).is_some() || token.kind == TokenKind::Fraction
}

/// Whether the number at `at` is part of a name, such as `h2` or `8-puzzle`.
pub fn is_name(tokens: &[Token], at: usize, line: Excerpt) -> bool {
    let text = |token: &Token| line.source.at(token.span);
    let ends_word = |word: &Token| {
        matches!(word.kind, TokenKind::Word(_)) && word.touches(tokens[at]) && text(word) != "x"
    };
    let names_puzzle =
        |word: &Token| tokens[at + 1].is_mark("-") && text(word).eq_ignore_ascii_case("puzzle");
    tokens[..at].last().is_some_and(ends_word) || tokens.get(at + 2).is_some_and(names_puzzle)
}

/// One line of a short answer, in three parts: `360 (half of 720), because of parity`.
pub struct Statement {
    pub stated: Vec<Token>,
    pub bracketed: Vec<Token>,
    pub reason: Vec<Token>,
}

impl Statement {
    /// Splits the line. Fails if a word or a sign could change its value.
    pub fn new(line: Excerpt) -> Result<Statement, Diagnostic> {
        let mut stated = tokens(line)?;
        let reason =
            stated.split_off(stated.iter().position(|token| token.is(Sense::Reason)).unwrap_or(stated.len()));
        let mut bracketed = Vec::new();
        if let Some(at) = stated.iter().position(|token| token.is_mark("("))
            && let Some(length) = stated[at..].iter().rposition(|token| token.is_mark(")"))
            && stated[..at].iter().any(is_value)
            && !stated[at..].iter().any(|token| token.is_mark("="))
        {
            bracketed = stated.drain(at..=at + length).skip(1).take(length - 1).collect();
        }
        let statement = Statement { stated, bracketed, reason };
        match statement.caveat(line).filter(|_| statement.stated.iter().any(is_value)) {
            Some(token) => Err(left_open(token.span)),
            None => Ok(statement),
        }
    }

    /// Returns the first word or sign that could change the stated value.
    fn caveat(&self, line: Excerpt) -> Option<&Token> {
        let is_sign = |token: &Token| {
            let is_unequal = token.is_mark("!")
                && line.source.text[token.span.end()..].starts_with('=')
                && !line.source.text[..token.span.start()].ends_with(|c: char| c.is_ascii_digit());
            matches!(token.kind, TokenKind::Mark(mark) if !PLAIN_MARKS.contains(mark))
                || is_unequal
                || line.source.at(token.span) == ">"
        };
        // Brackets with numbers in them show the working, where `twice` and `half` are harmless.
        let is_working = self.bracketed.iter().any(is_value);
        let opens_brackets = |&(at, token): &(usize, &Token)| match token.caveat() {
            Some(Caveat::Correction | Caveat::Hedge) => true,
            Some(Caveat::Denial) => at == 0,
            Some(Caveat::Repeat | Caveat::Qualifier) => !is_working,
            None => token.is_mark("?"),
        };
        (self.stated.iter().find(|token| token.caveat().is_some() || is_sign(token)))
            .or(self.bracketed.iter().enumerate().find(opens_brackets).map(|(_, token)| token))
            .or(self.reason.iter().find(|token| token.caveat() == Some(Caveat::Correction)))
    }

    /// Returns the numbers in the brackets and in the reason, except `one`, which is seldom a number there.
    pub fn explaining_values(&self) -> impl Iterator<Item = &Token> {
        self.bracketed
            .iter()
            .chain(&self.reason)
            .filter(|token| is_value(token) && !token.is(Sense::Number(1)))
    }
}
