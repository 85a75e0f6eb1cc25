//! Course platforms: how each names the files of its download, and lays out its gradebook.

mod attempts;
pub mod autolab;
mod blackboard;
mod brightspace;
mod canvas;
mod enclosing;
pub mod gradescope;
mod layout;
mod moodle;
mod teams;

pub use layout::{
    MarkColumn, NamedColumns, RosterLayout, Stage, is_decimal, names_layout, number, plain_layout,
};

use crate::base::message::{Input, Message};
use crate::base::spreadsheet::Record;
use crate::base::text::{quote, suggest};
use crate::intake::decode::Refusal;
use crate::intake::submission::{Class, FolderItem, not_work};
use enclosing::LoneFolder;

/// What helps to read a download, apart from its entries.
#[derive(Clone, Copy)]
pub struct DownloadHints<'a> {
    /// The path of the folder or the zip.
    pub name: &'a str,
    pub is_zip: bool,
    pub platform: Option<PlatformChoice>,
    /// The value of `--assignment`.
    pub assignment: Option<&'a str>,
    /// The rubric's title.
    pub title: &'a str,
    /// Whether the rubric expects a file of this name.
    pub is_expected: &'a dyn Fn(&str) -> bool,
    /// Whether this is the id or the name of a student or a group on the roster.
    pub is_student: &'a dyn Fn(&str) -> bool,
}

/// Why a download cannot be read.
#[derive(Debug)]
pub enum DownloadError {
    OtherPlatform(&'static str),
    UnreadableList { name: &'static str, why: Refusal },
    WhichAssignment { choices: Vec<String> },
    NoSuchAssignment { wanted: String, choices: Vec<String> },
    NoAssignments,
    WhichFolder { folders: [String; 2] },
}

impl DownloadError {
    /// The caller adds the download's name.
    pub fn message(&self) -> Message {
        use DownloadError::*;
        match self {
            OtherPlatform(name) => {
                Message::new(format!("nothing in it is named as in a download from {name}"))
                    .set(Input::Platform, "name no platform")
            }
            UnreadableList { name, why } => {
                Message::new(format!("{name} {why}")).advise("download the submissions again")
            }
            WhichAssignment { choices } => Message::new(
                "it holds several assignments, and none has the rubric's title",
            )
            .offer(Input::Assignment, "choose one", choices),
            NoSuchAssignment { wanted, choices } => {
                Message::new(format!("it holds no assignment named {}", quote(wanted)))
                    .advise(suggest(wanted, choices.iter().map(String::as_str)))
            }
            NoAssignments => {
                Message::new("it is not a download from Teams, with a folder for each assignment")
                    .set(Input::Assignment, "name no assignment")
            }
            WhichFolder { folders: [a, b] } => {
                Message::new(format!("{} and {} both hold the students' folders", quote(a), quote(b))).offer(
                    Input::Platform,
                    "give the one whose work was handed in, and name the platform",
                    ["teams"],
                )
            }
        }
    }
}

/// A folder's entries, read as the download of one platform.
#[derive(Default)]
struct Download {
    class: Class,
    /// The entries that are not named in this platform's way.
    others: Vec<FolderItem>,
    /// It holds a file that only this platform writes.
    is_certain: bool,
    /// The names have the platform's form, but probably by chance.
    is_doubtful: bool,
}

/// Where the ids in a platform's download are valid. This decides which rosters can be matched by id.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IdScope {
    /// Anywhere: they are usernames or student numbers.
    Public,
    /// In every course on the platform.
    Site,
    /// Only in this assignment's grading worksheet.
    Assignment,
    /// Only in this download.
    Download,
}

pub struct Platform {
    pub name: &'static str,
    pub ids: IdScope,
    /// Reads a folder's entries as this platform's download.
    download: fn(&[FolderItem], &DownloadHints) -> Result<Download, DownloadError>,
    /// Recognises this platform's gradebook export by its headings and its first rows.
    pub layout: fn(&Record, &[Record]) -> Option<RosterLayout>,
}

pub const PLATFORMS: [&Platform; 7] = [
    &gradescope::PLATFORM,
    &moodle::PLATFORM,
    &blackboard::PLATFORM,
    &brightspace::PLATFORM,
    &autolab::PLATFORM,
    &canvas::PLATFORM,
    &teams::PLATFORM,
];

pub const CANVAS: &Platform = &canvas::PLATFORM;

/// The source of a class in one spreadsheet, other than Canvas. It has no download and no gradebook.
pub const SPREADSHEET: Platform = Platform {
    name: "spreadsheet",
    ids: IdScope::Public,
    download: |_, _| Ok(Download::default()),
    layout: |_, _| None,
};

/// How many levels of enclosing folders are searched for a download.
const WRAPPERS: usize = 3;

/// The course platform that submissions were downloaded from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum PlatformChoice {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    Autolab,
    Teams,
    None,
}

