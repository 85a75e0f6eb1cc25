//! Reading the user's files, and writing downloads, through the page.

use super::problem::Problem;
use super::protocol::{DroppedFile, DroppedFiles, TextFile};
use crate::api::{NamedFile, Submissions};
use crate::intake::decode::{ClassZip, ReadSeek};
use crate::intake::responses::is_table_name;
use crate::intake::submission::{FolderItem, LazyFile, is_zip};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Arc;
use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{CompressionMethod, ZipWriter};

/// The largest file that is read whole: a roster or a spreadsheet.
const LARGEST_INPUT: u64 = 256 << 20;
/// The page could not show more text in its editor.
const LARGEST_RUBRIC: usize = 2 << 20;
/// How much of a download is handed to the page at a time.
const CHUNK: usize = 1 << 20;

/// What the engine needs from the page.
pub trait Host: Sync {
    /// Fills `buffer` from a file, beginning at `offset`. Returns false if the file cannot be read.
    fn read(&self, file: u32, offset: u64, buffer: &mut [u8]) -> bool;

    /// Adds bytes to the download that is being made.
    fn write(&self, bytes: &[u8]);

    /// Says how many students are done, and how many there are.
    fn progress(&self, done: usize, total: usize);
}

#[derive(Clone)]
struct HostFile {
    host: &'static dyn Host,
    id: u32,
    size: u64,
    position: u64,
}

impl HostFile {
    fn new(host: &'static dyn Host, file: &DroppedFile) -> HostFile {
        HostFile { host, id: file.id, size: file.size, position: 0 }
    }
}

impl Read for HostFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.size.saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if length > 0 && !self.host.read(self.id, self.position, &mut buffer[..length]) {
            return Err(io::ErrorKind::NotFound.into());
        }
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for HostFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl LazyFile for HostFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn open(&self) -> Box<dyn ReadSeek> {
        Box::new(self.clone())
    }
}

pub fn read_whole(host: &'static dyn Host, file: &DroppedFile) -> Result<NamedFile, Problem> {
    if file.size > LARGEST_INPUT {
        return Err(Problem::new(format!(
            "{} is far too large for this. Check that it is the right file.",
            file.path
        )));
    }
    let mut bytes = vec![0; file.size as usize];
    match HostFile::new(host, file).read_exact(&mut bytes) {
        Ok(()) => Ok(NamedFile::new(&file.path, bytes)),
        Err(_) => Err(Problem::new(format!("{} was moved or changed. Choose it again.", file.path))),
    }
}

pub fn read_optional(
    host: &'static dyn Host,
    file: Option<&DroppedFile>,
) -> Result<Option<NamedFile>, Problem> {
    file.map(|file| read_whole(host, file)).transpose()
}

/// Lists the top of a folder or a zip, or of the only folder in it.
pub fn top_level(host: &'static dyn Host, dropped: &DroppedFiles) -> Result<Vec<FolderItem>, Problem> {
    let items = open(host, dropped)?.items;
    let only = match Vec::from_iter(items.iter().filter(|item| !item.is_junk()))[..] {
        [only] => only.children(),
        _ => None,
    };
    Ok(only.unwrap_or(items))
}

/// A file that is plainly no rubric is refused here, so that it does not take the place of the teacher's own.
pub fn read_rubric(host: &'static dyn Host, dropped: &DroppedFiles) -> Result<Option<TextFile>, Problem> {
    let is_toml = |name: &str| name.to_lowercase().contains(".toml");
    let refusal = || {
        Problem::new(format!("{} is not a homework. Choose a file whose name ends in .toml.", dropped.name))
    };
    let file = match &dropped.files[..] {
        [only] if !dropped.is_folder && !is_zip(&only.path) => match only.size <= LARGEST_RUBRIC as u64 {
            true => read_whole(host, only)?,
            false => return Err(refusal()),
        },
        _ => {
            let items = top_level(host, dropped)?;
            let [item] = Vec::from_iter(items.iter().filter(|it| is_toml(&it.name) && !it.is_junk()))[..]
            else {
                return Ok(None);
            };
            NamedFile::new(&item.name, item.bytes(LARGEST_RUBRIC).map_err(|_| refusal())?)
        }
    };
    let text = file.source().map_err(|_| refusal())?.text;
    match is_toml(&file.name) || text.lines().any(|line| line.trim() == "[[questions]]") {
        true => Ok(Some(TextFile { name: file.name, text })),
        false => Err(refusal()),
    }
}

/// Lists what was dropped. Nothing is read yet but a zip's directory, or a spreadsheet.
pub fn open(host: &'static dyn Host, dropped: &DroppedFiles) -> Result<Submissions, Problem> {
    let name = crate::base::text::one_line(&dropped.name).into_owned();
    Ok(match &dropped.files[..] {
        [only] if !dropped.is_folder && is_table_name(&only.path) => {
            Submissions::from_spreadsheet(read_whole(host, only)?)
        }
        [only] if !dropped.is_folder && is_zip(&only.path) => {
            Submissions::of_zip(name, ClassZip::of_class(HostFile::new(host, only)))?
        }
        files => {
            let lazy = |file: &DroppedFile| {
                (file.path.clone(), Arc::new(HostFile::new(host, file)) as Arc<dyn LazyFile>)
            };
            let items = FolderItem::of_lazy_files(files.iter().map(lazy).collect());
            Submissions { is_selection: !dropped.is_folder, ..Submissions::of_items(name, items) }
        }
    })
}

struct HostWriter(&'static dyn Host);

impl Write for HostWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Hands what `write` writes to the page, as a download.
pub fn download(
    host: &'static dyn Host,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(CHUNK, HostWriter(host));
    write(&mut out)?;
    out.flush()
}

/// A zip that is handed to the page while it is written.
pub struct ZipDownload(ZipWriter<StreamWriter<BufWriter<HostWriter>>>);

impl ZipDownload {
    pub fn new(host: &'static dyn Host) -> ZipDownload {
        ZipDownload(ZipWriter::new_stream(BufWriter::with_capacity(CHUNK, HostWriter(host))))
    }

    /// Adds a file. A photo `is_packed` already, and is stored as it is.
    pub fn add(
        &mut self,
        name: &str,
        is_packed: bool,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        self.0.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))?;
        let mut out = BufWriter::new(&mut self.0);
        write(&mut out)?;
        out.into_inner().map(drop).map_err(|error| error.into_error())
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish()?.flush()
    }
}
