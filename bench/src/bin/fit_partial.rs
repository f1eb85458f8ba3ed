//! Fits the weights by which the beam for partial goals ranks boards, and prints them for `graph/beam/weights.rs`.
//!
//! The method is simultaneous perturbation (SPSA). Each step nudges every weight up or down at random, solves the same
//! fresh boards with that set and with the opposite one, and moves towards the set whose solutions were shorter.

// The beam is private, so its source is compiled in.
#![allow(dead_code, unused_imports)]
#[path = "../../../core/src/base/mod.rs"]
mod base;
#[path = "../../../core/src/graph/beam/mod.rs"]
mod beam;
#[path = "../../../core/src/puzzle/mod.rs"]
mod puzzle;

use anyhow::Result;
use base::arena::Arena;
use base::budget::Budget;
use beam::{Beam, Weights};
use clap::Parser;
use fastrand::Rng;
use puzzle::Puzzle;
use puzzle::grid::{ANY, BLANK, Grid, Label, Metric, Move};
use puzzle::tokens::{Outline, Space};
use std::ops::RangeInclusive;

const SIDES: RangeInclusive<usize> = 6..=10;

/// The boards of one step.
const BATCH: usize = 8;

/// A nudge is this share of a weight, and a point more, so that a weight can change its sign.
const NUDGE: f64 = 0.15;
const POINT: f64 = 16.0;

/// A solution counts so many times longer for each time that the beam had to be doubled to find it.
const WIDENING_PENALTY: f64 = 1.1;

/// A board that needs more doublings is given up. It counts as so many moves for each named tile and each row, which is
/// about half as many again as a beam takes.
const MOST_DOUBLINGS: u32 = 2;
const MOVES_IF_UNSOLVED: usize = 3;

/// Far more than any of these boards needs.
const MEMORY: usize = 64 << 20;
const MOST_MOVES: usize = 4_000;

const WEIGHTS: usize = size_of::<Weights>() / size_of::<i32>();

/// Fits the weights of the beam for partial goals, and compares them with the present ones on other boards
#[derive(Parser)]
struct Arguments {
    /// The steps of the fit
    #[arg(long, default_value_t = 2_000)]
    steps: usize,
    /// The beam's width
    #[arg(long, default_value_t = 64)]
    width: usize,
    /// The nudges by which the first steps move, if one set's solutions are twice as long as the other's
    #[arg(long, default_value_t = 3.0)]
    rate: f64,
    /// The boards of the comparison
    #[arg(long, default_value_t = 500)]
    held_out: usize,
    /// The seed of all boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A square board with one blank, and a goal that names some of its tiles.
struct Job {
    side: u16,
    board: Vec<Label>,
    pattern: Vec<Label>,
}

impl Job {
    /// The goal names up to a third of the cells: the first ones, or as often scattered ones. With so many tiles alike,
    /// every board is solvable.
    fn random(random: &mut Rng) -> Self {
        let side = random.usize(SIDES);
        let named = random.u16(3..=(side * side / 3) as u16);
        let mut pattern: Vec<Label> = (1..=named).chain(std::iter::repeat(ANY)).take(side * side).collect();
        let mut board = with_blank(&pattern);
        random.shuffle(&mut board);
        if random.bool() {
            random.shuffle(&mut pattern);
        }
        Self { side: side as u16, board, pattern }
    }
}

/// A solved board for a pattern.
fn with_blank(pattern: &[Label]) -> Vec<Label> {
    let mut board = pattern.to_vec();
    board.iter_mut().rfind(|label| **label == ANY).into_iter().for_each(|label| *label = BLANK);
    board
}

/// Runs beams of one width in one buffer.
struct Judge {
    width: usize,
    memory: Vec<u8>,
}

impl Judge {
    fn length(&mut self, job: &Job, weights: &Weights) -> Result<f64> {
        let mut arena = Arena::new(&mut self.memory);
        let solved = with_blank(&job.pattern);
        let grid = Grid::new(job.side, job.side)?;
        let puzzle = Puzzle::borrowing(grid, &solved, arena.take(solved.len()))?.with_pattern(&job.pattern);
        let mut space = Space::layout(&mut arena, puzzle, Metric::Single, Outline::new(&puzzle));
        space.prepare();
        space.set(&|cell| job.board[usize::from(cell)]);
        let root = space.key.to_vec();
        let route: &mut [Move] = arena.take(MOST_MOVES);
        let mut beam = Beam::new(arena.take(arena.spare()), weights);
        beam.width = self.width;
        while !beam.is_done() && beam.width <= self.width << MOST_DOUBLINGS {
            let doublings = (beam.width / self.width).ilog2();
            if let Some(length) = beam.step(&mut space, &root, route, &mut Budget::new(u64::MAX)) {
                return Ok(f64::from(length) * WIDENING_PENALTY.powi(doublings as i32));
            }
        }
        let named = job.pattern.iter().filter(|&&label| label != ANY).count();
        Ok((MOVES_IF_UNSOLVED * named * usize::from(job.side)) as f64)
    }

    fn mean_length(&mut self, jobs: &[Job], weights: &Weights) -> Result<f64> {
        Ok(jobs.iter().map(|job| self.length(job, weights)).sum::<Result<f64>>()? / jobs.len() as f64)
    }
}

fn rounded(values: [f64; WEIGHTS]) -> Weights {
    bytemuck::cast(values.map(|value| value.round() as i32))
}

fn main() -> Result<()> {
    let Arguments { steps, width, rate, held_out, seed } = Arguments::parse();
    // The beam's table of hashes needs a power of two.
    let mut judge = Judge { width: width.next_power_of_two(), memory: vec![0; MEMORY] };
    let mut random = Rng::with_seed(seed);
    let mut values = bytemuck::cast::<_, [i32; WEIGHTS]>(Weights::FITTED).map(f64::from);
    for step in 0..steps {
        let jobs: Vec<Job> = (0..BATCH).map(|_| Job::random(&mut random)).collect();
        let nudges = values.map(|value| (NUDGE * value.abs() + POINT) * if random.bool() { 1.0 } else { -1.0 });
        let nudged = |times: f64| std::array::from_fn(|index| values[index] + times * nudges[index]);
        let ahead = judge.mean_length(&jobs, &rounded(nudged(1.0)))?;
        let behind = judge.mean_length(&jobs, &rounded(nudged(-1.0)))?;
        let share_left = (steps - step) as f64 / steps as f64;
        values = nudged(rate * share_left * (behind / ahead).log2());
    }
    let jobs: Vec<Job> = (0..held_out).map(|_| Job::random(&mut random)).collect();
    let present = judge.mean_length(&jobs, &Weights::FITTED)?;
    let fitted = judge.mean_length(&jobs, &rounded(values))?;
    println!("{:#?}", rounded(values));
    println!("mean length on {held_out} other boards: {fitted:.2}, against {present:.2} with the present weights");
    Ok(())
}
