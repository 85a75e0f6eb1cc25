//! The `[puzzles.NAME]` tables.

use super::derived::is_derived;
use super::{Variation, sets};
use crate::base::fingerprint::Fingerprint;
use crate::base::text::quote;
use crate::grading::question::Oracles;
use crate::grading::question::toml_table::TomlTable;
use crate::puzzle::{BLANK, Board, Cost, Goal, Metric, Puzzle, Tile, check_twins, parse_board, parse_goal};
use crate::reading::{Mover, Order, ReadContext, Words};
use crate::search::{Distance, Oracle, Variety};
use std::sync::Arc;

const KEYS: &[&str] = &[
    "start",
    "starts",
    "goal",
    "swap",
    "directions",
    "order",
    "cost",
    "optimum",
    "seed",
    "spread",
    "renumber",
    "proved",
    "hidden",
];

/// One of the rubric's puzzles.
#[derive(Clone)]
pub struct NamedPuzzle {
    pub name: String,
    /// In a set, its start is the first board.
    pub context: ReadContext,
    /// The boards, if it is a set.
    pub starts: Option<Arc<[Board]>>,
    /// The optimum that the rubric states.
    pub stated: Option<Cost>,
    pub seed: Option<String>,
    pub variety: Variety,
    /// Each student has a start of their own: it has a seed, or takes its start from a puzzle that has.
    pub is_own: bool,
    /// The tiles that must change places, if the goal is given so.
    pub swap: Option<[Tile; 2]>,
    /// Its boards are kept from students.
    pub is_hidden: bool,
    pub oracle: Arc<Oracle>,
    /// In one student's rubric, the starts that the class was given.
    pub class_starts: Arc<[Board]>,
}

impl NamedPuzzle {
    /// Returns the set's boards, or the one start.
    pub fn boards(&self) -> &[Board] {
        self.starts.as_deref().unwrap_or(std::slice::from_ref(&self.context.puzzle.start))
    }

    /// Whether the puzzle is seeded and `text` spells out the start in the rubric, which no student gets.
    pub(super) fn is_spelt_in(&self, text: &str) -> bool {
        self.seed.is_some() && self.class_starts.is_empty() && self.has_start_in(text)
    }

    /// Whether `text` spells out the start, or a board of the set.
    pub(super) fn has_start_in(&self, text: &str) -> bool {
        let flat = |text: &str| text.replace(" / ", " ").replace('_', "0");
        let text = flat(text);
        self.boards().iter().any(|start| text.contains(&flat(&format!("{start:#}"))))
    }
}

/// A student's start on one seeded puzzle, and every start in the class.
pub struct OwnStart<'a> {
    pub puzzle: &'a str,
    pub start: &'a Board,
    pub class_starts: &'a Arc<[Board]>,
}

/// Returns a checksum of a proved optimum and its puzzle, so that an edit to either is noticed.
pub fn proof_seal(puzzle: &Puzzle, optimum: Cost) -> String {
    let claim = format!("{:#} > {:#} {} {optimum}", puzzle.start, puzzle.goal, puzzle.metric as u8);
    Fingerprint::of(&[claim.as_bytes()]).to_string()
}

