"""The pictures of the unrolling study. Each takes a table with a row for each fit."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter
from scipy.spatial import procrustes

WIDTH = 11
ERROR_TICKS = (0.001, 0.01, 0.1, 1)
STYLES = {
    "diffusion": {"color": "#0072b2", "marker": "o", "linewidth": 2.5, "zorder": 3},
    "cover": {"color": "#d55e00", "marker": "s"},
    "clusters": {"color": "#e69f00", "marker": "D"},
    "Isomap": {"color": "#009e73", "marker": "^", "linestyle": "--"},
    "LTSA": {"color": "#555555", "marker": "v", "linestyle": "--"},
    "MVU": {"color": "#cc79a7", "marker": "P", "linestyle": "--"},
}
PARAMETER_NAMES = {"overlap": "\N{GREEK SMALL LETTER ALPHA}", "patch_size": "K"}


def _groups(fits: pd.DataFrame, *columns: str) -> list[pd.DataFrame]:
    return [group for _, group in fits.groupby(list(columns), sort=False)]


def draw_noise(fits: pd.DataFrame) -> Figure:
    figure = Figure((WIDTH, 3.8), layout="constrained")
    panels = figure.subplots(1, fits.sheet.nunique(), sharey=True)
    for panel, sheet in zip(panels, _groups(fits, "sheet"), strict=True):
        for (method,), runs in sheet.groupby(["method"], sort=False):
            errors = runs.groupby("noise").error.median()
            panel.plot(errors, label=method, markersize=5, **STYLES[method])
        panel.set(title=sheet.sheet.iloc[0], xlabel="noise", yscale="log")
        panel.set_xticks(errors.index, map("{:g}".format, errors.index))
        panel.grid(axis="y", color="0.9")
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(ERROR_TICKS, map(str, ERROR_TICKS))
    panels[0].set_ylabel("median error")
    figure.legend(
        *panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=6, frameon=False
    )
    return figure


def draw_maps(fits: pd.DataFrame) -> Figure:
    figure = Figure((WIDTH, 8.5), layout="constrained")
    panels = figure.subplots(fits.method.nunique(), fits.sheet.nunique())
    for panel, fit in zip(panels.T.flat, fits.itertuples(), strict=True):
        _, aligned, _ = procrustes(fit.chart, fit.map)
        panel.scatter(*aligned.T, c=fit.chart[:, 0], s=2, linewidths=0)
        panel.set_aspect("equal", "datalim")
        panel.set(xticks=[], yticks=[], frame_on=False)
        spec = panel.get_subplotspec()
        heading = f"{fit.sheet}, noise {fit.noise:g}\n" if spec.is_first_row() else ""
        panel.set_title(f"{heading}error {fit.error:.3f}", fontsize=10)
        if spec.is_first_col():
            panel.set_ylabel(fit.method, fontsize=12)
    return figure


def _draw_grid(panel: Axes, fits: pd.DataFrame, norm: LogNorm) -> None:
    on_graph = fits.n_neighbors.notna().all()
    rows, columns = ("method", "n_neighbors") if on_graph else ("overlap", "patch_size")
    errors = fits.pivot_table("error", rows, columns, "max", sort=False)
    panel.imshow(errors, cmap="magma_r", norm=norm, aspect="auto")
    for (row, column), value in np.ndenumerate(errors):
        text = f"{value:.2f}".removeprefix("0")
        color = "white" if norm(value) > 0.45 else "black"
        panel.text(column, row, text, ha="center", va="center", color=color, fontsize=9)
    panel.set_xticks(range(errors.shape[1]), errors.columns.astype(int))
    panel.set_yticks(range(errors.shape[0]), errors.index)
    panel.set(xlabel=PARAMETER_NAMES.get(columns, "neighbours"), ylabel=PARAMETER_NAMES.get(rows))


def draw_grids(fits: pd.DataFrame) -> Figure:
    figure = Figure((WIDTH, 8), layout="constrained")
    norm = LogNorm(0.02, 1, clip=True)
    fits = fits.assign(kind=fits.method.where(fits.n_neighbors.isna(), "other methods"))
    panels = figure.subplots(fits.sheet.nunique(), fits.kind.nunique())
    for panel, group in zip(panels.flat, _groups(fits, "sheet", "kind"), strict=True):
        _draw_grid(panel, group, norm)
        panel.set_title(f"{group.sheet.iloc[0]}: {group.kind.iloc[0]}", fontsize=10)
    ticks = (0.02, 0.05, 0.1, 0.3, 1)
    bar = figure.colorbar(panel.images[0], ax=panels, shrink=0.4, ticks=ticks, format="{x:g}")
    bar.set_label("error of the worse seed")
    bar.ax.yaxis.set_minor_formatter(NullFormatter())
    return figure
