//! The cells of an `.ods` file. Calamine's reader spells out every repeated cell, and knows no styles.

use super::{CellSink, FoundCell, MOST_SHEETS, Package, RAISED, STRUCK, attribute, damaged, find_part};
use crate::base::spreadsheet::CellKind;
use crate::intake::decode::look::{Look, Script, Style, Styles};
use crate::intake::decode::{Allowance, FileError, Refusal};
use quick_xml::events::{BytesStart, Event};

/// The most spaces that one `<text:s>` gives.
const MOST_SPACES: usize = 200;

/// None of the package's parts may be larger than `limit`.
pub fn read(
    package: &mut Package,
    limit: usize,
    allowance: &mut Allowance,
    sink: CellSink,
) -> Result<(), Refusal> {
    let content = find_part(package, "content.xml").ok_or(FileError::DamagedWorkbook)?;
    let mut walk = Walk::default();
    for index in find_part(package, "styles.xml").into_iter().chain([content]) {
        let xml = package.read(index, limit, allowance)?;
        walk.read(str::from_utf8(&xml).map_err(damaged)?, limit, sink)?;
    }
    if walk.sheet_count == 0 { Err(FileError::DamagedWorkbook.into()) } else { Ok(()) }
}

#[derive(Default)]
struct Cell {
    column: usize,
    /// Equal neighbours are stored only once.
    copies: usize,
    kind: CellKind,
    value: Option<String>,
    shown: String,
    paragraphs: usize,
}

/// What is known at one place in the XML.
#[derive(Default)]
struct Walk {
    styles: Styles,
    /// The name of the style that is being defined.
    defined: String,
    sheet_count: usize,
    /// The name of the open sheet, while its cells are wanted.
    sheet: Option<String>,
    /// Where each run of columns ends, and whether its style strikes text out.
    columns: Vec<(usize, bool)>,
    row: usize,
    row_copies: usize,
    is_row_struck: Option<bool>,
    /// The open row's cells that hold something, and the open cell.
    cells: Vec<Cell>,
    cell: Cell,
    /// For the open cell, and each paragraph and span within it, whether it is struck out.
    struck: Vec<bool>,
    paragraph_depth: usize,
    spaces: usize,
}

