//! Typed access to one TOML table of the rubric. A bad value is logged and treated as absent, so that
//! every mistake can be reported at once.

use crate::base::points::Points;
use crate::base::source::{Diagnostic, Span};
use crate::base::text::{join, nearest, quote, suggest};
use crate::grading::question::route::given_walk;
use crate::puzzle::{BoardError, Walk};
use crate::reading::ReadContext;
use rust_decimal::Decimal;
use std::cell::RefCell;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The mistakes found so far in the whole rubric.
pub type MistakeLog = RefCell<Vec<Diagnostic>>;
pub type TomlValue<'a> = &'a Spanned<DeValue<'a>>;

/// A table of the rubric. Its getters return `None` for a key that is absent, and also for a value of the
/// wrong type, which they log.
#[derive(Clone, Copy)]
pub struct TomlTable<'a> {
    table: &'a DeTable<'a>,
    span: Span,
    mistakes: &'a MistakeLog,
}

impl<'a> TomlTable<'a> {
    pub fn new(table: &'a DeTable<'a>, span: Span, mistakes: &'a MistakeLog) -> TomlTable<'a> {
        TomlTable { table, span, mistakes }
    }

    fn fail_at<T>(&self, span: Span, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.mistakes.borrow_mut().push(Diagnostic::new(span, message).help(help));
        None
    }

    /// Logs mistakes that another reading of the same text has found.
    pub fn log(&self, mistakes: Vec<Diagnostic>) {
        self.mistakes.borrow_mut().extend(mistakes);
    }

    /// Logs a mistake and returns `None`. The message underlines the value of `key`, or the table's
    /// heading if the key is absent.
    pub fn fail<T>(&self, key: &str, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.fail_at(self.get(key).map_or(self.span, |value| value.span().into()), message, help)
    }

    /// Returns the parsed value, or logs the error against `key`.
    pub fn accept<T>(&self, key: &str, result: Result<T, BoardError>) -> Option<T> {
        result.map_or_else(|error| self.fail(key, error.to_string(), error.help()), Some)
    }

    /// Whether the whole rubric has shown no mistake so far.
    pub fn is_faultless(&self) -> bool {
        self.mistakes.borrow().is_empty()
    }

    pub fn get(&self, key: &str) -> Option<TomlValue<'a>> {
        self.table.get(key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Span, TomlValue<'a>)> + use<'a> {
        self.table.iter().map(|(key, value)| (&**key.get_ref(), key.span().into(), value))
    }

    /// Logs a mistake for each key that is not in `known`.
    pub fn allow_only(&self, known: &[&str]) {
        for (key, span, _) in self.entries().filter(|(key, ..)| !known.contains(key)) {
            let help = match key {
                "answer" | "expected" | "solution" => {
                    "take it out: the grader computes the right answer from the puzzle".into()
                }
                _ => suggest(key, known.iter().copied()),
            };
            self.fail_at::<()>(span, format!("the key {} is not known here", quote(key)), help);
        }
    }

    /// Reports a missing key, unless a misspelling of it is reported anyway.
    pub fn require(&self, key: &str, example: &str) -> Option<()> {
        if self.has(key) {
            Some(())
        } else if self.entries().any(|(other, ..)| nearest(other, [key]).is_some() && other != "puzzles") {
            None
        } else {
            self.fail(key, format!("`{key}` is missing"), format!("add a line such as `{key} = {example}`"))
        }
    }

    /// Returns the value of `key` as `read` converts it. `wanted` describes the right type in the message.
    fn typed<T>(
        &self,
        key: &str,
        wanted: &str,
        read: impl FnOnce(&'a DeValue<'a>) -> Option<T>,
    ) -> Option<T> {
        read(self.get(key)?.get_ref()).or_else(|| {
            self.fail(key, format!("`{key}` has the wrong kind of value"), format!("write {wanted}"))
        })
    }

    pub fn string(&self, key: &str) -> Option<&'a str> {
        self.typed(key, "a text in double quotes", DeValue::as_str)
    }

    pub fn flag(&self, key: &str) -> bool {
        self.typed(key, "`true` or `false`", DeValue::as_bool).unwrap_or(false)
    }

    /// Returns a whole number that is not negative.
    pub fn whole(&self, key: &str) -> Option<usize> {
        self.typed(key, "a whole number that is not negative, without quotes", whole)
    }

    pub fn wholes(&self, key: &str) -> Option<Vec<usize>> {
        self.typed(key, "a list of numbers, such as [1, 2]", |value| {
            value.as_array()?.iter().map(|item| whole(item.get_ref())).collect()
        })
    }

    /// Returns a list of strings. `"a"` gives a list of one, and `[1, 2]` gives `"1"` and `"2"`.
    pub fn strings(&self, key: &str) -> Option<Vec<&'a str>> {
        let text = |value: &'a DeValue<'a>| value.as_str().or_else(|| Some(value.as_integer()?.as_str()));
        self.typed(key, "a list of texts, such as [\"a\", \"b\"]", |value| match value.as_array() {
            Some(items) => items.iter().map(|item| text(item.get_ref())).collect(),
            None => Some(vec![text(value)?]),
        })
    }

