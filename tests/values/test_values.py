"""Every example of a value stands in one table."""

import datetime
import re
from dataclasses import replace

import pytest
from babel.dates import format_date
from babel.numbers import format_currency

from tests.made_pages import list_snapshot
from wres.page.values.conventions import MACHINE, conventions_for, conventions_of
from wres.page.values.reading import plain_type, read_column
from wres.page.values.relative import is_relative_date
from wres.page.values.time_words import from_babel, time_words
from wres.page.values.words import tidy

# type, the page's language, a column's texts, its values; then what else the first field has.
EXAMPLES = [
    ("price", "nl", ["€ 1.299,00"], [1299], {"currency": "EUR"}),
    ("price", "en", ["€ 1.299,00"], [1299], {"currency": "EUR"}),
    ("price", "en", ["$1,299.00"], [1299], {"currency": "USD"}),
    ("price", "de", ["1’299.00 CHF"], [1299], {"currency": "CHF"}),
    ("price", "nl", ["12,-"], [12], {}),
    ("price", "nl", ["€ 5 /maand"], [5], {"currency": "EUR"}),
    ("price", "fr", ["1 299,50 €"], [1299.5], {"currency": "EUR"}),
    ("price", "de", [",89 €"], [0.89], {}),
    ("price", "en", ["2 pairs from $349"], [349], {}),
    ("price", "en", ["£7"], [7], {"currency": "GBP"}),
    ("price", "ja", ["1,980円"], [1980], {"currency": "JPY"}),
    ("price", "nl", ["€ 3.350"], [3350], {}),
    ("price", "nl", ["€ 325.000 k.k."], [325_000], {}),
    ("price", "en", ["£80 B&B", "£1.2 M", "£90k"], [80, 1_200_000, 90_000], {}),
    ("price", "en", ["on request"], ["on request"], {}),
    # Each currency has its own number of decimals.
    ("price", "fr", ["21,900 TND"], [21.9], {"currency": "TND"}),
    ("price", "fr", ["21.900 DT", "1 250.500 DT"], [21.9, 1250.5], {"currency": "TND"}),
    ("price", "fr-TN", ["21,900"], [21.9], {}),
    ("price", "fr", ["21,900 TND", "21,900 XOF"], [21.9, 21_900], {}),
    ("price", "ar", ["4,750 د.ت"], [4.75], {"currency": "TND"}),
    ("price", "en", ["KD 3.250", "KD 12.000"], [3.25, 12], {"currency": "KWD"}),
    ("price", "en", ["BHD 1,250"], [1250], {}),
    ("price", "de", ["7,125 OMR"], [7.125], {}),
    ("price", "en", ["LYD 8.500"], [8.5], {"currency": "LYD"}),
    ("price", "en", ["Rp 1.299", "Rp 2.499"], [1299, 2499], {"currency": "IDR"}),
    ("price", "es-CL", ["$12.990"], [12_990], {"currency": "CLP"}),
    ("price", "de", ["1,799 €", "1,659 €"], [1.799, 1.659], {}),
    # Signs of one letter, and local ones.
    ("price", "en-ZA", ["R340", "R1 299,50"], [340, 1299.5], {"currency": "ZAR"}),
    ("price", "en", ["R340.50"], [340.5], {"currency": "ZAR"}),
    ("price", "es-GT", ["Q75"], [75], {"currency": "GTQ"}),
    ("price", "en-BW", ["P120"], [120], {"currency": "BWP"}),
    ("price", "en-PH", ["P1,200"], [1200], {"currency": "PHP"}),
    ("price", "en", ["K45.00"], [45], {"currency": None}),
    ("price", "my", ["219 K"], [219], {"currency": "MMK"}),
    ("price", "bs", ["12,50 KM"], [12.5], {"currency": "BAM"}),
    ("price", "es-PA", ["B/.21.90"], [21.9], {"currency": "PAB"}),
    ("price", "es-DO", ["RD$1,500"], [1500], {"currency": "DOP"}),
    ("price", "en", ["KSh 2,400"], [2400], {"currency": "KES"}),
    ("price", "ka", ["35 ₾"], [35], {"currency": "GEL"}),
    ("price", "sv", ["199 kr"], [199], {"currency": "SEK"}),
    ("price", "en", ["199 kr"], [199], {"currency": None}),
    ("price", "en-AU", ["$5"], [5], {"currency": "AUD"}),
    ("price", "en", ["$5 NZD"], [5], {"currency": "NZD"}),
    ("price", "en", ["99¢", "$1.25"], [0.99, 1.25], {"currency": "USD"}),
    ("price", "en-GB", ["85p", "£1.20"], [0.85, 1.2], {"currency": "GBP"}),
    ("price", "fr", ["12€50"], [12.5], {}),
    ("price", "en-IN", ["₹1,23,456", "₹1.2 Cr"], [123_456, 12_000_000], {"currency": "INR"}),
    # Other numerals.
    ("price", "ar", ["١٬٢٩٩٫٥٠ ر.س"], [1299.5], {"currency": "SAR"}),
    ("price", "fa", ["۱۲۵,۰۰۰ تومان"], [125_000], {"currency": None}),
    ("price", "bn", ["৳১,২৫০"], [1250], {"currency": "BDT"}),
    ("price", "ja", ["１，９８０円", "3万円"], [1980, 30_000], {}),
    ("price", "ja", ["1万2000円", "1億2,500万円", "3万5千円"], [12_000, 125_000_000, 35_000], {}),
    ("price", "ko", ["2억 5,000만원"], [250_000_000], {}),
    ("price", "de", ["1,2 Mio. €"], [1_200_000], {"currency": "EUR"}),
    ("integer", "th", ["๑๒๓"], [123], {}),
    ("rating", "ar", ["٤٫٥/٥"], [4.5], {"best": 5}),
    ("number", "en", ["3.350", "12,5"], [3350, 12.5], {}),
    ("number", "nl", ["3.350", "12.5"], [3.35, 12.5], {}),
    ("number", "en", ["−4", "+7"], [-4, 7], {}),
    ("integer", "en", ["1.2k", "3M", "870"], [1200, 3_000_000, 870], {}),
    ("integer", "en", ["(1,204)"], [1204], {}),
    ("integer", "en", ["#3", "4.", "21st"], [3, 4, 21], {}),
    ("rating", "en", ["4.5 out of 5"], [4.5], {"best": 5}),
    ("rating", "nl", ["8,7/10"], [8.7], {"best": 10}),
    ("duration", "en", ["2h 22m", "45 min"], ["PT2H22M", "PT45M"], {}),
    ("duration", "en", ["3:07", "1:02:03"], ["PT3M7S", "PT1H2M3S"], {}),
    ("duration", "en", ["3:07 p.m.", "55 m2"], ["3:07 p.m.", "55 m2"], {}),
    ("date", "ja", ["5月 19, 2020"], ["2020-05-19"], {}),
    ("date", "en", ["March 3, 2021", "3rd Mar 2021"], ["2021-03-03", "2021-03-03"], {}),
    ("date", "nl", ["3 maart 2021", "vr 14 okt. 2022"], ["2021-03-03", "2022-10-14"], {}),
    ("date", "nl", ["03-04-2021"], ["2021-04-03"], {}),
    ("date", "en", ["03/04/2021", "25/04/2021"], ["2021-04-03", "2021-04-25"], {}),
    ("date", "en", ["03/04/2021", "04/25/2021"], ["2021-03-04", "2021-04-25"], {}),
    ("date", "en", ["03/04/2021"], ["03/04/2021"], {}),
    ("date", "en", ["2021-02-30"], ["2021-02-30"], {}),
    ("date", "fr", ["2 mars 2020 à 14h30"], ["2020-03-02T14:30"], {}),
    ("date", "ru", ["2 марта 2020 г., 14:30"], ["2020-03-02T14:30"], {}),
    ("date", "en", ["1–5 March 2021", "March 2-4, 2021"], ["2021-03-01", "2021-03-02"], {}),
    ("date", "en", ["Mon, 02 Mar 2020 10:00:00 GMT"], ["2020-03-02T10:00:00Z"], {}),
    # The order of day and month.
    ("date", "sv", ["02/11/2021"], ["2021-11-02"], {}),
    ("date", "en-ZA", ["02/11/2021"], ["2021-11-02"], {}),
    ("date", "fr-CA", ["02/11/2021"], ["2021-11-02"], {}),
    ("date", "en-US", ["02/11/2021"], ["2021-02-11"], {}),
    ("date", "en-CA", ["02/11/2021"], ["02/11/2021"], {}),
    ("date", "lt", ["02/11/2021"], ["02/11/2021"], {}),
    ("date", "ja", ["02/11/2021"], ["02/11/2021"], {}),
    ("date", "hu", ["02.11.2021"], ["2021-11-02"], {}),
    ("date", "sv", ["21-11-02"], ["2021-11-02"], {}),
    ("date", "zh", ["21/11/2", "99/3/14"], ["2021-11-02", "1999-03-14"], {}),
    ("date", "ko", ["21. 11. 2."], ["2021-11-02"], {}),
    (
        "date",
        "en",
        ["25/04/2021", "04/25/2021", "03/04/2021"],
        ["2021-04-25", "2021-04-25", "03/04/2021"],
        {},
    ),
    # Each language's own form.
    ("date", "vi", ["ngày 2 tháng 11, 2021", "2 tháng 11 năm 2021"], ["2021-11-02"] * 2, {}),
    ("date", "lt", ["2021 m. lapkričio 2 d."], ["2021-11-02"], {}),
    ("date", "ca", ["3 d’abril del 2021"], ["2021-04-03"], {}),
    ("date", "hi", ["३ मार्च २०२१"], ["2021-03-03"], {}),
    ("date", "ar", ["٢ تشرين الثاني ٢٠٢١", "٢٠٢١/١١/٠٢"], ["2021-11-02"] * 2, {}),
    ("date", "zh", ["二〇二一年十一月二十三日"], ["2021-11-23"], {}),
    # Other calendars.
    (
        "date",
        "th",
        ["3 มีนาคม 2564", "3 มี.ค. 64", "๓ มีนาคม พ.ศ. ๒๕๖๔", "03/03/2564", "3/3/64"],
        ["2021-03-03"] * 5,
        {},
    ),
    ("date", "th", ["29 ก.พ. 2567", "3 มีนาคม 2021"], ["2024-02-29", "2021-03-03"], {}),
    ("date", "en", ["3 March 2564"], ["--03-03"], {}),
    (
        "date",
        "ja",
        ["令和3年3月3日", "平成元年1月8日", "R3.3.3"],
        ["2021-03-03", "1989-01-08", "2021-03-03"],
        {},
    ),
    ("date", "zh-TW", ["民國110年3月3日", "110/03/03", "110年3月3日"], ["2021-03-03"] * 3, {}),
    (
        "date",
        "fa",
        ["۱۳ اسفند ۱۳۹۹", "۱۳۹۹/۱۲/۱۳", "1400/01/01 10:30"],
        ["2021-03-03", "2021-03-03", "2021-03-21T10:30"],
        {},
    ),
    ("date", "ar", ["1 رمضان 1442 هـ", "1442/09/01"], ["2021-04-13"] * 2, {}),
    ("date", "en", ["1 Ramadan 1442 AH", "1442/09/01"], ["2021-04-13", "1442/09/01"], {}),
    ("date", "ne", ["२०७८-०१-१५"], ["२०७८-०१-१५"], {}),
    ("year", "th", ["2564"], [2021], {}),
    ("year", "en", ["(2016)"], [2016], {}),
    ("quantity", "en", ["1.5 kg"], [1.5], {"unit": "kg"}),
    ("quantity", "nl", ["120.500 km"], [120500], {"unit": "km"}),
    ("email", "en", ["Mail: info@shop.example"], ["info@shop.example"], {}),
    ("phone", "nl", ["+31 20 555 0100", "020/555 01 00"], ["+31205550100", "0205550100"], {}),
    ("rating", "en", ["3.62 avg rating", "#2 pick, 4.1 average rating — 1,204 ratings"], [3.62, 4.1], {}),
    # Two numbers side by side are never one.
    ("number", "en", ["3, 4", "12. 5"], ["3, 4", "12. 5"], {}),
    ("integer", "en", ["25 300"], ["25 300"], {}),
    ("integer", "fr", ["25 300", "12 45"], ["25 300", "12 45"], {}),
    ("integer", "fr", ["25 300"], [25_300], {}),
    ("integer", "en", ["25 300", "1 000"], [25_300, 1000], {}),
    ("price", "en", ["$19 120"], ["$19 120"], {}),
    ("price", "en", ["€ 1 299"], [1299], {}),
    ("price", "en", ["$10, 12, 14", "$24. 99", "$24 . 99"], [10, 24.99, 24.99], {}),
    ("phone", "nl", ["020 555 0100 / 020 555 0101", "020 555 0100 020 555 0101"], ["0205550100"] * 2, {}),
    ("phone", "en", ["555-0100 555-0101", "(503) 555-0100 (503) 555-0101"], ["5550100", "5035550100"], {}),
]


