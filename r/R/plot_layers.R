# What is drawn over a map's points: the names of groups, and the findings.

most_named_groups <- 30

short_names <- function(names) {
  native("short_names", list(names = paste0(names, recycle0 = TRUE)))$names
}

# A few named rows, such as cities or sites, are labelled where no groups are.
row_names_layer <- function(x, points) {
  names <- rownames(x$embedding)
  if (is.null(names) || length(names) > most_named_groups || isTRUE(nzchar(x[["grouped_by"]]))) {
    return(NULL)
  }
  points$name <- short_names(names)
  ggplot2::geom_text(ggplot2::aes(label = .data$name), points, size = 2.8, vjust = -0.9, na.rm = TRUE)
}

group_names <- function(points) {
  if (is.null(points$group)) {
    return(NULL)
  }
  points <- points[!is.na(points$x), ]
  groups <- split(points, points$group, drop = TRUE)
  if (length(groups) == 0 || length(groups) > most_named_groups) {
    return(NULL)
  }
  side <- max(diff(range(points$x)), diff(range(points$y)))
  places <- do.call(rbind, lapply(groups, name_place, side))
  places$name <- short_names(names(groups))
  # Names near a side run inwards, and so stay in the plot.
  places$hjust <- ifelse(nchar(places$name) > 8, (places$x - min(points$x)) / diff(range(points$x)), 0.5)
  ggplot2::geom_label(
    ggplot2::aes(label = .data$name, hjust = .data$hjust, vjust = .data$vjust), places,
    size = 3, alpha = 0.7, label.padding = ggplot2::unit(0.12, "lines"), show.legend = FALSE
  )
}

# On the member nearest to the group's median, and so never in empty space. A name would hide a small
# group or one of a few points, and goes above it.
name_place <- function(members, side) {
  from <- function(x, y) sqrt((members$x - x)^2 + (members$y - y)^2)
  place <- members[which.min(from(stats::median(members$x), stats::median(members$y))), ]
  radius <- 1.7 * stats::median(from(place$x, place$y))
  is_small <- radius < 0.08 * side
  place$y <- place$y + if (is_small) radius else 0
  place$vjust <- if (is_small || nrow(members) <= 20) -0.4 else 0.5
  place
}

finding_layers <- function(found, points, color) {
  joins <- do.call(rbind, as.list(found[["findings"]]$joins))
  marked <- unlist(found[["findings"]]$marked)
  list(
    if (NROW(joins) > 0) {
      ends <- cbind(points[joins[, 1], ], to = points[joins[, 2], ])
      ggplot2::geom_segment(
        ggplot2::aes(xend = .data$to.x, yend = .data$to.y, linetype = "Belong together"), ends,
        color = color
      )
    },
    if (length(marked) > 0) {
      ggplot2::geom_point(
        ggplot2::aes(alpha = "Hidden cluster"), points[marked, ],
        shape = 1, size = 2.5, color = color
      )
    },
    if (length(marked) > 0) ggplot2::scale_alpha_manual(NULL, values = 1),
    if (NROW(joins) > 0) ggplot2::scale_linetype_manual(NULL, values = "solid")
  )
}
