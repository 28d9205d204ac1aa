require("chart").setup()
