import numpy as np
import pytest

from wres.core.errors import InputError
from wres.learning.dataset.reading import read_csv

CLEAN = "kind,mass,colour\nplum,1234.5,blå\npear,0.25,green\nplum,?,\npear,7,green\n"


def read(tmp_path, content, **options):
    (tmp_path / "fruit.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_csv(tmp_path / "fruit.csv", "kind", **options)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("1234.5", '"1,234.5"').replace("?", "NA"),
        "Harvest of May\n\n" + CLEAN.replace("kind", "Kind"),
        "".join(f"{at or ''},{line}\n" for at, line in enumerate(CLEAN.splitlines())),
    ],
    ids=["clean", "utf-16", "empty rows", "decimal comma", "thousands", "title", "row index"],
)
def test_a_table_as_people_save_it(tmp_path, content):
    table = read(tmp_path, content)
    assert [(each.name, each.values) for each in table.attributes] == [
        ("mass", None),
        ("colour", ("blå", "green")),
    ]
    np.testing.assert_array_equal(table.values, [[1234.5, 0], [0.25, 1], [np.nan, np.nan], [7, 1]])
    assert (table.classes, table.labels.tolist()) == (("plum", "pear"), [0, 1, 0, 1])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sort,mass\na,1\nb,2\n", "no column is named 'kind'"),
        ("kind,mass,mass\na,1,1\nb,2,2\n", "two columns are named 'mass'"),
        ("kind,mass\na,1\nb,2,3\n", "line 3 has more cells"),
        ('kind,mass\na,"1,234"\nb,2\n', "line 2, column 'mass': '1,234' may have a decimal comma"),
        ("kind,mass\n" + "".join(f"a,{n}\n" for n in range(20)) + "b,1O\n", "line 22, column 'mass': '1O'"),
        ("kind,mass\n" + "".join(f"k{n},1\n" for n in range(30)), "30 different values"),
        ("kind,mass\n" + "".join(f"{n / 7},1\n" for n in range(30)), "regression is not offered"),
    ],
)
def test_a_fault_names_its_place(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_a_test_set_is_read_by_the_training_tables_header(tmp_path):
    train = read(tmp_path, CLEAN)
    test = read(tmp_path, "colour,kind,mass\ngreen,pear,3\nred,pear,4\n", like=train)
    assert (test.attributes, test.labels.tolist()) == (train.attributes, [1, 1])
    np.testing.assert_array_equal(test.values, [[3, 1], [4, np.nan]])
    test = read(tmp_path, "Colour,kind,MASS\nGreen,fig,3\ngreen,Pear,3\ngreen,?,3\n", like=train)
    assert (test.classes, test.labels.tolist()) == (("plum", "pear", "fig"), [2, 1, -1])
    assert test.values[:, 1].tolist() == [1, 1, 1]
