class_name Gull extends Node
