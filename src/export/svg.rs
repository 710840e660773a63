//! The concept map as a picture.

use super::escape;
use crate::messages::Locale;
use crate::work::glossary::map::Map;

pub fn svg(map: &Map, locale: Locale) -> String {
    let [width, height] = map.size;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"sans-serif\" text-anchor=\"middle\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    for &(from, to, score) in map.plain_edges() {
        let ([x1, y1], [x2, y2]) = (map.nodes[from].centre, map.nodes[to].centre);
        svg += &format!(
            "<path d=\"M{x1:.0} {y1:.0}L{x2:.0} {y2:.0}\" stroke=\"#aaa\" stroke-width=\"{:.1}\"/>\n",
            2.0 * score
        );
    }
    for &(from, to, tie) in &map.arrows {
        let ((path, [x, y]), name) = (map.arrow(from, to), locale.say(tie.label()));
        svg += &format!(
            "<path d=\"{path}\" stroke=\"#555\" fill=\"none\"/><text x=\"{x:.0}\" y=\"{y:.0}\" font-size=\"10\" fill=\"#555\">{name}</text>\n"
        );
    }
    for node in &map.nodes {
        let ([x, y], [width, height], fill) = (node.centre, node.size, map.colour(node));
        svg += &format!(
            "<rect x=\"{:.0}\" y=\"{:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" rx=\"8\" fill=\"{fill}\"/>\
             <text x=\"{x:.0}\" y=\"{y:.0}\" dy=\".35em\" font-size=\"{:.0}\">{}</text>\n",
            x - width / 2.0,
            y - height / 2.0,
            node.font_size,
            escape(&node.term)
        );
    }
    svg + "</svg>\n"
}
