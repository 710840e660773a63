//! A project's files are revised, added, replaced, removed and reordered, and her work stays.

use shuyu::input::Source;
use shuyu::work::glossary::{Change, Status};
use shuyu::workspace::{Action, Contents, Notice, Placement};

use super::revised;
use super::world::World;
use crate::{CELLS, FLIGHT, NETWORKS};

fn choose(world: &mut World, files: &[(&str, &str)], placement: Placement) {
    world.choose(
        files.iter().map(|(name, text)| Some(Contents::Text(Source::plain(name, text).into()))).collect(),
        placement,
    );
    world.settle();
}

fn with_three() -> World {
    let mut world = World::new();
    choose(&mut world, &[("1", NETWORKS), ("2", FLIGHT), ("3", CELLS)], Placement::Open);
    world.accept("迎角");
    world
}

fn names(world: &World) -> String {
    assert_eq!(world.entry("迎角").status, Status::Accepted);
    world.work().corpus.names().collect::<Vec<_>>().join(" ")
}

fn versions(world: &World) -> Vec<u32> {
    world.store.values().map(|(slot, _)| slot.version).collect()
}

#[test]
fn edits_follow_a_revision_whatever_its_language_and_its_stops() {
    let english = "A glaze is the glassy coat on a pot. It seals the porous body. Potters mix it in buckets. It melts in the kiln.";
    let dotted = FLIGHT.replace('。', "．").replace('\n', "");
    for (text, old, new) in [(english, "buckets", "tubs"), (&dotted, "夹角", "角度")] {
        let mut world = World::new();
        world.act(Action::Paste(text.to_owned()));
        world.settle().change(Change::Add("窑变".into()));
        world.act(Action::Paste(text.replace(old, new)));
        assert!(world.settle().work().corpus.text.contains(new) && world.entry("窑变").is_listed());
        assert_eq!(versions(&world), [1, 2]);
    }
}

#[test]
fn one_revised_file_of_several_takes_its_place_whether_it_is_opened_or_added() {
    for placement in [Placement::Open, Placement::Add] {
        let mut world = with_three();
        let count = world.entry("升力").occurrences.len();
        choose(&mut world, &[("2b", &revised())], placement);
        assert_eq!((names(&world).as_str(), world.entry("升力").occurrences.len()), ("1 2b 3", count));
        assert!(world.workspace.notices.contains(&Notice::Replaced(vec!["2".to_owned()])));
    }
}

#[test]
fn an_earlier_version_stays_only_if_it_has_a_text_that_the_next_lacks() {
    let mut world = with_three();
    world.act(Action::KeepSources(world.work().text, vec![2, 0, 1]));
    assert_eq!(names(world.settle()), "3 1 2");
    choose(&mut world, &[("4", "潮差是指相邻的高潮与低潮之间的水位差。")], Placement::Add);
    assert_eq!((names(&world).as_str(), versions(&world)), ("3 1 2 4", vec![1]));
    world.act(Action::KeepSources(world.work().text, vec![1, 2]));
    world.settle();
    choose(&mut world, &[("5", "平潮是指水位暂时不变的时段。")], Placement::Replace(0));
    assert_eq!((names(&world).as_str(), versions(&world)), ("5 2", vec![1, 2, 3]));
}

#[test]
fn the_earlier_version_stays_until_the_store_has_the_next() {
    let mut world = with_three();
    world.settle().store_works = false;
    world.act(Action::KeepSources(world.work().text, vec![2, 0, 1]));
    assert!(matches!(world.settle().store.values().collect::<Vec<_>>()[..], [(_, kept)] if kept.has_work()));
}
