//! Plays random sequences of marking, saving, handing in again, editing the rubric and regrading, against a plain
//! model. No mark may be lost, and none may land on other work.

use crate::support::*;
use std::collections::{BTreeMap, BTreeSet};

const WORKS: [&str; 4] = ["ada", "ben", "cy", "dee"];
const REVIEW: &str = "results/review.csv";

/// A piece of work, its version, and what the question was worth.
type Answer = (usize, usize, u32);
type Row = BTreeMap<String, String>;

#[derive(Default)]
struct Model {
    /// Each mark's answer and points. Its comment is its number.
    marks: Vec<(Answer, String)>,
    replaced: BTreeSet<usize>,
    /// The marks for work that was gone before they were typed, under an id that is no longer that work's. They
    /// count if the work comes back, but nothing tells beside whose work to show them until then.
    strays: BTreeSet<usize>,
}

impl Model {
    fn standing(&self, answer: Answer) -> Vec<usize> {
        (0..self.marks.len())
            .filter(|at| self.marks[*at].0 == answer && !self.replaced.contains(at))
            .collect()
    }

    /// Gives a mark with points that no other has, and returns its points and comment.
    fn give(&mut self, answer: Answer, saw: &[usize]) -> [String; 2] {
        let (points, comment) = (format!("1.{:03}1", self.marks.len()), format!("<{}>", self.marks.len()));
        self.marks.push((answer, points.clone()));
        self.replaced.extend(saw);
        [points, comment]
    }
}

/// The `review.csv` of one run, with each row's answer and the marks that it shows.
#[derive(Clone)]
struct Copy(Vec<(Row, Answer, Vec<usize>)>);

impl Copy {
    fn mark(&mut self, model: &mut Model, rng: &mut fastrand::Rng) -> usize {
        let at = rng.usize(..self.0.len());
        let (row, answer, saw) = &mut self.0[at];
        let [points, comment] = model.give(*answer, saw);
        row.extend([("points".into(), points), ("comment".into(), comment)]);
        at
    }

    /// Saves the row `kept` and some others, in any order.
    fn save(&self, kept: usize, columns: &[&str], rng: &mut fastrand::Rng) -> Vec<u8> {
        let mut rows = Vec::from_iter((0..self.0.len()).filter(|&at| at == kept || rng.bool()));
        rng.shuffle(&mut rows);
        let mut csv =
            csv::WriterBuilder::new().delimiter(*rng.choice(b",;\t").unwrap()).from_writer(Vec::new());
        csv.write_record(columns).unwrap();
        rows.iter()
            .for_each(|&at| csv.write_record(columns.iter().map(|name| &self.0[at].0[*name])).unwrap());
        csv.into_inner().unwrap()
    }
}

