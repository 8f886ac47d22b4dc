//! What all the figures share: the page, the type and the colours.

use std::ops::Range;

use plotters::{
    coord::{Shift, types::RangedCoordf64},
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::Error;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Chart<'a, 'b> =
    ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Two colours that stay apart under the common kinds of colour blindness.
pub(super) const GOOD: RGBColor = RGBColor(0, 114, 178);
pub(super) const BAD: RGBColor = RGBColor(213, 94, 0);

pub(super) const SIZE: (u32, u32) = (480, 340);
const FONT: (&str, u32) = ("sans-serif", 16);

/// Longer labels are cut, so that one long symbol cannot crowd out the figure.
const LABEL_CHARS: usize = 48;

pub(super) fn render(
    size: (u32, u32),
    draw: impl FnOnce(&Area<'_>) -> Drawn,
) -> Result<String, Error> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    area.fill(&WHITE)
        .and_then(|()| draw(&area))
        .and_then(|()| area.present())
        .map_err(|error| Error::Figure(error.to_string()))?;
    drop(area);
    Ok(svg)
}

/// A chart with a light grid and a title on each axis. `tick` writes a value of the x axis.
pub(super) fn chart<'a, 'b>(
    area: &'a Area<'b>,
    (x_title, x): (&str, Range<f64>),
    (y_title, y): (&str, Range<f64>),
    tick: &dyn Fn(&f64) -> String,
) -> Drawn<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(area)
        .margin(12)
        .margin_right(24)
        .x_label_area_size(44)
        .y_label_area_size(if y_title.is_empty() { 0 } else { 68 })
        .build_cartesian_2d(x, y)?;
    let mut mesh = chart.configure_mesh();
    if y_title.is_empty() {
        mesh.disable_y_mesh();
    }
    mesh.x_desc(label(x_title))
        .y_desc(label(y_title))
        .x_labels(8)
        .y_labels(8)
        .x_label_formatter(tick)
        .y_label_formatter(&number)
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(FONT)
        .draw()?;
    Ok(chart)
}

/// A tick's value, without the noise that binary fractions leave in it.
pub(super) fn number(value: &f64) -> String {
    let rounded = (value * 1e6).round() / 1e6;
    (rounded + 0.0).to_string()
}

/// The span of the finite `values`, with room at each end.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let drawable = || values.into_iter().filter(|&v| is_drawable(v));
    let (low, high) = drawable()
        .map(|v| (v, v))
        .reduce(|(low, high), (v, _)| (low.min(v), high.max(v)))
        .unwrap_or_default();
    let flat = high - low <= 1e-9 * high.abs().max(1.0);
    let room = 0.05
        * if flat {
            high.abs().max(1.0)
        } else {
            high - low
        };
    low - room..high + room
}

/// Whether `value` is finite, and far enough from overflow to lay an axis over.
pub(super) fn is_drawable(value: f64) -> bool {
    value.abs() < 1e100
}

/// `text` as it can be shown: XML has no way to write most control characters.
pub(super) fn label(text: &str) -> String {
    let shown = text
        .chars()
        .map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let cut = text.chars().nth(LABEL_CHARS).map(|_| '…');
    shown.take(LABEL_CHARS).chain(cut).collect()
}

/// Room, in pixels, for the widest of `labels`. No font is at hand, so it errs on the wide side.
pub(super) fn width<'a>(labels: impl IntoIterator<Item = &'a str>) -> u32 {
    let of_char = |c: char| match c {
        '\u{2e80}'.. | 'm' | 'w' | 'A'..='Z' | '%' | '@' => 13,
        '<' | '>' | '=' | '+' | '^' => 11,
        _ => 8,
    };
    let of_label = |text| label(text).chars().map(of_char).sum();
    labels.into_iter().map(of_label).max().unwrap_or(0) + 12
}

/// The style of text that is placed by its vertical middle and its `side`.
pub(super) fn text_style(side: HPos) -> TextStyle<'static> {
    TextStyle::from(FONT).pos(Pos::new(side, VPos::Center))
}
