"""The decoder's learned decisions, beside the roles of columns. Each is a classifier over named measures."""

from wres.learning.model.stage import Stage
from wres.page.labels import RANKING_TYPES

FEATURE_SET = "wres"
# Raise it when a measure changes its meaning but not its name.
FEATURE_VERSION = 1


GROUP = Stage("group", ("other", "nearly", "items"), 100, 14)
MEMBER = Stage("member", ("other", "item"), 60, 10)
# `items` has the right items with wrong parts.
JUDGE = Stage("judge", ("other", "nearly", "items", "right"), 150, 12)
HEADING = Stage("heading", ("other", "title"), 100, 8)
TYPE = Stage("type", RANKING_TYPES, 200)
