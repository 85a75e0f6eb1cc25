//! Lists in brackets, as programs print them. Brackets nest, so `(5, [5, 4, 1, 2, 3])` has one list in it.

use crate::base::source::{Excerpt, Span};
use crate::reading::ReadContext;
use crate::reading::route::SHORTEST_LIST;
use crate::reading::route::symbol::{Symbol, Symbols};

/// A bracket that is still open, and what it holds so far.
#[derive(Clone, Copy, Default)]
struct Group {
    start: usize,
    numbers: usize,
    directions: usize,
    foreign: usize,
    /// The moves in the last list within it.
    list: Option<usize>,
    /// The index in `numbers` of its first number. Its numbers become figures if it also holds a list.
    first_number: usize,
}

/// Marks the brackets of each list of moves, and turns the numbers that stand beside one into figures.
pub fn mark_lists(symbols: &mut Symbols, context: &ReadContext) {
    let brackets = symbols.iter().filter(|(symbol, _)| *symbol == Symbol::Open).count();
    if brackets == 0 {
        return;
    }
    let (mut outer, mut group, mut numbers) = (Vec::new(), Group::default(), Vec::new());
    let mut lists_directions = false;
    for at in 0..symbols.len() {
        match symbols[at].0 {
            Symbol::Open => outer.push(std::mem::replace(
                &mut group,
                Group { start: at, first_number: numbers.len(), ..Group::default() },
            )),
            Symbol::Close if let Some(parent) = outer.pop() => {
                let inner = std::mem::replace(&mut group, parent);
                let moves = inner.numbers + inner.directions;
                let is = |at: &usize, wanted: &dyn Fn(u32) -> bool| matches!(symbols[*at].0, Symbol::Number(n) if wanted(n));
                let own = &numbers[inner.first_number..];
                // `(1, 0)` is a cell, and the `(3)` of `5 4 1 (3)` a count.
                let is_cell = moves == 2
                    && inner.numbers == 2
                    && inner.list.is_none()
                    && (outer.is_empty() && brackets > 1
                        || own.iter().any(|at| is(at, &|n| !context.has_tile(n))));
                let before = group.numbers + group.directions;
                let is_count = moves == 1
                    && at + 1 == symbols.len()
                    && before >= SHORTEST_LIST
                    && own.iter().any(|at| is(at, &|n| n as usize == before));
                let is_list = (moves > inner.foreign + 1 && (inner.numbers, inner.directions) != (1, 1))
                    || at == inner.start + 1;
                if inner.list.is_some() || is_cell || is_count {
                    numbers.drain(inner.first_number..).for_each(|at| symbols[at].0 = Symbol::Figure);
                    group.list = inner.list.or(group.list);
                } else if is_list {
                    (symbols[inner.start].0, symbols[at].0) = (Symbol::ListStart, Symbol::ListEnd);
                    numbers.truncate(inner.first_number);
                    group.list = Some(moves);
                    lists_directions |= inner.numbers == 0 && moves >= SHORTEST_LIST;
                } else {
                    group.numbers += inner.numbers;
                    group.directions += inner.directions;
                }
            }
            Symbol::Number(_) => {
                numbers.push(at);
                group.numbers += 1;
            }
            Symbol::Direction(..) => group.directions += 1,
            other => group.foreign += usize::from(other.is_foreign()),
        }
    }
    // Outside all brackets, a number beside a list of tiles is a figure only if it counts them: `[5, 4, 1] 3`.
    let is_count =
        matches!(numbers[..], [at] if group.list.is_some_and(|n| symbols[at].0 == Symbol::Number(n as u32)));
    if is_count || lists_directions {
        numbers.into_iter().for_each(|at| symbols[at].0 = Symbol::Figure);
    }
}

/// In a table's row that has a whole route in one cell, turns each cell of one number into a figure.
pub fn mark_figures_in_row(symbols: &mut Symbols, line: Excerpt) {
    const BARS: [char; 4] = ['|', '│', '║', '┃'];
    let in_one_cell = |a: &(Symbol, Span), b: &(Symbol, Span)| !line.source.between(a.1, b.1).contains(BARS);
    let is_route =
        |cell: &Symbols| cell.iter().filter(|(symbol, _)| symbol.is_move()).count() >= SHORTEST_LIST;
    if line.text().trim_start().starts_with(BARS) && symbols.chunk_by(in_one_cell).any(is_route) {
        for cell in symbols.chunk_by_mut(in_one_cell) {
            if let [(symbol, span)] = cell
                && line.source.at(*span).starts_with(|c: char| c.is_ascii_digit())
            {
                *symbol = Symbol::Figure;
            }
        }
    }
}
