//! Single characters and their equivalents: scripts, widths, radicals.

use std::borrow::Cow;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use ferrous_opencc::OpenCC;
use ferrous_opencc::config::BuiltinConfig;

use super::normal_forms::compatible;

#[inline]
pub fn is_han(c: char) -> bool {
    matches!(c, '\u{4E00}'..='\u{9FFF}' | '\u{3400}'..='\u{4DBF}' | '\u{20000}'..='\u{323AF}' | '〇')
}

/// As `str::contains`, which is several times slower for a Chinese character: it searches for the last byte, and compares.
#[inline]
pub fn has_char(text: &str, c: char) -> bool {
    text.chars().any(|own| own == c)
}

/// Whether `c` fills two columns and takes no space beside it, as Chinese characters and punctuation do.
#[inline]
pub fn is_wide(c: char) -> bool {
    is_han(c) || matches!(c, '\u{2E80}'..='\u{30FF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FF60}' | '“' | '”')
}

/// A letter or digit of a script that puts spaces between its words.
#[inline]
pub(super) fn is_spaced(c: char) -> bool {
    c.is_ascii_alphanumeric() || (!c.is_ascii() && !is_wide(c) && c.is_alphabetic())
}

/// The character that a PDF's radical or compatibility ideograph stands for; any other is returned as it is.
pub fn unify_radical(c: char) -> char {
    // The CJK Radicals Supplement has no NFKC mapping.
    const RADICALS: &str = "⺎⺏⺐⺒⺓⺛⺝⺟⺠⺩⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻯⻰⻳";
    const IDEOGRAPHS: &str = "兀尣尢巳幺旡月母民王虎西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿竜龙龟";
    match c {
        '⼾' => '户',
        '\u{2E80}'..='\u{2EFF}' => {
            RADICALS.chars().zip(IDEOGRAPHS.chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1)
        }
        '\u{2F00}'..='\u{2FDF}' | '\u{F900}'..='\u{FAFF}' => compatible(c).chars().next().unwrap_or(c),
        _ => c,
    }
}

/// Emits the folded form of one character: half width, lower case, one kind of quotation mark.
pub(super) fn fold_char(c: char, mut emit: impl FnMut(char)) {
    match unify_radical(c) {
        c if c.is_ascii() => emit(c.to_ascii_lowercase()),
        c if is_han(c) => emit(c),
        '「' | '『' => emit('“'),
        '」' | '』' => emit('”'),
        '‧' | '・' | '•' => emit('·'),
        '‐' | '‑' => emit('-'),
        '’' => emit('\''),
        c @ ('…' | '①'..='⑳' | '™') => emit(c),
        c @ ('、' | '。' | '《' | '》' | '“' | '”') => emit(c),
        c @ '！'..='～' => emit(char::from((c as u32 - '！' as u32) as u8 + b'!').to_ascii_lowercase()),
        c => {
            for folded in compatible(c).chars().flat_map(char::to_lowercase) {
                emit(folded);
            }
        }
    }
}

static CONVERTER: LazyLock<OpenCC> =
    LazyLock::new(|| OpenCC::from_config(BuiltinConfig::T2s).expect("the t2s tables are compiled in"));

/// Whether the converter would change `c`. Remembered, so that Simplified text skips the converter.
#[inline]
fn is_traditional(c: char) -> bool {
    static KNOWN: [AtomicU8; 0x5200] = [const { AtomicU8::new(0) }; 0x5200];
    let ask = || !CONVERTER.convert(c.encode_utf8(&mut [0; 4])).starts_with(c);
    let Some(slot) = KNOWN.get((c as usize).wrapping_sub(0x4E00)) else { return is_han(c) && ask() };
    if slot.load(Ordering::Relaxed) == 0 {
        slot.store(1 + u8::from(ask()), Ordering::Relaxed);
    }
    slot.load(Ordering::Relaxed) == 2
}

/// Whether a text as a whole is in Traditional characters. About a third of such a text's characters differ from the
/// Simplified ones, so a few quoted names do not tip it.
pub fn is_mostly_traditional(text: &str) -> bool {
    const ONE_IN: usize = 8;
    let (mut all, mut traditional) = (0, 0);
    for c in text.chars().filter(|&c| is_han(c)) {
        all += 1;
        traditional += usize::from(is_traditional(c));
    }
    ONE_IN * traditional > all
}

/// Traditional to Simplified, one character for one.
pub fn simplify(text: &str) -> Cow<'_, str> {
    if !text.chars().any(|c| is_traditional(c) || regional(' ', c, ' ') != c) {
        return Cow::Borrowed(text);
    }
    let mut chars: Vec<char> = CONVERTER.convert(text).chars().collect();
    if chars.len() != text.chars().count() {
        return Cow::Borrowed(text);
    }
    for at in 0..chars.len() {
        let before = if at > 0 { chars[at - 1] } else { ' ' };
        chars[at] = regional(before, chars[at], chars.get(at + 1).copied().unwrap_or(' '));
    }
    Cow::Owned(chars.into_iter().collect())
}

/// Each Traditional character that is simplified to one of those of `text`, with what it becomes.
pub fn simplified_pairs(text: &str) -> Vec<(char, char)> {
    static PAIRS: LazyLock<Vec<(char, char)>> = LazyLock::new(|| {
        let traditional = ('\u{4E00}'..='\u{9FFF}').filter(|&c| is_traditional(c));
        traditional.filter_map(|c| Some((c, CONVERTER.convert(&c.to_string()).chars().next()?))).collect()
    });
    let wanted: rustc_hash::FxHashSet<char> = simplify(text).chars().collect();
    PAIRS.iter().copied().filter(|pair| wanted.contains(&pair.1)).collect()
}

/// Forms that Taiwan writes and the general tables leave alone. 著 stays where Simplified text has it too.
#[inline]
fn regional(before: char, c: char, after: char) -> char {
    match c {
        '著' if !"显卓名土原编论专巨昭译合所拙遗新".contains(before) && !"名作称述者书录".contains(after) => {
            '着'
        }
        '牠' => '它',
        '妳' => '你',
        c => c,
    }
}
