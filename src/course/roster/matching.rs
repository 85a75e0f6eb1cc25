//! Finds the owners of one piece of work on the roster, by id, e-mail address, name or group.

use super::index::{RosterIndex, resembles};
use super::{Member, Roster};
use crate::base::text::loose_id;
use crate::intake::platform::{IdScope, Platform, SPREADSHEET};
use crate::intake::submission::{StudentWork, without_copy_number};
use std::collections::HashSet;

/// Whom a piece of work belongs to. Each number is the index of a roster member.
#[derive(Clone)]
pub enum OwnerMatch {
    /// It belongs to these students. The list is empty if `--match` gave it to nobody.
    Sure(Vec<usize>),
    /// Only its name matches this student.
    ByName(usize),
    /// It has this student's name or id within a prefix and a suffix that the class shares.
    ByAffix(usize),
    /// Only its `name:` line names this student.
    ByNameLine(usize),
    /// It names this student, who has other work too.
    SecondPiece(usize),
    /// It has this student's id or name, but seems to be a group's.
    ForGroup(usize),
    /// One thing about it, such as its id, fits this student, and another does not.
    Misnamed(usize),
    /// It may be any of these students'.
    Doubt(Vec<usize>),
    /// The download uses the roster's ids, and this id is not on the roster.
    Stranger,
    /// Nothing matches, but it may be a student's under another spelling.
    Unknown,
}

impl OwnerMatch {
    /// The students who are given the work.
    pub fn owners(&self) -> &[usize] {
        match self {
            OwnerMatch::SecondPiece(_) | OwnerMatch::Misnamed(_) | OwnerMatch::Doubt(_) => &[],
            _ => self.candidates(),
        }
    }

    /// The students whose work it is, or may be.
    pub fn candidates(&self) -> &[usize] {
        match self {
            OwnerMatch::Sure(members) | OwnerMatch::Doubt(members) => members,
            OwnerMatch::ByName(member)
            | OwnerMatch::ByAffix(member)
            | OwnerMatch::ByNameLine(member)
            | OwnerMatch::SecondPiece(member)
            | OwnerMatch::ForGroup(member)
            | OwnerMatch::Misnamed(member) => std::slice::from_ref(member),
            OwnerMatch::Stranger | OwnerMatch::Unknown => &[],
        }
    }

    /// Whether the owner was found by something other than the work's own id or name.
    pub fn is_inferred(&self) -> bool {
        matches!(self, OwnerMatch::ByAffix(_) | OwnerMatch::ByNameLine(_))
    }
}

pub struct WorkMatcher<'a> {
    pub members: &'a [Member],
    staff: &'a HashSet<String>,
    has_teams: bool,
    pub index: RosterIndex,
    ids: Option<IdScope>,
    /// The work is the rows of a spreadsheet, whose addresses and names may have been typed by anyone.
    pub is_spreadsheet: bool,
    /// The roster is the export of the download's platform.
    is_own_export: bool,
    /// The download and the roster use the same ids.
    ids_match: bool,
    /// The download gives usernames beside its own ids, and the roster has them too.
    usernames_match: bool,
    /// Most names are on the roster under other ids.
    names_match_better: bool,
    /// The ids are assumed to be the roster's, although there are no names to check them by.
    pub has_unchecked_ids: bool,
    /// Every folder that is named like a student is named like a group too.
    may_be_groups: bool,
    /// The ids that several rows of a spreadsheet have, which are not one person's.
    shared_ids: HashSet<String>,
}

