"""Detail pages that sell nothing, written for these tests, each with what its subject must have."""

STYLE = "<style>body{font:16px sans-serif} .flex{display:flex;gap:16px} .big{font-size:30px;font-weight:700}</style>"
MENU = '<header><nav><a href="https://a.example/">Home</a> <a href="https://a.example/n">News</a> <a href="https://a.example/c">Contact</a></nav></header>'
FOOTER = "<footer><p>Phone: +1 555 010 0199</p><p>All rights reserved by the people who run this site, now and for ever.</p></footer>"
INTRO = "We keep the river's locks and weirs in working order, and we need one more pair of hands to do it."
MORE = "The work is outdoors in every season, and most days end before the evening barges come through."
LAST = "Nobody has repaired the upper gate since the flood, so the first months will be spent on that."
DUTIES = ["Inspect the gates", "Record water levels", "Guide visiting boats"]
NEEDS = ["A boating licence", "Two years of field work"]


def page(title, body, language="en"):
    return f'<html lang="{language}"><title>{title}</title>{STYLE}{MENU}{body}{FOOTER}'


def bullets(lines):
    return f"<ul>{''.join(f'<li>{line}</li>' for line in lines)}</ul>"


def job(name="Lock keeper", town="Ghent", pay="$52,000", duties=DUTIES):
    return page(
        f"{name} | Waterways",
        f"""<main><h1>{name}</h1><p><b>Location:</b> {town}<br><b>Salary:</b> {pay} a year<br><b>Contract:</b> Permanent</p>
        <section><h2>About the role</h2><p>{INTRO}</p></section><section><h2>Responsibilities</h2>{bullets(duties)}</section>
        <section><h2>Requirements</h2>{bullets(NEEDS)}<p>{MORE}</p></section><button>Apply now</button></main>""",
    )


def post(author, date, text):
    return f"""<div class="post flex"><div class="poster"><a href="https://a.example/members/{author}">{author}</a></div>
    <div><div class="when">{date}</div><div class="body">{text}</div></div></div>"""


JOB_TEXT = "\n".join(["About the role", INTRO, "Responsibilities", *DUTIES, "Requirements", *NEEDS, MORE])
# The markup, then the subject's name, its description, and values of its fields.
PAGES = {
    "job with labels": (
        job(),
        "Lock keeper",
        JOB_TEXT,
        {"location": "Ghent", "salary": 52_000, "contract": "Permanent"},
    ),
    "job of styled boxes": (
        page(
            "Careers",
            f"""<div><div class="big">Weir engineer</div><div class="flex"><div><div class="label">Team</div><div>Field works</div></div>
            <div><div class="label">Location</div><div>Leeds</div></div></div><div>£38,000 - £44,000</div><div>Full-time</div>
            <div><p>{INTRO}</p><p><strong>What you will do</strong></p>{bullets(DUTIES)}<p><strong>Qualifications</strong></p>{bullets(NEEDS)}</div>
            <a href="https://a.example/apply">Apply for this job</a></div>""",
        ),
        "Weir engineer",
        "\n".join([INTRO, "What you will do", *DUTIES, "Qualifications", *NEEDS]),
        {"team": "Field works", "location": "Leeds", "salary": 38_000},
    ),
    "job with facts after its text": (
        page(
            "Diver | Waterways",
            f"<h1>Diver</h1><p>{INTRO}</p><div>"
            + "".join(
                f'<div><p class="card-title">{label}</p><p>{value}</p></div>'
                for label, value in (("Team", "Repairs"), ("Job type", "Seasonal"), ("Pay", "€21 per hour"))
            )
            + "</div>",
        ),
        "Diver",
        INTRO,
        {"team": "Repairs", "job_type": "Seasonal", "salary": 21},
    ),
    "office with labels": (
        page(
            "Fen Clinic - Locations",
            """<div><h1>Fen Clinic</h1><p>12 Mill Street<br>Salem, OR 97301</p>
            <p>Phone: (503) 555-0142<br>Fax: (503) 555-0143</p><p>Hours: Monday to Friday</p></div>""",
        ),
        "Fen Clinic",
        None,
        {
            "location": "12 Mill Street Salem, OR 97301",
            "phone": "5035550142",
            "fax": "5035550143",
            "hours": "Monday to Friday",
        },
    ),
    "person with links": (
        page(
            "Dr. Ada Fern | Fen Clinic",
            f"""<div><div style="font-size:22px">Dr. Ada Fern</div><p>{INTRO}</p><a href="tel:+15035550150">Call my office</a>
            <a href="mailto:ada@fen.example">Write to me</a><div>Fax 503-555-0151</div><h3>Nearby</h3></div>""",
        ),
        "Dr. Ada Fern",
        INTRO,
        {"phone": "+15035550150", "fax": "5035550151", "email": "ada@fen.example"},
    ),
    "office in one line": (
        page("Kontakt", "<h1>Bürgeramt Nord</h1><p>Tel. 030 555 0100 Telefax 030 555 0109</p>", "de"),
        "Bürgeramt Nord",
        None,
        {"phone": "0305550100", "fax": "0305550109"},
    ),
    "thread": (
        page(
            "Leaking gate - Boat forum",
            "<h1>Leaking gate</h1><div>"
            + post("otter", "3 March 2021", f"{INTRO}<br>{LAST}")
            + post("heron", "4 March 2021", MORE)
            + post("plover", "6 March 2021", "Same here, and a new seal cured it within the hour.")
            + "</div>",
        ),
        "Leaking gate",
        f"{INTRO}\n{LAST}",
        {"author": "otter", "date": "2021-03-03"},
    ),
    "article with comments": (
        page(
            "The upper gate reopens - River News",
            f"""<article><h1>The upper gate reopens</h1><p>By <a href="https://a.example/staff/moss">Bram Moss</a> | <time>May 4, 2022</time></p>
            <p>{INTRO}</p><h2>A long wait</h2><p>{LAST}</p><p>It cost $40,000.</p><h2>What comes next</h2><p>{MORE}</p></article>
            <div>{post("otter", "5 May 2022", MORE)}{post("heron", "6 May 2022", LAST)}</div>""",
        ),
        "The upper gate reopens",
        "\n".join([INTRO, "A long wait", LAST, "It cost $40,000.", "What comes next", MORE]),
        {"author": "Bram Moss", "date": "2022-05-04"},
    ),
    "event": (
        page(
            "Open day at the lock",
            f"""<main><h1>Open day at the lock</h1><div><h4>Date</h4><p>12 June 2023</p><h4>Venue</h4><p>Upper lock house</p></div>
            <p>{INTRO}</p><p>Questions? Call 020 555 0177 or write to day@lock.example before noon.</p></main>""",
        ),
        "Open day at the lock",
        f"{INTRO}\nQuestions? Call 020 555 0177 or write to day@lock.example before noon.",
        {
            "date": "2023-06-12",
            "location": "Upper lock house",
            "phone": "0205550177",
            "email": "day@lock.example",
        },
    ),
}
