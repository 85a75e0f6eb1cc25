//! Questions that are asked of each board of a set, or of a program.
//!
//! Such a question is read again for each board, into a small rubric of its own. So every kind of question, and
//! every way of finding an answer in a file, serves a set as it serves one board.

use super::question::{PinnedFile, Supply};
use super::questions::{QuestionReader, withhold_asked_optima};
use super::{NamedPuzzle, Question, Rubric, fields, programs, searches, shared};
use crate::base::points::Points;
use crate::base::source::{Diagnostic, Excerpt, Span};
use crate::base::text::join;
use crate::grading::marksheet::{RoutePart, SetColumn, SetSource, Visibility};
use crate::grading::question::toml_table::{MistakeLog, TomlTable};
use crate::grading::question::{Judgement, Oracles, QuestionKind};
use crate::puzzle::{Board, Cost, Puzzle};
use crate::reading::sheet::Labels;
use crate::reading::{Evidence, ReadContext, per_board};
use crate::search::Distance;
use rayon::prelude::*;
use std::sync::Arc;
use toml::de::DeTable;

/// The questions on one puzzle that share a supply, and so share a program's runs.
pub struct Batch {
    /// The index of the puzzle.
    pub puzzle: usize,
    pub supply: Supply,
    /// The indexes of the questions.
    pub questions: Vec<usize>,
    pub cases: Vec<Case>,
}

/// A batch's questions on one board.
pub struct Case {
    /// Its place in the set, from 1, or 0 for a board outside it.
    pub number: usize,
    /// The fewest moves to the goal, if a quick search finds them.
    pub moves: Option<Cost>,
    /// A question asks for the optimum, so feedback must not give it away.
    pub is_optimum_asked: bool,
    pub rubric: Rubric,
}

impl Case {
    pub fn context(&self) -> &ReadContext {
        &self.rubric.puzzles[0].context
    }

    pub fn board(&self) -> &Board {
        &self.context().puzzle.start
    }

    /// Returns `text` with fields such as `{start:commas}` filled in.
    pub fn fill(&self, text: &str) -> String {
        fields::fill(text, self.context(), self.number)
    }
}

/// One question of a batch.
#[derive(Clone)]
pub struct Member {
    pub batch: Arc<Batch>,
    /// Its index in each case's rubric.
    pub at: usize,
    /// The `file` that the rubric names, with its fields.
    pub file: Option<String>,
}

impl Member {
    /// Returns the question as it is asked of each board.
    pub fn each(&self) -> impl Iterator<Item = (&Case, &Question)> {
        self.batch.cases.iter().map(|case| (case, &case.rubric.questions[self.at]))
    }

    fn first(&self) -> &dyn QuestionKind {
        &*self.batch.cases[0].rubric.questions[self.at].kind
    }
}

impl QuestionKind for Member {
    fn right_answer(&self) -> Option<String> {
        self.first().right_answer().filter(|_| self.batch.cases.len() == 1)
    }

    fn key(&self) -> Option<String> {
        if self.batch.cases.len() == 1 {
            return self.first().key();
        }
        let each = self.each().map(|(case, it)| Some(format!("Board {}: {}", case.number, it.kind.key()?)));
        Some(join(each.collect::<Option<Vec<_>>>()?, "\n"))
    }

    fn instruction(&self) -> &'static str {
        self.first().instruction()
    }

    /// A text is split before it is judged, so this is only for one that could not be.
    fn judge(&self, answer: Excerpt) -> Judgement {
        let message =
            format!("It is not clear which part answers each of the {} boards.", self.batch.cases.len());
        Err(Diagnostic::new(answer.span, message).help("begin each answer with its number, as in `Board 3:`"))
    }

    fn weigh(&self, text: Excerpt) -> Evidence {
        let parts = per_board::split(text, self.batch.cases.len()).unwrap_or_default();
        let each = self.each().zip(parts).filter_map(|((_, it), part)| Some(it.kind.weigh(part?)));
        each.max().unwrap_or_else(|| self.first().weigh(text))
    }

    fn parts(&self) -> Vec<(RoutePart, Points)> {
        self.first().parts()
    }
}

impl Rubric {
    /// Gathers the questions that have a supply into batches. Those of `earlier`, a load of the same text, are kept
    /// where all students have the same boards.
    pub(super) fn form_batches(&mut self, earlier: &[Arc<Batch>]) -> Result<(), Vec<Diagnostic>> {
        for (puzzle, named) in self.puzzles.iter().enumerate() {
            let kept =
                Vec::from_iter(earlier.iter().filter(|it| it.puzzle == puzzle && !named.is_own).cloned());
            let batches = if kept.is_empty() { self.batches_on(puzzle)? } else { kept };
            self.batches.extend(batches);
        }
        for batch in &self.batches {
            let Puzzle { start, goal, metric } = self.puzzles[batch.puzzle].context.puzzle.clone();
            let source = match batch.supply {
                Supply::Text => SetSource::Text,
                Supply::Files => SetSource::Files,
                Supply::Program(_) => SetSource::Program,
            };
            let set = SetColumn { source, columns: start.shape().columns(), goal, metric };
            for (at, &index) in batch.questions.iter().enumerate() {
                let question = &mut self.questions[index];
                let file =
                    question.file.as_ref().map(|it| it.path.clone()).filter(|it| it != programs::PRINTED);
                let member = Member { batch: batch.clone(), at, file };
                if !matches!(batch.supply, Supply::Text) {
                    (question.file, question.label, question.line) = (None, None, None);
                }
                if self.puzzles[batch.puzzle].starts.is_some() {
                    (question.column.puzzle, question.column.writing, question.search) = (None, None, None);
                }
                question.column.set = Some(set.clone());
                (question.kind, question.member) = (Box::new(member.clone()), Some(member));
            }
        }
        Ok(())
    }

