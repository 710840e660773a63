//! The order in which a person reads the boxes of a slide. The file has them in the order in which they were stacked.

use roxmltree::Node;

use crate::input::archive::Xml;

/// A box of no more characters is a label.
const LONGEST_LABEL: usize = 14;
/// Boxes often overlap at their margins, so this share of each is left off on every side.
const MARGIN: f64 = 0.15;
const DEEPEST_CUT: usize = 8;
const ACROSS: usize = 0;
const DOWN: usize = 1;

#[derive(Clone, Copy)]
struct Placed<'a> {
    shape: Node<'a, 'a>,
    /// Where it starts and ends, across and down.
    extent: [[f64; 2]; 2],
    is_label: bool,
}

/// Where a frame starts on one axis and how long it is, by the names of the two elements that say so.
fn stretch(frame: Node, names: [&str; 2], axis: usize) -> Option<(f64, f64)> {
    let number = |element: &str, name: &str| frame.child(element)?.get(name)?.parse().ok();
    number(names[0], ["x", "y"][axis]).zip(number(names[1], ["cx", "cy"][axis]))
}

fn frame<'a>(shape: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
    shape.child("xfrm").or_else(|| shape.child("spPr").or(shape.child("grpSpPr"))?.child("xfrm"))
}

fn extent(shape: Node, axis: usize) -> Option<[f64; 2]> {
    let (start, length) = stretch(frame(shape)?, ["off", "ext"], axis)?;
    let mut ends = [start + MARGIN * length, start + (1.0 - MARGIN) * length];
    // A group has coordinates of its own.
    for group in shape.ancestors().filter(|above| above.name() == "grpSp").filter_map(frame) {
        let both = stretch(group, ["off", "ext"], axis).zip(stretch(group, ["chOff", "chExt"], axis));
        if let Some((outer, inner)) = both.filter(|(_, inner)| inner.1 > 0.0) {
            ends = ends.map(|end| outer.0 + (end - inner.0) * outer.1 / inner.1);
        }
    }
    Some(ends)
}

/// Whether a shape lies clear of the slide, whose width and height are `size`.
pub(super) fn is_beside_slide(shape: Node, size: [f64; 2]) -> bool {
    [ACROSS, DOWN].into_iter().any(|axis| extent(shape, axis).is_some_and(|[from, to]| to < 0.0 || from > size[axis]))
}

/// The rows or the columns that clear strips part the boxes into.
fn cut(mut boxes: Vec<Placed<'_>>, axis: usize) -> Vec<Vec<Placed<'_>>> {
    boxes.sort_by(|a, b| a.extent[axis][0].total_cmp(&b.extent[axis][0]));
    let (mut parts, mut reached) = (Vec::<Vec<Placed>>::new(), f64::MIN);
    for placed in boxes {
        match parts.last_mut().filter(|_| placed.extent[axis][0] < reached) {
            Some(part) => part.push(placed),
            None => parts.push(vec![placed]),
        }
        reached = reached.max(placed.extent[axis][1]);
    }
    parts
}

/// Row by row, except that a row of labels and the row of texts under them are read column by column.
fn arrange<'a>(boxes: Vec<Placed<'a>>, depth: usize, ordered: &mut Vec<Node<'a, 'a>>) {
    let mut rows = cut(boxes, DOWN).into_iter().peekable();
    while let Some(mut row) = rows.next() {
        let are_labels = row.len() > 1 && row.iter().all(|it| it.is_label);
        let explains = |next: &Vec<Placed>| next.len() > 1 && next.iter().filter(|it| !it.is_label).count() > 1;
        row.extend(rows.next_if(|next| are_labels && explains(next)).unwrap_or_default());
        match cut(row, ACROSS) {
            columns if columns.len() > 1 && depth < DEEPEST_CUT => {
                for column in columns {
                    arrange(column, depth + 1, ordered);
                }
            }
            columns => ordered.extend(cut(columns.concat(), DOWN).concat().iter().map(|it| it.shape)),
        }
    }
}

/// Shapes that take their place from the slide's layout come first, in their own order.
pub(super) fn reading_order<'a>(shapes: Vec<Node<'a, 'a>>) -> Vec<Node<'a, 'a>> {
    let (mut ordered, mut boxes) = (Vec::new(), Vec::new());
    for shape in shapes {
        let length: usize = shape.all("t").filter_map(|text| text.text()).map(|text| text.trim().chars().count()).sum();
        match extent(shape, ACROSS).zip(extent(shape, DOWN)) {
            // A backdrop would join all that lies on it.
            Some(_) if length == 0 && shape.name() == "sp" && shape.all("oMath").next().is_none() => {}
            Some(extent) => boxes.push(Placed { shape, extent: extent.into(), is_label: length <= LONGEST_LABEL }),
            None => ordered.push(shape),
        }
    }
    arrange(boxes, 0, &mut ordered);
    ordered
}
