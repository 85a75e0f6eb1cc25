//! Gives each piece of work to its students. Where that would be a guess, they wait for a person.

use super::index::{Index, resembles};
use super::{Member, Roster};
use crate::gradebook::{Receipt, Status};
use crate::platform::Platform;
use crate::submission::{Entrant, without_copy_number};
use crate::text::{clip, list, one_line, quote};
use std::collections::HashSet;

/// A row of the results, before it is graded.
pub struct Seat {
    pub status: Status,
    /// Under the row's id. An absent student's is empty.
    pub work: Entrant,
}

/// What is known of whose work is whose, beside the names.
pub struct Ties<'a> {
    /// Whose download it is.
    pub platform: Option<&'static Platform>,
    /// From `--match`: the work's id, and a roster's id or nothing.
    pub given: &'a [(String, String)],
}

#[derive(Clone)]
enum Tie {
    Sure(Vec<usize>),
    ByName(usize),
    /// It may be any of these students'.
    Doubt(Vec<usize>),
    Nobody,
}

struct Joiner<'a> {
    roster: &'a Roster,
    index: Index,
    platform: Option<&'static Platform>,
    /// The download numbers the students as the roster does.
    ids_hold: bool,
    warnings: &'a mut Vec<String>,
}

fn describe(id: &str, name: Option<&str>) -> String {
    match name.filter(|name| !name.is_empty() && *name != id) {
        Some(name) => format!("{} ({})", quote(id), one_line(&clip(name, 60))),
        None => quote(id),
    }
}

impl Roster {
    /// A seat for every member, in the roster's order, and then for all work that has no owner.
    pub fn seat(
        &self,
        entrants: Vec<Entrant>,
        ties: &Ties,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Seat>, String> {
        let mut joiner = Joiner {
            roster: self,
            index: Index::new(self),
            platform: ties.platform,
            ids_hold: false,
            warnings,
        };
        joiner.ids_hold = joiner.do_ids_hold(&entrants);
        let given = joiner.read_given(&entrants, ties.given)?;
        let mut found: Vec<Tie> = entrants
            .iter()
            .zip(given)
            .map(|(entrant, given)| given.unwrap_or_else(|| joiner.tie(entrant)))
            .collect();
        let is_given = |at: usize| ties.given.iter().any(|(work, _)| *work == entrants[at].id);

        let mut claims = vec![Vec::new(); self.members.len()];
        found
            .iter()
            .enumerate()
            .for_each(|(work, tie)| owners(tie).iter().for_each(|&member| claims[member].push(work)));
        // A platform's ids are different people, so only one of them can be a student.
        for (member, works) in
            claims.iter_mut().enumerate().filter(|(_, works)| works.len() > 1 && ties.platform.is_some())
        {
            for work in
                works.extract_if(.., |work| matches!(found[*work], Tie::ByName(_))).collect::<Vec<_>>()
            {
                found[work] = Tie::Doubt(vec![member]);
            }
        }

        let mut seats: Vec<Seat> = self
            .members
            .iter()
            .zip(&claims)
            .map(|(member, works)| seat_of(member, works.iter().map(|&work| &entrants[work])))
            .collect();
        let mut taken: HashSet<String> = self.members.iter().map(|member| member.id.clone()).collect();
        for (at, tie) in found.iter().enumerate().filter(|(_, tie)| owners(tie).is_empty()) {
            let mut work = entrants[at].clone();
            if !is_given(at) {
                joiner.report_unmatched(&work, tie, &mut seats[..self.members.len()]);
            }
            while !taken.insert(work.id.clone()) {
                work.receipt.work.get_or_insert_with(|| work.id.clone());
                work.id = format!("unmatched-{}", work.id);
            }
            seats.push(Seat { status: Status::Unmatched, work });
        }
        Ok(seats)
    }
}

fn owners(tie: &Tie) -> &[usize] {
    match tie {
        Tie::Sure(members) => members,
        Tie::ByName(member) => std::slice::from_ref(member),
        Tie::Doubt(_) | Tie::Nobody => &[],
    }
}

/// Several pieces of work are read together, so that differing answers go to review.
fn seat_of<'a>(member: &Member, works: impl Iterator<Item = &'a Entrant>) -> Seat {
    let mut work = Entrant {
        id: member.id.clone(),
        name: Some(member.name.clone()).filter(|name| !name.is_empty()),
        ..Entrant::default()
    };
    let mut status = Status::Absent;
    for other in works {
        let Receipt { submitted, late, group, .. } = other.receipt.clone();
        status = Status::Submitted;
        work.name = work.name.or_else(|| other.name.clone());
        work.receipt = Receipt {
            submitted: submitted.or_else(|| member.receipt.submitted.clone()),
            late: late.or(member.receipt.late),
            group,
            work: (other.id != member.id).then(|| other.id.clone()),
        };
        work.pieces.extend_from_slice(&other.pieces);
        work.unused.extend_from_slice(&other.unused);
    }
    Seat { status: if member.is_excused { Status::Excused } else { status }, work }
}

