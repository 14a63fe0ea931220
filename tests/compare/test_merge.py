import random
from itertools import combinations, permutations

import pytest

from wres.collection.compare.lists import Entry, RankedList
from wres.collection.compare.merging import METHODS, merge_lists

SAME = [
    ("The Godfather", "GODFATHER"),
    ("Godfather, The", "The Godfather (1972)"),
    ("Amélie", "Amelie [2001]"),
    ("1. Parasite", "Parasite"),
    ("Spider-Man: No Way Home", "Spiderman – no way home"),
    ("Schindler’s List", "Schindlers List"),
    ("Fast & Furious", "Fast and Furious"),
    ("Rocky II", "Rocky 2"),
    ("Twelve Angry Men", "12 Angry Men"),
    ("The Shawshank Redemption", "Shawshenk Redemtion"),
    ("Pulp Fiction", "Pulp Ficiton"),
    ("Inception", "Incepton"),
    ("Casablanca", "Casablanka"),
    ("Memento (2000)", "Memento (2001)"),
    ("Breaking Bad (2008–2013)", "Breaking Bad"),
    ("København", "Kobenhavn"),
    ("千と千尋の神隠し", "千と千尋の神隠し（2001）"),
    ("1917 (2019)", "1917"),
    ("A Beautiful Mind", "Beautiful Mind, A"),
    ("WALL·E", "Wall-E"),
]
DIFFERENT = [
    ("Rocky II", "Rocky III"),
    ("Rocky", "Rocky II"),
    ("2001: A Space Odyssey", "2010: A Space Odyssey"),
    ("Final Fantasy XVII", "Final Fantasy XVIII"),
    ("Super Bowl XXXVII", "Super Bowl XXXVIII"),
    ("The Godfather", "The Godfather Part II"),
    ("Toy Story 3", "Toy Story 4"),
    ("Blade Runner", "Blade Runner 2049"),
    ("Dune (1984)", "Dune (2021)"),
    ("Alien", "Aliens"),
    ("Predator", "Predators"),
    ("Iceland", "Ireland"),
    ("Austria", "Australia"),
    ("North Korea", "South Korea"),
    ("Tesla Model S", "Tesla Model X"),
    ("C", "C++"),
    ("C#", "C++"),
    ("Galaxy S24", "Galaxy S24+"),
    ("Python 3.11", "Python 31.1"),
    ("東京大学大学院工学系", "京都大学大学院工学系"),
    ("バス", "パス"),
    ("★", "♥"),
]


def ranked(*lists):
    return [
        RankedList(f"s{number}", tuple(Entry(place, title) for place, title in enumerate(titles, 1)))
        for number, titles in enumerate(lists, 1)
    ]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_spellings_of_one_title_match(one, other):
    (merged,) = merge_lists(ranked([one], [other]))
    assert merged.titles == {"s1": one, "s2": other}


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_different_things_stay_apart(one, other):
    assert len(merge_lists(ranked([one], [other]))) == 2


def test_two_entries_of_one_list_are_never_one_thing():
    merged = merge_lists(ranked(["Home", "Home", "Casablanca", "Casablanka"], ["Casablanka"]))
    assert sorted(list(item.positions.values()) for item in merged) == [
        [1, None],
        [2, None],
        [3, None],
        [4, 1],
    ]


def test_a_bare_title_joins_neither_of_two_remakes():
    assert len(merge_lists(ranked(["Dune (1984)", "Dune (2021)"], ["Dune"]))) == 3


def test_borda_and_reciprocal_rank_by_their_formulas():
    lists = ranked(["p", "q", "r", "s"], ["q", "s"], ["p", "q"])
    borda = merge_lists(lists, "borda")
    assert [(item.title, item.score) for item in borda] == [("q", 10), ("p", 8), ("s", 4), ("r", 2)]
    assert borda[1].positions == {"s1": 1, "s2": None, "s3": 1}
    assert merge_lists(lists, "reciprocal")[0].score == pytest.approx(1 / 62 + 1 / 61 + 1 / 62, abs=1e-6)


def test_kemeny_puts_the_majoritys_winner_first_where_borda_does_not():
    lists = ranked(*["pqrs"] * 3, *["qrsp"] * 2)
    assert [item.title for item in merge_lists(lists, "borda")] == list("qprs")
    assert [item.title for item in merge_lists(lists, "kemeny")] == list("pqrs")


def test_kemeny_is_at_or_near_the_best_order():
    def contradictions(order, lists):
        return sum(each.index(a) > each.index(b) for a, b in combinations(order, 2) for each in lists)

    generator, excess = random.Random(1), []
    for _ in range(30):
        lists = [generator.sample("pqrst", 5) for _ in range(5)]
        found = [item.title for item in merge_lists(ranked(*lists), "kemeny")]
        excess.append(
            contradictions(found, lists) - min(contradictions(o, lists) for o in permutations("pqrst"))
        )
    assert max(excess) <= 2 and excess.count(0) >= 27


@pytest.mark.parametrize("method", METHODS)
def test_the_order_of_the_sources_does_not_matter(method):
    orders = {
        tuple(item.title for item in merge_lists(ranked(*lists), method))
        for lists in permutations(["pqr", "qps", "t"])
    }
    assert len(orders) == 1
