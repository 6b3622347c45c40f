\name{truemap_options}
\alias{truemap_options}
\alias{truemap_methods}
\title{The Methods and Their Options}
\description{
These list the library's methods, and the options that other functions take in \code{\dots}. An
option that the method does not use is an error.
}
\usage{
truemap_methods()

truemap_options()
}
\value{
A data frame. That of the options says for each whether it is one \code{of} the data, the map or the
check, which \code{methods} use it (all, where that is empty), and its default.
}
\section{Measuring the data}{
\describe{
  \item{\code{metric}}{\code{"euclidean"} (the default), \code{"manhattan"}, \code{"cosine"},
    \code{"correlation"}, \code{"jaccard"}, \code{"hamming"} or \code{"bray-curtis"}.
    \code{"precomputed"} takes a square matrix as distances.}
  \item{\code{standardize}}{\code{TRUE} gives each column the same spread.}
  \item{\code{pca}}{Reduces the rows to so many principal components first.}
  \item{\code{geodesic}}{Measures along paths through so many neighbours of each point, or through
    the usual number if it is \code{TRUE}.}
}
}
\section{Reading tables}{
\describe{
  \item{\code{columns}, \code{ignore}}{The columns to map, or to leave out, by name or position.}
  \item{\code{missing}}{By default an \code{NA} is an \code{"error"}. \code{"mean"} fills in the
    column's mean. \code{"drop"} leaves the row out and, like \code{na.exclude}, gives it \code{NA}
    in the results. In a \code{dist}, \code{NA} is an unknown distance, and needs no option.}
  \item{\code{match_by}}{Maps, labels and features are matched to the data by row name where both
    have names, and else by position. Where row names are only numbers in another order, either may
    be meant, and you are asked to pass \code{"name"} or \code{"position"}.}
}
}
\section{Making the map}{
\describe{
  \item{\code{dimensions}}{The number of axes.}
  \item{\code{tradeoff}}{From 0, which fights false neighbours, to 1, which fights tears.}
  \item{\code{anchor}}{From 0 to 1: how firmly \code{"multiscale"} holds the overall layout.}
  \item{\code{neighbors}, \code{radius}, \code{weight}, \code{locality}, \code{engine}}{For the stress
    methods: how far distances are kept, and whether all pairs are weighed. \code{neighbors} also
    sets the neighbour graph of the manifold methods.}
  \item{\code{patches}, \code{patch_size}, \code{overlap}}{For \code{"patch-mds"}.}
  \item{\code{landmarks}, \code{bandwidth}, \code{density_normalization}, \code{diffusion_time},
    \code{grid}}{For the other methods, as \code{truemap_options()} says.}
}
}
\section{Checking the map}{
\describe{
  \item{\code{k}}{How many neighbours each point is judged by.}
  \item{\code{sample}}{How many points are scored exactly: \code{"all"}, a count or \code{"auto"}.
    With fewer than all, the scores are estimates, and are marked so.}
  \item{\code{sigma}, \code{scale}}{The radius within which errors of distance are summed, and what
    the map's distances are multiplied by first.}
  \item{\code{findings}}{\code{FALSE} gives the scores alone.}
}
}
\section{Running}{
\describe{
  \item{\code{threads}}{How many threads to use. It never changes a result.}
  \item{\code{verbose}}{Whether a long call shows its progress.}
}
}
\examples{
truemap_methods()[c("method", "options")]
subset(truemap_options(), of == "check", c(option, help))
}
