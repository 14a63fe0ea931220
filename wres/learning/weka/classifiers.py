"""From a classifier's name to Weka's class and options. Naming one starts no JVM."""

import difflib
from dataclasses import dataclass
from typing import Any

from wres.core.errors import UsageError
from wres.learning.weka.jars import weka_classes

_PACKAGE = "weka.classifiers."
# In the order of the thesis's Table 4.4.
THESIS_CLASSIFIERS = {
    place.rpartition(".")[2]: _PACKAGE + place
    for place in (
        "bayes.BayesNet",
        "bayes.NaiveBayes",
        "functions.LibSVM",
        "functions.MultilayerPerceptron",
        "functions.SimpleLogistic",
        "lazy.IBk",
        "lazy.KStar",
        "lazy.LWL",
        "rules.DecisionTable",
        "rules.JRip",
        "rules.OneR",
        "rules.PART",
        "rules.ZeroR",
        "trees.DecisionStump",
        "trees.HoeffdingTree",
        "trees.J48",
        "trees.LMT",
        "trees.RandomForest",
        "trees.RandomTree",
        "trees.REPTree",
    )
}
_FAMILIES = ("bayes", "functions", "lazy", "meta", "misc", "rules", "trees")
_NO_CLASSIFIERS = ("DecisionTableHashKey", "InputMappedClassifierBeanInfo", "Rule", "RuleStats")


@dataclass(frozen=True)
class Classifier:
    name: str
    class_name: str
    # As on Weka's command line. For a scikit-learn estimator, its parameters as JSON.
    options: str = ""

    @property
    def is_weka(self) -> bool:
        return self.class_name.startswith("weka.")

    @property
    def short_class_name(self) -> str:
        return self.class_name.rpartition(".")[2]


def is_import_path(name: str) -> bool:
    """Whether a name is Python's, as `sklearn.svm.SVC` is, and not Weka's, as `trees.J48` is."""
    first, dot, _ = name.strip().partition(" ")[0].partition(".")
    return bool(dot) and first.lower() not in ("weka", "classifiers", *_FAMILIES)


def find_classifier(text: str) -> Classifier:
    """`j48`, `SMO`, `weka.classifiers.trees.J48` or `J48 -U`, in any letter case."""
    name, _, options = text.strip().partition(" ")
    class_name = find_class(name)
    short = class_name.rpartition(".")[2]
    return Classifier(f"{short} {options.strip()}".strip(), class_name, options.strip())


def find_class(name: str) -> str:
    known = known_classifiers()
    names = {short.lower(): short for short in known}
    wanted = name.strip().rpartition(".")[2].lower()
    if wanted in names and known[names[wanted]].lower().endswith(name.strip().lower()):
        return known[names[wanted]]
    nearest = difflib.get_close_matches(wanted, names, n=1, cutoff=0.5)
    meant = nearest and (known[names[nearest[0]]] if "." in name else names[nearest[0]])
    cure = f"Did you mean {meant}?" if meant else "`wres-exp list` shows them all."
    raise UsageError(f"Weka has no classifier {name!r}. {cure}")


def known_classifiers() -> dict[str, str]:
    """Short name to class, the thesis's 20 first."""
    packages = {_PACKAGE + family for family in _FAMILIES}
    places = (name.rpartition(".") for name in sorted(weka_classes()))
    return THESIS_CLASSIFIERS | {
        short: f"{package}.{short}"
        for package, _, short in places
        if package in packages and short not in _NO_CLASSIFIERS
    }


def new_classifier(classifier: Classifier) -> Any:
    """An untrained `weka.classifiers.Classifier`."""
    from jpype import JClass

    from wres.learning.weka.jvm import start_jvm, weka_errors

    start_jvm()
    utils = JClass("weka.core.Utils")
    with weka_errors():
        made = JClass(classifier.class_name).class_.getDeclaredConstructor().newInstance()
        options = utils.splitOptions(classifier.options)
        # Even with no options, as the command line does: it gives some classifiers other defaults.
        made.setOptions(options)
        utils.checkForRemainingOptions(options)
    _turn_off_adtrees(made)
    return made


def _turn_off_adtrees(classifier: Any) -> None:
    """With its default options BayesNet counts through an ADTree: the same counts, in gigabytes of memory."""
    if hasattr(classifier, "setUseADTree"):
        classifier.setUseADTree(False)
    if hasattr(classifier, "getClassifiers"):
        nested = list(classifier.getClassifiers())
    else:
        nested = [classifier.getClassifier()] if hasattr(classifier, "getClassifier") else []
    nested += [classifier.getMetaClassifier()] if hasattr(classifier, "getMetaClassifier") else []
    for each in nested:
        _turn_off_adtrees(each)
