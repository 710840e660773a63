//! The mentions that a reader may need explained, out of all that the chains link.

use serde::{Deserialize, Serialize};

use super::Mention;
use crate::methods::coreference::{Basis, Kind};
use crate::text::fold;
use crate::text::span::Span;

/// A student cannot tell a wrong link from a right one, so he is shown only those that are at least so sure.
pub const LEAST_SCORE: f32 = 0.8;
/// What opens a phrase that points back.
const POINTERS: [&str; 9] = ["这", "那", "该", "此", "其", "上述", "前者", "后者", "本"];

/// A pronoun, a pointing phrase or a short name, and the words that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub span: Span,
    pub meaning: Span,
}

/// In order, and disjoint.
pub fn find(text: &str, mentions: &[Mention], least_score: f32) -> Vec<Reference> {
    let mut found: Vec<Reference> = Vec::new();
    for Mention { span, link, .. } in mentions {
        let Some(link) = link.as_ref().filter(|link| link.basis != Basis::Model || link.score >= least_score) else {
            continue;
        };
        let earlier = found.binary_search_by_key(&link.antecedent.start, |it| it.span.start).ok().map(|at| found[at]);
        let meaning = earlier.filter(|it| it.span == link.antecedent).map_or(link.antecedent, |it| it.meaning);
        let [name, full_name] = [span, &meaning].map(|it| fold(it.of(text)));
        let points = |words: &str| POINTERS.iter().any(|pointer| words.starts_with(pointer));
        let leans_back = link.features.kinds[1] == Kind::Pronoun || points(&name) || name.len() < full_name.len();
        let says_more = (link.features.kinds[0] != Kind::Pronoun || meaning != link.antecedent) && name != full_name;
        if leans_back && says_more && found.last().is_none_or(|last| last.span.end <= span.start) {
            found.push(Reference { span: *span, meaning });
        }
    }
    found
}
