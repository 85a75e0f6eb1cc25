//! A route question, from its `[[questions]]` table.

use super::Route;
use super::searched::SearchedRoute;
use crate::base::points::Points;
use crate::base::text::{count, list};
use crate::grading::marksheet::RoutePart;
use crate::grading::question::setting::{self, Options, Setting, SettingValue};
use crate::grading::question::spec::{Built, KindInput, KindSpec, PromptFields};
use crate::grading::question::toml_table::TomlTable;
use crate::grading::question::values::Valuation;
use crate::puzzle::Cost;
use crate::reading::Notation;
use crate::search::{Distance, is_solvable};
use std::sync::OnceLock;

const NOTATIONS: Options = &[("tiles", "Tiles"), ("directions", "Directions"), ("boards", "Boards")];
const FIGURES: Options = &[("cost", "cost"), ("depth", "depth"), ("g", "g"), ("h", "h"), ("f", "f")];

pub const ROUTE: KindSpec = KindSpec {
    settings: &[
        Setting::number("max_moves", "Limit on moves"),
        Setting::one_of("notation", "Must be written as", NOTATIONS),
        setting::SEARCH,
        Setting::new("values", "Figures to give", SettingValue::SomeOf(FIGURES)),
        setting::HEURISTIC,
    ],
    prompt_fields: &[("max_moves", "")],
    parts: &[
        Setting::number("legal", "Points for legal moves"),
        Setting::number("goal", "Points for reaching the goal").initially("3"),
        Setting::number("shortest", "Points for being shortest").initially("3"),
        Setting::number("within", "Points for keeping to the limit"),
        Setting::number("search", "Points for the search’s route"),
        Setting::number("values", "Points for the figures"),
    ],
    read_points: |table| Some(route_parts(table)?.into_iter().map(|(_, points)| points).sum()),
    ..KindSpec::new("route", "Find a route to the goal", "Give a route from {start} to {goal}.", route)
};

/// Reads the points of a route, part by part. One number means all or nothing.
fn route_parts(table: TomlTable) -> Option<Vec<(RoutePart, Points)>> {
    let value = table.get("points")?;
    if !value.get_ref().is_table() {
        let part = match () {
            () if table.has("max_moves") => RoutePart::Within,
            () if table.has("search") => RoutePart::Search,
            () => RoutePart::Shortest,
        };
        return Some(vec![(part, table.points("points")?)]);
    }
    let points = table.table(value, "")?;
    points.allow_only(&RoutePart::ALL.map(RoutePart::name));
    let asked = RoutePart::ALL.into_iter().filter(|part| points.has(part.name()));
    let parts: Vec<Option<(RoutePart, Points)>> =
        asked.map(|part| Some((part, points.points(part.name())?))).collect();
    if points.entries().next().is_none() {
        return table.fail(
            "points",
            "no part of the route is asked for",
            "write `points = { goal = 5, shortest = 5 }`",
        );
    }
    match (points.has("within"), table.has("max_moves")) {
        (true, false) => {
            points.fail("within", "`within` needs a limit", "add a line such as `max_moves = 50`")
        }
        (false, true) => {
            table.fail("max_moves", "no points depend on this limit", "add `within = 2` to the points")
        }
        _ => parts.into_iter().collect(),
    }
}

