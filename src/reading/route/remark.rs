//! Lines that hold no route, but could change one that they stand beside.

use super::symbol::{Symbol, Symbols};
use super::{Move, Step, line};
use crate::base::source::{Source, Span};
use crate::reading::Doubt;
use crate::reading::vocabulary::{Caveat, LONGEST_REMARK, Sense, resembles_move};

/// A line that could change a route above or below it, and the word that would do so.
pub struct Remark {
    line: Span,
    pub word: Span,
    pub kind: RemarkKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RemarkKind {
    /// `This is wrong.`
    Caveat,
    /// `This route is wrong, but I ran out of time.` A line so long may be about something else.
    LongCorrection,
    /// `and finally press down`, with the number of directions in it.
    SentenceWithMoves(usize),
    /// `rihgt`
    MistypedMove,
    /// `U (back again)`, which matters beside a column of moves.
    MoveWithWords,
    /// `3`, which matters beside a column of directions unless it counts them.
    Number(u32),
    /// `6. banana`, which matters after five moves.
    Step(u32),
}

impl Remark {
    /// Returns the remark that a line makes, if any.
    pub fn of(symbols: &Symbols, line: Span, source: &Source) -> Option<Remark> {
        let has = |wanted: fn(Symbol) -> bool| line::find(symbols, wanted);
        let is_about_figure =
            has(|symbol| matches!(symbol, Symbol::Figure | Symbol::Word(Sense::Statistic))).is_some();
        let unknown = has(|symbol| matches!(symbol, Symbol::Word(Sense::Unknown) | Symbol::Sign));
        // The `or` of `Choose 1 or 2: 1` is about the reply.
        let is_prompt = matches!(symbols, [.., (Symbol::Colon, _), (Symbol::Number(_), _)]);
        let is_remark = symbols.len() <= LONGEST_REMARK && !is_about_figure && !is_prompt;
        // A sign among many dashes is part of a horizontal rule.
        let is_short = || source.at(line).trim().chars().count() <= LONGEST_REMARK;
        let (word, kind) = match symbols {
            _ if is_remark && let Some(word) = line::caveat(symbols) => (word, RemarkKind::Caveat),
            [(Symbol::Sign, _)] if !is_short() => return None,
            [(Symbol::Number(number), word)] => (*word, RemarkKind::Number(*number)),
            [(Symbol::StepNumber(step), _), ..] if has(Symbol::is_move).is_none() => {
                (unknown?, RemarkKind::Step(*step))
            }
            [(Symbol::Word(Sense::Move), _), _] => (unknown?, RemarkKind::MistypedMove),
            [_] => (unknown.filter(|word| resembles_move(source.at(*word)))?, RemarkKind::MistypedMove),
            [(Symbol::Direction(..), _), ..] => (unknown?, RemarkKind::MoveWithWords),
            _ if has(|symbol| matches!(symbol, Symbol::Number(_) | Symbol::Figure)).is_none()
                && let Some(word) =
                    has(|symbol| symbol == Symbol::Word(Sense::Caveat(Caveat::Correction))) =>
            {
                (word, RemarkKind::LongCorrection)
            }
            [.., (last, _)] if !is_about_figure && has(|symbol| symbol == Symbol::Colon).is_none() => {
                let directions =
                    symbols.iter().filter(|(symbol, _)| matches!(symbol, Symbol::Direction(..))).count();
                if directions == 0 && (!last.is_move() || has(|symbol| !symbol.is_move()).is_none()) {
                    return None;
                }
                (line, RemarkKind::SentenceWithMoves(directions))
            }
            _ => return None,
        };
        Some(Remark { line, word, kind })
    }
}

/// Returns the word of a remark, directly above or below `span`, that could change the route there.
pub fn beside(remarks: &[Remark], span: Span, steps: &[Step], source: &Source) -> Option<Span> {
    let above = remarks[..remarks.partition_point(|remark| remark.line.end() <= span.start())].last();
    let below = remarks.get(remarks.partition_point(|remark| remark.line.start() < span.end()));
    let is_column = || steps.iter().all(|step| step.begins_line);
    let concerns = |remark: &&Remark| {
        let gap = source.between(remark.line, span);
        let first = steps.first().map(|step| &step.written);
        let touches = || !matches!(first, Some(Move::Board(_))) && gap.matches('\n').count() == 1;
        !gap.contains(char::is_alphanumeric)
            && match remark.kind {
                RemarkKind::Caveat => true,
                RemarkKind::LongCorrection | RemarkKind::SentenceWithMoves(_) => false,
                RemarkKind::MistypedMove => touches(),
                RemarkKind::MoveWithWords => touches() && is_column(),
                RemarkKind::Number(number) => {
                    touches() && steps.len() > 1 && is_column() && number as usize != steps.len()
                }
                RemarkKind::Step(step) => touches() && step as usize == steps.len() + 1,
            }
    };
    above.into_iter().chain(below).find(concerns).map(|remark| remark.word)
}

/// Returns the doubt that the next line of words casts on the route at `span` above it. `figures` are the
/// lines that hold only figures, which may stand between the two.
pub fn doubt_below(
    remarks: &[Remark],
    figures: &[Span],
    span: Span,
    source: &Source,
) -> Option<(Span, Doubt)> {
    let remark = remarks.get(remarks.partition_point(|remark| remark.line.start() < span.end()))?;
    let gap = source.excerpt(Span::new(span.end(), remark.line.start()));
    let is_figures = |line: Span| {
        let next = figures.partition_point(|figure| figure.end() <= line.start());
        figures.get(next).is_some_and(|figure| figure.start() < line.end())
    };
    let is_next =
        || gap.lines().all(|line| !line.text().contains(char::is_alphanumeric) || is_figures(line.span));
    let touches = || gap.text().trim_matches(' ') == "\n";
    let doubt = match remark.kind {
        RemarkKind::Caveat | RemarkKind::LongCorrection if is_next() => Doubt::MayChangeAnswer,
        RemarkKind::SentenceWithMoves(2..) if touches() => Doubt::MayChangeAnswer,
        RemarkKind::SentenceWithMoves(_) if touches() => Doubt::SetAside,
        _ => return None,
    };
    Some((remark.line, doubt))
}
