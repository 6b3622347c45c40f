\name{map_report}
\alias{map_report}
\alias{map_report.default}
\alias{print.truemap_report}
\title{Show Maps in an Interactive Page}
\description{
Makes one HTML page that needs no other file and no network. Printing the report opens it in the
viewer or the browser, and in R Markdown it becomes part of the document, \code{out.height} high.
Inside a loop, call \code{cat(knitr::knit_print(report))} in a chunk with \code{results = "asis"}.
}
\usage{
map_report(x, maps, ...)

\method{map_report}{default}(x, maps, file = NULL, ..., labels = NULL, features = NULL,
           text = NULL, mended_from = NULL, seed = 0)

\method{print}{truemap_report}(x, ..., view = interactive())
}
\arguments{
  \item{x, labels, features, text, seed}{As in \code{\link{check_map}}.}
  \item{maps}{A map, or a named list of maps.}
  \item{file}{Where to write the page, whole or not at all.}
  \item{\dots}{\code{title}, \code{embed_data}, and the options of the data and the check. The page
    holds the data unless \code{embed_data} is \code{FALSE}, so mind whom you send it to.}
  \item{mended_from}{Which map was mended from which, as in \code{c(Mended = "UMAP")}. Arrows then
    show the far moves.}
  \item{view}{Whether to open the page, or only to tell its size.}
}
\value{
A list of class \code{truemap_report}, with the page as \code{html}. With \code{file}, it is invisible.
}
\examples{
\dontshow{earlier <- options(truemap.threads = 2)}
maps <- list(PCA = prcomp(iris[1:4])$x[, 1:2], Multiscale = truemap(iris, "multiscale"))
map_report(iris, maps, file = tempfile(fileext = ".html"), title = "Irises")
\dontshow{options(earlier)}
}
