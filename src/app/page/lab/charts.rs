//! The lab's charts, in SVG.

use yew::prelude::*;

use crate::app::page::widgets::{decimal, group, text};
use crate::methods::relatedness::Slice;

const PLOT: [f64; 4] = [44.0, 14.0, 420.0, 170.0];

pub fn figure(name: &str, [width, height]: [u32; 2], parts: Vec<Html>) -> Html {
    html! { <svg class="chart" role="img" aria-label={name.to_owned()} viewBox={format!("0 0 {width} {height}")}>{for parts}</svg> }
}

pub fn label(class: &'static str, [x, y]: [f64; 2], content: &str) -> Html {
    html! { <text {class} x={decimal(x, 0)} y={decimal(y, 0)}>{content}</text> }
}

pub fn line(class: &'static str, points: &[[f64; 2]]) -> Html {
    html! { <polyline {class} points={points.as_flattened().iter().map(|&value| decimal(value, 1)).collect::<Vec<_>>().join(" ")} /> }
}

pub fn dot(class: &'static str, [x, y]: [f64; 2], radius: f64) -> Html {
    html! { <circle {class} cx={decimal(x, 1)} cy={decimal(y, 1)} r={decimal(radius, 1)} /> }
}

pub fn rectangle(class: &'static str, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> Html {
    html! { <rect {class} x={decimal(x, 1)} y={decimal(y, 1)} width={decimal(width, 1)} height={decimal(height, 1)} rx="3" /> }
}

pub fn legend(names: &[&str]) -> Html {
    group(
        "div",
        "row legend",
        names
            .iter()
            .zip(["key first", "key second", "key third"])
            .map(|(name, class)| text("span", class, name))
            .collect(),
    )
}

/// Axes for `ticks.len()` evenly spaced columns and values from 0 to `top`. Gives the place of a value in a column.
fn axes(ticks: &[String], top: f64, places: u8, parts: &mut Vec<Html>) -> impl Fn(usize, f64) -> [f64; 2] + use<> {
    let ([left, above, width, height], columns) = (PLOT, ticks.len() as f64);
    let place = move |column: usize, value: f64| {
        [left + width * (column as f64 + 0.5) / columns, above + height * (1.0 - value / top)]
    };
    for value in [0.0, top / 2.0, top] {
        let y = place(0, value)[1];
        parts.extend([
            line("grid", &[[left, y], [left + width, y]]),
            label("end", [left - 6.0, y + 4.0], &decimal(value, places)),
        ]);
    }
    parts.extend(
        ticks
            .iter()
            .enumerate()
            .map(|(column, tick)| label("middle", [place(column, 0.0)[0], above + height + 20.0], tick)),
    );
    place
}

pub fn curves(name: &str, ticks: &[String], series: &[Vec<f64>], marked: Option<usize>) -> Html {
    let mut parts = Vec::new();
    let place = axes(
        ticks,
        (series.iter().flatten().fold(0.01, |top: f64, &value| top.max(value)) * 10.0).ceil() / 10.0,
        2,
        &mut parts,
    );
    for (values, class) in series.iter().zip(["first", "second"]) {
        let points: Vec<[f64; 2]> = values.iter().enumerate().map(|(column, &value)| place(column, value)).collect();
        parts.extend(
            [line(class, &points)].into_iter().chain(marked.and_then(|at| Some(dot(class, *points.get(at)?, 6.0)))),
        );
    }
    figure(name, [480, 214], parts)
}

/// The rated pairs as dots, the mean as a line in a band of one standard deviation, and the user's pair on the line.
/// The feature is a root, so `tick` gives the label of a value.
pub fn process(name: &str, slice: &Slice, tick: impl Fn(f64) -> String) -> Html {
    const TICKS: usize = 5;
    let largest = slice.curve.last().map_or(1.0, |point| point[0]);
    let mut parts = Vec::new();
    let place =
        axes(&Vec::from_iter((0..TICKS).map(|at| tick(largest * at as f64 / (TICKS - 1) as f64))), 1.0, 1, &mut parts);
    let [left, right] = [0, TICKS - 1].map(|column| place(column, 0.0)[0]);
    let place = |[x, y]: [f64; 2]| [left + (right - left) * x / largest, place(0, y.clamp(0.0, 1.0))[1]];
    let edge = |side: f64| slice.curve.iter().map(move |&[x, mean, deviation]| place([x, mean + side * deviation]));
    parts.push(line("first band", &Vec::from_iter(edge(1.0).chain(edge(-1.0).rev()))));
    parts.extend(slice.rated.iter().map(|&pair| dot("rated", place(pair), 2.0)));
    parts.extend([line("first", &Vec::from_iter(edge(0.0))), dot("third", place(slice.own), 7.0)]);
    figure(name, [480, 214], parts)
}

pub fn histogram(name: &str, class: &'static str, counts: &[usize], [from, to]: [f32; 2]) -> Html {
    let middle = |level: usize| decimal(from + (to - from) * (level as f32 + 0.5) / counts.len() as f32, 1);
    let mut parts = Vec::new();
    let top = counts.iter().max().map_or(2, |most| most.max(&1).next_multiple_of(2));
    let place = axes(&(0..counts.len()).map(middle).collect::<Vec<_>>(), top as f64, 0, &mut parts);
    for (column, &count) in counts.iter().enumerate() {
        let [x, y] = place(column, count as f64);
        parts.push(rectangle(class, [x - 18.0, y], [36.0, place(column, 0.0)[1] - y]));
    }
    figure(name, [480, 214], parts)
}
