"""Write how characters with several readings are read beside their neighbours, for sorting by pinyin.

python scripts/pinyin_pairs.py DATA/lexicons/cc-cedict.txt.gz models/pinyin.txt

A line is one character with its commonest reading, or two with theirs. A pair is listed if it is read otherwise than
its characters alone are, or if it is a word that ends in such a character, which then opens no pair with the next.
"""

import argparse
import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

ENTRY = re.compile(r"\S+ ([\u4e00-\u9fff]{2,}) \[([a-z0-9: ]+)\]")
NEUTRAL_TONE = "5"

Readings = dict[str, Counter[tuple[str, ...]]]


def words(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each common word, Simplified, with a syllable for each character. Names have capitals, and are left out."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for match in filter(None, map(ENTRY.match, lines)):
            syllables = match[2].replace("u:", "v").split()
            if len(syllables) == len(match[1]):
                yield match[1], syllables


def count(path: Path) -> tuple[Readings, Readings]:
    """The readings of each character, and of each pair that opens a word."""
    characters: Readings = defaultdict(Counter)
    pairs: Readings = defaultdict(Counter)
    for word, syllables in words(path):
        for character, syllable in zip(word, syllables, strict=True):
            if not syllable.endswith(NEUTRAL_TONE):
                characters[character][syllable,] += 1
        if not any(syllable.endswith(NEUTRAL_TONE) for syllable in syllables[:2]):
            pairs[word[:2]][tuple(syllables[:2])] += 1
    return characters, pairs


def table(path: Path) -> dict[str, tuple[str, ...]]:
    """The lines to write, by their characters."""
    characters, pairs = count(path)
    usual = {character: readings.most_common(1)[0][0] for character, readings in characters.items()}
    likeliest = {pair: readings.most_common(1)[0][0] for pair, readings in pairs.items()}
    unusual = {pair: read for pair, read in likeliest.items() if read != usual[pair[0]] + usual[pair[1]]}
    # Those that a following character could give another syllable, and not only another tone.
    opening = {pair[0] for pair, read in unusual.items() if read[0][:-1] != usual[pair[0]][0][:-1]}
    whole = {word for word, _ in words(path) if word in likeliest and word[1] in opening}
    ambiguous = {character: read for character, read in usual.items() if len(characters[character]) > 1}
    return ambiguous | unusual | {word: likeliest[word] for word in whole}


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cedict", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    lines = (" ".join([text, *read]) + "\n" for text, read in sorted(table(args.cedict).items()))
    args.out.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
