//! Splits one line's symbols into phrases. A phrase is a label and the moves that follow it.
//!
//! `BFS: L U R, DFS 2: R R` has two phrases. The `2` is part of the second one's label.

use super::SHORTEST_LIST;
use super::forms::BlockItem;
use super::symbol::{Symbol, Symbols};
use crate::base::source::{Source, Span};
use crate::reading::Doubt;
use crate::reading::vocabulary::{Caveat, Sense, resembles_move};
use std::ops::Range;

/// Fewer direction letters than this may spell a word.
const SHORTEST_PACKED: usize = 5;

/// What the words around some moves say of them.
#[derive(Clone, Copy, Default)]
pub struct MoveLabel {
    /// A hash of its words. It is 0 if there are none, other than words such as `then` and `move`.
    pub signature: u64,
    /// It has a word such as `solution` or `moves`.
    pub announces: bool,
    /// It has a word such as `solution` or `answer`.
    pub names_route: bool,
    /// It has a word such as `move` or `tile`.
    pub names_move: bool,
    /// It has a word such as `cost` or `h`.
    pub names_figure: bool,
    /// No colon or square bracket sets the moves apart from its words.
    pub is_sentence: bool,
}

/// Some moves on one line, with their label.
pub struct Phrase {
    pub items: Vec<BlockItem>,
    pub label: MoveLabel,
    /// Whether it is a list in brackets, which no later line continues.
    pub is_literal: bool,
    /// Something in or beside the moves that could change them.
    pub fault: Option<Span>,
    pub doubt: Option<(Span, Doubt)>,
}

/// Returns a hash of a word that ignores case. The sum of such hashes identifies a set of words.
pub fn signature(word: &str) -> u64 {
    word.bytes().fold(1, |hash: u64, byte| (hash ^ u64::from(byte | 0x20)).wrapping_mul(0x100_0000_01b3))
}

fn moves_in(symbols: &Symbols) -> usize {
    symbols.iter().filter(|(symbol, _)| symbol.is_move()).count()
}

/// Like `moves_in`, but a short run of letters that may be a word, such as `url` or `du`, counts once.
fn words_in(symbols: &Symbols) -> usize {
    let words =
        symbols.chunk_by(|(a, left), (b, right)| a.is_move() && b.is_move() && left.end() == right.start());
    words.map(|word| if word.len() < SHORTEST_PACKED { moves_in(&word[..1]) } else { word.len() }).sum()
}

pub fn find(symbols: &Symbols, wanted: impl Fn(Symbol) -> bool) -> Option<Span> {
    symbols.iter().find(|(symbol, _)| wanted(*symbol)).map(|(_, span)| *span)
}

pub fn has(symbols: &Symbols, wanted: Symbol) -> bool {
    find(symbols, |symbol| symbol == wanted).is_some()
}

/// Returns the runs of moves, as ranges of symbols. A foreign word or sign ends a run.
fn runs(symbols: &Symbols) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    let (mut is_open, mut in_list) = (false, false);
    for (at, &(symbol, _)) in symbols.iter().enumerate() {
        match (symbol, runs.last_mut()) {
            (Symbol::ListEnd, Some(run)) => (run.end, is_open, in_list) = (at + 1, false, false),
            _ if in_list => {}
            (_, Some(run)) if is_open && symbol.is_move() => run.end = at + 1,
            _ if symbol.is_move() || symbol == Symbol::ListStart => {
                runs.push(at..at + 1);
                (is_open, in_list) = (true, symbol == Symbol::ListStart);
            }
            // The colon of `Test 2: L U` ends a label, and that of `tile 2: left` does not.
            (Symbol::Colon, Some(run)) => {
                let before = symbols[..run.start].last().map(|(symbol, _)| *symbol);
                is_open &= !matches!(before, Some(Symbol::Word(sense)) if sense != Sense::Move);
            }
            _ => is_open &= !symbol.is_foreign(),
        }
    }
    runs
}

/// Returns the phrases on a line.
pub fn phrases(symbols: &Symbols, source: &Source) -> Vec<Phrase> {
    let mut runs = runs(symbols);
    let last_start = runs.last().map_or(0, |run| run.start);
    let last_colon = symbols[..last_start].iter().rposition(|(symbol, _)| *symbol == Symbol::Colon);
    // A number or two between a word and a later colon are part of a label.
    runs.retain(|run| {
        let follows_colon = run.start == 0 || symbols[run.start - 1].0 == Symbol::Colon;
        let is_short =
            || moves_in(&symbols[run.clone()]) < SHORTEST_LIST || symbols[run.end].0 == Symbol::Colon;
        let is_list = symbols[run.start].0 == Symbol::ListStart;
        follows_colon || is_list || last_colon.is_none_or(|colon| colon < run.end || !is_short())
    });
    let fields = runs.chunk_by(|run, next| !has(&symbols[run.end..next.start], Symbol::Colon));
    let (mut phrases, mut start) = (Vec::new(), 0);
    for runs in fields {
        let end = runs[runs.len() - 1].end;
        let field = start..if end > last_start { symbols.len() } else { end };
        phrases.extend(phrase(symbols, field, runs, source));
        start = end;
    }
    // `LURRD, wrong: 3` takes its moves back as much as `LURRD, wrong` does.
    let caveat = caveat(symbols);
    phrases.iter_mut().for_each(|phrase| phrase.fault = phrase.fault.or(caveat));
    phrases
}

