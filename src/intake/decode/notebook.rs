//! Jupyter notebooks, in formats 3 and 4: the cells' outputs and text, never their code.

use super::console::Console;
use super::markup::html;
use super::text_builder::TextBuilder;
use super::{Document, FileError, FileFlaw, LARGEST_FILE, Refusal, markdown};
use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// The limit on a notebook's file, most of which is pictures.
pub const LARGEST_NOTEBOOK: usize = 48 << 20;

/// A part of the file that is parsed only when needed, so that pictures are never copied.
type Unparsed<'a> = Option<&'a RawValue>;

/// The whole file, or one worksheet of format 3.
#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow)]
    cells: Unparsed<'a>,
    worksheets: Unparsed<'a>,
}

#[derive(Deserialize)]
struct NotebookCell<'a> {
    cell_type: CellType,
    #[serde(borrow)]
    source: Unparsed<'a>,
    outputs: Unparsed<'a>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum CellType {
    Markdown,
    Raw,
    Heading,
    #[serde(other)]
    Code,
}

#[derive(Deserialize)]
struct CellOutput<'a> {
    output_type: OutputType,
    #[serde(borrow)]
    data: Unparsed<'a>,
    /// Which stream it is: `stdout` or `stderr`.
    #[serde(alias = "stream")]
    name: Option<String>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum OutputType {
    Stream,
    #[serde(alias = "pyerr")]
    Error,
    #[serde(other)]
    Result,
}

/// One output in its several media types. Streams and format 3 use the short names.
#[derive(Deserialize)]
struct Media<'a> {
    #[serde(borrow, alias = "text/plain")]
    text: Unparsed<'a>,
    #[serde(alias = "text/markdown")]
    markdown: Unparsed<'a>,
    #[serde(alias = "text/html")]
    html: Unparsed<'a>,
    #[serde(alias = "image/png")]
    png: Unparsed<'a>,
    #[serde(alias = "image/jpeg")]
    jpeg: Unparsed<'a>,
    #[serde(alias = "image/gif")]
    gif: Unparsed<'a>,
    #[serde(alias = "image/svg+xml")]
    svg: Unparsed<'a>,
}

