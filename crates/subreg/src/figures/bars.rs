use plotters::{prelude::*, style::text_anchor::HPos};

use super::canvas::{self, BAD, GOOD, SIZE};
use crate::Error;

const BINS: f64 = 40.0;

/// A bar for each named weight, from the top down.
pub fn weights(weights: &[(String, f64)]) -> Result<String, Error> {
    let names = canvas::width(weights.iter().map(|(name, _)| &**name));
    let rows = weights.len().max(1);
    let size = (names + 340, 22 * rows as u32 + 70);
    canvas::render(size, |area| {
        let (_, right) = area.split_horizontally(names);
        let span = canvas::extent(weights.iter().map(|w| w.1).chain([0.0]));
        let y_axis = ("", -(rows as f64)..0.0);
        let mut chart = canvas::chart(&right, ("weight", span), y_axis, &canvas::number)?;
        for (row, (name, weight)) in weights.iter().enumerate() {
            let middle = -0.5 - row as f64;
            let colour = if *weight > 0.0 { GOOD } else { BAD };
            let corners = [(0.0, middle + 0.35), (*weight, middle - 0.35)];
            let bar =
                canvas::is_drawable(*weight).then(|| Rectangle::new(corners, colour.filled()));
            chart.draw_series(bar)?;
            let at = (names as i32, chart.backend_coord(&(0.0, middle)).1);
            area.draw_text(&canvas::label(name), &canvas::text_style(HPos::Right), at)?;
        }
        Ok(())
    })
}

/// A histogram of normalised margins. The errors are on the left of 0, in their own colour.
pub fn margins(margins: &[f64]) -> Result<String, Error> {
    let margins = margins.iter().copied().filter(|&m| canvas::is_drawable(m));
    let span = canvas::extent(margins.clone().chain([0.0]));
    let step = (span.end - span.start) / BINS;
    // Bin i is (i − 1, i] steps, so that no bin lies across 0.
    let mut counts = std::collections::BTreeMap::new();
    for margin in margins {
        *counts.entry((margin / step).ceil() as i32).or_insert(0.0) += 1.0;
    }
    let tallest = counts.values().copied().fold(1.0, f64::max);
    canvas::render(SIZE, |area| {
        let x_axis = ("margin, y · score / ‖w‖", span);
        let y_axis = ("strings", 0.0..1.05 * tallest);
        let mut chart = canvas::chart(area, x_axis, y_axis, &canvas::number)?;
        chart.draw_series(counts.iter().map(|(&bin, &count)| {
            let right = f64::from(bin) * step;
            let colour = if bin > 0 { GOOD } else { BAD };
            Rectangle::new([(right - 0.9 * step, count), (right, 0.0)], colour.filled())
        }))?;
        Ok(())
    })
}
