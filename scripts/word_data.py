"""Write the word lists that `shuyu index build` and `shuyu train lexicon` take.

pip install -r scripts/requirements.txt
python scripts/word_data.py vectors vectors.txt
python scripts/word_data.py english english.tsv
"""

import argparse
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from wordfreq import top_n_list, word_frequency

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
VOCABULARY = 110_000
DIMENSIONS = 160
ENGLISH_WORDS = 16_000


def vocabulary() -> list[str]:
    """The commonest words of general Chinese, with the Latin words that it borrows."""
    words = top_n_list("zh", 3 * VOCABULARY)
    return [word for word in words if re.fullmatch("[\u4e00-\u9fff]+|[a-z]{2,}", word)][:VOCABULARY]


def encode(words: list[str]) -> NDArray[np.float32]:
    """Encode each word alone."""
    from sentence_transformers import SentenceTransformer  # noqa: PLC0415 (slow to import)

    vectors = SentenceTransformer(MODEL).encode(words, batch_size=256, normalize_embeddings=True)
    return np.asarray(vectors, dtype=np.float32)


def reduce(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Keep the main components, partly whitened so that each is worth the bits it is given."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    projected = centred @ axes[:, ::-1][:, :DIMENSIONS] / variances[::-1][:DIMENSIONS] ** 0.25
    return np.asarray(projected / np.linalg.norm(projected, axis=1, keepdims=True), dtype=np.float32)


def write_vectors(path: Path, words: list[str], vectors: NDArray[np.float32]) -> None:
    """Write word2vec's text format."""
    with path.open("w", encoding="utf-8") as out:
        out.write(f"{len(words)} {vectors.shape[1]}\n")
        for word, vector in zip(words, vectors, strict=True):
            out.write(word + " " + " ".join(f"{value:.4f}" for value in vector) + "\n")


def write_english(path: Path) -> None:
    """Write each common English word with its uses per billion words."""
    words = [word for word in top_n_list("en", ENGLISH_WORDS) if word.isascii() and word.isalpha()]
    path.write_text("".join(f"{word}\t{round(word_frequency(word, 'en') * 1e9)}\n" for word in words), "utf-8")


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=["vectors", "english"])
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    if args.kind == "english":
        write_english(args.out)
    else:
        words = vocabulary()
        write_vectors(args.out, words, reduce(encode(words)))


if __name__ == "__main__":
    main()
