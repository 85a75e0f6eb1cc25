//! Turns the bytes of a student's file into text. The format is recognised by the content, not by the name.

mod allowance;
mod archive;
mod console;
mod encoding;
mod entry_names;
mod look;
mod markdown;
mod markup;
mod notebook;
mod numbering;
mod pdf;
mod refusal;
mod rtf;
mod signature;
mod tarball;
mod text_builder;
mod workbook;

pub use allowance::Allowance;
pub use archive::{Archive, ClassZip, ReadSeek};
pub use encoding::{FileEncoding, TextError, plain_text, tidy, with_unix_line_ends};
pub use notebook::LARGEST_NOTEBOOK;
pub use refusal::{FileError, ManualReason, Refusal};
pub use signature::for_a_person;
pub use tarball::{may_be_tarball, tar_files};
pub use workbook::{LARGEST_TABLE, MOST_CELLS, MOST_ROWS, may_be_workbook, worksheets};

use markup::{html, open_document, word};

/// The size limit, in bytes, on an answer file and on the text in a document.
pub const LARGEST_FILE: usize = 16 << 20;
/// The size limit, in bytes, on the XML that holds a document's text.
const LARGEST_XML: usize = 32 << 20;

/// Reads the part of an office document that has this name. A part that is not there is empty.
type Parts<'a> = dyn FnMut(&str) -> Result<String, Refusal> + 'a;

/// The text of a file, and what else was noticed while reading it.
pub struct Document {
    pub text: String,
    /// It holds pictures, which may show an answer.
    pub has_pictures: bool,
    pub flaw: Option<FileFlaw>,
}

/// A reason why a document may lack the answer that its author meant it to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFlaw {
    NoOutput,
    Crash,
    CrashBeforeOutput,
    Log,
    SourceCode,
    /// Its encoding had to be guessed, or some of its bytes fit none.
    Encoding,
    Notes,
}

impl FileFlaw {
    /// The words that complete "the file …".
    pub fn phrase(self) -> &'static str {
        match self {
            FileFlaw::NoOutput => "is a notebook that was saved with no output",
            FileFlaw::Crash => "shows a program's crash",
            FileFlaw::CrashBeforeOutput => "is a notebook that shows a program's crash and no output",
            FileFlaw::Log => "is a program's log",
            FileFlaw::SourceCode => "is source code, which the grader does not run",
            FileFlaw::Encoding => "looks garbled, most likely because it was not saved in the encoding UTF-8",
            FileFlaw::Notes => "has footnotes or comments, which the grader does not read",
        }
    }
}

/// Whether a file only points to a web page, as a synced Google Drive folder's documents do.
fn is_shortcut(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["gdoc", "gsheet", "gslides", "gdraw", "url", "webloc"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(extension))
}

/// The text of a file that a student handed in. The name is used only to tell HTML and shortcuts from plain text.
pub fn document(name: &str, bytes: &[u8], allowance: &mut Allowance) -> Result<Document, Refusal> {
    let found = match for_a_person(bytes) {
        Some(refusal) => return Err(refusal),
        None if is_shortcut(name) => return Err(ManualReason::WebLink.into()),
        None if infer::archive::is_zip(bytes) => office_document(bytes, allowance)?,
        None if infer::archive::is_rtf(bytes) => rtf::read(bytes).finish()?,
        None if notebook::is_notebook(bytes) => notebook::read(bytes)?,
        None if bytes.len() > LARGEST_FILE => return Err(FileError::TooLarge { limit: LARGEST_FILE }.into()),
        None => match plain_text(bytes)? {
            text if html::is_html(name, &text) => html::read(&text, LARGEST_FILE).finish()?,
            text => {
                let flaw = encoding::may_be_garbled(bytes, &text).then_some(FileFlaw::Encoding);
                Document { text, has_pictures: false, flaw }
            }
        },
    };
    let text = tidy(found.text);
    // A notebook with no output is kept, so that the feedback can say what is wrong with it.
    let has_flaw_to_report = found.flaw.is_some_and(|flaw| flaw != FileFlaw::Encoding);
    if !text.trim().is_empty() || has_flaw_to_report {
        Ok(Document { text, ..found })
    } else if found.has_pictures {
        Err(ManualReason::OnlyPictures.into())
    } else {
        Err(Refusal::Empty)
    }
}

/// The typed text of a PDF, or `None` if not all of it can be extracted.
pub fn pdf_document(bytes: &[u8], allowance: &mut Allowance) -> Option<Document> {
    let document = pdf::read(bytes, allowance)?.finish().ok()?;
    Some(Document { text: tidy(document.text), ..document })
}

/// The text of a Word, OpenDocument or Excel file. Each is a zip of XML files.
fn office_document(bytes: &[u8], allowance: &mut Allowance) -> Result<Document, Refusal> {
    let mut archive = Archive::open(bytes, allowance)?;
    let names = archive.names();
    let find =
        |wanted: fn(&str) -> bool| names.iter().find(|(_, name)| wanted(name)).map(|(index, _)| *index);
    let is_workbook = workbook::is_workbook(&mut archive);
    let limit = allowance.text_limit();
    let mut part = |wanted: &str| match names.iter().find(|(_, name)| name == wanted) {
        Some((index, _)) => Ok(plain_text(&archive.read(*index, LARGEST_XML, allowance)?)?),
        None => Ok(String::new()),
    };
    let is_word = |name: &&String| name.starts_with("word/document") && name.ends_with(".xml");
    let mut page = if let Some(name) = names.iter().map(|(_, name)| name).find(is_word) {
        word::read(name, &mut part, limit)?
    } else if is_workbook {
        workbook::text(&mut archive, bytes, allowance)?
    } else if find(|name| name == "content.xml").is_some() {
        open_document::read(&mut part, limit)?
    } else {
        return Err(ManualReason::OtherFormat.into());
    };
    page.has_pictures |= find(|name| name.contains("/media/") || name.starts_with("Pictures/")).is_some();
    // A short file can exceed the text limit by repeating a cell millions of times.
    page.finish().inspect_err(|_| allowance.note_exceeded())
}
