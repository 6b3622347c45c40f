# Maps as ggplot2 plots.

utils::globalVariables(".data")

plot.truemap <- function(x, ...) {
  plot.truemap_check(if (is.null(x$check)) x else x$check, ...)
}

plot.truemap_check <- function(x, color = colour, ..., findings = TRUE, fault_range = NULL,
                               size = NULL, colour = NULL) {
  need("ggplot2", "to plot a map")
  if (...length() > 0) {
    fail("plot() takes only color, findings, fault_range and size; add to the plot with +",
      kind = "option"
    )
  }
  points <- plotted_points(x$embedding)
  if (is.null(size)) {
    size <- min(2.5, max(0.3, 70 / sqrt(nrow(points))))
  }
  colors <- fault_colors(x, fault_range)
  figure <- if (is.null(color) && inherits(x, "truemap_check")) {
    fault_figure(x, points, colors, size)
  } else {
    colored_figure(points, if (!is.null(color)) coloring_of(x, color), size)
  }
  figure + list(row_names_layer(x, points), if (isTRUE(findings)) finding_layers(x, points, colors$marks), map_frame(x))
}

# A map of one axis is spread upwards by the golden ratio, which leaves R's random numbers alone.
plotted_points <- function(map) {
  spread <- (seq_len(nrow(map)) * 0.618034) %% 1 * diff(range(map, na.rm = TRUE)) / 3
  data.frame(x = unname(map[, 1]), y = if (ncol(map) > 1) unname(map[, 2]) else spread)
}

fault_colors <- function(found, fault_range) {
  if (is.null(fault_range)) {
    fault_range <- found[["display"]]$fault_range
  }
  scores <- lapply(found[["points"]][c("trustworthiness", "continuity")], function(score) {
    replace(score, is.na(score), 1)
  })
  c(native("colors", scores, list(fault_range = fault_range)), list(range = fault_range))
}

fault_figure <- function(found, points, colors, size) {
  points$fill <- colors$points
  points$group <- if (isTRUE(nzchar(found[["grouped_by"]]))) found$labels[[found$grouped_by]]
  worst_last <- order(-pmin(found$points$trustworthiness, found$points$continuity), na.last = NA)
  is_widened <- colors$range > colors$usual_range
  kinds <- c(if (is_widened) "Least misleading" else "Faithful", "False neighbours", "Torn", "Both")
  key <- data.frame(x = NA_real_, y = NA_real_, fill = colors$corners)
  caption <- if (colors$range != colors$usual_range) {
    sprintf("Colour is full at a score of %.3g, not %g.", 1 - colors$range, 1 - colors$usual_range)
  }
  map_figure(points[worst_last, ]) +
    ggplot2::geom_point(
      ggplot2::aes(fill = .data$fill),
      shape = 21, size = size, stroke = if (size > 1) 0.15 else 0, color = "gray60",
      show.legend = FALSE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(fill = .data$fill), key,
      shape = 21, size = 3, na.rm = TRUE, show.legend = c(fill = TRUE)
    ) +
    ggplot2::scale_fill_identity(
      if (found$estimated) "Estimated",
      breaks = colors$corners, labels = kinds, guide = ggplot2::guide_legend(order = 1)
    ) +
    group_names(points) +
    ggplot2::labs(caption = caption) +
    ggplot2::theme(panel.background = ggplot2::element_rect(fill = colors$ground, color = NA))
}

map_figure <- function(points) {
  ggplot2::ggplot(points, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::theme_void() +
    ggplot2::theme(
      plot.background = ggplot2::element_rect(fill = "white", color = NA),
      plot.margin = ggplot2::margin(8, 8, 8, 8),
      plot.subtitle = ggplot2::element_text(margin = ggplot2::margin(4, 0, 6, 0)),
      plot.title.position = "plot"
    )
}

# A name and a value for each row. `color` is a column's name, or the values themselves.
coloring_of <- function(x, color) {
  if (is_string(color)) {
    columns <- if (inherits(x, "truemap_check")) c(x$labels, as.data.frame(x))
    if (is.null(columns)) {
      fail("a fit without a check has no columns, so color needs a value for each row")
    }
    if (!color %in% names(columns)) {
      fail("there is no column '", color, "' for color; the columns are ", toString(names(columns)))
    }
    is_estimate <- x$estimated && color %in% names(x$points)
    return(list(name = paste0(color, if (is_estimate) "\n(estimated)"), values = columns[[color]]))
  }
  row_names <- rownames(x$embedding)
  if (!is.null(names(color)) && !is.null(row_names) && !identical(names(color), row_names)) {
    color <- color[positions_among(row_names, names(color))]
  }
  if (!is.atomic(color) || length(color) != nrow(x$embedding)) {
    fail("color must name a column, or have a value for each of the ", nrow(x$embedding), " rows")
  }
  list(name = NULL, values = unname(color))
}

positions_among <- function(row_names, given) {
  if (anyDuplicated(given) > 0 || !all(row_names %in% given)) {
    fail("the names of color are not those of the rows; unname() it to go by position")
  }
  match(row_names, given)
}

colored_figure <- function(points, coloring, size) {
  if (is.null(coloring)) {
    return(map_figure(points) + ggplot2::geom_point(size = size, stroke = 0, na.rm = TRUE))
  }
  points$value <- coloring$values
  if (inherits(points$value, "difftime")) {
    points$value <- as.double(points$value)
  }
  is_measure <- is.numeric(points$value) || inherits(points$value, c("Date", "POSIXt"))
  if (!is_measure) {
    points$group <- points$value
  }
  has_legend <- is_measure || length(unique(points$value)) <= most_named_groups
  map_figure(points) +
    ggplot2::geom_point(
      ggplot2::aes(color = .data$value),
      size = size, stroke = 0, na.rm = TRUE, show.legend = c(color = has_legend)
    ) +
    list(
      if (is.numeric(points$value)) ggplot2::scale_color_viridis_c(),
      if (!is_measure && has_legend) {
        legend <- ggplot2::guide_legend(order = 1, override.aes = list(size = 3))
        ggplot2::scale_color_discrete(labels = short_names, guide = legend)
      },
      group_names(points)
    ) +
    ggplot2::labs(color = coloring$name)
}

map_frame <- function(x) {
  axes <- ncol(x$embedding)
  scores <- x[["display"]]$score_texts
  subtitle <- c(
    if (!is.null(scores)) {
      sprintf(
        "Trustworthiness %s, continuity %s\nKeeps %s of the %d nearest neighbours",
        scores$trustworthiness, scores$continuity, scores$neighbors_kept, x$k
      )
    },
    if (axes == 1) "One axis, spread upwards",
    if (axes > 2) sprintf("Axes 1 and 2 of %d", axes)
  )
  list(
    ggplot2::coord_equal(clip = "off"),
    ggplot2::labs(
      title = paste(strwrap(x[["display"]]$headline, 44), collapse = "\n"),
      subtitle = paste(subtitle, collapse = "\n")
    )
  )
}
