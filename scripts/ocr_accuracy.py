"""Print texts at 200 dpi, read the pictures back, and say how many characters came through.

python scripts/ocr_accuracy.py SHUYU FOLDER FILE...

Each file's text is set in Noto Serif CJK on A4, with running heads, and then blurred, turned by half a degree and saved
as JPEG, as a scanner would. FOLDER gets NAME.txt and NAME.pdf, so that the glossaries of the two can be compared. It
needs Chromium, poppler and Pillow, and the models in $SHUYU_OCR.
"""

import html
import json
import os
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import Counter
from pathlib import Path

from PIL import Image, ImageFilter

STYLE = """<meta charset="utf-8"><style>
@page { size: A4; margin: 25mm;
  @top-center { content: "讲义"; font-size: 9pt } @bottom-center { content: counter(page) } }
body { font: 10.5pt/1.6 "Noto Serif CJK SC", serif; text-align: justify }
p { margin: 0; text-indent: 2em; overflow-wrap: anywhere }</style>"""


def text_of(shuyu: str, file: Path) -> str:
    """What the program reads in a file."""
    output = subprocess.run([shuyu, "analyze", file, "--draft", "--format", "json"], check=True, capture_output=True)
    return str(json.loads(output.stdout)["text"])


def scan(text: str, target: Path) -> int:
    """Write a PDF of pictures, and give its number of pages."""
    with tempfile.TemporaryDirectory() as name:
        folder, lines = Path(name), [line for line in text.splitlines() if line.strip()]
        (folder / "a.html").write_text(STYLE + "".join(f"<p>{html.escape(line)}</p>" for line in lines))
        browser = [os.environ.get("CHROMIUM", "chromium"), "--headless", "--no-sandbox", "--no-pdf-header-footer"]
        subprocess.run([*browser, f"--print-to-pdf={folder}/a.pdf", folder / "a.html"], check=True, capture_output=True)
        subprocess.run(["pdftoppm", "-r", "200", "-gray", folder / "a.pdf", folder / "page"], check=True)
        pages = [Image.open(file).filter(ImageFilter.GaussianBlur(0.6)) for file in sorted(folder.glob("page*"))]
        pages = [page.rotate(0.5, Image.Resampling.BILINEAR, fillcolor=255) for page in pages]
        pages[0].save(target, save_all=True, append_images=pages[1:], resolution=200, quality=70)
        return len(pages)


def edits(one: str, other: str) -> int:
    """How many characters must be changed, added or dropped to make one text of the other, by Myers's bit vectors."""
    places: Counter[str] = Counter()
    for at, character in enumerate(one):
        places[character] |= 1 << at
    every, last = (1 << len(one)) - 1, 1 << len(one) - 1
    rises, falls, distance = every, 0, len(one)
    for character in other:
        same = places[character] | falls
        level = ((same & rises) + rises ^ rises | same) & every
        grows, shrinks = falls | ~(level | rises) & every, rises & level
        distance += bool(grows & last) - bool(shrinks & last)
        grows = grows << 1 | 1
        rises, falls = (shrinks << 1 | ~(level | grows)) & every, grows & level
    return distance


def main() -> None:
    """Run the command line."""
    shuyu, folder, totals = sys.argv[1], Path(sys.argv[2]), Counter[str]()
    for file in map(Path, sys.argv[3:]):
        text, scanned = text_of(shuyu, file), folder / f"{file.stem}.pdf"
        scanned.with_suffix(".txt").write_text(text)
        pages, start = scan(text, scanned), time.monotonic()
        read = text_of(shuyu, scanned)
        printed, found = ("".join(unicodedata.normalize("NFKC", it).split()) for it in (text, read))
        wrong, seconds = edits(printed, found), round(time.monotonic() - start)
        print(f"{file.name}: {1 - wrong / len(printed):.2%} of {len(printed)} characters, {pages} pages, {seconds} s")
        totals.update(wrong=wrong, characters=len(printed))
    print(f"all: {1 - totals['wrong'] / totals['characters']:.2%} of {totals['characters']} characters")


if __name__ == "__main__":
    main()
