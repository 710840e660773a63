"""Make the benchmarks' large inputs from the data folder, and time jieba."""

import argparse
import bz2
import csv
import gzip
import itertools
import json
import logging
import random
import re
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

from file_formats import WRITERS

OUT = Path("target/benchmark")
BOOK = "documents/deep-learning.md"
COPIES = 10
LINKS_PER_CHARACTER = 1 / 25
RENAMED_SHARE = 0.02
DICTIONARY_LINES = 20_000
HAN = re.compile("[\u4e00-\u9fff]")


def articles(data: Path) -> Iterator[tuple[str, str]]:
    """Each title and text of the Wikipedia corpus."""
    for path in sorted(data.glob("wikipedia/articles-*.jsonl.bz2")):
        with bz2.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                article = json.loads(line)
                yield article["title"], article["text"]


def tenfold(data: Path) -> str:
    """Markdown with ten times the book's Chinese characters and nothing repeated: the book, then articles."""
    parts = [(data / BOOK).read_text("utf-8")]
    left = (COPIES - 1) * len(HAN.findall(parts[0]))
    for title, text in articles(data):
        left -= len(HAN.findall(title + text))
        if left < 0:
            break
        parts.append(f"# {title}\n\n{text}\n")
    return "\n".join(parts)


def dictionary(data: Path) -> str:
    """Lines of "X：definition", from the first sentences of articles."""
    found = ((title, re.match("[^。\n]*?[是为為]([^。\n]{8,60}。)", text)) for title, text in articles(data))
    lines = (f"{title}：{match[1]}\n" for title, match in found if match and HAN.match(title))
    return "".join(itertools.islice(lines, DICTIONARY_LINES))


def write_texts(size: str, markdown: str) -> None:
    """Write one text in every format but PDF."""
    (OUT / f"{size}.md").write_text(markdown, "utf-8")
    lines = [line.strip("#>- ").replace("**", "") for line in markdown.splitlines() if HAN.search(line)]
    for extension, write in WRITERS.items():
        (OUT / f"{size}.{extension}").write_bytes(write(lines))


def write_lists(size: str, rows: list[list[str]], pairs: int) -> None:
    """Write a termbase of these terms with their English, and so many pairs of them to relate."""
    with (OUT / f"{size}.csv").open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([["term", "English"], *rows])
    (OUT / f"{size}.pairs.tsv").write_text("".join(f"{rows[at][0]}\t{rows[-at][0]}\n" for at in range(pairs)), "utf-8")


def files(data: Path) -> None:
    """Write all that scripts/benchmark reads: a chapter and a book of each kind, and two long texts."""
    OUT.mkdir(parents=True, exist_ok=True)
    (OUT / "tenfold.md").write_text(tenfold(data), "utf-8")
    (OUT / "dictionary.txt").write_text(dictionary(data), "utf-8")
    with bz2.open(data / "books/biology-ecology-evolution.jsonl.bz2", "rt", encoding="utf-8") as lines:
        chapters = [json.loads(line)["text"] for line in lines]
    write_texts("small", chapters[0])
    write_texts("large", "\n\n".join(chapters))
    with gzip.open(data / "lexicons/wikipedia-zh-en.tsv.gz", "rt", encoding="utf-8") as lines:
        terms = [row[:2] for line in lines if (row := line.split("\t"))[1] and HAN.match(line)]
    write_lists("small", [row for row in terms if len(row[0]) > 1 and row[0] in chapters[0]][:100], 1)
    write_lists("large", terms[::4], 10_000)
    copies = {
        "small.pdf": "uploads/snowtam.pdf",
        "large.pdf": "uploads/algebra-445-pages.pdf",
        "small.zh.md": "bilingual/typography.zh.txt",
        "small.en.md": "bilingual/typography.en.txt",
        "large.zh.md": "terms/deep-learning.txt",
        "large.en.md": "bilingual/deep-learning.en.md",
    }
    for name, source in copies.items():
        shutil.copyfile(data / source, OUT / name)


def dump(data: Path) -> None:
    """Print a MediaWiki export of ten changed copies of the corpus, with links and a redirect to each page.

    Each copy swaps some characters, so that it brings new words. Link targets follow a power law.
    """
    pages = list(articles(data))
    characters = sorted({c for _, text in pages[:2000] for c in HAN.findall(text)})
    chance = random.Random(1)
    print("<mediawiki>")
    for copy in range(COPIES):
        renamed = chance.sample(characters, int(RENAMED_SHARE * len(characters)))
        swaps = str.maketrans(dict(zip(renamed, renamed[::-1], strict=True)))
        for title, text in pages:
            targets = (int(len(pages) * chance.random() ** 3) for _ in range(int(len(text) * LINKS_PER_CHARACTER)))
            links = "、".join(f"[[{pages[at][0]} ({at % COPIES})|{pages[at][0]}]]" for at in targets)
            name = escape(f"{title} ({copy})", {'"': "&quot;"})
            body = escape(f"{text.translate(swaps)}\n{links}")
            print(f"<page><title>{name}</title><ns>0</ns><revision><text>{body}</text></revision></page>")
            print(f'<page><title>{copy}{name}</title><ns>0</ns><redirect title="{name}"/></page>')
    print("</mediawiki>")


def time_jieba(book: Path) -> None:
    """Print the milliseconds of a second call of extract_tags."""
    import jieba.analyse  # noqa: PLC0415 (the other commands do not need it)

    jieba.setLogLevel(logging.WARNING)
    jieba.initialize()
    text = book.read_text("utf-8")
    jieba.analyse.extract_tags(text)
    start = time.perf_counter()
    jieba.analyse.extract_tags(text)
    print(1000 * (time.perf_counter() - start))


def main() -> None:
    """Run the command line."""
    commands = {"files": files, "dump": dump, "jieba": time_jieba}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("path", type=Path, help="the data folder, or for jieba the file to analyse")
    args = parser.parse_args()
    commands[args.command](args.path)


if __name__ == "__main__":
    main()
