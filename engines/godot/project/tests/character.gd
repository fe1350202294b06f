class_name Character
extends RefCounted
## A model with a modifier under its skeleton, and the poses that Godot ends each frame with.

const BUILT_IN: PackedScene = preload("res://playable/character.glb")
const OUTLINE: PackedScene = preload("res://tests/outline.vrm.gltf")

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
	_keep_poses()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(look) and look.get_parent() == null:
		look.free()


## A model, loaded as a running game loads one.
static func read(path: String) -> Node3D:
	var document: GLTFDocument = GLTFDocument.new()
	var state: GLTFState = GLTFState.new()
	document.append_from_file(path, state)
	return document.generate_scene(state, 60)


func looking(preset: String = "") -> Character:
	if preset:
		look.settings = HeadLookSettings.new()
		look.settings.preset = preset
	skeleton.add_child(look)
	return self


func clips() -> AnimationPlayer:
	return root.find_child("AnimationPlayer")


func body() -> MeshInstance3D:
	return skeleton.find_children("*", "MeshInstance3D", false, false)[0]


## Lets the hips go, with all that hangs from them.
func ragdoll() -> PhysicalBone3D:
	var simulator: PhysicalBoneSimulator3D = PhysicalBoneSimulator3D.new()
	var hips: PhysicalBone3D = PhysicalBone3D.new()
	hips.add_child(Props.shape(Vector3.ONE * 0.4))
	skeleton.add_child(simulator)
	simulator.add_child(hips)
	hips.set("bone_name", "hips")
	simulator.physical_bones_start_simulation()
	return hips


func eyes() -> Vector3:
	return bone("left_eye").origin.lerp(bone("right_eye").origin, 0.5)


func bone(bone_name: String) -> Transform3D:
	return _poses[skeleton.find_bone(bone_name)]


func local(index: int) -> Transform3D:
	var parent: int = skeleton.get_bone_parent(index)
	return _poses[parent].affine_inverse() * _poses[index]


func head() -> Transform3D:
	return _poses[look.get_head_bone()]


## How many degrees the built-in character's face is from pointing along `direction`.
func degrees_from(direction: Vector3) -> float:
	return rad_to_deg(bone("head").basis.z.angle_to(direction))


func _keep_poses() -> void:
	_poses.clear()
	for index: int in skeleton.get_bone_count():
		_poses.append(skeleton.global_transform * skeleton.get_bone_global_pose(index))
