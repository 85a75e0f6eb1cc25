//! Signs that the rubric or the whole run was set up wrongly. Each stops the run, or makes the marks that it
//! casts doubt on wait and says why.

use super::other_homework::did_other_homework;
use super::other_ids::regrade_under_other_ids;
use super::programs;
use super::roster::{Roster, UngradedStudent};
use crate::base::message::{Explain, Input, Message};
use crate::base::points::Points;
use crate::base::text::{fold, list, one_line, quote};
use crate::grading::marksheet::{
    Answer, Column, Marksheet, ReviewReason, RouteFacts, RouteOutcome, Status, Student, Verdict,
};
use crate::grading::rubric::{Provenance, Rubric};
use crate::grading::{Runner, has_foreign_start};
use crate::intake::submission::without_copy_number;
use crate::puzzle::Metric;
use std::collections::HashMap;

/// Why no mark of a run could be trusted.
#[derive(Debug)]
pub enum SetupError {
    StudentsCopy(String),
    OtherHomework { title: String, name: String },
    OneStudent(String),
}

impl Explain for SetupError {
    fn explain(&self) -> Vec<Message> {
        vec![match self {
            SetupError::StudentsCopy(name) => Message::new(format!(
                "{name} is the students' copy of a rubric, which lacks typed answers and may be one student's own"
            ))
            .set(Input::Rubric, "give your own"),
            SetupError::OtherHomework { title, name } => {
                Message::new(format!("this work seems to be for another homework than \"{}\"", one_line(title)))
                    .offer(Input::Rubric, "give its rubric, or name this one if it is meant", ["FILE", name])
            }
            SetupError::OneStudent(id) => Message::new(format!(
                "{} is named after a question, so this seems to be one student's work: the wrong level of folder",
                quote(id)
            ))
            .advise("give the folder that holds all the students")
            .set(Input::OneStudent, "or check this work by itself"),
        }]
    }
}

impl SetupError {
    pub fn other_homework(rubric: &Rubric) -> SetupError {
        SetupError::OtherHomework { title: rubric.facts.title.clone(), name: rubric.facts.name.clone() }
    }
}

/// Weighs the results of the whole `class` against its rubric and its roster.
pub fn check_setup(
    rubric: &Rubric,
    roster: Option<&Roster>,
    class: &[UngradedStudent],
    runner: &dyn Runner,
    book: &mut Marksheet,
) -> Result<(), SetupError> {
    if rubric.is_copy {
        return Err(SetupError::StudentsCopy(rubric.facts.name.clone()));
    }
    check_level(book)?;
    let of_programs = programs::advice(rubric, book);
    book.warnings.extend(of_programs);
    let doubt = other_homework(rubric, book)?;
    let mut warnings = Vec::new();
    warnings.extend((0..book.columns.len()).filter_map(|at| beaten_optimum(book, at)));
    warnings.extend(several_students(book));
    warnings.extend(
        roster.filter(|_| rubric.is_seeded()).and_then(|it| other_handouts(rubric, it, class, runner, book)),
    );
    warnings.extend(saved_twice(book));
    warnings.extend(classmates_routes(book));
    book.warnings.extend(doubt.into_iter().chain(warnings));
    Ok(())
}

/// Sends the chosen answers to review, where they keep their marks as proposals.
fn hold(book: &mut Marksheet, why: &ReviewReason, is_chosen: impl Fn(&Student, usize, &Column) -> bool) {
    let has_work = |student: &&mut Student| matches!(student.status, Status::Submitted | Status::Unmatched);
    for student in book.students.iter_mut().filter(has_work) {
        for (at, column) in book.columns.iter().enumerate().filter(|(_, column)| !column.is_void) {
            if student.answers[at].review.is_none() && is_chosen(student, at, column) {
                student.answers[at].review = Some(why.clone());
            }
        }
    }
}

fn earns(book: &Marksheet, student: &Student) -> bool {
    let earns = |(column, answer): (&Column, &Answer)| {
        !column.is_void
            && (answer.score + answer.pending > Points::ZERO || answer.verdict == Verdict::Correct)
    };
    book.answers(student).any(earns)
}

fn has_answer(student: &Student) -> bool {
    student.answers.iter().any(|answer| answer.verdict != Verdict::Missing)
}

