//! What LaTeX's commands and environments mean for the text.

pub(super) const VERBATIM: [&str; 6] = ["verbatim", "Verbatim", "lstlisting", "minted", "comment", "algorithmic"];

pub(super) enum Command {
    /// With its level.
    Heading(u8),
    /// Of its argument.
    Emphasis,
    Code,
    Raised,
    Lowered,
    Footnote,
    Caption,
    Picture,
    /// Of the rest of its group.
    EmphasisFromHere,
    Item,
    NewParagraph,
    NewLine,
    Reference,
    OtherFile,
    Sign(&'static str),
    /// A mark over the next letter, as a combining character.
    Accent(char),
    /// So many arguments are no text. Any further one is.
    Skip(usize),
    Unknown,
}

pub(super) enum Environment {
    /// With the environment that sets its rows in a formula, if it needs one.
    Formula(Option<&'static str>),
    List {
        is_numbered: bool,
    },
    /// With how many arguments come before its rows.
    Table(usize),
    Figure,
    Code,
    Unprinted,
    Slide,
    /// So many arguments are no text.
    Box(usize),
    /// A theorem, a definition or any other, whose option may be its title.
    Block,
}

/// By how many arguments they take.
const SKIPPED: [&str; 4] = [
    "noindent indent centering maketitle tableofcontents hline toprule midrule bottomrule newpage clearpage protect \
     small footnotesize scriptsize tiny large Large LARGE huge Huge normalsize sffamily rmfamily ttfamily songti kaishu \
     fangsong mbox text textrm textsf textnormal textsc fbox footnotemark appendix pause hfill / -",
    "label index vspace hspace usepackage documentclass bibliography bibliographystyle pagestyle \
     thispagestyle color textcolor colorbox href hypertarget hyperlink cline cmidrule zihao linespread phantom parbox \
     raisebox scalebox rotatebox author date thanks sout st stepcounter refstepcounter CJKfamily rowcolor cellcolor \
     graphicspath geometry hypersetup lstset tikzset ctexset captionsetup lstinputlisting nocite markright newcounter",
    "setlength addtolength setcounter addtocounter rule multicolumn multirow resizebox fontsize markboth let newtheorem \
     fcolorbox numberwithin",
    "addcontentsline definecolor newenvironment renewenvironment",
];

const SIGNS: [(&str, &str); 22] = [
    ("%", "%"),
    ("&", "&"),
    ("_", "_"),
    ("#", "#"),
    ("$", "$"),
    ("{", "{"),
    ("}", "}"),
    (" ", " "),
    (",", " "),
    (";", " "),
    ("quad", "\u{3000}"),
    ("qquad", "\u{3000}"),
    ("ldots", "…"),
    ("dots", "…"),
    ("LaTeX", "LaTeX"),
    ("TeX", "TeX"),
    ("S", "§"),
    ("textbackslash", "\\"),
    ("textasciitilde", "~"),
    ("textdegree", "°"),
    ("textcelsius", "℃"),
    ("ss", "ß"),
];

pub(super) fn command(name: &str) -> Command {
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    if let Some(arguments) = SKIPPED.iter().position(|names| names.split_whitespace().any(|it| it == name)) {
        return Command::Skip(arguments);
    } else if let Some((_, sign)) = SIGNS.iter().find(|(it, _)| *it == name) {
        return Command::Sign(sign);
    }
    match name {
        "title" | "part" | "chapter" => Command::Heading(1),
        "section" => Command::Heading(2),
        "subsection" | "frametitle" => Command::Heading(3),
        "subsubsection" => Command::Heading(4),
        "paragraph" | "subparagraph" => Command::Heading(5),
        "bfseries" | "bf" | "itshape" | "it" | "em" | "heiti" => Command::EmphasisFromHere,
        "textit" | "textsl" | "underline" | "uline" | "alert" | "hl" | "CJKunderdot" => Command::Emphasis,
        "texttt" | "url" | "lstinline" | "verb" => Command::Code,
        "textsuperscript" => Command::Raised,
        "textsubscript" => Command::Lowered,
        "footnote" | "footnotetext" | "marginpar" | "marginnote" => Command::Footnote,
        "caption" => Command::Caption,
        "includegraphics" => Command::Picture,
        "item" => Command::Item,
        "par" | "bigskip" | "medskip" | "smallskip" => Command::NewParagraph,
        "\\" | "newline" => Command::NewLine,
        "input" | "include" | "subfile" => Command::OtherFile,
        "'" => Command::Accent('\u{301}'),
        "`" => Command::Accent('\u{300}'),
        "^" => Command::Accent('\u{302}'),
        "\"" => Command::Accent('\u{308}'),
        "~" => Command::Accent('\u{303}'),
        // Authors name their own commands after those that they wrap.
        _ if has(&["cite", "image", "index"]) => Command::Skip(1),
        _ if name.ends_with("ref") && name != "hyperref" => Command::Reference,
        _ if name.ends_with("section") => Command::Heading(4),
        _ if has(&["bf", "emph", "bold", "term", "keyword", "concept"]) => Command::Emphasis,
        _ => Command::Unknown,
    }
}

pub(super) fn environment(name: &str) -> Environment {
    match name.trim_end_matches('*') {
        "equation" | "displaymath" | "math" => Environment::Formula(None),
        "align" | "flalign" | "eqnarray" => Environment::Formula(Some("aligned")),
        "gather" | "multline" => Environment::Formula(Some("gathered")),
        "tabular" if name.ends_with('*') => Environment::Table(2),
        "tabular" | "longtable" | "tblr" => Environment::Table(1),
        "tabularx" => Environment::Table(2),
        "figure" => Environment::Figure,
        "comment" | "tikzpicture" | "tikzcd" | "picture" | "circuitikz" | "thebibliography" => Environment::Unprinted,
        "frame" => Environment::Slide,
        "minipage" | "spacing" | "multicols" | "column" | "subfigure" => Environment::Box(1),
        "CJK" | "wrapfigure" => Environment::Box(2),
        name if VERBATIM.contains(&name) => Environment::Code,
        name if name.contains("enum") => Environment::List { is_numbered: true },
        name if name.contains("item") || name == "description" => Environment::List { is_numbered: false },
        _ => Environment::Block,
    }
}
