//! Pages to print: the handout, and a paper with its key.

use pinyin::ToPinyin;

use super::markup::notes;
use super::mathml::with_formulas;
use super::sheet::sections;
use super::{Contents, Row, escape};
use crate::export::Arrangement;
use crate::messages::{Locale, msg};
use crate::work::quiz::{Kind, Printed};

const STYLE: &str = include_str!("../../../www/print.css");

fn page(title: &str, tag: &str, body: &str) -> String {
    let title = escape(title);
    format!(
        "<!doctype html>\n<html lang=\"{tag}\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         <h1>{title}</h1>\n{body}</html>\n"
    )
}

/// The handout's parts, each with its heading if it has one. Terms with no definition are listed last.
pub(super) fn parts<'a>(contents: &'a Contents) -> (Vec<(String, Vec<Row<'a>>)>, Vec<Row<'a>>) {
    let (mut rows, arrangement): (Vec<Row>, _) = (contents.rows().collect(), contents.order.choices.arrangement);
    rows.sort_by_key(|row| row.entry.occurrences.first().map_or(u32::MAX, |span| span.start));
    if arrangement == Arrangement::Pinyin {
        let syllable = |c: char| c.to_pinyin().map_or(c.to_lowercase().to_string(), |pinyin| pinyin.plain().to_owned());
        rows.sort_by_cached_key(|row| row.entry.term.chars().map(syllable).collect::<Vec<_>>());
    }
    let (bare, defined): (Vec<Row>, Vec<Row>) = rows.into_iter().partition(|row| row.definition.is_empty());
    let mut parts: Vec<(String, Vec<Row>)> = Vec::new();
    for row in defined {
        let section = row.entry.definition.as_ref().and_then(|wording| wording.source.as_ref()?.section.as_deref());
        let heading =
            section.filter(|_| arrangement == Arrangement::Section).unwrap_or_default().trim_start_matches('§');
        match parts.iter_mut().find(|part| part.0 == heading) {
            Some(part) => part.1.push(row),
            None => parts.push((heading.to_owned(), vec![row])),
        }
    }
    (parts, bare)
}

pub(super) fn handout(contents: &Contents) -> String {
    let name = |row: &Row| format!("{} <i>{}</i>", escape(&row.entry.term), escape(row.gloss));
    let entry = |row: &Row| {
        let notes = escape(&notes(contents, row).join("　"));
        format!("<div><dt>{}</dt><dd>{}<small>{notes}</small></dd></div>\n", name(row), with_formulas(row.definition))
    };
    let ((parts, bare), mut body, tag) = (parts(contents), String::new(), contents.chinese_tag());
    for (heading, rows) in parts {
        let heading = if heading.is_empty() { heading } else { format!("<h2>{}</h2>\n", escape(&heading)) };
        body += &format!("{heading}<dl lang=\"{tag}\">\n{}</dl>\n", rows.iter().map(entry).collect::<String>());
    }
    if !bare.is_empty() {
        let items: String = bare.iter().map(|row| format!("<li>{}</li>\n", name(row))).collect();
        body += &format!("<h2>{}</h2>\n<ul lang=\"{tag}\">\n{items}</ul>\n", contents.locale.say(msg::OTHER_TERMS));
    }
    page(contents.title, contents.locale.tag(), &body)
}

/// The key starts a new page.
pub fn quiz_sheet(title: &str, paper: &Printed, locale: Locale) -> String {
    let spans = |choices: &[String]| {
        format!(
            "<p class=\"choices\">{}</p>",
            choices.iter().map(|it| format!("<span>{}</span>", escape(it))).collect::<String>()
        )
    };
    let (mut asked, mut key) = (String::new(), String::new());
    for section in sections(paper, locale) {
        asked += &format!(
            "<h2>{}</h2>{}\n<ol lang=\"zh\" start=\"{}\">\n",
            section.heading,
            spans(&section.bank),
            section.questions[0].number
        );
        for question in &section.questions {
            let room = if question.item.kind == Kind::Explain { " class=\"room\"" } else { "" };
            asked +=
                &format!("<li{room}><p>{}</p>{}</li>\n", with_formulas(&question.printed()), spans(&question.choices));
            key += &format!(
                "<li>{}<small>{}</small></li>\n",
                with_formulas(&question.full_key()),
                escape(&question.source)
            );
        }
        asked += "</ol>\n";
    }
    let [name, heading] = [msg::NAME, msg::KEY].map(|label| locale.say(label));
    let body = format!(
        "<p>{name}＿＿＿＿＿＿＿＿</p>\n{asked}<section class=\"key\"><h2>{heading}</h2>\n<ol lang=\"zh\">\n{key}</ol></section>\n"
    );
    page(title, locale.tag(), &body)
}
