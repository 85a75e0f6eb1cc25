//! A program's output as Jupyter shows it, where a carriage return or a backspace lets a line be written over.

use super::LARGEST_FILE;
use super::text_builder::TextBuilder;

#[derive(Default)]
pub struct Console {
    /// The last line, and the place in it where printing goes on.
    line: Vec<char>,
    cursor: usize,
    is_rewritten: bool,
    /// A bare number that was written over others. If more output follows, it is labelled as a counter, so
    /// that it is not read as part of that output.
    counter: Option<String>,
}

impl Console {
    pub fn print(&mut self, text: &str, page: &mut TextBuilder) {
        for c in text.chars() {
            match c {
                '\n' => {
                    let is_counter =
                        self.is_rewritten && String::from_iter(&self.line).trim().parse::<u64>().is_ok();
                    let line = self.take_line(page) + "\n";
                    if is_counter { self.counter = Some(line) } else { page.push(&line) }
                }
                '\r' => self.cursor = 0,
                '\x08' => {
                    if self.cursor == self.line.len() {
                        self.line.pop();
                    }
                    self.cursor = self.cursor.saturating_sub(1);
                }
                // A line of this length is already too much for the page.
                _ if self.cursor > LARGEST_FILE => {}
                _ => {
                    self.is_rewritten |= self.cursor < self.line.len();
                    match self.line.get_mut(self.cursor) {
                        Some(old) => *old = c,
                        None => self.line.push(c),
                    }
                    self.cursor += 1;
                }
            }
        }
    }

    /// Ends the stream.
    pub fn flush(&mut self, page: &mut TextBuilder) {
        let line = self.take_line(page);
        page.push(&self.counter.take().unwrap_or_default());
        page.push(&line);
    }

    fn take_line(&mut self, page: &mut TextBuilder) -> String {
        let line = String::from_iter(self.line.drain(..));
        (self.cursor, self.is_rewritten) = (0, false);
        if let Some(counter) = self.counter.take_if(|_| !line.trim().is_empty()) {
            page.push(&format!("counter: {counter}"));
        }
        line
    }
}
