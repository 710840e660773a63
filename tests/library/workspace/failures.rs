//! What fails says so once, can be tried again, and leaves nothing behind.

use shuyu::input::Source;
use shuyu::work::project::Project;
use shuyu::workspace::{Action, Contents, Notice, Placement};

use super::world::World;
use super::{export_csv, with_flight};
use crate::{FLIGHT, NETWORKS};

#[test]
fn analysing_again_after_a_failure_makes_one_project() {
    let mut world = World::new();
    world.engine_loads = false;
    for _ in 0..3 {
        world.act(Action::Paste(FLIGHT.to_owned()));
        assert!(world.settle().workspace.failed_intake().is_some() && world.workspace.busy().is_none());
    }
    world.engine_loads = true;
    world.act(Action::Retry);
    assert_eq!(world.settle().work().corpus.text, FLIGHT);
    assert!(world.store.len() == 1 && world.workspace.failed_intake().is_none() && world.workspace.notices.is_empty());
}

#[test]
fn many_bad_files_give_one_notice() {
    let mut world = World::new();
    world.choose(
        [vec![None; 72], vec![Some(Contents::Text(Source::plain("", FLIGHT).into()))]].concat(),
        Placement::Open,
    );
    assert!(
        matches!(&world.settle().workspace.notices[..], [told @ Notice::Unread { files, .. }] if files.len() == 72 && !told.can_try_again())
    );
    assert!(world.entry("迎角").is_listed());
}

#[test]
fn a_file_that_could_not_be_read_is_read_at_the_next_try() {
    let mut world = with_flight();
    world.engine_loads = false;
    world.choose_text("networks.txt", NETWORKS);
    let notice = world.settle().workspace.notices[0].clone();
    world.engine_loads = true;
    assert!(notice.can_try_again());
    world.act(Action::TryAgain(notice));
    assert!(world.settle().work().corpus.text == NETWORKS && world.workspace.notices.is_empty());
}

#[test]
fn an_export_that_dies_with_the_tools_can_be_tried_again_and_says_that_it_is_of_the_draft() {
    let mut world = with_flight();
    export_csv(&mut world);
    world.crash_tools();
    let notice = world.settle().workspace.notices[0].clone();
    assert!(notice.can_try_again() && world.downloads.is_empty());
    world.act(Action::TryAgain(notice));
    assert_eq!((world.settle().downloads.len(), &world.workspace.notices[..]), (1, &[Notice::ExportedDraft][..]));
    world.reader_loads = true;
    world.act(Action::Retry);
    export_csv(world.settle());
    assert!(world.settle().workspace.notices.is_empty());
}

#[test]
fn a_project_file_opens_as_one_under_any_name() {
    let mut world = with_flight();
    world.accept("迎角");
    let (project, mut next) = (Project::clone(&world.work().project), World::new());
    next.choose_text("flight.shuyu.txt", &project.to_json());
    assert_eq!(*next.settle().work().project, project);
}