/// Fails if the students are one student's answer files.
fn check_level(book: &Marksheet) -> Result<(), SetupError> {
    let is_question = |student: &Student| book.columns.iter().any(|column| column.id == student.id);
    let is_real = |student: &Student| {
        student.status != Status::Waiting
            && !is_question(student)
            && fold(&student.id) != "answers"
            && earns(book, student)
    };
    match book.students.iter().find(|student| is_question(student)) {
        Some(file) if !book.students.iter().any(is_real) => Err(SetupError::OneStudent(file.id.clone())),
        _ => Ok(()),
    }
}

/// Fails if the class did another homework, unless the instructor named the rubric. Then lost points wait.
fn other_homework(rubric: &Rubric, book: &mut Marksheet) -> Result<Option<Message>, SetupError> {
    let is_other = did_other_homework(rubric, book);
    if is_other && rubric.provenance != Provenance::Named {
        return Err(SetupError::other_homework(rubric));
    }
    let nothing_earns = !book.students.iter().any(|student| earns(book, student));
    let nothing_found = !book.students.iter().any(has_answer);
    if is_other || nothing_found {
        hold(book, &ReviewReason::OtherHomework, |student, at, _| {
            let has_text = has_answer(student) || student.answers.iter().any(|it| it.doubtful.is_some());
            has_text && student.answers[at].verdict.loses_points()
        });
    }
    let sign = match is_other {
        true => "The class seems to have done another homework, so the points that it loses wait",
        false => "Nothing in the class earns a point under this rubric",
    };
    Ok((is_other || nothing_earns).then(|| {
        Message::new(format!("{sign}. It may be the wrong rubric, or the wrong level of folder."))
            .set(Input::Rubric, "choose another rubric")
            .advise("or give the folder whose entries are the students")
    }))
}

/// If a student's route is better than the optimum that the rubric states, the marks that rest on it wait.
fn beaten_optimum(book: &mut Marksheet, question: usize) -> Option<Message> {
    let beats =
        |student: &&Student| student.answers[question].route.as_ref().is_some_and(|route| route.beats_stated);
    let students = Vec::from_iter(book.students.iter().filter(beats).map(|student| quote(&student.id)));
    students.first()?;
    let puzzle = book.columns[question].puzzle.clone();
    hold(book, &ReviewReason::RestsOnBeatenOptimum, |student, at, column| {
        let answer = &student.answers[at];
        let rests_on_it = match &answer.route {
            Some(route) => route.outcome == RouteOutcome::Shortest,
            None => answer.verdict != Verdict::Missing,
        };
        column.optimum_is_stated && column.puzzle == puzzle && rests_on_it
    });
    let (id, students) = (&book.columns[question].id, list(&students, 3));
    let text = format!(
        "THE STATED OPTIMUM FOR `{id}` IS TOO HIGH, as {students} showed. The marks that rest on it wait."
    );
    Some(Message::new(text).advise("correct the rubric and run again"))
}

/// If most students answer one question in several folders, each may be a whole class, and their marks wait.
fn several_students(book: &mut Marksheet) -> Option<Message> {
    let first = quote(&book.students.iter().find(|student| student.spans_folders)?.id);
    let spanning = book.students.iter().filter(|student| student.spans_folders).count();
    if 2 * spanning > book.students.iter().filter(|student| has_answer(student)).count() {
        hold(book, &ReviewReason::SeveralStudents, |student, _, _| student.spans_folders);
    }
    let text =
        format!("{first} answers one question in several folders. This may be the wrong level of folder.");
    Some(Message::new(text).advise("give the one whose entries are the students"))
}

fn seeded_answers(book: &Marksheet) -> impl Iterator<Item = &Answer> {
    let answers = book.students.iter().flat_map(|student| book.answers(student));
    answers.filter(|(column, answer)| column.is_seeded && !answer.text.is_empty()).map(|(_, answer)| answer)
}

