//! The English words that readers know.

use crate::puzzle::Direction;

/// What a word means to the readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Direction(Direction),
    /// A number spelt out.
    Number(u8),
    /// `step`, before its number.
    Step,
    /// `move`, `tile`: a move follows.
    Move,
    /// `moves`, `steps`: after a number, a count; before a list, a route.
    Unit,
    /// `route`, `path`.
    Route,
    /// The empty cell.
    Blank,
    Goal,
    /// `cost`, `nodes`: the name of a number that a program prints.
    Statistic,
    Caveat(Caveat),
    /// `because`: an explanation follows.
    Reason,
    /// `is`, which seldom stands between two moves.
    Verb,
    /// `the`, `then`: it changes nothing.
    Filler,
    Unknown,
}

/// A word that could change the answer beside it. Every reader uses the same words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// Takes the answer back: `actually`, `wrong`.
    Correction,
    /// Leaves it open: `maybe`, `or`.
    Hedge,
    /// Negates or reverses it: `not`, `except`, `reversed`. An explanation may use these freely.
    Denial,
    /// `twice`, `times`.
    Repeat,
    /// Changes a number's value: `about`, `half`, `per`.
    Qualifier,
}

/// The most tokens in a line that is a remark on the answer beside it. A longer line is about something else.
pub const LONGEST_REMARK: usize = 8;

/// Returns a word's meaning, whatever its case.
pub fn sense(word: &str) -> Sense {
    let mut lower = [0; 16];
    let Some(lower) = lower.get_mut(..word.len()) else { return Sense::Unknown };
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    let lower = std::str::from_utf8(lower).unwrap_or_default();
    match lower {
        "u" | "up" | "upward" | "upwards" | "north" => Sense::Direction(Direction::Up),
        "d" | "down" | "downward" | "downwards" | "south" => Sense::Direction(Direction::Down),
        "l" | "left" | "leftward" | "leftwards" | "west" => Sense::Direction(Direction::Left),
        "r" | "right" | "rightward" | "rightwards" | "east" => Sense::Direction(Direction::Right),
        "step" | "turn" => Sense::Step,
        "move" | "moved" | "moving" | "movement" | "slide" | "slid" | "sliding" | "push" | "shift"
        | "swap" | "tile" | "piece" | "action" | "direction" => Sense::Move,
        "moves" | "steps" | "slides" | "tiles" | "actions" | "directions" => Sense::Unit,
        "route" | "path" | "solution" | "answer" | "sequence" | "plan" => Sense::Route,
        "blank" | "empty" | "gap" | "hole" | "space" => Sense::Blank,
        "goal" | "target" | "final" => Sense::Goal,
        "f" | "g" | "h" | "cost" | "costs" | "depth" | "length" | "total" | "count" | "number" | "node"
        | "nodes" | "states" | "time" | "seconds" | "ms" | "expanded" | "explored" | "visited"
        | "generated" | "heuristic" | "value" | "values" | "size" | "memory" | "order" | "name" | "date"
        | "id" | "level" | "manhattan" | "hamming" | "priority" | "layer" | "layers" | "student"
        | "author" => Sense::Statistic,
        "actually" | "meant" | "mean" | "wait" | "correction" | "corrected" | "oops" | "sorry" | "wrong"
        | "incorrect" | "mistake" | "ignore" | "instead" => Sense::Caveat(Caveat::Correction),
        "or" | "either" | "maybe" | "perhaps" | "possibly" | "probably" | "unsure" => {
            Sense::Caveat(Caveat::Hedge)
        }
        "no" | "not" | "never" | "isn't" | "doesn't" | "don't" | "didn't" | "cannot" | "can't" | "fails"
        | "but" | "except" | "undo" | "reverse" | "reversed" | "backwards" => Sense::Caveat(Caveat::Denial),
        "times" | "twice" | "thrice" | "double" | "repeat" | "repeated" => Sense::Caveat(Caveat::Repeat),
        "about" | "around" | "approximately" | "approx" | "roughly" | "nearly" | "almost" | "between"
        | "least" | "most" | "than" | "over" | "under" | "too" | "half" | "minus" | "plus" | "per"
        | "squared" | "factorial" | "thousand" | "million" => Sense::Caveat(Caveat::Qualifier),
        "because" | "since" => Sense::Reason,
        "is" | "are" => Sense::Verb,
        "the" | "then" | "and" | "to" | "into" | "i" | "we" | "go" | "goes" | "next" | "first"
        | "finally" | "last" | "lastly" | "now" | "board" | "state" | "square" | "cell" | "start"
        | "initial" | "done" | "solved" | "end" | "finished" | "reached" | "my" | "followed" | "with"
        | "rightarrow" | "once" | "by" | "it" => Sense::Filler,
        _ => NUMBERS
            .iter()
            .position(|name| *name == lower)
            .map_or(Sense::Unknown, |n| Sense::Number(if n <= 20 { n } else { (n - 18) * 10 } as u8)),
    }
}

