extends Conformance
## The conformance suite's fights, through a FightCamera3D.

const PLAYERS: Dictionary = {p1 = 1, p2 = 2}

var camera: FightCamera3D
var nodes: Array[Node3D] = []
var saved: PackedByteArray
## The settings file whose keys are set on resources, if the camera is not given it.
var keys_file: String
## What the signals of this step have said.
var told: Dictionary = {}


func test_each_fight_gives_the_rows_of_its_bake() -> void:
	await play_all("fight", play)


func play(case: Dictionary, inputs: Array, baked: Array, is_file: bool) -> void:
	set_up(case, is_file)
	var delta: float = 1.0 / float(take(case, "hz"))
	# This is for heads.
	check_equal(take(case, "clip"), "")
	for frame: int in inputs.size():
		var row: Dictionary = inputs[frame]
		var sticks: Array[int] = [int(take(row, "p1_stick")), int(take(row, "p2_stick"))]
		set_inputs(row)
		steer(row)
		told = {cut = false, sides_changed = false, crossing = "", crossing_player = ""}
		var events: Array = take_events(row)
		events.map(send)
		var expected: Dictionary = baked[frame]
		compare(expected, {frame = frame}, 0.0, frame)
		if ["replay"] in events:
			camera.replay(delta)
			check(not told.cut and not told.sides_changed and not told.crossing, told)
			check("".join(expected.values()) == "", expected)
		else:
			camera.step(delta)
			check_picture(expected, frame)
			check_play(expected, sticks, frame)
			check_taken(expected)
		check_taken(row)


func set_up(case: Dictionary, is_file: bool) -> void:
	nodes.clear()
	for _index: int in 4:
		nodes.append(marker(Vector3.ZERO))
		spawn(FightSubject.new(), nodes[-1])
	camera = spawn(FightCamera3D.new())
	camera.player_1 = nodes[0]
	camera.player_2 = nodes[1]
	camera.update_mode = FightCamera3D.UPDATE_MANUAL
	camera.near = 0.1
	camera.far = 500.0
	camera.classic = take(case, "classic") == "1"
	camera.seed = int(take(case, "seed"))
	camera.stage_file = take_file(case, "stage")
	camera.shots_file = take_file(case, "shots")
	keys_file = "" if is_file else take_file(case, "config")
	if is_file:
		camera.settings_file = take_file(case, "config")
	use_preset(take(case, "preset"))
	camera.camera_cut.connect(func() -> void: told.cut = true)
	camera.sides_changed.connect(func(_p1: String, _p2: String) -> void: told.sides_changed = true)
	camera.crossing.connect(
		func(kind: String, player: int) -> void:
			told.merge({crossing = kind, crossing_player = ["", "p1", "p2"][player]}, true)
	)


func use_preset(preset: String) -> void:
	camera.use_preset(preset)
	if keys_file:
		camera.classic_settings = ClassicCameraSettings.new()
		var tables: Dictionary = {"[axis]": camera.settings, "[camera]": camera.settings}
		tables.merge({"[classic_camera]": camera.classic_settings})
		set_keys(keys_file, tables.merged({"[head]": null, "[classic_head]": null}))


func steer(row: Dictionary) -> void:
	camera.behind = PLAYERS[take(row, "behind")]
	var lock: String = take(row, "lock")
	camera.lock = lock != "none"
	camera.lock_target = null if lock in ["none", "opponent"] else nodes[int(lock) - 1]
	var yaw: String = take(row, "orbit_yaw")
	var pitch: String = take(row, "orbit_pitch")
	if yaw or pitch:
		camera.hold_orbit(float(yaw), float(pitch))
	else:
		camera.release_orbit()


func set_inputs(row: Dictionary) -> void:
	take(row, "recording_version")
	get_tree().root.size = Vector2i(roundi(720 * float(take(row, "aspect"))), 720)
	camera.time_scale = float(take(row, "time_scale"))
	camera.opposite = {canonical = false, opposite = true}[take(row, "viewpoint")]
	camera.others.clear()
	for index: int in 4:
		var prefix: String = "p%d_" % (index + 1)
		if index >= 2 and row[prefix + "x"]:
			camera.others.append(nodes[index])
		nodes[index].position = take_vector(row, prefix)
		var subject: FightSubject = nodes[index].get_child(0)
		subject.has_ground = row[prefix + "ground"] != ""
		subject.ground_m = float(take(row, prefix + "ground"))
		subject.height_m = float(take(row, prefix + "height"))
		subject.radius_m = float(take(row, prefix + "radius"))
		subject.weight = float(take(row, prefix + "weight"))


