//! The cells of an `.xlsx` file.

use super::{CellSink, FoundCell, MOST_SHEETS, Package, RAISED, STRUCK, attribute, damaged};
use crate::base::spreadsheet::CellKind;
use crate::intake::decode::{Allowance, FileError, Refusal};
use calamine::{DataRef, Reader, SheetVisible, Xlsx, XlsxError};
use quick_xml::events::Event;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

/// 31 December 9999, as Excel numbers the days. It shows no later date.
const LAST_DAY: f64 = 2_958_465.0;

/// `package` is the opened `bytes`, and none of its parts may be larger than `limit`.
pub fn read(
    package: &mut Package,
    bytes: &[u8],
    limit: usize,
    allowance: &mut Allowance,
    sink: CellSink,
) -> Result<(), Refusal> {
    // The sizes that an archive states may be false, so they are measured first.
    let mut marked = Vec::new();
    for (index, _) in package.names() {
        marked.extend(with_marked_runs(&package.read(index, limit, allowance)?).map(|xml| (index, xml)));
    }
    if marked.is_empty() {
        return Ok(cells(bytes, sink)?);
    }
    // Calamine drops the formats within a cell, so it is given a copy that has them as characters.
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (index, name) in package.names() {
        let part = match marked.iter().position(|(other, _)| *other == index) {
            Some(at) => marked.swap_remove(at).1.into_bytes(),
            None => package.first_bytes(index, package.size(index) as usize)?,
        };
        let stored = SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
        copy.start_file(name, stored).map_err(damaged)?;
        copy.write_all(&part).map_err(damaged)?;
    }
    Ok(cells(copy.finish().map_err(damaged)?.get_ref(), sink)?)
}

/// Returns a part with `STRUCK` and `RAISED` in its runs of text, if any run needs them.
fn with_marked_runs(part: &[u8]) -> Option<String> {
    let xml = str::from_utf8(part).ok().filter(|xml| xml.contains("rPr>"))?.trim_start_matches('\u{feff}');
    let (mut reader, mut marked, mut copied) = (quick_xml::Reader::from_str(xml), String::new(), 0);
    let (mut is_struck, mut is_raised) = (false, false);
    loop {
        let event = reader.read_event().ok()?;
        let after = reader.buffer_position() as usize;
        let mut insert = |at: usize, marks: &[(bool, char)]| {
            for &(_, mark) in marks.iter().filter(|(is_needed, _)| *is_needed) {
                marked += xml.get(copied..at)?;
                marked.push(mark);
                copied = at;
            }
            Some(())
        };
        match event {
            Event::Start(tag) if tag.local_name().into_inner() == "t" => {
                insert(after, &[(is_raised, RAISED), (is_struck, STRUCK)])?
            }
            Event::Start(tag) | Event::Empty(tag) => {
                let is_on = || !matches!(attribute(&tag, "val").as_deref(), Some("0" | "false" | "baseline"));
                match tag.local_name().into_inner() {
                    "strike" => is_struck = is_on(),
                    "vertAlign" => is_raised = is_on(),
                    _ => {}
                }
            }
            Event::End(tag) if tag.local_name().into_inner() == "t" => {
                insert(xml.get(..after)?.rfind('<')?, &[(is_struck, STRUCK)])?;
                (is_struck, is_raised) = (false, false);
            }
            Event::End(tag) if tag.local_name().into_inner() == "r" => {
                (is_struck, is_raised) = (false, false)
            }
            Event::Eof => return (copied > 0).then(|| marked + &xml[copied..]),
            _ => {}
        }
    }
}

fn cells(bytes: &[u8], sink: CellSink) -> Result<(), FileError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().to_vec();
    if sheets.len() > MOST_SHEETS {
        return Err(FileError::DamagedWorkbook);
    }
    for (index, sheet) in
        sheets.iter().enumerate().filter(|(_, sheet)| sheet.visible == SheetVisible::Visible)
    {
        let mut reader = match workbook.worksheet_cells_reader(&sheet.name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            reader => reader.map_err(damaged)?,
        };
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let (kind, mut text) = kind_and_text(cell.get_value());
            let font = reader.styles().get(style).and_then(|style| style.font.as_ref());
            if font.is_some_and(|font| font.strikethrough) {
                text = format!("{STRUCK}{}{STRUCK}", text.replace(STRUCK, ""));
            }
            let (row, column) = cell.get_position();
            let (sheet, row, column) = ((index, &*sheet.name), row as usize, column as usize);
            if !sink(FoundCell { sheet, row, column, kind, value: &text, shown: &text })? {
                break;
            }
        }
    }
    Ok(())
}

fn kind_and_text(value: &DataRef) -> (CellKind, String) {
    match value {
        DataRef::Int(number) => (CellKind::Number, number.to_string()),
        DataRef::Float(number) => (CellKind::Number, number.to_string()),
        DataRef::Bool(truth) => (CellKind::Text, truth.to_string()),
        DataRef::String(text) => (CellKind::Text, text.clone()),
        DataRef::SharedString(text) => (CellKind::Text, (*text).to_owned()),
        DataRef::Empty => (CellKind::Text, String::new()),
        DataRef::DateTime(time) if (0.0..=LAST_DAY).contains(&time.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            (CellKind::Date, format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"))
        }
        DataRef::DateTime(time) => (CellKind::Date, time.as_f64().to_string()),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => (CellKind::Date, text.clone()),
        DataRef::Error(error) => (CellKind::Error, error.to_string()),
    }
}
