use plotters::{prelude::*, style::text_anchor::HPos};

use super::canvas::{self, BAD, GOOD, SIZE};
use crate::Error;

/// The horizontal axis of [`curves`], with its title.
#[derive(Clone, Copy, Debug)]
pub enum Axis<'a> {
    /// Equal steps are equal differences.
    Linear(&'a str),
    /// Equal steps are equal ratios.
    Logarithmic(&'a str),
}

/// One line of [`curves`].
#[derive(Clone, Debug)]
pub struct Curve<'a> {
    /// What the legend calls it. If empty, it is not in the legend.
    pub name: &'a str,
    /// Its (x, y) points, from left to right.
    pub points: Vec<(f64, f64)>,
}

/// Lines against one pair of axes, such as loss against C.
pub fn curves(x: Axis<'_>, y_title: &str, curves: &[Curve<'_>]) -> Result<String, Error> {
    type Scale = (fn(f64) -> f64, fn(&f64) -> String);
    let (x_title, (scale, tick)): (_, Scale) = match x {
        Axis::Linear(title) => (title, (|x| x, canvas::number)),
        Axis::Logarithmic(title) => (title, (f64::log10, power_of_ten)),
    };
    let points = |curve: &Curve<'_>| drawable(curve.points.iter().map(|&(x, y)| (scale(x), y)));
    let all: Vec<_> = curves.iter().flat_map(points).collect();
    canvas::render(SIZE, |area| {
        let (legend, below) = area.split_vertically(18);
        let x_axis = (x_title, canvas::extent(all.iter().map(|p| p.0)));
        let y_axis = (y_title, canvas::extent(all.iter().map(|p| p.1)));
        let mut chart = canvas::chart(&below, x_axis, y_axis, &tick)?;
        let mut left = 80;
        for (curve, colour) in curves.iter().zip([GOOD, BAD, BLACK].into_iter().cycle()) {
            let line = LineSeries::new(points(curve), colour.filled().stroke_width(2));
            chart.draw_series(line.point_size(2))?;
            if !curve.name.is_empty() {
                let name = format!("● {}", canvas::label(curve.name));
                let style = canvas::text_style(HPos::Left).color(&colour);
                legend.draw_text(&name, &style, (left, 12))?;
                left += canvas::width([&*name]) as i32;
            }
        }
        Ok(())
    })
}

/// A dot for each (x, y) point, such as a model's score against speakers' rating.
pub fn scatter(x_title: &str, y_title: &str, points: &[(f64, f64)]) -> Result<String, Error> {
    let points = drawable(points.iter().copied());
    canvas::render(SIZE, |area| {
        let x_axis = (x_title, canvas::extent(points.iter().map(|p| p.0)));
        let y_axis = (y_title, canvas::extent(points.iter().map(|p| p.1)));
        let mut chart = canvas::chart(area, x_axis, y_axis, &canvas::number)?;
        chart.draw_series(
            points
                .iter()
                .map(|&p| Circle::new(p, 3, GOOD.mix(0.6).filled())),
        )?;
        Ok(())
    })
}

fn drawable(points: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    points
        .filter(|&(x, y)| canvas::is_drawable(x) && canvas::is_drawable(y))
        .collect()
}

/// Labels only the whole powers of ten.
fn power_of_ten(exponent: &f64) -> String {
    let whole = (exponent - exponent.round()).abs() < 1e-6;
    if whole {
        canvas::number(&10f64.powf(*exponent))
    } else {
        String::new()
    }
}
