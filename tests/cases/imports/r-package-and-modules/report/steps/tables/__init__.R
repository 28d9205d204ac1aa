wide <- function(x) x
