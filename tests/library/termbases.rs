//! A translator's termbase comes in whole, goes back whole, and is what a translation is checked against.

use std::sync::Arc;

use proptest::prelude::*;
use shuyu::analysis::Settings;
use shuyu::export::{Choices, Format};
use shuyu::input::Source;
use shuyu::messages::Locale;
use shuyu::work::import::{self, Column, Opened, Table, TermbaseError};
use shuyu::work::project::Project;
use shuyu::work::termbase::{Record, Standing};

use crate::{Run, cases, imported, run_project};

const HERS: &str = "中文,英文,状态,领域,备注,禁用词\n素烧,first firing,,陶瓷,旧译,\n素烧,biscuit firing,首选,陶瓷,=客户要求,raw firing\n\
                    窑炉,kiln,已审核,,,\n窑炉,oven,禁用,,,\n青花,blue and white,,装饰,不在文中,\n";
const CHINESE: &str = "素烧是指坯体第一次入窑烧制的工序。\n素烧的温度通常低于九百度。\n工人在冷却以后检查窑炉的烟囱。\n\
                       新的窑炉使用天然气，节约大量燃料。\n匣钵是指盛放坯件的耐火容器。";
const ENGLISH: &str = "Biscuit-firing is the process in which the clay body is fired for the first time.\n\
                       The temperature of the low bake is usually below nine hundred degrees.\n\
                       Workers inspect the chimney of the oven after cooling.\nNew kilns use natural gas & save much fuel.\n\
                       A saggar is a refractory container that holds the ware.";

fn table(csv: &str) -> Table {
    let Ok(Opened::Table(table)) = import::open("a.csv", csv.as_bytes()) else { panic!("{csv} is no table") };
    table
}

fn translated() -> Run {
    translated_with(HERS)
}

fn translated_with(termbase: &str) -> Run {
    let sources = [CHINESE, ENGLISH].map(|text| Arc::new(Source::plain("", text))).into();
    let settings = Settings { is_translated: true, ..Settings::default() };
    run_project(Project {
        sources,
        settings,
        termbase: imported("a.csv", termbase.as_bytes()).into(),
        ..Project::default()
    })
}

#[test]
fn columns_are_known_by_their_headers_and_their_language() {
    use Column::*;
    let tables: [(&str, &[Column]); 4] = [
        ("Source,Target,Part of speech\nkiln,窑炉,noun", &[English, Term, Own]),
        (
            "陶瓷术语表\n\n序号;英文名称;中文名称;术语来源;说明\n1;kiln;窑炉;国标;烧制的设备",
            &[Own, English, Term, Source, Definition],
        ),
        ("術語\t英文定義\t中文定義\t縮寫\n窯爐\tan oven\t燒製的設備\t", &[Term, Own, Definition, Variants]),
        ("Term,Definition\nkiln,an oven for pots", &[Term, Definition]),
    ];
    for (csv, columns) in tables {
        assert_eq!((&table(csv).columns[..], table(csv).is_clear), (columns, true), "{csv}");
    }
    assert!(table(tables[0].0).remarks(Locale::English)[0].ends_with("Part of speech"));
}

#[test]
fn a_table_with_no_headers_is_guessed_at_and_asked_about() {
    let guessed = table("biscuit firing;素烧\nglaze;釉\n");
    assert_eq!(
        (guessed.records("a.csv"), &guessed.columns[..]),
        (Err(TermbaseError::Unclear), &[Column::English, Column::Term][..])
    );
    let records = Table { is_clear: true, ..guessed }.records("a.csv").unwrap();
    assert_eq!((records.len(), &*records[0].term, &*records[0].english), (2, "素烧", "biscuit firing"));
}

#[test]
fn a_quotation_mark_that_would_swallow_rows_is_refused_with_its_line() {
    let csv = "中文,定义\r\n釉,\"两行\r\n的定义\"\r\n窑,\"所谓的窑\r\n坯,未烧的器物\r\n胎,\"坯\"的别名\r\n";
    assert_eq!(import::open("a.csv", csv.as_bytes()), Err(TermbaseError::OpenQuote(4)));
}

#[test]
fn multiterm_and_the_dct_style_give_the_preferred_term_and_keep_the_rest() {
    let multiterm = r#"<mtf><conceptGrp><concept>1</concept><descripGrp><descrip type="Subject">陶瓷</descrip></descripGrp>
        <languageGrp><language type="English" lang="EN-US"/>
          <termGrp><term>oven</term><descripGrp><descrip type="Status">forbidden</descrip></descripGrp></termGrp>
          <termGrp><term>kiln</term></termGrp></languageGrp>
        <languageGrp><language type="Chinese" lang="ZH-CN"/><termGrp><term>窑炉</term></termGrp>
          <descripGrp><descrip type="Definition">烧制的设备</descrip></descripGrp></languageGrp></conceptGrp></mtf>"#;
    let dct = r#"<tbx xmlns:m="m"><conceptEntry id="1"><m:subjectField>陶瓷</m:subjectField><m:definition>烧制的设备</m:definition>
        <langSec xml:lang="zh"><termSec><term>窑炉</term></termSec></langSec><langSec xml:lang="en">
          <termSec><term>oven</term><m:administrativeStatus>deprecatedTerm-admn-sts</m:administrativeStatus></termSec>
          <termSec><term>kiln</term></termSec></langSec></conceptEntry></tbx>"#;
    for xml in [multiterm, dct] {
        let [Record { term, english, definition, forbidden, fields, .. }] = &imported("a.xml", xml.as_bytes())[..]
        else {
            panic!()
        };
        assert_eq!(
            [term, english, definition, &forbidden[0], &fields[0].value],
            ["窑炉", "kiln", "烧制的设备", "oven", "陶瓷"]
        );
    }
}

