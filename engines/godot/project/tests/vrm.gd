extends Suite
## A VRM's own account of its face, by each way that it reaches Godot.

const OUTLINE: String = "res://tests/outline.vrm.gltf"


func test_eye_ranges_are_obeyed_from_the_editor_a_document_a_thread_and_a_bone_map() -> void:
	var thread: Thread = Thread.new()
	thread.start(Character.read.bind(OUTLINE))
	var threaded: Node3D = thread.wait_to_finish()
	var mapped: Node3D = Character.read(OUTLINE)
	var bones: Skeleton3D = mapped.find_child("Skeleton3D")
	bones.set_bone_name(3, "j3")
	bones.set_bone_parent(0, bones.add_bone("Root"))
	for model: Node3D in [
		Character.OUTLINE.instantiate(), Character.read(OUTLINE), threaded, mapped
	]:
		await check_ranges(Character.new(self, model), Vector3(0, 1.47, 0.09))


func test_a_character_that_an_importer_turned_about_keeps_its_eyes_and_facing() -> void:
	var character: Character = Character.new(self, Character.read(OUTLINE))
	for bone: int in character.skeleton.get_bone_count():
		var rest: Transform3D = character.skeleton.get_bone_rest(bone)
		rest.origin *= Vector3(-1, 1, -1)
		character.skeleton.set_bone_rest(bone, rest)
	character.skeleton.reset_bone_poses()
	character.root.rotation.y = PI
	await check_ranges(character, Vector3(0, 1.47, 0.09))


func test_its_blink_is_bound_and_what_cannot_be_driven_is_named() -> void:
	var blink: Dictionary = {morphTargetBinds = [{node = 21, index = 0, weight = 0.5}]}
	blink.textureTransformBinds = [{material = 0}]
	var path: String = with_vrm({expressions = {preset = {blink = blink}}})
	var character: Character = Character.new(self, Character.read(path)).looking()
	character.look.target = marker(Vector3(0, 1.6, 5))
	character.look.seed = 1
	var most: float = 0.0
	for _frame: int in 1200:
		await frames()
		most = maxf(most, character.body().get_blend_shape_value(0))
	check(most > 0.4 and most <= 0.5, most)
	expect_messages(["VRM blink has texture or colour binds"])


## The file turns 90° of gaze into 10° of the eye. The head is held, so that the eyes have it all.
func check_ranges(character: Character, eye: Vector3) -> void:
	character.looking("exact").look.settings.max_yaw_deg = 0.0
	character.look.target = marker(eye + Vector3(100, 0, 100))
	await frames(60)
	var turned: float = rad_to_deg(character.local(4).basis.get_euler().y)
	check(absf(turned - 5.0) < 0.1, turned)
	check(
		character.look.get_eye_position().distance_to(eye) < 0.001,
		character.look.get_eye_position()
	)


## The built-in character's file, with this VRM extension.
func with_vrm(extension: Dictionary) -> String:
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes("res://playable/character.glb")
	var end: int = 20 + bytes.decode_u32(12)
	var json: Dictionary = JSON.parse_string(bytes.slice(20, end).get_string_from_utf8())
	json.merge({extensionsUsed = ["VRMC_vrm"], extensions = {VRMC_vrm = extension}}, true)
	json.buffers[0].uri = "data:application/octet-stream;base64,"
	json.buffers[0].uri += Marshalls.raw_to_base64(bytes.slice(end + 8))
	return write("vrm.gltf", JSON.stringify(json))
