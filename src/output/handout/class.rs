//! A handout for each student of a roster.

use super::{HandoutError, Owner, Printouts, worksheet};
use crate::base::text::one_line;
use crate::course::roster::{Member, Roster};
use crate::grading::marksheet::shared_puzzles;
use crate::grading::rubric::{Rubric, VariantError};
use crate::output::report::summary::sharing;
use rayon::prelude::*;

/// Calls `hand_out` with each student and their own rubric. Returns the class's files to print, and the notes for
/// the instructor, with those that `hand_out` returned.
pub fn for_class<E: From<HandoutError> + From<VariantError> + Send>(
    rubric: &Rubric,
    roster: &Roster,
    with_key: bool,
    hand_out: impl Fn(&Rubric, Owner) -> Result<Vec<String>, E> + Sync,
) -> Result<(Printouts, Vec<String>), E> {
    let folders = roster.folders();
    let ids: Vec<&str> = roster.members.iter().map(|member| member.id.as_str()).collect();
    let variants = rubric.variants(&ids)?;
    let starts = variants
        .starts
        .iter()
        .map(|own| own.as_deref().map_err(Clone::clone))
        .collect::<Result<Vec<_>, _>>()?;
    if rubric.is_seeded() {
        // Nothing is saved unless every student's questions can be asked.
        let failure = (0..ids.len()).into_par_iter().find_map_first(|at| variants.rubric_of(at).err());
        failure.map_or(Ok(()), Err)?;
    }
    // Students who have the same puzzles have one key.
    let has_one_sheet = with_key && !rubric.is_seeded();
    let one = |(at, Member { id, name, .. }): (usize, &Member)| {
        let own = rubric.is_seeded().then(|| variants.rubric_of(at)).transpose()?;
        let mut notes = hand_out(own.as_ref().unwrap_or(rubric), Owner { id, name, file: &folders[at] })?;
        // A search may miss the optimum from only some of the starts.
        notes.extend(
            own.iter().flat_map(Rubric::warnings).map(|warning| format!("For {}: {warning}", one_line(id))),
        );
        // Classmates see the sheet, so it has an id only where the name is not enough.
        let name = match roster.members.iter().filter(|other| other.name == *name).count() {
            _ if name.is_empty() => id.clone(),
            1 => name.clone(),
            _ => format!("{name} ({id})"),
        };
        let sheet =
            (!has_one_sheet).then(|| worksheet::sheet(own.as_ref().unwrap_or(rubric), &name, with_key));
        Ok((sheet.transpose()?.unwrap_or_default(), notes))
    };
    let each: Vec<Result<_, E>> = roster.members.par_iter().enumerate().map(one).collect();
    let (sheets, notes): (String, Vec<Vec<String>>) = each.into_iter().collect::<Result<_, E>>()?;
    let printouts =
        if has_one_sheet { Printouts::new(rubric, true)? } else { Printouts::of_sheets(rubric, &sheets) };
    let mut notes = notes.concat();
    notes.sort();
    notes.dedup();
    let shared = sharing(&shared_puzzles(ids.into_iter().zip(starts)), "a class run's report.html");
    notes.extend(shared.lines().map(str::to_owned));
    Ok((printouts, notes))
}
