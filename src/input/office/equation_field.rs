//! Word's EQ fields, as in `eq \f(x,t)`, in which many Chinese exam papers set their formulas and their pinyin.

use crate::input::MAX_DEPTH;
use crate::input::formulas::{delimited, escaped, overset, underset};

/// The readers put these around a raised or a lowered run of a field's code.
pub(super) const RAISED: char = '\u{fdd0}';
pub(super) const LOWERED: char = '\u{fdd1}';
pub(super) const SCRIPT_END: char = '\u{fdd2}';

struct Code<'a>(&'a str);

/// A switch with its options, as in `\b\lc\{\rc\}`.
#[derive(Default)]
struct Switch {
    names: Vec<String>,
    brackets: [Option<char>; 2],
}

impl Code<'_> {
    fn next(&mut self) -> Option<char> {
        let c = self.0.chars().next()?;
        self.0 = &self.0[c.len_utf8()..];
        Some(c)
    }

    /// From after its first backslash to its opening bracket.
    fn switch(&mut self) -> Switch {
        let mut switch = Switch::default();
        loop {
            let (name, rest) = self.0.split_at(self.0.bytes().take_while(u8::is_ascii_alphabetic).count());
            self.0 = rest;
            let name = name.to_ascii_lowercase();
            if matches!(name.as_str(), "lc" | "rc" | "bc") && self.next() == Some('\\') {
                let bracket = self.next();
                let mirrored = bracket.map(|c| "([{<".find(c).map_or(c, |at| char::from(b")]}>"[at])));
                match name.as_str() {
                    "lc" => switch.brackets[0] = bracket,
                    "rc" => switch.brackets[1] = bracket,
                    _ => switch.brackets = [bracket, mirrored],
                }
            }
            switch.names.push(name);
            self.0 = self.0.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '-');
            if self.next() != Some('\\') {
                return switch;
            }
        }
    }

    /// Up to the closing bracket. Outside all switches, a comma is only a comma.
    fn arguments(&mut self, depth: usize) -> Vec<String> {
        let (mut arguments, mut current, mut brackets) = (Vec::new(), String::new(), 0);
        while let Some(c) = self.next() {
            match c {
                '\\' if self.0.starts_with(|c: char| c.is_ascii_alphabetic()) && depth < MAX_DEPTH => {
                    let switch = self.switch();
                    current.push_str(&switch.tex(&self.arguments(depth + 1)));
                }
                '\\' => current.extend(self.next().map(|sign| escaped(&sign.to_string()))),
                ')' if brackets == 0 && depth > 0 => break,
                ',' if brackets == 0 && depth > 0 => arguments.push(std::mem::take(&mut current)),
                RAISED => current.push_str("^{"),
                LOWERED => current.push_str("_{"),
                SCRIPT_END => current.push('}'),
                _ => {
                    brackets += i32::from(c == '(') - i32::from(c == ')');
                    current.push_str(&escaped(&c.to_string()));
                }
            }
        }
        arguments.push(current);
        arguments
    }
}

/// What `\o` sets in one place: a base with a mark over or under it, or two scripts.
fn overlaid(parts: &[String]) -> String {
    let inside = |sign: &str| parts.iter().find_map(|part| part.trim().strip_prefix(sign)?.strip_suffix('}'));
    let base = parts.iter().rfind(|part| !part.trim().starts_with(['^', '_']));
    match (base, inside("^{"), inside("_{")) {
        (Some(base), Some(mark), _) => overset(mark, base),
        (Some(base), _, Some(mark)) => underset(mark, base),
        (Some(base), ..) => base.clone(),
        (None, ..) => parts.concat(),
    }
}

impl Switch {
    fn tex(&self, arguments: &[String]) -> String {
        let has = |name: &str| self.names.iter().any(|it| it == name);
        match (self.names[0].as_str(), arguments) {
            ("f", [over, under]) => format!("\\frac{{{over}}}{{{under}}}"),
            ("r", [degree, base]) if !degree.trim().is_empty() => format!("\\sqrt[{degree}]{{{base}}}"),
            ("r", [.., base]) => format!("\\sqrt{{{base}}}"),
            ("s", [raised, lowered]) => format!("^{{{raised}}}_{{{lowered}}}"),
            ("s", [script]) => format!("{}{{{script}}}", if has("do") { '_' } else { '^' }),
            ("x", [base]) if has("to") => overset("¯", base),
            ("i", [from, to, body]) => {
                format!(
                    "{}_{{{from}}}^{{{to}}} {body}",
                    if has("su") {
                        '∑'
                    } else if has("pr") {
                        '∏'
                    } else {
                        '∫'
                    }
                )
            }
            ("b", _) => {
                let brackets = if self.brackets == [None, None] { [Some('('), Some(')')] } else { self.brackets };
                let [open, close] = brackets.map(|bracket| bracket.map(String::from).unwrap_or_default());
                delimited(open.trim(), &arguments.join(","), close.trim())
            }
            ("a", [_, _, ..]) => format!("\\begin{{matrix}}{}\\end{{matrix}}", arguments.join("\\\\ ")),
            ("o", _) => overlaid(arguments),
            _ => arguments.join(","),
        }
    }
}

pub(super) enum Printed {
    Words(String),
    Tex(String),
}

/// `None` for any other field.
pub(super) fn printed(code: &str) -> Option<Printed> {
    let code = code.trim();
    let code = code.get(..2).filter(|name| name.eq_ignore_ascii_case("eq")).map(|_| code[2..].trim_start())?;
    // Pinyin over a character: \* jc2 \* "Font:宋体" \o\ad(\s\up 9(cháo),潮)
    if code.starts_with("\\*") {
        return Some(Printed::Words(code.rsplit_once(',')?.1.trim_end_matches(')').to_owned()));
    }
    Some(Printed::Tex(Code(code).arguments(0).concat()))
}
