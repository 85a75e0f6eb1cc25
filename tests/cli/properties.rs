//! Seeded random puzzles and answers, against the plain reference.

use crate::reference::{Model, Move, opposite, words};
use crate::support::*;
use fastrand::Rng;
use serde_json::json;

const SHAPES: &[(usize, usize)] = &[(1, 4), (4, 1), (2, 2), (2, 3), (3, 2), (2, 3), (3, 2), (2, 4)];

/// A shortest route, one with a detour, a wander, or any of them with a move changed.
fn random_tiles(model: &Model, rng: &mut Rng) -> Vec<u16> {
    let detour = rng.usize(0..7);
    let mut walk = model.wander(rng, &model.start, detour);
    if rng.u8(..4) > 0
        && let Some((_, rest, _)) = model.solve(walk.last().map_or(&model.start, |last| &last.board))
    {
        walk.extend(rest);
    }
    let mut tiles: Vec<u16> = walk.iter().map(|step| step.tile).collect();
    if tiles.is_empty() || rng.u8(..4) == 0 {
        let at = rng.usize(..=tiles.len());
        tiles.insert(at, rng.u16(1..model.start.len() as u16));
    }
    tiles
}

fn legal_prefix(model: &Model, tiles: &[u16]) -> Vec<Move> {
    let mut walk: Vec<Move> = Vec::new();
    for &tile in tiles {
        let moves = model.moves(walk.last().map_or(&model.start, |last| &last.board));
        let Some(next) = moves.into_iter().find(|next| next.tile == tile) else { break };
        walk.push(next);
    }
    walk
}

#[test]
fn route_verdicts_agree_with_the_reference() {
    let mut rng = Rng::with_seed(2);
    let mut outcomes = std::collections::BTreeSet::new();
    for _ in 0..40 {
        let model = Model { tile_cost: rng.u8(..4) == 0, ..Model::random(&mut rng, &SHAPES[..7]) };
        let tile_moves = rng.bool();
        let routes: Vec<Vec<u16>> = (0..15).map(|_| random_tiles(&model, &mut rng)).collect();
        let mut write = |tiles: &Vec<u16>| {
            let walk = legal_prefix(&model, tiles);
            let ways =
                walk.iter().map(|step| if tile_moves { opposite(step.blank_goes) } else { step.blank_goes });
            match rng.u8(..4) {
                0 if walk.len() == tiles.len() => words(ways, ""),
                1 if walk.len() == tiles.len() => words(ways, "\n"),
                2 => format!("route = {tiles:?}"),
                _ => words(tiles, " "),
            }
        };
        let written: Vec<String> = routes.iter().map(&mut write).collect();
        let puzzle = model.keys().with("directions", if tile_moves { "tile" } else { "blank" });
        let optimum = model.solve(&model.start).map(|(cost, ..)| cost);
        for ((tiles, written), answer) in
            routes.iter().zip(&written).zip(judge_all(&rubric(&puzzle, ROUTE), &written))
        {
            let walk = legal_prefix(&model, tiles);
            let (outcome, score) = match walk.last() {
                _ if walk.len() < tiles.len() => ("illegal", 0),
                Some(last) if !model.meets(&last.board) => ("goal-missed", 2),
                _ if Some(tiles.iter().map(|&tile| model.cost(tile)).sum()) == optimum => ("shortest", 10),
                _ => ("longer", 6),
            };
            let first_illegal = (outcome == "illegal").then_some(walk.len() + 1);
            let route = &answer["route"];
            assert_eq!(
                json!([
                    route["outcome"],
                    answer.get("proposal").unwrap_or(&answer["score"]),
                    route["moves"],
                    route["optimum"],
                    route["first_illegal"]
                ]),
                json!([outcome, score, tiles.len(), optimum, first_illegal]),
                "{puzzle}\n{written}\n{answer}"
            );
            outcomes.insert(outcome);
        }
    }
    assert_eq!(outcomes.len(), 4);
}

