//! Moodle: `Ada Lovelace_77_assignsubmission_file/route.txt`, and the grading worksheet.

use super::attempts::{latest, with_item};
use super::layout::{MarkColumn, RosterLayout, Stage, column, is_decimal, number};
use super::{Download, DownloadError, DownloadHints, IdScope, Platform, is_number, parse_names};
use crate::base::spreadsheet::Record;
use crate::base::text::fold;
use crate::intake::submission::{FolderItem, StudentWork};

pub const PLATFORM: Platform = Platform { name: "Moodle", ids: IdScope::Assignment, download, layout };

/// Moodle's words in English, German, French, Spanish, Portuguese, Italian and Dutch, folded.
const PARTICIPANT: &[&str] = &["participant", "teilnehmerin", "participante", "partecipante", "deelnemer"];
const STATUS: &[&str] = &["status", "statut", "estado", "stato"];
const GROUP: &[&str] = &["group", "gruppe", "groupe", "grupo", "gruppo", "groep"];
const GRADE: &[&str] =
    &["grade", "bewertung", "note", "calificación", "nota", "valutazione", "cijfer", "beoordeling"];
const SUBMISSION: &[&str] = &[
    "(submission)",
    "(Abgabe)",
    "(travail remis)",
    "(entrega)",
    "(envio)",
    "(submissão)",
    "(consegna)",
    "(inzending)",
];
const SUBMITTED: &[&str] =
    &["Submitted", "Zur Bewertung abgegeben", "Remis", "Enviado", "Consegnato", "Ingestuurd"];
const NO_SUBMISSION: &[&str] = &[
    "No submission",
    "Keine Abgabe",
    "Neue Abgabe",
    "Pas de travail remis",
    "Non remis",
    "Sin entrega",
    "No entregado",
    "Nenhum envio",
    "Nessuna consegna",
    "Geen inzending",
];
const REOPENED: &[&str] =
    &["Reopened", "Erneut geöffnet", "Rouvert", "Reabierto", "Reaberto", "Riaperto", "Heropend"];
const SCALE: &[&str] = &["scale", "skala", "bewertungsskala", "barème", "escala", "scala", "schaal"];
const NO: &[&str] = &["No", "Nein", "Non", "Não", "Nee"];
const LATE: &[&str] = &[" late", " zu spät", " später", " después", " atrasado", " in ritardo", " laat"];

/// Parses an entry's name: `Ada Lovelace_77_assignsubmission_file_route.txt` gives Ada Lovelace with the id
/// 77, and `route.txt`.
fn parse(entry: &str) -> Option<(StudentWork, &str)> {
    let (who, rest) = entry.split_once("_assignsubmission_")?;
    // The default group, of students who are in no other, has no number.
    let (name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, who));
    let name = Some(name.to_owned()).filter(|name| !PARTICIPANT.contains(&&*fold(name)));
    let file = rest.split_once('_').map_or("", |(_, file)| file);
    Some((StudentWork { id: id.to_owned(), name, ..StudentWork::default() }, file))
}

fn download(items: &[FolderItem], _: &DownloadHints) -> Result<Download, DownloadError> {
    let (files, mut download) = parse_names(items, parse);
    download.class.class_work =
        latest(files.into_iter().map(|((who, file), item)| with_item(who, item.clone(), file)));
    Ok(download)
}

/// The digits at the end of a cell: `Participant 77` gives `77`.
fn participant_number(cell: &str) -> &str {
    &cell[cell.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]
}

/// Whether a status such as `Submitted for grading - 2 hours late` says that the work was late. `None` if it
/// does not say that work was handed in.
fn is_late(status: &str) -> Option<bool> {
    let is_late = |part: &str| {
        part.starts_with("En retard de") || LATE.iter().any(|late| part.trim_end().ends_with(late))
    };
    let late = status.split(" - ").any(is_late);
    (late || SUBMITTED.iter().any(|word| status.starts_with(word))).then_some(late)
}

/// Parses a status: `No submission - Extension granted until: 9 May 2027` gives `Extended`. In every
/// language, only a draft's first part ends in brackets, and only an extension has a year.
fn stage(status: &str) -> Stage {
    let state = status.split(" - ").next().unwrap_or_default().trim();
    let has_year = status.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == 4);
    match state {
        _ if state.ends_with([')', '）']) => Stage::Draft,
        _ if REOPENED.contains(&state) => Stage::Reopened,
        _ if is_late(status).is_some() => Stage::Closed,
        _ if has_year => Stage::Extended,
        _ if state.is_empty() || NO_SUBMISSION.contains(&state) => Stage::Closed,
        _ => Stage::Unknown,
    }
}

