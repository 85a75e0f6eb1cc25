//! Marks a student's program on each board of a batch.

use super::rounds::in_rounds;
use super::runs::{Halt, Job, Run, Runner};
use super::session::Session;
use super::shrink::Shrinker;
use super::source::{self, Sources};
use super::{explain, judge_files};
use crate::base::fingerprint::Fingerprint;
use crate::base::message::Message;
use crate::base::points::Points;
use crate::base::source::Source;
use crate::base::text::{clip, count, join, printable};
use crate::grading::grade_question::{judge_text, list_for_review};
use crate::grading::marksheet::Disclosure::{Faults, Marks};
use crate::grading::marksheet::{Answer, Ending, Feedback, PartResult, ReviewReason, SetFacts, Verdict};
use crate::grading::rubric::{Batch, Case, PRINTED, Program, Question, Rubric};
use crate::grading::tally::{RunFacts, Tally, ending_sentence, nearness};
use crate::intake::decode::Allowance;
use crate::intake::submission::{Submission, SubmittedFile};
use crate::puzzle::Goal;
use crate::reading::statistics::stated_counts;
use std::collections::BTreeSet;

const BUILD_SECONDS: f64 = 60.0;
const BUILD_MEMORY: u64 = 1024;

/// Returns the answer to each of the batch's questions. `sessions` has the student's programs so far, so that each
/// is built once.
pub fn grade<'a>(
    rubric: &Rubric,
    batch: &Batch,
    program: &Program,
    files: &[SubmittedFile],
    runner: &'a dyn Runner,
    sessions: &mut Vec<Session<'a>>,
) -> Vec<Answer> {
    let questions = Vec::from_iter(batch.questions.iter().map(|&at| &rubric.questions[at]));
    let root = match source::find(rubric, program, files) {
        Ok(root) => root,
        Err(why) => {
            runner.advance(batch.cases.len());
            let sources = Sources::read(rubric, None, if why.is_some() { files } else { &[] });
            return Vec::from_iter(questions.iter().map(|it| not_found(it, program, why.clone(), &sources)));
        }
    };
    let build = build_job(program);
    let commands = |job: &Option<Job>| job.as_ref().map(|job| (job.command.clone(), job.files.clone()));
    let known = sessions.iter().position(|it| it.root == root && commands(&it.build) == commands(&build));
    let at = known.unwrap_or_else(|| {
        sessions.push(Session::new(root.clone(), Sources::read(rubric, Some(&root), files), build, runner));
        sessions.len() - 1
    });
    let session = &sessions[at];
    let marker = Marker { rubric, batch, program, session };
    let mut answers = marker.mark(&questions, runner).unwrap_or_else(|halt| {
        Vec::from_iter(questions.iter().map(|question| halted(question, &halt, batch.cases.len(), program)))
    });
    for answer in &mut answers {
        let lack = session.sources.lack.clone().filter(|_| answer.verdict.loses_points());
        if let Some(why) = answer.review.take().or(lack) {
            list_for_review(answer, why);
        }
        (answer.place, answer.fingerprint) =
            (Some(session.sources.place.clone()), session.sources.fingerprint);
    }
    answers
}

/// The build gets those of the instructor's files that are the same for every board.
fn build_job(program: &Program) -> Option<Job> {
    (!program.build.is_empty()).then(|| Job {
        command: program.build.clone(),
        stdin: String::new(),
        files: program.fixed_files().cloned().collect(),
        outputs: Vec::new(),
        seconds: BUILD_SECONDS,
        memory: program.memory.max(BUILD_MEMORY),
    })
}

/// Returns an answer whose feedback tells of no board.
fn told(verdict: Verdict, mut feedback: Feedback) -> Answer {
    feedback.end_safe_notes();
    Answer::new(verdict, Points::ZERO, feedback)
}

