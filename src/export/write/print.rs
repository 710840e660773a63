//! Pages to print: the handout, and a paper with its key.

use super::formulas::with_formulas;
use super::handout::{self, Part, without_headword};
use super::sheet::{Cover, sections};
use super::{Contents, Row, escape};
use crate::messages::{Locale, msg};
use crate::work::quiz::Printed;

const STYLE: &str = include_str!("../../../www/print.css");

fn page(title: &str, tag: &str, body: &str) -> String {
    let title = escape(title);
    format!(
        "<!doctype html>\n<html lang=\"{tag}\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         <h1>{title}</h1>\n{body}</html>\n"
    )
}

fn part(contents: &Contents, part: &Part) -> String {
    let name = |row: &Row| format!("{} <i>{}</i>", escape(&row.entry.term), escape(row.gloss));
    let entry = |row: &Row| {
        let (meaning, notes) = (with_formulas(&without_headword(row.entry, row.definition)), part.notes(contents, row));
        format!("<div><dt>{}</dt><dd>{meaning}<small>{}</small></dd></div>\n", name(row), escape(&notes))
    };
    let heading = |level: usize, title: &str| format!("<h{level}>{}</h{level}>\n", with_formulas(title));
    let (tag, lower) = (contents.chinese_tag(), 2 + usize::from(part.heading.is_some()));
    let mut html = part.heading.as_ref().map(|title| heading(2, title)).unwrap_or_default();
    html.extend(part.credit(contents).map(|credit| format!("<small>{}</small>\n", escape(&credit))));
    for section in &part.sections {
        html.extend(section.heading.as_ref().map(|title| heading(lower, title)));
        html += &format!("<dl lang=\"{tag}\">\n{}</dl>\n", section.rows.iter().map(entry).collect::<String>());
    }
    if !part.undefined.is_empty() {
        let items: String = part.undefined.iter().map(|row| format!("<li>{}</li>\n", name(row))).collect();
        html +=
            &format!("{}<ul lang=\"{tag}\">\n{items}</ul>\n", heading(lower, contents.locale.say(msg::OTHER_TERMS)));
    }
    html
}

pub(super) fn handout(contents: &Contents) -> String {
    let parts: String = handout::parts(contents).iter().map(|it| part(contents, it)).collect();
    let class = if contents.order.choices.has_two_columns { " class=\"columns\"" } else { "" };
    page(contents.title, contents.locale.tag(), &format!("<main{class}>\n{parts}</main>\n"))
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
    let sections = sections(paper, locale);
    for section in &sections {
        asked += &format!(
            "<h2>{}</h2>{}\n<ol lang=\"zh\" start=\"{}\">\n",
            section.heading,
            spans(&section.bank),
            section.questions[0].number
        );
        for question in &section.questions {
            let room = match question.lines() {
                0 => String::new(),
                lines => format!(" style=\"margin-bottom:{}em\"", 2 * lines),
            };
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
    let Cover { title, full_marks, candidate, scores } = Cover::new(title, paper, &sections, locale);
    let rows = scores.map(|cells| format!("<tr><td>{}</td></tr>", cells.join("</td><td>"))).concat();
    let cover =
        format!("<p class=\"cover\">{full_marks}</p>\n<p class=\"cover\">{candidate}</p>\n<table>{rows}</table>\n");
    let key =
        format!("<section class=\"key\"><h2>{}</h2>\n<ol lang=\"zh\">\n{key}</ol></section>\n", locale.say(msg::KEY));
    page(&title, locale.tag(), &[cover, asked, key].concat())
}
