"""How long a host is left alone."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from wres.loading.net.replies import Reply

ATTEMPTS = 3
# A host that asks for a longer pause gets it, but the crawl does not wait: its pages end in error lines.
LONGEST_WAIT = 600.0
PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
PASSING_FAULTS = ("unreachable", "bad-reply")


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


def backoff(delay: float, failures: int) -> float:
    """Twice the usual pause after one failure, four times after two."""
    return min(max(delay, 0.25) * 2**failures, LONGEST_WAIT)
