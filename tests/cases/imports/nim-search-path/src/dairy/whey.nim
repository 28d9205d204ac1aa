const thin* = 1
