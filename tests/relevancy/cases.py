"""Pages written for these tests, in real languages. No model is trained on them."""

PICTURE = '<img width="180" height="140" src="data:image/gif;base64,R0lGODlhAQABAAAAACw=">'
MENU = "<nav><ul>" + "".join(f'<li><a href="/{n}">Section {n}</a>' for n in range(9)) + "</ul></nav>"
FOOTER = "<footer><ul>" + "".join(f'<li><a href="/f{n}">More {n}</a>' for n in range(14)) + "</ul></footer>"
SIGN_IN = """<form><p><label>Username</label> <input></p><p><label>Password</label> <input type="password"></p>
<button>Sign in</button> <a href="/reset">Forgot your password?</a></form>"""
TEAS = ("Sencha", "Assam", "Rooibos", "Oolong", "Darjeeling", "Mint")
CHORES = ("Boiler", "Bicycle", "Roof", "Server", "Garden")
PROSE = (
    "The river rose slowly that spring and nobody in the valley thought much of it, until the miller "
    "found his cellar full of water and went from door to door to tell the others what he had seen. "
)


def each(template, names):
    return "".join(template.format(name, number) for number, name in enumerate(names, start=3))


def notice(title, text):
    return f"<title>{title}</title><h1>{title}</h1><p>{text}</p>"


SHOP = each(
    f'<div style="float:left">{PICTURE}<h3><a href="/{{0}}">{{0}}</a></h3><p>€ {{1}},50</p></div>', TEAS
)

RELEVANT = {
    "shop with a sign-in box": f"<title>Tea shop - log in</title><h2>Log in</h2>{SIGN_IN}<div>{SHOP}</div>",
    "articles on maintenance": "<title>Maintenance</title><h1>Maintenance</h1>"
    + each(
        '<article><h2><a href="/{0}">{0} maintenance</a></h2><p>Scheduled maintenance keeps it from being '
        "temporarily unavailable. Read our {1} tips.</p></article>",
        CHORES,
    ),
    "unstyled list": f"<h1>Teas I like</h1><ol>{each('<li>{0}', TEAS[:5])}</ol>",
    "list alone": f"<ul>{each('<li>{0}', TEAS[:4])}</ul>",
    "unstyled links": "<h2>Ссылки</h2><ul>" + each('<li><a href="/{1}">Глава {1}</a>', TEAS) + "</ul>",
    "unstyled table": f"<table>{each('<tr><td>{1}<td>{0}<td>{1}1 pts', TEAS)}</table>",
    "list of error codes": "<title>HTTP error codes</title><h1>HTTP error codes</h1><table>"
    + each("<tr><td>40{1}<td>Error: request denied or not found<td>RFC 911{1}", TEAS)
    + "</table>",
    "Japanese list": "<h1>好きな映画</h1><ol><li>七人の侍<li>東京物語<li>羅生門<li>雨月物語<li>生きる</ol>",
    "builders' projects": "<title>Construction projects coming soon</title><h1>Under construction</h1><div>"
    + each(f"<div>{PICTURE}<h3>{{0}} Tower</h3><p>{{1}}0 flats</p></div>", TEAS)
    + "</div>",
}

JUNK = {
    "German maintenance": ("maintenance", notice("Wartungsarbeiten", "Wir sind in Kürze wieder für Sie da.")),
    "Russian maintenance": ("maintenance", notice("Технические работы", "Сайт временно недоступен.")),
    "maintenance in a site's frame": (
        "maintenance",
        MENU + notice("Site en maintenance", "La boutique est temporairement indisponible.") + FOOTER,
    ),
    "Spanish construction": ("construction", notice("Sitio en construcción", "Muy pronto estaremos aquí.")),
    "Chinese construction": ("construction", notice("网站建设中", "敬请期待")),
    "Polish error": ("error", MENU + notice("Błąd 404", "Nie znaleziono strony.") + FOOTER),
    "error with advice": (
        "error",
        notice("Pagina non trovata", "Si è verificato un errore. Puoi provare a:")
        + "<ul><li>Controllare l'indirizzo che hai scritto.<li>Tornare alla pagina precedente."
        "<li>Scriverci se l'errore si ripete.</ul>",
    ),
    "Swahili error": ("error", notice("404", "Ukurasa huu haupatikani.")),
    "Turkish login": (
        "login",
        '<title>Giriş</title><form><p>E-posta <input><p>Şifre <input type="password"><p><button>Giriş</button>',
    ),
    "login in a site's frame": ("login", f"{MENU}<h1>Members</h1>{SIGN_IN}{FOOTER}"),
    "Portuguese parking": ("hosting-default", notice("Domínio registrado", "Este domínio está à venda.")),
    "French server": (
        "server-default",
        notice("Ça fonctionne", "Page par défaut du serveur Apache installé."),
    ),
    "banner": ("ads", f'<title>Anzeige</title><a href="https://shop.example.net/">{PICTURE}</a>'),
    "wall of adverts": (
        "ads",
        "<h2>Sponsored listings</h2>"
        + each(
            '<div class="ad"><small>Ad</small> <a href="https://a{1}.example.net">Cheap {0}</a></div>', TEAS
        ),
    ),
    "story": ("plain-text", "<h1>The flood</h1>" + f"<p>{PROSE * 2}</p>" * 7),
    "text file": ("plain-text", f"<pre>{PROSE * 9}</pre>"),
}
