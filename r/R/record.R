# What a map of this package remembers of the space that it was made from.

new_record <- function(space, map, settings, mended_from = NULL) {
  cells <- spread_cells(nrow(map), 200)
  list(
    source = space$source,
    settings = measuring_options(settings_in(space, settings)),
    # A cell is known by its place in the map, which outlasts renaming and subsetting.
    places = unname(map[cells, 1]),
    digests = digests_of(space$rows, cells),
    mended_from = mended_from,
    doubt = space$doubt
  )
}

# A number for each of these cells, which changes with any of its values.
digests_of <- function(rows, cells) {
  if (inherits(rows, "dist")) {
    return(NULL)
  }
  by_cell <- if (is.matrix(rows)) t(rows[cells, , drop = FALSE]) else rows$rows_as_columns[, cells, drop = FALSE]
  unname(colSums(as.matrix(by_cell) * sqrt(seq_len(nrow(by_cell)))))
}

# `space` is what the record's source gives now.
changed_doubt <- function(record, space, map) {
  places <- unname(map[, 1])
  cells <- match(record$places, replace(places, places %in% places[duplicated(places)], NA), incomparables = NA)
  if (is.null(record$digests) || all(is.na(cells))) {
    return(NULL)
  }
  now <- digests_of(space$rows, cells[!is.na(cells)])
  if (!isTRUE(all.equal(now, record$digests[!is.na(cells)]))) {
    "But those values have changed since the map was made, so the scores may be too low."
  }
}
