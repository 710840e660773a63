//! A book in the workspace: the order of its close reading, what a revision costs, and the saved scope.

use std::sync::Arc;

use shuyu::input::Source;
use shuyu::work::glossary::{Entry, Scope};
use shuyu::workspace::{Action, Contents, Edit, Placement};

use super::world::World;
use crate::FLIGHT;
use crate::books::course;

/// Its draft is on screen, and its first chapter is being read.
fn with_course() -> World {
    let mut world = World::new();
    world.reader_loads = true;
    world.choose(vec![Some(Contents::Project(course().into()))], Placement::Open);
    while world.readings.is_empty() {
        assert!(world.deliver(0));
    }
    world
}

#[test]
fn the_chapter_in_sight_is_read_next_and_none_is_read_twice() {
    let mut world = with_course();
    world.act(Action::See(world.work().analysis.chapters[2].span.start));
    assert_eq!(world.settle().readings, [[0], [2], [1]]);

    let mut world = world.reloaded();
    world.reader_loads = true;
    let revised = Source::plain("飞行.txt", &format!("{FLIGHT}\n襟翼是机翼后缘可以偏转的翼面。"));
    world.settle().choose(vec![Some(Contents::Text(revised.into()))], Placement::Replace(0));
    assert!(world.settle().work().corpus.text.contains("可以偏转") && world.work().analysis.unread().count() == 0);
    assert_eq!(world.readings, [[0]]);
}

#[test]
fn short_chapters_that_are_not_in_sight_are_read_together() {
    assert_eq!(with_course().settle().readings, [vec![0], vec![1, 2]]);
}

#[test]
fn the_scope_outlasts_a_reload_and_follows_its_chapter_when_the_files_are_reordered() {
    let mut world = with_course();
    let start = world.work().analysis.chapters[0].span.start;
    world.edit(Edit::Scope(Scope { chapters: vec![world.work().corpus.anchor(start)], accepted_only: false }));
    world.settle();
    let mut world = world.reloaded();
    assert_eq!(world.settle().work().glossary.coverage.is_chosen, [true, false, false]);
    world.act(Action::KeepSources(world.work().text, vec![1, 2, 0]));
    assert_eq!(world.settle().work().glossary.coverage.is_chosen, [false, false, true]);
}

fn previewing() -> World {
    let mut world = World::new();
    world.choose(vec![Some(Contents::Project(course().into()))], Placement::Open);
    while world.workspace.preview().is_none() {
        assert!(world.deliver(0));
    }
    world
}

#[test]
fn the_first_chapter_is_shown_as_it_will_be_until_the_book_is_drafted() {
    let mut world = previewing();
    assert!(world.workspace.work.is_none() && world.workspace.busy().is_some());
    let printed = |entry: &Arc<Entry>| (entry.term.clone(), entry.definition.clone());
    let previewed: Vec<_> = world.workspace.preview().unwrap().entries.iter().map(printed).collect();
    assert!(world.settle().workspace.preview().is_none());
    world.edit(Edit::Scope(Scope { chapters: vec![world.work().corpus.anchor(0)], accepted_only: false }));
    assert!(previewed.len() > 5);
    assert_eq!(previewed, world.work().glossary.in_scope().map(printed).collect::<Vec<_>>());
}

#[test]
fn the_preview_goes_with_its_text_and_never_covers_her_work() {
    let mut world = previewing();
    world.act(Action::Cancel);
    assert!(world.workspace.preview().is_none() && world.settle().store.is_empty());

    let mut world = previewing();
    world.choose_text("flight.txt", FLIGHT);
    assert!(world.workspace.preview().is_none());
    world.settle().choose(vec![Some(Contents::Project(course().into()))], Placement::Open);
    while world.deliver(0) {
        assert!(world.workspace.preview().is_none());
    }
    assert_eq!(world.work().analysis.chapters.len(), 3);
}
