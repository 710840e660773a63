//! The page. One component holds all state. Each view is a module with its share of that state, a `view` that draws
//! it, and a `want` that asks the engine for what it lacks. An event is a closure that changes the state.

mod analysing;
mod browser;
mod compare;
mod editing;
mod intake;
mod keys;
mod lab;
mod map;
mod panels;
mod remote;
mod review;
mod saving;
mod shell;
mod store;
mod study;
mod widgets;
mod words;

use yew::html::Scope;
use yew::prelude::*;

use self::analysing::{Engine, Work};
use crate::export::Language;

pub fn start() {
    console_error_panic_hook::set_once();
    let root = browser::document().get_element_by_id("app").expect("index.html has the element");
    root.set_inner_html("");
    yew::Renderer::<App>::with_root(root).render();
}

#[derive(Clone, Copy, PartialEq)]
enum View {
    Glossary,
    Map,
    Study,
    Compare,
    Lab(lab::Topic),
}

impl View {
    const ROUTES: [(Self, &str); 8] = [
        (Self::Glossary, "#glossary"),
        (Self::Map, "#map"),
        (Self::Study, "#study"),
        (Self::Compare, "#compare"),
        (Self::Lab(lab::Topic::Terms), "#lab/terms"),
        (Self::Lab(lab::Topic::Definitions), "#lab/definitions"),
        (Self::Lab(lab::Topic::Coreference), "#lab/coreference"),
        (Self::Lab(lab::Topic::Relatedness), "#lab/relatedness"),
    ];

    fn href(self) -> &'static str {
        Self::ROUTES.iter().find(|route| route.0 == self).map_or("#", |route| route.1)
    }

    fn current() -> Self {
        let hash = browser::window().location().hash().unwrap_or_default();
        Self::ROUTES.iter().find(|route| route.1 == hash).map_or(Self::Glossary, |route| route.0)
    }
}

/// A message for the user, in both languages so that the switch translates it.
#[derive(PartialEq)]
struct Notice {
    text: [String; 2],
    error: bool,
}

type Change = Box<dyn FnOnce(&mut App)>;
type Handler<E> = std::rc::Rc<dyn Fn(&mut App, E)>;

struct App {
    link: Scope<Self>,
    language: Language,
    view: View,
    notices: Vec<Notice>,
    /// What to do once the next drawing is on the page.
    afterwards: Vec<Box<dyn FnOnce()>>,
    engine: Engine,
    work: Option<Work>,
    saving: saving::Saving,
    dragging: bool,
    panels: panels::Panels,
    review: review::Review,
    map: map::MapView,
    study: study::Study,
    compare: compare::Compare,
    lab: lab::Lab,
}

impl App {
    fn t(&self, chinese: &'static str, english: &'static str) -> &'static str {
        self.language.pick(chinese, english)
    }

    fn on<E: 'static>(&self, change: impl Fn(&mut Self, E) + 'static) -> Callback<E> {
        self.on_boxed(std::rc::Rc::new(change))
    }

    /// Apart from [`Self::on`], so that its code is made once for each type of event and not for each handler.
    #[inline(never)]
    fn on_boxed<E: 'static>(&self, change: Handler<E>) -> Callback<E> {
        self.link.callback(move |event| {
            let change = change.clone();
            Box::new(move |app: &mut Self| change(app, event)) as Change
        })
    }

    /// The control's value is read at once. By the time that the change runs, a drawing may have replaced it.
    fn typed<E: AsRef<Event> + 'static>(&self, change: impl Fn(&mut Self, String) + 'static) -> Callback<E> {
        self.on(change).reform(|event: E| browser::value(event.as_ref()))
    }

    fn click(&self, change: impl Fn(&mut Self) + 'static) -> Callback<MouseEvent> {
        self.on(move |app, _| change(app))
    }

    fn when<T: 'static>(&self, future: impl Future<Output = T> + 'static, then: impl FnOnce(&mut Self, T) + 'static) {
        let change: std::pin::Pin<Box<dyn Future<Output = Change>>> = Box::pin(async {
            let value = future.await;
            Box::new(|app: &mut Self| then(app, value)) as Change
        });
        self.link.send_future(change);
    }

    fn tell(&mut self, error: bool, text: [String; 2]) {
        let notice = Notice { text, error };
        self.notices.retain(|other| *other != notice);
        self.notices.push(notice);
    }

    fn arrive(&mut self, view: View) {
        if std::mem::replace(&mut self.view, view) != view {
            self.review.list.redrawn();
            self.afterwards.push(Box::new(review::scroll_to_target));
        }
    }

    fn go(&mut self, view: View) {
        self.arrive(view);
        // The address only has to follow; a browser that refuses loses nothing but the bookmark.
        let _ = browser::window().location().set_hash(view.href());
    }

    /// Brings the engine, the store and the view in line with the state, after every change to it.
    fn want(&mut self) {
        analysing::want(self);
        saving::want(self);
        panels::want(self);
        match self.view {
            View::Glossary => review::want(self),
            View::Map => map::want(self),
            View::Study => study::want(self),
            View::Compare => compare::want(self),
            View::Lab(topic) => lab::want(self, topic),
        }
    }
}

impl Component for App {
    type Message = Change;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        let mut app = Self {
            engine: Engine::start(&link),
            link,
            language: shell::preferred_language(),
            view: View::current(),
            notices: Vec::new(),
            afterwards: Vec::new(),
            work: None,
            saving: Default::default(),
            dragging: false,
            panels: Default::default(),
            review: Default::default(),
            map: Default::default(),
            study: Default::default(),
            compare: Default::default(),
            lab: Default::default(),
        };
        browser::listen("hashchange", app.on(|app, _: Event| app.arrive(View::current())));
        browser::listen("online", app.on(|app, _: Event| app.retry()));
        browser::listen("keydown", keys::listener(&app));
        intake::listen_for_drops(&app);
        review::listen_for_selections(&app);
        saving::restore(&mut app);
        app
    }

    fn update(&mut self, _: &Context<Self>, change: Change) -> bool {
        change(self);
        self.want();
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        shell::view(self)
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.afterwards.drain(..).for_each(|action| action());
    }
}
