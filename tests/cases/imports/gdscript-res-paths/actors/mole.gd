extends "res://base/digger.gd"
# 🔥 窯
const Worm = preload("res://food/worm.gd")
# const Fox = preload("res://threats/fox.gd")
var hint = 'preload("res://threats/fox.gd")'
var clock = Timer.new()


func _ready():
	var lamp = Lantern.new()
	var map = load("res://world/tunnels.gd").new()
	print(Worm.new(), lamp, map)