/// Returns a word that could change the moves on its line. After `because`, only a correction counts.
pub fn caveat(symbols: &Symbols) -> Option<Span> {
    let reason = symbols.iter().position(|(symbol, _)| *symbol == Symbol::Word(Sense::Reason));
    let (stated, explanation) = symbols.split_at(reason.unwrap_or(symbols.len()));
    find(stated, |symbol| matches!(symbol, Symbol::Word(Sense::Caveat(kind)) if kind != Caveat::Qualifier))
        .or(find(explanation, |symbol| symbol == Symbol::Word(Sense::Caveat(Caveat::Correction))))
}

/// A field of a line, split around its longest run of moves. In `BFS: about L U R or so`, `before` is
/// `BFS: about`, `lead` is `about`, `body` is `L U R` and `after` is `or so`.
struct Field<'a> {
    /// The whole line, which the runs index.
    symbols: &'a Symbols,
    /// Every run of moves in the field.
    runs: &'a [Range<usize>],
    /// The run that is the body.
    run: &'a Range<usize>,
    before: &'a Symbols,
    /// The part of `before` that follows its last colon.
    lead: &'a Symbols,
    body: &'a Symbols,
    after: &'a Symbols,
    source: &'a Source,
}

/// Returns the longest of a field's runs with its label, unless the field is only prose.
fn phrase(symbols: &Symbols, field: Range<usize>, runs: &[Range<usize>], source: &Source) -> Option<Phrase> {
    let run = runs.iter().rev().max_by_key(|run| moves_in(&symbols[(*run).clone()]))?;
    let (before, body, after) =
        (&symbols[field.start..run.start], &symbols[run.clone()], &symbols[run.end..field.end]);
    let label_end = before.iter().rposition(|(symbol, _)| *symbol == Symbol::Colon).map_or(0, |at| at + 1);
    let field = Field { symbols, runs, run, before, lead: &before[label_end..], body, after, source };
    let label = field.label();
    if field.is_prose(label) {
        return None;
    }
    Some(Phrase {
        items: field.items(label),
        label,
        is_literal: field.is_literal(),
        fault: field.fault(label),
        doubt: field.is_among_words().then(|| (field.body_span(), Doubt::AmongWords)),
    })
}

