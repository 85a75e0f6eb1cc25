//! Assigns each piece of work to students on the roster. Where that would be a guess, they wait for a person.

use super::given::MatchesFile;
use super::index::resembles;
use super::inference::{infer_owners, split_by_name_lines};
use super::matching::{OwnerMatch, WorkMatcher};
use super::{Member, Roster, RosterError, WorkSource};
use crate::base::message::{Input, Message};
use crate::base::text::{clip, count, list, one_line, quote};
use crate::grading::marksheet::{Receipt, Status};
use crate::intake::responses::latest_time;
use crate::intake::submission::StudentWork;
use crate::reading::sheet::Labels;
use std::collections::{BTreeMap, HashSet};

/// The most pieces of unmatched work for which similar names are sought. The search is slow, and with more
/// than this the roster is the wrong one.
const MOST_SOUGHT: usize = 100;

/// A student and their work, ready to be graded. Work that matches nobody on the roster is one too.
pub struct UngradedStudent {
    pub status: Status,
    /// The work, with the id that the results will show. An absent student's has no files.
    pub work: StudentWork,
}

/// What helps to match work to students, apart from ids and names.
#[derive(Default)]
pub struct MatchHints<'a> {
    /// Texts from the parts of a table that were not read. A student whom one names is not absent.
    pub unread_texts: &'a [String],
    /// The pairs from `--match`: the work's id, and a student's id, which is empty for nobody.
    pub given: &'a [(String, String)],
    pub file: Option<&'a MatchesFile>,
    /// The rubric's labels, with which a sheet's `name:` line is found. Without them, nothing is inferred.
    pub labels: Option<&'a Labels>,
}

/// The work of all sources, and whose it is.
struct Matched {
    class_work: Vec<StudentWork>,
    /// A match for each piece of work.
    found: Vec<OwnerMatch>,
    /// For each member, the indices of their pieces of work.
    claims: Vec<Vec<usize>>,
    /// The members whom the instructor gave work.
    confirmed: Vec<usize>,
}

fn describe(id: &str, name: Option<&str>) -> String {
    match name.filter(|name| !name.is_empty() && *name != id) {
        Some(name) => format!("{} ({})", quote(id), one_line(&clip(name, 60))),
        None => quote(id),
    }
}

impl Member {
    pub(super) fn described(&self) -> String {
        describe(&self.id, Some(&self.name))
    }
}

