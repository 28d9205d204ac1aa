function Open-Ramp {}
