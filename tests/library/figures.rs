//! A figure stands in the edition where its source has it, and shows what that shows.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, Rgb, RgbImage};
use scraper::Html;
use shuyu::analysis::Settings;
use shuyu::export::{Choices, Format, Order, Pictures};
use shuyu::input::{self, figures};
use shuyu::work::project::Project;

use crate::edition::all;
use crate::pdf_pages::{pdf, set};
use crate::readers::zipped;
use crate::run_with;

const RED: Rgb<u8> = Rgb([255, 0, 0]);
const BLUE: Rgb<u8> = Rgb([0, 0, 255]);

/// Its left half is red, and its right half blue.
fn png() -> Vec<u8> {
    let (picture, mut file) = (RgbImage::from_fn(80, 40, |x, _| if x < 40 { RED } else { BLUE }), Vec::new());
    picture.write_to(&mut Cursor::new(&mut file), ImageFormat::Png).unwrap();
    file
}

struct Shown {
    /// Each block's words, or for a figure its description in brackets.
    blocks: Vec<String>,
    pictures: Vec<RgbImage>,
    left_out: usize,
}

/// By way of a project file, as after a reload.
fn shown(name: &str, file: &[u8]) -> Shown {
    let project = Project::from_json(&Project::of(input::read(name, file).unwrap()).to_json()).unwrap();
    let run = run_with((*project.sources[0]).clone(), &Settings::default());
    let (choices, glossary) = (Choices { format: Format::Edition, ..Choices::default() }, run.own_glossary());
    let (mut order, mut pictures) =
        (Order::new(choices, &project, &run.corpus, &run.analysis, &glossary), Pictures::new());
    for wanted in order.edition.wanted() {
        assert_eq!(Some(wanted.original), project.sources[0].original());
        let drawn = wanted.links.iter().zip(figures::pictures(file, &wanted.links, &|_| None));
        pictures.extend(drawn.filter_map(|(link, picture)| Some(((wanted.original, link.clone()), picture?))));
    }
    let left_out = order.edition.illustrate(&pictures);
    let page = Html::parse_document(&String::from_utf8(order.write(&run.related(&glossary).1)).unwrap());
    let block = |it: &scraper::ElementRef| it.attr("alt").map_or(it.text().collect(), |alt| format!("[{alt}]"));
    let decoded = |it: &scraper::ElementRef| {
        let file = BASE64_STANDARD.decode(it.attr("src").unwrap().split_once(',').unwrap().1).unwrap();
        image::load_from_memory(&file).unwrap().into_rgb8()
    };
    let blocks = all(&page, ".text p, .text img").iter().map(block).collect();
    Shown { blocks, pictures: all(&page, "img").iter().map(decoded).collect(), left_out }
}

