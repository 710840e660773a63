"""Set one text in each of the formats that Shuyu reads, for the benchmarks."""

import io
import zipfile
from collections.abc import Callable
from email.message import EmailMessage
from xml.sax.saxutils import escape

OFFICE = "http://schemas.openxmlformats.org"
LINKS = f"{OFFICE}/officeDocument/2006/relationships"
LINES_PER_SLIDE = 8
LINES_PER_CHAPTER = 200


def parts(lines: list[str], size: int) -> list[list[str]]:
    """Runs of so many lines."""
    return [lines[at : at + size] for at in range(0, len(lines), size)]


def zipped(files: dict[str, str]) -> bytes:
    """A ZIP archive of these texts."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def links(kind: str, targets: list[str]) -> str:
    """An Office file's list of relationships, whose ids are r0, r1 and so on."""
    items = "".join(f'<Relationship Id="r{at}" Type="{LINKS}/{kind}" Target="{to}"/>' for at, to in enumerate(targets))
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{items}</Relationships>'


def text(lines: list[str]) -> bytes:
    """Plain text."""
    return "\n".join(lines).encode()


def html(lines: list[str]) -> bytes:
    """A web page."""
    body = "\n".join(f"<p>{escape(line)}</p>" for line in lines)
    return f'<html><head><meta charset="utf-8"/></head><body>{body}</body></html>'.encode()


def web_archive(lines: list[str]) -> bytes:
    """A web page saved as one file."""
    message = EmailMessage()
    message.add_related(html(lines).decode(), subtype="html", cte="quoted-printable")
    message["MIME-Version"] = "1.0"
    return message.as_bytes()


def subtitles(lines: list[str]) -> bytes:
    """SubRip, a line a second."""

    def time(second: int) -> str:
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02},000"

    return "".join(f"{at + 1}\n{time(at)} --> {time(at + 1)}\n{line}\n\n" for at, line in enumerate(lines)).encode()


def word(lines: list[str]) -> bytes:
    """A Word file with a run for each clause."""
    runs = (
        "".join(f"<w:r><w:t>{escape(run)}</w:t></w:r>" for run in line.replace("，", "，\n").split("\n"))
        for line in lines
    )
    body = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in runs)
    document = f'<w:document xmlns:w="{OFFICE}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>'
    return zipped({"_rels/.rels": links("officeDocument", ["word/document.xml"]), "word/document.xml": document})


def slides(lines: list[str]) -> bytes:
    """A PowerPoint file."""
    names = f'xmlns:p="{OFFICE}/presentationml/2006/main" xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:r="{LINKS}"'
    files = {}
    for at, part in enumerate(parts(lines, LINES_PER_SLIDE)):
        body = "".join(f"<a:p><a:r><a:t>{escape(line)}</a:t></a:r></a:p>" for line in part)
        files[f"ppt/slide{at}.xml"] = f"<p:sld {names}><p:sp><p:txBody>{body}</p:txBody></p:sp></p:sld>"
    order = "".join(f'<p:sldId r:id="r{at}"/>' for at in range(len(files)))
    files["ppt/_rels/presentation.xml.rels"] = links("slide", [name.removeprefix("ppt/") for name in files])
    files["ppt/presentation.xml"] = f"<p:presentation {names}><p:sldIdLst>{order}</p:sldIdLst></p:presentation>"
    return zipped({"_rels/.rels": links("officeDocument", ["ppt/presentation.xml"]), **files})


def epub(lines: list[str]) -> bytes:
    """An e-book."""
    files = {f"c{at}.xhtml": html(part).decode() for at, part in enumerate(parts(lines, LINES_PER_CHAPTER))}
    items = "".join(f'<item id="{name}" href="{name}"/>' for name in files)
    order = "".join(f'<itemref idref="{name}"/>' for name in files)
    files["book.opf"] = f"<package><manifest>{items}</manifest><spine>{order}</spine></package>"
    files["META-INF/container.xml"] = '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>'
    return zipped(files)


WRITERS: dict[str, Callable[[list[str]], bytes]] = {
    "txt": text,
    "html": html,
    "mhtml": web_archive,
    "srt": subtitles,
    "docx": word,
    "pptx": slides,
    "epub": epub,
}
