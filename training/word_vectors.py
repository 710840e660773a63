"""Write the word vectors for `shuyu index build`, and the runs for `shuyu train composer`.

python training/word_vectors.py DATA CHAPTERS WORK

It reads WORK/sections.jsonl from training/sections.py, and writes WORK/vectors.txt and WORK/runs.txt. A word's meaning
and its field are both made of what three encoders say of it and of the company that it keeps. The composer learns
fields. The index has meanings, and for the rarer terms their fields too.
"""

import argparse
import math
from collections import Counter
from pathlib import Path

import composer
import torch
from cooccurrence import Passages
from encoders import BERT, ENGLISH, MULTILINGUAL, encode_once
from split import Split
from torch.nn.functional import normalize
from vocabulary import Vocabulary

VIEW_DIMENSIONS, MEANING_DIMENSIONS, FIELD_DIMENSIONS = 256, 160, 64
# The index has vectors for so many words: the commonest everyday ones, and the worthiest others. The rest only teach
# the composer.
INDEXED, COMMONEST = 165_000, 60_000
# It has so many dimensions of a word's field. Beside its meaning's 1, they weigh the first of these for an everyday
# word, and the second for a term that is not among so many commonest words.
INDEXED_OF_FIELD, FIELD_WEIGHTS, RARE_FROM = 32, (0.15, 1.4), 40_000
# A word is technical if so many of the books' passages have it, and those are such a share of all that do.
FEWEST_IN_BOOKS, SHARE_IN_BOOKS = 3, 0.25
# A word's company counts by half if it is in so many passages.
HALF_TRUSTED = 2
# Beside the encoders' 1: the weight of a word's company in its meaning, and in its field.
COMPANY_IN_MEANING, COMPANY_IN_FIELD = 0.85, 2.2
# What an everyday word counts for in teaching the composer, beside a term's 1.
EVERYDAY_WEIGHT = 0.3


def along_main_axes(
    vectors: torch.Tensor, dimensions: int, whitening: float = 0, among: torch.Tensor | None = None, skip: int = 0
) -> torch.Tensor:
    """Of length 1. The axes are those of some of the vectors, and a whitening of 0.5 makes all axes count alike."""
    sample = vectors if among is None else vectors[among]
    centred = sample - sample.mean(0)
    variances, axes = (it.flip(-1)[..., skip : skip + dimensions] for it in torch.linalg.eigh(centred.T @ centred))
    return normalize((vectors - sample.mean(0)) @ (axes / variances**whitening))


def by_encoders(words: list[str], english: dict[str, str], work: Path) -> torch.Tensor:
    """MiniLM and BERT's eighth layer on the word, and MPNet on its English."""

    def view(name: str, layers: int, texts: list[str], whitening: float = 0, skip: int = 0) -> torch.Tensor:
        encoded = normalize(encode_once(name, layers, texts, work))
        return along_main_axes(normalize(encoded - encoded.mean(0)), VIEW_DIMENSIONS, whitening, skip=skip)

    minilm = view(MULTILINGUAL, 12, words)
    # Its first two axes tell a word's length and frequency.
    bert = view(BERT, 8, words, whitening=0.25, skip=2)
    translated = view(ENGLISH, 12, [english[word] for word in words if word in english])
    # A word with no English is given what ridge regression makes of the other two views.
    own, has_english = torch.cat([minilm, bert], 1), torch.tensor([word in english for word in words])
    known = own[has_english]
    gloss = own @ torch.linalg.solve(known.T @ known + torch.eye(own.shape[1]), known.T @ translated)
    gloss[has_english] = translated
    return along_main_axes(torch.cat([minilm, normalize(gloss), 0.8 * bert], 1), VIEW_DIMENSIONS, whitening=0.25)


def worth(word: str, in_books: Counter[str], in_all: Counter[str], english: dict[str, str]) -> float:
    """How much a vector of its own adds. A longer word is more likely to be the sum of its parts."""
    return (5 * in_books[word] + math.sqrt(in_all[word]) + 3 * (word in english) + 0.5) / max(len(word) - 1, 1)


def write(path: Path, words: list[str], vectors: torch.Tensor) -> None:
    """A word and its numbers a line. A random rotation evens the components out, so that four bits suit them all."""
    torch.manual_seed(1)
    rotated = vectors @ torch.linalg.qr(torch.randn(vectors.shape[1], vectors.shape[1]))[0]
    with path.open("w", encoding="utf-8") as out:
        for word, vector in zip(words, rotated.tolist(), strict=True):
            out.write(" ".join([word, *(f"{value:.4f}" for value in vector)]) + "\n")


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("data", "chapters", "work"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    vocabulary = Vocabulary(args.data, args.chapters, Split(args.data).indexed_books())
    passages = Passages(args.data, args.work / "sections.jsonl", vocabulary)
    in_books, in_all = passages.counts(in_books_alone=True), passages.counts(in_books_alone=False)
    of_books = [word for word, count in in_books.items() if count >= FEWEST_IN_BOOKS and not word.isascii()]
    titles = [word for word in in_books if word in vocabulary.titles and not word.isascii()]
    words = list(
        dict.fromkeys(vocabulary.everyday + vocabulary.technical + vocabulary.in_dictionary + of_books + titles)
    )
    words[COMMONEST:] = sorted(words[COMMONEST:], key=lambda word: -worth(word, in_books, in_all, vocabulary.english))
    book_counts, counts = (torch.tensor([counter[word] for word in words]) for counter in (in_books, in_all))
    is_technical = (book_counts >= FEWEST_IN_BOOKS) & (book_counts > SHARE_IN_BOOKS * counts)

    encoded = by_encoders(words, vocabulary.english, args.work)
    company = passages.company(words, encoded)

    def joined(dimensions: int, weight: float, whitening: float, among: torch.Tensor) -> torch.Tensor:
        trusted = (
            along_main_axes(company, VIEW_DIMENSIONS, whitening, among) * (counts / (counts + HALF_TRUSTED))[:, None]
        )
        return along_main_axes(torch.cat([encoded, weight * trusted], 1), dimensions, among=among)

    meanings = joined(MEANING_DIMENSIONS, COMPANY_IN_MEANING, 0.5, counts > FEWEST_IN_BOOKS)
    fields = joined(FIELD_DIMENSIONS, COMPANY_IN_FIELD, 0.25, is_technical)
    listed = set(vocabulary.technical)
    is_term = is_technical | torch.tensor([word in listed for word in words])
    rarity = is_term * (torch.arange(len(words)) / RARE_FROM).clamp(max=1)
    of_field = torch.lerp(*torch.tensor(FIELD_WEIGHTS), rarity)[:, None] * normalize(fields[:, :INDEXED_OF_FIELD])
    write(args.work / "vectors.txt", words[:INDEXED], normalize(torch.cat([meanings, of_field], 1))[:INDEXED])

    weights = torch.where(is_term, 1, EVERYDAY_WEIGHT) * (0.3 + book_counts.log1p() + 0.3 * counts.log1p()) / 2
    chinese = [at for at, word in enumerate(words) if not word.isascii()]
    runs = composer.train([words[at] for at in chinese], fields[chinese], weights[chinese].tolist())
    write(args.work / "runs.txt", *runs)


if __name__ == "__main__":
    main()
