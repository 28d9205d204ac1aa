package = "tide"
version = "dev-1"
build = {
  type = "builtin",
  modules = { tide = "code/main.lua", ["tide.moon"] = "code/phases.lua" },
}
