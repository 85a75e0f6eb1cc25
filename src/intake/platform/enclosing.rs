//! Whether a folder that lies alone among the submissions holds the class, or one student's work.

use super::DownloadHints;
use crate::base::message::Message;
use crate::base::text::{fold, quote};
use crate::intake::submission::{FileKind, FolderItem, not_work, stem, without_copy_number};

/// A folder that has nothing beside it, and its entries.
pub struct LoneFolder<'a> {
    pub name: &'a str,
    pub entries: &'a [FolderItem],
    /// It is all that a zip holds, which is how most programs zip a folder.
    pub is_zip_root: bool,
}

/// Splits the name of a student's copy of a document: `Ada Byron - HW 2.docx` gives `Ada Byron` and `hw2`.
fn person_and_title(item: &FolderItem) -> Option<(&str, String)> {
    let (person, title) = without_copy_number(stem(&item.name)).split_once(" - ")?;
    (person.contains(' ') && !person.contains(|c: char| c.is_ascii_digit())).then(|| (person, fold(title)))
}

impl LoneFolder<'_> {
    /// The files that are named as the rubric expects, and the other entries that may be a student's.
    fn answers_and_others(&self, hints: &DownloadHints) -> (Vec<&FolderItem>, Vec<&FolderItem>) {
        let work = self.entries.iter().filter(|item| not_work(item).is_none());
        let (answers, mut others): (_, Vec<_>) =
            work.partition(|item| !item.is_folder() && (hints.is_expected)(&item.name));
        others.retain(|item| FileKind::of(&item.name) == FileKind::Text);
        (answers, others)
    }

    /// Whether its entries are the students. A folder that holds an answer file is one student's, unless its
    /// other entries are plainly other people's.
    pub fn is_class(&self, hints: &DownloadHints) -> bool {
        let (answers, others) = self.answers_and_others(hints);
        if self.is_zip_root && answers.is_empty() {
            return true;
        }
        let copies: Vec<_> = others.iter().filter_map(|item| person_and_title(item)).collect();
        let has_its_title = copies.iter().any(|(_, title)| *title == fold(self.name));
        let has_several_people = || {
            copies.windows(2).any(|pair| pair[0].0 != pair[1].0 && pair[0].1 == pair[1].1)
                || copies.iter().any(|(person, _)| (hints.is_student)(person))
                || others.iter().any(|item| (hints.is_student)(stem(&item.name)))
                || (answers.len() > 1
                    && answers.iter().any(|item| without_copy_number(stem(&item.name)) != stem(&item.name)))
        };
        (has_its_title || (self.is_zip_root && has_several_people())) && !(hints.is_student)(self.name)
    }

    /// A warning for a folder that is taken for one student's, if it may yet be the class.
    pub fn doubt(&self, hints: &DownloadHints) -> Option<Message> {
        let (answers, others) = self.answers_and_others(hints);
        let answer = answers.first().filter(|_| self.is_zip_root && !others.is_empty())?;
        (!(hints.is_student)(self.name)).then(|| {
            let (folder, file) = (quote(self.name), quote(&answer.name));
            Message::new(format!("{folder} is taken for one student, because it holds {file}."))
                .advise("if its entries are the students, unpack the zip and give that folder")
        })
    }
}