fn not_found(question: &Question, program: &Program, why: Option<ReviewReason>, sources: &Sources) -> Answer {
    let command = if program.build.is_empty() { &program.run } else { &program.build };
    let called = format!("The grader runs `{}` in your folder.", join(command, " "));
    let mut answer = match &why {
        None => told(Verdict::Missing, Feedback::new(Marks, format!("No program was found. {called}"))),
        Some(why) => {
            let note = Message::new(format!("The program was not run, since {why}. {called}"));
            told(Verdict::Pending, Feedback::new(Marks, note.advise("hand in one program, under that name")))
        }
    };
    why.into_iter().for_each(|why| answer.hold(question.column.max, why));
    let place = if sources.place.is_empty() { "the program" } else { &sources.place };
    let fingerprint = if answer.review.is_some() { sources.fingerprint } else { Fingerprint::of(&[]) };
    Answer { place: Some(place.into()), fingerprint, ..answer }
}

fn halted(question: &Question, halt: &Halt, boards: usize, program: &Program) -> Answer {
    let Halt::DidNotBuild(run) = halt else {
        let mut answer = told(Verdict::Pending, Feedback::new(Marks, "There is no mark yet."));
        answer.hold(question.column.max, ReviewReason::NotRun);
        return answer;
    };
    let mut feedback = Feedback::new(Marks, ending_sentence(Ending::DidNotBuild));
    feedback.append(explain::ending(run, program));
    let mut answer = told(Verdict::Wrong, feedback);
    let (passed, parts) = question.column.parts.iter().map(|_| (0, PartResult::Failed)).unzip();
    let facts = SetFacts {
        boards,
        passed,
        parts,
        endings: [(Ending::DidNotBuild, boards)].into(),
        ..SetFacts::default()
    };
    (answer.review, answer.text, answer.set) = (lack(run), explain::error_lines(run), Some(Box::new(facts)));
    answer
}

fn lack(run: &Run) -> Option<ReviewReason> {
    run.lack().map(|line| ReviewReason::MachineMayLack(printable(&clip(line.trim(), 160)).into()))
}

struct Marker<'a, 'r> {
    rubric: &'a Rubric,
    batch: &'a Batch,
    program: &'a Program,
    session: &'a Session<'r>,
}

impl Marker<'_, '_> {
    fn job(&self, case: &Case) -> Job {
        let Program { run, stdin, files, seconds, memory, .. } = self.program;
        let outputs =
            case.rubric.questions.iter().filter_map(|question| Some(question.file.as_ref()?.path.clone()));
        Job {
            command: run.iter().map(|word| case.fill(word)).collect(),
            stdin: case.fill(stdin),
            files: files.iter().map(|(name, text)| (case.fill(name), case.fill(text))).collect(),
            outputs: BTreeSet::from_iter(outputs).into_iter().collect(),
            seconds: *seconds,
            memory: *memory,
        }
    }

    fn mark(&self, questions: &[&Question], runner: &dyn Runner) -> Result<Vec<Answer>, Halt> {
        let (mut cases, mut halt) = (Vec::from_iter(&self.batch.cases), None);
        cases.sort_by_key(|case| nearness(case));
        let mut tallies = Vec::from_iter(questions.iter().map(|question| Tally::new(question)));
        let mut add = |case, (answers, facts): (Vec<Answer>, RunFacts)| {
            tallies.iter_mut().zip(answers).for_each(|(tally, answer)| tally.add(case, answer, Some(&facts)));
        };
        let (mut nearest_late, mut farthest_finished) = (None, None);
        let run = |case: &Case| {
            let judged = self.session.run(&self.job(case)).map(|run| self.judge(case, &run));
            runner.advance(1);
            let is_late = judged.as_ref().is_ok_and(|(_, facts)| facts.ending == Ending::OutOfTime);
            (judged, is_late)
        };
        let untried = in_rounds(&cases, run, |case, judged| match judged {
            Err(why) => halt = Some(why),
            Ok(judged) => {
                match judged.1.ending {
                    Ending::OutOfTime => nearest_late = nearest_late.or(Some(nearness(case).0)),
                    _ => farthest_finished = farthest_finished.max(Some(nearness(case).0)),
                }
                add(case, judged);
            }
        });
        runner.advance(untried.len());
        if let Some(halt) = halt {
            return Err(halt);
        }
        let late = Run { ending: Ending::OutOfTime, ..Run::default() };
        untried.iter().for_each(|case| add(case, self.judge(case, &late)));
        // A program that is late on some boards and not on others as hard might have finished more.
        let is_erratic = !untried.is_empty() && farthest_finished >= nearest_late;
        let finish = |(at, tally): (usize, Tally)| {
            let (example, mut notes) = (self.example(at, questions[at], &tally), Feedback::default());
            if !untried.is_empty() {
                notes.add(
                    Marks,
                    format!(
                        "After so many time-outs, it was not tried on {}.",
                        count(untried.len(), "board")
                    ),
                );
            }
            // A route of no moves is no sign of life.
            let is_silent = tally.missing() + usize::from(cases[0].moves == Some(0)) >= cases.len();
            let gave_nothing = (is_silent && tally.missing() > 0).then_some(ReviewReason::NoOutput);
            let mut answer = tally
                .finish(notes, example, |trial| explain::failure(trial, &self.job(trial.0), self.program));
            answer.review =
                answer.review.or(gave_nothing).or(is_erratic.then_some(ReviewReason::Untried(untried.len())));
            answer
        };
        Ok(tallies.into_iter().enumerate().map(finish).collect())
    }

