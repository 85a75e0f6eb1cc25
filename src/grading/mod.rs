//! Grades one student: finds each question's answer among their files, and marks it.

mod batch;
pub mod columns;
mod grade_question;
mod locate;
pub mod marksheet;
mod pdf;
pub mod question;
mod referral;
pub mod rubric;
mod tally;
pub mod transcript;

pub use batch::{Halt, Installed, Job, NoRunner, RUNS_FOLDER, Run, Runner};
#[cfg(any(fuzzing, test))]
pub use grade_question::judge_text;
pub use locate::is_expected;

use crate::base::fingerprint::Fingerprint;
use crate::grading::marksheet::{
    Answer, Marksheet, Quotation, Receipt, ReviewReason, Status, Student, Unused, Variant, Verdict,
};
use crate::intake::decode::{Allowance, Document};
use crate::reading::route::{MOST_MOVES, most_repeated_moves};

use crate::base::text::natural_order;
use crate::grading::rubric::Rubric;
use crate::intake::submission::{Submission, Unread, UnusedReason};
use locate::{Located, locate, lone_question};

/// Whether the student's sheet was handed out for a start that nobody in this run has.
pub fn has_foreign_start(student: &Student) -> bool {
    student.answers.iter().any(|answer| answer.review == Some(ReviewReason::ForeignStart))
}

/// Grades every question of the rubric. Afterwards `submission.allowance` says whether all of the work
/// could be read.
pub fn grade(rubric: &Rubric, submission: &mut Submission, runner: &dyn Runner) -> Student {
    let (located, in_pdfs) = locate_all(rubric, submission, lone_question(rubric));
    grade_questions(rubric, submission, located, in_pdfs, &Vec::from_iter(0..rubric.questions.len()), runner)
}

/// Returns what the student's files hold and, separately, what the PDFs among them hold.
fn locate_all(
    rubric: &Rubric,
    submission: &mut Submission,
    lone: Option<usize>,
) -> (Located, Option<Located>) {
    let Submission { files, allowance, .. } = submission;
    let unclaimed = files.iter().zip(batch::claimed(rubric, files)).filter(|(_, is_claimed)| !is_claimed);
    let located = locate(rubric, &Vec::from_iter(unclaimed.map(|(file, _)| file)), lone, |file| {
        counting_repeats(file.read(allowance)?, allowance)
    });
    let pdfs = Vec::from_iter(files.iter().filter(|file| located.pdfs.contains(&file.path)));
    if pdfs.is_empty() {
        return (located, None);
    }
    allowance.renew();
    let in_pdfs = locate(rubric, &pdfs, lone, |file| counting_repeats(file.read_pdf(allowance)?, allowance));
    (located, Some(in_pdfs))
}

/// Charges the allowance for repeated moves, such as `R500`, as if they were written out.
fn counting_repeats(document: Document, allowance: &mut Allowance) -> Result<Document, Unread> {
    // A route over `MOST_MOVES` is left for the reader to refuse, which gives a better message.
    let moves = most_repeated_moves(&document.text).min(MOST_MOVES);
    allowance.spend(moves).map_err(|refusal| (refusal, Fingerprint::of_text(&document.text)))?;
    Ok(document)
}

/// Grades a student's own check. It grades only the question `asked`, if there is one. Of a single file that
/// is not a sheet, it grades the questions that the file answers, and returns `None` if there are none.
/// Otherwise it grades every question.
pub fn check(
    rubric: &Rubric,
    mut submission: Submission,
    asked: Option<usize>,
    runner: &dyn Runner,
) -> Option<Marksheet> {
    let (located, in_pdfs) = locate_all(rubric, &mut submission, asked.or(lone_question(rubric)));
    let is_lone_file = submission.files.first().is_some_and(|file| file.loose);
    let answered = match batch::claimed(rubric, &submission.files).contains(&true) {
        true => Vec::from_iter((0..rubric.questions.len()).filter(|&at| !rubric.questions[at].is_located())),
        false => located.answered(),
    };
    let questions = match (asked, answered) {
        (Some(asked), _) => vec![asked],
        (None, answered) if is_lone_file && !located.has_sheet => {
            (!answered.is_empty()).then_some(answered)?
        }
        _ => (0..rubric.questions.len()).collect(),
    };
    let mut student = grade_questions(rubric, &submission, located, in_pdfs, &questions, runner);
    // A student who checks their working folder knows that these are not part of the work.
    student.unused.retain(|file| !matches!(file.reason, UnusedReason::Junk | UnusedReason::GradersOwn));
    let mut book = marksheet_of(rubric, &questions, vec![student], Vec::new());
    book.students[0].hold_sets(&book.columns, ReviewReason::is_unreached);
    Some(book)
}

/// Returns the marksheet of students who were graded on every question.
pub fn marksheet(rubric: &Rubric, students: Vec<Student>, unused: Vec<Unused>) -> Marksheet {
    marksheet_of(rubric, &(0..rubric.questions.len()).collect::<Vec<_>>(), students, unused)
}

