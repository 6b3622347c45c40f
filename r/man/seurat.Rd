\name{RunTruemap}
\alias{RunTruemap}
\alias{RunTruemap.Seurat}
\alias{check_map.Seurat}
\alias{mend_map.Seurat}
\alias{map_report.Seurat}
\title{Make, Check and Mend the Maps of a Seurat Object}
\description{
\code{RunTruemap} adds a map as \code{RunUMAP} does. The other three judge a map against the space
that it was made from, and say which they took.
}
\usage{
RunTruemap(object, ...)

\method{RunTruemap}{Seurat}(object, dims = NULL, reduction = "pca", features = NULL,
           assay = NULL, layer = "data", method = NULL, ..., n.components = NULL,
           return.model = FALSE, seed.use = 0, reduction.name = "truemap",
           reduction.key = NULL)

\method{check_map}{Seurat}(x, map = "umap", group.by = NULL, ..., reduction = NULL, dims = NULL,
          features = NULL, assay = NULL, layer = NULL)

\method{mend_map}{Seurat}(x, map = "umap", ..., reduction = NULL, dims = NULL, features = NULL,
         assay = NULL, layer = NULL, reduction.name = paste0(map, "_mended"),
         reduction.key = NULL)

\method{map_report}{Seurat}(x, maps = "umap", file = NULL, group.by = NULL, ..., reduction = NULL,
           dims = NULL, features = NULL, assay = NULL, layer = NULL)
}
\arguments{
  \item{object, x}{An object of Seurat 4 or 5.}
  \item{map, maps}{The names of the reductions to judge, such as \code{"umap"}.}
  \item{reduction, dims}{The reduction to map or to judge against, and which of its dimensions.}
  \item{features, assay, layer}{The genes to take instead. Seurat 4 calls a layer a slot.}
  \item{method}{As in \code{\link{truemap}}. For cells, take \code{"multiscale"}.}
  \item{group.by}{Columns of the metadata. The default is the active identity.}
  \item{\dots}{The \link[=truemap_options]{options} for measuring, making and checking, such as
    \code{metric}. \code{init} may name a reduction.}
  \item{n.components, seed.use}{Seurat's names for \code{dimensions} and \code{seed}.}
  \item{return.model}{Whether to keep the fit, for \code{predict}, as
    \code{Misc(object[["truemap"]], "model")}. New cells need the same \code{dims}.}
  \item{reduction.name, reduction.key}{The name of the new reduction, and the prefix of its axes,
    which by default follows from the name.}
  \item{file}{Where to write the page.}
}
\details{
The reduction, the dimensions and the metric of a map are read from the object's command log, for
\code{RunUMAP} (whose default metric is cosine), \code{RunTSNE} and \code{RunPCA}. A UMAP of a graph
gets the space of \code{FindNeighbors}. The maps of this package carry their own record. What you
pass replaces that part of the record.

Where the log does not have the map, all of \code{"pca"} is taken, with a warning. That happens for an
imported map, for one of several modalities, and for the earlier of two runs on one reduction. You are
also warned where the space was computed anew after the map, and where the map follows the reduction
of a later run more closely than its own. For Seurat's own maps, a reduction that was replaced by
hand, or by a run that the log has since lost, cannot always be noticed.

Groups are described by the genes of the \code{data} layer, if that is one matrix in memory.
}
\value{
\code{RunTruemap} and \code{mend_map} return the object with a new reduction. \code{check_map} returns
its usual result, whose \code{space} says what the map was judged against.
}
\examples{
\dontshow{earlier <- options(truemap.threads = 2)}
if (requireNamespace("SeuratObject", quietly = TRUE)) {
  cells <- RunTruemap(SeuratObject::pbmc_small, dims = 1:10, method = "multiscale")
  found <- check_map(cells, "truemap", group.by = "groups")
  cells <- SeuratObject::AddMetaData(cells, found$points)
}
\dontshow{options(earlier)}
}
