//! The entries of a submissions folder. Later steps need not know whether it is on disk, in a zip or in
//! memory.

use super::names::{self, name_text};
use super::origin::{LazyFile, Origin};
use super::{Response, Unused, UnusedReason};
use crate::intake::decode::{
    Allowance, ClassZip, FileError, LARGEST_FILE, ManualReason, Refusal, plain_text,
};
use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// How many levels of folders are built from a zip's paths. Deeper ones stay part of a file's name.
const DEEPEST: usize = 8;
/// The size limit, in bytes, on a platform's own list of submissions.
const LARGEST_LIST: usize = 1 << 30;

/// A file or a folder among the submissions.
#[derive(Clone)]
pub struct FolderItem {
    pub name: String,
    pub(super) content: ItemContent,
}

#[derive(Clone)]
pub(super) enum ItemContent {
    Folder(PathBuf),
    PackedFolder(Arc<[FolderItem]>),
    File(Origin),
}

impl FolderItem {
    /// iCloud leaves the hidden `.ada.txt.icloud` in place of a file that it has not downloaded. That is still work.
    fn new(name: String, content: ItemContent) -> FolderItem {
        match names::in_the_cloud(&name) {
            Some(real) => FolderItem { name: real, content }.for_a_person(ManualReason::InTheCloud),
            None => FolderItem { name, content },
        }
    }

    pub fn in_folder(folder: &Path) -> io::Result<Vec<FolderItem>> {
        let item = |entry: fs::DirEntry| {
            let content = match entry.file_type()? {
                kind if kind.is_dir() => ItemContent::Folder(entry.path()),
                kind if kind.is_file() => ItemContent::File(Origin::Disk(entry.path())),
                kind if kind.is_symlink() => ItemContent::File(Origin::refused(FileError::Link)),
                _ => ItemContent::File(Origin::refused(FileError::SpecialFile)),
            };
            Ok(FolderItem::new(name_text(&entry.file_name()), content))
        };
        let mut items =
            fs::read_dir(folder)?.map(|entry| item(entry?)).collect::<io::Result<Vec<FolderItem>>>()?;
        items.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(items)
    }

    /// The folder or the file at `path`, which may be a link.
    pub fn at(path: &Path) -> io::Result<FolderItem> {
        let content = match fs::metadata(path)?.is_dir() {
            true => ItemContent::Folder(path.to_owned()),
            false => ItemContent::File(Origin::Disk(path.to_owned())),
        };
        Ok(FolderItem::new(
            std::path::absolute(path)?.file_name().map(name_text).unwrap_or_default(),
            content,
        ))
    }

    /// Opens it as the zip of a class.
    pub fn class_zip(&self) -> Result<ClassZip, Refusal> {
        match &self.content {
            ItemContent::File(Origin::Disk(path)) => ClassZip::of_class(io::BufReader::new(
                fs::File::open(path).map_err(|error| FileError::Io(error.kind()))?,
            )),
            ItemContent::File(Origin::Lazy(file)) => ClassZip::of_class(file.open()),
            _ => ClassZip::of_class(io::Cursor::new(self.bytes(crate::intake::decode::LARGEST_FILE)?)),
        }
    }

    /// The top level of a zip. Only its directory is read now, and nothing is unpacked to disk.
    pub fn in_zip(archive: ClassZip) -> Vec<FolderItem> {
        let (names, archive) = (archive.all_names(), Arc::new(Mutex::new(archive)));
        let entries =
            names.iter().map(|(index, name)| (name.as_str(), Origin::Packed(archive.clone(), *index)));
        tree(entries.collect(), 0)
    }

    /// The top level of the folder that these paths and contents describe.
    pub fn in_memory(files: Vec<(String, Vec<u8>)>) -> Vec<FolderItem> {
        let (paths, contents): (Vec<String>, Vec<Vec<u8>>) = files.into_iter().unzip();
        let origins = contents.into_iter().map(|bytes| Origin::Memory(bytes.into()));
        tree(paths.iter().map(String::as_str).zip(origins).collect(), 0)
    }

