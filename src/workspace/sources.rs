//! What new texts do to the project that was open: they revise it, extend it, or have nothing to do with it.

use super::{Notice, TextId, Workspace};
use crate::work::project::{Project, revision};

/// Where chosen files go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// Into a new project, which takes over the open one's work if they revise its text.
    Open,
    Add,
    /// In place of the open project's text at this place.
    Replace(usize),
    /// In place of all its texts.
    Instead,
}

/// What a new version of a project takes over, once it is on screen.
pub(super) struct Heritage {
    pub earlier: TextId,
    /// What came in project files with the new texts.
    own_work: Project,
    /// Whether it has all that the earlier version had, which therefore need not be kept.
    pub supersedes: bool,
    /// Whether the user said that it is the same project. If not, that is a guess, which she may take back.
    is_asked_for: bool,
}

/// The earlier project's work and then its own, on these texts.
fn inherited(earlier: &Project, own_work: Project, texts: &Project) -> Project {
    let mut heir = earlier.with_sources(texts.sources.clone());
    heir.join(own_work);
    heir
}

impl Workspace {
    /// The project that `gathered` makes after the one of `before`.
    pub(super) fn place(
        &mut self,
        gathered: Project,
        placement: Placement,
        before: TextId,
    ) -> (Project, Option<Heritage>) {
        let earlier = self.saves.project(before).clone();
        let (old, new) = (&earlier.sources, &gathered.sources);
        let sources = match placement {
            Placement::Open if gathered.has_work() => None,
            Placement::Open => revision::opened(old, new),
            Placement::Add => Some(revision::added(old, new)),
            Placement::Replace(at) => Some(revision::replaced(old, at, new)),
            Placement::Instead => Some(new.clone()),
        };
        let Some(sources) = sources else { return (gathered, None) };
        if placement == Placement::Add {
            let overlap = Project::clone(&earlier).join(gathered.clone());
            self.tell_of(overlap);
        }
        let gone: Vec<String> = old
            .iter()
            .filter(|old| sources.iter().all(|kept| kept.text != old.text))
            .map(|old| old.name.clone())
            .collect();
        let supersedes = gone.is_empty() && !gathered.has_work();
        // She is told where she may not have meant it.
        if !gone.is_empty() && (placement == Placement::Add || (placement == Placement::Open && sources != *new)) {
            self.tell(Notice::Replaced(gone));
        }
        let own_work = gathered.with_sources(Vec::new());
        let heir = inherited(&earlier, own_work.clone(), &gathered.with_sources(sources));
        (heir, Some(Heritage { earlier: before, own_work, supersedes, is_asked_for: placement != Placement::Open }))
    }

    /// Gives the project of `text` the work of its earlier version, as that is by now.
    pub(super) fn inherit(&mut self, text: TextId, heritage: Heritage) {
        let earlier = self.saves.project(heritage.earlier).clone();
        self.saves.update(text, inherited(&earlier, heritage.own_work, self.saves.project(text)).into());
        if heritage.supersedes {
            self.saves.supersede(heritage.earlier, text);
        } else if earlier.has_work() && !heritage.is_asked_for {
            self.tell(Notice::CarriedOver { from: earlier.title(), edits: earlier.edits.0.len() });
        }
    }
}
