//! Makes a smaller index of a whole one. Some of its shards would be no use, since any glossary has terms in most of
//! them, so every record is thinned instead, and the rarest words are left out.

use std::cmp::Reverse;
use std::io;

use rayon::prelude::*;

use super::Options;
use super::shards::{ShardWriter, WordShard, cut};
use crate::wiki::format::Shard;
use crate::wiki::{Links, MANIFEST, Manifest, Record};

/// What a record keeps of its articles, and of the links to its concept and from it.
const MOST_ARTICLES: usize = 12;
const MOST_IN_LINKS: usize = 16;
const MOST_OUT_LINKS: usize = 8;
/// Records are cut into shards this many at a time, on every core.
const BATCH: usize = 20_000;

fn thinned(record: Record) -> Record {
    let mut postings: Vec<(u32, u8)> = record.concepts.into_iter().zip(record.frequencies).collect();
    postings.sort_by_key(|&(_, frequency)| Reverse(frequency));
    postings.truncate(MOST_ARTICLES);
    postings.sort_unstable();
    let (concepts, frequencies) = postings.into_iter().unzip();
    let thin =
        |it: Links| Links { inward: it.inward.thinned(MOST_IN_LINKS), outward: it.outward.thinned(MOST_OUT_LINKS) };
    Record { concepts, frequencies, links: record.links.map(thin), ..record }
}

fn word_shards(records: &[(String, Record)]) -> Vec<WordShard> {
    let mut sorted = records.to_vec();
    sorted.par_sort_unstable_by(|a, b| a.0.cmp(&b.0));
    sorted.par_chunks(BATCH).flat_map_iter(|batch| cut(batch, Options::default().shard_bytes)).collect()
}

/// Reads an index through `read`, and hands to `emit` the files of one whose shards take `most_bytes` at most.
pub fn abridge(
    read: impl Fn(&str) -> io::Result<Vec<u8>>,
    most_bytes: usize,
    mut emit: impl FnMut(&str, &[u8]) -> io::Result<()>,
) -> io::Result<Manifest> {
    let manifest: Manifest = serde_json::from_slice(&read(MANIFEST)?)?;
    let (mut records, mut title_shards) = (Vec::new(), Vec::new());
    for file in manifest.files() {
        let bytes = read(&file)?;
        match Shard::from_bytes(&bytes).ok_or_else(|| io::Error::other(format!("{file} is damaged")))? {
            Shard::Words(more) => records.extend(more.into_iter().map(|(key, record)| (key, thinned(record)))),
            Shard::Titles(_) => title_shards.push(bytes),
        }
    }
    let room = most_bytes.saturating_sub(title_shards.iter().map(Vec::len).sum());
    records.sort_by_key(|(_, record)| Reverse((!record.vector.is_empty(), record.articles)));
    let words = loop {
        if records.is_empty() {
            return Err(io::Error::other(format!("no word of the index fits in {most_bytes} bytes")));
        }
        let shards = word_shards(&records);
        let bytes: usize = shards.iter().map(|shard| shard.bytes.len()).sum();
        if bytes <= room {
            break shards;
        }
        // Common words have the larger records, so this leaves too many, and the next round comes closer.
        records.truncate((records.len() as f64 * 0.995 * room as f64 / bytes as f64) as usize);
    };
    let mut out = ShardWriter::new(&mut emit);
    for shard in words {
        out.put_words(shard)?;
    }
    for shard in title_shards {
        out.put_titles(&shard)?;
    }
    out.finish(Manifest { k: MOST_ARTICLES.min(manifest.k), ..manifest })
}
