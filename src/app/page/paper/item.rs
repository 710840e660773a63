//! One question of the paper: its wording, its answers, and what to do if its entry has changed.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use crate::app::page::browser;
use crate::app::page::context::{Page, Shared};
use crate::app::page::controls::{TextBox, valued};
use crate::app::page::meaning::meaning;
use crate::app::page::task::Tasks;
use crate::app::page::widgets::{button, field, group, icon, slots, text, toggle};
use crate::app::protocol::RenewQuestion;
use crate::input::Corpus;
use crate::messages::{Message, msg};
use crate::work::glossary::{Glossary, Listing};
use crate::work::quiz::{BLANK, Item, Kind, Paper, PaperChange, QuestionChange, Standing};
use crate::workspace::{Action, Edit, Notice};

/// Once it has been drawn. It is the last of its kind.
pub fn focus_newest(kind: Kind) {
    Timeout::new(0, move || browser::focus(&format!("[data-last-of='{}'] textarea", kind as usize))).forget();
}

pub struct ItemView<'a> {
    pub page: &'a Page,
    pub corpus: &'a Shared<Corpus>,
    pub glossary: &'a Shared<Glossary>,
    pub tasks: &'a Tasks,
    pub paper: &'a Paper,
    pub at: usize,
    pub standing: Standing,
}

fn edit(at: usize, change: QuestionChange) -> Edit {
    Edit::Paper(PaperChange::Question(at, change))
}

