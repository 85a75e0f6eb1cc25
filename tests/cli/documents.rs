//! Documents are read as they look. Those that LibreOffice saved are in `tests/documents/`.

use crate::files::zip;
use crate::support::*;
use serde_json::{Value, json};

/// Each question's verdict, score and reason for review, and the route as it was read.
fn marks(file: &str) -> Value {
    let path = |name: &str| repository(&format!("tests/documents/{name}"));
    let desk = Desk::new();
    desk.write(&format!("class/ada/{file}"), std::fs::read(path(file)).unwrap());
    let results = desk.grade(&["--rubric", &path("rubric.toml")]);
    let mark = |answer: &Value| {
        json!([answer["question"], answer["verdict"], answer["score"], answer["review"], answer["route"]])
    };
    items(&student(&results, "ada")["answers"]).iter().map(mark).collect()
}

#[test]
fn every_editable_format_gets_the_marks_of_the_plain_text() {
    let plain = marks("answers.txt");
    let verdicts = Vec::from_iter(items(&plain).iter().map(|mark| text(&mark[1])));
    assert_eq!(verdicts, ["partial", "correct", "correct", "wrong", "pending"]);
    for format in ["docx", "odt", "rtf", "html", "xlsx", "ods"] {
        assert_eq!(marks(&format!("answers.{format}")), plain, "{format}");
    }
}

/// Text drawn from a PDF can earn an answer full marks, and can never lose it any.
#[test]
fn a_pdf_gets_the_full_marks_of_the_plain_text_or_waits() {
    let (plain, pdf) = (marks("answers.txt"), marks("answers.pdf"));
    for (plain, pdf) in items(&plain).iter().zip(items(&pdf)) {
        assert!(pdf[1] == "pending" || (pdf[1] == "correct" && pdf == plain), "{pdf}");
    }
    assert_eq!([&pdf[2][0], &pdf[2][1]], ["movable", "correct"]);
}

/// The text of each file, which is a name's extension and its content, as a marker is shown it.
fn texts(files: &[(&str, Vec<u8>)]) -> Vec<String> {
    let desk = Desk::new();
    desk.write("rubric.toml", rubric(LESSON_PUZZLE, "kind = 'text'\npoints = 1"));
    for (at, (extension, bytes)) in files.iter().enumerate() {
        desk.write(&format!("class/s{at}/q.{extension}"), bytes);
    }
    let results = desk.grade(&[]);
    let lines = |student: &Value| {
        let shown = student["answers"][0]["text"].as_str().unwrap_or_else(|| panic!("{student}"));
        Vec::from_iter(shown.lines().map(str::trim_end).filter(|line| !line.is_empty())).join("\n")
    };
    items(&results["students"]).iter().map(lines).collect()
}

#[track_caller]
fn assert_texts(extension: &str, cases: &[(impl AsRef<[u8]>, &str)]) {
    let found = texts(&Vec::from_iter(cases.iter().map(|(bytes, _)| (extension, bytes.as_ref().to_vec()))));
    assert_eq!(found, Vec::from_iter(cases.iter().map(|(_, shown)| *shown)));
}

fn saved(name: &str) -> Vec<u8> {
    std::fs::read(repository(&format!("tests/documents/{name}"))).unwrap()
}

/// The labels are those of LibreOffice's own export as text.
#[test]
fn a_document_is_read_as_it_looks() {
    let lists = "Lists\n1.\n2. two\n  a. inner\n  b. next\n  i. deep\n3. three\n  a. afresh\nbetween\nIV. roman\n  \
        1. digit\nbetween\n4. continued\n9. jump\nbetween\n1. restarted\nbetween\n7. styled\n8. too\n";
    let rest =
        "raised 36⁰ lowered 36₀ name h1\nnotes 5 4 comment 3\nstruck 6~~\nsketch~~\n| 1~~ | 2 |\nhidden 36~~";
    let whole = format!("{lists}{rest}\nformula 3/60 +36^0 +√5");
    let found =
        texts(&["docx", "odt", "rtf", "html"].map(|format| (format, saved(&format!("looks.{format}")))));
    let found = Vec::from_iter(found.iter().map(|text| text.replace("formula  ", "formula ")));
    assert_eq!(found[..2], [&*whole; 2]);
    assert_eq!(found[2], format!("{lists}{rest}\nformula \u{fffd}"));
    // Writer's HTML has a picture of the formula.
    assert_eq!(found[3], format!("{lists}{}\nformula", rest.replace('⁰', "^0")));
}

