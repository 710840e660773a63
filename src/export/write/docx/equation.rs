//! TeX as Word's own equations, which she can edit there.

use std::iter::Peekable;
use std::vec::IntoIter;

use pulldown_latex::event::{
    Content, EnvironmentFlow, Event, Font, Grouping, ScriptPosition, ScriptType, StateChange, Visual,
};

use crate::export::escape;

/// TeX's accents, and the combining characters that Word takes for them.
const ACCENTS: [(char, char); 13] = [
    ('´', '\u{301}'),
    ('`', '\u{300}'),
    ('^', '\u{302}'),
    ('~', '\u{303}'),
    ('‾', '\u{305}'),
    ('˘', '\u{306}'),
    ('˙', '\u{307}'),
    ('¨', '\u{308}'),
    ('˚', '\u{30a}'),
    ('ˇ', '\u{30c}'),
    ('←', '\u{20d6}'),
    ('→', '\u{20d7}'),
    ('↔', '\u{20e1}'),
];
const UPRIGHT: &str = r#"<m:sty m:val="p"/>"#;
const AS_PROSE: &str = "<m:nor/>";

fn tag(name: &str, inside: &str) -> String {
    format!("<m:{name}>{inside}</m:{name}>")
}

fn setting(name: &str, value: impl ToString) -> String {
    format!(r#"<m:{name} m:val="{}"/>"#, escape(&value.to_string()))
}

fn run(text: &str, style: &str) -> String {
    let font = r#"<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>"#;
    format!(r#"<m:r><m:rPr>{style}</m:rPr>{font}<m:t xml:space="preserve">{}</m:t></m:r>"#, escape(text))
}

fn style_of(font: Option<Font>) -> &'static str {
    match font {
        Some(Font::UpRight | Font::Monospace | Font::SansSerif) => UPRIGHT,
        Some(Font::Bold | Font::BoldSansSerif) => r#"<m:sty m:val="b"/>"#,
        Some(Font::BoldItalic | Font::BoldSymbol) => r#"<m:sty m:val="bi"/>"#,
        Some(Font::DoubleStruck) => r#"<m:scr m:val="double-struck"/><m:sty m:val="p"/>"#,
        Some(Font::Script | Font::BoldScript) => r#"<m:scr m:val="script"/><m:sty m:val="p"/>"#,
        Some(Font::Fraktur | Font::BoldFraktur) => r#"<m:scr m:val="fraktur"/><m:sty m:val="p"/>"#,
        _ => "",
    }
}

fn text_of(content: Content) -> String {
    match content {
        Content::Text(text) | Content::Number(text) | Content::Function(text) => text.to_owned(),
        Content::Relation { content, .. } => String::from_utf8_lossy(content.encode_utf8_to_buf(&mut [0; 8])).into(),
        Content::Ordinary { content, .. }
        | Content::LargeOp { content, .. }
        | Content::BinaryOp { content, .. }
        | Content::Delimiter { content, .. }
        | Content::Punctuation(content) => content.into(),
    }
}

fn fenced(fences: [Option<char>; 2], inside: &str) -> String {
    let [open, close] = fences.map(String::from_iter);
    tag("d", &(tag("dPr", &(setting("begChr", open) + &setting("endChr", close))) + &tag("e", inside)))
}

fn matrix(rows: &[Vec<String>]) -> String {
    let width = rows.iter().map(Vec::len).max().unwrap_or(1);
    let blank = run(" ", AS_PROSE);
    let cell = |cell: Option<&String>| tag("e", cell.filter(|cell| !cell.is_empty()).unwrap_or(&blank));
    let row = |row: &Vec<String>| tag("mr", &(0..width).map(|at| cell(row.get(at))).collect::<String>());
    tag("m", &rows.iter().map(row).collect::<String>())
}

struct Converter<'a>(Peekable<IntoIter<Event<'a>>>);