    fn batches_on(&self, puzzle: usize) -> Result<Vec<Arc<Batch>>, Vec<Diagnostic>> {
        let (named, mut batches) = (&self.puzzles[puzzle], Vec::<Batch>::new());
        for (at, question) in self.questions.iter().enumerate() {
            let is_on_it = question.puzzle.as_ref().is_some_and(|(name, _)| *name == named.name);
            let Some(supply) = question.supply.clone().filter(|_| is_on_it) else { continue };
            let is_shared = |batch: &&mut Batch| match (&batch.supply, &supply) {
                (Supply::Program(one), Supply::Program(other)) => Arc::ptr_eq(one, other),
                (one, other) => std::mem::discriminant(one) == std::mem::discriminant(other),
            };
            match batches.iter_mut().find(is_shared) {
                Some(batch) => batch.questions.push(at),
                None => batches.push(Batch { puzzle, supply, questions: vec![at], cases: Vec::new() }),
            }
        }
        if batches.is_empty() {
            return Ok(Vec::new());
        }
        let (all, boards) = (Vec::from_iter(&batches), named.boards().par_iter().enumerate());
        let on_boards: Vec<_> = boards.map(|(at, board)| self.cases(&all, board, at + 1)).collect();
        for cases in on_boards {
            batches.iter_mut().zip(cases?).for_each(|(batch, case)| batch.cases.push(case));
        }
        Ok(batches.into_iter().map(Arc::new).collect())
    }

    /// Returns the batch's questions on a board that is not in its set, if they can be asked of it.
    pub(crate) fn case_on(&self, batch: &Batch, board: &Board) -> Option<Case> {
        self.cases(&[batch], board, 0).ok()?.pop()
    }

    /// Reads the questions of each batch on one board. The batches are on one puzzle, and share its searches.
    fn cases(&self, batches: &[&Batch], board: &Board, number: usize) -> Result<Vec<Case>, Vec<Diagnostic>> {
        let (toml, mistakes) = (DeTable::parse_recoverable(&self.text).0, MistakeLog::default());
        let top = TomlTable::new(toml.get_ref(), Span::default(), &mistakes);
        let whole = &self.puzzles[batches[0].puzzle];
        let oracles = Oracles::new(self.solver.for_set(whole.boards().len()));
        let mut named = NamedPuzzle { starts: None, is_hidden: false, is_own: false, ..whole.clone() };
        if *board == whole.context.puzzle.start {
            oracles.share(&named.context.puzzle, &named.oracle);
        } else {
            named.context.puzzle.start = board.clone();
            (named.oracle, named.stated) = (oracles.of(&named.context.puzzle), None);
        }
        let (searches, programs, tables) =
            (searches::read(top), programs::read(top), top.tables("questions"));
        let mut reader = QuestionReader::new(&[], &searches, &programs, &oracles, Visibility::default());
        let mut questions = Vec::new();
        for outer in batches.iter().flat_map(|batch| &batch.questions).map(|&at| &self.questions[at]) {
            questions.extend(reader.read_on(outer.table, tables[outer.table], Some(&named)));
        }
        if !top.is_faultless() {
            let on_board = |mistake: Diagnostic| Diagnostic {
                message: format!("on board {number}, `{board}`, {}", mistake.message),
                ..mistake
            };
            return Err(mistakes.take().into_iter().map(on_board).collect());
        }
        for question in &mut questions {
            let filled =
                |file: &PinnedFile| PinnedFile::new(fields::fill(&file.path, &named.context, number));
            question.file = question.file.as_ref().map(filled);
        }
        let is_on_it = |it: &&Question| it.puzzle.as_ref().is_some_and(|(name, _)| *name == named.name);
        let asks_optimum = |it: &Question| it.kind.asks_optimum_of().is_some();
        let is_optimum_asked = number > 0 && self.questions.iter().filter(is_on_it).any(asks_optimum);
        if is_optimum_asked {
            withhold_asked_optima(&mut questions, [named.context.puzzle.clone()]);
        }
        let moves = match oracles.of(&named.context.puzzle.in_moves()).quick_search().distance {
            Distance::Exact(moves) => Some(moves),
            _ => None,
        };
        let case = |batch: &&Batch| {
            let questions = Vec::from_iter(questions.drain(..batch.questions.len()));
            let rubric = Rubric {
                text: String::new(),
                facts: self.facts.clone(),
                solver: self.solver.clone(),
                lesson: Vec::new(),
                own_starts: Vec::new(),
                searches: Vec::new(),
                batches: Vec::new(),
                puzzles: vec![named.clone()],
                labels: Labels::new(&Vec::from_iter(questions.iter().map(Question::naming))),
                shared_files: shared::shared_files(&questions),
                questions,
                ..*self
            };
            Case { number, moves, is_optimum_asked, rubric }
        };
        Ok(batches.iter().map(case).collect())
    }
}
