import pytest

from wres.extraction.fields import fields_of
from wres.extraction.knowledge import load_knowledge
from wres.page.labels import LabelledItem

NAMES = ["Alder", "Birch", "Cedar", "Elm"]


@pytest.fixture(scope="module")
def columns(render):
    """Each field's values, on a page whose items have the class `it` and whose titles are `h3`."""

    def read(row, around="{}", kb=()):
        rows = "".join(row.format(name=name, n=n) for n, name in enumerate(NAMES, 1))
        page = render('<html lang="en">' + around.replace("{}", rows, 1))
        starts = [e for e, names in enumerate(page.attribute("class")) if names == "it"]
        items = [LabelledItem(e, title=e + page.tags[e:].tolist().index("h3")) for e in starts]
        fields = fields_of(page, items, load_knowledge(kb))
        return {name: [each[name].value for each in fields] for name in fields[0]}

    return read