impl ItemView<'_> {
    fn item(&self) -> &Item {
        &self.paper.items[self.at]
    }

    fn click(&self, change: QuestionChange) -> Callback<MouseEvent> {
        self.page.click_to_edit(edit(self.at, change))
    }

    fn typing(&self, change: impl Fn(String) -> QuestionChange + 'static) -> Callback<String> {
        let at = self.at;
        self.page.on(move |page, typed| page.edit(edit(at, change(typed))))
    }

    fn typing_choice(&self, choice: usize) -> Callback<String> {
        let (at, question) = (self.at, self.item().question.clone());
        self.page.on(move |page, typed: String| match question.has_other_choice(choice, typed.trim()) {
            true => page.act(Action::Tell(Notice::ChoiceRepeated)),
            false => page.edit(edit(at, QuestionChange::TypeChoice(choice, typed))),
        })
    }

    fn is_alike(&self, other: usize) -> bool {
        self.paper.items.get(other).is_some_and(|other| other.kind == self.item().kind)
    }

    fn tools(&self) -> Html {
        let (page, at) = (self.page, self.at);
        let exchange = |other: usize| self.is_alike(other).then(|| self.click(QuestionChange::ExchangeWith(other)));
        let tools = vec![
            text("strong", "", &format!("{}. {}", at + 1, page.say(self.item().kind.name()))),
            text("span", "muted grow", if self.item().is_hers { page.say(msg::HERS) } else { "" }),
            icon("↑", page.say(msg::MOVE_UP), exchange(at.wrapping_sub(1))),
            icon("↓", page.say(msg::MOVE_DOWN), exchange(at + 1)),
            icon("✕", page.say(msg::DROP_THIS_QUESTION), Some(self.click(QuestionChange::Drop))),
        ];
        group("div", "row", tools)
    }

    fn renew(&self) -> Callback<MouseEvent> {
        let (corpus, glossary, tasks, at) = (self.corpus.clone(), self.glossary.clone(), self.tasks.clone(), self.at);
        let earlier = Box::new(self.item().question.clone());
        self.page.on(move |page, _| {
            let (page, request) =
                (page.clone(), RenewQuestion { listing: Listing::new(&corpus, &glossary), earlier: earlier.clone() });
            tasks.start(String::new(), async move || {
                match page.engine.ask(request.clone()).await? {
                    Some(question) => page.edit(edit(at, QuestionChange::Renew(question.into()))),
                    None => page.act(Action::Tell(Notice::CannotRenew)),
                }
                Ok(())
            });
        })
    }

    fn flag(&self) -> Option<Html> {
        let (page, item, warning) = (self.page, self.item(), self.standing.warning()?);
        let renew = (self.standing == Standing::Changed).then(|| {
            button("", page.say(if item.is_hers { msg::RENEW_OWN_QUESTION } else { msg::RENEW_QUESTION }), self.renew())
        });
        let keep = self.standing.is_printed().then(|| {
            button(
                "",
                page.say(msg::KEEP_QUESTION),
                self.click(QuestionChange::Keep(item.current_basis(self.glossary))),
            )
        });
        Some(group(
            "div",
            "row aside warning flag",
            vec![text("span", "grow", page.say(warning)), slots([renew, keep])],
        ))
    }

    fn text_area(&self, label: Message, value: &str, rows: usize, change: fn(String) -> QuestionChange) -> Html {
        let oninput = valued::<InputEvent>(&self.typing(change));
        field(
            self.page.say(label),
            html! { <textarea lang="zh" rows={rows.to_string()} value={value.to_owned()} {oninput} /> },
        )
    }

    fn choice(&self, (at, name): (usize, &String)) -> Html {
        let (page, item, letter) = (self.page, self.item(), char::from(b'A' + at as u8));
        let (is_right, commit) = (item.right_choice() == Some(at), self.typing_choice(at));
        let swap =
            (!is_right && !item.question.spares.is_empty()).then(|| self.click(QuestionChange::Swap(name.clone())));
        html! {
            <div class="row choice">
                {toggle("accept", &letter.to_string(), Some(page.say(msg::MARK_RIGHT)), is_right, self.click(QuestionChange::MarkRight(at)))}
                <label class="grow">
                    {text("span", "hidden", &page.fill(msg::CHOICE_LETTER, &[&letter]))}
                    <TextBox id="" rows=1 value={name.clone()} {commit} live=false />
                </label>
                {icon("↻", page.say(msg::SWAP_THIS_WRONG_ANSWER), swap)}
            </div>
        }
    }

    /// The terms that its blank may hold, the statement that results, and its key.
    fn statement(&self) -> Html {
        let (page, item) = (self.page, self.item());
        let claim = |name: &String| {
            let (pressed, onclick) =
                ((*name == item.claim).to_string(), self.click(QuestionChange::Claim(name.clone())));
            html! { <button class="chip" lang="zh" title={page.say(msg::PUT_IN_STATEMENT)} aria-pressed={pressed} {onclick}>{name}</button> }
        };
        let verdict = |(is_true, label): (bool, Message)| {
            toggle(
                "",
                page.say(label),
                None,
                item.has_key() && item.is_true() == is_true,
                self.click(QuestionChange::Verdict(is_true)),
            )
        };
        let verdicts = group("div", "segments", [(true, msg::TRUE), (false, msg::FALSE)].map(verdict).into());
        let has_blank = item.wording().contains(BLANK);
        slots([
            has_blank.then(|| group("div", "row", item.question.choices.iter().map(claim).collect())),
            has_blank.then(|| meaning("muted", &item.asked())),
            Some(group("div", "row", vec![text("span", "muted", page.say(msg::ANSWER)), verdicts])),
        ])
    }

    pub fn view(&self) -> Html {
        let (page, item) = (self.page, self.item());
        let answers = match item.kind {
            Kind::Choice => group(
                "div",
                "own-choices",
                item.question.choices.iter().enumerate().map(|it| self.choice(it)).collect(),
            ),
            Kind::TrueOrFalse => self.statement(),
            Kind::Explain | Kind::Short => self.text_area(msg::MODEL_ANSWER, item.answer(), 3, QuestionChange::Answer),
            Kind::Blank | Kind::Matching => {
                let (value, commit) = (item.answer().to_owned(), self.typing(QuestionChange::Answer));
                field(page.say(msg::ANSWER), html! { <TextBox id="" rows=1 {value} {commit} live=false /> })
            }
        };
        let wording = self.text_area(
            msg::STEM,
            item.wording(),
            if item.kind.is_written_out() { 1 } else { 2 },
            QuestionChange::Reword,
        );
        let last_of = (!self.is_alike(self.at + 1)).then(|| (item.kind as usize).to_string());
        // The flag is last, so that no box moves when typing in it makes the flag go.
        html! { <li class="card stack" data-last-of={last_of}>{self.tools()}{wording}{answers}{slots([self.flag()])}</li> }
    }
}
