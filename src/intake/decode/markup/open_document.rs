//! The text of an OpenDocument file: `<text:p>5<text:s/>4</text:p>` gives the line `5 4`.

use super::{Event, Events, MOST_DEFINITIONS, Tag, formula};
use crate::intake::decode::look::{Look, Script, Style, Styles};
use crate::intake::decode::numbering::{Counters, LEVELS, Level, Numerals};
use crate::intake::decode::text_builder::{TextBuilder, UNREAD};
use crate::intake::decode::{Parts, Refusal};
use std::collections::HashMap;

/// The most spaces that one `<text:s>` gives.
const MOST_SPACES: usize = 200;
/// The most formulas and other objects that are opened.
const MOST_OBJECTS: usize = 2_000;
/// The key of the list style that numbers headings. No style's name has a space.
const OUTLINE: &str = " outline";

pub fn read(part: &mut Parts, limit: usize) -> Result<TextBuilder, Refusal> {
    let mut reader = OpenDocumentReader::default();
    // The text among the styles is that of headers and footers.
    for name in ["styles.xml", "content.xml"] {
        reader.page = TextBuilder::with_limit(limit);
        reader.read(&part(name)?, part)?;
    }
    Ok(reader.page)
}

/// A list that has begun and not yet ended.
struct OpenList {
    style: Option<String>,
    /// The index of its count, which it shares with the lists that it lies in or continues.
    counters: usize,
}

#[derive(Default)]
struct OpenDocumentReader {
    page: TextBuilder,
    /// Each style by its family and name, as in `text T1`.
    styles: Styles,
    list_styles: HashMap<String, HashMap<usize, Level>>,
    lists: Vec<OpenList>,
    counters: Vec<Counters>,
    /// The index of a list's count by `#` and its id, and of the last list's count by its style.
    earlier_lists: HashMap<String, usize>,
    headings: Counters,
    /// Whether an item waits for its first paragraph, and the number that it asks for.
    new_item: Option<Option<i32>>,
    /// How many paragraphs and headings are open. Characters outside them are not shown.
    paragraph_depth: usize,
    /// How many times the open row and the open cell appear. Equal neighbours are stored only once.
    row_count: Option<usize>,
    cell_count: Option<usize>,
    objects: usize,
}

impl OpenDocumentReader {
    fn read(&mut self, xml: &str, part: &mut Parts) -> Result<(), Refusal> {
        // The look inside each open element.
        let (mut events, mut looks) = (Events::of_xml(xml), Vec::<Look>::new());
        while let Some(event) = events.next() {
            looks.resize(events.depth + 1, looks.last().copied().unwrap_or_default());
            let look = &mut looks[events.depth];
            match event {
                Event::Open(tag) if tag.name() == "draw:object" => self.object(&tag, *look, part)?,
                Event::Open(tag) => {
                    let style = self.style_of(&tag);
                    *look = style.look.over(*look);
                    self.open(&tag, style, *look, &mut events);
                }
                Event::Close(name) => self.close(&name),
                Event::Text(text) if self.paragraph_depth > 0 => self.page.show(&text, *look),
                Event::Text(_) => {}
            }
        }
        Ok(())
    }

    fn style_of(&self, tag: &Tag) -> Style {
        let (family, attribute) = match tag.name() {
            "text:p" | "text:h" => ("paragraph", "text:style-name"),
            "text:span" | "text:a" => ("text", "text:style-name"),
            "table:table-cell" => ("table-cell", "table:style-name"),
            "text:section" => return Style { look: look_of(tag), ..Style::default() },
            _ => return Style::default(),
        };
        tag.attribute(attribute)
            .map(|name| self.styles.named(&format!("{family} {name}")))
            .unwrap_or_default()
    }

    fn open(&mut self, tag: &Tag, style: Style, look: Look, events: &mut Events) {
        match tag.name() {
            "style:style" if self.styles.0.len() < MOST_DEFINITIONS => self.define_style(tag, events),
            "text:list-style" | "text:outline-style" if self.list_styles.len() < MOST_DEFINITIONS => {
                self.define_list_style(tag, events)
            }
            // Deleted text, a stale copy of an item's number, and a picture's description.
            "text:tracked-changes" | "text:number" | "svg:title" | "svg:desc" => events.skip_element(),
            "text:note" => {
                self.page.note();
                events.skip_element();
            }
            "office:annotation" => {
                self.page.has_notes = true;
                events.skip_element();
            }
            "math" | "math:math" => formula::read(tag, events, look, &mut self.page),
            "text:list" if self.lists.len() > LEVELS => {
                self.page.push(UNREAD);
                events.skip_element();
            }
            "text:list" => self.begin_list(tag),
            "text:list-item" => self.new_item = Some(tag.parsed("text:start-value")),
            "text:p" | "text:h" => {
                self.paragraph_depth += 1;
                self.number(tag, style);
            }
            "table:table-row" => {
                self.row_count = tag.parsed("table:number-rows-repeated");
                self.page.begin_row();
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.cell_count = tag.parsed("table:number-columns-repeated");
                self.page.begin_cell();
            }
            "draw:text-box" => self.page.end_line(),
            "text:line-break" => self.page.push("\n"),
            "text:tab" => self.page.push("\t"),
            "text:s" => self.page.push(&" ".repeat(tag.parsed("text:c").unwrap_or(1).min(MOST_SPACES))),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "text:p" | "text:h" => {
                self.paragraph_depth = self.paragraph_depth.saturating_sub(1);
                self.page.push("\n");
            }
            "text:list" => drop(self.lists.pop()),
            // An item may lack even a paragraph.
            "text:list-item" if self.new_item.is_some() => {
                self.number_item(None);
                self.page.end_line();
            }
            "table:table-row" => self.page.end_row(self.row_count.take().unwrap_or(1)),
            "table:table-cell" | "table:covered-table-cell" => {
                if let Some(count @ 2..) = self.cell_count.take() {
                    self.page.repeat_cell(count - 1);
                }
            }
            _ => {}
        }
    }

