\name{explain_rows}
\alias{explain_rows}
\title{Find What Sets Some Rows Apart}
\description{
Ranks the columns of \code{x}, or the words of texts, by how well they tell some rows from others.
}
\usage{
explain_rows(x, rows, against = NULL, ...)
}
\arguments{
  \item{x}{A matrix, a data frame, a sparse matrix or a vector of texts. \code{NA} is passed over.}
  \item{rows}{Positions, row names, or a logical vector in which \code{NA} counts as \code{FALSE}.
    A vector that has the rows' names is matched by them. Comparing a factor drops its names, so
    \code{found$island_of == 1} needs \code{x} in the order in which it was checked.}
  \item{against}{The rows to set them against. The default is all others.}
  \item{\dots}{\code{columns}, \code{ignore}, \code{threads} and \code{verbose}.}
}
\value{
A data frame of \code{feature}, \code{auc}, \code{mean_inside} and \code{mean_outside}, with the
strongest first. \code{auc} is the chance that a row inside has a higher value than one outside.
}
\examples{
\dontshow{earlier <- options(truemap.threads = 2)}
found <- truemap(iris)$check
explain_rows(iris, found$island_of == 1)
\dontshow{options(earlier)}
}
