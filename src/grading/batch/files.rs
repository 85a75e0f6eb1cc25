//! A set's answers that a student hands in as a file for each board.

use super::judge_files;
use crate::base::fingerprint::Fingerprint;
use crate::base::text::one_line;
use crate::grading::locate::{Located, is_another_answer};
use crate::grading::marksheet::{Answer, Disclosure, Feedback, ReviewReason, Verdict};
use crate::grading::rubric::{Batch, Case, Rubric, Supply};
use crate::grading::tally::{Tally, show_handed_in};
use crate::intake::decode::Allowance;
use crate::intake::submission::{FileKind, SubmittedFile, path_key};
use std::collections::{BTreeSet, HashMap};

/// A student's files by each ending of their paths: `a/b.txt` is under `a/b` and `b`.
struct FileIndex(HashMap<String, Vec<usize>>);

impl FileIndex {
    fn new(files: &[SubmittedFile]) -> FileIndex {
        let mut index: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, file) in files.iter().enumerate() {
            let key = path_key(&file.within);
            let starts = std::iter::once(0).chain(key.match_indices('/').map(|(slash, _)| slash + 1));
            starts.for_each(|start| index.entry(key[start..].to_owned()).or_default().push(at));
        }
        FileIndex(index)
    }

    /// Returns the indexes of the files that the questions name on this board.
    fn of(&self, case: &Case) -> BTreeSet<usize> {
        let named =
            case.rubric.questions.iter().filter_map(|question| self.0.get(&question.file.as_ref()?.key));
        named.flatten().copied().collect()
    }
}

/// Marks in `claimed` the files that answer for a board.
pub fn claim(rubric: &Rubric, files: &[SubmittedFile], claimed: &mut [bool]) {
    for batch in rubric.batches.iter().filter(|batch| matches!(batch.supply, Supply::Files)) {
        let index = FileIndex::new(files);
        batch.cases.iter().flat_map(|case| index.of(case)).for_each(|at| claimed[at] = true);
    }
}

/// Returns the answer to each of the batch's questions.
pub fn grade(rubric: &Rubric, batch: &Batch, files: &[SubmittedFile], located: &Located) -> Vec<Answer> {
    let index = FileIndex::new(files);
    let questions = batch.questions.iter().map(|&at| &rubric.questions[at]);
    let mut tallies = Vec::from_iter(questions.map(|question| (Tally::new(question), Vec::new())));
    for case in &batch.cases {
        let own = Vec::from_iter(index.of(case).into_iter().map(|at| &files[at]));
        let answers = judge_files(case, &own, &mut Allowance::full()).into_iter().zip(&case.rubric.questions);
        for ((tally, fingerprints), (mut answer, question)) in tallies.iter_mut().zip(answers) {
            if let Some(file) = question.file.as_ref().filter(|_| answer.verdict == Verdict::Missing) {
                answer.feedback = Feedback::new(Disclosure::Faults, format!("It belongs in {}.", file.path));
            }
            fingerprints.extend(answer.content().map(|content| format!("{} {content}", case.number)));
            tally.add(case, answer, None);
        }
    }
    let mut claimed = Vec::from_iter(files.iter().map(|file| file.kind() == FileKind::Code));
    claim(rubric, files, &mut claimed);
    let finish = |(&at, (tally, fingerprints)): (&usize, (Tally, Vec<String>))| {
        let mut others = files.iter().zip(&claimed).filter(|(_, is_claimed)| !**is_claimed).map(|it| it.0);
        let stray = others.find(|file| !is_another_answer(rubric, &file.within, at));
        let on_a_sheet = located.texts(at).map(|(text, _)| located.place(text)).next();
        let elsewhere =
            on_a_sheet.or(stray.map(|file| one_line(&file.path).into())).filter(|_| tally.missing() > 0);
        let mut answer = tally.finish(Feedback::default(), None, show_handed_in);
        answer.review = answer.review.or(elsewhere.map(ReviewReason::Elsewhere));
        answer.fingerprint = Fingerprint::of(&Vec::from_iter(fingerprints.iter().map(String::as_bytes)));
        answer.place = rubric.questions[at].column.file.clone();
        answer
    };
    batch.questions.iter().zip(tallies).map(finish).collect()
}
