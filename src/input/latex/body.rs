//! Writes LaTeX source as blocks. An unknown command is dropped, and its arguments are read as text.

use unicode_normalization::UnicodeNormalization;

use super::commands::{self, Command, Environment};
use super::cursor::{Cursor, split};
use crate::input::figures::link_of;
use crate::input::writer::{Style, Writer};
use crate::text::layout::Kind;
use crate::text::{is_han, is_wide};

/// Groups and environments that are nested more deeply are not read.
const DEEPEST_GROUP: usize = 60;
const LIGATURES: [(&str, &str); 4] = [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”")];
/// What a formula has for its numbering, and how many arguments each takes.
const NUMBERING: [(&str, usize); 5] = [("label", 1), ("tag", 1), ("vspace", 1), ("nonumber", 0), ("notag", 0)];

#[derive(Default)]
pub(super) struct Body {
    /// The files that it draws in, which are not at hand.
    pub other_files: Vec<String>,
    /// The open lists, each with its next number.
    lists: Vec<Option<u64>>,
    depth: usize,
    /// Whether a space waits for the next word.
    is_spaced: bool,
}

fn without_numbering(formula: &str) -> String {
    let (mut plain, mut source) = (String::new(), Cursor(formula));
    while let Some(at) = source.0.find('\\') {
        plain.push_str(source.take(at));
        let from_command = source.0;
        source.eat("\\");
        let name = source.name();
        match NUMBERING.iter().find(|(it, _)| *it == name) {
            Some(&(_, arguments)) => source.skip(arguments),
            None => plain.push_str(&from_command[..from_command.len() - source.0.len()]),
        }
    }
    // A dollar sign inside, as \text may hold, would end the formula.
    (plain + source.0).replace('$', "")
}

/// Whether an argument is a length, a file or a list of settings.
fn is_setting(argument: &str) -> bool {
    let unit = argument.trim().trim_start_matches(|c: char| c.is_ascii_digit() || ".-".contains(c));
    let is_length = unit.len() < argument.len() && matches!(unit, "em" | "ex" | "pt" | "cm" | "mm" | "in");
    let is_file = [".png", ".jpg", ".pdf", ".eps"].iter().any(|ending| argument.ends_with(ending));
    is_length || is_file || (argument.contains('=') && !argument.contains(['$', '\\']) && !argument.contains(is_han))
}

/// Some classes give a block's title, and then its label, in braces on the line of `\begin`.
fn title_in_braces<'a>(content: &mut Cursor<'a>) -> Option<&'a str> {
    let mut take_if = |test: fn(&str) -> bool| {
        let mut ahead = Cursor(Some(content.0).filter(|rest| rest.starts_with('{'))?);
        ahead.group().filter(|words| test(words)).inspect(|_| content.0 = ahead.0)
    };
    let title = take_if(|title| !title.contains(['。', '\n', '\\']))?;
    take_if(|label| !label.contains(['。', '\n', '\\', '$', ' ']));
    Some(title)
}

impl Body {
    /// One group. The emphasis that starts in it ends with it.
    pub fn group(&mut self, source: &str, out: &mut Writer) {
        if self.depth == DEEPEST_GROUP {
            return;
        }
        self.depth += 1;
        let (mut source, mut emphases) = (Cursor(source), 0);
        while !source.0.is_empty() {
            let words = source.take(source.0.find(['\\', '{', '}', '$', '~']).unwrap_or(source.0.len()));
            self.prose(words, out);
            if let Some(inner) = source.group() {
                self.group(inner, out);
            } else if source.eat("$$") {
                self.formula(source.until("$$"), out);
            } else if source.eat("$") {
                self.inline_formula(&mut source, out);
            } else if source.eat("\\") {
                let name = source.name();
                emphases += usize::from(matches!(commands::command(name), Command::EmphasisFromHere));
                self.command(name, &mut source, out);
            } else {
                self.is_spaced |= source.eat("~");
                source.eat("}");
            }
        }
        for _ in 0..emphases {
            out.close(Style::Emphasis);
        }
        self.depth -= 1;
    }