#[test]
fn her_rows_and_fields_come_back_with_the_new_entries() {
    let (run, before) = (translated(), imported("a.csv", HERS.as_bytes()));
    let glossary = run.own_glossary();
    assert_eq!(glossary.named("素烧").unwrap().gloss.as_deref(), Some("biscuit firing"));
    for format in [Format::Csv, Format::Xlsx, Format::Tbx, Format::Tbx2019] {
        let after = imported("b", &run.export(format, &glossary));
        for row in &before {
            let same = after
                .iter()
                .find(|it| it.term == row.term && (it.english == row.english || it.forbidden.contains(&row.english)));
            let same = same.unwrap_or_else(|| panic!("{format:?} lacks {row:?}"));
            let standing = if same.forbidden.contains(&row.english) { Standing::Deprecated } else { same.standing };
            assert_eq!(standing, row.standing, "{format:?}");
            assert!(row.forbidden.iter().all(|it| same.forbidden.contains(it)), "{format:?}");
            assert!(
                row.fields.iter().all(|field| same.fields.iter().any(|it| it.value == field.value)),
                "{format:?}: {same:?}"
            );
        }
        assert!(after.iter().any(|it| it.term == "匣钵" && it.standing == Standing::Admitted));
        let alone = run.export_as(Choices { format, hides_other_terms: true, ..Choices::default() }, &glossary);
        assert_eq!(imported("b", &alone).len(), glossary.listed().count());
    }
}

#[test]
fn tbx_deprecates_only_the_english_of_a_term_that_is_in_use() {
    let run = translated();
    let tbx = String::from_utf8(run.export(Format::Tbx, &run.own_glossary())).unwrap();
    let deprecated: Vec<&str> = tbx.lines().filter(|line| line.contains("deprecatedTerm")).collect();
    assert!(deprecated.iter().any(|it| it.contains("oven")) && deprecated.iter().all(|it| !it.contains("窑炉")));
}

#[test]
fn a_guess_that_she_forbids_does_not_go_into_her_termbase() {
    let handed_back = |termbase: &str| {
        let run = translated_with(termbase);
        let rows = imported("b", &run.export(Format::Csv, &run.own_glossary()));
        rows.into_iter().find(|row| row.term == "烟囱").unwrap()
    };
    let guessed = handed_back("中文,英文\n窑炉,kiln\n烟囱,\n");
    assert_eq!((&*guessed.english, &*guessed.fields[0].name), ("chimney", "Confidence"));
    assert_eq!(handed_back("中文,英文,状态\n窑炉,kiln,\n烟囱,,\n烟囱,Chimneys,禁用\n").english, "");
}

#[test]
fn the_check_finds_what_lacks_her_english_or_uses_a_forbidden_one() {
    let run = translated();
    let csv = run.export(Format::CheckCsv, &run.own_glossary());
    let rows = csv::Reader::from_reader(&csv[..]).into_records().map(|row| row.unwrap());
    let found: Vec<String> = rows.map(|row| format!("{} {} {}", &row[0], &row[2], &row[4][..11])).collect();
    assert_eq!(found, ["素烧 does not use “biscuit firing” The tempera", "窑炉 uses the forbidden “oven” Workers ins"]);
}

#[test]
fn tmx_holds_the_aligned_sentences_and_a_pair_of_terms_its_context() {
    let run = translated();
    let glossary = run.own_glossary();
    let tmx = String::from_utf8(run.export(Format::Tmx, &glossary)).unwrap();
    let tree = roxmltree::Document::parse(&tmx).unwrap();
    let segments: Vec<&str> =
        tree.descendants().filter(|it| it.has_tag_name("seg")).filter_map(|it| it.text()).collect();
    assert_eq!(segments, CHINESE.lines().zip(ENGLISH.lines()).flat_map(<[&str; 2]>::from).collect::<Vec<_>>());
    let json: serde_json::Value = serde_json::from_slice(&run.export(Format::Json, &glossary)).unwrap();
    let pair = &json["glossary"].as_array().unwrap().iter().find(|entry| entry["term"] == "窑炉").unwrap()["pair"];
    assert!(
        pair["context"].as_str().unwrap().starts_with("New kilns") && pair["confidence"].as_f64().unwrap() > 0.0,
        "{pair}"
    );
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_table_that_a_program_wrote_gives_each_cell_back(notes in prop::collection::vec("[a窑\",;\t\n]{0,6}窑", 1..5)) {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["术语", "备注"]).unwrap();
        for note in &notes {
            writer.write_record(["釉", note]).unwrap();
        }
        let records = imported("a.csv", &writer.into_inner().unwrap());
        let kept: Vec<&str> = records.iter().map(|record| record.fields[0].value.as_str()).collect();
        prop_assert_eq!(kept, notes.iter().map(|note| note.trim()).collect::<Vec<_>>());
    }
}