/// Returns every puzzle's name, with the puzzle unless its table has a mistake.
pub(super) fn read<'a>(
    top: TomlTable<'a>,
    oracles: &Oracles,
    words: &Arc<Words>,
    Variation { own, batches }: Variation,
) -> Vec<(&'a str, Option<NamedPuzzle>)> {
    let Some(all) = top.get("puzzles").and_then(|value| top.table(value, "[puzzles.main]")) else {
        return Vec::new();
    };
    let puzzle = |name: &str, value, leaders: &[(&str, Option<NamedPuzzle>)]| {
        let table = all.table(value, "[puzzles.main], with `start` on the line below")?;
        table.allow_only(KEYS);
        let leader = if is_derived(table, "start") { Some(read_leader(table, leaders)?) } else { None };
        let starts = match batches.iter().find(|batch| batch.puzzle == leaders.len()) {
            _ if !table.has("starts") => None,
            Some(batch) => Some(batch.cases.iter().map(|case| case.board().clone()).collect()),
            None => Some(Arc::<[Board]>::from(sets::read(table, &oracles.solver)?)),
        };
        let given = starts.as_ref().map(|starts| &starts[0]).or(leader.map(|it| &it.context.puzzle.start));
        let (mut context, swap) = read_context(table, words, given)?;
        let proved = proved_optimum(table, &context.puzzle);
        let (seed, variety) = (read_seed(table), read_variety(table, &context.puzzle));
        let own = own.iter().find(|own| own.puzzle == name);
        if let Some(own) = own {
            context.puzzle.start = own.start.clone();
        }
        if let Some(optimum) = proved.filter(|_| own.is_none() || variety.spread == 0) {
            oracles.set_proved(&context.puzzle, optimum);
        }
        Some(NamedPuzzle {
            name: name.to_owned(),
            is_own: seed.is_some() || leader.is_some_and(|leader| leader.is_own),
            seed,
            variety,
            swap,
            is_hidden: table.flag("hidden"),
            oracle: oracles.of(&context.puzzle),
            stated: stated_optimum(table, &context.puzzle, oracles),
            class_starts: own.map(|own| own.class_starts.clone()).unwrap_or_default(),
            context,
            starts,
        })
    };
    let mut puzzles = Vec::new();
    for (name, _, value) in all.entries() {
        let named = puzzle(name, value, &puzzles);
        puzzles.push((name, named));
    }
    puzzles
}

/// Reads `start = { of = "main" }`, and returns the puzzle that it names.
fn read_leader<'a>(table: TomlTable, above: &'a [(&str, Option<NamedPuzzle>)]) -> Option<&'a NamedPuzzle> {
    let keys = table.table(table.get("start")?, "")?;
    keys.allow_only(&["of"]);
    let name = keys.require("of", "\"main\"").and_then(|()| keys.string("of"))?;
    let Some((_, leader)) = above.iter().find(|(other, _)| *other == name) else {
        let message = format!("no puzzle named {} comes before this one", quote(name));
        return keys.fail("of", message, "name an earlier puzzle, or give this one a start of its own");
    };
    let leader = leader.as_ref()?;
    if leader.starts.is_some() {
        return keys.fail(
            "of",
            format!("{} is a set of boards", quote(name)),
            "give this puzzle `starts` of its own",
        );
    }
    if leader.is_hidden != table.flag("hidden") {
        return keys.fail(
            "of",
            "only one of two puzzles with the same start is hidden",
            "hide both, or neither",
        );
    }
    match ["seed", "optimum", "proved"].into_iter().find(|key| table.has(key)) {
        Some(key) if key == "seed" || leader.is_own => table.fail(
            key,
            format!("the start is that of {}, so `{key}` cannot be set here", quote(name)),
            "take it out",
        ),
        _ => Some(leader),
    }
}

/// Reads the keys that let students' starts differ in more ways.
fn read_variety(table: TomlTable, puzzle: &Puzzle) -> Variety {
    if let Some(key) = ["spread", "renumber"].into_iter().find(|key| table.has(key) && !table.has("seed")) {
        table.fail::<()>(key, format!("`{key}` needs a `seed`"), "add one, or take this out");
    }
    let renumbers = table.flag("renumber");
    if renumbers && Variety::free_tiles(puzzle).len() < 2 {
        let help = "it needs two tiles that the goal leaves free, and slides that cost the same";
        table.fail::<()>("renumber", "no tiles can be renumbered", help);
    }
    Variety { spread: table.whole("spread").unwrap_or(0) as Cost, renumbers }
}

fn read_seed(table: TomlTable) -> Option<String> {
    let seed = table.string("seed")?;
    if seed.trim().is_empty() {
        return table.fail("seed", "the seed is empty", "give a phrase that students cannot guess");
    }
    if table.has("optimum") {
        let help = "take this line out; if the search cannot prove it, choose an easier start";
        table.fail::<()>("optimum", "a seeded puzzle's optimum must be proved, not stated", help);
    }
    Some(seed.to_owned())
}

