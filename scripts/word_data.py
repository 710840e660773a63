"""Write the English word list that `shuyu train lexicon` takes.

pip install -r scripts/requirements.txt
python scripts/word_data.py english.tsv
"""

import argparse
from pathlib import Path

from wordfreq import top_n_list, word_frequency

ENGLISH_WORDS = 16_000


def main() -> None:
    """Write each common English word with its uses per billion words."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    words = [word for word in top_n_list("en", ENGLISH_WORDS) if word.isascii() and word.isalpha()]
    lines = (f"{word}\t{round(word_frequency(word, 'en') * 1e9)}\n" for word in words)
    parser.parse_args().out.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
