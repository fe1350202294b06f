extends Suite
## The same character, clip and camera through the modifier and through `bake head`.

## No frame at this rate falls on a clip's very end, which one clock would round to its start.
const HZ: float = 62.3
const COLUMNS: String = """cam_x,cam_y,cam_z,look_x,look_y,look_z,\
body_x,body_y,body_z,body_qx,body_qy,body_qz,body_qw\n"""


func test_real_models_face_as_in_their_bakes() -> void:
	var folder: String = OS.get_environment("RIG_MODELS")
	var models: Array = rows(folder.path_join("manifest.csv"))
	models = models.filter(func(model: Dictionary) -> bool: return model.head != "")
	check(models.size() >= 9, "models are missing")
	for model: Dictionary in models:
		await compare(folder.path_join(model.local_file), model.joint_count != "0")


func compare(path: String, has_skin: bool) -> void:
	var document: GLTFDocument = GLTFDocument.new()
	var state: GLTFState = GLTFState.new()
	state.import_as_skeleton_bones = not has_skin
	check_equal(document.append_from_file(path, state), OK)
	var scene: PackedScene = PackedScene.new()
	var model: Node = document.generate_scene(state, 120)
	scene.pack(model)
	model.free()
	forget_messages()

	var size: float = absf(float(bake(path, script_of(1.0), -1)[0].eye_y))
	var moves: String = script_of(size)
	# The demo is unsure of the same ones, and warns of the same.
	var said: String = demo(["inspect", path], true)
	var lacks: Array = Array(said.split(": VRM ")).slice(1).map(
		func(warning: String) -> String: return warning.get_slice("\n", 0)
	)
	var worst: float = 0.0
	for clip: int in range(-1, state.get_animations().size()):
		var character: Character = Character.new(self, scene.instantiate() as Node3D)
		var clip_name: String = state.get_animations()[clip].resource_name if clip >= 0 else ""
		if clip >= 0 and not clip_name:
			clip_name = character.clips().get_animation_list()[0]
		var degrees: float = await play(character, clip_name, moves, bake(path, moves, clip))
		check(degrees < 1.0, "%s, clip %s: %f°" % [path.get_file(), clip_name, degrees])
		worst = maxf(worst, degrees)
		# What a VRM lacks is told once for the model.
		expect_messages(
			(lacks if clip < 0 else []) + (["is a guess"] if "is a guess" in said else [])
		)
		character.root.free()
	print("    %s: %.3f° at worst" % [path.get_file(), worst])


## The most degrees by which the head bone differs from the bake's, in any frame.
func play(character: Character, clip: String, moves: String, baked: Array[Dictionary]) -> float:
	Engine.time_scale = 60.0 / HZ
	var camera: Camera3D = spawn(Camera3D.new())
	if clip:
		character.clips().get_animation(clip).loop_mode = Animation.LOOP_LINEAR
		character.clips().play(clip)
	# The modifier is added to a character that has long left its rest pose.
	await frames(20)
	character.looking("exact")
	var worst: float = 0.0
	for row: Dictionary in rows(moves):
		var expected: Dictionary = baked.pop_front()
		if clip:
			character.clips().speed_scale = 0.0
			var length: float = character.clips().current_animation_length
			character.clips().seek(fposmod(float(expected.frame) / HZ, length), true)
		camera.look_at_from_position(vector(row, "cam_"), vector(row, "look_"))
		character.root.transform = Transform3D(Basis(turn(row, "body_q")), vector(row, "body_"))
		await frames()
		var found: Quaternion = character.head().basis.get_rotation_quaternion()
		worst = maxf(worst, rad_to_deg(found.angle_to(turn(expected, "head_q"))))
	camera.free()
	return worst


func bake(model: String, moves: String, clip: int) -> Array[Dictionary]:
	var out: String = work.path_join("baked.csv")
	var options: Array = ["--clip", str(clip)] if clip >= 0 else []
	demo(["bake", "head", moves, "--model", model, "--hz", str(HZ), "-o", out] + options)
	return rows(out)


## Five seconds in which the body walks and turns, and the camera goes right round it.
func script_of(size: float) -> String:
	var text: String = COLUMNS
	for frame: int in 312:
		var time: float = frame / HZ
		var body: Vector3 = Vector3.RIGHT * time * 0.3 * size
		var spin: Quaternion = Quaternion(Vector3.UP, -0.2 * time)
		var at: Vector3 = body + Vector3.UP * size
		var eye: Vector3 = at + Vector3(0, sin(time), 2.5).rotated(Vector3.UP, 1.2 * time) * size
		for point: Vector3 in [eye, at, body]:
			text += "%f,%f,%f," % [point.x, point.y, point.z]
		text += "0,%f,0,%f\n" % [spin.y, spin.w]
	return write("moves.csv", text)
