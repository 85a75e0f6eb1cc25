//! Work that comes from several sources, such as a form and a folder.

use super::name_line::name_lines;
use crate::base::text::loose_id;
use crate::intake::platform::Platform;
use crate::intake::responses::{name_words, number_repeated_ids};
use crate::intake::submission::StudentWork;
use crate::reading::sheet::Labels;
use std::collections::{BTreeSet, HashMap};

/// The work in one folder, zip or table. Within it, two ids are two people.
pub struct WorkSource {
    pub name: String,
    pub work: Vec<StudentWork>,
    pub platform: Option<&'static Platform>,
}

/// Who a piece of work says that its author is.
struct Author {
    source: usize,
    /// Its id, address and names, in a form for comparing.
    keys: BTreeSet<String>,
    /// The words of its name.
    name: Option<Vec<String>>,
    email: Option<String>,
    /// An id that a platform or a form gave, and the name of that platform.
    id: Option<(&'static str, String)>,
}

/// A name's sorted words run together in each rotation, since Canvas writes `Ada Byron` as `byronada`.
fn spellings(words: &[String]) -> Vec<String> {
    (0..words.len().min(12)).map(|at| words[at..].concat() + &words[..at].concat()).collect()
}

impl Author {
    fn of(work: &StudentWork, source: usize, platform: Option<&Platform>, labels: &Labels) -> Author {
        let key = |name: &str| name_words(&name.replace('_', " "));
        let signed = || Some(name_lines(work, labels)).filter(|lines| lines.len() == 1)?.pop_first();
        let name = work.name.clone().or_else(signed).map(|name| key(&name));
        let email = work.email.as_ref().map(|email| email.to_lowercase());
        let mut keys =
            BTreeSet::from_iter(name.iter().flat_map(|words| spellings(words)).chain(email.clone()));
        keys.extend(email.iter().filter_map(|email| Some(email.split_once('@')?.0.to_owned())));
        keys.extend(work.username.iter().map(|id| loose_id(id)));
        if work.is_named_by_hand {
            keys.extend(work.id.split(" - ").take(1).flat_map(|name| spellings(&key(name))));
        }
        keys.insert(loose_id(&work.id));
        // A row that names nobody is called after its number.
        keys.retain(|key| {
            !key.is_empty() && (platform.is_none() || name.is_some() || !work.id.starts_with("row-"))
        });
        let has_id = !work.is_named_by_hand && work.email.as_ref() != Some(&work.id);
        let id = platform.filter(|_| has_id).map(|platform| (platform.name, loose_id(&work.id)));
        Author { source, keys, name, email, id }
    }

    fn may_be(&self, other: &Author) -> bool {
        let is_within = |a: &[String], b: &[String]| {
            a.iter().all(|word| b.contains(word)) || spellings(b).contains(&a.concat())
        };
        let (emails, names) =
            (self.email.as_ref().zip(other.email.as_ref()), self.name.as_ref().zip(other.name.as_ref()));
        self.source != other.source
            && emails.map_or_else(
                || names.is_none_or(|(a, b)| is_within(a, b) || is_within(b, a)),
                |(a, b)| a == b,
            )
            && self.id.as_ref().zip(other.id.as_ref()).is_none_or(|(a, b)| a.0 != b.0 || a.1 == b.1)
    }
}

/// Gathers each student's work from all sources, in a class with no roster. A student keeps the id that the first
/// source gives them. Where two students fit, nobody is chosen.
pub fn join_sources(mut sources: Vec<WorkSource>, labels: &Labels) -> Vec<StudentWork> {
    if sources.len() == 1 {
        return sources.remove(0).work;
    }
    let (mut class, mut authors) = (Vec::<StudentWork>::new(), Vec::<Vec<Author>>::new());
    let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, WorkSource { work, platform, .. }) in sources.into_iter().enumerate() {
        let fitting = |author: &Author| {
            let known = author.keys.iter().filter_map(|key| by_key.get(key)).flatten().copied();
            let known = BTreeSet::from_iter(
                known.filter(|&other| authors[other].iter().all(|other| author.may_be(other))),
            );
            known.first().copied().filter(|_| known.len() == 1)
        };
        let new = work.iter().map(|work| Author::of(work, at, platform, labels));
        let new = Vec::from_iter(new.map(|author| (fitting(&author), author)));
        let mut claims = vec![0; class.len()];
        new.iter().filter_map(|(same, _)| *same).for_each(|same| claims[same] += 1);
        for (work, (same, author)) in work.into_iter().zip(new) {
            let place = same.filter(|&same| claims[same] == 1).unwrap_or(class.len());
            author.keys.iter().for_each(|key| by_key.entry(key.clone()).or_default().push(place));
            let Some(first) = class.get_mut(place) else {
                class.push(work);
                authors.push(vec![author]);
                continue;
            };
            authors[place].push(author);
            first.name = first.name.take().or(work.name);
            first.email = first.email.take().or(work.email);
            first.receipt.submitted = first.receipt.submitted.take().or(work.receipt.submitted);
            first.receipt.late = first.receipt.late.or(work.receipt.late);
            first.work_items.extend(work.work_items);
            first.earlier.extend(work.earlier);
            first.unused.extend(work.unused);
        }
    }
    number_repeated_ids(&mut class);
    class.sort_by(|a, b| crate::base::text::natural_order(&a.id, &b.id));
    class
}
