//! An answer that is one number, which may have decimals or a sign: `1.42`, `b* = 1,42`, `-3`.

use super::Read;
use super::number::{Amount, read_amount};
use super::statement::{Statement, agreed, is_name};
use super::sum::check_working;
use super::token::{Token, TokenKind};
use crate::base::source::{Diagnostic, Excerpt};
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

/// Reads a number. A whole one is read as any count is, so `1,420` is over a thousand.
pub fn read_decimal(answer: Excerpt) -> Read<Decimal> {
    let Ok(whole) = read_amount(answer, None) else { return read_with_decimals(answer) };
    let value = match whole.value {
        Amount::Number(number) => Decimal::from_str_exact(&number.to_string()).ok(),
        Amount::NoRoute => None,
    };
    let value = value.ok_or_else(|| Diagnostic::new(whole.span, "This is not a number.").help(HELP))?;
    Ok(whole.map(|_| value))
}

/// Whether the bytes are like the `5e3` of `1.5e3`.
fn is_exponent(bytes: &[u8]) -> bool {
    matches!(bytes, [b'0'..=b'9', b'e' | b'E', b'0'..=b'9'])
}

const HELP: &str = "write one number in digits, as in `1.5`";

/// Reads a number in which a dot or a comma comes before the decimals.
pub fn read_with_decimals(answer: Excerpt) -> Read<Decimal> {
    agreed(answer, "a number", HELP, |line| {
        let statement = Statement::new(line)?;
        let stated = &statement.stated;
        // Of `10 / 4 = 2.5`, the last side is the answer.
        let last_side = stated.iter().rposition(|token| token.is_mark("=")).map_or(0, |at| at + 1);
        let is_digits = |at: &usize| {
            let start = stated[*at].span.start();
            let lead = line.source.text.as_bytes().get(start.saturating_sub(2)..=start);
            matches!(stated[*at].kind, TokenKind::Number(_) | TokenKind::Fraction)
                && (!is_name(stated, *at, line) || lead.is_some_and(is_exponent))
        };
        let mut digits = (last_side..stated.len()).filter(is_digits);
        let Some(first) = digits.next() else { return Ok(None) };
        let last = digits.next_back().unwrap_or(first);
        let is_minus = |sign: &&Token| sign.is_mark("-") && sign.touches(stated[first]);
        let sign = stated[..first].last().filter(is_minus).unwrap_or(&stated[first]);
        let span = sign.span.to(stated[last].span);
        let written = line.source.at(span).replace(',', ".");
        let has_suffix = stated
            .get(last + 1)
            .is_some_and(|next| next.is_mark("+!^") || line.source.at(next.span).eq_ignore_ascii_case("k"));
        match Decimal::from_str_exact(&written).or_else(|_| Decimal::from_scientific(&written)) {
            Ok(value) if !has_suffix => {
                // The number may be rounded or cut off at its last decimal.
                let slack = if value.scale() == 0 { 0.5 } else { 0.1f64.powi(value.scale() as i32) };
                let doubt = check_working(&statement, (value.to_f64().unwrap_or_default(), slack), line)?;
                Ok(Some((value.normalize(), doubt)))
            }
            _ => Err(Diagnostic::new(span, "This is not one plain number.")),
        }
    })
}
