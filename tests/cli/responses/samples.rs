//! A made-up class, as each tool would export it.

use crate::files::zip;
use crate::support::*;
use serde_json::Value;

pub type Rows = Vec<Vec<String>>;

pub const IDS: [&str; 5] = ["route", "movable", "after", "count", "explain"];
pub const PROMPTS: [&str; 5] = [
    "Give a route from 5 _ 1 / 4 3 2 to the goal.",
    "Which tiles can slide first?",
    "Slide 1 2 3 1 5. Write the board.",
    "In how many ways can the cells be filled?",
    "Explain your score, and why no route is shorter.",
];
pub const RIGHT: [&str; 5] = [SHORTEST, "1, 3, 5", "_ 5 2\n4 1 3", "720", ESSAY];
pub const ESSAY: &str = "I searched, \"layer\" by layer.\ncount: 3\nroute: none is shorter; 5 < 6";
pub const ROSTER: &str = "id,name,email\n101,Ana Díaz,ana1@example.org\n102,Ana Díaz,ana2@example.org\n\
    103,Zoë Müller,zoe@example.org\n104,李 明,li@example.org\n105,Omar Absent,omar@example.org\n";

pub struct Sample {
    pub id: &'static str,
    pub first: &'static str,
    pub last: &'static str,
    pub email: &'static str,
    pub attempt: usize,
    /// The day in October 2026.
    pub day: usize,
    pub answers: [&'static str; 5],
}

/// The responses in the order of time. Zoë's second is worse than her first, and 李's is better.
pub fn samples() -> Vec<Sample> {
    let sample = |(id, first, last, email), attempt, day, answers| Sample {
        id,
        first,
        last,
        email,
        attempt,
        day,
        answers,
    };
    let (zoe, li) = (("103", "Zoë", "Müller", "zoe@example.org"), ("104", "李", "明", "li@example.org"));
    vec![
        sample(zoe, 1, 2, RIGHT),
        sample(li, 1, 3, ["1 2 4", "1", "5 _ 1 / 4 3 2", "6", "No idea."]),
        sample(("101", "Ana", "Díaz", "ana1@example.org"), 1, 5, RIGHT),
        sample(("102", "Ana", "Díaz", "ana2@example.org"), 1, 8, ["1 2 3", "", "_ 5 2 / 4 1 3", "360", ""]),
        sample(zoe, 2, 9, [LONGER, "1, 3", "_ 5 2\n4 1 3", "720", "Fine."]),
        sample(li, 2, 11, ["12315413253143521", "5 3 1", "_ 5 2 / 4 1 3", "720", "Layers."]),
    ]
}

/// A desk with the rubric and the roster.
pub fn desk() -> Desk {
    let questions = [
        kind("route").with("points", toml::toml! { goal = 5 shortest = 5 }),
        one_point("movable").with("label", "first tiles"),
        one_point("board-after").with("moves", "1 2 3 1 5"),
        one_point("arrangements"),
        one_point("text"),
    ];
    let table = |((id, prompt), keys): ((&str, &str), Keys)| question_table(id, keys.with("prompt", prompt));
    let tables: String = IDS.into_iter().zip(PROMPTS).zip(questions).map(table).collect();
    let desk = Desk::new();
    desk.write("rubric.toml", puzzle_table("main", LESSON_PUZZLE) + &tables).write("roster.csv", ROSTER);
    desk
}

/// Each student's id, status, and every answer's verdict, score and need of review.
pub fn marks(results: &Value) -> Vec<String> {
    let mark =
        |answer: &Value| format!(" {}:{}:{}", text(&answer["verdict"]), answer["score"], answer["review"]);
    let row = |student: &Value| {
        let marks = String::from_iter(items(&student["answers"]).iter().map(mark));
        format!("{} {}{marks}", text(&student["id"]), text(&student["status"]))
    };
    items(&results["students"]).iter().map(row).collect()
}

/// The marks of the samples' latest answers, handed in as folders.
pub fn marks_from_folders() -> Vec<String> {
    let desk = desk();
    for sample in samples() {
        for (id, answer) in IDS.iter().zip(sample.answers) {
            desk.write(&format!("class/{}/{id}.txt", sample.id), answer);
        }
    }
    marks(&desk.grade(&["--roster", "roster.csv"]))
}

/// Builds a table. `about` gives the first cells of a response, split at `|`. `question` gives the headings
/// for the question at an index, and `cells` the cells for an answer to it.
fn table(
    headings: &str,
    about: impl Fn(usize, &Sample) -> String,
    question: impl Fn(usize) -> Vec<String>,
    cells: impl Fn(usize, &str) -> Vec<String>,
) -> Rows {
    let split = |text: &str| Vec::from_iter(text.split('|').map(str::to_owned));
    let mut rows = vec![split(headings).into_iter().chain((0..5).flat_map(question)).collect()];
    for (nth, sample) in samples().iter().enumerate() {
        let answers = sample.answers.iter().enumerate().flat_map(|(at, answer)| cells(at, answer));
        rows.push(split(&about(nth + 1, sample)).into_iter().chain(answers).collect());
    }
    rows
}

fn newest_first(mut rows: Rows) -> Rows {
    rows[1..].reverse();
    rows
}

fn plain(_: usize, answer: &str) -> Vec<String> {
    vec![answer.into()]
}

pub fn google_sheet() -> Rows {
    let about = |_, s: &Sample| format!("10/{}/2026 13:22:26|{}|3 / 14", s.day, s.email);
    table("Timestamp|Email Address|Score", about, |at| vec![PROMPTS[at].into()], plain)
}

pub fn google_download([time, user, total, score, feedback]: [&str; 5]) -> Rows {
    table(
        &format!("{time}|{user}|{total}"),
        |_, s| format!("2026/10/{:02} 1:22:26 PM GMT+2|{}|3.00 / 14", s.day, s.email),
        |at| {
            vec![
                PROMPTS[at].into(),
                format!("{} [{score}]", PROMPTS[at]),
                format!("{} [{feedback}]", PROMPTS[at]),
            ]
        },
        |at, answer| vec![answer.into(), "0.00 / 1".into(), RIGHT[at].into()],
    )
}

pub fn microsoft(headings: &str, [points, feedback]: [&str; 2]) -> Rows {
    let about = |nth, s: &Sample| {
        format!(
            "{}|10/1/26 9:00:00|10/{}/26 13:22:26|{}|{} {}|3|",
            107 - nth,
            s.day,
            s.email,
            s.first,
            s.last
        )
    };
    table(
        headings,
        about,
        |at| {
            vec![
                PROMPTS[at].into(),
                format!("{points} - {}", PROMPTS[at]),
                format!("{feedback} - {}", PROMPTS[at]),
            ]
        },
        |at, answer| vec![answer.into(), "1".into(), RIGHT[at].into()],
    )
}

pub const MOODLE: &str = "Surname|First name|Email address|State|Started on|Completed|Time taken|Grade/10.00";
pub const MOODLE_GERMAN: &str =
    "Nachname|Vorname|E-Mail-Adresse|Status|Begonnen|Beendet|Dauer|Bewertung/10,00";

/// `series` names the columns for the question, the response and the right answer. An empty one is left out.
pub fn moodle(headings: &str, month: &str, series: [&str; 3]) -> Rows {
    let about = |_, s: &Sample| {
        format!(
            "{}|{}|{}|Finished|1 {month} 2026 9:00|{} {month} 2026 13:22|4 mins|2.00",
            s.last, s.first, s.email, s.day
        )
    };
    let shown = |cells: [String; 3]| {
        cells.into_iter().zip(series).filter(|(_, name)| !name.is_empty()).map(|(cell, _)| cell).collect()
    };
    newest_first(table(
        headings,
        about,
        |at| shown(series.map(|name| format!("{name} {}", at + 1))),
        |at, answer| {
            shown([PROMPTS[at], if answer.is_empty() { "-" } else { answer }, RIGHT[at]].map(str::to_owned))
        },
    ))
}

pub fn canvas_classic() -> Rows {
    let about = |_, s: &Sample| {
        format!(
            "{} {}|9{}|{}|A|7|2026-10-{:02} 13:22:26 UTC|{}",
            s.first, s.last, s.id, s.id, s.day, s.attempt
        )
    };
    let mut rows = newest_first(table(
        "name|id|sis_id|section|section_id|submitted|attempt",
        about,
        |at| vec![format!("{}: {}", 55 + at, PROMPTS[at]), "10.0".into()],
        |_, answer| vec![answer.into(), "0.0".into()],
    ));
    rows[0].extend(["n correct", "n incorrect", "score"].map(str::to_owned));
    rows[1..].iter_mut().for_each(|row| row.extend(["1", "4", "1.0"].map(str::to_owned)));
    rows
}

pub fn canvas_new() -> Rows {
    let html = |answer: &str| {
        String::from_iter(answer.lines().map(|line| format!("<p>{}</p>", line.replace('<', "&lt;"))))
    };
    newest_first(table(
        "Name|ID|SectionIDs|SectionNames|Submitted|ElapsedTime|Attempt",
        |_, s| {
            format!(
                "{} {}|{}|7|A|2026-10-{:02} 13:22:26 UTC|00:04:10|{}",
                s.first, s.last, s.id, s.day, s.attempt
            )
        },
        |at| ["ItemID", "ItemType", PROMPTS[at], "EarnedPoints", "Status"].map(str::to_owned).into(),
        |_, answer| vec!["55".into(), "essay".into(), html(answer), "0".into(), "Graded".into()],
    ))
}

pub fn typed() -> Rows {
    let headings = ["Route", "First tiles", "Q3", "4. count (1 point)", "Explain"];
    let about = |nth, s: &Sample| format!("{nth}|{}|{}, {}", s.id, s.last, s.first);
    let mut rows = table("No.|Student ID|Name", about, |at| vec![headings[at].into()], plain);
    let attempts = ["Attempt".into()].into_iter().chain(samples().into_iter().map(|s| s.attempt.to_string()));
    rows.iter_mut().zip(attempts).for_each(|(row, attempt)| row.push(attempt));
    rows.splice(0..0, [vec!["Class 7b, homework 2".into()], vec![String::new(); 2]]);
    rows
}

pub fn csv(rows: &Rows, delimiter: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).delimiter(delimiter).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

/// Each sheet has a name, which begins with `.` if it is hidden. A cell such as `n:17` is a number, and
/// `d:46297.5` a date.
pub fn workbook(sheets: &[(&str, &Rows)]) -> Vec<u8> {
    let cell = |text: &String| match text.split_at_checked(2) {
        Some(("n:", number)) => format!("<c><v>{number}</v></c>"),
        Some(("d:", day)) => format!("<c s='1'><v>{day}</v></c>"),
        _ => format!(
            "<c t='inlineStr'><is><t>{}</t></is></c>",
            text.replace('&', "&amp;").replace('<', "&lt;")
        ),
    };
    let relation = |id: usize, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!("<Relationship Id='r{id}' Type='{kinds}/{kind}' Target='{target}'/>")
    };
    let (mut parts, mut listed, mut relations) = (Vec::new(), String::new(), String::new());
    for (at, (name, rows)) in sheets.iter().enumerate() {
        let rows = String::from_iter(
            rows.iter().map(|row| format!("<row>{}</row>", String::from_iter(row.iter().map(cell)))),
        );
        parts.push((
            format!("xl/worksheets/{at}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
        let state = if name.starts_with('.') { "hidden" } else { "visible" };
        listed += &format!("<sheet name='{name}' state='{state}' r:id='r{at}'/>");
        relations += &relation(at, "worksheet", &format!("worksheets/{at}.xml"));
    }
    let styles = "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='22'/></cellXfs></styleSheet>";
    parts.extend([
        (
            "_rels/.rels".into(),
            format!("<Relationships>{}</Relationships>", relation(0, "officeDocument", "xl/workbook.xml")),
        ),
        ("xl/workbook.xml".into(), format!("<workbook xmlns:r='r'><sheets>{listed}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{relations}</Relationships>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    zip(&Vec::from_iter(parts.iter().map(|(name, content)| (name.as_str(), content))))
}

/// Parses rows whose cells are split at `|`.
pub fn rows(text: &str) -> Rows {
    text.lines().map(|line| line.split('|').map(str::to_owned).collect()).collect()
}
