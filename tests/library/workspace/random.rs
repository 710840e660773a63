//! Random actions, replies out of order, crashes and failing saves.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use proptest::prelude::*;
use shuyu::analysis::Settings;
use shuyu::analysis::concepts::Tie;
use shuyu::export::{Choices, Format};
use shuyu::input::Source;
use shuyu::input::chapters::Correction;
use shuyu::methods::definitions::labels::Line;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Entry, Listing, Origin, Scope, Status};
use shuyu::work::project::Project;
use shuyu::work::quiz::{PaperChange, QuestionChange, QuestionMaker};
use shuyu::work::termbase::Record;
use shuyu::workspace::{Action, Contents, Edit, Placement, SaveState, Side, Slot, TextId};

use super::export_csv;
use super::world::World;
use crate::cases;

const TEXTS: [&str; 4] = [
    "素烧（biscuit firing）是指坯体第一次入窑烧制的工序。釉烧是指施釉以后的烧制。窑变是釉色自行发生的变化。素烧之后才施釉。",
    "素烧是指施釉以前的烧制。釉烧是指施釉以后的烧制。窑变是釉色自行发生的变化。还原焰是缺氧的火焰。",
    "潮差是指相邻的高潮与低潮之间的水位差。平潮是指水位暂时不变的时段。大潮时潮差最大。",
    "The tidal range is the difference between high and low water. Slack water is a time when the level stands still. The tidal range is largest at spring tides.",
];
const REWORDED: &str = "只有考卷上才有的题干";
const NAMES: [&str; 5] = ["素烧", "釉燒", "潮差", "入窑", "新名"];

#[derive(Clone, Copy, Debug)]
enum Step {
    Deliver,
    Paste,
    Choose,
    Open,
    Delete,
    NewText,
    Cancel,
    Retry,
    Crash,
    Change,
    Set,
    Undo,
    Redo,
    Export,
    Termbase,
    Label,
    Paper,
    Arrange,
    Chapters,
    TryAgain,
    CrashTools,
    BreakOrMend,
}

fn steps() -> impl Strategy<Value = Vec<(Step, [usize; 3])>> {
    use Step::*;
    let others = [
        Paste,
        Choose,
        Open,
        Delete,
        NewText,
        Cancel,
        Retry,
        Crash,
        Set,
        Undo,
        Redo,
        Export,
        Termbase,
        Termbase,
        Label,
        Paper,
        Arrange,
        Chapters,
        TryAgain,
        CrashTools,
        BreakOrMend,
    ];
    let step = prop_oneof![9 => Just(Deliver), 4 => Just(Change), 8 => prop::sample::select(others.to_vec())];
    prop::collection::vec((step, [0..60usize, 0..60, 0..60]), 40..120)
}

fn random_change(world: &World, [kind, a, b]: [usize; 3]) -> Option<Change> {
    let entries = &world.workspace.work.as_ref()?.glossary.entries;
    let [entry, other] = [a, b].map(|at| entries.get(at % entries.len().clamp(1, 6)));
    let (entry, name) = (entry?, NAMES[b % NAMES.len()].to_owned());
    let key = entry.key.clone();
    Some(match kind % 12 {
        0 | 1 => Change::Judge(vec![key], Status::Accepted),
        2 => Change::Judge(vec![key], [Status::Rejected, Status::Unchecked][b % 2]),
        3 => Change::Add(name),
        4 => Change::Rename(key, name),
        5 => Change::TypeDefinition(key, name),
        6 => Change::Merge { from: key, into: other?.key.clone() },
        7 => Change::DropVariant(key, entry.variants.first()?.clone()),
        8 => Change::TypeGloss(key, "typed".to_owned()),
        9 => Change::Link { from: key, tie: [Tie::KindOf, Tie::SeeAlso][b % 2], to: other?.key.clone() },
        10 => Change::Judge(vec![key], Status::Unchecked),
        _ => {
            let merged = entry.merged.first().map(|part| part.key.clone());
            Change::Split { part: merged.or(entry.separable_names().next().map(Key::of))?, from: key }
        }
    })
}

