//! Measures and draws the length of solutions against the side of random boards.

use anyhow::{Context, Result};
use clap::Parser;
use plotters::prelude::*;
use std::path::{Path, PathBuf};
use taquin_bench::{Boards, Limits, solve_within};
use taquin_core::{ContextOptions, Goal, Metric};

/// Each side with its CPU seconds a board.
const SIDES: [(u16, f64); 9] =
    [(10, 2.0), (12, 2.0), (14, 2.0), (16, 2.0), (20, 2.0), (30, 2.0), (50, 5.0), (100, 10.0), (255, 60.0)];

/// The fewest moves by people on SlidySim, over the cube of the side, in the two metrics.
const RECORDS: [[(f64, f64); 3]; 2] = [
    [(16.0, 1.82), (20.0, 1.82), (30.0, 1.85)],
    [(16.0, 3_495.0 / 4_096.0), (20.0, 6_245.0 / 8_000.0), (30.0, 17_711.0 / 27_000.0)],
];

/// Solves random boards of each side in both metrics, on one thread, and prints a table of their mean lengths
#[derive(Parser)]
struct Arguments {
    /// The CPU seconds for each side and metric; there is always at least one board
    #[arg(long, default_value_t = 10.0)]
    time: f64,
    /// Also draw them in this SVG file
    #[arg(long)]
    plot: Option<PathBuf>,
}

fn mean_length(side: u16, seconds: f64, count: usize, metric: Metric) -> Result<f64> {
    let mut options = ContextOptions::default();
    let mut total = 0.0;
    options.metric = metric;
    for case in Boards::seeded(side, Goal::Default, count, side.into())?.cases {
        let limits = Limits { seconds, nodes: None, is_first_enough: false };
        total += f64::from(solve_within(&case, Goal::Default, None, options, limits)?.length.context("no solution")?);
    }
    Ok(total / count as f64)
}

fn plot(path: &Path, lines: [Vec<(f64, f64)>; 2]) -> Result<()> {
    let area = SVGBackend::new(path, (720, 400)).into_drawing_area();
    let font = ("sans-serif", 16);
    area.fill(&WHITE)?;
    let sides = (9.0..290.0).log_scale().with_key_points(vec![10.0, 16.0, 20.0, 30.0, 50.0, 100.0, 255.0]);
    let mut chart = ChartBuilder::on(&area)
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(64)
        .build_cartesian_2d(sides, 0.0..2.0)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(font)
        .x_label_formatter(&|side| side.to_string())
        .x_desc("Side n")
        .y_desc("Moves / n³")
        .draw()?;
    for ((ours, records), (metric, colour)) in
        lines.into_iter().zip(RECORDS).zip([("single-tile", BLUE), ("multi-tile", RED)])
    {
        let label = |name: &str, (side, cubes): (f64, f64)| {
            Text::new(format!("{name}, {metric}"), (side * 1.06, cubes + 0.11), font.into_font().color(&colour))
        };
        chart.draw_series([label("taquin", ours[6]), label("Human records", records[2])])?;
        chart.draw_series(LineSeries::new(ours, colour.filled().stroke_width(2)).point_size(4))?;
        chart.draw_series(LineSeries::new(records, colour.stroke_width(1)).point_size(4))?;
    }
    Ok(area.present()?)
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut lines = [Vec::new(), Vec::new()];
    println!("| Side | Time | Boards | Single-tile | Over n³ | Multi-tile |\n|--:|--:|--:|--:|--:|--:|");
    for (side, seconds) in SIDES {
        let count = ((arguments.time / seconds) as usize).max(1);
        let cube = f64::from(side).powi(3);
        let single = mean_length(side, seconds, count, Metric::Single)?;
        let multi = mean_length(side, seconds, count, Metric::Multi)?;
        println!("| {side} | {seconds} s | {count} | {single:.0} | {:.3} | {multi:.0} |", single / cube);
        lines.iter_mut().zip([single, multi]).for_each(|(line, length)| line.push((side.into(), length / cube)));
    }
    arguments.plot.map_or(Ok(()), |path| plot(&path, lines))
}