@pytest.mark.parametrize(("kind", "language", "texts", "expected", "more"), EXAMPLES)
def test_a_column_is_read_as_a_whole(kind, language, texts, expected, more):
    fields = read_column(kind, texts, conventions_for(language))
    assert [field.value for field in fields] == expected
    assert [field.text for field in fields] == texts
    assert {key: getattr(fields[0], key) for key in more} == more


@pytest.mark.parametrize(
    ("language", "text", "kind"),
    [
        ("en-ZA", "R340", "price"),
        ("en", "R340.50", "price"),
        ("en", "R8", "text"),
        ("en-ZA", "R2D2", "text"),
        ("en", "TOP 10", "text"),
        ("en", "AMD 5600", "text"),
        ("hy", "5600 AMD", "price"),
        ("en", "3.50 L", "quantity"),
        ("de", "02.11.2021", "date"),
        ("en", "004507", "text"),
        ("ar", "٠٠٤٥٠٧", "text"),
    ],
)
def test_what_a_text_plainly_is(language, text, kind):
    assert plain_type([text], conventions_for(language)) == kind


@pytest.mark.parametrize(
    ("text", "value"), [("11.500", 11.5), ("1.299", 1.299), ("1,299", 1299), ("11,50", 11.5)]
)
def test_in_markup_a_point_is_the_decimal_mark(text, value):
    assert [read_column(kind, [text], MACHINE)[0].value for kind in ("price", "number")] == [value, value]


