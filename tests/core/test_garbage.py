"""The garbage collector is left as the caller had set it."""

import gc

import pytest

from wres.core.garbage import fewer_collections


@pytest.fixture(autouse=True)
def _own_threshold():
    before = gc.get_threshold()
    yield
    gc.set_threshold(*before)


def test_the_threshold_comes_back_after_an_error():
    gc.set_threshold(500, 7, 9)
    with pytest.raises(KeyError), fewer_collections():
        assert gc.get_threshold()[0] > 500
        raise KeyError
    assert gc.get_threshold() == (500, 7, 9)


def test_the_threshold_comes_back_when_two_threads_overlap():
    gc.set_threshold(500)
    first, second = fewer_collections(), fewer_collections()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert gc.get_threshold()[0] == 500


@pytest.mark.parametrize("own", [0, 10**6])
def test_a_caller_who_collects_even_less_is_left_alone(own):
    gc.set_threshold(own)
    with fewer_collections():
        assert gc.get_threshold()[0] == own
