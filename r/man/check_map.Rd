\name{check_map}
\alias{check_map}
\alias{check_map.default}
\alias{as.data.frame.truemap_check}
\alias{print.truemap_check}
\alias{summary.truemap_check}
\title{Find Where a Map Lies}
\description{
Says which islands, gaps, contacts, distances and sizes of a map are real, and scores each point.
The map may come from any program.
}
\usage{
check_map(x, map, ...)

\method{check_map}{default}(x, map, labels = NULL, ..., features = NULL, text = NULL, seed = 0)

\method{print}{truemap_check}(x, ...)

\method{summary}{truemap_check}(object, ...)

\method{as.data.frame}{truemap_check}(x, row.names = NULL, optional = FALSE, ...)
}
\arguments{
  \item{x}{The data that the map was made from, as in \code{\link{truemap}}, or a
    \link[=RunTruemap]{Seurat} or \link[=runTruemap]{SingleCellExperiment} object. For the other
    methods, a result.}
  \item{map}{A matrix or a data frame with a row for each row of \code{x}, or a result of
    \code{\link{truemap}}, \code{cmdscale}, \code{isoMDS}, \code{metaMDS}, \code{Rtsne} or \code{umap}.
    Of \code{prcomp} and \code{wcmdscale}, the first two axes are taken. A result of \code{truemap} or
    \code{prcomp} is judged on the columns that it mapped, as it measured them.}
  \item{labels}{A vector or factor, a data frame, or names of columns of \code{x}. The findings are
    about the groups of the first column that has any, or else about the map's islands.}
  \item{\dots}{Further options, such as \code{metric}, \code{standardize} and \code{k}. See
    \code{\link{truemap_options}}. Measure the data as the map's maker did.}
  \item{features}{The table to describe groups by, where \code{x} holds only components.}
  \item{text}{A text for each row, or the name of such a column, whose words describe the groups.}
  \item{seed}{For the samples that estimates are taken from.}
  \item{object}{A result.}
  \item{row.names, optional}{As in \code{\link{as.data.frame}}. The second is not used.}
}
\value{
A list of class \code{truemap_check}. \code{print} gives its verdict, \code{summary} every finding and
score, and \code{as.data.frame} a row for each point. Rows count from 1. Islands and clusters are
named \code{0}, \code{1} and so on from the largest, as the sentences name them.
\item{verdict}{What can and cannot be read from the map, in words.}
\item{read}{Which columns of \code{x} were taken as what.}
\item{trustworthiness, continuity}{1 where there are no false neighbours, and no tears.}
\item{neighbors_kept, r_nx}{The share of each point's \code{k} nearest that the map keeps, and the
  same on a scale where a random map gets 0.}
\item{distance_spearman, median_stretch}{The rank correlation and the median ratio of distances in
  the map and the data. They are estimates where \code{sampled_pairs} is above 0.}
\item{false_neighbor_stress, tear_stress, sammon_stress}{Squared errors of distance. The first two
  are summed within \code{sigma}, after the map is multiplied by \code{scale}.}
\item{estimated, sampled_points, intervals}{Whether the scores are estimates, from how many points,
  and their 95\% intervals.}
\item{embedding, points, labels}{The map, each point's scores and its labels, in the data's order.}
\item{findings}{A data frame, with the most important finding first. It has its \code{kind} and
  \code{text}, whether it is a \code{fault}, the \code{subjects} and \code{rows} that it is about, its
  \code{evidence}, and the \code{joins} and \code{marked} rows that the plot draws.}
\item{island_of, cluster_of}{Factors with each row's island in the map, and its cluster in the data.
  A stray point has \code{NA}.}
\item{islands, clusters}{The islands' sizes and places, and the number of clusters.}
\item{gaps}{Pairs of islands, with the \code{verdict} \code{"real"}, \code{"false"} or
  \code{"unclear"}, and its evidence.}
\item{grouped_by, groups, group_distances}{The label column, each group's pieces and spread, and the
  distances between groups in the data and in the map.}
\item{label_doubts}{The rows whose nearest in the data have another label.}
\item{notes}{The notes that were raised as warnings.}
}
\seealso{\code{\link{plot.truemap_check}}, \code{\link{explain_rows}}, \code{\link{map_report}}}
\examples{
\dontshow{earlier <- options(truemap.threads = 2)}
found <- check_map(iris, prcomp(iris[1:4])$x[, 1:2])
found
found$gaps
head(as.data.frame(found))
\dontshow{options(earlier)}
}