    /// The same, for files that are read only when they are needed.
    pub fn of_lazy_files(files: Vec<(String, Arc<dyn LazyFile>)>) -> Vec<FolderItem> {
        tree(files.iter().map(|(path, file)| (path.as_str(), Origin::Lazy(file.clone()))).collect(), 0)
    }

    /// A row of the class's spreadsheet, with the name of its place.
    pub fn of_response(name: String, response: Response) -> FolderItem {
        FolderItem { name, content: ItemContent::File(Origin::Response(Arc::new(response))) }
    }

    pub fn is_folder(&self) -> bool {
        !matches!(self.content, ItemContent::File(_))
    }

    pub fn is_junk(&self) -> bool {
        names::is_junk(&self.name)
    }

    /// Its path, if it is on disk.
    pub fn path(&self) -> Option<&Path> {
        match &self.content {
            ItemContent::Folder(path) | ItemContent::File(Origin::Disk(path)) => Some(path),
            _ => None,
        }
    }

    pub fn children(&self) -> Option<Vec<FolderItem>> {
        match &self.content {
            ItemContent::Folder(path) => FolderItem::in_folder(path).ok(),
            ItemContent::PackedFolder(items) => Some(items.to_vec()),
            ItemContent::File(_) => None,
        }
    }

    /// The text of a file that the platform wrote for one student.
    pub fn text(&self) -> Result<String, Refusal> {
        Ok(plain_text(&self.bytes(LARGEST_FILE)?)?)
    }

    /// The text of the platform's list of all submissions.
    pub fn list_text(&self) -> Result<String, Refusal> {
        Ok(plain_text(&self.bytes(LARGEST_LIST)?)?)
    }

    /// The content of a file of at most `limit` bytes.
    pub fn bytes(&self, limit: usize) -> Result<Vec<u8>, Refusal> {
        let ItemContent::File(origin) = &self.content else {
            return Err(FileError::Folder.into());
        };
        origin.bytes(limit, &mut Allowance::of(limit)).map_err(|(refusal, _)| refusal)
    }

    /// A file of the same name that holds `text`, such as a typed answer cut out of a platform's page.
    pub fn holding(&self, text: String) -> FolderItem {
        FolderItem {
            name: self.name.clone(),
            content: ItemContent::File(Origin::Memory(text.into_bytes().into())),
        }
    }

    /// A file of the same name that is not read, and goes to a person for `reason`.
    pub fn for_a_person(&self, reason: ManualReason) -> FolderItem {
        FolderItem {
            name: self.name.clone(),
            content: ItemContent::File(Origin::Refused(Refusal::ForAPerson(reason))),
        }
    }

    pub fn unused(&self, reason: impl Into<UnusedReason>) -> Unused {
        Unused { path: self.name.clone(), reason: reason.into() }
    }
}

/// Builds folders from paths: `ada/a.txt` and `ben.txt` give the folder `ada` and the file `ben.txt`.
fn tree(entries: Vec<(&str, Origin)>, depth: usize) -> Vec<FolderItem> {
    let (mut items, mut folders) = (Vec::new(), BTreeMap::<&str, Vec<_>>::new());
    let named = |name: &str| crate::base::text::clip(name, 500).into_owned();
    for (path, origin) in entries {
        let path = path.trim_start_matches("./").trim_start_matches('/');
        match path.split_once('/').filter(|_| depth < DEEPEST) {
            Some((folder, rest)) => folders.entry(folder).or_default().push((rest, origin)),
            None if path.is_empty() || path.ends_with('/') => {}
            None => items.push(FolderItem::new(named(path), ItemContent::File(origin))),
        }
    }
    let folder = |(name, entries)| FolderItem {
        name: named(name),
        content: ItemContent::PackedFolder(tree(entries, depth + 1).into()),
    };
    items.extend(folders.into_iter().map(folder));
    items.sort_by(|a, b| a.name.cmp(&b.name));
    items
}
