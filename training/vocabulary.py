"""The words and technical terms that are given vectors, with their English and their fields."""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path

from corpus import simplification
from wordfreq import top_n_list

EVERYDAY_WORDS = 110_000
WORD = re.compile("[\u4e00-\u9fff]{1,8}|[a-z]{2,}")
TECHNICAL_FIELDS = {"IT": 9000, "medical": 8000, "law": 3000, "caijing": 3800, "car": 800, "animal": 1000}
# A title is worth a vector if so many other Wikipedias have its article.
FEWEST_LANGUAGES = 2
DICTIONARY_LINE = re.compile(r"\S+ (\S+) \[(.).*?\] /(.*)/")
CROSS_REFERENCE = re.compile(r"variant of|^CL:|^see |^also |^used in|^surname |^abbr\. for \S+$|pr\. ")
NOT_ENGLISH = re.compile(r"\[.*?\]|[^ -~]|\||\((?:idiom|coll\.|bound form|literary|Tw|loanword)\)|\b(?:lit|fig)\. ")
FIELD_LABEL = re.compile(
    r"\((math\.|computing|chemistry|medicine|physics|geology|botany|music|military|linguistics|finance|anatomy|zoology"
    r"|biology|astronomy|grammar|electronics|statistics|economics|geometry|mining|biochemistry|agriculture|meteorology"
    r"|psychology|philosophy|law|accounting|logic|optics|aviation|Buddhism)\)"
)
MOST_SENSES = 3


def rows(path: Path) -> Iterator[list[str]]:
    """The cells of each line of a table, compressed or not."""
    text = gzip.decompress(path.read_bytes()).decode() if path.suffix == ".gz" else path.read_text("utf-8")
    return (line.split("\t") for line in text.splitlines())


def glosses(lines: list[re.Match[str]]) -> dict[str, str]:
    """CC-CEDICT's first senses of each word, those of proper names last."""
    senses: dict[str, list[str]] = {}
    for line in sorted(lines, key=lambda line: (line[2].isupper(), -line[3].count("/"))):
        meant = (NOT_ENGLISH.sub("", it).strip() for it in line[3].split("/") if not CROSS_REFERENCE.search(it))
        senses.setdefault(line[1], []).extend(filter(None, meant))
    return {word: "; ".join(its[:MOST_SENSES]) for word, its in senses.items() if its}


def regional_names(path: Path) -> list[list[str]]:
    """The mainland's name for each thing in Wikipedia's conversion groups, with its English and its group."""
    found = ((re.search(r"zh-(?:cn|hans):([^;]+)", row[-1]), row) for row in rows(path) if "=>" not in row[-1])
    return [[name[1], NOT_ENGLISH.sub(" ", row[1].strip("[]")).strip(), row[0]] for name, row in found if name]


def terms_by_field(lexicons: Path, listed: list[list[str]], dictionary: list[re.Match[str]]) -> dict[str, list[str]]:
    """Each of `listed` is a term, its English and its field. THUOCL and the dictionary's labels give more."""
    fields: dict[str, list[str]] = {}
    for term, _, field in listed:
        fields.setdefault(field, []).append(term)
    thuocl = list(rows(lexicons / "thuocl.tsv.gz"))
    for field, count in TECHNICAL_FIELDS.items():
        fields.setdefault(field, []).extend([row[0] for row in thuocl if row[-1] == field][:count])
    for line in dictionary:
        if label := FIELD_LABEL.search(line[3].split("/")[0]):
            fields.setdefault(label[1], []).append(line[1])
    return fields


class Vocabulary:
    """All in Simplified characters."""

    def __init__(self, data: Path, labelled: Path, books: list[str]) -> None:
        """Of the labelled chapters, only those of these books give their terms."""
        lexicons, self.simplified = data / "lexicons", simplification(data)
        self.everyday = self.words(top_n_list("zh", 3 * EVERYDAY_WORDS))[:EVERYDAY_WORDS]
        titles = list(rows(lexicons / "wikipedia-zh-en.tsv.gz"))[1:]
        school = list(rows(lexicons / "naer-school-terms.tsv"))
        regional = regional_names(lexicons / "regional-variants.tsv")
        dictionary = [line for row in rows(lexicons / "cc-cedict.txt.gz") if (line := DICTIONARY_LINE.match(row[0]))]
        self.english = {row[0].translate(self.simplified): row[1] for row in titles + regional + school if row[1]}
        self.english |= glosses(dictionary)
        # A capital in the pinyin marks a name.
        self.in_dictionary = self.words([line[1] for line in dictionary if line[2].islower()])
        self.fields = [self.words(terms) for terms in terms_by_field(lexicons, school + regional, dictionary).values()]

        technical = [term for terms in self.fields for term in terms]
        # An English title with no second capital is seldom a name.
        technical += [row[0] for row in titles if int(row[2]) >= FEWEST_LANGUAGES and row[1][1:].islower()]
        for labels in (json.loads(file.read_text("utf-8")) for file in sorted(labelled.glob("*.json"))):
            if labels["book"] in books:
                technical += [name for entry in labels["entries"] for name in entry["names"]]
        self.technical = self.words(technical)
        self.titles = set(self.words([row[0] for row in rows(data / "wikipedia/all-titles-in-ns0.gz")]))

    def words(self, spellings: list[str]) -> list[str]:
        """Those that are short and of one script, each once."""
        return list(dict.fromkeys(it.translate(self.simplified) for it in spellings if WORD.fullmatch(it)))
