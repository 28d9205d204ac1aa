let grams = 1
