//! Numbers the concepts, joins all that is known of each key into its record, and cuts the records into shards.

use std::cmp::Reverse;
use std::io;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::counter::{Counter, Targets};
use super::key;
use super::shards::{ShardWriter, cut};
use crate::wiki::format::{self, Shard};
use crate::wiki::{LinkOrigin, LinkSet, Links, Manifest, Record, Sense};

const MOST_SENSES: usize = 3;
const TITLES_PER_SHARD: u32 = 1200;
/// Keys are made into shards this many at a time, on every core.
const BATCH: usize = 50_000;

/// The articles in their sources' order, then the much-mentioned titles that have no text.
struct Graph<'a> {
    titles: Vec<&'a str>,
    by_key: FxHashMap<String, u32>,
    outward: Vec<Vec<u32>>,
    inward: Vec<Vec<u32>>,
    /// By concept: its number in the index, where the most linked-to come first.
    numbers: Vec<u32>,
    order: Vec<u32>,
}

impl Counter {
    /// Hands each file to `emit`, the manifest last.
    pub fn write(
        &self,
        vectors: Vec<(String, Vec<u8>)>,
        mut emit: impl FnMut(&str, &[u8]) -> io::Result<()>,
    ) -> io::Result<Manifest> {
        // Of two spellings that fold alike, the first in the file is the commoner.
        let vectors: FxHashMap<String, Vec<u8>> = vectors.into_iter().rev().collect();
        let graph = self.graph();
        let common =
            self.words.iter().filter(|(_, at)| self.counts[**at as usize].articles >= self.options.fewest_articles);
        let meant = self.census.meanings.keys().map(|word| &**word).filter(|word| !self.meanings(word).is_empty());
        let mut keys: Vec<&str> = common.map(|(word, _)| &**word).chain(meant).collect();
        keys.extend(graph.by_key.keys().chain(vectors.keys()).map(String::as_str));
        keys.retain(|key| !key.is_empty() && !key.contains('|'));
        keys.par_sort_unstable();
        keys.dedup();

        let mut shards = ShardWriter::new(&mut emit);
        for batches in keys.chunks(BATCH * rayon::current_num_threads()) {
            let record = |&key: &&str| (key.to_owned(), self.record(key, &graph, &vectors));
            let cut = |batch: &[&str]| cut(&Vec::from_iter(batch.iter().map(record)), self.options.shard_bytes);
            for shard in batches.par_chunks(BATCH).flat_map_iter(cut).collect::<Vec<_>>() {
                shards.put_words(shard)?;
            }
        }
        for concepts in graph.order.chunks(TITLES_PER_SHARD as usize) {
            let titles = concepts.iter().map(|&at| graph.titles[at as usize].to_owned()).collect();
            shards.put_titles(&Shard::Titles(titles).to_bytes())?;
        }

        let mut in_degrees: Vec<(u32, u32)> =
            (0..).zip(graph.order.iter().map(|&at| graph.inward[at as usize].len() as u32)).collect();
        in_degrees.dedup_by(|later, kept| f64::from(later.1) >= 0.9 * f64::from(kept.1));
        let links = match [true, false].map(|linked| self.census.linked.contains(&linked)) {
            [true, true] => LinkOrigin::Mixed,
            [true, false] => LinkOrigin::Real,
            [false, _] => LinkOrigin::Inferred,
        };
        shards.finish(Manifest {
            version: format::VERSION,
            credit: self.options.credit.clone(),
            links,
            articles: self.targets.len() as u32,
            concepts: graph.titles.len() as u32,
            bytes: 0,
            k: self.options.k,
            in_degrees,
            titles_per_shard: TITLES_PER_SHARD,
            title_shards: String::new(),
            word_shards: String::new(),
            boundaries: String::new(),
        })
    }

    pub fn articles(&self) -> usize {
        self.targets.len()
    }