    /// Returns the value that `names` pairs with the string under `key`.
    pub fn one_of<T: Copy>(&self, key: &str, names: &[(&str, T)]) -> Option<T> {
        let written = self.string(key)?;
        let found = names.iter().find(|(name, _)| *name == written).map(|(_, value)| *value);
        found.or_else(|| {
            self.fail(
                key,
                format!("`{key}` cannot be {}", quote(written)),
                suggest(written, names.iter().map(|(name, _)| *name)),
            )
        })
    }

    pub fn points(&self, key: &str) -> Option<Points> {
        let digits = self.typed(key, "a number such as 2 or 1.5, without quotes", |value| match value {
            DeValue::Integer(number) if number.radix() == 10 => Some(number.as_str()),
            DeValue::Float(number) => Some(number.as_str()),
            _ => None,
        })?;
        Points::parse(digits).map_or_else(
            |why| self.fail(key, format!("{} {why}", quote(digits)), "write points such as 2 or 1.5"),
            Some,
        )
    }

    /// Returns a number that may have decimals or a sign.
    pub fn decimal(&self, key: &str) -> Option<Decimal> {
        self.typed(key, "a number such as 42 or 1.5, without quotes", decimal)
    }

    pub fn decimals(&self, key: &str) -> Option<Vec<Decimal>> {
        self.typed(key, "a list of numbers, such as [1.4, 1.5]", |value| {
            value.as_array()?.iter().map(|item| decimal(item.get_ref())).collect()
        })
    }

    /// Returns `value` as a nested table. `example` shows how to write one, if it is something else.
    pub fn table(&self, value: TomlValue<'a>, example: &str) -> Option<TomlTable<'a>> {
        match value.get_ref().as_table() {
            Some(table) => Some(TomlTable::new(table, value.span().into(), self.mistakes)),
            None => {
                self.fail_at(value.span().into(), "this should be a table", format!("write it as {example}"))
            }
        }
    }

    /// Returns the tables under `[[key]]`, if there are any.
    pub fn tables(&self, key: &str) -> Vec<TomlTable<'a>> {
        let heading = format!("[[{key}]]");
        let values = self.typed(key, &format!("{heading} above each of them"), DeValue::as_array);
        values.into_iter().flatten().filter_map(|value| self.table(value, &heading)).collect()
    }

    /// Returns the key `moves`, such as `"1 2 3"`, played from the puzzle's start.
    pub fn walk(&self, context: &ReadContext) -> Option<Walk> {
        let moves = join(self.strings("moves")?, " ");
        if moves.trim().is_empty() {
            return self.fail("moves", "there are no moves yet", "give at least one");
        }
        let help = format!("give the tiles that slide, in order, starting from `{}`", context.puzzle.start);
        given_walk(&moves, context).map_or_else(|why| self.fail("moves", why.to_string(), help), Some)
    }

    /// Returns the values of `keys` as text that layout and comments do not change, such as
    /// `kind=route;points={goal=5,shortest=5}`. `derived` has the text for a key that holds a rule. Stored
    /// fingerprints depend on this exact form.
    pub fn canonical_text(&self, keys: &[&str], derived: Option<(&str, &str)>) -> String {
        let entry = |&key: &&str| match derived.filter(|(other, _)| *other == key) {
            Some((_, text)) => Some(format!("{key}={text}")),
            None => Some(format!("{key}={}", canonical_text(self.get(key)?.get_ref()))),
        };
        join(keys.iter().filter_map(entry), ";")
    }
}

fn decimal(value: &DeValue) -> Option<Decimal> {
    let digits = match value {
        DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
        DeValue::Float(number) => number.as_str(),
        _ => return None,
    };
    Some(Decimal::from_str_exact(digits).or_else(|_| Decimal::from_scientific(digits)).ok()?.normalize())
}

fn whole(value: &DeValue) -> Option<usize> {
    let number = value.as_integer()?;
    usize::from_str_radix(number.as_str(), number.radix()).ok()
}

fn canonical_text(value: &DeValue) -> String {
    let number = |digits: &str| Points::parse(digits).map_or(digits.to_owned(), |points| points.to_string());
    match value {
        DeValue::String(text) => join(text.split_whitespace(), " "),
        DeValue::Integer(whole) => number(whole.as_str()),
        DeValue::Float(decimal) => number(decimal.as_str()),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(time) => time.to_string(),
        DeValue::Array(items) => {
            format!("[{}]", join(items.iter().map(|item| canonical_text(item.get_ref())), ","))
        }
        DeValue::Table(table) => {
            let mut entries: Vec<String> = table
                .iter()
                .map(|(key, value)| format!("{}={}", key.get_ref(), canonical_text(value.get_ref())))
                .collect();
            entries.sort();
            format!("{{{}}}", entries.join(","))
        }
    }
}