/// If the handouts seem to have been made with another seed, start or roster, lost points on them wait.
fn other_handouts(
    rubric: &Rubric,
    roster: &Roster,
    class: &[UngradedStudent],
    runner: &dyn Runner,
    book: &mut Marksheet,
) -> Option<Message> {
    let is_lost = |answer: &Answer| answer.verdict.loses_points() && answer.verdict != Verdict::Missing;
    let is_foreign = book.students.iter().any(has_foreign_start);
    // Drawing more starts is slow, and a class that is mostly right cannot have had others.
    let many_lost =
        4 * seeded_answers(book).filter(|answer| is_lost(answer)).count() > seeded_answers(book).count();
    let other_ids = (is_foreign || many_lost)
        .then(|| regrade_under_other_ids(rubric, roster, class, runner, book))
        .flatten();
    let routes = || seeded_answers(book).filter_map(|answer| answer.route.as_deref());
    // All starts have one optimum, so a route with fewer moves solves none of them.
    let may_solve_another = |route: &&RouteFacts| {
        route.outcome.misses_goal()
            && (route.metric != Metric::Moves || route.moves.map(|moves| moves as u64) >= route.optimum)
    };
    let failed = routes().filter(may_solve_another).count();
    let most_fail = failed > 1 && 2 * failed > routes().count();
    let warning = other_ids.or_else(|| {
        let sign = if is_foreign { "Some sheets are for starts that nobody has" } else { "Most routes fail" };
        let help =
            "see that the seed, the start and the roster's ids are those that the handouts were made with";
        (is_foreign || most_fail).then(|| Message::new(format!("{sign}, so marks wait.")).advise(help))
    })?;
    hold(book, &ReviewReason::OtherHandouts, |student, at, column| {
        column.is_seeded && is_lost(&student.answers[at])
    });
    Some(warning)
}

/// Finds pairs such as `Ada` and `Ada (1)`, which is how a browser names a second download. Where their marks
/// differ, both wait. In a spreadsheet or a platform's download, such ids are namesakes.
fn saved_twice(book: &mut Marksheet) -> Vec<Message> {
    if book.platform.is_some() {
        return Vec::new();
    }
    let by_id: HashMap<&str, &Student> =
        book.students.iter().map(|student| (&*student.id, student)).collect();
    let (mut warnings, mut differing) = (Vec::new(), HashMap::<String, Vec<usize>>::new());
    for copy in &book.students {
        let Some(&first) = by_id.get(without_copy_number(&copy.id)).filter(|first| first.id != copy.id)
        else {
            continue;
        };
        if first.signed.as_deref().zip(copy.signed.as_deref()).is_some_and(|(a, b)| fold(a) != fold(b)) {
            continue;
        }
        let (one, other) = (quote(&first.id), quote(&copy.id));
        warnings.push(format!("{one} and {other} may be one student, who saved twice.").into());
        // Every sheet that is saved without a name is called `answers`.
        if fold(&first.id) != "answers" || first.signed.is_some() {
            let differ =
                (0..book.columns.len()).filter(|&at| first.answers[at].score != copy.answers[at].score);
            for student in [first, copy] {
                differing.entry(student.id.clone()).or_default().extend(differ.clone());
            }
        }
    }
    hold(book, &ReviewReason::SavedTwice, |student, at, _| {
        differing.get(&student.id).is_some_and(|questions| questions.contains(&at))
    });
    warnings
}

/// A warning for each route that solves a classmate's puzzle instead of the student's own. It names the
/// classmate, so it is kept out of the feedback.
fn classmates_routes(book: &Marksheet) -> Vec<Message> {
    let mut warnings = Vec::new();
    for student in &book.students {
        for (at, (column, answer)) in book.answers(student).enumerate() {
            let Some(start) = answer.route.as_ref().and_then(|route| route.solves_instead.as_ref()) else {
                continue;
            };
            let was_given = |other: &&Student| {
                other
                    .variant
                    .as_ref()
                    .and_then(|own| own.columns[at].puzzle.as_ref())
                    .is_some_and(|puzzle| puzzle.start == *start)
            };
            let holders: Vec<String> =
                book.students.iter().filter(was_given).map(|other| quote(&other.id)).collect();
            let (id, holders) = (quote(&student.id), list(&holders, 4));
            warnings.push(format!("The route of {id} for `{}` fails on their own puzzle, but solves a classmate's: that of {holders}.", column.id).into());
        }
    }
    warnings
}
