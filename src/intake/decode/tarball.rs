//! Tar archives, plain or compressed. They have no directory, so all of one is unpacked into memory at once.

use super::archive::damaged;
use super::{Allowance, FileError, ManualReason, Refusal};
use crate::base::text::clip;
use infer::archive::{is_bz2, is_gz, is_tar};
use std::cell::Cell;
use std::io::{self, Read};

/// The size of a tar header, in bytes.
const BLOCK: u64 = 512;
/// The most bytes before a file's content. A long name and other properties come there, and are read whole.
const LARGEST_HEADERS: u64 = 1 << 20;
const LONGEST_PATH: usize = 1024;

/// A file in a tar archive: its path, and its bytes or why it has none.
pub type TarFile = (String, Result<Vec<u8>, Refusal>);

/// Whether `bytes` are a tar archive, or a compressed file that may be one.
pub fn may_be_tarball(bytes: &[u8]) -> bool {
    !infer::archive::is_zip(bytes) && (is_gz(bytes) || is_bz2(bytes) || is_tar(bytes))
}

pub fn tar_files(bytes: &[u8], allowance: &mut Allowance) -> Result<Vec<TarFile>, Refusal> {
    let mut stream: Box<dyn Read> = match bytes {
        _ if is_gz(bytes) => Box::new(flate2::bufread::MultiGzDecoder::new(bytes)),
        _ if is_bz2(bytes) => Box::new(bzip2::bufread::MultiBzDecoder::new(bytes)),
        _ => Box::new(bytes),
    };
    let mut header = Vec::new();
    stream.by_ref().take(BLOCK).read_to_end(&mut header).map_err(damaged)?;
    if !is_tar(&header) {
        return Err(ManualReason::OtherFormat.into());
    }

    let most = allowance.archive_bytes_left() as u64 + 1;
    let mut stream = header.as_slice().chain(stream).take(most);
    let files = read_files(&mut stream, allowance);
    allowance.spend_on_archive((most - stream.limit()) as usize)?;
    files
}

/// Reads `stream` to its end, where a compressed file has its checksum.
fn read_files(stream: &mut impl Read, allowance: &mut Allowance) -> Result<Vec<TarFile>, Refusal> {
    let left = Cell::new(LARGEST_HEADERS);
    let (mut archive, mut files) = (tar::Archive::new(Rationed { stream, left: &left }), Vec::new());
    let mut room = allowance.archive_bytes_left() as u64;
    for entry in archive.entries().map_err(damaged)? {
        allowance.spend_entries(1)?;
        let mut entry = entry.map_err(damaged)?;
        let (kind, size) = (entry.header().entry_type(), entry.size());
        let path = clip(&String::from_utf8_lossy(&entry.path_bytes()), LONGEST_PATH).into_owned();
        left.set(size.saturating_add(LARGEST_HEADERS));
        if kind.is_file() {
            room = room.checked_sub(size).ok_or_else(|| allowance.over_archive_limit())?;
            let mut bytes = vec![0; size as usize];
            entry.read_exact(&mut bytes).map_err(damaged)?;
            files.push((path, Ok(bytes)));
        } else if kind.is_symlink() || kind.is_hard_link() {
            files.push((path, Err(FileError::Link.into())));
        } else if !kind.is_dir() && !kind.is_pax_global_extensions() {
            files.push((path, Err(FileError::SpecialFile.into())));
        }
    }
    io::copy(archive.into_inner().stream, &mut io::sink()).map_err(damaged)?;
    Ok(files)
}

/// A stream that fails once it has given the bytes that are `left`.
struct Rationed<'a, R> {
    stream: R,
    left: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        let left = self.left.get().checked_sub(length as u64);
        self.left.set(left.ok_or_else(|| io::Error::other("a file's name is too long"))?);
        Ok(length)
    }
}
