//! What a reader made of an answer, what it set aside, and how sure it is.

use crate::base::source::{Diagnostic, Excerpt, Source, Span};

/// A reader's result. It is an error if the answer is damaged, or if something beside it could change it.
pub type Read<T> = Result<Reading<T>, Diagnostic>;

/// A value that was read from an answer, with the text that was and was not used.
pub struct Reading<T> {
    pub value: T,
    /// The text that the value came from.
    pub span: Span,
    /// The lines that were not part of it, in order.
    pub aside: Vec<(Span, Aside)>,
    /// `None` if the reading is certain. Otherwise an answer that loses points goes to review.
    pub doubt: Option<(Span, Doubt)>,
}

/// How clearly a text offers something as the answer. One scale serves within a file and across files:
/// whatever weighs the most is the answer, and two such that differ go to a person. It rests on the start
/// and the rules, and never on a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Never an answer: a labelled number, a word of a sentence, the start.
    Stray,
    /// A row of figures, or another puzzle's boards.
    Faint,
    /// A move or two, numbers in a sentence, or boards that form no walk.
    Weak,
    /// A list under a label or on its own, or a walk that sets out from this start.
    Strong,
}

/// The rule by which some lines were set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    /// Words, with nothing in them that could be an answer.
    Text,
    /// Counts, costs, and values of g, h and f.
    Figures,
    StartOrGoal,
    OtherPuzzle,
    /// Boards that a search looked at, in an order that is no route.
    SearchedBoards,
    /// Boards that do not lead on from the start.
    OtherBoards,
    /// A listing of boards with `...` in place of its middle.
    Abridged,
    /// Text among a route's boards that could not be read as its moves.
    Captions,
    /// `up, down, left, right`, as a list of the possible moves.
    FourDirections,
    /// Numbers or directions that are not called a route, in a text that gives one elsewhere.
    Unannounced,
    /// The rubric asks for another notation.
    OtherNotation,
    /// The queue or the children that stand beside an order of expansion.
    WaitingNodes,
}

impl Aside {
    pub fn name(self) -> &'static str {
        match self {
            Aside::Text => "text",
            Aside::Figures => "figures",
            Aside::StartOrGoal => "the start or the goal",
            Aside::OtherPuzzle => "another puzzle",
            Aside::SearchedBoards => "boards that were searched",
            Aside::OtherBoards => "other boards",
            Aside::Abridged => "an abridged listing",
            Aside::Captions => "captions of the boards",
            Aside::FourDirections => "the four directions",
            Aside::Unannounced => "not given as the route",
            Aside::OtherNotation => "not in the notation that is asked for",
            Aside::WaitingNodes => "nodes that wait",
        }
    }

    /// Whether what this rule sets aside might be an answer after all.
    pub(super) fn leaves_doubt(self) -> bool {
        !matches!(self, Aside::Text | Aside::Figures | Aside::StartOrGoal | Aside::OtherPuzzle)
    }
}

/// Why a reading is not certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    SetAside,
    AmongWords,
    MayBeNoMove,
    MayBeSearch,
    MayBeOtherPuzzle,
    ReadBackwards,
    MayBeNoBoard,
    /// The boards stand in several lists, of which some may be queues or closed lists.
    MayBeOtherList,
    /// The numbers in a search tree were taken for the order of expansion, but may be the nodes' names.
    ReadAsTree,
    NumberedOutOfOrder,
    /// The boards' numbers are those of the steps, in another order. Even a right answer is listed for review.
    StepsOutOfOrder,
    /// Text that may take the answer back or add to it. Even a right answer is listed for review.
    MayChangeAnswer,
}

impl Doubt {
    /// Whether even a right answer is listed for review.
    pub fn is_serious(self) -> bool {
        matches!(self, Doubt::MayChangeAnswer | Doubt::StepsOutOfOrder)
    }

