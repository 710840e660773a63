//! Gives "它是一种…" its term: where the definitions and coreference meet.

use crate::methods::coreference::{Resolution, SUBJECT_REACH};
use crate::methods::definitions::Found;
use crate::methods::{coreference, definitions};
use crate::text::{Context, Document, Tokens};

/// A pronoun gives a definition its term only through links this sure, since a wrong one files it wrongly.
const CONFIDENT_LINK: f32 = 0.4;
/// A sentence read with its term put in is trusted this much.
const SUBSTITUTED: f32 = 0.8;
/// A word of this spread over general text is an everyday one.
const EVERYDAY_SPREAD: u8 = 18;

/// A definition, with the pronoun that its term was found through.
pub struct Attributed {
    pub found: Found,
    pub pronoun: Option<Tokens>,
}

/// Finds a term for each definition that does not name its own: the antecedent of its subject, or else
/// the topic that was just set.
pub(super) fn attribute(
    context: &Context,
    model: &definitions::Model,
    method: definitions::Method,
    found: Vec<Found>,
    resolution: &Resolution,
) -> Vec<Attributed> {
    let mut last_defined = None;
    let attribute = |mut found: Found| {
        let start = context.doc.sentences[found.sentence].tokens.start;
        let from = resolution.mentions.partition_point(|mention| mention.tokens.start < start);
        let subject = resolution.mentions.get(from).filter(|mention| {
            let stands_for_term = found.terms.first().is_none_or(|term| mention.tokens.end == term.end);
            mention.tokens.start < start + SUBJECT_REACH && mention.form.may_stand_for_term() && stands_for_term
        });
        let referent = subject.and_then(|_| resolution.referent(from));
        let referent = referent
            .filter(|(_, score)| *score >= CONFIDENT_LINK)
            .map(|(mention, _)| whole_compound(context.doc, mention));
        // An everyday word after a pointer, as in 该设备, is not the term.
        let everyday = |term: &Tokens| term.len() == 1 && context.usage(term.start).spread >= EVERYDAY_SPREAD;
        if subject.is_some() && found.terms.first().is_some_and(everyday) {
            found.terms.remove(0);
        }
        // The links know nothing of the order in a pair, and the topic is neither of the two.
        let is_one_of_two = subject.is_some_and(|it| matches!(context.doc.folded(it.tokens.clone()), "前者" | "后者"));
        let term = referent.or(found.topic.clone().filter(|_| found.terms.is_empty())).filter(|_| !is_one_of_two);
        let pronoun = subject.filter(|_| term.is_some()).map(|mention| mention.tokens.clone());
        if let Some(term) = term {
            let in_subject = |term: &Tokens| subject.is_some_and(|mention| mention.tokens.end == term.end);
            found.terms.retain(|term| !in_subject(term));
            found.terms.insert(0, term);
        }
        let newly_defined = |term: &&Tokens| last_defined != Some(context.doc.folded((*term).clone()));
        if let Some((pronoun, term)) = pronoun.as_ref().zip(found.terms.first().filter(newly_defined)) {
            found.score = found.score.max(SUBSTITUTED * as_if_named(context, model, method, pronoun, term));
        }
        if found.score >= definitions::THRESHOLD {
            last_defined = found.terms.first().map(|term| context.doc.folded(term.clone()));
        }
        Attributed { found, pronoun }
    };
    found.into_iter().map(attribute).collect()
}

/// A mention that occurs once is often found without its last noun. A term needs its
/// exact edges. The last character of a compound (层, 表) gets all sorts of tags.
fn whole_compound(doc: &Document, mention: &coreference::Mention) -> Tokens {
    let (Tokens { start, end }, limit) = (mention.tokens.clone(), doc.sentences[mention.sentence].tokens.end);
    let closes = |at: usize| doc.word(at).chars == 1 && doc.tokens.get(at + 1).is_none_or(|next| next.tag.is_break());
    let part = |at: usize| {
        !doc.word(at).stop && !doc.tokens[at].tag.is_break() && (doc.tokens[at].tag.is_nominal() || closes(at))
    };
    start..end + (end..limit).take_while(|&at| part(at)).take(2).count()
}

/// The score that a sentence would have with its term in the pronoun's place. In labelled text most sentences
/// with 它 only add to a definition just given, so the model underrates one that is the term's first.
fn as_if_named(
    context: &Context,
    model: &definitions::Model,
    method: definitions::Method,
    pronoun: &Tokens,
    term: &Tokens,
) -> f32 {
    let doc = context.doc;
    let rest = pronoun.end..doc.sentences[doc.sentence_of(pronoun.start)].tokens.end;
    let named = Document::plain(
        &[term.clone(), rest]
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(|part| doc.folded(part))
            .collect::<String>(),
        &doc.dictionary,
    );
    model.find(&Context::new(&named, context.lexicon), method).first().map_or(0.0, |found| found.score)
}
