"""How well clusters match a page's labels: purity, percentage purity and pairwise F1."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb

from wres.page.labels import LabelledRanking
from wres.page.page import Page

OTHER = "other"


@dataclass(frozen=True)
class Measures:
    """Only clusters that hold a labelled element are judged: nothing is known of the rest."""

    # The elements in judged clusters.
    judged: int
    # Labelled elements that share their cluster with another of their class.
    relevant: int
    # The classes of the relevant elements.
    classes: int
    # The share of the judged elements that are of their cluster's commonest labelled class.
    purity: float
    # The same among the relevant elements alone, as in Aljabary's Table 14.
    purity_of_relevant: float
    percentage_purity: float
    precision: float
    recall: float
    f1: float


def element_classes(page: Page, ranking: LabelledRanking) -> list[str]:
    """The class of every element: the innermost labelled part or field that holds it, else `other`."""
    labelled: dict[int, str] = {}
    for item in ranking.items:
        labelled.update({element: f"field:{name}" for name, element in item.fields.items()})
        labelled.update({element: part for part, element in reversed(item.parts.items())})
    classes: list[str] = []
    for element, parent in enumerate(page.parent.tolist()):
        classes.append(labelled.get(element) or (classes[parent] if element else OTHER))
    return classes


def measure(clusters: Iterable[Iterable[int]], classes: Sequence[str]) -> Measures:
    """`other` is never a cluster's majority, and each pair of it with a labelled element is a wrong pair."""
    judged = majority = relevant = relevant_majority = right_pairs = made_pairs = 0
    totals: Counter[str] = Counter()
    repeated: set[str] = set()
    for cluster in clusters:
        counts = Counter(classes[element] for element in cluster)
        size, others = counts.total(), counts.pop(OTHER, 0)
        if not counts:
            continue
        alike = {name: count for name, count in counts.items() if count > 1}
        judged += size
        majority += max(counts.values())
        relevant += sum(alike.values())
        relevant_majority += max(alike.values(), default=0)
        right_pairs += sum(comb(count, 2) for count in alike.values())
        made_pairs += comb(size, 2) - comb(others, 2)
        totals += counts
        repeated |= alike.keys()
    true_pairs = sum(comb(count, 2) for count in totals.values())
    return Measures(
        judged=judged,
        relevant=relevant,
        classes=len(repeated),
        purity=_share(majority, judged),
        purity_of_relevant=_share(relevant_majority, relevant),
        percentage_purity=100 * _share(relevant, judged),
        precision=_share(right_pairs, made_pairs),
        recall=_share(right_pairs, true_pairs),
        f1=_share(2 * right_pairs, made_pairs + true_pairs),
    )


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 0.0
