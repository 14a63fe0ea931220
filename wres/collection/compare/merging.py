"""`wres.merge`: from whatever a user names to one ranking."""

from collections.abc import Callable, Iterable
from typing import Any

from wres.collection.compare.inputs.aliases import Aliases, AliasSource
from wres.collection.compare.inputs.sources import RankingSource, listings, several
from wres.collection.compare.matching.entries import Ballot
from wres.collection.compare.methods import MergedItem, check_method, merge_ballots
from wres.core.errors import InputError
from wres.core.notes import note

# Told of each page: with its error, or with None once it is read.
OnPage = Callable[[InputError | None], None]


def raise_error(error: InputError | None) -> None:
    if error:
        raise error


def merge(
    *sources: RankingSource | Iterable[RankingSource],
    method: str = "borda",
    all_rankings: bool = False,
    column: str | None = None,
    aliases: AliasSource | None = None,
    on_page: OnPage = raise_error,
    **settings: Any,
) -> list[MergedItem]:
    """One ranking from files, pages and results of `extract`. Pages are extracted with `settings`."""
    check_method(method)
    given = [each for source in sources for each in several(source)]
    ballots: list[Ballot] = []
    for listing in listings(given, column, Aliases(aliases), settings):
        source, found, error = listing.source, listing.ballots, listing.error
        if not (found or error):
            error = InputError(f"{source}: no ranking was found, so it is left out", kind="no-ranking")
        if len(found) > 1 and found[0].columns and not all_rankings:
            note(f"{source}: the first of its {len(found)} lists is read. --all-rankings reads all.")
        ballots += found if all_rankings else found[:1]
        on_page(error)
    return merge_ballots(ballots, method)
