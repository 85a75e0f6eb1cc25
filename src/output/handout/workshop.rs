//! `workshop.html`. The types of its data are in `data.rs`.

use super::data::{WorkshopData, WorkshopQuestion, WorkshopSection};
use super::widgets::{WidgetBuilder, slide_cells};
use super::{HandoutError, Owner, given, plan, sets, sheet};
use crate::base::text::{count, join, list};
use crate::grading::question::{AnswerForm, PracticeKey};
use crate::grading::rubric::{Purpose, Question, Rubric};
use crate::output::page::{HtmlPage, WORKSHOP};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

const PAGE: HtmlPage =
    HtmlPage { script_sources: "", sources: "img-src data:", folder: &WORKSHOP, uses: &[] };

/// Returns the page. If it has to leave anything out, a note for the instructor is added to `notes`.
pub fn render(
    whole: &Rubric,
    owner: Option<Owner>,
    notes: &mut Vec<String>,
) -> Result<Vec<u8>, HandoutError> {
    let playable = whole.playable()?;
    let rubric = playable.as_ref().unwrap_or(whole);
    let is_practice = rubric.purpose == Purpose::Practice;
    let mut widgets = WidgetBuilder::new(rubric);
    let questions = rubric
        .questions
        .iter()
        .map(|question| workshop_question(question, prompt(question, whole), is_practice, &mut widgets))
        .collect();
    let sections = plan::sections(rubric)
        .into_iter()
        .map(|section| WorkshopSection {
            widget: widgets.build(&section),
            html: markdown_to_html(&section.text),
            title: section.title,
            questions: section.questions,
        })
        .collect();
    let elsewhere = whole.questions.iter().filter(|it| !it.is_located() && sets::is_told(it)).map(|it| {
        let worth = count(it.column.max, if it.column.extra { "extra point" } else { "point" });
        (&*it.column.id, format!("({worth}) {}", prompt(it, whole)))
    });
    let data = WorkshopData {
        title: &rubric.facts.title,
        is_practice,
        owner,
        sheet_head: rubric.puzzles.iter().map(sheet::describe).collect(),
        sections,
        questions,
        elsewhere: elsewhere.collect(),
        puzzles: widgets.puzzles,
        distance_tables: widgets.distance_tables,
    };
    widgets.left_out.sort_unstable();
    widgets.left_out.dedup();
    if !widgets.left_out.is_empty() {
        let why = if is_practice { "For want of room or of a route" } else { "As an assessment" };
        notes.push(format!("{why}, the page goes without {}.", list(&widgets.left_out, 9)));
    }
    let mut page = Vec::new();
    PAGE.write(&mut page, &rubric.facts.title, |out| Ok(serde_json::to_writer(out, &data)?))?;
    Ok(page)
}

/// Returns the prompt. For a set or a program, it goes on with how to answer, and with the boards that may be shown.
fn prompt(question: &Question, whole: &Rubric) -> String {
    let original = whole.questions.iter().find(|it| it.column.id == question.column.id);
    let name = original.and_then(|it| it.puzzle.as_ref()).map(|(name, _)| name);
    let named = whole.puzzles.iter().find(|it| Some(&it.name) == name && !it.is_hidden);
    let boards = named.filter(|it| it.starts.is_some() || question.member.is_some()).map(sheet::describe);
    let asked = given::prompt_without_choices(question).to_owned();
    join([Some(asked), sets::how_to_answer(question), boards].into_iter().flatten(), "\n")
}

fn workshop_question<'a>(
    question: &'a Question,
    prompt: String,
    is_practice: bool,
    widgets: &mut WidgetBuilder,
) -> WorkshopQuestion<'a> {
    let (column, is_on_set) = (&question.column, question.member.is_some());
    let form = if is_on_set { AnswerForm::EachBoard } else { question.kind.form() };
    let puzzle = question.puzzle.as_ref().map(|(_, context)| match question.is_route() {
        true => widgets.add_playable_puzzle(context),
        false => widgets.add_puzzle(context),
    });
    let right = if is_practice && !is_on_set { question.kind.practice_key() } else { None };
    let heuristic_table = match (&right, &question.puzzle) {
        (Some(PracticeKey::Route { estimator: Some(estimator), .. }), Some((_, context))) => {
            widgets.add_heuristic_table(&context.puzzle, estimator)
        }
        _ => None,
    };
    WorkshopQuestion {
        id: &column.id,
        prompt,
        points: column.max,
        extra: column.extra,
        puzzle,
        given: question.given.as_ref().map(|walk| slide_cells(walk.slides())),
        moves: given::moves(question),
        unstated_moves: given::unstated_moves(question),
        form,
        right,
        heuristic_table,
        hint: question.kind.hint().filter(|_| is_practice),
    }
}

/// Converts Markdown to HTML that loads and runs nothing. Raw HTML is shown as text, a picture is
/// replaced by its description, and a link with an unsafe scheme leads nowhere.
fn markdown_to_html(markdown: &str) -> String {
    let is_safe = |url: &str| {
        ["https://", "http://", "mailto:", "#"].iter().any(|start| url.starts_with(start))
            || !url.contains(':')
    };
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { link_type, dest_url, title, id }) if !is_safe(&dest_url) => {
            Some(Event::Start(Tag::Link { link_type, dest_url: "#".into(), title, id }))
        }
        // `h1` and `h2` are taken by the titles of the page and the section.
        Event::Start(Tag::Heading { id, classes, attrs, .. }) => {
            Some(Event::Start(Tag::Heading { level: HeadingLevel::H3, id, classes, attrs }))
        }
        Event::End(TagEnd::Heading(_)) => Some(Event::End(TagEnd::Heading(HeadingLevel::H3))),
        other => Some(other),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
