//! A stretch of the text as a glossary prints it.

use crate::input::Corpus;
use crate::text::is_wide;
use crate::text::span::Span;

/// Whether the `**` at this place belongs to the words, as in 2**10, and is no mark of bold that a plain text kept.
fn is_operator(corpus: &Corpus, at: usize) -> bool {
    let (before, after) = (&corpus.text[..at], &corpus.text[at + 2..]);
    let (before, after) = before.strip_suffix(' ').zip(after.strip_prefix(' ')).unwrap_or((before, after));
    let is_between_operands = before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == ')')
        && after.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '(' || c == '-');
    is_between_operands || !Span::new(at, at + 2).among(&corpus.layout.code).is_empty()
}

fn without_bold_marks(corpus: &Corpus, span: Span) -> String {
    let (mut text, mut copied) = (String::new(), span.start as usize);
    for (offset, _) in span.of(&corpus.text).match_indices("**") {
        let at = span.start as usize + offset;
        if !is_operator(corpus, at) {
            text.push_str(&corpus.text[copied..at]);
            copied = at + 2;
        }
    }
    text + &corpus.text[copied..span.end as usize]
}

/// Its lines, less the page numbers that a wrapped sentence may run across.
pub fn lines(corpus: &Corpus, span: Span) -> Vec<String> {
    let text = without_bold_marks(corpus, span);
    let is_matter = |line: &&str| line.contains(|c: char| !c.is_numeric() && !"- ".contains(c));
    text.split(['\n', '\r']).map(str::trim).filter(is_matter).map(|line| line.replace('\t', " ")).collect()
}

/// On one line.
pub fn quoted(corpus: &Corpus, span: Span) -> String {
    let mut joined = String::new();
    for line in lines(corpus, span) {
        if joined.ends_with(|c| !is_wide(c)) && line.starts_with(|c| !is_wide(c)) {
            joined.push(' ');
        }
        joined.push_str(&line);
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Source;

    fn printed(text: &str) -> String {
        quoted(&Corpus::new(&[Source::plain("", text).into()]).unwrap(), Span::new(0, text.len()))
    }

    #[test]
    fn marks_of_bold_go_and_powers_stay() {
        assert_eq!(printed("**千字节**是 2**10 个字节，即 2 ** 13 位。"), "千字节是 2**10 个字节，即 2 ** 13 位。");
        assert_eq!(printed("A **byte** has 8 bits."), "A byte has 8 bits.");
    }

    #[test]
    fn a_wrapped_sentence_is_joined_across_its_page_number() {
        assert_eq!(printed("翼弦与气流\n- 12 -\n的夹角 angle of\r\nattack"), "翼弦与气流的夹角 angle of attack");
    }
}