impl Converter<'_> {
    fn is_at_element(&mut self) -> bool {
        !matches!(self.0.peek(), None | Some(Event::End | Event::EnvironmentFlow(_)))
    }

    /// The cells of each line, up to the end of the open group.
    fn rows(&mut self, mut font: Option<Font>) -> Vec<Vec<String>> {
        let (mut rows, mut cells, mut cell) = (Vec::new(), Vec::new(), String::new());
        loop {
            match self.0.next_if(|it| matches!(it, Event::End | Event::EnvironmentFlow(_) | Event::StateChange(_))) {
                Some(Event::End) => break,
                Some(Event::EnvironmentFlow(EnvironmentFlow::Alignment)) => cells.push(std::mem::take(&mut cell)),
                Some(Event::EnvironmentFlow(EnvironmentFlow::NewLine { .. })) => {
                    cells.push(std::mem::take(&mut cell));
                    rows.push(std::mem::take(&mut cells));
                }
                Some(Event::StateChange(StateChange::Font(next))) => font = next,
                Some(_) => {}
                None if self.0.peek().is_none() => break,
                None => cell += &self.element(font),
            }
        }
        cells.push(cell);
        rows.push(cells);
        rows
    }

    fn group(&mut self, grouping: &Grouping, font: Option<Font>) -> String {
        let rows = self.rows(font);
        let inside = if rows.len() == 1 && rows[0].len() == 1 { rows[0][0].clone() } else { matrix(&rows) };
        match *grouping {
            Grouping::LeftRight(open, close) => fenced([open, close], &inside),
            Grouping::Cases { left: true } => fenced([Some('{'), None], &inside),
            Grouping::Cases { left: false } => fenced([None, Some('}')], &inside),
            _ => inside,
        }
    }

    /// Word draws a dotted box for an empty place, so one holds a space of no width.
    fn argument(&mut self, name: &str, font: Option<Font>) -> String {
        let inside = self.element(font);
        tag(name, &if inside.is_empty() { run("\u{200b}", AS_PROSE) } else { inside })
    }

    fn visual(&mut self, visual: Visual, font: Option<Font>) -> String {
        match visual {
            Visual::SquareRoot => {
                tag("rad", &(tag("radPr", &setting("degHide", 1)) + "<m:deg/>" + &self.argument("e", font)))
            }
            Visual::Root => {
                let radicand = self.argument("e", font);
                tag("rad", &(self.argument("deg", font) + &radicand))
            }
            Visual::Fraction(bar) => {
                let kind = setting("type", if bar.is_some_and(|bar| bar.value == 0.0) { "noBar" } else { "bar" });
                tag("f", &(tag("fPr", &kind) + &self.argument("num", font) + &self.argument("den", font)))
            }
            Visual::Negation => match self.0.next_if(|next| matches!(next, Event::Content(_))) {
                Some(Event::Content(content)) => run(&(text_of(content) + "\u{338}"), ""),
                _ => run("¬", ""),
            },
        }
    }

    /// A sum or an integral with its limits, over what follows.
    fn operator(&mut self, sign: char, [below, above]: [bool; 2], font: Option<Font>) -> String {
        let settings =
            setting("chr", sign) + &setting("subHide", u8::from(!below)) + &setting("supHide", u8::from(!above));
        let lower = if below { self.argument("sub", font) } else { "<m:sub/>".to_owned() };
        let upper = if above { self.argument("sup", font) } else { "<m:sup/>".to_owned() };
        tag("nary", &(tag("naryPr", &settings) + &lower + &upper + &self.argument("e", font)))
    }

    /// `base` with what is set over it: an accent, or anything else.
    fn topped(&mut self, base: &str, font: Option<Font>) -> String {
        let accent = match self.0.peek() {
            Some(Event::Content(Content::Ordinary { content, .. })) => ACCENTS.iter().find(|it| it.0 == *content),
            _ => None,
        };
        match accent {
            Some(&(_, combining)) => {
                self.0.next();
                tag("acc", &(tag("accPr", &setting("chr", combining)) + base))
            }
            None => tag("limUpp", &(base.to_owned() + &self.argument("lim", font))),
        }
    }

    fn scripted(&mut self, kind: ScriptType, position: ScriptPosition, font: Option<Font>) -> String {
        if let Some(&Event::Content(Content::LargeOp { content, .. })) = self.0.peek() {
            self.0.next();
            return self.operator(content, [kind != ScriptType::Superscript, kind != ScriptType::Subscript], font);
        }
        let base = self.argument("e", font);
        match (kind, position) {
            (ScriptType::Superscript, ScriptPosition::AboveBelow) => self.topped(&base, font),
            (ScriptType::Subscript, ScriptPosition::AboveBelow | ScriptPosition::Movable) => {
                tag("limLow", &(base + &self.argument("lim", font)))
            }
            (ScriptType::Subscript, _) => tag("sSub", &(base + &self.argument("sub", font))),
            (ScriptType::Superscript, _) => tag("sSup", &(base + &self.argument("sup", font))),
            (ScriptType::SubSuperscript, _) => {
                tag("sSubSup", &(base + &self.argument("sub", font) + &self.argument("sup", font)))
            }
        }
    }

    /// Empty at the end of a group.
    fn element(&mut self, font: Option<Font>) -> String {
        match if self.is_at_element() { self.0.next() } else { None } {
            Some(Event::Content(Content::Text(text))) => run(text, AS_PROSE),
            Some(Event::Content(Content::Function(name))) => run(name, UPRIGHT),
            Some(Event::Content(Content::LargeOp { content, .. })) => self.operator(content, [false; 2], font),
            Some(Event::Content(content)) => run(&text_of(content), style_of(font)),
            Some(Event::Begin(grouping)) => self.group(&grouping, font),
            Some(Event::Visual(visual)) => self.visual(visual, font),
            Some(Event::Script { ty, position }) => self.scripted(ty, position, font),
            Some(Event::Space { width: Some(width), .. }) if width.value > 0.0 => run(" ", AS_PROSE),
            _ => String::new(),
        }
    }
}

pub(super) fn write(events: Vec<Event>) -> String {
    tag("oMath", &Converter(events.into_iter().peekable()).group(&Grouping::Normal, None))
}
