"""The adapter for models that Wres 0.1 stored. Nothing else knows what such a model is made of.

Their forests read features that no model learns any more, and a "judge" chose among their best few lists.
What they never decided, such as whether a column is noise, the default model decides.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wres.extraction.fields import with_parts
from wres.extraction.ranking.features.surroundings import rival_features
from wres.extraction.ranking.items import settle_items
from wres.extraction.ranking.stages import GROUP
from wres.extraction.ranking.survey import Survey
from wres.extraction.roles.candidates import MIN_PROBABILITY
from wres.extraction.roles.evidence import KINDS
from wres.extraction.roles.features import ROLES, ColumnFeatures, appearance_features, column_features
from wres.extraction.roles.scoring import FIELD, pair_features, relations_of, role_probabilities
from wres.extraction.scorer import Scorer
from wres.extraction.table.aligned import AlignedItems
from wres.extraction.table.cells import ListContext, TableColumn
from wres.features.lists import links, text_shape
from wres.learning.model.model import default_model
from wres.learning.model.stage import ABSENT, MODEL_KIND, Features, Stage
from wres.page.boxes import Floats
from wres.page.labels import PARTS, LabelledItem
from wres.page.structure import content
from wres.page.structure.content import share

JUDGE = Stage("judge", ("other", "nearly", "items", "right"))
COLUMN = Stage("column", ("other", *PARTS, "field"), is_sparse=True)
TEXT_PART, PICTURE_PART = (Stage(name, COLUMN.classes, is_sparse=True) for name in ("text-part", "thumbnail"))
# The votes that these forests needed, which are today's threshold.
_THRESHOLDS = {"title": 0.1, "description": 0.2, "thumbnail": 0.25, "field": 0.25}
_TEXT_ENTITIES = ("author", "category", "location", "period", "availability")
_NEWER_ENTITIES = ("organization", "discount", "status", "identifier", "quantity", "email", "phone")


@dataclass(frozen=True)
class LegacyScorer(Scorer):
    def groups(self, survey: Survey) -> Floats:
        votes = GROUP.probabilities(self.model, survey.features | _rivals_by_size(survey.features))
        if JUDGE.name not in self.model.predictors:
            return votes
        value = votes[:, 2] + votes[:, 1] / 2
        best = np.array(
            [at for at in np.argsort(-value, kind="stable")[:5] if value[at] >= 0.4 * value.max()]
        )
        verdicts = JUDGE.probabilities(self.model, self._judge_features(survey, votes, best))
        chosen = int((verdicts[:, -1] + votes[best, -1]).argmax())
        grades = np.tile([1.0, 0, 0], (len(votes), 1))
        if (none := verdicts[chosen, 0]) < 0.75:
            grades[best[chosen]] = none, 0, 1 - none
        else:
            grades[best[chosen]] = 0.99, 0, 0.01
        return grades

    def members(self, features: Features) -> Floats:
        # The earliest models were never shown a run from outside the group's own kind.
        knows_outsiders = any(each.name == "is_kin" for each in self.model.predictors["member"].attributes)
        return super().members(features) * (knows_outsiders | features["is_kin"])

    def roles(self, context: ListContext, grid: AlignedItems, columns: Sequence[TableColumn]) -> Floats:
        features = column_features(context, grid, columns, self.model.own_features)
        found, is_picture = (
            role_probabilities(features, default_model(MODEL_KIND)),
            features.numbers["is_picture"] > 0,
        )
        has_one_forest = COLUMN.name in self.model.predictors
        appearance = appearance_features(grid, columns, self.model.own_features)
        for part in PARTS:
            stage = COLUMN if has_one_forest else PICTURE_PART if part == "thumbnail" else TEXT_PART
            votes = stage.probabilities(self.model, appearance)[:, COLUMN.classes.index(part)]
            is_piece = np.array([column.cells[0].is_piece for column in columns])
            votes *= (is_picture == (part == "thumbnail")) & ~is_piece
            found[:, ROLES.index(part)] = _rescaled(votes * (votes >= 0.3 * votes.max()), part)
        if has_one_forest:
            self._name_entities(features, found)
        return found

    def _name_entities(self, features: ColumnFeatures, found: Floats) -> None:
        older = [
            at for at, name in enumerate(ROLES) if at > FIELD + len(PARTS) and name not in _NEWER_ENTITIES
        ]
        fits = np.isin(np.arange(len(ROLES)), older) & (features.evidence[:, :, 0] >= 0.5)
        column, role, pairs = pair_features(features, np.where(fits, 1, found))
        rows = fits[column, role] & (found[column, FIELD] > 0.1)
        found[:, older] = 0
        if rows.any():
            column, role, pairs = (
                column[rows],
                role[rows],
                {name: values[rows] for name, values in pairs.items()},
            )
            votes = COLUMN.probabilities(self.model, pairs | _pair_rivals(features, column, role, pairs))
            found[column, role] = _rescaled(votes[:, -1], "field")

    def _judge_features(self, survey: Survey, votes: Floats, best: np.ndarray) -> Features:
        rows = [self._yields(survey, at) for at in best.tolist()]
        own = {name: np.array([row[name] for row in rows], dtype=float) for name in rows[0]}
        value, start, stop = votes[:, 2] + votes[:, 1] / 2, survey.features["start"], survey.features["stop"]
        overlaps = (start < stop[best, None]) & (start[best, None] < stop)
        rivals, elsewhere = (
            overlaps[:, best] & ~np.eye(len(best), dtype=bool),
            (value * ~overlaps).max(axis=1),
        )
        features = {
            f"g_{name}": each[best] if np.ndim(each) else each for name, each in survey.features.items()
        }
        features |= {name: each for name, each in survey.features.items() if not np.ndim(each)}
        for name, values in own.items():
            top = (values * rivals).max(axis=1)
            features |= {name: values, f"{name}_against_rivals": np.where(top > 0, share(values, top), 1)}
        return features | {
            "vote": value[best],
            "exact_vote": votes[best, 2],
            "nearly_vote": votes[best, 1],
            "exact_against_best": share(votes[best, 2], votes[:, 2].max()),
            "vote_against_best": share(value[best], value.max()),
            "place": np.arange(len(best)),
            "vote_elsewhere": elsewhere,
            "vote_over_elsewhere": value[best] - elsewhere,
            "vote_over_rivals": value[best] - (value[best] * rivals).max(axis=1),
            "share_of_votes": share((value * overlaps).sum(axis=1), value.sum()),
        }

    def _yields(self, survey: Survey, at: int) -> dict[str, float]:
        page, before = survey.page, set(survey.groups[at].firsts)
        group, kept, left_out = settle_items(survey, survey.groups[at], self.model)
        grid, (items, certainty) = survey.aligned(group), with_parts(page, group.items(page), self.model)
        cells = np.flatnonzero((grid.column >= 0) & (content.has_own_text(page) | content.is_picture(page)))
        filled, weight = (
            np.bincount(grid.column[cells]) / len(items),
            content.own_text_length(page)[cells] + 1,
        )
        found = {
            "dropped": len(before - set(group.firsts)) / len(before),
            "joined": len(set(group.firsts) - before) / len(group),
            "mean_item_vote": kept.mean(),
            "least_item_vote": kept.min(),
            "best_other_vote": left_out.max(initial=0),
            "doubtful_share": ((1 - kept).sum() + left_out.sum()) / len(group),
            "items": len(items),
            "characters": grid.runs.count("characters").sum(),
            "full_columns": (filled > 0.8).sum(),
            "rare_columns": ((filled > 0) & (filled < 0.4)).sum(),
            "column_cover": filled[grid.column[cells]] @ weight / max(weight.sum(), 1),
            "cell_cover": filled[grid.column[cells]].sum() / max(len(cells), 1),
        }
        for part in PARTS:
            elements = [element for item in items if (element := getattr(item, part)) is not None]
            found[f"with_{part}"] = len(elements) / len(items)
            found[f"{part}_column"] = max(Counter(grid.column[elements].tolist()).values(), default=0) / len(
                items
            )
            found[f"{part}_vote"], found[f"{part}_rival"] = certainty * bool(elements), 1 - certainty
        return found | _title_features(grid, items)


def _rescaled(votes: Floats, role: str) -> Floats:
    return np.interp(votes, [0, _THRESHOLDS[role], 1], [0, MIN_PROBABILITY, 1])


def _rivals_by_size(own: Features) -> Features:
    similarity = (own["tag_likeness"] + own["look_likeness"]) / 2
    away = np.maximum.reduce([own[name] for name in ("in_navigation", "in_footer", "in_named_menu")])
    size = np.minimum(own["area_share"], 1) + own["text_share"] * (0.3 + 0.7 * own["in_view"])
    size *= np.sqrt(own["distinct_texts"])
    weight = size * similarity**3 * np.log(np.minimum(own["count"], 20) + 0.5) * (1 - 0.8 * away)
    return rival_features(own, weight) | {"size_against_largest": share(size, size.max())}


def _title_features(grid: AlignedItems, items: Sequence[LabelledItem]) -> dict[str, float]:
    page, firsts = grid.page, np.array([item.element for item in items])
    at = np.array([item.element if item.title is None else item.title for item in items])
    holder, length = content.first_text_holder(page)[at], page.text.length[at]
    targets = set(links.link_target(page)[holder].tolist()) - {0}
    different = len({page.text[element][:120] for element in at.tolist()})
    return {
        "distinct_titles": different,
        "distinct_title_share": different / len(items),
        "title_links": len(targets),
        "title_link_share": len(targets) / len(items),
        "title_length": np.median(length),
        "longest_title": length.max() / max(np.median(length), 1),
        "title_digits": text_shape.digit_share(page)[at].mean(),
        "title_sentences": text_shape.ends_sentence(page)[at].mean(),
        "title_size": text_shape.relative_font_size(page)[at].mean(),
        "title_heading": (text_shape.heading_level(page)[holder] > 0).mean(),
        "title_look": np.bincount(page.styles.index[holder]).max() / len(items),
        "title_opens": (page.text.start[at] == page.text.start[firsts]).mean(),
        "title_is_all": (length == page.text.length[firsts]).mean(),
    }


def _pair_rivals(features: ColumnFeatures, column: np.ndarray, role: np.ndarray, own: Features) -> Features:
    """Other entities want a pair's column, and other columns its entity."""
    entity = np.array(ROLES)[role]
    total = own["evidence"]
    support = total * (1 + own["coverage"]) / 2
    related = {name: flags[np.ix_(column, column)] for name, flags in relations_of(features).items()}
    same_column, same_entity = column[:, None] == column, role[:, None] == role
    as_good = same_entity & related["apart"] & (support >= 0.8 * support[:, None])
    stands_in = same_entity & related["absent"] & (np.abs(total - total[:, None]) <= total[:, None] / 2)

    def most(values: np.ndarray, among: np.ndarray) -> np.ndarray:
        return np.where(among, values, ABSENT).max(axis=1)

    return {
        "is_text": np.isin(entity, _TEXT_ENTITIES),
        "named": np.max([own[kind] for kind in KINDS[2:]], axis=0),
        "joint_coverage": own["coverage"] + (stands_in * own["coverage"]).max(axis=1),
        "over_other_entities": total - most(total, same_column & ~same_entity),
        "over_other_columns": support - most(support, same_entity & related["apart"]),
        "over_inner_columns": total - most(total, same_entity & related["inner"]),
        "over_outer_columns": total - most(total, same_entity & related["outer"]),
        "over_inner_entities": total - most(total, related["inner"] & ~same_entity),
        "as_good_before": np.tril(as_good).sum(axis=1),
        "as_good_after": np.triu(as_good).sum(axis=1),
        "size_over_as_good": own["pixels"] - most(own["pixels"], as_good),
        "number_over_as_good": np.sign(own["first_number"] - most(own["first_number"], as_good)),
        **{
            f"items_have_{name}": total[entity == name].max(initial=0)
            for name in ("price", "date", "phone", "rating")
        },
    }
