"""Teach vectors of character runs whose sum places any term, for `shuyu train composer`.

python training/composer.py DATA CHAPTERS WORK

The sum learns to agree with three encoders. The runs are written to WORK/runs.txt.
Nothing is learned from the books that the test chapters come from.
"""

import argparse
import gzip
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import torch
from corpus import simplification
from transformers import AutoModel, AutoTokenizer

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BERT = "google-bert/bert-base-chinese"
DIMENSIONS = 64
RUNS = 46_000
LONGEST_RUN = 4
LONGEST_TERM = 8
FIELDS = {"IT": 4000, "medical": 6000, "law": 2500, "caijing": 2500, "animal": 1000}
STEPS = 15
RIDGE = 1.0


def rows(path: Path) -> Iterator[list[str]]:
    """The cells of each line of a table, compressed or not."""
    text = gzip.decompress(path.read_bytes()).decode() if path.suffix == ".gz" else path.read_text("utf-8")
    return (line.split("\t") for line in text.splitlines())


class Vocabulary:
    """Terms in Simplified characters, with their English where a list has it."""

    def __init__(self, data: Path, labelled: Path, tested: set[str]) -> None:
        lexicons = data / "lexicons"
        lines = (re.match(r"(\S+) (\S+) \[([a-z].*?)\] /(.*?)/", row[0]) for row in rows(lexicons / "cc-cedict.txt.gz"))
        dictionary = [line for line in lines if line]
        self.simplified = simplification(data)
        self.english: dict[str, str] = {}
        for chinese, english, *_ in rows(lexicons / "naer-school-terms.tsv"):
            self.add(chinese, english)
        titles = list(rows(lexicons / "wikipedia-zh-en.tsv.gz"))[1:]
        for chinese, english, languages in titles:
            if int(languages) >= 4 and english[1:].islower() and "," not in english:
                self.add(chinese, english.lower())
        for field, count in FIELDS.items():
            for row in [row for row in rows(lexicons / "thuocl.tsv.gz") if row[-1] == field][:count]:
                self.add(row[0], "")
        for labels in (json.loads(file.read_text("utf-8")) for file in sorted(labelled.glob("*.json"))):
            for entry in labels["entries"] if labels["book"] not in tested else []:
                self.add(entry["names"][0], "")
        for line in dictionary:
            is_common = line[2] in self.english or (len(line[2]) < 4 and random.random() < 0.3)
            if is_common and not self.english.get(line[2]) and "variant" not in line[4]:
                self.english[line[2]] = re.sub(r"\(.*?\)", "", line[4]).strip()[:40]

    def add(self, term: str, english: str) -> None:
        """Take a technical term."""
        term = term.translate(self.simplified)
        if re.fullmatch(f"[\u4e00-\u9fff]{{2,{LONGEST_TERM}}}", term):
            self.english[term] = self.english.get(term) or english


@torch.no_grad()
def encode(name: str, layers: int, texts: list[str]) -> torch.Tensor:
    """The mean state of each text after so many layers, centred and of length 1."""
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name, num_hidden_layers=layers)
    ids = tokenizer(texts, truncation=True, max_length=12)["input_ids"]
    model.eval().bfloat16()
    vectors = torch.zeros(len(texts), model.config.hidden_size)
    for length in sorted(set(map(len, ids))):
        for chosen in torch.tensor([at for at, own in enumerate(ids) if len(own) == length]).split(256):
            vectors[chosen] = model(torch.tensor([ids[at] for at in chosen])).last_hidden_state.float().mean(1)
    return torch.nn.functional.normalize(vectors - vectors.mean(0))


def targets(english: dict[str, str]) -> torch.Tensor:
    """MiniLM on the term and on its English, and BERT's eighth layer, along their main axes."""
    terms = list(english)
    own, translated = encode(MINILM, 12, terms + [english[term] for term in terms if english[term]]).tensor_split(
        [len(terms)]
    )
    own[torch.tensor([bool(english[term]) for term in terms])] += translated
    bert = encode(BERT, 8, terms)
    # Its first two axes tell a word's length and frequency.
    bert = bert @ torch.linalg.eigh(bert.T @ bert)[1][:, :-2]
    both = torch.cat([torch.nn.functional.normalize(own), 0.8 * torch.nn.functional.normalize(bert)], 1)
    return torch.nn.functional.normalize(both @ torch.linalg.eigh(both.T @ both)[1][:, -DIMENSIONS:])


def runs_of(term: str) -> list[str]:
    """Every run of a few characters."""
    return [term[at : at + length] for length in range(1, LONGEST_RUN + 1) for at in range(len(term) - length + 1)]


def train(terms: list[str], wanted: torch.Tensor) -> tuple[list[str], torch.Tensor]:
    """The commonest runs, and their vectors by ridge regression, solved by conjugate gradients."""
    counts = Counter(run for term in terms for run in runs_of(term))
    numbers = {run: at for at, (run, _) in enumerate(counts.most_common(RUNS))}
    cells = [(at, numbers[run]) for at, term in enumerate(terms) for run in runs_of(term) if run in numbers]
    values = [len(terms[at]) ** -0.5 for at, _ in cells]
    bags = torch.sparse_coo_tensor(torch.tensor(cells).T, values, (len(terms), len(numbers))).coalesce()
    forth, back = bags.to_sparse_csr(), bags.T.to_sparse_csr()
    diagonal = (bags * bags).sum(0).to_dense()[:, None] + RIDGE
    vectors, left = torch.zeros(len(numbers), DIMENSIONS), back @ wanted
    direction, size = left / diagonal, (left * left / diagonal).sum(0)
    for _ in range(STEPS):
        change = back @ (forth @ direction) + RIDGE * direction
        step = size / (direction * change).sum(0)
        vectors, left, before = vectors + step * direction, left - step * change, size
        size = (left * left / diagonal).sum(0)
        direction = left / diagonal + size / before * direction
    return list(numbers), vectors


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("data", "chapters", "work"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    tested = {json.loads(file.read_text("utf-8"))["from"].split("/")[0] for file in args.data.glob("glossaries/*.json")}
    vocabulary, checkpoint = Vocabulary(args.data, args.chapters, tested), args.work / "composer.pt"
    print(len(vocabulary.english), "terms", flush=True)
    if not checkpoint.exists():
        torch.save(targets(vocabulary.english), checkpoint)
    runs, vectors = train(list(vocabulary.english), torch.load(checkpoint))
    lines = (
        " ".join([run, *(f"{value:.4f}" for value in vector)])
        for run, vector in zip(runs, vectors.tolist(), strict=True)
    )
    (args.work / "runs.txt").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
