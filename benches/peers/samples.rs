//! Seeded boards, and a made-up class.

use fastrand::Rng;
use std::path::Path;

/// A 4x4 whose goal has its blank last.
pub type Board = Vec<u8>;

fn neighbours(cell: usize, rows: usize, columns: usize) -> Vec<usize> {
    let apart = |other: &usize| {
        (cell / columns).abs_diff(other / columns) + (cell % columns).abs_diff(other % columns) == 1
    };
    (0..rows * columns).filter(apart).collect()
}

pub fn goal() -> Board {
    (1..16).chain([0]).collect()
}

/// After so many random slides, none of which takes back the one before.
pub fn scrambled(slides: usize, rng: &mut Rng) -> Board {
    let (mut board, mut blank, mut before) = (goal(), 15, 15);
    for _ in 0..slides {
        let choices: Vec<usize> =
            neighbours(blank, 4, 4).into_iter().filter(|&cell| cell != before).collect();
        (before, blank) = (blank, choices[rng.usize(..choices.len())]);
        board.swap(before, blank);
    }
    board
}

/// The first 4x4 on each line, whatever else the line holds.
pub fn read_boards(text: &str) -> Vec<Board> {
    let board = |field: &str| {
        let cells = field
            .split([' ', '/'])
            .filter(|cell| !cell.is_empty())
            .map(|cell| if cell == "_" { Some(0) } else { cell.parse().ok() });
        cells.collect::<Option<Board>>().filter(|board| board.len() == 16)
    };
    text.lines().filter_map(|line| line.split('\t').find_map(board)).collect()
}

/// `mirror` is 0, or 3 to flip the columns, 12 to flip the rows, 15 for both.
pub fn written(board: &Board, mirror: usize) -> String {
    let row = |row: usize| {
        (0..4).map(|column| board[(row * 4 + column) ^ mirror].to_string()).collect::<Vec<_>>().join(" ")
    };
    (0..4).map(row).collect::<Vec<_>>().join("/")
}

/// Each student has a folder with a whole sheet for the lesson. One answer in five is wrong, and
/// so are half the routes.
pub fn write_class(folder: &Path, students: usize, key: &[(String, String)]) {
    let mut rng = Rng::with_seed(1);
    for student in 0..students {
        let mut sheet = format!("name: Sample {student}\n");
        for (id, right) in key {
            let mut answer = right.clone();
            let digits: Vec<usize> =
                answer.match_indices(['1', '2', '3', '4', '5', '6']).map(|(at, _)| at).collect();
            if id == "explain" {
                answer = format!(
                    "Each move is legal, and no earlier layer has a goal board. I checked it {student} times."
                );
            } else if id == "route" && rng.u8(..4) == 0 {
                let at = 2 * rng.usize(..17);
                answer.insert_str(at, &format!("{0} {0} ", &right[at..=at]));
            } else if rng.u8(..if id == "route" { 3 } else { 5 }) == 0 && !digits.is_empty() {
                let at = digits[rng.usize(..digits.len())];
                answer.replace_range(at..=at, &(answer.as_bytes()[at] % 5 + 1).to_string());
            }
            sheet += &format!("{id}:{}{answer}\n", if answer.contains('\n') { "\n" } else { " " });
        }
        let own = folder.join(format!("student{student}"));
        std::fs::create_dir_all(&own)
            .and_then(|()| std::fs::write(own.join("answers.txt"), sheet))
            .expect("room for the class");
    }
}
