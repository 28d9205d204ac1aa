function Close-Ramp {}