#[test]
fn small_documents_keep_their_answers_apart() {
    let desk = Desk::new();
    desk.copy_from(&repository("tests/documents/small"));
    let results = desk.grade(&[]);
    let verdicts =
        |id| ["legal-moves", "optimum", "reachable"].map(|it| text(&answer(&results, id, it)["verdict"]));
    assert_eq!(verdicts("word-empty-list-item"), ["missing", "correct", "correct"]);
    assert_eq!(verdicts("word-list-start"), ["missing", "correct", "correct"]);
    assert_eq!(verdicts("odt-footnote"), ["missing", "correct", "correct"]);
    assert_eq!(verdicts("odt-numbered-list"), ["correct"; 3]);
    assert_eq!(verdicts("word-superscript")[2], "unreadable");
    assert_eq!(answer(&results, "notebook-progress-line", "route")["verdict"], "correct");
}

fn word(styles: &str, numbering: &str, body: &str) -> Vec<u8> {
    zip(&[("word/styles.xml", styles), ("word/numbering.xml", numbering), ("word/document.xml", body)])
}

fn paragraph(properties: &str, text: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>")
}

#[test]
fn word_numbers_its_lists() {
    let level = |at: u8, format: &str, label: &str, more: &str| {
        format!(
            "<w:lvl w:ilvl='{at}'><w:start w:val='1'/><w:numFmt w:val='{format}'/>{more}<w:lvlText w:val='{label}'/></w:lvl>"
        )
    };
    let way =
        |id: u8, levels: &str| format!("<w:abstractNum w:abstractNumId='{id}'>{levels}</w:abstractNum>");
    let list = |id: u8, way: u8, more: &str| {
        format!("<w:num w:numId='{id}'><w:abstractNumId w:val='{way}'/>{more}</w:num>")
    };
    let numbering = [
        way(0, &(level(0, "decimal", "%1)", "") + &level(1, "decimal", "%1.%2", "<w:pStyle w:val='Part'/>"))),
        way(1, &(level(0, "bullet", "•", "") + &level(1, "decimal", "Q%2:", "<w:lvlRestart w:val='0'/>"))),
        way(2, "<w:numStyleLink w:val='Answer'/>"),
        list(1, 0, ""),
        list(2, 0, ""),
        list(3, 0, "<w:lvlOverride w:ilvl='0'><w:startOverride w:val='1'/></w:lvlOverride>"),
        list(4, 1, ""),
        list(5, 2, ""),
    ];
    let styles = "<w:style w:styleId='Answer'><w:pPr><w:numPr><w:numId w:val='1'/></w:numPr></w:pPr></w:style>\
        <w:style w:styleId='Mine'><w:basedOn w:val='Answer'/></w:style>\
        <w:style w:styleId='Part'><w:basedOn w:val='Answer'/></w:style>";
    let of = |list: u8, at: u8| format!("<w:numPr><w:ilvl w:val='{at}'/><w:numId w:val='{list}'/></w:numPr>");
    let style = |name: &str| format!("<w:pStyle w:val='{name}'/>");
    let file = |items: &[String]| {
        word(styles, &numbering.concat(), &String::from_iter(items.iter().map(|item| paragraph(item, "x"))))
    };
    let deleted = paragraph(&(of(1, 0) + "<w:rPr><w:del/></w:rPr>"), "");
    let (item, empty) = (paragraph(&of(1, 0), "x"), paragraph(&of(1, 0), ""));
    assert_texts(
        "docx",
        &[
            (file(&[of(1, 0), of(2, 0), of(3, 0), of(3, 0)]), "1) x\n2) x\n1) x\n2) x"),
            (
                file(&[style("Mine"), style("Part"), style("Mine") + &of(0, 0), of(5, 0)]),
                "1) x\n  1.1. x\nx\n2) x",
            ),
            (file(&[of(4, 0), of(4, 1), of(4, 0), of(4, 1)]), "x\nQ1: x\nx\nQ2: x"),
            (file(&[format!("<w:pPrChange><w:pPr>{}</w:pPr></w:pPrChange>", of(1, 0)), of(1, 0)]), "x\n1) x"),
            (
                word("", &numbering.concat(), &format!("{deleted}{item}{empty}{item}{empty}")),
                "1) x\n2)\n3) x",
            ),
        ],
    );
}

