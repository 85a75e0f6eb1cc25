//! The input that the workshop page shows for an answer; see `web/workshop/inputs.js`. It gives nothing away.

use crate::reading::Notation;
use serde::Serialize;

/// The plainest way to write a route that leaves no doubt on its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Writing {
    Tiles,
    /// Each tile with the way that it goes.
    Moves,
    Boards,
}

/// What the page must know to write a route that was played, and to replay one that was typed.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RouteForm {
    pub writing: Writing,
    /// The only notation that the question allows, if it sets one.
    pub notation: Option<Notation>,
    /// The letters and the course's own words for the directions, in lower case, each with `U`, `D`, `L` or `R`.
    pub direction_words: Vec<(String, char)>,
    pub max_moves: Option<usize>,
    pub pays_shortest: bool,
    /// Whether it must be the very route that a search finds.
    pub is_searched: bool,
    /// Whether its search has a limit, and so may find no route.
    pub is_limited: bool,
    /// The figures that are asked for each board: `g`, `h` or `f`.
    pub board_figures: Vec<&'static str>,
    /// The figures that are asked for the whole route: `cost` or `depth`.
    pub totals: Vec<&'static str>,
}

#[derive(Serialize)]
#[serde(tag = "input", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum AnswerForm<'a> {
    Route(RouteForm),
    Board,
    Boards,
    /// Boards in the order of their expansion: all of them, or the `first` so many.
    Order {
        first: Option<usize>,
    },
    /// The boards of an open list, each with these `figures`.
    OpenList {
        figures: Vec<&'static str>,
        is_sorted: bool,
    },
    /// A row for each of the moves that the question gives.
    Table,
    Number {
        or_no_route: bool,
    },
    /// A number that may have decimals or a sign.
    Decimal,
    YesOrNo,
    Tiles,
    Choice {
        choices: &'a [String],
        several: bool,
    },
    /// One text, with a numbered answer for each board of a set.
    EachBoard,
    Text,
}
