extends Node

var height = 1
