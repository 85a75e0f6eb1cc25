//! A board and the slides that it allows.

use std::fmt::{self, Write};

/// The number on a tile, or [`BLANK`].
pub type Tile = u16;
/// The value of an empty cell.
pub const BLANK: Tile = 0;

/// A direction on the board. The search relies on this order: as numbers, `d ^ 1` is the opposite of
/// `d`, and `d ^ 2` is `d` on the transposed board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// The four directions, in the order of their numbers.
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

    /// Returns the reverse direction.
    pub fn opposite(self) -> Direction {
        Direction::ALL[self as usize ^ 1]
    }

    /// Returns `up`, `down`, `left` or `right`.
    pub fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// Returns `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }
}

/// The size of a board. Its cells are numbered row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    rows: u8,
    columns: u8,
}

impl Shape {
    /// The most rows, and the most columns, that a board may have.
    pub const LONGEST_SIDE: usize = 32;

    /// Returns the shape, or `None` if a side is 0 or longer than [`Shape::LONGEST_SIDE`].
    pub fn new(rows: usize, columns: usize) -> Option<Shape> {
        let fits = |side| (1..=Shape::LONGEST_SIDE).contains(&side);
        (fits(rows) && fits(columns)).then_some(Shape { rows: rows as u8, columns: columns as u8 })
    }

    /// Returns the number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// Returns the number of columns.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// Returns the number of cells.
    pub fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// Returns the shape with rows and columns exchanged.
    pub fn transposed(self) -> Shape {
        Shape { rows: self.columns, columns: self.rows }
    }

    /// Returns the row and the column of `cell`, counted from 0.
    pub fn row_and_column(self, cell: usize) -> (usize, usize) {
        (cell / self.columns(), cell % self.columns())
    }

    /// Returns the cell next to `cell` in `direction`, or `None` at the edge of the board.
    pub fn step(self, cell: usize, direction: Direction) -> Option<usize> {
        let columns = self.columns();
        match direction {
            Direction::Up => cell.checked_sub(columns),
            Direction::Down => Some(cell + columns).filter(|&below| below < self.cells()),
            Direction::Left => (!cell.is_multiple_of(columns)).then(|| cell - 1),
            Direction::Right => (!(cell + 1).is_multiple_of(columns)).then_some(cell + 1),
        }
    }

