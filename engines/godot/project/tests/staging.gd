extends Suite
## Stages and shots as resources, and the TOML files that load as them.

const FAR: String = """version = 3
[[shots]]
name = "far"
blend_in_s = 0
keys = [{ time_s = 0, distance_m = 12 }, { time_s = 5, distance_m = 12 }]
"""

var _dice: RandomNumberGenerator = RandomNumberGenerator.new()


func test_any_shot_plays_alike_from_its_file_by_hand_and_loaded_and_saved() -> void:
	for run: int in 12:
		_dice.seed = run
		var values: Dictionary = _any_shot()
		var keys: Array = range(3).map(_any_key)
		var shot: FightShot = _filled(FightShot.new(), values)
		for key: Dictionary in keys:
			shot.keys.push_front(_filled(FightShotKey.new(), key))
		values.keys = keys
		var file: String = write("%d.toml" % run, "version = 3\nshots = [%s]" % _toml(values))
		var cameras: Array[FightCamera3D] = [manual(), manual(), manual()]
		cameras[0].shots_file = file
		cameras[1].shots = FightShotLibrary.new()
		cameras[1].shots.shots.append(shot)
		cameras[2].shots = _saved_and_read(load(file))
		for camera: FightCamera3D in cameras:
			camera.time_scale = 0.5
			spawn(Node3D.new(), camera.player_1).name = "Hat"
			spawn(Node3D.new(), camera.player_2).name = "Hat"
			check(camera.play_shot("any", 1 + run % 2), "it did not begin")
		_check_alike(cameras)


func test_any_stage_holds_alike_from_its_file_by_hand_and_loaded_and_saved() -> void:
	for run: int in 12:
		_dice.seed = run
		var corners: Array = range(5).map(
			func(n: int) -> Vector2: return (Vector2.from_angle(n * 1.2) * _any(4, 7)).round()
		)
		var values: Dictionary = {
			walls = corners,
			pillars = [Vector3(_any(-1, 1), _any(1, 2), _any(0.25, 0.5))],
			wall_height_m = _any(1, 4),
			fade = _flip(),
		}
		var picture: Dictionary = {}
		var stage: FightStage = _filled(FightStage.new(), values)
		var bounds: Dictionary = {
			floor = -1, ceiling = 1, left = -2, right = 2, bottom = -1, top = 3
		}
		for bound: String in bounds.keys().filter(func(_key: String) -> bool: return _flip()):
			var table: Dictionary = values if bound in ["floor", "ceiling"] else picture
			table[bound + "_m"] = bounds[bound] * _any(1, 2)
			_filled(stage, {"has_" + bound: true, bound + "_m": table[bound + "_m"]})
		var text: String = (
			"version = 1\npicture = %s\n" % _toml(picture) if picture else "version = 1\n"
		)
		for key: String in values:
			text += "%s = %s\n" % [key, _toml(values[key])]
		var cameras: Array[FightCamera3D] = [manual(), manual(), manual()]
		cameras[0].stage_file = write("stage%d.toml" % run, text)
		cameras[1].stage = stage
		cameras[2].stage = _saved_and_read(load(cameras[0].stage_file))
		for camera: FightCamera3D in cameras:
			camera.use_preset("locked2d" if run % 2 else "close3d")
		_check_alike(cameras)


func test_a_scene_and_its_files_load_on_other_threads() -> void:
	var camera: FightCamera3D = manual()
	camera.use_preset("arena")
	camera.shots = load(write("threaded.toml", FAR))
	var packed: PackedScene = PackedScene.new()
	packed.pack(camera)
	var file: String = work.path_join("threaded.tscn")
	ResourceSaver.save(packed, file)
	ResourceLoader.load_threaded_request(file, "", true, ResourceLoader.CACHE_MODE_IGNORE_DEEP)
	var loaded: PackedScene = ResourceLoader.load_threaded_get(file)
	var thread: Thread = Thread.new()
	thread.start(loaded.instantiate)
	var copy: FightCamera3D = spawn(thread.wait_to_finish() as Node)
	copy.player_1 = camera.player_1
	copy.player_2 = camera.player_2
	check(copy.shots != camera.shots, "the shots came from the cache")
	check_equal([copy.settings.preset, copy.play_shot("far")], ["arena", true])


func test_an_edit_in_play_takes_effect_and_a_file_outranks_a_resource() -> void:
	var camera: FightCamera3D = fight()
	camera.stage = FightStage.new()
	await frames(2)
	check(camera.position.y > 1.0, camera.position)
	_filled(camera.stage, {has_ceiling = true, ceiling_m = 1.0})
	await frames(60)
	check(camera.position.y <= 1.0, camera.position)
	camera.stage_file = write("high.toml", "version = 1\nceiling_m = 30")
	await frames(120)
	expect_messages(["stage is not used"])
	check(camera.position.y > 1.0, camera.position)

	camera.shots = load(write("far.toml", FAR))
	await frames(2)
	camera.shots.shots[0].name = "renamed"
	check(camera.play_shot("renamed"), "the new name is unknown")
	await frames(2)
	for key: FightShotKey in camera.shots.shots[0].keys:
		key.distance_m = 7.0
	await frames(60)
	check(absf(camera.position.distance_to(camera.get_focus()) - 7.0) < 0.01, camera.position)
	camera.shots_file = write("renamed.toml", FAR.replace("far", "renamed"))
	await frames(60)
	expect_messages(["one of shots_file takes its place"])
	check(absf(camera.position.distance_to(camera.get_focus()) - 12.0) < 0.01, camera.position)


