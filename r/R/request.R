# The data, labels, maps and features of a call, as the binding takes them.

request_for <- function(x, maps = list(), labels = NULL, features = NULL, text = NULL) {
  data <- as_table(x, "x")
  beside_data <- function(table) joined_table(table, data)
  request <- list(data = data, maps = lapply(unname(Map(map_table, maps, names(maps))), beside_data))
  request$notes <- ordination_notes(maps[names(maps) != "init"], x)
  if (!is.null(features)) {
    request$features <- beside_data(as_table(features, "features"))
  }
  if (names_columns(labels, x, data)) {
    request$label_columns <- labels
  } else if (!is.null(labels)) {
    request$descriptions <- list(beside_data(label_table(labels, "labels", "label")))
  }
  if (names_columns(text, x, data)) {
    request$text_column <- text
  } else if (!is.null(text)) {
    table <- beside_data(label_table(text, "text", "text"))
    if (length(table$column_names) != 1) {
      fail("text must be one column, not ", length(table$column_names))
    }
    request$descriptions <- c(request$descriptions, list(table))
    request$text_column <- table$column_names
  }
  request
}

# Row names that R made up name nothing, unless the data has the same numbers in another order. Then
# they may, and the library asks.
joined_table <- function(table, data) {
  are_automatic <- isTRUE(table$names_are_automatic)
  are_kept <- !are_automatic || setequal(table$row_names, data$row_names)
  # The data's own row numbers mean its own order, whatever a column of ids says.
  are_own_numbers <- !isTRUE(data$names_are_stated) && identical(table$row_names, data$row_names) &&
    (are_automatic || !isTRUE(data$names_are_automatic))
  if (!are_kept || are_own_numbers) {
    table$row_names <- NULL
  }
  table$names_are_stated <- FALSE
  table
}

names_columns <- function(labels, x, table) {
  is.character(labels) && is.null(names(labels)) && is.null(dim(labels)) &&
    length(labels) > 0 && length(labels) <= length(table$column_names) &&
    length(labels) != NROW(x) && !isTRUE(table$is_transposed)
}

# The coordinates in a result of this package, prcomp, (w)cmdscale, isoMDS, metaMDS, Rtsne or umap.
coordinates_in <- function(result) {
  # These two hold all axes, of which the first two are plotted.
  if (is.list(result) && inherits(result, c("prcomp", "wcmdscale"))) {
    axes <- result[[if (inherits(result, "prcomp")) "x" else "points"]]
    return(axes[, seq_len(min(2, ncol(axes))), drop = FALSE])
  }
  if (is.list(result) && !is.data.frame(result)) {
    Find(is.matrix, unclass(result)[c("embedding", "points", "Y", "layout")])
  }
}

map_table <- function(map, name) {
  coordinates <- coordinates_in(map)
  is_other_result <- is.null(coordinates) && is.list(map) && !is.data.frame(map)
  if (inherits(map, "dist") || is.character(map) || is_other_result) {
    fail(
      name, " must hold the coordinates of a map, as a matrix or a data frame",
      if (inherits(map, "cca")) "; pass vegan::scores(map, display = \"sites\")"
    )
  }
  if (is.null(coordinates)) {
    return(as_table(map, name))
  }
  # A fit without names was made from rows that R only counted.
  as_table(if (inherits(map, "truemap")) as_frame_unless_named(coordinates) else coordinates, name)
}

as_frame_unless_named <- function(map) {
  if (is.null(rownames(map))) as.data.frame(map) else map
}

label_table <- function(labels, name, heading) {
  if (is.data.frame(labels) || inherits(labels, "DataFrame")) {
    return(as_table(labels, name))
  }
  if (is.matrix(labels)) {
    return(as_table(as.data.frame(labels), name))
  }
  columns <- label_columns(labels, heading)
  if (is.null(names(columns)) || !all(nzchar(names(columns)))) {
    fail(name, " must be a vector, a data frame or a named list of vectors")
  }
  if (length(unique(lengths(columns))) != 1) {
    fail("the columns of ", name, " must be equally long")
  }
  row_names <- unique(Filter(Negate(is.null), lapply(columns, names)))
  if (length(row_names) > 1) {
    fail("the columns of ", name, " have different names for their rows; join them first")
  }
  table <- as_table(list2DF(columns), name)
  table$row_names <- unlist(row_names)
  table$names_are_automatic <- FALSE
  table
}

label_columns <- function(labels, heading) {
  is_column <- is.atomic(labels) || inherits(labels, "POSIXlt")
  if (is_column) stats::setNames(list(labels), heading) else as.list(labels)
}

# The labels with their own classes and levels, as the library knows them only as text.
given_labels <- function(x, labels) {
  c(label_columns(labels, "label"), if (is.data.frame(x)) as.list(x))
}
