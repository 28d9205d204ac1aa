const frost* = 1
