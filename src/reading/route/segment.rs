//! Cuts a text into blocks of moves, listings of boards, claims and remarks.
//!
//! A block ends at a heading, a new label, prose or a new listing. A label that repeats on every step
//! continues its block, whatever its words.

use super::forms::{self, BlockItem, literal};
use super::line::{self, MoveLabel, Phrase, signature};
use super::listing::{Listing, Listings, TextBetween};
use super::remark::Remark;
use super::symbol::{Lexer, Symbol, keyboard_arrows};
use super::{MOST_ITEMS, MOST_MOVES, SHORTEST_LIST, too_long};
use crate::base::source::{Diagnostic, Excerpt, Source, Span};
use crate::reading::claim::{is_bare_claim, is_claim, says_no_moves};
use crate::reading::grid::{BoardRules, Fit, Passage, scan};
use crate::reading::token::{Token, TokenKind};
use crate::reading::vocabulary::Sense;
use crate::reading::{Doubt, Grid, ReadContext};
use hashbrown::HashMap;

/// The most blocks and listings in a text. It is more than a route and its search's log have.
const MOST_BLOCKS: usize = 200_000;

/// Moves that belong together, on one line or on several.
pub struct Block {
    pub items: Vec<BlockItem>,
    /// The span of its whole lines.
    pub span: Span,
    pub label: MoveLabel,
    pub is_literal: bool,
    pub fault: Option<Span>,
    pub doubt: Option<(Span, Doubt)>,
    /// The start of another puzzle, if the block stands below one.
    pub other_start: Option<Span>,
    last_step: Option<u32>,
    /// Whether its last line has a figure or a colon beside a single move, as `left cost: 3` does.
    last_is_crowded: bool,
    /// The tally after its last line.
    tally: Tally,
    /// The signature of the words between its last two lines.
    last_gap: Option<u64>,
}

/// A line that says that this puzzle has no route.
pub struct Claim {
    pub span: Span,
    /// Whether it is only a value such as `path: None`, which a program prints for many reasons.
    pub is_bare: bool,
}

/// Running totals. The difference of two says what lies between two lines.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The sum of the words' hashes.
    signature: u64,
    /// Lines that can end a block: prose, lists, and rows of figures.
    prose: usize,
    /// Boards that begin a listing.
    first_boards: usize,
    /// Boards that continue one.
    later_boards: usize,
}

/// The parts of a text that may bear on its route.
pub struct Segments<'a> {
    pub blocks: Vec<Block>,
    pub listings: Listings<'a>,
    pub claims: Vec<Claim>,
    pub remarks: Vec<Remark>,
    /// Lines of nothing but figures.
    pub figures: Vec<Span>,
}

/// A passage after lexing, without its boards.
struct LexedLine {
    span: Span,
    symbols: Vec<(Symbol, Span)>,
    /// A hash of its words, other than those that are part of a move. It is 0 if there are none.
    words: u64,
    has_board: bool,
    after_empty_line: bool,
}

impl LexedLine {
    fn has(&self, symbol: Symbol) -> bool {
        line::has(&self.symbols, symbol)
    }
}

struct Segmenter<'a> {
    source: &'a Source,
    context: &'a ReadContext,
    found: Segments<'a>,
    /// The index of the last block for each label's signature, and for whether it holds directions.
    open: HashMap<(u64, bool), usize>,
    tally: Tally,
    since_board: TextBetween,
    moves_since_board: usize,
    /// Whether the last line of words calls what follows a solution.
    is_announced: bool,
    items: usize,
}

