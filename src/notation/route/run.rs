//! Lines of moves that belong together, and the route that they spell.

use super::line::Moves;
use super::pieces::Atom;
use super::{MOST_MOVES, Move, Step, WrittenRoute, is_packed_tiles, too_long};
use crate::notation::Frame;
use crate::source::{Diagnostic, Source, Span};
use std::ops::Range;

#[derive(Default)]
pub struct Run {
    atoms: Vec<(Atom, Span)>,
    lines: Vec<RunLine>,
    step_numbers: Vec<(u32, Span)>,
    pub has_directions: bool,
    pub introduced: bool,
    names_tiles: bool,
    /// Text directly above or below, and whether it looks like a move.
    pub neighbours: Vec<(Span, bool)>,
}

#[derive(Clone)]
struct RunLine {
    atoms: Range<usize>,
    after_empty_line: bool,
}

fn tile_of(atom: Atom) -> Option<u32> {
    if let Atom::Tile(tile) = atom { Some(tile) } else { None }
}

pub fn has_directions(moves: &Moves) -> bool {
    moves.atoms.iter().any(|(atom, _)| tile_of(*atom).is_none())
}

impl Run {
    pub fn new(first: &Moves) -> Run {
        Run { has_directions: has_directions(first), introduced: first.opens, ..Run::default() }
    }

    pub fn push(&mut self, moves: Moves, after_empty_line: bool) {
        self.lines.push(RunLine {
            atoms: self.atoms.len()..self.atoms.len() + moves.atoms.len(),
            after_empty_line,
        });
        self.atoms.extend(moves.atoms);
        self.step_numbers.extend(moves.step_numbers);
        self.names_tiles |= moves.names_tiles;
    }

