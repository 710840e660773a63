//! The first pass: which titles there are, and what each anchor, redirect and disambiguation page leads to.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::key;
use super::sources::{Body, Page};
use crate::text::hash;

/// A chain of redirects is followed this far.
const MOST_HOPS: usize = 3;
const LONGEST_ANCHOR: usize = 48;

#[derive(Default)]
pub struct Census {
    /// By article, as its source spells it.
    pub(super) titles: Vec<Box<str>>,
    /// From the hash of a title's key.
    articles: FxHashMap<u64, u32>,
    redirects: FxHashMap<u64, u64>,
    /// By word: the titles that it may mean, with the number of articles that say so.
    pub(super) meanings: FxHashMap<Box<str>, Vec<(u64, u32)>>,
    /// The hashes of titles known only by name.
    listed: FxHashSet<u64>,
    /// The hashes of the words that have vectors.
    words: FxHashSet<u64>,
    /// By source: whether any of its pages has a link.
    pub(super) linked: Vec<bool>,
}

impl Census {
    /// Sources are numbered from 0, and must come in the same order in the second pass.
    pub fn add(&mut self, source: usize, pages: &[Page]) {
        let read = |page: &Page| {
            let article = page.article().unwrap_or_default();
            let mut links: Vec<(String, u64)> =
                article.links.iter().map(|link| (key(&link.anchor), hash(&key(&link.target)))).collect();
            links.sort_unstable();
            links.dedup();
            (key(&page.title), article.disambiguation, links)
        };
        self.linked.resize(self.linked.len().max(source + 1), false);
        for (page, (title, disambiguation, links)) in pages.iter().zip(pages.par_iter().map(read).collect::<Vec<_>>()) {
            // 苹果(电影) is a sense of 苹果.
            let word = title.rsplit_once('(').filter(|_| title.ends_with(')')).map_or(&*title, |(word, _)| word);
            self.linked[source] |= !links.is_empty();
            if let Body::Redirect(target) = &page.body {
                let target = hash(&key(target));
                self.redirects.insert(hash(&title), target);
                self.mean(word, target);
            } else if disambiguation {
                for &(_, target) in &links {
                    self.mean(word, target);
                }
            } else {
                self.articles.entry(hash(&title)).or_insert(self.titles.len() as u32);
                self.titles.push(page.title.as_str().into());
                self.mean(word, hash(&title));
                for (anchor, target) in links.iter().filter(|link| link.0.len() <= LONGEST_ANCHOR) {
                    self.mean(anchor, *target);
                }
            }
        }
    }

    /// Titles that the sources have no text for. Where links are inferred, they can still be linked to.
    pub fn list_titles(&mut self, titles: &[String]) {
        self.listed.par_extend(titles.par_iter().map(|title| hash(&key(title))));
    }

    /// Folded words that are counted even where the segmenter cuts them apart, as it does most technical terms.
    pub fn list_words<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        self.words.extend(words.map(hash));
    }

    fn mean(&mut self, word: &str, title: u64) {
        let meanings = self.meanings.entry(word.into()).or_default();
        match meanings.iter().position(|meaning| meaning.0 == title) {
            Some(at) => meanings[at].1 += 1,
            None if meanings.len() < 256 => {
                meanings.reserve_exact(1);
                meanings.push((title, 1));
            }
            None => {}
        }
    }

    /// The article that a title's hash leads to.
    pub(super) fn resolve(&self, title: u64) -> Option<u32> {
        let hops = std::iter::successors(Some(title), |title| self.redirects.get(title).copied());
        hops.take(MOST_HOPS + 1).find_map(|title| self.articles.get(&title).copied())
    }

    pub(super) fn is_word(&self, word: &str) -> bool {
        self.words.contains(&hash(word))
    }

    pub(super) fn is_phrase(&self, words: &str) -> bool {
        self.meanings.contains_key(words) || self.listed.contains(&hash(words))
    }
}