#[test]
fn words_styles_and_formulas_are_read() {
    let styles = "<w:style w:styleId='A'><w:basedOn w:val='B'/></w:style>\
        <w:style w:styleId='B'><w:basedOn w:val='A'/><w:rPr><w:strike/></w:rPr></w:style>";
    let run = |properties: &str| {
        let body =
            format!("<w:p><w:r><w:t>3</w:t></w:r><w:r><w:rPr>{properties}</w:rPr><w:t>6</w:t></w:r></w:p>");
        word(styles, "", &body)
    };
    let math = |inner: &str| {
        let inner = inner.replace('[', "<m:r><m:t>").replace(']', "</m:t></m:r>");
        word("", "", &format!("<w:p><m:oMath>{inner}</m:oMath></w:p>"))
    };
    let cell = format!("<w:tr><w:tc>{}</w:tc></w:tr>", paragraph("", "5"));
    assert_texts(
        "docx",
        &[
            (run("<w:rStyle w:val='A'/>"), "36~~"),
            (run("<w:rStyle w:val='A'/><w:strike w:val='0'/>"), "36"),
            (run("<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"), "36"),
            (run("<w:position w:val='8'/>"), "3⁶"),
            (run("<w:position w:val='-1'/>"), "36"),
            (
                word(styles, "", &format!("<w:tbl><w:tblPr><w:tblStyle w:val='B'/></w:tblPr>{cell}</w:tbl>")),
                "| 5~~ |",
            ),
            (math("[3][60]"), "360"),
            (math("<m:f><m:num>[6!]</m:num><m:den>[1+1]</m:den></m:f>"), "6!/(1+1)"),
            (math("[3]<m:d><m:e>[60]</m:e></m:d>"), "3(60)"),
            (math("<m:sSub><m:e>[36]</m:e><m:sub>[0]</m:sub></m:sSub>"), "36₀"),
            (math("<m:rad><m:deg>[3]</m:deg><m:e>[5]</m:e></m:rad>"), "³√5"),
            (
                math(
                    "<m:borderBox><m:borderBoxPr><m:strikeH m:val='1'/></m:borderBoxPr><m:e>[5]</m:e></m:borderBox>",
                ),
                "5~~",
            ),
            (
                math(
                    "<m:d><m:e><m:m><m:mr><m:e>[1]</m:e><m:e>[2]</m:e></m:mr><m:mr><m:e>[3]</m:e><m:e>[0]</m:e></m:mr></m:m></m:e></m:d>",
                ),
                "1 2\n3 0",
            ),
        ],
    );
}

