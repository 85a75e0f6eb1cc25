//! Lays out a document's paragraphs and tables as plain lines. A table's row becomes `| a | b |`.

use super::look::Look;
use super::{Document, FileError, FileFlaw, LARGEST_FILE, Refusal};

/// Stands for something that is shown but cannot be read, so that the answer around it goes to a person.
pub const UNREAD: &str = "\u{fffd}";

/// How deeply tables may be nested. The cells of deeper ones become plain text.
const DEEPEST: usize = 8;
/// The most copies of a repeated cell. Spreadsheets pad a row with thousands of empty ones.
const MOST_EMPTY_COPIES: usize = 40;
const MOST_COPIES: usize = 1 << 14;

/// The text of a document, built up piece by piece within a size limit.
pub struct TextBuilder {
    text: String,
    /// The most bytes of text.
    limit: usize,
    /// For each open row, where each of its cells begins in the text.
    rows: Vec<Vec<usize>>,
    /// How many rows are open beyond `DEEPEST`.
    too_deep: usize,
    pub has_pictures: bool,
    /// It has footnotes or comments, whose text is left out.
    pub has_notes: bool,
    /// Where the last label of a list's item ends.
    label_end: Option<usize>,
    /// Where the items begin that nothing has followed yet.
    empty_items: Option<usize>,
    /// The length of the text at the last call of `gap`.
    gap_at: Option<usize>,
    /// The limit was reached, so `finish` will fail.
    overflowed: bool,
}

impl Default for TextBuilder {
    fn default() -> TextBuilder {
        TextBuilder::with_limit(LARGEST_FILE)
    }
}

impl TextBuilder {
    pub fn with_limit(limit: usize) -> TextBuilder {
        TextBuilder {
            text: String::new(),
            limit,
            rows: Vec::new(),
            too_deep: 0,
            has_pictures: false,
            has_notes: false,
            label_end: None,
            empty_items: None,
            gap_at: None,
            overflowed: false,
        }
    }

    pub fn push(&mut self, text: &str) {
        if self.gap_at == Some(self.text.len())
            && self.text.ends_with(char::is_numeric)
            && text.starts_with(char::is_numeric)
        {
            self.text.push(' ');
        }
        self.empty_items.take_if(|_| !text.trim_start().is_empty());
        self.overflowed |= self.text.len() + text.len() > self.limit;
        if !self.overflowed {
            self.text.push_str(text);
        }
    }

    /// Adds text that may be struck out. Such text must neither count nor vanish, so each of its lines ends
    /// in `~~`, as in Markdown. That sends the answer to a person.
    pub fn write(&mut self, text: &str, struck: bool) {
        for line in text.split_inclusive('\n') {
            let words = line.trim_end();
            self.push(words);
            if struck && !words.is_empty() {
                self.push("~~");
            }
            self.push(&line[words.len()..]);
        }
    }

    /// Adds text as it looks. Hidden words are treated as struck out.
    pub fn show(&mut self, text: &str, look: Look) {
        let is_hidden = look.hidden == Some(true);
        if !is_hidden || text.contains(char::is_alphanumeric) {
            let scripted = look.script.map(|script| script.apply(&self.text, text));
            self.write(scripted.as_deref().unwrap_or(text), is_hidden || look.struck == Some(true));
        }
    }

    /// Keeps a digit before this place apart from one after it.
    pub fn gap(&mut self) {
        self.gap_at = Some(self.text.len());
    }

    /// Stands for the mark of a footnote or an endnote.
    pub fn note(&mut self) {
        self.has_notes = true;
        self.gap();
    }

    fn at_line_start(&self) -> bool {
        let cell_start = self.rows.last().and_then(|cells| cells.last()).copied().unwrap_or(0);
        self.text.len() == cell_start || self.text.ends_with('\n')
    }

