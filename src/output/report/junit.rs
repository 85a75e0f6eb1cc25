//! `junit.xml`: a suite for each student. Students may see it, so it shows only what the rubric's
//! `disclosure` allows.

use crate::base::text::{clip, one_line, printable};
use crate::grading::marksheet::{Answer, Column, Marksheet, PartResult, Status, Student, Verdict};
use junit_report::{Duration, OffsetDateTime, Report, TestCase, TestResult, TestSuite};
use std::collections::HashSet;
use std::io::{self, Write};

/// How a test case is reported.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CaseOutcome {
    Pass,
    Failure,
    Error,
    Skipped(SkipReason),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SkipReason {
    Pending,
    ExtraCredit,
    AfterFailure,
    Excused,
    Void,
}

/// Returns the outcomes of an answer's test cases. A route has a case for each part, and any other
/// answer has one.
fn case_outcomes(student: &Student, column: &Column, answer: &Answer) -> Vec<CaseOutcome> {
    let cases = column.parts.len().max(1);
    let results = answer.parts();
    // If every part passed but a person lowered the mark, the last part is the one that fails.
    let first_lost = results
        .map_or(0, |parts| parts.iter().position(|part| *part != PartResult::Passed).unwrap_or(cases - 1));
    let outcome = |at: usize| match answer.verdict {
        _ if student.status == Status::Excused => CaseOutcome::Skipped(SkipReason::Excused),
        _ if column.is_void => CaseOutcome::Skipped(SkipReason::Void),
        Verdict::Correct => CaseOutcome::Pass,
        Verdict::Pending => CaseOutcome::Skipped(SkipReason::Pending),
        _ if at < first_lost => CaseOutcome::Pass,
        _ if at > first_lost && results.is_some_and(|parts| parts[at] == PartResult::Passed) => {
            CaseOutcome::Pass
        }
        _ if answer.verdict == Verdict::Undecided
            && results.is_none_or(|parts| parts[at] == PartResult::Undecided) =>
        {
            CaseOutcome::Error
        }
        _ if column.extra => CaseOutcome::Skipped(SkipReason::ExtraCredit),
        _ if at > first_lost && results.is_none_or(|parts| parts[at] != PartResult::Failed) => {
            CaseOutcome::Skipped(SkipReason::AfterFailure)
        }
        _ => CaseOutcome::Failure,
    };
    (0..cases).map(outcome).collect()
}

/// Returns whether `junit.xml` would contain a failed test case.
pub fn has_failure(book: &Marksheet) -> bool {
    let fails = |student| {
        book.answers(student)
            .any(|(column, answer)| case_outcomes(student, column, answer).contains(&CaseOutcome::Failure))
    };
    book.students.iter().any(fails)
}

/// Makes a student's text safe for the report. junit-report does not escape `]]>`, which would end a
/// CDATA section, and GitLab and Azure take `[[ATTACHMENT|…]]` for a command.
fn sanitized(text: &str) -> String {
    let text = printable(text);
    if memchr::memchr2(b'[', b']', text.as_bytes()).is_some() {
        text.replace("]]>", "]] >").replace("[[ATTACHMENT", "[ [ATTACHMENT")
    } else {
        text.into_owned()
    }
}

pub fn write(out: &mut dyn Write, book: &Marksheet) -> io::Result<()> {
    out.write_all(b"<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<testsuites>\n")?;
    let (mut taken, mut xml) = (HashSet::new(), Vec::new());
    for (number, student) in book.students.iter().enumerate() {
        // Jenkins splits a class name at its dots, and GitLab drops cases that share one.
        let plain = sanitized(&one_line(&student.id)).replace('.', "_");
        let mut names = (1..).map(|n| if n == 1 { plain.clone() } else { format!("{plain}~{n}") });
        let class = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
        // junit-report holds a whole report in memory. To stream the class, write a report for each
        // student and copy the `<testsuite>` element out of it, with a new id.
        let mut report = Report::new();
        report.add_testsuite(suite(book, student, &class));
        xml.clear();
        report.write_xml(&mut xml).map_err(io::Error::other)?;
        let first = b"<testsuite id=\"0\"";
        let rest = memchr::memmem::find(&xml, first)
            .and_then(|at| xml[at + first.len()..].strip_suffix(b"</testsuites>"));
        write!(out, "<testsuite id=\"{number}\"")?;
        out.write_all(rest.ok_or_else(|| io::Error::other("junit-report wrote an unknown layout"))?)?;
        out.write_all(b"\n")?;
    }
    out.write_all(b"</testsuites>\n")
}

fn suite(book: &Marksheet, student: &Student, class: &str) -> TestSuite {
    let name = sanitized(&one_line(&student.id));
    let total = student.total().map_or("Excused".into(), |score| {
        format!("Score: {score} of {}; pending: {}", book.max(), student.pending())
    });
    // `TestSuite::new` reads the clock, which WebAssembly lacks.
    let mut suite = TestSuite {
        package: format!("testsuite/{name}"),
        name,
        // Fixed, so that the same input gives the same bytes.
        timestamp: OffsetDateTime::UNIX_EPOCH,
        hostname: "localhost".into(),
        testcases: Vec::with_capacity(2 * student.answers.len()),
        system_out: Some(total),
        system_err: None,
    };
    for (column, answer) in book.answers(student) {
        for (at, outcome) in case_outcomes(student, column, answer).into_iter().enumerate() {
            let name = column
                .parts
                .get(at)
                .map_or_else(|| column.id.clone(), |part| [&column.id, ": ", part.name()].concat());
            let result = result(book, column, answer, outcome);
            let (classname, time) = (Some(class.to_owned()), Duration::ZERO);
            suite.add_testcase(TestCase {
                name,
                time,
                result,
                classname,
                filepath: None,
                system_out: None,
                system_err: None,
            });
        }
    }
    suite
}

fn result(book: &Marksheet, column: &Column, answer: &Answer, outcome: CaseOutcome) -> TestResult {
    let feedback = match outcome {
        CaseOutcome::Pass => return TestResult::Success,
        CaseOutcome::Skipped(SkipReason::Excused) => "The student is excused.".into(),
        CaseOutcome::Skipped(SkipReason::AfterFailure) => {
            "Not judged, since an earlier part of this route failed.".into()
        }
        CaseOutcome::Skipped(SkipReason::ExtraCredit) => {
            format!("Extra credit, not earned in full. {}", answer.feedback_at(book.rubric.disclosure))
        }
        _ => answer.feedback_at(book.rubric.disclosure),
    };
    let feedback = sanitized(&feedback);
    let message = clip(feedback.lines().next().unwrap_or_default(), 300).replace('\t', " ");
    let score = match answer.proposal {
        Some(_) => "pending".into(),
        None => format!("{} of {}", answer.score, column.max),
    };
    let (type_, cause) = (
        answer.verdict.name().to_owned(),
        Some([&feedback, "\nScore for ", &column.id, ": ", &score].concat()),
    );
    match outcome {
        CaseOutcome::Failure => TestResult::Failure { type_, message, cause },
        CaseOutcome::Error => TestResult::Error { type_, message, cause },
        _ => TestResult::SkippedWithCause { type_, message, cause },
    }
}
