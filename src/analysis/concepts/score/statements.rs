//! How much the words said of a name look like a meaning, where no cue says that they are one.

use crate::analysis::concepts::propose::{Offer, Text};
use crate::methods::definitions::cues::Cue;
use crate::text::{Tag, Tokens, has_char};

/// The kind of thing that a meaning ends with has no more words: …的夹角, …的一种方法.
const LONGEST_GENUS: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Statement {
    /// Its clauses that end as …的 and a noun do.
    pub genus_clauses: f32,
    /// Whether it is one such clause and no more: 翼弦与气流的夹角。
    pub is_plain_meaning: bool,
    /// The share of its tokens that are 、, and that are numbers or formulas.
    pub enumerating: f32,
    pub numeric: f32,
    /// Its words of duty, opinion or example.
    pub opinions: f32,
    /// The share of the name's characters that it has too.
    pub echo: f32,
}

impl Statement {
    /// Of what follows a name that opens its clause, and otherwise of the whole sentence.
    pub fn of(text: &Text, offer: &Offer) -> Self {
        let (doc, name) = (text.doc, &offer.mention.tokens);
        let sentence = &doc.sentences[offer.sentence].tokens;
        let is_subject = sentence.contains(&name.start) && text.context.opens_clause(name.start, sentence);
        let words: Tokens = if is_subject { name.end } else { sentence.start }..sentence.end;
        if words.is_empty() {
            return Self::default();
        }
        let mut statement = Self::default();
        // How many words ago the clause had 的.
        let mut since_particle = usize::MAX;
        for at in words.clone() {
            let (word, tag) = (doc.text_at(at), doc.tokens[at].tag);
            since_particle = if matches!(word, "的" | "之") { 0 } else { since_particle.saturating_add(1) };
            let ends_clause =
                at + 1 == words.end || doc.tokens[at + 1].tag == Tag::Punctuation || text.cue(at + 1) == Cue::Naming;
            statement.genus_clauses += f32::from(ends_clause && tag.is_nominal() && since_particle <= LONGEST_GENUS);
            statement.enumerating += f32::from(word == "、") / words.len() as f32;
            statement.numeric += f32::from(matches!(tag, Tag::Number | Tag::Opaque)) / words.len() as f32;
            statement.opinions += f32::from(text.cue(at) == Cue::Opinion);
        }
        let marks = words.clone().filter(|&at| matches!(doc.text_at(at), "," | ";")).count();
        statement.is_plain_meaning = statement.genus_clauses > 0.0 && marks == 0;
        let (name, said) = (doc.folded_at(offer.mention.folded), doc.folded(words));
        statement.echo = name.chars().filter(|&c| has_char(said, c)).count() as f32 / name.chars().count() as f32;
        statement
    }
}
