"""Lets several commands share a group of options, which each receives as one argument.

@option_group("layout", table_layout)
def extract(sources: Sources, layout: Layout) -> None: ...
"""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

Command = Callable[..., Any]


def option_group(name: str, build: Command, *, omit: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Replace the command's parameter `name` by the parameters of `build`, and pass it what `build` returns.

    Options in `omit`, and those that the command declares itself, keep their defaults.
    """

    def decorate(command: Command) -> Command:
        own = dict(inspect.signature(command, eval_str=True).parameters)
        offered = inspect.signature(build, eval_str=True).parameters
        added = {key: each for key, each in offered.items() if key not in own and key not in omit}

        @wraps(command)
        def with_group(**given: Any) -> Any:
            group = build(**{key: given.pop(key) for key in added})
            return command(**given, **{name: group})

        del own[name]
        parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (own | added).values()]
        with_group.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_group.__annotations__ = {each.name: each.annotation for each in parameters}
        return with_group

    return decorate