    pub fn last_step_number(&self) -> Option<u32> {
        self.step_numbers.last().map(|(number, _)| *number)
    }

    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.lines.iter().map(|line| self.atoms[line.atoms.start].1.to(self.atoms[line.atoms.end - 1].1))
    }

    pub fn size(&self) -> usize {
        self.lines.iter().map(|line| line.atoms.len()).sum()
    }

    fn lone_number(&self, line: &RunLine) -> Option<u32> {
        tile_of(self.atoms[line.atoms.start].0).filter(|_| line.atoms.len() == 1)
    }

    /// A line of numbers that may be something else: a board that could not be made out, a row
    /// of a table, coordinates, or `3U` for three moves up.
    pub fn doubtful_line(&self, source: &Source) -> Option<Span> {
        let is_column = self.size() == self.lines.len();
        let is_odd = |span: &Span| match source.at(*span) {
            line if self.has_directions => {
                line.as_bytes().windows(2).any(|two| two[0].is_ascii_digit() && two[1].is_ascii_alphabetic())
            }
            line if self.lines.len() == 1 => line.contains(')'),
            line => {
                !is_column
                    && (line.contains("  ")
                        || line.contains(['|', '\t', ')'])
                        || line.len() < 7
                        || line.split([' ', ',']).any(|cell| cell == "0"))
            }
        };
        self.spans().find(is_odd)
    }

    /// Whether it is only the arrows that are drawn between boards.
    pub fn joins_boards(&self, source: &Source) -> bool {
        self.size() == self.lines.len()
            && self.atoms.iter().all(|(_, span)| ["↓", "⬇", "⇓", "▼", "v", "V"].contains(&source.at(*span)))
    }

    /// Whether bare numbers are/// Whether bare numbers are statistics, seen beside a route of `moves` moves in another form.
    pub fn is_figures(&self, moves: usize, source: &Source, frame: &Frame) -> bool {
        if self.has_directions || self.introduced || self.names_tiles {
            return false;
        }
        let numbers: Vec<u32> = self.atoms.iter().filter_map(|(atom, _)| tile_of(*atom)).collect();
        let alone = numbers.len() == self.lines.len();
        let tiles = self.atoms.iter().filter(|(_, span)| is_tile_or_packed(source.at(*span), frame)).count();
        let counts_steps = alone
            && numbers[0] <= 1
            && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
        let one_for_each_board = numbers.len() == moves + 1
            && numbers.windows(2).filter(|pair| pair[0] == pair[1]).count() * 2 >= moves;
        let few = alone && numbers.len() <= 3 && self.atoms.iter().all(|(_, span)| span.range().len() < 5);
        tiles * 2 <= numbers.len() || counts_steps || one_for_each_board || few
    }

    /// Takes away a column of step numbers that has no marks to show what it is.
    fn drop_step_column(&mut self, frame: &Frame) -> Result<(), Diagnostic> {
        let skip = usize::from(self.lines.len() > 1 && self.lone_number(&self.lines[0]) == Some(0));
        let lines = &self.lines[skip..];
        let first = |line: &RunLine| tile_of(self.atoms[line.atoms.start].0);
        let Some(from @ 0..=1) = first(&lines[0]) else { return Ok(()) };
        let width = lines[0].atoms.len();
        let in_turn = lines.iter().zip(from..).filter(|(line, step)| first(line) == Some(*step)).count();
        let one_move_each = lines.iter().all(|line| line.atoms.len() == width)
            && (width == 2 || (width == 3 && self.has_directions));
        if !self.step_numbers.is_empty() || self.names_tiles || !one_move_each {
            return Ok(());
        }
        // `1 left`, `2 up` could be tiles; a long count could not.
        let sure = width == 3
            || from == 0
            || skip == 1
            || lines.len() > frame.largest_tile() as usize
            || lines.len() >= if self.has_directions { 5 } else { 3 };
        let rising = lines.len() >= 5
            && lines
                .windows(2)
                .filter(|pair| {
                    first(&pair[1]).zip(first(&pair[0])).is_some_and(|(b, a)| b.checked_sub(a) == Some(1))
                })
                .count()
                + 2
                >= lines.len() - 1;
        if !(in_turn == lines.len()
            || (rising && in_turn >= 2 && first(&lines[lines.len() - 1]) >= Some(lines.len() as u32 - 1)))
            || (lines.len() == 1 && !sure)
        {
            return Ok(());
        }
        if !sure {
            let problem = Diagnostic::new(
                self.atoms[lines[0].atoms.start].1,
                "The first number of each line may be a step or a tile.",
            );
            return Err(problem.help("write `1.` for a step, or `tile 1` for a tile"));
        }
        self.lines.drain(..skip);
        for line in &mut self.lines {
            let (atom, span) = self.atoms[line.atoms.start];
            self.step_numbers.extend(tile_of(atom).map(|number| (number, span)));
            line.atoms.start += 1;
        }
        Ok(())
    }

    /// Takes away a count or an id that stands on a line of its own, above or below the tiles.
    fn drop_edge_figures(&mut self, source: &Source, frame: &Frame) -> Result<(), Diagnostic> {
        for top in [true, false, true, false] {
            if self.lines.len() < 2 || !self.step_numbers.is_empty() {
                break;
            }
            let (edge, inner) = if top { (0, 1) } else { (self.lines.len() - 1, self.lines.len() - 2) };
            let Some(number) = self.lone_number(&self.lines[edge]) else { continue };
            let span = self.atoms[self.lines[edge].atoms.start].1;
            let beside = &self.atoms[self.lines[inner].atoms.clone()];
            let packed_beside = beside.len() == 1 && is_packed_tiles(source.at(beside[0].1), frame);
            let others = if packed_beside && self.lines.len() == 2 {
                beside[0].1.range().len()
            } else {
                self.size() - 1
            };
            let column = beside.len() == 1 && !packed_beside;
            let is_count = number as usize == others;
            if is_tile_or_packed(source.at(span), frame)
                && !(is_count && !column && (top || number > 9 && !frame.has_tile(number)))
            {
                continue;
            }
            if is_count || self.lines[edge.max(inner)].after_empty_line {
                self.lines.remove(edge);
            } else if !column {
                let problem =
                    Diagnostic::new(span, "This number is neither a tile nor the count of the moves.");
                return Err(problem.help("take it out, or say what it is, as in `length: 12`"));
            }
        }
        Ok(())
    }

    fn check_step_numbers(&self) -> Result<(), Diagnostic> {
        // Markdown lets every item of a list be `1.`.
        if self.step_numbers.iter().all(|(number, _)| *number == 1) {
            return Ok(());
        }
        let from = self.step_numbers[0].0.min(1);
        match self.step_numbers.iter().zip(from..).find(|((number, _), due)| number != due) {
            Some((&(number, span), due)) => {
                let problem =
                    Diagnostic::new(span, format!("This is step {number}, but step {due} was due."));
                Err(problem.help("number the steps in order, with a move in each"))
            }
            None => Ok(()),
        }
    }

    pub fn route(&mut self, source: &Source, frame: &Frame) -> Result<WrittenRoute, Diagnostic> {
        self.drop_step_column(frame)?;
        if !self.has_directions {
            self.drop_edge_figures(source, frame)?;
        }
        self.check_step_numbers()?;
        let mut atoms: Vec<(Atom, Span, bool)> = Vec::with_capacity(self.atoms.len());
        for line in &self.lines {
            let each = self.atoms[line.atoms.clone()].iter().enumerate();
            atoms.extend(each.map(|(i, &(atom, span))| (atom, span, i == 0)));
        }
        let steps =
            if self.has_directions { directed_steps(&atoms)? } else { tile_steps(&atoms, source, frame) };
        match steps.get(MOST_MOVES) {
            Some(step) => Err(too_long(step.span)),
            None => Ok(WrittenRoute { steps }),
        }
    }
}

