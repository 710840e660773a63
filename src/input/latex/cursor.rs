//! Takes commands and their arguments off the front of LaTeX source. What is never closed runs to the end.

/// An optional argument closes within so many bytes, or its bracket is text.
const LONGEST_OPTION: usize = 600;

pub(super) struct Cursor<'a>(pub &'a str);

/// The places of the characters that stand outside all braces and are not escaped, with the last closing brace.
fn outer(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut depth, mut is_escaped) = (0usize, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        if std::mem::take(&mut is_escaped) {
            return false;
        }
        match byte {
            b'\\' => is_escaped = true,
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0
    })
}

/// The parts between the separators that stand outside all braces and formulas, as a table's rows and cells do.
pub(super) fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut in_formula) = (Vec::new(), 0, false);
    for (at, byte) in outer(text) {
        in_formula ^= byte == b'$';
        if !in_formula && text.as_bytes()[at..].starts_with(separator.as_bytes()) {
            parts.push(&text[start..at]);
            start = at + separator.len();
        }
    }
    parts.push(&text[start..]);
    parts
}

impl<'a> Cursor<'a> {
    pub fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    pub fn eat(&mut self, opening: &str) -> bool {
        self.0.strip_prefix(opening).map(|rest| self.0 = rest).is_some()
    }

    /// What stands before `closing`, which is passed too.
    pub fn until(&mut self, closing: &str) -> &'a str {
        let (before, rest) = self.0.split_once(closing).unwrap_or((self.0, ""));
        self.0 = rest;
        before
    }

    /// The name of the command whose backslash has been taken, without any star.
    pub fn name(&mut self) -> &'a str {
        let letters = self.0.bytes().take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'@').count();
        let name = self.take(if letters > 0 { letters } else { self.0.chars().next().map_or(0, char::len_utf8) });
        if letters > 0 {
            self.eat("*");
        }
        name
    }

    /// An argument may stand on the next line, but not in the next paragraph.
    fn before_argument(&self) -> &'a str {
        let rest = self.0.trim_start_matches([' ', '\t']);
        rest.strip_prefix('\n').unwrap_or(rest).trim_start_matches([' ', '\t'])
    }

    /// What the braces that come next hold.
    pub fn group(&mut self) -> Option<&'a str> {
        let rest = Some(self.before_argument()).filter(|rest| rest.starts_with('{'))?;
        let close = outer(rest).next().map(|(at, _)| at);
        self.0 = close.map_or("", |close| &rest[close + 1..]);
        Some(&rest[1..close.unwrap_or(rest.len())])
    }

    /// A group, or else one command or character.
    pub fn argument(&mut self) -> &'a str {
        self.group().unwrap_or_else(|| {
            self.0 = self.before_argument();
            let mut ahead = Cursor(self.0);
            let length = if ahead.eat("\\") { 1 + ahead.name().len() } else { self.0.ceil_char_boundary(1) };
            self.take(length)
        })
    }

    /// What the square brackets that come next on this line hold.
    pub fn option(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_start_matches([' ', '\t']).strip_prefix('[')?;
        let (close, _) = outer(&rest[..rest.floor_char_boundary(LONGEST_OPTION)]).find(|&(_, byte)| byte == b']')?;
        self.0 = &rest[close + 1..];
        Some(&rest[..close])
    }

    /// Passes so many arguments, and the options among them.
    pub fn skip(&mut self, arguments: usize) {
        while self.option().is_some() {}
        for _ in 0..arguments {
            while self.option().is_some() {}
            self.argument();
        }
    }

    /// What the environment that has just begun holds.
    pub fn environment(&mut self, name: &str) -> &'a str {
        let (named, mut depth) = (format!("{{{name}}}"), 1);
        for (at, _) in self.0.match_indices(&named) {
            let before = self.0[..at].trim_end_matches(' ');
            depth += usize::from(before.ends_with("\\begin"));
            if let Some(content) = before.strip_suffix("\\end") {
                depth -= 1;
                if depth == 0 {
                    self.0 = &self.0[at + named.len()..];
                    return content;
                }
            }
        }
        std::mem::take(&mut self.0)
    }
}
