//! Gradescope: `submission_501/route.txt`, and `submission_metadata.yml` to say whose it is.

use super::attempts::{latest, with_item};
use super::layout::{RosterLayout, column, columns, number};
use super::{Download, DownloadError, DownloadHints, IdScope, Platform};
use crate::base::spreadsheet::Record;
use crate::base::text::{join, quote};

use crate::intake::submission::{FolderItem, Receipt, StudentWork};
use jiff::civil::DateTime;
use std::collections::{HashMap, HashSet};
use yaml_rust2::parser::{Event, Parser};

pub const PLATFORM: Platform = Platform { name: "Gradescope", ids: IdScope::Public, download, layout };

const LIST: &str = "submission_metadata.yml";

/// Splits the metadata file into each submission's folder name, with the YAML of its `:submitters:` and
/// `:created_at:`. The rest is skipped: it holds earlier graders' output, and is not always valid YAML.
fn entries(list: &str) -> Vec<(&str, String)> {
    let (mut entries, mut is_wanted) = (Vec::<(&str, String)>::new(), false);
    for line in list.lines() {
        if let Some(folder) = line.trim_end().strip_suffix(':').filter(|_| !line.starts_with(' ')) {
            entries.push((folder.trim_matches(['"', '\'']), String::new()));
            is_wanted = false;
        } else if let Some(key) = line.strip_prefix("  :") {
            is_wanted = key.starts_with("submitters:") || key.starts_with("created_at:");
        }
        if let Some((_, text)) = entries.last_mut().filter(|_| is_wanted && line.starts_with(' ')) {
            text.extend([line, "\n"]);
        }
    }
    entries
}

/// The keys and scalar values of every mapping in `yaml`, innermost first: `{a: {b: 007}, c: x}` gives
/// `{b: 007}` and `{c: x}`. Values stay text, so that `007` keeps its zeros.
fn mappings(yaml: &str) -> Option<Vec<HashMap<String, String>>> {
    let mut parser = Parser::new_from_str(yaml);
    let (mut open, mut done) = (Vec::new(), Vec::new());
    // The key whose value comes next.
    let mut key = None;
    loop {
        match parser.next_token().ok()?.0 {
            Event::StreamEnd => return Some(done),
            Event::MappingStart(..) => open.push(HashMap::new()),
            Event::MappingEnd => done.push(open.pop()?),
            Event::Scalar(text, _, _, tag) => match key.take() {
                None => key = Some(text),
                Some(_)
                    if tag.is_some_and(|tag| tag.suffix == "binary")
                        || ["", "~", "null"].contains(&&*text) => {}
                Some(key) => drop(open.last_mut()?.insert(key, text)),
            },
            _ => key = None,
        }
    }
}

/// The time in ISO form: `2026-03-02 02:52:07.938335000 Z` gives `2026-03-02T02:52:07Z`.
fn iso_time(time: &str) -> Option<String> {
    let (local, zone) = time.rsplit_once(' ')?;
    let local = DateTime::strptime("%F %T%.f", local).ok()?;
    Some(format!("{}{zone}", local.strftime("%FT%T")))
}

/// The students who handed in one submission, from its YAML.
fn submitters(folder: &str, yaml: &str) -> Vec<StudentWork> {
    let mut people = mappings(yaml).unwrap_or_default();
    // The last mapping is the submission itself, and the others are its submitters.
    let created_at = people.pop().and_then(|mut entry| entry.remove(":created_at"));
    let submitted = created_at.map(|time| iso_time(&time).unwrap_or(time));
    let group =
        (people.len() > 1).then(|| join(people.iter().filter_map(|person| person.get(":name")), ", "));
    let student_work = |mut person: HashMap<String, String>| {
        let (name, email) = (person.remove(":name"), person.remove(":email"));
        let id = person
            .remove(":sid")
            .or(email.clone())
            .unwrap_or_else(|| format!("{folder} {}", name.as_deref().unwrap_or_default()));
        let receipt = Receipt { submitted: submitted.clone(), group: group.clone(), ..Receipt::default() };
        StudentWork { id, name, email, receipt, ..StudentWork::default() }
    };
    people.into_iter().map(student_work).collect()
}

fn download(items: &[FolderItem], _: &DownloadHints) -> Result<Download, DownloadError> {
    let mut download = Download::default();
    let Some(list) = items.iter().find(|item| item.name == LIST) else { return Ok(download) };
    let list = list.list_text().map_err(|why| DownloadError::UnreadableList { name: LIST, why })?;
    let folders: HashMap<&str, &FolderItem> = items.iter().map(|item| (&*item.name, item)).collect();
    let (mut parts, mut listed) = (Vec::new(), HashSet::from([LIST]));
    for (folder, yaml) in entries(&list) {
        let people = submitters(folder, &yaml);
        listed.extend((!people.is_empty()).then_some(folder));
        match folders.get(folder) {
            Some(&item) => parts.extend(people.into_iter().map(|who| with_item(who, item.clone(), folder))),
            None => {
                download
                    .class
                    .warnings
                    .push(format!("{LIST} lists {}, which is not in the download.", quote(folder)).into());
                parts.extend(people);
            }
        }
    }
    // Students type their own ids, and two may type the same.
    let mut emails: HashMap<String, HashSet<Option<String>>> = HashMap::new();
    for who in &parts {
        emails.entry(who.id.clone()).or_default().insert(who.email.clone());
    }
    for who in parts.iter_mut().filter(|who| emails[&who.id].len() > 1) {
        who.id = who.email.clone().unwrap_or_else(|| who.id.clone());
    }
    download.others = items.iter().filter(|item| !listed.contains(&*item.name)).cloned().collect();
    let unlisted = download.others.iter().filter(|item| item.name.starts_with("submission_"));
    download.class.warnings.extend(
        unlisted.map(|item| format!("{LIST} does not say who handed in {}.", quote(&item.name)).into()),
    );
    download.class.class_work = latest(parts);
    Ok(Download { is_certain: true, ..download })
}

/// The student who handed in `work`, according to the `submission_metadata.json` of a run on Gradescope. A
/// group's work gets a placeholder id.
pub fn hosted_work(metadata: &str, work: FolderItem) -> StudentWork {
    let metadata: serde_json::Value = serde_json::from_str(metadata).unwrap_or_default();
    let user = metadata["users"].as_array().filter(|users| users.len() == 1).map(|users| &users[0]);
    let field = |key: &str| user?[key].as_str().filter(|text| !text.is_empty()).map(str::to_owned);
    let id = field("sid").or_else(|| field("email")).unwrap_or_else(|| "the submission".into());
    with_item(
        StudentWork { id, name: field("name"), email: field("email"), ..StudentWork::default() },
        work,
        "",
    )
}

fn layout(headings: &Record, rows: &[Record]) -> Option<RosterLayout> {
    let ids = Some(columns(headings, &["sid", "email"])).filter(|ids| ids.len() == 2)?;
    let mut layout = RosterLayout::usual(headings, ids);
    layout.own_column = column(headings, &["totalscore"]);
    for column in &mut layout.marks {
        let is_max = headings.cell(column.at + 1).ends_with("Max Points");
        column.max = rows.iter().find_map(|row| number(row.cell(column.at + 1))).filter(|_| is_max);
    }
    let is_late =
        |lateness: &str| (!lateness.is_empty()).then(|| lateness.contains(|c| ('1'..='9').contains(&c)));
    Some(RosterLayout { late: column(headings, &["latenesshms"]).map(|at| (at, is_late as _)), ..layout })
}
