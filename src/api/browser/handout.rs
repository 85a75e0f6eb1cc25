//! What the teacher gives to students.

use super::files::{Host, ZipDownload, download, read_optional};
use super::problem::Problem;
use super::protocol::HandoutRequest;
use crate::api::{Rubric, read_roster_for};
use crate::grading::rubric::copy;
use crate::output::handout::{Handout, HandoutError, Owner, Printouts, check_secrecy, for_class};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// Writes a zip of what `grade handout` writes, or the one file that is asked for, and returns the notes for the teacher.
pub fn write(
    host: &'static dyn Host,
    rubric: &Rubric,
    request: &HandoutRequest,
) -> Result<Vec<String>, Problem> {
    check_is_original(rubric)?;
    let roster = read_optional(host, request.roster.as_ref())?;
    let roster = read_roster_for(rubric, roster.as_ref(), &request.choices.named_roster_columns())?;
    let only = Printouts::FILES.iter().position(|name| Some(*name) == request.only.as_deref());
    let zip = only.is_none().then(|| Mutex::new(ZipDownload::new(host)));
    let hand_out = |own: &_, owner: Option<Owner>| -> Result<Vec<String>, Problem> {
        let Some(zip) = &zip else { return Ok(Vec::new()) };
        let handout = Handout::new(own, owner, request.key)?;
        let folder = owner.map_or(String::new(), |owner| format!("{}/", owner.file));
        let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
        for (name, bytes) in Handout::FILES.iter().zip(&handout.files) {
            zip.add(&format!("{folder}{name}"), false, |out| out.write_all(bytes))?;
        }
        Ok(handout.notes)
    };
    let (Printouts(printouts), notes) = match roster {
        Some(roster) => {
            let done = AtomicUsize::new(0);
            for_class(rubric, &roster, request.key, |own, owner| {
                host.progress(done.fetch_add(1, Relaxed) + 1, roster.members.len());
                hand_out(own, Some(owner))
            })?
        }
        None => (Printouts::new(rubric, request.key)?, hand_out(rubric, None)?),
    };
    if let Some(zip) = zip {
        let mut zip = zip.into_inner().unwrap_or_else(PoisonError::into_inner);
        for (name, text) in Printouts::FILES.iter().zip(&printouts) {
            zip.add(name, false, |out| out.write_all(text.as_bytes()))?;
        }
        zip.finish()?;
    } else if let Some(at) = only {
        download(host, |out| out.write_all(printouts[at].as_bytes()))?;
    }
    Ok(notes)
}

/// Returns the copy of the rubric that goes into the students' page.
pub fn students_rubric(rubric: &Rubric) -> Result<String, Problem> {
    if rubric.is_seeded() {
        return Err(Problem::new(
            "Each student has a puzzle of their own, so one page cannot serve them all. Give out a handout for each student. They can open its rubric.toml in this page.",
        ));
    }
    check_secrecy(rubric)?;
    Ok(copy::for_students(rubric).map_err(HandoutError::from)?)
}

fn check_is_original(rubric: &Rubric) -> Result<(), Problem> {
    match rubric.is_copy {
        true => Err(Problem::new("This is the students' copy of a homework. Open your own file.")),
        false => Ok(()),
    }
}
