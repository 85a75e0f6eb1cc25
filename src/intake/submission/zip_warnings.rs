//! What the instructor should know about the zip of a class.

use super::names::is_junk;
use crate::base::message::Message;
use crate::base::text::{count, list, quote};
use crate::intake::decode::ClassZip;

/// How many files a warning names.
const NAMED: usize = 4;

pub fn zip_warnings(zip: &ClassZip) -> Vec<Message> {
    let listed = |mut names: Vec<String>| {
        names.retain(|name| !name.split('/').any(|part| is_junk(part) && part != "."));
        (!names.is_empty()).then(|| list(&Vec::from_iter(names.iter().map(|name| quote(name))), NAMED))
    };
    let locked = zip.locked_files().next().map(|why| {
        let files = count(zip.locked_files().count(), "file");
        Message::new(format!("The zip has {files} that cannot be read: one {why}."))
            .advise("unpack the zip yourself, and give the folder")
    });
    let repeated = listed(zip.repeated_names()).map(|names| {
        let outcome = "All copies are read, and answers that differ go to review.";
        Message::new(format!("The zip holds {names} more than once. {outcome}"))
    });
    let legacy = listed(zip.legacy_names()).map(|names| {
        let help = "if that looks garbled, unpack the zip on a computer that is set to the class's language, and give the folder";
        Message::new(format!("The zip does not say in which encoding it names {names}.")).advise(help)
    });
    [locked, repeated, legacy].into_iter().flatten().collect()
}
