//! Writes boards and routes in each form that students use.

use crate::reference::{Model, Move, opposite, words};
use fastrand::Rng;

pub const GRID_FORMS: usize = 17;
pub const ROUTE_FORMS: usize = 27;

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// `mark` chooses the blank's mark, where the form allows several.
pub fn grid(board: &[u16], columns: usize, form: usize, mark: usize) -> String {
    let (width, packs) = (if board.len() > 10 { 2 } else { 1 }, board.len() <= 10);
    let usual = ["_", "0", "*", "x", "E", "b", "X", "B"][mark % 8];
    let rows = |blank: &str, width: usize, between: &str| -> Vec<String> {
        let cell =
            |tile: &u16| format!("{:>width$}", if *tile == 0 { blank.into() } else { tile.to_string() });
        board.chunks(columns).map(|row| words(row.iter().map(cell), between)).collect()
    };
    let framed = |rows: Vec<String>, left: &str, right: &str| -> Vec<String> {
        rows.iter().map(|row| format!("{left}{row}{right}")).collect()
    };
    let rule = |left: &str, line: &str, cross: &str, right: &str| {
        format!("{left}{}{right}", words(vec![line.repeat(width + 2); columns], cross))
    };
    match form {
        0 => rows(usual, width, " ").join("\n"),
        1 => rows(usual, 0, " ").join(" / "),
        2 => rows(usual, 0, " ").join(" "),
        3 if packs => rows(usual, 0, "").concat(),
        4 if packs => rows("0", 0, "").join("\n"),
        5 => {
            format!("[{}]", framed(rows(["0", "None", "' '", "'_'"][mark % 4], 0, ", "), "[", "]").join(", "))
        }
        6 => format!("[{}]", framed(rows("0", width, " "), "[", "]").join("\n ")),
        7 => words(board.iter().map(|tile| format!("{:.6e}", f64::from(*tile)).replace('e', "e+0")), "\t"),
        8 => format!("[{}]", framed(rows("0", width, ". "), "[", ".]").join("\n ")),
        9 => format!(
            "{}\n{}\n{}",
            rule("|", " ", "|", "|"),
            rule("|", "-", "|", "|"),
            framed(rows("", 0, " | "), "| ", " |").join("\n")
        ),
        10 => {
            let line = rule("+", "-", "+", "+");
            format!(
                "{line}\n{}\n{line}",
                framed(rows("", width, " | "), "| ", " |").join(&format!("\n{line}\n"))
            )
        }
        11 => {
            let inside =
                framed(rows("", width, " │ "), "│ ", " │").join(&format!("\n{}\n", rule("├", "─", "┼", "┤")));
            format!("{}\n{inside}\n{}", rule("┌", "─", "┬", "┐"), rule("└", "─", "┴", "┘"))
        }
        12 => rows("", width + 1, " ").join("\n"),
        13 => rows("", 0, ",").join("\n"),
        14 => rows(["-", ".", "0"][mark % 3], width, "\t").join("\n"),
        15 => framed(rows("0", 0, ", "), "[", "]").join("\n"),
        _ => format!("({})", rows("0", 0, ", ").join(", ")),
    }
}

pub fn side_by_side(boards: &[&[u16]], columns: usize, form: usize, between: &str) -> String {
    let grids: Vec<String> = boards.iter().map(|board| grid(board, columns, form, 0)).collect();
    words(
        (0..grids[0].lines().count())
            .map(|row| words(grids.iter().map(|grid| grid.lines().nth(row).unwrap()), between)),
        "\n",
    )
}

fn word(letter: char) -> &'static str {
    ["Up", "Down", "Left", "Right"]["UDLR".find(letter).unwrap()]
}

/// A route as a head, a text for each move, what parts them, and a tail.
pub struct Written {
    head: String,
    pub moves: Vec<String>,
    between: String,
    tail: String,
}

impl Written {
    pub fn text(&self) -> String {
        format!("{}{}{}", self.head, self.moves.join(&self.between), self.tail)
    }
}

