//! The text of a `.docx` file: `<w:p><w:r><w:t>5 4</w:t></w:r></w:p>` gives the line `5 4`.

use super::word_styles::{self, DEFAULT_STYLE, Lists};
use super::{Event, Events, formula};
use crate::intake::decode::text_builder::TextBuilder;
use crate::intake::decode::{Parts, Refusal};

/// Reads the document whose text is in the part called `main`.
pub fn read(main: &str, part: &mut Parts, limit: usize) -> Result<TextBuilder, Refusal> {
    let styles = word_styles::styles(&part("word/styles.xml")?);
    let mut lists = Lists::read(&part("word/numbering.xml")?);
    let (xml, mut page) = (part(main)?, TextBuilder::with_limit(limit));
    let mut events = Events::of_xml(&xml);
    let plain = styles.named(DEFAULT_STYLE).look;
    // The look inside each open element, and whether the innermost holds text.
    let (mut looks, mut is_text) = (Vec::new(), false);
    while let Some(event) = events.next() {
        looks.resize(events.depth + 1, looks.last().copied().unwrap_or(plain));
        let look = looks[events.depth];
        match event {
            Event::Open(tag) => match tag.name() {
                // Tracked changes, and a second copy of a drawing for older programs.
                "w:del" | "w:movefrom" | "mc:fallback" => events.skip_element(),
                // These format the element around them.
                "w:ppr" | "w:rpr" | "w:tblpr" => {
                    let style = styles.resolve(word_styles::properties(&tag, &mut events));
                    looks.truncate(events.depth);
                    looks.push(style.look.over(look));
                    if tag.name() == "w:ppr" {
                        lists.number(&style, &styles, &mut page);
                    }
                }
                "m:omath" => formula::read(&tag, &mut events, look, &mut page),
                "w:footnotereference" | "w:endnotereference" => page.note(),
                "w:commentreference" => page.has_notes = true,
                "w:t" => is_text = true,
                "w:tr" => page.begin_row(),
                "w:tc" => page.begin_cell(),
                "w:txbxcontent" => page.end_line(),
                "w:br" | "w:cr" => page.push("\n"),
                "w:tab" => page.push("\t"),
                "w:nobreakhyphen" => page.show("-", look),
                "w:sym" => page.show(wingdings_arrow(tag.attribute("w:char").unwrap_or_default()), look),
                _ => {}
            },
            Event::Close(name) => match &*name {
                "w:t" => is_text = false,
                "w:p" => page.push("\n"),
                "w:tr" => page.end_row(1),
                _ => {}
            },
            Event::Text(text) if is_text => page.show(&text, look),
            Event::Text(_) => {}
        }
    }
    Ok(page)
}

/// The arrow with this code in the font Wingdings. Word turns a typed `-->` into one.
fn wingdings_arrow(code: &str) -> &'static str {
    match code.to_ascii_uppercase().as_str() {
        "F0DF" | "F0E7" => "←",
        "F0E0" | "F0E8" => "→",
        "F0E1" | "F0E9" => "↑",
        "F0E2" | "F0EA" => "↓",
        _ => "\u{fffd}",
    }
}
