extends Conformance
## The conformance suite's heads, through a HeadLookModifier3D.

const MODES: Dictionary = {
	"": HeadLookModifier3D.MODE_NONE,
	"idle": HeadLookModifier3D.MODE_IDLE,
	"listening": HeadLookModifier3D.MODE_LISTENING,
	"speaking": HeadLookModifier3D.MODE_SPEAKING,
	"thinking": HeadLookModifier3D.MODE_THINKING,
}

var character: Character
var look: HeadLookModifier3D
var targets: Dictionary = {}
var interests: Array[HeadInterest3D] = []
var saved: PackedByteArray


func test_each_head_gives_the_rows_of_its_bake() -> void:
	await play_all("head", play)


func play(case: Dictionary, inputs: Array, baked: Array, is_file: bool) -> void:
	var hz: float = float(take(case, "hz"))
	var clip: String = take(case, "clip")
	Engine.time_scale = 60.0 / hz
	set_up(case, is_file)
	await frames(2)
	character.looking()
	for frame: int in inputs.size():
		var row: Dictionary = inputs[frame]
		if clip:
			character.clips().play(clip, 0.0, 0.0)
			var length: float = character.clips().current_animation_length
			character.clips().seek(fposmod(frame / hz, length), true)
		set_inputs(row)
		take_events(row).map(send)
		await frames()
		check_row(baked[frame], frame)
		check_taken(baked[frame])
		check_taken(row)
	expect_messages(["it cannot nod or shake"] if look.get_problems() else [])


func set_up(case: Dictionary, is_file: bool) -> void:
	character = Character.new(self, Character.read(folder.path_join("character.glb")))
	look = character.look
	look.seed = int(take(case, "seed"))
	look.classic = take(case, "classic") == "1"
	look.settings = HeadLookSettings.new()
	look.settings.preset = take(case, "preset")
	if is_file:
		look.settings_file = take_file(case, "config")
	else:
		look.classic_settings = ClassicHeadSettings.new()
		var tables: Dictionary = {"[head]": look.settings, "[classic_head]": look.classic_settings}
		tables.merge({"[axis]": null, "[camera]": null, "[classic_camera]": null})
		set_keys(take_file(case, "config"), tables)
	# These are for fights.
	check_equal([take(case, "stage"), take(case, "shots")], ["", ""])
	targets = {camera = spawn(Camera3D.new()), point = marker(Vector3.ZERO), interests = null}
	(targets.camera as Camera3D).fov = 45.0
	(targets.camera as Camera3D).make_current()
	targets.nothing = marker(Vector3.ZERO)
	(targets.nothing as Node).process_mode = PROCESS_MODE_DISABLED
	interests.clear()
	for id: int in [1, 2, 3]:
		interests.append(spawn(HeadInterest3D.new()))
		interests[-1].id = id


func set_inputs(row: Dictionary) -> void:
	take(row, "recording_version")
	look.attention = row.target == "interests"
	look.target = targets[take(row, "target")]
	look.weight = float(take(row, "weight"))
	look.mode = MODES[take(row, "mode")]
	look.lod = take(row, "lod") == "1"
	var camera: Camera3D = targets.camera
	camera.look_at_from_position(take_vector(row, "cam_"), take_vector(row, "look_"))
	(targets.point as Node3D).position = take_vector(row, "point_")
	character.root.transform = Transform3D(take_turn(row, "body_q"), take_vector(row, "body_"))
	for interest: HeadInterest3D in interests:
		var prefix: String = "interest%d_" % interest.id
		interest.visible = row[prefix + "x"] != ""
		interest.position = take_vector(row, prefix)
		interest.priority = float(take(row, prefix + "priority"))


func send(event: Array) -> void:
	match event:
		["nod"]:
			look.nod()
		["shake"]:
			look.shake()
		["reset"]:
			look.reset()
		["glance", var x, var y, var z, var seconds]:
			look.glance(Vector3(float(x), float(y), float(z)), float(seconds))
		["save"]:
			saved = look.save_state()
		["restore"]:
			check(look.restore_state(saved), "the state was refused")
		_:
			check(false, "nothing is done with %s" % [event])


func check_row(row: Dictionary, frame: int) -> void:
	var eye: Vector3 = look.get_eye_position()
	check_within(eye.distance_to(take_vector(row, "eye_")), 0.001, "eye", frame)
	var ways: Dictionary = {gaze_ = look.get_face_direction(), sight_ = look.get_sight_direction()}
	for key: String in ways:
		check_within(rad_to_deg(take_vector(row, key).angle_to(ways[key])), 0.1, key, frame)
	check_turn(row, "head_q", character.head().basis, frame)
	for bone: int in character.skeleton.get_bone_count():
		# A joint whose name another column has is told by its index.
		for joint: String in ["%s_q", "%s_" + str(bone) + "_q"]:
			var key: String = joint % character.skeleton.get_bone_name(bone)
			if key + "w" in row:
				check_turn(row, key, character.local(bone).basis, frame)
	var found: Dictionary = {
		frame = frame,
		in_front = look.is_target_in_front(),
		reached = look.is_target_reached(),
		interest = str(look.get_interest().id) if look.get_interest() else "",
		blink = look.get_blink(),
		body_turn = look.get_body_turn(),
	}
	compare(row, found, 0.01, frame)
	if look.classic:
		# The original's workings, which no engine gives.
		take(row, "goal_pitch")
		take(row, "neck_pitch")


func check_turn(row: Dictionary, key: String, found: Basis, frame: int) -> void:
	var between: Quaternion = take_turn(row, key).inverse() * found.get_rotation_quaternion()
	# `angle_to` is coarse near 0.
	var sine: float = Vector3(between.x, between.y, between.z).length()
	check_within(rad_to_deg(2.0 * asin(sine)), 0.1, key, frame)