/// Reads the key `proved`, which `grade bundle` writes, and checks its seal.
fn proved_optimum(table: TomlTable, puzzle: &Puzzle) -> Option<Cost> {
    let proof = table.table(table.get("proved")?, "`grade bundle` wrote it")?;
    match proof.whole("optimum").map(|optimum| optimum as Cost) {
        Some(optimum) if proof.string("seal") == Some(&proof_seal(puzzle, optimum)) => Some(optimum),
        _ => table.fail(
            "proved",
            "this proof is not of this puzzle",
            "take it out, and run `grade bundle` again",
        ),
    }
}

/// Reads the key `optimum`. It is trusted unless a quick search or its parity shows it to be wrong.
fn stated_optimum(table: TomlTable, puzzle: &Puzzle, oracles: &Oracles) -> Option<Cost> {
    let stated = table.whole("optimum")? as Cost;
    let blanks: Vec<usize> = puzzle.start.places(BLANK).collect();
    // Each move takes a lone blank one cell further, so its distance from home fixes a route's parity.
    let other_parity = |home| match blanks[..] {
        [blank] => puzzle.start.shape().distance(blank, home) as Cost % 2 != stated % 2,
        _ => false,
    };
    let truth = match oracles.of(puzzle).quick_search().distance {
        Distance::Exact(optimum) if optimum != stated => format!("the search proves that it is {optimum}"),
        Distance::AtLeast(least) if least > stated => {
            format!("the search proves that it is at least {least}")
        }
        Distance::Unreachable => "the puzzle cannot be solved".into(),
        _ if puzzle.metric == Metric::Moves && puzzle.goal.homes(BLANK).any(other_parity) => {
            format!(
                "every route has an {} number of moves",
                if stated.is_multiple_of(2) { "odd" } else { "even" }
            )
        }
        _ => return Some(stated),
    };
    table.fail(
        "optimum",
        format!("the optimum is not {stated}: {truth}"),
        "check the boards, or take this line out",
    )
}

/// Reads a puzzle's start, goal and cost, and the conventions for writing answers to it. The start may be
/// `given`. It also returns the tiles under `swap`.
fn read_context(
    table: TomlTable,
    words: &Arc<Words>,
    given: Option<&Board>,
) -> Option<(ReadContext, Option<[Tile; 2]>)> {
    let mover = table.one_of("directions", Mover::NAMES).unwrap_or_default();
    let order = table.one_of("order", Order::NAMES).unwrap_or_default();
    let metric = table.one_of("cost", Metric::NAMES).unwrap_or_default();
    let start = match given {
        Some(start) => start.clone(),
        None => {
            table.require("start", "\"5 _ 1 / 4 3 2\"")?;
            table.accept("start", parse_board(table.string("start")?, None))?
        }
    };
    let mut swap = None;
    let goal = match (table.has("goal"), table.has("swap")) {
        (true, true) => {
            return table.fail("swap", "the puzzle has both `goal` and `swap`", "keep one of them");
        }
        (true, false) => parse_goal(table.string("goal")?, &start),
        (false, true) => {
            const HELP: &str = "name two of the start's tiles, as in `swap = [1, 2]`";
            let [a, b] = table.wholes("swap")?[..] else {
                return table.fail("swap", "`swap` takes two tiles", HELP);
            };
            let tile = |number: usize| Tile::try_from(number).unwrap_or(Tile::MAX);
            table.accept("start", check_twins(&start, None))?;
            swap = Some([tile(a), tile(b)]);
            match Goal::swap(&start, tile(a), tile(b)) {
                Ok(goal) => Ok(goal),
                Err(why) => return table.fail("swap", why.to_string(), HELP),
            }
        }
        (false, false) => Ok(Goal::in_order(&start)),
    };
    // A repeated tile in the start is the likelier mistake, so it is reported before the goal's.
    table.accept("start", check_twins(&start, goal.as_ref().ok().filter(|_| table.has("goal"))))?;
    let goal = table.accept("goal", goal)?;
    Some((ReadContext::new(Puzzle { start, goal, metric }, mover, order, words.clone()), swap))
}
