"""Which words each passage of the articles and the books has, and the company that each word keeps there."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import jieba
import torch
from corpus import records
from torch.nn.functional import normalize
from vocabulary import WORD, Vocabulary

# A passage is whole lines, and ends once it has this many characters.
PASSAGE = 120
LONGEST_PHRASE = 4
# Characters that stand between terms, and seldom in a new one.
GLUE = (
    "的了是在和与及或为有也就都而等中上下对由从到被把将以其该这那不可之于个种则并会能"
    "使即时后又再更最很较但若如所来去我你他它一二三四五六七八九十两第每各某此"
)
# A rare term learns its field from the term lists: each is dealt so many times into passages of so many terms.
FIELD_DRAWS, FIELD_PASSAGE = 3, 40
# A passage of a book counts for so many of an article, since most articles are about people and places.
BOOK_WEIGHT = 3


def passages(title: str, text: str) -> Iterator[str]:
    """Each opens with the title, which says what it is about."""
    passage = ""
    for line in text.replace("。", "。\n").splitlines():
        passage += line + " "
        if len(passage) >= PASSAGE:
            yield f"{title} {passage}"
            passage = ""
    if passage:
        yield f"{title} {passage}"


def new_words(pieces: list[str]) -> Iterator[str]:
    """Two or three lone characters between longer words, as a term that the segmenter does not know is left."""
    for is_lone, run in groupby(pieces, lambda piece: len(piece) == 1 and piece not in GLUE and piece >= "\u4e00"):
        word = "".join(run)
        if is_lone and len(word) in {2, 3} and WORD.fullmatch(word):
            yield word


class Passages:
    """The words of every passage, with the runs of them that are terms or titles."""

    def __init__(self, data: Path, sections: Path, vocabulary: Vocabulary) -> None:
        """Read the books' sections, then the articles, and then the term lists."""
        self.simplified = vocabulary.simplified
        self.phrases = vocabulary.titles.union(vocabulary.technical, vocabulary.everyday, vocabulary.in_dictionary)
        self.words: list[list[str]] = []
        self.spellings: dict[str, str] = {}
        for section in map(json.loads, sections.read_text("utf-8").splitlines()):
            self.read("", section["text"])
        self.of_books = len(self.words)
        for file in sorted(data.glob("wikipedia/articles-*.jsonl.bz2")):
            for article in records(file):
                self.read(article["title"], article["text"])
        draw = random.Random(1)
        for terms in vocabulary.fields * FIELD_DRAWS:
            shuffled, count = draw.sample(terms, len(terms)), 1 + len(terms) // FIELD_PASSAGE
            self.words += [shuffled[first::count] for first in range(count)]

    def read(self, title: str, text: str) -> None:
        """Take a text's passages."""
        for passage in passages(title, text):
            pieces = jieba.lcut(passage.translate(self.simplified).lower(), HMM=False)
            runs = ("".join(pieces[at : at + n]) for n in range(2, LONGEST_PHRASE + 1) for at in range(len(pieces)))
            found = {*filter(WORD.fullmatch, pieces), *filter(self.phrases.__contains__, runs)}
            found.update(new_words(pieces))
            # One copy of each spelling serves all passages.
            self.words.append([self.spellings.setdefault(word, word) for word in sorted(found)])

    def counts(self, *, in_books_alone: bool) -> Counter[str]:
        """How many passages have each word."""
        return Counter(word for words in self.words[: self.of_books if in_books_alone else None] for word in words)

    def company(self, words: list[str], vectors: torch.Tensor) -> torch.Tensor:
        """For each word the mean of its passages, where a passage is the mean of its rarer words' vectors.

        Unlike word2vec, this places a word well from a few uses.
        """
        places = {word: at for at, word in enumerate(words)}
        members = [torch.tensor([places[it] for it in own if it in places], dtype=torch.long) for own in self.words]
        rows = torch.repeat_interleave(torch.tensor([len(own) for own in members]))
        cells = torch.stack([rows, torch.cat(members)])
        bags = torch.sparse_coo_tensor(cells, torch.ones(len(rows)), (len(members), len(words)))
        rarity = torch.log(len(members) / (torch.bincount(cells[1], minlength=len(words)) + 1)) ** 2
        passages = normalize(bags.to_sparse_csr() @ (vectors * rarity[:, None]))
        passages = normalize(passages - passages.mean(0))
        passages[: self.of_books] *= BOOK_WEIGHT
        return normalize(bags.T.to_sparse_csr() @ passages)
