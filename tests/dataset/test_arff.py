import gzip
import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jpype import JClass

from wres.core.errors import InputError
from wres.learning.dataset.table import Attribute, Origin, PageInfo, Table
from wres.learning.dataset.writing import write_arff
from wres.learning.weka.arff import read_arff
from wres.learning.weka.evaluation import to_instances
from wres.learning.weka.jvm import start_jvm

pytestmark = pytest.mark.slow

AWKWARD = [
    "it's",
    'say "hi"',
    "a, b",
    "C:\\new\\",
    "{1 2}",
    "two\nlines\r\n",
    "長江 🌊",
    "50% off",
    "?",
    "",
    " ",
    "\t\x001",
]
TEXTS = st.one_of(st.sampled_from(AWKWARD), st.text(max_size=8), st.text("'\"\\{},%? \n@a0", max_size=5))
NAMES = st.lists(TEXTS, min_size=1, max_size=4, unique=True).map(tuple)


@st.composite
def tables(draw):
    attributes = tuple(Attribute(name, draw(st.none() | NAMES)) for name in draw(NAMES))
    classes, titles, rows = draw(NAMES), draw(NAMES), draw(st.integers(0, 5))

    def column(values):
        return draw(st.lists(values, min_size=rows, max_size=rows))

    def index(names):
        return st.integers(0, len(names) - 1)

    values = [
        column(st.just(math.nan) | index(each.values) if each.values else st.floats()) for each in attributes
    ]
    pages = tuple(PageInfo(title, title, draw(TEXTS), draw(TEXTS)) for title in titles)
    origin = Origin(pages, np.array(column(index(pages)), dtype=int), np.arange(rows))
    labels = np.array(column(index(classes)), dtype=int)
    return Table(attributes, np.array(values, dtype=float).T, classes, labels, origin)


def awkward_table():
    rows = np.arange(len(AWKWARD))
    origin = Origin(tuple(PageInfo("p", title, title, "s") for title in AWKWARD), rows, rows)
    return Table((Attribute("a b", tuple(AWKWARD)),), rows[:, None] * 1.0, tuple(AWKWARD), rows, origin)


def pages_of(table):
    return [table.origin.pages[page] for page in table.origin.page]


def read_by_weka(path):
    start_jvm()
    return JClass("weka.core.Instances")(JClass("java.io.StringReader")(path.read_bytes().decode()))


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(table=tables())
@example(table=awkward_table())
def test_we_and_weka_get_back_every_value(tmp_path_factory, table):
    path = tmp_path_factory.getbasetemp() / "round.arff"
    write_arff(table, path)
    ours = read_arff(path)
    assert (ours.digest, pages_of(ours)) == (table.digest, pages_of(table))

    theirs = read_by_weka(path)
    for position, each in enumerate(table.attributes, 3):
        declared = theirs.attribute(position)
        assert str(declared.name()) == each.name
        assert tuple(str(declared.value(i)) for i in range(declared.numValues())) == (each.values or ())
    assert [(str(row.stringValue(0)), str(row.stringValue(1))) for row in theirs] == [
        (page.title, page.url) for page in pages_of(table)
    ]
    expected = np.column_stack([table.origin.element, table.values, table.labels])
    np.testing.assert_array_equal([list(row.toDoubleArray())[2:] for row in theirs], expected.tolist())


