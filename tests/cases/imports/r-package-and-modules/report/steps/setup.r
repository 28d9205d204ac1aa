sites <- data.frame(depth = 3)
