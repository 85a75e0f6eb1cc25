//! A key of a rubric's table, described so that the editor of `grade.html` can draw a control for it.

use serde::Serialize;

/// The values that a key allows, each with its plain words.
pub type Options = &'static [(&'static str, &'static str)];

/// What a key holds.
#[derive(Clone, Copy, Serialize)]
#[serde(tag = "is", content = "options", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum SettingValue {
    Flag,
    Number,
    /// The least and the most.
    Range,
    Text,
    OneOf(Options),
    SomeOf(Options),
    /// Typed moves, or a rule that derives them.
    Moves,
    /// The name of one of the rubric's searches.
    Search,
    /// The texts of a multiple-choice question.
    Choices,
    /// Some of the texts under `choices`.
    RightChoices,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub value: SettingValue,
    /// Its value in a new table, as JSON. Without one, the key is left out.
    pub initial: Option<&'static str>,
}

impl Setting {
    pub const fn new(key: &'static str, label: &'static str, value: SettingValue) -> Setting {
        Setting { key, label, value, initial: None }
    }

    pub const fn number(key: &'static str, label: &'static str) -> Setting {
        Setting::new(key, label, SettingValue::Number)
    }

    pub const fn one_of(key: &'static str, label: &'static str, options: Options) -> Setting {
        Setting::new(key, label, SettingValue::OneOf(options))
    }

    pub const fn initially(self, json: &'static str) -> Setting {
        Setting { initial: Some(json), ..self }
    }
}

/// Returns the settings' keys, in order.
pub fn keys_of(settings: &[Setting]) -> impl Iterator<Item = &'static str> {
    settings.iter().map(|setting| setting.key)
}

pub const PARTIAL: Setting =
    Setting::new("partial", "An incomplete answer earns its share", SettingValue::Flag);
pub const MOVES: Setting =
    Setting::new("moves", "Moves", SettingValue::Moves).initially(r#"{"route": "random", "first": 5}"#);
pub const SEARCH: Setting = Setting::new("search", "Search", SettingValue::Search);
/// The editor puts the name of a search in place of the empty one.
pub const NEEDED_SEARCH: Setting = SEARCH.initially(r#""""#);
pub const HEURISTIC: Setting = Setting::one_of(
    "heuristic",
    "Heuristic",
    &[
        ("misplaced", "Misplaced tiles"),
        ("manhattan", "Manhattan distance"),
        ("linear-conflict", "Linear conflict"),
        ("nilsson", "Nilsson’s sequence score"),
    ],
);
