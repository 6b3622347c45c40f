# What sets some rows apart.

explain_rows <- function(x, rows, against = NULL, ...) {
  if (is.character(x) && is.null(dim(x))) {
    request <- list(texts = x)
    row_names <- names(x)
  } else if (inherits(x, "dist")) {
    fail("dissimilarities have no features to explain rows by")
  } else {
    request <- list(data = as_table(x, "x"))
    row_names <- request$data$row_names
    id_column <- if (is.data.frame(x)) native("id_column", request)$name else ""
    if (nzchar(id_column)) {
      row_names <- row_ids(x, request$data, id_column)
    }
  }
  request$rows <- positions_of(rows, "rows", NROW(x), row_names)
  if (!is.null(against)) {
    request$against <- positions_of(against, "against", NROW(x), row_names)
  }
  list2DF(native("explain", request, list(...))$table)
}

# `chosen` holds positions, row names or a mask, in which NA is FALSE.
positions_of <- function(chosen, name, count, row_names) {
  if (is.logical(chosen)) {
    if (length(chosen) != count) {
      fail("the mask ", name, " has ", length(chosen), " rows, but x has ", count)
    }
    is_named <- !is.null(names(chosen)) && !is.null(row_names)
    if (!is_named || identical(names(chosen), row_names)) {
      return(which(chosen))
    }
    chosen <- names(which(chosen))
  }
  # As `which` leaves them.
  if (is.numeric(chosen) && !is.null(names(chosen)) && all(names(chosen) %in% row_names)) {
    is_in_place <- identical(row_names[match(chosen, seq_len(count))], names(chosen))
    chosen <- if (is_in_place) chosen else names(chosen)
  }
  if (!is.character(chosen) && !is.numeric(chosen)) {
    fail(name, " must hold positions, row names, or TRUE and FALSE")
  }
  if (is.character(chosen) && any(chosen %in% row_names[duplicated(row_names)])) {
    fail(name, " holds a name that several rows of x have")
  }
  positions <- match(chosen, if (is.character(chosen)) row_names else seq_len(count))
  if (anyNA(positions)) {
    fail("x has no row '", chosen[is.na(positions)][1], "'")
  }
  positions
}
