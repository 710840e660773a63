"""Write the sections of the open books as articles, for `shuyu index build` and training/word_vectors.py.

python training/sections.py DATA sections.jsonl
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

from corpus import chapters
from split import Split

CHINESE = re.compile("[\u4e00-\u9fff]")
HEADING = re.compile(r"#{1,6}\s+(.*)|(第[一二三四五六七八九十]+[章节節]\s.{2,16})")
FIRST_HEADING = re.compile(r"(?m)^#{1,2}\s+(.*)")
FIRST_SUBJECT = re.compile(r"(?m)^\**([\u4e00-\u9fff·]{2,12}?)\**\s?[（(是]")
NUMBERING = re.compile(r"^(?:第\s*\S{1,3}\s*[章节節讲講]|[\d.\s]+|[（(]?[一二三四五六七八九十]+[、）)])\s*")
NOT_PROSE = re.compile(r"(?s)```.*?```|\$\$.*?\$\$|\$[^$\n]*\$|\]\([^)\n]*\)|<[^<>\n]*>|\\[a-zA-Z]+|https?://\S+")
# In Chinese characters. A heading starts a new section once the last has the first number, and any line at the second.
SHORTEST, LONGEST = 300, 1200
LONGEST_TITLE = 16
# A chapter's own title comes within so many characters.
OPENING = 300
# A larger book gives only a sample of its sections, so that no one field outweighs the rest.
MOST_OF_A_BOOK = 1500


def title_of(heading: str) -> str:
    """A heading without its number, marks and bracketed English. Empty if it is no name for a section."""
    title = NUMBERING.sub("", re.sub(r"[（({].*?[)）}]|[*_`\[\]]", "", heading)).strip(" ：:-")
    return title if CHINESE.search(title) and len(title) <= LONGEST_TITLE else ""


def sections(chapter: str, title: str) -> Iterator[tuple[str, str]]:
    """Titles and their prose. A section whose heading is no name keeps the title before it."""
    lines: list[str] = []
    length = 0
    for line in NOT_PROSE.sub(" ", chapter).splitlines():
        heading = HEADING.fullmatch(line.strip())
        if length >= (SHORTEST if heading else LONGEST):
            yield title, "\n".join(lines)
            lines, length = [], 0
        if heading and not length:
            title = title_of(heading[1] or heading[2]) or title
        if CHINESE.search(line):
            lines.append(line.strip(" #"))
            length += len(CHINESE.findall(line))
    if length >= SHORTEST // 2:
        yield title, "\n".join(lines)


def articles(data: Path, book: str, split: Split) -> list[dict[str, str]]:
    """A title ends with its chapter's or its book's, which keeps a section from being taken for a sense of a word."""
    found = []
    for path, chapter in chapters(data, book).items():
        opening = FIRST_HEADING.search(chapter[:OPENING]) or FIRST_SUBJECT.search(chapter[:OPENING])
        chapter_title = title_of(opening[1] if opening else Path(path).stem)
        for title, text in sections(chapter, chapter_title):
            above = chapter_title if chapter_title not in {"", title} else book
            if split.may_train_on(book, path, text):
                found.append({"title": f"{title} · {above}" if title else book, "text": text})
    return found[:: 1 + len(found) // MOST_OF_A_BOOK]


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    split = Split(args.data)
    with args.out.open("w", encoding="utf-8") as out:
        for book in split.indexed_books():
            for article in articles(args.data, book, split):
                out.write(json.dumps(article, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