/// Finds a worksheet's column of `Participant 77`. It is the first, unless someone has moved it.
fn participant_column(headings: &Record, rows: &[Record]) -> Option<usize> {
    let first = rows.first()?;
    let has_dates = headings.cells.iter().filter(|heading| heading.ends_with(')')).count() >= 2;
    (0..headings.cells.len()).find(|&at| {
        let word = |row: &Record| fold(row.cell(at).trim_end_matches(|c: char| c.is_ascii_digit()));
        let is_known = PARTICIPANT.contains(&&*word(first));
        let is_likely = match at {
            0 => is_known || (has_dates && !word(first).is_empty()),
            _ => is_known && (has_dates || fold(headings.cell(at)) == "identifier"),
        };
        is_likely
            && rows.iter().all(|row| !participant_number(row.cell(at)).is_empty() && word(row) == word(first))
    })
}

/// Recognises a grading worksheet. Its headings are in the instructor's language. The
/// grade's column is the one before the maximum or the scale, which is the same in every row. Its heading counts
/// only where the columns were moved, since one language's word for a grade is another's for a remark.
fn layout(headings: &Record, rows: &[Record]) -> Option<RosterLayout> {
    let (id, first) = (participant_column(headings, rows)?, rows.first()?);
    let is_constant = |at: usize| rows.iter().all(|row| row.cell(at) == first.cell(at));
    let is_max = |at: usize| is_constant(at) && number(first.cell(at)).is_some();
    // A scale's cell has a line for each of its words.
    let is_scale = |at: usize| {
        SCALE.contains(&&*fold(headings.cell(at))) || (is_constant(at) && first.cell(at).contains('\n'))
    };
    let holds_marks =
        |at: usize| rows.iter().all(|row| row.cell(at).is_empty() || number(row.cell(at)).is_some());
    // The times of change are followed by typed answers and feedback, which may be numbers too.
    let is_time = |at: &usize| headings.cell(*at).ends_with([')', '）']);
    let last_time = (2..headings.cells.len()).rfind(is_time).filter(|&at| at > 4);
    let end =
        last_time.and_then(|last| (5..last).rfind(is_time)).or(last_time).unwrap_or(headings.cells.len());
    let candidates = || 2..end.saturating_sub(1);
    let before_max = candidates()
        .rfind(|&at| is_max(at + 1) && is_decimal(first.cell(at + 1)))
        .or_else(|| candidates().rfind(|&at| is_max(at + 1) && holds_marks(at)))
        .or_else(|| candidates().find(|&at| is_scale(at + 1)));
    let grade =
        column(headings, &["grade"]).or(before_max.filter(|_| id == 0)).or(column(headings, GRADE))?;
    let status = column(headings, STATUS);
    let max_at = column(headings, &["maximumgrade"]).unwrap_or(grade + 1);
    let max = number(first.cell(max_at)).filter(|_| is_max(max_at));
    let email = column(headings, &["emailaddress"])
        .or_else(|| (2..grade).find(|&at| rows.iter().any(|row| row.cell(at).contains('@'))));
    // With anonymous marking there is no name.
    let name = column(headings, &["fullname"])
        .or(Some(id + 1).filter(|&at| at < grade && ![status, email].contains(&Some(at))));
    let group = column(headings, GROUP);
    // In an unknown language, the status is taken to be the last column before the grade.
    let last = (2..grade).rfind(|&at| ![email, group].contains(&Some(at)));
    let stage_at = status.or(last.filter(|_| !GRADE.contains(&&*fold(headings.cell(grade)))));
    // "Grade can be changed" follows the maximum, or the marking workflow's state.
    let changeable = column(headings, &["gradecanbechanged"]).map_or([grade + 2, grade + 3], |at| [at; 2]);
    let stage = move |row: &Record| match changeable.iter().any(|&at| NO.contains(&row.cell(at))) {
        true => Stage::Locked,
        false => stage_at.map_or(Stage::Closed, |at| stage(row.cell(at))),
    };
    Some(RosterLayout {
        bare_id: participant_number,
        name: Vec::from_iter(name),
        email,
        group,
        stage: Box::new(stage),
        submitted: headings
            .cells
            .iter()
            .position(|heading| SUBMISSION.iter().any(|end| heading.ends_with(end))),
        late: status.map(|at| (at, is_late as _)),
        marks: vec![MarkColumn { at: grade, title: headings.cell(grade).to_owned(), max }],
        own_column: Some(grade),
        is_for_import: true,
        caps: true,
        has_scale: is_scale(grade + 1) || column(headings, &["scale"]).is_some(),
        ..RosterLayout::usual(headings, vec![id])
    })
}
