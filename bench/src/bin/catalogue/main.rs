//! Fits the first further groups of a catalogue, for the list in `core/src/table/single/plan/known.rs`.
//!
//! It samples nodes from the searches of seeded boards. Each round then adds the group that raises the sum of their
//! estimates most, where a node's estimate is the greatest sum over all splits that the groups' images make up.

mod group;
mod square;

use anyhow::{Result, ensure};
use clap::Parser;
use group::Group;
use square::{Set, Square, members, set_of};
use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};
use taquin_bench::Boards;
use taquin_core::Goal;

/// How far a sampled search's bound is above its board's estimate. A catalogue always has a search with so much slack.
const SLACK: u32 = 12;

/// The nodes that are kept of each level of a search, and those that are drawn from all its levels.
const LEVEL_WIDTH: usize = 32;
const NODES_PER_BOARD: usize = 20;

/// Fits further groups to a split of a square puzzle whose blank is first
#[derive(Parser)]
struct Arguments {
    /// A letter for each cell
    #[arg(default_value = ".aabbaaabbccabbccdddccddd")]
    split: String,
    /// The groups to add
    #[arg(long, default_value_t = 6)]
    groups: usize,
    /// The groups to try in each round, the most compact first. Each is a table to build
    #[arg(long, default_value_t = 33)]
    candidates: usize,
    /// The nodes to score on, from the searches of seeded boards
    #[arg(long, default_value_t = 10_000)]
    nodes: usize,
}

/// The cell of the blank and of each tile.
type Board = Vec<usize>;

/// For each image's tiles, their distance at each sampled node.
type Distances = BTreeMap<Set, Vec<u32>>;

/// Draws about uniformly from the nodes of the board's IDA* tree, which is too large to search.
///
/// It keeps a random few of each level, and each of those stands for an equal share of the level (Rubinstein's
/// stochastic enumeration). A lone random branch would nearly always end near the root.
fn sample_nodes(random: &mut fastrand::Rng, square: Square, split: &[Group], root: Board) -> Vec<Board> {
    let own_distance = |group: &Group, board: &Board| group.images().next().map_or(0, |it| group.distance(it, board));
    let estimate = |board: &Board| split.iter().map(|group| own_distance(group, board)).sum::<u32>();
    let bound = estimate(&root) + SLACK;
    // Each node comes with the cell that its blank has left.
    let mut level = vec![(root[0], root)];
    let mut share = 1.0;
    let mut drawn = Vec::new();
    for left in (0..bound).rev() {
        let mut children = Vec::new();
        for (last, board) in &level {
            for source in members(square.neighbours(board[0]) & !(1 << last)) {
                let mut child = board.clone();
                child.swap(0, board.iter().position(|&cell| cell == source).expect("every cell is taken"));
                children.extend((estimate(&child) <= left).then_some((board[0], child)));
            }
        }
        share *= (children.len() as f64 / LEVEL_WIDTH as f64).max(1.0);
        level = random.choose_multiple(children, LEVEL_WIDTH);
        // The nodes with the least of these keys are a sample in proportion to their shares.
        drawn.extend(level.iter().map(|(_, board)| (-random.f64().ln() / share, board.clone())));
    }
    drawn.sort_by(|(first, _), (second, _)| first.total_cmp(second));
    drawn.into_iter().take(NODES_PER_BOARD).map(|(_, board)| board).collect()
}

fn measure(group: &Group, nodes: &[Board]) -> Distances {
    group.images().map(|image| (image.tiles, nodes.iter().map(|node| group.distance(image, node)).collect())).collect()
}

/// Calls `visit` with every choice of `count` more disjoint `images` among `tiles`, and the tiles that it leaves.
fn for_each_packing(images: &[Set], count: usize, tiles: Set, chosen: &[Set], visit: &mut impl FnMut(&[Set], Set)) {
    if count == 0 {
        return visit(chosen, tiles);
    }
    for (index, &image) in images.iter().enumerate().filter(|&(_, image)| image & !tiles == 0) {
        for_each_packing(&images[index + 1..], count - 1, tiles ^ image, &[chosen, &[image]].concat(), visit);
    }
}

