//! Matches the work that its own id or name does not tie to one student: by a prefix or a suffix that the
//! class shares, and then by its `name:` line.

use super::affix::{SharedAffixes, students_in};
use super::index::resembles;
use super::matching::{OwnerMatch, WorkMatcher};
use super::name_line::{name_lines, students_named};
use crate::intake::submission::{StudentWork, WorkItem};
use crate::reading::sheet::Labels;
use std::collections::{BTreeSet, HashMap};

/// The largest roster in which similar names are sought for each `name:` line. The search is slow.
const LARGEST_SEARCHED: usize = 2000;

/// Splits work such as `answers.txt` and `answers.docx`, which has one id but may be two students'. It is
/// split if its id names nobody and its files' `name:` lines differ. Each file then has its whole name as id.
pub fn split_by_name_lines(work: StudentWork, matcher: &WorkMatcher, labels: &Labels) -> Vec<StudentWork> {
    let is_loose_file = |piece: &WorkItem| piece.own_name.is_none() && !piece.item.is_folder();
    let may_be_several = work.is_named_by_hand
        && work.work_items.len() > 1
        && work.work_items.iter().all(is_loose_file)
        && matches!(matcher.match_work(&work), OwnerMatch::Unknown)
        && students_in(&work.id, matcher).is_empty();
    if !may_be_several {
        return vec![work];
    }
    let part = |piece: &WorkItem| StudentWork {
        id: piece.item.name.clone(),
        work_items: vec![piece.clone()],
        ..work.clone()
    };
    let parts: Vec<StudentWork> = work.work_items.iter().map(part).collect();
    let names: BTreeSet<_> = parts.iter().map(|part| name_lines(part, labels)).collect();
    if names.len() > 1 { parts } else { vec![work] }
}

/// Improves `found`, which holds a match for each piece of `class_work`.
pub fn infer_owners(
    found: &mut [OwnerMatch],
    class_work: &[StudentWork],
    matcher: &WorkMatcher,
    labels: &Labels,
) {
    let is_open = |owner: &OwnerMatch, work: &StudentWork| {
        work.is_named_by_hand && matches!(owner, OwnerMatch::Unknown)
    };
    if found.iter().zip(class_work).any(|(owner, work)| is_open(owner, work)) {
        let by_hand = class_work.iter().filter(|work| work.is_named_by_hand);
        let affixes = SharedAffixes::find(by_hand.map(|work| &*work.id), matcher);
        for (owner, work) in found.iter_mut().zip(class_work).filter(|(owner, work)| is_open(owner, work)) {
            *owner = match affixes.match_name(&work.id, matcher) {
                // `sam.lee@example.org` need not be the Sam Lee whom the roster gives another address.
                Some(OwnerMatch::ByAffix(at))
                    if work.email.is_some() && matcher.members[at].email.is_some() =>
                {
                    OwnerMatch::Misnamed(at)
                }
                other => other.unwrap_or(OwnerMatch::Unknown),
            };
        }
    }
    for (owner, work) in found.iter_mut().zip(class_work) {
        let signed = match &*owner {
            _ if is_open(owner, work) => by_name_line(work, matcher, labels),
            OwnerMatch::Doubt(candidates) => among_namesakes(candidates, work, matcher, labels),
            _ => None,
        };
        if let Some(signed) = signed {
            *owner = signed;
        }
    }
    find_second_pieces(found, class_work, matcher);
}

/// The students whom these `name:` lines may mean, and whether every line names someone.
fn signers(lines: &BTreeSet<String>, matcher: &WorkMatcher) -> (Vec<usize>, bool) {
    let named: Vec<Vec<usize>> = lines.iter().map(|line| students_named(line, &matcher.index)).collect();
    let students: BTreeSet<usize> = named.iter().flatten().copied().collect();
    (Vec::from_iter(students), named.iter().all(|students| !students.is_empty()))
}

fn by_name_line(work: &StudentWork, matcher: &WorkMatcher, labels: &Labels) -> Option<OwnerMatch> {
    let lines = name_lines(work, labels);
    let (signers, are_all_known) = signers(&lines, matcher);
    match signers[..] {
        [] if lines.is_empty() || matcher.members.len() > LARGEST_SEARCHED => None,
        // A first name or a family name alone is not enough to give anyone the work.
        [] => {
            let fits = |&at: &usize| lines.iter().any(|line| resembles(line, &matcher.members[at]));
            match Vec::from_iter((0..matcher.members.len()).filter(fits))[..] {
                [] => None,
                [at] => Some(OwnerMatch::Misnamed(at)),
                ref several => Some(OwnerMatch::Doubt(several.to_vec())),
            }
        }
        // A sheet that was copied from a classmate keeps the classmate's name.
        [at] if !are_all_known || matcher.index.points_to_another(&work.id, at) => {
            Some(OwnerMatch::Misnamed(at))
        }
        [at] => Some(OwnerMatch::ByNameLine(at)),
        _ => Some(OwnerMatch::Doubt(signers)),
    }
}

/// Chooses among students of one name, if the `name:` line has the id or the e-mail address of one.
fn among_namesakes(
    candidates: &[usize],
    work: &StudentWork,
    matcher: &WorkMatcher,
    labels: &Labels,
) -> Option<OwnerMatch> {
    let namesakes = matcher.index.by_name(&matcher.members[*candidates.first()?].name);
    if namesakes.len() < 2 || namesakes != candidates {
        return None;
    }
    match signers(&name_lines(work, labels), matcher) {
        (signers, true) if signers.len() == 1 && namesakes.contains(&signers[0]) => {
            Some(OwnerMatch::ByNameLine(signers[0]))
        }
        _ => None,
    }
}

/// Finds the work that names a student who has other work too. It may be a correction, a further part or a
/// classmate's copy, which only a person can tell.
fn find_second_pieces(found: &mut [OwnerMatch], class_work: &[StudentWork], matcher: &WorkMatcher) {
    if !found.iter().any(OwnerMatch::is_inferred) {
        return;
    }
    let mut pieces: HashMap<usize, usize> = HashMap::new();
    for &member in found.iter().flat_map(OwnerMatch::owners) {
        *pieces.entry(member).or_default() += 1;
    }
    for (owner, work) in found.iter_mut().zip(class_work) {
        let member = match *owner {
            OwnerMatch::ByNameLine(at) if pieces[&at] > 1 => at,
            OwnerMatch::Unknown if work.is_named_by_hand => {
                match Vec::from_iter(students_in(&work.id, matcher))[..] {
                    [at] if pieces.contains_key(&at) => at,
                    _ => continue,
                }
            }
            _ => continue,
        };
        *owner = OwnerMatch::SecondPiece(member);
    }
}
