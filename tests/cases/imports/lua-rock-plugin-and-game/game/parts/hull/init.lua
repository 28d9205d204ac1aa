local here = (...):gsub("%.init$", "")
return require(here .. ".plank")
