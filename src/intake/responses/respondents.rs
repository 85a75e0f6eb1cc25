//! Decides which rows are one student's. An id or an e-mail address joins rows, and two addresses part them. A name alone does so only
//! where a second response is likelier than a namesake.

use super::cell::is_rounded;
use super::cell_text;
use super::{ColumnRole, ResponseTable, Tool};
use crate::base::message::Message;
use crate::base::spreadsheet::Record;
use crate::base::text::{clip, fold, is_near, join, list, loose_id, quote};
use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

/// The most columns of one role that are read.
const MOST_ALIKE: usize = 4;
/// The most characters of an id or a name.
const LONGEST: usize = 200;

/// What the roster knows about an id or a name.
pub trait RosterLookup {
    fn has_id(&self, id: &str) -> bool;
    /// How many students have this name or id.
    fn count_called(&self, name: &str) -> usize;
    /// Whether both names are on the roster, and no student has both.
    fn tells_apart(&self, a: &str, b: &str) -> bool;
}

/// Whose response a row says that it is.
#[derive(Default)]
pub struct Identity {
    pub id: Option<String>,
    pub email: Option<String>,
    pub name: Option<String>,
}

/// Someone who responded.
pub struct Respondent {
    pub identity: Identity,
    /// The indexes of their rows, in the table's order.
    pub rows: Vec<usize>,
    /// The rows may yet be those of two people.
    pub is_guess: bool,
}

/// Where a row's id may be.
#[derive(Clone, Copy)]
enum IdSource {
    Column(usize),
    /// The part before the `@` of the address in this column.
    Mailbox(usize),
}

impl IdSource {
    fn read(self, row: &Record) -> Option<&str> {
        let id = match self {
            IdSource::Column(at) => cell_text(row, at),
            IdSource::Mailbox(at) => cell_text(row, at).split_once('@')?.0,
        };
        // Different ids may have been rounded to the same number.
        Some(id).filter(|id| id.contains(char::is_alphanumeric) && !is_rounded(id))
    }
}

/// A name's words without case and accents, sorted: `Díaz, Ana` gives `ana` and `diaz`.
pub fn name_words(name: &str) -> Vec<String> {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let plain: String = name.nfd().filter(|c| !is_accent(c)).collect();
    let mut words = Vec::from_iter(plain.split([' ', ',']).map(fold).filter(|word| !word.is_empty()));
    words.sort();
    words
}

/// Whether two names may be one person's: one is missing, is part of the other, or misspells it, and the roster
/// does not have both, as it may for siblings with one address.
fn may_be_one_person(a: Option<&str>, b: Option<&str>, roster: Option<&dyn RosterLookup>) -> bool {
    let (Some(a), Some(b)) = (a, b) else { return true };
    if roster.is_some_and(|roster| roster.tells_apart(a, b)) {
        return false;
    }
    let (a, b) = (name_words(a), name_words(b));
    let is_within = |a: &[String], b: &[String]| {
        a.iter().all(|word| {
            b.iter().any(|other| other.starts_with(word) || (word.len() > 3 && is_near(word, other)))
        })
    };
    is_within(&a, &b) || is_within(&b, &a)
}

impl ResponseTable {
    /// The indexes of the columns that have this role and are not empty.
    pub(super) fn columns_of(&self, role: &ColumnRole) -> Vec<usize> {
        let fits = |at: &usize| self.columns[*at].role == *role && !self.columns[*at].is_empty;
        (0..self.columns.len()).filter(fits).take(MOST_ALIKE).collect()
    }

    /// Chooses the ids that the roster knows best, or else the first column of them.
    fn id_source(&self, roster: Option<&dyn RosterLookup>) -> Option<IdSource> {
        let has_one_domain = |&at: &usize| {
            let mut domains = self.rows.iter().filter_map(|row| Some(cell_text(row, at).split_once('@')?.1));
            domains.next().is_some_and(|first| domains.all(|other| other.eq_ignore_ascii_case(first)))
        };
        let mut columns = self.columns_of(&ColumnRole::Id).into_iter().map(IdSource::Column);
        let mailboxes =
            self.columns_of(&ColumnRole::Email).into_iter().filter(has_one_domain).map(IdSource::Mailbox);
        let known = |source: IdSource| {
            let ids = self.rows.iter().filter_map(|row| source.read(row));
            Some((ids.filter(|id| roster.is_some_and(|roster| roster.has_id(id))).count(), source))
                .filter(|(count, _)| *count > 0)
        };
        let best = columns.clone().chain(mailboxes).filter_map(known).rev().max_by_key(|(count, _)| *count);
        best.map(|(_, source)| source).or_else(|| columns.next())
    }

