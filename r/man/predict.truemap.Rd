\name{predict.truemap}
\alias{predict.truemap}
\title{Place New Rows on a Map}
\description{
Places new rows on a map that stays as it is. A fitted row gets its own position.
}
\usage{
\method{predict}{truemap}(object, newdata, ..., scores = FALSE)
}
\arguments{
  \item{object}{A fit of \code{\link{truemap}}.}
  \item{newdata}{The new rows, whose columns are matched by name. For a fit of a \code{dist}, a
    matrix of their distances to the fitted rows.}
  \item{\dots}{\code{missing}, \code{columns}, \code{ignore}, \code{k}, \code{threads} and
    \code{verbose}. See \code{\link{truemap_options}}.}
  \item{scores}{Whether to say how well each row fits.}
}
\value{
A matrix of positions. With \code{scores}, a data frame that also has these columns.
\item{trustworthiness, continuity}{The point's scores if it alone were added to the map.}
\item{nearest, remoteness}{The nearest fitted row, and how far off that is. At 1, it is as far as
  the nearest rows of the remotest 1\% of the fitted ones.}
\item{familiarity, unfamiliar}{The share of fitted rows that are at least as remote, and whether that
  is below 0.01. The position of an unfamiliar row means little.}
}
\examples{
\dontshow{earlier <- options(truemap.threads = 2)}
is_new <- seq_len(150) \%\% 30 == 0
fit <- truemap(iris[!is_new, ])
predict(fit, iris[is_new, ], scores = TRUE)
\dontshow{options(earlier)}
}
