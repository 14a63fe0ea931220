"""Which of a detail page's amounts can be its subject's price, and whether the page offers a job instead."""

import re
from collections import Counter
from collections.abc import Sequence

from wres.extraction.knowledge import Knowledge
from wres.extraction.objects.prose import BYLINE, LONGEST_PHRASE, NEARBY, Line
from wres.extraction.roles.evidence import column_evidence
from wres.extraction.table.cells import Cell, ListContext, TableColumn
from wres.page.page import Page
from wres.page.structure import content
from wres.page.values.conventions import conventions_of
from wres.page.values.prices import amounts
from wres.page.values.words import Vocabulary, tokens

PRICES = ("price", "oldPrice")
# In characters. An old price stands this near the price.
_BESIDE = 80
# With more words on its line, an amount is part of a sentence: "Free shipping on orders over $50".
_MOST_WORDS = 3
_FEWEST_ENTRIES = 3
_JOB_WORDS = Vocabulary.of(
    salary="""salary, salary range, base salary, annual salary, pay, pay range, base pay, pay rate, wage,
    wages, hourly rate, compensation, remuneration, salaris, loon, gehalt, vergütung, salaire, rémunération,
    salario, sueldo, stipendio, wynagrodzenie, lön, зарплата, заработная плата, 薪资, 給与, 급여""",
    apply="apply, solliciteer, solliciteren, bewerben, postuler, postular, candidati, aplikuj, 応募",
    duties="responsibilities, duties, the role, you will do, taken, aufgaben, missions, funciones, 职责",
    profile="qualifications, requirements, anforderungen, ihr profil, requisitos, требования",
    hours="full time, part time, fulltime, parttime, vollzeit, teilzeit, temps plein, cdi",
    job="job, vacancy, employment, vacature, stellenangebot, emploi, empleo, вакансия",
)


def is_salary_label(label: str) -> bool:
    return _JOB_WORDS.find(label).get("salary") == 1


def is_job(lines: Sequence[Line]) -> bool:
    """Whether the page's headings, labels and buttons have the words of a vacancy, in two senses or more."""
    found = (_JOB_WORDS.find(line.text) for line in lines if len(line.text) <= LONGEST_PHRASE)
    cues = {cue for each in found for cue, share in each.items() if share >= 0.25}
    return len(cues) > 2 or (len(cues) == 2 and not cues.isdisjoint(("duties", "hours")))


def names_price(knowledge: Knowledge, label: str) -> bool:
    return any(knowledge.headers.find(label).get(name) == 1 for name in PRICES)


def has_amount(page: Page, cell: Cell) -> bool:
    is_short = len(cell.reading) <= LONGEST_PHRASE and re.search(r"[^0\D]", cell.reading)
    return bool(is_short) and any(each.is_money for each in amounts(cell.reading, conventions_of(page).tag))


def offered_prices(context: ListContext, cells: Sequence[Cell], lines: Sequence[Line]) -> dict[str, Cell]:
    """Of one item's amounts, `price` is the one near the name in the largest type."""
    if not cells:
        return {}
    page, name, knowledge = context.view.page, context.items[cells[0].item].title, context.knowledge
    view, paths, tag = context.view, content.tag_path(page), context.conventions.tag
    homes = Counter(path for path, _ in {(paths[c.element], view.outside(c.element)) for c in cells})

    def words(cell: Cell) -> int:
        """Those on its line that belong to no amount and do not say that it is a price."""
        text = next((line.text for line in lines if line.start <= cell.start < line.stop), cell.text)
        for amount in amounts(text, tag):
            text = text.replace(amount.text, " ")
        is_told = not {*knowledge.headers.find(text), *knowledge.words.find(text)}.isdisjoint(PRICES)
        return 0 if cell.label or (is_told and len(text) <= LONGEST_PHRASE) else len(tokens(text))

    old: list[Cell] = []
    near: dict[Cell, tuple[float, ...]] = {}
    for cell in cells:
        distance = cell.start - view.stop[name] if name else 0
        # One that stands in the same place of several blocks is the price of a list's entry.
        if abs(distance) > 2 * NEARBY or (homes[paths[cell.element]] >= _FEWEST_ENTRIES and not cell.label):
            continue
        count, said = words(cell), _said_to_be(context, cell)
        named = bool(said)
        if named or (-BYLINE <= distance <= NEARBY and count <= _MOST_WORDS):
            size = max(view.font_size[e] for e in range(cell.element, view.end[cell.element]))
            near[cell] = (count <= _MOST_WORDS, size, named, -count, -abs(distance))
            old += [cell] * ("oldPrice" in said)
    # A list price is the price, until the page has a newer one or strikes it out.
    current = [c for c in near if c not in old] or [c for c in near if not view.is_struck[c.element]]
    if not current:
        return {}
    price = max(current, key=near.__getitem__)
    gaps = {cell: abs(cell.start - price.start) for cell in old if cell.reading != price.reading}
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    return {"price": price} | ({"oldPrice": nearest} if nearest and gaps[nearest] <= _BESIDE else {})


def _said_to_be(context: ListContext, cell: Cell) -> list[str]:
    """Those of `PRICES` for which a list's column would have evidence beyond the amount itself."""
    evidence = column_evidence(context, TableColumn([cell]))
    kinds = {
        "price": ("caption", "class", "outer_class", "markup"),
        "oldPrice": ("caption", "class", "words"),
    }
    said = [name for name in PRICES if any(map(evidence.get(name, {}).get, kinds[name]))]
    return ["oldPrice"] if context.view.is_struck[cell.element] else said
