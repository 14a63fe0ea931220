"""Builds wres/page/masking/vocabulary.txt: the words of class names and labels that five or more sites use.

    python -m tools.vocabulary CORPUS

Masking keeps these in class names and ids, and a masked snapshot stores no other word of its columns.
"""

import argparse
from pathlib import Path

from wres.extraction.ranking.survey import Survey
from wres.extraction.roles.examples import labelled_columns
from wres.learning.model.network_training import common_words
from wres.loading.sources.labelled import labelled_pages
from wres.page.masking.stand_ins import VOCABULARY_FILE


def write_vocabulary(sites, rows):
    """`rows` has the words of each page, each with its source, as in `class:price`."""
    words = {word.partition(":")[2] for word in common_words(rows, sites)}
    VOCABULARY_FILE.write_text("".join(f"{word}\n" for word in sorted(words)), encoding="utf-8")


def words_of(snapshot):
    columns = labelled_columns(snapshot)
    rows = (*Survey(snapshot.page).words, *(columns.features.words if columns else ()))
    return {word for row in rows for word in row}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    pages = [(each.site, words_of(each)) for each in labelled_pages(parser.parse_args().corpus)]
    write_vocabulary(*zip(*pages, strict=True))
