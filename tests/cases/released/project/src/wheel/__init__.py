import stones
