"""What a program can see of truemap, as a flat dict of facts.

`python surface.py COMMAND > released.json`, run with a release's package and command, records it.
"""

import dataclasses
import inspect
import json
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np

import truemap

COMMANDS = ["map", "check", "sweep", "mend", "place", "generate", "methods"]
RUNS = [
    "map X.npy --save model.truemap",
    "map X.npy -m patch-mds,som -d 3",
    "map X.npy -m pca -d 4 --stability 2",
    "map D.npy --distances -m all",
    "check X.npy Y.npy --areas",
    "check X.npy Y.npy --sample 20",
    "sweep X.npy --steps 2 --also pca",
    "mend X.npy Y.npy",
    "place model.truemap X.npy",
]
WRITERS = ["map X.npy", "mend X.npy Y.npy", "generate open-box", "generate s-curve"]


def rows():
    return np.random.default_rng(0).normal(size=(60, 5))


def signature_facts(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
            yield f"{name}({parameter.name})", parameter.kind.description
        elif not parameter.name.startswith("_"):
            position = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else place
            default = "required" if parameter.default is parameter.empty else parameter.default
            yield f"{name}({parameter.name})", f"{position} {default!r}"


def class_facts(name, kind):
    for base in kind.__mro__[1:-1]:
        if base.__name__ in truemap.__all__ or base.__module__.startswith("builtins"):
            yield f"{name} is a {base.__name__}", ""
    if issubclass(kind, truemap.MapEstimator | truemap.Scorer):
        yield from signature_facts(name, kind)
        yield f"{name}.method", getattr(kind, "method", "")
    if issubclass(kind, truemap.MapEstimator) and kind is not truemap.MapEstimator:
        return
    for member, value in inspect.getmembers(kind, inspect.isfunction):
        if value.__module__.startswith("truemap") and member[0] != "_" and "record" not in member:
            yield from signature_facts(f"{name}.{member}", value)


def member_facts(name, value):
    for member in dir(value):
        if member[0] != "_" and not callable(held := getattr(value, member)):
            yield f"{name}.{member}", type(held).__name__
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            if field.name[0] != "_":
                yield f"{name} has the field {field.name}", ""
    if hasattr(value, "to_frame"):
        yield f"{name}.to_frame()", ",".join(value.to_frame().columns)


def python_facts():
    import anndata

    for name in truemap.__all__:
        value = getattr(truemap, name)
        if inspect.isclass(value):
            yield from class_facts(name, value)
        elif callable(value):
            yield from signature_facts(name, value)
    for name in ("check", "diagnose", "embed"):
        yield from signature_facts(f"tl.{name}", getattr(truemap.tl, name))

    X = rows()
    fitted = truemap.LocalMDS().fit(X)
    found = truemap.check(X, X[:, :2])
    swept = truemap.sweep(X, 2)
    results = [fitted, fitted.place(X), found, found.neighborhood(0), found.quality_curve(), swept]
    results += [swept.suggested, truemap.compare(X, "pca"), truemap.stability(fitted, X, 2)]
    for result in [*results, truemap.report(X, fitted)]:
        yield from member_facts(type(result).__name__, result)

    cells = anndata.AnnData(X)
    truemap.tl.embed(cells)
    for place, keys in [("obs", cells.obs), ("obsm", cells.obsm)]:
        yield from ((f"AnnData.{place}[{key}]", "") for key in keys)
    yield from json_facts("AnnData.uns", dict(cells.uns))


def json_facts(path, value):
    kind = "number" if type(value) in (int, float) else type(value).__name__
    yield path, kind
    if isinstance(value, dict):
        for key, item in value.items():
            yield from json_facts(f"{path}.{key}", item)
    elif isinstance(value, list):
        # Of a ranking's maps, whichever comes first has the same keys.
        for item in value[:1] if path.endswith("maps") else []:
            yield from json_facts(f"{path}[]", item)


def command_facts(command, folder):
    def run(arguments):
        options = {"cwd": folder, "capture_output": True, "text": True, "check": True}
        return subprocess.run([command, *arguments.split()], **options).stdout

    for name in COMMANDS:
        for flags, value in re.findall(r"(?m)^  (-\S+)( (?!Excludes)\S|)", run(f"{name} --help")):
            for flag in flags.split(","):
                yield f"{name} {flag}", "takes a value" if value else "stands alone"
    for name, text in re.findall(r"^(\S+).*\n((?:  .*\n)*)", run("methods"), re.MULTILINE):
        yield f"method {name}", ""
        yield from ((f"method {name} {flag}", "") for flag in re.findall(r"--[\w-]+", text))

    X = rows()
    distances = np.linalg.norm(X[:, np.newaxis] - X, axis=2)
    distances[0, 1] = distances[1, 0] = np.nan
    for name, array in {"X": X, "Y": X[:, :2], "D": distances}.items():
        np.save(folder / f"{name}.npy", array)
    for arguments in RUNS:
        printed = run(f"{arguments} --json --points points.csv")
        yield from json_facts(f"{arguments}: json", json.loads(printed))
        yield f"{arguments}: points", (folder / "points.csv").read_text().splitlines()[0]
    for arguments in WRITERS:
        yield f"{arguments}: header", run(arguments).splitlines()[0]


def facts(command):
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        return {
            "python": dict(python_facts()),
            "command": dict(command_facts(command, Path(folder))),
        }


if __name__ == "__main__":
    print(json.dumps(facts(Path(sys.argv[1]).resolve()), indent=0, ensure_ascii=False))
