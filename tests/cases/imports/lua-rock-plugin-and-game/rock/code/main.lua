-- 🌊
local moon = require [[tide.moon]]
local has_json = pcall(require, "json")
return { moon = moon, has_json = has_json }
