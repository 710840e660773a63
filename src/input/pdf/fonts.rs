//! Fonts that misreport their characters: those that can be put right, and those that cannot.

use unicode_normalization::UnicodeNormalization;

use super::glyphs::{Drawn, Glyph};
use crate::input::symbols;
use crate::text::{is_han, unify_radical};

/// Founder's typesetting, which sets most of China's standards and journals, maps bold and italic Latin letters to
/// these rare characters, A to Z and a to z.
const FOUNDER: &str =
    "犃犅犆犇犈犉犌犎犐犑犓犔犕犖犗犘犙犚犛犜犝犞犠犡犢犣犪犫犮犱犲犳犵犺犻犼犽犾犿狀狅狆狇狉狊狋狌狏狑狓狔狕";
/// Any page of Chinese has some of these.
const COMMONEST: &str = "的一是在和有不中为為以及与與之或等第人用量学學";

fn founder_letter(glyph: &Glyph) -> Option<char> {
    let at = FOUNDER.chars().position(|c| glyph.text.starts_with(c))?;
    ('A'..='Z').chain('a'..='z').nth(at)
}

fn repaired(c: char) -> String {
    match c {
        // CNKI's files use control characters for punctuation.
        '\u{82}' => "，".into(),
        _ if symbols::is_private(c) => symbols::drawn("Symbol", c).into(),
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '\u{fb00}'..='\u{fb06}' => c.nfkc().collect(),
        '︐' => "，".into(),
        '︑' => "、".into(),
        '︒' => "。".into(),
        '︓'..='︙' | '︵'..='﹄' => c.nfkc().collect(),
        _ if c.is_control() => String::new(),
        // Fonts often map a glyph to the radical that looks like its character.
        _ => unify_radical(c).into(),
    }
}

/// No Latin letter but M and W is an em wide.
fn is_misreported(glyph: &Glyph) -> bool {
    let is_private = |c: char| matches!(c, '\u{e000}'..='\u{efff}' | '\u{fffd}' | '\u{f0000}'..);
    glyph.text.contains(is_private) || (glyph.text.len() < 3 && glyph.width > 0.97 * glyph.along.hypot())
}

/// Puts right what it can, and drops the text of a page that is mostly wrong. Tells whether text is missing.
pub(super) fn repair(page: &mut Drawn) -> bool {
    let count = |test: &dyn Fn(&Glyph) -> bool| page.glyphs.iter().filter(|glyph| test(glyph)).count();
    let (chinese, common) = (count(&|it| it.text.contains(is_han)), count(&|it| COMMONEST.contains(&it.text)));
    let rare = count(&|it| it.text.contains(|c| is_han(c) && !('\u{4e00}'..='\u{9fff}').contains(&c)));
    let is_scrambled = (chinese > 300 && 200 * common < chinese) || (chinese > 20 && 5 * rare > chinese);
    if is_scrambled || 2 * (count(&is_misreported) + page.unmapped) > page.glyphs.len() + page.unmapped {
        page.glyphs.clear();
        return true;
    }
    for at in 0..page.glyphs.len() {
        let is_narrow = page.glyphs[at].width < 0.95 * page.glyphs[at].along.hypot();
        let follows_letter = at > 0 && page.glyphs[at - 1].text.contains(|c: char| c.is_ascii_alphabetic());
        let is_in_word = || follows_letter || page.glyphs.get(at + 1).and_then(founder_letter).is_some();
        // 狀 is also a common Traditional character.
        let letter = founder_letter(&page.glyphs[at]).filter(|&letter| letter != 'n' || is_narrow || is_in_word());
        page.glyphs[at].text =
            letter.map_or_else(|| page.glyphs[at].text.chars().map(repaired).collect(), String::from);
    }
    page.glyphs.retain(|glyph| !glyph.text.is_empty());
    // A few unmapped glyphs are bullets and the pieces of large brackets.
    10 * page.unmapped > page.glyphs.len().max(100)
}
