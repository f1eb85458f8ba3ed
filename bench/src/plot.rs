//! Draws solve time against table size.

use crate::race::Contender;
use anyhow::Result;
use plotters::prelude::*;
use std::path::Path;

/// The axis is the logarithm of the bytes, which has no zero. So "no table" stands here, left of the smallest table.
const NO_TABLE: f64 = 14.0;

fn size_name(&power: &f64) -> String {
    match power as u32 {
        _ if power <= NO_TABLE => "none".into(),
        power @ ..20 => format!("{} KiB", 1 << (power - 10)),
        power => format!("{} MiB", 1 << (power - 20)),
    }
}

/// Contenders that do not tell their table's size are drawn as levels.
pub fn plot(path: &Path, contenders: &[Contender], seconds: &[f64], boards: usize) -> Result<()> {
    let position = |bytes: usize| (bytes as f64).log2().max(NO_TABLE);
    let points = Vec::from_iter(
        contenders
            .iter()
            .zip(seconds)
            .filter_map(|(contender, &seconds)| Some((position(contender.table_bytes?), seconds))),
    );
    let right = points.iter().fold(NO_TABLE, |right, point| right.max(point.0)).ceil() + 0.7;
    let (low, high) = seconds.iter().fold((f64::MAX, 0.0), |(low, high), &time| (time.min(low), time.max(high)));
    let area = SVGBackend::new(path, (720, 400)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(64)
        .build_cartesian_2d(NO_TABLE - 0.5..right, (low / 2.0..high * 2.0).log_scale())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(("sans-serif", 16))
        .x_label_formatter(&size_name)
        .y_label_formatter(&|seconds| seconds.to_string())
        .x_desc("Table size")
        .y_desc(format!("CPU seconds for {boards} boards"))
        .draw()?;
    chart.draw_series(LineSeries::new(points, BLUE.filled().stroke_width(2)).point_size(4))?;
    for (peer, &time) in contenders.iter().zip(seconds).filter(|(contender, _)| contender.table_bytes.is_none()) {
        chart.draw_series(LineSeries::new([(NO_TABLE, time), (right, time)], RED))?;
        chart.draw_series([Text::new(
            peer.name.clone(),
            (right - 2.5, time * 1.6),
            ("sans-serif", 16).into_font().color(&RED),
        )])?;
    }
    Ok(area.present()?)
}
