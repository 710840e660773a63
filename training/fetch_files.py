"""The single files that have a public download, and how training/fetch_data.py fetches one."""

import gzip
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import fetch_formats
from fetch_report import Outcome, State
from fetch_web import DownloadError, Web, github_url, short_hash, write_atomically

DAMAGED_GZIP = (gzip.BadGzipFile, EOFError, zlib.error)


@dataclass
class File:
    """A file of the data folder. No label points into one of these."""

    target: str
    # Of the content that was trained on, uncompressed.
    expected_hash: str
    urls: list[str]
    # Makes its text from the text of each address. Without one, the download is kept as it is.
    convert: Callable[..., str] | None = None
    # False if the addresses give the latest edition.
    is_pinned: bool = True


UNER = ("UniversalNER/UNER_Chinese-GSDSIMP", "57867243e61dd804eceb451cf9e362e0f9217b10")
SIMILARITY = "yaleimeng/Final_word_Similarity"
FILES = [
    File(
        "treebank/zh_gsdsimp-ud-train.iob2",
        "a03b5260c3d9",
        [github_url(*UNER, "zh_gsdsimp-ud-train.iob2")],
        fetch_formats.names,
    ),
    File(
        "treebank/zh_gsdsimp-ud-dev.iob2",
        "8aeab3ac6624",
        [github_url(*UNER, "zh_gsdsimp-ud-dev.iob2")],
        fetch_formats.names,
    ),
    File(
        "treebank/zh_gsdsimp-ud-test.iob2",
        "f1d8faa790d9",
        [github_url(*UNER, "zh_gsdsimp-ud-test.iob2")],
        fetch_formats.names,
    ),
    File(
        "relatedness/words240.tsv",
        "1bcbfde79018",
        [github_url("Leonard-Xu/CWE", "917fc7cef9e2e8aaab822798a3b94a71a6152618", "data/240.txt")],
        fetch_formats.word_pairs,
    ),
    File(
        "relatedness/wordsim297.tsv",
        "e4d5e2d691fa",
        [github_url(SIMILARITY, "e50bfe10d417db4b3097aecf1265faa29b8fa1bb", "other_eval_data/wordsim-297.txt")],
        fetch_formats.word_pairs,
    ),
    File(
        "relatedness/mc30.tsv",
        "a9f6a2d7b4d9",
        [github_url(SIMILARITY, "02194af0cfc6d990609f2830041881478637df54", "example.py")],
        fetch_formats.word_pairs_in_script,
    ),
    File(
        "relatedness/cos960.tsv",
        "4c686f961d33",
        [github_url("thunlp/COS960", "e15cc29f72795855241787d8cd9e902fb2068f53", "COS960_all.txt")],
        fetch_formats.word_pairs,
    ),
    File(
        "terms/csl.jsonl",
        "b24bd188e84a",
        [
            github_url("ydli-ai/CSL", "7d4799935cebae63f25d39a82086878130a4d492", "benchmark/kg/dev.tsv"),
            github_url("ydli-ai/CSL", "7533806e5946f22d7a8bc601c15758632a21a9c3", "benchmark/cls_dcp/dev.tsv"),
        ],
        fetch_formats.abstracts,
    ),
    File(
        "lexicons/thuocl.tsv.gz",
        "829703693d99",
        [github_url("thunlp/THUOCL", "master", f"data/THUOCL_{field}.txt") for field in fetch_formats.THUOCL_FIELDS],
        fetch_formats.words_by_field,
        is_pinned=False,
    ),
    File(
        "lexicons/cc-cedict.txt.gz",
        "12cc1f2b4af8",
        ["https://www.mdbg.net/chinese/export/cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz"],
        is_pinned=False,
    ),
    File(
        "wikipedia/all-titles-in-ns0.gz",
        "b3f12fdb32c7",
        ["https://dumps.wikimedia.org/zhwiki/latest/zhwiki-latest-all-titles-in-ns0.gz"],
        is_pinned=False,
    ),
]


def download_file(web: Web, file: File) -> bytes:
    """The bytes that belong in the data folder."""
    downloads = [web.get(url) for url in file.urls]
    if file.convert is None:
        return downloads[0]
    content = file.convert(*map(fetch_formats.decode, downloads)).encode()
    return gzip.compress(content, mtime=0) if file.target.endswith(".gz") else content


def is_expected(file: File, content: bytes) -> bool:
    """Whether this is what was trained on. Raises one of `DAMAGED_GZIP` if it should be gzip and is not."""
    uncompressed = gzip.decompress(content) if file.target.endswith(".gz") else content
    return short_hash(uncompressed) == file.expected_hash


def fetch_file(web: Web, file: File, data: Path) -> Outcome:
    """Download the file unless it is there, and check it. One that differs is kept, since it can be trained on."""
    path = data / file.target
    was_there = path.exists()
    left_alone = ["it was there already and is left alone; delete it to fetch it anew"] if was_there else []
    try:
        content = path.read_bytes() if was_there else download_file(web, file)
        is_identical = is_expected(file, content)
    except DownloadError as error:
        return Outcome(file.target, State.INCOMPLETE, [str(error)])
    except (*DAMAGED_GZIP, *fetch_formats.WRONG_FORM) as error:
        return Outcome(file.target, State.INCOMPLETE, [f"not in the expected format: {error}", *left_alone])
    if not was_there:
        write_atomically(path, content)
    if is_identical:
        return Outcome(file.target, State.PRESENT if was_there else State.FETCHED)
    return Outcome(file.target, State.DIFFERENT if file.is_pinned else State.OTHER_EDITION, left_alone)