impl Roster {
    /// Matches the work of each source by itself, since each has its own kind of ids and of names.
    fn match_sources(
        &self,
        sources: Vec<WorkSource>,
        matches: &MatchHints,
        warnings: &mut Vec<Message>,
    ) -> Result<Matched, RosterError> {
        let in_file = matches.file.into_iter().flat_map(MatchesFile::works);
        let settled: HashSet<&str> = matches.given.iter().map(|(work, _)| &**work).chain(in_file).collect();
        let (mut class_work, mut parts, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
        for WorkSource { work, platform, .. } in sources {
            let (matcher, start) = (WorkMatcher::new(self, &work, platform), class_work.len());
            let split = |work: StudentWork| match matches.labels {
                Some(labels) if !settled.contains(&*work.id) => split_by_name_lines(work, &matcher, labels),
                _ => vec![work],
            };
            for mut work in work.into_iter().flat_map(split) {
                // `answers` in two folders need not be one student's.
                if !taken.insert(work.id.clone()) && matcher.match_work(&work).owners().is_empty() {
                    let mut copies = (2..).map(|copy| format!("{} ({copy})", work.id));
                    work.id = copies.find(|id| taken.insert(id.clone())).unwrap_or_default();
                }
                class_work.push(work);
            }
            parts.push((start..class_work.len(), matcher));
        }
        let mut given = match parts.first() {
            Some((_, matcher)) => {
                self.given_owners(&matcher.index, &class_work, (matches.given, matches.file), warnings)?
            }
            None => Vec::new(),
        };
        let confirmed = given.iter().flatten().flat_map(OwnerMatch::owners).copied().collect();
        let (mut found, mut claims) = (Vec::new(), vec![Vec::new(); self.members.len()]);
        for (part, matcher) in parts {
            let work = &mut class_work[part.clone()];
            let owner = |(work, given): (&StudentWork, &mut Option<OwnerMatch>)| {
                given.take().unwrap_or_else(|| matcher.match_work(work))
            };
            let mut owners = Vec::from_iter(work.iter().zip(&mut given[part.clone()]).map(owner));
            if let Some(labels) = matches.labels {
                infer_owners(&mut owners, work, &matcher, labels);
            }
            // The last piece gives a student's work its id, which a source that is added later must not change.
            for (all, own) in claims.iter_mut().zip(self.claim(work, &mut owners, &matcher, warnings)) {
                all.splice(..0, own.into_iter().map(|at| part.start + at));
            }
            found.extend(owners);
        }
        Ok(Matched { class_work, found, claims, confirmed })
    }

    /// Returns, for each member, the indices of their pieces among the work of one source.
    fn claim(
        &self,
        class_work: &mut [StudentWork],
        found: &mut [OwnerMatch],
        matcher: &WorkMatcher,
        warnings: &mut Vec<Message>,
    ) -> Vec<Vec<usize>> {
        warnings.extend(matcher.has_unchecked_ids.then(|| {
            "The roster's ids are taken for Canvas's user ids, with no names to check them by.".into()
        }));
        let mut claims = vec![Vec::new(); self.members.len()];
        for (work, owner) in found.iter().enumerate() {
            for &member in owner.owners() {
                claims[member].push(work);
            }
        }
        for (member, works) in claims.iter_mut().enumerate() {
            // Two ids on a platform are two people, so a matching name is not enough to give a student both.
            let by_platform =
                |works: &[usize]| works.iter().filter(|&&work| !class_work[work].is_named_by_hand).count();
            if by_platform(works) > 1 {
                let doubtful: Vec<usize> =
                    works.extract_if(.., |work| matches!(found[*work], OwnerMatch::ByName(_))).collect();
                for work in doubtful {
                    found[work] = OwnerMatch::Doubt(vec![member]);
                }
            }
            let has_several_ids = by_platform(works) > 1;
            let has_latest = matcher.is_spreadsheet
                && works.len() > 1
                && works.iter().all(|&work| found[work].owners().len() == 1)
                && keep_latest(works, class_work);
            if has_latest || has_several_ids {
                let ids: Vec<String> = works.iter().map(|&work| quote(&class_work[work].id)).collect();
                warnings.push(
                    format!(
                        "{} has the work of {}, {}.",
                        self.members[member].described(),
                        list(&ids, 4),
                        if has_latest { "of which the latest counts" } else { "which is read together" }
                    )
                    .into(),
                );
            }
        }
        claims
    }

    /// Returns every member with their work, in the roster's order, followed by all work that has no owner.
    pub fn assign_work(
        &mut self,
        sources: Vec<WorkSource>,
        matches: &MatchHints,
        warnings: &mut Vec<Message>,
    ) -> Result<Vec<UngradedStudent>, RosterError> {
        let Matched { class_work, mut found, mut claims, confirmed } =
            self.match_sources(sources, matches, warnings)?;
        confirmed.into_iter().for_each(|at| self.members[at].is_confirmed = true);
        self.notes.extend(match_notes(&found));
        let teammates = self.share_in_groups(&mut claims, &mut found, warnings);

        let with_work = |(member, works): (&Member, &Vec<usize>)| {
            combine_work(
                member,
                works.iter().map(|&work| (&class_work[work], found[work].owners().len() > 1)),
            )
        };
        let mut class: Vec<UngradedStudent> = self.members.iter().zip(&claims).map(with_work).collect();
        for at in teammates {
            wait_if_absent(&mut class[at]);
        }
        // Where it was only inferred that a student's work is theirs, a second piece may be the one that counts.
        for owner in &found {
            if let &OwnerMatch::SecondPiece(at) = owner
                && class[at].status == Status::Submitted
                && claims[at].iter().all(|&work| found[work].is_inferred())
            {
                class[at].status = Status::Waiting;
            }
        }
        let mut taken: HashSet<String> = self.members.iter().map(|member| member.id.clone()).collect();
        for (mut work, owner) in class_work.into_iter().zip(&found) {
            self.has_unmatched_work |= matches!(
                owner,
                OwnerMatch::ForGroup(_)
                    | OwnerMatch::Misnamed(_)
                    | OwnerMatch::SecondPiece(_)
                    | OwnerMatch::Unknown
            );
            warnings.extend(self.doubt_about(&work, owner, &mut class));
            if owner.owners().is_empty() {
                while !taken.insert(work.id.clone()) {
                    work.receipt.work.get_or_insert_with(|| work.id.clone());
                    work.id = format!("unmatched-{}", work.id);
                }
                class.push(UngradedStudent { status: Status::Unmatched, work });
            }
        }
        self.has_unmatched_work |= claims.iter().all(Vec::is_empty);
        self.settle_absent(&mut class, matches.unread_texts, warnings);
        Ok(class)
    }

    /// Handles groups in which only some members handed in, and returns the members who must wait.
    ///
    /// With `--groups`, one member's work counts for the whole group. Without it, the roster's `group` column
    /// may only list tutorial groups, so the others wait for a person.
    fn share_in_groups(
        &self,
        claims: &mut [Vec<usize>],
        found: &mut [OwnerMatch],
        warnings: &mut Vec<Message>,
    ) -> Vec<usize> {
        let (mut groups, mut waiting) = (BTreeMap::<&str, Vec<usize>>::new(), Vec::new());
        for (at, member) in self.members.iter().enumerate() {
            if let Some(group) = &member.group {
                groups.entry(group).or_default().push(at);
            }
        }
        for (group, members) in groups {
            let (without, with): (Vec<usize>, Vec<usize>) =
                members.iter().partition(|&&at| claims[at].is_empty());
            if self.has_teams && with.len() > 1 && with.iter().any(|&at| claims[at] != claims[with[0]]) {
                warnings.push(Message::new(format!("Several members of the group {} handed in, so each has their own marks and any others wait.", quote(group))).set(Input::Match, "give one piece of work to all"));
                waiting.extend(&without);
            }
            let &[holder] = &with[..] else { continue };
            if self.has_teams {
                let works = claims[holder].clone();
                for &work in &works {
                    found[work] = OwnerMatch::Sure(members.clone());
                }
                for &at in &without {
                    claims[at].clone_from(&works);
                }
            } else if without.iter().any(|&at| !self.members[at].is_excused) {
                let (holder, group) = (self.members[holder].described(), quote(group));
                let warning = Message::new(format!(
                    "Only {holder} of the group {group} handed in, so the others wait."
                ));
                warnings.push(
                    warning
                        .set(
                            Input::Groups,
                            "if it is the group's work, give the roster as the list of groups too",
                        )
                        .advise("if not, rename its `group` column"),
                );
                waiting.extend(without);
            }
        }
        waiting
    }

    /// A warning for work whose owner is uncertain. Absent students who may own it are set to wait, so that
    /// they do not get a zero.
    fn doubt_about(
        &self,
        work: &StudentWork,
        owner: &OwnerMatch,
        class: &mut [UngradedStudent],
    ) -> Option<Message> {
        let (members, name) = (&self.members, work.name.as_ref().unwrap_or(&work.id));
        let mut candidates: Vec<usize> = match owner {
            OwnerMatch::Sure(_)
            | OwnerMatch::ByName(_)
            | OwnerMatch::ByAffix(_)
            | OwnerMatch::ByNameLine(_) => {
                return None;
            }
            OwnerMatch::ForGroup(owner) => {
                let (group, member) =
                    (quote(work.receipt.group.as_ref().unwrap_or(name)), members[*owner].described());
                let message = Message::new(format!("The work of {group} went to {member} alone."))
                    .set(Input::Groups, "if it is a group's, list the members");
                return Some(message.offer(
                    Input::Match,
                    "if not, confirm it",
                    [format!("{}={}", work.id, members[*owner].id)],
                ));
            }
            _ => owner.candidates().to_vec(),
        };
        if matches!(owner, OwnerMatch::Unknown | OwnerMatch::Misnamed(_))
            && class.len() < members.len() + MOST_SOUGHT
        {
            let mailbox = work.email.as_ref().and_then(|email| Some(email.split_once('@')?.0));
            let number = |name: &str| name.replace(|c: char| !c.is_ascii_digit(), "").parse::<u32>().ok();
            // The work `3` may be that of `Team 3`.
            let is_team =
                |group: &String| self.has_teams && number(name).is_some() && number(name) == number(group);
            let fits = |member: &Member| {
                [&**name].into_iter().chain(mailbox).any(|name| resembles(name, member))
                    || member.group.as_ref().is_some_and(is_team)
            };
            candidates.extend(
                (0..members.len()).filter(|&at| class[at].status != Status::Submitted && fits(&members[at])),
            );
        }
        candidates.sort_unstable();
        candidates.dedup();
        let teams: Vec<_> = candidates
            .iter()
            .filter(|_| self.has_teams)
            .filter_map(|&at| members[at].group.as_ref())
            .collect();
        let teammates = (0..members.len()).filter(|&at| {
            !teams.is_empty() && members[at].group.as_ref().is_some_and(|group| teams.contains(&group))
        });
        for at in candidates.iter().copied().chain(teammates) {
            wait_if_absent(&mut class[at]);
        }
        let names: Vec<String> = candidates.iter().map(|&at| members[at].described()).collect();
        let what = match &names[..] {
            [] => "matches nobody on the roster".into(),
            [only] if matches!(owner, OwnerMatch::SecondPiece(_)) => {
                format!("names {only}, and so does other work")
            }
            [only] => format!("may belong to {only}, but its id or its name leaves doubt"),
            [others @ .., last] => {
                format!("may belong to {} or {last}", list(others, 3).replace(" and `", ", `"))
            }
        };
        let message =
            Message::new(format!("The work of {} {what}.", describe(&work.id, work.name.as_deref())));
        Some(message.offer(
            Input::Match,
            "say whose it is, or that it is nobody's",
            ["ID", ""].map(|id| format!("{}={id}", work.id)),
        ))
    }
}

/// Lines that say how many pieces of work were matched by inference.
fn match_notes(found: &[OwnerMatch]) -> Vec<String> {
    let by_affix = found.iter().filter(|owner| matches!(owner, OwnerMatch::ByAffix(_))).count();
    let by_line = found.iter().filter(|owner| matches!(owner, OwnerMatch::ByNameLine(_))).count();
    let ways = [(by_affix, "a name or an id inside the file's name"), (by_line, "the `name:` line")];
    let note = |(number, way)| format!("Matched by {way}: {}", count(number, "submission"));
    ways.into_iter().filter(|(number, _)| *number > 0).map(note).collect()
}

/// Makes all but the latest of one student's responses earlier attempts, and puts the latest last in `works`.
/// Returns whether their times tell which it is.
fn keep_latest(works: &mut [usize], class_work: &mut [StudentWork]) -> bool {
    let times = works.iter().map(|&work| class_work[work].receipt.submitted.as_deref());
    let Some(latest) = latest_time(times) else { return false };
    works[latest..].rotate_left(1);
    for &work in works.iter().rev().skip(1) {
        let StudentWork { work_items, earlier, .. } = &mut class_work[work];
        earlier.append(work_items);
    }
    true
}

pub(super) fn wait_if_absent(student: &mut UngradedStudent) {
    if student.status == Status::Absent {
        student.status = Status::Waiting;
    }
}

/// Combines a member's pieces of work, each paired with whether other students share it. They are read
/// together, so answers that differ go to review.
fn combine_work<'a>(
    member: &Member,
    works: impl Iterator<Item = (&'a StudentWork, bool)>,
) -> UngradedStudent {
    let name = Some(member.name.clone()).filter(|name| !name.is_empty());
    let (mut work, mut status) = (
        StudentWork { id: member.id.clone(), name, email: member.email.clone(), ..StudentWork::default() },
        Status::Absent,
    );
    for (other, is_shared) in works {
        let Receipt { submitted, late, group, .. } = other.receipt.clone();
        status = Status::Submitted;
        work.name = work.name.or_else(|| other.name.clone());
        work.email = work.email.or_else(|| other.email.clone().filter(|_| !is_shared));
        work.receipt = Receipt {
            submitted: submitted.or(work.receipt.submitted).or_else(|| member.receipt.submitted.clone()),
            late: late.or(work.receipt.late).or(member.receipt.late),
            group: group.or_else(|| is_shared.then(|| member.group.as_ref().unwrap_or(&other.id).clone())),
            work: (other.id != member.id).then(|| other.id.clone()),
        };
        work.work_items.extend_from_slice(&other.work_items);
        work.earlier.extend_from_slice(&other.earlier);
        work.unused.extend_from_slice(&other.unused);
    }
    UngradedStudent { status: if member.is_excused { Status::Excused } else { status }, work }
}