@pytest.mark.parametrize(
    ("language", "address", "value"),
    [
        ("sv", "https://shop.example/", "2021-11-02"),
        ("", "https://example.se/", "2021-11-02"),
        ("en", "https://example.co.uk/", "2021-11-02"),
        ("en-US", "https://example.se/", "02/11/2021"),
        ("en", "https://example.io/", "02/11/2021"),
    ],
)
def test_a_page_has_the_conventions_of_its_language_and_country(language, address, value):
    page = replace(list_snapshot().page, url=address, meta={"lang": language})
    assert read_column("date", ["02/11/2021"], conventions_of(page))[0].value == value


@pytest.mark.parametrize(
    "place",
    [
        "ar_KW KWD",
        "bg_BG EUR",
        "de_CH CHF",
        "es_PY PYG",
        "eu_ES EUR",
        "fi_FI EUR",
        "he_IL ILS",
        "hu_HU HUF",
        "ko_KR KRW",
        "lv_LV EUR",
        "mk_MK MKD",
        "sw_KE KES",
        "th_TH THB",
    ],
)
def test_what_the_cldr_writes_is_read_back(place):
    locale, currency = place.split()
    conventions, day = conventions_for(locale), datetime.date(2021, 11, 2)
    written = {tidy(format_date(day, width, locale)): "2021-11-02" for width in ("short", "medium", "long")}
    written[tidy(format_currency(1299, currency, locale=locale))] = 1299
    for text, value in written.items():
        assert read_column(plain_type([text], conventions), [text], conventions)[0].value == value