    /// Returns what to say after a quotation of the doubtful text.
    pub fn phrase(self) -> &'static str {
        match self {
            Doubt::SetAside => "was not marked, and may be part of the answer",
            Doubt::AmongWords => "was picked out of other words, which may change its meaning",
            Doubt::MayBeNoMove => "was read as moves, but may be something else",
            Doubt::MayBeSearch => "begins boards that may be a search's log and not a route",
            Doubt::MayBeOtherPuzzle => "is not this puzzle's start, so the route may be another puzzle's",
            Doubt::ReadBackwards => "begins boards that lead back to the start, and were read from the last",
            Doubt::MayBeNoBoard => "was read as boards, but may hold other numbers",
            Doubt::MayBeOtherList => "was read as part of the answer, but may be another list of boards",
            Doubt::ReadAsTree => "begins a tree, whose numbers were taken as the order of expansion",
            Doubt::NumberedOutOfOrder | Doubt::StepsOutOfOrder => {
                "is numbered out of order, and the boards were taken as they stand"
            }
            Doubt::MayChangeAnswer => "was not marked, and may take the answer back or add to it",
        }
    }
}

impl<T> Reading<T> {
    /// Returns a certain reading that used all of `answer`.
    pub fn whole(value: T, answer: Excerpt) -> Reading<T> {
        Reading { value, span: answer.span, aside: Vec::new(), doubt: None }
    }

    /// Returns a reading that used the spans `used`, and set aside the spans `ruled`, both in order. Any
    /// other line is set aside as text.
    pub(super) fn new(value: T, answer: Excerpt, used: &[Span], ruled: &[(Span, Aside)]) -> Reading<T> {
        let span = used.iter().copied().reduce(Span::to).unwrap_or(answer.span);
        let doubt =
            ruled.iter().find(|(_, rule)| rule.leaves_doubt()).map(|&(span, _)| (span, Doubt::SetAside));
        let mut aside: Vec<(Span, Aside)> = Vec::new();
        let (mut used, mut ruled) = (used.iter().peekable(), ruled.iter().peekable());
        let mut above = None;
        for line in answer.lines() {
            while used.next_if(|span| span.end() <= line.span.start()).is_some() {}
            while ruled.next_if(|(span, _)| span.end() <= line.span.start()).is_some() {}
            if used.peek().is_some_and(|span| span.start() < line.span.end()) {
                above = None;
            } else if line.text().contains(char::is_alphanumeric) {
                let rule = ruled.peek().filter(|(span, _)| span.start() < line.span.end());
                let rule = rule.map_or(Aside::Text, |(_, rule)| *rule);
                match aside.last_mut() {
                    Some((last, _)) if above == Some(rule) => *last = last.to(line.span),
                    _ => aside.push((line.span, rule)),
                }
                above = Some(rule);
            }
        }
        Reading { value, span, aside, doubt }
    }

    /// Sets the doubt, if one is given. It never replaces `MayChangeAnswer`, which is the most serious.
    pub(super) fn doubting(self, doubt: Option<(Span, Doubt)>) -> Reading<T> {
        let graver = self.doubt.filter(|&(_, doubt)| doubt == Doubt::MayChangeAnswer);
        Reading { doubt: graver.or(doubt).or(self.doubt), ..self }
    }

    /// Records that the figures at `spans` were marked after all, so their lines are no longer set aside.
    pub fn use_figures(&mut self, spans: &[Span], source: &Source) {
        let mut starts = Vec::from_iter(spans.iter().map(|span| span.start()));
        starts.sort_unstable();
        let is_used = |line: Span| {
            starts
                .get(starts.partition_point(|&start| start < line.start()))
                .is_some_and(|&start| start < line.end())
        };
        self.doubt = self.doubt.filter(|&(span, doubt)| doubt != Doubt::SetAside || !is_used(span));
        for (span, rule) in std::mem::take(&mut self.aside) {
            let lines = Vec::from_iter(source.excerpt(span).lines().map(|line| line.span));
            let unused =
                lines.split(|&line| is_used(line)).filter_map(|run| Some(run.first()?.to(*run.last()?)));
            let has_text = |span: &Span| source.at(*span).contains(char::is_alphanumeric);
            self.aside.extend(unused.filter(has_text).map(|span| (span, rule)));
        }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reading<U> {
        Reading { value: change(self.value), span: self.span, aside: self.aside, doubt: self.doubt }
    }
}
