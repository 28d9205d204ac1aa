# ⛴️🌊 Gull is only a node here.
extends "../base/hull.gd"

@onready var bird = $Mast/Gull


func _ready():
	add_child(preload("res://ship/deck.tscn").instantiate())
	print(Tides.height)