/// Whether the file is JSON with a key that only notebooks have.
pub fn is_notebook(bytes: &[u8]) -> bool {
    let has = |key: &str| memchr::memmem::find(bytes, key.as_bytes()).is_some();
    without_bom(bytes).trim_ascii_start().starts_with(b"{") && (has("\"cell_type\"") || has("\"nbformat\""))
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

pub fn read(bytes: &[u8]) -> Result<Document, Refusal> {
    let mut reader = NotebookReader::default();
    serde_json::from_slice(without_bom(bytes))
        .and_then(|notebook| reader.notebook(notebook))
        .map_err(|_| FileError::DamagedNotebook)?;
    let flaw = match reader {
        NotebookReader { has_crash: true, has_output: true, .. } => Some(FileFlaw::Crash),
        NotebookReader { has_crash: true, .. } => Some(FileFlaw::CrashBeforeOutput),
        NotebookReader { has_code: true, has_output: false, .. } => Some(FileFlaw::NoOutput),
        _ => None,
    };
    Ok(Document { flaw, ..reader.page.finish()? })
}

#[derive(Default)]
struct NotebookReader {
    page: TextBuilder,
    /// The name of the stream that is being printed.
    stream: Option<String>,
    console: Console,
    has_code: bool,
    has_output: bool,
    has_crash: bool,
}

impl NotebookReader {
    fn notebook(&mut self, notebook: Notebook) -> serde_json::Result<()> {
        each(notebook.cells, |cell| self.cell(parse(cell)?))?;
        each(notebook.worksheets, |sheet| {
            each(parse::<Notebook>(sheet)?.cells, |cell| self.cell(parse(cell)?))
        })
    }

    fn cell(&mut self, cell: NotebookCell) -> serde_json::Result<()> {
        match cell.cell_type {
            CellType::Code => {
                self.has_code = true;
                each(cell.outputs, |output| self.output(output))?;
                self.console.flush(&mut self.page);
            }
            CellType::Markdown => self.prose(&markdown::as_shown(text_of(cell.source)?)),
            _ => self.prose(&text_of(cell.source)?),
        }
        self.page.end_paragraph();
        Ok(())
    }

    fn output(&mut self, whole: &RawValue) -> serde_json::Result<()> {
        let CellOutput { output_type, data, name } = parse(whole)?;
        let Media { text, markdown, html, png, jpeg, gif, svg } = parse(data.unwrap_or(whole))?;
        self.has_output |= output_type != OutputType::Error;
        if output_type != OutputType::Stream || name != self.stream {
            self.console.flush(&mut self.page);
            self.page.end_line();
            self.stream = name;
        }
        match output_type {
            // A traceback quotes code, so it is not read.
            OutputType::Error => self.has_crash = true,
            // One line may come in several pieces.
            OutputType::Stream => self.console.print(&raw_text_of(text)?, &mut self.page),
            // The text of a picture is `<Figure size 640x480 with 1 Axes>`.
            OutputType::Result if png.or(jpeg).or(gif).or(svg).is_some() => self.page.has_pictures = true,
            OutputType::Result => {
                let plain = text_of(markdown.or(text))?;
                // The plain text of HTML is `<IPython.core.display.HTML object>`.
                match html.filter(|_| plain.is_empty() || plain.starts_with('<')) {
                    Some(_) => self.html(&text_of(html)?),
                    None => self.prose(&plain),
                }
                self.page.end_line();
            }
        }
        Ok(())
    }

    fn html(&mut self, markup: &str) {
        let shown = html::read(markup, LARGEST_FILE).finish();
        // What is too large to read is left to a person, as a picture is.
        self.page.has_pictures |= shown.as_ref().map_or(true, |shown| shown.has_pictures);
        self.page.push(shown.as_ref().map_or("", |shown| &shown.text));
    }

    /// Adds Markdown, without the pictures that are pasted into it as `data:` addresses.
    fn prose(&mut self, text: &str) {
        self.page.has_pictures |= text.contains("![") || text.contains("<img");
        let mut pieces = text.split("data:image/");
        self.page.push(pieces.next().unwrap_or_default());
        for piece in pieces {
            self.page.push(piece.trim_start_matches(|c| !matches!(c, ')' | '"' | '\'' | '\n')));
        }
    }
}

fn parse<'a, T: Deserialize<'a>>(part: &'a RawValue) -> serde_json::Result<T> {
    serde_json::from_str(part.get())
}

fn text_of(part: Unparsed) -> serde_json::Result<String> {
    raw_text_of(part).map(super::encoding::with_unix_line_ends)
}

/// Reads a text, which is stored whole or as a list of lines: `["5 4\n", "1"]` gives the same as `"5 4\n1"`.
fn raw_text_of(part: Unparsed) -> serde_json::Result<String> {
    let mut text = String::new();
    match part {
        Some(whole) if whole.get().starts_with('"') => text = parse(whole)?,
        lines => each(lines, |line| parse(line).map(|line: String| text += &line))?,
    }
    Ok(text)
}

/// Visits a list's items one by one, since a list of them all could take many times the file's size.
fn each<'a>(
    list: Unparsed<'a>,
    visit: impl FnMut(&'a RawValue) -> serde_json::Result<()>,
) -> serde_json::Result<()> {
    struct ListVisitor<F>(F);

    impl<'de, F: FnMut(&'de RawValue) -> serde_json::Result<()>> Visitor<'de> for ListVisitor<F> {
        type Value = ();

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
            while let Some(item) = items.next_element()? {
                self.0(item).map_err(A::Error::custom)?;
            }
            Ok(())
        }
    }

    list.map_or(Ok(()), |list| {
        serde_json::Deserializer::from_str(list.get()).deserialize_seq(ListVisitor(visit))
    })
}
