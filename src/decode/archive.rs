//! Zip archives, read in memory and within bounds. Nothing is ever unpacked to disk.

use super::Refusal;
use std::io::{Cursor, Read};
use zip::ZipArchive;

pub const LARGEST_ARCHIVE: usize = 32 << 20;
const MOST_BYTES: usize = 64 << 20;
const MOST_ENTRIES: usize = 10_000;

/// What may still be read and unpacked for one student.
pub struct Allowance {
    bytes: usize,
    entries: usize,
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance { bytes: MOST_BYTES, entries: MOST_ENTRIES }
    }
}

impl Allowance {
    pub fn spend(&mut self, bytes: usize) -> Result<(), Refusal> {
        if !crate::bulk::allows(MOST_BYTES - self.bytes + bytes) {
            return Err(Refusal::Empty);
        }
        let beyond = || {
            Refusal::Broken(format!(
                "is beyond the {} MiB that are read of one student's work",
                MOST_BYTES >> 20
            ))
        };
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(beyond)?;
        Ok(())
    }
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn damaged(error: impl std::fmt::Display) -> Refusal {
    let error = error.to_string();
    Refusal::Broken(format!("cannot be unpacked ({})", crate::text::one_line(&crate::text::clip(&error, 80))))
}

pub struct Archive<B>(ZipArchive<Cursor<B>>);

impl<B: AsRef<[u8]>> Archive<B> {
    pub fn open(bytes: B, allowance: &mut Allowance) -> Result<Archive<B>, Refusal> {
        // Counted before the directory is parsed, which takes far more memory than it has bytes.
        let entries = memchr::memmem::find_iter(bytes.as_ref(), b"PK\x01\x02").count();
        let too_many = || {
            Refusal::Broken(format!(
                "is beyond the {MOST_ENTRIES} archive entries that are read for one student"
            ))
        };
        allowance.entries = allowance.entries.checked_sub(entries).ok_or_else(too_many)?;
        let signatures: Vec<usize> = memchr::memmem::find_iter(bytes.as_ref(), b"PK\x01\x02").collect();
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        // Of two entries with one name, the library shows only the last.
        match signatures.iter().filter(|&&at| at as u64 >= archive.central_directory_start()).count()
            > archive.len()
        {
            true => Err(Refusal::Broken("holds two files with one name".into())),
            false => Ok(Archive(archive)),
        }
    }

    /// The files, each with its index.
    pub fn names(&self) -> Vec<(usize, String)> {
        let name = |(index, name): (usize, zip::result::ZipResult<std::borrow::Cow<str>>)| {
            (index, name.map_or_else(|_| format!("entry {index}"), |name| name.replace('\\', "/")))
        };
        self.0.file_names().enumerate().map(name).filter(|(_, name)| !name.ends_with('/')).collect()
    }

    pub fn read(
        &mut self,
        index: usize,
        limit: usize,
        allowance: &mut Allowance,
    ) -> Result<Vec<u8>, Refusal> {
        let entry = self.0.by_index(index).map_err(damaged)?;
        if entry.is_symlink() {
            return Err(Refusal::Broken("is a link, which is not followed".into()));
        }
        let too_large = || Refusal::Broken(format!("unpacks to more than {} MiB", limit >> 20));
        if entry.size() > limit as u64 || !crate::bulk::allows(entry.size() as usize) {
            return Err(too_large());
        }

        // One byte more than it claims, to notice a false claim.
        let (mut bytes, limit) = (Vec::new(), entry.size() as usize);
        let read = entry.take(limit.min(allowance.bytes) as u64 + 1).read_to_end(&mut bytes);
        // Paid even when it fails, so that many bad entries cannot take long.
        let paid = allowance.spend(bytes.len()).inspect_err(|_| allowance.bytes = 0);
        read.map_err(damaged)?;
        if bytes.len() > limit { Err(damaged("it is larger than it claims")) } else { paid.map(|()| bytes) }
    }
}