    /// The articles that a word may mean, commonest first, each with the number that say so.
    fn meanings(&self, word: &str) -> Vec<(u32, u32)> {
        let meanings = self.census.meanings.get(word).into_iter().flatten();
        let mut found: Vec<(u32, u32)> =
            meanings.filter_map(|&(title, count)| Some((self.census.resolve(title)?, count))).collect();
        found.sort_unstable();
        let mut summed: Vec<_> =
            found.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|m| m.1).sum::<u32>())).collect();
        let own = self.census.resolve(crate::text::hash(word));
        summed.sort_by_key(|&(article, count)| Reverse((count, Some(article) == own)));
        summed
    }

    fn graph(&self) -> Graph<'_> {
        let mut titles: Vec<&str> = self.census.titles.iter().map(|title| &**title).collect();
        let mut by_key: FxHashMap<String, u32> =
            (0..titles.len() as u32).rev().map(|at| (key(titles[at as usize]), at)).collect();
        let mut by_word: FxHashMap<u32, u32> = FxHashMap::default();
        if self.census.linked.contains(&false) {
            let mut mentioned: Vec<_> =
                self.words.iter().filter(|(_, at)| self.counts[**at as usize].anchored > 0).collect();
            mentioned.par_sort_unstable();
            for (word, &at) in mentioned {
                let much_mentioned = self.counts[at as usize].anchored >= self.options.fewest_mentions;
                let concept = self.census.resolve(crate::text::hash(word)).or_else(|| {
                    if !much_mentioned {
                        return self.meanings(word).first().map(|meaning| meaning.0);
                    }
                    titles.push(word);
                    by_key.insert(word.to_string(), titles.len() as u32 - 1);
                    Some(titles.len() as u32 - 1)
                });
                by_word.extend(concept.map(|concept| (at, concept)));
            }
        }
        let (mut outward, mut inward) = (Vec::new(), vec![Vec::new(); titles.len()]);
        for (article, targets) in (0..).zip(&self.targets) {
            let mut targets = match targets {
                Targets::Articles(articles) => articles.to_vec(),
                Targets::Words(words) => words.iter().filter_map(|word| by_word.get(word).copied()).collect(),
            };
            targets.retain(|&target| target != article);
            for &target in &targets {
                inward[target as usize].push(article);
            }
            outward.push(targets);
        }
        let (mut order, mut numbers): (Vec<u32>, _) = ((0..titles.len() as u32).collect(), vec![0; titles.len()]);
        order.sort_by_key(|&at| Reverse(inward[at as usize].len()));
        for (number, &at) in (0..).zip(&order) {
            numbers[at as usize] = number;
        }
        Graph { titles, by_key, outward, inward, numbers, order }
    }

    fn record(&self, word: &str, graph: &Graph, vectors: &FxHashMap<String, Vec<u8>>) -> Record {
        let mut record = Record { vector: vectors.get(word).cloned().unwrap_or_default(), ..Record::default() };
        if let Some(counts) = self.words.get(word).map(|&at| &self.counts[at as usize]) {
            let mut postings: Vec<(u32, u8)> =
                counts.postings().map(|(at, count)| (graph.numbers[at as usize], count)).collect();
            postings.sort_unstable();
            (record.concepts, record.frequencies) = postings.into_iter().unzip();
            (record.articles, record.uses, record.anchored) = (counts.articles, counts.uses, counts.anchored);
        }
        let (own, mut meanings) = (graph.by_key.get(word).copied(), self.meanings(word));
        if let Some(own) = own {
            let set = |concepts: Option<&Vec<u32>>, most| {
                LinkSet::new(concepts.into_iter().flatten().map(|&at| graph.numbers[at as usize]).collect(), most)
            };
            // Inferred links are to every title that an article mentions, and so say less.
            let most_out_links = self.options.most_out_links / if self.census.linked.contains(&true) { 1 } else { 4 };
            let inward = set(graph.inward.get(own as usize), self.options.most_in_links);
            record.links = Some(Links { inward, outward: set(graph.outward.get(own as usize), most_out_links) });
            if meanings.iter().all(|meaning| meaning.0 != own) {
                meanings.insert(0, (own, record.anchored.max(1)));
            }
        }
        let total: u32 = meanings.iter().map(|meaning| meaning.1).sum();
        let sense = |(concept, count): (u32, u32)| Sense {
            key: if Some(concept) == own { String::new() } else { key(graph.titles[concept as usize]) },
            share: (100 * u64::from(count) / u64::from(total)) as u8,
        };
        record.senses = meanings.into_iter().take(MOST_SENSES).map(sense).collect();
        record
    }
}