HEADER = "@relation r\n@attribute size numeric\n@attribute kind {a,'é b'}\n@attribute class {no,yes}\n@data\n"
CLEAN = f"{HEADER}1.5,a,yes\n0,'é b',no\n?,a,no\n"
VARIANTS = {
    "gzip": gzip.compress(CLEAN.encode()),
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "comments": f"% it's a file\n\n{CLEAN}".replace("\n", " % note\n\n").encode(),
    "case and blanks": CLEAN.replace("@attribute ", "@ATTRIBUTE\t")
    .replace("numeric", "REAL")
    .replace(",", " , ")
    .encode(),
    "double quotes": CLEAN.replace("'", '"').encode(),
    "sparse": f"{HEADER}{{0 1.5, 2 yes}}\n{{1 'é b'}}\n{{0 ?}}".encode(),
    "weights of one": CLEAN.replace("yes\n", "yes,{1}\n").encode(),
    "spreadsheet": (
        "@relation r,,\n@attribute size numeric,,\n\"@attribute kind {a,'é b'}\",,\n"
        '"@attribute class {no,yes}",,\n'
        "@data,,\n1.5,a,yes\n0,'é b',no\n,a,no\n,,\n"
    ).encode(),
    "a row without a class": f"{CLEAN}7,a,?\n".encode(),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_others_save_it(tmp_path, variant):
    (tmp_path / "a.arff").write_bytes(VARIANTS[variant])
    table = read_arff(tmp_path / "a.arff")
    assert table.attributes == (Attribute("size"), Attribute("kind", ("a", "é b")))
    np.testing.assert_array_equal(table.values, [[1.5, 0], [0, 1], [math.nan, 0]])
    assert table.labels.tolist() == [1, 0, 0]


@pytest.mark.parametrize("sparse", [False, True])
def test_a_file_that_weka_saved_again(tmp_path, sparse):
    path, table = tmp_path / "a.arff", awkward_table()
    write_arff(table, path)
    instances = read_by_weka(path)
    for row in range(len(table) if sparse else 0):
        instances.set(row, JClass("weka.core.SparseInstance")(instances.instance(row)))
    path.write_bytes(str(instances.toString()).encode())
    assert read_arff(path).digest == table.digest


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{HEADER}1,a,yes,5", "line 6. Give each attribute one value"),
        (f"{HEADER}1,5,a,yes", r"not declared.*Token\[5\], line 6"),
        (f"{HEADER}1;a;yes", "not semicolons"),
        (f"{HEADER}1,c,yes", r"Token\[c\], line 6. Add it to the @attribute line"),
        (f"{HEADER}one,a,yes", r"number expected, read Token\[one\], line 6"),
        (f"{HEADER}1,'a,yes", "line 6"),
        (f"{HEADER}1,a\n", r"or \? for a missing one"),
        (f"{HEADER}{{9 1}}", "index out of bounds"),
        (HEADER.replace("{no,yes}", "numeric"), "Put a nominal class last"),
        ("size,kind\n1,a", "CSVLoader"),
        ("", "not ARFF"),
    ],
)
def test_a_broken_file_gets_its_cause(tmp_path, text, words):
    (tmp_path / "a.arff").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=words):
        read_arff(tmp_path / "a.arff")


RICH = """@relation rich
@attribute class {no,yes}
@attribute note string
@attribute day date "d MMMM yyyy, h:mm a"
@attribute bag relational
  @attribute x numeric
  @attribute word string
@end bag
@attribute size numeric {2}
@data
yes,'it\\'s here',"2 January 1970, 1:00 AM","0.123456789012,a\\n2,'b c'",1,{2.5}
no,?,?,"3,a",2
"""


def test_strings_dates_bags_and_weights_reach_weka_and_are_written_again(tmp_path):
    (path := tmp_path / "a.arff").write_text(RICH)
    table = read_arff(path, "class")
    assert (table.values[0, 1], table.weights.tolist()) == (25 * 3600 * 1000, [2.5, 1])
    ours, theirs = to_instances(table), read_by_weka(path)
    for column in (0, 2, 3):
        assert ours.attribute(column).equals(theirs.attribute(column + 1))
    assert ours.attribute(3).weight() == 2
    assert [(row.toString(0), row.toString(2), row.weight()) for row in ours] == [
        (row.toString(1), row.toString(3), row.weight()) for row in theirs
    ]
    assert ours[0].relationalValue(2)[0].value(0) == 0.123456789012
    write_arff(table, path)
    assert read_arff(path).digest == table.digest


@pytest.mark.parametrize("change", [("here", "there"), ("3,a", "4,a"), ("2.5", "3"), ("{2}", "{3}")])
def test_each_of_them_is_part_of_a_tables_identity(tmp_path, change):
    (tmp_path / "a.arff").write_text(RICH)
    (tmp_path / "b.arff").write_text(RICH.replace(*change))
    assert read_arff(tmp_path / "a.arff", "class").digest != read_arff(tmp_path / "b.arff", "class").digest


@pytest.mark.parametrize(("name", "words"), [("clas", "Did you mean 'class'"), ("note", "is not nominal")])
def test_a_class_that_cannot_be_one(tmp_path, name, words):
    (tmp_path / "a.arff").write_text(RICH)
    with pytest.raises(InputError, match=words):
        read_arff(tmp_path / "a.arff", name)
