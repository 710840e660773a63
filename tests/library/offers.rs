//! A new source only adds, and one rule picks among the offers.

use shuyu::analysis::Settings;
use shuyu::export::Format;
use shuyu::input::Source;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Entry, Glossary, Origin, Status};
use shuyu::work::project::Project;
use shuyu::work::termbase::Record;

use crate::{FLIGHT, NETWORKS, Run, run, run_project};

const KILNS: &str = "窑炉（kiln）是指烧制陶瓷的设备。窑炉要先预热。素烧是指坯体第一次入窑烧制的工序。\n\
    A kiln is a hot chamber. Most kilns burn gas today. The kiln must cool slowly. Old kilns burn wood or coal.";

fn record(term: &str, english: &str) -> Record {
    Record { term: term.to_owned(), english: english.to_owned(), ..Record::default() }
}

fn with_termbase(project: Project, records: Vec<Record>) -> Run {
    run_project(Project { termbase: records.into(), ..project })
}

fn judge(name: &str, status: Status) -> Change {
    Change::Judge(vec![Key::of(name)], status)
}

fn entry(glossary: &Glossary, name: &str) -> Entry {
    Entry::clone(glossary.named(name).unwrap_or_else(|| panic!("no entry is named {name}")))
}

#[test]
fn a_termbase_takes_no_name_no_occurrence_and_no_entry_and_changes_no_analysis() {
    let first = run(&format!("{FLIGHT}\n{NETWORKS}"));
    let before = first.own_glossary();
    let records = before.listed().map(|entry| record(&entry.term, "hers")).collect();
    let second = with_termbase(first.project.clone(), records);
    assert_eq!(second.project.inputs(), first.project.inputs());
    let facts = |glossary: &Glossary| -> Vec<_> {
        glossary
            .listed()
            .map(|it| (it.term.clone(), it.variants.clone(), it.occurrences.clone(), it.definition.clone()))
            .collect()
    };
    let after = second.own_glossary();
    assert!(before.listed().filter(|entry| !entry.variants.is_empty()).count() > 3);
    assert_eq!(facts(&after), facts(&before));
    assert!(
        after
            .listed()
            .all(|entry| entry.gloss.as_deref() == Some("hers") && entry.origins.gloss == Some(Origin::Termbase))
    );
}

#[test]
fn a_termbase_adds_names_and_terms_and_joins_what_it_calls_one() {
    let first = run(FLIGHT);
    let counts = ["迎角", "临界迎角", "襟翼", "副翼"].map(|name| entry(&first.own_glossary(), name).occurrences.len());
    let joined = Record { variants: vec!["副翼".into(), "不在文中".into()], ..record("襟翼", "") };
    let records =
        vec![joined, record("又细又长", "slender"), record("潮差", "tidal range"), record("RVR", "visibility")];
    let glossary = with_termbase(first.project.clone(), records).own_glossary();
    assert_eq!(
        (entry(&glossary, "副翼").term.as_str(), entry(&glossary, "副翼").occurrences.len()),
        ("襟翼", counts[2] + counts[3])
    );
    assert!(entry(&glossary, "又细又长").is_listed() && entry(&glossary, "又细又长").occurrences.len() == 1);
    assert!(glossary.named("潮差").is_none() && entry(&glossary, "迎角").occurrences.len() == counts[0]);
    assert_eq!(
        (entry(&glossary, "RVR").term, entry(&glossary, "RVR").gloss),
        ("跑道视程".to_owned(), Some("visibility".to_owned()))
    );
}

#[test]
fn two_terms_of_hers_stay_two_where_the_analysis_made_them_one() {
    let records = vec![record("RVR", "a call sign"), record("跑道视程", "runway visual range")];
    let glossary = with_termbase(run(FLIGHT).project, records).own_glossary();
    assert_eq!(
        ["RVR", "跑道视程"].map(|name| entry(&glossary, name).gloss.unwrap()),
        ["a call sign", "runway visual range"]
    );
    assert!(entry(&glossary, "跑道视程").variants.is_empty());
}

