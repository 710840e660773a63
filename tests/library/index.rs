//! The index's builder and reader.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use shuyu::wiki::build::sources::{self, SourceError};
use shuyu::wiki::build::{Article, Census, Counter, Options, abridge};
use shuyu::wiki::{Index, IndexError, LinkOrigin, MANIFEST, Record};

use crate::{MODELS, cases, starter_file};

const EXPORT: &str = include_str!("../fixtures/export.xml");

struct Built(BTreeMap<String, Vec<u8>>);

fn build(source: &str, titles: &[&str], vectors: &str) -> Result<Built, SourceError> {
    let (mut pages, mut census, mut files) = (Vec::new(), Census::default(), BTreeMap::new());
    sources::read_pages(source.as_bytes(), |page| {
        pages.push(page);
        true
    })?;
    census.list_titles(&titles.iter().map(|&title| title.to_owned()).collect::<Vec<_>>());
    census.add(0, &pages);
    let mut counter = Counter::new(
        census,
        Options { fewest_articles: 1, fewest_mentions: 2, shard_bytes: 150, ..Options::default() },
        MODELS.dictionary.clone(),
    );
    counter.add(0, &pages);
    let emit = |file: &str, bytes: &[u8]| {
        files.insert(file.to_owned(), bytes.to_vec());
        Ok(())
    };
    counter.write(sources::read_vectors(vectors.as_bytes())?, emit).unwrap();
    Ok(Built(files))
}

impl Built {
    fn open(&self) -> Index {
        Index::open(&self.0[MANIFEST], &MODELS.dictionary).unwrap()
    }

    fn record(&self, key: &str) -> Option<Record> {
        self.open().complete(|file| Ok(self.0[file].clone()), |index| Ok(index.record(key)?.cloned())).unwrap()
    }

    fn senses(&self, word: &str) -> Vec<String> {
        self.record(word).unwrap().senses.into_iter().map(|sense| sense.key).collect()
    }

    /// The titles that link to a concept, and those that it links to.
    fn links(&self, key: &str) -> [BTreeSet<String>; 2] {
        let links = self.record(key).unwrap().links.unwrap();
        let title = |id| {
            self.open().complete(|file| Ok(self.0[file].clone()), |index| Ok(index.title(id)?.to_owned())).unwrap()
        };
        [links.inward, links.outward].map(|set| set.sample(0).map(title).collect())
    }
}

fn set(titles: &[&str]) -> BTreeSet<String> {
    titles.iter().map(|&title| title.to_owned()).collect()
}

#[test]
fn real_links_are_followed_through_redirects_sections_and_scripts() {
    let built = build(EXPORT, &[], "").unwrap();
    assert_eq!((built.open().manifest.links, built.open().manifest.articles), (LinkOrigin::Real, 7));
    assert_eq!(built.links("飞机"), [set(&["機翼", "升力", "机场"]), set(&["機翼", "升力", "机场"])]);
    assert_eq!(built.links("梨")[0], set(&["苹果 (水果)"]), "a link in a footnote does not count");
}

#[test]
fn redirects_anchors_and_disambiguation_pages_give_senses() {
    let built = build(EXPORT, &[], "").unwrap();
    assert_eq!([built.senses("飞机场"), built.senses("向上的力")], [["机场"], ["升力"]]);
    assert_eq!(built.senses("苹果"), ["苹果(水果)", "苹果(电影)"]);
    assert_eq!(built.record("机翼").map(|record| (record.articles, record.anchored)), Some((4, 3)));
}

#[test]
fn links_are_inferred_where_the_source_has_none() {
    let lines = "{\"title\":\"风筝\",\"text\":\"风筝靠升力上天。\"}\n{\"title\":\"滑翔机\",\"text\":\"滑翔机和风筝一样靠升力，不用发动机。\"}";
    let built = build(lines, &["升力", "发动机"], "").unwrap();
    assert_eq!(built.open().manifest.links, LinkOrigin::Inferred);
    assert_eq!(built.links("升力"), [set(&["风筝", "滑翔机"]), set(&[])]);
    assert_eq!(built.links("滑翔机")[1], set(&["风筝", "升力"]), "a title mentioned once is no concept");
    let linked =
        build(&lines.replace("和风筝", "和&lt;a href=\\\"%E9%A3%8E%E7%AD%9D\\\"&gt;纸鸢&lt;/a&gt;"), &["升力"], "")
            .unwrap();
    assert_eq!((linked.open().manifest.links, linked.links("滑翔机")[1].clone()), (LinkOrigin::Real, set(&["风筝"])));
}

#[test]
fn wikitext_markup_leaves_only_prose() {
    let wikitext = "{{甲|{{乙}}}}<!-- 注 -->==标题==\n-{zh-hant:滑鼠;zh-hans:鼠标}-和-{H|zh-cn:甲;}--{原文}-{{lang|en|mouse}}<ref name=a/><math>x</math>\n\
                    [[File:a.png|thumb|[[键盘]]的图]][[en:Mouse]]\n{| class=\"t\"\n|-\n| style=\"x\" | 左键 || [[右键|右]]\n|}";
    assert_eq!(Article::from_wikitext("", wikitext).text, "标题\n鼠标和原文mouse\n\n左键；右");
}

