//! Messages as the terminal shows them: each remedy with its flag.

use crate::base::message::{Input, Message, Remedy};
use crate::base::shell;
use crate::base::text::join;

/// What separates errors that are reported together. The caller prints `error: ` before the first.
pub const NEXT_ERROR: &str = "\n\nerror: ";
const VALUES_SHOWN: usize = 60;

fn flag(input: Input) -> &'static str {
    match input {
        Input::Assignment => "--assignment",
        Input::Budget => "--max-nodes and --max-memory",
        Input::Column => "--column",
        Input::Dates => "--dates",
        Input::Goal => "--goal",
        Input::Groups => "--groups",
        Input::Marks => "--marks",
        Input::Match => "--match",
        Input::NoScale => "--no-scale",
        Input::OneStudent => "`grade check`",
        Input::Out => "--out",
        Input::Platform => "--platform",
        Input::Question => "--question",
        Input::ReadColumn | Input::ReadColumns => "--read-column",
        Input::Roster => "--roster",
        Input::RosterColumn => "--roster-column",
        Input::Rubric => "--rubric",
        Input::Scale => "--scale",
        Input::Sheet => "--sheet",
        Input::Student => "--student",
        Input::Unconfined => "--unconfined",
    }
}

/// Returns a remedy's clause with its flag. Each value is quoted so that it is safe to paste into a shell.
pub fn with_flag(Remedy { words, input, values }: &Remedy) -> String {
    let Some(input) = *input else { return words.clone() };
    let each =
        values.iter().take(VALUES_SHOWN).map(|value| format!("{} {}", flag(input), shell::argument(value)));
    match input {
        _ if values.is_empty() => format!("{words} ({})", flag(input)),
        Input::ReadColumns => format!("{words}: {}", join(each, " ")),
        _ => format!("{words}: `{}`", join(each, "` or `")),
    }
}

/// Returns errors with a line for each remedy.
pub fn errors(messages: &[Message]) -> String {
    let error = |message: &Message| {
        message.body()
            + &join(message.remedies.iter().map(|remedy| format!("\nhelp: {}", with_flag(remedy))), "")
    };
    join(messages.iter().map(error), NEXT_ERROR)
}
