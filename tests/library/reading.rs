//! What the reader is given, and what is made of its word.

use proptest::prelude::*;
use shuyu::analysis::reading::{Passage, Piece, Reader, Reading, mean, passages};
use shuyu::text::{Context, Document};

use crate::{FLIGHT, MODELS, SUPPLIER, cases, run};

fn of_markdown(markdown: &str) -> (Document, Vec<Passage>) {
    let source = shuyu::input::read("讲义.md", markdown.as_bytes()).unwrap();
    let doc = Document::new(&source.text, &source.layout, &[], &MODELS.dictionary);
    let passages = passages(&Context::new(&doc, &MODELS.lexicon));
    (doc, passages)
}

fn text(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| &*piece.text).collect()
}

fn read(reader: &Reader, passages: &[Passage]) -> Reading {
    Reading::new(passages, &reader.read_all(passages).unwrap())
}

#[test]
fn a_passage_stands_under_its_headings_and_parent_items_and_not_under_their_neighbours() {
    let details = "  - 窑内的温度要慢慢升高，以免坯体开裂。\n".repeat(30);
    let (_, passages) = of_markdown(&format!("# 烧成\n\n## 装窑\n\n## 点火\n\n- 素烧\n- 釉烧\n{details}"));
    assert!(passages[0].outline.is_empty());
    assert_eq!(text(&passages[1].outline), "\n烧成\n点火\n釉烧");
}

#[test]
fn the_words_of_a_definition_point_at_their_own_name() {
    let (doc, passages) = of_markdown("素烧是指坯体第一次入窑烧制的工序；釉烧是指施釉以后再次入窑烧制的工序。");
    let reading = read(&SUPPLIER.reader().unwrap(), &passages);
    let place = |words: &str| doc.find_folded(&[&shuyu::text::Key::of(words)])[0][0];
    let owned = |words, name| mean(reading.of(place(words)), |it| it.owner.at(|end| f32::from(end == place(name).end)));
    assert!(owned("坯体", "素烧") > 0.5 && owned("施釉", "釉烧") > 0.5 && owned("施釉", "素烧") < 0.2);
}

#[test]
fn the_close_reading_links_the_mentions_anew() {
    let draft = run(FLIGHT);
    let (in_draft, as_read) = (draft.analysis.mentions().to_vec(), draft.read().analysis.mentions().to_vec());
    assert!(as_read.len() > 10 && as_read != in_draft);
}

/// The fixture takes 192 pieces at most, declares nothing, and marks 迎角 as a name wherever it stands.
#[test]
fn a_reader_of_version_2_reads_a_longer_passage_in_parts_and_leaves_the_mentions_to_the_draft() {
    let (doc, passages) = of_markdown(&"迎角是指翼弦与迎面气流之间的夹角。".repeat(18));
    assert!(passages.len() == 1 && passages[0].pieces.len() > 192);
    let reading = read(&Reader::new(include_bytes!("../fixtures/reader-v2.onnx").to_vec()).unwrap(), &passages);
    assert_eq!(reading.names().into_iter().map(|name| doc.folded_at(name)).collect::<Vec<_>>(), ["迎角"; 18]);
    assert!(reading.opinions(&doc).is_none());
}

#[test]
fn a_damaged_reader_is_an_error() {
    assert!(Reader::new(crate::model_file(shuyu::analysis::reading::FILE)[..5000].to_vec()).is_err());
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn passages_hold_each_piece_once_in_order_and_fit_the_reader(
        lines in prop::collection::vec(("(|# |### |- |  - )", "(釉|坯体|素烧|，|。|：|kiln |\\*\\*窑\\*\\*){0,150}"), 1..12)
    ) {
        let markdown: String = lines.iter().map(|(mark, line)| format!("{mark}窑{line}\n\n")).collect();
        let (doc, passages) = of_markdown(&markdown);
        let places: Vec<_> = passages.iter().flat_map(|it| &it.pieces).filter_map(|piece| piece.folded).collect();
        prop_assert!(!places.is_empty() && places.windows(2).all(|pair| pair[0].end <= pair[1].start));
        for Passage { sentences, outline, pieces } in &passages {
            prop_assert!(outline.len() + pieces.len() <= 448);
            prop_assert!(outline.iter().all(|piece| (piece.sentence as usize) < sentences.start));
            for piece in outline.iter().chain(pieces) {
                prop_assert_eq!(&*piece.text, piece.folded.map_or("\n", |place| doc.folded_at(place)));
                prop_assert!(piece.traits.iter().all(|&value| value < 32));
            }
        }
    }
}
