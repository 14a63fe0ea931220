"""Every example of a value stands in one table."""

import pytest

from wres.entities.values.conventions import conventions_of
from wres.entities.values.reading import read_column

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
    ("date", "en", ["March 3, 2021", "3rd Mar 2021"], ["2021-03-03", "2021-03-03"], {}),
    ("date", "nl", ["3 maart 2021", "vr 14 okt. 2022"], ["2021-03-03", "2022-10-14"], {}),
    ("date", "nl", ["03-04-2021"], ["2021-04-03"], {}),
    ("date", "en", ["03/04/2021", "25/04/2021"], ["2021-04-03", "2021-04-25"], {}),
    ("date", "en", ["03/04/2021", "04/25/2021"], ["2021-03-04", "2021-04-25"], {}),
    ("date", "en", ["03/04/2021"], ["03/04/2021"], {}),
    ("date", "en", ["2021-02-30"], ["2021-02-30"], {}),
    ("date", "fr", ["2 mars 2020 à 14h30"], ["2020-03-02T14:30"], {}),
    ("date", "ru", ["2 марта 2020 г., 14:30"], ["2020-03-02T14:30"], {}),
    ("date", "en", ["Mon, 02 Mar 2020 10:00:00 GMT"], ["2020-03-02T10:00:00Z"], {}),
    ("year", "en", ["(2016)"], [2016], {}),
    ("quantity", "en", ["1.5 kg"], [1.5], {"unit": "kg"}),
    ("quantity", "nl", ["120.500 km"], [120500], {"unit": "km"}),
    ("email", "en", ["Mail: info@shop.example"], ["info@shop.example"], {}),
    ("phone", "nl", ["+31 20 555 0100"], ["+31205550100"], {}),
]


@pytest.fixture(scope="module")
def conventions(render):
    languages = {language for _, language, *_ in EXAMPLES}
    return {each: conventions_of(render(f'<html lang="{each}"><p>-')) for each in languages}


@pytest.mark.parametrize(("kind", "language", "texts", "expected", "more"), EXAMPLES)
def test_a_column_is_read_as_a_whole(conventions, kind, language, texts, expected, more):
    fields = read_column(kind, texts, conventions[language])
    assert [field.value for field in fields] == expected
    assert [field.text for field in fields] == texts
    assert {key: getattr(fields[0], key) for key in more} == more