/// Splits the answer into its parts. With `doubtful`, a board's blank may be written as a gap or a dash.
pub fn segment<'a>(
    answer: Excerpt<'a>,
    context: &'a ReadContext,
    doubtful: bool,
) -> Result<Segments<'a>, Diagnostic> {
    let (source, text, listings) = (answer.source, answer.text(), Listings::new(&context.puzzle));
    let mut segmenter = Segmenter {
        source,
        context,
        found: Segments {
            blocks: Vec::new(),
            listings,
            claims: Vec::new(),
            remarks: Vec::new(),
            figures: Vec::new(),
        },
        open: HashMap::new(),
        tally: Tally::default(),
        since_board: TextBetween::default(),
        moves_since_board: 0,
        is_announced: false,
        items: 0,
    };
    // A line of `>` alone is a prompt or a quotation, unless other lines are such arrows too.
    let is_keys = |text: &str, keys: &str| text.chars().all(|c| c.is_whitespace() || keys.contains(c));
    let uses_keys =
        is_keys(text, "vV>,") || text.lines().any(|it| is_keys(it, "^vV<>,") && it.contains(['^', '<']));
    let mut scanner = scan(answer, context, BoardRules { inline: Fit::Near, block: Fit::Near, doubtful });
    let mut end = answer.span.start();
    while let Some(passage) = scanner.next_passage()? {
        let skipped = &source.text[end..passage.span.start()];
        segmenter.since_board.spacing += skipped.matches('\n').count().saturating_sub(1);
        // Markdown's headings reach here as comments after an empty line.
        if let Some((_, heading)) = skipped.split_once("\n\n#") {
            segmenter.since_board.note(signature(heading.trim()), heading);
            segmenter.tally.signature = segmenter.tally.signature.wrapping_add(signature(heading.trim()));
            segmenter.tally.prose += 1;
        }
        end = passage.span.end();
        segmenter.take(passage, uses_keys)?;
    }
    Ok(segmenter.found)
}

