//! Works out the arithmetic that stands beside a number: `6! / 2 = 360`, `5 (1 + 1 + 3)`.

use super::Doubt;
use super::number::grouped_digits;
use super::statement::{Statement, is_name, is_value};
use super::token::{Token, TokenKind};
use crate::base::source::{Diagnostic, Excerpt, Span};

/// The most numbers and signs in a sum. It also bounds how deep the brackets nest.
const LONGEST: usize = 400;
/// The largest number whose factorial is finite.
const LARGEST_FACTORIAL: f64 = 170.0;

#[derive(Clone, Copy, PartialEq)]
enum Term {
    Number(f64),
    Sign(char),
}

/// Checks a line's working against the `number` that it states, which may be out by `slack` through
/// rounding. Fails if a sum comes to something else, and returns a doubt if one is not understood.
pub fn check_working(
    statement: &Statement,
    (number, slack): (f64, f64),
    line: Excerpt,
) -> Result<Option<(Span, Doubt)>, Diagnostic> {
    let is_near = |a: f64, b: f64| (a - b).abs() <= slack + b.abs() * 1e-12;
    let mut doubt = None;
    // An explanation may hold any figures, but one that ends in a result must end in this one.
    let result = statement
        .reason
        .rsplit(|token| token.is_mark("="))
        .next()
        .filter(|it| it.len() < statement.reason.len());
    let reason = match result {
        Some([last] | [last, Token { kind: TokenKind::Mark('.'), .. }])
            if let Some(stated) = last.number() =>
        {
            doubt = (!is_near(stated.into(), number)).then_some((last.span, Doubt::MayChangeAnswer));
            if doubt.is_none() { &statement.reason[..] } else { &[] }
        }
        _ => &[],
    };
    for part in [&statement.stated[..], &statement.bracketed[..], reason] {
        // In `6! = 720 / 2 = 360`, each side gives the first number of the next.
        let mut next_begins = number;
        for side in part.rsplit(|token| token.is_mark("=")) {
            // Words before a colon are a label, and a number before one numbers it.
            let is_label = |at: &usize| side[*at].is_mark(":") && !side[..*at].last().is_some_and(is_value);
            let side = &side[(0..side.len()).rfind(is_label).map_or(0, |at| at + 1)..];
            let Some(terms) = terms(side, line) else { continue };
            let span = side[0].span.to(side[side.len() - 1].span);
            let mut rest = &terms[..];
            match (terms.len() <= LONGEST)
                .then(|| expression(&mut rest, 0))
                .flatten()
                .filter(|_| rest.is_empty())
            {
                Some(value) if is_near(value, number) || is_near(value, next_begins) => {}
                Some(_) => return Err(Diagnostic::new(span, "This does not come to the number beside it.")),
                None => doubt = Some((span, Doubt::MayChangeAnswer)),
            }
            next_begins = if let Term::Number(first) = terms[0] { first } else { number };
        }
    }
    Ok(doubt)
}

/// Returns the numbers and signs among the tokens, or `None` if they hold no sum or are a formula in letters.
fn terms(tokens: &[Token], line: Excerpt) -> Option<Vec<Term>> {
    let (mut terms, mut at) = (Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        let text = line.source.at(token.span);
        let is_between_words = tokens
            .get(at + 1)
            .is_some_and(|next| matches!(next.kind, TokenKind::Word(_)) && token.touches(*next));
        let (term, length) = match (token.kind, text) {
            (TokenKind::Number(_), _) if is_name(tokens, at, line) => (None, 1),
            (TokenKind::Number(_) | TokenKind::Fraction, _) => match grouped_digits(&tokens[at..], line) {
                Ok((whole, length)) => (Some(Term::Number(whole as f64)), length),
                Err(_) => (Some(Term::Number(text.parse().ok()?)), 1),
            },
            (_, "x" | "X" | "×" | "·" | "⋅" | "∗" | "*" | "times" | "cdot") => {
                (Some(Term::Sign('*')), 1)
            }
            (_, "/" | "÷" | ":" | "div") => (Some(Term::Sign('/')), 1),
            (_, "-" | "−" | "–") if !is_between_words => (Some(Term::Sign('-')), 1),
            (_, "(" | "[" | "{") => (Some(Term::Sign('(')), 1),
            (_, ")" | "]" | "}") => (Some(Term::Sign(')')), 1),
            (TokenKind::Mark(sign @ ('+' | '^' | '!' | '|')), _) => (Some(Term::Sign(sign)), 1),
            (TokenKind::Word(_), _) if text.len() == 1 && !"aAI".contains(text) => return None,
            _ => (None, 1),
        };
        // A bullet or the star of `A*` begins no sum.
        let is_bullet = terms.is_empty()
            && matches!(term, Some(Term::Sign('*' | '+' | '-' | '/')))
            && !(term == Some(Term::Sign('-'))
                && tokens.get(at + 1).is_some_and(|next| token.touches(*next)));
        terms.extend(term.filter(|_| !is_bullet));
        at += length;
    }
    let numbers = terms.iter().filter(|term| matches!(term, Term::Number(_))).count();
    let has_sign =
        |signs: &str| terms.iter().any(|term| matches!(term, Term::Sign(sign) if signs.contains(*sign)));
    let is_factorial = terms.windows(2).any(|pair| matches!(pair, [Term::Number(_), Term::Sign('!')]));
    (numbers > 1 && has_sign("+-*/^") || is_factorial).then_some(terms)
}

/// Works out the terms up to the first sign that binds no more tightly than `least`, and takes them off.
fn expression(terms: &mut &[Term], least: u8) -> Option<f64> {
    let mut value = match *terms.split_off_first()? {
        Term::Number(number) => number,
        Term::Sign('-') => -expression(terms, 2)?,
        Term::Sign('(') => {
            expression(terms, 0).filter(|_| terms.split_off_first() == Some(&Term::Sign(')')))?
        }
        Term::Sign('|') => {
            expression(terms, 0).filter(|_| terms.split_off_first() == Some(&Term::Sign('|')))?.abs()
        }
        Term::Sign(_) => return None,
    };
    while let Some(&Term::Sign(sign)) = terms.first() {
        let binding = match sign {
            '+' | '-' => 1,
            '*' | '/' | '(' => 2,
            '^' => 3,
            '!' => 4,
            _ => 0,
        };
        if binding <= least {
            break;
        }
        // In `2(3 + 1)`, the bracket both multiplies and opens.
        *terms = &terms[usize::from(sign != '(')..];
        value = match sign {
            '!' if value.fract() != 0.0 || value > LARGEST_FACTORIAL => return None,
            '!' => (1..=value as u32).map(f64::from).product(),
            '+' => value + expression(terms, binding)?,
            '-' => value - expression(terms, binding)?,
            '/' => value / expression(terms, binding)?,
            '^' => value.powf(expression(terms, binding - 1)?),
            _ => value * expression(terms, binding)?,
        };
    }
    Some(value)
}
