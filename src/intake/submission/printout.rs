//! Knows the pages that a handout has for printing. They look like answers, and come back with its other files.

use super::origin::Origin;
use crate::intake::decode::{Allowance, LARGEST_FILE};

/// Each of those pages has this in its head.
pub const PRINTOUT_MARK: &str = r#"<meta name="generator" content="grade">"#;
pub const PRINTOUTS: [&str; 2] = ["worksheet.html", "tiles.html"];

/// A student's own document may have the same name, so the content decides.
pub(super) fn is_printout(path: &str, origin: &Origin) -> bool {
    let has_mark = |bytes: Vec<u8>| memchr::memmem::find(&bytes, PRINTOUT_MARK.as_bytes()).is_some();
    path.ends_with(".html")
        && PRINTOUTS.iter().any(|name| path.contains(name.trim_end_matches(".html")))
        && origin.bytes(LARGEST_FILE, &mut Allowance::of(LARGEST_FILE)).is_ok_and(has_mark)
}