fn route(input: &KindInput) -> Built {
    let (parts, max_moves) = (route_parts(input.table)?, input.table.whole("max_moves"));
    let oracle = input.oracles.of(input.puzzle());
    let mut context = input.context.clone();
    context.notation = input.table.one_of("notation", Notation::NAMES);
    let mut key_oracle = oracle.clone();
    let rules_out_best =
        |&limit: &usize| oracle.quick_search().route.as_ref().is_none_or(|best| best.len() > limit);
    if let Some(limit) = max_moves.filter(rules_out_best) {
        key_oracle = input.oracles.of(&input.puzzle().in_moves());
        if let Distance::Exact(fewest) | Distance::AtLeast(fewest) = key_oracle.quick_search().distance
            && fewest > limit as Cost
        {
            let message =
                format!("no route has at most {}: it takes at least {fewest}", count(limit, "move"));
            return input.table.fail("max_moves", message, "allow more");
        }
    }
    let asks = |wanted| parts.iter().any(|(part, _)| *part == wanted);
    let valuation = Valuation::read(input)?;
    // Where a search has a limit, finding nothing may be right, whichever parts are asked for.
    let limited = input.search.as_ref().filter(|search| search.settings.limit.is_some());
    let is_cut_off = match limited {
        Some(search) => {
            input.finished(search, search.outcome())?.route.is_none() && is_solvable(input.puzzle())
        }
        None => false,
    };
    check_keys_are_used(
        input.table,
        asks(RoutePart::Search) || limited.is_some(),
        asks(RoutePart::Values),
        &valuation,
    )?;
    let searched = if asks(RoutePart::Search) { Some(SearchedRoute::new(input)?) } else { None };
    if let Some(slides) = searched.as_ref().and_then(SearchedRoute::slides) {
        let is_too_long = max_moves.is_some_and(|limit| slides.len() > limit);
        let is_dearer = || oracle.optimum() != Distance::Exact(input.puzzle().cost(slides));
        if is_too_long || (asks(RoutePart::Shortest) && is_dearer()) {
            let message = "nobody can earn full marks: the route that this search finds is too long for the other parts";
            return input.table.fail(
                "points",
                message,
                "take out `shortest` and `within`, or change the search",
            );
        }
    }
    Some(Box::new(Route {
        prompt_fields: prompt_fields(input, asks(RoutePart::Search), &valuation),
        is_in_output: ["file", "label", "program"].into_iter().any(|key| input.table.has(key)),
        is_limited: limited.is_some(),
        is_cut_off,
        context,
        oracle,
        key_oracle,
        parts,
        max_moves,
        stated: input.stated,
        class_starts: input.class_starts.clone(),
        searched,
        valuation,
        right_answer: OnceLock::new(),
        withheld: Vec::new(),
    }))
}

/// Reports a key on which no points depend, and a part that lacks its key.
fn check_keys_are_used(
    table: TomlTable,
    asks_search: bool,
    asks_values: bool,
    valuation: &Valuation,
) -> Option<()> {
    let values_help = "write the points part by part, as in `points = { goal = 4, values = 2 }`";
    match (asks_values, valuation.asked.is_empty()) {
        (true, true) => table.fail(
            "points",
            "`values` needs a list of figures",
            "add a line such as `values = [\"cost\", \"h\"]`",
        ),
        (false, false) => table.fail("values", "no points depend on these figures", values_help),
        (false, _) if table.has("heuristic") => {
            table.fail("heuristic", "no points depend on this heuristic", values_help)
        }
        (false, _) if table.has("search") && !asks_search => {
            table.fail("search", "no points depend on this search", "add `search = 2` to the points")
        }
        _ => Some(()),
    }
}

/// Returns `{values}`, a sentence that asks for the figures, and the fields of the search.
fn prompt_fields(input: &KindInput, asks_search: bool, valuation: &Valuation) -> PromptFields {
    let mut fields = input.search.as_ref().map(|search| search.prompt_fields()).unwrap_or_default();
    let (of_boards, totals) = (valuation.names(true), valuation.names(false));
    let mut sentences = Vec::new();
    sentences
        .extend(totals.first().map(|first| format!("State its {}, as in {first} = 12.", list(&totals, 2))));
    sentences.extend(
        of_boards
            .first()
            .map(|first| format!("Give {} for each board, as in {first}=3.", list(&of_boards, 3))),
    );
    sentences.extend(valuation.f_sentence());
    // The search's conventions name its heuristic.
    sentences.extend(
        valuation.heuristic_sentence(input.puzzle()).filter(|_| !asks_search || input.table.has("heuristic")),
    );
    fields.extend((!valuation.asked.is_empty()).then(|| ("values", sentences.join(" "))));
    fields
}
