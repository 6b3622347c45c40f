# The offline HTML page.

map_report <- function(x, maps, ...) {
  UseMethod("map_report")
}

map_report.default <- function(x, maps, file = NULL, ..., labels = NULL, features = NULL,
                               text = NULL, mended_from = NULL, seed = 0) {
  maps <- named_maps(maps)
  request <- request_for(x, maps, labels, features, text)
  if (!is.null(file)) {
    request$file <- as_path(file)
  }
  if (!is.null(mended_from)) {
    if (is.null(names(mended_from)) || !all(c(names(mended_from), mended_from) %in% names(maps))) {
      fail("mended_from must name maps, as in c(Mended = \"UMAP\")", kind = "option")
    }
    request$mended_from <- as.character(mended_from[names(maps)])
  }
  html <- native("report", request, with_measure_of(maps, x, list(..., seed = seed)))$html
  report <- structure(list(html = html, file = request[["file"]]), class = "truemap_report")
  if (is.null(file)) report else invisible(report)
}

# What cmdscale, isoMDS and uwot give may be a plain list, like a list of maps.
is_one_result <- function(maps) {
  !is.null(coordinates_in(maps)) && any(vapply(maps, function(part) !is.list(part) && length(part) < 3, NA))
}

named_maps <- function(maps) {
  if (!identical(class(maps), "list") || is_one_result(maps)) {
    maps <- list(maps)
  }
  if (length(maps) == 0) {
    fail("maps must hold at least one map")
  }
  usual <- if (length(maps) == 1) "map" else paste("map", seq_along(maps))
  is_fit <- vapply(maps, inherits, NA, "truemap")
  usual[is_fit] <- vapply(maps[is_fit], `[[`, "", "method")
  given <- if (is.null(names(maps))) character(length(maps)) else names(maps)
  stats::setNames(maps, make.unique(ifelse(is.na(given) | given == "", usual, given), " "))
}

print.truemap_report <- function(x, ..., view = interactive()) {
  if (!view) {
    size <- nchar(x$html, "bytes") / 1e6
    place <- if (is.null(x$file)) "; pass file to keep it" else paste(", in", x$file)
    cat(sprintf("A truemap report of %.1f MB%s.\n", size, place))
    return(invisible(x))
  }
  # RStudio's viewer shows only files in the session's temporary folder.
  page <- tempfile("truemap-", fileext = ".html")
  writeLines(x$html, page, useBytes = TRUE)
  getOption("viewer", utils::browseURL)(page)
  invisible(x)
}

knit_print.truemap_report <- function(x, ..., options = list()) { # nolint: object_name_linter.
  if (!knitr::is_html_output(excludes = c("gfm", "epub"))) {
    return(knitr::asis_output("*A truemap report is interactive, and shows in HTML output only.*"))
  }
  # On one line, so that nothing in the page can end the block of raw HTML.
  entities <- c("&" = "&amp;", "\"" = "&quot;", "<" = "&lt;", ">" = "&gt;", "\n" = "&#10;", "`" = "&#96;")
  page <- x$html
  for (character in names(entities)) {
    page <- gsub(character, entities[[character]], page, fixed = TRUE)
  }
  height <- if (is.null(options[["out.height"]])) 820 else options[["out.height"]]
  # A frame keeps the page's styles and the document's apart.
  knitr::raw_html(paste0(
    "<iframe title=\"truemap report\" width=\"100%\" height=\"", height,
    "\" style=\"border:0\" srcdoc=\"", page, "\"></iframe>"
  ))
}
