//! A board with its goal and metric, and what a breadth-first search says of it. It shares no code with the library.
#![allow(dead_code)]

use crate::oracle::{self, Board, WALL};
use crate::support::pairs;
use fastrand::Rng;
use std::collections::{HashMap, HashSet};
use taquin_core::{ANY, Context, Metric, Outcome, SolveOptions};

#[derive(Clone, Debug)]
pub struct Game {
    pub width: usize,
    pub board: Board,
    pub goal: Board,
    pub metric: Metric,
    pub limit: Option<u32>,
}

impl Game {
    pub fn random(random: &mut Rng, metric: Metric) -> Self {
        let (width, mut goal) = oracle::random_puzzle(random, 6);
        goal.iter_mut().filter(|label| **label != WALL).for_each(|label| *label *= 3);
        let board =
            if random.bool() { oracle::shuffled(random, &goal) } else { oracle::wander(random, width, &goal, 40) };
        if random.bool() {
            goal.iter_mut().filter(|label| **label != WALL && random.bool()).for_each(|label| *label = ANY);
        }
        Self { width, board, goal, metric, limit: (random.usize(..5) == 0).then(|| random.u32(..8)) }
    }

    pub fn size(&self) -> (u16, u16) {
        (self.width as u16, (self.board.len() / self.width) as u16)
    }

    pub fn options(&self) -> SolveOptions<'_> {
        let mut options = SolveOptions::default();
        (options.goal, options.move_limit) = (Some(&self.goal[..]), self.limit);
        options
    }

    pub fn is_solved(&self, board: &[u16]) -> bool {
        board.iter().zip(&self.goal).all(|(&label, &wanted)| wanted == label || wanted == ANY)
    }

    /// Each move of the metric, from the farthest tile to the blank, with the board that it makes.
    pub fn slides(&self, board: &[u16]) -> Vec<((u16, u16), Board)> {
        let mut all = Vec::new();
        for (first, target) in oracle::moves(self.width, board) {
            let (mut step, mut after) = ((first, target), board.to_vec());
            while oracle::moves(self.width, &after).contains(&step) {
                after = oracle::replay(self.width, &after, [step]);
                all.push(((step.0, target), after.clone()));
                step = (step.0.wrapping_add(first).wrapping_sub(target), step.0);
                if self.metric == Metric::Single {
                    break;
                }
            }
        }
        all.sort();
        all
    }

    pub fn distance(&self, board: &[u16]) -> Option<u32> {
        let (mut seen, mut front) = (HashSet::from([board.to_vec()]), vec![board.to_vec()]);
        for distance in 0.. {
            if front.is_empty() || front.iter().any(|board| self.is_solved(board)) {
                return (!front.is_empty()).then_some(distance);
            }
            let next = front.iter().flat_map(|board| self.slides(board)).map(|(_, after)| after);
            front = next.filter(|after| seen.insert(after.clone())).collect();
        }
        unreachable!()
    }

    pub fn nearer(&self, board: &[u16]) -> Vec<((u16, u16), Board)> {
        let distance = self.distance(board);
        self.slides(board).into_iter().filter(|(_, after)| self.distance(after) < distance).collect()
    }

    pub fn count_solutions(&self, board: &Board, known: &mut HashMap<Board, usize>) -> usize {
        if !known.contains_key(board) {
            let ways = self.nearer(board).iter().map(|(_, after)| self.count_solutions(after, known)).sum::<usize>();
            known.insert(board.clone(), ways.max(1));
        }
        known[board]
    }

    pub fn outcome(&self) -> Outcome {
        match self.distance(&self.board) {
            None => Outcome::Unsolvable,
            Some(distance) if self.limit.is_some_and(|limit| distance > limit) => Outcome::OverLimit,
            Some(_) => Outcome::Solved,
        }
    }

    /// What a context says must be true at any time.
    pub fn check(&self, context: &Context) {
        let distance = self.distance(&self.board);
        assert!(context.lower_bound() <= distance.unwrap_or(0), "{self:?}");
        assert_eq!(context.length().is_some(), context.moves().is_some());
        if let Some(moves) = context.moves() {
            assert!(self.is_solved(&oracle::replay(self.width, &self.board, pairs(moves))), "{self:?}");
            assert!(context.length() >= distance && context.length() <= self.limit.or(Some(u32::MAX)), "{self:?}");
        }
    }
}
