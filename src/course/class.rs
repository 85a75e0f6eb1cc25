//! Grades every student of a class, in parallel, each on their own puzzle.

use super::roster::UngradedStudent;
use crate::base::message::Explain;
use crate::base::text::{clip, one_line};
use crate::grading::marksheet::{Answer, Quotation, ReviewReason, Status, Student, Verdict};
use crate::grading::rubric::{Rubric, VariantError, Variants};
use crate::grading::{NoRunner, Runner, grade, has_foreign_start};
use crate::intake::decode::Allowance;
use crate::intake::submission::{Scans, StudentWork};
use rayon::prelude::*;

/// Grades each student of `class`, and calls `done` once for each.
///
/// All are first graded in parallel with a small allowance. Work that exceeds it is graded again on this
/// thread alone, so that more cores do not mean more memory. A lock would not achieve that, because each
/// thread's allocator keeps much of what it once held.
pub fn grade_students(
    rubric: &Rubric,
    class: &[UngradedStudent],
    runner: &dyn Runner,
    done: impl Fn() + Sync,
) -> Result<Vec<Student>, VariantError> {
    let ids = Vec::from_iter(members(class).iter().map(|ungraded| ungraded.work.id.as_str()));
    grade_on_starts_of(rubric, class, &ids, runner, done)
}

/// Returns those who are on the roster. Unmatched work comes last, and has no puzzle.
pub(super) fn members(class: &[UngradedStudent]) -> &[UngradedStudent] {
    &class[..class.iter().take_while(|ungraded| ungraded.status != Status::Unmatched).count()]
}

/// Like `grade_students`, with the starts that the seeds give to `ids`, one for each of the members.
pub(super) fn grade_on_starts_of(
    rubric: &Rubric,
    class: &[UngradedStudent],
    ids: &[&str],
    runner: &dyn Runner,
    done: impl Fn() + Sync,
) -> Result<Vec<Student>, VariantError> {
    let variants = rubric.is_seeded().then(|| rubric.variants(ids)).transpose()?;
    let grade = |at: usize, allowance| {
        let variant = variants.as_ref().map(|variants| (variants, at));
        grade_student(
            rubric,
            &class[at],
            variant,
            allowance,
            if runner.includes(at) { runner } else { &NoRunner },
        )
    };
    // A program is too slow to run twice, or for one student at a time.
    let has_programs = rubric.programs().next().is_some();
    let if_small = |at| {
        let (student, allowance) =
            grade(at, if has_programs { Allowance::full() } else { Allowance::small() });
        (has_programs || !allowance.is_exceeded()).then(|| {
            done();
            student
        })
    };
    let small: Vec<Option<Student>> = (0..class.len()).into_par_iter().map(if_small).collect();
    let or_in_full = |(at, student): (usize, Option<Student>)| {
        student.unwrap_or_else(|| {
            done();
            grade(at, Allowance::full()).0
        })
    };
    let mut students: Vec<Student> = small.into_iter().enumerate().map(or_in_full).collect();
    for (student, ungraded) in students.iter_mut().zip(class) {
        student.scans = Scans::find(&ungraded.work, &student.unread).map(Box::new);
    }
    if variants.is_some() && students.iter().any(has_foreign_start) {
        hold_classmates_routes(rubric, &mut students);
    }
    Ok(students)
}

/// Sends to review every student who has a route that solves a classmate's start. It is called when the
/// handouts were made with other starts than this run's, so the student may really have been given that
/// start.
fn hold_classmates_routes(rubric: &Rubric, students: &mut [Student]) {
    let solves_another =
        |answer: &Answer| answer.route.as_ref().is_some_and(|route| route.solves_instead.is_some());
    for student in students.iter_mut().filter(|student| student.answers.iter().any(solves_another)) {
        student.hold_all(
            rubric.questions.iter().map(|question| &question.column),
            ReviewReason::SolvesAnotherStart,
        );
    }
}

/// Grades one student, and also returns what is left of the allowance. With a seeded rubric, `variants` holds
/// the class's puzzles and this student's index among them.
fn grade_student(
    rubric: &Rubric,
    ungraded: &UngradedStudent,
    variants: Option<(&Variants, usize)>,
    allowance: Allowance,
    runner: &dyn Runner,
) -> (Student, Allowance) {
    let own = variants
        .filter(|_| ungraded.status != Status::Unmatched)
        .map(|(variants, at)| variants.rubric_of(at));
    let rubric = match &own {
        Some(Ok(own)) => own,
        _ => rubric,
    };
    let mut submission = ungraded.work.open(allowance);
    let mut student = grade(rubric, &mut submission, runner);
    let mut allowance = submission.allowance;
    student.name =
        ungraded.work.name.as_ref().map(|name| one_line(&clip(name, 80)).into_owned()).or(student.name);
    student.email.clone_from(&ungraded.work.email);
    student.status = ungraded.status;
    student.receipt = ungraded.work.receipt.clone();
    let doubt = match (ungraded.status, &own) {
        (Status::Excused, _) => {
            student.answers.iter_mut().for_each(|answer| answer.review = None);
            None
        }
        (Status::Waiting, _) => Some(ReviewReason::WorkNotMatched),
        (Status::Unmatched, _) if variants.is_some() => Some(ReviewReason::PuzzleUnknown),
        (_, Some(_)) if ungraded.work.receipt.group.is_some() => Some(ReviewReason::GroupWithOwnPuzzles),
        (_, Some(Err(why))) => {
            student
                .notes
                .extend(why.explain().first().map(|why| format!("No puzzle could be set: {}", why.text)));
            Some(ReviewReason::NoPuzzle)
        }
        _ => None,
    };
    let lacks_answer = student.answers.iter().any(|answer| answer.verdict == Verdict::Missing);
    if let Some(why) = doubt {
        student.hold_all(rubric.questions.iter().map(|question| &question.column), why);
    } else if ungraded.status != Status::Excused && lacks_answer && !ungraded.work.earlier.is_empty() {
        allowance.renew();
        let mut earlier = StudentWork { work_items: ungraded.work.earlier.clone(), ..StudentWork::default() }
            .open(allowance);
        note_earlier_answers(&mut student, grade(rubric, &mut earlier, runner));
        allowance = earlier.allowance;
    }
    (student, allowance)
}

/// Sends a missing answer to review if an earlier attempt has it. The latest attempt counts, but a second
/// upload is often meant to add to the first.
fn note_earlier_answers(student: &mut Student, earlier: Student) {
    for (answer, before) in student.answers.iter_mut().zip(earlier.answers) {
        if answer.verdict == Verdict::Missing
            && before.verdict != Verdict::Missing
            && let Some(place) = before.place
        {
            answer.doubtful = Some(Box::new(Quotation { place: place.clone(), text: before.text }));
            answer.review = Some(ReviewReason::InEarlierAttempt { place, score: before.score });
        }
    }
}
