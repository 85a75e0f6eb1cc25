//! What a practice page is given to check an answer with; see `web/workshop/verdict.js`. It must accept
//! exactly the answers that earn full marks.

use crate::search::textbook::Estimator;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "check", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum PracticeKey<'a> {
    /// The right answer, as the page would write it on the sheet.
    Text {
        text: String,
    },
    /// The least and the most that are right, in digits.
    Range {
        least: String,
        most: String,
    },
    Orders(OrderGraph),
    Route {
        /// The only right route, if it must be a search's own. Each move is the cells `[from, to]`.
        searched: Option<Vec<[usize; 2]>>,
        /// Whether the search finds no route within its limit, so that it is right to say so.
        is_cut_off: bool,
        /// The figures that add up to f.
        f_terms: Vec<&'static str>,
        /// The heuristic, if a figure that is asked for depends on it.
        #[serde(skip)]
        estimator: Option<&'a Estimator>,
    },
}

/// The right orders of expansion, as the paths from the first of `states`. It is one path unless ties are open.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OrderGraph {
    /// Each board that can be expanded, as text.
    pub boards: Vec<String>,
    /// A state is `null` if there was no room to follow the search from it.
    pub states: Vec<Option<OrderState>>,
}

/// A search after some expansions.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OrderState {
    /// Whether a right order may end here.
    pub is_complete: bool,
    /// Each board that may be expanded next, with the state that follows, as indexes.
    pub next: Vec<[usize; 2]>,
}
