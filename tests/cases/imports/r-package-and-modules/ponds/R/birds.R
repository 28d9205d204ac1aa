count_birds <- function(ponds, area) sum(ponds$depth) * area