    /// An empty line ends a paragraph.
    fn prose(&mut self, text: &str, out: &mut Writer) {
        let mut lines = text.split('\n').enumerate().peekable();
        while let Some((at, line)) = lines.next() {
            if at > 0 && lines.peek().is_some() && line.trim().is_empty() {
                out.begin_paragraph();
            }
            self.is_spaced |= at > 0;
            for (at, word) in line.split([' ', '\t']).enumerate() {
                self.is_spaced |= at > 0;
                self.word(&LIGATURES.iter().fold(word.to_owned(), |word, (typed, set)| word.replace(typed, set)), out);
            }
        }
    }

    /// TeX sets no space beside a Chinese character.
    fn space_before(&mut self, word: &str, out: &mut Writer) {
        let is_narrow = |c: char| !is_wide(c) && !c.is_whitespace();
        if std::mem::take(&mut self.is_spaced) && out.text().ends_with(is_narrow) && word.starts_with(is_narrow) {
            out.push(" ");
        }
    }

    fn word(&mut self, word: &str, out: &mut Writer) {
        if !word.is_empty() {
            self.space_before(word, out);
            out.push(word);
        }
    }

    fn formula(&mut self, tex: &str, out: &mut Writer) {
        self.space_before("$", out);
        out.formula(&without_numbering(tex));
    }

    /// A dollar sign that its paragraph does not close is only a sign.
    fn inline_formula(&mut self, source: &mut Cursor, out: &mut Writer) {
        match source.0.find('$').filter(|&end| !source.0[..end].contains("\n\n")) {
            Some(_) => self.formula(source.until("$"), out),
            None => self.word("$", out),
        }
    }

    fn apart(&mut self, source: &str) -> Writer {
        let mut part = Writer::default();
        self.group(source, &mut part);
        part
    }

    fn emphasised(&mut self, source: &str, out: &mut Writer) {
        self.space_before(source, out);
        out.open(Style::Emphasis);
        self.group(source, out);
        out.close(Style::Emphasis);
    }

    fn block(&mut self, kind: Kind, source: &str, out: &mut Writer) {
        out.begin(kind);
        self.group(&source.replace("\\\\", " "), out);
        out.begin(Kind::Paragraph);
    }

    /// The name of a theorem or a definition is a line of its own, over its statement.
    fn title(&mut self, title: Option<&str>, out: &mut Writer) {
        let is_words =
            |title: &&str| !is_setting(title) && (title.contains(is_han) || title.starts_with(char::is_uppercase));
        if let Some(title) = title.filter(is_words).filter(|title| title.len() > 2 && !title.contains('=')) {
            out.begin(Kind::Paragraph);
            self.emphasised(title, out);
            out.begin(Kind::Paragraph);
        }
    }

    fn item(&mut self, name: Option<&str>, out: &mut Writer) {
        let number = self.lists.last_mut().and_then(|next| next.replace((*next)? + 1));
        out.begin_item(self.lists.len().saturating_sub(1), number);
        if let Some(name) = name.filter(|name| name.len() > 3 && name.contains(char::is_alphabetic)) {
            self.emphasised(name, out);
            if !out.text().ends_with(['：', ':']) {
                out.push(if name.contains(is_han) { "：" } else { ": " });
            }
        }
    }

