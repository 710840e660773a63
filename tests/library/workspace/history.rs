//! One step of undo is one thing that she did, and it says which.

use shuyu::analysis::Settings;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Status};
use shuyu::work::quiz::{Kind, PaperChange, Plan};
use shuyu::workspace::{Action, Deed, DeedKind, Edit, Notice, Side};

use super::with_flight;

#[test]
fn the_paper_and_the_glossary_are_undone_apart() {
    let mut world = with_flight();
    world.edit(Edit::Paper(PaperChange::Marks(Kind::Blank, 9.0)));
    world.accept("迎角");
    for _ in 0..2 {
        world.act(Action::Undo(Side::Paper));
    }
    assert_eq!(
        (world.work().project.paper.plan.clone(), world.entry("迎角").status),
        (Plan::default(), Status::Accepted)
    );
    world.act(Action::Redo(Side::Paper));
    world.act(Action::Undo(Side::Glossary));
    assert_eq!(
        (world.work().project.paper.plan.marks(Kind::Blank), world.entry("迎角").status),
        (9.0, Status::Unchecked)
    );
    let deed = Deed { kind: DeedKind::Judge(Status::Accepted), subjects: vec!["迎角".to_owned()] };
    assert_eq!(world.workspace.notices, [Notice::Undone(deed)]);
}

#[test]
fn only_one_run_of_typing_or_one_drag_is_one_step() {
    let typed = |text: &str| Some(Edit::Entries(Change::TypeGloss(Key::of("迎角"), text.to_owned())));
    let set = |size, definition_threshold| {
        Some(Edit::Settings(Settings { size, definition_threshold, ..Settings::default() }))
    };
    let marks = |kind, marks| Some(Edit::Paper(PaperChange::Marks(kind, marks)));
    // `None` is leaving the box.
    let cases = [
        (Side::Glossary, vec![typed("a"), typed("ab"), typed("abc")], 1),
        (Side::Glossary, vec![typed("a"), None, typed("ab")], 2),
        (Side::Glossary, vec![set(Some(3), 0.5), set(Some(4), 0.5), set(Some(4), 0.6)], 2),
        (Side::Paper, vec![marks(Kind::Blank, 7.0), marks(Kind::Blank, 8.0), marks(Kind::Choice, 8.0)], 2),
    ];
    for (side, edits, wanted) in cases {
        let (mut world, mut steps) = (with_flight(), 0);
        for edit in edits {
            match edit {
                Some(edit) => world.edit(edit),
                None => world.act(Action::EndStep),
            }
        }
        while world.work().next_steps(side)[0].is_some() {
            world.act(Action::Undo(side));
            steps += 1;
        }
        assert_eq!((steps, world.work().project.has_work()), (wanted, false));
    }
}
