import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import truemap

pytestmark = pytest.mark.filterwarnings("ignore::truemap.TruemapWarning")


@pytest.fixture
def gapped(X):
    distances = squareform(pdist(X))
    distances[0, 1] = distances[1, 0] = np.nan
    return distances


def test_each_map_is_its_estimators_and_the_best_is_first(X, estimators):
    found = truemap.compare(X)
    assert found.failures == {}
    maps = {entry.method: entry.embedding for entry in found.entries}
    for Estimator in estimators:
        np.testing.assert_array_equal(maps.pop(Estimator.method), Estimator().fit_transform(X))
    assert maps == {}
    scores = found.to_frame()
    assert (scores["trustworthiness"] + scores["continuity"]).is_monotonic_decreasing


def test_a_method_that_refuses_stops_no_other(gapped):
    with pytest.warns(truemap.TruemapWarning, match="som gave no map"):
        found = truemap.compare(gapped, "som,sammon,isomap", metric="precomputed")
    assert {entry.name for entry in found.entries} == {"sammon", "isomap"}
    assert list(found.failures) == ["som"]
    assert found.failures["som"] in found.report().html


def test_it_is_an_error_if_all_fail_or_one_is_unknown(X, gapped):
    with pytest.raises(ValueError, match="no method could map the data; som says"):
        truemap.compare(gapped, ["som", "gtm"], metric="precomputed")
    with pytest.raises(ValueError, match="tsne"):
        truemap.compare(X, ["pca", "tsne"])


def test_an_empty_list_of_methods_is_refused(X):
    with pytest.raises(ValueError, match="methods is empty"):
        truemap.compare(X, [])


def test_a_warning_names_its_method(X):
    with pytest.warns(truemap.TruemapWarning, match="^rank: The map was not mended"):
        truemap.compare(np.hstack([X, X**2, X**3]), ["pca", "rank"], n_components=11)


def test_the_plot_has_each_method_at_its_scores(X):
    from matplotlib.figure import Figure

    found = truemap.compare(X, ["pca", "cca"])
    lines = found.plot(Figure().subplots()).get_lines()
    assert [line.get_label() for line in lines] == [
        f"{place + 1}. {entry.name}" for place, entry in enumerate(found.entries)
    ]
    np.testing.assert_array_equal(
        [line.get_xydata()[0] for line in lines],
        found.to_frame()[["trustworthiness", "continuity"]],
    )


def test_any_methods_option_can_be_given(X):
    (entry,) = truemap.compare(X, "som", grid=4).entries
    np.testing.assert_array_equal(entry.embedding, truemap.SOM(grid=4).fit_transform(X))
    with pytest.raises(TypeError, match="'grids'"):
        truemap.compare(X, "som", grids=4)


def test_its_page_checks_no_map_again(X):
    found = truemap.compare(X, "pca,sammon")
    for entry in found._record["maps"]:
        # A second check would put the true score back.
        entry["diagnosis"]["trustworthiness"] = 0.123456
    assert found.report().html.count("0.123456") == 2
