//! Turns wikitext into prose and links. Markup that is never closed is left as text, as MediaWiki leaves it.

/// Tags whose content is not prose.
const HIDDEN_TAGS: &[&str] = &[
    "ref",
    "references",
    "math",
    "chem",
    "gallery",
    "source",
    "syntaxhighlight",
    "pre",
    "timeline",
    "score",
    "imagemap",
    "nowiki",
];
const NAMESPACES: &str = "file image media category template wikipedia wp help portal user special talk module wikt commons \
    文件 檔案 档案 图像 圖像 分类 分類 模板 维基百科 維基百科 帮助 幫助 主题 主題 用户";
const DISAMBIGUATION: &[&str] = &[
    "disambig",
    "disambiguation",
    "dab",
    "hndis",
    "geodis",
    "消歧义",
    "消歧義",
    "消歧义页",
    "消歧義頁",
    "分歧页",
    "分歧頁",
    "消除歧义",
];
/// Deeper nesting than this is left as text, which bounds the work.
const DEEPEST: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Wikilink {
    pub target: String,
    pub anchor: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Article {
    pub text: String,
    pub links: Vec<Wikilink>,
    pub disambiguation: bool,
}

impl Article {
    pub fn from_wikitext(title: &str, wikitext: &str) -> Self {
        let mut disambiguation =
            wikitext.contains("__DISAMBIG__") || ["(消歧义)", "(消歧義)"].iter().any(|end| title.ends_with(end));
        let text = replace_nested(&without_tags(wikitext), "{{", "}}", |template| {
            let name = template.split('|').next().unwrap_or_default().trim().to_lowercase();
            disambiguation |= DISAMBIGUATION.contains(&name.as_str());
            template_text(&name, template)
        });
        let text = replace_nested(&text, "-{", "}-", converted);
        let mut links = Vec::new();
        let text = replace_nested(&text, "[[", "]]", |link| {
            let Some(link) = wikilink(link) else { return String::new() };
            let anchor = link.anchor.clone();
            links.extend(Some(link).filter(|link| !link.target.is_empty()));
            anchor
        });
        let text =
            text.lines().filter_map(line_text).collect::<Vec<_>>().join("\n").replace("'''", "").replace("''", "");
        Self { text, links, disambiguation }
    }

    pub fn from_extracted(text: &str) -> Self {
        let mut links = Vec::new();
        let unescaped = text.replace("&lt;", "<").replace("&gt;", ">");
        let text = replace_nested(&replace_nested(&unescaped, "-{", "}-", converted), "<a href=\"", "</a>", |link| {
            let (target, anchor) = link.split_once("\">").unwrap_or(("", link));
            let target = percent_encoding::percent_decode_str(target).decode_utf8_lossy();
            links.extend(wikilink(&format!("{target}|{anchor}")).filter(|link| !link.target.is_empty()));
            anchor.to_owned()
        });
        Self { text, links, disambiguation: false }
    }
}

/// Replaces each bracketed stretch, innermost first, with what `replace` makes of its inside.
fn replace_nested(text: &str, open: &str, close: &str, mut replace: impl FnMut(&str) -> String) -> String {
    let (mut out, mut starts, mut rest) = (String::with_capacity(text.len()), Vec::new(), text);
    let markers = [open, close].map(|marker| char::from(marker.as_bytes()[0]));
    while let Some(at) = rest.find(markers) {
        out.push_str(&rest[..at]);
        rest = &rest[at..];
        let step = if rest.starts_with(open) {
            if starts.len() == DEEPEST {
                starts.remove(0);
            }
            starts.push(out.len());
            out.push_str(open);
            open.len()
        } else if let Some(start) = starts.pop_if(|_| rest.starts_with(close)) {
            let replacement = replace(&out[start + open.len()..]);
            out.replace_range(start.., &replacement);
            close.len()
        } else {
            out.push_str(&rest[..1]);
            1
        };
        rest = &rest[step..];
    }
    out + rest
}

/// Drops comments and tags, and the content of the hidden ones.
fn without_tags(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let (mut out, mut at, mut never_closed) = (String::with_capacity(text.len()), 0, Vec::new());
    while let Some(open) = lower[at..].find('<').map(|found| at + found) {
        out.push_str(&text[at..open]);
        let inside = &lower[open + 1..];
        let name = inside.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let tag_end = inside
            .find(['>', '<'])
            .filter(|&end| inside[end..].starts_with('>') && (!name.is_empty() || inside.starts_with('/')));
        at = open + 1;
        if inside.starts_with("!--") {
            at += inside.find("-->").map_or(inside.len(), |end| end + 3);
        } else if let Some(end) = tag_end {
            at += end + 1;
            if HIDDEN_TAGS.contains(&name) && !inside[..end].ends_with('/') && !never_closed.contains(&name) {
                match lower[at..].find(&format!("</{name}")) {
                    Some(content) => at += content,
                    None => never_closed.push(name),
                }
            }
        } else {
            out.push('<');
        }
    }
    out + &text[at..]
}

/// Templates are not expanded. The few that wrap running text give it up, and the rest give nothing.
fn template_text(name: &str, template: &str) -> String {
    let argument =
        |at: usize| template.split('|').nth(at).filter(|argument| !argument.contains('=')).unwrap_or_default();
    match name {
        "lang" => argument(2).to_owned(),
        "tsl" => format!("[[{}]]", argument(3)),
        _ if name == "le" || name.starts_with("link-") => format!("[[{}]]", argument(1)),
        _ if name == "nowrap" || name.starts_with("lang-") => argument(1).to_owned(),
        _ => String::new(),
    }
}

/// What a reader of Simplified Chinese sees of `-{…}-`.
fn converted(rule: &str) -> String {
    let flagged = rule.split_once('|').filter(|(flags, _)| flags.is_ascii() && !flags.contains(['[', ':']));
    let (flags, body) = flagged.unwrap_or(("", rule));
    if flags.split(';').any(|flag| matches!(flag.trim(), "H" | "T" | "-")) {
        return String::new();
    }
    let variants =
        || body.split(';').filter_map(|variant| variant.split_once(':')).map(|(code, text)| (code.trim(), text.trim()));
    let preferred =
        ["zh-cn", "zh-hans", "zh"].iter().find_map(|wanted| variants().find(|(code, _)| code.ends_with(wanted)));
    let chosen = preferred.or_else(|| variants().find(|(code, _)| code.contains("zh-"))).filter(|_| flags != "R");
    chosen.map_or(body, |(_, text)| text).to_owned()
}

/// `None` for a file, a category, or a link out of the articles.
fn wikilink(link: &str) -> Option<Wikilink> {
    let (target, anchor) = link.split_once('|').unwrap_or((link, link));
    let target = target.trim().trim_start_matches(':');
    if let Some((prefix, _)) = target.split_once(':') {
        let language = prefix.len() <= 12 && prefix.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        if language || NAMESPACES.split_whitespace().any(|name| name.eq_ignore_ascii_case(prefix.trim())) {
            return None;
        }
    }
    let anchor = if anchor.is_empty() { target.split(" (").next().unwrap_or(target) } else { anchor };
    Some(Wikilink { target: target.split('#').next().unwrap_or_default().to_owned(), anchor: anchor.replace("''", "") })
}

/// A line without the marks of headings, lists and tables. A table gives its cells, without their attributes.
fn line_text(line: &str) -> Option<String> {
    let line = line.trim();
    if ["{|", "|}", "|-", "__"].iter().any(|mark| line.starts_with(mark)) {
        return None;
    }
    Some(match line.strip_prefix(['|', '!']) {
        Some(row) => {
            let cells = row.trim_start_matches('+').split("||").flat_map(|cells| cells.split("!!"));
            cells.filter_map(|cell| cell.rsplit('|').next()).map(str::trim).collect::<Vec<_>>().join("；")
        }
        None => line.trim_start_matches(['*', '#', ':', ';']).trim_matches(['=', ' ']).to_owned(),
    })
}
