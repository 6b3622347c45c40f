"""A fit that stops at its limit of steps says so."""

import pytest

NOTE = "The likelihood was still rising at the last step."


def test_gplvm_does_not_converge_without_noise(truemap):
    # Only the floor on the modelled noise bounds this likelihood.
    truemap("generate", "sphere", "-n", 150, "-o", "sphere.csv")
    done = truemap("map", "sphere.csv", "-m", "gplvm", "-o", "map.csv")
    assert "After 300 steps" in done.stdout + done.stderr
    assert NOTE in done.stderr


@pytest.mark.parametrize("method", ["gplvm", "gtm", "nonmetric-mds"])
def test_a_fit_that_converges_has_no_such_note(truemap, digits, tmp_path, method):
    (tmp_path / "few.csv").write_text("".join(digits.read_text().splitlines(True)[:101]))
    done = truemap("map", "few.csv", "-m", method, "-o", "map.csv")
    assert "last step" not in done.stderr
    assert "line search" not in done.stderr
