//! `report.html`. The types of its data are in `page_data.rs`.

use super::page_data::{
    CommonMistake, Marking, ReportAnswer, ReportQuestion, ReportReplay, ReportRun, ReportScan, ReportSet,
    ReportStudent,
};
use super::page_marks::{fingerprints, marking};
use super::{Results, scans};
use crate::base::fingerprint::Fingerprint;
use crate::base::points::Points;
use crate::grading::marksheet::{
    Answer, Column, Disclosure, Marksheet, ReplayWindow, RouteFacts, Student, Verdict,
};
use crate::intake::submission::Scan;
use crate::output::page::{HtmlPage, REPORT, SETS};
use crate::puzzle::{Metric, Tile};
use hashbrown::{DefaultHashBuilder, HashMap};
use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::io::{self, Write};

const PAGE: HtmlPage = HtmlPage {
    // The scans beside the report. Browsers differ on whether `'self'` covers files on disk.
    sources: "img-src data: 'self' file:; frame-src 'self' file:",
    script_sources: "",
    folder: &REPORT,
    uses: &[],
};
/// Only a class that has sets gets the scripts that plot them.
const PAGE_WITH_SETS: HtmlPage = HtmlPage { folder: &SETS, uses: &[&REPORT], ..PAGE };
const COMMON_MISTAKES: usize = 3;

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let page =
        if results.book.columns.iter().any(|column| column.set.is_some()) { PAGE_WITH_SETS } else { PAGE };
    page.write(out, &format!("{}: class report", results.book.rubric.title), |out| {
        write_report_data(out, results)
    })
}

/// Writes the JSON that `ReportData` describes, one answer or student at a time.
pub fn write_report_data(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let run = serde_json::to_string(&report_run(results))?;
    write!(out, "{{\"run\":{run},\n\"answers\":[")?;
    let answer_indexes = write_answers(out, results)?;
    out.write_all(b"],\n\"students\":[")?;
    write_students(out, results, &answer_indexes)?;
    out.write_all(b"]}")
}

/// Writes each distinct answer once, because most answers of a large class are the same few.
/// Returns, for each student and question in turn, the index of the answer among those written.
fn write_answers(out: &mut dyn Write, &Results { book, marked, .. }: &Results) -> io::Result<Vec<usize>> {
    let entry_at = |(row, at): (usize, usize), file| {
        let student = &book.students[row];
        let (column, answer) = (&book.columns_of(student)[at], &student.answers[at]);
        report_answer(file, column, answer, marking(marked.answers.get(&(row, at)), student, column, answer))
    };
    // By the hash of each line that was written: its index, and its student and question.
    let (mut written, hasher) = (HashMap::new(), DefaultHashBuilder::default());
    // Each question's latest right answer, with its index. To compare with it is quicker than to serialise.
    let mut last_right = Vec::from_iter(book.columns.iter().map(|_| None));
    let mut indexes = Vec::with_capacity(book.students.len() * book.columns.len());
    let (mut line, mut count) = (Vec::new(), 0);
    for (row, student) in book.students.iter().enumerate() {
        let file = file_of(student);
        for (at, last_right) in last_right.iter_mut().enumerate() {
            let entry = entry_at((row, at), file);
            if let Some((_, index)) = last_right.as_ref().filter(|(last, _)| *last == entry) {
                indexes.push(*index);
                continue;
            }
            line.clear();
            serde_json::to_writer(&mut line, &entry)?;
            let (mut index, first, its_file) =
                *written.entry(hasher.hash_one(&line)).or_insert((count, (row, at), file));
            if index == count || entry_at(first, its_file) != entry {
                out.write_all(if count == 0 { b"\n" } else { b",\n" })?;
                out.write_all(&line)?;
                (index, count) = (count, count + 1);
            }
            if entry.verdict == Verdict::Correct {
                *last_right = Some((entry, index));
            }
            indexes.push(index);
        }
    }
    Ok(indexes)
}

fn write_students(out: &mut dyn Write, results: &Results, answer_indexes: &[usize]) -> io::Result<()> {
    let book = results.book;
    let mut line = Vec::new();
    let students = book.students.iter().zip(answer_indexes.chunks(book.columns.len()));
    for (at, (student, answers)) in students.enumerate() {
        line.clear();
        line.extend(if at == 0 { "\n" } else { ",\n" }.bytes());
        serde_json::to_writer(&mut line, &report_student(results, at, student, answers))?;
        out.write_all(&line)?;
    }
    Ok(())
}

fn report_run<'a>(&Results { book, changes, marked, .. }: &Results<'a>) -> ReportRun<'a> {
    ReportRun {
        rubric: &book.rubric,
        max: book.max(),
        record: marked.record.id.to_string(),
        mean: book.mean().map(|(mean, _)| mean),
        questions: (0..book.columns.len()).map(|at| report_question(book, at)).collect(),
        warnings: &book.warnings,
        changes: &changes.students,
        shared: book.shared_puzzles(),
        unused: book.all_unused().collect(),
    }
}

