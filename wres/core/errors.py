"""The errors that a user can act on. Each message is one line that names the cause and the cure."""


class WresError(Exception):
    """A fault in the input or the set-up. `kind` is the stable word that error lines carry."""

    kind = "error"

    def __init__(self, message: str, *, kind: str | None = None) -> None:
        super().__init__(message)
        if kind is not None:
            self.kind = kind


class UsageError(WresError):
    """A command, spec or argument that cannot be carried out as written."""

    kind = "usage"


class SetupError(WresError):
    """Something is missing from the machine: Java, a browser, an extra."""

    kind = "setup"


class InputError(WresError):
    """One input cannot be read. A batch reports it and goes on."""

    kind = "bad-input"
