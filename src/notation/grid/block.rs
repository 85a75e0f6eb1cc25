//! Boards written with a line for each row, alone or side by side.

use super::Grid;
use super::cells::{Cell, CellLine, Gap};
use crate::notation::Frame;
use crate::puzzle::BLANK;
use crate::source::Span;

/// The boards whose rows are `lines`, and the stretch of each line that they take.
pub fn find(lines: &[&CellLine], frame: &Frame) -> Option<(Vec<Grid>, Vec<Span>)> {
    let columns = frame.shape().columns();
    let mut rows: Vec<&[Cell]> = lines.iter().map(|line| &line.cells[..]).collect();
    let width = rows[1..].iter().map(|row| row.len()).max()?.next_multiple_of(columns).max(columns);
    // A bullet, or a step and its tile, may stand before the first row.
    if (width + 1..=width + 2).contains(&rows[0].len()) {
        rows[0] = &rows[0][rows[0].len() - width..];
    }
    let full = |row: &&[Cell]| {
        row.len() == width && row.chunks(columns).all(|cells| cells[1..].iter().all(|c| c.gap < Gap::Slash))
    };
    let table: Vec<Vec<Option<&Cell>>> = if rows.iter().all(full) {
        rows.iter().map(|row| row.iter().map(Some).collect()).collect()
    } else {
        let cells = rows.iter().flat_map(|row| row.iter());
        let missing = (width * rows.len()).checked_sub(cells.clone().count())?;
        if missing != frame.blanks() * width / columns || cells.clone().any(|cell| cell.tile == BLANK) {
            return None;
        }
        line_up(lines, &rows, width, by_field).or_else(|| line_up(lines, &rows, width, by_character))?
    };
    let stretch = |row: &&[Cell]| Some(row.first()?.span.to(row.last()?.span));
    let taken: Vec<Span> = rows.iter().filter_map(stretch).collect();
    let grid = |first: usize| {
        let cells = table.iter().flat_map(|row| &row[first..first + columns]);
        let anchor = cells.clone().flatten().next()?.span;
        let written = cells.clone().map(|cell| cell.map_or((BLANK, anchor), |cell| (cell.tile, cell.span)));
        Some(Grid { gapped: cells.clone().any(Option::is_none), ..Grid::new(written, false, frame) })
    };
    Some(((0..width).step_by(columns).map(grid).collect::<Option<_>>()?, taken))
}

/// How far a piece of text moves a cell to the right.
type Measure = fn(&str) -> usize;

fn by_field(text: &str) -> usize {
    text.matches(['|', '│', '║', '┃', ',', ';', '\t']).count()
}

fn by_character(text: &str) -> usize {
    text.chars().count()
}

/// Finds the gaps that stand for blanks, from where the written cells stand in their lines.
fn line_up<'a>(
    lines: &[&CellLine],
    rows: &[&'a [Cell]],
    width: usize,
    measure: Measure,
) -> Option<Vec<Vec<Option<&'a Cell>>>> {
    let mut placed = Vec::new();
    for (r, (line, row)) in lines.iter().zip(rows).enumerate() {
        let text = &line.text.source.text;
        let mut offset = text[..line.text.span.start()].rfind('\n').map_or(0, |at| at + 1);
        let mut x = 0;
        for cell in *row {
            x += measure(&text[offset..cell.span.start()]);
            offset = cell.span.start();
            placed.push((x, x + measure(&text[cell.span.range()]).max(1), r, cell));
        }
    }
    placed.sort_by_key(|&(left, ..)| left);
    let mut table = vec![vec![None; width]; rows.len()];
    let (mut columns, mut right_edge) = (0, 0);
    for (left, right, row, cell) in placed {
        columns += usize::from(left >= right_edge);
        right_edge = right_edge.max(right);
        if table[row].get_mut(columns - 1)?.replace(cell).is_some() {
            return None;
        }
    }
    (columns == width).then_some(table)
}
