local folder = (...):match("(.-)[^%.]+$")
return { nail = require(folder .. "nail") }