fn accepted(world: &World) -> Option<(TextId, BTreeMap<Key, Arc<Entry>>)> {
    let work = world.workspace.work.as_ref()?;
    let entries = work.glossary.entries.iter().filter(|entry| entry.status == Status::Accepted);
    Some((work.text, entries.map(|entry| (entry.key.clone(), entry.clone())).collect()))
}

/// A source that she brings may add names and fill blanks, and what it alone gave may leave with it.
fn check_stays(before: &Entry, after: &Entry) {
    let is_hers =
        |origin: Option<Origin>| !matches!(origin, Some(Origin::Termbase | Origin::Label | Origin::Translation));
    let is_settled = |origins: [Option<Origin>; 2]| {
        origins[0] == Some(Origin::Typed)
            || (origins[0].is_some() && is_hers(origins[0]) && before.merged.is_empty())
            || origins.into_iter().all(is_hers)
    };
    assert_eq!(before.term, after.term);
    if is_settled([before.origins.gloss, after.origins.gloss]) {
        assert_eq!(before.gloss, after.gloss);
    }
    if is_settled([before.origins.definition, after.origins.definition]) {
        assert_eq!(before.definition, after.definition);
    }
    if !before.is_in_termbase() && !after.is_in_termbase() && before.replaced_names == after.replaced_names {
        assert_eq!(before.variants, after.variants);
    }
}

/// What the test knows that the workspace must honour.
#[derive(Default)]
struct Promises {
    /// The last state of each project that has been on screen and not been deleted.
    kept: BTreeMap<String, Project>,
    /// The terms on screen at each export.
    exports: Vec<Vec<String>>,
}

fn listed_terms(world: &World) -> Vec<String> {
    world.work().glossary.in_scope().map(|entry| entry.term.clone()).collect()
}