impl Field<'_> {
    fn body_span(&self) -> Span {
        self.body[0].1.to(self.body[self.body.len() - 1].1)
    }

    fn other_runs(&self) -> impl Iterator<Item = &Range<usize>> {
        self.runs.iter().filter(|other| *other != self.run)
    }

    fn is_literal(&self) -> bool {
        self.body[0].0 == Symbol::ListStart
    }

    /// Whether the body is one move: `5`, `left` or `5 left`.
    fn is_single(&self) -> bool {
        let is_pair = matches!(self.body, [(Symbol::Number(_), _), .., (Symbol::Direction(..), _)]);
        let moves = moves_in(self.body);
        moves == 1 || (moves == 2 && is_pair)
    }

    fn label(&self) -> MoveLabel {
        let Field { before, lead, after, source, .. } = *self;
        let is_word = |(symbol, _): &&(Symbol, Span)| {
            symbol.is_foreign() || matches!(symbol, Symbol::Word(Sense::Unit) | Symbol::Direction(..))
        };
        let words = before.iter().chain(after).filter(is_word);
        let loose_words = lead.iter().chain(after).filter(|(symbol, _)| symbol.is_foreign()).count();
        let has_colon = lead.len() < before.len();
        let names = |side, sense| has(side, Symbol::Word(sense));
        MoveLabel {
            signature: words.fold(0, |sum, (_, span)| signature(source.at(*span)).wrapping_add(sum)),
            announces: names(before, Sense::Route) || names(before, Sense::Unit),
            names_route: names(before, Sense::Route),
            names_move: names(before, Sense::Move),
            names_figure: names(before, Sense::Statistic)
                || (self.is_single() && names(after, Sense::Statistic)),
            is_sentence: source.at(self.body[0].1) != "[" && loose_words > usize::from(has_colon),
        }
    }

    /// Whether it is a sentence that only happens to hold a few numbers or directions.
    fn is_prose(&self, label: MoveLabel) -> bool {
        if !label.is_sentence {
            return false;
        }
        let moves: usize = self.runs.iter().map(|run| words_in(&self.symbols[run.clone()])).sum();
        let is_few = moves < SHORTEST_LIST;
        if self.runs.len() > 1 {
            self.is_single() || is_few
        } else {
            is_few && !self.is_single() && !label.announces
        }
    }

    /// Returns the first thing in or beside the body that could change its moves.
    fn fault(&self, label: MoveLabel) -> Option<Span> {
        let Field { lead, body, after, source, .. } = *self;
        let is_packed = matches!(body, [(Symbol::Number(_), span)] if span.range().len() > SHORTEST_LIST);
        let is_several = !self.is_single() || is_packed;
        let inside = find(body, |symbol| symbol.is_foreign() && symbol != Symbol::Word(Sense::Goal));
        let in_other_run = || self.other_runs().take(SHORTEST_LIST).find_map(|other| self.fault_from(other));
        let sign_matters = is_several || label.signature == 0 || after.len() == 1;
        let sign_after = find(after, |symbol| symbol == Symbol::Sign).filter(|_| sign_matters);
        let at_edge = mistyped_edge(lead, body, after, source).filter(|_| is_several);
        inside.or_else(in_other_run).or(sign_after).or(at_edge)
    }

    /// Returns what cuts another run off from the body. A lone move after `because`, or one that ends a name
    /// before the body, is harmless.
    fn fault_from(&self, other: &Range<usize>) -> Option<Span> {
        let Field { symbols, run, .. } = *self;
        let gap = &symbols[other.end.min(run.end)..other.start.max(run.start)];
        let explains = other.start > run.start && has(gap, Symbol::Word(Sense::Reason));
        let ends_name = (1..run.start).contains(&other.start) && symbols[other.start - 1].0.is_foreign();
        let is_harmless = other.len() == 1 && (explains || ends_name);
        (!is_harmless).then(|| find(gap, Symbol::is_foreign).unwrap_or(symbols[other.start].1))
    }

    /// Whether the moves were picked out of other words, which may change their meaning.
    fn is_among_words(&self) -> bool {
        // A comma or a full stop separates the moves from the words that follow.
        let is_adjacent = |span: Span| self.source.between(self.body_span(), span).trim().is_empty();
        let next = self.after.first().filter(|(_, span)| is_adjacent(*span));
        let mut neighbours = self.lead.last().into_iter().chain(next);
        let touches_word =
            neighbours.any(|(symbol, _)| symbol.is_foreign() && *symbol != Symbol::Word(Sense::Route));
        (touches_word && !self.is_literal() && !self.is_single())
            || self.runs.len() > 1
            || has(self.body, Symbol::Word(Sense::Verb))
            || (!self.is_literal() && has(self.body, Symbol::Close))
    }

    /// Returns the body's moves, with the step numbers in and before it.
    fn items(&self, label: MoveLabel) -> Vec<BlockItem> {
        let is_step_number = |symbol: &Symbol| matches!(symbol, Symbol::StepNumber(_));
        let steps_before = self.before.iter().filter(|(symbol, _)| is_step_number(symbol));
        let in_body = self.body.iter().filter(|(symbol, _)| symbol.is_move() || is_step_number(symbol));
        let item = |(at, &(symbol, span))| BlockItem {
            symbol,
            span,
            begins_line: at == 0,
            is_named: label.names_move,
        };
        steps_before.chain(in_body).enumerate().map(item).collect()
    }
}

/// Returns an unknown word next to the moves that is neither a label nor part of a sentence, and so may be
/// a mistyped move.
fn mistyped_edge(lead: &Symbols, body: &Symbols, after: &Symbols, source: &Source) -> Option<Span> {
    let is_odd = |&&(symbol, _): &&(Symbol, Span)| {
        matches!(symbol, Symbol::Word(Sense::Unknown | Sense::Caveat(_)) | Symbol::Sign)
    };
    let is_alone = |side: &Symbols| {
        side.iter().filter(|(symbol, _)| matches!(symbol, Symbol::Word(_) | Symbol::Sign)).count() == 1
    };
    let leading = lead.last().filter(is_odd).filter(|&&(symbol, span)| {
        let (word, gap) = (source.at(span), source.between(span, body[0].1));
        let is_label = !word.starts_with(char::is_lowercase) || gap.contains(['-', '>']);
        body[0].0 != Symbol::ListStart
            && !gap.contains(['|', '│'])
            && (symbol == Symbol::Sign || resembles_move(word) || (is_alone(lead) && !is_label))
    });
    let trailing =
        after.first().filter(is_odd).filter(|(_, span)| is_alone(after) || resembles_move(source.at(*span)));
    leading.or(trailing).map(|(_, span)| *span)
}
