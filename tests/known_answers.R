# Works out the answers of `predval selftest` without predval:
#   Rscript tests/known_answers.R > assets/known-answers.toml

suppressMessages(library(pROC))
library(PropCIs)

case <- function(name, source, inputs, rows, files = NULL) {
  cat(sprintf('\n[[case]]\nname = "%s"\nsource = "%s"\ninputs = [%s]\n', name, source, quoted(inputs)))
  cat(sprintf("files.\"%s\" = '''\n%s'''\n", names(files), files), sep = "")
  cat("expect = [\n", rows, "]\n", sep = "")
}

quoted <- function(words) paste0('"', words, '"', collapse = ", ")

expect <- function(table, key, columns, values, within = 1e-6) {
  sprintf('  ["%s", [%s], "%s", %.9g, %g],\n', table, quoted(key), columns, values, within)
}

metric <- function(classifier, name, values, dataset = "clinical", within = 1e-6) {
  expect("metrics", c(dataset, "all", classifier, name), c("estimate", "lower", "upper")[seq_along(values)], values, within)
}

wilson <- function(hits) c(mean(hits), prop.test(sum(hits), length(hits), correct = FALSE)$conf.int)

koopman <- function(top, bottom) {
  c(mean(top) / mean(bottom), riskscoreci(sum(top), length(top), sum(bottom), length(bottom), 0.95)$conf.int)
}

logit_interval <- function(area, variance) {
  c(area, plogis(qlogis(area) + c(-1, 1) * qnorm(0.975) * sqrt(variance) / (area * (1 - area))))
}

rows <- unique(read.csv("examples/data/clinical.csv"))
# The points of a variant's codes without PP3 and BP4, which must give its label.
other_points <- function(codes) {
  codes <- grep("^(PP3|BP4)", codes, value = TRUE, invert = TRUE)
  usual <- c(PS = 4, PM = 2, PP = 1, BS = -4, BP = -1)[substr(codes, 1, 2)]
  stated <- c(Supporting = 1, Moderate = 2, VeryStrong = 8)[sub(".*_", "", codes)]
  sum(ifelse(is.na(stated), usual, sign(usual) * stated))
}
points <- sapply(strsplit(rows$acmg_codes, " "), other_points)
rows <- rows[rows$consequence == "missense_variant" & (points >= 6 | points <= -1), ]
rows <- merge(rows, read.csv("examples/data/revel-next.csv", na.strings = "."))
sick <- grepl("athogenic", rows$classification)
revel <- rows$REVEL
curve <- function(score, kept = TRUE) roc(sick[kept], score[kept], levels = c(FALSE, TRUE), direction = "<")

cat("# The answers of `predval selftest`, written by tests/known_answers.R. The example's data is simulated.\n")
cat("# Each entry of `expect` is a table, the first cells of a row, a column, a value and a tolerance.\n")

