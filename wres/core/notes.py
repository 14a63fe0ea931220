"""What the user should know, though nothing failed."""

import logging

from wres.core.escaping import printable


def note(message: str) -> None:
    """One line on standard error, unless the program that uses Wres has set up logging."""
    logging.getLogger("wres").warning("note: %s", printable(message))