#[test]
fn her_hand_comes_first_then_what_she_accepted_then_her_termbase_then_the_text() {
    let typed = |name: &str, english: &str| Change::TypeGloss(Key::of(name), english.to_owned());
    let cases = [
        ("翼弦", vec![judge("翼弦", Status::Accepted)], Some(("hers", Origin::Termbase))),
        (
            "升力",
            vec![judge("升力", Status::Accepted), judge("升力", Status::Unchecked)],
            Some(("hers", Origin::Termbase)),
        ),
        ("升力", vec![judge("升力", Status::Accepted)], Some(("lift", Origin::Text))),
        ("升力", vec![typed("升力", "mine"), judge("升力", Status::Unchecked)], Some(("mine", Origin::Typed))),
        ("升力", vec![typed("升力", "")], None),
        ("又细又长", vec![Change::Add("又细又长".into())], Some(("hers", Origin::Termbase))),
    ];
    let first = run(FLIGHT);
    for (name, changes, wanted) in cases {
        let entry = entry(&with_termbase(first.changed(&changes), vec![record(name, "hers")]).own_glossary(), name);
        assert_eq!(entry.gloss.as_deref().zip(entry.origins.gloss), wanted, "{changes:?}");
        assert!(entry.sources.english(false).any(|offer| offer.value == "hers"));
    }
    assert!(!first.changed(&[judge("升力", Status::Accepted), judge("升力", Status::Unchecked)]).has_work());
}

#[test]
fn a_termbases_definition_is_no_wording_of_the_text_and_leaves_with_the_termbase() {
    let hers = Record { definition: "我的定义。".to_owned(), ..record("迎角", "") };
    let own = entry(&run(FLIGHT).own_glossary(), "迎角");
    let shown = entry(&with_termbase(run(FLIGHT).project, vec![hers]).own_glossary(), "迎角");
    assert_eq!((shown.origins.definition, shown.wording_in_use()), (Some(Origin::Termbase), None));
    assert_eq!(Some(&shown.sources.wordings().next().unwrap().value.wording), own.definition.as_ref());
}

#[test]
fn replaced_english_takes_its_forms_with_it_and_any_english_reaches_the_tbx() {
    let run = run_project(Project::of(Source::plain("", KILNS)));
    let merged = [Change::Merge { from: Key::of("kiln"), into: Key::of("窑炉") }];
    let before = entry(&run.glossary(&merged), "窑炉");
    assert!(before.variants.contains(&"kilns".to_owned()), "{:?}", before.variants);
    let glossary = run.glossary(&[merged[0].clone(), Change::TypeGloss(Key::of("窑炉"), "oven (窑)".into())]);
    let tbx = String::from_utf8(run.export(Format::Tbx, &glossary)).unwrap();
    assert!(tbx.contains("<term>oven (窑)</term>") && !tbx.contains("<term>kiln"), "{tbx}");
    assert_eq!(entry(&glossary, "窑炉").occurrences, before.occurrences);
}

#[test]
fn a_confirmed_pair_keeps_the_abbreviation_of_its_english_and_no_runner_up() {
    let text = "细胞核（CPU）是指储存遗传物质的结构。细胞核控制细胞的代谢。细胞核位于细胞的中央。脱氧核糖核酸（DNA）是指携带遗传信息的大分子。\n\
        The nucleus, or CPU, is the structure that stores the genetic material. The nucleus controls the metabolism of the cell. \
        The nucleus lies in the centre of the cell. Deoxyribonucleic acid, or DNA, is the large molecule that carries genetic information.";
    let run = crate::run_with(Source::plain("", text), &Settings { is_translated: true, ..Settings::default() });
    assert!(run.term("细胞核").variants.contains(&"CPU".to_owned()));
    let glossary = run.glossary(&[
        judge("细胞核", Status::Accepted),
        Change::TypeGloss(Key::of("脱氧核糖核酸"), "deoxyribonucleic acid".into()),
    ]);
    let tbx = String::from_utf8(run.export(Format::Tbx, &glossary)).unwrap();
    assert!(tbx.contains("<term>nucleus") && tbx.contains("<term>DNA") && !tbx.contains("<term>CPU"), "{tbx}");
}

#[test]
fn splitting_off_takes_back_all_that_merging_brought() {
    let run = run(FLIGHT);
    let (part, whole) = (Key::of("升力"), Key::of("又细又长"));
    let merged = [
        Change::Add("又细又长".into()),
        Change::Merge { from: part.clone(), into: whole.clone() },
        judge("又细又长", Status::Accepted),
    ];
    let together = entry(&run.glossary(&merged), "又细又长");
    assert!(together.gloss.is_some() && together.definition.is_some() && together.occurrences.len() > 1);
    let apart = run.glossary(&[&merged[..], &[Change::Split { part, from: whole }]].concat());
    let alone = entry(&apart, "又细又长");
    assert_eq!((alone.gloss, alone.definition, alone.variants.len(), alone.occurrences.len()), (None, None, 0, 1));
    assert_eq!(entry(&apart, "升力").definition, together.definition);
}