/// Directions are the blank's. The same `style` gives the same choices within a form.
pub fn route(model: &Model, walk: &[Move], form: usize, style: u64) -> Written {
    let rng = &mut Rng::with_seed(style);
    let (grid_form, mark, case) = (rng.usize(..GRID_FORMS), rng.usize(..8), rng.u8(..3));
    let cased =
        |text: &str| [text.to_owned(), text.to_uppercase(), text.to_lowercase()][usize::from(case)].clone();
    let board = |cells: &[u16]| grid(cells, model.columns, grid_form, mark);
    let (way, tile_way) =
        (|step: &Move| cased(word(step.blank_goes)), |step: &Move| cased(word(opposite(step.blank_goes))));
    let either = |step: &Move| if mark % 2 == 0 { step.tile.to_string() } else { way(step) };
    let each = |write: &dyn Fn(usize, &Move) -> String| {
        walk.iter().zip(1..).map(|(step, number)| write(number, step)).collect::<Vec<_>>()
    };
    let tiles = || each(&|_, step| step.tile.to_string());
    let start = board(&model.start);
    let (head, moves, between, tail): (String, Vec<String>, &str, &str) = match form {
        0 => (
            String::new(),
            tiles(),
            pick(rng, &[" ", ",", ", ", "; ", "-", " - ", " -> ", " → ", " | ", "\t", "/", " > ", "."]),
            "",
        ),
        1 => (String::new(), tiles(), pick(rng, &["\n", ",\n", "\n\n"]), ""),
        2 if model.start.len() <= 10 => (String::new(), tiles(), "", ""),
        3 => (
            String::new(),
            each(&|_, step| cased(&step.blank_goes.to_string())),
            pick(rng, &["", " ", ",", "\n", "-"]),
            "",
        ),
        4 => (
            String::new(),
            each(&|_, step| way(step)),
            pick(rng, &[" ", ", ", "\n", " -> ", " → ", " then "]),
            "",
        ),
        5 => (
            String::new(),
            each(&|_, step| "↑↓←→".chars().nth("UDLR".find(step.blank_goes).unwrap()).unwrap().into()),
            pick(rng, &["", " ", ", ", "\n"]),
            "",
        ),
        6 => {
            let runs = walk.chunk_by(|a, b| a.blank_goes == b.blank_goes);
            let counted = |run: &[Move]| {
                format!(
                    "{}{}",
                    run[0].blank_goes,
                    if run.len() > 1 { run.len().to_string() } else { String::new() }
                )
            };
            (String::new(), runs.map(counted).collect(), pick(rng, &["", " "]), "")
        }
        7 => {
            ("Steps:\n".into(), each(&|_, step| format!(" Move {} {}", step.tile, tile_way(step))), "\n", "")
        }
        8 => (
            String::new(),
            each(&|_, step| format!("{}{}", step.tile, opposite(step.blank_goes))),
            pick(rng, &[" ", ", ", "\n"]),
            "",
        ),
        9 => {
            let shape = pick(rng, &["#. ", "#) ", "Step #: ", "Move #: ", "(#) ", "#: ", "Step # - "]);
            (
                String::new(),
                each(&|n, step| format!("{}{}", shape.replace('#', &n.to_string()), either(step))),
                "\n",
                "",
            )
        }
        10 => (String::new(), each(&|n, step| format!("{n}. {}", either(step))), " ", ""),
        11 => {
            let bullet = pick(rng, &["- ", "* ", "• "]);
            (String::new(), each(&|_, step| format!("{bullet}{}", either(step))), "\n", "")
        }
        12 => (pick(rng, &["[", "moves = [", "Shortest path found: ["]).into(), tiles(), ", ", "]"),
        13 => ("path_to_goal: [".into(), each(&|_, step| format!("'{}'", way(step))), ", ", "]"),
        14 => ("[\n  ".into(), each(&|_, step| format!("\"{}\"", way(step))), ",\n  ", "\n]"),
        15 => ("[".into(), each(&|_, step| format!("({}, '{}')", step.tile, tile_way(step))), ", ", "]"),
        16 => (
            "| Step | Move |\n|---|---|\n".into(),
            each(&|n, step| format!("| {n} | {} |", either(step))),
            "\n",
            "",
        ),
        17 => (
            "step\ttile\tdirection\n".into(),
            each(&|n, step| format!("{n}\t{}\t{}", step.tile, tile_way(step))),
            "\n",
            "",
        ),
        18 => (
            pick(
                rng,
                &["My route is ", "I moved the tiles ", "The shortest solution that I could find goes "],
            )
            .into(),
            each(&|_, step| either(step)),
            ", then ",
            pick(rng, &[".", ", which solves the puzzle."]),
        ),
        19 => (
            String::new(),
            each(&|n, step| {
                format!("{n}. Slide tile {} {} into the empty space.", step.tile, tile_way(step))
            }),
            "\n",
            "",
        ),
        20 => (
            pick(rng, &["", "#\n\n", "#\n\n#\n\n"]).replace('#', &start),
            each(&|_, step| board(&step.board)),
            pick(rng, &["\n\n", "\n  |\n  v\n", "\n-----\n"]),
            "",
        ),
        21 => (
            format!("Initial state:\n{start}\n\n"),
            each(&|n, step| format!("Step {n}\n{}", board(&step.board))),
            "\n\n",
            "\nSolved!",
        ),
        22 => (
            format!("{start}\n\n"),
            each(&|n, step| format!("Step #{n}: move {}\n{}\ng={n} h=3", either(step), board(&step.board))),
            "\n\n",
            "",
        ),
        23 => (
            "| Step | Tile | Board |\n|--|--|--|\n".into(),
            each(&|n, step| {
                format!("| {n} | {} | {} |", step.tile, grid(&step.board, model.columns, 1, mark))
            }),
            "\n",
            "",
        ),
        24 => {
            let (form, between) = ([0, 12][mark % 2], pick(rng, &["     ", "  ->  "]));
            let band = |band: &[Move]| {
                side_by_side(
                    &band.iter().map(|step| &step.board[..]).collect::<Vec<_>>(),
                    model.columns,
                    form,
                    between,
                )
            };
            (String::new(), walk.chunks(4).map(band).collect(), "\n\n", "")
        }
        25 => (String::new(), each(&|n, step| format!("{:?} h=4 moves: {n}", step.board)), "\n", ""),
        _ => (
            String::new(),
            walk.chunks(5).map(|line| words(line.iter().map(|step| step.tile), " ")).collect(),
            "\n",
            "",
        ),
    };
    Written { head, moves, between: between.into(), tail: tail.into() }
}

/// Puts `answer` among what programs print and students add.
pub fn amid_other_text(answer: &str, rng: &mut Rng, echo: &str) -> String {
    let lines = [
        "Name: Ada Lovelace",
        "Ada Lovelace",
        "Student ID: 20261234",
        "AI 3100 Exercise 1",
        "Homework 2",
        "8-Tile Search Tool",
        "Date: 2026-03-14",
        "--------------------------",
        "[1] Shuffle some tiles\n[2] Type your own tiles\n[3] Quit",
        "# found with A*",
        "// iterative deepening",
        "Nodes opened: 1423",
        "wall_time: 2.25",
        "Largest Queue Size: 52",
        "Search ended at depth 14 for a price of 53.",
        "2734 nodes made (1562 new nodes)",
        "Time taken: 0.4s",
        "I worked on this with nobody else.",
        "Thanks for the extension!",
        "Algorithm: BFS",
        "I think this is right.",
        "It took me about 3 hours.",
        echo,
    ];
    let mut some = || words((0..rng.usize(..4)).map(|_| lines[rng.usize(..lines.len())]), "\n\n");
    let (before, after) = (some(), some().replace(echo, ""));
    format!("{before}\n\n{answer}\n\n{after}")
}
