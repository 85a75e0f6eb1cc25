//! Where a file's bytes come from. The same limits apply on disk, in an archive and in memory.

use super::{Response, Unread};
use crate::base::fingerprint::Fingerprint;
use crate::intake::decode::{self, Allowance, Archive, ClassZip, FileError, ReadSeek, Refusal};
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How many bytes of a file that is too large are still read, to recognise a scan that a person can mark.
const START: u64 = 4096;

/// A file that is not on this program's disk, and is read only when it is needed.
pub trait LazyFile: Send + Sync {
    fn size(&self) -> u64;
    fn open(&self) -> Box<dyn ReadSeek>;
}

#[derive(Clone)]
pub(super) enum Origin {
    Disk(PathBuf),
    Lazy(Arc<dyn LazyFile>),
    /// The entry with this index in the zip of the whole class.
    Packed(Arc<Mutex<ClassZip>>, usize),
    /// The entry with this index in a student's own zip.
    Entry(Arc<Mutex<Archive<Cursor<Vec<u8>>>>>, usize),
    Memory(Arc<Vec<u8>>),
    /// A row of the class's spreadsheet.
    Response(Arc<Response>),
    Refused(Refusal),
}

impl Origin {
    pub fn refused(error: FileError) -> Origin {
        Origin::Refused(error.into())
    }

    /// The file's bytes, if there are at most `limit` and the allowance covers them.
    pub fn bytes(&self, limit: usize, allowance: &mut Allowance) -> Result<Vec<u8>, Unread> {
        let unopened = |refusal| (refusal, Fingerprint::default());
        let size = self.size().map_err(unopened)?;
        let fits = match size > limit as u64 {
            true => Err(FileError::TooLarge { limit }.into()),
            false => allowance.spend(size as usize),
        };
        let Err(refusal) = fits else { return self.first_bytes(size).map_err(unopened) };
        let start = self.first_bytes(size.min(START)).map_err(unopened)?;
        let fingerprint = Fingerprint::of(&[&start, &size.to_le_bytes()]);
        Err(match decode::for_a_person(&start) {
            Some(scan) => (scan, fingerprint),
            None if matches!(self, Origin::Disk(_) | Origin::Lazy(_)) => (refusal, fingerprint),
            // The fingerprints in users' marks files were made this way.
            None => unopened(refusal),
        })
    }

    /// The path and the origin of each file in this archive.
    pub fn entries(&self, allowance: &mut Allowance) -> Result<Vec<(String, Origin)>, Refusal> {
        let size = self.size()?;
        allowance.spend_on_archive(usize::try_from(size).unwrap_or(usize::MAX))?;
        let bytes = self.first_bytes(size)?;
        if bytes.is_empty() {
            return Err(Refusal::Empty);
        }
        if decode::may_be_tarball(&bytes) {
            let origin = |content: Result<Vec<u8>, _>| {
                content.map(Arc::new).map_or_else(Origin::Refused, Origin::Memory)
            };
            let files = decode::tar_files(&bytes, allowance)?;
            return Ok(files.into_iter().map(|(path, content)| (path, origin(content))).collect());
        }
        Origin::zip_entries(bytes, allowance)
    }

    /// The same, for the `bytes` of a zip.
    pub fn zip_entries(bytes: Vec<u8>, allowance: &mut Allowance) -> Result<Vec<(String, Origin)>, Refusal> {
        let archive = Archive::of_student(bytes, allowance)?;
        let (names, archive) = (archive.names(), Arc::new(Mutex::new(archive)));
        Ok(names.into_iter().map(|(index, path)| (path, Origin::Entry(archive.clone(), index))).collect())
    }

    fn size(&self) -> Result<u64, Refusal> {
        match self {
            Origin::Disk(path) => Ok(fs::metadata(path).map_err(not_read)?.len()),
            Origin::Lazy(file) => Ok(file.size()),
            Origin::Packed(archive, index) => Ok(locked(archive).size(*index)),
            Origin::Entry(archive, index) => Ok(locked(archive).size(*index)),
            Origin::Memory(bytes) => Ok(bytes.len() as u64),
            Origin::Response(row) => Ok(row.text.len() as u64),
            Origin::Refused(refusal) => Err(refusal.clone()),
        }
    }

    /// The first `length` bytes, of which there must be that many.
    fn first_bytes(&self, length: u64) -> Result<Vec<u8>, Refusal> {
        let length = length as usize;
        let read = |file: &mut dyn Read| {
            let mut bytes = vec![0; length];
            file.read_exact(&mut bytes).map(|()| bytes).map_err(not_read)
        };
        match self {
            Origin::Disk(path) => read(&mut File::open(path).map_err(not_read)?),
            Origin::Lazy(file) => read(&mut file.open()),
            Origin::Packed(archive, index) => locked(archive).first_bytes(*index, length),
            Origin::Entry(archive, index) => locked(archive).first_bytes(*index, length),
            Origin::Memory(bytes) => Ok(bytes[..length].to_vec()),
            Origin::Response(row) => Ok(row.text.as_bytes()[..length].to_vec()),
            Origin::Refused(refusal) => Err(refusal.clone()),
        }
    }
}

fn not_read(error: io::Error) -> Refusal {
    FileError::Io(error.kind()).into()
}

fn locked<T>(archive: &Mutex<T>) -> MutexGuard<'_, T> {
    archive.lock().unwrap_or_else(PoisonError::into_inner)
}
