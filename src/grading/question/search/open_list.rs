//! The `open-list` question: the boards that wait after so many expansions.

use super::{CourseSearch, MOST_STEPS, note_misconceptions};
use crate::base::points::Points;
use crate::base::source::{Excerpt, Source, Span};
use crate::base::text::{count, join, list, quote};
use crate::grading::marksheet::Disclosure::{Answers, Faults};
use crate::grading::marksheet::{Answer, Feedback, ReviewReason};
use crate::grading::question::grids::{missing_pieces, note_other_order};
use crate::grading::question::setting::{self, Setting, SettingValue};
use crate::grading::question::spec::{Built, KindInput, KindSpec, PromptFields};
use crate::grading::question::values::{Valuation, note_unmarked_figures, open_figure_note};
use crate::grading::question::{AnswerForm, Judgement, QuestionKind, board_list_answer};
use crate::puzzle::Board;
use crate::reading::Grid;
use crate::reading::figures::{Figures, beside_boards, read_figures};
use crate::reading::nodes::{NodeList, read_open_list};
use crate::reading::vocabulary::Quantity;
use crate::search::TooLarge;
use crate::search::textbook::{NodeView, SearchRun, Variation};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::OnceLock;

const FAULTS_SHOWN: usize = 3;

pub const OPEN_LIST: KindSpec = KindSpec {
    settings: &[
        setting::NEEDED_SEARCH,
        Setting::number("after", "After so many expansions").initially("2"),
        Setting::new("sorted", "The list must be in order", SettingValue::Flag),
        Setting::new(
            "values",
            "Figures to give",
            SettingValue::SomeOf(&[("g", "g"), ("h", "h"), ("f", "f")]),
        ),
    ],
    ..KindSpec::new(
        "open-list",
        "What is on a search’s open list?",
        "Run {search} from {start} to {goal}. Write the boards on its open list after {after}, {sorted}.{values}\n{conventions}",
        open_list,
    )
};

fn open_list(input: &KindInput) -> Built {
    let table = input.table;
    let after = table.require("after", "2").and_then(|()| table.whole("after"));
    let (search, after) = input.required_search().zip(after)?;
    input.require_fixed_ties(search, "the open list", "ask for the `expansion-order`")?;
    if !(1..=MOST_STEPS).contains(&after) {
        return table.fail(
            "after",
            format!("`after` is a number from 1 to {MOST_STEPS}"),
            "write `after = 2`",
        );
    }
    let valuation = Valuation::read(input)?;
    if valuation.asked.iter().any(|quantity| !quantity.is_of_a_board()) {
        return table.fail(
            "values",
            "an open list has no cost or depth of its own",
            "ask for `g`, `h` or `f`",
        );
    }
    let (expanded, right) = input.finished(search, state_after(search.begin(), after))?;
    if expanded.len() < after || right.is_empty() {
        let (name, steps) = (quote(&search.name), count(expanded.len(), "expansion"));
        let message = format!("the search {name} ends after {steps} from `{}`", input.puzzle().start);
        return table.fail("after", message, "ask for an earlier open list, or choose a harder start");
    }
    Some(Box::new(OpenList {
        search: search.clone(),
        expanded,
        right,
        is_sorted: table.flag("sorted"),
        valuation,
        points: input.points,
        varied_lists: OnceLock::new(),
    }))
}

/// Returns the boards of the first `steps` expansions, and the open list after them.
fn state_after(mut run: SearchRun, steps: usize) -> Result<(Vec<Board>, Vec<NodeView>), TooLarge> {
    let nodes = std::iter::from_fn(|| run.next_expansion().transpose()).take(steps);
    let expanded = nodes.map(|node| Ok(node?.board)).collect::<Result<_, TooLarge>>()?;
    Ok((expanded, run.open_list()))
}

struct OpenList {
    search: CourseSearch,
    expanded: Vec<Board>,
    /// The next node is first.
    right: Vec<NodeView>,
    is_sorted: bool,
    valuation: Valuation,
    points: Points,
    /// The list under each changed convention. They are worked out at the first wrong answer.
    varied_lists: OnceLock<Vec<(Variation, Vec<Board>)>>,
}

/// What is wrong with the figures of a list.
#[derive(Default)]
struct FigureFaults {
    /// The indexes of the written boards that have a false figure or none.
    boards: BTreeSet<usize>,
    notes: Vec<String>,
    review: Option<ReviewReason>,
    marked: Vec<Span>,
}

impl OpenList {
    fn right_boards(&self) -> Vec<Board> {
        self.right.iter().map(|node| node.board.clone()).collect()
    }

    /// Returns the place on the right list of each written board. A board that is on the list twice fills
    /// its places in order.
    fn places(&self, boards: &[Board]) -> Vec<Option<usize>> {
        let mut free: BTreeMap<&Board, VecDeque<usize>> = BTreeMap::new();
        for (place, node) in self.right.iter().enumerate() {
            free.entry(&node.board).or_default().push_back(place);
        }
        boards.iter().map(|board| free.get_mut(board)?.pop_front()).collect()
    }