impl PlatformChoice {
    fn platform(self) -> Option<&'static Platform> {
        PLATFORMS.into_iter().find(|platform| platform.name == format!("{self:?}"))
    }
}

/// Finds the students in `items`, and the platform that they were downloaded from.
///
/// A download may lie inside a few folders. With no platform, each entry is a student, and those entries may
/// lie inside a folder too.
pub fn read(
    items: Vec<FolderItem>,
    hints: &DownloadHints,
) -> Result<(Class, Option<&'static Platform>), DownloadError> {
    let (class, platform) = find_students(items, hints)?;
    match hints.assignment.is_some() && class.assignment.is_none() {
        true => Err(DownloadError::NoAssignments),
        false => Ok((class, platform)),
    }
}

fn find_students(
    mut items: Vec<FolderItem>,
    hints: &DownloadHints,
) -> Result<(Class, Option<&'static Platform>), DownloadError> {
    // The entries to use if no platform is recognised, and a doubt about that choice.
    let (mut plain, mut doubt) = (Vec::new(), None);
    // Junk and READMEs that lie beside the enclosing folders.
    let mut around = Vec::new();
    // The folder that holds `items`, below the top level.
    let mut enclosing: Option<String> = None;
    for depth in 0..=WRAPPERS {
        if let Some((mut download, platform)) = recognise(&items, hints)? {
            download.others.extend(around);
            return Ok((download.class.with_named(download.others), Some(platform)));
        }
        let mut work = items.iter().filter(|item| not_work(item).is_none());
        let inner = match (work.next(), work.next()) {
            (Some(only), None) => only.children().map(|children| (only.name.clone(), children)),
            _ => None,
        };
        let beside: Vec<FolderItem> =
            items.iter().filter(|item| inner.is_some() && not_work(item).is_some()).cloned().collect();
        let is_zip_root = hints.is_zip && depth == 1;
        match enclosing.as_deref().map(|name| LoneFolder { name, entries: &items, is_zip_root }) {
            Some(folder) if !folder.is_class(hints) => doubt = folder.doubt(hints),
            _ => {
                items.extend(around.iter().cloned());
                plain = items;
            }
        }
        around.extend(beside);
        let Some((name, inner)) = inner else { break };
        (enclosing, items) = (Some(name), inner);
    }
    match hints.platform.and_then(PlatformChoice::platform) {
        Some(Platform { name, .. }) => Err(DownloadError::OtherPlatform(name)),
        _ => Ok((Class { warnings: Vec::from_iter(doubt), ..Class::default() }.with_named(plain), None)),
    }
}

/// Finds the platform whose download `items` are. At least half of the entries must be named in its way, so
/// that one student's odd file name decides nothing.
fn recognise(
    items: &[FolderItem],
    hints: &DownloadHints,
) -> Result<Option<(Download, &'static Platform)>, DownloadError> {
    let work = |items: &[FolderItem]| items.iter().filter(|item| not_work(item).is_none()).count();
    let (platforms, is_given) = match hints.platform {
        None => (PLATFORMS.to_vec(), false),
        Some(choice) => (Vec::from_iter(choice.platform()), true),
    };
    for platform in platforms {
        let download = (platform.download)(items, hints)?;
        let is_most = || !download.is_doubtful && 2 * work(&download.others) <= work(items);
        if !download.class.class_work.is_empty() && (is_given || download.is_certain || is_most()) {
            return Ok(Some((download, platform)));
        }
    }
    Ok(None)
}

/// Whether the entries are a platform's download.
pub fn is_download(items: &[FolderItem], hints: &DownloadHints) -> bool {
    !matches!(recognise(items, hints), Ok(None))
}

/// Whether a platform gave the file its name, so that a student handed it in.
pub fn is_handed_in(file: &FolderItem, hints: &DownloadHints) -> bool {
    let understands = |platform: &&Platform| {
        (platform.download)(std::slice::from_ref(file), hints).is_ok_and(|it| !it.class.class_work.is_empty())
    };
    PLATFORMS.iter().any(understands)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Returns the entries whose names `parse` understands, and a download that holds the rest as `others`. If it
/// understands none, both are empty.
fn parse_names<'a, T>(
    items: &'a [FolderItem],
    parse: impl Fn(&'a str) -> Option<T>,
) -> (Vec<(T, &'a FolderItem)>, Download) {
    let parsed: Vec<_> = items.iter().map(|item| parse(&item.name).filter(|_| !item.is_junk())).collect();
    let (mut understood, mut download) = (Vec::new(), Download::default());
    if parsed.iter().any(Option::is_some) {
        for (parsed, item) in parsed.into_iter().zip(items) {
            match parsed {
                Some(parsed) => understood.push((parsed, item)),
                None => download.others.push(item.clone()),
            }
        }
    }
    (understood, download)
}