#[test]
fn a_page_is_read_as_a_browser_shows_it() {
    let css = "<style>/* p {display:none} */ td.a, #b > i { font-family: \"É\"; text-decoration: line-through }\
        .c{display:none} p.c{display:block} .d{vertical-align:super} .e{list-style-type:upper-roman}\
        @media print { b { display: none } } b::before, b:not(.x), b:hover, p ~ b { display: none }</style>";
    let cases = [
        ("<ol reversed><li>x<ol><li>y</ol><li>x<li hidden></li><li>x</ol>", "3. x\n  1. y\n2. x\n1. x"),
        ("<ol start=26 type=a><li>x<li>x</ol><ol class=e start=1994><li>x</ol>", "z. x\naa. x\nMCMXCIV. x"),
        ("<ul><li>x<ol><li><li value=5>y<li>y</ol></ul>", "x\n1.\n5. y\n6. y"),
        ("<table><tr><td class=a>1<td>2<tr><td><s>3<td>4</table>", "| 1~~ | 2 |\n| 3~~ | 4 |"),
        ("<p id=b><i>1</i> <b>2</b><p><i>3</i>", "1~~ 2\n3"),
        ("<p><s>1</p><p>2</s> 3", "1~~\n2~~ 3"),
        ("<p class=c>3<span class=c>6</span><span class=d>0</span>", "36~~⁰"),
        ("<p>5<sup><a href=#n>[1]</a></sup></p><ol><li id=n>6</li></ol>", "5"),
        ("<p>2<math><mfrac><mn>1</mn><mn>2</mn></mfrac><annotation>7</annotation></math>", "2 1/2"),
    ];
    assert_texts("html", &cases.map(|(body, shown)| (format!("<html>{css}{body}"), shown)));
}

#[test]
fn a_notebook_is_read_as_jupyter_shows_it() {
    let notebook = |cell: Value| json!({"nbformat": 4, "cells": [cell]}).to_string();
    let printed = |pieces: &[(&str, &str)]| {
        let output =
            |(name, text): &(&str, &str)| json!({"output_type": "stream", "name": name, "text": text});
        notebook(json!({"cell_type": "code", "outputs": Vec::from_iter(pieces.iter().map(output))}))
    };
    let markdown = |source: &str| notebook(json!({"cell_type": "markdown", "source": source}));
    assert_texts(
        "ipynb",
        &[
            (printed(&[("stdout", "at 10\r"), ("stdout", "at 11\r\n5 7\u{8}4\r\n")]), "at 11\n5 4"),
            (printed(&[("stdout", "abc\rx")]), "xbc"),
            (printed(&[("stdout", "\r1\r2\n\n")]), "2"),
            (printed(&[("stdout", "\r1\r2\n5 4")]), "counter: 2\n5 4"),
            (printed(&[("stdout", "5 4"), ("stderr", "\r1%\r9%")]), "5 4\n9%"),
            (markdown("1. x\n1. y <!-- 7 -->\n1. <s>z</s>\n5. w"), "1. x\n2. y\n3. <s>~~z</s>\n5. w"),
        ],
    );
}

#[test]
fn a_wrong_answer_with_a_footnote_goes_to_a_person() {
    let note = "<w:p><w:r><w:t>optimum: 6</w:t></w:r><w:r><w:footnoteReference w:id='1'/></w:r></w:p>";
    let desk = Desk::new();
    desk.write("rubric.toml", saved("small/rubric.toml")).write("class/ada.docx", word("", "", note));
    // The answer that is missing may be in the footnote.
    for question in ["optimum", "reachable"] {
        assert_has(text(&answer(&desk.grade(&[]), "ada", question)["review"]), "footnotes or comments");
    }
}

#[test]
fn a_lettered_list_costs_no_mark_in_silence() {
    let desk = Desk::new();
    desk.write("rubric.toml", saved("small/rubric.toml"))
        .write("class/ada.html", "<ol type=a><li>3<li>5<li>360</ol>");
    let results = desk.grade(&[]);
    for question in ["legal-moves", "optimum", "reachable"] {
        let found = answer(&results, "ada", question);
        assert!(found["verdict"] == "correct" || found["review"].is_string(), "{found}");
    }
}
