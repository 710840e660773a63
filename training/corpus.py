"""The texts that the project's own labels point into, read from the data folder."""

import bz2
import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

HEADINGS = {"chapter": "#", "section": "##", "subsection": "###", "subsubsection": "####", "paragraph": "#####"}
ARGUMENT = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
TEX_TO_MARKDOWN = [
    (r"(?m)(?<!\\)%.*$", ""),
    (r"(?s)\\begin\{(figure|tikzpicture|tikzcd|table|lstlisting)\}.*?\\end\{\1\}", ""),
    (r"\\(?:label|index|footnote|cite|upref|autoref|eqref|ref|nomenclature)(?:\[[^\]]*\])?" + ARGUMENT, ""),
    (r"\\(?:begin|end)\{(?:equation|align|gather|multline)\*?\}|\\\[|\\\]", "$$"),
    (r"\\(?:textbf|emph)" + ARGUMENT, r"**\1**"),
    (r"(?m)^[ \t]*\\item\s*", "- "),
    (r"\\begin\{(?:definition|theorem|example)\}(?:\[([^\]]*)\]|\{([^{}]*)\})", r"\n\1\2\n\n"),
    (r"\\(?:begin|end)\{(?:enumerate|itemize|compact\w+|definition|theorem|example|lemma|proof|remark)\}", "\n"),
    (r"\\(?:begin|end)\{(?:proposition|corollary|convention|center|description|inparaenum)\}", "\n"),
    (r"(?m)^[ \t]+", ""),
    (r"\n{3,}", "\n\n"),
]


def markdown_of(tex: str) -> str:
    """The prose of a TeX chapter, with its headings, lists, emphasis and formulas."""
    for command, marks in HEADINGS.items():
        tex = re.sub(rf"\\{command}\*?{ARGUMENT}", rf"\n{marks} \1\n\n", tex)
    for pattern, replacement in TEX_TO_MARKDOWN:
        tex = re.sub(pattern, replacement, tex)
    return tex


def records(path: Path) -> Iterator[dict[str, str]]:
    """Each line of a compressed JSON lines file."""
    with bz2.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


@cache
def chapters(data: Path, book: str) -> dict[str, str]:
    """The texts of a book by their paths. "wikipedia" and "documents" count as books."""
    if book == "wikipedia":
        files = sorted(data.glob("wikipedia/articles-*.jsonl.bz2"))
        return {article["title"]: article["text"] for file in files for article in records(file)}
    if book == "documents":
        return {file.name: file.read_text("utf-8") for file in sorted(data.glob("documents/*.md"))}
    return {
        chapter["path"]: markdown_of(chapter["text"]) if chapter["path"].endswith(".tex") else chapter["text"]
        for chapter in records(data / f"books/{book}.jsonl.bz2")
    }


@cache
def simplification(data: Path) -> dict[int, str]:
    """A table for `str.translate`: the Simplified character that CC-CEDICT most often gives for each Traditional."""
    text = gzip.decompress((data / "lexicons/cc-cedict.txt.gz").read_bytes()).decode()
    spellings = re.findall(r"(?m)^(\S+) (\S+) \[[a-z]", text)
    pairs = Counter(pair for old, new in spellings for pair in zip(old, new, strict=False))
    return {ord(old): new for (old, new), _ in reversed(pairs.most_common())}
