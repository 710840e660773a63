//! Cuts sorted records into shards, and names them in the manifest.

use std::io;

use crate::wiki::format::{self, Shard};
use crate::wiki::{MANIFEST, Manifest, Record};

pub(super) struct WordShard {
    first_key: String,
    last_key: String,
    pub bytes: Vec<u8>,
}

/// Each shard is nearly as large as `limit` allows. A title stays with its qualified fellows.
pub(super) fn cut(mut records: &[(String, Record)], limit: usize) -> Vec<WordShard> {
    let sizes: Vec<usize> =
        records.iter().map(|record| postcard::to_stdvec(record).map_or(0, |bytes| bytes.len())).collect();
    let (mut shards, mut start) = (Vec::new(), 0);
    // The unpacked size that is expected to pack to just under the limit.
    let mut allowance = limit;
    while !records.is_empty() {
        let mut sums = sizes[start..].iter().scan(0, |sum, size| Some(std::mem::replace(sum, *sum + size) + size));
        let fitting = sums.position(|sum| sum > allowance).unwrap_or(records.len()).max(1);
        let may_start_shard = |&next: &usize| records.get(next).is_none_or(|(key, _)| !key.ends_with(')'));
        let count = (1..=fitting).rfind(may_start_shard).unwrap_or(fitting);
        let bytes = Shard::Words(records[..count].to_vec()).to_bytes();
        allowance = sizes[start..start + count].iter().sum::<usize>() * limit / bytes.len() * 98 / 100;
        if bytes.len() <= limit || count == 1 {
            shards.push(WordShard { first_key: records[0].0.clone(), last_key: records[count - 1].0.clone(), bytes });
            (records, start) = (&records[count..], start + count);
        }
    }
    shards
}

/// Takes a file's name and its bytes.
type Emit<'a> = &'a mut dyn FnMut(&str, &[u8]) -> io::Result<()>;

pub(super) struct ShardWriter<'a> {
    emit: Emit<'a>,
    word_shards: String,
    title_shards: String,
    boundaries: String,
    last_key: String,
    bytes: u64,
}

impl<'a> ShardWriter<'a> {
    pub fn new(emit: Emit<'a>) -> Self {
        let [word_shards, title_shards, boundaries, last_key] = Default::default();
        Self { emit, word_shards, title_shards, boundaries, last_key, bytes: 0 }
    }

    /// Gives the shard's name.
    fn put(&mut self, shard: &[u8]) -> io::Result<String> {
        let name = format::name_of(shard);
        self.bytes += shard.len() as u64;
        (self.emit)(&format!("{name}.bin"), shard)?;
        Ok(name)
    }

    /// They must come in the order of their keys.
    pub fn put_words(&mut self, WordShard { first_key, last_key, bytes }: WordShard) -> io::Result<()> {
        if !self.last_key.is_empty() {
            let mut prefixes = first_key.char_indices().map(|(at, c)| &first_key[..at + c.len_utf8()]);
            let shortest = prefixes.find(|prefix| *prefix > self.last_key.as_str());
            self.boundaries.extend([shortest.unwrap_or(&first_key), "|"]);
        }
        self.last_key = last_key;
        self.put(&bytes).map(|name| self.word_shards.push_str(&name))
    }

    pub fn put_titles(&mut self, shard: &[u8]) -> io::Result<()> {
        self.put(shard).map(|name| self.title_shards.push_str(&name))
    }

    /// Writes the manifest, with these shards in place of any that it lists.
    pub fn finish(self, manifest: Manifest) -> io::Result<Manifest> {
        let Self { emit, word_shards, title_shards, boundaries, bytes, .. } = self;
        let manifest = Manifest { word_shards, title_shards, boundaries, bytes, ..manifest };
        emit(MANIFEST, &serde_json::to_vec(&manifest)?)?;
        Ok(manifest)
    }
}
