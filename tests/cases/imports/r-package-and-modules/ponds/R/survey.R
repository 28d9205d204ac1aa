# 🦆
survey <- function(ponds, area) {
  deep <- filter(ponds, depth > 2)
  count_birds(deep, area) %or% 0
}
