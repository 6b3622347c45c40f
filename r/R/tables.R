# Turns what users hold into the plain lists that binding/tables.cpp copies.

as_table <- function(x, name) {
  if (inherits(x, c("Seurat", "SummarizedExperiment"))) {
    fail(
      name, " is a ", class(x)[1], " object; pass one of its matrices, or map it with ",
      if (inherits(x, "Seurat")) "RunTruemap()" else "runTruemap()"
    )
  }
  table <- if (inherits(x, "truemap_transposed")) {
    transposed_table(x$rows_as_columns, name)
  } else if (inherits(x, "dist")) {
    dist_table(x)
  } else if (is.data.frame(x) || inherits(x, "DataFrame")) {
    frame_table(as.data.frame(x, optional = TRUE), name)
  } else if (inherits(x, "sparseMatrix")) {
    sparse_table(x)
  } else {
    dense_table(x, name)
  }
  c(list(name = name), table)
}

# Saves two copies of a matrix of genes by cells.
transposed <- function(x) {
  structure(list(rows_as_columns = x), class = "truemap_transposed")
}

transposed_table <- function(x, name) {
  table <- if (inherits(x, "sparseMatrix")) sparse_table(x) else dense_table(x, name)
  table[c("row_names", "column_names")] <- table[c("column_names", "row_names")]
  c(table, is_transposed = TRUE)
}

dist_table <- function(x) {
  labels <- attr(x, "Labels")
  list(
    values = if (is.double(x)) x else as.double(x),
    shape = c(1, length(x)),
    row_names = if (!is.null(labels)) as.character(labels),
    names_are_stated = TRUE,
    is_dist = TRUE
  )
}

named_cells <- function(x) {
  list(
    shape = as.double(dim(x)),
    row_names = rownames(x),
    column_names = colnames(x),
    names_are_stated = TRUE
  )
}

dense_table <- function(x, name) {
  if (is.factor(x) || !(is.atomic(x) || length(dim(x)) == 2) || is.null(x)) {
    fail(name, " must be a matrix, a data frame, a sparse matrix or a dist, not a ", class(x)[1])
  }
  if (length(dim(x)) > 2) {
    fail(name, " must have rows and columns, not ", length(dim(x)), " dimensions")
  }
  if (!is.matrix(x)) {
    x <- as.matrix(x)
  }
  if (!is.numeric(x) && !is.logical(x)) {
    fail(name, " must hold numbers, not values of type ", typeof(x))
  }
  c(named_cells(x), list(values = if (is.double(x) && !is.object(x)) x else as.double(x)))
}

sparse_table <- function(x) {
  need("Matrix", "to read a sparse matrix")
  for (form in c("CsparseMatrix", "generalMatrix", "dMatrix")) {
    x <- methods::as(x, form)
  }
  c(named_cells(x), list(values = x@x, rows = x@i, column_starts = x@p))
}

frame_table <- function(x, name) {
  # A first column without a name is taken for the rows' names, which measures are not.
  nameless <- Filter(function(place) has_fractions(x[[place]]), which(names(x) %in% c("", NA)))
  names(x)[nameless] <- paste0("V", nameless)
  parts <- unname(Map(flat_columns, x, names(x), name))
  columns <- unlist(parts, recursive = FALSE)
  row_names <- attr(x, "row.names")
  list(
    columns = lapply(as.list(columns), typed_column),
    column_names = names(columns),
    widths = lengths(parts),
    row_names = as.character(row_names),
    # Numbers are what R counts by itself, and leaves behind when rows are chosen.
    names_are_stated = is.character(row_names),
    names_are_automatic = .row_names_info(x) < 0
  )
}

has_fractions <- function(column) {
  is.numeric(column) && any(column != round(column), na.rm = TRUE)
}

# In R a number is always a position. The library would first try it as a name, but not a range.
column_choice <- function(chosen, name, table) {
  if (name == "columns" && !is.null(chosen) && length(chosen) == 0) {
    fail("columns is empty", kind = "option")
  }
  if (!is.numeric(chosen) || is.null(table) || isTRUE(table$is_dist)) {
    return(chosen)
  }
  widths <- if (is.null(table[["widths"]])) rep(1L, table$shape[2]) else table$widths
  if (!all(chosen %in% seq_along(widths))) {
    fail(name, " must hold positions from 1 to ", length(widths), ", or names", kind = "option")
  }
  ends <- cumsum(widths)[chosen]
  sprintf("%d-%d", ends - widths[chosen] + 1L, ends)
}

# A column may be a matrix, as `scale` leaves it.
flat_columns <- function(column, heading, name) {
  if (inherits(column, "POSIXlt")) {
    column <- as.POSIXct(column)
  }
  if (!is.atomic(column) || is.complex(column) || is.raw(column) || length(dim(column)) > 2) {
    fail(name, ": column '", heading, "' holds neither numbers nor labels; leave it out")
  }
  if (NCOL(column) == 1) {
    return(stats::setNames(list(column), heading))
  }
  places <- seq_len(ncol(column))
  parts <- if (is.null(colnames(column))) places else colnames(column)
  stats::setNames(lapply(places, function(place) column[, place]), paste0(heading, ".", parts))
}

typed_column <- function(column) {
  if (is.numeric(column) || inherits(column, "difftime")) {
    return(list(numbers = as.double(column)))
  }
  # R reads a column with no value at all as a logical one.
  if (is.logical(column) && all(is.na(column))) {
    return(list(numbers = as.double(column)))
  }
  list(numbers = if (is.logical(column)) as.double(column), texts = as.character(column))
}

own_row_names <- function(table) {
  if (!isTRUE(table$names_are_automatic)) table$row_names
}

# What the library calls the rows of `x`: a column of ids, unless they have names of their own.
row_ids <- function(x, table, id_column) {
  if (!nzchar(id_column) || isTRUE(table$names_are_stated)) {
    return(own_row_names(table))
  }
  ids <- x[[id_column]]
  if (is.numeric(ids)) sprintf("%.16g", as.double(ids)) else as.character(ids)
}

named_map <- function(map, x, table) {
  structure(map$coordinates, dimnames = list(row_ids(x, table, map$id_column), map$axes))
}
