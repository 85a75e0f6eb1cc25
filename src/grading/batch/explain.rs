//! What a student is told about a run of their program.

use super::runs::{Job, Run};
use crate::base::message::Message;
use crate::base::shell;
use crate::base::text::{clip, count, indent, join, printable, quote};
use crate::grading::marksheet::Disclosure::{Faults, Marks};
use crate::grading::marksheet::{Ending, Feedback, RouteOutcome};
use crate::grading::rubric::{PRINTED, Program, Question};
use crate::grading::tally::Trial;
use crate::puzzle::Metric;
use crate::search::is_solvable;

/// How many of the last lines of an error's text are shown.
const ERROR_LINES: usize = 12;

/// Returns the end of the run's error text. A compiler's first error matters most, so a build's begins with that.
pub fn error_lines(run: &Run) -> String {
    let mut lines = Vec::from_iter(run.errors.trim_end().lines());
    let first = if run.ending == Ending::DidNotBuild { ERROR_LINES / 2 } else { 0 };
    if lines.len() > ERROR_LINES {
        lines.splice(first..first + lines.len() - ERROR_LINES, (first > 0).then_some("…"));
    }
    printable(&join(lines.iter().map(|line| clip(line, 200)), "\n")).into()
}

fn with_errors(sentence: String, run: &Run) -> Feedback {
    let (feedback, text) = (Feedback::new(Marks, sentence), error_lines(run));
    if text.is_empty() {
        feedback
    } else {
        feedback.with(Marks, format!("Its error text ends:\n{}", indent(&text, "    ")))
    }
}

/// Says how a run ended that did not finish.
pub fn ending(run: &Run, Program { build, seconds, memory, .. }: &Program) -> Feedback {
    let sentence = match run.ending {
        Ending::DidNotBuild => format!("`{}` failed: {}.", command(build), run.cause),
        Ending::OutOfTime if run.cause.is_empty() => {
            format!("It needs more than {} of processor time.", count(seconds, "second"))
        }
        Ending::OutOfTime => "It waits, and does not end.".into(),
        Ending::OutOfMemory => format!("It needs more than {memory} MiB of memory."),
        Ending::TooMuchOutput => "It writes more than is allowed.".into(),
        Ending::Crashed | Ending::Finished => format!("It ends with {}.", run.cause),
    };
    with_errors(sentence, run)
}

/// Says where an answer was looked for, in a run that finished.
pub fn missing(question: &Question, run: &Run) -> Feedback {
    let file = question.file.as_ref().map_or(PRINTED, |file| &file.path);
    let label = question.label.as_ref().unwrap_or(&question.column.id);
    let sentence = match (run.outputs.iter().find(|(name, _)| name == file), question.line) {
        (None, _) => format!("It did not write {file}."),
        (Some((_, text)), _) if text.trim().is_empty() => format!("It wrote nothing to {file}."),
        (_, Some(line)) => format!("It wrote nothing on line {line} of {file}."),
        (_, None) => format!("It wrote no line with {} to {file}.", quote(label)),
    };
    with_errors(sentence, run)
}

/// Shows a board on which the program fails, and the shell's command that repeats its `job`.
pub fn failure((case, answer): &Trial, job: &Job, program: &Program) -> Feedback {
    let is_unsolvable = !case.is_optimum_asked && !is_solvable(&case.context().puzzle);
    let no_route = if is_unsolvable { ", from which no route leads to the goal," } else { "" };
    let distance = case.moves.filter(|_| !case.is_optimum_asked);
    let distance =
        distance.map_or(no_route.into(), |moves| format!(", {} from the goal,", count(moves, "move")));
    let detour =
        answer.route.as_ref().filter(|it| it.outcome == RouteOutcome::Longer && it.metric == Metric::Moves);
    let lead = match detour.and_then(|route| route.moves) {
        Some(moves) => format!("From this board{distance} your program takes {moves}:"),
        None => format!("On this board{distance} your program fails:"),
    };
    let mut feedback = Feedback::new(Faults, Message::new(lead).with_board(case.board()));
    feedback.append(answer.feedback.clone());

    let printf = |text: &str| {
        let escaped = text.replace('\\', r"\\").replace('%', "%%").replace('\n', r"\n").replace('\t', r"\t");
        format!("printf {}{}", if text.starts_with('-') { "-- " } else { "" }, shell::argument(&escaped))
    };
    let inputs = job.files.iter().filter(|file| !program.fixed_files().any(|fixed| fixed == *file));
    let mut steps =
        Vec::from_iter(inputs.map(|(name, text)| format!("{} > {}", printf(text), shell::argument(name))));
    steps.extend((!program.build.is_empty()).then(|| command(&program.build)));
    let input = if job.stdin.is_empty() { String::new() } else { printf(&job.stdin) + " | " };
    steps.push(input + &command(&job.command));
    feedback.with(Faults, format!("To repeat it: `{}`", join(steps, " && ")))
}

fn command(words: &[String]) -> String {
    join(words.iter().map(|word| shell::argument(word)), " ")
}
