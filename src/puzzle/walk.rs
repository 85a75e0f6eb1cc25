//! Legal slides, one after another.

use super::{BLANK, Board, Direction, Slide, Tile};
use std::collections::HashMap;

#[derive(Clone, Debug)]
pub struct Walk {
    start: Board,
    end: Board,
    /// Kept so that a move costs the same on a board of any size.
    blanks: Vec<usize>,
    slides: Vec<Slide>,
}

impl Walk {
    pub fn new(start: &Board) -> Walk {
        let blanks = start.places(BLANK).collect();
        Walk { start: start.clone(), end: start.clone(), blanks, slides: Vec::new() }
    }

    pub fn start(&self) -> &Board {
        &self.start
    }

    pub fn end(&self) -> &Board {
        &self.end
    }

    pub fn slides(&self) -> &[Slide] {
        &self.slides
    }

    /// The slides that could come next.
    pub fn choices(&self) -> impl Iterator<Item = Slide> {
        let into =
            move |&blank| Direction::ALL.into_iter().filter_map(move |d| self.end.slide_into(blank, d));
        self.blanks.iter().flat_map(into)
    }

    pub fn push(&mut self, slide: Slide) {
        self.end.apply(slide);
        self.blanks.iter_mut().filter(|blank| **blank == slide.to()).for_each(|blank| *blank = slide.from());
        self.slides.push(slide);
    }

    /// The board after each slide.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        self.slides.iter().scan(self.start.clone(), |board, &slide| {
            board.apply(slide);
            Some(board.clone())
        })
    }

    /// Each pair `(a, b)` says that the board after move `b` is the board after move `a`.
    /// The pairs do not overlap, and cutting them all out leaves a walk with no repeated board.
    pub fn loops(&self) -> Vec<(usize, usize)> {
        let mut hashes = vec![0u128];
        let mut hash = 0;
        for slide in &self.slides {
            hash ^= stamp(slide.tile, slide.from()) ^ stamp(slide.tile, slide.to());
            hashes.push(hash);
        }
        let last_visit: HashMap<u128, usize> = hashes.iter().copied().zip(0..).collect();
        let mut loops = Vec::new();
        let mut step = 0;
        while step < hashes.len() {
            let again = last_visit[&hashes[step]];
            if again > step {
                loops.push((step, again));
            }
            step = again + 1;
        }
        loops
    }
}

/// 128 well-mixed bits for a tile on a cell, so that a million boards need not be stored.
pub fn stamp(tile: Tile, cell: usize) -> u128 {
    const ODD: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
    let mix = |bits: u128| (bits ^ (bits >> 67)).wrapping_mul(ODD);
    mix(mix(mix(u128::from(tile) << 16 | cell as u128)))
}
