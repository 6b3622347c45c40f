\name{truemap}
\alias{truemap}
\alias{as.data.frame.truemap}
\alias{as.matrix.truemap}
\alias{summary.truemap}
\alias{print.truemap}
\title{Make a Map}
\description{
Makes a map of the rows of \code{x}, and checks it as \code{\link{check_map}} does.
}
\usage{
truemap(x, method = NULL, ..., labels = NULL, features = NULL, init = NULL,
        check = TRUE, keep_model = TRUE, seed = 0)

\method{as.matrix}{truemap}(x, ...)

\method{as.data.frame}{truemap}(x, ...)

\method{print}{truemap}(x, ...)

\method{summary}{truemap}(object, ...)
}
\arguments{
  \item{x}{A matrix, a data frame, a sparse matrix or a \code{dist}, with a row for each point. In a
    data frame, the numbers are mapped, factors and text become labels, and a column such as
    \code{id} names the rows. For the methods, a fit.}
  \item{object}{A fit.}
  \item{method}{One of \code{\link{truemap_methods}()}. The default, \code{"local-mds"}, keeps
    distances. \code{"multiscale"} keeps neighbours best, and is the one to take in place of UMAP or
    t-SNE.}
  \item{\dots}{Further options, such as \code{dimensions}, \code{tradeoff}, \code{metric},
    \code{standardize} and \code{missing}. See \code{\link{truemap_options}}. Unlike in
    \code{cmdscale}, \code{k} is the number of neighbours that the check goes by.}
  \item{labels, features}{For the check, as in \code{\link{check_map}}.}
  \item{init}{A map to start from.}
  \item{check}{Whether to check the map. For many rows, that can double the time.}
  \item{keep_model}{Whether to keep what \code{\link[=predict.truemap]{predict}} needs, which
    includes a copy of the rows.}
  \item{seed}{The same seed gives the same map on any number of threads, whatever \code{set.seed}
    did. \code{NULL} draws one from R's random numbers.}
}
\value{
A list of class \code{truemap}, which \code{saveRDS} saves whole.
\item{embedding}{The map: a matrix with a row for each row of \code{x}.}
\item{method, summary}{The method's name, and a sentence on how it ran.}
\item{measure, columns}{The options by which the data was measured, and the names of its mapped columns.}
\item{check}{The result of \code{\link{check_map}}, or \code{NULL}.}
\item{notes}{The notes that were raised as warnings.}
\item{model}{The bytes of the model, or \code{NULL}.}
}
\seealso{\code{\link{plot.truemap}}, \code{\link{RunTruemap}}, \code{\link{runTruemap}}}
\examples{
\dontshow{earlier <- options(truemap.threads = 2)}
fit <- truemap(iris, "multiscale")
fit
head(fit$embedding)

cities <- truemap(eurodist, "sammon", k = 5)
plot(cities$embedding, type = "n", asp = 1)
text(cities$embedding, rownames(cities$embedding))
\dontshow{options(earlier)}
}
