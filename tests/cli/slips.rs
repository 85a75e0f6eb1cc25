//! Feedback that a pupil can read: `feedback.html`, and the words that no pupil should get.

use crate::support::*;

/// Returns each slip's text, without its tags.
fn slips(desk: &Desk) -> Vec<String> {
    let page = desk.read("results/feedback.html");
    let text = |slip: &str| {
        let html = slip.split_once("</article>").unwrap().0;
        String::from_iter(html.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)))
    };
    page.split("<article>").skip(1).map(text).collect()
}

#[test]
fn each_pupil_has_a_slip_in_the_order_of_their_names() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework_with_essay())
        .write("roster.csv", "id,name\n1,Zoe Hart\n2,Émile Roy\n3,Ada <b>\n");
    desk.write(
        "7A (1).csv",
        format!("Name,route,explain\nZoe Hart,{SHORTEST},because\nÉmile Roy,1 2 4,dunno\n"),
    );
    desk.write("marks.csv", "student,question,points,comment\n2,explain,0,Say <i>why</i>\n2,route,0,");
    desk.run(&["7A (1).csv", "--roster", "roster.csv", "--marks", "marks.csv"]).exits(0);
    let [ada, emile, zoe] = &slips(&desk)[..] else { panic!("not three slips") };
    assert_has(ada, "Ada &lt;b&gt; (3)Homework 2: 0 of 12No answers were found.");
    for part in ["Question 1: 0 of 10 points", "Move 3 is illegal", "Your teacher says: Say &lt;i&gt;why"] {
        assert_has(emile, part);
    }
    assert_has(&desk.read("results/feedback.html"), r#"aria-label="5 1 2 / 4 3 _""#);
    assert_has(zoe, "Zoe Hart (1)Homework 2: 10 of 12 so far, with 2 points still to be marked");
    let texts = ["2", "3"].map(|id| desk.read(&format!("results/feedback/{id}.txt")));
    for told in [emile, ada].into_iter().chain(&texts) {
        for words in ["-->", "7A", "as the grader did", "explain: wrong", "own file", "help:"] {
            assert_lacks(told, words);
        }
    }
}

#[test]
fn a_slip_tells_no_more_than_the_rubric_allows() {
    let desk = Desk::new();
    desk.write("rubric.toml", format!("disclosure = 'marks'\n{}", homework()))
        .write("class/ada.txt", "1 2 4")
        .grade(&[]);
    assert_has(&slips(&desk)[0], "The route has an illegal move.");
    assert_lacks(&slips(&desk)[0], "Move 3");
}

#[test]
fn an_essay_that_a_person_found_is_not_called_unmarked() {
    let desk = Desk::new();
    desk.write("rubric.toml", homework_with_essay())
        .write("class/ada.txt", format!("{SHORTEST}\n\nNothing shorter came to mind."));
    desk.grade(&[]);
    assert_has(&desk.read("results/feedback/ada.txt"), "Not marked");
    desk.write("results/marks.csv", "student,question,points\nada,explain,1").grade(&[]);
    assert_lacks(&desk.read("results/feedback/ada.txt"), "Not marked");
}
