//! The room for one answer on the worksheet: lines, grids or boxes to tick. The key fills in the same room.

use super::worksheet::MOST_BOARDS;
use crate::base::source::Source;
use crate::base::text::{count, list};
use crate::grading::question::{AnswerForm, RouteForm, Writing};
use crate::grading::rubric::{Member, Question, Supply};
use crate::output::drawing;
use crate::output::page::escaped;
use crate::puzzle::{BLANK, Shape};
use crate::reading::Notation;

/// In millimetres, as in `worksheet.css`: the room for grids, the side of a cell, and what a grid needs around it.
const ROOM: (usize, usize) = (176, 190);
const CELL: usize = 8;
const AROUND: (usize, usize) = (6, 10);
/// The most cells in all the boards that the key draws along a route.
const MOST_ROUTE_CELLS: usize = 900;

/// Whether the route is written board by board. A program's route is too long for that.
fn takes_grids(question: &Question, form: &RouteForm) -> bool {
    let is_boards = form.writing == Writing::Boards || form.notation == Some(Notation::Boards);
    (is_boards || !form.board_figures.is_empty()) && question.file.is_none()
}

/// Returns a sentence on how to answer, where the room does not show it.
pub fn instruction(question: &Question) -> Option<String> {
    Some(match question.kind.form() {
        AnswerForm::Route(form) => {
            let each = (!form.board_figures.is_empty())
                .then(|| format!("each board's {}", list(&form.board_figures, 3)));
            let figures =
                Vec::from_iter(each.into_iter().chain(form.totals.iter().map(|it| format!("the {it}"))));
            let also =
                if figures.is_empty() { String::new() } else { format!(" Also give {}.", list(&figures, 3)) };
            match takes_grids(question, &form) {
                true => format!("Write the start and the board after each move, or `no solution`.{also}"),
                false => format!("Write {}.{also}", question.kind.instruction()),
            }
        }
        AnswerForm::Number { or_no_route: true } => format!("Write {}.", question.kind.instruction()),
        AnswerForm::Choice { several: true, .. } | AnswerForm::Tiles => "Tick all that apply.".into(),
        AnswerForm::Choice { .. } => "Tick one.".into(),
        AnswerForm::Boards | AnswerForm::Order { first: None } | AnswerForm::OpenList { .. } => {
            "You may not need every grid.".into()
        }
        _ => return None,
    })
}