impl<'a> WorkMatcher<'a> {
    pub fn new(
        roster: &'a Roster,
        class_work: &[StudentWork],
        platform: Option<&Platform>,
    ) -> WorkMatcher<'a> {
        let index = RosterIndex::new(roster);
        let mut of_students =
            class_work.iter().filter(|student_work| !index.by_any_id(&student_work.id).is_empty());
        let mut matcher = WorkMatcher {
            members: &roster.members,
            staff: &roster.staff,
            has_teams: roster.has_teams,
            ids: platform.map(|platform| platform.ids),
            is_spreadsheet: platform.is_some_and(|platform| platform.name == SPREADSHEET.name),
            is_own_export: platform.map(|platform| platform.name)
                == roster.platform.map(|platform| platform.name),
            ids_match: false,
            usernames_match: class_work.iter().any(|student_work| {
                student_work.username.as_ref().is_some_and(|id| !index.by_any_id(id).is_empty())
            }),
            names_match_better: false,
            has_unchecked_ids: false,
            may_be_groups: of_students.all(|student_work| !index.by_group(&student_work.id).is_empty()),
            shared_ids: HashSet::new(),
            index,
        };
        if matcher.is_spreadsheet {
            let mut seen = HashSet::new();
            let ids = class_work
                .iter()
                .filter(|work| !work.is_named_by_hand)
                .map(|work| loose_id(without_copy_number(&work.id)));
            matcher.shared_ids = ids.filter(|id| !seen.insert(id.clone())).collect();
        }
        matcher.weigh_ids(class_work);
        matcher
    }

    fn by_id(&self, student_work: &StudentWork) -> &[usize] {
        match self.is_own_export && self.ids != Some(IdScope::Public) {
            true => self.index.by_own_id(&student_work.id),
            false => self.index.by_any_id(&student_work.id),
        }
    }

    /// Decides whether the download uses the roster's ids. Two lists of small numbers can overlap by chance,
    /// so the ids must be of a kind that can be trusted, or be confirmed by most of the unique names.
    fn weigh_ids(&mut self, class_work: &[StudentWork]) {
        let class_work = class_work.iter().filter(|student_work| !student_work.is_named_by_hand);
        let named = class_work
            .clone()
            .filter_map(|student_work| Some((student_work, self.index.by_name(student_work.name.as_ref()?))));
        let unique = named.filter(|(_, found)| found.len() == 1);
        let (agreeing, others): (Vec<_>, Vec<_>) =
            unique.partition(|(student_work, found)| self.by_id(student_work) == *found);
        let is_nameless = class_work.clone().all(|student_work| student_work.name.is_none())
            || self.members.iter().all(|member| member.name.is_empty());
        let is_trusted = match self.ids {
            Some(IdScope::Public) => true,
            Some(IdScope::Site) => self.is_own_export || is_nameless,
            Some(IdScope::Assignment) => self.is_own_export,
            Some(IdScope::Download) | None => false,
        };
        let (agreeing, others) = (agreeing.len(), others.len());
        self.ids_match = agreeing > others
            || (is_trusted
                && class_work.into_iter().any(|student_work| !self.by_id(student_work).is_empty()));
        self.names_match_better = !self.is_own_export && others > agreeing;
        self.has_unchecked_ids =
            self.ids_match && self.ids == Some(IdScope::Site) && !self.is_own_export && is_nameless;
    }

    /// The members of the group called `name`, if there is one.
    fn group(&self, name: &str) -> Option<OwnerMatch> {
        let found = Some(self.index.by_group(name)).filter(|found| !found.is_empty())?;
        let group = |at: &usize| self.members[*at].group.as_deref();
        let exact: Vec<usize> = found.iter().copied().filter(|at| group(at) == Some(name)).collect();
        let lower_case = |at: &usize| group(at).map(str::to_lowercase);
        let is_one_group = found.iter().all(|at| lower_case(at) == lower_case(&found[0]));
        Some(if is_one_group {
            OwnerMatch::Sure(found.to_vec())
        } else if exact.is_empty() {
            OwnerMatch::Doubt(found.to_vec())
        } else {
            OwnerMatch::Sure(exact)
        })
    }

    pub fn match_work(&self, student_work: &StudentWork) -> OwnerMatch {
        if student_work.is_named_by_hand {
            return self.match_folder(&student_work.id);
        }
        let name = student_work.name.as_deref().unwrap_or_default();
        if let Some(owner) = self.group(student_work.receipt.group.as_deref().unwrap_or(name)) {
            // A tutorial group may be called after one of its students.
            let namesakes = if student_work.receipt.group.is_none() { self.index.by_name(name) } else { &[] };
            return if namesakes.is_empty() || owner.owners() == namesakes {
                owner
            } else {
                OwnerMatch::Doubt([owner.owners(), namesakes].concat())
            };
        }
        let by_email = student_work.email.as_ref().map_or(&[][..], |email| self.index.by_email(email));
        let username = student_work.username.as_ref().filter(|_| self.usernames_match);
        let typed_id = without_copy_number(&student_work.id);
        let is_shared = self.shared_ids.contains(&loose_id(typed_id));
        let by_id = match username {
            _ if is_shared => self.index.by_any_id(typed_id),
            Some(username) => self.index.by_any_id(username),
            None if self.ids_match => self.by_id(student_work),
            None => &[],
        };
        let by_name = self.index.by_name(name);
        // A site spells a name the same way in its download and in its export, so a near miss does not count.
        let is_spelt_alike = self.is_own_export && self.ids == Some(IdScope::Site);
        let fits = |at: usize| {
            name.is_empty()
                || self.members[at].name.is_empty()
                || (!is_spelt_alike && resembles(name, &self.members[at]))
        };
        // On Gradescope a student need not have an id, and may mistype it.
        let may_lack_id = !self.ids_match
            || self.names_match_better
            || student_work.email.as_ref() == Some(&student_work.id);
        let owner = match (by_email, by_id, by_name) {
            // A student may have answered from a classmate's account.
            (&[member], _, [_, ..]) if self.is_spreadsheet && !by_name.contains(&member) => {
                OwnerMatch::Doubt([by_email, by_name].concat())
            }
            (&[member], ..) => OwnerMatch::Sure(vec![member]),
            (_, &[member], []) if is_shared => OwnerMatch::Misnamed(member),
            (_, &[member], _) if by_name.contains(&member) || (by_name.is_empty() && fits(member)) => {
                OwnerMatch::Sure(vec![member])
            }
            // Canvas names a group's files after the group, with one member's id.
            (_, &[member], []) if self.ids == Some(IdScope::Site) => OwnerMatch::ForGroup(member),
            (_, &[member], []) => OwnerMatch::Misnamed(member),
            (_, [], &[member]) if may_lack_id && username.is_none() => OwnerMatch::ByName(member),
            (_, [], []) if !may_lack_id && student_work.email.is_none() && !self.is_spreadsheet => {
                OwnerMatch::Stranger
            }
            (_, [], []) => OwnerMatch::Unknown,
            _ => OwnerMatch::Doubt([by_id, by_name].concat()),
        };
        match owner.owners() {
            &[member] if student_work.receipt.group.is_some() && self.ids == Some(IdScope::Download) => {
                OwnerMatch::ForGroup(member)
            }
            _ => owner,
        }
    }

    /// Matches a text that may be an id, an e-mail address, a name or, with `may_be_group`, a group.
    fn match_text(&self, text: &str, may_be_group: bool) -> Option<OwnerMatch> {
        match (self.index.by_anything(text), self.group(text).filter(|_| may_be_group)) {
            ([], None) if self.staff.contains(&loose_id(text)) => Some(OwnerMatch::Sure(Vec::new())),
            ([], None) => match self.index.by_mailbox(text) {
                [] => None,
                &[member] => Some(OwnerMatch::Sure(vec![member])),
                several => Some(OwnerMatch::Doubt(several.to_vec())),
            },
            ([], group) => group,
            (found, Some(group)) if self.may_be_groups && group.owners() != found => {
                Some(OwnerMatch::Doubt([found, group.owners()].concat()))
            }
            (&[member], _) => Some(OwnerMatch::Sure(vec![member])),
            (several, _) => Some(OwnerMatch::Doubt(several.to_vec())),
        }
    }

    /// Matches a part of a file's name. Without `--groups`, the `A` of `Homework A` is no tutorial group's work.
    pub fn match_part(&self, part: &str) -> Option<OwnerMatch> {
        self.match_text(part, self.has_teams)
    }

    /// Matches work by the whole name of its folder or file.
    fn match_folder(&self, written: &str) -> OwnerMatch {
        let owner = |name: &str| self.match_text(name, true);
        owner(written).or_else(|| owner(without_copy_number(written))).unwrap_or(OwnerMatch::Unknown)
    }
}