fn report_student<'a>(
    &Results { book, marked, feedback_files, .. }: &Results<'a>,
    at: usize,
    student: &'a Student,
    answers: &'a [usize],
) -> ReportStudent<'a> {
    let report_scan = |(scan, file): (&'a Scan, _)| ReportScan {
        path: &scan.path,
        file,
        media_type: scan.format.map(|format| format.media_type),
    };
    let mut keys = String::with_capacity(20 * answers.len());
    marked.record.subject.students[at].keys.iter().for_each(|key| key.push_digits(&mut keys));
    ReportStudent {
        id: &student.id,
        name: student.name.as_deref(),
        email: student.email.as_deref(),
        status: student.status,
        receipt: &student.receipt,
        file: file_of(student),
        score: student.score(),
        pending: student.pending(),
        notes: &student.notes,
        answers,
        keys,
        fingerprints: fingerprints(book, student),
        scans: scans::named(student, &feedback_files[at]).map(report_scan).collect(),
    }
}

fn report_question(book: &Marksheet, at: usize) -> ReportQuestion<'_> {
    let column = &book.columns[at];
    ReportQuestion {
        id: &column.id,
        prompt: &column.prompt,
        max: column.max,
        extra: column.extra,
        is_essay: column.is_essay,
        is_void: column.is_void,
        mean: book.mean_of(at),
        right: column.right_answer.as_deref(),
        columns: column.layout().map(|(columns, _)| columns),
        goal: column.layout().map(|(_, goal)| goal.cells()),
        source: column.set.as_ref().map(|set| set.source),
        costs_tile: column.set.as_ref().is_some_and(|set| set.metric == Metric::Tile),
        writing: column.writing,
        start: route_start(column).filter(|_| !column.is_seeded),
        mistakes: common_mistakes(book, at),
    }
}

fn route_start(column: &Column) -> Option<&[Tile]> {
    column.writing.and(column.puzzle.as_ref()).map(|puzzle| puzzle.start.cells())
}

/// Returns the most common wrong answers to a question, the commonest first.
fn common_mistakes(book: &Marksheet, question: usize) -> Vec<CommonMistake<'_>> {
    let mut groups: HashMap<(Option<Fingerprint>, &str), CommonMistake> = HashMap::new();
    for (at, student) in book.students.iter().enumerate().filter(|(_, student)| student.status.is_counted()) {
        let answer = &student.answers[question];
        if let (Verdict::Wrong | Verdict::Partial, Some(read)) = (answer.verdict, answer.read.as_deref()) {
            let first = CommonMistake { read, count: 0, student: at };
            groups.entry((answer.identity, read)).or_insert(first).count += 1;
        }
    }
    let mut mistakes = Vec::from_iter(groups.into_values());
    mistakes.sort_unstable_by_key(|mistake| (Reverse(mistake.count), mistake.student));
    mistakes.truncate(COMMON_MISTAKES);
    mistakes
}

/// Returns the student's file or folder, from the place of their first answer: `ada` for
/// `ada/route.txt, line 2`, and `ada.txt` for `ada.txt, line 2`. For a cell, it is the row.
fn file_of(student: &Student) -> &str {
    let place = student.answers.iter().find_map(|answer| answer.place.as_deref()).unwrap_or_default();
    let row = place.contains(", row ").then(|| place.find(", column").unwrap_or(place.len()));
    place.find('/').or(row).or(place.find(", line")).map_or("", |end| &place[..end])
}

fn report_answer<'a>(
    file: &str,
    column: &'a Column,
    answer: &'a Answer,
    marking: Option<Marking<'a>>,
) -> ReportAnswer<'a> {
    let place = answer.place.as_deref();
    let after_file = place.and_then(|place| place.strip_prefix(file));
    ReportAnswer {
        verdict: answer.verdict,
        score: answer.score,
        pending: answer.pending,
        proposal: answer.proposal,
        automatic_score: automatic_score(answer),
        reasons: answer.reasons_at(Disclosure::Instructor),
        text: &answer.text,
        read: answer.read.as_deref(),
        is_described: answer.is_read_described,
        place: after_file.or(place),
        after_file: after_file.is_some(),
        prompt: column.is_seeded.then_some(&column.prompt),
        right: column.right_answer.as_deref().filter(|_| column.is_seeded),
        reading: answer.reading.as_deref(),
        start: route_start(column).filter(|_| column.is_seeded),
        doubtful: answer.doubtful.as_deref(),
        aside: answer.feedback.aside.as_deref(),
        replay: answer.route.as_deref().and_then(report_replay),
        marking,
        set: answer.set.as_deref().map(|set| ReportSet {
            endings: set.endings.iter().map(|(ending, runs)| (ending.name(), *runs)).collect(),
            rows: &set.by_optimum,
        }),
    }
}

fn automatic_score(answer: &Answer) -> Option<Points> {
    let (verdict, score) = match &answer.mark {
        Some(mark) => (mark.automatic_verdict, mark.automatic_score),
        None => (answer.verdict, answer.proposal.unwrap_or(answer.score)),
    };
    (!matches!(verdict, Verdict::Pending | Verdict::Undecided)).then_some(score)
}

/// Returns a route's replay as the report's scripts take it.
pub fn replay_json(route: &RouteFacts) -> Option<serde_json::Value> {
    serde_json::to_value(report_replay(route)?).ok()
}

fn report_replay(route: &RouteFacts) -> Option<ReportReplay<'_>> {
    let ReplayWindow { skipped, board, slides, fault, illegal } = route.window.as_ref()?;
    Some(ReportReplay {
        outcome: route.outcome,
        moves: route.moves?,
        skipped: *skipped,
        board: board.cells(),
        slides: slides.iter().map(|slide| slide.cells()).collect(),
        fault: *fault,
        illegal: illegal.as_deref(),
    })
}
