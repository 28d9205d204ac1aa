library(stats)  # 🐸
source("R/counts.R")
source(file.path("R", "plots", "bars.R"))

# source("R/old.R")
hint <- 'source("R/old.R")'

cat(bars(median(counts())), hint, "\n")
