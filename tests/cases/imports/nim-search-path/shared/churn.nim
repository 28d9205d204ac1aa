const turns* = 9