func send(event: Array) -> void:
	match event:
		["trauma", var amount]:
			camera.add_trauma(float(amount))
		["impulse", var x, var y, var z]:
			camera.add_impulse(Vector3(float(x), float(y), float(z)))
		["warp", var x, var y, var z]:
			camera.warp(Vector3(float(x), float(y), float(z)))
		["shot", var shot, var who]:
			camera.play_shot(shot, PLAYERS[who])
		["cue", var cue, var who]:
			check(camera.cue(cue, PLAYERS[who]), event)
		["turn", var yaw, var pitch]:
			camera.turn_orbit(float(yaw), float(pitch))
		["preset", var preset]:
			use_preset(preset)
		["stop_shot", var shot]:
			camera.stop_shot(shot)
		["seek_shot", var shot, var seconds]:
			camera.seek_shot(shot, float(seconds))
		["force_side", var who, var side]:
			camera.force_side(PLAYERS[who], str(side).to_upper())
		["hold_side", var who]:
			camera.hold_input_side(PLAYERS[who], true)
		["release_side", var who]:
			camera.hold_input_side(PLAYERS[who], false)
		["hand_over", var who]:
			camera.hand_over(PLAYERS[who])
		["reset"]:
			camera.reset()
		["cut"]:
			camera.cut()
		["save"]:
			saved = camera.save_state()
		["restore"]:
			check(camera.restore_state(saved), "the state was refused")
		_:
			check(event == ["replay"], "nothing is done with %s" % [event])


func check_picture(row: Dictionary, frame: int) -> void:
	check_within(camera.position.distance_to(take_vector(row, "cam_")), 2e-4, "cam", frame)
	check_within(camera.get_focus().distance_to(take_vector(row, "focus_")), 2e-4, "focus", frame)
	var angles: Vector3 = camera.global_basis.get_euler()
	for axis: int in 3:
		var key: String = ["cam_pitch", "cam_yaw", "cam_roll"][axis]
		check_within(absf(angle_difference(angles[axis], float(take(row, key)))), 1e-4, key, frame)
	var found: Dictionary = {
		fov_y = deg_to_rad(camera.fov),
		near = camera.near,
		far = camera.far,
		framing = camera.get_framing(),
		shot = camera.get_current_shot(),
		shot_time = "",
		occluders = 0,
		fade = 0.0,
		turned_yaw = camera.get_orbit().x,
		turned_pitch = camera.get_orbit().y,
	}
	if camera.get_shot_time() >= 0.0:
		found.shot_time = camera.get_shot_time()
	for fade: Dictionary in camera.get_fades():
		found.occluders += int(fade.hides)
		found.fade += fade.weight
	compare(row, found.merged(told), 1e-4, frame)


func check_play(row: Dictionary, sticks: Array[int], frame: int) -> void:
	var command: Dictionary = camera.callv("get_command", [1] + pushed(sticks[0]))
	var move: Vector3 = command.walk + command.sidestep
	var edge: Vector3 = camera.confine(nodes[0].position + Vector3(30, 0, 30))
	var checksum: int = camera.get_checksum()
	var found: Dictionary = {
		p1_side = camera.get_side(1),
		p1_screen_side = camera.get_screen_side(1),
		p1_input = command.numpad,
		p2_input = camera.callv("get_command", [2] + pushed(sticks[1])).numpad,
		p1_move_x = move.x,
		p1_move_z = move.z,
		p1_sent = camera.callv("get_canonical_stick", pushed(sticks[0])),
		checksum = "%08x%08x" % [(checksum >> 32) & 0xffffffff, checksum & 0xffffffff],
	}
	check_equal(camera.get_canonical_command(1, found.p1_sent), command)
	compare(row, found, 1e-4, frame)
	compare(row, {edge_x = edge.x, edge_z = edge.z}, 2e-4, frame)


## A stick's byte as the stick and the sidestep that a game has.
func pushed(byte: int) -> Array:
	var axis: Callable = func(shift: int) -> int:
		return (byte >> shift & 1) - (byte >> shift + 1 & 1)
	return [Vector2(axis.call(0), -axis.call(2)), axis.call(4)]
