//! The export panel.

use yew::prelude::*;

use super::Panel;
use crate::app::page::Signal;
use crate::app::page::context::{Page, Shared, State, shared, use_lasting_state, use_page};
use crate::app::page::controls::{TextBox, choice};
use crate::app::page::notices;
use crate::app::page::scope::ScopeControls;
use crate::app::page::widgets::{field, group, slots, text, toggle};
use crate::export::{self, Arrangement, Choices, Format};
use crate::input::Corpus;
use crate::messages::{Message, msg};
use crate::work::glossary::Glossary;
use crate::work::project::Project;
use crate::workspace::{Action, Edit};

/// A format, its name and a note.
type Offered = (Format, Message, Message);

const FORMATS: [(Message, &[Offered]); 3] = [
    (
        msg::FOR_STUDENTS,
        &[
            (Format::Handout, msg::HANDOUT, msg::HANDOUT_NOTE),
            (Format::Docx, msg::WORD_HANDOUT, msg::WORD_HANDOUT_NOTE),
            (Format::Index, msg::INDEX, msg::INDEX_NOTE),
            (Format::Edition, msg::READING_EDITION, msg::READING_EDITION_NOTE),
            (Format::Practice, msg::PRACTICE_PAGE, msg::PRACTICE_PAGE_NOTE),
            (Format::Anki, msg::ANKI, msg::ANKI_NOTE),
        ],
    ),
    (
        msg::QUESTIONS,
        &[
            (Format::Quiz, msg::QUIZ_SHEET, msg::QUIZ_SHEET_NOTE),
            (Format::QuizDocx, msg::WORD_PAPER, msg::WORD_PAPER_NOTE),
            (Format::Gift, msg::MOODLE_GIFT, msg::FOR_MOODLE_QUESTION_BANK),
            (Format::Chaoxing, msg::CHAOXING, msg::CHAOXING_NOTE),
            (Format::Wenjuanxing, msg::WENJUANXING, msg::WENJUANXING_NOTE),
            (Format::QuizText, msg::QUESTIONS_AS_TEXT, msg::QUIZ_TEXT_NOTE),
            (Format::QuizXlsx, msg::QUESTIONS_AS_A_TABLE, msg::QUIZ_TABLE_NOTE),
        ],
    ),
    (
        msg::DATA,
        &[
            (Format::Xlsx, msg::EXCEL, msg::AN_XLSX_SPREADSHEET),
            (Format::Csv, msg::CSV, msg::OPENS_CORRECTLY_IN_EXCEL),
            (Format::Tbx, msg::TBX_BASIC, msg::TBX_NOTE),
            (Format::Tbx2019, msg::TBX_2019, msg::TBX_2019_NOTE),
            (Format::Markdown, msg::MARKDOWN, msg::MARKDOWN_NOTE),
            (Format::Json, msg::JSON, msg::EVERYTHING_FOUND_WITH_OFFSETS),
        ],
    ),
];

fn option(name: &str, note: &str, onclick: Option<Callback<MouseEvent>>) -> Html {
    html! { <button class="option" disabled={onclick.is_none()} {onclick}>{text("strong", "", name)}{text("span", "muted", note)}</button> }
}

