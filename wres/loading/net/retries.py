"""The retry policy for next pages, detail pages and crawls."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from wres.loading.net.replies import Failed, Reply

ATTEMPTS = 3
# A host that asks for a longer pause gets it, but Wres does not wait: the page fails.
LONGEST_WAIT = 600.0
TRANSIENT_STATUSES = (408, 429, 500, 502, 503, 504)
TRANSIENT_KINDS = ("unreachable", "bad-reply")
_SHORTEST_DELAY = 0.25


class Retry(NamedTuple):
    # Seconds for which the host is left alone, whether or not the page is tried again.
    pause: float
    again: bool


def plan_retry(fault: Failed, failures: int, delay: float = 0.0) -> Retry:
    """Exponential backoff that honours Retry-After.

    `failures` includes this one. `delay` is the usual pause between requests to the host.
    """
    backoff = min(max(delay, _SHORTEST_DELAY) * 2**failures, LONGEST_WAIT) if fault.is_transient else 0.0
    pause = max(delay, fault.retry_after, backoff)
    return Retry(pause, fault.is_transient and failures < ATTEMPTS and pause <= LONGEST_WAIT)


def retry_after(reply: Reply) -> float:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    value = reply.header("retry-after")
    if value.isascii() and value.replace(".", "", 1).isdigit():
        return min(float(value), 1e9)
    if (until := _date(value)) is None:
        return 0.0
    # By the server's own clock, where it tells the time.
    return max((until - (_date(reply.header("date")) or datetime.now(UTC))).total_seconds(), 0.0)


def _date(value: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
