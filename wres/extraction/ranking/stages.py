"""The learned decisions that find a page's list. Those about its columns are in `roles.scoring`."""

from wres.learning.model.network import NetworkSettings
from wres.learning.model.stage import Stage
from wres.page.labels import RANKING_TYPES

FEATURE_SET = "wres"
# Raise it when a feature changes its meaning but not its name.
FEATURE_VERSION = 1

_TREES = {
    "learning_rate": 0.08,
    "max_leaf_nodes": 24,
    "min_samples_leaf": 15,
    "l2_regularization": 3,
    "max_features": 0.2,
}
# Whether a group's members are the items of the page's main list.
GRADES = ("other", "nearly", "items")

GROUP_ESTIMATE = Stage("group-estimate", GRADES, NetworkSettings(units=96, epochs=8))
GROUP = Stage("group", GRADES, _TREES | {"max_iter": 120})
MEMBER = Stage("member", ("other", "item"), _TREES | {"max_iter": 150})
HEADING = Stage("heading", ("other", "title"), _TREES | {"max_iter": 120})
TYPE = Stage("type", RANKING_TYPES, _TREES | {"max_iter": 50, "max_leaf_nodes": 8, "max_features": 0.4})
