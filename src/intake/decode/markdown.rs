//! A notebook's Markdown. It reads well as it is, except where Jupyter shows something else than was typed.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// The most bytes of a cell that are parsed. Longer cells hold pictures.
const LARGEST_CELL: usize = 1 << 20;

/// `source` without its comments, with `~~` after struck-out HTML, and with `1.`, `1.`, `1.` counted up.
pub fn as_shown(source: String) -> String {
    if source.len() > LARGEST_CELL {
        return source;
    }
    let (mut shown, mut copied) = (String::new(), 0);
    let mut replace = |from: usize, to: usize, new: &str| {
        if let Some(between) = source.get(copied..from) {
            shown.extend([between, new]);
            copied = to;
        }
    };
    // For each open list, the number of its next item, and the number that was typed for the last.
    let mut lists: Vec<(Option<u64>, &str)> = Vec::new();
    for (event, range) in Parser::new(&source).into_offset_iter() {
        let text = &source[range.clone()];
        match event {
            Event::Start(Tag::List(first)) => lists.push((first, "")),
            Event::End(TagEnd::List(_)) => drop(lists.pop()),
            Event::Start(Tag::Item) if let Some((Some(next), last)) = lists.last_mut() => {
                let item = text.trim_start();
                let typed = &item[..item.find(|c: char| !c.is_ascii_digit()).unwrap_or(0)];
                // Any other number was typed on purpose, as when a question is skipped.
                if std::mem::replace(last, typed) == typed {
                    let from = range.end - item.len();
                    replace(from, from + typed.len(), &next.to_string());
                } else {
                    *next = typed.parse().unwrap_or(*next);
                }
                *next += 1;
            }
            Event::InlineHtml(_) | Event::Start(Tag::HtmlBlock) => {
                let html = text.to_ascii_lowercase();
                if html.starts_with("<!--") {
                    replace(range.start, range.start + html.find("-->").map_or(html.len(), |at| at + 3), "");
                } else if ["<s>", "<del>", "<strike>", "line-through"].iter().any(|sign| html.contains(sign))
                {
                    let end = range.start + text.trim_end().len();
                    replace(end, end, "~~");
                }
            }
            _ => {}
        }
    }
    shown + &source[copied..]
}
