//! Looks up a roster's members by id, e-mail, name and group.

use super::{Member, Roster};
use crate::base::text::{fold, is_near, loose_id, without_accents};
use crate::intake::responses::RosterLookup;
use std::collections::HashMap;

/// A name without case, accents, spaces and punctuation, which platforms change in file names: `Zoë O'Brien`
/// gives `zoeobrien`.
fn name_key(name: &str) -> String {
    fold(&without_accents(name))
}

/// A group's name without the zeros that a spreadsheet drops: `Team 01` gives `team1`.
fn group_key(name: &str) -> String {
    let key = Vec::from_iter(name_key(name).chars());
    let runs = key.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.flat_map(|run| &run[run.iter().position(|&c| c != '0').unwrap_or(run.len() - 1)..]).collect()
}

fn name_words(name: &str) -> Vec<String> {
    name.split(|c: char| c.is_whitespace() || c == ',')
        .map(name_key)
        .filter(|word| !word.is_empty())
        .collect()
}

/// A map from a key to the indices of the members who have it.
#[derive(Default)]
struct MemberMap(HashMap<String, Vec<usize>>);

impl MemberMap {
    fn add(&mut self, key: String, at: usize) {
        let members = self.0.entry(key).or_default();
        if members.last() != Some(&at) {
            members.push(at);
        }
    }

    fn get(&self, key: &str) -> &[usize] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    /// The members under the key of `name`. A name of nothing but punctuation finds nobody.
    fn named(&self, name: &str) -> &[usize] {
        Some(name_key(name)).filter(|key| !key.is_empty()).map_or(&[], |key| self.get(&key))
    }
}

/// The lookup tables of a roster. Each lookup returns the indices of all members that fit.
#[derive(Default)]
pub struct RosterIndex {
    exact: MemberMap,
    ids: MemberMap,
    other_ids: MemberMap,
    emails: MemberMap,
    /// By the part of the address before the `@`.
    mailboxes: MemberMap,
    names: MemberMap,
    /// By each word of the name.
    words: MemberMap,
    groups: MemberMap,
}

impl RosterIndex {
    pub fn new(roster: &Roster) -> RosterIndex {
        let mut index = RosterIndex::default();
        for ((at, member), folder) in roster.members.iter().enumerate().zip(roster.folders()) {
            index.exact.add(member.id.clone(), at);
            index.ids.add(loose_id(&member.id), at);
            for id in member.other_ids.iter().chain([&folder]) {
                index.other_ids.add(loose_id(id), at);
            }
            if let Some(email) = &member.email {
                index.emails.add(email.to_lowercase(), at);
                if let Some((mailbox, _)) = email.split_once('@') {
                    index.mailboxes.add(mailbox.to_lowercase(), at);
                }
            }
            if let Some(group) = &member.group {
                index.groups.add(group_key(group), at);
            }
            // The family name may come first or last, and a username or a group before both.
            let mut words = name_words(&member.name);
            words.iter().for_each(|word| index.words.add(word.clone(), at));
            for _ in 0..words.len().min(12) {
                words.rotate_left(1);
                index.names.add(words.concat(), at);
                for before in member.other_ids.iter().chain(&member.group).chain([&member.id]) {
                    index.names.add(name_key(before) + &words.concat(), at);
                }
            }
        }
        index
    }

    /// Looks up a main id: exactly, or else loosely, so that `7` finds `007`.
    pub fn by_own_id(&self, id: &str) -> &[usize] {
        match self.exact.get(id) {
            [] => self.ids.get(&loose_id(id)),
            found => found,
        }
    }

    /// Looks up a main id, or else a username, another id or a handout's folder name.
    pub fn by_any_id(&self, id: &str) -> &[usize] {
        match self.by_own_id(id) {
            [] => self.other_ids.get(&loose_id(id)),
            found => found,
        }
    }

    pub fn by_email(&self, email: &str) -> &[usize] {
        self.emails.get(&email.to_lowercase())
    }

    /// Looks up the part of an address before the `@`. `sam` finds nobody if another student is called Sam, and
    /// neither does a number, which may count anything.
    pub fn by_mailbox(&self, text: &str) -> &[usize] {
        let found = self.mailboxes.get(&text.to_lowercase());
        let is_telling =
            text.contains(char::is_alphabetic) && self.words.named(text).iter().all(|at| found.contains(at));
        if is_telling { found } else { &[] }
    }

    pub fn by_name(&self, name: &str) -> &[usize] {
        self.names.named(name)
    }

    /// Looks up an id, or else an e-mail address, or else a name.
    pub fn by_anything(&self, text: &str) -> &[usize] {
        match (self.by_any_id(text), self.by_email(text)) {
            ([], []) => self.by_name(text),
            ([], found) | (found, _) => found,
        }
    }

    /// Whether a word of a file's name is part of another student's name, or their id, and not `member`'s.
    /// Numbers and single letters are left out, since they may count anything.
    pub fn points_to_another(&self, file_name: &str, member: usize) -> bool {
        let words = file_name.split([' ', ',', '_', '-', '.', '(', ')']);
        let words = words.filter(|word| word.len() > 1 && word.contains(char::is_alphabetic));
        let mut named = words.map(|word| [self.words.named(word), self.by_any_id(word)].concat());
        named.any(|found| !found.is_empty() && !found.contains(&member))
    }

    /// The members of a group. Punctuation is ignored, so `Team 1.1` also finds those of `Team 11`.
    pub fn by_group(&self, group: &str) -> &[usize] {
        self.groups.named(&group_key(group))
    }

    /// The member whom a row of another list stands for.
    pub fn same_person(&self, listed: &Member) -> Option<usize> {
        let named = self.by_name(&listed.name);
        let by_id = [&listed.id].into_iter().chain(&listed.other_ids).map(|id| self.by_any_id(id));
        // Two lists may use one number for different people.
        let by_id = by_id.filter(|found| named.is_empty() || found.iter().all(|at| named.contains(at)));
        let mut ways = listed.email.iter().map(|email| self.by_email(email)).chain(by_id).chain([named]);
        ways.find(|found| found.len() == 1).map(|found| found[0])
    }
}

impl Roster {
    pub fn lookup(&self) -> impl RosterLookup + use<> {
        RosterIndex::new(self)
    }
}

impl RosterLookup for RosterIndex {
    fn has_id(&self, id: &str) -> bool {
        !self.by_any_id(id).is_empty()
    }

    fn count_called(&self, name: &str) -> usize {
        self.by_any_id(name).len().max(self.by_name(name).len())
    }

    fn tells_apart(&self, a: &str, b: &str) -> bool {
        let (a, b) = (self.by_name(a), self.by_name(b));
        !a.is_empty() && !b.is_empty() && a.iter().all(|at| b.binary_search(at).is_err())
    }
}

/// Whether a name that is not on the roster may be another spelling of the member's, as `ada_l` is of
/// `Ada Lovelace`.
pub fn resembles(name: &str, member: &Member) -> bool {
    let is_word = |word: &String| word.len() >= 2 && word.chars().all(char::is_alphabetic);
    let (whole, words) = (name_key(name), name_words(&name.replace(['_', '-', '.', '(', ')'], " ")));
    let own = [name_words(&member.name), name_words(&member.name.replace('-', " "))].concat();
    let mut own = own.into_iter().chain([name_key(&member.id)]).filter(is_word);
    own.any(|own| {
        words.contains(&own)
            || (own.len() >= 4 && (whole.starts_with(&own) || whole.ends_with(&own) || is_near(&whole, &own)))
    })
}
