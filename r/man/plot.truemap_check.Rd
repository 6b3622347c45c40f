\name{plot.truemap_check}
\alias{plot.truemap_check}
\alias{plot.truemap}
\title{Plot a Map and Its Faults}
\description{
By default, a white point is faithful, a purple one has false neighbours, a green one is torn from
its true neighbours, and a black one has both faults. Both axes have the same scale.
}
\usage{
\method{plot}{truemap_check}(x, color = colour, ..., findings = TRUE, fault_range = NULL,
     size = NULL, colour = NULL)

\method{plot}{truemap}(x, ...)
}
\arguments{
  \item{x}{A result of \code{\link{check_map}} or \code{\link{truemap}}.}
  \item{color, colour}{What to colour by instead: the name of a label, \code{"island"},
    \code{"cluster"}, a score such as \code{"continuity"}, or a value for each row.}
  \item{\dots}{For a fit, the other arguments here.}
  \item{findings}{Whether to join islands that belong together, and to ring hidden clusters.}
  \item{fault_range}{How far below 1 a score is when its colour is full. Give two maps the same
    range to compare them. The default is 0.1, unless that would make much of the map dark.}
  \item{size}{The size of the points.}
}
\value{A ggplot.}
\examples{
\dontshow{earlier <- options(truemap.threads = 2)}
if (requireNamespace("ggplot2", quietly = TRUE)) {
  fit <- truemap(iris)
  print(plot(fit))
  print(plot(fit, "Species"))
}
\dontshow{options(earlier)}
}
