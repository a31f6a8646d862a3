# Writes tests/reference/designs.tsv: limma's answers for designs beyond two groups. Run from the top of the checkout:
#   Rscript scripts/designs_reference.R
suppressMessages({library(limma); library(edgeR)})

# The tests derive the same traits, counts and gaps from the same values.
values <- as.matrix(read.delim("src/genetrellis/data/bladder.tsv.gz", row.names = 1, check.names = FALSE))
values <- values[seq(1, nrow(values), by = 100), 1:36]
place <- 0:35
day <- factor(paste0("Day", 4 * (place %% 3)))
sex <- factor(ifelse(place < 15, "Female", "Male"))
age <- (place * 7) %% 23 + 0.5
mouse <- factor(place %/% 3)
partly <- factor(ifelse(place < 21, place %/% 3, place))
values <- values + values[rev(seq_len(nrow(values))), 3 * (place %/% 3) + 1] / 2
counts <- floor(2^(values - 3) * rep(0.2 + place / 50, each = nrow(values)))
gappy <- values
gappy[(row(values) * 7 + col(values) * 3) %% 11 == 0] <- NA

fitted <- function(kind, design, block) {
  data <- if (kind == "gaps") gappy else values
  correlate <- function(data) if (!is.null(block)) duplicateCorrelation(data, design, block = block)$consensus
  first <- NULL
  if (kind == "counts") {
    libraries <- calcNormFactors(DGEList(counts))
    data <- voom(libraries, design)
    first <- correlate(data)
    if (!is.null(block)) data <- voom(libraries, design, block = block, correlation = first)
  }
  correlation <- correlate(data)
  refit <- function(design) lmFit(data, design, block = block, correlation = correlation)
  list(fit = eBayes(refit(design)), refit = refit, correlations = as.numeric(c(first, correlation)))
}

answer <- function(name, formula, columns, block = NULL) {
  design <- model.matrix(formula)
  do.call(rbind, lapply(c("array", "gaps", "counts"), function(kind) {
    found <- fitted(kind, design, block)
    fit <- found$fit
    table <- topTable(fit, columns, number = Inf, sort.by = "none")
    if (length(columns) > 1 && kind != "array") {
      # topTable's F takes the coefficients' correlation from the design without weights or gaps. This one is exact.
      squares <- function(fit) fit$sigma^2 * fit$df.residual
      smaller <- found$refit(design[, !colnames(design) %in% columns])
      table$F <- (squares(smaller) - squares(fit)) / length(columns) / fit$s2.post
      table$P.Value <- pf(table$F, length(columns), fit$df.total, lower.tail = FALSE)
    }
    statistic <- if (length(columns) > 1) table$F else table$t
    data.frame(
      design = name, kind, correlations = paste(signif(found$correlations, 10), collapse = ","),
      statistic = signif(statistic, 9), p = signif(table$P.Value, 9)
    )[seq(1, nrow(table), by = 10), ]
  }))
}

answers <- rbind(
  answer("interaction", ~ sex * day, "sexMale:dayDay8"),
  answer("interaction F", ~ sex * day, c("sexMale:dayDay4", "sexMale:dayDay8")),
  answer("groups F", ~ day + age, c("dayDay4", "dayDay8")),
  answer("slope", ~ age + sex, "age"),
  answer("slopes", ~ sex * age, "sexMale:age"),
  answer("paired", ~ day + mouse, "dayDay8"),
  answer("nested", ~ sex + age, "sexMale", mouse),
  answer("partly paired", ~day, "dayDay8", partly),
  answer("time course", ~ sex * day, c("sexMale:dayDay4", "sexMale:dayDay8"), mouse)
)
path <- "tests/reference/designs.tsv"
writeLines(sprintf("# limma %s, edgeR %s, R %s", packageVersion("limma"), packageVersion("edgeR"), getRversion()), path)
suppressWarnings(write.table(answers, path, append = TRUE, sep = "\t", quote = FALSE, row.names = FALSE))
