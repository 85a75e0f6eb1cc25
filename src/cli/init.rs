//! `grade init`.

use super::args::InitArgs;
use super::store;
use super::{CliError, CommandResult, Exit, print_stdout};
use crate::grading::rubric::BUILT_IN;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

const SAMPLE_SEED: &str = "known to everyone";

pub fn run(args: &InitArgs) -> CommandResult {
    let path = Path::new("rubric.toml");
    if path.symlink_metadata().is_ok() {
        return Err(CliError::RubricExists);
    }
    let (name, text) = BUILT_IN.iter().find(|(name, _)| *name == args.rubric_name).unwrap_or(&BUILT_IN[0]);
    // Students can read the built-in rubrics, and so the boards that their seed hides.
    let text = text.replace(SAMPLE_SEED, &format!("{:016x}", RandomState::new().hash_one(name)));
    store::replace(path, |file| file.write_all(text.as_bytes()))?;
    print_stdout(&format!(
        "Wrote rubric.toml from {name}. Edit it, try it with `grade solve`, then run `grade submissions/`."
    ))?;
    Ok(Exit::Done)
}
