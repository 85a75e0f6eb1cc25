//! The reasons why a file gives no text. Each message completes "the file …".

use super::TextError;

/// Why a file gave no text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("is empty")]
    Empty,
    #[error(transparent)]
    Broken(#[from] FileError),
    #[error(transparent)]
    ForAPerson(#[from] ManualReason),
    /// A person marks a PDF too, unless the text in it earns full marks.
    #[error("is a PDF, which a person will mark")]
    Pdf,
}

impl Refusal {
    pub fn is_for_a_person(&self) -> bool {
        matches!(self, Refusal::ForAPerson(_) | Refusal::Pdf)
    }
}

impl From<TextError> for Refusal {
    fn from(error: TextError) -> Refusal {
        match error {
            TextError::Ambiguous => FileError::Undecoded(error).into(),
            _ => FileError::NotText(error).into(),
        }
    }
}

/// Why a file cannot be read. A `limit` is in bytes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("cannot be read ({0})")]
    Io(std::io::ErrorKind),
    #[error("is a folder")]
    Folder,
    #[error("is not an ordinary file")]
    SpecialFile,
    #[error("is a link, which is not followed")]
    Link,
    #[error("is a link to no file in the student's folder")]
    LinkToElsewhere,

    #[error(transparent)]
    NotText(TextError),
    /// It is surely text, and so not a program's data.
    #[error(transparent)]
    Undecoded(TextError),
    #[error("is a damaged notebook")]
    DamagedNotebook,
    #[error("is a damaged workbook")]
    DamagedWorkbook,
    /// `cause` is the zip library's message, shortened to one line.
    #[error("cannot be unpacked ({cause})")]
    DamagedArchive { cause: String },
    #[error("cannot be unpacked (it is larger than it claims)")]
    FalseSize,
    #[error("holds two files with one name")]
    DuplicateNames,
    #[error("is locked with a password")]
    Password,
    #[error("is compressed by a method that the grader cannot unpack")]
    OtherCompression,
    #[error("cannot be listed ({0})")]
    NotListed(std::io::ErrorKind),

    #[error("is larger than {} MiB", limit >> 20)]
    TooLarge { limit: usize },
    #[error("unpacks to more than {} MiB", limit >> 20)]
    TooLargeUnpacked { limit: usize },
    #[error("holds more than {} MiB of text", limit >> 20)]
    TooMuchText { limit: usize },
    #[error("has more than {most} rows")]
    TooManyRows { most: usize },
    #[error("has more than {most} cells")]
    TooManyCells { most: usize },
    #[error("is an archive within {depth} others")]
    NestedTooDeeply { depth: usize },
    #[error("is beyond the {} MiB that are read of one student's work", limit >> 20)]
    OverAllowance { limit: usize },
    #[error("is beyond the {most} archive entries that are read for one student")]
    TooManyEntries { most: usize },
    #[error("is beyond the {} MiB of archives that are opened for one student", limit >> 20)]
    OverArchiveLimit { limit: usize },
    #[error("holds more than the {most} files that are read for one student")]
    TooManyFiles { most: usize },
}

/// Why a file that may well hold an answer has to be marked by a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ManualReason {
    #[error("is a picture, which only a person can mark")]
    Picture,
    #[error("holds only pictures, which only a person can mark")]
    OnlyPictures,
    #[error("is in a format that only a person can open")]
    OtherFormat,
    #[error("is a link, which only a person can follow")]
    WebLink,
    #[error("is only in iCloud, and must be downloaded first")]
    InTheCloud,
    #[error("seems to hold the responses of a whole class")]
    ClassTable,
    #[error("is a receipt that may hold a typed answer")]
    Receipt,
    #[error("is a receipt with comments, which only a person can mark")]
    ReceiptComments,
}