impl Segmenter<'_> {
    /// Adds the next passage's boards, claim, remark and moves to what was found.
    fn take(&mut self, passage: Passage, uses_keys: bool) -> Result<(), Diagnostic> {
        let line = self.lex(&passage, uses_keys)?;
        self.take_boards(passage.grids, &line);

        let text = self.source.at(line.span);
        let calls_route = line.has(Symbol::Word(Sense::Route)) || line.has(Symbol::Word(Sense::Unit));
        let is_bare = calls_route && is_bare_claim(text.rsplit([':', '=']).next().unwrap_or_default());
        let phrases = self.phrases(&line, is_bare);
        if !self.take_claim(line.span, is_bare, &phrases) {
            self.found.remarks.extend(Remark::of(&line.symbols, line.span, self.source));
        }
        let is_heading = calls_route && phrases.is_empty() && !line.has_board;
        self.take_phrases(phrases, &line);
        if line.words != 0 || line.has_board {
            self.is_announced = is_heading;
        }
        self.check_size(line.span)
    }

    fn lex(&self, passage: &Passage, uses_keys: bool) -> Result<LexedLine, Diagnostic> {
        let (source, context, span) = (self.source, self.context, passage.span);
        let has_board = !passage.grids.is_empty();
        let mut symbols = match uses_keys.then(|| keyboard_arrows(source.at(span), span.start())).flatten() {
            Some(arrows) => arrows,
            None => Lexer { source, context, tokens: &passage.tokens, has_board }.symbols()?,
        };
        literal::mark_lists(&mut symbols, context);
        literal::mark_figures_in_row(&mut symbols, source.excerpt(span));
        let is_word = |token: &&Token| match token.kind {
            TokenKind::Word(Sense::Direction(_) | Sense::Step | Sense::Move) => false,
            TokenKind::Word(_) => token.span.range().len() > 1,
            // The star tells `A*` from `A`.
            _ => token.is_mark("*"),
        };
        let hashes = passage.tokens.iter().filter(is_word).map(|token| signature(source.at(token.span)));
        let words = hashes.fold(0, u64::wrapping_add);
        Ok(LexedLine { span, symbols, words, has_board, after_empty_line: passage.after_empty_line })
    }

    /// Adds a line's boards to the listings, and notes what the line puts between two boards.
    fn take_boards(&mut self, grids: Vec<Grid>, line: &LexedLine) {
        // Words before a board are its caption. Words after it head the next board only if it is the goal.
        let is_midway = grids.last().is_some_and(|grid| !self.context.puzzle.goal.is_met(&grid.board));
        let first_board = grids.first().map_or(0, |grid| grid.span.start());
        let is_caption = line.symbols.first().is_some_and(|(_, span)| span.start() < first_board);
        let (words_before, words_after) = if is_caption { (line.words, 0) } else { (0, line.words) };
        let text = self.source.at(line.span).trim();
        self.since_board.note(words_before, text);
        self.since_board.spacing += usize::from(!text.contains(char::is_alphanumeric));
        self.since_board.elides |= matches!(text, "..." | "…" | "⋮" | ". . ." | "[...]" | "(...)");
        for grid in grids {
            self.since_board.is_answer |= std::mem::take(&mut self.moves_since_board) >= SHORTEST_LIST;
            match self.found.listings.push(grid, std::mem::take(&mut self.since_board)) {
                true => self.tally.later_boards += 1,
                false => self.tally.first_boards += 1,
            }
        }
        self.since_board.note(if is_midway { 0 } else { words_after }, text);
        self.since_board.is_answer |= line.has(Symbol::Word(Sense::Route));
    }

    /// Returns the line's phrases. `no moves` gives one that is empty, and a bare claim gives none.
    fn phrases(&self, line: &LexedLine, is_bare_claim: bool) -> Vec<Phrase> {
        if says_no_moves(self.source.at(line.span)) {
            let label = MoveLabel::default();
            return vec![Phrase { items: Vec::new(), label, is_literal: true, fault: None, doubt: None }];
        }
        let mut phrases = if is_bare_claim { Vec::new() } else { line::phrases(&line.symbols, self.source) };
        // The brackets of a board are not an empty list.
        phrases.retain(|phrase| !(line.has_board && phrase.items.is_empty()));
        phrases
    }

    /// Adds a line's phrases to the blocks, and the line to the tally.
    fn take_phrases(&mut self, phrases: Vec<Phrase>, line: &LexedLine) {
        let has_list = phrases.iter().any(|phrase| phrase.items.len() >= SHORTEST_LIST);
        let has_figure = line.has(Symbol::Figure);
        if has_figure && !has_list && !line.has_board {
            self.found.figures.push(line.span);
        }
        let is_crowded = !has_list && (has_figure || line.has(Symbol::Colon));
        let mut is_prose = has_list || line.symbols.iter().any(|(symbol, _)| symbol.is_foreign());
        let mut blocks = Vec::with_capacity(phrases.len());
        for phrase in phrases {
            let (block, is_figures) = self.add(phrase, line.span, line.after_empty_line, is_crowded);
            blocks.push(block);
            is_prose |= is_figures;
        }
        self.tally.signature = self.tally.signature.wrapping_add(line.words);
        self.tally.prose += usize::from(is_prose);
        for block in blocks {
            self.found.blocks[block].tally = self.tally;
        }
    }

    /// Fails, at the line `span`, once the text has more moves or lists than can be held.
    fn check_size(&self, span: Span) -> Result<(), Diagnostic> {
        let boards = self.tally.first_boards + self.tally.later_boards;
        if self.items > MOST_ITEMS || boards > MOST_MOVES + 2 {
            return Err(too_long(span));
        }
        if self.found.blocks.len() + self.found.listings.all.len() > MOST_BLOCKS {
            let problem = Diagnostic::new(span, "No route could be found among so many lists.");
            return Err(problem.help("hand in the route alone"));
        }
        Ok(())
    }

    /// Records the line as a claim that there is no route, if it is one, and returns whether it is.
    fn take_claim(&mut self, line: Span, is_bare: bool, phrases: &[Phrase]) -> bool {
        let text = self.source.at(line);
        let is_stated = phrases.iter().all(|phrase| phrase.items.len() < SHORTEST_LIST)
            && (is_claim(text) || self.context.words.is_claim(text));
        if is_bare || is_stated {
            let span = self.source.excerpt(line).trimmed().span;
            let is_ours = self.found.listings.other_start.is_none();
            self.found.claims.extend(is_ours.then_some(Claim { span, is_bare: !is_stated }));
            self.since_board.is_answer = true;
        }
        is_bare || is_stated
    }

    /// Adds a phrase to the block that it continues, or begins a block. Returns the block's index, and
    /// whether the phrase is a row of figures.
    fn add(&mut self, phrase: Phrase, line: Span, after_empty_line: bool, is_crowded: bool) -> (usize, bool) {
        let Phrase { items, mut label, is_literal, fault, doubt } = phrase;
        let moves = items.iter().filter(|item| item.symbol.is_move());
        let move_count = moves.clone().count();
        let directions = moves.clone().filter(|item| item.number().is_none()).count();
        let tiles = moves.filter(|item| forms::is_tile(item, self.source, self.context)).count();
        let has_directions = directions > 0;
        let is_list = if has_directions { directions > 1 } else { move_count > 1 };
        let is_figures =
            !has_directions && 2 * tiles < move_count && (is_list || after_empty_line) && !label.announces;
        let step_of = |item: &BlockItem| if let Symbol::StepNumber(n) = item.symbol { Some(n) } else { None };
        let is_step = has_directions || label.names_move || label.signature == 0;
        let step = items.first().and_then(step_of).filter(|_| is_step);
        let last_step = items.iter().rev().find_map(step_of).filter(|_| is_step);
        // Single moves that each have the same label form one block, even among other lines.
        let is_keyed = step.is_none() && !is_list && !label.announces;
        let label_key = if is_keyed { label.signature } else { 0 };
        // Rows of figures get a key of their own, so that they do not continue a block of moves.
        let key = (label_key ^ u64::from(is_figures && step.is_none()), has_directions);
        self.items += items.len().max(1);
        self.moves_since_board += move_count;

        let continued = self.open.get(&key).copied().filter(|&at| {
            let block = &self.found.blocks[at];
            let is_relabelled = label.signature != 0 && (is_list || label.signature != block.label.signature);
            match (block.last_step, step) {
                (Some(last), Some(next)) if next <= 1 && last > 1 => false,
                (Some(last), Some(next)) if last.checked_add(1) == Some(next) => true,
                _ if is_literal || block.is_literal || (is_relabelled && step.is_none()) => false,
                _ if is_list && after_empty_line && block.label.is_sentence => false,
                _ => self.reaches(block),
            }
        });
        let at = continued.unwrap_or(self.found.blocks.len());
        if let Some(block) = self.found.blocks.get_mut(at) {
            block.last_gap = Some(self.tally.signature.wrapping_sub(block.tally.signature));
            (block.span, block.last_step) = (block.span.to(line), last_step.or(block.last_step));
            // A line such as `left cost: 3`, or a sentence, may not belong to the plain column of moves above.
            let is_odd = block.last_is_crowded != is_crowded || block.label.is_sentence != label.is_sentence;
            let odd_line = is_odd.then_some((line, Doubt::AmongWords));
            (block.fault, block.doubt) = (block.fault.or(fault), block.doubt.or(doubt).or(odd_line));
            block.last_is_crowded = is_crowded;
            block.items.extend(items);
        } else {
            label.announces |= self.is_announced && label.signature == 0;
            let (other_start, tally) = (self.found.listings.other_start, self.tally);
            self.found.blocks.push(Block {
                items,
                span: line,
                label,
                is_literal,
                fault,
                doubt,
                other_start,
                last_step,
                last_is_crowded: is_crowded,
                tally,
                last_gap: None,
            });
            self.open.insert(key, at);
        }
        (at, is_figures)
    }

    /// Whether the block goes on across all that stands between its last line and this one.
    fn reaches(&self, block: &Block) -> bool {
        let (now, then) = (self.tally, block.tally);
        let gap = now.signature.wrapping_sub(then.signature);
        match (now.first_boards - then.first_boards, now.later_boards - then.later_boards) {
            (0, 1..) => true,
            // The first step's board may be the first of its listing.
            (1, 0) => {
                let is_step =
                    |it: &Listing| block.items.len() == 1 || it.grids[0].board != self.context.puzzle.start;
                block.last_gap.is_none()
                    && self
                        .found
                        .listings
                        .all
                        .last()
                        .is_some_and(|listing| listing.is_ours && is_step(listing))
                    && forms::lines(&block.items).count() == 1
                    && block.items.len() <= SHORTEST_LIST
            }
            (0, 0) => match block.last_gap {
                Some(last) if gap != 0 => gap == last,
                _ => {
                    now.prose == then.prose
                        || (block.last_gap.is_none()
                            && block.label.signature != 0
                            && now.prose - then.prose <= 1)
                }
            },
            _ => false,
        }
    }
}
