//! The formatting in a `.docx` file: its styles, its lists, and the properties of paragraphs and runs.

use super::{Event, Events, MOST_DEFINITIONS, Tag};
use crate::intake::decode::look::{Script, Style, Styles};
use crate::intake::decode::numbering::{Counters, LEVELS, Level, Numerals};
use crate::intake::decode::text_builder::TextBuilder;
use std::collections::HashMap;

/// The key of the style that a paragraph has unless it names one. No style's id is empty.
pub(super) const DEFAULT_STYLE: &str = "";

fn value(tag: &Tag) -> &str {
    tag.attribute("w:val").unwrap_or_default()
}

fn is_on(tag: &Tag) -> bool {
    !matches!(value(tag), "0" | "false" | "off")
}

/// Reads the style, or the properties, whose tag `outer` was just read.
pub(super) fn properties(outer: &Tag, events: &mut Events) -> Style {
    let mut style = Style::default();
    events.each_inside(|tag, events| match tag.name() {
        // The look of a paragraph's end. Without its end, a paragraph is no item of a list.
        "w:rpr" if outer.name() == "w:ppr" => events.each_inside(|tag, events| match tag.name() {
            "w:del" | "w:movefrom" | "w:vanish" if is_on(tag) => style.list = Some("0".into()),
            _ => events.skip_element(),
        }),
        // Formatting as it was before a tracked change, or for only some cells.
        "w:rprchange" | "w:pprchange" | "w:tblprchange" | "w:tblstylepr" => events.skip_element(),
        "w:basedon" | "w:pstyle" | "w:rstyle" | "w:tblstyle" => style.parent = Some(value(tag).into()),
        "w:numid" => style.list = Some(value(tag).into()),
        "w:ilvl" => style.level = tag.parsed("w:val"),
        "w:strike" => style.look.struck = style.look.struck.max(Some(is_on(tag))),
        "w:dstrike" if is_on(tag) => style.look.struck = Some(true),
        "w:vanish" => style.look.hidden = Some(is_on(tag)),
        "w:vertalign" if value(tag) == "superscript" => style.look.script = Some(Script::Raised),
        "w:vertalign" if value(tag) == "subscript" => style.look.script = Some(Script::Lowered),
        "w:vertalign" => style.look.script = style.look.script.or(Some(Script::Level)),
        "w:position" => {
            let script = tag.parsed("w:val").map(|half_points: f64| Script::shifted(half_points / 2.0));
            style.look.script = script.filter(|&script| script != Script::Level).or(style.look.script);
        }
        _ => {}
    });
    style
}

/// Reads `word/styles.xml`.
pub(super) fn styles(xml: &str) -> Styles {
    let (mut events, mut styles) = (Events::of_xml(xml), Styles::default());
    while let Some(event) = events.next().filter(|_| styles.0.len() < MOST_DEFINITIONS) {
        let Event::Open(tag) = event else { continue };
        let Some(id) = tag.attribute("w:styleid") else { continue };
        styles.0.insert(id.into(), properties(&tag, &mut events));
        if tag.attribute("w:type") == Some("paragraph")
            && matches!(tag.attribute("w:default"), Some("1" | "true"))
        {
            styles.0.insert(DEFAULT_STYLE.into(), Style { parent: Some(id.into()), ..Style::default() });
        }
    }
    styles
}

/// A way of numbering (`w:abstractNum`), or a list (`w:num`), which is based on one and may change its levels.
#[derive(Default)]
struct Definition {
    base: String,
    /// The list style that holds its levels in its place.
    style: Option<String>,
    levels: HashMap<usize, Level>,
    /// The level of the paragraphs of each style.
    styled_levels: HashMap<String, usize>,
    /// The number from which a level counts afresh, when this list first uses it.
    restarts: HashMap<usize, i32>,
}

impl Definition {
    fn read(events: &mut Events) -> Definition {
        let (mut found, mut depth) = (Definition::default(), 0);
        events.each_inside(|tag, _| match (tag.name(), found.levels.get_mut(&depth)) {
            ("w:abstractnumid", _) => found.base = value(tag).into(),
            ("w:numstylelink", _) => found.style = Some(value(tag).into()),
            (name @ ("w:lvl" | "w:lvloverride"), _) => {
                depth = tag.parsed("w:ilvl").unwrap_or(0).min(LEVELS);
                // Unless it is given, the first number is 0.
                found
                    .levels
                    .extend((name == "w:lvl").then(|| (depth, Level { start: 0, ..Level::plain(depth) })));
            }
            ("w:startoverride", _) => found.restarts.extend(tag.parsed("w:val").map(|start| (depth, start))),
            ("w:pstyle", _) if found.styled_levels.len() < LEVELS => {
                found.styled_levels.insert(value(tag).into(), depth);
            }
            ("w:start", Some(level)) => level.start = tag.parsed("w:val").unwrap_or(0),
            ("w:numfmt", Some(level)) => level.numerals = Numerals::named(value(tag)),
            ("w:lvltext", Some(level)) => level.template = value(tag).into(),
            ("w:lvlrestart", Some(level)) => level.restarts_after = tag.parsed("w:val").unwrap_or(depth),
            _ => {}
        });
        found
    }
}

/// A document's lists. All that are based on one way of numbering share its count.
#[derive(Default)]
pub(super) struct Lists {
    ways: HashMap<String, Definition>,
    lists: HashMap<String, Definition>,
    counters: HashMap<String, Counters>,
}

impl Lists {
    /// Reads `word/numbering.xml`.
    pub fn read(xml: &str) -> Lists {
        let (mut events, mut found) = (Events::of_xml(xml), Lists::default());
        while let Some(event) =
            events.next().filter(|_| found.ways.len() + found.lists.len() < MOST_DEFINITIONS)
        {
            let Event::Open(tag) = event else { continue };
            if let Some(id) = tag.attribute("w:abstractnumid") {
                found.ways.insert(id.into(), Definition::read(&mut events));
            } else if let Some(id) = tag.attribute("w:numid") {
                found.lists.insert(id.into(), Definition::read(&mut events));
            }
        }
        found
    }

    /// Writes the number of a paragraph with this formatting, if it has one.
    pub fn number(&mut self, paragraph: &Style, styles: &Styles, page: &mut TextBuilder) {
        let Some(id) = paragraph.list.as_ref().filter(|id| *id != "0") else { return };
        let base_of = |id: &String| Some(self.lists.get(id)?.base.clone());
        let own = base_of(id).unwrap_or_default();
        let linked = || base_of(&styles.named(self.ways.get(&own)?.style.as_ref()?).list?);
        let base = linked().unwrap_or(own);
        let way = self.ways.get(&base);
        let by_style = || way?.styled_levels.get(paragraph.parent.as_ref()?).copied();
        let depth = paragraph.level.or_else(by_style).unwrap_or(0).min(LEVELS);
        let restart = self.lists.get_mut(id).and_then(|list| list.restarts.remove(&depth));
        // A list that the file does not define has plain numbers.
        let (list, plain) = (self.lists.get(id), way.is_none().then(|| Level::plain(depth)));
        let level_at = |at| [list, way].into_iter().find_map(|it| it?.levels.get(&at)).or(plain.as_ref());
        self.counters.entry(base).or_default().item(level_at, depth, restart, page);
    }
}