fn take(world: &mut World, promises: &mut Promises, step: Step, numbers: [usize; 3]) {
    let [a, b, c] = numbers;
    let some_id = world.workspace.projects().get(a % 3).map(|project| project.id.clone());
    let open = world.workspace.work.as_ref().map(|work| work.project.settings.clone());
    match (step, some_id, open) {
        (Step::Deliver, ..) => drop(world.deliver(a)),
        (Step::Paste, ..) => world.act(Action::Paste(TEXTS[a % 3].to_owned())),
        (Step::Choose, ..) => {
            let file = |at: usize| TEXTS.get(at % 5).map(|text| Contents::Text(Source::plain("讲义.txt", text).into()));
            world.choose(
                [a, b].map(file)[..1 + c % 2].to_vec(),
                [Placement::Open, Placement::Open, Placement::Add, Placement::Replace(0)][c % 4],
            );
        }
        (Step::Open, Some(id), _) => world.act(Action::OpenSaved(id)),
        (Step::Delete, Some(id), _) => {
            promises.kept.remove(&id);
            world.act(Action::Delete(id));
        }
        (Step::NewText, ..) => world.act(Action::NewText),
        (Step::Cancel, ..) => world.act(Action::Cancel),
        (Step::Retry, ..) => world.act(Action::Retry),
        (Step::Crash, ..) => world.crash(),
        (Step::Change, ..) => {
            if let Some(change) = random_change(world, numbers) {
                world.change(change);
            }
        }
        (Step::Set, _, Some(mut settings)) => {
            match a % 4 {
                3 => settings.is_translated ^= true,
                0 => settings.definition_threshold = b as f32 / 60.0,
                1 => settings.stop_words = vec![NAMES[b % NAMES.len()].to_owned()],
                _ => settings = Settings { size: Some(b % 5), ..Settings::default() },
            }
            world.edit(Edit::Settings(settings));
        }
        (Step::Undo, ..) => world.act(Action::Undo([Side::Glossary, Side::Paper][a % 4 / 3])),
        (Step::Redo, ..) => world.act(Action::Redo([Side::Glossary, Side::Paper][a % 4 / 3])),
        (Step::Export, _, Some(_)) => {
            promises.exports.push(listed_terms(world));
            export_csv(world);
        }
        (Step::Termbase, _, Some(_)) if a % 5 == 0 => world.edit(Edit::SetTerms(Vec::new())),
        (Step::Termbase, _, Some(_)) => {
            let [term, variant] = [a, b].map(|at| NAMES[at % NAMES.len()].to_owned());
            let (english, definition) = (format!("hers {}", c % 2), "她的定义。"[..15 * (b % 2)].to_owned());
            let variants = vec![variant][..c % 2].to_vec();
            world.edit(Edit::AddTerms(vec![Record {
                term,
                variants,
                english,
                definition,
                is_rejected: c % 7 == 0,
                ..Record::default()
            }]));
        }
        (Step::Label, _, Some(_)) => {
            let sentences: Vec<&str> = TEXTS.iter().flat_map(|text| text.split_inclusive('。')).collect();
            let (text, terms) = (sentences[a % sentences.len()].to_owned(), vec![NAMES[b % NAMES.len()].to_owned()]);
            world.edit(Edit::Label(vec![Line {
                doc: String::new(),
                paragraph: None,
                text,
                definition: c % 2 == 0,
                terms,
            }]));
        }
        (Step::Paper, _, Some(_)) => {
            let listing = Listing::new(&world.work().corpus, &world.work().glossary);
            let maker = QuestionMaker::new(&listing);
            let questions = (0..listing.entries.len()).filter_map(|at| maker.question(at, &[])).collect();
            world.edit(Edit::Paper(match a % 3 {
                0 => PaperChange::Set { questions, seed: b as u32, outside: Vec::new() },
                1 => PaperChange::Question(b % 3, QuestionChange::Reword(REWORDED.to_owned())),
                _ => PaperChange::Question(b % 3, QuestionChange::Drop),
            }));
            world.act(Action::Export(Choices { format: Format::Practice, ..Choices::default() }));
        }
        (Step::Arrange, _, Some(_)) => {
            let kept = (0..world.work().project.sources.len()).rev().skip(a % 2).collect();
            world.act(Action::KeepSources(world.work().text, kept));
        }
        (Step::Chapters, _, Some(_)) => {
            let corpus = &world.work().corpus;
            let ends: Vec<usize> = corpus.text.match_indices(['。', '.']).map(|(at, stop)| at + stop.len()).collect();
            let anchor = corpus.anchor(ends[b % (ends.len() - 1)] as u32);
            world.edit(match a % 4 {
                0 => Edit::ResetChapters,
                1 => Edit::CorrectChapters(Correction { anchor, title: Some(String::new()) }),
                _ => Edit::Scope(Scope { chapters: vec![anchor][..c % 2].to_vec(), accepted_only: c % 5 == 0 }),
            });
        }
        (Step::TryAgain, _, open) => {
            if let Some(notice) = world.workspace.notices.iter().find(|notice| notice.can_try_again()).cloned() {
                promises.exports.extend(open.map(|_| listed_terms(world)));
                world.act(Action::TryAgain(notice));
            }
        }
        (Step::CrashTools, ..) => world.crash_tools(),
        (Step::BreakOrMend, ..) => {
            (world.store_works, world.engine_loads, world.reader_loads, world.tools_load) =
                (a % 2 == 0, b % 4 > 0, c % 3 > 0, c % 4 > 0)
        }
        _ => {}
    }
}

fn check_screen(world: &World, promises: &mut Promises) {
    let Some((work, id)) = world.workspace.work.as_ref().zip(world.workspace.open_id()) else { return };
    assert_eq!(*work.corpus, work.project.corpus().unwrap());
    let concepts = work.analysis.book().concepts;
    assert!(!concepts.is_empty());
    for concept in &concepts {
        assert!(concept.occurrences.iter().all(|span| concept.keys.contains(&Key::of(span.of(&work.corpus.text)))));
    }
    let names: BTreeSet<Key> = work.glossary.listed().map(|entry| Key::of(&entry.term)).collect();
    assert_eq!(names.len(), work.glossary.listed().count(), "two entries have one name");
    if world.workspace.save_state() == Some(SaveState::Saved) {
        assert_eq!(world.store[id].1, *work.project);
    }
    // A version that this one has superseded lives on in it.
    let is_superseded = |earlier: &Project| {
        let is_here = |source: &Arc<Source>| work.project.sources.iter().any(|own| own.text == source.text);
        earlier.sources.iter().all(is_here) && earlier.with_sources(work.project.sources.clone()) == *work.project
    };
    promises.kept.retain(|_, earlier| !is_superseded(earlier));
    promises.kept.insert(id.to_owned(), Project::clone(&work.project));
}