fn play(seed: u64) -> usize {
    let (desk, mut rng, mut model) = (Desk::new(), fastrand::Rng::with_seed(seed), Model::default());
    let (mut versions, mut worth, mut prompt, mut owners) = ([0; 4], 2, 0, None::<[usize; 4]>);
    let (mut copies, mut saved_before) = (Vec::<Copy>::new(), Vec::<Vec<u8>>::new());
    desk.write("roster.csv", "id,name\ns0,Pia Ost\ns1,Quy Ley\ns2,Rex Umm\ns3,Sol Vik\n");
    for round in 0..10 {
        let essay = kind("text").with("points", worth).with("prompt", format!("Why {prompt}?"));
        desk.write("rubric.toml", rubric(LESSON_PUZZLE, essay));
        for (work, version) in WORKS.iter().zip(versions) {
            desk.write(&format!("class/{work}.txt"), format!("q: version {version}"));
        }
        let id = |work: usize| owners.map_or(WORKS[work].into(), |owners| format!("s{}", owners[work]));
        let matches = (0..4).map(|work| format!("--match={}={}", WORKS[work], id(work)));
        let flags =
            Vec::from_iter(matches.chain(["--roster=roster.csv".into()]).filter(|_| owners.is_some()));
        let results = desk.grade(&Vec::from_iter(flags.iter().map(String::as_str)));

        let rows = desk.csv(REVIEW);
        let mut copy = Copy(Vec::new());
        for (work, version) in versions.into_iter().enumerate() {
            let (now, context) =
                ((work, version, worth), format!("seed {seed}, round {round}, {}", WORKS[work]));
            let (standing, given) = (model.standing(now), answer(&results, &id(work), "q"));
            let expected = if let [only] = standing[..] { &*model.marks[only].1 } else { "pending" };
            let score = if given["pending"] == 0 { given["score"].to_string() } else { "pending".into() };
            assert_eq!(score, expected, "{context}");
            let row = rows.iter().find(|row| row["student"] == id(work)).unwrap();
            for (at, (answer, _)) in model.marks.iter().enumerate() {
                let is_in = |column: &str| row[column].contains(&format!("<{at}>"));
                let stands = !model.replaced.contains(&at) && answer.0 == work;
                assert_eq!(is_in("comment"), stands && *answer == now, "{context}, mark {at}");
                if !model.strays.contains(&at) {
                    assert_eq!(is_in("earlier"), stands && *answer != now, "{context}, mark {at}");
                }
            }
            copy.0.push((row.clone(), now, standing));
        }
        copies.push(copy.clone());

        let (keyed, bare) = (
            ["student", "question", "points", "comment", "answer", "key"],
            ["student", "question", "points", "comment"],
        );
        match rng.u8(..6) {
            // A marker has this run's copy, or one of any earlier run.
            0 | 1 => {
                let mut copy = rng.choice(&copies).unwrap().clone();
                let at = copy.mark(&mut model, &mut rng);
                let (row, (work, version, old_worth), _) = &copy.0[at];
                if (*version, *old_worth) != (versions[*work], worth) && row["student"] != id(*work) {
                    model.strays.insert(model.marks.len() - 1);
                }
                saved_before.push(copy.save(at, &keyed, &mut rng));
                let path = if rng.bool() { REVIEW.into() } else { format!("results/marks {round}.csv") };
                desk.write(&path, saved_before.last().unwrap());
            }
            2 => {
                let at = copy.mark(&mut model, &mut rng);
                desk.write(REVIEW, copy.save(at, &bare, &mut rng));
            }
            // A file of the marker's own, which stays in the folder. They have seen no other mark.
            3 => {
                let (row, answer, _) = rng.choice(&copy.0).unwrap();
                let [points, comment] = model.give(*answer, &[]);
                desk.write(
                    &format!("results/own {round}.csv"),
                    format!("{}\n{},q,{points},{comment}", bare.join(","), row["student"]),
                );
            }
            4 if !saved_before.is_empty() => _ = desk.write(REVIEW, rng.choice(&saved_before).unwrap()),
            _ => _ = desk.write(REVIEW, copy.save(0, &keyed[..3], &mut rng)),
        }
        match rng.u8(..6) {
            0 | 1 => versions[rng.usize(..4)] = rng.usize(..3),
            2 => prompt += 1,
            3 => worth = rng.u32(2..4),
            4 => rng.shuffle(owners.get_or_insert([0, 1, 2, 3])),
            _ => {}
        }
    }
    model.replaced.len()
}

#[test]
fn no_mark_is_lost_and_none_lands_on_other_work() {
    let replaced: usize = (0..25).map(play).sum();
    assert!(replaced > 10, "only {replaced} marks were replaced");
}

/// Markers type readings of a photo into old and new copies, while the photo and the question's points change.
fn play_readings(seed: u64) -> usize {
    let (desk, mut rng, mut model) = (Desk::new(), fastrand::Rng::with_seed(seed), Model::default());
    let (mut version, mut worth, mut copies, mut judged) = (0, 2, Vec::<Copy>::new(), 0);
    for round in 0..10 {
        desk.write("rubric.toml", rubric(LESSON_PUZZLE, kind("arrangements").with("points", worth)));
        desk.write("class/ada.jpg", [b"\xff\xd8\xff\xe0\0\x10JFIF\0", &[version as u8][..]].concat());
        // What the question is worth plays no part in which readings stand.
        let (now, results) = ((0, version, 0), desk.grade(&[]));
        let (standing, given) = (model.standing(now), answer(&results, "ada", "q"));
        let expected = match BTreeSet::from_iter(standing.iter().map(|&at| &*model.marks[at].1)) {
            read if read.len() != 1 => (0, worth),
            read => (if read.contains("720") { worth } else { 0 }, 0),
        };
        assert!(given["score"] == expected.0 && given["pending"] == expected.1, "seed {seed}, round {round}");
        judged += usize::from(expected.0 > 0);
        copies.push(Copy(vec![(desk.csv(REVIEW).remove(0), now, standing)]));
        if rng.u8(..3) > 0 {
            let mut copy = copies[rng.usize(copies.len().saturating_sub(3)..copies.len())].clone();
            let (row, answer, saw) = &mut copy.0[0];
            let number = if rng.bool() { 720 } else { 1000 + round };
            row.insert("reading".into(), number.to_string());
            row.insert("comment".into(), format!("round {round}"));
            model.marks.push((*answer, number.to_string()));
            model.replaced.extend(&*saw);
            let path = if rng.bool() { REVIEW.into() } else { format!("results/marks {round}.csv") };
            desk.write(&path, copy.save(0, &["student", "question", "comment", "reading", "key"], &mut rng));
        }
        match rng.u8(..5) {
            0 => version = rng.usize(..2),
            1 | 2 => worth = rng.u32(2..5),
            _ => {}
        }
    }
    judged
}

#[test]
fn a_reading_stays_with_its_work_whatever_the_question_is_worth() {
    let judged: usize = (0..12).map(play_readings).sum();
    assert!(judged > 10, "only {judged} readings were right");
}
