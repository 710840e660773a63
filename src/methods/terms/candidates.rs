//! The phrases that might be terms, each with all its occurrences. Every method scores this one list.

use rustc_hash::{FxHashMap, FxHashSet};

use super::prefix_tree::{PrefixTree, ROOT};
use crate::text::{Context, Document, Tag, Token, Tokens, english, fold, hash};

const LONGEST_CHINESE: usize = 16;
const LONGEST_FOREIGN: usize = 60;
const NONE: u32 = u32::MAX;

/// What the user and the other stages know.
#[derive(Default)]
pub struct Evidence<'a> {
    pub known_terms: &'a [String],
    pub stop_words: &'a [String],
    /// With the score of the sentence that defines it.
    pub defined: Vec<(Tokens, f32)>,
    /// A full name and the short name that the text declares for it.
    pub aliases: Vec<(Tokens, Tokens)>,
}

pub struct Candidate {
    /// In order, as (first token, token after).
    pub(super) occurrences: Vec<(u32, u32)>,
    /// Its commonest segmentation in the prefix tree; the root if the tree lacks it.
    pub(super) node: u32,
    /// Free of stop words and known terms, as the published methods require.
    pub(super) plain: bool,
    pub(super) known: bool,
    pub(super) defined: f32,
}

impl Candidate {
    pub fn count(&self) -> usize {
        self.occurrences.len()
    }

    /// Its first occurrence.
    pub fn tokens(&self) -> Tokens {
        self.occurrences[0].0 as usize..self.occurrences[0].1 as usize
    }

    pub(super) fn each(&self) -> impl Iterator<Item = Tokens> {
        self.occurrences.iter().map(|&(start, end)| start as usize..end as usize)
    }
}

pub struct Candidates {
    /// In order of first occurrence.
    pub all: Vec<Candidate>,
    pub(super) tree: PrefixTree,
    pub(super) sentences: usize,
    /// A full name, its short name, and the token at which that is declared.
    pub(super) aliases: Vec<(usize, usize, usize)>,
    /// By word: the word itself, or for an English plural the singular that the text also has.
    singular: Vec<u32>,
    by_key: FxHashMap<u64, u32>,
    by_node: Vec<u32>,
}

impl Candidates {
    pub fn new(context: &Context, evidence: &Evidence) -> Self {
        let doc = context.doc;
        let keys = |phrases: &[String]| phrases.iter().map(|phrase| hash(&fold(phrase))).collect::<FxHashSet<u64>>();
        let (known, stopped) = (keys(evidence.known_terms), keys(evidence.stop_words));
        let singular = singulars(doc);
        let tree =
            PrefixTree::new(&items(doc, &singular, &known, &stopped), doc.sentences.iter().map(|s| s.tokens.clone()));
        let by_node = vec![NONE; tree.nodes.len()];
        let (all, aliases, by_key) = Default::default();
        let mut found = Self { all, tree, sentences: doc.sentences.len(), aliases, singular, by_key, by_node };

        let named = evidence.aliases.iter().flat_map(|(full, short)| [full.clone(), short.clone()]);
        let marked: Vec<Tokens> = (evidence.defined.iter().map(|defined| defined.0.clone()).chain(named))
            .filter(|tokens| tokens.clone().all(|at| !stopped.contains(&doc.word(at).hash)))
            .filter(|tokens| could_be_a_name(context, tokens.clone()))
            .collect();
        let wanted: FxHashSet<u64> = marked.iter().map(|tokens| found.key_hash(doc, tokens.clone())).collect();
        for sentence in &doc.sentences {
            found.gather(context, sentence.tokens.clone(), &known, &wanted);
        }
        found.gather_uncounted(doc, &marked);
        for (tokens, score) in &evidence.defined {
            if let Some(at) = found.find(doc, tokens.clone()) {
                found.all[at].defined = found.all[at].defined.max(*score);
            }
        }
        let pair = |(full, short): &(Tokens, Tokens)| {
            Some((found.find(doc, full.clone())?, found.find(doc, short.clone())?, full.start))
        };
        found.aliases = evidence.aliases.iter().filter_map(pair).collect();
        found
    }

