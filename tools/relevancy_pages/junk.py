"""Pages to reject, of each of the thesis's eight kinds. Many are large, or have a site's menu and footer."""

from tools.relevancy_pages.writer import Writer

# The words of one kind turn up in another: an error names the server, and maintenance ends soon.
_NEIGHBOUR = {
    "server-default": "hosting-default",
    "hosting-default": "server-default",
    "construction": "maintenance",
    "maintenance": "construction",
    "error": "server-default",
}
_FRAMED = {"error": 0.45, "maintenance": 0.3, "construction": 0.25, "hosting-default": 0.25}


def junk_page(write: Writer, reason: str) -> str:
    if reason in _NEIGHBOUR:
        return _notice(write, reason)
    return {"login": _login, "ads": _adverts, "plain-text": _plain_text}[reason](write)


def _notice(write: Writer, reason: str) -> str:
    code = write.maybe(0.7, f"{write.choice([400, 403, 404, 404, 500, 502])} ") if reason == "error" else ""
    code = code or write.maybe(0.15 * (reason == "maintenance"), "503 ")
    heading = code + write.phrase(1, 5, reason, write.choice([0, 1, 1, 1, 2, 2]))
    tag = write.choice(["h1", "h1", "h1", "h2", "div"])
    content = write.maybe(0.35, write.picture(write.randint(80, 500), write.randint(60, 300)))
    content += f"<{tag}>{heading}</{tag}>"
    for _ in range(write.choice([0, 1, 1, 2, 2, 3, 4])):
        group = _NEIGHBOUR[reason] if write.chance(0.15) else reason
        content += write.paragraph(3, 26, group, write.randint(0, 3))
    content += write.maybe(0.35, f"<p>{write.link()}</p>") + _extra(write, reason)
    title = write.choice([heading, heading, write.phrase(1, 4), write.phrase(1, 3, reason)])
    return write.document(title, content, framed=_FRAMED.get(reason, 0.05), centred=0.6)


def _extra(write: Writer, reason: str) -> str:
    """What makes a notice look like more: advice, a countdown, a manual, a stack trace, offers."""
    advice = "".join(
        f"<li>{write.phrase(4, 16, reason, write.randint(0, 1))}.</li>" for _ in range(write.randint(2, 4))
    )
    advice = write.paragraph(8, 30, reason, 2) + f"<ul>{advice}</ul>"
    boxes = "".join(
        f"<div><h3>{write.phrase(1, 3)}</h3>{write.paragraph(5, 22, reason, write.randint(1, 2))}</div>"
        for _ in range(write.randint(2, 4))
    )
    boxes = write.paragraph(6, 25, reason, 3) + f'<div style="display:flex">{boxes}</div>'
    icons = "".join(f"<li>{write.link(write.picture(24, 24), outward=True)}</li>" for _ in range(4))
    contact = f"<ul>{icons}</ul>{write.paragraph(1, 4)}"
    if reason == "construction":
        clock = "".join(
            f"<div><b>{write.randint(0, 59)}</b> <span>{write.phrase(1, 1)}</span></div>" for _ in range(4)
        )
        form = f'<form><input type="email"><button>{write.phrase(1, 2)}</button></form>'
        return write.maybe(0.35, f'<div style="display:flex">{clock}</div>') + write.choice(
            ["", form, form + contact]
        )
    if reason == "server-default":
        manual = "".join(
            f"<div><h2>{write.phrase(1, 3)}</h2>{write.paragraph(20, 70, reason, 3)}"
            f"{write.choice(['', advice, f'<pre>{write.phrase(5, 30)}</pre>'])}</div>"
            for _ in range(write.randint(2, 5))
        )
        steps = "".join(
            f"<li>{write.phrase(5, 18, reason, 1)} <code>{write.phrase(1, 2)}</code></li>"
            for _ in range(write.randint(3, 7))
        )
        guide = write.paragraph(8, 30, reason, 3) + write.choice([f"<ol>{steps}</ol>{advice}", _pitch(write)])
        return write.choice(["", advice, manual, manual, boxes, boxes + manual, guide, guide])
    if reason == "error":
        trace = "\n".join(f"#{line} {write.phrase(3, 8)}" for line in range(write.randint(4, 30)))
        search = '<form><input type="search"></form>'
        return write.choice(
            ["", "", "", advice, f"<pre>{trace}</pre>", search, f"<ul>{write.links(2, 3)}</ul>"]
        )
    return write.choice(["", "", advice, boxes if reason == "hosting-default" else contact])


