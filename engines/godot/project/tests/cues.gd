extends Suite
## Shots that the camera chooses.

const BOW: String = """version = 3
[[shots]]
name = "bow"
cue = "taunt"
blend_in_s = 0.0
keys = [{ time_s = 0.5, point = "Hat", offset_m = [0, 0, 0] }]
"""


func test_an_unknown_cue_lists_those_there_are_and_changes_nothing() -> void:
	var camera: FightCamera3D = manual()
	camera.shots_file = write("bow.toml", BOW)
	camera.step(TICK)
	var saved: PackedByteArray = camera.save_state()
	check(not (camera.cue("finisher") or camera.cue("") or camera.cue("ko", 3)), "one was taken")
	var known: String = "among: taunt, intro, throw, super, ko, hit, win"
	expect_messages(['no cue "finisher" ' + known, 'no cue "" ' + known, "not 3"])
	check_equal(camera.save_state(), saved)


func test_a_cued_shot_has_its_point_from_its_first_step() -> void:
	var camera: FightCamera3D = manual()
	camera.shots_file = write("bow.toml", BOW)
	var hat: Node3D = spawn(Node3D.new(), camera.player_2)
	hat.name = "Hat"
	hat.position = Vector3(0, 2.5, 1)
	camera.step(TICK)
	camera.cue("taunt", 2)
	camera.step(TICK)
	check(camera.get_focus().distance_to(hat.global_position) < 0.01, camera.get_focus())


func test_a_cue_rolls_back() -> void:
	var camera: FightCamera3D = manual()
	camera.step(TICK)
	var saved: PackedByteArray = camera.save_state()
	var shots: Array[String] = throws(camera, camera.step)
	var after: PackedByteArray = camera.save_state()
	camera.restore_state(saved)
	camera.replay(TICK)
	check_equal(camera.get_current_shot(), "")
	camera.restore_state(saved)
	check_equal([throws(camera, camera.replay), camera.save_state()], [shots, after])
	camera.restore_state(saved)
	camera.seed = 5
	check(throws(camera, camera.replay) != shots, "the seed has no say")


func throws(camera: FightCamera3D, advance: Callable) -> Array[String]:
	var shots: Array[String] = []
	for _throw: int in 8:
		camera.cue("throw")
		advance.call(TICK)
		shots.append(camera.get_current_shot())
		check(shots[-1].begins_with("throw"), shots)
		for _tick: int in 120:
			advance.call(TICK)
	return shots
