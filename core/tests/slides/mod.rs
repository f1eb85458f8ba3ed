//! The multi-tile metric by plain breadth-first search. It shares no code with the library.
#![allow(dead_code)]

use crate::oracle::{self, Board};
use std::collections::{BTreeMap, VecDeque};

/// A move of a line of tiles, as its farthest tile's cell and the blank's.
pub type Slide = (u16, u16);

/// Every legal slide in rising order, with the board that it makes.
pub fn successors(width: usize, board: &[u16]) -> Vec<(Slide, Board)> {
    let mut all = Vec::new();
    for first in oracle::moves(width, board) {
        let (mut next, mut step) = (board.to_vec(), first);
        while oracle::moves(width, &next).contains(&step) {
            next.swap(step.0.into(), step.1.into());
            all.push(((step.0, first.1), next.clone()));
            step = (step.0.wrapping_add(first.0).wrapping_sub(first.1), step.0);
        }
    }
    all.sort();
    all
}

/// The distances of the boards nearest to `goal`: all of them, or a few more than `most`.
pub fn distances(width: usize, goal: &[u16], most: usize) -> BTreeMap<Board, u32> {
    let mut seen = BTreeMap::from([(goal.to_vec(), 0)]);
    let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
    while let Some((board, distance)) = queue.pop_front().filter(|_| seen.len() < most) {
        for (_, next) in successors(width, &board) {
            seen.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    seen
}

/// Joins single-tile moves into as few slides as they make.
pub fn join(moves: impl IntoIterator<Item = (u16, u16)>) -> Vec<Slide> {
    let (mut slides, mut last_way) = (Vec::<Slide>::new(), 0);
    for (source, target) in moves {
        let way = i32::from(source) - i32::from(target);
        match slides.last_mut() {
            Some(slide) if way == last_way && slide.0 == target => slide.0 = source,
            _ => slides.push((source, target)),
        }
        last_way = way;
    }
    slides
}
