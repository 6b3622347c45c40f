"""An estimator from a model file."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

import numpy as np

from truemap import _core, _estimators
from truemap._map_estimator import MapEstimator
from truemap._run import running


def load(path: str | os.PathLike[str]) -> MapEstimator:
    """The fitted estimator in a file that its `save`, or the command's `--save`, wrote.

    Unlike a pickle, such a file cannot run code. Its parameters are those of the fit, except for
    arrays such as `init`.
    """
    Path(path).stat()  # For Python's own FileNotFoundError.
    with running(0, 1) as run:
        model = _core.load_model(str(Path(path).absolute()), run)
    info = _core.model_info(model)
    kinds = (k for k in vars(_estimators).values() if getattr(k, "method", "") == info["method"])
    if (kind := next(kinds, None)) is None:
        raise ValueError(f"the model's method {info['method']!r} needs a newer truemap")
    estimator: MapEstimator = kind()
    options = {_core.parameter_name(name): _value(text) for name, text in info["options"].items()}
    known = options.keys() & estimator.get_params().keys()
    estimator.set_params(**{name: options[name] for name in known})
    estimator._keep_fit(model, info["map"], info["columns"])
    if not all(name.isdigit() for name in info["column_names"]):
        estimator.feature_names_in_ = np.array(info["column_names"], dtype=object)
    return estimator


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
