//! Chooses the titles that the lexicon keeps. Nine in ten of Wikipedia's name a person, a place, a species or a
//! work, and the title filter is the largest thing that a draft waits for.

use rustc_hash::{FxHashMap, FxHashSet};

use super::word_list::placed_characters;
use super::{Dictionary, Tag, fold, hash, is_han, tokens};
use crate::learn::linear::{Linear, Problem, Schedule, templates};

const MOST_TITLES: usize = 330_000;
const LONGEST_TITLE: usize = 7;
const LONGEST_ABBREVIATION: usize = 4;
const LOCAL_ENDINGS: &str = "村 镇 乡 站 县 街 属 寺 堂 市 州 郡 街道 公路 大学 中学 小学 学校 学院 公司 公园 列表 选区 大桥 大厦 故居 遗址 旧址 教区";

templates! {
    /// What tells a title that is a term from one that is not.
    enum TitleFeature {
        Length = 0,
        TagPattern = 1,
        PlacedCharacter = 2,
        Character = 3,
        Word = 4,
        TagAndIsLast = 5,
    }
}

struct Title {
    features: Vec<u32>,
    /// A listed word or an abbreviation, which is kept whatever it looks like.
    is_word: bool,
}

/// By their hashes.
#[derive(Default)]
pub(super) struct Titles(FxHashMap<u64, Title>);

fn features(title: &str, words: &[(u64, Tag)]) -> Vec<u32> {
    let length = title.chars().count();
    let pattern = Tag::pattern(words.iter().map(|word| word.1));
    let mut features = vec![TitleFeature::Length.with([length as u64]), TitleFeature::TagPattern.with([pattern])];
    for [place, c] in placed_characters(title) {
        features.extend([TitleFeature::PlacedCharacter.with([place, c]), TitleFeature::Character.with([c])]);
    }
    for (at, &(word, tag)) in words.iter().enumerate() {
        features.extend([
            TitleFeature::Word.with([word]),
            TitleFeature::TagAndIsLast.with([tag as u64, u64::from(at + 1 == words.len())]),
        ]);
    }
    features
}

impl Titles {
    /// Gives the hashes of its words, unless it is there already or is plainly no term: a name, a year, a long title.
    pub fn add(&mut self, title: &str, dictionary: &Dictionary) -> Option<Vec<u64>> {
        let title = fold(&title.split("_(").next().unwrap_or(title).replace('_', " "));
        let (length, is_chinese) = (title.chars().count(), title.contains(is_han));
        let plain = title.chars().all(|c| is_han(c) || c.is_ascii_alphabetic() || c == '-');
        let local = length > 2 && LOCAL_ENDINGS.split_whitespace().any(|ending| title.ends_with(ending));
        if !plain || local || length > if is_chinese { LONGEST_TITLE } else { LONGEST_ABBREVIATION } {
            return None;
        }
        let mut words = Vec::new();
        tokens::cut(dictionary, &title, &mut |span, tag| words.push((hash(span.of(&title)), tag)));
        let of_a_place = words.first().is_some_and(|first| matches!(first.1, Tag::Place | Tag::Organisation));
        let is_word = dictionary.has(&title) || !is_chinese;
        if (of_a_place || words.last().is_none_or(|last| last.1.is_name())) && length > 2 && !is_word {
            return None;
        }
        let is_new = self.0.insert(hash(&title), Title { features: features(&title, &words), is_word }).is_none();
        is_new.then(|| words.iter().map(|word| word.0).collect())
    }

    /// The hashes, in order, of those that are among these folded terms or look most like the ones that are.
    pub fn most_like(self, terms: &[String]) -> Vec<u64> {
        let terms: FxHashSet<u64> = terms.iter().map(|term| hash(term)).collect();
        let mut titles: Vec<(u64, Title)> = self.0.into_iter().collect();
        titles.sort_unstable_by_key(|(hash, _)| *hash);
        // Listed words would teach it only that everyday words are terms.
        let unlisted = titles.iter().filter(|(_, title)| !title.is_word);
        let problems: Vec<Problem> =
            unlisted.map(|(hash, title)| Problem::single(title.features.clone(), terms.contains(hash))).collect();
        let model = Linear::fit(&problems.iter().collect::<Vec<_>>(), Schedule { epochs: 3, rate: 0.1, dropout: 0.2 });
        let likeness = |(hash, title): &(u64, Title)| match title.is_word || terms.contains(hash) {
            true => (f32::MAX, *hash),
            false => (model.sum(&title.features), *hash),
        };
        let mut ranked: Vec<(f32, u64)> = titles.iter().map(likeness).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut kept: Vec<u64> = ranked.into_iter().take(MOST_TITLES).map(|(_, hash)| hash).collect();
        kept.sort_unstable();
        kept
    }
}
