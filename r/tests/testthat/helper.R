# Groups of noise whose centres are far apart, with named rows and columns.
blobs <- function(each = 40, groups = 3, columns = 5, seed = 1) {
  withr::local_seed(seed)
  group <- rep(seq_len(groups), each = each)
  x <- matrix(rnorm(length(group) * columns), ncol = columns)
  x[cbind(seq_along(group), group)] <- x[cbind(seq_along(group), group)] + 20
  dimnames(x) <- list(paste0("row", seq_along(group)), paste0("v", seq_len(columns)))
  list(x = x, group = factor(letters[group]), map = prcomp(x)$x[, 1:2])
}

shuffled <- function(x, seed = 2) {
  withr::local_seed(seed)
  if (is.null(dim(x))) sample(x) else x[sample(nrow(x)), , drop = FALSE]
}

quietly <- function(code) {
  suppressMessages(suppressWarnings(code, classes = "truemap_note"), classes = "truemap_message")
}

# Venna and Kaski's formula, from whole matrices of ranks.
reference_trustworthiness <- function(x, map, k) {
  ranks <- function(rows) apply(as.matrix(dist(rows)), 1, rank) - 1
  n <- nrow(x)
  excess <- pmax(ranks(x) - k, 0)[ranks(map) <= k]
  1 - 2 * sum(excess) / (n * k * (2 * n - 3 * k - 1))
}

# Genes by cells, in three types that each have genes of their own.
cell_counts <- function(cells = 180, genes = 90) {
  withr::local_seed(1)
  type <- rep(c("B", "NK", "T"), length.out = cells)
  is_own <- outer(rep(c("B", "NK", "T"), each = genes / 3), type, "==")
  counts <- matrix(rpois(genes * cells, ifelse(is_own, 8, 1)), genes)
  dimnames(counts) <- list(paste0("gene", seq_len(genes)), paste0("cell", seq_len(cells)))
  list(counts = counts, type = type)
}
