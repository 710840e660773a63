//! Superscripts and subscripts as text that means the same wherever it is pasted.

use crate::text::is_wide;

const PLAIN: &str = "0123456789+-−=()n";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ";

fn written(text: &str, forms: &str, sign: char) -> String {
    let form = |c: char| PLAIN.chars().zip(forms.chars()).find(|pair| pair.0 == c).map(|pair| pair.1);
    text.chars().map(form).collect::<Option<String>>().unwrap_or_else(|| format!("{sign}({text})"))
}

/// A raised number after a Chinese word marks a note, and is written as a citation is: `[1]`. A unit of length
/// takes a power.
pub(super) fn raised(before: &str, text: &str) -> String {
    let text = text.trim();
    let is_power = before.ends_with(['米', '秒', '里']) && matches!(text, "2" | "3");
    let is_number = !text.is_empty() && text.chars().all(|c| c.is_numeric() || ",，-–".contains(c));
    if text.starts_with(['[', '［', '〔']) || matches!(text, "®" | "™" | "*" | "′" | "°") {
        text.to_owned()
    } else if is_number && !is_power && (before.ends_with(is_wide) || !text.starts_with(|c| PLAIN.contains(c))) {
        format!("[{text}]")
    } else {
        written(text, RAISED, '^')
    }
}

pub(super) fn lowered(text: &str) -> String {
    written(text.trim(), LOWERED, '_')
}
