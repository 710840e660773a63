//! The views, and their addresses.

use yew::prelude::*;

use super::browser;
use super::lab::Topic;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Glossary,
    Read,
    Map,
    Study,
    Paper,
    Compare,
    Lab(Topic),
    Guide,
}

impl View {
    const ROUTES: [(Self, &str); 11] = [
        (Self::Glossary, "#glossary"),
        (Self::Read, "#read"),
        (Self::Guide, "#guide"),
        (Self::Map, "#map"),
        (Self::Study, "#study"),
        (Self::Paper, "#paper"),
        (Self::Compare, "#compare"),
        (Self::Lab(Topic::Terms), "#lab/terms"),
        (Self::Lab(Topic::Definitions), "#lab/definitions"),
        (Self::Lab(Topic::Coreference), "#lab/coreference"),
        (Self::Lab(Topic::Relatedness), "#lab/relatedness"),
    ];

    pub fn href(self) -> &'static str {
        Self::ROUTES.iter().find(|route| route.0 == self).map_or("#", |route| route.1)
    }

    pub fn needs_text(self) -> bool {
        !matches!(self, Self::Compare | Self::Guide)
    }

    pub fn current() -> Self {
        let hash = browser::window().location().hash().unwrap_or_default();
        Self::ROUTES.iter().find(|route| route.1 == hash).map_or(Self::Glossary, |route| route.0)
    }

    pub fn go(self) {
        // A browser refuses only a page that changes its address hundreds of times in a few seconds.
        let _ = browser::window().location().set_hash(self.href());
    }

    pub fn tab(self, label: &'static str, current: bool) -> Html {
        html! { <a href={self.href()} aria-current={current.then_some("page")}>{label}</a> }
    }
}

/// While a sheet covers a phone's screen, Back closes it, and does not leave the site.
#[hook]
pub fn use_back_to_close(open: bool, close: Callback<()>) {
    use_effect_with(open, move |&open| {
        let history = browser::window().history().ok().filter(|_| open && browser::is_narrow());
        let mark = js_sys::Math::random();
        let listener = history.as_ref().map(|history| {
            let _ = history.push_state(&mark.into(), "");
            let history = history.clone();
            // Going back from a sheet above this one lands on this one's mark.
            browser::listen("popstate", move |_: &Event| {
                if history.state().ok().and_then(|state| state.as_f64()) != Some(mark) {
                    close.emit(());
                }
            })
        });
        move || {
            drop(listener);
            if let Some(history) = history.filter(|history| history.state().is_ok_and(|state| state == mark)) {
                let _ = history.back();
            }
        }
    });
}
