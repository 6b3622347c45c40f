\name{truemap-SingleCellExperiment}
\alias{runTruemap}
\alias{check_map.SingleCellExperiment}
\alias{mend_map.SingleCellExperiment}
\alias{map_report.SingleCellExperiment}
\title{Make, Check and Mend the Maps of a SingleCellExperiment}
\description{
\code{runTruemap} adds a map as scater's \code{runUMAP} does. The other three judge a map against the
space that it was made from, and say which they took.
}
\usage{
runTruemap(x, method = NULL, ..., dimred = NULL, n_dimred = NULL,
           assay.type = "logcounts", ntop = 500, subset_row = NULL,
           ncomponents = NULL, altexp = NULL, name = "truemap")

\method{check_map}{SingleCellExperiment}(x, map = "UMAP", group.by = NULL, ..., dimred = NULL,
          n_dimred = NULL, assay.type = NULL, ntop = NULL, subset_row = NULL,
          altexp = NULL)

\method{mend_map}{SingleCellExperiment}(x, map = "UMAP", ..., dimred = NULL, n_dimred = NULL,
         assay.type = NULL, ntop = NULL, subset_row = NULL, altexp = NULL,
         name = paste0(map, "_mended"))

\method{map_report}{SingleCellExperiment}(x, maps = "UMAP", file = NULL, group.by = NULL, ...,
           dimred = NULL, n_dimred = NULL, assay.type = NULL, ntop = NULL,
           subset_row = NULL, altexp = NULL)
}
\arguments{
  \item{x}{A SingleCellExperiment.}
  \item{map, maps}{The names of the reduced dimensions to judge, such as \code{"UMAP"}.}
  \item{method}{As in \code{\link{truemap}}. For cells, take \code{"multiscale"}.}
  \item{dimred, n_dimred}{The reduced dimensions to map or to judge against, and how many or which of
    their columns.}
  \item{assay.type, ntop, subset_row}{Without \code{dimred}: the assay, and how many of its most
    variable genes, or which genes.}
  \item{altexp}{The alternative experiment that holds those.}
  \item{group.by}{Columns of \code{colData}. The default is \code{colLabels}.}
  \item{\dots}{The \link[=truemap_options]{options} for measuring, making and checking, such as
    \code{metric} and \code{pca}.}
  \item{ncomponents}{scater's name for \code{dimensions}.}
  \item{name}{The name of the new reduced dimensions.}
  \item{file}{Where to write the page.}
}
\details{
The maps of this package carry a record of their space, and warn where it has changed since. scater's do not, and are judged against
\code{"PCA"}, or else against the 500 most variable genes, with a warning until you pass the space
yourself. What you pass replaces that part of a record. Groups are described by the genes of \code{logcounts}, if that is a matrix in memory.
}
\value{
\code{runTruemap} and \code{mend_map} return the object with new reduced dimensions. \code{check_map}
returns its usual result, whose \code{space} says what the map was judged against.
}
\examples{
\dontshow{earlier <- options(truemap.threads = 2)}
if (requireNamespace("SingleCellExperiment", quietly = TRUE)) {
  sce <- SingleCellExperiment::SingleCellExperiment(
    list(logcounts = t(iris[1:4])),
    colData = iris["Species"]
  )
  sce <- runTruemap(sce, "multiscale")
  check_map(sce, "truemap", group.by = "Species")
}
\dontshow{options(earlier)}
}
