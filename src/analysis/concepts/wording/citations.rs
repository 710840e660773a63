//! Takes out of a definition what points at a figure or a table, since that is not printed with it.

const SEE: &[&str] = &["参见", "參見", "详见", "詳見", "见", "見"];
const OPENING: [char; 4] = ['(', '（', '[', '［'];
const CLOSING: [char; 4] = [')', '）', ']', '］'];
const COMMAS: [char; 2] = ['，', ','];
const STOPS: [char; 6] = ['。', '；', ';', '：', ':', '\n'];
/// In bytes, of a bracket or a clause that does nothing but cite.
const LONGEST: usize = 60;

/// Whether the words open with a figure or a table: 图3, 见表 2-1, 如下图.
fn cites(words: &str) -> bool {
    let words = SEE.iter().chain(&["如"]).find_map(|word| words.strip_prefix(word)).unwrap_or(words);
    let placed = words.strip_prefix(['上', '下', '左', '右', '附']);
    let Some(number) = placed.unwrap_or(words).strip_prefix(['图', '圖', '表']) else { return false };
    let is_whole = number.is_empty() || number.starts_with("所示");
    is_whole || number.trim_start().starts_with(|c: char| c.is_ascii_digit() || "一二三四五六七八九十".contains(c))
}

/// The length of the bracket that `text` opens with, if all that it does is cite.
fn citing_bracket(text: &str) -> Option<usize> {
    let is_square = text.starts_with(['[', '［']);
    let (inside, after) = text.split_once(if is_square { [']', '］'] } else { [')', '）'] })?;
    // A part of a figure, as in （图2a）中的h）, only seems to close a round one.
    let goes_on = !is_square && after.matches(OPENING).count() < after.matches(CLOSING).count();
    let says_more = inside.len() > LONGEST || inside.contains(COMMAS);
    (cites(inside.trim_start_matches(OPENING)) && inside.contains(char::is_numeric) && !goes_on && !says_more)
        .then_some(text.len() - after.len())
}

/// Whether a clause does nothing but cite: 如图3所示, 见表2.
fn is_citing_clause(words: &str) -> bool {
    let only_points =
        SEE.iter().any(|word| words.starts_with(word)) && words.ends_with(|c: char| c.is_ascii_alphanumeric());
    words.len() <= LONGEST && cites(words) && (words.ends_with("所示") || only_points)
}

fn without_clauses(text: &str) -> String {
    let mut kept = String::new();
    for clause in text.split_inclusive(|c| COMMAS.contains(&c) || STOPS.contains(&c)) {
        let words = clause.trim_end_matches(COMMAS).trim_end_matches(STOPS);
        if !is_citing_clause(words.trim_start()) {
            kept.push_str(clause);
        } else if kept.ends_with(COMMAS) {
            // The clause before takes its mark.
            kept.pop();
            kept.push_str(&clause[words.len()..]);
        }
    }
    kept
}

/// A bracket that says more than it cites loses only those clauses.
fn without_brackets(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some((at, bracket)) = text.match_indices(OPENING).next() {
        kept.push_str(&text[..at]);
        if let Some(length) = citing_bracket(&text[at..]) {
            text = &text[at + length..];
            continue;
        }
        text = &text[at + bracket.len()..];
        let inside = &text[..text.find(|c| OPENING.contains(&c) || CLOSING.contains(&c)).unwrap_or(text.len())];
        let has_clauses = inside.contains(COMMAS) && text[inside.len()..].starts_with(CLOSING);
        kept.extend([bracket, &if has_clauses { without_clauses(inside) } else { inside.to_owned() }]);
        text = &text[inside.len()..];
    }
    kept + text
}

/// Without a bracket such as （见图3）, or a clause such as 如图3所示, unless that is all that it has.
pub fn without_citations(text: String) -> String {
    if !text.contains(['图', '圖', '表']) {
        return text;
    }
    Some(without_clauses(&without_brackets(&text))).filter(|kept| !kept.is_empty()).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_citation_goes_wherever_it_stands() {
        for cited in [
            "如图3所示，匣钵是耐火的容器，用来隔开火焰。",
            "匣钵是耐火的容器，如图 2-1 所示，用来隔开火焰。",
            "匣钵是耐火的容器，用来隔开火焰，如下圖所示。",
            "匣钵是耐火的容器（详见附表3），用来隔开火焰，见图5。",
            "匣钵（图3）是耐火的容器(见表 2)，用来隔开火焰。",
            "匣钵是耐火的容器[如图3a）中的K]，用来隔开火焰[（图3b）]。",
        ] {
            assert_eq!(without_citations(cited.into()), "匣钵是耐火的容器，用来隔开火焰。", "{cited}");
        }
    }

    #[test]
    fn what_stands_beside_a_citation_stays() {
        for cited in ["匣钵：如图3所示，容器（多用黏土，见图4）。", "匣钵：容器（见图4，多用黏土）。"]
        {
            assert_eq!(without_citations(cited.into()), "匣钵：容器（多用黏土）。", "{cited}");
        }
    }

    #[test]
    fn what_only_looks_like_one_stays() {
        for text in [
            "色卡（表面涂有釉料）是比对用的样片。",
            "窑位图（图）是标明坯体位置的图。",
            "温度计（如表一类的仪器）用来测温，表一般挂在窑外。",
            "窑高是窑底到窑顶的距离（如图3a）中的h）。",
            "匣钵（图3为圆形，也有方形）用来隔开火焰。",
            "区间[0,1]是图（G的定义域",
            "如图3所示。",
        ] {
            assert_eq!(without_citations(text.into()), text);
        }
    }
}
