# The data, labels, maps and features of a call, as the binding takes them.

request_for <- function(x, maps = list(), labels = NULL, features = NULL, text = NULL) {
  request <- list(data = as_table(x, "x"), maps = unname(Map(map_table, maps, names(maps))))
  if (!is.null(features)) {
    request$features <- joined_table(features, "features")
  }
  if (names_columns(labels, x, request$data)) {
    request$label_columns <- labels
  } else if (!is.null(labels)) {
    request$descriptions <- list(label_table(labels, "labels", "label"))
  }
  if (names_columns(text, x, request$data)) {
    request$text_column <- text
  } else if (!is.null(text)) {
    table <- label_table(text, "text", "text")
    request$descriptions <- c(request$descriptions, list(table))
    request$text_column <- table$column_names
  }
  request
}

names_columns <- function(labels, x, table) {
  is.character(labels) && is.null(names(labels)) && is.null(dim(labels)) &&
    length(labels) > 0 && length(labels) <= length(table$column_names) &&
    length(labels) != NROW(x) && !isTRUE(table$is_transposed)
}

map_table <- function(map, name) {
  if (inherits(map, c("truemap", "truemap_check"))) {
    map <- map$embedding
  }
  if (inherits(map, "dist") || is.character(map)) {
    fail(name, " must hold the coordinates of a map, as a matrix or a data frame")
  }
  joined_table(map, name)
}

label_table <- function(labels, name, heading) {
  if (is.data.frame(labels) || inherits(labels, "DataFrame")) {
    return(joined_table(labels, name))
  }
  if (is.matrix(labels)) {
    return(joined_table(as.data.frame(labels), name))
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
  table <- joined_table(list2DF(columns), name)
  table$row_names <- unlist(row_names)
  table
}

label_columns <- function(labels, heading) {
  is_column <- is.atomic(labels) || inherits(labels, "POSIXlt")
  if (is_column) stats::setNames(list(labels), heading) else as.list(labels)
}

# The levels of the factors among the labels, which the library knows only as text.
factor_levels <- function(x, labels) {
  columns <- c(label_columns(labels, "label"), if (is.data.frame(x)) as.list(x))
  lapply(Filter(is.factor, columns), levels)
}
