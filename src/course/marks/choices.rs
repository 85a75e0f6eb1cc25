//! What a person chose about how a class's files are read.

use crate::base::text::join;
use crate::intake::responses::DateOrder;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Each field has the meaning of the option of the same name. A map's keys are what was asked about.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ClassChoices"))]
pub struct Choices {
    pub column: Option<String>,
    pub scale: Option<bool>,
    pub assignment: Option<String>,
    pub sheet: Option<String>,
    pub dates: Option<DateOrder>,
    pub roster_columns: BTreeMap<String, String>,
    pub read_columns: BTreeMap<String, String>,
    /// The owners of each piece of work. An empty id is nobody.
    pub matches: BTreeMap<String, Vec<String>>,
}

impl Choices {
    /// Fills in from `earlier` whatever is not chosen here.
    pub fn or(self, earlier: Choices) -> Choices {
        Choices {
            // The scale was chosen for a column.
            scale: self
                .scale
                .or(earlier.scale.filter(|_| self.column.is_none() || self.column == earlier.column)),
            column: self.column.or(earlier.column),
            assignment: self.assignment.or(earlier.assignment),
            sheet: self.sheet.or(earlier.sheet),
            dates: self.dates.or(earlier.dates),
            roster_columns: earlier.roster_columns.into_iter().chain(self.roster_columns).collect(),
            read_columns: earlier.read_columns.into_iter().chain(self.read_columns).collect(),
            matches: earlier.matches.into_iter().chain(self.matches).collect(),
        }
    }

    /// Returns the roster's columns that were named. An empty heading says that there is none.
    pub fn named_roster_columns(&self) -> Vec<(String, String)> {
        self.roster_columns.clone().into_iter().filter(|(_, heading)| !heading.is_empty()).collect()
    }

    /// Returns a few words for each choice.
    pub fn described(&self) -> Vec<String> {
        let single = [("column", &self.column), ("assignment", &self.assignment), ("sheet", &self.sheet)];
        let mut words = Vec::from_iter(
            single.iter().filter_map(|(name, value)| Some(format!("{name} {}", value.as_ref()?))),
        );
        words.extend(self.dates.map(|order| order.name().into()));
        words.extend(self.scale.map(|scale| if scale { "scaled" } else { "not scaled" }.into()));
        let pairs = self.roster_columns.iter().chain(&self.read_columns);
        words.extend(pairs.map(|(key, value)| format!("{key}={value}")));
        words.extend(self.matches.iter().map(|(work, owners)| format!("{work}={}", join(owners, "+"))));
        words
    }
}
