local ok, pens = pcall(require, "chart.pens")
return { setup = function() return ok and pens end }
