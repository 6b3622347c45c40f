"""Maps of high-dimensional data, and where any map lies."""

# Each name is imported when first used, so that the command starts without NumPy or scikit-learn.
# __init__.pyi lists them, for type checkers and for this.
import lazy_loader

from truemap._core import VERSION

__version__ = VERSION
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
