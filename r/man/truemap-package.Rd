\name{truemap-package}
\alias{truemap-package}
\docType{package}
\title{Maps of High-Dimensional Data, and Where Any Map Lies}
\description{
Every two-dimensional map lies in two ways. \emph{False neighbours} are close in the map and far in
the data, and \emph{tears} are the reverse. \code{\link{truemap}} makes a map that avoids both,
\code{\link{check_map}} says what is real in any map, \code{\link{mend_map}} lessens a map's faults,
and \code{\link{map_report}} shows all this in one HTML page. \code{vignette("truemap")} gives a tour.
}
\section{Conditions}{
A note on the data or on a run is a warning of class \code{truemap_note}, which
\code{suppressWarnings(classes = "truemap_note")} silences. What was done is told by a message of
class \code{truemap_message}. An error has the class \code{truemap_error}, and one of
\code{truemap_input_error}, \code{truemap_option_error} and \code{truemap_run_error}.

Ctrl-C stops any call. No threads or native objects outlive a call, so results can be saved with
\code{saveRDS}, and the package can be used in \code{parallel::mclapply}.
}
\section{Options}{
\describe{
  \item{\code{truemap.threads}}{The default of \code{threads}. Unset, all processors are used.}
  \item{\code{truemap.verbose}}{The default of \code{verbose}. Unset, it is \code{interactive()}.}
}
}
\keyword{package}
