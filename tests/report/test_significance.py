import numpy as np
import pytest
from jpype import JClass
from scipy import stats

from tests.report.made_results import made_result
from wres.learning.weka.jvm import start_jvm
from wres.workbench.experiment.stats.comparison import compare
from wres.workbench.experiment.stats.metrics import (
    MACRO_F1,
    PERCENT_CORRECT,
    PRECISION,
    figures,
    group_figures,
)
from wres.workbench.experiment.stats.resampling import Answers, paired_row_test, row_interval
from wres.workbench.experiment.stats.significance import (
    corrected_t_test,
    friedman_test,
    holm,
    kappa_is_above_chance,
    rank_correlation,
    wilson_interval,
)


def weka_statistics(first, second, measure):
    """The Experimenter's own tester, on a table of results as the Experimenter writes one."""
    start_jvm()
    columns = ("Key_Run", "Key_Fold", "Number_of_training_instances", "Number_of_testing_instances", "Figure")
    lines = ["@relation results", "@attribute Key_Dataset {d}", "@attribute Key_Scheme {a,b}"]
    lines += [*(f"@attribute {name} numeric" for name in columns), "@data"]
    for scheme, result in zip("ab", (first, second), strict=True):
        for fold in result.runs[0].folds:
            figure = getattr(figures(fold.confusion), measure.field)
            lines.append(f"d,{scheme},1,{fold.fold},{fold.train_rows},{fold.test_rows},{figure!r}")
    table = JClass("weka.core.Instances")(JClass("java.io.StringReader")("\n".join(lines)))
    tester = JClass("weka.experiment.PairedCorrectedTTester")()
    tester.setInstances(table)
    tester.setDatasetKeyColumns(JClass("weka.core.Range")("1"))
    tester.setResultsetKeyColumns(JClass("weka.core.Range")("2"))
    tester.setRunColumn(2)
    tester.setFoldColumn(3)
    tester.setSignificanceLevel(0.05)
    return tester.calculateStatistics(table.instance(0), 1, 0, 6)


@pytest.mark.slow
@pytest.mark.parametrize(("folds", "shift"), [(2, 3), (3, 0), (10, 1), (10, 6), (50, 2), (50, -8)])
def test_the_test_is_wekas(folds, shift):
    measure = PERCENT_CORRECT
    random = np.random.default_rng(folds)
    base = made_result("J48", random.integers(10, 20, folds))
    other = made_result("PART", random.integers(10, 20, folds) + shift)
    # Folds by site differ in size.
    for one, two in zip(base.runs[0].folds, other.runs[0].folds, strict=True):
        one.test_rows = two.test_rows = int(random.integers(100, 400))
        one.train_rows = two.train_rows = 2000 - one.test_rows
    (ours,), theirs = compare([(base, other)], measure), weka_statistics(base, other, measure)
    assert ours.difference.mean == pytest.approx(theirs.differencesStats.mean, abs=1e-12)
    assert ours.difference.p == pytest.approx(theirs.differencesProbability, rel=1e-6, abs=1e-12)
    assert ours.verdict == {1: "better", 0: "unclear", -1: "worse"}[theirs.differencesSignificance]


@pytest.mark.slow
@pytest.mark.parametrize(("missed", "p"), [(7, 1), (14, 0)])
def test_folds_without_spread_are_judged_as_weka_does(missed, p):
    base, other = made_result("J48", [7] * 4), made_result("PART", [missed] * 4)
    (ours,) = compare([(base, other)], PERCENT_CORRECT)
    assert ours.difference.p == p == weka_statistics(base, other, PERCENT_CORRECT).differencesProbability


def test_without_the_correction_it_is_the_plain_paired_test():
    differences = [0.3, -0.1, 0.5, 0.2, 0.4]
    plain, ours = stats.ttest_1samp(differences, 0), corrected_t_test(differences, 0)
    assert (ours.p, ours.low, ours.high) == pytest.approx((plain.pvalue, *plain.confidence_interval()))


@pytest.mark.parametrize("metric", [PRECISION, MACRO_F1, PERCENT_CORRECT], ids=lambda each: each.slug)
def test_the_tested_difference_is_that_of_the_figures_shown(metric):
    base, other = made_result("J48", [None, 3, 40, 9]), made_result("PART", [5, 1, 8, 2])
    (comparison,) = compare([(base, other)], metric)
    assert comparison.difference.mean == pytest.approx(other.figure(metric) - base.figure(metric))


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert holm([0.7, 0.9]) == [1, 1]
    assert holm([]) == []


