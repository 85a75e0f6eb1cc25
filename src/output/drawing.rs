//! Boards as static HTML, for the pages that are printed. They need no script, no colour and no background.

use super::page::escaped;
use crate::intake::submission::PRINTOUT_MARK;
use crate::puzzle::{BLANK, Board, Shape, Tile};

/// The styles of a drawn board. The variable `--cell` sets its size.
pub const STYLES: &str = include_str!("../../web/print/drawing.css");

/// Draws cells, where `None` is a goal's free cell. The cells at `ringed` stand out.
pub fn board(cells: &[Option<Tile>], columns: usize, ringed: &[usize]) -> String {
    let (mut drawn, mut spoken) =
        (String::with_capacity(32 * cells.len()), String::with_capacity(4 * cells.len()));
    for (at, cell) in cells.iter().enumerate() {
        let (class, text) = match *cell {
            None => ("free", "*".into()),
            Some(BLANK) => ("blank", "_".into()),
            Some(tile) => ("tile", tile.to_string()),
        };
        let ring = if ringed.contains(&at) { " ringed" } else { "" };
        drawn.extend(["<span class=\"", class, ring, "\">", &text, "</span>"]);
        spoken.extend([if at > 0 && at % columns == 0 { "/ " } else { "" }, &text, " "]);
    }
    let digits = cells.iter().flatten().max().map_or(0, |tile| tile.to_string().len()).max(2);
    format!(
        r#"<span class="drawn" role="img" aria-label="{}" style="--columns:{columns};--digits:{digits}">{drawn}</span>"#,
        spoken.trim_end()
    )
}

/// Draws a board that has no free cell.
pub fn position(position: &Board, ringed: &[usize]) -> String {
    board(&Vec::from_iter(position.cells().iter().copied().map(Some)), position.shape().columns(), ringed)
}

/// Draws a grid to write a board into.
pub fn empty(shape: Shape) -> String {
    let (columns, cells) = (shape.columns(), "<span></span>".repeat(shape.cells()));
    format!(r#"<span class="drawn empty" style="--columns:{columns};--digits:2">{cells}</span>"#)
}

/// Draws text such as `1 2 / * _`, or returns `None` if it is not a board of this shape.
pub fn written(text: &str, shape: Shape) -> Option<String> {
    // One row of numbers may be a list of moves.
    text.contains(['/', '_', '*']).then_some(())?;
    let mut cells = Vec::with_capacity(shape.cells());
    for row in text.split('/') {
        let before = cells.len();
        for cell in row.split_whitespace() {
            cells.push(match cell {
                "*" => None,
                "_" => Some(BLANK),
                _ => Some(cell.parse().ok()?),
            });
        }
        (cells.len() - before == shape.columns()).then_some(())?;
    }
    (cells.len() == shape.cells()).then(|| board(&cells, shape.columns(), &[]))
}

/// Escapes a sentence. What it has in backticks is drawn if it is a board of this shape, and is code otherwise.
pub fn with_boards(sentence: &str, shape: Option<Shape>) -> String {
    let (mut html, mut rest) = (String::with_capacity(2 * sentence.len()), sentence);
    while let Some((before, after)) = rest.split_once('`')
        && let Some((quoted, after)) = after.split_once('`')
    {
        html += &escaped(before);
        match shape.and_then(|shape| written(quoted, shape)) {
            Some(drawn) => html += &drawn,
            None => html.extend(["<code>", &escaped(quoted), "</code>"]),
        }
        rest = after;
    }
    html + &escaped(rest)
}

/// Returns a whole page that runs and loads nothing.
pub fn document(title: &str, styles: &str, body: &str) -> String {
    format!("{}{body}</body>\n</html>\n", head(title, styles, ""))
}

/// Returns a page up to its body. `allowed` adds to its Content Security Policy.
pub fn head(title: &str, styles: &str, allowed: &str) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:{allowed}">
{PRINTOUT_MARK}
<title>{}</title>
<link rel="icon" href="data:,">
<style>
{STYLES}{styles}</style>
</head>
<body>
"#,
        escaped(title)
    )
}