    /// Begins an item of a numbered list, as in `3. `. An item within another is indented, so that its number
    /// is not taken for a question's.
    pub fn item(&mut self, label: &str, is_nested: bool) {
        self.end_line();
        let (label, empty_items) = (label.trim(), self.empty_items.unwrap_or(self.text.len()));
        // A bare number would pass for part of the answer.
        let stop = if label.ends_with(char::is_alphanumeric) { "." } else { "" };
        self.push(&format!("{}{label}{stop} ", if is_nested { "  " } else { "" }));
        (self.label_end, self.empty_items) = (Some(self.text.len()), Some(empty_items));
    }

    /// Whether the line holds only an item's label so far.
    pub fn has_only_label(&self) -> bool {
        self.label_end == Some(self.text.len())
    }

    /// Adds a space, unless one is there or the line is empty.
    pub fn space(&mut self) {
        if !self.at_line_start() && !self.text.ends_with(' ') {
            self.push(" ");
        }
    }

    pub fn end_line(&mut self) {
        if !self.at_line_start() {
            self.push("\n");
        }
    }

    /// Adds an empty line, unless one is there or the page is empty.
    pub fn end_paragraph(&mut self) {
        self.end_line();
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.push("\n");
        }
    }

    pub fn begin_row(&mut self) {
        self.end_line();
        if self.rows.len() == DEEPEST { self.too_deep += 1 } else { self.rows.push(Vec::new()) }
    }

    pub fn in_row(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn begin_cell(&mut self) {
        match self.rows.last_mut() {
            Some(cells) if self.too_deep == 0 && cells.len() < self.limit / 8 => cells.push(self.text.len()),
            Some(_) if self.too_deep == 0 => self.overflowed = true,
            _ => self.space(),
        }
    }

    /// Adds `times` copies of the last cell.
    pub fn repeat_cell(&mut self, times: usize) {
        let Some(&start) = self.rows.last().and_then(|cells| cells.last()) else { return };
        if self.overflowed || self.too_deep > 0 {
            return;
        }
        let cell = self.text[start..].to_owned();
        let most = if cell.trim().is_empty() { MOST_EMPTY_COPIES } else { MOST_COPIES };
        for _ in 0..times.min(most) {
            self.begin_cell();
            self.push(&cell);
        }
    }

    /// Rewrites the open row as `| a | b |`, repeated `times` times. Empty cells at its end are dropped.
    pub fn end_row(&mut self, times: usize) {
        if self.too_deep > 0 {
            self.too_deep -= 1;
            return self.end_line();
        }
        let Some(mut starts) = self.rows.pop().filter(|_| !self.overflowed) else { return };
        let first = starts.first().copied().unwrap_or(self.text.len());
        starts.push(self.text.len());
        let mut cells: Vec<&str> =
            starts.windows(2).map(|ends| self.text[ends[0]..ends[1]].trim_matches('\n').trim_end()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let line = match cells[..] {
            [] => String::new(),
            // A lone cell of words is a heading or a label.
            [only] if !self.in_row() && only.contains(char::is_alphabetic) => only.to_owned(),
            [ref before @ .., last] => {
                // Several lines in any cell but the last are taken for the rows of a board.
                let before: String =
                    before.iter().map(|cell| format!(" {} |", cell.replace('\n', " / "))).collect();
                format!("|{before} {last} |")
            }
        } + "\n";
        self.text.truncate(first);
        let copies = if line == "\n" { 1 } else { times.min(self.limit / line.len() + 1) };
        for _ in 0..copies {
            self.push(&line);
        }
    }

    pub fn finish(mut self) -> Result<Document, Refusal> {
        self.too_deep = 0;
        while self.in_row() {
            self.end_row(1);
        }
        // The last press of Enter in a list leaves an empty item, which answers nothing.
        self.text.truncate(self.text.floor_char_boundary(self.empty_items.unwrap_or(usize::MAX)));
        let flaw = self.has_notes.then_some(FileFlaw::Notes);
        match self.overflowed {
            true => Err(FileError::TooMuchText { limit: self.limit }.into()),
            false => Ok(Document { text: self.text, has_pictures: self.has_pictures, flaw }),
        }
    }
}