    /// Returns the cells that share a side with `cell`.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(cell, direction))
    }

    /// Returns the Manhattan distance between two cells.
    pub fn distance(self, a: usize, b: usize) -> usize {
        let (a, b) = (self.row_and_column(a), self.row_and_column(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }

    /// Names a cell for a reader, counting from 1: `row 1, column 3`.
    pub fn describe(self, cell: usize) -> String {
        let (row, column) = self.row_and_column(cell);
        format!("row {}, column {}", row + 1, column + 1)
    }

    /// Writes the cells on one line, as in `5 _ 1 / 4 * 2`. A blank is `_`, and `None` is `*`. A single row
    /// ends in `/`, except in the form `{:#}`, which is hashed and so must never change.
    pub(super) fn write_line(
        self,
        f: &mut fmt::Formatter,
        cells: impl Iterator<Item = Option<Tile>>,
    ) -> fmt::Result {
        for (i, cell) in cells.enumerate() {
            f.write_str(match i {
                0 => "",
                _ if i % self.columns() == 0 => " / ",
                _ => " ",
            })?;
            match cell {
                None => f.write_str("*")?,
                Some(BLANK) => f.write_str("_")?,
                Some(digit @ ..10) => f.write_char(char::from(b'0' + digit as u8))?,
                Some(tile) => write!(f, "{tile}")?,
            }
        }
        f.write_str(if self.rows == 1 && !f.alternate() { " /" } else { "" })
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// A legal move on some board: `tile` goes from its cell into the blank beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slide {
    pub tile: Tile,
    from: u16,
    to: u16,
    /// The direction in which the tile moves. The blank moves in the opposite one.
    pub direction: Direction,
}

impl Slide {
    /// Returns the cell that the tile leaves.
    pub fn from(self) -> usize {
        self.from.into()
    }

    /// Returns the cell that the tile enters.
    pub fn to(self) -> usize {
        self.to.into()
    }

    /// Returns `[from, to]`.
    pub fn cells(self) -> [usize; 2] {
        [self.from(), self.to()]
    }
}

/// A position of the puzzle: the piece in each cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    shape: Shape,
    cells: Box<[Tile]>,
}

impl Board {
    /// Makes a board from its pieces, row by row. There must be one for each cell.
    pub fn new(shape: Shape, cells: impl IntoIterator<Item = Tile>) -> Board {
        let cells: Box<[Tile]> = cells.into_iter().collect();
        debug_assert_eq!(cells.len(), shape.cells());
        Board { shape, cells }
    }

    /// Returns the size of the board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Returns the piece in each cell, row by row.
    pub fn cells(&self) -> &[Tile] {
        &self.cells
    }

    /// Returns the cells that hold `tile`, which may be [`BLANK`].
    pub fn places(&self, tile: Tile) -> impl Iterator<Item = usize> + Clone {
        self.cells.iter().enumerate().filter(move |(_, t)| **t == tile).map(|(cell, _)| cell)
    }

    /// Returns all pieces in ascending order, so the blanks come first.
    pub fn pieces(&self) -> Vec<Tile> {
        let mut pieces = self.cells.to_vec();
        pieces.sort_unstable();
        pieces
    }

    /// Returns the slide that moves a tile in `direction` into the empty cell `blank`, if there is such
    /// a tile.
    pub fn slide_into(&self, blank: usize, direction: Direction) -> Option<Slide> {
        let from = self.shape.step(blank, direction.opposite())?;
        let tile = self.cells[from];
        (tile != BLANK).then_some(Slide { tile, from: from as u16, to: blank as u16, direction })
    }

    /// Returns every legal slide.
    pub fn slides(&self) -> impl Iterator<Item = Slide> {
        let into = move |blank| Direction::ALL.into_iter().filter_map(move |d| self.slide_into(blank, d));
        self.places(BLANK).flat_map(into)
    }

    /// Returns the numbers of the tiles that can slide, in ascending order and without repeats.
    pub fn movable(&self) -> Vec<Tile> {
        let mut tiles: Vec<Tile> = self.slides().map(|slide| slide.tile).collect();
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    }

    /// Swaps the contents of two cells, whether or not that is a legal move.
    pub fn exchange(&mut self, a: usize, b: usize) {
        self.cells.swap(a, b);
    }

    /// Makes the slide. Applying the same slide again undoes it.
    pub fn apply(&mut self, slide: Slide) {
        self.exchange(slide.from(), slide.to());
    }

    /// Returns a copy of the board with the slide made.
    pub fn after(&self, slide: Slide) -> Board {
        let mut board = self.clone();
        board.apply(slide);
        board
    }

    /// Returns the cells in which two boards of the same shape differ.
    pub fn differences<'a>(&'a self, other: &'a Board) -> impl Iterator<Item = usize> + 'a {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] != other.cells[cell])
    }

    /// Returns the single slide that turns this board into `next`, if there is one.
    pub fn slide_to(&self, next: &Board) -> Option<Slide> {
        let mut changed = self.differences(next);
        let (a, b) = (changed.next()?, changed.next()?);
        let exchanged = self.cells[a] == next.cells[b] && self.cells[b] == next.cells[a];
        let (blank, from) = if self.cells[a] == BLANK { (a, b) } else { (b, a) };
        if changed.next().is_some() || !exchanged || self.cells[blank] != BLANK {
            return None;
        }
        Direction::ALL.into_iter().filter_map(|d| self.slide_into(blank, d)).find(|s| s.from() == from)
    }

    /// Returns the board as text, with one line for each row and the columns aligned.
    pub fn grid(&self) -> String {
        let width = self.cells.iter().max().map_or(1, |tile| tile.to_string().len());
        let cell = |tile: &Tile| match *tile {
            BLANK => format!("{:>width$}", "_"),
            tile => format!("{tile:>width$}"),
        };
        let rows = self.cells.chunks(self.shape.columns());
        crate::base::text::join(rows.map(|row| crate::base::text::join(row.iter().map(cell), " ")), "\n")
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.shape.write_line(f, self.cells.iter().copied().map(Some))
    }
}
