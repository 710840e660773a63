"""Turns the sources' files into the texts of the data folder, for training/fetch_data.py.

The labels count characters in these texts, so no change of spacing here is harmless.
"""

import ast
import json
import re
from collections.abc import Iterable, Mapping

THUOCL_FIELDS = "IT animal caijing car chengyu diming food law lishimingren medical poem".split()
# What a conversion raises when it is given a file of another form.
WRONG_FORM = (ValueError, LookupError, TypeError, AttributeError, SyntaxError)


def decode(content: bytes) -> str:
    """UTF-8 as text, without a byte order mark and with Unix line ends."""
    return content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def lines_of(text: str) -> list[str]:
    """Those that are not blank. `str.splitlines` would also cut at the separators that some texts hold."""
    return [line for line in text.split("\n") if line.strip()]


def as_json_lines(records: Iterable[Mapping[str, object]]) -> str:
    """A JSON object a line."""
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def as_table(rows: Iterable[Iterable[object]]) -> str:
    """A row a line, with tabs between its cells."""
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def notebook(file: str) -> str:
    """The Markdown cells of a Jupyter notebook."""
    cells = json.loads(file)["cells"]
    return "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def regulation(file: str) -> str:
    """A law of kong0107/mojLawSplitJSON as Markdown: its name, then its headings and numbered articles."""
    law = json.loads(file)
    blocks = [f"# {law['法規名稱']}"]
    for item in law["法規內容"]:
        if "編章節" in item:
            blocks.append(f"## {item['編章節'].strip()}")
        else:
            blocks.append(f"{item['條號'].strip()}\n{item['條文內容'].strip()}")
    return "\n\n".join(blocks).replace("\r\n", "\n")


def interpretation(file: str) -> str:
    """A ruling of kong0107/jyi as Markdown: its number and title, then its issue, holding and reasoning."""
    ruling = json.loads(file)
    blocks = [f"# 釋字第 {ruling['number']} 號 {ruling.get('title', '')}"]
    for heading, key in (("解釋爭點", "issue"), ("解釋文", "holding"), ("理由書", "reasoning")):
        blocks.append(f"## {heading}")
        blocks.extend(lines_of(ruling[key]))
    return "\n\n".join(blocks)


def names(file: str) -> str:
    """A file of Universal NER with only people, places and organisations: the tag OTH, for other names, is cleared."""
    return re.sub(r"(?m)\t[BI]-OTH\t(\S+)\t\S+$", r"\tO\t\1\t-", file)


def word_pairs(file: str) -> str:
    """Two words and their mean score a line, without stray spaces or the scores of single raters."""
    return as_table(line.split()[:3] for line in lines_of(file))


def word_pairs_in_script(file: str) -> str:
    """The same from a Python script's lists `left`, `right` and `human`. The script is parsed and never run."""
    lists = {}
    for statement in ast.parse(file).body:
        if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.List):
            lists[ast.unparse(statement.targets[0])] = ast.literal_eval(statement.value)
    return as_table(zip(lists["left"], lists["right"], lists["human"], strict=True))


def abstracts(keywords_file: str, disciplines_file: str) -> str:
    """CSL's abstracts, from two of its tasks that list the same papers in one order, as `prompt, text, answer`."""
    records = []
    for keywords_line, discipline_line in zip(lines_of(keywords_file), lines_of(disciplines_file), strict=True):
        _, text, keywords = keywords_line.split("\t")
        _, _, discipline = discipline_line.split("\t")
        records.append({"text": text, "keywords": keywords.split("_"), "discipline": discipline})
    return as_json_lines(records)


def words_by_field(*files: str) -> str:
    """THUOCL's lists, given in the order of `THUOCL_FIELDS`, as one table of word, frequency and field."""
    rows = []
    for field, file in zip(THUOCL_FIELDS, files, strict=True):
        for line in lines_of(file):
            word, _, frequency = line.partition("\t")
            rows.append((word.strip(), frequency.strip(), field))
    return as_table(rows)
