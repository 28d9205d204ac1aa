local has_json = pcall(function() return require("cjson") end) -- ⛵ the yard 🪢
local sails = require("boat.sails")
local crew = require "crew"

-- local anchor = require("boat.anchor")
local hint = 'require("boat.anchor")'

print(has_json, sails.area, crew.cook.meals, hint)
