//! The engine of `grade.html`. It answers the page's requests, which come and go as JSON.
//!
//! This is no part of the public API. Only the WebAssembly wrapper in `web/engine/` calls it, and both change
//! together with the page's scripts.

mod check;
mod choice;
mod class;
mod class_view;
mod edit;
mod files;
mod handout;
mod preview;
mod problem;
mod protocol;
mod results_folder;
mod runs;
mod starts;

pub use files::Host;

use crate::api::Rubric;
use crate::base::source::Source;
use crate::grading::rubric::Limits;
use crate::search::{Budget, Solver};
use class::ClassSession;
use problem::Problem;
use protocol::{Request, TextFile};
use serde::Serialize;

/// What lasts from one request to the next.
pub struct Engine {
    host: &'static dyn Host,
    /// It keeps the search's tables while a rubric is edited.
    solver: Solver,
    class: Option<ClassSession>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Reply<T> {
    Value(T),
    Problem(Problem),
}

fn to_json<T: Serialize>(result: Result<T, Problem>) -> Vec<u8> {
    serde_json::to_vec(&result.map_or_else(Reply::Problem, Reply::Value)).unwrap_or_default()
}

impl Engine {
    /// Returns an engine that has graded nothing yet.
    pub fn new(host: &'static dyn Host) -> Engine {
        Engine { host, solver: Solver::new(Budget::GRADING), class: None }
    }

    /// Answers one request. A file that it asks for is written to the host, and is not in the reply.
    pub fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        let request = match serde_json::from_slice(request) {
            Ok(request) => request,
            Err(error) => {
                return to_json::<()>(Err(Problem::new(format!(
                    "The page and its engine disagree: {error}"
                ))));
            }
        };
        let host = self.host;
        match request {
            Request::ReadRubric { files } => to_json(files::read_rubric(host, &files)),
            Request::Preview { rubric, prove } => to_json(Ok(preview::preview(&rubric, &self.solver, prove))),
            Request::Edit { text, edits } => to_json(edit::edit(text, &edits)),
            Request::DrawStart(request) => to_json(starts::draw(&request, &self.solver)),
            Request::CountStarts(request) => {
                to_json(self.load(&request.rubric).and_then(|it| starts::count(host, &it, &request)))
            }
            Request::Workshop { rubric } => to_json(self.load(&rubric).and_then(|it| preview::workshop(&it))),
            Request::Handout(request) => {
                to_json(self.load(&request.rubric).and_then(|it| handout::write(host, &it, &request)))
            }
            Request::StudentsRubric { rubric } => {
                to_json(self.load(&rubric).and_then(|it| handout::students_rubric(&it)))
            }
            Request::Check(request) => to_json(check::check(self, &request)),
            Request::Grade(request) => {
                self.class = None;
                let graded = self
                    .load(&request.rubric)
                    .and_then(|rubric| ClassSession::grade(host, &rubric, *request));
                to_json(graded.and_then(|session| self.class.insert(session).view()))
            }
            Request::Mark(request) => {
                to_json(self.session().and_then(|it| it.mark(request).and_then(|()| it.view())))
            }
            Request::Output { name } => to_json(self.session().and_then(|it| it.write_output(host, &name))),
            Request::Zip { extra } => to_json(self.session().and_then(|it| it.write_zip(host, &extra))),
        }
    }

    fn load(&self, file: &TextFile) -> Result<Rubric, Problem> {
        let loaded = Rubric::read(&Source::new(&file.name, &file.text), &self.solver, Limits::default());
        loaded.map_err(|mistakes| Problem::broken_rubric(&mistakes))
    }

    fn session(&mut self) -> Result<&mut ClassSession, Problem> {
        self.class
            .as_mut()
            .ok_or_else(|| Problem::new("No class is graded. Choose the students' work again."))
    }
}

/// Every request, and the reply to each. The page's type declarations are generated from it.
#[cfg(test)]
#[derive(ts_rs::TS)]
#[ts(rename_all = "camelCase")]
#[allow(dead_code, reason = "only its type is used")]
pub(crate) struct EngineProtocol {
    request: Request,
    problem: Problem,
    read_rubric: Option<TextFile>,
    preview: preview::Preview,
    edit: edit::EditedRubric,
    draw_start: String,
    count_starts: starts::ClassStarts,
    workshop: String,
    handout: Vec<String>,
    students_rubric: String,
    check: check::CheckView,
    grade: class_view::ClassView,
    mark: class_view::ClassView,
    output: (),
    zip: (),
    page: crate::output::app::AppData,
}

#[cfg(test)]
mod generated {
    use crate::output::generated::{assert_up_to_date, typescript};

    #[test]
    fn the_page_declarations_are_up_to_date() {
        assert_up_to_date(
            "web/app/data.d.ts",
            &typescript::<super::EngineProtocol>("src/api/browser/mod.rs"),
        );
    }
}