    /// The folded text, with a plural at its end made singular.
    pub fn key<'a>(&self, doc: &'a Document, tokens: Tokens) -> std::borrow::Cow<'a, str> {
        let (folded, last) = (doc.folded(tokens.clone()), doc.tokens[tokens.end - 1].word as usize);
        match self.singular[last] as usize {
            same if same == last => folded.into(),
            other => {
                format!("{}{}", &folded[..folded.len() - doc.words[last].text.len()], doc.words[other].text).into()
            }
        }
    }

    fn key_hash(&self, doc: &Document, tokens: Tokens) -> u64 {
        hash(&self.key(doc, tokens))
    }

    pub(super) fn find(&self, doc: &Document, tokens: Tokens) -> Option<usize> {
        self.by_key.get(&self.key_hash(doc, tokens)).map(|&at| at as usize)
    }

    pub(super) fn of_node(&self, node: u32) -> Option<usize> {
        Some(self.by_node[node as usize]).filter(|&at| at != NONE).map(|at| at as usize)
    }

    /// Takes the sequences of one sentence that could be terms. Those that spell the same phrase become one candidate.
    #[inline(never)]
    fn gather(&mut self, context: &Context, sentence: Tokens, known: &FxHashSet<u64>, wanted: &FxHashSet<u64>) {
        let doc = context.doc;
        for start in sentence {
            for id in self.tree.starting_at(start) {
                let node = self.tree.nodes[id as usize];
                let tokens = start..start + node.depth as usize;
                if node.first as usize == start {
                    let key = self.key_hash(doc, tokens.clone());
                    let is_known = known.contains(&key)
                        || (!known.is_empty() && known.contains(&hash(doc.folded(tokens.clone()))));
                    if is_known
                        || wanted.contains(&key)
                        || self.by_key.contains_key(&key)
                        || is_possible(context, tokens.clone(), node.count)
                    {
                        let plain = tokens.clone().all(|at| !doc.word(at).stop && !known.contains(&doc.word(at).hash));
                        let at = *self.by_key.entry(key).or_insert(self.all.len() as u32);
                        match self.all.get_mut(at as usize) {
                            Some(same) if self.tree.nodes[same.node as usize].count < node.count => same.node = id,
                            Some(_) => {}
                            None => self.all.push(Candidate {
                                occurrences: Vec::new(),
                                node: id,
                                plain,
                                known: is_known,
                                defined: 0.0,
                            }),
                        }
                        self.by_node[id as usize] = at;
                    }
                }
                if let Some(candidate) = self.all.get_mut(self.by_node[id as usize] as usize) {
                    candidate.occurrences.push((start as u32, tokens.end as u32));
                }
            }
        }
    }

    /// Adds the marked phrases that run across a cut, such as a defined term with 的 in it.
    fn gather_uncounted(&mut self, doc: &Document, marked: &[Tokens]) {
        let mut missing: FxHashMap<(u32, u32), Vec<(Tokens, usize)>> = FxHashMap::default();
        let opening = |start: usize| (doc.tokens[start].word, doc.tokens[start + 1].word);
        for tokens in marked.iter().filter(|tokens| tokens.len() > 1) {
            if self.find(doc, tokens.clone()).is_none() {
                self.by_key.insert(self.key_hash(doc, tokens.clone()), self.all.len() as u32);
                missing.entry(opening(tokens.start)).or_default().push((tokens.clone(), self.all.len()));
                self.all.push(Candidate {
                    occurrences: Vec::new(),
                    node: ROOT,
                    plain: false,
                    known: false,
                    defined: 0.0,
                });
            }
        }
        let mut opens = vec![false; doc.words.len()];
        for (word, _) in missing.keys() {
            opens[*word as usize] = true;
        }
        for start in (0..doc.tokens.len().saturating_sub(1)).filter(|&start| opens[doc.tokens[start].word as usize]) {
            for (model, at) in missing.get(&opening(start)).into_iter().flatten() {
                let end = start + model.len();
                if end <= doc.tokens.len() && doc.folded(start..end) == doc.folded(model.clone()) {
                    self.all[*at].occurrences.push((start as u32, end as u32));
                }
            }
        }
    }
}

fn singulars(doc: &Document) -> Vec<u32> {
    let foreign = (0..).zip(&doc.words).filter(|(_, word)| !word.chinese && !word.stop);
    let ids: FxHashMap<&str, u32> = foreign.map(|(id, word)| (&*word.text, id)).collect();
    let singular = |text: &str| english::singulars(text).find_map(|singular| ids.get(singular.as_str()).copied());
    (0..).zip(&doc.words).map(|(id, word)| if word.chinese { id } else { singular(&word.text).unwrap_or(id) }).collect()
}

