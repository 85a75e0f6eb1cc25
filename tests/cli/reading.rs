//! Which text is taken for which answer.

use crate::support::*;

#[test]
fn routes_in_the_plain_forms() {
    let cases = [
        "1 2 3 1 2 3",
        "1,2,3,1,2,3",
        "1\n2\n3\n1\n2\n3\n",
        "[1, 2, 3, 1, 2, 3]",
        "RDLURD",
        "r d l u r d",
        "right, down, left, up, right, down",
        "RIGHT\r\nDOWN\r\nLEFT\r\nUP\r\nRIGHT\r\nDOWN",
        "q: 1 2 3\n  1 2 3",
        "\u{feff}1 2 3 1 2 3",
        "- 1 2 3 1 2 3 # a bullet",
        "path_to_goal: ['Right', 'Down', 'Left', 'Up', 'Right', 'Down']\ncost_of_path: 6\nnodes_expanded: 31\nrunning_time: 0.01",
    ];
    assert_verdicts(
        "start = \"5 _ 1 / 4 3 2\"\nswap = [1, 3]",
        ROUTE,
        &cases.map(|written| (written, "correct")),
    );
}

#[test]
fn nothing_unknown_is_skipped_and_no_route_is_chosen() {
    let cases = [
        "1 2 3 x 1 2 3",
        "1 2 3 1 2 3 x",
        "RDLXURD",
        "right\ndown\nleft\nupp\nright\ndown",
        "1 2 3 1 2 3 or 3 2 1 3 2 1",
        "first: 1 2 3 1 2 3\nsolution: 3 2 1",
        "[1, 2, 3, 1, 2, 3]\n[3, 2, 1, 3]",
        "1 2 3 1 2 3\n3 2 1",
        "1 2 3 1 2 3\nRDLURL",
        "1 2 left 1 2 3",
        "1 2 3 1 2 3\nmore: 3 3",
        "part 1: 1 2 3 1\npart 2: 2 3",
        "1 2 3 1 2 3\nsorry I meant 3 2 1",
    ];
    assert_verdicts(
        "start = \"5 _ 1 / 4 3 2\"\nswap = [1, 3]",
        ROUTE,
        &cases.map(|written| (written, "unreadable")),
    );
}

#[test]
fn two_answers_count_only_if_they_are_the_same() {
    let desk = Desk::new();
    desk.write("class/same/route.txt", SHORTEST).write("class/same.txt", "route: LURDRULLDRURDLLUR");
    desk.write("class/two/route.txt", SHORTEST)
        .write("class/two/answers.txt", format!("route: {OTHER_SHORTEST}"));
    desk.write("class/twice.txt", "shortest: 17\nundo: 5\nshortest: 16");
    let results = desk.grade(&[]);
    assert_eq!(answer(&results, "same", "route")["verdict"], "correct");
    assert_eq!(answer(&results, "two", "route")["verdict"], "unreadable");
    assert_eq!(answer(&results, "twice", "shortest")["verdict"], "unreadable");
    assert_eq!(desk.csv("results/review.csv").len(), 2);
}

#[test]
fn a_line_of_an_essay_may_look_like_a_label() {
    let essay = "It is valid.\nroute: it only makes legal moves\nshortest: no board in layers 0 to 16 meets the goal\nThat is all.";
    let desk = Desk::new();
    desk.write("class/a.txt", format!("route: {SHORTEST}\nshortest: 17\nexplain: {essay}\nundo: 5"));
    desk.write("class/b/explain.txt", "Two claims.\nshortest: 16").write("class/b/shortest.txt", "17");
    desk.write("class/c.txt", "explain:\nShortest: 17\nbecause the layers say so");
    let results = desk.grade(&[]);
    assert_has(text(&answer(&results, "c", "explain")["text"]), "the layers say so");
    assert_eq!(answer(&results, "a", "explain")["text"], essay);
    for (id, question) in [("a", "route"), ("a", "shortest"), ("a", "undo"), ("b", "shortest")] {
        assert_eq!(answer(&results, id, question)["verdict"], "correct");
    }
}

#[test]
fn a_misspelt_label_spoils_no_other_answer_and_goes_to_review() {
    let desk = Desk::new();
    let results = desk.write("class/a.txt", "undo: 5\nshortst: 17").grade(&[]);
    assert_eq!(answer(&results, "a", "undo")["verdict"], "correct");
    assert_has(
        &desk.csv("results/review.csv")[0]["status"],
        "`shortst` in a.txt, line 2 may have been meant as `shortest`",
    );
}

#[test]
fn one_stanza_asks_of_many_puzzles_each_in_its_file() {
    let desk = Desk::new();
    desk.write("class/a/hw/BFS/easy.out", "LUURDRD")
        .write("class/a/hw/bfs/odd.txt", "no solution")
        .write("class/a/hw/dfs/easy.txt", "L");
    let results = desk.grade(&["--rubric", "eight-puzzle"]);
    let verdicts = ["bfs-easy", "bfs-odd", "bfs-hard"].map(|id| answer(&results, "a", id)["verdict"].clone());
    assert_eq!(verdicts, ["correct", "correct", "missing"]);
    assert_eq!(results["unused"][0]["path"], "a/hw/dfs/easy.txt");
    desk.run(&["check", "class/a/hw/bfs/odd.txt", "--rubric", "eight-puzzle"])
        .exits(0)
        .says("bfs-odd: correct");
}