    fn define_style(&mut self, tag: &Tag, events: &mut Events) {
        let family = tag.attribute("style:family").unwrap_or("text");
        let key = |attribute| Some(format!("{family} {}", tag.attribute(attribute)?));
        let list = tag.attribute("style:list-style-name").map(str::to_owned);
        let mut style = Style { parent: key("style:parent-style-name"), list, ..Style::default() };
        events.each_inside(|properties, _| style.look = look_of(properties).over(style.look));
        self.styles.0.extend(key("style:name").map(|name| (name, style)));
    }

    fn define_list_style(&mut self, tag: &Tag, events: &mut Events) {
        let mut levels = HashMap::new();
        events.each_inside(|tag, _| {
            let Some(number @ 1..=LEVELS) = tag.parsed("text:level") else { return };
            let text = |name| tag.attribute(name).unwrap_or_default();
            let shown = tag.parsed("text:display-levels").unwrap_or(1).clamp(1, number);
            let places =
                crate::base::text::join((number + 1 - shown..=number).map(|at| format!("%{at}")), ".");
            let level = Level {
                numerals: Numerals::named(text("style:num-format")),
                start: tag.parsed("text:start-value").unwrap_or(1),
                template: [text("style:num-prefix"), &places, text("style:num-suffix")].concat(),
                restarts_after: number - 1,
            };
            levels.insert(number - 1, level);
        });
        let name =
            if tag.name() == "text:outline-style" { Some(OUTLINE) } else { tag.attribute("style:name") };
        self.list_styles.extend(name.map(|name| (name.to_owned(), levels)));
    }

    fn begin_list(&mut self, tag: &Tag) {
        self.new_item = None;
        let outer = self.lists.last();
        let style = tag.attribute("text:style-name").map(str::to_owned).or_else(|| outer?.style.clone());
        let key = style.clone().unwrap_or_default();
        let continued = match tag.attribute("text:continue-list") {
            Some(id) => self.earlier_lists.get(&format!("#{id}")),
            None => {
                self.earlier_lists.get(&key).filter(|_| tag.parsed("text:continue-numbering") == Some(true))
            }
        };
        let counters = outer.map(|outer| outer.counters).or(continued.copied()).unwrap_or_else(|| {
            self.counters.truncate(MOST_DEFINITIONS);
            self.counters.push(Counters::default());
            self.counters.len() - 1
        });
        if self.earlier_lists.len() < MOST_DEFINITIONS {
            self.earlier_lists.insert(key, counters);
            self.earlier_lists.extend(tag.attribute("xml:id").map(|id| (format!("#{id}"), counters)));
        }
        self.lists.push(OpenList { style, counters });
    }

    /// Writes the number of a paragraph or a heading, if it has one.
    fn number(&mut self, tag: &Tag, style: Style) {
        if !self.lists.is_empty() {
            self.number_item(style.list);
        } else if let Some(number @ 1..) = tag.parsed::<usize>("text:outline-level")
            && let Some(levels) = self.list_styles.get(OUTLINE)
            && tag.parsed("text:is-list-header") != Some(true)
            && style.list.as_deref() != Some("")
        {
            self.headings.item(
                |at| levels.get(&at),
                number - 1,
                tag.parsed("text:start-value"),
                &mut self.page,
            );
        }
    }

    /// A list that names no style has that of its paragraphs.
    fn number_item(&mut self, paragraphs_style: Option<String>) {
        if let Some(number) = self.new_item.take()
            && let Some(list) = self.lists.last()
            && let Some(name) = list.style.as_ref().or(paragraphs_style.as_ref())
            && let Some(levels) = self.list_styles.get(name)
        {
            self.counters[list.counters].item(
                |at| levels.get(&at),
                self.lists.len() - 1,
                number,
                &mut self.page,
            );
        }
    }

    /// Writes an embedded formula. Any other object, such as a chart, counts as a picture.
    fn object(&mut self, tag: &Tag, look: Look, part: &mut Parts) -> Result<(), Refusal> {
        let Some(folder) = tag.attribute("xlink:href") else { return Ok(()) };
        self.objects += 1;
        if self.objects > MOST_OBJECTS {
            self.page.push(UNREAD);
            return Ok(());
        }
        let xml = part(&format!("{}/content.xml", folder.trim_start_matches("./").trim_end_matches('/')))?;
        let mut events = Events::of_xml(&xml);
        match events.find(|event| matches!(event, Event::Open(_))) {
            Some(Event::Open(tag)) if tag.name().ends_with("math") => {
                formula::read(&tag, &mut events, look, &mut self.page)
            }
            _ => self.page.has_pictures = true,
        }
        Ok(())
    }
}

/// The look that a style's properties, or a section, ask for.
fn look_of(tag: &Tag) -> Look {
    // `super 58%`, or a shift in percent of the font's height.
    let script = |position: &str| match position.split([' ', '%']).next().unwrap_or_default() {
        "super" => Script::Raised,
        "sub" => Script::Lowered,
        percent => Script::shifted_by_percent(percent.parse().unwrap_or(0.0)),
    };
    Look {
        struck: tag.attribute("style:text-line-through-style").map(|style| style != "none"),
        hidden: tag.attribute("text:display").map(|display| display == "none"),
        script: tag.attribute("style:text-position").map(script),
    }
}
