//! A student's photos and PDFs, for a marker to look at. Only their places are kept in memory.

use super::origin::Origin;
use super::{StudentWork, SubmittedFile};
use crate::intake::decode::Allowance;
use infer::{archive, image};
use std::fmt;

/// The most files that are listed for one student.
const MOST_SCANS: usize = 100;
/// The size limits, in bytes, on one scan and on all of a student's.
const LARGEST_SCAN: usize = 64 << 20;
const ALL_SCANS: usize = 256 << 20;

/// A file of which the grader could read nothing, or not the pictures.
#[derive(Clone, Debug)]
pub struct UnreadFile {
    pub path: String,
    /// Whether it is work that a person can mark, such as a photo, and not a damaged file.
    pub is_for_a_person: bool,
}

/// A format that a browser may show. None of them can run a script in the page that shows it, as SVG and
/// HTML can.
#[derive(Clone, Copy, Debug)]
pub struct ScanFormat {
    pub extension: &'static str,
    pub media_type: &'static str,
}

impl ScanFormat {
    /// Recognises the format by the content. The file's name is the student's, and is not trusted.
    fn of(bytes: &[u8]) -> Option<ScanFormat> {
        let (extension, media_type) = match bytes {
            _ if bytes.get(..4).is_some_and(archive::is_pdf) => ("pdf", "application/pdf"),
            _ if image::is_jpeg(bytes) => ("jpg", "image/jpeg"),
            _ if image::is_png(bytes) => ("png", "image/png"),
            _ if image::is_gif(bytes) => ("gif", "image/gif"),
            _ if image::is_webp(bytes) => ("webp", "image/webp"),
            _ if image::is_bmp(bytes) => ("bmp", "image/bmp"),
            _ if image::is_tiff(bytes) => ("tif", "image/tiff"),
            _ if image::is_avif(bytes) => ("avif", "image/avif"),
            _ if image::is_heif(bytes) => ("heic", "image/heic"),
            _ => return None,
        };
        Some(ScanFormat { extension, media_type })
    }
}

/// One photo or PDF.
#[derive(Clone, Debug)]
pub struct Scan {
    /// The path that reports show. A picture in a document has one such as `ada.docx/word/media/image1.png`.
    pub path: String,
    /// `None` if the file cannot be shown: it is too large, damaged, or in another format.
    pub format: Option<ScanFormat>,
    /// The index of the file among the student's.
    file: usize,
    /// The index of the picture among those of that file, if it is a document.
    picture: Option<usize>,
}

/// One student's scans, and the work from which they can be read again.
#[derive(Clone)]
pub struct Scans {
    work: StudentWork,
    pub list: Vec<Scan>,
}

impl fmt::Debug for Scans {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.list.fmt(f)
    }
}

impl Scans {
    /// Looks into the `unread` files of `work`. Returns `None` if none of them can be shown.
    pub fn find(work: &StudentWork, unread: &[UnreadFile]) -> Option<Scans> {
        if unread.is_empty() {
            return None;
        }
        let (files, mut allowance) = (work.open(Allowance::full()).files, Allowance::of(ALL_SCANS));
        let is_unread = |(_, file): &(usize, &SubmittedFile)| unread.iter().any(|it| it.path == file.path);
        let mut list = Vec::new();
        for (at, file) in files.iter().enumerate().filter(is_unread) {
            let bytes = file.origin.bytes(LARGEST_SCAN, &mut allowance).unwrap_or_default();
            let format = ScanFormat::of(&bytes);
            let pictures = pictures_in(file, bytes, &mut allowance);
            if pictures.is_empty() {
                list.push(Scan { path: file.path.clone(), format, file: at, picture: None });
            }
            list.extend(pictures.into_iter().enumerate().map(|(index, picture)| {
                let bytes = picture.origin.bytes(LARGEST_SCAN, &mut allowance);
                let format = ScanFormat::of(&bytes.unwrap_or_default());
                Scan { path: picture.path, format, file: at, picture: Some(index) }
            }));
            if let Some(beyond) = list.get_mut(MOST_SCANS) {
                beyond.path += " and all that follows it";
                beyond.format = None;
                list.truncate(MOST_SCANS + 1);
                break;
            }
        }
        list.iter().any(|scan| scan.format.is_some()).then(|| Scans { work: work.clone(), list })
    }

    /// Reads the scan again. Returns `None` if its file has gone since it was graded.
    pub fn read(&self, scan: &Scan) -> Option<Vec<u8>> {
        let mut allowance = Allowance::of(ALL_SCANS);
        let mut file = self.work.open(Allowance::full()).files.into_iter().nth(scan.file)?;
        if let Some(picture) = scan.picture {
            let bytes = file.origin.bytes(LARGEST_SCAN, &mut allowance).ok()?;
            file = pictures_in(&file, bytes, &mut allowance).into_iter().nth(picture)?;
        }
        (file.path == scan.path).then(|| file.origin.bytes(LARGEST_SCAN, &mut allowance).ok())?
    }
}

/// Returns the pictures in a file with these `bytes`, if it is a Word or OpenDocument file.
fn pictures_in(document: &SubmittedFile, bytes: Vec<u8>, allowance: &mut Allowance) -> Vec<SubmittedFile> {
    let entries = archive::is_zip(&bytes).then(|| Origin::zip_entries(bytes, allowance).ok());
    let mut parts = document.holding(entries.flatten().unwrap_or_default());
    parts.retain(|part| {
        let within = &part.path[document.path.len()..];
        within.contains("/media/") || within.starts_with("/Pictures/")
    });
    parts.sort_by(|a, b| crate::base::text::natural_order(&a.path, &b.path));
    parts
}