    fn is_same_list(&self, a: &[Board], b: &[Board]) -> bool {
        let comparable = |boards: &[Board]| {
            let mut boards = boards.to_vec();
            if !self.is_sorted {
                boards.sort_unstable();
            }
            boards
        };
        comparable(a) == comparable(b)
    }

    /// `places` are those of the last of `grids`. The board before them may have figures too.
    fn check_figures(
        &self,
        figures: &Figures,
        grids: &[Grid],
        places: &[Option<usize>],
        source: &Source,
    ) -> FigureFaults {
        let mut faults = FigureFaults::default();
        for &quantity in &self.valuation.asked {
            let (name, lengths) = (quantity.name(), places.len()..=grids.len());
            let doubt = ReviewReason::FiguresNotMatched(name);
            let mut written = self.valuation.series(figures, quantity, lengths.clone());
            let mut paired = Vec::from_iter(written.iter().copied().map(Some));
            if !lengths.contains(&written.len()) {
                let truth =
                    Vec::from_iter(places.iter().flatten().map(|&at| value_of(&self.right[at], quantity)));
                let may_be_unread = figures.may_state(&truth)
                    || figures.has_unnamed(places.len().saturating_sub(written.len()))
                    || figures.has_terms_of(quantity);
                if written.is_empty() && self.valuation.asked.len() == 1 {
                    written.clone_from(&figures.after_boards);
                }
                let is_certain;
                (paired, is_certain) = beside_boards(&written, grids, source);
                if may_be_unread || !is_certain || written.len() > figures.named(quantity).len() {
                    faults.review = Some(doubt.clone());
                }
                if paired.iter().all(Option::is_none) {
                    let given = count(written.len(), "value");
                    faults
                        .notes
                        .push(format!("Each board needs its {name}, but the list has {given} of it."));
                    faults.boards.extend(0..places.len());
                    continue;
                }
            }
            faults.marked.extend(written.iter().map(|figure| figure.span));
            for (at, figure) in paired[paired.len() - places.len()..].iter().enumerate() {
                let Some(board) = places[at].map(|place| &self.right[place].board) else { continue };
                let Some(figure) = figure else {
                    faults.boards.insert(at);
                    faults.notes.push(format!("`{board}` has no {name} beside it."));
                    continue;
                };
                // A board that is on the list twice may have the figure of either copy.
                let mut copies = self.right.iter().filter(|node| node.board == *board);
                if let Some(note) = open_figure_note(&[*figure], quantity, source) {
                    faults.boards.insert(at);
                    faults.notes.push(note);
                    faults.review = Some(doubt.clone());
                } else if !copies.any(|node| value_of(node, quantity) == figure.value)
                    && faults.boards.insert(at)
                {
                    let place = source.lines(figure.span);
                    faults.notes.push(format!("{name} = {} is wrong for `{board}` ({place}).", figure.value));
                }
            }
        }
        faults
    }

    fn why_not_waiting(&self, board: &Board) -> String {
        let reason = missing_pieces(board, &self.search.context).unwrap_or_else(|| {
            String::from(if self.right.iter().any(|node| node.board == *board) {
                "is listed more often than it is on the open list"
            } else if self.expanded.contains(board) {
                "was expanded, and is not on the open list again"
            } else if self.expanded.iter().any(|parent| parent.slide_to(board).is_some()) {
                "was generated, but has been dropped or taken off the open list"
            } else {
                "is not a child of any board that has been expanded so far"
            })
        });
        format!("`{board}` {reason}.")
    }

    /// Returns the mark, and the figures that were marked.
    fn mark(&self, nodes: &NodeList, figures: &Figures, source: &Source) -> (Answer, Vec<Span>) {
        let grids = &nodes.grids;
        let (context, right) = (&self.search.context, self.right_boards());
        // The start, copied out before the list, is no part of it.
        let shows_start =
            grids.len() > 1 && grids[0].board == context.puzzle.start && !right.contains(&grids[0].board);
        let grids = &grids[usize::from(shows_start)..];
        let boards = Vec::from_iter(grids.iter().map(|grid| grid.board.clone()));
        let places = self.places(&boards);
        let faults = self.check_figures(figures, &nodes.grids, &places, source);

        let strays = Vec::from_iter((0..boards.len()).filter(|&at| places[at].is_none()));
        let missing = right.len() - (boards.len() - strays.len());
        let sound = (0..boards.len()).filter(|at| !faults.boards.contains(at)).filter_map(|at| places[at]);
        let (sound_count, in_order) = (sound.clone().count(), longest_increasing(sound));
        let misplaced = if self.is_sorted { sound_count - in_order } else { 0 };
        // A miscopied board is both a stray and a missing one, and costs once.
        let earned = (sound_count - misplaced).saturating_sub(strays.len().saturating_sub(missing));
        if earned == right.len() {
            return (board_list_answer(&boards, self.points, None, &right), faults.marked);
        }

        let headline = format!("The list is not right. You get the points for {}.", count(earned, "board"));
        let mut feedback = Feedback::new(Faults, headline);
        let mut notes =
            Vec::from_iter(strays.iter().take(FAULTS_SHOWN).map(|&at| self.why_not_waiting(&boards[at])));
        notes.extend((strays.len() > FAULTS_SHOWN).then(|| {
            format!(
                "Your list has {} that should not be there.",
                count(strays.len() - FAULTS_SHOWN, "more board")
            )
        }));
        notes.extend((missing > 0).then(|| {
            "At least one board is missing. A child stays on the open list until it is taken off.".into()
        }));
        notes.extend(
            (misplaced > 0)
                .then(|| "The boards are not in the order in which they will be taken off.".into()),
        );
        notes.extend(faults.notes.into_iter().take(FAULTS_SHOWN));
        notes.into_iter().for_each(|note| feedback.add(Faults, note));
        note_misconceptions(&mut feedback, self.misconceptions(&boards));
        if !self.valuation.asked.is_empty() {
            feedback.add(
                Answers,
                format!("With its figures, the list is `{}`.", self.written_list().replace('\n', ", ")),
            );
        }
        let mut answer =
            board_list_answer(&boards, self.points.share(earned, right.len()), Some(feedback), &right);
        answer.review = faults.review;
        let in_other_order: Option<Vec<Board>> =
            grids.iter().map(|grid| grid.in_other_order(context)).collect();
        if missing > 0 && in_other_order.is_some_and(|boards| self.is_same_list(&boards, &right)) {
            note_other_order(&mut answer, context);
        }
        if !nodes.is_plain && boards.len() > right.len() {
            answer.review.get_or_insert(ReviewReason::AmongOtherBoards);
        }
        (answer, faults.marked)
    }

