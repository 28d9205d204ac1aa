package k