struct Fitter {
    square: Square,
    /// The groups of a split.
    groups: usize,
    nodes: Vec<Board>,
}

impl Fitter {
    /// The mean estimate of the nodes, and the number of splits.
    fn score(&self, distances: &Distances) -> (f64, usize) {
        let (mut estimates, mut splits) = (vec![0; self.nodes.len()], 0);
        let images = Vec::from_iter(distances.keys().copied());
        for_each_packing(&images, self.groups, self.square.tiles(), &[], &mut |split, left| {
            if left == 0 {
                splits += 1;
                for (node, estimate) in estimates.iter_mut().enumerate() {
                    *estimate = split.iter().map(|image| distances[image][node]).sum::<u32>().max(*estimate);
                }
            }
        });
        (estimates.into_iter().map(f64::from).sum::<f64>() / self.nodes.len() as f64, splits)
    }

    /// The new groups of at most `most_tiles` that would complete a split, the most compact first.
    fn candidates(&self, distances: &Distances, most_tiles: u32) -> Vec<Set> {
        let (images, mut gaps) = (Vec::from_iter(distances.keys().copied()), BTreeSet::new());
        for_each_packing(&images, self.groups - 1, self.square.tiles(), &[], &mut |_, gap| {
            if (1..=most_tiles).contains(&gap.count_ones()) && !distances.contains_key(&gap) {
                gaps.insert((self.square.spread(gap), gap));
            }
        });
        gaps.into_iter().map(|(_, gap)| gap).collect()
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (letters, square) = (arguments.split.as_bytes(), Square { side: arguments.split.len().isqrt() });
    ensure!((3..=5).contains(&square.side) && square.cells() == letters.len(), "a split has 9, 16 or 25 letters");
    let homes_of = |letter: u8| set_of((1..letters.len()).filter(|&cell| letters[cell] == letter));
    let split = Vec::from_iter(BTreeSet::from_iter(&letters[1..]).into_iter().map(|&letter| homes_of(letter)));
    let most_tiles = split.iter().map(|homes| homes.count_ones()).max().unwrap_or(0);

    let count = arguments.nodes.div_ceil(NODES_PER_BOARD);
    let Boards { puzzle, cases } = Boards::seeded(square.side as u16, Goal::BlankFirst, count, 1)?;
    let base = split.iter().map(|&homes| Group::build(puzzle, square, homes)).collect::<Result<Vec<_>>>()?;
    let mut random = fastrand::Rng::with_seed(1);
    let nodes = cases.iter().flat_map(|case| {
        let mut board = Vec::from_iter(0..square.cells());
        board.sort_by_key(|&cell| case.cells[cell]);
        sample_nodes(&mut random, square, &base, board)
    });
    let fitter = Fitter { square, groups: split.len(), nodes: nodes.collect() };
    let mut distances: Distances = base.iter().flat_map(|group| measure(group, &fitter.nodes)).collect();
    let (mean, splits) = fitter.score(&distances);
    println!("// A mean estimate of {mean:.3} with {splits} splits.");

    let mut measured = BTreeMap::new();
    for _ in 0..arguments.groups {
        let mut trials = Vec::new();
        for homes in fitter.candidates(&distances, most_tiles).into_iter().take(arguments.candidates) {
            if let Entry::Vacant(entry) = measured.entry(homes) {
                entry.insert(measure(&Group::build(puzzle, square, homes)?, &fitter.nodes));
            }
            let mut with_group = measured[&homes].clone();
            with_group.extend(distances.clone());
            trials.push((fitter.score(&with_group), homes, with_group));
        }
        let best = trials.into_iter().max_by(|((first, _), ..), ((second, _), ..)| first.total_cmp(second));
        let Some(((mean, splits), homes, with_group)) = best else { break };
        println!("{:?}, // {mean:.3} with {splits} splits.", Vec::from_iter(members(homes)));
        distances = with_group;
    }
    Ok(())
}