/// For each kind: its keys, the reference's answer, and a wrong one.
fn questions(model: &Model, rng: &mut Rng) -> Vec<(Keys, String, String)> {
    let (layers, solved) = (model.layers(usize::MAX), model.solve(&model.start));
    let number = |keys: Keys, right: usize| (keys, right.to_string(), (right + 1).to_string());
    let set = |keys: Keys, right: Vec<u16>| {
        (
            keys,
            if right.is_empty() { "none".into() } else { words(&right, ", ") },
            words(right.iter().chain(&[9, 8]), ", "),
        )
    };
    let boards = |keys: Keys, right: Vec<Vec<u16>>| {
        let wrong = layers
            .iter()
            .flatten()
            .find(|board| !right.contains(board))
            .map_or("none".into(), |board| model.line(board));
        (keys, words(right.iter().map(|board| model.line(board)), "\n"), wrong)
    };
    let walk = model.wander(rng, &model.start, 5);
    let after_walk = |kind| one_point(kind).with("moves", words(walk.iter().map(|step| step.tile), " "));
    let next = model.moves(&model.start);
    let fixed = || {
        model.goal.iter().enumerate().filter_map(|(home, tile)| Some((home, tile.filter(|&tile| tile > 0)?)))
    };
    let apart = |(home, tile): (usize, u16)| {
        let at = model.start.iter().position(|&other| other == tile).unwrap();
        (at / model.columns).abs_diff(home / model.columns)
            + (at % model.columns).abs_diff(home % model.columns)
    };
    let mut slipped = walk.clone();
    slipped[2].board.rotate_left(1);
    let mut all = vec![
        set(one_point("fixed-tiles"), fixed().map(|(_, tile)| tile).collect()),
        set(one_point("movable"), next.iter().map(|step| step.tile).collect()),
        number(one_point("legal-moves"), next.len()),
        number(one_point("arrangements"), (1..=model.start.len()).product()),
        number(one_point("reachable"), layers.iter().map(|layer| layer.len()).sum()),
        number(one_point("layer-size").with("layer", 3), layers.get(3).map_or(0, |layer| layer.len())),
        number(one_point("misplaced"), fixed().filter(|&(home, tile)| model.start[home] != tile).count()),
        number(one_point("manhattan"), fixed().map(apart).sum()),
        number(one_point("shortest-routes"), solved.as_ref().map_or(0, |solved| solved.2 as usize)),
        number(after_walk("undo").with("undo", 3).with("redo", 1), 3),
        boards(one_point("successors"), next.iter().map(|step| step.board.clone()).collect()),
        boards(after_walk("board-after"), vec![walk[4].board.clone()]),
        (after_walk("trace"), model.table(&walk), model.table(&slipped)),
        (one_point("choice").with("choices", ["p", "q"]).with("answer", "q"), "b".into(), "a".into()),
    ];
    let (yes, no) = if solved.is_some() { ("yes", "no") } else { ("no", "yes") };
    all.push((one_point("solvable"), yes.into(), no.into()));
    match solved {
        Some((optimum, route, _)) => all.extend([
            number(one_point("optimum"), optimum as usize),
            boards(
                one_point("first-goals"),
                layers[route.len()].iter().filter(|board| model.meets(board)).cloned().collect(),
            ),
            (
                one_point("route"),
                format!("{:?}", route.iter().map(|step| step.tile).collect::<Vec<_>>()),
                "no solution".into(),
            ),
        ]),
        None => all.extend(
            ["optimum", "route"]
                .map(|kind| (one_point(kind), "no solution".into(), next[0].tile.to_string())),
        ),
    }
    all
}

#[test]
fn each_kind_credits_its_right_answer_and_no_wrong_one() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..30 {
        let model = Model::random(&mut rng, SHAPES);
        let (desk, mut toml) = (Desk::new(), puzzle_table("main", model.keys()));
        for (at, (keys, right, wrong)) in questions(&model, &mut rng).into_iter().enumerate() {
            toml += &question_table(&format!("q{at}"), keys);
            desk.write(&format!("class/right/q{at}.txt"), right)
                .write(&format!("class/wrong/q{at}.txt"), wrong);
        }
        let results = desk.write("rubric.toml", &toml).grade(&[]);
        for (id, full) in [("right", true), ("wrong", false)] {
            for answer in items(&student(&results, id)["answers"]) {
                assert_eq!(
                    (answer["verdict"] == "correct", answer["score"] == 1),
                    (full, full),
                    "{toml}\n{answer}"
                );
                assert!(!text(&answer["feedback"]).is_empty());
            }
        }
    }
}

#[test]
fn solve_agrees_with_the_reference() {
    let mut rng = Rng::with_seed(4);
    let models: Vec<Model> = (0..120).map(|_| Model::random(&mut rng, SHAPES)).collect();
    let input = words(
        models.iter().map(|model| format!("{}\t{}", model.line(&model.start), model.goal_line())),
        "\n",
    );
    let lines = Desk::new().feed(&["solve", "-", "--json", "--layers"], &input).exits(0).json_lines();
    assert_eq!(lines.len(), models.len());
    for (model, line) in models.iter().zip(lines) {
        let (solved, layers) = (model.solve(&model.start), model.layers(usize::MAX));
        assert_eq!(model.replay(&line), solved.as_ref().map(|solved| solved.0), "{model:?}");
        assert_eq!(line["shortest_routes"], solved.map_or(0, |solved| solved.2), "{model:?}");
        assert_eq!(line["layers"], json!(layers.iter().map(|layer| layer.len()).collect::<Vec<_>>()));
        let goals = layers.iter().map(|layer| layer.iter().filter(|board| model.meets(board)).count());
        assert_eq!(line["goals_by_layer"], json!(goals.collect::<Vec<_>>()));
    }
}
