sample <- blobs()
found <- check_map(sample$x, sample$map, labels = sample$group)
scores <- function(found) c(found$trustworthiness, found$continuity)

test_that("the scores are those of the formula", {
  expect_equal(found$trustworthiness, reference_trustworthiness(sample$x, sample$map, 12))
  expect_equal(found$continuity, reference_trustworthiness(sample$map, sample$x, 12))
  expect_equal(found$distance_spearman, cor(dist(sample$x), dist(sample$map), method = "spearman"),
    tolerance = 1e-5
  )
  expect_equal(mean(found$points$continuity), found$continuity)
  expect_false(found$estimated)
})

test_that("separate groups are islands with real gaps", {
  expect_identical(found$clusters, 3L)
  expect_identical(levels(found$island_of), c("0", "1", "2"))
  expect_true(all(table(found$island_of, sample$group) %in% c(0, 40)))
  expect_setequal(found$gaps$verdict, "real")
  expect_setequal(found$groups$name, c("a", "b", "c"))
  expect_identical(found$groups$features[found$groups$name == "b"], "v2")
})

test_that("a planted tear is found, and its rows count from 1", {
  sheet <- withr::with_seed(1, matrix(runif(1200), 600))
  is_moved <- sheet[, 1] > 0.5
  torn <- check_map(sheet, sheet + cbind(3 * is_moved, 0))$findings
  tear <- torn[torn$kind == "false-gap", ]
  expect_true(tear$fault)
  expect_identical(tear$evidence[[1]]$verdict, "false")
  ends <- tear$joins[[1]][1, ]
  expect_true(xor(is_moved[ends[1]], is_moved[ends[2]]))
  expect_lt(dist(sheet[ends, ]), 0.2)
})

test_that("a wrong label is doubted at its row, also after rows are dropped", {
  labels <- replace(sample$group, 90, "a")
  x <- replace(sample$x, 5, NA)
  doubts <- quietly(check_map(x, sample$map, labels, missing = "drop"))$label_doubts
  expect_identical(doubts[c("row", "label", "suggested")], data.frame(row = 90L, label = "a", suggested = "c"))
})

test_that("maps, labels and features are matched by name", {
  labels <- setNames(sample$group, rownames(sample$x))
  for (form in list(shuffled(labels), shuffled(data.frame(label = labels)), list(label = shuffled(labels)))) {
    again <- check_map(sample$x, shuffled(sample$map), form, features = shuffled(sample$x))
    expect_identical(again[c("points", "groups", "labels")], found[c("points", "groups", "labels")])
  }
  expect_identical(scores(check_map(sample$x, as.data.frame(shuffled(sample$map)))), scores(found))
  expect_identical(scores(check_map(sample$x, as.data.frame(found))), scores(found))
  expect_identical(scores(check_map(sample$x, unname(sample$map))), scores(found))
})

test_that("row numbers in another order are never guessed at", {
  x <- data.frame(sample$x, row.names = NULL)
  map <- shuffled(data.frame(sample$map, row.names = NULL))
  expect_error(check_map(x, map), "match_by = \"position\".*match_by = \"name\"")
  expect_identical(scores(check_map(x, map, match_by = "name")), scores(found))
  expect_lt(check_map(x, map, match_by = "position")$trustworthiness, 0.7)
  chosen <- shuffled(x)[1:100, ]
  map <- prcomp(chosen)$x[, 1:2]
  expect_identical(scores(check_map(chosen, data.frame(unname(map)))), scores(check_map(chosen, map)))
})

test_that("labels keep their levels, and NA is no group", {
  labels <- factor(replace(sample$group, 1:3, NA), c("c", "b", "a"))
  again <- check_map(data.frame(sample$x, other = "same"), sample$map, labels)
  expect_identical(again$labels$label, labels)
  expect_identical(again$grouped_by, "label")
  expect_identical(sum(again$groups$size), 117L)
})

test_that("dates and ordered factors keep their class", {
  labels <- data.frame(day = as.Date("2024-01-01") + 0:119, grade = ordered(sample$group))
  expect_identical(check_map(unname(sample$x), sample$map, labels)$labels, labels)
})

test_that("labels and text may name columns", {
  words <- c(a = "red apple", b = "green pear", c = "ripe plum")[sample$group]
  frame <- data.frame(sample$x, code = as.integer(sample$group), title = unname(words))
  again <- check_map(frame, sample$map, "code", text = "title")
  expect_identical(scores(again), scores(found))
  expect_match(again$groups$features[again$groups$name == "2"], "pear")
  expect_warning(check_map(frame, sample$map), "'code' looks like a class code.*labels or ignore")
})

test_that("text in any encoding comes back as it was", {
  names <- c(iconv("caf\u00e9", "UTF-8", "latin1"), "\u7d30\u80de", "%s {0}")
  expect_setequal(check_map(sample$x, sample$map, names[sample$group])$groups$name, names)
})

test_that("an estimate is marked everywhere", {
  many <- blobs(each = 200)
  estimate <- quietly(check_map(many$x, many$map, sample = 100))
  expect_true(estimate$estimated)
  expect_length(estimate$intervals$trustworthiness, 2)
  expect_output(print(estimate), "~ marks an estimate")
  expect_identical(unique(as.data.frame(estimate)$estimated), TRUE)
  expect_identical(unique(estimate$points$estimated), TRUE)
})

