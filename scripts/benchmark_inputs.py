"""Make the benchmarks' large inputs from the data folder, and time jieba."""

import argparse
import bz2
import json
import logging
import random
import re
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape

BOOK = "documents/deep-learning.md"
COPIES = 10
LINKS_PER_CHARACTER = 1 / 25
RENAMED_SHARE = 0.02


def articles(data: Path) -> Iterator[tuple[str, str]]:
    """Each title and text of the Wikipedia corpus."""
    for path in sorted(data.glob("wikipedia/articles-*.jsonl.bz2")):
        with bz2.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                article = json.loads(line)
                yield article["title"], article["text"]


def tenfold(data: Path) -> None:
    """Print Markdown ten times the book's size with nothing repeated: the book, then articles."""
    book = (data / BOOK).read_text("utf-8")
    left = (COPIES - 1) * len(book.encode())
    print(book)
    for title, text in articles(data):
        left -= len(f"{title}{text}".encode())
        if left < 0:
            return
        print(f"# {title}\n\n{text}\n")


def dump(data: Path) -> None:
    """Print a MediaWiki export of ten changed copies of the corpus, with links and a redirect to each page.

    Each copy swaps some characters, so that it brings new words. Link targets follow a power law.
    """
    pages = list(articles(data))
    characters = sorted({c for _, text in pages[:2000] for c in re.findall("[\u4e00-\u9fff]", text)})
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
    """Print the median milliseconds of extract_tags and of textrank."""
    import jieba.analyse  # noqa: PLC0415 (the other commands do not need it)

    jieba.setLogLevel(logging.WARNING)
    jieba.initialize()
    text = book.read_text("utf-8")

    def milliseconds(extract: Callable[[str], object]) -> float:
        start = time.perf_counter()
        extract(text)
        return 1000 * (time.perf_counter() - start)

    methods = (jieba.analyse.extract_tags, jieba.analyse.textrank)
    print(*(statistics.median(milliseconds(method) for _ in range(3)) for method in methods))


def main() -> None:
    """Run the command line."""
    commands = {"tenfold": tenfold, "dump": dump, "jieba": time_jieba}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("path", type=Path, help="the data folder, or for jieba the file to analyse")
    args = parser.parse_args()
    commands[args.command](args.path)


if __name__ == "__main__":
    main()
