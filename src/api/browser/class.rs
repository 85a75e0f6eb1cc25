//! A class that is graded once, and then takes people's marks as they are typed.

use super::files::{self, Host, ZipDownload, download, read_optional};
use super::problem::Problem;
use super::protocol::{GradeRequest, MarkRequest, TextFile};
use super::results_folder::{self, Brought};
use super::runs::KeptRuns;
use crate::api::marks::EarlierInputs;
use crate::api::{
    AutomaticMarks, ClassOptions, ClassResults, MANIFEST, NamedFile, Rubric, Submissions, holds_results,
};
use crate::course::marks::{Homework, RECORD_FILE};
use crate::output::report::scans::SCANS_FOLDER;
use std::sync::Arc;

/// Where the record says that the marks came from which were typed in the page.
const PAGE_MARKS: &str = "grade.html";

pub struct ClassSession {
    pub automatic: AutomaticMarks,
    pub results: ClassResults,
    runs: Arc<KeptRuns>,
}

impl ClassSession {
    pub fn grade(
        host: &'static dyn Host,
        rubric: &Rubric,
        request: GradeRequest,
    ) -> Result<ClassSession, Problem> {
        let GradeRequest {
            rubric: rubric_file,
            submissions,
            roster,
            groups,
            record,
            runs: zip,
            earlier,
            choices,
        } = request;
        let (has_record, mut runs) = (record.is_some(), KeptRuns::default());
        if let Some(zip) = zip {
            runs.add(&files::top_level(host, &zip)?);
        }
        let Brought { mut options, choices: released_choices, other_record, has_runs } = earlier
            .map(|it| results_folder::read(host, &it, rubric.title(), has_record, &mut runs))
            .transpose()?
            .unwrap_or_default();
        if has_runs {
            let mut zip = ZipDownload::new(host);
            runs.write(&mut zip)?;
            zip.finish()?;
        }
        let runs = Arc::new(runs);
        options.runner = Some(runs.clone());
        options.results_files.extend(record.map(|text| NamedFile::new(RECORD_FILE, text)));
        options.roster = read_optional(host, roster.as_ref())?;
        options.groups = read_optional(host, groups.as_ref().filter(|_| roster.is_some()))?;
        options.may_be_on_paper = submissions.files.is_empty();
        let mut earlier = EarlierInputs::take(&mut options)?;
        if other_record.is_some_and(|other| !earlier.record.adopt(other)) {
            return Err(Problem::new(
                "These results have the marks of another class. Remove them, or begin a new class for them.",
            ));
        }
        let mut submissions = files::open(host, &submissions)?;
        let inputs = roster.iter().chain(&groups).map(|file| &*file.path).chain([&*rubric_file.name]);
        leave_out_inputs(&mut submissions, &Vec::from_iter(inputs))?;
        // The teacher has said which class this is, so the name of the files tells nothing.
        let (mut homework, last) =
            (Homework::new(rubric, &submissions.name), &earlier.record.subject.homework);
        if !last.source.is_empty() {
            homework.source.clone_from(&last.source);
        }
        // The page keeps the choices of its own record itself, and may have undone some.
        let choices = match has_record {
            true => choices,
            false => choices.or(earlier.record.choices.clone()).or(released_choices),
        };
        let progress = |done, total| host.progress(done, total);
        let automatic = AutomaticMarks::new(rubric, submissions, options, (homework, choices), progress)?;
        Ok(ClassSession { results: automatic.with_peoples_marks(earlier)?, automatic, runs })
    }

    pub fn mark(&mut self, request: MarkRequest) -> Result<(), Problem> {
        let marks = Vec::from_iter(request.marks.map(|text| NamedFile::new(PAGE_MARKS, text)));
        let mut earlier = EarlierInputs::take(&mut ClassOptions { marks, ..ClassOptions::default() })?;
        earlier.record = self.results.marked.record.clone();
        self.results = self.automatic.with_peoples_marks(earlier)?;
        Ok(())
    }

    pub fn write_output(&self, host: &'static dyn Host, name: &str) -> Result<(), Problem> {
        let output = self.results.outputs().find(|output| output.name() == name);
        let output = output.ok_or_else(|| Problem::new(format!("The results have no file {name}.")))?;
        Ok(download(host, |out| output.write_to(out))?)
    }

    /// Writes the results folder as the command line would, with some `extra` files.
    pub fn write_zip(&self, host: &'static dyn Host, extra: &[TextFile]) -> Result<(), Problem> {
        let (mut zip, outputs) = (ZipDownload::new(host), Vec::from_iter(self.results.outputs()));
        for (at, output) in outputs.iter().enumerate() {
            host.progress(at, outputs.len());
            zip.add(output.name(), output.name().starts_with(SCANS_FOLDER), |out| output.write_to(out))?;
        }
        self.runs.write(&mut zip)?;
        zip.add(MANIFEST, false, |out| self.results.write_manifest(out))?;
        for file in extra.iter().filter(|file| outputs.iter().all(|output| output.name() != file.name)) {
            zip.add(&file.name, false, |out| out.write_all(file.text.as_bytes()))?;
        }
        Ok(zip.finish()?)
    }
}

/// Takes the teacher's own files, and earlier results, out of a folder of submissions.
fn leave_out_inputs(submissions: &mut Submissions, inputs: &[&str]) -> Result<(), Problem> {
    if holds_results(&submissions.items) {
        let name = &submissions.name;
        return Err(Problem::new(format!(
            "{name} holds results, and no students' work. Choose the work here, and the results under “Carry on from earlier marks”."
        )));
    }
    if !submissions.is_zip {
        submissions.leave_out(|item| match item.children() {
            Some(items) => holds_results(&items).then_some(Submissions::EARLIER_RESULTS),
            None => inputs.contains(&&*item.name).then_some(Submissions::OWN_INPUT),
        });
    }
    Ok(())
}
