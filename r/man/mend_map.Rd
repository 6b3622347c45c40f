\name{mend_map}
\alias{mend_map}
\alias{mend_map.default}
\title{Mend a Map}
\description{
Moves a map's points to where they have fewer false neighbours and tears, and keeps its look. The
mean of its trustworthiness and continuity never falls.
}
\usage{
mend_map(x, map, ...)

\method{mend_map}{default}(x, map, ..., seed = 0)
}
\arguments{
  \item{x, map}{As in \code{\link{check_map}}.}
  \item{\dots}{\code{tradeoff}, and the options of the data and the check. See
    \code{\link{truemap_options}}.}
  \item{seed}{As in \code{\link{truemap}}.}
}
\value{
A matrix in the frame and the units of \code{map}, with its rows in the order of \code{x}.
}
\examples{
\dontshow{earlier <- options(truemap.threads = 2)}
map <- prcomp(iris[1:4])$x[, 1:2]
mended <- mend_map(iris, map)
check_map(iris, map)$neighbors_kept
check_map(iris, mended)$neighbors_kept
\dontshow{options(earlier)}
}
