depth <- function(pond) 1
area <- function(pond) 2