    /// Marks each question on one run.
    fn judge(&self, case: &Case, run: &Run) -> (Vec<Answer>, RunFacts) {
        let outputs = run.outputs.iter().map(|(name, text)| (name.clone(), text.clone().into_bytes()));
        let written = Submission::in_memory("", outputs.collect());
        let mut answers = judge_files(case, &Vec::from_iter(&written.files), &mut Allowance::full());
        for (answer, question) in answers.iter_mut().zip(&case.rubric.questions) {
            if run.ending != Ending::Finished {
                let earned = (answer.score > Points::ZERO)
                    .then(|| ReviewReason::RightIf("its crash is overlooked".into()));
                let text = join(
                    [&answer.text, &explain::error_lines(run)].into_iter().filter(|it| !it.is_empty()),
                    "\n",
                );
                let failed = Answer::new(Verdict::Wrong, Points::ZERO, explain::ending(run, self.program));
                *answer = Answer { review: earned.or_else(|| lack(run)), text, ..failed };
            } else if answer.verdict == Verdict::Missing && question.is_route() && case.moves == Some(0) {
                // A route of no moves is printed as nothing.
                *answer = judge_text(question, Source::new(PRINTED, "no moves").whole()).0;
            } else if answer.verdict == Verdict::Missing {
                answer.feedback = explain::missing(question, run);
            }
        }
        let counts = run.outputs.iter().flat_map(|(_, text)| stated_counts(text)).collect();
        (answers, RunFacts { ending: run.ending, seconds: run.seconds, counts })
    }

    /// Returns the feedback on a board that is nearer to the goal than the set's nearest failure, or is not hidden.
    fn example(&self, at: usize, question: &Question, tally: &Tally) -> Option<Feedback> {
        let (nearest, _) = tally.nearest.as_ref().filter(|(_, answer)| answer.verdict.loses_points())?;
        let is_hidden = question.column.is_hidden;
        let is_of_use = self.program.is_given("start") && self.rubric.facts.disclosure >= Faults;
        if !is_of_use || (is_hidden && self.has_secret_goal()) {
            return None;
        }
        let judge = |case: &Case| {
            let run = self.session.run(&self.job(case)).ok()?;
            Some((self.judge(case, &run).0.swap_remove(at), run.ending == Ending::OutOfTime))
        };
        let shrinker = Shrinker::new(self.rubric, self.batch, judge);
        let (case, answer) = shrinker.shrink(&tally.failed_at, (!is_hidden).then_some(nearest))?;
        let feedback = explain::failure(&(&case, answer), &self.job(&case), self.program);
        Some(feedback.with(Faults, "That board is only an example, and costs no points."))
    }

    /// Whether a board near the goal would give away the goal of a hidden puzzle. A set's goal is no secret.
    fn has_secret_goal(&self) -> bool {
        let named = &self.rubric.puzzles[self.batch.puzzle];
        let puzzle = &named.context.puzzle;
        let mut shown = self.rubric.puzzles.iter().filter(|other| !other.is_hidden);
        named.starts.is_none()
            && puzzle.goal != Goal::in_order(&puzzle.start)
            && !shown.any(|other| other.context.puzzle.goal == puzzle.goal)
            && (named.swap.is_some() || self.program.is_given("goal"))
    }
}
