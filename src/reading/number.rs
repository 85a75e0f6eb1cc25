//! An answer that is one number: `720`, `6! = 720`, `seven hundred and twenty`.

use super::claim::{is_bare_claim, is_claim};
use super::statement::{LONGEST, Statement, agreed, is_name, is_value, value_of};
use super::sum::check_working;
use super::token::{Token, TokenKind, tokens, without_comment};
use super::topic::{Topic, is_about_another};
use super::vocabulary::Sense;
use super::{Doubt, Read, Reading};
use crate::base::source::{Diagnostic, Excerpt, Span};
use crate::base::text::fold;

/// A count, or the claim that there is no route to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Number(u128),
    NoRoute,
}

/// Reads a number: `6! = 720` gives 720, and `no solution` gives [`Amount::NoRoute`]. A line that names
/// only other topics than those `asked` for is set aside, unless that is `None`.
pub fn read_amount(answer: Excerpt, asked: Option<&[Topic]>) -> Read<Amount> {
    if let Ok(number) = answer.text().parse::<u128>()
        && !answer.text().starts_with('+')
    {
        return Ok(Reading::whole(Amount::Number(number), answer));
    }
    let has_digits =
        answer.lines().any(|line| without_comment(line.text()).contains(|c: char| c.is_ascii_digit()));
    let is_other = |line: Excerpt| {
        let stated = |token: &Token| !token.is(Sense::Reason) && !token.is_mark("(");
        let tokens = Vec::from_iter(tokens(line).unwrap_or_default().into_iter().take_while(stated));
        asked.is_some_and(|asked| is_about_another(&tokens, asked, line.source))
    };
    let has_other = answer.text().len() <= LONGEST && answer.lines().any(is_other);
    let what = if has_other { "the number that is asked for" } else { "a number" };
    agreed(answer, what, "write one whole number in digits", |line| {
        if is_bare_claim(line.text()) || is_claim(line.text()) {
            return Ok(Some((Amount::NoRoute, None)));
        }
        if is_other(line) {
            return Ok(None);
        }
        let statement = Statement::new(line)?;
        // Of `6! = 720`, the side that is a plain number is the answer.
        let sides = statement.stated.split(|token| token.is_mark("="));
        let sides: Vec<_> = sides.map(|side| plain_number(side, line, has_digits)).collect();
        let mut values = sides.iter().flatten().flatten();
        let Some(&number) = values.next() else {
            return sides.into_iter().find(Result::is_err).unwrap_or(Ok(None)).map(|_| None);
        };
        if values.any(|other| *other != number) {
            return Err(Diagnostic::new(line.span, "This gives two different numbers."));
        }
        // Several numbers in brackets are the working. One alone may be the answer that was meant.
        if let [other] = Vec::from_iter(statement.bracketed.iter().filter(|token| is_value(token)))[..]
            && !confirms(other, &statement.bracketed, number, line)
        {
            return Err(Diagnostic::new(other.span, "There is more than one number here."));
        }
        let beside = statement
            .explaining_values()
            .find(|token| value_of(token).is_some_and(|n| u128::from(n) != number));
        let doubt = check_working(&statement, (number as f64, 0.0), line)?;
        Ok(Some((Amount::Number(number), doubt.or(beside.map(|token| (token.span, Doubt::SetAside))))))
    })
}

/// Whether brackets with one number in them come to `number`: `(twice 360)`, `(half of 720)`, `(6!)`.
fn confirms(other: &Token, bracketed: &[Token], number: u128, line: Excerpt) -> bool {
    let has =
        |word: &str| bracketed.iter().any(|token| line.source.at(token.span).eq_ignore_ascii_case(word));
    value_of(other).map(u128::from).is_some_and(|other| match () {
        () if has("twice") || has("double") => number == 2 * other,
        () if has("half") => number.checked_mul(2) == Some(other),
        () if has("!") || has("factorial") => (1..=other).try_fold(1, u128::checked_mul) == Some(number),
        () => number == other,
    })
}