impl Joiner<'_> {
    fn is_own_export(&self) -> bool {
        self.platform.map(|platform| platform.name) == self.roster.platform.map(|platform| platform.name)
    }

    fn by_id(&self, entrant: &Entrant) -> &[usize] {
        match self.platform {
            Some(platform) if platform.has_own_numbers && self.is_own_export() => {
                self.index.by_own_id(&entrant.id)
            }
            _ => self.index.by_any_id(&entrant.id),
        }
    }

    /// Two lists of small numbers overlap by chance, so the names must bear the ids out.
    fn do_ids_hold(&self, entrants: &[Entrant]) -> bool {
        let pairs = entrants.iter().filter_map(|entrant| Some((entrant, *self.by_id(entrant).first()?)));
        let agrees = |(entrant, member): (&Entrant, usize)| {
            let name = entrant.name.as_ref().filter(|_| !self.roster.members[member].name.is_empty())?;
            Some(self.index.by_name(name).contains(&member))
        };
        let Some(platform) = self.platform else { return true };
        let verdicts: Vec<Option<bool>> = pairs.map(agrees).collect();
        let count = |wanted| verdicts.iter().filter(|verdict| **verdict == Some(wanted)).count();
        let is_trusted = !platform.has_own_numbers || (self.is_own_export() && platform.exports_its_numbers);
        !verdicts.is_empty()
            && (is_trusted || count(true) > count(false) || count(false) == 0 && platform.exports_its_numbers)
    }

    fn read_given(
        &self,
        entrants: &[Entrant],
        given: &[(String, String)],
    ) -> Result<Vec<Option<Tie>>, String> {
        let mut ties = vec![None; entrants.len()];
        for (work, id) in given {
            let mistake = |why: String| {
                format!(
                    "--match {}: {why}\nhelp: write the work's id as the warnings give it, `=`, and an id from the roster",
                    quote(&format!("{work}={id}"))
                )
            };
            let at = entrants.iter().position(|entrant| entrant.id == *work);
            let at = at.ok_or_else(|| mistake(format!("no work has the id {}", quote(work))))?;
            let mut members = ties[at].as_ref().map_or(Vec::new(), |tie| owners(tie).to_vec());
            match self.index.by_any_id(id) {
                _ if id.is_empty() => {}
                [member] => members.extend((!members.contains(member)).then_some(member)),
                _ => {
                    return Err(mistake(format!(
                        "no one student in {} has the id {}",
                        self.roster.name(),
                        quote(id)
                    )));
                }
            }
            ties[at] = Some(Tie::Sure(members));
        }
        Ok(ties)
    }

    fn tie(&mut self, entrant: &Entrant) -> Tie {
        if self.platform.is_none() {
            return self.tie_of_folder(&entrant.id);
        }
        let name = entrant.name.as_deref().unwrap_or_default();
        let group = self.index.by_group(entrant.receipt.group.as_deref().unwrap_or(name));
        if !group.is_empty() {
            return Tie::Sure(group.to_vec());
        }
        let by_email = entrant.email.as_ref().map_or(&[][..], |email| self.index.by_email(email));
        let (by_id, by_name) =
            (if self.ids_hold { self.by_id(entrant) } else { &[] }, self.index.by_name(name));
        let tie = match (by_email, by_id, by_name) {
            (&[member], ..) => Tie::Sure(vec![member]),
            (_, &[member], _) if by_name.is_empty() || by_name.contains(&member) => Tie::Sure(vec![member]),
            (_, [], &[member]) if !self.ids_hold => Tie::ByName(member),
            (_, [], []) => Tie::Nobody,
            _ => Tie::Doubt([by_id, by_name].concat()),
        };
        // Canvas names a group's files after the group, with one member's id.
        if let &[member] = owners(&tie)
            && self.platform.is_some_and(|platform| platform.has_own_numbers)
            && let Member { id, name: own, .. } = &self.roster.members[member]
            && (entrant.receipt.group.is_some()
                || (by_name.is_empty() && !name.is_empty() && !own.is_empty()))
        {
            self.warnings.push(format!(
                "The work of {} went to {} alone. If it is a group's, list the members with --groups.",
                quote(entrant.receipt.group.as_deref().unwrap_or(name)),
                describe(id, Some(own))
            ));
        }
        tie
    }

    /// A folder's name may be an id, an e-mail address, a name or a group.
    fn tie_of_folder(&self, written: &str) -> Tie {
        for name in [written, without_copy_number(written)] {
            match [self.index.by_any_id(name), self.index.by_email(name), self.index.by_name(name)]
                .into_iter()
                .find(|found| !found.is_empty())
            {
                Some(&[member]) => return Tie::Sure(vec![member]),
                Some(several) => return Tie::Doubt(several.to_vec()),
                None if !self.index.by_group(name).is_empty() => {
                    return Tie::Sure(self.index.by_group(name).to_vec());
                }
                None => {}
            }
        }
        Tie::Nobody
    }

    /// Those whose work it may be, and who have no other, wait rather than get a zero.
    fn report_unmatched(&mut self, work: &Entrant, tie: &Tie, seats: &mut [Seat]) {
        let (members, name) = (&self.roster.members, work.name.as_ref().unwrap_or(&work.id));
        let is_by_id = self.ids_hold && self.platform.is_some();
        let mut suspects: Vec<usize> = match tie {
            Tie::Doubt(suspects) => suspects.clone(),
            _ if is_by_id => Vec::new(),
            _ => (0..seats.len())
                .filter(|&at| seats[at].status != Status::Submitted && resembles(name, &members[at]))
                .collect(),
        };
        suspects.sort_unstable();
        suspects.dedup();
        for &at in &suspects {
            if seats[at].status == Status::Absent {
                seats[at].status = Status::Waiting;
            }
        }
        let names: Vec<String> =
            suspects.iter().map(|&at| describe(&members[at].id, Some(&members[at].name))).collect();
        let (who, flag) = (describe(&work.id, work.name.as_deref()), quote(&format!("{}=ID", work.id)));
        self.warnings.push(match &names[..] {
            [] => format!("The work of {who} matches nobody on the roster. If it is someone's, say so with --match {flag}."),
            _ => format!("The work of {who} is not tied to one student; it may belong to {}. Say whose it is with --match {flag}.", list(&names, 4).replace(" and `", " or `")),
        });
    }
}