/// Cuts the text. A stop word of one character is spared, since it is often part of a term (有向图, 应收账款),
/// and so is "of" (angle of attack).
fn items(doc: &Document, singular: &[u32], known: &FxHashSet<u64>, stopped: &FxHashSet<u64>) -> Vec<Option<u32>> {
    let item = |token: &Token| {
        let word = &doc.words[token.word as usize];
        let spared = (word.chinese && word.chars == 1 && !word.is_one_of("的了是")) || &*word.text == "of";
        let cuts = token.tag.is_break() || (word.stop && !spared) || (token.tag == Tag::Number && word.chinese);
        (known.contains(&word.hash) || !(cuts || stopped.contains(&word.hash))).then_some(singular[token.word as usize])
    };
    doc.tokens.iter().map(item).collect()
}

/// Being defined makes a candidate of almost any phrase, but not of a function word, a quantity (120米), a reference
/// (图3) or the opening of a premise (设K).
fn could_be_a_name(context: &Context, tokens: Tokens) -> bool {
    let (doc, first, last) = (context.doc, tokens.start, tokens.end - 1);
    let tag = |at: usize| doc.tokens[at].tag;
    let unfit = match tokens.len() {
        1 => matches!(tag(first), Tag::Pronoun | Tag::Preposition | Tag::Conjunction | Tag::Particle),
        length => {
            let premise = matches!(doc.text_at(first), "设" | "若" | "令" | "记" | "故" | "则");
            premise
                || (length == 2 && tag(first) == Tag::Number && doc.word(last).chars == 1)
                || (tag(last) == Tag::Number && doc.word(last - 1).chinese)
        }
    };
    !unfit || (context.chars(tokens.clone()) > 2 && context.is_title(tokens))
}

fn is_possible(context: &Context, tokens: Tokens, count: u32) -> bool {
    let doc = context.doc;
    let (first, last) = (tokens.start, tokens.end - 1);
    let chinese = tokens.clone().any(|at| doc.word(at).chinese);
    // In a long text, a phrase that occurs once needs some other mark.
    if count == 1 && doc.is_long() && tokens.len() > 1 && chinese && !context.is_title(tokens.clone()) {
        return false;
    }
    let (tag, chars) = (|at: usize| doc.tokens[at].tag, context.chars(tokens.clone()));
    let foreign_chars: u32 =
        tokens.clone().map(|at| doc.word(at)).filter(|word| !word.chinese).map(|word| word.chars).sum();
    // A number belongs to a term only after a name (Wi-Fi 6) or before a unit and a noun (3.5毫米接口).
    let stray_number = |at: usize| {
        let after_name =
            at > first && !doc.word(at - 1).chinese && tag(at - 1) != Tag::Number && doc.is_capitalised(at - 1);
        tag(at) == Tag::Number
            && !(after_name && doc.word(at).chars < 4)
            && !(at + 1 < last && doc.word(at + 1).is_unit())
    };
    let too_long = chars - foreign_chars as usize > LONGEST_CHINESE || chars > LONGEST_FOREIGN;
    // The segmenter guesses at words such as 吊销其.
    if too_long
        || tokens.clone().any(stray_number)
        || (doc.text_at(last).ends_with('其') && !context.is_title(tokens.clone()))
    {
        return false;
    }
    if tokens.len() == 1 {
        let lone_character = chars == 1 && !(chinese && tag(first).is_nominal() && count > 2);
        let function_word = tag(first) as u8 > Tag::Numeral as u8 && !context.is_title(tokens);
        return !doc.word(first).stop && !lone_character && !function_word;
    }
    let functional =
        |at: usize| doc.word(at).stop || matches!(tag(at), Tag::Pronoun | Tag::Conjunction | Tag::Particle);
    let unlikely =
        tokens.clone().any(functional) || matches!(tag(last), Tag::Adverb | Tag::Preposition | Tag::Locative);
    if !unlikely {
        return true;
    }
    let inner_only =
        !functional(last) && tag(last) != Tag::Locative && tokens.clone().filter(|&at| functional(at)).count() < 2;
    // Before a whole word these govern it or point to it (对航空器, 本通告), though they open many a word (对数, 本金).
    let governed = doc.word(first + 1).chars > 1
        && doc.word(first).is_one_of("对向在从把将按以为与由于给让使到据因本该各每某其此");
    // The title filter passes some phrases by chance. A true name has a fair share of the uses of its rarest word.
    let bound = tokens.clone().any(|at| doc.word(at).count < 4 * count);
    tokens.len() <= 4 && ((inner_only && !governed && count >= 3) || (chars > 2 && bound && context.is_title(tokens)))
}