    fn misconceptions(&self, boards: &[Board]) -> Vec<String> {
        let lists = self.varied_lists.get_or_init(|| {
            let list = |(variation, settings)| {
                let (_, open) = state_after(self.search.begin_with(settings), self.expanded.len()).ok()?;
                Some((variation, open.into_iter().map(|node| node.board).collect()))
            };
            self.search.settings.variations().into_iter().filter_map(list).collect()
        });
        let is_wrong = !self.is_same_list(boards, &self.right_boards());
        let matching = lists.iter().filter(|(_, list)| is_wrong && self.is_same_list(list, boards));
        matching.map(|(variation, _)| self.search.variation_phrase(*variation)).collect()
    }

    /// Returns the right list, with the figures that are asked for.
    fn written_list(&self) -> String {
        let line = |node: &NodeView| {
            let figures =
                self.valuation.asked.iter().map(|&it| format!(" {}={}", it.name(), value_of(node, it)));
            format!("{}{}", node.board, join(figures, ""))
        };
        join(self.right.iter().map(line), "\n")
    }
}

fn value_of(node: &NodeView, quantity: Quantity) -> u64 {
    match quantity {
        Quantity::Cost | Quantity::G => node.g,
        Quantity::Depth => node.depth.into(),
        Quantity::H => node.h,
        Quantity::F => node.f,
    }
}

/// Returns how many of the places can stay where they are, if the others move to put all in order.
fn longest_increasing(places: impl Iterator<Item = usize>) -> usize {
    let mut tails: Vec<usize> = Vec::new();
    for place in places {
        let length = tails.partition_point(|&tail| tail < place);
        tails.resize(tails.len().max(length + 1), place);
        tails[length] = place;
    }
    tails.len()
}

impl QuestionKind for OpenList {
    fn instruction(&self) -> &'static str {
        if self.valuation.asked.is_empty() {
            "a board on each line"
        } else {
            "a board on each line, with its figures"
        }
    }

    fn form(&self) -> AnswerForm<'_> {
        AnswerForm::OpenList { figures: self.valuation.names(true), is_sorted: self.is_sorted }
    }

    fn prompt_fields(&self) -> PromptFields {
        let order =
            if self.is_sorted { "in the order in which they will be taken off" } else { "in any order" };
        let names = Vec::from_iter(self.valuation.asked.iter().map(|quantity| quantity.name()));
        let f = self.valuation.f_sentence().map(|sentence| format!(" {sentence}")).unwrap_or_default();
        let values =
            names.first().map(|first| format!(" Give {} beside each, as in {first}=3.{f}", list(&names, 3)));
        let mut fields = self.search.prompt_fields();
        fields.extend([
            ("after", count(self.expanded.len(), "expansion")),
            ("sorted", order.into()),
            ("values", values.unwrap_or_default()),
        ]);
        fields
    }

    fn hint(&self) -> Option<&'static str> {
        Some(
            "Each expansion takes one node off the list, and adds those of its children that are not dropped.",
        )
    }

    fn right_answer(&self) -> Option<String> {
        Some(self.written_list())
    }

    fn judge(&self, text: Excerpt) -> Judgement {
        let context = &self.search.context;
        let reading = read_open_list(text, context)?;
        let figures = if self.valuation.asked.is_empty() {
            Figures::default()
        } else {
            read_figures(text, context, &[])?
        };
        let (answer, marked) = self.mark(&reading.value, &figures, text.source);
        let mut reading = reading.map(|_| answer);
        reading.use_figures(&marked, text.source);
        note_unmarked_figures(&mut reading, text, |quantity| !self.valuation.asked.contains(&quantity));
        Ok(reading)
    }
}
