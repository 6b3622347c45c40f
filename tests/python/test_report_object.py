from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

import truemap


def test_asks_for_the_names_of_several_maps(X, Y):
    with pytest.raises(TypeError, match="by name"):
        truemap.report(X, [Y, Y])


def test_a_notebook_gets_the_saved_page_in_one_frame(X, Y, tmp_path):
    page = truemap.report(X, {'"></iframe><b>λ': Y}, title="é & <i>")
    page.save(tmp_path / "page.html")
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)["srcdoc"]))
    parser.feed(page._repr_html_())
    assert tags == [("iframe", (tmp_path / "page.html").read_bytes().decode())]


def test_labels_in_any_form_give_the_same_page(X, Y):
    labels = ["a", "b", None] * 40
    series = pd.Series(labels, name="label", dtype="category")
    shuffled = series.sample(frac=1, random_state=0)
    forms = [labels, np.array(labels), series, shuffled, series.to_frame(), {"label": labels}]
    forms.append(pd.array(labels, dtype="string"))
    assert len({truemap.report(pd.DataFrame(X), Y, labels=form).html for form in forms}) == 1


def test_an_array_takes_the_labels_of_a_shuffled_frame_by_position(X, Y):
    labels = pd.Series(["a", "b", "c"] * 40).sample(frac=1, random_state=0)
    by_position = truemap.report(X, Y, labels=labels.tolist())
    assert truemap.report(X, Y, labels=labels) == by_position


@pytest.mark.parametrize(
    "change",
    [
        {"labels": [1, 2] * 60},
        {"ids": range(500, 620)},
        {"title": "Cells"},
        {"embed_data": False},
        {"k": 5},
        {"metric": "cosine"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_each_option_reaches_the_page(X, Y, change):
    assert truemap.report(X, Y, **change).html != truemap.report(X, Y).html


def test_a_frames_columns_stay_features_when_pca_replaces_them(X, Y):
    frame = pd.DataFrame(X, columns=list("abcde"))
    assert truemap.report(frame, Y).html != truemap.report(X, Y).html
    assert truemap.report(frame, Y, pca=3) == truemap.report(X, Y, pca=3, features=frame)
    assert truemap.report(frame, Y, pca=3) != truemap.report(X, Y, pca=3)


def test_text_is_given_or_named_among_the_labels(X, Y):
    titles = pd.Series(["red fox", "blue tit", "red kite"] * 40, name="title")
    page = truemap.report(X, Y, text=titles)
    assert page == truemap.report(X, Y, labels=titles, text="title")
    assert page != truemap.report(X, Y, labels=titles)
    with pytest.raises(ValueError, match="name a label"):
        truemap.report(X, Y, text="title")
    with pytest.raises(ValueError, match="features has 5 rows"):
        truemap.report(X, Y, features=X[:5])


def test_a_sweep_has_its_own_page(X, swept):
    assert len(swept.report().html) > len(truemap.report(X, swept.suggested.embedding).html)
    with pytest.raises(TypeError, match=r"report\(\)"):
        truemap.report(X, swept)


def test_what_does_not_fit_the_rows_is_refused(X, Y):
    for maps, options in [({}, {}), (Y[1:], {}), (Y, {"labels": [1, 2]}), (Y, {"ids": Y})]:
        with pytest.raises(ValueError, match=r"map|120 rows"):
            truemap.report(X, maps, **options)


def test_the_page_says_what_stability_ran_and_names_a_frames_axes(X, Y):
    steady = truemap.stability(truemap.PCA(), X, 2)
    frame = pd.DataFrame(Y, columns=["first axis", "second axis"])
    page = truemap.report(X, frame, stability=steady).html
    assert steady.summary in page
    assert '["first axis","second axis"]' in page


@pytest.mark.parametrize("done", [{"pca": 3}, {"standardize": True}, {"geodesic": 30}], ids=str)
def test_an_arrays_columns_stay_features_when_it_is_transformed(X, Y, done):
    assert truemap.report(X, Y, **done) == truemap.report(X, Y, features=X, **done)


def test_texts_as_features_are_the_text(X, Y):
    texts = ["red wine", "white wine", "water"] * 40
    assert truemap.report(X, Y, features=texts) == truemap.report(X, Y, text=texts)
    with pytest.raises(TypeError, match="not both"):
        truemap.report(X, Y, text=texts, features=texts)


def test_warns_of_free_text_that_a_page_without_the_data_keeps(X, Y):
    labels = {"entry": [f"seen on day {row}" for row in range(120)]}
    with pytest.warns(truemap.TruemapWarning, match="free text: 'entry'.*text="):
        truemap.report(X, Y, labels=labels, embed_data=False)