    /// Returns each row's identity.
    pub(super) fn identities(&self, roster: Option<&dyn RosterLookup>) -> Vec<Identity> {
        use ColumnRole::{Email, FirstName, LastName, Name};
        let id = self.id_source(roster);
        let [emails, names, first_names, last_names] =
            [Email, Name, FirstName, LastName].map(|role| self.columns_of(&role));
        let owned = |text: &str| join(clip(text, LONGEST).split_whitespace(), " ").nfc().collect::<String>();
        let identity = |row: &Record| {
            // Microsoft Forms may write `anonymous` for the name, as it does for the address.
            let is_anonymous =
                |text: &str| self.tool == Tool::MicrosoftForms && text == row.cell(3) && emails.contains(&3);
            let first = |columns: &[usize]| {
                columns
                    .iter()
                    .map(|&at| cell_text(row, at))
                    .find(|text| !text.is_empty() && !is_anonymous(text))
            };
            // Beside `Surname`, the heading `Name` means the first name.
            let name = match (first(&first_names), first(&last_names), first(&names)) {
                (Some(given), Some(family), _) => Some(format!("{given} {family}")),
                (None, Some(part), Some(whole)) if !whole.contains(part) => Some(format!("{whole} {part}")),
                (given, family, whole) => whole.or(given).or(family).map(str::to_owned),
            };
            Identity {
                id: id.and_then(|source| source.read(row)).map(owned),
                email: emails.iter().map(|&at| cell_text(row, at)).find(|text| text.contains('@')).map(owned),
                name: name.as_deref().map(owned),
            }
        };
        self.rows.iter().map(identity).collect()
    }

    /// Groups the rows by student, and warns of rows that are alike but were kept apart.
    pub(super) fn respondents(
        &self,
        identities: Vec<Identity>,
        roster: Option<&dyn RosterLookup>,
        warnings: &mut Vec<Message>,
    ) -> Vec<Respondent> {
        let has_order =
            [ColumnRole::Time, ColumnRole::Attempt].iter().any(|role| !self.columns_of(role).is_empty());
        let mut respondents: Vec<Respondent> = Vec::new();
        // From an address, an id or a name to the first respondent who has it.
        let mut known: HashMap<String, usize> = HashMap::new();
        let (mut namesakes, mut shared_ids) = (Vec::new(), Vec::new());
        for (row, identity) in identities.into_iter().enumerate() {
            let Identity { id, email, name } = &identity;
            let mut keys =
                Vec::from_iter(email.iter().map(|email| format!("email {}", email.to_lowercase())));
            keys.extend(id.iter().map(|id| format!("id {}", loose_id(id))));
            let only_name = name.as_ref().filter(|_| keys.is_empty());
            keys.extend(
                only_name
                    .map(|name| format!("name {}", name_words(name).join(" ")))
                    .filter(|key| key != "name "),
            );

            let mut holders = keys.iter().filter_map(|key| known.get(key).copied()).peekable();
            let pair = |first: usize| {
                let (first, own) = (self.rows[respondents[first].rows[0]].number, self.rows[row].number);
                let who = only_name.or(id.as_ref()).or(email.as_ref()).map_or("", String::as_str);
                format!("{} (rows {first} and {own})", quote(who))
            };
            let (same, is_guess) = match (holders.peek().copied(), only_name) {
                (None, _) => (None, false),
                (Some(first), Some(name)) => {
                    let on_roster = roster.map_or(0, |roster| roster.count_called(name));
                    let is_same = on_roster == 1 || (on_roster == 0 && has_order);
                    namesakes.extend((!is_same).then(|| pair(first)));
                    (is_same.then_some(first), on_roster == 0)
                }
                (Some(first), None) => {
                    let fits = |at: &usize| {
                        let known = &respondents[*at].identity;
                        known
                            .email
                            .as_ref()
                            .zip(email.as_ref())
                            .is_none_or(|(a, b)| a.to_lowercase() == b.to_lowercase())
                            && may_be_one_person(known.name.as_deref(), name.as_deref(), roster)
                    };
                    let same = holders.find(fits);
                    shared_ids.extend(same.is_none().then(|| pair(first)));
                    let names = same.and_then(|at| respondents[at].identity.name.as_ref()).zip(name.as_ref());
                    (same, roster.is_none() && names.is_some_and(|(a, b)| name_words(a) != name_words(b)))
                }
            };
            let at = same.unwrap_or(respondents.len());
            for key in keys {
                known.entry(key).or_insert(at);
            }
            match respondents.get_mut(at) {
                Some(Respondent { identity: own, rows, is_guess: was_guess }) => {
                    *was_guess |= is_guess;
                    own.id = own.id.take().or(identity.id);
                    own.email = own.email.take().or(identity.email);
                    own.name = own.name.take().or(identity.name);
                    rows.push(row);
                }
                None => respondents.push(Respondent { identity, rows: vec![row], is_guess: false }),
            }
        }
        let mut warn = |pairs: Vec<String>, what: &str, help: &str| {
            let warning = || Message::new(format!("{what}: {}.", list(&pairs, 8))).advise(help);
            warnings.extend((!pairs.is_empty()).then(warning));
        };
        warn(
            namesakes,
            "Rows with the same name were taken for different students",
            "if that is wrong, add a column headed `ID`",
        );
        let apart = if roster.is_some() {
            "matched to the roster one by one"
        } else {
            "taken for different students"
        };
        warn(
            shared_ids,
            &format!("Rows that share an id or an address, but differ in name or address, were {apart}"),
            "correct the one that was mistyped",
        );
        respondents
    }
}
