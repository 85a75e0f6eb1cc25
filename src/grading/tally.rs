//! Adds up a question's answers on the boards of a set into one mark and one paragraph of feedback.

use super::marksheet::Disclosure::{Faults, Marks};
use super::marksheet::{Answer, Ending, Feedback, OptimumRow, PartResult, ReviewReason, SetFacts, Verdict};
use super::rubric::{Case, Question};
use crate::base::message::Message;
use crate::base::points::Points;
use crate::base::text::{count, join};
use crate::puzzle::Cost;
use indexmap::IndexMap;
use std::collections::{BTreeMap, BTreeSet};

/// What is known of the run that gave an answer.
pub struct RunFacts {
    pub ending: Ending,
    pub seconds: f64,
    /// The counts that it printed, such as the nodes expanded.
    pub counts: Vec<(&'static str, u64)>,
}

#[derive(Default)]
struct Mean(f64, usize);

impl Mean {
    fn add(&mut self, value: f64) {
        *self = Mean(self.0 + value, self.1 + 1);
    }

    fn get(&self) -> Option<f64> {
        (self.1 > 0).then(|| (self.0 / self.1 as f64 * 1000.0).round() / 1000.0)
    }
}

#[derive(Default)]
struct Row {
    boards: usize,
    solved: usize,
    excess: Mean,
    seconds: Mean,
    counts: BTreeMap<&'static str, Mean>,
}

/// The answer on one board.
pub type Trial<'a> = (&'a Case, Answer);

pub struct Tally<'a> {
    question: &'a Question,
    facts: SetFacts,
    /// For each part of a route, the boards on which it is undecided.
    undecided: Vec<usize>,
    /// The points that are earned and that are pending, over all boards.
    sums: (Points, Points),
    missing: usize,
    /// The boards that only a person can mark.
    open: usize,
    /// How many boards had each kind of fault, or wait.
    faults: IndexMap<&'static str, usize>,
    rows: BTreeMap<Cost, Row>,
    /// The optima of the boards on which points were lost.
    pub failed_at: BTreeSet<Option<Cost>>,
    /// Of the answers that lose points, or else of all, the one that is nearest to the goal.
    pub nearest: Option<Trial<'a>>,
    /// The first answer that a person should look at, and how many there are.
    doubtful: Option<(Trial<'a>, usize)>,
}

/// Orders boards by their distance from the goal.
pub fn nearness(case: &Case) -> (Cost, usize) {
    (case.moves.unwrap_or(Cost::MAX), case.number)
}

/// Returns the sentence that tells a student how a run ended badly.
pub fn ending_sentence(ending: Ending) -> &'static str {
    match ending {
        Ending::Finished => "The program finished.",
        Ending::DidNotBuild => "The program did not build.",
        Ending::Crashed => "The program crashed.",
        Ending::OutOfTime => "The program ran out of time.",
        Ending::OutOfMemory => "The program ran out of memory.",
        Ending::TooMuchOutput => "The program wrote too much output.",
    }
}

