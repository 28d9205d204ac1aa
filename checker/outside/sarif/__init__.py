"""Reading SARIF 2.1.0. Section numbers are those of its specification."""
