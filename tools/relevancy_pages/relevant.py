"""Pages to accept that look like junk in some way: small, unstyled, with a sign-in box or junk's words."""

from tools.relevancy_pages.writer import Writer
from wres.extraction.relevancy.features import WORD_GROUPS


def relevant_page(write: Writer) -> str:
    if write.chance(0.12):
        return write.document(write.phrase(0, 2), _lines(write, None), framed=0, centred=0)
    # A list may be about maintenance, errors or domain names.
    subject = write.choice(WORD_GROUPS) if write.chance(0.4) else None
    heading = write.phrase(1, 5, subject)
    content = write.maybe(0.85, f"<h1>{heading}</h1>")
    content += write.maybe(0.4, write.paragraph(4, 30, subject, write.randint(0, 1)))
    form = write.choice(
        [_lines, _lines, _lines, _table, _cards, _cards, _articles, _articles, _detail, _home]
    )
    content += form(write, subject)
    if write.chance(0.22):
        box = f"<aside>{write.maybe(0.6, '<h2>' + write.phrase(0, 1, 'login') + '</h2>')}{write.sign_in_form()}</aside>"
        content += _cards(write, subject) if form is _lines else ""
        content = write.choice([box + content, content + box])
    return write.document(write.choice([heading, write.phrase(0, 4)]), content, framed=0.4, centred=0.2)


def _count(write: Writer) -> int:
    return write.choice([3, 4, 4, 5, 5, 6, 7, 8, 10, 12, 20])


def _name(write: Writer, subject: str | None, most: int = 6) -> str:
    return write.phrase(1, most, subject, write.randint(0, 1))


def _lines(write: Writer, subject: str | None) -> str:
    linked, noted, outward = write.chance(0.5), write.chance(0.4), write.chance(0.25) and subject != "ads"
    most = write.choice([1, 2, 4, 8])
    lines = []
    for _ in range(_count(write) + bool(subject)):
        name = _name(write, subject, most)
        note = f" - {write.choice([write.phrase(1, 8), write.price(), write.randint(1950, 2024)])}" * noted
        lines.append((write.link(name, outward=outward) if linked else name) + note)
    tag = write.choice(["ul", "ul", "ol", "ol", "div", "dl", "br" if linked and not noted else "ul"])
    if tag == "br":
        return "<br>".join(lines)
    if tag == "dl":
        return "<dl>" + "".join(f"<dt>{line}</dt><dd>{write.phrase(3, 20)}</dd>" for line in lines) + "</dl>"
    item = write.choice(["div", "p"]) if tag == "div" and len(lines) > 5 else "li"
    return f"<{tag}>" + "".join(f"<{item}>{line}</{item}>" for line in lines) + f"</{tag}>"


def _table(write: Writer, subject: str | None) -> str:
    columns = write.randint(1, 4)
    head = write.maybe(0.7, "<tr>" + "".join(f"<th>{write.phrase(1, 1)}" for _ in range(columns + 1)))
    rows = "".join(
        f"<tr><td>{_name(write, subject, 3)}"
        + "".join(f"<td>{write.randint(1, 999)}" for _ in range(columns))
        for _ in range(_count(write))
    )
    return f"<table>{head}{rows}</table>"


def _cards(write: Writer, subject: str | None) -> str:
    pictured, priced, linked, gallery = (
        write.chance(0.7),
        write.chance(0.6),
        write.chance(0.6),
        write.chance(0.15),
    )
    cards = []
    for _ in range(_count(write)):
        name = _name(write, subject, 3)
        text = f"<h3>{write.link(name) if linked else name}</h3><p>{write.price() if priced else write.phrase(1, 9)}</p>"
        picture = write.picture(200, 150)
        cards.append(
            f'<div style="width:220px">{write.link(picture) if gallery else picture * pictured + text}</div>'
        )
    return f'<div style="display:flex;flex-wrap:wrap">{"".join(cards)}</div>'


def _articles(write: Writer, subject: str | None) -> str:
    tag, dated, linked = write.choice(["article", "div", "li", ""]), write.chance(0.6), write.chance(0.8)
    articles = []
    for _ in range(_count(write)):
        name = _name(write, subject)
        date = f"<small>{write.randint(1, 28)}-03-2021</small>" * dated
        body = f"<h2>{write.link(name) if linked or not tag else name}</h2>{date}"
        body += write.paragraph(5, 35, subject, write.randint(0, 2))
        articles.append(f"<{tag}>{body}</{tag}>" if tag else body)
    return "".join(articles)


def _detail(write: Writer, subject: str | None) -> str:
    prose = "".join(write.paragraph(15, 60) for _ in range(write.randint(1, 3)))
    return f"{write.picture(400, 300)}<div>{write.price()}</div>{prose}{_table(write, subject)}"


def _home(write: Writer, subject: str | None) -> str:
    sections = [
        write.picture(900, 300) + write.paragraph(10, 60),
        _cards(write, subject),
        write.paragraph(20, 80),
    ]
    return "".join(f"<section><h2>{write.phrase(1, 4)}</h2>{section}</section>" for section in sections)
