version = "0.1.0"
srcDir  = "src"
