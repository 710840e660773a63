"""Fetches the open books that models/labels/sources.json lists, for training/fetch_data.py."""

import bz2
import io
import json
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

import fetch_formats
from corpus import records
from fetch_report import Outcome, State
from fetch_web import DownloadError, Web, github_url, short_hash, write_atomically

MANIFEST = Path(__file__).parent.parent / "models/labels/sources.json"


@dataclass
class Book:
    """Where a book is published, and what its text must be."""

    name: str
    repository: str
    commit: str
    # How a chapter is made from the repository's files. See `download_chapter`.
    form: str
    # The hash of each chapter's text by its path in the book, in the book's order.
    chapters: dict[str, str]

    def expects(self, path: str, text: str) -> bool:
        """Whether this is the very text that the labels point into."""
        return self.chapters.get(path) == short_hash(text.encode())


def listed_books(manifest: Path = MANIFEST) -> list[Book]:
    """The books of a manifest."""
    return [Book(**book) for book in json.loads(manifest.read_text("utf-8"))]


@cache
def archived_texts(web: Web, repository: str, commit: str) -> dict[str, str]:
    """Every Markdown file of a repository, stripped of the space around it, by the hash of that text."""
    content = web.get(f"https://github.com/{repository}/archive/{commit}.zip")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            files = [archive.read(name) for name in archive.namelist() if name.endswith(".md")]
    except zipfile.BadZipFile as error:
        raise DownloadError(f"the archive of {repository} is damaged") from error
    texts = [fetch_formats.decode(file).strip() for file in files]
    return {short_hash(text.encode()): text for text in texts}


def download_chapter(web: Web, book: Book, path: str) -> str:
    """The text of one chapter, as its source now gives it."""

    def download(file: str) -> str:
        return fetch_formats.decode(web.get(github_url(book.repository, book.commit, file)))

    in_book = PurePosixPath(path)
    if book.form == "notebook":
        return fetch_formats.notebook(download(str(in_book.with_suffix(".ipynb"))))
    if book.form == "regulation":
        return fetch_formats.regulation(download(f"FalVMingLing/{in_book.stem}.json"))
    if book.form == "interpretation":
        return fetch_formats.interpretation(download(path))
    if book.form == "archive":
        # The book's paths lack the repository's folders and dates, so its chapters are found by their hashes.
        texts = archived_texts(web, book.repository, book.commit)
        if book.chapters[path] not in texts:
            raise ValueError("no file of the repository has the expected text")
        return texts[book.chapters[path]]
    return download(path)


def chapters_at_hand(book: Book, file: Path) -> dict[str, str] | None:
    """What an earlier run fetched. None if the file holds anything else, which must not be overwritten."""
    if not file.exists():
        return {}
    try:
        texts = {chapter["path"]: chapter["text"] for chapter in records(file)}
        return texts if all(book.expects(path, text) for path, text in texts.items()) else None
    except (OSError, EOFError, *fetch_formats.WRONG_FORM):
        return None


def write_book(book: Book, texts: dict[str, str], file: Path) -> None:
    """Write the chapters that there are, in the book's order."""
    chapters = [{"path": path, "text": texts[path]} for path in book.chapters if path in texts]
    write_atomically(file, bz2.compress(fetch_formats.as_json_lines(chapters).encode()))


def fetch_book(web: Web, book: Book, data: Path) -> Outcome:
    """Add the chapters that the book lacks. One with another text is left out, as its labels would point astray."""
    target = f"books/{book.name}.jsonl.bz2"
    texts = chapters_at_hand(book, data / target)
    if texts is None:
        return Outcome(target, State.DIFFERENT, ["it was there already and is left alone; delete it to fetch it anew"])
    lacking = [path for path in book.chapters if path not in texts]
    if not lacking:
        return Outcome(target, State.PRESENT)
    if book.form == "archive":
        # Only a success is cached, so a failure must end the book here and not be repeated for each chapter.
        try:
            archived_texts(web, book.repository, book.commit)
        except DownloadError as error:
            return Outcome(target, State.INCOMPLETE, [str(error)])

    paths_by_problem: dict[str, list[str]] = {}
    try:
        for path in lacking:
            try:
                text = download_chapter(web, book, path)
            except DownloadError as error:
                problem = str(error)
            except fetch_formats.WRONG_FORM:
                problem = "the source has no such text"
            else:
                if book.expects(path, text):
                    texts[path] = text
                    continue
                write_atomically(data / "different" / book.name / path, text.encode())
                problem = f"the text differs, and is kept in different/{book.name}/"
            paths_by_problem.setdefault(problem, []).append(path)
    finally:
        # Also on Ctrl-C, so that the next run goes on from here.
        if any(path in texts for path in lacking):
            write_book(book, texts, data / target)

    if not paths_by_problem:
        return Outcome(target, State.FETCHED)
    notes = [f"has {len(texts)} of {len(book.chapters)} chapters"]
    notes += [f"{problem}: {some_of(paths)}" for problem, paths in paths_by_problem.items()]
    return Outcome(target, State.INCOMPLETE, notes)


def some_of(paths: list[str], most: int = 3) -> str:
    """The first few, and how many more there are."""
    shown = ", ".join(paths[:most])
    return shown if len(paths) <= most else f"{shown} and {len(paths) - most} more"