fn check_at_rest(world: &mut World, promises: &Promises) {
    (world.store_works, world.engine_loads) = (true, true);
    world.settle().act(Action::Retry);
    world.settle();
    assert!(
        world.workspace.busy().is_none()
            && world.workspace.exporting().is_empty()
            && !world.workspace.would_lose_work()
    );
    for project in promises.kept.values() {
        // Its texts may since have been reordered or added to.
        let holds = |stored: &Project| {
            project.sources.iter().all(|source| stored.sources.iter().any(|kept| kept.text == source.text))
        };
        let is_kept = |(_, stored): &(Slot, Project)| {
            holds(stored) && stored.with_sources(Vec::new()) == project.with_sources(Vec::new())
        };
        assert!(world.store.values().any(is_kept), "{} was lost", project.title());
    }
    let (tables, pages): (Vec<_>, Vec<_>) = world.downloads.iter().partition(|(name, _)| name.ends_with(".csv"));
    assert!(pages.iter().all(|(_, page)| !String::from_utf8_lossy(page).contains(REWORDED)));
    for (_, csv) in tables {
        let terms: Vec<String> =
            csv::Reader::from_reader(&csv[..]).records().map(|row| row.unwrap()[0].to_owned()).collect();
        assert!(promises.exports.contains(&terms));
    }
    let Some(work) = &world.workspace.work else { return };
    assert!(work.analysis.survey.is_some());
    for label in work.project.labels.iter().filter(|label| work.corpus.text.contains(&label.text)) {
        let found = work.analysis.definitions.iter().find(|found| found.span.of(&work.corpus.text) == label.text);
        assert_eq!(found.map(|found| &found.terms), label.definition.then_some(&label.terms));
    }
    for entry in work.glossary.entries.iter().filter(|entry| !work.project.edits.0.contains_key(&entry.key)) {
        if let Some(record) = entry.sources.records.first() {
            assert!(entry.is_listed() && entry.gloss.as_ref() == Some(&record.english));
        }
    }
    for entry in work.glossary.entries.iter().filter(|entry| entry.status == Status::Accepted) {
        let (text, keys) = (
            &work.corpus.text,
            entry.spellings().chain(entry.replaced_names.iter().map(String::as_str)).map(Key::of).collect::<Vec<_>>(),
        );
        assert!(entry.occurrences.iter().all(|span| keys.contains(&Key::of(span.of(text)))));
        let long_enough = keys.iter().filter(|key| key.as_str().chars().count() > 1);
        assert!(!entry.absent || long_enough.map(Key::as_str).all(|name| !text.contains(name)), "{entry:?}");
    }
}

proptest! {
    #![proptest_config(cases(std::env::var("SHUYU_CASES").map_or(200, |cases| cases.parse().unwrap())))]

    #[test]
    fn the_five_rules_hold_whatever_happens(steps in steps()) {
        let (mut world, mut promises) = (World::new(), Promises::default());
        world.act(Action::Paste(TEXTS[0].to_owned()));
        world.settle();
        for (step, numbers) in steps {
            let before = accepted(&world).filter(|_| !matches!(step, Step::Change | Step::Undo | Step::Redo));
            take(&mut world, &mut promises, step, numbers);
            check_screen(&world, &mut promises);
            if let Some((before, after)) = before.zip(accepted(&world)).filter(|(before, after)| before.0 == after.0) {
                prop_assert!(before.1.keys().eq(after.1.keys()));
for (before, after) in before.1.values().zip(after.1.values()) { check_stays(before, after); }
            }
        }
        check_at_rest(&mut world, &promises);
    }
}