fn is_tile_or_packed(digits: &str, frame: &Frame) -> bool {
    digits.parse::<f64>().is_ok_and(|number| frame.has_tile(number as u32)) || is_packed_tiles(digits, frame)
}

type Atoms = [(Atom, Span, bool)];

fn tile_steps(atoms: &Atoms, source: &Source, frame: &Frame) -> Vec<Step> {
    // `1 2 31 5` has a slip in it; only where all is packed, or all but the tail, is `31` two tiles.
    let long = |&(_, span, _): &(Atom, Span, bool)| span.range().len() > 1 && !source.at(span).contains('.');
    let packed = frame.packs()
        && long(&atoms[0])
        && atoms[..atoms.len() - 1].iter().all(long)
        && atoms
            .iter()
            .any(|(_, span, _)| span.range().len() > 2 || is_packed_tiles(source.at(*span), frame));
    let mut steps = Vec::new();
    for &(atom, span, begins_line) in atoms {
        let step = |tile, span, begins_line| Step { written: Move::Tile(tile), span, begins_line };
        if packed {
            let digits = source
                .at(span)
                .bytes()
                .zip(span.start()..)
                .take(MOST_MOVES + 1 - steps.len().min(MOST_MOVES));
            let digit = |(byte, at): (u8, usize)| {
                step(byte.wrapping_sub(b'0').into(), Span::new(at, at + 1), begins_line && at == span.start())
            };
            steps.extend(digits.map(digit));
        } else {
            steps.extend(tile_of(atom).map(|tile| step(tile, span, begins_line)));
        }
    }
    steps
}

/// Directions alone, or a tile before each. A mixture has lost something.
fn directed_steps(mut atoms: &Atoms) -> Result<Vec<Step>, Diagnostic> {
    let tiles = atoms.iter().filter(|(atom, ..)| tile_of(*atom).is_some()).count();
    let count = Atom::Tile(atoms.len() as u32 - 1);
    match atoms {
        [(first, ..), rest @ ..] | [rest @ .., (first, ..)]
            if *first == count && tiles == 1 && rest.len() > 1 =>
        {
            atoms = rest
        }
        _ => {}
    }
    let paired = tile_of(atoms[0].0).is_some();
    let step = |part: &Atoms| match *part {
        [(Atom::Direction(way, mover), span, begins_line)] if !paired => {
            Ok(Step { written: Move::Direction(way, mover), span, begins_line })
        }
        [(Atom::Tile(tile), from, begins_line), (Atom::Direction(way, _), to, _)] => {
            Ok(Step { written: Move::Both(tile, way), span: from.to(to), begins_line })
        }
        _ => {
            Err(Diagnostic::new(part[0].1, "Tiles and directions are mixed here, so a move may be missing.")
                .help("write tiles alone, directions alone, or a tile before every direction"))
        }
    };
    atoms.chunks(1 + usize::from(paired)).map(step).collect()
}
