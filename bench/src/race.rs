//! Times solvers in turns, so that a change in the machine's load touches them alike.

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;

/// The CPU time that this thread has used.
pub fn cpu_seconds() -> f64 {
    ThreadTime::now().as_duration().as_secs_f64()
}

/// A solver that is ready to run on a set of boards.
pub struct Contender<'a> {
    pub name: String,
    pub table_bytes: Option<usize>,
    pub build_seconds: f64,
    /// Solves every board, and gives the lengths and, if it counts them, the nodes.
    #[allow(clippy::type_complexity)]
    pub solve: Box<dyn FnMut() -> Result<(Vec<u32>, Option<u64>)> + 'a>,
}

/// Prints a table, and returns the median times and the lengths. It fails unless all contenders agree on those.
pub fn race(contenders: &mut [Contender], runs: usize) -> Result<(Vec<f64>, Vec<u32>)> {
    let mut results = vec![(Vec::new(), None); contenders.len()];
    let mut agreed = None;
    for _ in 0..runs.max(1) {
        for (contender, (times, counted)) in contenders.iter_mut().zip(&mut results) {
            let start = cpu_seconds();
            let (lengths, nodes) = (contender.solve)()?;
            times.push(cpu_seconds() - start);
            *counted = nodes;
            ensure!(
                *agreed.get_or_insert_with(|| lengths.clone()) == lengths,
                "{} gives other lengths",
                contender.name
            );
        }
    }
    println!("| Solver | Table bytes | Build s | Solve s | Nodes |\n|---|--:|--:|--:|--:|");
    for (Contender { name, table_bytes, build_seconds, .. }, (times, nodes)) in contenders.iter().zip(&mut results) {
        times.sort_by(f64::total_cmp);
        let bytes = table_bytes.map_or(String::new(), |bytes| bytes.to_string());
        let nodes = nodes.map_or(String::new(), |nodes| nodes.to_string());
        println!("| {name} | {bytes} | {build_seconds:.3} | {:.4} | {nodes} |", times[times.len() / 2]);
    }
    Ok((results.iter().map(|(times, _)| times[times.len() / 2]).collect(), agreed.unwrap_or_default()))
}