pub fn render(question: &Question, with_key: bool) -> String {
    if let Some(member) = &question.member {
        return each_board(member, with_key);
    }
    let kind = &question.kind;
    let key = with_key.then(|| match kind.key() {
        Some(key) => key,
        None if question.is_essay() => "A person marks this answer.".into(),
        None => "No answer was found within the budget.".into(),
    });
    let (is_key, key) = (key.is_some(), key.unwrap_or_default());
    let start = question.puzzle.as_ref().map(|(_, context)| &context.puzzle.start);
    let listed = || kind.right_answer().map_or(0, |right| right.lines().count());
    match (kind.form(), start.map(|start| start.shape())) {
        (AnswerForm::Number { .. } | AnswerForm::Decimal, _) => {
            // Unlike the sheet's key, this is the whole range of right answers.
            let right = kind.right_answer().filter(|_| is_key).unwrap_or_default();
            format!(r#"<div class="row"><div class="line short">{}</div></div>"#, escaped(&right))
        }
        (AnswerForm::YesOrNo, _) => picks(["yes", "no"].map(|word| (word.into(), word.into())), &key, ""),
        (AnswerForm::Choice { choices, .. }, shape) => {
            let choice = |(letter, text): (char, &String)| {
                (letter.into(), format!("({letter}) {}", drawing::with_boards(text, shape)))
            };
            picks(('a'..='z').zip(choices).map(choice), &key, " listed")
        }
        (AnswerForm::Tiles, _) => {
            let mut tiles = start.map(|start| start.pieces()).unwrap_or_default();
            tiles.dedup();
            let names = tiles.iter().filter(|&&tile| tile != BLANK).map(ToString::to_string);
            picks(names.chain(["none".into()]).map(|name| (name.clone(), name)), &key, "")
        }
        (AnswerForm::Board, Some(shape)) => Grids::new(shape, &[], false).render(1, &key),
        (AnswerForm::Boards, Some(shape)) => Grids::new(shape, &[], false).enough_for(listed(), &key),
        (AnswerForm::Order { first: Some(first) }, Some(shape)) => {
            Grids::new(shape, &[], true).render(first, &key)
        }
        (AnswerForm::Order { first: None }, Some(shape)) => {
            Grids::new(shape, &[], true).enough_for(listed(), &key)
        }
        (AnswerForm::OpenList { figures, is_sorted }, Some(shape)) => {
            Grids::new(shape, &figures, is_sorted).enough_for(listed(), &key)
        }
        (AnswerForm::Table, Some(shape)) => steps(question, shape, is_key),
        (AnswerForm::Route(form), Some(shape)) if takes_grids(question, &form) && !is_key => {
            let grids = Grids::new(shape, &form.board_figures, false);
            grids.render(grids.most(), "") + &lines(1, "")
        }
        (AnswerForm::Route(_), Some(shape)) if is_key => route_key(question, shape, &key),
        (AnswerForm::Route(_), _) => lines(4, &key),
        _ => lines(7, &key),
    }
}

/// Returns a line for each board of a set. Files and programs need no room, and programs no key.
fn each_board(member: &Member, is_key: bool) -> String {
    let line = |(number, (_, asked)): (usize, (_, &Question))| {
        let key = is_key.then(|| asked.kind.key()).flatten().unwrap_or_default();
        lines(1, &format!("Board {number}: {key}"))
    };
    match member.batch.supply {
        Supply::Program(_) => String::new(),
        Supply::Files if !is_key => String::new(),
        _ if member.batch.cases.len() > MOST_BOARDS => "<p>Use answers.txt for so many boards.</p>".into(),
        _ => (1..).zip(member.each()).map(line).collect(),
    }
}

/// Returns ruled lines, with `text` on the first.
fn lines(number: usize, text: &str) -> String {
    let line = |text: &str| format!(r#"<div class="line">{}</div>"#, escaped(text));
    line(text) + &line("").repeat(number - 1)
}

/// Returns a box for each option, which is its name in the key and its HTML.
fn picks(options: impl IntoIterator<Item = (String, String)>, key: &str, class: &str) -> String {
    let pick = |(name, html): (String, String)| {
        let tick = if key.split([',', ' ']).any(|right| right == name) { "X" } else { "" };
        format!(r#"<div class="pick"><span class="box">{tick}</span><span>{html}</span></div>"#)
    };
    format!(r#"<div class="row picks{class}">{}</div>"#, String::from_iter(options.into_iter().map(pick)))
}

pub fn captioned(caption: &str, board: &str) -> String {
    format!("<figure><figcaption>{caption}</figcaption>{board}</figure>")
}

fn gap(text: &str) -> String {
    format!(r#"<span class="gap">{}</span>"#, escaped(text))
}

/// Returns a grid for each of the moves that the question gives.
fn steps(question: &Question, shape: Shape, is_key: bool) -> String {
    let steps = question.given.iter().flat_map(|walk| walk.slides().iter().zip(walk.boards()));
    let drawn = steps.enumerate().map(|(at, (slide, board))| {
        let (tile, board) = match is_key {
            true => (slide.tile.to_string(), drawing::position(&board, &[])),
            false => (String::new(), drawing::empty(shape)),
        };
        captioned(&format!("<b>{}.</b> tile {}", at + 1, gap(&tile)), &board)
    });
    format!(r#"<div class="row">{}</div>"#, String::from_iter(drawn))
}

/// Splits a line such as `1 2 / 3 _  f=4` into its drawn board and the rest.
fn board_and_figures(line: &str, shape: Shape) -> Option<(String, &str)> {
    let (board, figures) = line.split_at(line.find(char::is_alphabetic).unwrap_or(line.len()));
    Some((drawing::written(board, shape)?, figures))
}

/// Returns the key's route, with its boards drawn small.
fn route_key(question: &Question, shape: Shape, key: &str) -> String {
    let listed = Vec::from_iter(key.lines().filter_map(|line| board_and_figures(line, shape)));
    let words = Vec::from_iter(key.lines().filter(|line| board_and_figures(line, shape).is_none()));
    let mut drawn = Vec::from_iter(listed.iter().map(|(board, figures)| captioned(&escaped(figures), board)));
    let source = Source::new("the key", key);
    let window = question.kind.judge(source.whole()).ok().and_then(|judged| judged.value.route?.window);
    if let Some(window) =
        window.filter(|it| drawn.is_empty() && it.slides.len() * shape.cells() <= MOST_ROUTE_CELLS)
    {
        let mut board = window.board;
        drawn.extend(window.slides.iter().enumerate().map(|(at, &slide)| {
            board.apply(slide);
            captioned(&format!("{}.", at + 1), &drawing::position(&board, &[slide.to()]))
        }));
    }
    format!(r#"{}<div class="row route">{}</div>"#, lines(1, &words.join("\n")), drawn.concat())
}

/// Rows of grids, each perhaps with a number and with gaps for its figures.
struct Grids<'a> {
    shape: Shape,
    figures: &'a [&'a str],
    is_numbered: bool,
}

impl<'a> Grids<'a> {
    fn new(shape: Shape, figures: &'a [&'a str], is_numbered: bool) -> Grids<'a> {
        Grids { shape, figures, is_numbered }
    }

    fn in_a_row(&self) -> usize {
        let width = (self.shape.columns() * CELL).max(self.figures.len() * 11 + 5);
        (ROOM.0 / (width + AROUND.0)).max(1)
    }

    /// As many as fit one page.
    fn most(&self) -> usize {
        self.in_a_row() * (ROOM.1 / (self.shape.rows() * CELL + AROUND.1)).max(1)
    }

    /// The number of grids must not tell the length of the right list, so it has some to spare, and grows in large steps.
    fn enough_for(&self, boards: usize, key: &str) -> String {
        self.render((boards / self.in_a_row() + 1).next_power_of_two() * self.in_a_row(), key)
    }

    /// Draws `wanted` grids if they fit a page. The first ones hold the boards of the key.
    fn render(&self, wanted: usize, key: &str) -> String {
        let mut right = key.lines().filter_map(|line| board_and_figures(line, self.shape));
        let grid = |at: usize| {
            let number = if self.is_numbered { format!("<b>{}.</b> ", at + 1) } else { String::new() };
            let (board, figures) =
                right.next().map(|(board, text)| (board, escaped(text))).unwrap_or_else(|| {
                    let gaps = self.figures.iter().map(|name| format!("{name}={} ", gap("")));
                    (drawing::empty(self.shape), String::from_iter(gaps))
                });
            captioned(&(number + &figures), &board)
        };
        let grids = String::from_iter((0..wanted.min(self.most())).map(grid));
        let more = match right.count() {
            0 if wanted >= self.most() && wanted > 1 => {
                "<p><small>Go on overleaf if you need more room.</small></p>".into()
            }
            0 => String::new(),
            left => format!("<p>The key in answers.txt has {} more.</p>", count(left, "board")),
        };
        format!(r#"<div class="row">{grids}</div>{more}"#)
    }
}
