//! The page. [`App`] holds the workspace and carries out its effects. Each view is a component with its own view
//! state, which is given the data that it draws and sends actions back.

mod address;
mod browser;
mod chosen;
mod compare;
mod context;
mod controls;
mod effects;
mod engine;
mod figures;
mod guide;
mod intake;
mod keys;
mod lab;
mod landing;
mod map;
mod meaning;
mod notices;
mod panels;
mod paper;
mod read;
mod reply;
mod review;
mod route;
mod scans;
mod scope;
mod service_worker;
mod shell;
mod speech;
mod store;
mod study;
mod task;
mod typed;
mod undo;
mod widgets;
mod words;

use futures::FutureExt;
use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use yew::prelude::*;

use self::chosen::Chosen;
use self::context::{Page, ViewStates};
use self::effects::Effects;
use self::engine::Engine;
use self::landing::Landing;
use self::notices::Download;
use self::panels::Panel;
use self::route::View;
use self::shell::Shown;
use self::speech::Speech;
use crate::app::channel::News;
use crate::workspace::{Action, Placement, Side, Workspace};

pub fn start() {
    console_error_panic_hook::set_once();
    wasm_bindgen_futures::spawn_local(async {
        let landing = Landing::find().await;
        yew::Renderer::<App>::with_root_and_props(landing.root.clone().into(), landing).render();
    });
}

/// What a component tells the app.
enum Signal {
    Act(Action),
    Choose {
        files: Vec<Chosen>,
        placement: Placement,
    },
    /// Undo or redo, of what the view on show edits.
    Step(fn(Side) -> Action),
    Hear(News),
    Redraw,
    Arrive(View),
    Show(Option<Panel>),
    /// Over an open text, shows the paste box or puts it away.
    ShowIntake(bool),
    Speak(Speech),
}

struct App {
    workspace: Workspace,
    effects: Effects,
    page: Page,
    shown: Shown,
    download: Download,
    listeners: Vec<EventListener>,
}

impl App {
    fn act(&mut self, action: Action) {
        match &action {
            Action::Retry => self.page.attempt += 1,
            Action::Delete(id) => self.effects.deleted_by_her.push(id.clone()),
            Action::Paste(_)
            | Action::Choose { placement: Placement::Open, .. }
            | Action::OpenSaved(_)
            | Action::NewText => {
                (self.shown.panel, self.shown.intake) = (None, false);
                if !self.shown.view.needs_text() {
                    View::Glossary.go();
                }
            }
            _ => {}
        }
        for effect in self.workspace.act(action) {
            self.effects.carry_out(effect);
        }
        let text = self.workspace.work.as_ref().map(|work| work.text);
        if self.page.text != text {
            (self.page.text, self.page.view_states) = (text, ViewStates::default());
        }
        self.speak(self.page.speech);
    }

    fn speak(&mut self, speech: Speech) {
        let locale = speech.locale(self.workspace.work.as_ref().map(|work| work.analysis.is_traditional));
        if locale != self.page.locale {
            browser::mark_root("lang", locale.tag());
        }
        (self.page.speech, self.page.locale) = (speech, locale);
    }
}

impl Component for App {
    type Message = Signal;
    type Properties = Landing;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link();
        let (act, send) = (link.callback(Signal::Act), link.callback(|message| message));
        let engine = Engine::start(link.callback(Signal::Hear));
        let asking = link.clone();
        let warn = move |event: &Event| {
            if browser::has_uncommitted_typing()
                || asking.get_component().is_some_and(|app| app.workspace.would_lose_work())
            {
                event.prevent_default();
            }
        };
        let (arrive, retry) = (send.clone(), act.clone());
        let mut listeners = vec![
            browser::listen("hashchange", move |_: &Event| arrive.emit(Signal::Arrive(View::current()))),
            browser::listen("online", move |_: &Event| retry.emit(Action::Retry)),
            browser::listen("beforeunload", warn),
            keys::listen_everywhere(send.clone()),
        ];
        listeners.extend(["focusout", "pointerdown"].map(|event| {
            let act = act.clone();
            browser::listen(event, move |_: &Event| act.emit(Action::EndStep))
        }));
        listeners.extend(shell::follow_theme());
        let page = Page::new(Speech::recalled(), engine.clone(), send);
        let mut app = Self {
            workspace: Workspace::new(format!(
                "{:x}-{:x}",
                js_sys::Date::now() as u64,
                (js_sys::Math::random() * 1e9) as u32
            )),
            effects: Effects::new(engine, page.scans.clone(), page.figures.clone(), act),
            page,
            shown: Shown { view: View::current(), panel: None, intake: typed::is_waiting() },
            download: Download::default(),
            listeners,
        };
        browser::mark_root("lang", app.page.tag());
        app.act(Action::Start { last: browser::recall("project").filter(|id| !id.is_empty()) });
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Signal) -> bool {
        match message {
            Signal::Act(Action::EndStep) => {
                self.act(Action::EndStep);
                return false;
            }
            // Joining a book's chapters and drawing its glossary are a task each.
            Signal::Act(action @ Action::ReadClosely(..)) => {
                self.act(action);
                context.link().send_future(TimeoutFuture::new(0).map(|()| Signal::Redraw));
                return false;
            }
            Signal::Act(action) => self.act(action),
            Signal::Choose { files, placement } => {
                if !files.is_empty() {
                    let files = self.effects.hold(files);
                    self.act(Action::Choose { files, placement });
                }
            }
            Signal::Hear(News::Died) => self.act(Action::EngineLost),
            Signal::Hear(News::Arrived(bytes)) => {
                let before = std::mem::replace(&mut self.download, Download::of(bytes));
                return before != self.download && self.workspace.busy().is_some();
            }
            Signal::Redraw => {}
            Signal::Arrive(view) => self.shown.view = view,
            Signal::Show(panel) => (self.shown.panel, self.shown.intake) = (panel, false),
            Signal::ShowIntake(is_shown) => (self.shown.panel, self.shown.intake) = (None, is_shown),
            Signal::Speak(speech) => {
                speech.remember();
                self.speak(speech);
            }
            Signal::Step(action) => {
                self.act(action(if self.shown.view == View::Paper { Side::Paper } else { Side::Glossary }))
            }
        }
        true
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if is_first {
            self.listeners.push(context.props().hand_over(self.page.send.clone()));
        }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! {
            <ContextProvider<Page> context={self.page.clone()}>
                {shell::view(&self.page, &self.workspace, self.shown, self.download)}
            </ContextProvider<Page>>
        }
    }
}
