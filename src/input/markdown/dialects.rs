//! Rewrites what the tools that build sites add to Markdown: front matter, boxes, directives and roles.

use std::borrow::Cow;

use crate::text::is_han;

/// Directives whose content is no prose.
const CODE_DIRECTIVES: &str = "code code-block code-cell literalinclude toctree tableofcontents bibliography raw mermaid \
    eval-rst index image";
/// Roles that only mark or cite, and print no words of the sentence.
const SILENT_ROLES: &str = "cite citet citep footcite label eqlabel width height begin_tab end_tab";
const REFERRING_ROLES: &str = "ref numref eq eqref doc";

pub(super) fn as_common(markdown: &str) -> String {
    without_directives(&without_admonitions(without_front_matter(markdown)))
}

fn without_front_matter(markdown: &str) -> &str {
    let is_setting = |line: &str| line.split_once(':').is_some_and(|(key, _)| !key.contains([' ', '，', '#']));
    let matter = markdown.strip_prefix("---").filter(|rest| rest.trim_start().lines().next().is_some_and(is_setting));
    matter.and_then(|rest| rest.split_once("\n---")).map_or(markdown, |(_, body)| body)
}

/// MkDocs opens a box with `!!! note "title"`, and indents what is in it. The title becomes a line of its own.
fn without_admonitions(markdown: &str) -> String {
    let (mut plain, mut is_inside) = (String::new(), false);
    for line in markdown.split_inclusive('\n') {
        let inner = line.strip_prefix("    ").or_else(|| line.strip_prefix('\t')).filter(|_| is_inside);
        is_inside &= inner.is_some() || line.trim().is_empty();
        let line = inner.unwrap_or(line);
        if ["!!! ", "??? ", "???+ "].iter().any(|opening| line.starts_with(opening)) {
            plain.extend(["\n", line.split('"').nth(1).unwrap_or_default(), "\n\n"]);
            is_inside = true;
        } else {
            plain.push_str(line);
        }
    }
    plain
}

#[derive(Clone, Copy, PartialEq)]
enum Fenced {
    Code,
    Formula,
    Prose,
}

/// What a fence holds, and the title of a box, by the words after the fence.
fn fenced<'a>(fence: &str, info: &'a str) -> (Fenced, &'a str) {
    match info.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
        Some(("math", _)) => (Fenced::Formula, ""),
        Some(("figure", _)) => (Fenced::Prose, ""),
        // R Markdown and Pandoc put a language in braces too.
        Some((name, title)) if name.len() > 2 && name.chars().all(|c| c.is_ascii_lowercase() || ":-".contains(c)) => {
            let is_code = CODE_DIRECTIVES.split_whitespace().chain(["python", "julia", "bash"]).any(|it| it == name);
            (if is_code { Fenced::Code } else { Fenced::Prose }, title)
        }
        _ if fence.starts_with(':') => (Fenced::Prose, info.split_once(' ').map_or("", |(_, title)| title)),
        _ => (Fenced::Code, ""),
    }
}

/// MyST fences a box as it does code, as in ```` ```{note} title ````, and others do so with `:::`.
fn without_directives(markdown: &str) -> String {
    let (mut plain, mut open, mut in_options) = (String::new(), Vec::<(&str, Fenced)>::new(), false);
    for line in markdown.split_inclusive('\n') {
        let words = line.trim();
        let mark = words.chars().next().filter(|c| "`~:".contains(*c));
        let (fence, info) = words.split_at(words.len() - words.trim_start_matches(mark.as_slice()).len());
        let is_fence = fence.len() > 2 && !info.contains('`');
        in_options &= !is_fence && words.starts_with(':') && !words.contains('`');
        match open.last().copied() {
            Some((opening, kind)) if is_fence && info.is_empty() && fence.starts_with(opening) => {
                open.pop();
                plain.push_str([line, "$$\n\n", "\n"][kind as usize]);
            }
            Some((_, Fenced::Code)) => plain.push_str(line),
            _ if is_fence => {
                let (kind, title) = fenced(fence, info.trim());
                open.push((fence, kind));
                in_options = kind != Fenced::Code;
                match kind {
                    Fenced::Code => plain.push_str(line),
                    Fenced::Formula => plain.push_str("\n$$\n"),
                    Fenced::Prose => plain.extend(["\n", title.trim(), "\n\n"]),
                }
            }
            _ if in_options || (words.starts_with('(') && words.ends_with(")=")) => {}
            Some((_, Fenced::Formula)) if words.is_empty() => {}
            _ => plain.push_str(&without_roles(line)),
        }
    }
    plain
}

/// The role that a text ends with, as `{math}` or `:math:`, and the text before it.
fn role_at_end(text: &str) -> Option<(&str, &str)> {
    let (name_and_before, opening) = match text.strip_suffix('}') {
        Some(rest) => (rest, '{'),
        None => (text.strip_suffix(':')?, ':'),
    };
    let is_of_name = |c: char| c.is_ascii_lowercase() || c == '_' || (c == ':' && opening == '{');
    let before = name_and_before.trim_end_matches(is_of_name);
    let name = name_and_before[before.len()..].split(':').next().filter(|name| name.len() > 1)?;
    Some((before.strip_suffix(opening)?, name))
}

/// What a reference prints, as far as the name of its target tells. Its number is known only to the whole book.
fn referred(role: &str, target: &str, before: &str) -> &'static str {
    match target {
        _ if before.ends_with(['图', '圖', '表', '式']) => "",
        _ if !before.is_empty() && !before.chars().rev().take(12).any(is_han) => " …",
        _ if role.starts_with("eq") => "式",
        _ if target.starts_with("fig") || target.starts_with("img") => "图",
        _ if target.starts_with("tab") => "表",
        _ => "…",
    }
}

fn without_roles(line: &str) -> Cow<'_, str> {
    if !line.contains("}`") && !line.contains(":`") {
        return line.into();
    }
    let (mut plain, mut rest) = (String::new(), line);
    while let Some((text, (content, after))) = rest.split_once('`').and_then(|(a, b)| Some((a, b.split_once('`')?))) {
        rest = after;
        let Some((before, role)) = role_at_end(text) else {
            plain.extend([text, "`", content, "`"]);
            continue;
        };
        plain.push_str(before);
        let is_among = |roles: &str| roles.split(' ').any(|it| it == role);
        let title = content.strip_suffix('>').and_then(|rest| rest.rsplit_once('<')).map(|(title, _)| title.trim());
        match (role, title) {
            ("math", _) => plain.extend(["$", content.trim(), "$"]),
            ("sub" | "sup", _) => plain.push_str(&format!("<{role}>{content}</{role}>")),
            ("dfn", _) => plain.extend(["**", content, "**"]),
            (_, Some(title)) => plain.push_str(&title.replace("%s", "")),
            ("term" | "abbr" | "index", _) => plain.push_str(content),
            _ if is_among(SILENT_ROLES) || is_among(REFERRING_ROLES) => {
                plain.truncate(plain.trim_end_matches(' ').len());
                match rest.trim_start().strip_prefix([')', '）']).filter(|_| plain.ends_with(['(', '（'])) {
                    Some(after_brackets) => {
                        plain.pop();
                        rest = after_brackets;
                    }
                    None if is_among(REFERRING_ROLES) => plain.push_str(referred(role, content, &plain)),
                    None => {}
                }
            }
            _ => plain.extend(["`", content, "`"]),
        }
    }
    (plain + rest).into()
}