/// Returns the one number among the tokens. Fails if there are several, or a sign changes its value.
fn plain_number(tokens: &[Token], line: Excerpt, has_digits: bool) -> Result<Option<u128>, Diagnostic> {
    let text = |token: Token| line.source.at(token.span);
    let mut found: Vec<(u128, Span)> = Vec::new();
    let mut at = 0;
    while let Some(&token) = tokens.get(at) {
        let (value, length) = match token.kind {
            TokenKind::Number(_) | TokenKind::Fraction => grouped_digits(&tokens[at..], line)?,
            // In an answer that has digits, `one` is usually not a number, as in `each one`.
            TokenKind::Word(Sense::Number(n)) if !has_digits || n != 1 => spelt_number(&tokens[at..], line),
            _ => {
                at += 1;
                continue;
            }
        };
        let (before, last, after) =
            (at.checked_sub(1).map(|i| tokens[i]), tokens[at + length - 1], tokens.get(at + length));
        // The 3 of `P + 3S` is part of a formula.
        let is_term = matches!(tokens[..at], [.., name, sign]
            if sign.is_mark("+") && (matches!(name.kind, TokenKind::Word(_)) || name.is_mark(")")));
        // `5e3`, `5x` and `5th` are no plain numbers.
        let has_suffix = after.is_some_and(|&word| {
            matches!(word.kind, TokenKind::Word(_)) && last.touches(word) && text(word).len() <= 2
        });
        if is_term
            || before.is_some_and(|sign| sign.is_mark("/÷×^"))
            || has_suffix
            || before.is_some_and(|sign| sign.is_mark("-") && sign.touches(token))
            || after.is_some_and(|&sign| sign.is_mark("+") || (sign.is_mark("!^") && last.touches(sign)))
            || after
                .is_some_and(|&word| text(word).eq_ignore_ascii_case("k") || fold(text(word)) == "hundred")
        {
            return Err(Diagnostic::new(line.span, "A sign makes this something other than a plain number."));
        }
        if !is_name(tokens, at, line) {
            found.push((value, token.span.to(last.span)));
        }
        at += length;
    }
    let is_sum =
        found.len() > 1 && tokens.iter().any(|token| token.is_mark("+*/×÷⋅∗^") || text(*token) == "x");
    match found.iter().find(|(value, _)| *value != found[0].0 || is_sum) {
        Some((_, span)) => Err(Diagnostic::new(*span, "There is more than one number here.")),
        None => Ok(found.first().map(|(value, _)| *value)),
    }
}

/// Parses `181440`, `181,440`, `181 440` or `1.814.400`. Returns the value and how many tokens it takes.
pub(super) fn grouped_digits(tokens: &[Token], line: Excerpt) -> Result<(u128, usize), Diagnostic> {
    let start = tokens[0].span.start();
    let rest = &line.source.text.as_bytes()[start..line.span.end()];
    let digits_at = |at: usize| rest[at.min(rest.len())..].iter().take_while(|b| b.is_ascii_digit()).count();
    let first = digits_at(0);
    let mut end = first;
    while first <= 3
        && rest[0] != b'0'
        && digits_at(end + 1) == 3
        && b",. '".contains(&rest[end])
        && rest[end] == rest[first]
    {
        end += 4;
    }
    let span = Span::new(start, start + end);
    let decimals = line.source.at(tokens[0].span).len() > first;
    match tokens[0].kind {
        // `181.440` is whole in some countries and not in others.
        _ if decimals && end > first => {
            Err(Diagnostic::new(span, "The dot may separate thousands or decimals."))
        }
        TokenKind::Number(whole) if decimals && whole < u32::MAX => Ok((whole.into(), 1)),
        _ if decimals => Err(Diagnostic::new(tokens[0].span, "This is not a whole number.")),
        _ => match line.source.at(span).replace([',', '.', ' ', '\''], "").parse() {
            Ok(value) => {
                Ok((value, tokens.iter().take_while(|token| token.span.start() < span.end()).count()))
            }
            Err(_) => Err(Diagnostic::new(span, "This number is too large.")),
        },
    }
}

/// Parses `seven hundred and twenty`. Returns the value and how many tokens it takes.
fn spelt_number(tokens: &[Token], line: Excerpt) -> (u128, usize) {
    let (mut value, mut length) = (0, 0);
    // The next word's value must be below this: after `twenty`, it is ten.
    let mut room = 100;
    for (i, token) in tokens.iter().enumerate() {
        match (token.kind, fold(line.source.at(token.span)).as_str()) {
            (TokenKind::Word(Sense::Number(n)), _) if n < room => {
                value += u128::from(n);
                room = if n >= 20 { 10 } else { 0 };
            }
            (_, "hundred") if value < 10 => (value, room) = (value * 100, 100),
            (_, "and") if room == 100 => continue,
            (TokenKind::Mark('-'), _) if room == 10 => continue,
            _ => break,
        }
        length = i + 1;
    }
    (value, length)
}
