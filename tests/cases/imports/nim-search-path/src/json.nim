const own* = true
