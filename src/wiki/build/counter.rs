//! The second pass: each word's counts and best articles, and each article's links.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::sources::Page;
use super::{Article, Census, Options, key};
use crate::text::{Dictionary, fold, hash, is_stop_word};

/// The most words in a title or an anchor that is looked for in running text.
const LONGEST_PHRASE: usize = 5;
const LONGEST_WORD: usize = 48;
/// An article's number takes the low bits of a posting, and the word's frequency in it the high ones.
const ARTICLE_BITS: u32 = 24;

#[derive(Default)]
pub(super) struct Counts {
    pub articles: u32,
    pub uses: u32,
    pub anchored: u32,
    /// The k greatest postings.
    best: BinaryHeap<Reverse<u32>>,
}

impl Counts {
    /// Pairs of an article and the word's frequency in it.
    pub fn postings(&self) -> impl Iterator<Item = (u32, u8)> {
        self.best
            .iter()
            .map(|&Reverse(posting)| (!posting & ((1 << ARTICLE_BITS) - 1), (posting >> ARTICLE_BITS) as u8))
    }
}

/// An article's links.
pub(super) enum Targets {
    Articles(Box<[u32]>),
    /// Inferred: the words of it that are titles.
    Words(Box<[u32]>),
}

pub struct Counter {
    dictionary: Dictionary,
    pub(super) census: Census,
    pub(super) options: Options,
    /// To places in `counts`.
    pub(super) words: FxHashMap<Box<str>, u32>,
    pub(super) counts: Vec<Counts>,
    pub(super) targets: Vec<Targets>,
}

#[derive(Default)]
struct Use {
    count: u32,
    anchor: bool,
}

impl Counter {
    pub fn new(census: Census, options: Options, dictionary: Dictionary) -> Self {
        Self { census, options, dictionary, words: FxHashMap::default(), counts: Vec::new(), targets: Vec::new() }
    }

    pub fn add(&mut self, source: usize, pages: &[Page]) {
        let linked = self.census.linked[source];
        let read = |page: &Page| {
            Some(self.read(&page.title, &page.article().filter(|article| !article.disambiguation)?, linked))
        };
        for (uses, links) in pages.par_iter().filter_map(read).collect::<Vec<_>>() {
            let (article, mut mentioned) = (self.targets.len() as u32, Vec::new());
            for (word, Use { count, anchor }) in uses {
                let at = *self.words.entry(word).or_insert(self.counts.len() as u32);
                self.counts.resize_with(self.words.len(), Counts::default);
                let counts = &mut self.counts[at as usize];
                counts.articles += 1;
                counts.uses = counts.uses.saturating_add(count);
                counts.anchored += u32::from(anchor);
                // Among equal frequencies the earlier article wins.
                counts.best.push(Reverse(count.min(255) << ARTICLE_BITS | (!article & ((1 << ARTICLE_BITS) - 1))));
                if counts.best.len() > self.options.k {
                    counts.best.pop();
                }
                mentioned.extend(Some(at).filter(|_| anchor));
            }
            self.targets.push(if linked { Targets::Articles(links.into()) } else { Targets::Words(mentioned.into()) });
        }
    }

    fn read(&self, title: &str, article: &Article, linked: bool) -> (Vec<(Box<str>, Use)>, Vec<u32>) {
        let lines: Vec<String> = [title].into_iter().chain(article.text.lines()).map(fold).collect();
        let anchors: Vec<String> = article.links.iter().map(|link| key(&link.anchor)).collect();
        let mut uses: FxHashMap<&str, Use> = FxHashMap::default();
        for line in &lines {
            let words = self.dictionary.segment(line);
            let offset = |word: &str| word.as_ptr() as usize - line.as_ptr() as usize;
            for (at, first) in words.iter().enumerate().filter(|(_, word)| !is_stop_word(word)) {
                for (more, last) in words[at..].iter().take(LONGEST_PHRASE).enumerate() {
                    let phrase = &line[offset(first)..offset(last) + last.len()];
                    if phrase.len() > LONGEST_WORD {
                        break;
                    }
                    let known = self.census.is_phrase(phrase);
                    if known || more == 0 || self.census.is_word(phrase) {
                        let entry = uses.entry(phrase).or_default();
                        entry.count += 1;
                        entry.anchor = known && !linked && phrase.len() > 1;
                    }
                }
            }
        }
        for anchor in anchors.iter().filter(|anchor| self.census.is_phrase(anchor)) {
            let entry = uses.entry(anchor).or_default();
            *entry = Use { count: entry.count.max(1), anchor: true };
        }
        let mut links: Vec<u32> =
            article.links.iter().filter_map(|link| self.census.resolve(hash(&key(&link.target)))).collect();
        links.sort_unstable();
        links.dedup();
        (uses.into_iter().map(|(word, found)| (word.into(), found)).collect(), links)
    }
}
