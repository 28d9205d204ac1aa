local hull = require "parts/hull"
local tide = require "tide"
function love.load()
  love.filesystem.load("levels/bay.lua")(hull, tide)
end
