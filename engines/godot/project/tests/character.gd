class_name Character
extends RefCounted
## A model with a modifier under its skeleton, and the poses that Godot ends each frame with.

const BUILT_IN: PackedScene = preload("res://playable/character.glb")

var root: Node3D
var skeleton: Skeleton3D
var look: HeadLookModifier3D = HeadLookModifier3D.new()
var _poses: Array[Transform3D] = []


func _init(parent: Node, model: Node3D = BUILT_IN.instantiate()) -> void:
	root = model
	parent.add_child(root)
	for candidate: Skeleton3D in root.find_children("*", "Skeleton3D", true, false):
		if skeleton == null or candidate.get_bone_count() > skeleton.get_bone_count():
			skeleton = candidate
	# Godot takes modified poses back once it has drawn them.
	skeleton.skeleton_updated.connect(_keep_poses)


func looking(preset: String = "") -> Character:
	if preset:
		look.settings = HeadLookSettings.new()
		look.settings.preset = preset
	skeleton.add_child(look)
	return self


func clips() -> AnimationPlayer:
	return root.find_child("AnimationPlayer")


func bone(bone_name: String) -> Transform3D:
	return _poses[skeleton.find_bone(bone_name)]


func head() -> Transform3D:
	return _poses[look.get_head_bone()]


## How many degrees the built-in character's face is from pointing along `direction`.
func degrees_from(direction: Vector3) -> float:
	return rad_to_deg(bone("head").basis.z.angle_to(direction))


func _keep_poses() -> void:
	_poses.clear()
	for index: int in skeleton.get_bone_count():
		_poses.append(skeleton.global_transform * skeleton.get_bone_global_pose(index))
