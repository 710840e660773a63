//! Random actions, replies out of order, crashes and failing saves.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use shuyu::analysis::Settings;
use shuyu::input::Source;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Status, Wording};
use shuyu::work::project::Project;
use shuyu::workspace::{Action, Contents, Edit, SaveState, TextId};

use super::export_csv;
use super::world::World;
use crate::cases;

const TEXTS: [&str; 3] = [
    "素烧（biscuit firing）是指坯体第一次入窑烧制的工序。釉烧是指施釉以后的烧制。窑变是釉色自行发生的变化。素烧之后才施釉。",
    "素烧是指施釉以前的烧制。釉烧是指施釉以后的烧制。窑变是釉色自行发生的变化。还原焰是缺氧的火焰。",
    "潮差是指相邻的高潮与低潮之间的水位差。平潮是指水位暂时不变的时段。大潮时潮差最大。",
];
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
    Hand,
    BreakOrMend,
}

fn steps() -> impl Strategy<Value = Vec<(Step, [usize; 3])>> {
    use Step::*;
    let others =
        [Paste, Choose, Open, Delete, NewText, Cancel, Retry, Crash, Set, Undo, Redo, Export, Hand, BreakOrMend];
    let step = prop_oneof![9 => Just(Deliver), 4 => Just(Change), 6 => prop::sample::select(others.to_vec())];
    prop::collection::vec((step, [0..60usize, 0..60, 0..60]), 40..120)
}

fn random_change(world: &World, [kind, a, b]: [usize; 3]) -> Option<Change> {
    let entries = &world.workspace.work.as_ref()?.glossary.entries;
    let [entry, other] = [a, b].map(|at| entries.get(at % entries.len().clamp(1, 6)));
    let (entry, name) = (entry?, NAMES[b % NAMES.len()].to_owned());
    let key = entry.key.clone();
    Some(match kind % 9 {
        0 | 1 => Change::Judge(vec![key], Status::Accepted),
        2 => Change::Judge(vec![key], [Status::Rejected, Status::Unchecked][b % 2]),
        3 => Change::Add(name),
        4 => Change::Rename(key, name),
        5 => Change::TypeDefinition(key, name),
        6 => Change::Merge { from: key, into: other?.key.clone() },
        7 => Change::DropVariant(key, entry.variants.first()?.clone()),
        _ => Change::Split { part: entry.merged.first()?.key.clone(), from: key },
    })
}

type Wordings = BTreeMap<Key, (String, Vec<String>, Option<String>, Option<Wording>)>;

fn accepted(world: &World) -> Option<(TextId, Wordings)> {
    let work = world.workspace.work.as_ref()?;
    let entries = work.glossary.entries.iter().filter(|entry| entry.status == Status::Accepted);
    let wordings =
        entries.map(|e| (e.key.clone(), (e.term.clone(), e.variants.clone(), e.gloss.clone(), e.definition.clone())));
    Some((work.text, wordings.collect()))
}

/// What the test knows that the workspace must honour.
#[derive(Default)]
struct Promises {
    /// The last state of each project that has been on screen and not been deleted.
    kept: BTreeMap<String, Project>,
    /// The terms on screen at each export.
    exports: Vec<Vec<String>>,
}

fn take(world: &mut World, promises: &mut Promises, step: Step, numbers: [usize; 3]) {
    let [a, b, c] = numbers;
    let some_id = world.workspace.projects().get(a % 3).map(|project| project.id.clone());
    let open = world.workspace.work.as_ref().map(|work| work.project.settings.clone());
    match (step, some_id, open) {
        (Step::Deliver, ..) => drop(world.deliver(a)),
        (Step::Paste, ..) => world.act(Action::Paste(TEXTS[a % 3].to_owned())),
        (Step::Choose, ..) => {
            let file = |at: usize| TEXTS.get(at % 4).map(|text| Contents::Text(Source::plain("讲义.txt", text)));
            world.choose([a, b].map(file)[..1 + c % 2].to_vec(), c % 3 == 0);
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
            match a % 3 {
                0 => settings.definition_threshold = b as f32 / 60.0,
                1 => settings.stop_words = vec![NAMES[b % NAMES.len()].to_owned()],
                _ => settings = Settings { size: Some(b % 5), ..Settings::default() },
            }
            world.edit(Edit::Settings(settings));
        }
        (Step::Undo, ..) => world.act(Action::Undo),
        (Step::Redo, ..) => world.act(Action::Redo),
        (Step::Export, _, Some(_)) => {
            promises.exports.push(world.work().glossary.listed().map(|entry| entry.term.clone()).collect());
            export_csv(world);
        }
        (Step::Hand, ..) => world.act(Action::Handling(a % 2 == 0)),
        (Step::BreakOrMend, ..) => {
            (world.store_works, world.engine_loads, world.reader_loads) = (a % 2 == 0, b % 4 > 0, c % 3 > 0)
        }
        _ => {}
    }
}

fn check_screen(world: &World, promises: &mut Promises) {
    let Some((work, id)) = world.workspace.work.as_ref().zip(world.workspace.open_id()) else { return };
    assert_eq!(*work.corpus, work.project.corpus().unwrap());
    assert!(!work.analysis.concepts.is_empty());
    for concept in &work.analysis.concepts {
        assert!(concept.occurrences.iter().all(|span| concept.keys.contains(&Key::of(span.of(&work.corpus.text)))));
    }
    let names: BTreeSet<Key> = work.glossary.listed().map(|entry| Key::of(&entry.term)).collect();
    assert_eq!(names.len(), work.glossary.listed().count(), "two entries have one name");
    if world.workspace.save_state() == Some(SaveState::Saved) {
        assert_eq!(world.store[id].1, *work.project);
    }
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
        assert!(world.store.values().any(|(_, stored)| stored == project), "{} was lost", project.title());
    }
    for (_, csv) in &world.downloads {
        let terms: Vec<String> =
            csv::Reader::from_reader(&csv[..]).records().map(|row| row.unwrap()[0].to_owned()).collect();
        assert!(promises.exports.contains(&terms));
    }
    let Some(work) = &world.workspace.work else { return };
    assert!(work.analysis.mentions.is_some());
    for entry in work.glossary.entries.iter().filter(|entry| entry.status == Status::Accepted) {
        let (text, keys) = (&work.corpus.text, entry.spellings().map(Key::of).collect::<Vec<_>>());
        assert!(entry.occurrences.iter().all(|span| keys.contains(&Key::of(span.of(text)))));
        let long_enough = keys.iter().filter(|key| key.as_str().chars().count() > 1);
        assert!(!entry.absent || long_enough.map(Key::as_str).all(|name| !text.contains(name)), "{entry:?}");
    }
}

proptest! {
    #![proptest_config(cases(200))]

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
                prop_assert_eq!(before.1, after.1);
            }
        }
        check_at_rest(&mut world, &promises);
    }
}
