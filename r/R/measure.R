# A map is judged as its maker measured the data, where the call does not say otherwise.

measuring_options <- function(settings) {
  options <- truemap_options()
  measuring <- c(options$option[options$of == "data"], "columns", "ignore", "missing")
  settings[intersect(names(settings), measuring)]
}

# The settings that a result of truemap() or prcomp() stands for on `x`.
measure_of <- function(map, x) {
  is_fit <- inherits(map, "truemap")
  columns <- if (is_fit) map[["columns"]] else rownames(map[["rotation"]])
  has_columns <- length(columns) > 0 && all(columns %in% colnames(x)) && !anyDuplicated(colnames(x))
  measure <- if (is_fit) {
    map[["measure"]]
  } else if (is.numeric(map[["scale"]]) && (has_columns || identical(columns, colnames(x)))) {
    list(standardize = TRUE)
  }
  numeric_columns <- if (is.data.frame(x)) names(Filter(is.numeric, x)) else colnames(x)
  if (has_columns) {
    measure[c("columns", "ignore")] <- NULL
    if (!setequal(numeric_columns, columns)) measure$columns <- columns
  }
  as.list(measure)
}

with_measure_of <- function(maps, x, settings) {
  if (inherits(x, c("dist", "truemap_transposed"))) {
    return(settings)
  }
  choosers <- c("columns", "ignore")
  given <- c(names(settings), if (any(choosers %in% names(settings))) choosers)
  # Beside other maps, a PCA is only there to compare them with.
  classes <- c("truemap", if (length(maps) == 1) "prcomp")
  fits <- Filter(function(map) inherits(map, classes), maps)
  measures <- unique(lapply(unname(fits), function(fit) {
    measure <- measure_of(fit, x)
    measure[sort(setdiff(names(measure), given))]
  }))
  if (sum(lengths(measures)) == 0) {
    return(settings)
  }
  if (length(measures) > 1) {
    differing <- toString(unique(unlist(lapply(measures, names))))
    fail("the fits measure the data differently; pass ", differing, " for all", kind = "option")
  }
  tell("The data is measured as the fit was, with ", spelled_out(measures[[1]]), ".")
  c(settings, measures[[1]])
}

spelled_out <- function(settings) {
  spell <- function(value) {
    if (length(value) > 5) paste("its own", length(value)) else deparse1(value)
  }
  toString(paste(names(settings), "=", vapply(settings, spell, "")))
}

# metaMDS transforms a table by rules of its own, which only its distances can repeat.
ordination_notes <- function(maps, x) {
  ordinations <- if (!inherits(x, "dist")) Filter(function(map) inherits(map, "metaMDS"), maps)
  vapply(unname(ordinations), function(map) {
    paste0(
      "metaMDS mapped the ", map$distance, " distances of ", map$data, ". Unless x is measured so ",
      "too, the scores are too low; pass those distances as x."
    )
  }, "")
}
