//! The segmenter's word list.

use std::collections::BTreeMap;

use proptest::prelude::*;
use shuyu::learn::stored::ModelFile;
use shuyu::text::{Dictionary, Document, Listed, Tag, WordList};

use crate::{cases, document};

fn tagged(doc: &Document) -> Vec<(&str, Tag)> {
    (0..doc.tokens.len()).map(|at| (doc.text_at(at), doc.tokens[at].tag)).collect()
}

#[test]
fn listed_words_keep_their_tags_and_others_are_tagged_by_their_characters() {
    let listed = |word: &str, tag| Listed { word: word.to_owned(), frequency: 100, tag };
    let lessons = [("王小明", Tag::Person), ("王大山", Tag::Person), ("乙酸", Tag::Noun), ("草酸", Tag::Noun)];
    let lessons: Vec<(String, Tag)> =
        lessons.repeat(20).into_iter().map(|(word, tag)| (word.to_owned(), tag)).collect();
    let dictionary =
        Dictionary::new(WordList::new(&[listed("研究", Tag::Verb), listed("正在", Tag::Adverb)], &lessons));
    assert_eq!(
        tagged(&Document::plain("王小山正在研究硼酸", &dictionary)),
        [("王小山", Tag::Person), ("正在", Tag::Adverb), ("研究", Tag::Verb), ("硼酸", Tag::Noun)]
    );
}

#[test]
fn the_bundled_list_cuts_and_tags_plain_prose() {
    let doc = document("工程师在北京测量发动机的温度");
    let (words, tags): (Vec<&str>, Vec<Tag>) = tagged(&doc).into_iter().unzip();
    assert_eq!(words, ["工程师", "在", "北京", "测量", "发动机", "的", "温度"]);
    assert_eq!([tags[1], tags[2], tags[4]], [Tag::Preposition, Tag::Place, Tag::Noun]);
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn any_word_list_survives_its_file(
        words in prop::collection::btree_map("[甲乙丙]{0,3}[一-龥𠀀-𠀐]{1,12}", (1..5_000_000usize, 0..24u8), 1..400),
    ) {
        let listed = |(word, &(frequency, tag)): (&String, _)| Listed { word: word.clone(), frequency, tag: Tag::from_repr(tag).unwrap() };
        let list = WordList::new(&words.iter().map(listed).collect::<Vec<_>>(), &[]);
        let mut read = BTreeMap::new();
        WordList::from_bytes(&list.into_bytes()).unwrap().each(|word, frequency, tag| {
            read.insert(word.to_owned(), (frequency, tag as u8));
        });
        prop_assert!(read.keys().eq(words.keys()));
        for (given, kept) in words.values().zip(read.values()) {
            prop_assert!(given.1 == kept.1 && 4 * given.0.abs_diff(kept.0) <= given.0, "{given:?} became {kept:?}");
        }
    }
}
