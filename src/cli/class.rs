//! `grade SUBMISSIONS`.

use super::args::ClassArgs;
use super::folder::{class_in, resolved, submissions_folder};
use super::input::{RubricChoice, read_text};
use super::progress::Progress;
use super::{Exit, Outcome, say};
use crate::gradebook::Gradebook;
use crate::marks::{self, MarksFile, Review};
use crate::points::Points;
use crate::report::{OUTPUTS, Results};
use crate::search::{Budget, Solver};
use crate::store::{OutputFolder, shown};
use crate::submission::Entrant;
use crate::text::{join, list, one_line};
use crate::{bulk, grading, report};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

pub fn run(args: &ClassArgs) -> Outcome {
    let given = args.submissions.as_deref().unwrap_or(Path::new("."));
    let folder = submissions_folder(given)?;
    let choice = RubricChoice::new(&args.rubric)?;
    if let RubricChoice::Found(path) = &choice
        && resolved(path).starts_with(&folder)
    {
        let path = shown(path);
        return Err(format!(
            "the rubric {path} lies among the submissions, so a student may have written it\nhelp: if it is yours, say so with --rubric {path}"
        ));
    }
    let solver = Solver::new(Budget::GRADING);
    let progress = Progress::start(&solver);
    let rubric = choice.load(&solver, args.rubric.limits())?;
    let review_path = args.out.join("review.csv");
    let typed = review_path.exists().then(|| read_text(&review_path)).transpose()?;
    let typed = typed.filter(|source| !source.text.trim().is_empty()).map(MarksFile::read).transpose()?;
    let others = args.marks.iter().filter(|path| typed.is_none() || resolved(path) != resolved(&review_path));
    let marks_files = others.map(|path| MarksFile::read(read_text(path)?)).collect::<Result<Vec<_>, _>>()?;

    let inputs: Vec<PathBuf> =
        args.marks.iter().map(PathBuf::as_path).chain(choice.path()).map(resolved).collect();
    let class = class_in(&folder, given, &args.out, &inputs)?;
    progress.expect(class.entrants.len(), "students");
    let grade = |entrant: &Entrant| grading::grade(&rubric, entrant.open());
    let ordinary = class
        .entrants
        .par_iter()
        .map(|entrant| bulk::if_ordinary(|| grade(entrant)).inspect(|_| progress.advance()));
    let or_now = |(student, entrant): (Option<_>, _)| {
        student.unwrap_or_else(|| {
            progress.advance();
            grade(entrant)
        })
    };
    let students = ordinary.collect::<Vec<_>>().into_iter().zip(&class.entrants).map(or_now).collect();
    let mut book = grading::gradebook(&rubric, students, class.unused);
    book.warnings.extend(grading::advice(&book));
    book.warnings.extend(rubric.is_copy.then(|| format!("{} is a students' copy, which lacks typed answers and may be one student's own. Give your rubric with --rubric.", rubric.facts.name)));
    let review = marks::apply(&mut book, typed.as_ref(), &marks_files)?;
    write_results(&args.out, &book, &review)?;

    drop(progress);

    let (files, place) = (join(OUTPUTS.iter().map(|(name, _)| name), ", "), shown(&args.out.join("")));
    say(&format!(
        "{}\n{}\nWrote {files} and feedback/ in {place}",
        choice.announce(&rubric),
        report::summary::render(&book)
    ))?;
    let exit = args.fail_under.map_or(Ok(Exit::Done), |percent| gate(&book, percent));
    // Freeing a large gradebook takes a tenth of the run, and nobody need wait for it.
    rayon::spawn(move || drop(book));
    exit
}

pub fn gate(book: &Gradebook, percent: Points) -> Outcome {
    let under: Vec<_> = book.under(percent).iter().map(|student| one_line(&student.id)).collect();
    if under.is_empty() {
        return Ok(Exit::Done);
    }
    super::tell(&format!("Under {percent}%, even with all pending points: {}.", list(&under, 20)));
    Ok(Exit::Below)
}

fn write_results(path: &Path, book: &Gradebook, review: &Review) -> Result<(), String> {
    let names = report::feedback::file_names(book);
    let (out, results) =
        (OutputFolder::create(path, &names)?, Results { book, review, feedback_files: &names });
    let (feedback, others): (_, Vec<_>) = rayon::join(
        || out.write_feedback(|at| report::feedback::render(book, &book.students[at])),
        || {
            OUTPUTS
                .par_iter()
                .with_max_len(1)
                .map(|(name, write)| out.write(name, |file| write(file, &results)))
                .collect()
        },
    );
    others.into_iter().chain([feedback]).collect()
}