impl<'a> Tally<'a> {
    pub fn new(question: &'a Question) -> Tally<'a> {
        let parts = question.column.parts.len();
        Tally {
            question,
            facts: SetFacts { passed: vec![0; parts], ..SetFacts::default() },
            undecided: vec![0; parts],
            sums: (Points::ZERO, Points::ZERO),
            missing: 0,
            open: 0,
            faults: IndexMap::new(),
            rows: BTreeMap::new(),
            failed_at: BTreeSet::new(),
            nearest: None,
            doubtful: None,
        }
    }

    pub fn add(&mut self, case: &'a Case, answer: Answer, run: Option<&RunFacts>) {
        let (route, is_lost) = (answer.route.as_deref(), answer.verdict.loses_points());
        self.facts.boards += 1;
        self.facts.right += usize::from(answer.verdict == Verdict::Correct);
        self.missing += usize::from(answer.verdict == Verdict::Missing);
        self.sums = (self.sums.0 + answer.score, self.sums.1 + answer.pending);
        for (at, (passed, undecided)) in self.facts.passed.iter_mut().zip(&mut self.undecided).enumerate() {
            let result = route.map(|route| route.parts[at]);
            *passed += usize::from(result == Some(PartResult::Passed));
            *undecided +=
                usize::from(result == Some(PartResult::Undecided) || answer.verdict == Verdict::Pending);
        }

        let row = self.rows.entry(nearness(case).0).or_default();
        let solution = route.filter(|route| route.outcome.reaches_goal());
        row.boards += 1;
        row.solved += usize::from(solution.is_some() || answer.verdict == Verdict::Correct);
        if let Some((cost, optimum)) = solution.and_then(|route| route.cost.zip(route.optimum)) {
            row.excess.add(cost.saturating_sub(optimum) as f64);
        }
        let asked = answer.read.as_ref().filter(|_| self.question.column.kind == "search-count");
        let asked = asked.and_then(|read| Some(("answer", read.parse().ok()?)));
        for (name, value) in run.iter().flat_map(|run| run.counts.iter().copied()).chain(asked) {
            row.counts.entry(name).or_default().add(value as f64);
        }
        if let Some(run) = run {
            *self.facts.endings.entry(run.ending).or_default() += 1;
            if run.ending == Ending::Finished {
                row.seconds.add(run.seconds);
            }
        }

        if answer.verdict != Verdict::Correct {
            let ending = run.map(|run| run.ending).filter(|ending| *ending != Ending::Finished);
            let fault = ending.map_or(answer.verdict_sentence(answer.verdict), ending_sentence);
            *self.faults.entry(fault).or_default() += 1;
            self.failed_at.extend(is_lost.then_some(case.moves));
            self.open += usize::from(!is_lost);
        }
        if answer.review.is_some() {
            self.doubtful.get_or_insert_with(|| ((case, answer.clone()), 0)).1 += 1;
        }
        let rank = |case: &Case, answer: &Answer| (!answer.verdict.loses_points(), nearness(case));
        if self.nearest.as_ref().is_none_or(|(other, its)| rank(case, &answer) < rank(other, its)) {
            self.nearest = Some((case, answer));
        }
    }

    /// Returns on how many boards no answer was found.
    pub fn missing(&self) -> usize {
        self.missing
    }

    /// Returns the question's answer. `notes` follow the count of boards, and must tell nothing about a hidden one.
    /// `example` shows a fault, unless it is `None`, when the set's own nearest fault is shown.
    pub fn finish(
        mut self,
        notes: Feedback,
        example: Option<Feedback>,
        show: impl Fn(&Trial) -> Feedback,
    ) -> Answer {
        let (column, boards) = (&self.question.column, self.facts.boards);
        let (score, pending) = self.points();
        let verdict = match () {
            () if self.missing == boards => Verdict::Missing,
            () if self.open > 0 => Verdict::Undecided,
            () => Verdict::of(self.facts.right == boards, score),
        };
        let mut answer = Answer::new(verdict, score, self.summary());
        answer.feedback.append(notes);
        let own = self.nearest.as_ref().filter(|(_, its)| its.verdict.loses_points());
        let own = own.filter(|_| example.is_none() || column.is_hidden || boards == 1).map(&show);
        answer.feedback.append(example.unwrap_or_default());
        answer.feedback.end_safe_notes();
        answer.feedback.append(own.unwrap_or_default());

        let doubts = self.doubtful.as_ref().map_or(0, |(_, doubts)| *doubts);
        if let Some((case, shown)) = self.doubtful.take().map(|(trial, _)| trial).or(self.nearest.take()) {
            let has_heading = !shown.text.is_empty() && boards > 1;
            let heading = has_heading.then(|| format!("[board {}: {}]\n", case.number, case.board()));
            answer.text = heading.unwrap_or_default() + &shown.text;
            answer.doubtful = shown.doubtful;
            answer.review = shown.review.map(|first| match boards {
                1 => first,
                _ => ReviewReason::OnBoards { boards: doubts, number: case.number, first: Box::new(first) },
            });
            answer.route = shown.route.filter(|_| column.puzzle.is_some());
        }
        // Points that are lost in doubt must wait as well.
        answer.pending = if self.open > 0 && doubts > self.open { column.max - score } else { pending };
        let result = |(&passed, &undecided): (&usize, &usize)| match boards - passed {
            0 => PartResult::Passed,
            rest if rest == undecided => PartResult::Undecided,
            _ => PartResult::Failed,
        };
        self.facts.parts = self.facts.passed.iter().zip(&self.undecided).map(result).collect();
        self.facts.by_optimum = self.rows.into_iter().map(finished_row).collect();
        Answer { set: Some(Box::new(self.facts)), ..answer }
    }

    /// Returns the points that are earned and that are pending. Each part earns its share of the boards.
    fn points(&self) -> (Points, Points) {
        let (max, boards) = (self.question.column.max, self.facts.boards);
        let (earned, hoped) = if self.facts.passed.is_empty() {
            let all: Points = std::iter::repeat_n(max, boards).sum();
            (self.sums.0.scaled(all, max), (self.sums.0 + self.sums.1).scaled(all, max))
        } else {
            let each = || self.question.kind.parts().into_iter().zip(&self.facts.passed).zip(&self.undecided);
            (
                each().map(|(((_, points), &passed), _)| points.share(passed, boards)).sum(),
                each().map(|(((_, points), passed), open)| points.share(passed + open, boards)).sum(),
            )
        };
        (earned, hoped - earned)
    }

    /// Returns the notes that count the boards.
    fn summary(&self) -> Feedback {
        let SetFacts { boards, right, passed, .. } = &self.facts;
        if *boards == 1 {
            return Feedback::new(Marks, self.faults.keys().next().copied().unwrap_or("Correct."));
        }
        let mut parts = String::new();
        if passed.iter().any(|passed| passed != right) {
            let each = self.question.column.parts.iter().zip(passed);
            parts =
                format!(" ({})", join(each.map(|(part, passed)| format!("{}: {passed}", part.name())), ", "));
        }
        let mut feedback = Feedback::new(Marks, format!("Right on {right} of {boards} boards{parts}."));
        for (sentence, boards) in &self.faults {
            let (first, rest) = sentence.split_at(1);
            feedback.add(Marks, format!("On {}, {}{rest}", count(boards, "board"), first.to_lowercase()));
        }
        feedback
    }
}

fn finished_row((optimum, row): (Cost, Row)) -> OptimumRow {
    OptimumRow {
        optimum: (optimum < Cost::MAX).then_some(optimum),
        boards: row.boards,
        solved: row.solved,
        excess: row.excess.get(),
        seconds: row.seconds.get(),
        counts: row.counts.iter().filter_map(|(name, mean)| Some((*name, mean.get()?))).collect(),
    }
}

/// Returns the board of an answer that was handed in, with its feedback.
pub fn show_handed_in((case, answer): &Trial) -> Feedback {
    let lead = Message::new(format!("For example, board {}:", case.number)).with_board(case.board());
    let mut feedback = Feedback::new(Faults, lead);
    feedback.append(answer.feedback.clone());
    feedback
}
