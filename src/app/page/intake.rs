//! How text comes in: the paste box, chosen and dropped files, and the examples.

use yew::prelude::*;

use super::analysing::Busy;
use super::store::Slot;
use super::widgets::{button, file_button};
use super::{App, View, browser};
use crate::app::channel::Channel;
use crate::app::describe;
use crate::app::protocol::{Failure, File, Packed, Request};
use crate::glossary::Project;
use crate::input::{InputError, MAX_FILE_BYTES, Source};

const EXAMPLES: [(&str, &str, &str); 3] = [
    ("飞行原理", "Flight", include_str!("../../../www/examples/flight.txt")),
    ("计算机网络", "Networks", include_str!("../../../www/examples/networks.txt")),
    ("細胞（繁體）", "Cells (Traditional)", include_str!("../../../www/examples/cells.txt")),
];
pub const ACCEPTED: &str = ".txt,.md,.markdown,.html,.htm,.docx,.pdf,.shuyu,text/*";

enum Opened {
    Text(Source),
    Project(Project),
}

pub async fn contents(file: &web_sys::File) -> Result<File, Failure> {
    if file.size() > MAX_FILE_BYTES as f64 {
        return Err(Failure::Input(InputError::FileTooLarge));
    }
    let bytes = browser::bytes(file).await.map_err(|error| Failure::Input(InputError::Damaged(describe(&error))))?;
    Ok(File { name: file.name(), bytes })
}

async fn read(engine: Channel, file: web_sys::File) -> Result<Opened, Failure> {
    let file = contents(&file).await?;
    if Project::is_file_name(&file.name) {
        return Project::from_json(&String::from_utf8_lossy(&file.bytes))
            .map(Opened::Project)
            .map_err(Failure::Project);
    }
    engine.call(&Request::Read(file)).await.map(|Packed(source)| Opened::Text(source))
}

impl App {
    /// With `add`, the files join the open project's.
    pub(super) fn choose(&mut self, files: Vec<web_sys::File>, add: bool) {
        if !files.is_empty() {
            self.notices.clear();
            let sources =
                self.work.as_ref().filter(|_| add).map(|work| work.project.sources.clone()).unwrap_or_default();
            self.begin(None);
            self.read_next(files.into_iter(), sources.len(), sources, None);
        }
    }

    /// One file at a time, each with a live engine, so that a bad one costs no other.
    fn read_next(
        &mut self,
        mut files: std::vec::IntoIter<web_sys::File>,
        kept: usize,
        mut sources: Vec<Source>,
        mut saved: Option<Project>,
    ) {
        self.engine.busy = None;
        let Some(file) = files.next() else {
            match saved {
                Some(saved) => {
                    self.open(Project { sources: [sources, saved.sources].concat(), ..saved }, Slot::fresh())
                }
                None if sources.len() > kept => self.analyse(sources),
                None => {}
            }
            return;
        };
        let (name, job) = (file.name(), self.begin(Some(Busy::Reading(file.name()))));
        self.when(read(self.engine.channel.clone(), file), move |app, opened| {
            match opened {
                _ if app.engine.job != job => return,
                Ok(Opened::Text(source)) => sources.push(source),
                Ok(Opened::Project(project)) => saved = Some(project),
                Err(failure) => app.fail(&name, &failure),
            }
            app.read_next(files, kept, sources, saved);
        });
    }

    /// New text makes a new project, so nothing is overwritten. If it revises the open one, the edits come along.
    fn analyse(&mut self, sources: Vec<Source>) {
        self.panels.open = None;
        if self.view == View::Compare {
            self.go(View::Glossary);
        }
        match &self.work {
            Some(work) if work.project.sources == sources => {}
            Some(work) => self.open(work.project.followed_by(sources), Slot::fresh()),
            None => self.open(Project { sources, ..Project::default() }, Slot::fresh()),
        }
    }

    fn analyse_pasted(&mut self, text: &str) {
        self.notices.clear();
        match Source::plain("", text).checked() {
            Ok(source) => self.analyse(vec![source]),
            Err(InputError::Empty) => self.tell(
                true,
                ["请先粘贴一段文本，或选择文件。", "Paste some text first, or choose a file."].map(str::to_owned),
            ),
            Err(error) => self.fail("", &Failure::Input(error)),
        }
    }
}

pub fn listen_for_drops(app: &App) {
    let listen = |name: &str, handler: fn(&mut App, DragEvent)| {
        let callback = app.on(handler);
        let with_files = move |event: DragEvent| {
            if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
                event.prevent_default();
                callback.emit(event);
            }
        };
        browser::listen(name, with_files.into());
    };
    listen("dragover", |app, _| app.dragging = true);
    listen("dragleave", |app, event| app.dragging = event.related_target().is_some());
    listen("drop", |app, event| {
        app.dragging = false;
        app.choose(browser::files(event.data_transfer().and_then(|data| data.files())), false);
    });
}

/// Large when nothing is open, and one line after.
pub fn view(app: &App) -> Html {
    let analyse = |app: &mut App| {
        app.analyse_pasted(&browser::find("#paste").map(|paste| browser::value_of(&paste)).unwrap_or_default())
    };
    let example = |(chinese, english, text): (&'static str, &'static str, &'static str)| {
        let press = move |app: &mut App| {
            browser::find("#paste").iter().for_each(|paste| browser::set_value(paste, text));
            app.analyse_pasted(text);
        };
        button("chip", app.t(chinese, english), app.click(press))
    };
    let shortcut = app.on(move |app, event: KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            analyse(app);
        }
    });
    html! {
        <section class="intake" aria-label={app.t("输入", "Input")}>
            <textarea id="paste" data-testid="text" lang="zh" spellcheck="false" onkeydown={shortcut}
                aria-label={app.t("要分析的文本", "Text to analyse")}
                placeholder={app.t("在这里粘贴文本，或把文件拖进来", "Paste text here, or drop files")} />
            <div class="row">
                <button class="primary" data-testid="analyze" onclick={app.click(analyse)}>{app.t("分析", "Analyse")}</button>
                {file_button(app.t("选择文件", "Choose files"), ACCEPTED, app.on(|app, event| app.choose(browser::chosen_files(&event), false)))}
                <span class="examples"><span class="muted">{app.t("或试试示例：", "Or try an example:")}</span>{for EXAMPLES.map(example)}</span>
            </div>
        </section>
    }
}