    fn command(&mut self, name: &str, source: &mut Cursor, out: &mut Writer) {
        match name {
            "[" => return self.formula(source.until("\\]"), out),
            "(" => return self.formula(source.until("\\)"), out),
            "ensuremath" => return self.formula(source.argument(), out),
            "iffalse" => {
                source.until("\\fi");
                return;
            }
            "begin" => return self.environment(source, out),
            "end" => return source.skip(1),
            _ => {}
        }
        let command = commands::command(name);
        let takes_option = !matches!(command, Command::Sign(_) | Command::EmphasisFromHere | Command::Skip(0));
        let option = takes_option.then(|| source.option()).flatten();
        match command {
            Command::Heading(level) => self.block(Kind::Heading(level), source.argument(), out),
            Command::Caption => self.block(Kind::Caption, source.argument(), out),
            Command::Picture => {
                if let Some(link) = link_of(source.argument().trim(), "") {
                    out.figure(link, "");
                }
            }
            Command::Emphasis => self.emphasised(source.argument(), out),
            Command::EmphasisFromHere => out.open(Style::Emphasis),
            Command::Code => {
                let code = source.group().unwrap_or_else(|| {
                    let delimiter = source.take(source.0.ceil_char_boundary(1));
                    source.until(delimiter)
                });
                self.space_before(code, out);
                out.styled(Style::Code, &if name == "texttt" { code.replace('\\', "") } else { code.to_owned() });
            }
            Command::Raised => out.superscript(self.apart(source.argument()).text()),
            Command::Lowered => out.subscript(self.apart(source.argument()).text()),
            Command::Footnote => out.float(self.apart(source.argument())),
            Command::Item => self.item(option, out),
            Command::NewParagraph => out.begin_paragraph(),
            Command::NewLine => out.break_line(),
            Command::Reference => {
                source.skip(1);
                // The number is known only to the whole book.
                self.word(if out.text().ends_with(['图', '圖', '表', '式']) { "" } else { "…" }, out);
            }
            Command::OtherFile => self.other_files.extend(source.group().map(str::to_owned)),
            Command::Sign(sign) => self.word(sign, out),
            Command::Accent(mark) => {
                let letter = source.argument().trim_start_matches('\\');
                self.word(&letter.chars().chain([mark]).nfc().collect::<String>(), out);
            }
            Command::Skip(0) => {}
            Command::Skip(arguments) => source.skip(arguments),
            Command::Unknown => {
                self.title(option.filter(|title| title.contains(is_han)), out);
                if let Some(argument) = source.group().filter(|argument| !is_setting(argument)) {
                    self.group(argument, out);
                }
            }
        }
    }

    fn environment(&mut self, source: &mut Cursor, out: &mut Writer) {
        let name = source.argument();
        let mut content = Cursor(source.environment(name));
        match commands::environment(name) {
            Environment::Formula(None) => return self.formula(content.0, out),
            Environment::Formula(Some(rows)) => {
                return self.formula(&format!("\\begin{{{rows}}}{}\\end{{{rows}}}", content.0), out);
            }
            Environment::Unprinted => return,
            Environment::List { is_numbered } => {
                content.skip(0);
                self.lists.push(is_numbered.then_some(1));
                self.group(content.0, out);
                self.lists.pop();
            }
            Environment::Table(arguments) => {
                content.skip(arguments);
                for row in split(content.0, "\\\\") {
                    let mut row = Cursor(row);
                    row.skip(0);
                    out.row(split(row.0, "&").into_iter().map(|cell| self.apart(cell)).collect());
                }
            }
            Environment::Figure => {
                // A file that it draws in is a drawing.
                let known = self.other_files.len();
                content.skip(0);
                out.begin(Kind::Paragraph);
                self.group(content.0, out);
                self.other_files.truncate(known);
            }
            Environment::Code => {
                out.begin(Kind::Code);
                out.push(content.0.split_once('\n').map_or(content.0, |(_, code)| code));
            }
            Environment::Slide => {
                content.skip(0);
                self.block(Kind::Heading(3), content.group().unwrap_or_default(), out);
                self.group(content.0, out);
            }
            Environment::Box(arguments) => {
                content.skip(arguments);
                out.begin_paragraph();
                self.group(content.0, out);
            }
            Environment::Block => {
                out.begin_paragraph();
                self.title(content.option().or_else(|| title_in_braces(&mut content)), out);
                self.group(content.0, out);
            }
        }
        out.begin(Kind::Paragraph);
    }
}