@pytest.mark.parametrize(
    ("language", "host", "text", "currency"),
    [
        ("en-US", "shop.com.au", "$5", "AUD"),
        ("en-US", "shop.ca", "$5", "CAD"),
        ("en-US", "shop.com.mx", "$5", "MXN"),
        ("en-US", "shop.com.co", "$5", "COP"),
        ("en-US", "shop.cn", "¥5", "CNY"),
        ("en-US", "shop.no", "5 kr", "NOK"),
        ("en-US", "shop.pk", "Rs 5", "PKR"),
        ("en-GB", "shop.co.nz", "$5", "NZD"),
        ("es-ES", "shop.cl", "$5", "CLP"),
        ("fr-FR", "shop.ca", "5 $", "CAD"),
        ("zh-CN", "shop.jp", "¥5", "JPY"),
        # A sign that the host's country does not use, or a region that someone chose, keeps its meaning.
        ("en-US", "shop.com.au", "US$5", "USD"),
        ("en-US", "shop.de", "$5", "USD"),
        ("en-US", "shop.co", "$5", "USD"),
        ("en-CA", "shop.de", "$5", "CAD"),
        ("en-NZ", "shop.com.au", "$5", "NZD"),
        ("sv-SE", "shop.fi", "5 kr", "SEK"),
    ],
)
def test_a_shared_sign_is_the_currency_of_the_host_or_the_language(language, host, text, currency):
    page = replace(list_snapshot().page, url=f"https://{host}/", meta={"lang": language})
    assert read_column("price", [text], conventions_of(page))[0].currency == currency


RELATIVE = """2 hours ago|Posted 2 hours ago|about an hour ago|3h ago|1 year, 2 months ago|30+ days ago|Today
Yesterday, 03:15 PM|Posted today|Last updated: yesterday at 14:05|just now|(5 min. ago)|vor 3 Tagen
il y a 2 jours|hace un mes|3 dagen geleden|1 минуту назад|3小时前|2일 전|2 giorni fa|3 hari yang lalu"""
NOT_RELATIVE = """Pick it up today|Order today|Today only|Today's deals|Only 3 left today|2 hours|Long ago
vor 3 Personen|Klik hier|A sofa|We moved to this house about 3 years ago|3 March 2021"""


@pytest.mark.parametrize(
    ("texts", "expected"), [(RELATIVE, True), (NOT_RELATIVE, False)], ids=["is", "is not"]
)
def test_a_relative_date_is_nothing_but_one(texts, expected):
    assert [text for text in re.split(r"[|\n]", texts) if is_relative_date(text) != expected] == []


@pytest.mark.parametrize("language", ["en", "ru", "th"])
def test_the_stored_time_words_are_those_of_the_cldr(language):
    assert time_words(language)[0] == from_babel(language)
