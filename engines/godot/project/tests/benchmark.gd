extends SceneTree
## What 1,000 walking characters' heads add to a frame: ours, and a LookAtModifier3D on each joint
## that ours turns. Each is a median of alternating rounds, each less a round with neither.

const COUNT: int = 1000
const JOINTS: Array[String] = ["spine", "chest", "neck", "head", "left_eye", "right_eye"]

var camera: Camera3D = Camera3D.new()
var modifiers: Dictionary = {none = [], peer = [], natural = [], exact = []}


func _initialize() -> void:
	await process_frame
	root.add_child(camera)
	var exact: HeadLookSettings = HeadLookSettings.new()
	exact.preset = "exact"
	for index: int in COUNT:
		add_character(Vector3(index % 32, 0, -index / 32.0), exact)

	var times: Dictionary = {none = [], peer = [], natural = [], exact = []}
	for _round: int in 25:
		var without: float = await measure("none")
		for kind: String in modifiers:
			(times[kind] as Array).append(
				without if kind == "none" else await measure(kind) - without
			)
	var base: float = median(times.none)
	var peer: float = median(times.peer)
	print("%s. The frame without heads: %.2f ms" % [OS.get_processor_name(), base])
	print("LookAtModifier3D on %d joints: %.2f ms" % [JOINTS.size(), peer])
	for kind: String in ["natural", "exact"]:
		var ours: float = median(times[kind])
		print("HeadLookModifier3D, %s: %.2f ms, a ratio of %.2f" % [kind, ours, ours / peer])
	quit()


func add_character(at: Vector3, exact: HeadLookSettings) -> void:
	var model: Node3D = Character.BUILT_IN.instantiate()
	model.position = at
	root.add_child(model)
	var clips: AnimationPlayer = model.find_child("AnimationPlayer")
	clips.get_animation("walk").loop_mode = Animation.LOOP_LINEAR
	clips.play("walk")
	var skeleton: Skeleton3D = model.find_children("*", "Skeleton3D")[0]
	for kind: String in ["natural", "exact"]:
		var look: HeadLookModifier3D = HeadLookModifier3D.new()
		look.settings = exact if kind == "exact" else null
		(modifiers[kind] as Array).append([skeleton, look])
	for joint: String in JOINTS:
		var look_at: LookAtModifier3D = LookAtModifier3D.new()
		look_at.bone_name = joint
		look_at.target_node = camera.get_path()
		(modifiers.peer as Array).append([skeleton, look_at])


func measure(kind: String) -> float:
	for pair: Array in modifiers[kind]:
		(pair[0] as Node).add_child(pair[1])
	var times: Array[float] = []
	for frame: int in 12:
		camera.position = Vector3(16 + 10 * sin(frame / 20.0), 2, 5)
		var start: int = Time.get_ticks_usec()
		await process_frame
		times.append((Time.get_ticks_usec() - start) / 1000.0)
	for pair: Array in modifiers[kind]:
		(pair[0] as Node).remove_child(pair[1])
	return median(times.slice(3))


func median(times: Array) -> float:
	times.sort()
	return times[times.size() >> 1]


func _finalize() -> void:
	for pairs: Array in modifiers.values():
		for pair: Array in pairs:
			(pair[1] as Node).free()