def test_a_gain_that_passes_alone_is_unclear_among_many():
    pair = (made_result("J48", [10, 12, 11, 13, 10]), made_result("PART", [7, 10, 10, 8, 7]))
    assert [each.verdict for each in compare([pair], MACRO_F1)] == ["better"]
    assert [each.verdict for each in compare([pair] * 5, MACRO_F1)] == ["unclear"] * 5


def test_only_folds_that_both_finished_are_paired():
    (comparison,) = compare([(made_result("J48", [1, 2, 30]), made_result("PART", [1, 2]))], PRECISION)
    assert (comparison.pairs, comparison.gain) == (2, 0)


@pytest.mark.parametrize(("successes", "trials"), [(71, 100), (0, 5), (12, 12)])
def test_wilson_interval(successes, trials):
    expected = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    assert wilson_interval(successes, trials) == pytest.approx(tuple(expected), abs=1e-12)


def test_rank_correlation_with_ties():
    first, second = [50, 50, 91, 31, 80, 95], [50, 52, 90, 52, 93, 96]
    assert rank_correlation(first, second) == pytest.approx(stats.spearmanr(first, second).statistic)
    assert rank_correlation([1, 2, 3], [5, 5, 5]) is None


def test_figures_from_a_matrix():
    matrix = [[8, 2, 0], [1, 3, 0], [1, 1, 0]]
    assert list(vars(figures(matrix)).values()) == pytest.approx([68.75, 10 / 16, 1.3 / 3, 1.4 / 3, 13 / 33])
    assert group_figures([matrix], [1, 2]) == pytest.approx((0.5 * 4 / 6, 0.5, 0.6 * 4 / 6))


def test_the_friedman_test_is_scipys():
    table = np.random.default_rng(1).integers(0, 6, (14, 4)) + np.array([0, 0, 1, 2])
    ours, theirs = friedman_test(table), stats.friedmanchisquare(*table.T)
    assert (ours.statistic, ours.p) == pytest.approx((theirs.statistic, theirs.pvalue))
    # Demšar's Table 5 gives q = 2.569 for four classifiers.
    assert ours.critical_difference == pytest.approx(2.569 * (4 * 5 / (6 * 14)) ** 0.5, abs=1e-3)
    assert friedman_test(np.ones((3, 2))).p == 1


def test_for_percent_correct_the_test_over_rows_is_mcnemars():
    labels = np.arange(100) % 2
    base, other = (
        [Answers(np.arange(100), labels, np.where(wrong, 1 - labels, labels), np.ones(100))] * 3
        for wrong in (np.arange(100) < 20, (np.arange(100) >= 14) & (np.arange(100) < 26))
    )
    rows, difference = paired_row_test(base, other, 2, PERCENT_CORRECT)
    assert (rows, difference.mean) == (100, pytest.approx(8))
    assert difference.p == pytest.approx(stats.binomtest(14, 20).pvalue, abs=0.01)
    assert (difference.low, difference.high) == pytest.approx((-0.6, 16.6), abs=1.5)


def test_guessing_is_rarely_taken_for_better_than_chance():
    guesses = np.random.default_rng(0).multinomial(200, np.outer([0.7, 0.3], [0.5, 0.5]).ravel(), 1000)
    matrices = guesses.reshape(-1, 2, 2)
    assert 10 < sum(kappa_is_above_chance(figures(each).kappa, each, 0, 1) for each in matrices) < 40


def test_draws_on_the_same_test_folds_count_once():
    base, other = made_result("J48", [10, 12, 11, 13, 10]), made_result("PART", [7, 10, 10, 8, 7])
    [once] = compare([(base, other)], PRECISION)
    for result in (base, other):
        result.runs += [result.runs[0].model_copy(update={"draw": draw}) for draw in (1, 2)]
        result.draws_share_test_rows = True
    [thrice] = compare([(base, other)], PRECISION)
    assert (thrice.pairs, thrice.difference.p) == (5, pytest.approx(once.difference.p))


def test_a_fold_without_errors_still_has_an_interval():
    low, high = row_interval([[9, 0], [0, 9]], 18, PERCENT_CORRECT)
    assert (low, high) == pytest.approx(100 * np.array(wilson_interval(18, 18)), abs=6)
