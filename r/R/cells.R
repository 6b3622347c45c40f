# What Seurat and SingleCellExperiment objects share: a map is judged in the space it was made from.
#
# A space is a list of its `rows`, the `words` that describe them, and the `settings` by which they
# are measured, such as the metric.

# At most `most` positions, evenly spread, which leaves R's random numbers alone.
spread_cells <- function(count, most) {
  unique(round(seq(1, count, length.out = most)))
}

# The user's settings come before those of the record.
settings_in <- function(space, settings) {
  c(settings, space$settings[setdiff(names(space$settings), names(settings))])
}

measure_words <- function(space, settings) {
  measure <- measuring_options(settings_in(space, settings))
  metric <- if (is.null(measure[["metric"]])) "euclidean" else measure[["metric"]]
  measure$metric <- NULL
  paste0(
    if (!inherits(space$rows, "dist")) paste0(", by the ", toString(metric), " metric"),
    if (length(measure) > 0) paste0(", with ", spelled_out(measure))
  )
}

space_statement <- function(space, maps, settings) {
  paste0(
    toString(sQuote(maps, FALSE)), if (length(maps) > 1) " are" else " is", " checked against ",
    space$words, measure_words(space, settings),
    if (!is.null(space$reason)) paste0(", as ", space$reason), "."
  )
}

# Says which space is taken: in a warning if that is a guess, and else in a message.
announce <- function(space, maps, settings) {
  statement <- space_statement(space, maps, settings)
  if (is.null(space$doubt)) tell(statement) else note(statement, " ", space$doubt)
  paste(c(statement, space$doubt), collapse = " ")
}

columns_space <- function(embedding, name, dims) {
  if (is.null(dims)) {
    dims <- seq_len(ncol(embedding))
  }
  if (!is.numeric(dims)) {
    fail("the dimensions of '", name, "' are chosen by numbers, not by ", deparse1(dims))
  }
  if (length(dims) == 0 || !all(dims %in% seq_len(ncol(embedding)))) {
    fail("'", name, "' has ", ncol(embedding), " dimensions, and those asked for are not among them")
  }
  which <- if (length(dims) > 2 && all(diff(dims) == 1)) {
    paste(dims[1], "to", dims[length(dims)])
  } else {
    toString(dims)
  }
  list(
    rows = as.matrix(embedding[, dims, drop = FALSE]),
    words = paste0("dimensions ", which, " of '", name, "'")
  )
}

genes_space <- function(by_gene, name, genes) {
  if (is.factor(genes)) {
    genes <- as.character(genes)
  }
  if (!is.character(genes) && anyNA(seq_len(nrow(by_gene))[genes])) {
    fail("'", name, "' has ", nrow(by_gene), " features, and those asked for are not among them")
  }
  if (is.character(genes) && !all(genes %in% rownames(by_gene))) {
    fail("'", name, "' has no feature '", setdiff(genes, rownames(by_gene))[1], "'")
  }
  by_gene <- by_gene[genes, , drop = FALSE]
  list(rows = transposed(by_gene), words = paste0(nrow(by_gene), " features of '", name, "'"))
}

require_among <- function(names, known, what) {
  if (!is.character(names) || length(names) == 0 || !all(names %in% known)) {
    unknown <- if (is.character(names)) paste0(" '", setdiff(names, known)[1], "'") else " like that"
    fail("there is no ", what, unknown, "; the object has ", if (length(known)) toString(known) else "none")
  }
}

require_one_among <- function(name, known, what) {
  require_among(name, known, what)
  if (length(name) != 1) {
    fail("give the name of one ", what, ", not ", length(name))
  }
}

# Maps of one report share one space.
shared_space <- function(spaces, maps, settings) {
  measured <- lapply(spaces, function(space) list(space$rows, measure_words(space, settings)))
  if (length(unique(measured)) > 1) {
    statements <- mapply(space_statement, spaces, maps, MoreArgs = list(settings))
    fail(
      "the maps come from different spaces, so choose one for all, or report on them one at a time: ",
      paste(statements, collapse = " ")
    )
  }
  space <- spaces[[1]]
  space$doubt <- unlist(lapply(spaces, `[[`, "doubt"))[1]
  space
}

# `first` and `second` name two ways to choose a space, of which one would go unheeded.
refuse_both <- function(given, first, second) {
  if (any(first %in% given) && any(second %in% given)) {
    both <- c(intersect(first, given)[1], intersect(second, given)[1])
    fail("give ", both[1], " or ", both[2], ", not both", kind = "option")
  }
}

# The object itself gives what these would.
refuse_table_settings <- function(settings) {
  renamed <- c(slot = "layer", exprs_values = "assay.type")
  for (old in intersect(names(settings), names(renamed))) {
    fail("there is no argument '", old, "'; it is called ", renamed[[old]], kind = "option")
  }
  taken <- c("labels", "features", "text", "columns", "ignore", "match_by", "mended_from", "check", "keep_model")
  given <- intersect(names(settings), taken)
  if (length(given) > 0) {
    fail(
      "there is no argument '", given[1], "' for cells; group.by names their labels, and the ",
      "help page says how to choose their space",
      kind = "option"
    )
  }
}

check_cells <- function(space, map, labels, genes, settings) {
  refuse_table_settings(settings)
  statement <- announce(space, names(map), settings)
  found <- check_named(space$rows, map, labels, genes, NULL, settings_in(space, settings))
  found$space <- statement
  found
}

mend_cells <- function(space, map, settings) {
  refuse_table_settings(settings)
  announce(space, names(map), settings)
  mend_named(space$rows, map, settings_in(space, settings))
}

# `records` has each map's record, or NULL.
report_cells <- function(spaces, maps, records, labels, genes, file, settings) {
  refuse_table_settings(settings)
  space <- shared_space(spaces, names(maps), settings)
  announce(space, names(maps), settings)
  sources <- unlist(stats::setNames(lapply(records, `[[`, "mended_from"), names(maps)))
  sources <- sources[sources %in% names(maps)]
  request <- list(space$rows, maps,
    file = file, labels = labels, features = genes,
    mended_from = if (length(sources) > 0) sources
  )
  do.call(map_report.default, c(request, settings_in(space, settings)))
}

embed_cells <- function(space, method, settings, keep_model = FALSE) {
  refuse_table_settings(settings)
  do.call(truemap, c(list(space$rows, method, check = FALSE, keep_model = keep_model), settings))
}
