# Checking a map, and the result.

check_map <- function(x, map, ...) {
  UseMethod("check_map")
}

check_map.default <- function(x, map, labels = NULL, ..., features = NULL, text = NULL, seed = 0) {
  if (inherits(x, "truemap") || missing(map)) {
    fail("check_map() needs the data and then its map; a fit has its own check in fit$check")
  }
  check_named(x, list(map = map), labels, features, text, list(..., seed = seed))
}

check_named <- function(x, maps, labels, features, text, settings) {
  request <- request_for(x, maps, labels, features, text)
  settings <- with_measure_of(maps, x, settings)
  new_check(native("check", request, settings), x, request$data, labels)
}

new_check <- function(answer, x, table, labels) {
  told <- answer$check
  embedding <- named_map(told$map, x, table)
  marks <- if (told$scores$estimated) list(estimated = rep(TRUE, nrow(embedding)))
  found <- c(
    told$scores,
    told[c("verdict", "read")],
    list(
      embedding = embedding,
      points = frame_beside(embedding[, 0, drop = FALSE], c(told$points, marks)),
      labels = typed_labels(told, given_labels(x, labels)),
      notes = answer$notes
    ),
    findings_in(told, rownames(embedding)),
    list(display = told[c("headline", "summary", "details", "score_texts", "fault_range")])
  )
  structure(found, class = "truemap_check")
}

# A data frame of the map's axes and then `columns`. Its row names must differ.
frame_beside <- function(map, columns) {
  axes <- lapply(seq_len(ncol(map)), function(axis) unname(map[, axis]))
  frame <- list2DF(c(stats::setNames(axes, colnames(map)), columns))
  if (!is.null(rownames(map))) {
    rownames(frame) <- make.unique(paste0(rownames(map)))
  }
  frame
}

typed_labels <- function(told, given) {
  typed <- function(texts, name) {
    texts[!nzchar(texts)] <- NA
    column <- given[[name]]
    if (inherits(column, c("Date", "POSIXct"))) {
      return(unname(column)[match(texts, as.character(column))])
    }
    if (!name %in% told$categories) {
      return(utils::type.convert(texts, as.is = FALSE))
    }
    values <- unique(texts)
    values <- values[order(utils::type.convert(values, as.is = TRUE))]
    factor(texts, union(intersect(levels(column), texts), values), ordered = is.ordered(column))
  }
  list2DF(Map(typed, told$labels, names(told$labels)))
}

findings_in <- function(told, row_names) {
  if (is.null(told[["findings"]])) {
    return(list())
  }
  # The numbers are the names that the findings' sentences use.
  as_factor <- function(of) {
    stats::setNames(factor(of, levels = seq_len(max(of) + 1) - 1), row_names)
  }
  c(
    list(
      findings = findings_frame(told$findings),
      island_of = as_factor(told$island_of),
      cluster_of = as_factor(told$cluster_of)
    ),
    told[c("clusters", "grouped_by")],
    lapply(told$tables, list2DF)
  )
}

findings_frame <- function(findings) {
  cells <- function(name, type) vapply(findings, `[[`, type, name)
  listed <- function(name, shape = identity) I(lapply(lapply(findings, `[[`, name), shape))
  list2DF(list(
    kind = cells("kind", ""),
    fault = cells("fault", NA),
    text = cells("text", ""),
    subjects = listed("subjects"),
    rows = listed("rows"),
    evidence = listed("evidence"),
    joins = listed("joins", function(ends) matrix(ends, ncol = 2, byrow = TRUE)),
    marked = listed("marked")
  ))
}

summary_lines <- function(found, text) {
  lines <- strsplit(trimws(text, whitespace = "\n"), "\n", fixed = TRUE)[[1]]
  opening <- if (is.null(found[["space"]])) found$read else found$space
  structure(c(strwrap(opening, 80), "", lines), class = "truemap_summary")
}

print.truemap_check <- function(x, ...) {
  print(summary_lines(x, x$display$summary))
  invisible(x)
}

summary.truemap_check <- function(object, ...) {
  summary_lines(object, object$display$details)
}

print.truemap_summary <- function(x, ...) {
  writeLines(x)
  invisible(x)
}

as.data.frame.truemap_check <- function(x, row.names = NULL, optional = FALSE, ...) { # nolint
  columns <- as.list(x$points)
  columns$island <- unname(x[["island_of"]])
  columns$cluster <- unname(x[["cluster_of"]])
  as.data.frame(frame_beside(x$embedding, columns), row.names = row.names)
}
