//! What the symbol fonts draw.

/// Word and PowerPoint store the characters of all symbol fonts from U+F020.
pub(super) fn is_private(c: char) -> bool {
    ('\u{f020}'..='\u{f0ff}').contains(&c)
}

/// Each with the code that a run of its signs starts at. Their other signs are bullets.
const DINGBATS: [(&str, &[(usize, &str)]); 3] = [
    ("Wingdings", &[(0x81, "①②③④⑤⑥⑦⑧⑨⑩"), (0x8c, "①②③④⑤⑥⑦⑧⑨⑩"), (0xdf, "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇐⇒⇑⇓⇔⇕"), (0xfb, "×√×√")]),
    ("Wingdings 2", &[(0x4f, "×√×√"), (0x6a, "①②③④⑤⑥⑦⑧⑨⑩"), (0x75, "①②③④⑤⑥⑦⑧⑨⑩")]),
    ("Wingdings 3", &[(0x21, "←→↑↓↖↗↙↘"), (0x66, "←→↑↓↖↗↙↘")]),
];
const GREEK: &str = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ";
const SIGNS: &str = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑";
const SYMBOL: [(usize, &str); 7] =
    [(0x22, "∀"), (0x24, "∃"), (0x2d, "−"), (0x40, "≅"), (0x41, GREEK), (0xa1, SIGNS), (0xf2, "∫")];

/// What a font draws for a character. Any but a symbol font draws the character itself.
pub(super) fn drawn(font: &str, c: char) -> char {
    let code = if is_private(c) { c as usize - 0xf000 } else { c as usize };
    let among =
        |runs: &[(usize, &str)]| runs.iter().find_map(|(first, signs)| signs.chars().nth(code.checked_sub(*first)?));
    match font {
        _ if code > 0xff || code == 0x20 => char::from_u32(code as u32).unwrap_or(c),
        "Symbol" => among(&SYMBOL).unwrap_or(char::from(code as u8)),
        _ if font.starts_with("Wingdings") || font == "Webdings" || is_private(c) => {
            DINGBATS.iter().find(|(name, _)| *name == font).and_then(|(_, runs)| among(runs)).unwrap_or('•')
        }
        _ => c,
    }
}
