"""Finished folds, one small file each, named by the fold's key."""

import base64
import json
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wres.core.files import cache_folder, write_atomically
from wres.experiment.fold_job import FoldJob
from wres.weka.evaluation import Evaluation

VERSION = 1


def cached_fold(job: FoldJob) -> Evaluation | None:
    """None where the file is absent, damaged, or lacks what the job asks for."""
    try:
        stored = json.loads(_path(job).read_bytes())
        predictions, *shuffled = (_unpacked(text) for text in stored["predictions"])
        evaluation = Evaluation(
            predictions, stored["buildSeconds"], stored["testSeconds"], stored["java"], tuple(shuffled)
        )
    except (OSError, ValueError, KeyError, TypeError, zlib.error):
        return None
    whole = len(predictions) == len(job.split.test) and (shuffled or not job.with_importance)
    return evaluation if whole else None


def store_fold(job: FoldJob, evaluation: Evaluation) -> None:
    stored = {
        "buildSeconds": evaluation.build_seconds,
        "testSeconds": evaluation.test_seconds,
        "java": evaluation.java,
        "predictions": [_packed(each) for each in (evaluation.predictions, *evaluation.shuffled_predictions)],
    }
    write_atomically(_path(job), json.dumps(stored))


def _path(job: FoldJob) -> Path:
    return cache_folder() / f"folds-{VERSION}" / job.key[:2] / f"{job.key}.json"


def _packed(predictions: NDArray[np.int64]) -> str:
    return base64.b64encode(zlib.compress(predictions.astype("<i4").tobytes())).decode()


def _unpacked(text: str) -> NDArray[np.int64]:
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), dtype="<i4").astype(np.int64)
