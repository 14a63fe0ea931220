"""Whether a page is a notice, and no list."""

import numpy as np

from wres.learning.model.stage import Measures
from wres.page.labels import REJECT_REASONS
from wres.page.lexicon import lexicon, words
from wres.page.page import Page, per_page
from wres.page.structure import content


@per_page
def page_measures(page: Page) -> Measures:
    """Junk has lists too: the steps on an error page, the rows of a login form, a parked domain's links."""
    headings = np.flatnonzero(page.has_tag("h1", "h2") & content.has_content(page))[:2].tolist()
    top = set(words(" ".join([page.meta.get("title", ""), *(page.text[e][:200] for e in headings)])))
    opening = set(words(page.text.string[:1500]))
    notices = [lexicon("relevancy", reason) for reason in REJECT_REASONS if reason != "plain-text"]
    fields = np.flatnonzero(page.has_tag("input") & page.shown).tolist()
    measures = {
        "notice_words_on_top": max(len(top & known) for known in notices),
        "notice_words": max(len(opening & known) for known in notices),
        "notice_word_share": max(len(opening & known) for known in notices) / (len(opening) + 5),
        "passwords": sum(page.attributes[e].get("type", "").lower() == "password" for e in fields),
        "page_elements": page.shown.sum(),
        "page_height": page.height,
    }
    return {name: np.array(value) for name, value in measures.items()}