fn details(page: &Page, wishes: &State<Choices>, project: &Project) -> Html {
    let choices = *wishes.get();
    let orders = page.say_all(&[msg::AS_IN_THE_TEXT, msg::BY_SECTION, msg::BY_PINYIN]);
    let scripts = page.say_all(&[msg::AS_THE_TEXT_IS, msg::SIMPLIFIED_ZH_CN, msg::TRADITIONAL_ZH_TW]);
    let switch = |label: Message, is_on: bool, flip: fn(&mut Choices)| {
        toggle("chip", page.say(label), None, is_on, wishes.click(flip))
    };
    let switches = vec![
        switch(msg::SOURCES, !choices.hides_sources, |choices| choices.hides_sources ^= true),
        switch(msg::SEE_ALSO, !choices.hides_related, |choices| choices.hides_related ^= true),
        switch(msg::TWO_COLUMNS, choices.has_two_columns, |choices| choices.has_two_columns ^= true),
        switch(msg::SPEAKERS_NOTES, choices.shows_notes, |choices| choices.shows_notes ^= true),
        switch(msg::PAPER_B, choices.is_paper_b, |choices| choices.is_paper_b ^= true),
    ];
    let arrange = |choices: &mut Choices, at: usize| {
        choices.arrangement = [Arrangement::Text, Arrangement::Section, Arrangement::Pinyin][at]
    };
    let rename = page.on(|page, name| page.edit(Edit::Name(name)));
    let parts = vec![
        field(
            page.say(msg::TITLE),
            html! { <TextBox id="title" rows=1 value={project.name.clone()} commit={rename} live=true /> },
        ),
        choice(page.say(msg::ORDER_OF_THE_HANDOUT), &orders, choices.arrangement as usize, wishes.on(arrange)),
        choice(
            page.say(msg::SCRIPT),
            &scripts,
            choices.traditional.map_or(0, |is| 1 + usize::from(is)),
            wishes.on(|choices, at: usize| choices.traditional = (at > 0).then_some(at == 2)),
        ),
        group("div", "row", switches),
    ];
    html! { <details><summary>{page.say(msg::TITLE_AND_LAYOUT)}</summary>{group("div", "stack", parts)}</details> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub project: Shared<Project>,
    pub under_way: Vec<Format>,
    /// Whether the ranked terms and the chains, which JSON and the edition hold, are known yet.
    pub is_surveyed: bool,
    pub is_draft: bool,
    /// How many a TMX file would hold.
    pub sentence_pairs: usize,
}

#[function_component]
pub fn Exports(Props { corpus, glossary, project, under_way, is_surveyed, is_draft, sentence_pairs }: &Props) -> Html {
    let (page, wishes) = (use_page(), use_lasting_state::<Choices>());
    let choices = Choices { language: page.language(), ..*wishes.get() };
    let counts = use_memo((glossary.clone(), shared(&project.paper)), |(glossary, paper)| {
        export::Counts::new(corpus, glossary, paper)
    });
    let format = |&(format, name, note): &Offered| {
        let (count, is_busy) = (counts.of(format), under_way.contains(&format));
        let is_early = format.needs_survey() && !is_surveyed;
        let note = match (is_busy, is_early) {
            (true, _) => msg::LOOKING_UP_RELATED_TERMS,
            (_, true) => msg::RESOLVING_PRONOUNS,
            _ => note,
        };
        let holds = page.fill(if format.is_questions() { msg::HOLDS_QUESTIONS } else { msg::HOLDS_ENTRIES }, &[&count]);
        let is_offered = !is_busy && !is_early && (count > 0 || matches!(format, Format::Json | Format::Edition));
        let offered = option(
            page.say(name),
            &format!("{holds} · {}", page.say(note)),
            is_offered.then(|| page.click(Action::Export(Choices { format, ..choices }))),
        );
        let whole_text = (format == Format::Edition).then(|| page.say(msg::HOLDS_THE_WHOLE_TEXT).to_owned());
        let is_for_students = matches!(format, Format::Edition | Format::Practice);
        let notes = is_for_students.then(|| export::defined_backstage(corpus, glossary, page.locale)).flatten();
        let [whole_text, notes] = [whole_text, notes].map(|caution| Some(text("p", "caution", &caution?)));
        slots([Some(offered), whole_text, notes])
    };
    // Always there and one line high, so that no button moves when the reading ends.
    let stage = match is_draft {
        true => text("p", "stage warning", page.say(msg::EXPORTS_DRAFT)),
        false => text("p", "stage muted", page.say(msg::READ_CLOSELY)),
    };
    let mut parts = vec![
        notices::inside_wechat(&page).unwrap_or_default(),
        stage,
        ScopeControls { page: &page, corpus, coverage: &glossary.coverage }.view(),
        details(&page, &wishes, project),
    ];
    for (heading, formats) in FORMATS {
        parts.push(text("h3", "", page.say(heading)));
        parts.extend(formats.iter().map(format));
    }
    if !project.termbase.is_empty() {
        let flip = wishes.click(|choices| choices.hides_other_terms ^= true);
        parts.push(group(
            "div",
            "row",
            vec![toggle("chip", page.say(msg::REST_OF_TERMBASE), None, !choices.hides_other_terms, flip)],
        ));
    }
    if project.settings.is_translated {
        let export =
            (*sentence_pairs > 0).then(|| page.click(Action::Export(Choices { format: Format::Tmx, ..choices })));
        let check = page.send.reform(|_| Signal::Show(Some(Panel::Check)));
        parts.push(option(page.say(msg::TMX), &page.fill(msg::TMX_NOTE, &[sentence_pairs]), export));
        parts.push(option(page.say(msg::TRANSLATION_CHECK), page.say(msg::CHECK_NOTE), Some(check)));
    }
    let save = page.click(Action::ExportProject { language: page.language() });
    parts.push(option(page.say(msg::PROJECT_FILE), page.say(msg::PROJECT_FILE_NOTE), Some(save)));
    group("div", "stack", parts)
}
