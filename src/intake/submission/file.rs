//! One file that a student handed in. It is opened only when it may hold an answer.

use super::Response;
use super::names::{self, FileKind};
use super::origin::Origin;
use crate::base::fingerprint::Fingerprint;
use crate::intake::decode::{self, Allowance, Document, LARGEST_FILE, LARGEST_NOTEBOOK, Refusal};

pub struct SubmittedFile {
    /// The path that reports show, such as `ada/route.txt`.
    pub path: String,
    /// The part of the path that the student chose, which may name a question.
    pub within: String,
    /// It lies directly in the submissions folder, as `ada.txt` does, and not in a folder of the student's.
    pub loose: bool,
    pub(super) origin: Origin,
}

/// Why a file gave no text, and a fingerprint of its bytes, by which a person's mark is tied to it.
pub type Unread = (Refusal, Fingerprint);

impl SubmittedFile {
    /// The file's name as the student gave it, without what a platform put in front.
    pub fn name(&self) -> &str {
        let path = if self.within.is_empty() { &self.path } else { &self.within };
        path.rsplit('/').next().unwrap_or_default()
    }

    pub fn kind(&self) -> FileKind {
        FileKind::of(self.name())
    }

    /// Its cells, if it is a row of the class's spreadsheet.
    pub fn response(&self) -> Option<&Response> {
        if let Origin::Response(response) = &self.origin { Some(response) } else { None }
    }

    pub fn read(&self, allowance: &mut Allowance) -> Result<Document, Unread> {
        let limit = if self.kind() == FileKind::Notebook { LARGEST_NOTEBOOK } else { LARGEST_FILE };
        let bytes = self.origin.bytes(limit, allowance)?;
        if let Some(response) = self.response() {
            return Ok(Document { text: response.text.clone(), has_pictures: false, flaw: None });
        }
        decode::document(&self.path, &bytes, allowance)
            .map_err(|refusal| (refusal, Fingerprint::of(&[&bytes])))
    }

    pub fn bytes(&self, allowance: &mut Allowance) -> Result<Vec<u8>, Unread> {
        self.origin.bytes(LARGEST_NOTEBOOK, allowance)
    }

    /// The typed text of this file, which is a PDF.
    pub fn read_pdf(&self, allowance: &mut Allowance) -> Result<Document, Unread> {
        let bytes = self.origin.bytes(LARGEST_FILE, allowance)?;
        decode::pdf_document(&bytes, allowance).ok_or((Refusal::Pdf, Fingerprint::default()))
    }

    /// The files in this archive.
    pub(super) fn unpack(&self, allowance: &mut Allowance) -> Result<Vec<SubmittedFile>, Refusal> {
        let entries = self.origin.entries(allowance)?;
        if entries.is_empty() { Err(Refusal::Empty) } else { Ok(self.holding(entries)) }
    }

    /// This archive's `entries` as files. Their names are labels, and never become paths on disk.
    pub(super) fn holding(&self, entries: Vec<(String, Origin)>) -> Vec<SubmittedFile> {
        // `bfs.zip` stands for the folder `bfs`.
        let above = self.within.rfind('/').map_or("", |at| &self.within[..=at]);
        let folder = [above, names::stem(&self.within)].concat();
        let entry = |(name, origin): (String, Origin)| {
            let name = crate::base::text::clip(name.trim_start_matches("./"), 500);
            SubmittedFile {
                path: format!("{}/{name}", self.path),
                within: format!("{folder}/{name}"),
                loose: false,
                origin,
            }
        };
        entries.into_iter().map(entry).collect()
    }
}