/// Returns the senses of the words in a label such as `cost_of_path`.
pub fn senses(label: &str) -> impl Iterator<Item = Sense> {
    label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(sense)
}

const NUMBERS: [&str; 28] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
    "thirty",
    "forty",
    "fifty",
    "sixty",
    "seventy",
    "eighty",
    "ninety",
];

pub fn letter_direction(letter: char) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
}

pub fn arrow_direction(arrow: char) -> Option<Direction> {
    match arrow {
        '↑' | '⬆' | '⇧' | '⇑' | '▲' => Some(Direction::Up),
        '↓' | '⬇' | '⇩' | '⇓' | '▼' => Some(Direction::Down),
        '←' | '⬅' | '⇦' | '⇐' | '◀' | '◄' => Some(Direction::Left),
        '→' | '➡' | '⮕' | '⇨' | '⇒' | '▶' | '►' | '➔' | '⟶' => Some(Direction::Right),
        _ => None,
    }
}

/// Whether a word that is not a direction looks like a mistyped one (`rihgt`) or mistyped letters (`LUXRD`).
pub fn resembles_move(word: &str) -> bool {
    let letters = word.chars().count();
    let good = word.chars().filter_map(letter_direction).count();
    let near = |d: &Direction| strsim::osa_distance(&word.to_lowercase(), d.word()) <= 1;
    (letters == 1 && word != "a")
        || (good >= 2 && good * 4 >= letters * 3)
        || (letters <= 6 && Direction::ALL.iter().any(near))
}

/// What a figure beside a route or a board stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Cost,
    Depth,
    G,
    H,
    F,
}

impl Quantity {
    pub const NAMES: &[(&str, Quantity)] = &[
        ("cost", Quantity::Cost),
        ("depth", Quantity::Depth),
        ("g", Quantity::G),
        ("h", Quantity::H),
        ("f", Quantity::F),
    ];

    pub fn name(self) -> &'static str {
        Quantity::NAMES[self as usize].0
    }

    /// Whether each board has its own, as against the route as a whole.
    pub fn is_of_a_board(self) -> bool {
        matches!(self, Quantity::G | Quantity::H | Quantity::F)
    }
}

/// Returns the quantity that a word of a label names.
pub fn quantity_named(word: &str) -> Option<Quantity> {
    Some(match word.to_ascii_lowercase().as_str() {
        "cost" => Quantity::Cost,
        "depth" | "length" | "level" | "moves" | "steps" => Quantity::Depth,
        "g" | "gn" => Quantity::G,
        "h" | "hn" | "heuristic" | "manhattan" | "hamming" | "misplaced" | "estimate" => Quantity::H,
        "f" | "fn" | "priority" => Quantity::F,
        _ => return None,
    })
}

/// Whether a word makes its label one about the search, and not about the route: `max depth`, `queue length`.
pub fn is_about_the_search(word: &str) -> bool {
    const WORDS: &[&str] = &[
        "max",
        "maximum",
        "deepest",
        "limit",
        "bound",
        "threshold",
        "average",
        "nodes",
        "states",
        "explored",
        "visited",
        "time",
        "memory",
    ];
    WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)) || names_waiting_nodes(word)
}

/// Whether a heading or a file's name calls boards those that a search met: `Expanded nodes:`, `visited`.
/// A line that counts them is no heading, but one about the node at hand is: `Expanding node 7`.
pub fn names_search(heading: &str) -> bool {
    let is_about_search = |word: &str| {
        let stem = word.get(..5).unwrap_or_default();
        ["expan", "explo", "visit"].iter().any(|it| stem.eq_ignore_ascii_case(it))
            || names_waiting_nodes(word)
    };
    let is_under_way = |word: &str| {
        let ending = word.get(word.len().saturating_sub(3)..).unwrap_or_default();
        word.eq_ignore_ascii_case("expand") || ending.eq_ignore_ascii_case("ing")
    };
    let has_number = heading.contains(|c: char| c.is_ascii_digit());
    let mut words = heading.split(|c: char| !c.is_alphabetic());
    words.any(|word| is_about_search(word) && (!has_number || is_under_way(word)))
        && senses(heading).all(|sense| sense != Sense::Route)
}

/// Whether a word heads other nodes than the one that a search expands: `open`, `children`.
pub fn names_waiting_nodes(word: &str) -> bool {
    const WORDS: &[&str] =
        &["open", "closed", "queue", "stack", "frontier", "fringe", "children", "successors", "generated"];
    WORDS.iter().any(|known| word.eq_ignore_ascii_case(known))
}