fn links(targets: &[(&str, &str, &str)]) -> Vec<u8> {
    let link =
        |(id, kind, path): &(&str, &str, &str)| format!(r#"<Relationship Id="{id}" Type="/{kind}" Target="{path}"/>"#);
    format!("<a>{}</a>", targets.iter().map(link).collect::<String>()).into()
}

#[test]
fn a_word_file_gives_its_pictures_without_what_was_cropped_away() {
    let picture = |id: &str| {
        format!(
            r#"<p><r><drawing><inline><docPr descr="窑炉"/><graphic><graphicData><pic><blipFill><blip embed="{id}"/>
            <srcRect l="50000"/></blipFill></pic></graphicData></graphic></inline></drawing></r></p>"#
        )
    };
    let (before, after) = ("<p><r><t>先看窑炉。</t></r></p>", "<p><r><t>再看坯体。</t></r></p>");
    let document = format!(
        "<document><body>{before}{}{after}{}<p><chart id=\"b\"/></p></body></document>",
        picture("a"),
        picture("b")
    );
    let file = zipped(&[
        ("word/document.xml", document.into_bytes()),
        ("word/_rels/document.xml.rels", links(&[("a", "image", "media/a.png"), ("b", "image", "media/b.emf")])),
        ("word/media/a.png", png()),
        ("word/media/b.emf", vec![1, 0, 0, 0]),
    ]);
    let Shown { blocks, pictures, left_out } = shown("a.docx", &file);
    assert_eq!(
        blocks,
        ["先看窑炉。", "[窑炉]", "再看坯体。", "[A figure is left out] 窑炉", "[A figure is left out] "]
    );
    assert_eq!(left_out, 2);
    assert!(pictures[0].dimensions() == (40, 40) && pictures[0].pixels().all(|pixel| *pixel == BLUE));
}

#[test]
fn slides_books_pages_and_notebooks_give_theirs_too() {
    let data = BASE64_STANDARD.encode(png());
    let slide = r#"<sld><sp><p><r><t>先看窑炉。</t></r></p></sp><pic><nvPicPr><cNvPr descr="窑炉"/></nvPicPr><blip embed="a"/></pic></sld>"#;
    let deck = zipped(&[
        ("_rels/.rels", links(&[("1", "officeDocument", "deck.xml")])),
        ("deck.xml", br#"<presentation><sldIdLst><sldId id="s"/></sldIdLst></presentation>"#.to_vec()),
        ("_rels/deck.xml.rels", links(&[("s", "slide", "s.xml")])),
        ("s.xml", slide.into()),
        ("_rels/s.xml.rels", links(&[("a", "image", "a.png")])),
        ("a.png", png()),
    ]);
    let page = |address: &str| {
        format!(r#"<html><p>先看窑炉。</p><img src="{address}" alt="窑炉"><img src="{address}" width="16">"#)
    };
    let book = zipped(&[
        ("META-INF/container.xml", br#"<a><rootfile full-path="book.opf"/></a>"#.to_vec()),
        ("book.opf", br#"<a><item id="c" href="text/c.html"/><itemref idref="c"/></a>"#.to_vec()),
        ("text/c.html", page("../pictures/a%20b.png").into()),
        ("pictures/a b.png", png()),
    ]);
    let web_archive = format!(
        "MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=B\r\n\r\n--B\r\nContent-Type: text/html\r\n\r\n{}\r\n\
         --B\r\nContent-Type: image/png\r\nContent-Transfer-Encoding: base64\r\nContent-Location: file:///a.png\r\n\r\n\
         {data}\r\n--B--\r\n",
        page("a.png")
    );
    let notebook = serde_json::json!({ "cells": [{
        "cell_type": "markdown",
        "source": "先看窑炉。\n\n![窑炉](attachment:a.png)",
        "attachments": { "a.png": { "image/png": data } },
    }]});
    let files: [(&str, Vec<u8>); 6] = [
        ("a.pptx", deck),
        ("a.epub", book),
        ("a.mhtml", web_archive.into()),
        ("a.html", page(&format!("data:image/png;base64,{data}")).into()),
        ("a.md", format!("先看窑炉。\n\n![窑炉](data:image/png;base64,{data})").into()),
        ("a.ipynb", notebook.to_string().into()),
    ];
    for (name, file) in files {
        let Shown { blocks, pictures, left_out } = shown(name, &file);
        assert_eq!((blocks.last().unwrap().as_str(), pictures.len(), left_out), ("[窑炉]", 1, 0), "{name}");
        assert_eq!((pictures[0][(0, 0)], pictures[0][(79, 0)]), (RED, BLUE), "{name}");
    }
}

#[test]
fn a_picture_on_the_web_is_never_asked_for() {
    let Shown { pictures, left_out, .. } = shown("a.md", "先看窑炉。\n\n![窑炉](https://example.org/a.png)".as_bytes());
    assert_eq!((pictures.len(), left_out), (0, 1));
}

#[test]
fn a_pdf_gives_what_is_drawn_above_a_caption_and_not_its_tables() {
    let prose = set(10, &["The kiln is heated slowly until the clay is dry."]);
    let caption = |y: u32, words: &str| format!("BT /F 10 Tf 150 {y} Td ({words}) Tj ET");
    let (drawing, table) =
        (format!("q 1 0 0 rg 150 500 100 80 re f Q {}", caption(540, "flue")), "150 300 100 80 re S");
    let page =
        format!("{prose} {drawing} {} {table} {}", caption(485, "Figure 1 The kiln"), caption(285, "Table 1 Heat"));
    let Shown { blocks, pictures, .. } = shown("a.pdf", pdf(&[page], "", "").as_bytes());
    assert_eq!(blocks[blocks.len() - 3..], ["[flue]", "Figure 1 The kiln", "Table 1 Heat"]);
    let red = pictures[0].pixels().filter(|pixel| **pixel == RED).count();
    assert!(pictures.len() == 1 && 10 * red > 8 * pictures[0].pixels().count());
}

#[test]
fn a_pdf_gives_a_drawing_with_no_caption_but_not_an_ornament_of_every_page() {
    let prose = |what: &str| set(10, &[&format!("The {what} is heated slowly until it is quite dry.")]);
    let (ornament, drawing) = ("40 40 m 90 90 l 140 40 l S", "150 500 m 200 580 l 250 500 l S");
    let pages = [("kiln", drawing), ("clay", ""), ("glaze", "")]
        .map(|(what, drawing)| format!("{} {ornament} {drawing}", prose(what)));
    let Shown { pictures, .. } = shown("a.pdf", pdf(&pages, "", "").as_bytes());
    assert!(pictures.len() == 1 && pictures[0].height() > 200);
}
