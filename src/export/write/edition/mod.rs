//! The students' page: each chapter's text, glossary, cards and quiz. The practice page is the same without the text.
//!
//! It needs no server, and may ask none for anything. The text and the glossaries are plain HTML, so they can be read
//! where no script runs, as in a phone's preview of a file. www/edition/ adds the rest.

mod blocks;
mod entries;
mod script_data;
mod tables;
mod words;

use self::blocks::{ChapterText, Heading};
use self::entries::Entries;
use self::words::Words;
use super::{Contents, escape};
use crate::input::Corpus;
use crate::input::chapters::Chapter;
use crate::messages::{Message, msg};

/// Every file of the folder, in the order of their names: the app's policy allows this script by the hash of just that.
const SCRIPT: &str = concat!(
    include_str!("../../../../www/edition/elements.js"),
    include_str!("../../../../www/edition/meaning.js"),
    include_str!("../../../../www/edition/places.js"),
    include_str!("../../../../www/edition/progress.js"),
    include_str!("../../../../www/edition/questions.js"),
    include_str!("../../../../www/edition/rounds.js"),
    include_str!("../../../../www/edition/search.js"),
    include_str!("../../../../www/edition/start.js"),
);
const STYLE: &str = include_str!("../../../../www/styles/edition.css");
/// The contents list a chapter's headings down to this level, where its own title has 2.
const DEEPEST_LISTED: usize = 4;

/// One chapter, as it stands in the page and in its contents.
struct Article {
    html: String,
    listed: String,
}

fn link(id: &str, label: &str) -> String {
    format!("<a href=\"#{id}\">{}</a>", escape(label))
}

fn article(contents: &Contents, entries: &Entries, words: Option<&Words>, at: usize, chapter: &Chapter) -> Article {
    let (id, title) = (format!("c{at}"), contents.order.listing.coverage.title_of(at, contents.locale));
    let text = words.map(|words| blocks::write(contents, words, chapter)).unwrap_or_default();
    let ChapterText { html: text, mut headings } = text;
    let (glossary, tag) = (entries.of_chapter(at), contents.chinese_tag());
    let mut html = format!("<article id=\"{id}\">\n<h2 lang=\"{tag}\">{}</h2>\n", escape(&title));
    if words.is_some() {
        html += &format!("<p class=\"note legend\">{}</p>\n", contents.locale.say(msg::HOW_TO_READ));
        html += &format!("<div class=\"text\" lang=\"{tag}\">\n{text}</div>\n");
    }
    if glossary.is_empty() && words.is_none() {
        return Article { html: String::new(), listed: String::new() };
    } else if !glossary.is_empty() {
        let name = contents.locale.say(msg::TERMS_OF_THE_CHAPTER);
        html += &format!("<div class=\"study\" id=\"{id}-terms\">\n<h3>{name}</h3>\n<dl>\n{glossary}</dl>\n</div>\n");
        headings.extend(words.map(|_| Heading { id: format!("{id}-terms"), level: 3, title: name.to_owned() }));
    }
    let item = |it: &Heading| format!("<li class=\"level{}\">{}</li>", it.level, link(&it.id, &it.title));
    let inner: String = headings.iter().filter(|heading| heading.level <= DEEPEST_LISTED).map(item).collect();
    let inner = if inner.is_empty() { inner } else { format!("<ul>{inner}</ul>") };
    Article { html: html + "</article>\n", listed: format!("<li>{}{inner}</li>\n", link(&id, &title)) }
}

/// `corpus` is `None` for the practice page.
pub(super) fn write(contents: &Contents, corpus: Option<&Corpus>) -> String {
    let (entries, words) = (Entries::new(contents), corpus.map(|corpus| Words::new(contents, corpus)));
    let coverage = &contents.order.listing.coverage;
    let chosen = coverage.chapters.iter().enumerate().filter(|(at, _)| coverage.is_chosen[*at]);
    let articles = chosen.map(|(at, chapter)| article(contents, &entries, words.as_ref(), at, chapter));
    let (articles, listed): (String, String) = articles.map(|article| (article.html, article.listed)).unzip();
    let say = |message: Message| contents.locale.say(message);
    let (title, tag, contents_name) = (escape(contents.title), contents.locale.tag(), say(msg::CONTENTS));
    let (data, without_script) = (script_data::write(contents, &articles), say(msg::OPEN_IN_A_BROWSER_TO_PRACTISE));
    format!(
        r#"<!doctype html>
<html lang="{tag}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{STYLE}</style>
<script type="application/json" id="data">{data}</script>
<script>{SCRIPT}</script>
<header><h1>{title}</h1><p id="without-script">{without_script}</p></header>
<nav id="contents" aria-label="{contents_name}"><ul>
{listed}</ul></nav>
<main>
{articles}</main>
</html>
"#
    )
}