def _login(write: Writer) -> str:
    heading = write.phrase(0, 3, "login", write.randint(0, 2)) or write.phrase(1, 2)
    content = write.maybe(0.4, write.picture(160, 80)) + write.maybe(0.8, f"<h1>{heading}</h1>")
    content += write.maybe(0.4, write.paragraph(4, 35, "login")) + write.sign_in_form()
    content += write.maybe(0.2, f"<h2>{write.phrase(1, 3)}</h2>{write.paragraph(10, 40)}{write.link()}")
    if write.chance(0.25):
        heading = write.phrase(1, 3, "login")
        content = f'<div style="display:flex"><div>{_pitch(write)}</div><div>{content}</div></div>'
    return write.document(write.choice([heading, write.phrase(1, 4)]), content, framed=0.45, centred=0.4)


def _pitch(write: Writer) -> str:
    """A few selling points, with which many a gate praises what lies behind it."""
    icon, linked = write.maybe(0.6, write.picture(*write.choice([(48, 48), (120, 90)]))), write.chance(0.3)
    points = (f"<b>{write.phrase(2, 6)}</b>{write.paragraph(4, 14)}" for _ in range(write.randint(3, 5)))
    return "".join(
        f"<div>{icon}{write.link(point, outward=True) if linked else point}</div>" for point in points
    )


def _adverts(write: Writer) -> str:
    label = write.phrase(0, 2, "ads", write.randint(1, 2))
    form = write.choice(["banner", "banner", "slogan", "wall", "wall", "wall", "searches"])
    size = write.choice([(300, 250), (728, 90), (160, 600), (320, 50)])
    if form == "banner":
        content = write.link(write.picture(*size), outward=True) + write.maybe(0.3, f"<small>{label}</small>")
    elif form == "slogan":
        lines = "".join(f"<div>{write.phrase(1, 5)}</div>" for _ in range(write.randint(1, 5)))
        content = f'<div class="banner">{write.maybe(0.7, write.picture(*size))}{lines}{write.maybe(0.6, write.link(outward=True))}</div>'
    else:
        # Without its words a wall of adverts is a list like any other.
        write.known_language = True
        label = write.phrase(0, 2, "ads", write.randint(1, 2))
        content = f"<h2>{label}</h2>" + "".join(
            _advert(write, form, size) for _ in range(write.randint(3, 10))
        )
        content += write.maybe(0.4, write.paragraph(3, 25, write.choice(["ads", "hosting-default"]), 2))
    return write.document(
        write.choice(["", label, label, write.phrase(1, 3)]), content, framed=0, centred=0.4
    )


def _advert(write: Writer, form: str, size: tuple[int, int]) -> str:
    if form == "searches":
        return f"<div>{write.link(outward=True)}</div>"
    shown = write.choice([write.picture(*size), write.phrase(3, 8), write.phrase(1, 3)])
    return (
        f'<div class="ad"><small>{write.phrase(0, 0, "ads")}</small>{write.link(shown, outward=True)}</div>'
    )


def _plain_text(write: Writer) -> str:
    count = write.choice([1, 2, 3, 5, 8, 14, 25])
    if write.chance(0.35):
        linked = write.choice([0, 0, 0.8])
        text = "\n\n".join(
            write.phrase(10, 90) + write.maybe(linked, f" {write.link()}")
            for _ in range(count * write.choice([1, 6]))
        )
        return f'<!doctype html><meta charset="utf-8"><pre style="white-space:pre-wrap">{text}</pre>'
    headed = write.choice([0, 0, 0.3, 0.6])
    content = write.maybe(0.7, f"<h1>{write.phrase(1, 6)}</h1>") + "".join(
        write.maybe(headed, f"<h2>{write.phrase(1, 5)}</h2>") + write.paragraph(15, 110) for _ in range(count)
    )
    return write.document(write.phrase(0, 5), content, framed=0.15, centred=0)
