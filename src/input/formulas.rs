//! What the converters from MathML and from Office's equations to TeX share.

/// Characters as TeX reads them literally.
pub(super) fn escaped(text: &str) -> String {
    let mut tex = String::new();
    for c in text.chars() {
        match c {
            '{' | '}' | '%' | '#' | '&' | '_' => tex.extend(['\\', c]),
            '$' => tex.push('＄'),
            '~' => tex.push('∼'),
            '^' => tex.push('ˆ'),
            '\\' => tex.push_str("\\backslash "),
            // The invisible operators.
            '\u{2061}'..='\u{2064}' => {}
            _ => tex.push(c),
        }
    }
    tex
}

/// `base` with a mark over it.
pub(super) fn overset(mark: &str, base: &str) -> String {
    let command = match mark {
        "ˆ" | "\u{302}" => "hat",
        "∼" | "˜" | "\u{303}" => "tilde",
        "¯" | "‾" | "―" | "\u{304}" | "\u{305}" => "overline",
        "˙" | "\u{307}" => "dot",
        "¨" | "\u{308}" => "ddot",
        "→" | "\u{20d7}" => "vec",
        "⏞" | "︷" => "overbrace",
        _ => return format!("\\overset{{{mark}}}{{{base}}}"),
    };
    format!("\\{command}{{{base}}}")
}

/// `base` with a mark or a limit under it.
pub(super) fn underset(mark: &str, base: &str) -> String {
    match mark {
        "\\_" | "¯" | "‾" | "―" | "\u{332}" => format!("\\underline{{{base}}}"),
        "⏟" | "︸" => format!("\\underbrace{{{base}}}"),
        _ => format!("\\underset{{{mark}}}{{{base}}}"),
    }
}

/// Between brackets that grow with it. An empty one is left out.
pub(super) fn delimited(open: &str, inside: &str, close: &str) -> String {
    let [open, close] = [open, close].map(|bracket| match bracket {
        "" => ".",
        "{" => "\\{",
        "}" => "\\}",
        "‖" | "∥" => "\\|",
        "<" | "⟨" | "\u{2329}" | "\u{3008}" => "\\langle",
        ">" | "⟩" | "\u{232a}" | "\u{3009}" => "\\rangle",
        other => other,
    });
    let space = if close.ends_with(char::is_alphabetic) { " " } else { "" };
    format!("\\left{open} {inside}\\right{close}{space}")
}

/// Letters in one of the alphabets that MathML and Office name alike.
pub(super) fn in_alphabet(alphabet: &str, letters: &str) -> String {
    let command = match alphabet {
        "double-struck" => "mathbb",
        "script" => "mathcal",
        "fraktur" => "mathfrak",
        "bold" | "bold-italic" => "mathbf",
        "normal" => "mathrm",
        _ => return letters.to_owned(),
    };
    format!("\\{command}{{{letters}}}")
}
