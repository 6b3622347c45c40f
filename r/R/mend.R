# Mending a map.

mend_map <- function(x, map, ...) {
  UseMethod("mend_map")
}

mend_map.default <- function(x, map, ..., seed = 0) {
  mend_named(x, list(map = map), list(..., seed = seed))
}

mend_named <- function(x, maps, settings) {
  request <- request_for(x, maps)
  answer <- native("mend", request, with_measure_of(maps, x, settings))
  tell(answer$summary)
  mended <- named_map(answer$map, x, request$data)
  if (length(answer$given_axes) > 0) {
    colnames(mended) <- answer$given_axes
  }
  mended
}