test_that("a result prints, and becomes a data frame", {
  expect_output(print(found), "3 islands")
  expect_output(print(summary(found)), "Worst points")
  frame <- as.data.frame(found)
  expect_identical(rownames(frame), rownames(sample$x))
  expect_identical(frame$x, unname(sample$map[, 1]))
  expect_identical(frame$island, unname(found$island_of))
  expect_null(as.data.frame(check_map(sample$x, sample$map, findings = FALSE))$island)
})

test_that("rows are explained by the area under the ROC curve", {
  inside <- iris$Species == "virginica"
  told <- explain_rows(iris, inside)
  wins <- wilcox.test(iris$Sepal.Width[inside], iris$Sepal.Width[!inside], exact = FALSE)$statistic
  expect_equal(told$auc[told$feature == "Sepal.Width"], unname(wins) / (50 * 100))
  expect_identical(explain_rows(iris, which(inside), against = 1:100), told)
  expect_identical(explain_rows(sample$x, paste0("row", 41:80))$feature[1], "v2")
  mask <- shuffled(setNames(sample$group == "c", rownames(sample$x)))
  expect_identical(explain_rows(sample$x, mask)$feature[1], "v3")
  expect_identical(explain_rows(sample$x, which(mask))$feature[1], "v3")
  expect_identical(explain_rows(c("red fig", "red pea", "fig", "pea"), 1:2)$feature[1], "red")
})

test_that("mending raises the scores, and keeps the names", {
  expect_message(mended <- mend_map(sample$x, shuffled(sample$map)), "moved", class = "truemap_message")
  expect_identical(dimnames(mended), dimnames(sample$map))
  expect_gt(mean(scores(check_map(sample$x, mended))), mean(scores(found)))
})

test_that("sorted rows are not joined by position to rows that R only counted", {
  plain <- data.frame(sample$x, row.names = NULL)
  sorted <- shuffled(plain)
  own_map <- sample$map[as.integer(rownames(sorted)), ]
  expect_error(check_map(sorted, truemap(plain)), "match_by")
  expect_error(check_map(sorted, data.frame(sample$map, row.names = NULL)), "match_by")
  expect_error(check_map(sorted, unname(own_map), data.frame(kind = sample$group)), "match_by")
  again <- check_map(sorted, data.frame(sample$map, row.names = NULL), match_by = "name")
  expect_equal(scores(again), scores(found))
})

test_that("row numbers are not taken for a column of ids", {
  numbered <- data.frame(id = shuffled(1:120), sample$x, row.names = NULL)
  sorted <- numbered[order(numbered$id), ]
  map <- prcomp(sorted[-1])$x[, 1:2]
  groups <- setNames(sample$group[order(numbered$id)], rownames(sorted))
  again <- check_map(sorted, map, groups)
  expect_equal(scores(again), scores(found))
  expect_identical(nrow(again$label_doubts), 0L)
  expect_error(check_map(sorted, shuffled(map, seed = 3)), "row numbers, or the data's column 'id'")
  fit <- truemap(numbered)
  expect_identical(scores(quietly(check_map(numbered, fit))), scores(fit$check))
  expect_identical(scores(check_map(numbered, shuffled(fit$embedding), match_by = "name")), scores(fit$check))
  expect_identical(explain_rows(numbered, rownames(fit$embedding)[41:80])$feature[1], "v2")
})

test_that("round ids are written out", {
  numbered <- data.frame(id = 1:120 * 1e5, sample$x, row.names = NULL)
  fit <- truemap(numbered)
  expect_identical(scores(check_map(numbered, shuffled(fit$embedding))), scores(fit$check))
})

test_that("measures that were read as text get a note", {
  frame <- data.frame(sample$x, level = c("<0.1", sample$x[-1, 1]))
  expect_warning(truemap(frame, check = FALSE), "'level' holds numbers as text", class = "truemap_note")
  expect_output(print(quietly(check_map(frame, sample$map))), "5 features")
})

test_that("no columns are left out unsaid", {
  presences <- data.frame(sample$x > 0, depth = sample$x[, 1], acidity = sample$x[, 2])
  expect_warning(truemap(presences, check = FALSE), "5 columns of TRUE and FALSE .* only 2 mapped")
  for (name in c("", NA)) {
    nameless <- setNames(as.data.frame(sample$x), c(name, "b", "c", "d", "e"))
    expect_identical(scores(check_map(nameless, sample$map)), scores(found))
  }
})

test_that("numbers choose columns by their positions", {
  columns_of <- function(...) quietly(truemap(..., method = "pca", check = FALSE))$columns
  depths <- setNames(iris[1:4], c(2, 4, 8, 16))
  expect_identical(columns_of(depths, columns = 2:4), c("4", "8", "16"))
  expect_identical(columns_of(as.matrix(depths), ignore = 4), c("2", "4", "8"))
  nested <- data.frame(pair = I(as.matrix(depths[1:2])), iris[3:4])
  expect_identical(columns_of(nested, columns = 2:3), names(iris)[3:4])
  expect_error(columns_of(depths, columns = 16), "positions from 1 to 4")
  expect_error(columns_of(depths, columns = character()), "columns is empty")
})
