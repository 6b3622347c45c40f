"""Which space a map in an AnnData was made from, for `truemap.tl` and the command alike."""
