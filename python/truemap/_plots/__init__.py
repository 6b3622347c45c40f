"""matplotlib figures, in the colours of the command's own."""

from importlib.util import find_spec

if find_spec("matplotlib") is None:
    raise ImportError("plots need matplotlib: install it, or truemap's extra named plot")