func test_a_bad_shot_or_stage_is_named_and_the_rest_go_on() -> void:
	var camera: FightCamera3D = manual()
	camera.shots = load(write("good.toml", FAR))
	var shot: FightShot = FightShot.new()
	camera.shots.shots.append_array([null, shot])
	check(camera.play_shot("far"), "a good shot was lost")
	expect_messages(['shot "shot": it has no keys'])
	var faults: Dictionary = {
		"unknown variant `bounce`": {ease = "bounce"},
		"fov_deg = NaN is outside": {fov_deg = NAN},
		"point is longer than 47 bytes": {point = "x".repeat(48)},
	}
	for message: String in faults:
		shot.keys = [null, _filled(FightShotKey.new(), faults[message])]
		camera.step(TICK)
		expect_messages([message])
	shot.keys = [FightShotKey.new()]
	camera.stage = _filled(FightStage.new(), {walls = [Vector2.ZERO, Vector2.ONE]})
	camera.step(TICK)
	expect_messages(["stage: walls needs three or more corners"])
	camera.stage = null
	camera.step(TICK)
	check_equal([camera.get_problems().size(), camera.get_current_shot()], [0, "far"])


func test_only_a_stage_or_shots_load_and_a_bad_one_names_its_line() -> void:
	for text: String in [
		"", "[package]\nname = 'mine'", "version = 1\n[[shots]]\ndamage = 3", "= ["
	]:
		check(not ResourceLoader.exists(write("other.toml", text)), text)
	check(load(write("windows.TOML", "\ufeff" + FAR.replace("\n", "\r\n"))) is FightShotLibrary, "")
	check(load(write("bad_shots.toml", FAR.replace("blend_in_s", "blend_in"))) == null, "it loaded")
	expect_messages(["bad_shots.toml: line 4: unknown key `blend_in`", "Failed load"])
	check(load(write("bad_stage.toml", "version = 1\nfloor_m = [")) == null, "it loaded")
	expect_messages(["bad_stage.toml: line 2", "Failed load"])


func _check_alike(cameras: Array[FightCamera3D]) -> void:
	for tick: int in 45:
		for camera: FightCamera3D in cameras:
			camera.player_1.position = Vector3(2 * sin(tick * 0.12) - 1, 0, tick * 0.04)
			camera.step(4 * TICK)
			check_equal([camera.transform, camera.fov], [cameras[0].transform, cameras[0].fov])
	for camera: FightCamera3D in cameras:
		check(camera.save_state() == cameras[0].save_state(), "the states differ")


func _any_shot() -> Dictionary:
	return {
		name = "any",
		priority = _dice.randi_range(-5, 5),
		blend_in_s = _any(0, 1),
		blend_out_s = _any(0, 1),
		hold = _flip(),
		game_time = _flip(),
		mirror = _flip(),
		smooth = _flip(),
		fixed = _flip(),
		min_aspect = _any(1, 3),
		cast_height_m = _any(1, 3),
		end_side = _one_of(["any", "same", "swapped", "left", "right"]),
		cue = "taunt",
		weight = _any(0, 3),
	}


func _any_key(index: int) -> Dictionary:
	return {
		time_s = index * 0.75 + _any(0, 0.5),
		ease = _one_of(["linear", "hold", "in_out_sine", "out_quint"]),
		between = _any(0, 1),
		offset_m = Vector3(_any(-1, 1), _any(0, 2), _any(-1, 1)),
		yaw_deg = _any(-90, 90),
		top_down_deg = _any(-10, 40),
		roll_deg = _any(-20, 20),
		distance_m = _any(2, 8),
		fov_deg = _any(20, 70),
		point = _one_of(["", "Hat"]),
		frame = _one_of(["none", "attacker", "defender", "both"]),
		fill = _any(0.25, 0.875),
	}


## A number that text and 32 bits both hold exactly.
func _any(least: float, most: float) -> float:
	return snappedf(_dice.randf_range(least, most), 0.125)


func _flip() -> bool:
	return _dice.randf() < 0.5


func _one_of(choices: Array) -> String:
	return choices[_dice.randi() % choices.size()]


func _filled(resource: Resource, values: Dictionary) -> Resource:
	for key: String in values:
		check(key in resource, key)
		resource.set(key, values[key])
	return resource


func _saved_and_read(resource: Resource) -> Resource:
	var file: String = work.path_join("saved.tres")
	ResourceSaver.save(resource, file)
	return ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_IGNORE)


func _toml(value: Variant) -> String:
	match typeof(value):
		TYPE_DICTIONARY:
			var pair: Callable = func(key: String) -> String: return key + " = " + _toml(value[key])
			return "{ %s }" % ", ".join((value as Dictionary).keys().map(pair))
		TYPE_ARRAY:
			return "[%s]" % ", ".join((value as Array).map(_toml))
		TYPE_VECTOR2, TYPE_VECTOR3:
			return "[%s]" % str(value).lstrip("(").rstrip(")")
	return JSON.stringify(value)
