"""Write the text that the student is distilled over, as CHAPTERS/unlabelled.

python training/unlabelled.py DATA CHAPTERS

Every source takes turns, with what it has that defines most, so a run that stops early has had the best of each.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from corpus import chapters
from excerpts import LABELS, Excerpt, labelled
from split import Split

# In characters. A stretch ends with a line.
STRETCH = 3500
SHORTEST = 400
# No book gives more stretches than this, and Wikipedia gives the openings of so many articles.
MOST_OF_A_BOOK = 1500
ARTICLES = 16_000
CHINESE = re.compile("[\u4e00-\u9fff]")
CUES = re.compile("称为|稱為|是指|係指|：指|叫做|又称|又稱|定义为|定義為|称作|稱作|是一种|是一種|指的是|所谓|所謂")
HEADWORDS = re.compile(
    r"(?m)^[\s\-*+\d.、（）()一二三四五六七八九十]*[\u4e00-\u9fff]{2,8}(?:（[^）]*）)?\**[：:]\**.{8}"
)
DATES = re.compile(r"\d{3,4}年")


def stretches(text: str) -> Iterator[str]:
    """A chapter in stretches, none of which parts a block of code."""
    stretch = ""
    for line in text.splitlines(keepends=True):
        is_full = len(stretch) > (STRETCH * 2 // 3 if line.startswith("#") else STRETCH)
        if is_full and stretch.count("```") % 2 == 0:
            yield stretch
            stretch = ""
        stretch += line
    yield stretch


def density(text: str) -> float:
    """How much it seems to define, for its length. Histories and lives seldom do."""
    signs = len(CUES.findall(text)) + len(HEADWORDS.findall(text)) / 2 - len(DATES.findall(text)) / 3
    return signs / (len(CHINESE.findall(text)) + STRETCH / 5)


def of_source(data: Path, book: str, split: Split) -> list[Excerpt]:
    """Its stretches that may be trained on, those that define most first."""
    found = []
    for path, text in chapters(data, book).items():
        its_stretches = [next(stretches(text[: 2 * STRETCH]))] if book == "wikipedia" else stretches(text)
        found += [Excerpt("", book, path, it) for it in its_stretches if len(CHINESE.findall(it)) >= SHORTEST]
    found.sort(key=lambda excerpt: -density(excerpt.text))
    best = found[: ARTICLES if book == "wikipedia" else MOST_OF_A_BOOK]
    return [excerpt for excerpt in best if split.may_train_on(book, excerpt.path, excerpt.text)]


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("chapters", type=Path)
    args = parser.parse_args()
    split = Split(args.data)
    for excerpt in labelled(args.data, LABELS):
        split.keep_out(excerpt.text)
    turns = []
    for book in split.taught_books():
        excerpts = of_source(args.data, book, split)
        # A large source has its turns more often than a small one, though not in proportion.
        turns += [((rank + 0.5) / len(excerpts) ** 0.7, excerpt) for rank, excerpt in enumerate(excerpts)]
    for number, (_, excerpt) in enumerate(sorted(turns, key=lambda turn: turn[0])):
        excerpt.name = f"{number:05}"
        excerpt.write(args.chapters / "unlabelled")


if __name__ == "__main__":
    main()
