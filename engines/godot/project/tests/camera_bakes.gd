extends Suite
## The same positions through the node and through `bake fight`.

const DATA: String = "rig-fight/tests/data"
const STAGE: String = """version = 1
floor_m = 0
walls = [[-8, -6], [8, -6], [8, 6], [-8, 6]]
pillars = [[-2, 4, 0.4]]"""
const SHOTS: String = """version = 2
[[shots]]
name = 'swap'
end_side = 'swapped'
keys = [{ time_s = 0.0, yaw_deg = -40 }, { time_s = 1.0, yaw_deg = 60 }]"""

var cuts: int = 0
var crossings: int = 0


func test_every_kept_log_gives_the_camera_of_its_bake() -> void:
	var folder: String = in_repository(DATA).path_join("logs")
	check(DirAccess.get_files_at(folder).size() >= 17, "logs are missing")
	for file: String in DirAccess.get_files_at(folder):
		await compare(fight(), folder.path_join(file), [])


func test_files_a_preset_and_a_tall_window_give_the_camera_of_their_bake() -> void:
	var events: Dictionary = {
		30: "trauma 0.8", 90: "shot swap p2", 250: "shot super p1", 550: "reset"
	}
	var text: String = "p1_x,p1_y,p1_z,p2_x,p2_y,p2_z,recording_version,events\n"
	for frame: int in 600:
		var out: Vector2 = Vector2.from_angle(TAU * frame / 500.0)
		var cells: Array = [2 - out.x, 2 - out.y, 2 + out.x, 2 + out.y, events.get(frame, "")]
		text += "%f,0,%f,%f,0,%f,2,%s\n" % cells
	get_tree().root.size = Vector2i(600, 800)
	var camera: FightCamera3D = fight()
	camera.settings = FightCameraSettings.new()
	camera.settings.preset = "arena"
	camera.settings_file = write("settings.toml", "[camera]\nfov_deg = 50")
	camera.stage_file = write("stage.toml", STAGE)
	camera.shots_file = write("shots.toml", SHOTS)
	var options: Array = ["--preset", "arena", "--aspect", "3:4", "--config", camera.settings_file]
	options += ["--stage", camera.stage_file, "--shots", camera.shots_file]
	await compare(camera, write("log.csv", text), options)
	check(cuts > 0 and crossings > 0, "nothing happened")


func test_classic_mode_gives_the_original_add_ons_recorded_traces() -> void:
	var folder: String = in_repository(DATA).path_join("classic")
	check(DirAccess.get_files_at(folder).size() >= 11, "traces are missing")
	for file: String in DirAccess.get_files_at(folder):
		var camera: FightCamera3D = fight()
		camera.classic = true
		for row: Dictionary in rows(folder.path_join(file)):
			await play(camera, row)
			check_camera(camera, row, file)


func compare(camera: FightCamera3D, path: String, options: Array) -> void:
	demo(["bake", "fight", path, "-o", work.path_join("baked.csv")] + options)
	var baked: Array[Dictionary] = rows(work.path_join("baked.csv"))
	camera.camera_cut.connect(func() -> void: cuts += 1)
	camera.sides_changed.connect(func(_p1: String, _p2: String) -> void: crossings += 1)
	var side: String = baked[0].p1_side
	for row: Dictionary in rows(path):
		var expected: Dictionary = baked.pop_front()
		var before: Array[int] = [cuts, crossings]
		await play(camera, row)
		check_camera(camera, expected, path)
		check(absf(deg_to_rad(camera.fov) - float(expected.fov_y)) < 1e-4, "the lens differs")
		check_equal(cuts - before[0], int(expected.cut))
		check_equal(crossings - before[1], int(expected.p1_side != side))
		side = expected.p1_side
	camera.free()


## One frame, in which there is one physics tick.
func play(camera: FightCamera3D, row: Dictionary) -> void:
	camera.player_1.position = vector(row, "p1_")
	camera.player_2.position = vector(row, "p2_")
	camera.time_scale = float(row.get("time_scale", 1))
	for event: String in str(row.get("events", "")).split("&", false):
		match Array(event.split(" ", false)):
			["trauma", var amount]:
				camera.add_trauma(float(amount))
			["shot", var shot, var who]:
				check(camera.play_shot(shot, 1 if who == "p1" else 2), event)
			["reset"]:
				camera.reset()
			_:
				check(false, event)
	await frames()


func check_camera(camera: FightCamera3D, row: Dictionary, file: String) -> void:
	var angles: Vector3 = Vector3(float(row.cam_pitch), float(row.cam_yaw), float(row.cam_roll))
	var expected: Transform3D = Transform3D(Basis.from_euler(angles), vector(row, "cam_"))
	var worst: float = camera.global_position.distance_to(expected.origin)
	for axis: int in 3:
		worst = maxf(worst, camera.global_basis[axis].distance_to(expected.basis[axis]))
	var is_same: bool = worst < 1e-4 and camera.get_side(1) == row.p1_side
	check(is_same, "%s, frame %s: off by %f" % [file, row.frame, worst])
