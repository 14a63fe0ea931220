"""The garbage collector and BLAS are left as the caller had set them."""

import gc

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from wres.core.tuning import tuned_for_pages


@pytest.fixture(autouse=True)
def _own_threshold():
    before = gc.get_threshold()
    yield
    gc.set_threshold(*before)


def test_the_threshold_comes_back_after_an_error():
    gc.set_threshold(500, 7, 9)
    with pytest.raises(KeyError), tuned_for_pages():
        assert gc.get_threshold()[0] > 500
        raise KeyError
    assert gc.get_threshold() == (500, 7, 9)


def test_the_threshold_comes_back_when_two_threads_overlap():
    gc.set_threshold(500)
    first, second = tuned_for_pages(), tuned_for_pages()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert gc.get_threshold()[0] == 500


@pytest.mark.parametrize("own", [0, 10**6])
def test_a_caller_who_collects_even_less_is_left_alone(own):
    gc.set_threshold(own)
    with tuned_for_pages():
        assert gc.get_threshold()[0] == own


def test_blas_has_one_thread_only_within_the_block():
    def threads():
        return {each["num_threads"] for each in threadpool_info() if "numpy" in each["filepath"]}

    with threadpool_limits(2):
        if threads() != {2}:
            pytest.skip(f"the BLAS of NumPy {np.__version__} has no threads to set here")
        with tuned_for_pages():
            assert threads() == {1}
        assert threads() == {2}
