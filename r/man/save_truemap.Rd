\name{save_truemap}
\alias{save_truemap}
\alias{load_truemap}
\title{Share a Model With the Command and Python}
\description{
These write and read the model file that the \command{truemap} command and the Python package use.
Within R, \code{saveRDS} is enough, and also keeps the check.
}
\usage{
save_truemap(fit, file)

load_truemap(file)
}
\arguments{
  \item{fit}{A fit of \code{\link{truemap}}.}
  \item{file}{A path. The file is written whole or not at all.}
}
\value{
The fit. A loaded one has no \code{check}, and lacks the rows that were dropped.
}
\examples{
\dontshow{earlier <- options(truemap.threads = 2)}
file <- tempfile(fileext = ".truemap")
save_truemap(truemap(iris), file)
predict(load_truemap(file), iris[1:3, ])
\dontshow{options(earlier)}
}