table_1 <- read.csv(header = FALSE, text = "
open,SIFT,2302,3857,0.84,0.67,0.48
open,PolyPhen-2,2387,4177,0.87,0.73,0.56
open,REVEL,2394,5445,0.87,0.95,0.83
open,GAVIN,2615,5611,0.95,0.98,0.93
open,ClinPred,2469,5731,0.90,1.00,0.93
open,SIFT + PolyPhen-2,2240,3410,0.82,0.59,0.39
open,REVEL + ClinPred,2233,5442,0.81,0.95,0.78
clinical,SIFT,1031,212,0.91,0.34,0.31
clinical,PolyPhen-2,1021,211,0.90,0.34,0.29
clinical,REVEL,983,370,0.86,0.60,0.48
clinical,GAVIN,1100,157,0.97,0.25,0.33
clinical,ClinPred,1107,167,0.97,0.27,0.36
clinical,SIFT + PolyPhen-2,960,135,0.84,0.22,0.08
clinical,REVEL + ClinPred,973,142,0.85,0.23,0.11")
printed <- c("tp", "tn", "strict_sensitivity", "strict_specificity", "strict_mcc")
case(
  "Counts and rates, on simulated variants with the paper's calls", "Gunning et al. 2021, table 1", "config.toml",
  unlist(lapply(seq_len(nrow(table_1)), function(i) {
    Map(metric, table_1[i, 2], printed, table_1[i, 3:7], table_1[i, 1], c(0, 0, 0.005, 0.005, 0.005))
  }))
)

called <- revel >= 0.5
agree <- (rows$SIFT <= 0.05) == (rows$PolyPhen2 >= 0.9)
scores <- list(SIFT = -rows$SIFT, "PolyPhen-2" = rows$PolyPhen2, REVEL = revel, ClinPred = rows$ClinPred)
pairs <- combn(names(scores), 2, simplify = FALSE)
tests <- lapply(pairs, function(pair) roc.test(curve(scores[[pair[1]]]), curve(scores[[pair[2]]]), method = "delong"))
holm <- p.adjust(sapply(tests, function(test) test$p.value), "holm")
case("Intervals, AUCs and paired tests", "R 4.5, pROC 1.19 and PropCIs 0.3", "config.toml", c(
  metric("REVEL", "sensitivity", wilson(called[sick])),
  metric("REVEL", "specificity", wilson(!called[!sick])),
  metric("REVEL", "mcc", cor(called, sick)),
  metric("REVEL", "lr_positive", koopman(called[sick], called[!sick])),
  metric("REVEL", "lr_negative", koopman(!called[sick], !called[!sick])),
  metric("REVEL", "ppv", plogis(qlogis(0.1) + log(koopman(called[sick], called[!sick])))),
  metric("SIFT + PolyPhen-2", "coverage", wilson(agree)),
  metric("SIFT + PolyPhen-2", "specificity", wilson(rows$SIFT[agree & !sick] > 0.05)),
  unlist(Map(function(name, own) metric(name, "auc", logit_interval(own$auc, var(own))), names(scores), lapply(scores, curve))),
  unlist(Map(function(pair, test, p) {
    expect("auc_tests", c("clinical", pair), c("lower", "upper", "p_holm"), c(test$conf.int, p))
  }, pairs, tests, holm))
))

band <- function(points, inside) {
  expect("bands", c("clinical", "REVEL", points), c("lr", "lower", "upper"), koopman(inside[sick], inside[!sick]))
}
local_ratio <- function(centre) {
  halves <- seq(0.00002, 1, 0.00002)
  held <- findInterval(halves + 1e-9, sort(abs(revel - centre)))
  half <- halves[which(held >= 100 * (pmin(halves, centre) + pmin(halves, 1 - centre)) / (2 * halves) - 1e-9)[1]]
  inside <- abs(revel - centre) <= half + 1e-9
  mean(inside[sick]) / mean(inside[!sick])
}
observed <- sort(unique(revel))
ratios <- sapply(observed, local_ratio)
threshold <- function(points) {
  inwards <- if (points > 0) rev else identity
  reached <- sum(cumprod(inwards(sign(points) * log(ratios) >= abs(points) / 8 * log(1124))))
  expect("calibration", c("clinical", "REVEL", points), "threshold", inwards(observed)[reached])
}
matched <- sort(revel[sick], decreasing = TRUE)[ceiling(0.9 * sum(sick))]
placed <- outer(revel[sick], revel[!sick], function(a, b) (sign(a - b) + 1) / 2)
by_gene <- cbind(
  tapply(rowMeans(placed) - mean(placed), factor(rows$gene)[sick], sum) / sum(sick),
  tapply(colMeans(placed) - mean(placed), factor(rows$gene)[!sick], sum) / sum(!sick)
)
scaled <- function(terms) sum(terms) * length(terms) / (length(terms) - 1)
clustered <- scaled(na.omit(by_gene[, 1])^2) + scaled(na.omit(by_gene[, 2])^2) +
  2 * scaled(apply(replace(by_gene, is.na(by_gene), 0), 1, prod))
case("Evidence bands, calibration, matching and clustering", "The definitions, by brute force in R", "config.toml", c(
  band(-2, revel > 0.016 & revel <= 0.183),
  band(-1, revel > 0.183 & revel <= 0.29),
  band(1, revel >= 0.644 & revel < 0.773),
  band(4, revel >= 0.932),
  unlist(lapply(c(-2, -1, 1, 2), threshold)),
  expect("matching", c("clinical", "REVEL", 0.9), c("threshold", "specificity"), c(matched, mean(revel[!sick] < matched))),
  expect("concordance", c("clinical", "SIFT + PolyPhen-2", "benign"), "discordant", sum(!agree & !sick), 0),
  expect("circularity", c("clinical", "REVEL", "clustered"), c("estimate", "lower", "upper"), logit_interval(mean(placed), clustered))
))

both <- !is.na(rows$REVEL_next)
now <- both & rows$REVEL_next >= 0.5
paired <- function(name, old, new) {
  gained <- sum(new & !old)
  lost <- sum(old & !new)
  values <- c(mean(new - old), scoreci.mp(lost, gained, length(old), 0.95)$conf.int, binom.test(lost, lost + gained)$p.value)
  expect("differences", c("clinical", "REVEL", name), c("difference", "lower", "upper", "p"), values)
}
update <- roc.test(curve(rows$REVEL_next, both), curve(revel, both), method = "delong")
case("Re-evaluation", "R 4.5, pROC 1.19 and PropCIs 0.3", c("config.toml", "examples/next-release.toml"), c(
  paired("sensitivity", called[sick & both], now[sick & both]),
  paired("specificity", !called[!sick & both], !now[!sick & both]),
  paired("strict_sensitivity", called[sick], now[sick]),
  expect("differences", c("clinical", "REVEL", "auc"), c("lower", "upper", "p"), c(update$conf.int, update$p.value))
))

share <- function(model, name, value) expect("cost", c("published", model, 0.5, name), "share", value)
case(
  "Cost space", "The program of Aguirre et al., on the figures of its demonstration", "figures.ini",
  unlist(c(
    Map(share, "misc", c("VEST", "CADD", "MutPred", "SIFT"), c(0.959596, 0.040404, 0, 0)),
    Map(share, "misc_noa", c("VEST", "CADD", "MutPred", "SIFT"), c(0.724078, 0.208123, 0.067799, 0))
  )),
  c(figures.ini = "[rho]
rho=0.5
[predictors]
CADD=0.995,0.254,1
fathmm=0.835,0.658,0.902
MutPred=0.95,0.706,0.281
PolyPhen-2=0.926,0.638,0.909
SIFT=0.924,0.682,0.866
VEST=0.971,0.824,0.937
")
)
