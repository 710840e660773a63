"""What training/fetch_data.py tells the user at the end."""

from dataclasses import dataclass, field
from enum import Enum

# What cannot be fetched, and why; then what needs it. docs/training.md has the same in full.
NOT_FETCHABLE = {
    "Model-labelled, and not published": {
        "definitions/": "train definitions, terms",
        "coreference/": "train coreference; the labelled chapters",
        "glossaries-train/": "112 of the labelled chapters",
        "glossaries/, glossaries-unseen/": "eval glossary, relatedness, relations",
    },
    "Selected and converted from public sources, by steps that this script cannot repeat": {
        "wikipedia/articles-*": "train words, lexicon, coreference, definitions, terms; the labelled chapters; index",
        "documents/": "train coreference, definitions, terms; the labelled chapters",
        "terms/deep-learning*, terms/graph-theory*": "train coreference, definitions, terms",
        "lexicons/naer-school-terms.tsv": "train words, lexicon, dictionary; word vectors",
        "lexicons/wikipedia-zh-en.tsv.gz": "train lexicon, dictionary; word vectors",
        "lexicons/regional-variants.tsv": "train composer; word vectors",
        "english/": "train english",
        "authors/, bilingual/, terms/acter-*": "eval books, pairs, terms",
    },
}
COST = """\
The labelled chapters train the reader, and `shuyu train` linker, wording, concepts, relations and relatedness.
So the fetched files alone are not enough to remake any of the bundled models. See docs/training.md."""


class State(Enum):
    """How the fetching of one file ended. The value is its heading in the report."""

    FETCHED = "Fetched, and identical to the training data"
    PRESENT = "Already there, and identical to the training data"
    OTHER_EDITION = "Usable, but not the edition that was trained on, as the source keeps changing"
    DIFFERENT = "DIFFERENT from the training data"
    INCOMPLETE = "INCOMPLETE or missing; run again to retry"


@dataclass
class Outcome:
    """What became of one file of the data folder."""

    target: str
    state: State
    notes: list[str] = field(default_factory=list)

    def is_failure(self) -> bool:
        """Whether the user has less than the script can give."""
        return self.state in (State.DIFFERENT, State.INCOMPLETE)


def report(outcomes: list[Outcome]) -> str:
    """What has no download, and then the files by their states, with the worst last, where it is seen."""
    lines = []
    for reason, needs in NOT_FETCHABLE.items():
        lines.append(f"Not fetchable. {reason}:")
        lines += [f"  {files} (needed by: {needed_by})" for files, needed_by in needs.items()]
    lines.append(COST)
    for state in State:
        in_state = [outcome for outcome in outcomes if outcome.state == state]
        if in_state:
            lines.append(f"\n{state.value} ({len(in_state)}):")
        for outcome in in_state:
            lines.append(f"  {outcome.target}")
            lines += [f"    {note}" for note in outcome.notes]
    return "\n".join(lines)