fn marksheet_of(
    rubric: &Rubric,
    questions: &[usize],
    students: Vec<Student>,
    unused: Vec<Unused>,
) -> Marksheet {
    // Nobody is given the start that a seeded puzzle has in the rubric, so it is not solved.
    let column = |&at: &usize| match &rubric.questions[at] {
        question if question.column.is_seeded && rubric.own_starts.is_empty() => question.column.clone(),
        question => question.solved_column(),
    };
    let left_out = rubric.questions.iter().enumerate().filter(|(at, _)| !questions.contains(at));
    Marksheet {
        rubric: rubric.facts.clone(),
        platform: None,
        has_roster: false,
        columns: questions.iter().map(column).collect(),
        students,
        unused,
        not_checked: left_out.map(|(_, question)| question.column.id.clone()).collect(),
        warnings: Vec::new(),
    }
}

/// Returns the student's row for the questions at these indexes.
fn grade_questions(
    rubric: &Rubric,
    submission: &Submission,
    mut located: Located,
    in_pdfs: Option<Located>,
    questions: &[usize],
    runner: &dyn Runner,
) -> Student {
    let (id, mut unused) = (submission.id.clone(), submission.unused.clone());
    let (mut credited_pdfs, mut of_batches) =
        (Vec::new(), batch::grade(rubric, submission, &located, questions, runner));
    let answer = |&at: &usize| {
        let question = &rubric.questions[at];
        let mut answer = of_batches.remove(&at).unwrap_or_else(|| {
            let mut answer = grade_question::grade_question(question, &located, at);
            locate::account_for_cell(&mut answer, question, &located, at);
            if let Some(in_pdfs) = &in_pdfs {
                credited_pdfs.extend(pdf::compare(&mut answer, question, &located, in_pdfs, at));
            }
            answer
        });
        answer.feedback.is_hidden = question.column.is_hidden;
        answer
    };
    let mut answers: Vec<Answer> = questions.iter().map(answer).collect();
    located.unused.retain(|file| !credited_pdfs.contains(&file.path));
    // A file with no question's name was taken as the route. Other text in it may be a sheet whose labels
    // were not understood.
    let has_other_text =
        |answer: &Answer| answer.feedback.aside.is_some() || answer.verdict == Verdict::Unreadable;
    if let Some(text) = located.unnamed_route.filter(|_| answers.iter().any(has_other_text)) {
        for (answer, &at) in answers.iter_mut().zip(questions) {
            if answer.verdict == Verdict::Missing && answer.review.is_none() {
                grade_question::list_for_review(answer, ReviewReason::Elsewhere(located.place(text)));
                answer.doubtful = Some(grade_question::quotation(&rubric.questions[at], &located, text));
            }
        }
    }
    // Words that another answer had no use for may be an essay that lacks its label.
    let with_words = answers.iter().find(|answer| answer.feedback.aside.is_some());
    if let Some(Quotation { place, text }) =
        with_words.and_then(|it| Some(Quotation { place: it.place.clone()?, text: it.text.clone() }))
    {
        for (answer, &at) in answers.iter_mut().zip(questions) {
            if answer.verdict == Verdict::Missing
                && answer.review.is_none()
                && rubric.questions[at].is_essay()
            {
                grade_question::list_for_review(
                    answer,
                    ReviewReason::Elsewhere(format!("the text beside {place}")),
                );
                answer.doubtful = Some(Box::new(Quotation { place: place.clone(), text: text.clone() }));
            }
        }
    }
    let variant = (!rubric.own_starts.is_empty()).then(|| {
        let columns = questions.iter().map(|&at| rubric.questions[at].solved_column()).collect();
        let hidden =
            rubric.puzzles.iter().filter(|named| named.is_hidden).map(|named| named.name.clone()).collect();
        Variant { starts: rubric.own_starts.clone(), columns, hidden }
    });
    let spans_folders = located.spans_folders();
    // Where programs give every answer, any file may be one that they read.
    if !rubric.questions.iter().all(|it| it.supply.as_ref().is_some_and(|it| it.program().is_some())) {
        unused.extend(located.unused);
    }
    unused.sort_by(|a, b| natural_order(&a.path, &b.path));
    let mut student = Student {
        id,
        name: located.name.clone(),
        signed: located.name,
        email: None,
        status: Status::Submitted,
        receipt: Receipt::default(),
        variant,
        answers,
        notes: located.notes,
        unused,
        unread: located.unread,
        scans: None,
        spans_folders,
    };
    student.apply_void(questions.iter().map(|&at| &rubric.questions[at].column));
    if located.has_foreign_start && !rubric.is_seeded() {
        // The start may have been corrected after the sheets went out, so the marks stay as proposals.
        let lost = student.answers.iter_mut().filter(|answer| answer.verdict.loses_points());
        lost.for_each(|answer| answer.review = Some(ReviewReason::ForeignStart));
    } else if located.has_foreign_start && student.answers.iter().any(|answer| answer.verdict.loses_points())
    {
        student
            .hold_all(questions.iter().map(|&at| &rubric.questions[at].column), ReviewReason::ForeignStart);
    }
    student
}
