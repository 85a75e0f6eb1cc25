//! Boards as an instructor writes them: `5 _ 1 / 4 3 2`. Unlike a student's, they are strict.

use super::{BLANK, Board, Goal, Shape, Tile};
use crate::base::text::{count, list, quote};

const LARGEST_TILE: Tile = 9999;

const BOARD_FORM: &str = "write rows of numbers separated by `/`, with `_` for a blank: \"5 _ 1 / 4 3 2\"";

/// What is wrong with a board or a goal. `what` is the word `board` or `goal`.
#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    #[error("the board is empty")]
    Empty,
    #[error("{} is not a tile from 1 to {LARGEST_TILE}", quote(.0))]
    NotATile(String),
    #[error("row {row} has {}, but row 1 has {expected}", count(cells, "cell"))]
    UnevenRows { row: usize, cells: usize, expected: usize },
    #[error("the board is too large")]
    TooLarge,
    #[error("only a goal can have a `*`")]
    FreeCell,
    #[error("the board has no blank")]
    NoBlank,
    #[error("the board has no tile")]
    NoTile,
    #[error("tile {twice} stands twice, and tile {missing} is missing")]
    Mistyped { twice: Tile, missing: Tile },
    #[error("every cell of the goal is free")]
    AllFree,
    #[error("the {what} is {shape}, but the start is {expected}")]
    OtherShape { what: &'static str, shape: Shape, expected: Shape },
    #[error("the {what} has {} more often than the start has", pieces(extra))]
    OtherPieces { what: &'static str, extra: Vec<Tile>, missing: Vec<Tile> },
}

impl BoardError {
    /// Returns how to mend the board.
    pub fn help(&self) -> String {
        match self {
            BoardError::Empty | BoardError::NotATile(_) => BOARD_FORM.into(),
            BoardError::UnevenRows { .. } => {
                "give every row the same number of cells; is a tile or a `_` missing?".into()
            }
            BoardError::TooLarge => format!("a side has at most {} cells", Shape::LONGEST_SIDE),
            BoardError::FreeCell => "write the tile that stands there".into(),
            BoardError::NoBlank => {
                "put spaces between the tiles, and write `_` or `0` for the empty cell".into()
            }
            BoardError::NoTile => "number the tiles from 1".into(),
            BoardError::Mistyped { missing, .. } => format!(
                "change one of them to {missing}; if look-alike tiles are meant, write a goal that places them"
            ),
            BoardError::AllFree => "say where at least one tile must end".into(),
            BoardError::OtherShape { .. } => {
                "give both the same rows and columns, with `/` between rows".into()
            }
            BoardError::OtherPieces { what, missing, .. } => {
                format!("the start has {}, which the {what} leaves out", pieces(missing))
            }
        }
    }
}

/// `tile 3 and a blank`.
fn pieces(tiles: &[Tile]) -> String {
    let name = |&tile: &Tile| if tile == BLANK { "a blank".into() } else { format!("tile {tile}") };
    list(&Vec::from_iter(tiles.iter().map(name)), 5)
}

/// A line with no `/` is a square if its cells make one, unless it must be `like` a board of one row.
fn parse_cells(text: &str, like: Option<&Board>) -> Result<(Shape, Vec<Option<Tile>>), BoardError> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let rows: Vec<Vec<&str>> = text
        .split(['/', '\n'])
        .map(|row| row.split(is_gap).filter(|cell| !cell.is_empty()).collect::<Vec<_>>())
        .filter(|row| !row.is_empty())
        .collect();
    let Some(first) = rows.first() else { return Err(BoardError::Empty) };
    let mut cells = Vec::new();
    for cell in rows.iter().flatten() {
        cells.push(match (*cell, cell.parse::<Tile>()) {
            ("*", _) => None,
            ("_", _) => Some(BLANK),
            (_, Ok(tile)) if tile <= LARGEST_TILE => Some(tile),
            _ => return Err(BoardError::NotATile(cell.to_string())),
        });
    }
    if let Some(odd) = rows.iter().position(|row| row.len() != first.len()) {
        return Err(BoardError::UnevenRows { row: odd + 1, cells: rows[odd].len(), expected: first.len() });
    }
    let side = cells.len().isqrt();
    let is_row = text.contains('/') || like.is_some_and(|like| like.shape().rows() == 1);
    let shape = match rows.len() == 1 && !is_row && side * side == cells.len() {
        true => Shape::new(side, side),
        false => Shape::new(rows.len(), first.len()),
    };
    Ok((shape.ok_or(BoardError::TooLarge)?, cells))
}

/// A board to start from. With `like`, it must be an arrangement of that board's pieces.
pub fn parse_board(text: &str, like: Option<&Board>) -> Result<Board, BoardError> {
    let (shape, cells) = parse_cells(text, like)?;
    if cells.contains(&None) {
        return Err(BoardError::FreeCell);
    }
    if let Some(like) = like {
        check_pieces("board", shape, &cells, like)?;
    }
    let board = Board::new(shape, cells.into_iter().flatten());
    let pieces = board.pieces();
    if pieces[0] != BLANK {
        return Err(BoardError::NoBlank);
    }
    if pieces.last() == Some(&BLANK) {
        return Err(BoardError::NoTile);
    }
    Ok(board)
}

/// Fails on a likely typing mistake: one tile twice and one missing, as in `1 2 2 / 4 5 _`. Tiles with
/// the same number are allowed where a written goal places them.
pub fn check_twins(start: &Board, written_goal: Option<&Goal>) -> Result<(), BoardError> {
    let mut tiles = start.pieces();
    tiles.retain(|&tile| tile != BLANK);
    let absent: Vec<Tile> = (1..=tiles.len() as Tile).filter(|tile| !tiles.contains(tile)).collect();
    let twin = tiles.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    match (&absent[..], twin) {
        ([absent], Some(twin))
            if tiles.len() > 3 && written_goal.is_none_or(|goal| goal.homes(twin).next().is_none()) =>
        {
            Err(BoardError::Mistyped { twice: twin, missing: *absent })
        }
        _ => Ok(()),
    }
}

pub fn parse_goal(text: &str, start: &Board) -> Result<Goal, BoardError> {
    let (shape, cells) = parse_cells(text, Some(start))?;
    check_pieces("goal", shape, &cells, start)?;
    if cells.iter().all(Option::is_none) {
        return Err(BoardError::AllFree);
    }
    Ok(Goal::new(shape, cells))
}

fn check_pieces(
    what: &'static str,
    shape: Shape,
    cells: &[Option<Tile>],
    start: &Board,
) -> Result<(), BoardError> {
    if shape != start.shape() {
        return Err(BoardError::OtherShape { what, shape, expected: start.shape() });
    }
    let mut unused = start.pieces();
    let mut extra = Vec::new();
    for tile in cells.iter().flatten() {
        match unused.binary_search(tile) {
            Ok(at) => drop(unused.remove(at)),
            Err(_) => extra.push(*tile),
        }
    }
    if extra.is_empty() {
        return Ok(());
    }
    Err(BoardError::OtherPieces { what, extra, missing: unused })
}
