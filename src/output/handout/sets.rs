//! What students are told about a question on a set of boards, or about a program.

use crate::base::shell;
use crate::base::text::{count, indent, join};
use crate::grading::rubric::{Member, Program, Question, Supply, fill_fields};
use crate::puzzle::{BLANK, Board, Goal};
use crate::reading::ReadContext;

/// Whether students are given the question. They must know how their program is called on hidden boards too.
pub fn is_told(question: &Question) -> bool {
    !question.column.is_hidden || question.column.is_about_program()
}

/// A board on which to show what the fields such as `{start:commas}` become.
struct Example {
    context: ReadContext,
    /// The words for it.
    name: String,
}

impl Example {
    /// Takes the first board or, in place of a hidden one, the tiles in order.
    fn new(member: &Member, is_hidden: bool) -> Example {
        let cases = &member.batch.cases;
        let mut context = cases[0].context().clone();
        if is_hidden {
            let mut pieces = context.puzzle.start.pieces();
            pieces.sort_by_key(|&tile| tile == BLANK);
            context.puzzle.start = Board::new(context.shape(), pieces);
            // The goal of a set is no secret.
            if cases.len() == 1 {
                context.puzzle.goal = Goal::in_order(&context.puzzle.start);
            }
        }
        let name = match cases.len() {
            2.. if !is_hidden => "board 1".into(),
            _ if !is_hidden => "this start".into(),
            _ => format!("a board such as `{}`", context.puzzle.start),
        };
        Example { context, name }
    }

    fn fill(&self, text: &str) -> String {
        fill_fields(text, &self.context, 1)
    }
}

/// Returns how to answer the question, if it is on a set or about a program.
pub fn how_to_answer(question: &Question) -> Option<String> {
    let (member, what) = (question.member.as_ref()?, question.kind.instruction());
    let ((case, asked), example) = (member.each().next()?, Example::new(member, question.column.is_hidden));
    let is_shared = case.rubric.shared_files.iter().any(|file| file.questions.contains(&member.at));
    let place = match (asked.line, asked.label.as_ref().or(is_shared.then_some(&question.column.id))) {
        (Some(line), _) => format!(", on line {line}"),
        (_, Some(label)) => format!(", after the label `{label}`"),
        _ => String::new(),
    };
    let file = member.file.as_deref().unwrap_or_default();
    Some(match &member.batch.supply {
        Supply::Text if member.batch.cases.len() == 1 => format!("Write {what}."),
        Supply::Text => format!(
            "For each board, write {what}. Begin each answer on a new line with `Board 1:`, `Board 2:` and so on."
        ),
        Supply::Files => format!(
            "Hand in a file `{file}` for each board: for {}, that is `{}`. It gives {what}{place}.",
            example.name,
            example.fill(file)
        ),
        Supply::Program(program) => {
            let output = match member.file {
                Some(_) => format!("In the file `{}` it writes", example.fill(file)),
                None => "It prints".into(),
            };
            format!("{}\n{output} {what}{place}.", call(program, &example))
        }
    })
}

/// Returns how the program is built and run, and what it is given.
fn call(program: &Program, example: &Example) -> String {
    let command = |words: &[String]| join(words.iter().map(|word| shell::argument(&example.fill(word))), " ");
    let shown = |text: &str| indent(example.fill(text).trim_end(), "    ");
    let mut lines = vec![format!(
        "Hand in a program. For {}, it is run as `{}`, with {} of processor time and {} MiB of memory.",
        example.name,
        command(&program.run),
        count(program.seconds, "second"),
        program.memory
    )];
    lines.extend(
        (!program.build.is_empty()).then(|| format!("It is first built with `{}`.", command(&program.build))),
    );
    lines.extend(
        (!program.stdin.is_empty()).then(|| format!("Its standard input is:\n{}", shown(&program.stdin))),
    );
    // A file that is the same for every board may be the instructor's own code.
    lines.extend(program.files.iter().map(|file @ (name, text)| {
        match program.fixed_files().any(|it| it == file) {
            true => format!("It is given the file `{name}`."),
            false => format!("It is given the file `{}`, which holds:\n{}", example.fill(name), shown(text)),
        }
    }));
    lines.join("\n")
}
