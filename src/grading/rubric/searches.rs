//! The `[searches.NAME]` tables.

use crate::base::text::{quote, suggest};
use crate::grading::question::setting::{self, Setting, SettingValue};
use crate::grading::question::toml_table::TomlTable;
use crate::grading::question::{CourseSearch, check_fits};
use crate::puzzle::Direction;
use crate::reading::ReadContext;
use crate::reading::vocabulary::letter_direction;
use crate::search::Solver;
use crate::search::textbook::{Algorithm, GoalTest, Heuristic, Repeats, SearchSettings, Ties};

/// The keys of a search. Stored marks depend on their order.
pub const SETTINGS: &[Setting] = &[
    Setting::one_of(
        "algorithm",
        "Algorithm",
        &[
            ("bfs", "Breadth-first"),
            ("dfs", "Depth-first"),
            ("ids", "Iterative deepening"),
            ("ucs", "Uniform cost"),
            ("greedy", "Greedy"),
            ("astar", "A*"),
            ("idastar", "IDA*"),
        ],
    )
    .initially(r#""astar""#),
    Setting::new("order", "Order of moves, such as UDLR", SettingValue::Text),
    setting::HEURISTIC.initially(r#""manhattan""#),
    Setting::one_of(
        "goal_test",
        "The goal is tested",
        &[("removal", "When a node leaves the list"), ("generation", "When a node is generated")],
    ),
    Setting::one_of(
        "repeats",
        "A child is dropped",
        &[
            ("none", "Never"),
            ("parent", "If it undoes the last move"),
            ("path", "If it is among its ancestors"),
            ("seen", "If it was ever queued"),
            ("cheaper", "If it was queued at no higher g"),
            ("expanded", "If it was expanded"),
            ("late", "At removal, if it was expanded"),
        ],
    ),
    Setting::one_of(
        "ties",
        "A tie goes to",
        &[
            ("oldest", "The oldest node"),
            ("newest", "The newest node"),
            ("shallowest", "The shallowest node"),
            ("deepest", "The deepest node"),
            ("board", "The lowest board"),
            ("any", "Any node"),
        ],
    ),
    Setting::number("limit", "Limit on depth"),
    Setting::new("count_root", "Count the start too", SettingValue::Flag),
];

fn keys() -> Vec<&'static str> {
    setting::keys_of(SETTINGS).collect()
}

/// One of the rubric's searches.
pub struct NamedSearch {
    pub name: String,
    /// Its `order` is as written. What the directions move depends on the puzzle.
    written: SearchSettings,
    /// Its table in a form that layout does not change, for the fingerprints of its questions.
    pub(super) canonical_text: String,
}

impl NamedSearch {
    /// Returns the algorithm with its usual conventions, and the Manhattan distance if it needs a heuristic.
    pub fn usual(name: &str) -> Option<NamedSearch> {
        let &(_, algorithm) = Algorithm::NAMES.iter().find(|(known, _)| *known == name)?;
        let heuristic = algorithm.is_informed().then_some(Heuristic::Manhattan);
        let written = SearchSettings { heuristic, ..SearchSettings::new(algorithm, Direction::ALL) };
        Some(NamedSearch { name: name.into(), written, canonical_text: String::new() })
    }

    /// Returns this search on a puzzle, or `None` if its heuristic is not defined there.
    pub fn on(&self, context: &ReadContext, solver: &Solver) -> Option<CourseSearch> {
        let order = self.written.order.map(|way| context.mover.tile_way(way));
        let settings = SearchSettings { order, ..self.written };
        let search = CourseSearch {
            name: self.name.clone(),
            settings,
            context: context.clone(),
            solver: solver.clone(),
        };
        settings.heuristic.is_none_or(|heuristic| heuristic.fits(&context.puzzle)).then_some(search)
    }
}

/// Every search's name, with the search unless its table has a mistake.
pub type Searches<'a> = Vec<(&'a str, Option<NamedSearch>)>;

pub fn read(top: TomlTable<'_>) -> Searches<'_> {
    let Some(all) = top.get("searches").and_then(|value| top.table(value, "[searches.mine]")) else {
        return Vec::new();
    };
    let search = |name: &str, value| {
        let table = all.table(value, "[searches.mine], with `algorithm` on the line below")?;
        Some(NamedSearch {
            name: name.into(),
            written: read_settings(table)?,
            canonical_text: table.canonical_text(&keys(), None),
        })
    };
    all.entries().map(|(name, _, value)| (name, search(name, value))).collect()
}

/// Returns the search that a table names under `search`, or logs why there is none.
pub fn named_in<'a>(
    table: TomlTable,
    searches: &'a Searches,
    context: &ReadContext,
) -> Option<&'a NamedSearch> {
    let name = table.string("search")?;
    let Some((_, search)) = searches.iter().find(|(known, _)| *known == name) else {
        let help = match searches.is_empty() {
            true => format!("add a table [searches.{name}] with a line such as `algorithm = \"astar\"`"),
            false => suggest(name, searches.iter().map(|(known, _)| *known)),
        };
        return table.fail("search", format!("there is no search named {}", quote(name)), help);
    };
    if let Some(heuristic) = search.as_ref()?.written.heuristic {
        check_fits(table, "search", heuristic, &context.puzzle)?;
    }
    search.as_ref()
}

fn read_settings(table: TomlTable) -> Option<SearchSettings> {
    table.allow_only(&keys());
    let algorithm =
        table.require("algorithm", "\"astar\"").and_then(|()| table.one_of("algorithm", Algorithm::NAMES));
    let order = if table.has("order") { read_order(table) } else { Some(Direction::ALL) };
    let heuristic = table.one_of("heuristic", Heuristic::NAMES);
    let usual =
        SearchSettings::new(algorithm.unwrap_or(Algorithm::BreadthFirst), order.unwrap_or(Direction::ALL));
    let settings = SearchSettings {
        heuristic,
        goal_test: table.one_of("goal_test", GoalTest::NAMES).unwrap_or(usual.goal_test),
        repeats: table.one_of("repeats", Repeats::NAMES).unwrap_or(usual.repeats),
        ties: table.one_of("ties", Ties::NAMES).unwrap_or(usual.ties),
        limit: table.whole("limit").map(|limit| limit.try_into().unwrap_or(u32::MAX)),
        count_root: table.flag("count_root"),
        ..usual
    };
    if algorithm?.is_informed() {
        table.require("heuristic", "\"manhattan\"").and(heuristic)?;
    }
    order.and(Some(settings))
}

/// Reads `"UDLR"`, `"up, down, left, right"` or a list of the four.
fn read_order(table: TomlTable) -> Option<[Direction; 4]> {
    let mut order = Vec::new();
    for word in table.strings("order")?.iter().flat_map(|text| text.split([' ', ','])) {
        match Direction::ALL.into_iter().find(|way| word.eq_ignore_ascii_case(way.word())) {
            Some(way) => order.push(Some(way)),
            None => order.extend(word.chars().map(letter_direction)),
        }
    }
    let order =
        order.into_iter().collect::<Option<Vec<_>>>().and_then(|order| <[_; 4]>::try_from(order).ok());
    let order = order.filter(|order| Direction::ALL.iter().all(|way| order.contains(way)));
    order.or_else(|| {
        table.fail("order", "`order` gives each of the four directions once", "write it as in `\"UDLR\"`")
    })
}