impl Walk {
    fn read(&mut self, xml: &str, limit: usize, sink: CellSink) -> Result<(), FileError> {
        let (mut reader, mut depth) = (quick_xml::Reader::from_str(xml), 0usize);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(tag) if self.is_unseen(tag.name().0) => {
                    reader.read_to_end(tag.name()).map_err(damaged)?;
                }
                Event::Start(tag) => {
                    depth += 1;
                    self.open(&tag);
                }
                Event::End(tag) => {
                    depth = depth.saturating_sub(1);
                    self.close(tag.name().0, sink)?;
                }
                Event::Text(text) => self.write(&text),
                Event::CData(text) => self.write(&text),
                Event::GeneralRef(name) => {
                    self.write(&quick_xml::escape::unescape(&format!("&{};", &*name)).map_err(damaged)?)
                }
                Event::Eof if depth == 0 && self.sheet_count <= MOST_SHEETS => return Ok(()),
                Event::Eof => return Err(FileError::DamagedWorkbook),
                _ => {}
            }
            if self.spaces > limit {
                return Err(FileError::TooMuchText { limit });
            }
        }
    }

    fn is_unseen(&self, name: &str) -> bool {
        ["office:annotation", "table:tracked-changes"].contains(&name)
            || (name == "table:table" && !self.struck.is_empty())
    }

    /// The look of the style that the attribute names.
    fn look(&self, tag: &BytesStart, name: &str) -> Look {
        attribute(tag, name).map(|style| self.styles.named(&style).look).unwrap_or_default()
    }

    fn open(&mut self, tag: &BytesStart) {
        let text = |name| attribute(tag, name);
        let count = |name| text(name).and_then(|count| count.parse::<usize>().ok()).unwrap_or(1);
        match tag.name().0 {
            "style:style" => {
                self.defined = text("style:name").unwrap_or_default();
                let style = Style { parent: text("style:parent-style-name"), ..Style::default() };
                self.styles.0.insert(self.defined.clone(), style);
            }
            "style:text-properties" | "style:table-properties" => {
                if let Some(Style { look, .. }) = self.styles.0.get_mut(&self.defined) {
                    let script =
                        |shift: String| if shift.starts_with('0') { Script::Level } else { Script::Raised };
                    let own = Look {
                        struck: text("style:text-line-through-style")
                            .or(text("style:text-line-through-type"))
                            .map(|line| line != "none"),
                        hidden: text("table:display").map(|display| display == "false"),
                        script: text("style:text-position").map(script),
                    };
                    *look = own.over(*look);
                }
            }
            "table:table" => {
                let is_hidden = self.look(tag, "table:style-name").hidden == Some(true);
                self.sheet = (!is_hidden).then(|| text("table:name").unwrap_or_default());
                (self.sheet_count, self.row, self.columns) = (self.sheet_count + 1, 0, Vec::new());
            }
            "table:table-column" => {
                let start = self.columns.last().map_or(0, |(end, _)| *end);
                let is_struck = self.look(tag, "table:default-cell-style-name").struck == Some(true);
                self.columns.push((start.saturating_add(count("table:number-columns-repeated")), is_struck));
            }
            "table:table-row" => {
                self.is_row_struck = self.look(tag, "table:default-cell-style-name").struck;
                (self.row_copies, self.cell) = (count("table:number-rows-repeated"), Cell::default());
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let column = self.cell.column;
                let of_column = self.columns.get(self.columns.partition_point(|(end, _)| *end <= column));
                let is_struck = match text("table:style-name") {
                    Some(_) => self.look(tag, "table:style-name").struck,
                    None => self.is_row_struck.or(of_column.map(|(_, is_struck)| *is_struck)),
                };
                self.struck = vec![is_struck == Some(true)];
                let (kind, value) = kind_and_value(tag);
                self.cell = Cell {
                    column,
                    copies: count("table:number-columns-repeated"),
                    kind,
                    value,
                    ..Cell::default()
                };
            }
            name @ ("text:p" | "text:h" | "text:span") => {
                let is_raised = self.look(tag, "text:style-name").script == Some(Script::Raised);
                if name != "text:span" {
                    self.cell.shown.extend((self.cell.paragraphs > 0).then_some('\n'));
                    self.cell.paragraphs += 1;
                }
                self.cell.shown.extend(is_raised.then_some(RAISED));
                self.paragraph_depth += 1;
                self.struck.push(
                    self.look(tag, "text:style-name").struck.or(self.struck.last().copied()) == Some(true),
                );
            }
            "text:line-break" => self.write("\n"),
            "text:tab" => self.write("\t"),
            "text:s" => {
                let spaces = count("text:c").min(MOST_SPACES);
                self.spaces += spaces;
                self.write(&" ".repeat(spaces));
            }
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        let shown = &mut self.cell.shown;
        match self.struck.last() {
            _ if self.paragraph_depth == 0 => {}
            Some(true) if shown.ends_with(STRUCK) => shown.insert_str(shown.len() - STRUCK.len_utf8(), text),
            Some(true) => *shown += &format!("{STRUCK}{text}{STRUCK}"),
            _ => *shown += text,
        }
    }

    fn close(&mut self, name: &str, sink: CellSink) -> Result<(), FileError> {
        match name {
            "style:style" => self.defined.clear(),
            "text:p" | "text:h" | "text:span" => {
                self.paragraph_depth = self.paragraph_depth.saturating_sub(1);
                self.struck.pop();
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let next =
                    Cell { column: self.cell.column.saturating_add(self.cell.copies), ..Cell::default() };
                let cell = std::mem::replace(&mut self.cell, next);
                self.cells.extend((cell.copies > 0 && !cell.shown.is_empty()).then_some(cell));
                self.struck.clear();
            }
            // The text boxes that float above the sheet are taken for its first cell.
            "table:shapes" if !self.cell.shown.is_empty() => {
                self.cells = vec![Cell { column: 0, copies: 1, ..std::mem::take(&mut self.cell) }];
                self.give_row(usize::MAX - 1..usize::MAX, sink)?;
            }
            "table:table-row" => {
                let rows = self.row..self.row.saturating_add(self.row_copies);
                self.row = rows.end;
                self.give_row(rows, sink)?;
            }
            "table:table" => self.sheet = None,
            _ => {}
        }
        Ok(())
    }

    /// Gives the open row's cells to the sink, once for each of `rows`.
    fn give_row(&mut self, rows: std::ops::Range<usize>, sink: CellSink) -> Result<(), FileError> {
        let cells = std::mem::take(&mut self.cells);
        let Some(name) = self.sheet.as_deref().filter(|_| !cells.is_empty()) else { return Ok(()) };
        for (row, cell) in rows.flat_map(|row| cells.iter().map(move |cell| (row, cell))) {
            let (sheet, value) = ((self.sheet_count, name), cell.value.as_ref().unwrap_or(&cell.shown));
            for column in cell.column..cell.column.saturating_add(cell.copies) {
                if !sink(FoundCell { sheet, row, column, kind: cell.kind, value, shown: &cell.shown })? {
                    self.sheet = None;
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

fn kind_and_value(cell: &BytesStart) -> (CellKind, Option<String>) {
    let text = |name| attribute(cell, name);
    let number = || Some(text("office:value")?.parse::<f64>().ok()?.to_string());
    let date = || Some(text("office:date-value")?.split('.').next()?.replace('T', " "));
    match text("calcext:value-type").or_else(|| text("office:value-type")).as_deref() {
        Some("float" | "percentage" | "currency") => (CellKind::Number, number()),
        Some("date" | "time") => (CellKind::Date, date()),
        Some("boolean") => (CellKind::Text, text("office:boolean-value")),
        Some("error") => (CellKind::Error, None),
        _ => (CellKind::Text, None),
    }
}
