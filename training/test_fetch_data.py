"""Tests of training/fetch_data.py against a mock of its hosts on 127.0.0.1. All the texts are made up."""

import contextlib
import gzip
import io
import json
import os
import tempfile
import threading
import unittest
import urllib.parse
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from unittest import mock

import fetch_formats
from corpus import records
from fetch_books import MANIFEST, Book, fetch_book, listed_books
from fetch_data import main, select
from fetch_files import FILES, File, fetch_file
from fetch_report import State
from fetch_web import DownloadError, Web, short_hash

RAW = "/raw.githubusercontent.com/potter/notes/c0ffee/"
KILN, GLAZE = "# 窑\n\n窑是烧制陶器的炉子。\n", "# 釉\n\n釉是陶器表面的薄层。\n"
# A response that ends before the length that it announced.
CUT_SHORT = -1


def book_of(texts: dict[str, str], form: str = "verbatim") -> Book:
    """A book that expects these texts."""
    hashes = {path: short_hash(text.encode()) for path, text in texts.items()}
    return Book("pottery", "potter/notes", "c0ffee", form, hashes)


class MockedHosts(unittest.TestCase):
    """Serves `self.served`, after first answering with each status in `self.faults`."""

    def setUp(self) -> None:
        self.served: dict[str, bytes] = {}
        self.faults: list[int] = []
        self.asked: list[str] = []
        test = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                path = urllib.parse.unquote(self.path)
                test.asked.append(path)
                body = test.served.get(path, b"")
                status = 200 if path in test.served else 404
                if test.faults:
                    status = test.faults.pop(0)
                self.send_response(200 if status == CUT_SHORT else status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body[:1] if status == CUT_SHORT else body)

            def log_message(self, format: str, *args: object) -> None:
                pass

        server = self.enterContext(HTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        self.addCleanup(server.shutdown)
        self.enterContext(mock.patch.dict(os.environ, no_proxy="127.0.0.1"))
        self.mirror = f"http://127.0.0.1:{server.server_port}"
        self.web = Web(self.mirror, pauses=(0, 0, 0))
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.book_file = self.data / "books/pottery.jsonl.bz2"

    def written(self) -> list[tuple[str, str]]:
        """The chapters of the fetched book."""
        return [(chapter["path"], chapter["text"]) for chapter in records(self.book_file)]


class Books(MockedHosts):
    def test_a_book_has_the_expected_text_whatever_its_line_ends(self) -> None:
        self.served[RAW + "第 1 章/窑#.md"] = ("\ufeff" + KILN.replace("\n", "\r\n")).encode()
        outcome = fetch_book(self.web, book_of({"第 1 章/窑#.md": KILN}), self.data)
        self.assertEqual(outcome.state, State.FETCHED)
        self.assertEqual(self.written(), [("第 1 章/窑#.md", KILN)])
        self.assertEqual(list(self.book_file.parent.iterdir()), [self.book_file])

    def test_later_runs_ask_only_for_what_is_lacking_and_keep_the_order(self) -> None:
        book = book_of({"kiln.md": KILN, "glaze.md": GLAZE})
        self.served[RAW + "glaze.md"] = GLAZE.encode()
        outcome = fetch_book(self.web, book, self.data)
        self.assertEqual(outcome.state, State.INCOMPLETE)
        self.assertEqual(outcome.notes, ["has 1 of 2 chapters", "HTTP 404 from raw.githubusercontent.com: kiln.md"])

        self.served[RAW + "kiln.md"] = KILN.encode()
        self.asked.clear()
        self.assertEqual(fetch_book(self.web, book, self.data).state, State.FETCHED)
        self.assertEqual(fetch_book(self.web, book, self.data).state, State.PRESENT)
        self.assertEqual(self.asked, [RAW + "kiln.md"])
        self.assertEqual(self.written(), [("kiln.md", KILN), ("glaze.md", GLAZE)])

    def test_a_changed_chapter_is_reported_and_kept_out_of_the_book(self) -> None:
        self.served = {RAW + "kiln.md": KILN.encode(), RAW + "glaze.md": (" " + GLAZE).encode()}
        outcome = fetch_book(self.web, book_of({"kiln.md": KILN, "glaze.md": GLAZE}), self.data)
        self.assertTrue(outcome.is_failure())
        self.assertRegex(outcome.notes[1], "differs.*glaze.md")
        self.assertEqual(self.written(), [("kiln.md", KILN)])
        self.assertEqual((self.data / "different/pottery/glaze.md").read_text("utf-8"), " " + GLAZE)

    def test_an_interrupted_book_keeps_its_chapters(self) -> None:
        with mock.patch.object(self.web, "get", side_effect=[KILN.encode(), KeyboardInterrupt]):
            with self.assertRaises(KeyboardInterrupt):
                fetch_book(self.web, book_of({"kiln.md": KILN, "glaze.md": GLAZE}), self.data)
        self.assertEqual(self.written(), [("kiln.md", KILN)])

    def test_a_file_that_holds_something_else_is_not_overwritten(self) -> None:
        self.book_file.parent.mkdir()
        self.book_file.write_bytes(b"my own")
        self.assertEqual(fetch_book(self.web, book_of({"kiln.md": KILN}), self.data).state, State.DIFFERENT)
        self.assertEqual(self.book_file.read_bytes(), b"my own")

    def test_each_form_is_converted(self) -> None:
        cells = [
            {"cell_type": "markdown", "source": ["# 窑\n", "炉子"]},
            {"cell_type": "code", "source": ["fire()"]},
            {"cell_type": "markdown", "source": ["完"]},
        ]
        articles = [{"編章節": "第 一 章 窯"}, {"條號": "第 1 條", "條文內容": "窯分二種：\r\n一、柴窯。"}]
        ruling = {"number": 7, "issue": "可否燒窯？", "holding": "可。\n但須通風。", "reasoning": "無害。"}
        ruled = "# 釋字第 7 號 \n\n## 解釋爭點\n\n可否燒窯？\n\n## 解釋文\n\n可。\n\n但須通風。\n\n## 理由書\n\n無害。"
        law = {"法規名稱": "窯法", "法規內容": articles}
        enacted = "# 窯法\n\n## 第 一 章 窯\n\n第 1 條\n窯分二種：\n一、柴窯。"
        for form, source, content, path, text in (
            ("notebook", "a/kiln.ipynb", {"cells": cells}, "a/kiln.md", "# 窑\n炉子\n\n完"),
            ("regulation", "FalVMingLing/K1.json", law, "K1.md", enacted),
            ("regulation", "FalVMingLing/K1.json", law, "FalVMingLing/K1.json", enacted),
            ("interpretation", "json/7.json", ruling, "json/7.json", ruled),
        ):
            with self.subTest(path):
                self.served = {RAW + source: json.dumps(content).encode()}
                fetch_book(self.web, book_of({path: text}, form), self.data)
                self.assertEqual(self.written(), [(path, text)])
                self.book_file.unlink()

    def test_a_source_of_another_form_is_reported(self) -> None:
        self.served[RAW + "kiln.ipynb"] = b"<html>"
        self.assertTrue(fetch_book(self.web, book_of({"kiln.md": KILN}, "notebook"), self.data).is_failure())
        self.assertFalse(self.book_file.exists())

    def test_chapters_are_found_in_an_archive_by_their_hashes(self) -> None:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr("notes/法/窑(2001).md", "旧的")
            archive.writestr("notes/法/窑(2020).md", KILN)
        self.served["/github.com/potter/notes/archive/c0ffee.zip"] = content.getvalue()
        outcome = fetch_book(self.web, book_of({"窑.md": KILN.strip(), "釉.md": GLAZE}, "archive"), self.data)
        self.assertEqual(self.written(), [("窑.md", KILN.strip())])
        self.assertEqual(outcome.notes[1], "the source has no such text: 釉.md")
        self.assertEqual(len(self.asked), 1)

    def test_a_damaged_archive_is_downloaded_once(self) -> None:
        self.served["/github.com/potter/notes/archive/c0ffee.zip"] = b"<html>"
        outcome = fetch_book(self.web, book_of({"窑.md": KILN, "釉.md": GLAZE}, "archive"), self.data)
        self.assertEqual(outcome.notes, ["the archive of potter/notes is damaged"])
        self.assertEqual(len(self.asked), 1)


class Downloads(MockedHosts):
    def test_passing_faults_are_retried(self) -> None:
        self.served["/host/kiln"] = b"clay"
        self.faults = [429, CUT_SHORT]
        self.assertEqual(self.web.get("https://host/kiln"), b"clay")

    def test_a_failing_host_is_given_up_and_others_are_not(self) -> None:
        self.served["/other/kiln"] = b"clay"
        self.faults = [503, 503, 503]
        for path in ("kiln", "glaze"):
            with self.assertRaisesRegex(DownloadError, "gave up on host: HTTP 503"):
                self.web.get(f"https://host/{path}")
        self.assertEqual(self.asked, ["/host/kiln"] * 3)
        self.assertEqual(self.web.get("https://other/kiln"), b"clay")


class Files(MockedHosts):
    def test_a_file_is_converted_checked_and_fetched_once(self) -> None:
        table = "窑\t炉\t3.5\n".encode()
        self.served["/host/pairs"] = "窑\t 炉 3.5 3 4 \r\n".encode()
        file = File("a/pairs.gz", short_hash(table), ["https://host/pairs"], fetch_formats.word_pairs)
        states = [fetch_file(self.web, file, self.data).state for _ in range(2)]
        self.assertEqual(states, [State.FETCHED, State.PRESENT])
        self.assertEqual(gzip.decompress((self.data / "a/pairs.gz").read_bytes()), table)
        self.assertEqual(len(self.asked), 1)

    def test_other_content_is_a_failure_only_from_a_pinned_source(self) -> None:
        self.served["/host/words"] = b"new"
        for is_pinned in (True, False):
            file = File(f"{is_pinned}.txt", short_hash(b"old"), ["https://host/words"], is_pinned=is_pinned)
            outcome = fetch_file(self.web, file, self.data)
            self.assertEqual(outcome.state, State.DIFFERENT if is_pinned else State.OTHER_EDITION)
            self.assertEqual(outcome.is_failure(), is_pinned)

    def test_an_error_page_is_not_kept_as_gzip(self) -> None:
        self.served["/host/words"] = b"<html>"
        file = File("words.gz", "", ["https://host/words"], is_pinned=False)
        self.assertEqual(fetch_file(self.web, file, self.data).state, State.INCOMPLETE)
        self.assertEqual(list(self.data.iterdir()), [])


class CommandLine(MockedHosts):
    def run_main(self, *parts: str) -> tuple[int, str]:
        """The exit status and the report."""
        with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.redirect_stderr(io.StringIO()):
            status = main([str(self.data), "--mirror", self.mirror, *parts])
        return status, printed.getvalue()

    def test_the_report_tells_what_is_lacking_and_what_cannot_be_fetched(self) -> None:
        status, printed = self.run_main("terms", "books/system-design-tw")
        self.assertEqual(status, 1)
        self.assertRegex(printed, r"(?s)Not fetchable.*definitions/.*INCOMPLETE.*\(2\).*csl.jsonl.*0 of 1 chapters")

    def test_a_later_edition_is_told_and_is_no_failure(self) -> None:
        self.served["/dumps.wikimedia.org/zhwiki/latest/zhwiki-latest-all-titles-in-ns0.gz"] = gzip.compress(b"Kiln\n")
        status, printed = self.run_main("wikipedia")
        self.assertEqual(status, 0)
        self.assertIn(State.OTHER_EDITION.value, printed)

    def test_an_unknown_part_is_refused_before_any_download(self) -> None:
        with self.assertRaises(SystemExit):
            self.run_main("terms", "definitions")
        self.assertEqual(self.asked, [])


class Formats(unittest.TestCase):
    def test_other_names_are_cleared(self) -> None:
        given = "1\t陶史\tB-OTH\t-\tsomeone\n2\t宜兴\tB-LOC\t-\tsomeone\n"
        self.assertEqual(fetch_formats.names(given), "1\t陶史\tO\t-\t-\n2\t宜兴\tB-LOC\t-\tsomeone\n")

    def test_pairs_are_read_from_a_script_without_running_it(self) -> None:
        script = "raise SystemExit\nleft = ['窑']\nright = ['炉']\nhuman = [0.5]\n"
        self.assertEqual(fetch_formats.word_pairs_in_script(script), "窑\t炉\t0.5\n")

    def test_abstracts_get_their_keywords_and_discipline(self) -> None:
        line = fetch_formats.abstracts("to keywords\t 论窑. 窑考\t窑_陶\n", "to discipline\t 论窑.\t考古学\n")
        self.assertEqual(json.loads(line), {"text": " 论窑. 窑考", "keywords": ["窑", "陶"], "discipline": "考古学"})

    def test_words_get_their_field(self) -> None:
        empty = [""] * (len(fetch_formats.THUOCL_FIELDS) - 2)
        self.assertEqual(fetch_formats.words_by_field("窑 \t 9\n", *empty, "釉"), "窑\t9\tIT\n釉\t\tpoem\n")


class Manifest(unittest.TestCase):
    def test_it_lists_the_books_of_the_split(self) -> None:
        rows = [line.split("\t") for line in MANIFEST.with_name("split.tsv").read_text("utf-8").splitlines()[1:]]
        in_split = {row[0]: row[3] for row in rows if len(row) > 3 and not row[0].startswith("unseen/")}
        self.assertEqual({book.name: book.repository for book in listed_books()}, in_split)

    def test_it_lists_every_labelled_chapter(self) -> None:
        paths = {book.name: book.chapters for book in listed_books()}
        for line in fetch_formats.lines_of(MANIFEST.with_name("glossaries.jsonl").read_text("utf-8")):
            excerpt = json.loads(line)
            if excerpt["book"] not in ("wikipedia", "documents"):
                self.assertIn(excerpt["path"], paths[excerpt["book"]])

    def test_everything_is_fetched_by_default(self) -> None:
        self.assertEqual(select([], listed_books(), FILES), (listed_books(), FILES))
