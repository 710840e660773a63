//! Removes comments and the author's definitions, and expands those that are plain abbreviations.

use rustc_hash::FxHashMap;

use super::commands::VERBATIM;
use super::cursor::Cursor;

/// A longer definition, or one with these in it, draws or computes. Its command is left as an unknown one.
const LONGEST_BODY: usize = 300;
const PROGRAMMING: [&str; 8] = ["\\begin", "\\end", "\\if", "@", "\\def", "\\tikz", "\\let", "counter"];
/// An author may restyle these, and they mean what they did.
const STRUCTURE: [&str; 8] = ["chapter", "section", "subsection", "item", "emph", "caption", "footnote", "cite"];
const DEEPEST_EXPANSION: usize = 12;
/// Expansion may add so many bytes, and as many as the source has.
const MOST_ADDED: usize = 1 << 20;

pub(super) fn without_comments(source: &str) -> String {
    let (mut plain, mut is_verbatim) = (String::new(), false);
    for line in source.lines() {
        let has =
            |edge: &str| line.contains(edge) && VERBATIM.iter().any(|it| line.contains(&format!("{edge}{{{it}}}")));
        let is_escaped = |at: usize| (at - line[..at].trim_end_matches('\\').len()) % 2 == 1;
        let in_address = |at: usize| line[..at].rsplit(['}', ' ']).next().is_some_and(|word| word.contains("://"));
        let comment = line.match_indices('%').take(50).map(|(at, _)| at).find(|&at| !is_escaped(at) && !in_address(at));
        match comment.filter(|_| !is_verbatim) {
            Some(at) if line[..at].trim().is_empty() => continue,
            Some(at) => plain.push_str(&line[..at]),
            None => plain.push_str(line),
        }
        plain.push('\n');
        is_verbatim = (is_verbatim || has("\\begin")) && !has("\\end");
    }
    plain
}

#[derive(Clone)]
struct Macro {
    arguments: usize,
    /// What the first argument is if it is left out. `None` if it may not be.
    usual: Option<String>,
    body: String,
}

struct Expander {
    macros: FxHashMap<String, Macro>,
    /// How many more bytes may be added.
    room: usize,
}

impl Expander {
    fn define(&mut self, definer: &str, source: &mut Cursor) {
        let name = source.argument().trim().trim_start_matches('\\').to_owned();
        let (arguments, usual) = if definer == "def" {
            (source.take(source.0.find('{').unwrap_or(source.0.len())).matches('#').count(), None)
        } else {
            (source.option().and_then(|count| count.trim().parse().ok()).unwrap_or(0), source.option())
        };
        let body = match source.argument() {
            operator if definer == "DeclareMathOperator" => format!("\\operatorname{{{operator}}}"),
            body => body.to_owned(),
        };
        let is_plain = body.len() <= LONGEST_BODY && !PROGRAMMING.iter().any(|word| body.contains(word));
        if is_plain && arguments < 10 && !STRUCTURE.contains(&name.as_str()) {
            self.macros.insert(name, Macro { arguments, usual: usual.map(str::to_owned), body });
        }
    }

    /// The body of a macro with its arguments, which are taken from `source`. `None` once there is no room.
    fn filled(&mut self, Macro { arguments, usual, body }: &Macro, source: &mut Cursor) -> Option<String> {
        let first = usual.as_deref().map(|usual| source.option().unwrap_or(usual));
        let given: Vec<&str> =
            first.into_iter().chain(std::iter::repeat_with(|| source.argument())).take(*arguments).collect();
        let mut pieces = body.split('#');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        self.room = self.room.checked_sub(body.len() + 1)?;
        for piece in pieces {
            let number = piece.get(..1).and_then(|digit| digit.parse::<usize>().ok()?.checked_sub(1));
            let argument = number.and_then(|at| given.get(at));
            self.room = self.room.checked_sub(argument.map_or(0, |argument| argument.len()))?;
            filled.extend(argument.map_or(["#", piece], |argument| [argument, &piece[1..]]));
        }
        Some(filled)
    }

    fn expand(&mut self, source: &str, depth: usize, out: &mut String) {
        let mut source = Cursor(source);
        while let Some(at) = source.0.find('\\') {
            out.push_str(source.take(at));
            let from_command = source.0;
            source.eat("\\");
            let name = source.name();
            let command = &from_command[..from_command.len() - source.0.len()];
            if matches!(name, "newcommand" | "renewcommand" | "providecommand" | "def" | "DeclareMathOperator") {
                self.define(name, &mut source);
            } else if let Some(known) = self.macros.get(name).filter(|_| depth < DEEPEST_EXPANSION).cloned() {
                let filled = self.filled(&known, &mut source).unwrap_or_default();
                // The braces keep a command from running into a letter beside it, and hold a script together.
                out.push('{');
                self.expand(&filled, depth + 1, out);
                out.push('}');
            } else {
                out.push_str(command);
            }
        }
        out.push_str(source.0);
    }
}

pub(super) fn expanded(source: &str) -> String {
    let mut out = String::new();
    Expander { macros: FxHashMap::default(), room: source.len() + MOST_ADDED }.expand(source, 0, &mut out);
    out
}