#[test]
fn links_keep_their_shown_words_inside_templates_and_across_wikis() {
    let wikitext = "{{le|素烧|Biscuit|初烧}}{{tsl|en|Glaze|釉|釉料}}{{nowrap|[[窑|窑炉]]}}[[:en:Kiln|炉]][[图片:a.png|图]][[CAT:陶]]\
                    <ce>H2O</ce><mapframe>{}</mapframe>[https://a.example 站]{{消除歧義}}";
    let article = Article::from_wikitext("", wikitext);
    assert_eq!((article.text.as_str(), article.disambiguation), ("初烧釉料窑炉炉站", true));
    assert_eq!(article.links.iter().map(|link| &link.target).collect::<Vec<_>>(), ["素烧", "釉", "窑"]);
}

#[test]
fn a_bad_source_names_the_place() {
    let place = |source: &str, vectors: &str| build(source, &[], vectors).err().unwrap().to_string();
    assert!(place(&EXPORT[..EXPORT.find("<page><title>机场").unwrap()], "").contains("“升力”: the dump ends before"));
    assert!(place(&EXPORT.replace("</ns><id>2", "</nz><id>2"), "").contains("“機翼”"));
    assert!(place("{\"title\":\"甲\",\"text\":\"\"}\n{\"title\":", "").starts_with("line 2"));
    assert!(place(EXPORT, "2 2\n飞机 1 2\n机翼 1\n").starts_with("line 3"));
}

#[test]
fn the_same_source_gives_the_same_files_and_vectors_keep_their_direction() {
    let built = || build(EXPORT, &[], "直升機 0.9 -0.9 0.1 -0.1").unwrap();
    assert_eq!(built().0, built().0);
    assert_eq!(built().record("直升机").unwrap().vector(), [4.5, -4.5, 0.5, -0.5]);
}

#[test]
fn a_bad_shard_or_manifest_is_an_error_and_never_an_answer() {
    let built = build(EXPORT, &[], "").unwrap();
    let other = built.0.values().next().unwrap();
    let look_up = |fetch: &dyn Fn(&str) -> Vec<u8>| {
        built.open().complete(|file| Ok(fetch(file)), |index| Ok(index.record("升力")?.is_some()))
    };
    assert!(matches!(look_up(&|file| built.0[file][1..].to_vec()), Err(IndexError::Corrupt { .. })));
    assert!(matches!(
        look_up(&|file| built.0.values().find(|bytes| **bytes != built.0[file]).unwrap_or(other).clone()),
        Err(IndexError::Corrupt { .. })
    ));
    assert_eq!(Index::open(b"{\"version\":2}", &MODELS.dictionary).err(), Some(IndexError::Version { found: 2 }));
    assert!(matches!(Index::open(b"<!doctype html>", &MODELS.dictionary), Err(IndexError::Corrupt { .. })));
}

#[test]
fn the_starter_index_is_whole_and_within_its_budget() {
    let manifest = Index::open(&starter_file(MANIFEST).unwrap(), &MODELS.dictionary).unwrap().manifest;
    assert!(manifest.files().all(|file| Index::is_intact(&file, &starter_file(&file).unwrap())));
    assert!(manifest.files().count() < 2000 && manifest.bytes < 39_900_000 && manifest.links == LinkOrigin::Inferred);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn unbalanced_wikitext_never_loses_the_prose_before_it(
        pieces in prop::collection::vec(prop::sample::select(&["{{", "}}", "[[", "]]", "-{", "}-", "|", "<ref>", "</ref>", "<!--", "<", ">", "甲", ":", "\n", "{|"][..]), 0..50),
    ) {
        let article = Article::from_wikitext("", &format!("开头\n{}", pieces.concat()));
        prop_assert!(article.text.starts_with("开头"));
    }
}

#[test]
fn an_abridged_index_keeps_to_its_size_and_to_the_commonest_words() {
    let (most_bytes, mut files) = (4_000_000, BTreeMap::new());
    let emit = |file: &str, bytes: &[u8]| {
        files.insert(file.to_owned(), bytes.to_vec());
        Ok(())
    };
    let manifest = abridge(|file| Ok(starter_file(file).unwrap()), most_bytes, emit).unwrap();
    assert!((most_bytes * 9 / 10..=most_bytes).contains(&(manifest.bytes as usize)));
    assert!(manifest.files().all(|file| Index::is_intact(&file, &files[&file])));
    let (abridged, whole) = (Built(files), |key| crate::ask_starter(|index| Ok(index.record(key)?.cloned())));
    let (kept, original) = (abridged.record("飞机").unwrap(), whole("飞机").unwrap());
    assert_eq!((kept.vector(), kept.articles), (original.vector(), original.articles));
    assert!(!kept.concepts.is_empty() && kept.concepts.iter().all(|concept| original.concepts.contains(concept)));
    assert!(
        ["襟翼", "升降舵", "副翼"].into_iter().any(|rare| whole(rare).is_some() && abridged.record(rare).is_none())
    );
}
