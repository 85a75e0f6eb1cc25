//! The CSS of a page, as far as it strikes out, hides, raises, lowers or numbers text.

use super::{Event, Events, MOST_DEFINITIONS, Tag};
use crate::intake::decode::look::{Look, Script};
use crate::intake::decode::numbering::Numerals;
use simplecss::{AttributeOperator, Element, PseudoClass, Selector};
use std::cell::Cell;

/// The longest selector that is tried, in bytes.
const LONGEST_SELECTOR: usize = 300;
/// The most steps that matching takes for one page. After that, text counts as hidden.
const MOST_STEPS: usize = 50_000_000;

/// What some declarations ask for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Css {
    pub look: Look,
    pub numerals: Option<Numerals>,
}

impl Css {
    /// Parses declarations such as `color: red; display: none`.
    fn parse(declarations: &str) -> Css {
        let mut css = Css::default();
        for (name, value) in declarations.to_ascii_lowercase().split(';').filter_map(|it| it.split_once(':'))
        {
            let word = value.split([' ', '\n', '\t', '!']).find(|word| !word.is_empty()).unwrap_or_default();
            match (name.trim(), word) {
                ("text-decoration" | "text-decoration-line", _) => {
                    css.look.struck = Some(value.contains("line-through"))
                }
                ("display", "none") | ("visibility", "hidden" | "collapse") => css.look.hidden = Some(true),
                ("display", _) => css.look.hidden = css.look.hidden.or(Some(false)),
                ("vertical-align", "super") => css.look.script = Some(Script::Raised),
                ("vertical-align", "sub") => css.look.script = Some(Script::Lowered),
                ("list-style-type" | "list-style", _)
                    if !matches!(word, "inside" | "outside" | "inherit") =>
                {
                    let counts = ["decimal", "lower-", "upper-"].iter().any(|kind| word.starts_with(kind));
                    css.numerals = Some(if counts { Numerals::named(word) } else { Numerals::Unnumbered })
                }
                _ => {}
            }
        }
        css
    }

    fn over(self, base: Css) -> Css {
        Css { look: self.look.over(base.look), numerals: self.numerals.or(base.numerals) }
    }
}

/// The selector and the effect of each rule in a page's `<style>` elements that has an effect.
#[derive(Default)]
pub(super) struct Rules {
    rules: Vec<(String, Css)>,
    /// The page draws its lists' numbers itself, as Google Docs does, and so turns off the browser's.
    has_counters: bool,
}

impl Rules {
    pub fn of_page(html: &str) -> Rules {
        let (mut events, mut found) = (Events::of_html(html), Rules::default());
        let has_styles = html.contains("<style") || html.contains("<STYLE");
        while has_styles && let Some(event) = events.next() {
            if matches!(event, Event::Open(tag) if tag.name() == "style" && tag.attribute("media") != Some("print"))
                && let Some(Event::Text(text)) = events.next()
            {
                found.add(&text);
            }
        }
        found
    }

    fn add(&mut self, text: &str) {
        let mut pieces = text.split("/*");
        let first = pieces.next().unwrap_or_default();
        let rest = pieces.filter_map(|piece| Some(piece.split_once("*/")?.1));
        let text = String::from_iter(std::iter::once(first).chain(rest)).replace("<!--", "");
        self.has_counters |= text.contains("counter(");
        // The head of each open block. Of the blocks within another, only those for any screen count.
        let mut heads: Vec<&str> = Vec::new();
        for piece in text.split_inclusive(['{', '}']) {
            if let Some(head) = piece.strip_suffix('{') {
                heads.truncate(2);
                heads.push(head.rsplit(';').next().unwrap_or_default().trim());
            } else if let Some(head) = heads.pop()
                && matches!(heads[..], [] | ["@media screen" | "@media all"])
                && let css = Css::parse(piece.trim_end_matches('}'))
                && css != Css::default()
            {
                let selectors = head.split(',').filter(|selector| selector.len() <= LONGEST_SELECTOR);
                let room = MOST_DEFINITIONS - self.rules.len();
                self.rules.extend(selectors.take(room).map(|selector| (selector.trim().to_owned(), css)));
            }
        }
    }
}

pub(super) struct StyleSheet<'a> {
    /// The weakest rule comes first.
    rules: Vec<(Selector<'a>, Css)>,
    has_counters: bool,
    steps: Cell<usize>,
}

impl StyleSheet<'_> {
    pub fn new(found: &Rules) -> StyleSheet<'_> {
        let mut rules = Vec::from_iter(
            found.rules.iter().filter_map(|(selector, css)| Some((Selector::parse(selector)?, *css))),
        );
        rules.sort_by_key(|(selector, _)| selector.specificity());
        StyleSheet { rules, has_counters: found.has_counters, steps: Cell::new(0) }
    }

    /// What applies to the last of `tags`, which lies in the others.
    pub fn css(&self, tags: &[Tag]) -> Css {
        let Some((tag, outer)) = tags.split_last() else { return Css::default() };
        let element = OpenElement { tag, outer, steps: &self.steps };
        let rules = self.rules.iter().take_while(|_| element.step());
        let matching = rules.filter(|(selector, _)| selector.matches(&element)).map(|(_, css)| *css);
        let own = tag.attribute("style").map(Css::parse);
        let mut css = matching.chain(own).fold(Css::default(), |weaker, stronger| stronger.over(weaker));
        css.numerals.take_if(|numerals| self.has_counters && *numerals == Numerals::Unnumbered);
        css.look.hidden = css.look.hidden.max((!element.step()).then_some(true));
        css
    }
}

struct OpenElement<'a> {
    tag: &'a Tag,
    outer: &'a [Tag],
    steps: &'a Cell<usize>,
}

impl OpenElement<'_> {
    /// Counts a step, and returns whether it is within the limit.
    fn step(&self) -> bool {
        self.steps.update(|steps| steps.saturating_add(1));
        self.steps.get() < MOST_STEPS
    }
}

impl Element for OpenElement<'_> {
    fn parent_element(&self) -> Option<Self> {
        let (tag, outer) = self.outer.split_last().filter(|_| self.step())?;
        Some(OpenElement { tag, outer, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        None
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.tag.name().eq_ignore_ascii_case(name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let value = self.tag.attribute(name);
        self.steps.update(|steps| steps.saturating_add(value.map_or(0, str::len) / 32));
        value.is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, _: PseudoClass) -> bool {
        false
    }
}
