"""Fetch the training data that has a public download, and lay it out as docs/training.md describes.

python training/fetch_data.py DATA [PART...]

Each file is checked against the hash of what the bundled models were trained on. Run it again to fetch what is lacking.
The exit status is 1 if a file is incomplete, or differs though its source is pinned.
"""

import argparse
import sys
from pathlib import Path

from fetch_books import Book, fetch_book, listed_books
from fetch_files import FILES, File, fetch_file
from fetch_report import Outcome, report
from fetch_web import Web

FOLDERS = ("books", "treebank", "relatedness", "terms", "lexicons", "wikipedia")
INTERRUPTED = 130


def select(parts: list[str], books: list[Book], files: list[File]) -> tuple[list[Book], list[File]]:
    """The books and files that these parts name, or all if none is given. Raises `ValueError` for an unknown part."""
    wanted = {part.rstrip("/") for part in parts or FOLDERS}
    unknown = wanted - set(FOLDERS) - {f"books/{book.name}" for book in books}
    if unknown:
        raise ValueError(
            f"cannot fetch {', '.join(sorted(unknown))}. The parts are {', '.join(FOLDERS)}, "
            "and books/NAME for a book of models/labels/sources.json"
        )
    return (
        [book for book in books if "books" in wanted or f"books/{book.name}" in wanted],
        [file for file in files if file.target.split("/")[0] in wanted],
    )


def fetch(web: Web, books: list[Book], files: list[File], data: Path) -> list[Outcome]:
    """Fetch each in turn, and say which is under way."""
    data.mkdir(parents=True, exist_ok=True)
    outcomes = []
    for file in files:
        print(file.target, file=sys.stderr)
        outcomes.append(fetch_file(web, file, data))
    for book in books:
        print(f"books/{book.name}, {len(book.chapters)} chapters", file=sys.stderr)
        outcomes.append(fetch_book(web, book, data))
    return outcomes


def main(arguments: list[str] | None = None) -> int:
    """Run the command line, and give its exit status."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA", help="the data folder")
    parser.add_argument(
        "parts", nargs="*", default=[], metavar="PART", help=f"{', '.join(FOLDERS)} or books/NAME; by default, all"
    )
    parser.add_argument("--mirror", metavar="URL", help="read https://HOST/PATH from URL/HOST/PATH")
    args = parser.parse_intermixed_args(arguments)
    if args.mirror is not None and not args.mirror.startswith(("http://", "https://")):
        parser.error("--mirror must start with http:// or https://")
    try:
        books, files = select(args.parts, listed_books(), FILES)
    except ValueError as error:
        parser.error(str(error))
    try:
        outcomes = fetch(Web(args.mirror), books, files, args.data)
    except KeyboardInterrupt:
        print("Interrupted. Run it again to go on from here.", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        print(f"Cannot use the data folder: {error}", file=sys.stderr)
        return 1
    print(report(outcomes))
    return 1 if any(outcome.is_failure() for outcome in outcomes) else 0


if __name__ == "__main__":
    sys.exit(main())
